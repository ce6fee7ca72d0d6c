"""Single steps as Python objects, for whatever shows or explains them."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from qgame.world.moves import Ints, Records, moves_at, slip_chances
from qgame.world.world import FINAL, Kind, World


class Step(NamedTuple):
    """The fields of `kernel.STEP`."""

    cell: int
    entered: int
    to: int
    action: int
    direction: int
    kind: int
    half: int = 0
    explored: bool = False
    over: bool = False
    reward: float = 0.0
    future: float = 0.0
    before: float = 0.0
    after: float = 0.0

    @property
    def slipped(self) -> bool:
        return self.direction != self.action

    @property
    def bumped(self) -> bool:
        return self.entered == self.cell

    @property
    def fell(self) -> bool:
        return self.kind in (Kind.TRAP, Kind.CLIFF)

    @property
    def won(self) -> bool:
        return self.kind in (Kind.GOAL, Kind.BAIT)


def as_steps(log: Records) -> list[Step]:
    return [Step(*fields) for fields in log.tolist()]


def walk(world: World, policy: Ints, luck: Random, episode: int = FINAL) -> Iterator[Step]:
    """One episode of a fixed policy, with no exploring and no learning.

    Without slip it stops as soon as it starts to go round in circles.
    """
    moves, cell, seen = moves_at(world, episode), world.start, set()
    turns, chances = zip(*slip_chances(world.slip), strict=True)
    for _ in range(world.max_steps):
        seen.add(cell)
        action = int(policy[cell])
        direction = (action + luck.choices(turns, chances)[0]) % 4
        reward, entered, to, kind, ends = moves[cell, direction].item()
        yield Step(cell, entered, to, action, direction, kind, over=ends, reward=reward)
        if ends or (to in seen and not world.slip):
            return
        cell = to
