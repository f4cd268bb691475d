"""One open page without its HTML: the base of all state, background jobs, and what every feature reads."""
