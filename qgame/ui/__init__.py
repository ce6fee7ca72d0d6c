"""Immediate-mode widgets, layout, theme and charts. Knows nothing of learning."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

# Both install as `pygame`. Everything that draws imports this package, and so stops here.
if not getattr(pygame, "IS_CE", False):
    raise ImportError("plain pygame has replaced pygame-ce; uninstall both, then install pygame-ce")
