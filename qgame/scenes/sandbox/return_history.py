"""The return of every episode of a run, in bounded memory."""

import numpy as np

from qgame.base.arrays import Floats
from qgame.learning.curves import running_totals

BUCKETS = 1 << 16
COLUMNS = ("return", "steps", "epsilon")


class ReturnHistory:
    """Each bucket sums `width` episodes. When all are full, neighbours merge."""

    def __init__(self) -> None:
        self.episodes = 0
        self.width = 1
        self.last_return: float | None = None
        self._sums = np.zeros((len(COLUMNS), BUCKETS))

    def add(self, returns: Floats, steps: Floats, epsilons: Floats) -> None:
        total = self.episodes + len(returns)
        while total > self.width * BUCKETS:
            merged = self._sums[:, ::2] + self._sums[:, 1::2]
            self._sums[:, : BUCKETS // 2], self._sums[:, BUCKETS // 2 :] = merged, 0
            self.width *= 2
        first, filled = divmod(self.episodes, self.width)
        starts = np.maximum(0, np.arange(-filled, len(returns), self.width))
        for sums, figures in zip(self._sums, (returns, steps, epsilons), strict=True):
            sums[first : first + len(starts)] += np.add.reduceat(figures, starts)
        self.episodes, self.last_return = total, float(returns[-1])

    def means(self, column: str) -> Floats:
        """For each full bucket."""
        return self._sums[COLUMNS.index(column), : self.episodes // self.width] / self.width

    def totals(self) -> dict[str, Floats]:
        """At the end of each full bucket."""
        returns, steps, _ = self._sums[:, : self.episodes // self.width]
        return running_totals(returns, steps)
