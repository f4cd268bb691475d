"""The physics of both labs, the declarations of a design, and the build file."""
