"""A try at a level as it is watched: played in pieces, with a snapshot after each."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from qgame.core import judge, routes
from qgame.core.exploration import as_schedule, epsilons
from qgame.core.moves import Bools, Floats, Ints, Records
from qgame.core.scenario import Scenario
from qgame.core.settings import Settings
from qgame.core.solver import solve
from qgame.core.squad import Squad
from qgame.core.work import Work

PATH_STEPS = 36
LOGGED = 256
SKIP_MARKS = 24  # Snapshots over a whole run that is skipped.


class Mark(NamedTuple):
    """Shares of the squad, after so many episodes."""

    episode: int
    on_best: float
    alive: float


@dataclass(frozen=True)
class Snapshot:
    """Arrays are by agent."""

    episode: int
    table: Records  # Of agent 0.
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
        log = min(LOGGED, level.world.max_steps)
        self.squad = Squad(level.world, settings, judge.SQUAD_SIZE, level.rules.seed, log=log)
        self.epsilons: list[float] = []  # Of each episode so far.
        self.marks = [Mark(0, 0.0, 1.0)]
        self._lengths = np.zeros(self.squad.size, np.int64)
        self.squad.listener = self._note_lengths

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
        stride = max(1, self.level.rules.episodes // SKIP_MARKS)
        for stop in [*range(first + stride, until, stride), until]:
            for _ in squad.slices(stop):
                work.check()
            on_best = self._on_best()
            alive = float(judge.alive(self.level, squad).mean())
            self.marks.append(Mark(stop, on_best / squad.size, alive))
            work.report((stop - first) / max(1, until - first))
        self.epsilons += epsilons(self.settings, first, until - first).tolist()
        return self._snapshot(on_best)

    @property
    def learned_at(self) -> int | None:
        """The episode from which half of the squad held the best route to the end."""
        since = None
        for episode, share, _ in self.marks:
            since = None if share < judge.STAR_SHARES[0] else episode if since is None else since
        return since

    def _on_best(self) -> int:
        level, squad = self.level, self.squad
        solution = solve(level.world, level.judge_gamma, max(0, squad.episode - 1))
        return int(solution.are_optimal(squad.policies, level.tolerance).sum())

    def _snapshot(self, on_best: int) -> Snapshot:
        squad, level = self.squad, self.level
        held = squad.log.shape[1]
        lengths = np.minimum(self._lengths, held)
        firsts = squad.agents["past_steps"].astype(np.int64) - lengths
        places = (firsts[:, None] + np.arange(PATH_STEPS)) % held
        prize = best_route(level, max(0, squad.episode - 1)).cells[-1]
        return Snapshot(
            squad.episode,
            squad.tables[0].copy(),
            np.take_along_axis(squad.log, places, axis=1),
            np.minimum(lengths, PATH_STEPS),
            judge.alive(level, squad),
            squad.falls,
            squad.earned,
            int((squad.tables["visits"][:, prize] > 0).sum()),
            on_best,
        )

    def _note_lengths(self, first: int, results: Records) -> None:
        self._lengths = results["steps"][:, -1].astype(np.int64)


def best_route(level: Scenario, episode: int) -> routes.Route:
    solution = solve(level.world, level.judge_gamma, episode)
    return routes.follow(solution.problem.moves, level.world.start, solution.policy)
