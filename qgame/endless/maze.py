"""The maze as a string of letters, row by row.

Rooms lie at odd rows and columns. Between two rooms is a slot, which is a wall or a passage. Gems
and traps take the place of walls, so that neither can ever block a way.
"""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

from qgame.world.tiles import Kind, Tile
from qgame.world.world import World

WIDTH, HEIGHT = 23, 13
SIZE = WIDTH * HEIGHT
MOVES = (-WIDTH, 1, WIDTH, -1)
WALL, FLOOR, START, TRAP, HOME_GEM = "#.STG"
GEMS = {
    HOME_GEM: 10,
    "a": 12,
    "b": 15,
    "c": 20,
    "d": 25,
    "e": 30,
    "f": 35,
    "g": 40,
    "h": 45,
    "i": 50,
}
STEP_REWARD = -0.001
# Just worse than wandering for ever. Traces would pass a large loss back onto the route, and an
# agent that never explores would then shun it for good.
FALL_REWARD = -0.02
LONGEST_TRIP = 400
TRUNK = range(65, 70)  # Steps from the start to the home gem, with every door shut.
DRIFTED_TRUNK = range(61, 72)  # Once gates have moved it.
GEM_GROUND = 46  # Steps along the trunk. A gem that is nearer leaves no room for shortcuts.

Route = tuple[int, ...]  # Cells, in the order in which they are walked.

_TILES = (
    *((letter, Tile(Kind.GOAL, float(worth))) for letter, worth in GEMS.items()),
    (TRAP, Tile(Kind.TRAP, FALL_REWARD)),
)
ROOMS = tuple(r * WIDTH + c for r in range(1, HEIGHT, 2) for c in range(1, WIDTH, 2))
# The two rooms that each slot joins.
SLOTS = {
    room + move: (room, room + 2 * move)
    for room in ROOMS
    for move in (1, WIDTH)
    if room + 2 * move in ROOMS
}


def world_of(maze: str) -> World:
    rows = tuple(maze[first : first + WIDTH] for first in range(0, SIZE, WIDTH))
    return World(rows, _TILES, STEP_REWARD, max_steps=LONGEST_TRIP)


def changed(maze: str, letters: Mapping[int, str]) -> str:
    for cell, letter in letters.items():
        maze = maze[:cell] + letter + maze[cell + 1 :]
    return maze


def is_ground(maze: str, cell: int) -> bool:
    return maze[cell] in (FLOOR, START)


@lru_cache(maxsize=8)
def red_cells(maze: str) -> frozenset[int]:
    """The ground from which a random move can be a fall."""
    traps = (cell for cell, letter in enumerate(maze) if letter == TRAP)
    return frozenset(cell for trap in traps for cell in beside(trap) if is_ground(maze, cell))


def pay_of(maze: str, route: Route) -> float:
    """For each step."""
    return GEMS.get(maze[route[-1]], 0) / (len(route) - 1) if route else 0.0


@cache
def beside(cell: int) -> tuple[int, ...]:
    return tuple(other for other in square(cell, 1) if other - cell in MOVES)


