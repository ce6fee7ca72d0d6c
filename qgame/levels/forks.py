"""Forks: cells at which the squad weighs two moves, and what it thinks that each is worth."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from qgame.base.arrays import Bools, Ints
from qgame.learning.exploration import is_ever_random
from qgame.levels import judge
from qgame.levels.marks import TRODDEN
from qgame.levels.opinion import NO_ARROW, Opinion, opinion_at, votes
from qgame.levels.stages import commonest
from qgame.levels.trial import Trial
from qgame.solving.routes import Route, follow, follow_each
from qgame.world.states import space_of
from qgame.world.tiles import OFFSETS, Kind, Tile
from qgame.world.world import World


class Move(NamedTuple):
    way: int
    value: float
    untried: bool
    onto: Kind  # What lies that way.
    on_course: bool
    lesser: bool  # That pays less than the prize at the end of the course.
    back: bool  # It returns along the route.
    barred: bool  # It goes through an open door, which they have met only while it was shut.
    drifts: bool = False  # It is a bump, after which the wind moves them.


@dataclass(frozen=True)
class Fork:
    state: int
    cell: int
    taken: Move
    other: Move


@dataclass(frozen=True)
class Course:
    """A best route, and the move that it makes from each state but the last."""

    route: Route
    ways: Ints

    @property
    def states(self) -> Ints:
        return np.array(self.route.states[:-1], np.int64)


def course_of(trial: Trial, who: Bools) -> Course:
    """Of the best routes, the one that keeps longest to what most of these agents prefer."""
    solution = judge.best_at_the_end(trial.level)
    cast = votes(trial.squad.policies[who]).T
    # One of the best moves can still lead round in circles, where steps are free.
    for policy in (np.where(solution.best_actions, cast + 1, 0).argmax(axis=1), solution.policy):
        route = follow(solution.problem.space, policy)
        if solution.are_optimal(policy[None], trial.level.tolerance)[0]:
            break
    return Course(route, policy[list(route.states[:-1])])


def going_wrong(trial: Trial, course: Course, opinion: Opinion) -> Bools:
    """By step of the course: where those of that opinion prefer a move that no best route makes."""
    best = judge.best_at_the_end(trial.level).best_actions[course.states, opinion.arrows]
    wrong: Bools = (opinion.arrows != NO_ARROW) & ~best
    return wrong


def breaking_step(
    trial: Trial, who: Bools, course: Course, opinion: Opinion, explored: bool = False
) -> int | None:
    """Where the choice is made that keeps these agents off the course.

    That is where they turn off it for a lesser prize, or else first do. If a piece makes them try
    every move there, the fault lies at the next wrong move that they come to. If they have
    `explored` all that the winners did, to no avail, it lies at the first.
    """
    settings, world, cells = trial.settings, trial.level.world, course.route.cells
    wrong = going_wrong(trial, course, opinion)
    if explored and wrong.any():
        return _first(wrong)
    space = judge.best_at_the_end(trial.level).problem.space
    usual = commonest(follow_each(space, trial.squad.policies[who]))
    turnings = np.flatnonzero(wrong)[:1]
    if usual and usual.cells[-1] != cells[-1]:
        strays = opinion.moves.max(axis=1) > opinion.moves[np.arange(len(wrong)), course.ways]
        lured = np.flatnonzero(strays & np.isin(course.states, usual.states))
        turnings = lured[-1:] if len(lured) else turnings
        if len(lured) and course.states[lured[-1]] == usual.states[-2]:
            return int(lured[-1])
    if not len(turnings):
        return None
    trodden = trial.late_traffic.sum(axis=(0, 2))[course.states] >= TRODDEN * judge.SQUAD_SIZE
    step = int(turnings[0])
    for later in np.flatnonzero(wrong & trodden).tolist():
        if later > step and is_ever_random(settings, world.place(cells[step])):
            step = later
    return step


def fork_at(
    world: World, episode: int, course: Course, opinion: Opinion, step: int, ways: tuple[int, int]
) -> Fork | None:
    """Between those two moves, as they stand after so many episodes. The better one comes first."""
    if np.isnan(opinion.values[step]):
        return None
    state, cell = course.route.states[step], course.route.cells[step]
    outcomes = space_of(world, episode - 1).outcomes[state]
    unentered = step + 1 < len(opinion.values) and bool(np.isnan(opinion.values[step + 1]))
    prize = world.pays(world.tile(course.route.cells[-1]))

    def move(way: int) -> Move:
        entered = int(outcomes[way]["entered"]) % world.size
        leaves = entered != cell
        onto = world.tile(entered) if leaves else _beside(world, cell, way)
        through = leaves and onto.opens_at and way == course.ways[step]
        return Move(
            way,
            float(opinion.moves[step, way]),
            bool(opinion.untried[step, way]),
            onto.kind,
            bool(way == course.ways[step]),
            world.pays(onto) < prize,
            leaves and step > 0 and entered == course.route.cells[step - 1],
            bool(through and unentered and opinion.tried[step, way]),
            leaves
            and world.tile(cell).kind == Kind.WIND
            and _beside(world, cell, way).kind == Kind.WALL,
        )

    return Fork(state, cell, *sorted(map(move, ways), key=lambda one: -one.value))


def fall_or_walk(world: World, opinion: Opinion, cell: int) -> Fork | None:
    """The best of the falls that they have made from a cell, and the best way to walk on."""
    ways = sorted(range(4), key=lambda way: -opinion.moves[cell, way])
    kinds, deadly = [_beside(world, cell, way).kind for way in range(4)], (Kind.CLIFF, Kind.TRAP)
    falls = [way for way in ways if kinds[way] in deadly and not opinion.untried[cell, way]]
    walks = [way for way in ways if kinds[way] not in (*deadly, Kind.WALL)]
    if not (falls and walks and ways[0] in falls + walks) or opinion.arrows[cell] == NO_ARROW:
        return None

    def move(way: int) -> Move:
        value, untried = float(opinion.moves[cell, way]), bool(opinion.untried[cell, way])
        return Move(way, value, untried, kinds[way], way in walks, False, False, False)

    return Fork(cell, cell, *map(move, sorted((falls[0], walks[0]), key=ways.index)))


class Astray:
    """The agents of a finished try that lack a best route. Nothing is worked out until asked."""

    def __init__(self, trial: Trial, who: Bools) -> None:
        self._trial, self._who = trial, who

    @cached_property
    def fork(self) -> Fork | None:
        """Where they leave the best route."""
        if not self._view:
            return None
        return self._fork(breaking_step(self._trial, *self._view))

    def fork_on(self, cell: int) -> Fork | None:
        """None unless they leave the best route there."""
        if not self._view:
            return None
        _, course, opinion = self._view
        wrong = going_wrong(self._trial, course, opinion)
        return self._fork(_first(wrong & (np.array(course.route.cells[:-1]) == cell)))

    @cached_property
    def _view(self) -> tuple[Bools, Course, Opinion] | None:
        trial, who = self._trial, self._who
        if not who.any():
            return None
        course = course_of(trial, who if who.all() else ~who)  # One that others of the squad took.
        if not course.route.steps:  # The best is to stand still.
            return None
        opinion = opinion_at(trial.squad, who, course.states)
        if not going_wrong(trial, course, opinion).any():  # Each goes wrong somewhere else.
            who = _wrong_alike(trial, who, course)
            opinion = opinion_at(trial.squad, who, course.states)
        return who, course, opinion

    def _fork(self, step: int | None) -> Fork | None:
        if step is None or not self._view:
            return None
        (_, course, opinion), trial = self._view, self._trial
        ways = rival_ways(course, opinion, step)
        return fork_at(trial.level.world, trial.squad.episode, course, opinion, step, ways)


def rival_ways(course: Course, opinion: Opinion, step: int) -> tuple[int, int]:
    """The move that those of that opinion prefer there, and the course's."""
    return int(opinion.moves[step].argmax()), int(course.ways[step])


def _first(steps: Bools) -> int | None:
    return int(steps.argmax()) if steps.any() else None


def _wrong_alike(trial: Trial, who: Bools, course: Course) -> Bools:
    """The most of these agents that first leave the course at the same step."""
    best, states = judge.best_at_the_end(trial.level).best_actions, course.states
    firsts = best[states, trial.squad.policies[:, states]].argmin(axis=1)
    alike: Bools = who & (firsts == np.bincount(firsts[who]).argmax())
    return alike


def _beside(world: World, cell: int, way: int) -> Tile:
    """The edge of the board is a wall."""
    row, column = (at + by for at, by in zip(world.place(cell), OFFSETS[way], strict=True))
    return world.tile(world.cell((row, column))) if world.holds((row, column)) else Tile(Kind.WALL)
