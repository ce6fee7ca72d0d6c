"""What the agents' tables say: where each would go if it did not explore, and what it knows."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from qgame.base.arrays import Bools, Ints
from qgame.endless.maze import FLOOR, GEMS, MOVES, START, Route
from qgame.learning.squad import Squad

KNOWN = 0.6  # Of a move's true value.


@dataclass(frozen=True)
class Routes:
    each: tuple[Route, ...]  # By agent. It is empty if the agent's arrows lead to no gem.

    @cached_property
    def agents(self) -> Counter[Route]:
        return Counter(filter(None, self.each))

    @property
    def usual(self) -> Route | None:
        return max(self.agents, key=self.agents.__getitem__, default=None)

    @property
    def found(self) -> int:
        return self.agents.total()

    def through(self, cell: int) -> int:
        return sum(count for route, count in self.agents.items() if cell in route)


def routes_of(maze: str, policies: Ints) -> Routes:
    each, start = list[Route](), maze.index(START)
    for policy in policies.tolist():
        cells, cell = {start: None}, start + MOVES[policy[start]]
        while maze[cell] == FLOOR and cell not in cells:
            cells[cell] = None
            cell += MOVES[policy[cell]]
        each.append((*cells, cell) if maze[cell] in GEMS else ())
    return Routes(tuple(each))


def knowing(squad: Squad, maze: str, trail: Route) -> Bools:
    """By agent: whether it values each move of a trail at nearly what the trail's end is worth."""
    q, end = squad.q, trail[-1]
    worth = GEMS.get(maze[end]) or squad.settings.gamma * q[:, end].max(axis=1)
    knows = np.ones(squad.size, bool)
    for here, there in reversed(list(pairwise(trail))):
        knows &= q[:, here, MOVES.index(there - here)] > np.maximum(0, KNOWN * worth)
        worth = worth * squad.settings.gamma
    return knows
