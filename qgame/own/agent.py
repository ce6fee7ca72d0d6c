"""One instance of a player's class, and the Python loop that steps it through the outcomes."""

import io
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout, suppress
from operator import index
from random import Random
from time import perf_counter
from traceback import walk_tb
from typing import Any, NamedTuple

import numpy as np

from qgame.base.arrays import Floats
from qgame.own import faults
from qgame.own.faults import ACTIONS, METHODS, LearnerError, Line, Tracer

SPARK, CALM = 1, 2  # What a state has on it, if anything.
# A step is kept as one number: its outcome's place in the table, its action, and these two bits.
OVER, SPARKED = 1, 2
ACTION_SHIFT, OUTCOME_SHIFT = 2, 4
REPLAY_SECONDS = 4.0

Outcomes = list[tuple[float, int, bool]]  # The reward, the next state, and whether it ends.


class Course(NamedTuple):
    """What is to be played."""

    outcomes: Outcomes
    start: int
    slip: float
    max_steps: int
    episodes: Sequence[tuple[int, bytes]]  # Where its doors' states begin, and each state's piece.


class Place(NamedTuple):
    """`episode` indexes the course."""

    state: int
    steps: int
    earned: float
    episode: int


class Agent:
    """Agent `number` of `seed`. Its luck does not depend on how its run is cut."""

    def __init__(self, kind: type, states: int, seed: int, number: int, remembers: int) -> None:
        """It `remembers` so many steps, to replay them in search of the line behind a fault."""
        self._kind, self._states, self._room = kind, states, remembers
        self._files = {faults.definition(kind, method).file for method in METHODS}
        self._seed, world_seed = np.random.SeedSequence(seed, spawn_key=(number,)).spawn(2)
        self._luck = Random(world_seed.generate_state(4).tobytes()).random
        self._journal: list[tuple[Outcomes, array[int]]] = []
        self._learner: Any = self._guarded("__init__", lambda: kind(*self._arguments()))
        self.q()

    def q(self) -> Floats:
        q: Floats | str = self._guarded("learn", lambda: faults.q_of(self._learner, self._states))
        if isinstance(q, str):
            suspect = faults.definition(self._kind, "learn" if self._journal else "__init__")
            raise LearnerError(self._replayed() or suspect, q)
        return q

    def play(
        self, course: Course, place: Place, budget: int, deadline: float
    ) -> tuple[Place, "array[int]", list[tuple[float, int]]]:
        """Where it gets to, its steps, and the return and length of each episode that it ends."""
        outcomes, start, slip, max_steps, episodes = course
        state, steps, earned, episode = place
        taken: array[int] = array("I")
        results: list[tuple[float, int]] = []
        if self._room < 0:
            self._journal.clear()
        self._journal.append((outcomes, taken))
        act, learn, luck, keep = self._learner.act, self._learner.learn, self._luck, taken.append
        doors, pieces = episodes[episode]
        try:
            for _ in range(budget):
                move = act(state)
                try:
                    action = index(move)
                except TypeError:
                    action = -1
                if not 0 <= action < ACTIONS or move is True or move is False:
                    raise _BadMoveError(move)
                flags = 0
                if pieces[state] == SPARK:
                    action, flags = int(luck() * ACTIONS), SPARKED
                elif pieces[state]:
                    action = self._greedy(state)
                direction = action
                if slip and (roll := luck()) < slip:
                    direction = (action + (1 if 2 * roll < slip else 3)) % ACTIONS

                outcome = (doors + state) * ACTIONS + direction
                reward, to, ends = outcomes[outcome]
                steps += 1
                earned += reward
                over = ends or steps >= max_steps
                keep(outcome << OUTCOME_SHIFT | action << ACTION_SHIFT | flags | over)
                learn(state, action, reward, to, ends, over and not ends)
                state = to

                if over:
                    results.append((earned, steps))
                    state, steps, earned, episode = start, 0, 0.0, episode + 1
                    if episode == len(episodes):
                        break
                    doors, pieces = episodes[episode]
                if perf_counter() > deadline:
                    break
        except _BadMoveError as bad:
            self.q()
            line = self._replayed(state) or faults.definition(self._kind, "act")
            raise LearnerError(line, faults.move_words(bad.args[0], state)) from None
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            self.q()  # A NaN is often the cause of an exception some steps later.
            raise self._blamed(error, "learn") from error
        self._room -= len(taken) + 32  # An entry costs as much as that many steps.
        return Place(state, steps, earned, episode), taken, results

    def _greedy(self, state: int) -> int:
        values = np.asarray(self._learner.q[state]).tolist()
        top = max(values)
        tied = [action for action in range(ACTIONS) if values[action] == top]
        return tied[int(self._luck() * len(tied))]

    def _arguments(self) -> tuple[int, int, np.random.Generator]:
        return self._states, ACTIONS, np.random.default_rng(self._seed)

    def _guarded(self, method: str, task: Callable[[], Any]) -> Any:
        try:
            return task()
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise self._blamed(error, method) from error

    def _blamed(self, error: BaseException, method: str) -> LearnerError:
        line = faults.innermost(walk_tb(error.__traceback__), self._files)
        return LearnerError(
            line or faults.definition(self._kind, method), faults.raised_words(error)
        )

    def _replayed(self, bad_move_in: int | None = None) -> Line | None:
        """Put a twin through the same calls, tracing the last few: too slow to do on every step."""
        if self._room < 0:
            return None
        twin: Any = object.__new__(self._kind)
        deadline = perf_counter() + REPLAY_SECONDS

        def is_spoiled() -> bool:
            return hasattr(twin, "q") and isinstance(faults.q_of(twin, self._states), str)

        tracer = Tracer(self._files, is_spoiled)
        with suppress(Exception, SystemExit), redirect_stdout(io.StringIO()):
            tracer.call(twin.__init__, *self._arguments())
            for entry in self._journal:
                traced = entry is self._journal[-1] and bad_move_in is None
                for step in self._calls(*entry):
                    if tracer.spoiler or perf_counter() > deadline:
                        return tracer.spoiler
                    for method, arguments in ((twin.act, step[:1]), (twin.learn, step)):
                        tracer.call(method, *arguments) if traced else method(*arguments)
            if bad_move_in is not None:
                tracer.call(twin.act, bad_move_in)
                return tracer.last
        return tracer.spoiler

    def _calls(self, outcomes: Outcomes, taken: Sequence[int]) -> Iterator[tuple[Any, ...]]:
        """The arguments that `learn` had."""
        for step in taken:
            outcome, action = step >> OUTCOME_SHIFT, (step >> ACTION_SHIFT) % ACTIONS
            reward, to, ends = outcomes[outcome]
            truncated = bool(step & OVER) and not ends
            yield outcome // ACTIONS % self._states, action, reward, to, ends, truncated


class _BadMoveError(Exception):
    pass
