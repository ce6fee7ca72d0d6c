"""Many tries at one world, trained side by side, and the pass marks that would tell them apart.

Lives and min_return change nothing in training, so one run of each try serves every choice of them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from qgame.core import fairness
from qgame.core.judge import SQUAD_SIZE, Verdict, attempt, judge
from qgame.core.moves import Bools, Floats, Ints
from qgame.core.scenario import MAX_LEVEL_EPISODES, MAX_LEVEL_STEPS, Scenario
from qgame.core.settings import Settings
from qgame.core.squad import Squad
from qgame.core.work import Work
from qgame.core.world import World

SURE = 0.965  # A share that earns three stars on nearly every seed.
HOPELESS = 0.4  # A share that earns a star on hardly any.
MARK_QUANTILE = 0.03
TRIAL_AGENTS = 400
EPISODE_COST = 4  # In steps, as are all costs.


class Budget:
    """The effort that a search may take. It counts steps, not time, so that results repeat."""

    def __init__(self, work: Work, steps: float) -> None:
        self.work, self.steps, self.spent = work, steps, 0.0

    @property
    def left(self) -> float:
        return self.steps - self.spent

    def spend(self, steps: float) -> None:
        self.spent += steps
        self.work.report(min(0.99, self.spent / self.steps))


def judging_cost(world: World) -> float:
    """For one agent. With slip the judge solves a banded system over the whole map."""
    return world.size * (1 + bool(world.slip) * (6 + world.width**2 / 16))


def training_cost(squad: Squad) -> float:
    settings = squad.settings
    step = 1 if settings.algorithm == "q-learning" else 1.5 + 1.5 * settings.updates_per_step
    return squad.steps * step + EPISODE_COST * squad.episode * squad.size


def most_episodes(draft: Scenario) -> int:
    steps = draft.world.max_steps * draft.settings.updates_per_step
    return min(MAX_LEVEL_EPISODES, MAX_LEVEL_STEPS // steps)


def with_rules(level: Scenario, **rules: object) -> Scenario:
    return replace(level, challenge=replace(level.rules, **rules))  # type: ignore[arg-type]


@dataclass(frozen=True)
class Sighting:
    """The best that a first look at a draft saw. Shares are of agents that learned the best route."""

    draft: Scenario
    episodes: int = 0
    curve: fairness.Curve | None = None  # None when the world was too costly to look at.
    at_zero: float = 0.0
    at_one: float = 0.0
    promising: bool = False

    @property
    def peak(self) -> float:
        return max(self.curve.shares) if self.curve else 0.0


@dataclass(frozen=True)
class Tuned:
    level: Scenario
    curve: fairness.Curve


@dataclass(frozen=True)
class Marks:
    """Choices of pass marks, and the share that succeeds by `[choice, try]`."""

    lives: tuple[int | None, ...]
    min_returns: tuple[int | None, ...]
    shares: Floats

    @property
    def rule_counts(self) -> Floats:
        """How much each choice asks a player to keep in mind. Lives are easier than a score."""
        lives, score = ([m is not None for m in marks] for marks in (self.lives, self.min_returns))
        return np.add.outer(np.multiply(lives, 1.0), np.multiply(score, 1.5)).ravel()

    def rules(self, choice: int) -> dict[str, int | None]:
        lives, score = divmod(choice, len(self.min_returns))
        return {"lives": self.lives[lives], "min_return": self.min_returns[score]}


@dataclass(frozen=True)
class Standings:
    """Where the tries stand after some episodes. Arrays are by `[try, agent]`."""

    episodes: int
    optimal: Bools
    falls: Ints
    earned: Floats
    costs: Floats  # By try: of judging a full squad from scratch.

    @property
    def learned(self) -> Floats:
        return self.optimal.mean(axis=1)  # type: ignore[no-any-return]

    def marks(self, contenders: int) -> Marks:
        """No marks, and those that each of the first `contenders` tries would just meet."""
        able = np.flatnonzero(self.learned[:contenders] >= fairness.ONE_STAR)
        spare = int(MARK_QUANTILE * self.optimal.shape[1])
        lives = np.unique(np.sort(self.falls[able])[:, -1 - spare] + 1)
        scores = np.unique(np.floor(np.sort(self.earned[able])[:, spare]))
        alive = self.falls < np.append(np.inf, lives)[:, None, None]
        scored = self.earned >= np.append(-np.inf, scores)[:, None, None]
        passed = np.packbits(alive & self.optimal, -1)[:, None] & np.packbits(scored, -1)
        shares = np.bitwise_count(passed).sum(axis=-1) / self.optimal.shape[1]
        return Marks(
            (None, *map(int, lives)), (None, *map(int, scores)), shares.reshape(-1, len(self.falls))
        )


class Survey:
    """A squad for each try at `draft`, a level that has no pass marks yet."""

    def __init__(
        self, draft: Scenario, tries: Sequence[Settings], budget: Budget, agents: int = SQUAD_SIZE
    ) -> None:
        self.draft, self.budget = draft, budget
        self.squads = [Squad(draft.world, one, agents, draft.rules.seed) for one in tries]

    def play_to(self, episodes: int) -> Standings:
        def play(squad: Squad) -> Verdict:
            for _ in squad.slices(episodes):
                self.budget.work.check()
            return judge(self.draft, squad)

        before = sum(map(training_cost, self.squads))
        verdicts = list(self.budget.work.map(play, self.squads))
        costs = np.array([training_cost(squad) for squad in self.squads])
        agents, judging = self.squads[0].size, judging_cost(self.draft.world)
        self.budget.spend(costs.sum() - before + len(costs) * agents * judging)
        return Standings(
            episodes,
            np.array([verdict.optimal for verdict in verdicts]),
            np.array([verdict.falls for verdict in verdicts]),
            np.array([verdict.earned for verdict in verdicts]),
            SQUAD_SIZE * (costs / agents + judging),
        )


def smoothed(shares: Floats) -> Floats:
    """Each share averaged with its neighbours along the last axis, so that luck counts less."""
    padded = np.concatenate([shares[..., :1], shares, shares[..., -1:]], axis=-1)
    return (padded[..., :-2] + 2 * shares + padded[..., 2:]) / 4


def surest(shares: Floats) -> int:
    """The try to store as the solution: the best, and of equals the furthest from failing."""
    return int(np.argmax(smoothed(shares) + 0.01 * smoothed(smoothed(smoothed(shares)))))


def holds_up(level: Scenario, cost: float, budget: Budget, least: float) -> bool:
    """Whether the solution does well on agents that played no part in choosing it."""
    budget.spend(cost * TRIAL_AGENTS / SQUAD_SIZE)
    seed = (level.rules.seed - 1) % 2**64
    return attempt(level, level.solved, TRIAL_AGENTS, seed, budget.work.part()).share >= least
