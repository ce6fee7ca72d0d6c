"""The streak, which multiplies the points: what raises it, and the slips that lower it."""

import math
from collections import Counter
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from qgame.endless.changes import Change, Role, Threat
from qgame.endless.economy import LEARNED, SPILL
from qgame.endless.maze import MOVES, TRAP, Route

if TYPE_CHECKING:
    from qgame.endless.news import Snap
    from qgame.endless.run import Run

EARNING = (Role.SHORTCUT, Role.RICH)  # Not a dug door, or the streak could be bought.
DECOYS = (Role.DUD, Role.BAIT)


class Cause(Enum):
    SPARE = auto()
    FIND = auto()  # A shortcut or a richer gem.
    CUT = auto()
    BAIT = auto()
    TRAP = auto()


GAINS = (Cause.SPARE, Cause.FIND)


class Swing(NamedTuple):
    cause: Cause
    cell: int
    before: int
    after: int


class Streak:
    def __init__(self, run: "Run") -> None:
        self._run = run
        self.times = self.highest = 1
        self.swings: list[Swing] = []  # Of this tick.
        self.falls = Counter[int]()  # By trap: those from cells that the player made random.
        self.lit_bait: dict[Change, Route] = {}  # With the river as it last ran past, if it did.

    def after(self, cause: Cause, pips: int = 0) -> int:
        """`pips` are those of a cut's spare."""
        rules, perk = self._run.rules, self._run.perk
        step = {
            Cause.SPARE: perk.spares,
            Cause.FIND: rules.find_gain * perk.finds,
            Cause.CUT: -math.ceil(rules.cut_loss * (LEARNED - pips * rules.counts_pips) / LEARNED),
            Cause.BAIT: -rules.slip_loss,
            Cause.TRAP: -rules.slip_loss,
        }[cause]
        return min(max(1, self.times + step), rules.top_streak)

    def note_threat(self, threat: Threat, kept: bool) -> None:
        if kept:
            self._swing(Cause.SPARE, threat.spare.cell)
        else:
            self._swing(Cause.CUT, threat.cell, int(self._run.spares.knowers(threat).sum()))

    def note_tick(self, snaps: "list[Snap]") -> None:
        run = self._run
        exploring, slips = run.exploring, run.rules.slip_loss
        self.lit_bait = {bait: way for bait, way in self.lit_bait.items() if bait in run.chances}
        for bait in (chance for chance in run.chances if chance.role == Role.BAIT):
            if bait.trail[-2] in exploring and bait.cell != run.route[-1]:
                self.lit_bait[bait] = run.route
            elif bait.trail[-2] in exploring:
                self.lit_bait.setdefault(bait, ())
        for snap in snaps:
            lucky = snap.chance.role in DECOYS and snap.pay > snap.pay_before > 0
            if (snap.chance.role in EARNING and run.rules.find_gain) or (
                lucky and run.rules.lucky_finds
            ):
                self._swing(Cause.FIND, snap.chance.cell)
            elif snap.chance in self.lit_bait and snap.pay < snap.pay_before and slips:
                self._swing(Cause.BAIT, snap.chance.cell)
        if slips:
            self._count_falls(exploring)

    def _count_falls(self, exploring: set[int]) -> None:
        run = self._run
        earlier = Counter({trap: n for trap, n in self.falls.items() if run.maze[trap] == TRAP})
        self.falls = earlier.copy()
        for cell in run.dangers(sorted(exploring)):
            for move, offset in enumerate(MOVES):
                if run.maze[cell + offset] == TRAP:
                    self.falls[cell + offset] += int(run.squad.traffic[0, cell, move]) // run.haste
        for trap, falls in self.falls.items():
            if earlier[trap] < SPILL <= falls:
                self._swing(Cause.TRAP, trap)

    def _swing(self, cause: Cause, cell: int, pips: int = 0) -> None:
        self.swings.append(Swing(cause, cell, self.times, self.after(cause, pips)))
        self.times = self.swings[-1].after
        self.highest = max(self.highest, self.times)
