"""The cells that show how a try went: where explorers turned back, and which sparks lay idle."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from qgame.learning.scenario import Scenario
from qgame.learning.settings import Settings
from qgame.levels.careless import brinks
from qgame.solving.routes import Route
from qgame.world.flow import Flow
from qgame.world.states import space_of
from qgame.world.tiles import Event
from qgame.world.world import Place, World

TRODDEN = 1.5  # Visits an agent, once the squad has found its feet.
MOSTLY = 0.7
MOST_MARKS = 3


@dataclass(frozen=True)
class Marked:
    turned_back: tuple[int, ...]  # Cells that explorers reached, only to go back the way they came.
    idle: tuple[Place, ...]  # Sparks that hardly anyone stepped on.


def marked(level: Scenario, settings: Settings, late: Flow, routes: Sequence[Route]) -> Marked:
    """`late` is for each agent, since the squad found its feet."""
    world = level.world
    idle = tuple(p for p in settings.sparks if late.departures[world.cell(p)] < TRODDEN)
    if settings.learner.on_policy:  # A spark by a trap works by keeping such a learner away.
        idle = tuple(p for p in idle if not by_a_trap(world, p))
    if not any(settings.places.values()):
        return Marked((), idle)
    both_ways: dict[int, list[float]] = {}
    for link, count in late.to_and_fro.items():
        for cell in link:
            both_ways.setdefault(cell, []).append(count)
    leaving = np.zeros(world.size)
    for (cell, _), count in late.onward.items():
        leaving[cell] += count
    spared = usual_cells(routes) | set(map(world.cell, settings.sparks))
    tips = {
        cell: max(counts)
        for cell, counts in both_ways.items()
        if cell not in spared
        and max(counts) >= max(TRODDEN, MOSTLY * (sum(counts) + leaving[cell]))
        and _leads_on(world, cell, level.rules.episodes - 1)
    }
    return Marked(tuple(sorted(tips, key=tips.__getitem__, reverse=True)[:MOST_MARKS]), idle)


def by_a_trap(world: World, place: Place) -> bool:
    return place in _all_brinks(world)


@lru_cache(maxsize=2)
def _all_brinks(world: World) -> frozenset[Place]:
    """Kept, since a debrief asks about every cell of a route."""
    return frozenset(place for cells in brinks(world).values() for place in cells)


def usual_cells(routes: Sequence[Route]) -> set[int]:
    counts = Counter(cell for route in routes for cell in set(route.cells))
    return {cell for cell, count in counts.items() if count >= len(routes) / 2}


def _leads_on(world: World, cell: int, episode: int) -> bool:
    """Whether it is more than a dead end."""
    outcomes = space_of(world, episode).outcomes[cell]
    safe = outcomes["entered"][outcomes["event"] != Event.FALL] % world.size
    return len(set(safe.tolist()) - {cell}) > 1
