"""What each command does. Only `window` and `pictures` import pygame."""
