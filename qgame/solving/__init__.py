"""The exact solution of a world, and where a policy leads."""
