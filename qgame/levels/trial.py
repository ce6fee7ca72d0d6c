"""A try at a level as it is watched: played in pieces, with a snapshot after each."""

import math
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from qgame.base.arrays import Bools, Floats, Ints, Records
from qgame.base.cancellable import Work
from qgame.learning.exploration import as_schedule, epsilons
from qgame.learning.scenario import Scenario
from qgame.learning.settings import Settings
from qgame.learning.squad import Squad
from qgame.learning.views import Table
from qgame.levels import judge
from qgame.solving import routes
from qgame.solving.solver import solve

PATH_STEPS = 36
LOGGED = 256
MARKS, MARKS_IF_LARGE = 60, 4  # Each one judges the whole squad.
SMALL_WORLD = 400  # Cells.


class Mark(NamedTuple):
    """Shares of the squad, after so many episodes."""

    episode: int
    on_best: float
    alive: float


@dataclass(frozen=True)
class Snapshot:
    """Arrays are by agent."""

    episode: int
    table: Table  # Of agent 0.
    paths: Records  # The first steps of the latest episode,
    lengths: Ints  # and how many of them there are.
    alive: Bools
    falls: Ints
    earned: Floats
    found: int  # Agents that have been to the best prize there now is.
    on_best: int  # Agents whose greedy route is the best there now is.


class Trial:
    """Its result is the one that `judge.attempt` gives for its final `settings`."""

    def __init__(self, level: Scenario, settings: Settings) -> None:
        self.level, self.settings = level, settings
        self.epsilons: list[float] = []  # Of each episode so far.
        # At fixed episodes, so that nothing read from them depends on how the run was cut.
        self.marks = [Mark(0, 0.0, 1.0)]
        self.latest = self.marks[0]
        self._lengths = np.zeros(judge.SQUAD_SIZE, np.int64)

    @cached_property
    def squad(self) -> Squad:
        """Made when first played, since on a large board that takes longer than a frame."""
        level, log = self.level, min(LOGGED, self.level.world.max_steps)
        squad = Squad(level.world, self.settings, judge.SQUAD_SIZE, level.rules.seed, log=log)
        squad.listener = self._note_lengths
        return squad

    @property
    def finished(self) -> bool:
        return self.squad.episode >= self.level.rules.episodes

    def advance(self, until: int, epsilon: float | None, work: Work) -> Snapshot:
        """Play up to episode `until`. An `epsilon` steers these episodes, and is recorded."""
        squad, first = self.squad, self.squad.episode
        until = min(until, self.level.rules.episodes)
        if epsilon is not None:
            schedule = as_schedule([*self.epsilons, epsilon])
            self.settings = replace(self.settings, schedule=schedule)
            squad.retune(self.settings)
        small, episodes = self.level.world.size <= SMALL_WORLD, self.level.rules.episodes
        stride = math.ceil(episodes / (MARKS if small else MARKS_IF_LARGE))
        for stop in [*range(first - first % stride + stride, until, stride), until]:
            squad.run(stop, work)
            marked = stop % stride == 0 or stop == episodes
            on_best = self._on_best(work) if marked or small else self.latest.on_best
            self.latest = Mark(stop, on_best, float(judge.alive(self.level, squad).mean()))
            self.marks += [self.latest] * marked
            work.report((stop - first) / max(1, until - first))
        self.epsilons += epsilons(self.settings, first, until - first).tolist()
        return self._snapshot()

    @property
    def learned_at(self) -> int | None:
        """The episode from which half of the squad held the best route to the end."""
        since = None
        for episode, share, _ in self.marks:
            since = None if share < judge.STAR_SHARES[0] else episode if since is None else since
        return since

    def _on_best(self, work: Work) -> float:
        level, squad = self.level, self.squad
        solution = solve(level.world, level.judge_gamma, max(0, squad.episode - 1))
        return float(solution.are_optimal(squad.policies, level.tolerance, work).mean())

    def _snapshot(self) -> Snapshot:
        squad, level = self.squad, self.level
        held = squad.log.shape[1]
        lengths = np.minimum(self._lengths, held)
        firsts = squad.steps_by_agent - lengths
        places = (firsts[:, None] + np.arange(PATH_STEPS)) % held
        prize = best_route(level, max(0, squad.episode - 1)).cells[-1]
        return Snapshot(
            squad.episode,
            deepcopy(squad.table()),
            np.take_along_axis(squad.log, places, axis=1),
            np.minimum(lengths, PATH_STEPS),
            judge.alive(level, squad),
            squad.falls,
            squad.earned,
            int(squad.visits[:, prize :: level.world.size].any(axis=1).sum()),
            round(self.latest.on_best * squad.size),
        )

    def _note_lengths(self, first: int, results: Records) -> None:
        self._lengths = results["steps"][:, -1].astype(np.int64)


def best_route(level: Scenario, episode: int) -> routes.Route:
    return routes.optimal_route(solve(level.world, level.judge_gamma, episode))
