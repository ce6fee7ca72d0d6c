"""The screens of Endless: its start, the run, the upgrades between waves, and the end."""
