"""A sensor's recording of real carts."""