def apart(one: int, other: int) -> int:
    """Steps, if there were no walls."""
    return abs(one // WIDTH - other // WIDTH) + abs(one % WIDTH - other % WIDTH)


def square(centre: int, reach: int) -> list[int]:
    row, column = divmod(centre, WIDTH)
    rows = range(max(0, row - reach), min(HEIGHT, row + reach + 1))
    columns = range(max(0, column - reach), min(WIDTH, column + reach + 1))
    return [r * WIDTH + c for r in rows for c in columns]


def distances(maze: str, sources: Iterable[int]) -> dict[int, int]:
    """Steps from the nearest of some ground cells to all the ground and gems in reach of them."""
    steps = dict.fromkeys(sources, 0)
    queue = list(steps)
    for cell in queue:
        for move in MOVES:
            if (ahead := cell + move) not in steps and maze[ahead] not in (WALL, TRAP):
                steps[ahead] = steps[cell] + 1
                if maze[ahead] not in GEMS:
                    queue.append(ahead)
    return steps


def way(maze: str, source: int, target: int) -> Route:
    """A shortest one, with both of its ends."""
    steps, cells = distances(maze, [source]), [target]
    while cells[-1] != source:
        nearer = (cell for cell in beside(cells[-1]) if steps.get(cell) == steps[cells[-1]] - 1)
        cells.append(next(cell for cell in nearer if is_ground(maze, cell)))
    return tuple(cells[::-1])


def trunk_of(maze: str) -> Route:
    return way(maze, maze.index(START), maze.index(HOME_GEM))


def savings(maze: str, route: Route) -> dict[int, int]:
    """The steps that a door would save, for each wall that has the route on both sides."""
    order = {cell: n for n, cell in enumerate(route)}
    return {
        slot: abs(order[a] - order[b]) - 2
        for slot, (a, b) in SLOTS.items()
        if maze[slot] == WALL and a in order and b in order
    }


def by_door(route: Route, trail: Route) -> Route:
    """As it would run by a trail that leaves it and comes back. Empty if the trail does not."""
    if trail[0] not in route or trail[-1] not in route[(leaves := route.index(trail[0])) :]:
        return ()
    return route[:leaves] + trail + route[route.index(trail[-1]) + 1 :]


def open_part(maze: str, route: Route) -> Route:
    """Up to the first cell that has become a wall or a trap."""
    shut = (n for n, cell in enumerate(route) if maze[cell] in (WALL, TRAP))
    return route[: next(shut, len(route))]


def is_open(maze: str, route: Route) -> bool:
    return open_part(maze, route) == route


def turning(maze: str) -> dict[int, str]:
    """The letters by which the start and the home gem change sides."""
    start, home = maze.index(START), maze.index(HOME_GEM)
    inwards = 1 if home % WIDTH == 0 else -1
    return {start: FLOOR, home: WALL, home + inwards: START, start + inwards: HOME_GEM}


class Winding(NamedTuple):
    """How a trunk must double back, so that one maze offers about as much as another."""

    doors: int  # Before the rich gems: so many walls,
    saving: range  # each of which would save so many steps.
    most_saved: int  # By any wall.
    columns: int  # That it crosses early.
    clearance: int  # From the start to where the rich gems lie, as the crow flies.
    both_ways: bool = False  # For a river that will turn round.

    def fits(self, maze: str) -> bool:
        return self._fits_one_way(maze) and (
            not self.both_ways or self._fits_one_way(changed(maze, turning(maze)))
        )

    def _fits_one_way(self, maze: str) -> bool:
        trunk = trunk_of(maze)
        early = trunk[:54]  # Rich gems lie beyond.
        return (
            sum(steps in self.saving for steps in savings(maze, early).values()) >= self.doors
            and 1 + max(abs(cell % WIDTH - early[0] % WIDTH) for cell in early) >= self.columns
            and max(savings(maze, trunk).values()) <= self.most_saved
            and min(apart(trunk[0], cell) for cell in trunk[GEM_GROUND:]) >= self.clearance
        )


def first_maze(luck: Random, winding: Winding) -> str:
    """One way joins any two rooms. The start is on one side, and the home gem on the other."""
    while True:
        start = luck.choice(ROOMS[:: WIDTH // 2])
        letters, path, steps = {start: START}, [start], {start: 0}
        while path:
            ahead = [m for m in MOVES if path[-1] + m in SLOTS and path[-1] + 2 * m not in letters]
            if not ahead:
                path.pop()
                continue
            move = luck.choice(ahead)
            letters |= {path[-1] + move: FLOOR, path[-1] + 2 * move: FLOOR}
            path.append(path[-1] + 2 * move)
            steps[path[-1]] = 2 * len(path) - 2
        for row in luck.sample(range(1, HEIGHT, 2), HEIGHT // 2):
            if steps[(home := (row + 1) * WIDTH - 1) - 1] + 1 not in TRUNK:
                continue
            if winding.fits(maze := changed(WALL * SIZE, letters | {home: HOME_GEM})):
                rows = (maze[first : first + WIDTH] for first in range(0, SIZE, WIDTH))
                return "".join(row[::-1] for row in rows) if luck.random() < 0.5 else maze
