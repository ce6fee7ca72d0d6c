"""Playing the game by script: for screenshots, tests and recordings."""
