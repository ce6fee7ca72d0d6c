"""The searches that turn a world into a fair level."""
