"""The exact solution of a world, and the exact worth of any policy in it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from qgame.base.cancellable import Work
from qgame.base.limits import InputError
from qgame.solving import bellman
from qgame.world.moves import Bools, Floats, Ints, kinds_at, moves_at, slip_chances
from qgame.world.world import FINAL, Kind, World

# At γ = 1 waiting can be free, and every action then ties. A policy found at this γ makes progress.
ALMOST_ONE = 1 - 1e-7
SWEEPS_PER_ROUND = 120
CELLS_PER_SLICE = 1 << 15  # Judging can be cancelled after this many.
MOST_ROUNDS = 500


class Problem:
    """A world at one γ, with its doors as they stand in `episode`.

    Inside, values are counted from `baseline`, the worth of wandering on floor for ever. Far from a
    goal all values are the same to 16 digits, but their distances from the baseline are not.
    """

    def __init__(self, world: World, gamma: float, episode: int = FINAL) -> None:
        self.world, self.gamma = world, gamma
        self.moves = moves_at(world, episode)
        self.floor: Bools = kinds_at(world, episode) == Kind.FLOOR
        ends = self.moves["ends"]
        self.to = np.where(ends, bellman.NOWHERE, self.moves["to"].astype(np.int32))
        wage = world.step_reward if gamma <= 0.9999 else 0.0
        self.baseline = wage / (1 - gamma) if wage else 0.0
        self.pays: Floats = self.moves["reward"] - wage - gamma * self.baseline * ends

    def gains(self, policies: Ints) -> Floats:
        """What each policy is worth from the start, counted from the baseline."""
        return self._evaluate(policies, self.pays, self.gamma)[:, self.world.start]

    def total(self, policy: Ints, pays: Floats) -> float:
        """The expected plain sum of `pays[cell, direction]` along the policy, from the start."""
        values = self._evaluate(policy[None], np.ascontiguousarray(pays, float), 1.0)
        return float(_unbounded(values[0, self.world.start]))

    def chance_of(self, policy: Ints, kind: Kind) -> float:
        """How often the policy ends on a goal, a trap or bait, with no cap on its steps."""
        return self.total(policy, self.moves["kind"] == kind)

    def backup(self, values: Floats, pays: Floats | None = None) -> Floats:
        """The Q-values that follow from `values`: one Bellman backup of every cell."""
        pays = self.moves["reward"] if pays is None else pays
        worth = pays + self.gamma * np.where(self.moves["ends"], 0.0, values[self.to])
        q = np.zeros_like(worth)
        for turn, chance in slip_chances(self.world.slip):
            q += chance * np.roll(worth, -turn, axis=1)
        return np.where(self.floor[:, None], q, 0.0)

    def iterate(self, policy: Ints | None = None) -> tuple[Ints, Floats]:
        """Policy iteration, with sweeps of value iteration between the exact evaluations."""
        grid = np.arange(self.world.size, dtype=np.int32).reshape(self.world.height, -1)
        ways = (grid, grid[::-1, ::-1], grid[::-1], grid[:, ::-1])
        orders = np.array([way.ravel()[self.floor[way.ravel()]] for way in ways])

        def improve(values: Floats, policy: Ints, sweeps: int) -> bool:
            task = (self.to, self.pays, self.world.slip, self.gamma, orders, sweeps)
            return bellman.improve(*task, values, policy)

        if policy is None:
            policy = np.zeros(self.world.size, np.uint8)
            improve(np.zeros(self.world.size), policy, SWEEPS_PER_ROUND)
        for _ in range(MOST_ROUNDS):
            values = self._evaluate(policy[None], self.pays, self.gamma, self.floor)[0]
            trial, better = values.copy(), policy.copy()
            if values[self.world.start] > bellman.ENDLESS or not improve(trial, better, 1):
                break
            improve(trial, better, SWEEPS_PER_ROUND)
            if np.array_equal(better, policy):
                break
            policy = better
        return policy, values

    def _evaluate(
        self, policies: Ints, pays: Floats, gamma: float, everywhere: Bools | None = None
    ) -> Floats:
        world = self.world
        values = np.zeros(policies.shape)
        number, cells = np.empty((2, world.size), np.int32)
        room = np.empty(world.size * (2 * world.width + 4))
        bellman.evaluate(
            self.to, pays, world.slip, gamma, world.start,
            np.zeros(world.size, bool) if everywhere is None else everywhere,
            np.ascontiguousarray(policies, np.uint8), number, cells, room, values,
        )  # fmt: skip
        return values


@dataclass(frozen=True)
class Solution:
    """Arrays are by cell. At γ = 1 a value is infinite where the episode never ends."""

    problem: Problem
    policy: Ints
    gains: Floats  # Values counted from the problem's baseline.

    @cached_property
    def values(self) -> Floats:
        return np.where(self.problem.floor, _unbounded(self.gains) + self.problem.baseline, 0.0)

    @property
    def start_value(self) -> float:
        return float(self.values[self.problem.world.start])

    def finite(self) -> "Solution":
        """This solution, for callers that need the start to have a value."""
        if np.isinf(self.start_value):
            cause = "wandering pays for ever" if self.start_value > 0 else "no episode can end"
            raise InputError(
                f"this world cannot be won, and at γ = 1 its values are infinite: {cause}; "
                "change the map or the step reward, or use a γ below 1"
            )
        return self

    @cached_property
    def q(self) -> Floats:
        return self.problem.backup(self.values)

    @cached_property
    def best_actions(self) -> Bools:
        return _tied(self.problem.backup(self.gains, self.problem.pays))

    @cached_property
    def untrained_gain(self) -> float:
        return float(self.problem.gains(np.zeros((1, len(self.policy)), np.uint8))[0])

    def passes(self, gains: Floats, tolerance: float | None = None) -> Bools:
        """Which of these `Problem.gains` count as optimal."""
        best = float(self.gains[self.problem.world.start])
        if abs(best) > bellman.ENDLESS:
            return np.zeros(len(gains), bool)
        if tolerance is None:
            tolerance = 0.02 if self.problem.world.slip else 1e-9
        tolerance = min(tolerance, 0.05 * max(0.0, best - self.untrained_gain))
        return gains >= best - tolerance - bellman.NOISE * abs(best)

    def are_optimal(
        self, policies: Ints, tolerance: float | None = None, work: Work | None = None
    ) -> Bools:
        gains, count = [], max(1, CELLS_PER_SLICE // self.problem.world.size)
        for first in range(0, len(policies), count):
            if work:
                work.check()
            gains.append(self.problem.gains(policies[first : first + count]))
        return self.passes(np.concatenate(gains), tolerance)


def solve(world: World, gamma: float, episode: int = FINAL) -> Solution:
    return _solve(world, float(gamma), world.phase_start(episode))


@lru_cache(maxsize=32)
def _solve(world: World, gamma: float, episode: int) -> Solution:
    problem = Problem(world, min(gamma, ALMOST_ONE), episode)
    policy, gains = problem.iterate()
    policy = _tied(problem.backup(gains, problem.pays)).argmax(axis=1).astype(np.uint8)
    if gamma > ALMOST_ONE:
        problem = Problem(world, gamma, episode)
        policy, gains = problem.iterate(policy)
    return Solution(problem, policy, gains)


def _tied(q: Floats) -> Bools:
    best = q.max(axis=1, keepdims=True)
    tied: Bools = q >= best - bellman.NOISE * np.abs(best)
    return tied


def _unbounded(values: Floats) -> Floats:
    return np.where(np.abs(values) > bellman.ENDLESS, np.copysign(np.inf, values), values)
