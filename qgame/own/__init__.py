"""A player's own learner: a Python class that the rest of the game sees as one more squad."""
