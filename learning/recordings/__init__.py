"""A sensor's or a camera's recording of two carts, from its file to the collision in it."""
