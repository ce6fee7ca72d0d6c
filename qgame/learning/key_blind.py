"""Q-learners that know their cell and not their keys, to show what leaving them out costs."""

import numpy as np

from qgame.learning.squad import UNLIMITED, Squad

STEPS_PER_CALL = 32  # Each costs a call of the kernel, and a frame must not wait for thousands.


class KeyBlindSquad(Squad):
    """All the states of a cell share one row of Q: each update is copied to the others.

    It needs a log, and a learner that changes only the move that it has just made.
    """

    def advance(self, until: int = UNLIMITED, steps: int = UNLIMITED) -> None:
        world, agents = self.world, np.arange(self.size)[:, None]
        twins = np.arange(world.key_sets) * world.period * world.size
        for _ in range(min(steps, STEPS_PER_CALL)):
            if self.episode >= until:
                return
            super().advance(until, 1)
            left = self.log["state"][agents, (self.steps_by_agent[:, None] - 1) % self.log.shape[1]]
            for field in ("q", "max_q", "best"):
                rows = self._tables[field]
                rows[agents, left % (world.period * world.size) + twins] = rows[agents, left]
