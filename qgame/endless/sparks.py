"""Sparks that the player has laid. They burn on a trail, and come back to hand after a while."""

from collections.abc import Callable
from typing import NamedTuple

from qgame.endless.changes import TICKS_A_SECOND
from qgame.endless.economy import LEARNED
from qgame.endless.maze import Route

BURNS = 5 * TICKS_A_SECOND  # Unless their way is learned sooner.


class _Trail(NamedTuple):
    tick: int
    target: int
    cells: Route  # On which they still burn.
    until: int


class LaidSparks:
    def __init__(self, returns: int) -> None:
        self._returns = returns
        self._trails: list[_Trail] = []

    def __len__(self) -> int:
        return len(self._trails)

    def lay(self, tick: int, target: int, cells: Route, until: int) -> None:
        self._trails.append(_Trail(tick, target, cells, until))

    def wait(self, tick: int) -> int:
        """Ticks until the first of them come back."""
        return min((trail.tick + self._returns - tick for trail in self._trails), default=0)

    def take_back(self, tick: int) -> None:
        self._trails = [trail for trail in self._trails if trail.tick + self._returns > tick]

    def burning(self, tick: int, knowers_of: Callable[[int], int]) -> list[int]:
        """Their cells, once those that have done their work are put out."""

        def is_spent(trail: _Trail) -> bool:
            learned = knowers_of(trail.target) > LEARNED and trail.target not in trail.cells[:1]
            return learned or tick > trail.until

        self._trails = [t._replace(cells=()) if is_spent(t) else t for t in self._trails]
        return [cell for trail in self._trails for cell in trail.cells]
