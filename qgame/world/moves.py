"""The move table: the one statement of what a step does. Learner, solver and Gymnasium share it."""

from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from qgame.world.world import ENDINGS, FINAL, OFFSETS, Kind, World

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.integer[Any]]
Bools: TypeAlias = NDArray[np.bool_]
Records: TypeAlias = NDArray[Any]

MOVE = np.dtype(
    [
        ("reward", "f8"),
        ("entered", "u2"),  # The cell that pays.
        ("to", "u2"),  # Where the agent stands next: the start, after a cliff.
        ("kind", "u1"),  # Of the cell entered.
        ("ends", "?"),
    ],
    align=True,
)


def move_table(world: World) -> Records:
    """Moves by `[phase, cell, direction]`."""
    return _move_table(world.without_slip())


def moves_at(world: World, episode: int = FINAL) -> Records:
    """Moves by `[cell, direction]`, with the doors as they are in `episode`."""
    table: Records = move_table(world)[world.phase(episode)]
    return table


def kinds_at(world: World, episode: int = FINAL) -> Ints:
    """The kind of each cell; a door counts as the floor or wall that it then is."""
    kinds = {letter: tile.kind_at(episode) for letter, tile in world.tiles_in_use.items()}
    return per_cell(world, kinds).astype(np.uint8)


def per_cell(world: World, by_letter: dict[str, Any]) -> NDArray[Any]:
    letters = sorted(by_letter)
    codes = np.frombuffer(world.letters.encode("utf-32-le"), np.uint32)
    places = np.searchsorted([ord(letter) for letter in letters], codes)
    return np.array([by_letter[letter] for letter in letters])[places]


def slip_chances(slip: float) -> tuple[tuple[int, float], ...]:
    """Each quarter turn that a move can take, with its probability."""
    turns = ((0, 1 - slip), (1, slip / 2), (3, slip / 2))
    return tuple((turn, chance) for turn, chance in turns if chance > 0)


@lru_cache(maxsize=8)
def _move_table(world: World) -> Records:
    cells = np.arange(world.size)[:, None]
    down, across = np.array(OFFSETS).T
    row = np.clip(cells // world.width + down, 0, world.height - 1)
    column = np.clip(cells % world.width + across, 0, world.width - 1)
    neighbours = row * world.width + column
    pays = per_cell(world, {letter: world.pays(t) for letter, t in world.tiles_in_use.items()})

    table = np.zeros((len(world.door_changes) + 1, world.size, 4), MOVE)
    for moves, episode in zip(table, (0, *world.door_changes), strict=True):
        kinds = kinds_at(world, episode)
        entered = np.where(kinds[neighbours] == Kind.WALL, cells, neighbours)
        moves["entered"] = entered
        moves["reward"] = pays[entered]
        moves["kind"] = kinds[entered]
        moves["ends"] = np.isin(kinds, ENDINGS)[entered]
        moves["to"] = np.where(kinds[entered] == Kind.CLIFF, world.start, entered)
    return table
