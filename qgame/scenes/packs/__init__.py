"""Packs: playing, making and finding one, and handing in the tries at it."""
