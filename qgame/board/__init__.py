"""The board: tiles, value overlays, sprites and effects."""
