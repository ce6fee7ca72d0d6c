"""A squad's moves, summed up by cell: where it streams, where it mills about, where it falls."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from qgame.base.arrays import Floats, Ints
from qgame.world.states import every_phase
from qgame.world.tiles import Event
from qgame.world.world import World

Link = tuple[int, int]  # From a cell, to another.


@dataclass(frozen=True)
class Flow:
    """Figures are for each trip, or whatever else the traffic was divided by."""

    onward: dict[Link, float]  # Moves that no move the other way, with the same keys, undid.
    to_and_fro: dict[Link, float]  # Those that one did, under the link from the lower cell.
    falls_at: Floats  # By the cell that they fell on,
    falls_from: Floats  # and by the cell that they came from.
    departures: Floats  # By cell, bumps included.


def flow_of(world: World, traffic: Ints, per: float = 1.0) -> Flow:
    """`traffic` counts moves by `[phase, state, direction]`, as `Squad.traffic` does."""
    used = np.nonzero(traffic)
    outcomes, counts = every_phase(world)[0][used], traffic[used] / (per or 1)
    sources, targets = used[1] % world.size, outcomes["entered"] % world.size
    keys, fell = used[1] // (world.size * world.period), outcomes["event"] == Event.FALL

    moves: Counter[tuple[int, int, int]] = Counter()
    for held, a, b, count in zip(
        *(x.tolist() for x in (keys, sources, targets, counts)), strict=True
    ):
        moves[held, a, b] += count * (a != b)
    onward: dict[Link, float] = {}
    to_and_fro: dict[Link, float] = {}
    for (held, a, b), count in moves.items():
        undone = min(count, moves[held, b, a])
        if count > undone:
            onward[a, b] = onward.get((a, b), 0) + count - undone
        if undone and a < b:
            to_and_fro[a, b] = to_and_fro.get((a, b), 0) + undone

    def by_cell(cells: Ints, weights: Floats) -> Floats:
        return np.bincount(cells, weights, world.size).astype(float)

    falls = counts * fell
    return Flow(
        onward,
        to_and_fro,
        by_cell(targets, falls),
        by_cell(sources, falls),
        by_cell(sources, counts),
    )
