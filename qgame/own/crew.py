"""The agents of one squad, in the process that runs the player's code."""

import sys
from array import array
from pathlib import Path
from time import perf_counter
from traceback import walk_tb
from types import ModuleType
from typing import NamedTuple

import numpy as np

from qgame.base.arrays import Floats, Ints, Records
from qgame.own import faults
from qgame.own.agent import Agent, Course, Outcomes, Place
from qgame.own.faults import LearnerError, Line

CLASS = "Learner"
MODULE = "own_learner"
REMEMBERED = 4_000_000  # Steps, between them all.
SECONDS = 0.03  # For one set of orders, unless a single step takes longer.
SHORTEST_TURN = 0.002
TURN_BY_STATE = 1e-6  # A turn ends with a copy of q, which must not be most of it.


class Roster(NamedTuple):
    """Agents `first` to `first + size - 1` of `seed`."""

    states: int
    size: int
    seed: int
    first: int


class Orders(NamedTuple):
    outcomes: Records | None  # None if they are as last time.
    start: int
    slip: float
    max_steps: int
    episodes: list[tuple[int, bytes]]
    places: list[tuple[int, int, float, int]]  # By agent.
    budget: int


class Report(NamedTuple):
    """Of the agents that had a turn."""

    agents: list[int]
    places: list[Place]
    counts: list[int]  # Of their steps,
    steps: Ints  # which are here end to end,
    results: list[tuple[float, int]]  # as are their finished episodes.
    q: Floats  # By [agent, state, action].
    best: Ints  # By [agent, state], as in a Table, like the next.
    values: Floats
    complete: bool  # Whether every agent exists by now.


class Crew:
    """The agents take turns, so that orders come back soon however many they are."""

    def __init__(self, kind: type, roster: Roster) -> None:
        self._kind, self._roster = kind, roster
        self._agents: list[Agent] = []
        self._outcomes: Outcomes = []
        self._next = 0

    def carry_out(self, orders: Orders) -> Report:
        states, size, seed, first = self._roster
        if orders.outcomes is not None:
            self._outcomes = orders.outcomes[["reward", "to", "ends"]].tolist()
        course = Course(
            self._outcomes, orders.start, orders.slip, orders.max_steps, orders.episodes
        )
        turn = max(SECONDS / size, SHORTEST_TURN, states * TURN_BY_STATE)
        deadline = perf_counter() + SECONDS
        agents, places, counts, steps, results, tables = [], [], [], array("I"), [], []
        for _ in range(size):
            number, self._next = self._next, (self._next + 1) % size
            place, is_new = Place(*orders.places[number]), number == len(self._agents)
            if is_new:
                self._agents.append(
                    Agent(self._kind, states, seed, first + number, REMEMBERED // size)
                )
            agent, before = self._agents[number], len(steps)
            if orders.budget and place.episode < len(course.episodes):
                place, taken, ended = agent.play(
                    course, place, orders.budget, perf_counter() + turn
                )
                steps += taken
                results += ended
            elif not is_new:
                continue
            agents.append(number)
            places.append(place)
            counts.append(len(steps) - before)
            tables.append(agent.q())
            if perf_counter() > deadline:
                break
        q = np.array(tables).reshape(-1, states, faults.ACTIONS)
        by_action = [q[:, :, action] for action in range(faults.ACTIONS)]
        values, best = np.maximum.reduce(by_action), np.zeros(q.shape[:2], np.uint8)
        for action, worth in enumerate(by_action):
            best |= (worth == values).view(np.uint8) << action
        complete = len(self._agents) == size
        return Report(agents, places, counts, np.array(steps), results, q, best, values, complete)


def class_in(path: str, source: bytes) -> type:
    """Runs the file. As with a script, it may import the modules that lie beside it."""
    module = sys.modules[MODULE] = ModuleType(MODULE)
    module.__file__ = path
    if (folder := str(Path(path).absolute().parent)) not in sys.path:
        sys.path.append(folder)
    try:
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except BaseException as error:
        line = faults.innermost(walk_tb(error.__traceback__), {path})
        if line is None and isinstance(error, SyntaxError):
            line = Line(path, error.lineno)
        raise LearnerError(line or Line(path), faults.raised_words(error)) from None
    kind = vars(module).get(CLASS)
    if not isinstance(kind, type):
        own = (k for k in vars(module).values() if isinstance(k, type) and k.__module__ == MODULE)
        others = ", ".join(other.__name__ for other in own)
        words = f"it has no class named {CLASS}" + f", only {others}" * bool(others)
        raise LearnerError(Line(path), words)
    heads = (
        n for n, text in enumerate(source.splitlines(), 1) if text.startswith(b"class Learner")
    )
    faults.check_class(kind, Line(path, next(heads, None)))
    return kind
