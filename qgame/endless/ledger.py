"""What a run earned, and where it lost most, with the worst moment of each kind of loss."""

from collections import Counter, deque
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import takewhile

from qgame.endless.changes import TICKS_A_SECOND
from qgame.endless.economy import AGENTS, FALL
from qgame.endless.maze import Route

SPELLS_KEPT = 16
LAST_TICKS = 10 * TICKS_A_SECOND
LAST_STRETCH = 30 * TICKS_A_SECOND  # In which a loss is blamed for a flat battery.
TIME_TO_TEACH = 3 * TICKS_A_SECOND  # Before a chance counts as missed.


class Fault(Enum):
    CUT = auto()  # The river was cut before the spare was known.
    MISSED = auto()  # A door or a gem that would have paid more was not taught.
    BAIT = auto()
    FALLS = auto()
    IDLE_LIGHT = auto()  # Lit, with nothing in it that was worth learning.
    POOR_DIG = auto()  # It brought in less than its price.
    UNDUG = auto()  # A wall or a tunnel that would have brought in more.


class Flaw(Enum):
    """Why a dig did not repay its price."""

    UNUSED = auto()  # The river ran through it for less than half of its time.
    OUTDONE = auto()  # Other ways left it less than half of the saving that it promised.
    SLIGHT = auto()


@dataclass(frozen=True)
class Moment:
    """The board as a loss began. `better` is the way that would have avoided it."""

    tick: int
    cell: int
    maze: str
    river: Route
    better: Route = ()
    lit: tuple[int, ...] = ()
    spare: tuple[int, int] | None = None  # Its cell, and how many knew it.
    dug: tuple[int, ...] = ()  # Walls that were, or could have been.
    flaw: Flaw | None = None


@dataclass(frozen=True)
class Loss:
    fault: Fault
    moment: Moment
    charge: float = 0.0
    points: float = 0.0  # The charge at the streak of the time, and what a lower streak cost.

    def plus(self, charge: float, points: float) -> "Loss":
        return replace(self, charge=self.charge + charge, points=self.points + points)


@dataclass
class Ledger:
    """Charge is in the squad's mean reward."""

    points: float = 0.0
    taken: int = 0  # Shortcuts and rich gems.
    passed: int = 0  # The same, gone without being taken.
    saves: int = 0
    cuts: int = 0
    jackpots: int = 0
    good_digs: int = 0
    poor_digs: int = 0
    charges: list[float] = field(default_factory=list)  # In batteries, second by second.
    losses: dict[Fault, Loss] = field(default_factory=dict)  # In all, with the worst moment.
    forgone: Counter[Fault] = field(default_factory=Counter)  # Of the streak.
    # Income, drain and light, each for a second.
    last_ticks: deque[tuple[float, float, float]] = field(
        default_factory=lambda: deque(maxlen=LAST_TICKS)
    )
    _latest: deque[tuple[int, Loss]] = field(
        default_factory=lambda: deque(maxlen=len(Fault) * LAST_STRETCH)
    )
    _worst: dict[Fault, float] = field(default_factory=dict)
    _spells: dict[Hashable, Loss] = field(default_factory=dict)

    def lose(self, loss: Loss, cause: Hashable, tick: int) -> None:
        """Losses with one cause add up to one spell, which keeps its first moment."""
        fault = loss.fault
        if loss.points <= 0:
            return
        if loss.charge:
            self._latest.append((tick, loss))
        nothing = Loss(fault, loss.moment)
        spell = self._spells.pop((fault, cause), nothing).plus(loss.charge, loss.points)
        self._spells[fault, cause] = spell
        if len(self._spells) > SPELLS_KEPT:
            del self._spells[next(iter(self._spells))]
        total = self.losses.get(fault, nothing).plus(loss.charge, loss.points)
        if spell.points > self._worst.get(fault, 0):
            self._worst[fault], total = spell.points, replace(total, moment=spell.moment)
        self.losses[fault] = total

    @property
    def falls(self) -> int:
        """In the player's light or sparks, by single agents."""
        loss = self.losses.get(Fault.FALLS)
        return round(loss.charge * AGENTS / FALL) if loss else 0

    @property
    def closing_ticks(self) -> list[tuple[float, float, float]]:
        """The `last_ticks` since the drain last rested, if they make a second."""
        drained = list(takewhile(lambda tick: tick[1], reversed(self.last_ticks)))
        return drained if len(drained) >= TICKS_A_SECOND else list(self.last_ticks)

    @property
    def most_charge(self) -> Loss | None:
        return max(self.losses.values(), key=lambda loss: loss.charge, default=None)

    @property
    def by_points(self) -> list[Loss]:
        return sorted(self.losses.values(), key=lambda loss: -loss.points)

    def biggest(self) -> list[Loss]:
        """The one that cost most points, and of the rest, the one that cost most charge."""
        losses = self.by_points
        return losses[:1] + sorted(losses[1:], key=lambda loss: -loss.charge)[:1]

    def last_straw(self, now: int) -> Loss | None:
        """The kind that cost most charge in the last stretch, with its worst moment there."""
        kinds: dict[Fault, Loss] = {}
        for tick, loss in sorted(self._latest, key=lambda entry: -entry[1].charge):
            if tick >= now - LAST_STRETCH:
                so_far = kinds.get(loss.fault, Loss(loss.fault, loss.moment))
                kinds[loss.fault] = so_far.plus(loss.charge, loss.points)
        return max(kinds.values(), key=lambda loss: loss.charge, default=None)
