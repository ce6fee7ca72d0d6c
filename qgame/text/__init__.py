"""What the game says about worlds, runs and levels. The engine returns only facts."""
