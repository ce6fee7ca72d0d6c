"""Dynamic programming as the book sets it out, a sweep at a time, to be watched."""

from enum import StrEnum, auto
from functools import reduce

import numpy as np

from qgame.base.arrays import Bools, Floats
from qgame.solving.solver import Problem

SETTLED = 1e-6
TIED = 1e-9  # Q-values this close differ by rounding.
# At γ = 1 a poor policy's values can take millions of sweeps to settle, and it need not wait.
LONGEST_EVALUATION = 100


class Method(StrEnum):
    VALUE_ITERATION = auto()
    EVALUATION = auto()  # Of moving at random.
    POLICY_ITERATION = auto()


class Planner:
    """Each sweep works from the values of the one before, and the first from zeros."""

    def __init__(self, problem: Problem, method: Method) -> None:
        self.problem, self.method = problem, method
        self.values = np.zeros(problem.space.size)
        self.q = problem.backup(self.values)
        self.policy = np.full(self.q.shape, 1 / 4)  # The chance of each move.
        self.changes: list[float] = []  # The largest of each sweep.
        self.improved_at: list[int] = []  # The sweeps before each improvement.
        self.switched = 0  # The states whose moves the last improvement changed.

    @property
    def sweeps_of_policy(self) -> int:
        """Those since it last changed."""
        return len(self.changes) - max(self.improved_at, default=0)

    @property
    def settled(self) -> bool:
        return self.sweeps_of_policy > 0 and self.changes[-1] < SETTLED

    @property
    def wants_improving(self) -> bool:
        waited = self.settled or self.sweeps_of_policy >= LONGEST_EVALUATION
        return self.method == Method.POLICY_ITERATION and waited and bool(self._beaten().any())

    @property
    def done(self) -> bool:
        return self.settled and not self.wants_improving

    def greedy(self) -> Bools:
        """By [state, action]: the moves that look best by the present values."""
        tied: Bools = self.q >= _best(self.q)[:, None] - TIED
        return tied

    def advance(self) -> None:
        if self.wants_improving:
            self.improve()
        else:
            self.sweep()

    def sweep(self) -> None:
        before = self.values
        self.values = _best(self.q) if self.method == Method.VALUE_ITERATION else self._expected()
        self.q = self.problem.backup(self.values)
        self.changes.append(float(np.abs(self.values - before).max()))

    def improve(self) -> None:
        """Where the policy can be beaten, it takes the greedy moves, and shares among ties."""
        beaten = self._beaten()
        greedy = self.greedy()[beaten]
        self.policy[beaten] = greedy / greedy.sum(axis=1, keepdims=True)
        self.switched = int(beaten.sum())
        if self.switched:
            self.improved_at.append(len(self.changes))

    def _expected(self) -> Floats:
        values: Floats = np.einsum("sa,sa->s", self.policy, self.q)
        return values

    def _beaten(self) -> Bools:
        beaten: Bools = reduce(np.logical_or, ((self.policy > 0) & ~self.greedy()).T)
        return beaten


def _best(q: Floats) -> Floats:
    best: Floats = reduce(np.maximum, q.T)  # Many times faster than max(axis=1).
    return best
