"""The learners, their settings, and training a squad of them."""
