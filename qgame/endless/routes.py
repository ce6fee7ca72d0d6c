"""Where each agent would go if it did not explore."""

from collections import Counter
from dataclasses import dataclass

from qgame.base.arrays import Ints
from qgame.endless.maze import FLOOR, GEMS, MOVES, START

Route = tuple[int, ...]  # Cells, from the start to a gem.


@dataclass(frozen=True)
class Routes:
    agents: Counter[Route]  # An agent whose arrows lead to no gem is left out.

    @property
    def usual(self) -> Route | None:
        return max(self.agents, key=self.agents.__getitem__, default=None)

    @property
    def found(self) -> int:
        return self.agents.total()

    def through(self, cell: int) -> int:
        return sum(count for route, count in self.agents.items() if cell in route)


def routes_of(maze: str, policies: Ints) -> Routes:
    agents: Counter[Route] = Counter()
    start = maze.index(START)
    for policy in policies.tolist():
        cells, cell = {start: None}, start + MOVES[policy[start]]
        while maze[cell] == FLOOR and cell not in cells:
            cells[cell] = None
            cell += MOVES[policy[cell]]
        if maze[cell] in GEMS:
            agents[*cells, cell] += 1
    return Routes(agents)
