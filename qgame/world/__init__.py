"""Gridworlds: tiles, maps, and the states and outcomes that they compile to."""
