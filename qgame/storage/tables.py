"""Results as CSV. They hold numbers and fixed words alone, so no cell can be read as a formula."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from qgame.learning.squad import ever_floor
from qgame.learning.sweep import MEASURES, Sweep
from qgame.world.moves import Floats
from qgame.world.world import ACTIONS, World


def q_table(world: World, q: Floats) -> bytes:
    """A line for each cell on which an agent can stand. Rows and columns count from 0."""
    cells = q.reshape(world.size, 4)
    lines = (
        (*divmod(cell, world.width), *cells[cell].tolist(), ACTIONS[cells[cell].argmax()])
        for cell in np.flatnonzero(ever_floor(world)).tolist()
    )
    return _csv(("row", "column", *ACTIONS, "greedy"), lines)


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
    writer.writerows(lines)
    return text.getvalue().encode()
