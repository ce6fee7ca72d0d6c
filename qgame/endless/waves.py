"""What each wave deals. The rhythm is the same on every seed, and so is its worth."""

from enum import Enum, auto
from typing import NamedTuple


class Deal(Enum):
    DOOR = auto()
    GEM = auto()
    FAR_GEM = auto()
    GATE = auto()
    BAIT = auto()
    DUD = auto()


class Theme(Enum):
    PLAIN = auto()
    CRACKS = auto()
    FOOLS_GOLD = auto()
    GEM_RUSH = auto()
    GATES = auto()
    TRAPS = auto()
    OPEN_DOORS = auto()


Beats = tuple[tuple[Deal, ...], ...]


class Perk(NamedTuple):
    """What a wave multiplies while it lasts."""

    spares: int = 1  # Their gain to the streak, as is the next.
    finds: int = 1
    points: int = 1
    drain: float = 1.0


class Wave(NamedTuple):
    theme: Theme
    beats: Beats  # What each brings. The first wave has one of `OPENINGS` before them.
    rich_pay: float  # Of a rich gem, for each step away with every door shut.
    trap_odds: float  # For each door or gem.
    tight_odds: float  # That no light avoids the trap.
    spare_doors: bool = False  # Whether a shortcut comes for a gem or a gate that has no site.
    perk: Perk = Perk()


DOOR, GEM, FAR_GEM, GATE, BAIT, DUD = Deal
OPENINGS: tuple[Beats, ...] = (((DOOR,), (GEM,)), ((GEM,), (DOOR,)))
FIRST_WAVE = Wave(
    Theme.PLAIN,
    ((DOOR,), (), (GEM, DOOR), (GATE,), (DOOR,), (BAIT,), (GEM, DOOR), (DUD,)),
    0.35, 0.3, 0.0, spare_doors=True,
)  # fmt: skip
CRACKS = Wave(
    Theme.CRACKS,
    ((), (), (GEM,), (FAR_GEM,), (GATE,), (GEM,), (), (DOOR,), (GEM,), ()),
    0.48, 0.4, 0.0,
)  # fmt: skip
FOOLS_GOLD = Wave(
    Theme.FOOLS_GOLD,
    ((BAIT,), (GATE, BAIT), (GEM,), (FAR_GEM, BAIT), (DUD, BAIT),
     (GEM,), (DOOR, BAIT), (BAIT,), (GEM,), (DUD,)),
    0.58, 0.4, 0.2,
)  # fmt: skip
GEM_RUSH = Wave(
    Theme.GEM_RUSH,
    ((GEM,), (GEM,), (GATE,), (GEM, FAR_GEM), (GEM,), (), (GEM,), (BAIT,), (GEM,), ()),
    0.8, 0.5, 0.4,
)  # fmt: skip
GATES = Wave(
    Theme.GATES,
    ((GATE,), (), (GATE, GEM), (FAR_GEM,), (GATE,), (GEM,), (GATE,), (), (GATE, GEM), ()),
    0.6, 0.4, 0.2,
)  # fmt: skip
TRAPS = Wave(
    Theme.TRAPS,
    ((GATE,), (DOOR, DUD), (GEM, DUD), (FAR_GEM, DUD), (DOOR, DUD),
     (GEM, DUD), (DUD, BAIT), (GEM, DOOR), (DUD,), (DUD,)),
    0.6, 1.0, 0.7,
)  # fmt: skip
OPEN_DOORS = Wave(
    Theme.OPEN_DOORS,
    ((DOOR,), (DOOR,), (GEM, DOOR), (FAR_GEM, GATE), (DOOR,),
     (GEM, DOOR), (DUD,), (DOOR,), (GEM, DOOR), (BAIT,)),
    0.6, 0.5, 0.4,
)  # fmt: skip
