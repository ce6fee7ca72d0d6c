"""Placings that are worth trying on a world: of sparks, of calm pads and of the lantern."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from qgame.base.arrays import Ints
from qgame.learning.exploration import as_lantern, shines_on
from qgame.learning.scenario import Scenario
from qgame.learning.settings import Settings
from qgame.levels import careless
from qgame.levels.careless import Cells
from qgame.levels.judge import best_at_the_end
from qgame.solving.routes import Route, follow
from qgame.world.states import space_of
from qgame.world.tiles import Event

TIES = 6  # Equally good routes that are drawn.
ROUTES = 2  # The safest of them are explored.
CALM_EPSILONS = (0.3, 0.6, 0.9)
STOP_LENGTHS, MOST_STOPS = (30, 50, 90), 5
RIVALS = 3  # Sweeps that are kept, since the stop that teaches most first can spoil the next.
NEARLY = 0.8  # A stop that teaches this much of what the best one does may be safer.


@dataclass(frozen=True)
class Glimpse:
    """How a small squad did."""

    learned: float
    falls: int  # That nearly every agent stays within.
    worth: float  # Of its routes, on average.
    policies: Ints


Look = Callable[[Settings], Glimpse]


def _dangers(draft: Scenario) -> Cells:
    """The cells from which a move can end in a fall, patrols included."""
    world, space = draft.world, space_of(draft.world)
    states = np.flatnonzero((space.outcomes["event"] == Event.FALL).any(axis=1) & space.stands)
    patrolled = map(world.place, (states % world.size).tolist())
    return tuple(sorted({*patrolled, *(c for cs in careless.brinks(world).values() for c in cs)}))


def _best_routes(draft: Scenario) -> list[Route]:
    """The safest first."""
    best, random = best_at_the_end(draft), np.random.default_rng(0)
    policies = [
        (best.best_actions * (1 + random.random(best.q.shape))).argmax(1) for _ in range(TIES)
    ]
    routes = dict.fromkeys(follow(best.problem.space, p) for p in (best.policy, *policies))
    risky = set(map(draft.world.cell, _dangers(draft)))
    return sorted(routes, key=lambda route: len(risky & set(route.cells)))[:ROUTES]


def strayings(draft: Scenario, unaided: Glimpse) -> Iterator[Cells]:
    """For each best route, its cells where many of the unaided squad would turn off or never go."""
    space = best_at_the_end(draft).problem.space
    walked = [set(follow(space, policy).states) for policy in unaided.policies]
    for route in _best_routes(draft):
        known = [np.mean([state in states for states in walked]) > 0.9 for state in route.states]
        new = (c for n, c in enumerate(route.cells[:-1]) if not (known[n] and known[n + 1]))
        yield tuple(map(draft.world.place, dict.fromkeys(new)))


def sparks(draft: Scenario, look: Look) -> Iterator[Settings]:
    """Where the best route leaves the squad's: all the way or at first, with or without brinks."""
    risky = _dangers(draft)
    for cells in strayings(draft, look(draft.settings)):
        safe = tuple(cell for cell in cells if cell not in risky)
        for trail in (safe, cells):
            for length in {len(trail), *range(2, len(trail), 2)}:
                yield replace(draft.settings, sparks=trail[:length])


def pads(draft: Scenario, look: Look) -> Iterator[Settings]:
    """On every brink, or on those where the squad has nothing new to find."""
    risky = _dangers(draft)
    for cells in ((), *strayings(draft, look(draft.settings))):
        for epsilon in CALM_EPSILONS:
            calm = tuple(cell for cell in risky if cell not in cells)
            yield replace(draft.settings, epsilon=epsilon, calm=calm)


def sweeps(draft: Scenario, look: Look) -> Iterator[Settings]:
    """From when the last door moves, each stop is where the light then teaches most."""
    for length in STOP_LENGTHS:
        rivals: list[Cells] = [()]
        for _ in range(MOST_STOPS):
            longer = [one for stops in rivals for one in _longer(draft, look, stops, length)]
            seen = {stops: look(_swept(draft, stops, length)) for stops in longer}
            rivals = sorted(seen, key=lambda stops: -seen[stops].worth)[:RIVALS]
            yield from (_swept(draft, stops, length) for stops in rivals)
            if any(seen[stops].learned == 1 for stops in rivals):
                break


def _swept(draft: Scenario, stops: Cells, length: int) -> Settings:
    dark = [None] * draft.world.last_door_change
    lit = [stop for stop in stops for _ in range(length)]
    return replace(draft.settings, lantern=as_lantern([*dark, *lit, None]))


def _longer(draft: Scenario, look: Look, stops: Cells, length: int) -> Iterator[Cells]:
    """With one more stop: the safest of those that teach most, and then the same elsewhere."""
    now = look(_swept(draft, stops, length))
    wanted = tuple(cell for cells in strayings(draft, now) for cell in cells)
    seen = {
        spot: look(_swept(draft, (*stops, spot), length))
        for spot in careless.lantern_spots(draft.world, wanted)
    }
    while gains := {s: one.worth - now.worth for s, one in seen.items() if one.worth > now.worth}:
        good = (spot for spot, gain in gains.items() if gain >= NEARLY * max(gains.values()))
        safest = min(good, key=lambda spot: (seen[spot].falls, -gains[spot]))
        yield (*stops, safest)
        seen = {spot: one for spot, one in seen.items() if not shines_on(safest, spot)}


IDEAS = {"sparks": sparks, "calm": pads, "lantern": sweeps}
