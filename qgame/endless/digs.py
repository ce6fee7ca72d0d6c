"""Which walls the player can dig, how often, and for how long each then stays open."""

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING

from qgame.endless import sites
from qgame.endless.changes import WAVE
from qgame.endless.economy import DIG_LIFE, DIGS_A_WALL, SHORTEST_DIG
from qgame.endless.sites import Site
from qgame.endless.upgrades import PROPPED, Upgrade

if TYPE_CHECKING:
    from qgame.endless.run import Run


class Digs:
    def __init__(self, run: "Run", is_idle: Callable[[int], bool]) -> None:
        self._run, self._is_idle = run, is_idle
        self.made = Counter[int]()  # By wall.

    @property
    def begun(self) -> bool:
        return self._run.rules.digs and self._run.tick >= WAVE

    @property
    def longest_life(self) -> int:
        return DIG_LIFE + PROPPED * self._run.kit[Upgrade.PROPS]

    @property
    def life(self) -> int:
        """Ticks for which a door that is dug now stays open."""
        run = self._run
        return min(self.longest_life, run.rules.next_turn(run.tick) - run.tick)

    @property
    def can_crack(self) -> bool:
        return self.begun and self.life >= SHORTEST_DIG and not self._run.search.turning

    @property
    def walls(self) -> list[Site]:
        """Those that would shorten the river."""
        run = self._run
        walls = sites.doors(run.maze, run.route) if self.can_crack else []
        return [w for w in walls if w.steps < len(run.route) - 1 and self._is_idle(w.cell)]

    @property
    def cracks(self) -> list[Site]:
        return [wall for wall in self.walls if self.left(wall.cell)]

    def left(self, wall: int) -> int:
        return DIGS_A_WALL + self._run.kit[Upgrade.CRACKS] - self.made[wall]
