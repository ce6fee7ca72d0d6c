"""What each dig brought in, and what walls that were not dug would have."""

import math
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import lru_cache
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from qgame.endless import maze as mazes
from qgame.endless.changes import TICKS_A_SECOND, Change
from qgame.endless.economy import DIG, DIG_LIFE
from qgame.endless.ledger import TIME_TO_TEACH, Fault, Flaw, Loss, Moment
from qgame.endless.maze import GEMS, WALL, Route
from qgame.endless.sites import Site

if TYPE_CHECKING:
    from qgame.endless.run import Run

CLEAR_PROFIT = 1.5  # Times its price. A wall that promises less is not held against the player.
TURN = 3 * DIG_LIFE  # Before the same wall is supposed again, so that the others are too.


class Takings(NamedTuple):
    """Of a dug door that has shut."""

    cell: int
    profit: float  # In charge, after its price.
    flaw: Flaw  # If there was no profit.


@dataclass
class _Account:
    """Of a dig, after its price."""

    moment: Moment
    charge: float
    points: float
    trail: Route
    open_for: int = 0
    savings: list[float] = field(default_factory=list)  # Shares, for each tick on the river.

    @property
    def flaw(self) -> Flaw:
        way, river = self.moment.better or self.moment.river, self.moment.river
        if len(self.savings) <= self.open_for / 2:
            return Flaw.UNUSED
        promised = 1 - (len(way) - 1) / (len(river) - 1)
        return Flaw.OUTDONE if fmean(self.savings) < promised / 2 else Flaw.SLIGHT

    def add(self, charge: float, multiplier: int) -> None:
        self.charge += charge
        self.points += charge * multiplier


class DigAudit:
    def __init__(self, run: "Run") -> None:
        self._run = run
        self._open: dict[Change, _Account] = {}
        self._unused: list[_Account] = []  # Cracks and tunnels, as if dug one after another.

    def note_dig(self, door: Change) -> None:
        self._open[door] = self._account([door.cell], door.trail)

    def note_tick(self, earned: float) -> list[Takings]:
        run, shut = self._run, []
        shares = _shares_of(tuple(door.cell for door in self._open), run.maze, run.route)
        for door, account in list(self._open.items()):
            if door in run.chances:
                account.add(earned * shares[door.cell], run.multiplier)
                account.open_for += 1
                if door.cell in run.route:
                    account.savings.append(_share_owed_to((door.cell,), run.maze, run.route))
            else:
                shut.append(self._close(self._open.pop(door)))
        self._suppose(earned)
        return shut

    def close_books(self) -> None:
        """Only now is it known which digs were never used. The best supposed ones claim them."""
        while self._open:
            self._close(self._open.popitem()[1])
        claimed = Counter[int]()
        for dig in sorted(self._unused, key=lambda dig: -dig.points):
            claimed.update(walls := dig.moment.dug)
            if all(claimed[wall] <= self._run.digs.left(wall) for wall in walls):
                self._lose(Fault.UNDUG, dig.moment, dig.charge, dig.points)
        self._unused = []

    def _close(self, dig: _Account) -> Takings:
        ledger = self._run.ledger
        ledger.good_digs += dig.charge > 0
        ledger.poor_digs += dig.charge <= 0
        moment = replace(dig.moment, flaw=dig.flaw)
        self._lose(Fault.POOR_DIG, moment, -dig.charge, -dig.charge * self._run.multiplier)
        return Takings(moment.cell, dig.charge, dig.flaw)

    def _suppose(self, earned: float) -> None:
        run, digs, life = self._run, self._unused, self._run.digs.longest_life
        age = run.tick - digs[-1].moment.tick if digs else life
        if TIME_TO_TEACH <= age < life and run.tick < run.rules.next_turn(run.tick - age):
            way = mazes.by_door(run.route, digs[-1].trail) or run.route
            digs[-1].add(
                earned * max(0, len(run.route) - len(way)) / (len(way) - 1), run.multiplier
            )
        elif age >= life and run.tick % TICKS_A_SECOND == 0 and run.charge > DIG:
            lately = {dig.moment.cell for dig in digs if dig.moment.tick + TURN > run.tick}
            ways = run.digs.tunnels if mazes.is_open(run.maze, run.route) else []
            if best := promising(run, [way for way in ways if way.cell not in lately]):
                digs.append(self._account(run.digs.walls_of(best), best.trail))

    def _account(self, walls: list[int], trail: Route) -> _Account:
        run, price = self._run, DIG * len(walls)
        maze = mazes.changed(run.maze, dict.fromkeys(walls, mazes.FLOOR))
        way = mazes.by_door(run.route, trail)
        moment = Moment(run.tick, walls[0], maze, run.route, way, dug=tuple(walls))
        return _Account(moment, -price, -price * run.multiplier, trail)

    def _lose(self, fault: Fault, moment: Moment, charge: float, points: float) -> None:
        loss = Loss(fault, moment, max(0.0, charge), points)
        self._run.ledger.lose(loss, cause=moment.tick, tick=moment.tick)


def promising(run: "Run", ways: list[Site]) -> Site | None:
    """The one that would gain most, if it would clearly repay its price on today's gem."""
    due = run.pay_of(run.route) * (run.digs.life - TIME_TO_TEACH) / TICKS_A_SECOND

    def clear_gain(way: Site) -> float:
        price = DIG * len(run.digs.walls_of(way))
        return due * ((len(run.route) - 1) / way.steps - 1) - CLEAR_PROFIT * price

    return max((way for way in ways if clear_gain(way) > 0), key=clear_gain, default=None)


@lru_cache(maxsize=8)
def _shares_of(doors: tuple[int, ...], maze: str, route: Route) -> dict[int, float]:
    """Of what a route earns. Each wall of a tunnel is owed all its saving, so they split it."""
    alone = {door: _share_owed_to((door,), maze, route) for door in doors}
    scale = min(1.0, _share_owed_to(doors, maze, route) / (sum(alone.values()) or 1))
    return {door: share * scale for door, share in alone.items()}


@lru_cache(maxsize=16)
def _share_owed_to(doors: tuple[int, ...], maze: str, route: Route) -> float:
    """What the best way to a route's gem would not earn, if these doors were shut."""
    if set(doors).isdisjoint(route) or maze[route[-1]] not in GEMS:
        return 0.0
    steps = mazes.distances(mazes.changed(maze, dict.fromkeys(doors, WALL)), route[:1])
    return max(0.0, 1 - (len(route) - 1) / steps.get(route[-1], math.inf))
