"""Seconds to solve worlds of about 65,000 states, from fresh seeds."""

import time
from dataclasses import replace
from random import Random

from common import heading, row

from qgame.solving.solver import solve
from qgame.world import editing
from qgame.world.random_worlds import random_world
from qgame.world.tiles import Kind, Tile
from qgame.world.world import World

SHAPES = ((90, 3, 1), (127, 2, 1), (127, 0, 4), (52, 0, 24), (36, 1, 24), (31, 3, 8))
PHYSICS = ((0.0, 0.95), (0.2, 0.95), (0.2, 0.999), (0.2, 1.0))
PORTALS, PATROLS = 6, 12


def furnished(side: int, pairs: int, period: int, luck: Random) -> World:
    blank = World(("S" + "." * (side - 1), *["." * side] * (side - 1)), slip=0.2)
    world = random_world(blank, luck.getrandbits(32))
    floor = [cell for cell, letter in enumerate(world.letters) if letter == "."]
    luck.shuffle(floor)
    tiles = [Tile(kind, pair=str(n)) for n in range(pairs) for kind in (Kind.KEY, Kind.LOCK)]
    tiles += [Tile(Kind.PORTAL, to=world.place(floor.pop())) for _ in range(PORTALS)]
    for tile in [*tiles, *[Tile(Kind.WIND, towards="left", strength=2)] * 20]:
        world = editing.paint(world, [floor.pop()], tile)
    paths = [tuple(map(world.place, luck.sample(floor, period))) for _ in range(PATROLS)]
    return replace(world, patrols=tuple(paths) if period > 1 else ())


def main() -> None:
    luck = Random()
    for period in (1, 24):  # So that compiling is not timed.
        for slip in (0.0, 0.2):
            solve(replace(furnished(30, 0, period, luck), slip=slip), 0.5)
    heading("Solving, in seconds", "", "States", *(f"slip {s:g}, γ {g:g}" for s, g in PHYSICS))
    for side, pairs, period in SHAPES:
        world, seconds = furnished(side, pairs, period, luck), []
        for slip, gamma in PHYSICS:
            began = time.process_time()
            solve(replace(world, slip=slip), gamma)
            seconds.append(f"{time.process_time() - began:.2f}")
        row(f"{side} × {side}, {pairs} keys, {period} ticks", f"{world.states:,}", *seconds)


if __name__ == "__main__":
    main()
