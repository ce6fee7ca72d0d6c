"""A winning try beside another with the same luck: what differs between them."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from qgame.base.arrays import Floats
from qgame.base.cancellable import Work
from qgame.learning.settings import Settings
from qgame.levels import judge
from qgame.levels.debrief import Cause, Debrief, debrief
from qgame.levels.forks import Course, Fork, breaking_step, course_of, fork_at, going_wrong
from qgame.levels.lessons import TOGETHER, History, Lesson, Recording, Search
from qgame.levels.parts import Part
from qgame.levels.stages import Stage, outline
from qgame.levels.stays import Stay, stays_of
from qgame.levels.trial import Trial
from qgame.world.flow import flow_of

MOST = 0.5  # Of the trips, or of the robots.
HARDLY = 0.2  # Visits a trip.
ONE_PLACE = 0.25  # Of the extra falls. If no cell has so many, they are spread over the board.


class Danger(NamedTuple):
    cell: int
    falls: float  # From it, for each robot.
    visits: float  # In each trip, of late.


@dataclass(frozen=True)
class Side:
    """One of the two tries."""

    result: Debrief
    timeouts: float  # The trips of each robot that ran out of steps.
    falls_from: Floats  # By cell, for each robot.
    danger: Danger | None = None
    forks: dict[int, Fork | None] = field(default_factory=dict)  # The deciding one, by episode.
    visits: float = 0.0  # To its cell, in each trip before the winners learned its move.

    def fork_after(self, episode: int) -> Fork | None:
        return self.forks.get(max((at for at in self.forks if at <= episode), default=0))


@dataclass(frozen=True)
class Contrast:
    part: Part | None  # None if the other try is an earlier one of the player's.
    won: Side
    other: Side
    lessons: tuple[Lesson, ...] = ()  # What only the winners learned, in order of time.
    search: Search | None = None
    missed: tuple[Stay, ...] = ()  # Of the lantern: light that only the winners walked through.
    spared: tuple[int, ...] = ()  # Traps that only the others met, if no one place cost them most.
    scared: tuple[int, ...] = ()  # Cells of the part that only the winners came to fear.

    @property
    def detour(self) -> Stage | None:
        """The first route that only the winners took, on the way to their last."""
        stages, others = self.won.result.last.stages, self.other.result.last.stages
        shared = {outline(stage.route) for stage in (*others, stages[-1])} | {None}
        return next((stage for stage in stages if outline(stage.route) not in shared), None)

    @property
    def strange_keys(self) -> int | None:
        """The set of keys with which only the others walked most, if there is one."""
        ours, theirs = (
            np.array([opinion.visits.sum() for opinion in side.result.last.opinions])
            for side in (self.won, self.other)
        )
        strange = theirs * (ours < HARDLY * theirs)
        return int(strange.argmax()) if strange.any() else None

    @property
    def fallback_from(self) -> int | None:
        """The episode at which a door shut on the route before the detour, if one did."""
        result, detour = self.won.result, self.detour
        stages = [s for s in result.last.stages if s.route and detour and s.first < detour.first]
        if not (detour and stages and stages[-1].route):
            return None
        shut = (result.level.world.tile(cell).closes_at for cell in stages[-1].route.cells)
        return next((at for at in shut if at and at <= detour.first), None)

    @property
    def turn(self) -> int:
        """The episode at which the two first hold different routes, or else the last."""
        both = self.won.result.last.stages, self.other.result.last.stages
        episodes = self.won.result.level.rules.episodes

        def differ(at: int) -> bool:
            held = (next((s.route for s in reversed(one) if s.first <= at), None) for one in both)
            return len(set(map(outline, held))) > 1

        slack = round(TOGETHER * episodes)  # The same change may come a little sooner in one.
        times = sorted(stage.first for stages in both for stage in stages)
        return next((at for at in times if differ(at) and differ(at + slack)), episodes)


class Winner:
    """A try that passed, played again so that others can be held against it."""

    def __init__(self, won: Debrief, work: Work) -> None:
        self._level, self._work = won.level, work
        first = Trial(won.level, won.settings)
        first.squad.run(won.level.rules.episodes, work)
        self._recording = Recording(course_of(first, won.verdict.passed))
        self._trial, self._side = self._played(won.settings, self._recording)
        self._history = History(self._trial, won.verdict.passed, self._recording, work)

    def against(self, settings: Settings, part: Part | None) -> Contrast:
        recording = Recording(self._recording.course)
        trial, other = self._played(settings, recording)
        plain, astray = Contrast(part, self._side, other), ~other.result.verdict.optimal
        if other.result.passed:
            return plain
        if other.result.findings[0].cause == Cause.LIVES:
            return _with_dangers(plain)
        missed = _missed(plain, self._recording, recording)
        plain = replace(plain, scared=_scared(plain, self._work), missed=missed)
        if not astray.any():
            return plain
        losers = History(trial, astray, recording, self._work)
        return _with_forks(plain, trial, recording.course, self._history, losers)

    def _played(self, settings: Settings, recording: Recording) -> tuple[Trial, Side]:
        trial = Trial(self._level, settings)
        last = trial.advance(self._level.rules.episodes, None, self._work, recording.take)
        falls = flow_of(self._level.world, trial.squad.traffic, judge.SQUAD_SIZE).falls_from
        result = debrief(trial, last, self._work)
        return trial, Side(result, float(trial.squad.timeouts.mean()), falls)


def _scared(plain: Contrast, work: Work) -> tuple[int, ...]:
    """A fright may have worn off by the end, so they are asked when the lantern leaves too."""
    won, part = plain.won.result, plain.part
    world, feared = won.level.world, won.last.feared & ~plain.other.result.last.feared
    if won.settings.learner.on_policy and part and not part.retimed:
        trial = Trial(won.level, won.settings)
        for stay in part.stays:
            feared |= trial.advance(stay.until, None, work).feared
    cells = np.flatnonzero(feared.any(axis=0)).tolist()
    return tuple(cell for cell in cells if not part or world.place(cell) in part.covered)


def _missed(plain: Contrast, winners: Recording, losers: Recording) -> tuple[Stay, ...]:
    won, other = plain.won.result, plain.other.result
    level, episodes = won.level, won.level.rules.episodes
    kept = {stay[1:] for stay in stays_of(other.settings.lantern, episodes)}
    shared = [stay for stay in stays_of(won.settings.lantern, episodes) if stay[1:] in kept]

    def visits(recording: Recording, stay: Stay) -> float:
        lit = filter(level.world.holds, Part("lantern", (stay.place,), (stay,)).covered)
        return recording.visits_to(list(map(level.world.cell, lit)), stay.first, stay.until)

    return tuple(s for s in shared if visits(losers, s) < HARDLY < MOST < visits(winners, s))


def _with_dangers(plain: Contrast) -> Contrast:
    """At the cell from which the losers fell most often, beyond what the winners did."""
    won, other = plain.won.falls_from, plain.other.falls_from
    cell = int((other - won).argmax())
    met = plain.other.result.last.falls_at - plain.won.result.last.falls_at > MOST
    met &= (plain.won.result.last.falls_at < MOST) | (plain.strange_keys is not None)
    if (other - won)[cell] < ONE_PLACE * (other - won).sum() and met.sum() > 2:
        return replace(plain, spared=tuple(np.flatnonzero(met).tolist()))

    def danger(side: Side, falls: Floats) -> Danger:
        return Danger(cell, float(falls[cell]), float(side.result.last.flow.departures[cell]))

    return replace(
        plain,
        won=replace(plain.won, danger=danger(plain.won, won)),
        other=replace(plain.other, danger=danger(plain.other, other)),
    )


def _with_forks(
    plain: Contrast, loser: Trial, course: Course, winners: History, losers: History
) -> Contrast:
    astray, world = ~plain.other.result.verdict.optimal, loser.level.world
    taught = replace(plain, lessons=tuple(winners.lessons(~losers.knows)))
    step = breaking_step(loser, astray, course, losers.last)
    if (
        plain.part
        and plain.part.retimed
        and plain.other.result.findings[0].cause == Cause.WORSE_ROUTE
    ):
        wrong = going_wrong(loser, course, losers.last)  # They had the same light, to no avail.
        step = int(wrong.argmax()) if wrong.any() else step
    if step is None:
        return taught
    ways = int(losers.last.moves[step].argmax()), int(course.ways[step])

    def forked(side: Side, history: History) -> Side:
        opinions = history.opinions.items()
        forks = {at: fork_at(world, at, course, opinion, step, ways) for at, opinion in opinions}
        return replace(side, forks=forks, visits=history.visits(step, winners.date_of(step)))

    return replace(
        taught,
        won=forked(plain.won, winners),
        other=forked(plain.other, losers),
        search=winners.search(~losers.knows, step),
    )
