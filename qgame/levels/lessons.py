"""When a squad learned each stretch of a best route."""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import numpy as np

from qgame.base.arrays import Bools, Ints
from qgame.base.cancellable import Work
from qgame.learning.exploration import is_ever_random, is_greedy
from qgame.learning.squad import Squad
from qgame.levels import judge
from qgame.levels.forks import Course, going_wrong
from qgame.levels.opinion import Opinion, Rows, opinion_from
from qgame.levels.snapshot import CHILL
from qgame.levels.trial import Trial
from qgame.solving.routes import prizes_from
from qgame.world.states import space_of

TOGETHER = 0.045  # Of the run. Steps that were learned so near in time are one lesson.
MOST = 0.5  # Of the robots.
SHORTEST_SEARCH = 3  # Steps.
JUST_BEFORE = 4  # Readings.


class Lesson(NamedTuple):
    cells: tuple[int, ...]
    episode: int  # By which most had learned each step.
    needed_from: int  # The episode in which the last door on the way to it opens, or 0.


class Search(NamedTuple):
    """Steps that they learned where no piece made them explore."""

    cells: tuple[int, ...]
    episode: int  # By which they had.
    cold: bool  # Of the road that they left. Or else they had a new key.


class Recording:
    """What a `History` needs of a squad, taken as it plays, before it is known who will succeed."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.rows: dict[int, Rows] = {}  # By episode, as is the next.
        self.policies: dict[int, Ints] = {}
        self._visits: list[Ints] = []  # By cell, of the whole squad.

    def take(self, squad: Squad) -> None:
        self.rows[squad.episode] = Rows.of(squad, self.course.states)
        self.policies[squad.episode] = squad.policies
        self._visits.append(squad.visits.reshape(-1, squad.world.size).sum(axis=0))

    def visits_to(self, cells: list[int], first: int, until: int) -> float:
        """In each trip, between about those episodes."""
        totals = [0, *(visits[cells].sum() for visits in self._visits)]
        before, after = np.interp((first, until), [0, *self.rows], totals)
        return float(after - before) / judge.SQUAD_SIZE / (until - first)


class History:
    """What some agents of a finished try made of a course, at each marked episode."""

    def __init__(self, trial: Trial, who: Bools, recording: Recording, work: Work) -> None:
        self._trial, self._course, self._agents = trial, recording.course, int(who.sum())
        self._work, self._who, self._recording = work, who, recording
        end = trial.squad.episode
        self.last = opinion_from(recording.rows[end], who, trial.squad)
        self.knows = self._known_after(end)

    @cached_property
    def opinions(self) -> dict[int, Opinion]:
        squad, taken = self._trial.squad, self._recording.rows
        return {at: opinion_from(rows, self._who, squad) for at, rows in taken.items()}

    def lessons(self, new: Bools) -> list[Lesson]:
        """Of those steps, in order of time."""
        level, cells, found = self._trial.level, self._course.route.cells, []
        for steps in _stretches(new & self.knows):
            gaps = np.abs(np.diff(self._dates[steps])) > TOGETHER * level.rules.episodes
            for run in np.split(np.array(steps), np.flatnonzero(gaps) + 1):
                stretch, date = cells[run[0] : run[-1] + 2], int(self._dates[run].max())
                found.append(Lesson(stretch, date, self._opens_for(run[0])))
        first_door = min(level.world.door_changes, default=0)  # Before it, all learn the same road.
        found = [lesson for lesson in found if lesson.episode > first_door] or found
        return sorted(found, key=lambda lesson: lesson.episode)

    def search(self, new: Bools, step: int) -> Search | None:
        """The longest in the stretch of those steps that holds `step`."""
        level, settings, route = self._trial.level, self._trial.settings, self._course.route
        if not is_greedy(settings, level.rules.episodes):
            return None
        dark = [not is_ever_random(settings, level.world.place(c)) for c in route.cells[:-1]]
        stretch = next((steps for steps in _stretches(new) if step in steps), [])
        inside = np.isin(np.arange(len(dark)), stretch)
        alone = max(_stretches(inside & np.array(dark)), key=len, default=[])
        if len(alone) < SHORTEST_SEARCH:
            return None
        date, entrance = int(self._dates[alone].max()), stretch[0]
        keys = [level.world.decode(state).keys for state in route.states]
        keyed = [n for n in alone if keys[n] != keys[entrance]]
        shut = [one for at, one in self.opinions.items() if at <= self._opens_for(alone[-1])]
        if keyed and all(np.isnan(one.values[keyed]).all() for one in shut[-1:]):
            return Search(route.cells[keyed[0] : keyed[-1] + 2], date, False)
        before = [float(one.values[entrance]) for at, one in self.opinions.items() if at < date]
        cold = any(value < settings.initial_q - CHILL for value in before[-JUST_BEFORE:])
        return Search(route.cells[alone[0] : alone[-1] + 2], date, True) if cold else None

    def visits(self, step: int, until: int) -> float:
        """In each trip, from when the squad had found its feet."""
        stops = [at for at in self.opinions if self._trial.settled_from <= at < until]
        if len(stops) < 2:
            return 0.0
        first, last = (self.opinions[at].visits[step] for at in (stops[0], stops[-1]))
        return float(last - first) / (stops[-1] - stops[0]) / self._agents

    def date_of(self, step: int) -> int:
        return int(self._dates[step])

    def _opens_for(self, step: int) -> int:
        cells = self._course.route.cells[: step + 1]
        return max(self._trial.level.world.tile(cell).opens_at for cell in cells)

    def _known_after(self, at: int, to_the_best: bool = False) -> Bools:
        """By step: most have tried a best move there, prefer it, and go on from it to a prize."""
        self._work.check()
        level, states, policies = (
            self._trial.level,
            self._course.states,
            self._recording.policies[at][self._who],
        )
        tried = self._recording.rows[at].q[self._who].max(axis=2) != self._trial.settings.initial_q
        prizes = prizes_from(space_of(level.world, at - 1), policies)[:, states]
        arrive = prizes == self._course.route.cells[-1] if to_the_best else prizes >= 0
        right = judge.best_at_the_end(level).best_actions[states, policies[:, states]]
        known: Bools = (arrive & right & tried).mean(axis=0) > MOST
        return known

    @cached_property
    def _dates(self) -> Ints:
        """By step, when it was first known, since they last preferred a worse move there."""
        stops = np.array(list(self.opinions))
        right = [~going_wrong(self._trial, self._course, one) for one in self.opinions.values()]
        kept = np.logical_and.accumulate(right[::-1])[::-1]
        known = kept & np.array([self._known_after(at, to_the_best=True) for at in stops.tolist()])
        dates: Ints = stops[np.where(known.any(axis=0), known.argmax(axis=0), -1)]
        return dates


def _stretches(chosen: Bools) -> Iterator[list[int]]:
    runs = groupby(range(len(chosen)), chosen.__getitem__)
    return (list(steps) for is_chosen, steps in runs if is_chosen)
