"""The board: tiles, value overlays, sprites and effects."""

import qgame.ui  # noqa: F401 (it refuses plain pygame before any module here can use it)
