"""What the player has chosen in Settings, and what the game remembers for them."""

from msgspec import Struct
from msgspec.structs import force_setattr

RANGES = {"sound_volume": (0.0, 1.0), "music_volume": (0.0, 1.0), "text_size": (1.0, 2.0)}


class Preferences(Struct, frozen=True):
    sound_volume: float = 0.7
    music_volume: float = 0.4
    muted: bool = False
    reduced_motion: bool = False
    text_size: float = 1.0
    fullscreen: bool = False
    unlock_all: bool = False
    seen_intro: bool = False
    hold_to_run: bool = False
    initials: str = "AAA"
    white_exports: bool = False
    name: str = ""  # On the last hand-in.

    def __post_init__(self) -> None:
        for key, (low, high) in RANGES.items():
            force_setattr(self, key, min(high, max(low, getattr(self, key))))
