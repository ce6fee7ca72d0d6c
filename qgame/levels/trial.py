"""A try at a level as it is watched: played in pieces, with a snapshot after each."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from qgame.base.arrays import Bools, Ints
from qgame.base.cancellable import Work
from qgame.learning.exploration import as_lantern, as_schedule, epsilons, lantern_places
from qgame.learning.scenario import Scenario
from qgame.learning.settings import Settings
from qgame.learning.squad import Squad
from qgame.levels import bests, judge
from qgame.levels.bests import Mark
from qgame.levels.fear import feared
from qgame.levels.opinion import opinions_of
from qgame.levels.snapshot import Snapshot
from qgame.levels.stages import SETTLED, Stage, commonest, outline, stages_of
from qgame.solving.routes import Route, follow, follow_each
from qgame.world.flow import flow_of
from qgame.world.states import space_of
from qgame.world.world import Place

LOGGED = 256
PATHS, PATH_STEPS = 6, 70
FEW_TRIPS = 30
SAMPLE = 21  # Agents whose routes stand for the squad's until the last episode.
FIRST_PART = 0.2  # Of a run with no door: the squad is still finding its feet.


class Controls(NamedTuple):
    """What the player of a live level is doing."""

    throttle: float = 0.0
    lantern: Place | None = None


class Trial:
    """Its result is the one that `judge.attempt` gives for its final `settings`."""

    def __init__(self, level: Scenario, settings: Settings) -> None:
        self.level = level
        self.settings = settings.for_own_learner() if level.learner else settings
        self.marks = [Mark(0, 0.0, 1.0)]
        self._epsilons: list[float] = []  # Of each episode so far, as is the next.
        self._lantern: list[Place | None] = []
        self._readings: list[Stage] = []  # At each mark.
        self._pioneer: tuple[int, Route] | None = None
        self._recent: tuple[Ints, int] | None = None  # Traffic, and the trips that made it.
        self._early_traffic: Ints | None = None

    @cached_property
    def squad(self) -> Squad:
        """Made when first played, since on a large board that takes longer than a frame."""
        level, log = self.level, min(LOGGED, 2 * self.level.world.max_steps)
        rules, tuned = level.rules, replace(level.as_world(), settings=self.settings)
        return tuned.squad(judge.SQUAD_SIZE, rules.seed, log=log, lives=rules.lives)

    @property
    def finished(self) -> bool:
        return self.squad.episode >= self.level.rules.episodes

    @property
    def settled_from(self) -> int:
        """The episode from which what the squad does is the player's doing."""
        rules, doors = self.level.rules, self.level.world.door_changes
        return min(
            (at for at in doors if at < rules.episodes), default=int(FIRST_PART * rules.episodes)
        )

    @property
    def improved(self) -> bool:
        """Whether the squad has ended on another route than it had once it found its feet."""
        early = [route for at, route in self._readings if at <= self.settled_from]
        return bool(early) and outline(early[-1]) != outline(self._readings[-1].route)

    @property
    def late_traffic(self) -> Ints:
        return self.squad.traffic - (0 if self._early_traffic is None else self._early_traffic)

    def advance(
        self,
        until: int,
        controls: Controls | None,
        work: Work,
        on_mark: Callable[[Squad], None] | None = None,
    ) -> Snapshot:
        """Play up to episode `until`. Any `controls` hold for these episodes, and are recorded."""
        level, squad = self.level, self.squad
        first, until = squad.episode, min(until, level.rules.episodes)
        if controls:
            self._record(controls, until - first)
        marked = bests.marked_episodes(level)
        stops = sorted({at for at in (*marked, self.settled_from, until) if first < at <= until})
        table, mark = squad.table(), self.marks[-1]
        q_before, visits_before = table.q.copy(), table.visits.copy()
        for stop in stops:
            before, trips = (
                squad.traffic.copy(),
                (stop - squad.episode) * judge.alive(level, squad).sum(),
            )
            squad.run(stop, work)
            if trips >= FEW_TRIPS:  # So that a squad which is out leaves its last flow behind.
                self._recent = squad.traffic - before, int(trips)
            if stop in marked or bests.is_small(level):
                mark = bests.mark_of(level, squad, work)
            if stop in marked:
                self._note(mark)
                if on_mark:
                    on_mark(squad)
            if stop == self.settled_from:
                self._early_traffic = squad.traffic.copy()
            work.report((stop - first) / (until - first))
        self._epsilons += epsilons(self.settings, first, until - first).tolist()
        places = lantern_places(self.settings.lantern, first, until - first).tolist()
        self._lantern += [(row, column) if row >= 0 else None for row, column in places]
        untrodden = (table.q != q_before).any(axis=1) & (table.visits == visits_before)
        return self._snapshot(mark._replace(episode=until), untrodden)

    def _record(self, controls: Controls, count: int) -> None:
        rules = self.level.rules
        if rules.steered and not self.level.learner:
            schedule = as_schedule([*self._epsilons, controls.throttle])
            self.settings = replace(self.settings, schedule=schedule)
        if "lantern" in rules.knobs:
            left = rules.light - sum(map(bool, self._lantern))
            coming = [controls.lantern if n < left else None for n in range(count)]
            self.settings = replace(self.settings, lantern=as_lantern(self._lantern + coming))
        self.squad.retune(self.settings)

    def _note(self, mark: Mark) -> None:
        level, squad = self.level, self.squad
        self.marks.append(mark)
        if not mark.alive:
            return
        self._readings.append(Stage(mark.episode, commonest(self._learned())))
        final = level.world.phase(mark.episode - 1) == level.world.phase(level.rules.episodes - 1)
        if final and mark.on_best and not self._pioneer:
            best, policies = judge.best_at_the_end(level), squad.policies
            holders = best.are_optimal(policies, level.tolerance) & judge.alive(level, squad)
            self._pioneer = mark.episode, follow(best.problem.space, policies[holders.argmax()])

    def _learned(self) -> list[Route]:
        squad = self.squad
        asked = np.flatnonzero(judge.alive(self.level, squad))[: None if self.finished else SAMPLE]
        return follow_each(space_of(squad.world, squad.episode - 1), squad.policies[asked])

    def _snapshot(self, now: Mark, untrodden: Bools) -> Snapshot:
        level, squad, world = self.level, self.squad, self.level.world
        alive = judge.alive(level, squad)
        shown = np.roll(np.flatnonzero(alive), squad.episode * PATHS)[:PATHS].tolist()
        echoes = dict.fromkeys((np.flatnonzero(untrodden) % world.size).tolist(), 0.6)
        echoes |= {trace.state % world.size: trace.trace for trace in squad.traces()}
        traffic, trips = self._recent or (squad.traffic, 1)
        flow = flow_of(world, traffic, trips)
        held = np.arange(world.states)[:, None] // (world.size * world.period)
        by_keys = (
            flow_of(world, traffic * (held == keys), trips) for keys in range(world.key_sets)
        )
        lanes = tuple(by_keys) if world.pairs else (flow,)
        return Snapshot(
            squad.episode,
            self.settings,
            tuple(dict.fromkeys((*self.marks, now))),
            tuple(self._epsilons),
            tuple(map(bool, self._lantern)),
            opinions_of(squad, alive),
            feared(squad, self.settings, alive, lanes),
            stages_of(self._readings, SETTLED if bests.is_small(level) else 1),  # Few are taken.
            flow,
            lanes,
            flow_of(world, squad.traffic, squad.size).falls_at,
            float(squad.earned[alive if alive.any() else ~alive].mean()),
            [squad.latest_episode(agent, PATH_STEPS) for agent in shown],
            self._pioneer,
            echoes if {"traces", "model"} & set(self.settings.learner.memory) else {},
            tuple(self._learned()),
        )
