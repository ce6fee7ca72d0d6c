"""What states and pieces cost a solve and a step, on worlds from fresh seeds."""

import time
from dataclasses import replace
from random import Random

import numpy as np
from common import heading, row

from qgame.learning.settings import Settings
from qgame.learning.squad import Squad
from qgame.solving.solver import solve
from qgame.world import editing
from qgame.world.random_worlds import random_world
from qgame.world.tiles import Kind, Tile
from qgame.world.world import World

SHAPES = ((90, 3, 1), (127, 2, 1), (127, 0, 4), (52, 0, 24), (36, 1, 24), (31, 3, 8))
PHYSICS = ((0.0, 0.95), (0.2, 0.95), (0.2, 0.999), (0.2, 1.0))
PORTALS, PATROLS = 6, 12
SIDE, EPISODES = 15, 200_000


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


def steps_a_second(world: World, settings: Settings, agents: int) -> float:
    squad = Squad(world, settings, agents).run(1)
    began, before = time.process_time(), squad.steps
    squad.run(EPISODES // agents)
    return (squad.steps - before) / (time.process_time() - began)


def time_steps(luck: Random) -> None:
    plain, settings = furnished(SIDE, 0, 1, luck), Settings(epsilon=0.3, decay=1)
    cells = [plain.place(cell) for cell in luck.sample(range(plain.size), 20)]
    floor = [cell for cell, letter in enumerate(plain.letters) if letter == "."]
    keyed = plain
    for n, cell in enumerate(luck.sample(floor, 3)):
        keyed = editing.paint(keyed, [cell], Tile(Kind.KEY, pair=str(n)))
    beats = tuple(tuple(map(plain.place, luck.sample(floor, 8))) for _ in range(2))
    cases = {
        "Plain": (plain, settings),
        "Sparks and pads": (plain, replace(settings, sparks=cells[:10], calm=cells[10:])),
        "A lantern": (plain, replace(settings, lantern=((0, *cells[0]),))),
        "Three keys": (keyed, settings),
        "Patrols of eight ticks": (replace(plain, patrols=beats), settings),
        "Plain, with as many states": (furnished(round(SIDE * 8**0.5), 0, 1, luck), settings),
    }
    heading(f"Steps a second on {SIDE} × {SIDE}, against a plain step", "", "One agent", "100")
    turns = [
        [[steps_a_second(*case, agents) for agents in (1, 100)] for case in cases.values()]
        for _ in range(5)
    ]
    best = np.max(turns, axis=0)
    for name, shares in zip(cases, best / best[0], strict=True):
        row(name, *(f"{share:.0%}" for share in shares))


def main() -> None:
    luck = Random()
    time_steps(luck)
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
