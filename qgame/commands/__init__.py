"""What each command does. Only `window` imports pygame."""
