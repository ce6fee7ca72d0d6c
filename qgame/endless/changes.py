"""The things that happen to the maze, and the clock that they keep."""

from dataclasses import dataclass
from enum import Enum, auto

TICKS_A_SECOND = 10
WAVE = 40 * TICKS_A_SECOND
WARNING = 3 * TICKS_A_SECOND
NOTICE = 9 * TICKS_A_SECOND  # Of a threat. Its spare is there for all but the first `WARNING`.


class Role(Enum):
    SHORTCUT = auto()
    DUD = auto()
    RICH = auto()
    BAIT = auto()  # A gem that pays less, but is so much nearer that the squad would prefer it.
    SPARE = auto()
    DUG = auto()  # A door of the player's own.


WORTHWHILE = (Role.SHORTCUT, Role.RICH, Role.DUG)


@dataclass(frozen=True)
class Change:
    """On tick `due`, `cell` becomes `letter`. If it passes, it lasts `until` a later one.

    A door or a gem that can be taught has a `role`, and a `trail` that leads from the river to the
    gem, or back to the river.
    """

    cell: int
    letter: str
    due: int
    until: int = 0
    role: Role | None = None
    trail: tuple[int, ...] = ()


@dataclass(frozen=True)
class Threat:
    """On tick `due` the river loses `cell`: a gate shuts, or its gem fades."""

    cell: int
    due: int
    spare: Change
