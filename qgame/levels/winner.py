"""A winning try is played again, and other tries are measured against it."""

from dataclasses import replace

import numpy as np

from qgame.base.arrays import Bools, Floats
from qgame.base.cancellable import Work
from qgame.learning.exploration import is_greedy
from qgame.learning.settings import Settings
from qgame.levels import judge
from qgame.levels.contrast import HARDLY, Contrast
from qgame.levels.debrief import Cause, Debrief, debrief
from qgame.levels.forks import Course, breaking_step, fall_or_walk, fork_at, rival_ways
from qgame.levels.lessons import History, Recording
from qgame.levels.marks import by_a_trap
from qgame.levels.parts import Part
from qgame.levels.risk import brink_of, crossing_of
from qgame.levels.side import MOST, Danger, Side
from qgame.levels.snapshot import Snapshot
from qgame.levels.stays import Stay, stays_of
from qgame.levels.trial import Trial
from qgame.world.flow import flow_of

SOON = 20  # Episodes.
ONE_PLACE = 0.25  # Of the extra falls. If no cell has so many, they are spread over the board.


class Winner:
    """A try that passed, played again so that others can be held against it."""

    def __init__(self, won: Debrief, course: Course, work: Work) -> None:
        self._level, self._work, self._recording = won.level, work, Recording(course)
        trial, episodes = Trial(won.level, won.settings), won.level.rules.episodes
        fears = won.settings.learner.on_policy
        ends = [stay.until for stay in stays_of(won.settings.lantern, episodes) if fears]
        moments = {
            at: trial.advance(at, None, work, self._recording.take)
            for at in sorted({*ends, episodes})
        }
        self._feared = {at: moment.feared for at, moment in moments.items()}
        self._side = self._side_of(trial, moments[episodes])
        self._history = History(trial, won.verdict.passed, self._recording, work)

    def against(self, settings: Settings, part: Part | None) -> Contrast:
        recording, trial = Recording(self._recording.course), Trial(self._level, settings)
        last = trial.advance(self._level.rules.episodes, None, self._work, recording.take)
        other = self._side_of(trial, last)
        plain, astray = Contrast(part, self._side, other), ~other.result.verdict.optimal
        if other.result.passed:
            return plain
        if other.result.findings[0].cause == Cause.LIVES:
            return _with_dangers(plain)
        missed = _missed(plain, self._recording, recording)
        plain = replace(plain, scared=_scared(plain, self._feared), missed=missed)
        plain = replace(plain, kept_away=_kept_away(plain, self._recording, recording))
        plain = _with_crossings(_with_brinks(plain), self._work)
        if not astray.any():
            return plain
        losers = History(trial, astray, recording, self._work)
        return _with_forks(plain, trial, recording.course, self._history, losers)

    def _side_of(self, trial: Trial, last: Snapshot) -> Side:
        falls = flow_of(self._level.world, trial.squad.traffic, judge.SQUAD_SIZE).falls_from
        return Side(debrief(trial, last, self._work), float(trial.squad.timeouts.mean()), falls)


def _scared(plain: Contrast, feared_at: dict[int, Bools]) -> tuple[int, ...]:
    """A fright may have worn off by the end, so they are asked when the lantern leaves too."""
    won, part = plain.won.result, plain.part
    world, feared = won.level.world, won.last.feared & ~plain.other.result.last.feared
    for stay in part.stays if part and not part.retimed else ():
        feared |= feared_at.get(stay.until, False)
    cells = np.flatnonzero(feared.any(axis=0)).tolist()
    return tuple(cell for cell in cells if not part or world.place(cell) in part.covered)


def _with_brinks(plain: Contrast) -> Contrast:
    """Only a learner that values its own random moves cares what pads save it from."""
    part, result = plain.part, plain.won.result
    if not (part and part.knob == "calm" and result.settings.learner.on_policy):
        return plain
    world, epsilon = result.level.world, result.last.epsilons[-1]
    cells = [cell for cell in map(world.cell, part.places) if cell in plain.route.cells]
    won, other = (
        replace(side, brink=brink_of(world, side.result.settings, epsilon, cells))
        for side in (plain.won, plain.other)
    )
    if not (won.brink and other.brink and other.brink.risk):
        return plain
    won = replace(won, brink=won.brink._replace(blown=other.brink.blown))
    return replace(plain, won=won, other=other)


