"""The player's sparks. They burn on a trail, and come back to hand after a while."""

from typing import TYPE_CHECKING, NamedTuple

from qgame.endless.changes import TICKS_A_SECOND, Change
from qgame.endless.economy import LEARNED
from qgame.endless.maze import Route
from qgame.endless.upgrades import Upgrade

if TYPE_CHECKING:
    from qgame.endless.run import Run

BURNS = 5 * TICKS_A_SECOND  # Unless their way is learned sooner.


class _Trail(NamedTuple):
    returns: int  # The tick, as is `until`.
    target: int
    cells: Route  # On which they still burn.
    until: int


class SparkStock:
    def __init__(self, run: "Run") -> None:
        self._run = run
        self._trails: list[_Trail] = []

    @property
    def in_hand(self) -> int:
        return self._run.kit[Upgrade.SPARK] - len(self._trails)

    @property
    def wait(self) -> int:
        """Ticks until some can be laid again."""
        away = (trail.returns - self._run.tick for trail in self._trails)
        return 0 if self.in_hand else min(away, default=0)

    def trail_to(self, cell: int) -> Route:
        """The way in to a door or a gem that is on this cell, and else the cell alone."""
        chance = self._chance_on(cell)
        return self._run.trails.sparks_to(chance) if chance else (cell,)

    def lay(self, cell: int) -> None:
        returns = self._run.tick + self._run.rules.sparks_return
        self._trails.append(_Trail(returns, cell, self.trail_to(cell), self._last_tick(cell)))

    def take_back(self) -> None:
        self._trails = [trail for trail in self._trails if trail.returns > self._run.tick]

    def burning(self) -> list[int]:
        """Their cells, once those that have done their work are put out."""
        self._trails = [t._replace(cells=()) if self._is_spent(t) else t for t in self._trails]
        return [cell for trail in self._trails for cell in trail.cells]

    def _is_spent(self, trail: _Trail) -> bool:
        run, cell = self._run, trail.target
        spares = (int(run.spares.knowers(t).sum()) for t in run.threats if t.spare.cell == cell)
        knowers = max(spares, default=run.routes.through(cell))
        return (knowers > LEARNED and cell not in trail.cells[:1]) or run.tick > trail.until

    def _chance_on(self, cell: int) -> Change | None:
        run = self._run
        known = (*run.chances, *run.coming, *(threat.spare for threat in run.threats))
        return next((chance for chance in known if chance.cell == cell and chance.trail), None)

    def _last_tick(self, cell: int) -> int:
        run = self._run
        if not (run.rules.sure_sparks and (chance := self._chance_on(cell))):
            return run.tick + BURNS
        needed = (threat.due for threat in run.threats if threat.spare == chance)
        return max(run.tick + BURNS, chance.due + BURNS, *needed)
