"""The rules of Endless."""
