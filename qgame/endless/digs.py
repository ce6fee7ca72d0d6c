"""Which walls the player can dig, how often, and for how long each then stays open."""

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING

from qgame.endless import maze as mazes
from qgame.endless import sites
from qgame.endless.changes import WAVE
from qgame.endless.economy import DIG_LIFE, DIGS_A_WALL, SHORTEST_DIG
from qgame.endless.maze import SLOTS, WALL
from qgame.endless.sites import Site
from qgame.endless.upgrades import Upgrade

if TYPE_CHECKING:
    from qgame.endless.run import Run

DEEPEST = 3  # Rooms off the river, over which a dug door's way is traced.


class Digs:
    def __init__(self, run: "Run", is_idle: Callable[[int], bool]) -> None:
        self._run, self._is_idle = run, is_idle
        self.made = Counter[int]()  # By wall, as is the next.
        self._mended = Counter[int]()

    @property
    def begun(self) -> bool:
        return self._run.rules.digs and self._run.tick >= WAVE

    @property
    def longest_life(self) -> int:
        return DIG_LIFE + self._run.rules.propped * self._run.kit[Upgrade.PROPS]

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
        """Those that have the river on both sides, and would shorten it."""
        run = self._run
        walls = sites.doors(run.maze, run.route) if self.can_crack else []
        return [w for w in walls if w.steps < len(run.route) - 1 and self._is_idle(w.cell)]

    @property
    def cracks(self) -> list[Site]:
        return [wall for wall in self.walls if self.left(wall.cell)]

    @property
    def allowed(self) -> set[int]:
        """Every wall that can be dug now."""
        maze = self._run.maze
        if not (self._run.rules.digs_anywhere and self.can_crack):
            return {crack.cell for crack in self.cracks}
        return {s for s in SLOTS if maze[s] == WALL and self.left(s) and self._is_idle(s)}

    @property
    def tunnels(self) -> list[Site]:
        """The cracks, and the shortcuts that can be dug through one room off the river."""
        run, allowed = self._run, self.allowed
        found = sites.tunnels(run.maze, run.route, 1) if allowed else []
        return [tunnel for tunnel in found if allowed.issuperset(self.walls_of(tunnel))]

    @property
    def used_up(self) -> list[int]:
        return [wall for wall in self.made if not self.left(wall)]

    def walls_of(self, tunnel: Site) -> list[int]:
        return [cell for cell in tunnel.trail if self._run.maze[cell] == WALL]

    def site_at(self, wall: int) -> Site:
        """With the best shortcut that digging it completes, or else just its two sides."""
        run = self._run
        ways = (*self.cracks, *sites.tunnels(run.maze, run.route, DEEPEST))
        if complete := [way for way in ways if self.walls_of(way) == [wall]]:
            return min(complete, key=lambda way: way.steps)
        steps = mazes.distances(run.maze, run.route[:1])
        near, far = sorted(SLOTS[wall], key=lambda room: steps.get(room, mazes.SIZE))
        return Site(wall, (near, wall, far), len(run.route) - 1)

    def left(self, wall: int) -> int:
        return DIGS_A_WALL + self._mended[wall] - self.made[wall]

    def mend(self) -> None:
        self._mended.update(self.used_up)
