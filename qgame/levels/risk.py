"""What random moves risk on a stretch of the board, worked out from the rules."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from qgame.base.arrays import Bools, Floats, Ints
from qgame.base.cancellable import Work
from qgame.learning.settings import Settings
from qgame.solving.routes import follow
from qgame.world.states import per_cell, space_of
from qgame.world.tiles import Event, Kind
from qgame.world.world import World

HASTE = 1 - 1e-7  # A discount, so that of two equally safe ways the shorter is taken.
SETTLED = 1e-9
STEPS = 8  # For which a crossing is followed.


class Brink(NamedTuple):
    """Cells beside traps, for a robot that knows its way along them."""

    slips: tuple[tuple[int, int], ...]  # Each cell and way in which a random move can fall.
    risk: float  # Of such a move, in one trip.
    blown: bool = False  # The fall is not at once: the wind takes them to a spark beside a trap.


class Crossing(NamedTuple):
    """Sparks on the way to a prize, for a robot that times its way there as well as can be."""

    cell: int  # At which it comes to them.
    risk: float  # Of losing a life before the prize, however often it is thrown back.
    held: tuple[float, ...]  # By step since it came: the chance that it has not yet left them.
    deadly: tuple[bool, ...]  # By step: whether one of its moves from there can be fatal.


def brink_of(world: World, settings: Settings, epsilon: float, cells: list[int]) -> Brink:
    bare = [cell for cell in cells if world.place(cell) not in settings.calm]
    outcomes = space_of(world).outcomes[: world.size]
    falls, entered = outcomes["event"] == Event.FALL, outcomes["entered"] % world.size
    sparks = [world.cell(place) for place in settings.sparks if place not in settings.calm]
    hazards = [cell for cell in sparks if falls[cell].any()]
    windy = per_cell(world, lambda tile: tile.kind == Kind.WIND).ravel()
    gusts = (windy & np.isin(entered, hazards).any(axis=1))[entered[bare]]
    blown = bool(gusts.any() and not falls[bare].any())
    deadly = gusts if blown else falls[bare]
    slips = tuple((bare[n], way) for n, way in np.argwhere(deadly).tolist())
    return Brink(slips, float(1 - (1 - epsilon * deadly.mean(axis=1)).prod()), blown)


def crossing_of(
    world: World, settings: Settings, cells: Collection[int], prize: int, work: Work
) -> Crossing | None:
    """To any prize behind those cells, if `prize` is one. Only sparks make it move at random."""
    space, cell_of = space_of(world), np.arange(world.states) % world.size
    sparks = [world.cell(place) for place in settings.sparks if place not in settings.calm]
    random, falls = np.isin(cell_of, sparks), space.outcomes["event"] == Event.FALL
    behind = ~_open_to(world, cells)
    if not behind[prize]:
        return None
    chances, policy = _safest(world, random, behind, work)
    way = [state for state in follow(space, policy).states if cell_of[state] in cells]
    if not way:
        return None
    first = next((state for state in way if random[state]), way[0])
    inside = random & np.isin(cell_of, list(cells))
    there: Floats = np.zeros(world.states)
    there[first], held, deadly = inside[first], [], []
    for _ in range(STEPS * bool(inside[first])):
        held.append(float(there.sum()))
        deadly.append(bool(falls[there > 0].any()))
        onward = (there[:, None] / 4 * ~falls).ravel()
        arriving = np.bincount(space.outcomes["ahead"].ravel(), onward, world.states + 1)
        there = arriving[:-1].astype(float) * inside
    return Crossing(int(cell_of[first]), 1 - float(chances[space.start]), (*held,), (*deadly,))


def _open_to(world: World, barred: Collection[int]) -> Bools:
    """By cell: whether it can be reached without entering those."""
    outcomes, reached = space_of(world).outcomes, np.zeros(world.size, bool)
    entered, ahead = (outcomes["entered"] % world.size).tolist(), outcomes["ahead"].tolist()
    states, seen = [world.start], {world.start, world.states}
    for state in states:
        for cell, after in zip(entered[state], ahead[state], strict=True):
            reached[cell] = cell not in barred
            if reached[cell] and after not in seen:
                seen.add(after)
                states.append(after)
    return reached


def _safest(world: World, random: Bools, wanted: Bools, work: Work) -> tuple[Floats, Ints]:
    """By state: the best chance to reach a wanted prize unhurt, and the move that gives it."""
    outcomes = space_of(world).outcomes
    safe, ahead = outcomes["event"] != Event.FALL, outcomes["ahead"].astype(np.int64)
    arrives = outcomes["ends"] & wanted[outcomes["entered"] % world.size]
    chances = np.zeros(world.states + 1)
    for _ in range(max(1, world.max_steps)):
        work.check()
        moves = safe * np.where(arrives, 1, HASTE * chances[ahead])
        before, chances = chances, np.append(np.where(random, moves.mean(1), moves.max(1)), 0)
        if np.abs(chances - before).max() < SETTLED:
            break
    return chances, moves.argmax(axis=1)
