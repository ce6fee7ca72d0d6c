"""What each dig brought in, and what a wall that was left undug would have."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from qgame.endless import maze as mazes
from qgame.endless.changes import TICKS_A_SECOND, Change, Role
from qgame.endless.economy import DIG, DIG_LIFE, DIG_REST
from qgame.endless.ledger import TIME_TO_TEACH, Fault, Loss, Moment
from qgame.endless.maze import GEMS, WALL, Route
from qgame.endless.sites import Site

if TYPE_CHECKING:
    from qgame.endless.run import Run

CLEAR_PROFIT = 1.5  # Times its price. A wall that promises less is not held against the player.


class Takings(NamedTuple):
    """Of a dug door that has shut."""

    cell: int
    profit: float  # In charge, after its price.


@dataclass
class _Account:
    moment: Moment
    gain: float = 0.0


class DigAudit:
    def __init__(self, run: "Run") -> None:
        self._run = run
        self._dug: dict[Change, _Account] = {}
        self._undug: _Account | None = None  # One at a time, as if it had been dug.
        self._supposed_on: dict[int, int] = {}  # By wall, which must rest as a dug one does.

    def note_dig(self, door: Change) -> None:
        self._dug[door], self._undug = self._account(door.cell, door.trail), None

    def note_tick(self, earned: float) -> list[Takings]:
        run, shut = self._run, []
        for door, account in list(self._dug.items()):
            if door in run.chances:
                account.gain += earned * _share_owed_to(door.cell, run.maze, run.route)
            else:
                shut.append(self._close(self._dug.pop(door)))
        self._suppose(earned)
        return shut

    def _close(self, account: _Account) -> Takings:
        ledger, profit = self._run.ledger, account.gain - DIG
        ledger.good_digs += profit > 0
        ledger.poor_digs += profit <= 0
        self._lose(Fault.POOR_DIG, account, -profit)
        return Takings(account.moment.cell, profit)

    def _suppose(self, earned: float) -> None:
        run, account = self._run, self._undug
        if not account:
            self._undug = self._best_undug() if run.tick % TICKS_A_SECOND == 0 else None
        elif (age := run.tick - account.moment.tick) >= DIG_LIFE or run.over:
            self._lose(Fault.UNDUG, account, account.gain - DIG)
            self._supposed_on[account.moment.cell], self._undug = account.moment.tick, None
        elif age >= TIME_TO_TEACH:
            saved = mazes.savings(run.maze, run.route).get(account.moment.cell, 0)
            account.gain += earned * saved / (len(run.route) - 1 - saved)

    def _best_undug(self) -> _Account | None:
        run = self._run
        if run.charge < 2 * DIG or any(chance.role == Role.DUG for chance in run.chances):
            return None
        rested = [
            site
            for site in run.cracks
            if self._supposed_on.get(site.cell, -DIG_REST) + DIG_REST <= run.tick
        ]
        best = promising(run, rested)
        return best and self._account(best.cell, best.trail)

    def _account(self, cell: int, trail: Route) -> _Account:
        run = self._run
        maze = mazes.changed(run.maze, {cell: mazes.FLOOR})
        return _Account(Moment(run.tick, cell, maze, run.route, mazes.by_door(run.route, trail)))

    def _lose(self, fault: Fault, account: _Account, charge: float) -> None:
        loss = Loss(fault, account.moment, charge, charge * self._run.streak)
        self._run.ledger.lose(loss, account.moment.tick)


def promising(run: "Run", cracks: list[Site]) -> Site | None:
    """The one that saves most, if it would clearly repay its price on today's gem."""
    if not (best := min(cracks, key=lambda site: site.steps, default=None)):
        return None
    gain = run.pay_of(run.route) * ((len(run.route) - 1) / best.steps - 1)
    return best if gain * (DIG_LIFE - TIME_TO_TEACH) / TICKS_A_SECOND > CLEAR_PROFIT * DIG else None


@lru_cache(maxsize=8)
def _share_owed_to(door: int, maze: str, route: Route) -> float:
    """Of what a route earns: what the best way to its gem would not, if the door were shut."""
    if door not in route or maze[route[-1]] not in GEMS:
        return 0.0
    steps = mazes.distances(mazes.changed(maze, {door: WALL}), route[:1])
    return max(0.0, 1 - (len(route) - 1) / steps.get(route[-1], math.inf))
