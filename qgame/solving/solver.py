"""The exact solution of a world, and the exact worth of any policy in it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from qgame.base.arrays import Bools, Floats, Ints
from qgame.base.cancellable import Work
from qgame.base.limits import InputError
from qgame.solving import bellman
from qgame.solving.evaluation import ENDLESS, Evaluator
from qgame.world.states import space_of
from qgame.world.tiles import PRIZES, Event
from qgame.world.world import FINAL, World

# At γ = 1 waiting can be free, and every action then ties. A policy found at this γ makes progress.
ALMOST_ONE = 1 - 1e-7
SWEEPS_PER_ROUND = 120
STATES_PER_SLICE = 1 << 15  # Judging can be cancelled after this many.
MOST_ROUNDS = 500
LEAST_PRIZES = 0.8  # Of the best policy's, for an optimal one.
# On ice, a policy that only wanders ends on the goal after all, in billions of steps. So a chance
# of arriving is discounted over about this many.
PATIENCE = 1e6
MOST_BACKUPS = 1e9  # For `best_return`.


class Problem:
    """A world at one γ, with its doors as they stand in `episode`.

    Inside, values are counted from `baseline`, the worth of wandering on floor for ever. Far from a
    goal all values are the same to 16 digits, but their distances from the baseline are not.
    """

    def __init__(self, world: World, gamma: float, episode: int = FINAL) -> None:
        self.world, self.gamma = world, gamma
        self.space = space = space_of(world, episode)
        self.outcomes, self.stands, self.start = space.outcomes, space.stands, space.start
        self._evaluator = Evaluator(space)
        self.to = self._evaluator.to
        wage = world.step_reward if gamma <= 0.9999 else 0.0
        self.baseline = wage / (1 - gamma) if wage else 0.0
        rewards, ends = self.outcomes["reward"], self.outcomes["ends"]
        self.pays: Floats = rewards - wage - gamma * self.baseline * ends

    def gains(self, policies: Ints) -> Floats:
        """What each policy is worth from the start, counted from the baseline."""
        return self._evaluator.at_start(policies, self.pays, self.gamma)

    def totals(self, policies: Ints, pays: Floats) -> Floats:
        """Each policy's expected plain sum of `pays[state, direction]`, from the start."""
        return _unbounded(self._evaluator.at_start(policies, pays, 1.0))

    def chances(self, policies: Ints, *events: Event, patience: float = PATIENCE) -> Floats:
        """How often each policy ends with one of these events. `max_steps` plays no part."""
        ending = np.isin(self.outcomes["event"], events) & self.outcomes["ends"]
        return self._evaluator.at_start(policies, ending.astype(float), 1 - 1 / patience)

    def chance_of(self, policy: Ints, *events: Event, patience: float = PATIENCE) -> float:
        return float(self.chances(policy[None], *events, patience=patience)[0])

    def backup(self, values: Floats, pays: Floats | None = None) -> Floats:
        """The Q-values that follow from `values`: one Bellman backup of every state."""
        pays = self.outcomes["reward"] if pays is None else pays
        worth = pays + self.gamma * np.where(self.outcomes["ends"], 0.0, values[self.to])
        q = np.zeros_like(worth)
        for turn, chance in self.space.turns:
            q += chance * np.roll(worth, -turn, axis=1)
        return np.where(self.stands[:, None], q, 0.0)

    def iterate(self, policy: Ints | None = None) -> tuple[Ints, Floats]:
        """Policy iteration, with sweeps of value iteration between the exact evaluations."""
        grid = self._evaluator.grid[::-1, ..., ::-1]  # Value flows from later keys and ticks.
        ways = (grid, grid[:, ::-1, ::-1], grid[:, ::-1], grid[:, :, ::-1])
        orders = np.array([way.ravel()[self.stands[way.ravel()]] for way in ways])

        def improve(values: Floats, policy: Ints, sweeps: int) -> bool:
            task = (self.to, self.pays, self.space.slip, self.gamma, orders, sweeps)
            return bellman.improve(*task, values, policy)

        if policy is None:
            policy = np.zeros(self.space.size, np.uint8)
            improve(np.zeros(self.space.size), policy, SWEEPS_PER_ROUND)
        for _ in range(MOST_ROUNDS):
            values = self._evaluator.everywhere(policy, self.pays, self.gamma)
            trial, better = values.copy(), policy.copy()
            if values[self.start] > ENDLESS or not improve(trial, better, 1):
                break
            improve(trial, better, SWEEPS_PER_ROUND)
            if np.array_equal(better, policy):
                break
            policy = better
        return policy, values


