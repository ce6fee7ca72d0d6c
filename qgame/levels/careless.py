"""Tries that take no thought about the board. A fair level is not won by them."""

from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from itertools import product
from typing import Any

import numpy as np

from qgame.learning.exploration import as_lantern, lantern_places, shines_on
from qgame.learning.scenario import Scenario
from qgame.learning.settings import Lantern, Settings
from qgame.levels.breaches import used
from qgame.levels.judge import best_at_the_end
from qgame.solving.routes import optimal_route
from qgame.world.states import every_phase
from qgame.world.tiles import Event, Kind
from qgame.world.world import Place, World

FIXED_EPSILONS = (0.0, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
BURST_STRENGTHS = (1.0, 0.6, 0.3, 0.1)
BURST_LENGTHS = (0.01, 0.025, 0.05, 0.1, 0.2, 0.4, 1.0)  # As shares of the run.
PARKED_LENGTHS = (1.0, 0.5, 0.2)  # As shares of the light.
MOST_STOPS = 3  # Of a lantern that is aimed at random.

Cells = tuple[Place, ...]


class Recipe(Enum):
    DOORS = auto()  # A spark on each door.
    ROUTE = auto()  # Sparks along the best route.
    TRAPS = auto()  # A pad beside each trap.
    PARKED = auto()  # The lantern in one place, lit in one stretch.


def held(settings: Settings, epsilon: float) -> Settings:
    return replace(settings, epsilon=epsilon, decay=1.0, schedule=None)


def bare(level: Scenario) -> Settings:
    """The solution without the player's pieces."""
    return replace(level.solved, **{p: getattr(level.settings, p) for p in level.rules.pieces})


def stock_of(level: Scenario, piece: str) -> int:
    """Where a level sets no limit, what its solution uses."""
    return dict(level.rules.stock).get(piece, used(piece, level.solved, level.rules.episodes))


def drained(level: Scenario, lantern: Lantern) -> Lantern:
    """As it plays: it goes out when the light is spent."""
    episodes = level.rules.episodes
    places = lantern_places(lantern, 0, episodes)
    lit = places[:, 0] >= 0
    lit &= lit.cumsum() <= level.rules.light
    return as_lantern(
        [tuple(p) if on else None for p, on in zip(places.tolist(), lit, strict=True)]
    )


def ground(world: World) -> Cells:
    """Where a piece can be stood on."""
    cells = np.unique(np.flatnonzero(every_phase(world)[1]) % world.size)
    return tuple(map(world.place, cells.tolist()))


def best_places(level: Scenario) -> Cells:
    """The cells of the best route, in order, without its end."""
    cells = optimal_route(best_at_the_end(level)).cells[:-1]
    return tuple(map(level.world.place, dict.fromkeys(cells)))


def brinks(world: World) -> dict[Place, Cells]:
    """For each trap or cliff, the cells from which one move ends in it."""
    outcomes, stands = every_phase(world)
    found: dict[Place, dict[Place, None]] = {}
    falls = (outcomes["event"] == Event.FALL) & stands[:, None]
    states, entered = falls.nonzero()[1] % world.size, outcomes["entered"][falls] % world.size
    for cell, trap in sorted(set(zip(states.tolist(), entered.tolist(), strict=True))):
        if world.tile(trap).traits.event == Event.FALL:
            found.setdefault(world.place(trap), {})[world.place(cell)] = None
    return {trap: tuple(cells) for trap, cells in found.items()}


def lit_by(centre: Place, cells: Cells) -> Cells:
    return tuple(cell for cell in cells if shines_on(centre, cell))


def lantern_spots(world: World, lighting: Cells) -> Cells:
    """One centre for each different patch of ground that includes any of these cells."""
    floor, wanted = ground(world), set(lighting)
    near = {(r + dr, c + dc) for r, c in wanted for dr, dc in product((-1, 0, 1), repeat=2)}
    on_map = sorted(filter(world.holds, near))
    return tuple({lit_by(centre, floor): centre for centre in on_map}.values())


def held_everywhere(level: Scenario) -> list[Settings]:
    plain = bare(level)
    return [held(plain, epsilon) for epsilon in FIXED_EPSILONS]


def _starts(level: Scenario, spread: int) -> list[int]:
    episodes = level.rules.episodes
    times = {*level.world.door_changes, *(episodes * n // spread for n in range(spread))}
    return sorted(at for at in times if at < episodes)


def bursts(level: Scenario) -> Iterator[Settings]:
    episodes, plain = level.rules.episodes, bare(level)
    for start, length, strength in product(_starts(level, 5), BURST_LENGTHS, BURST_STRENGTHS):
        end = min(episodes, start + max(1, round(length * episodes)))
        yield replace(plain, schedule=((start, strength), (end, 0.0)))


def random_placings(level: Scenario, placings: int) -> Iterator[Settings]:
    """The whole stock, with any other knob as in the solution."""
    random, floor = np.random.default_rng(level.rules.seed), ground(level.world)
    episodes, solved = level.rules.episodes, level.solved
    stock = {piece: stock_of(level, piece) for piece in level.rules.pieces}

    def cells(most: int) -> Cells:
        return tuple(floor[n] for n in random.permutation(len(floor))[:most])

    def sweep(light: int) -> Lantern:
        light = max(1, min(light, episodes))
        start = int(random.integers(episodes - light + 1))
        stops = cells(int(random.integers(min(MOST_STOPS, light))) + 1)
        moves = ((start + light * n // len(stops), *place) for n, place in enumerate(stops))
        return (*moves, (start + light,))

    for _ in range(placings):
        placed: dict[str, Any] = {
            piece: (sweep if piece == "lantern" else cells)(count) for piece, count in stock.items()
        }
        yield replace(solved, **placed)


def _spark_recipes(level: Scenario) -> Iterator[tuple[Recipe, Cells]]:
    world, stock, route = level.world, stock_of(level, "sparks"), best_places(level)
    doors = [p for p in ground(world) if world.tile(world.cell(p)).kind == Kind.DOOR]
    if doors:
        yield Recipe.DOORS, tuple(sorted(doors, key=lambda door: door not in route)[:stock])
    yield Recipe.ROUTE, route[:stock]
    spread = np.linspace(0, len(route) - 1, min(stock, len(route))).round().astype(int)
    yield Recipe.ROUTE, tuple(route[n] for n in spread)


def _pad_recipes(level: Scenario) -> Iterator[Cells]:
    """On every side of each trap, or on one: the best route's, if it passes."""
    sides, route = brinks(level.world).values(), best_places(level)
    every = [cell for cells in sides for cell in cells]
    one_each = [min(cells, key=lambda cell: cell not in route) for cells in sides]
    for pads in (tuple(dict.fromkeys(cells)) for cells in (every, one_each)):
        if pads and len(pads) <= stock_of(level, "calm"):
            yield pads


def _parked(level: Scenario) -> Iterator[Lantern]:
    light = min(stock_of(level, "lantern"), level.rules.episodes)
    starts = {*_starts(level, 2), *(move[0] for move in level.solved.lantern[:1])}
    spots = lantern_spots(level.world, best_places(level))
    for length, start, spot in product(PARKED_LENGTHS, sorted(starts), spots):
        yield (start, *spot), (start + max(1, round(length * light)),)


def recipes(level: Scenario) -> Iterator[tuple[Recipe, Settings]]:
    """Each that the stock allows. Pads are tried under any ε, alone and with each of the others."""
    rules, plain = level.rules, bare(level)
    lazy: list[tuple[Recipe, Settings]] = []
    if "sparks" in rules.knobs:
        lazy += [(recipe, replace(plain, sparks=cells)) for recipe, cells in _spark_recipes(level)]
    if "lantern" in rules.knobs:
        lazy += [(Recipe.PARKED, replace(plain, lantern=moves)) for moves in _parked(level)]
    yield from lazy
    for pads in _pad_recipes(level) if "calm" in rules.knobs else ():
        padded = replace(plain, calm=pads)
        yield Recipe.TRAPS, padded
        for epsilon in FIXED_EPSILONS if "epsilon" in rules.knobs else ():
            yield Recipe.TRAPS, replace(padded, epsilon=epsilon)
        yield from ((recipe, replace(settings, calm=pads)) for recipe, settings in lazy)
