"""The screens of the game, one class each."""
