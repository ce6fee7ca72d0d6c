"""Many tries at one world, trained side by side, and the pass marks that would tell them apart.

Lives and min_return change nothing in training, so one run of each try serves every choice of them.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from qgame.base.arrays import Bools, Floats, Ints
from qgame.base.limits import InputError
from qgame.learning.challenge import MAX_LEVEL_EPISODES
from qgame.learning.scenario import Scenario
from qgame.learning.settings import Settings
from qgame.learning.squad import Squad
from qgame.levels.judge import ONE_STAR, SQUAD_SIZE, Verdict, attempt, judge
from qgame.levels.making.budget import Budget, judging_cost, training_cost
from qgame.levels.success_curves import Curve

SURE = 0.965  # A share that earns three stars on nearly every seed.
HOPELESS = 0.4  # A share that earns a star on hardly any.
MARK_QUANTILE = 0.03
TRIAL_AGENTS = 400
ROUND_LIVES = np.union1d(
    [1, 2, 3, 5], np.outer(10 ** np.arange(7), [10, 15, 20, 25, 30, 40, 50, 60, 80])
)


@lru_cache(maxsize=16)
def most_episodes(draft: Scenario) -> int:
    """The most that the limits on a level allow."""

    def too_many(episodes: int) -> bool:
        try:
            with_rules(draft, episodes=episodes)
        except InputError:
            return True
        return False

    return bisect_left(range(1, MAX_LEVEL_EPISODES + 1), True, key=too_many)


def round_lives(needed: Floats) -> Floats:
    """The next numbers that a person can reason about."""
    rounded: Floats = np.append(ROUND_LIVES, np.inf)[np.searchsorted(ROUND_LIVES, needed)]
    return rounded


def round_scores(earned: Floats, least: float) -> Floats:
    """Rounded down. Below `least`, there is no mark."""
    step = np.where(abs(earned) < 50, 1, 5)
    return np.where(earned >= least, earned // step * step, -np.inf)


def with_rules(level: Scenario, **rules: Any) -> Scenario:
    return replace(level, challenge=replace(level.rules, **rules))


@dataclass(frozen=True)
class Sighting:
    """The best that a first look at a draft saw. It has no tries if looking cost too much."""

    draft: Scenario
    episodes: int = 0
    values: tuple[Any, ...] = ()  # Of the first knob.
    tries: tuple[Settings, ...] = ()  # One for each value; on an ε level, then ε held.
    peak: float = 0.0  # The largest share that learned the best route.
    promising: bool = False


@dataclass(frozen=True)
class Tuned:
    level: Scenario
    curve: Curve
    taught: tuple[bool, ...] = ()  # Whether each end, low and high, fails for its knob's reason.


@dataclass(frozen=True)
class Marks:
    """Choices of pass marks, infinite where there is none. `shares` is by `[choice, try]`."""

    lives: Floats
    min_returns: Floats
    shares: Floats

    def rules(self, choice: int) -> dict[str, float | None]:
        marks = {"lives": self.lives[choice], "min_return": self.min_returns[choice]}
        return {rule: None if np.isinf(mark) else float(mark) for rule, mark in marks.items()}


@dataclass(frozen=True)
class Standings:
    """Where the tries stand after some episodes. Arrays are by `[try, agent]`."""

    episodes: int
    optimal: Bools
    falls: Ints
    earned: Floats
    costs: Floats  # By try: of judging a full squad from scratch.
    least_mark: float

    @property
    def learned(self) -> Floats:
        shares: Floats = self.optimal.mean(axis=1)
        return shares

    def limits(self, contenders: int) -> tuple[Floats, Floats]:
        """The lives and min_return that each would just meet, of the first tries that do learn."""
        able = np.flatnonzero(self.learned[:contenders] >= ONE_STAR)
        spare = int(MARK_QUANTILE * self.optimal.shape[1])
        lives = np.sort(self.falls[able])[:, -1 - spare] + (1.0 if self.falls.any() else np.inf)
        scores = np.sort(self.earned[able])[:, spare]
        return round_lives(lives.astype(float)), round_scores(scores, self.least_mark)

    def under(self, lives: Floats, min_returns: Floats) -> Marks:
        """How the tries fare under each pair of marks."""
        alive, scored = self.falls < lives[:, None, None], self.earned >= min_returns[:, None, None]
        return Marks(lives, min_returns, (self.optimal & alive & scored).mean(axis=-1))


class Survey:
    """A squad for each try at `draft`, a level that has no pass marks yet."""

    def __init__(
        self, draft: Scenario, tries: Sequence[Settings], budget: Budget, agents: int = SQUAD_SIZE
    ) -> None:
        self.draft, self.budget = draft, budget
        self.squads = [Squad(draft.world, one, agents, draft.rules.seed) for one in tries]

    def play_to(self, episodes: int) -> Standings:
        """The standings then. Their costs are infinite if the budget gave out on the way."""
        allowance = self.budget.left / len(self.squads)

        def play(squad: Squad) -> Verdict:
            most = training_cost(squad) + allowance
            for _ in squad.slices(episodes):
                self.budget.work.check()
                if training_cost(squad) > most:
                    break
            return judge(self.draft, squad)

        before = sum(map(training_cost, self.squads))
        verdicts = list(self.budget.work.map(play, self.squads))
        costs = np.array([training_cost(squad) for squad in self.squads], float)
        agents, judging = self.squads[0].size, judging_cost(self.draft.world)
        self.budget.spend(costs.sum() - before + len(costs) * agents * judging)
        costs[[squad.episode < episodes for squad in self.squads]] = np.inf
        return Standings(
            episodes,
            np.array([verdict.optimal for verdict in verdicts]),
            np.array([verdict.falls for verdict in verdicts]),
            np.array([verdict.earned for verdict in verdicts]),
            SQUAD_SIZE * (costs / agents + judging),
            self.budget.least_mark,
        )


def smoothed(shares: Floats) -> Floats:
    """Each share averaged with its neighbours along the last axis, so that luck counts less."""
    padded = np.concatenate([shares[..., :1], shares, shares[..., -1:]], axis=-1)
    averaged: Floats = (padded[..., :-2] + 2 * shares + padded[..., 2:]) / 4
    return averaged


def peaks(shares: Floats) -> Floats:
    """A wary estimate of the best share along the last axis."""
    wary: Floats = np.maximum(smoothed(shares), shares - 0.03).max(axis=-1)
    return wary


def surest(shares: Floats) -> int:
    """The try to store as the solution: the best, and of equals the furthest from failing."""
    return int(np.argmax(smoothed(shares) + 0.01 * smoothed(smoothed(smoothed(shares)))))


def holds_up(level: Scenario, cost: float, budget: Budget, least: float) -> bool:
    """Whether the solution does well on agents that played no part in choosing it."""
    budget.spend(cost * TRIAL_AGENTS / SQUAD_SIZE)
    seed = (level.rules.seed - 1) % 2**64
    return attempt(level, level.solved, TRIAL_AGENTS, seed, budget.work.part()).share >= least
