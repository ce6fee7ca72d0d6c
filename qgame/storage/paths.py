"""Where the game's own files are, and where the player's go."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent


def bundled(name: str) -> Path:
    """`assets` or `levels`: inside the package when installed, beside it in a checkout."""
    inside = _PACKAGE / "data" / name
    return inside if inside.exists() else _PACKAGE.parent / name


def data_folder() -> Path:
    return Path(os.environ.get("QGAME_HOME") or platformdirs.user_data_dir("qgame", False))
