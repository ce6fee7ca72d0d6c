"""An arcade game that teaches Q-learning."""

__version__ = "1.0.0"