def _with_crossings(plain: Contrast, work: Work) -> Contrast:
    """Where sparks and a patrol scared only the winners off the prize that the others took."""
    part, result = plain.part, plain.other.result
    world, route = result.level.world, result.last.stages[-1].route if result.last.stages else None
    only_sparks = is_greedy(result.settings, result.last.episode) and not result.settings.lantern
    if not (part and route and plain.scared and world.patrols and only_sparks) or world.slip:
        return plain
    cells = set(map(world.cell, part.whole.places))
    ours, theirs = (
        crossing_of(world, side.result.settings, cells, route.cells[-1], work)
        for side in (plain.won, plain.other)
    )
    by_a_patrol = not any(by_a_trap(world, p) for p in part.whole.places)
    if not (by_a_patrol and ours and theirs and any(ours.deadly) and ours.risk > theirs.risk):
        return plain
    won, other = replace(plain.won, crossing=ours), replace(plain.other, crossing=theirs)
    return replace(plain, won=won, other=other)


def _missed(plain: Contrast, winners: Recording, losers: Recording) -> tuple[Stay, ...]:
    won, other = plain.won.result, plain.other.result
    level, episodes = won.level, won.level.rules.episodes
    kept = {stay[1:] for stay in stays_of(other.settings.lantern, episodes)}
    shared = [stay for stay in stays_of(won.settings.lantern, episodes) if stay[1:] in kept]

    def visits(recording: Recording, stay: Stay) -> float:
        lit = filter(level.world.holds, stay.lit)
        return recording.visits_to(list(map(level.world.cell, lit)), stay.first, stay.until)

    def is_missed(stay: Stay) -> bool:
        theirs, ours = visits(losers, stay), visits(winners, stay)
        return ours > MOST > theirs and theirs < max(HARDLY, ours / 20)

    return tuple(filter(is_missed, shared))


def _kept_away(plain: Contrast, winners: Recording, losers: Recording) -> int:
    """It is measured on the first cell of their road beyond the light."""
    world = plain.won.result.level.world
    for stay in plain.part.stays if plain.part and not plain.part.retimed else ():
        route = plain.won.route_at(stay.first - 1)
        cells = route.cells if route else ()
        lit = [n for n, cell in enumerate(cells) if world.place(cell) in stay.lit]
        beyond = cells[lit[-1] + 1 :] if lit else ()
        for shut in (world.tile(cell).closes_at for cell in beyond):
            if shut and shut <= stay.until - SOON and stay.first < shut + SOON // 2:
                span = [beyond[0]], shut, shut + SOON
                if winners.visits_to(*span) < MOST * min(1, losers.visits_to(*span)):
                    return shut
    return 0


def _with_dangers(plain: Contrast) -> Contrast:
    """At the cell from which the losers fell most often, beyond what the winners did."""
    won, other = plain.won.falls_from, plain.other.falls_from
    cell = int((other - won).argmax())
    met = plain.other.result.last.falls_at - plain.won.result.last.falls_at > MOST
    met &= (plain.won.result.last.falls_at < MOST) | (plain.strange_keys is not None)
    if (other - won)[cell] < ONE_PLACE * (other - won).sum() and met.sum() > 2:
        return replace(plain, spared=tuple(np.flatnonzero(met).tolist()))
    if other[cell] <= MOST:  # The falls are spread too thinly to mark.
        return plain

    def danger(side: Side, falls: Floats) -> Danger:
        last, world = side.result.last, side.result.level.world
        choice = fall_or_walk(world, last.opinions[0], cell)
        return Danger(cell, float(falls[cell]), float(last.flow.departures[cell]), choice)

    ours, theirs = danger(plain.won, won), danger(plain.other, other)
    if not (theirs.leap and theirs.falls > 1):
        ours, theirs = ours._replace(choice=None), theirs._replace(choice=None)
    return replace(
        plain, won=replace(plain.won, danger=ours), other=replace(plain.other, danger=theirs)
    )


def _alike_until(plain: Contrast) -> int:
    """The episode at which their light first differs. It cannot have taught what came before."""
    ours, theirs, part = plain.won.result.settings, plain.other.result.settings, plain.part
    if part:
        return part.stays[0].first if part.stays and not part.retimed else 0
    only_light = replace(theirs, lantern=ours.lantern) == ours
    return min((move[0] for move in {*ours.lantern} ^ {*theirs.lantern}), default=0) * only_light


def _with_forks(
    plain: Contrast, loser: Trial, course: Course, winners: History, losers: History
) -> Contrast:
    astray, world = ~plain.other.result.verdict.optimal, loser.level.world
    lessons, since = winners.lessons(~losers.knows), _alike_until(plain)
    taught = replace(plain, lessons=tuple(one for one in lessons if one.episode >= since))
    too_long = plain.other.result.findings[0].cause == Cause.WORSE_ROUTE
    same_light = bool(plain.part and plain.part.retimed)
    step = breaking_step(loser, astray, course, losers.last, explored=same_light and too_long)
    if step is None:
        return taught
    ways = rival_ways(course, losers.last, step)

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
