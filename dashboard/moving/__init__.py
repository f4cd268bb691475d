"""Moving in the work that earlier releases kept in the browser."""
