"""Worlds, learners, the solver and the judge. No pygame, files, clock or global randomness."""
