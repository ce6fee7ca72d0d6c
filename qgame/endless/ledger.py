"""Where a run's charge came from and went, and what that says of how it was played."""

from collections import deque
from dataclasses import dataclass, field
from enum import Enum, auto

from qgame.endless.changes import TICKS_A_SECOND

LATELY = 15 * TICKS_A_SECOND


class Lesson(Enum):
    NEVER_LIT = auto()
    EMPTY_LIGHT = auto()
    LONG_LIGHT = auto()
    FALLS = auto()
    MISSED = auto()
    LOST = auto()
    OUTRUN = auto()


@dataclass
class Ledger:
    """Charge is in the squad's mean reward."""

    gems: float = 0.0
    falls: float = 0.0
    light: float = 0.0
    fallen: int = 0
    lit_ticks: int = 0
    empty_ticks: int = 0  # Lit, with nobody in the light.
    stale_ticks: int = 0  # Lit, with no door or gem near that was still to be learned.
    taken: int = 0
    missed: int = 0  # Doors and gems that would have paid well, and went unused.
    charges: list[float] = field(default_factory=list)  # The battery's share, second by second.
    lost: deque[bool] = field(default_factory=lambda: deque(maxlen=LATELY))  # Tick by tick.

    @property
    def lesson(self) -> Lesson:
        """The plainest thing to do better."""
        if not self.lit_ticks:
            return Lesson.NEVER_LIT
        if sum(self.lost) > LATELY / 2:
            return Lesson.LOST
        faults = {
            Lesson.OUTRUN: 1.0,
            Lesson.EMPTY_LIGHT: self.empty_ticks / self.lit_ticks / 0.3,
            Lesson.LONG_LIGHT: self.stale_ticks / self.lit_ticks / 0.3,
            Lesson.FALLS: self.falls / max(1.0, self.gems) / 0.06,
            Lesson.MISSED: self.missed / max(1, self.missed + self.taken) / 0.35,
        }
        return max(faults, key=faults.__getitem__)
