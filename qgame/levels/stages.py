"""The course of a try: the routes that most of the squad held, one after another."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from qgame.solving.routes import Route
from qgame.world.tiles import PRIZES

SETTLED = 3  # A stage counts once it has lasted for so many readings.


class Stage(NamedTuple):
    first: int  # The episode of its first reading.
    route: Route | None  # None while most have no way to a prize.


def outline(route: Route | None) -> tuple[int, int] | None:
    """Routes that tie have the same."""
    return (route.steps, route.cells[-1]) if route else None


def commonest(routes: Sequence[Route]) -> Route | None:
    """None unless most of them end on a prize."""
    arriving = [route for route in routes if route.ending in PRIZES]
    if 2 * len(arriving) <= len(routes):
        return None
    for trait in (attrgetter("ending"), outline):
        ((usual, _),) = Counter(map(trait, arriving)).most_common(1)
        arriving = [route for route in arriving if trait(route) == usual]
    return Counter(arriving).most_common(1)[0][0]


def stages_of(readings: Sequence[Stage], settled: int = SETTLED) -> tuple[Stage, ...]:
    """The last counts however short it is."""
    runs = [list(same) for _, same in groupby(readings, lambda stage: outline(stage.route))]
    kept = [run for run in runs if len(run) >= settled or run is runs[-1]]
    joined = (
        [stage for run in same for stage in run]
        for _, same in groupby(kept, lambda run: outline(run[0].route))
    )
    return tuple(Stage(run[0].first, run[-1].route) for run in joined)
