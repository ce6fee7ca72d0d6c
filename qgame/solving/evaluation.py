"""What a policy is worth, by whichever of the methods in `linear` suits the world."""

from functools import cached_property

import numpy as np

from qgame.base.arrays import Bools, Floats, Ints
from qgame.solving import linear
from qgame.solving.bellman import NOWHERE
from qgame.world.states import StateSpace

ENDLESS = linear.ENDLESS
DEAREST_ELIMINATION = 7e8  # Multiplications.
MOST_UPDATES = 500_000_000
BANDS_TRIED = (1, 2, 3, 4)  # In rows of the map.


class Evaluator:
    def __init__(self, space: StateSpace) -> None:
        self._space = space
        self.to = np.where(space.outcomes["ends"], NOWHERE, space.outcomes["to"].astype(np.int32))
        states = np.arange(space.size, dtype=np.int32).reshape(space.shape)
        self.grid = states.transpose(0, 2, 3, 1)  # By [keys, row, column, tick].
        self._chances = np.array([dict(space.turns).get(turn, 0.0) for turn in range(4)])

    def at_start(self, policies: Ints, pays: Floats, gamma: float) -> Floats:
        start = self._space.start
        return self._values(policies, pays, gamma, np.array([start]), self._chances)[:, start]

    def everywhere(self, policy: Ints, pays: Floats, gamma: float) -> Floats:
        sources = np.flatnonzero(self._space.stands)
        return self._values(policy[None], pays, gamma, sources, self._chances).ravel()

    def at_random(self, pays: Floats, gamma: float) -> Floats:
        """Moving at random is any policy at all, turned evenly."""
        policy, sources = np.zeros((1, self._space.size), int), np.flatnonzero(self._space.stands)
        return self._values(policy, pays, gamma, sources, np.full(4, 0.25)).ravel()

    def _values(
        self, policies: Ints, pays: Floats, gamma: float, sources: Ints, chances: Floats
    ) -> Floats:
        size, values = self._space.size, np.zeros(policies.shape)
        task = (
            self.to, np.ascontiguousarray(pays, float), float(gamma), sources.astype(np.int32),
            np.ascontiguousarray(policies, np.uint8), np.empty((4, size), np.int32), values,
        )  # fmt: skip
        if chances[0] == 1:
            linear.follow(*task)
        elif self._banded:
            order, is_hub, room = self._banded
            linear.eliminate(*task, chances, order, is_hub, np.empty(room))
        else:
            linear.sum_series(*task, chances, MOST_UPDATES, np.empty((size, 4)))
        return values

    @cached_property
    def _banded(self) -> tuple[Ints, Bools, int] | None:
        """An order of the states, the hubs and the room for elimination, if it is affordable.

        A hub is where a long jump lands: from a cliff, a portal, a key or a strong wind.
        """
        stands, (_, ticks, _, width) = self._space.stands, self._space.shape
        order = self.grid.ravel()[stands[self.grid.ravel()]]
        rank = np.zeros(len(stands), int)
        rank[order] = np.arange(len(order))
        moves = self.to[order]
        jumps = np.where(moves == NOWHERE, 0, np.abs(rank[moves] - rank[order, None]))
        plans = []
        for rows in BANDS_TRIED:
            near, is_hub = jumps <= (rows * width + 1) * ticks, np.zeros(len(stands), bool)
            is_hub[moves[~near]] = True
            band, hubs = int(jumps[near].max(initial=0)), int(is_hub.sum())
            cost = len(order) * (band + 4) * (band + hubs) + hubs**3
            plans.append((cost, is_hub, len(order) * (2 * band + hubs + 3)))
        cost, is_hub, room = min(plans, key=lambda plan: plan[0])
        return (order, is_hub, room) if cost <= DEAREST_ELIMINATION else None
