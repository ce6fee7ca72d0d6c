"""What the rest of the game sees of an agent: its table, how far it has come, and its steps."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from typing import NamedTuple

from qgame.base.arrays import Floats, Ints, Records
from qgame.learning.memory import UNDECIDED
from qgame.world.states import space_of
from qgame.world.tiles import PRIZES, Event
from qgame.world.world import FINAL, World


@dataclass(frozen=True)
class Table:
    """An agent's Q-table, by state. It changes as the agent learns."""

    q: Floats  # By [state, action].
    values: Floats  # max Q.
    best: Ints  # Bit n is set if action n attains it.
    visits: Ints

    def __getitem__(self, states: slice) -> "Table":
        return Table(self.q[states], self.values[states], self.best[states], self.visits[states])


class Standing(NamedTuple):
    """Where an agent is in its run."""

    state: int
    steps: int  # In this episode,
    earned: float  # as is this.
    past_steps: int
    timeouts: int
    next_action: int | None  # If it has already chosen.


class Trace(NamedTuple):
    state: int
    action: int
    trace: float


class Step(NamedTuple):
    """The fields of `memory.STEP`. The three places are states."""

    state: int
    entered: int
    to: int
    action: int
    direction: int
    event: int
    coin: int = 0
    explored: bool = False
    ends: bool = False
    over: bool = False  # It ended, or ran out of steps.
    reward: float = 0.0
    updated: int = 0  # The state whose Q-value changed: with some learners, an earlier one.
    updated_action: int = UNDECIDED
    before: float = 0.0
    rewards: float = 0.0
    discount: float = 0.0
    future: float = 0.0
    after: float = 0.0

    @property
    def learned(self) -> bool:
        return self.updated_action != UNDECIDED

    @property
    def slipped(self) -> bool:
        return self.direction != self.action

    @property
    def fell(self) -> bool:
        return self.event == Event.FALL

    @property
    def won(self) -> bool:
        return self.event in PRIZES


def as_steps(log: Records) -> list[Step]:
    return [Step(*fields) for fields in log.tolist()]


def walk(world: World, policy: Ints, luck: Random, episode: int = FINAL) -> Iterator[Step]:
    """One episode of a fixed policy, with no exploring and no learning.

    Without slip it stops as soon as it starts to go round in circles.
    """
    space = space_of(world, episode)
    state, seen = space.start, set()
    turns, chances = zip(*space.turns, strict=True)
    for _ in range(world.max_steps):
        seen.add(state)
        action = int(policy[state])
        direction = (action + luck.choices(turns, chances)[0]) % 4
        reward, entered, to, _, event, ends = space.outcomes[state, direction].item()
        yield Step(
            state, entered, to, action, direction, event, ends=ends, over=ends, reward=reward
        )
        if ends or (to in seen and not space.slip):
            return
        state = to


def steps_along(world: World, states: Sequence[int]) -> list[Step]:
    """The moves that enter each of these states in turn, when nothing slips."""
    outcomes, steps = space_of(world).outcomes, []
    for state, entered in pairwise(states):
        way = int((outcomes["entered"][state] == entered).argmax())
        reward, _, to, _, event, ends = outcomes[state, way].item()
        steps.append(Step(state, entered, to, way, way, event, ends=ends, reward=reward))
    return steps
