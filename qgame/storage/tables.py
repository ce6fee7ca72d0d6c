"""Results as CSV. They hold numbers and fixed words alone, so no cell can be read as a formula."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from qgame.base.arrays import Floats
from qgame.learning.sweep import MEASURES, Sweep
from qgame.world.states import every_phase
from qgame.world.tiles import ACTIONS
from qgame.world.world import World


def q_table(world: World, q: Floats) -> bytes:
    """A line for each state in which an agent can stand. Everything counts from 0.

    Where a world has keys or patrols, columns say which keys are held and what the tick is.
    """
    header = [f"key_{number}" for number in range(len(world.pairs))] + ["tick"] * (world.period > 1)

    def line(number: int) -> tuple[object, ...]:
        cell, keys, tick = world.decode(number)
        rest = [*(keys >> bit & 1 for bit in range(len(world.pairs))), tick][: len(header)]
        return *world.place(cell), *rest, *q[number].tolist(), ACTIONS[q[number].argmax()]

    stands = np.flatnonzero(every_phase(world)[1]).tolist()
    return _csv(("row", "column", *header, *ACTIONS, "greedy"), map(line, stands))


def curves(episodes: Iterable[int], columns: Mapping[str, Floats]) -> bytes:
    lines = zip(episodes, *(column.tolist() for column in columns.values()), strict=True)
    return _csv(("episode", *columns), lines)


def sweep_map(sweep: Sweep) -> bytes:
    lines = (
        (x, y, *sweep.figures[:, row, column].tolist())
        for row, y in enumerate(sweep.ys)
        for column, x in enumerate(sweep.xs)
    )
    return _csv((sweep.x, sweep.y, *MEASURES), lines)


def _csv(header: Sequence[str], lines: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    for line in lines:  # `writerows` would keep every other thread waiting.
        writer.writerow(line)
    return text.getvalue().encode()
