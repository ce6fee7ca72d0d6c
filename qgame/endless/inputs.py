"""What a player can do in a run. With the seed, these are all that a saved run holds."""

from enum import StrEnum
from typing import NamedTuple


class Act(StrEnum):
    LIGHT = "light"
    WIDE_LIGHT = "wide"
    DARK = "dark"
    SPARK = "spark"
    DIG = "dig"  # And light the door.
    PICK = "pick"
    WAVE = "wave"  # Choose the next one, before a pick.


class Input(NamedTuple):
    tick: int
    act: Act
    at: int = 0  # A cell, or a place in the offer or among the rules' later waves.