@dataclass(frozen=True)
class Solution:
    """Arrays are by state. At γ = 1 a value is infinite where the episode never ends."""

    problem: Problem
    policy: Ints
    gains: Floats  # Values counted from the problem's baseline.

    @cached_property
    def values(self) -> Floats:
        return np.where(self.problem.stands, _unbounded(self.gains) + self.problem.baseline, 0.0)

    @property
    def start_value(self) -> float:
        return float(self.values[self.problem.start])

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

    @cached_property
    def prize_chance(self) -> float:
        return self.problem.chance_of(self.policy, *PRIZES)

    def are_optimal(
        self, policies: Ints, tolerance: float | None = None, work: Work | None = None
    ) -> Bools:
        """Which policies are worth nearly the best, and end on a prize nearly as often."""
        optimal, problem = np.zeros(len(policies), bool), self.problem
        best = float(self.gains[problem.start])
        if abs(best) > ENDLESS:
            return optimal
        if tolerance is None:
            tolerance = 0.02 if problem.space.slip else 1e-9
        tolerance = min(tolerance, 0.05 * max(0.0, best - self.untrained_gain))
        least, prizes = best - tolerance - bellman.NOISE * abs(best), self.prize_chance
        count = max(1, STATES_PER_SLICE // problem.space.size)
        for first in range(0, len(policies), count):
            if work:
                work.check()
            near = first + np.flatnonzero(problem.gains(policies[first : first + count]) >= least)
            if len(near):
                chances = problem.chances(policies[near], *PRIZES)
                optimal[near] = chances >= LEAST_PRIZES * prizes - bellman.NOISE
        return optimal


def solve(world: World, gamma: float, episode: int = FINAL) -> Solution:
    return _solve(world, float(gamma), world.phase_start(episode))


@lru_cache(maxsize=32)
def _solve(world: World, gamma: float, episode: int) -> Solution:
    problem = Problem(world, min(gamma, ALMOST_ONE), episode)
    _, gains = problem.iterate()
    policy = _greedy(problem, gains)
    if gamma > ALMOST_ONE:
        problem = Problem(world, gamma, episode)
        policy, gains = problem.iterate(policy)
    return Solution(problem, policy, gains)


def solve_at_random(world: World, gamma: float, episode: int = FINAL) -> Solution:
    """The values of moving at random, with the policy that is greedy in them."""
    problem = Problem(world, gamma, episode)
    gains = Evaluator(problem.space).at_random(problem.pays, gamma)
    return Solution(problem, _greedy(problem, gains), gains)


def _greedy(problem: Problem, gains: Floats) -> Ints:
    policy: Ints = _tied(problem.backup(gains, problem.pays)).argmax(axis=1).astype(np.uint8)
    return policy


def best_return(world: World, episode: int = FINAL, work: Work | None = None) -> float | None:
    """The best expected plain sum of an episode, within `max_steps`. None if it is too dear."""
    problem, left = Problem(world, 1.0, episode), world.max_steps
    states = np.flatnonzero(problem.stands).astype(np.int32)
    values, spare, rise = np.zeros((3, problem.space.size))
    lap = 12 * world.period  # A whole number of most loops that an agent could go round.
    for _ in range(int(MOST_BACKUPS / len(states) / lap)):
        before, steps = values.copy(), left % lap or lap
        bellman.look_further(problem.to, problem.pays, world.slip, states, steps, values, spare)
        left, earlier, rise = left - steps, rise, values - before
        if not left or (steps == lap and np.allclose(rise, earlier, 1e-12, 1e-12)):
            return float(values[problem.start] + rise[problem.start] * left / lap)
        if work:
            work.check()
    return None


def _tied(q: Floats) -> Bools:
    best = q.max(axis=1, keepdims=True)
    tied: Bools = q >= best - bellman.NOISE * np.abs(best)
    return tied


def _unbounded(values: Floats) -> Floats:
    return np.where(np.abs(values) > ENDLESS, np.copysign(np.inf, values), values)
