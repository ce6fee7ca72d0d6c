"""Random worlds that can be won: rooms and walls, some pits, and a goal far from the start."""

import math
from dataclasses import replace
from random import Random

from qgame.base.limits import InputError
from qgame.world.editing import with_room_for
from qgame.world.tiles import MAX_REWARD, STANDARD_TILES, Tile
from qgame.world.world import World

GAMMA = 0.95  # The default discount.
CELLS_PER_PIT = 22
WALL_PER_GAP = 9
STEPS_PER_ROUTE_STEP = 4
OPEN = ".S"


def random_world(like: World, seed: int) -> World:
    """A new map of the size and physics of `like`. Every floor cell can be reached."""
    if like.size < 2:
        raise InputError("A world needs two cells at least: one for the start, one for the goal.")
    random = Random(seed)
    plan = _Plan(like.width, like.height, random)
    plan.divide(range(like.height), range(like.width))
    start = plan.at(random.choice((0, like.height - 1)), random.choice((0, like.width - 1)))
    plan.letters[start] = "S"
    for _ in range(like.size // CELLS_PER_PIT):
        plan.dig_pit()

    distances = plan.distances(start)
    route = plan.route_to(next(reversed(distances)), distances)
    plan.letters[route[0]] = "G"  # The farthest cell is on the way to no other.
    wandering = like.step_reward / (1 - GAMMA)
    tiles = _tiles(wandering)

    def worth(letter: str, cell: int) -> float:
        return (like.pays(tiles[letter]) - wandering) * GAMMA ** distances[cell]

    if like.slip:
        plan.fill_pits_beside(route)
    elif random.random() < 0.5:
        best = worth("G", route[0])
        aside = sorted(distances.keys() - set(route))
        plan.lay_bait([cell for cell in aside if worth("B", cell) < 0.8 * best])
    used = tuple((letter, tile) for letter, tile in tiles.items() if letter in plan.letters)
    world = replace(like, rows=plan.rows(), tiles=used, patrols=())
    return with_room_for(world, STEPS_PER_ROUTE_STEP * (len(route) - 1))


def _tiles(wandering: float) -> dict[str, Tile]:
    """Whatever a step pays, the goal must beat wandering for ever, and a trap must not."""
    tiles = {letter: STANDARD_TILES[letter] for letter in "GTB"}
    if abs(wandering) > 0.9:
        letter = "G" if wandering > 0 else "T"
        stake = min(math.ceil(1.2 * abs(wandering)), MAX_REWARD)
        tiles[letter] = replace(tiles[letter], reward=math.copysign(stake, wandering))
    return tiles


class _Plan:
    """A map being drawn, inside a border of wall so that every cell has eight neighbours."""

    def __init__(self, width: int, height: int, random: Random) -> None:
        self.width, self.height, self.random = width, height, random
        self.stride = down = width + 2
        self.letters = list("#" * down + f"#{'.' * width}#" * height + "#" * down)
        self.sides = (-down, 1, down, -1)
        self.corners = (1 - down, 1 + down, down - 1, -down - 1)  # Each is after its side.

    def at(self, row: int, column: int) -> int:
        return (row + 1) * self.stride + column + 1

    def rows(self) -> tuple[str, ...]:
        firsts = (self.at(row, 0) for row in range(self.height))
        return tuple("".join(self.letters[first : first + self.width]) for first in firsts)

    def divide(self, rows: range, columns: range) -> None:
        """Split a room in two with a wall that has gaps, then split each half."""
        random = self.random
        upright = len(columns) + random.random() > len(rows) + 0.5
        across, along = (columns, rows) if upright else (rows, columns)
        room = random.randint(3, 6) + min(self.width, self.height) // 12
        if len(across) < 5 or len(along) < 2 or (len(across) <= room and len(along) < self.height):
            return

        def cell(line: int, place: int) -> int:
            return self.at(place, line) if upright else self.at(line, place)

        margin = max(2, len(across) // 4)
        line = random.choice(across[margin:-margin])
        wall = [cell(line, place) for place in along]
        gaps = set()
        for _ in range(1 + (len(wall) + random.randrange(WALL_PER_GAP)) // WALL_PER_GAP):
            first = random.randrange(len(wall))
            gaps.update(wall[first : first + random.randint(1, min(2, len(wall) // 2))])
        for end, beyond in ((wall[0], along.start - 1), (wall[-1], along.stop)):
            if self.letters[cell(line, beyond)] == ".":  # Keep clear of an earlier wall's gap.
                gaps.add(end)
        for brick in set(wall) - gaps:
            self.letters[brick] = "#"
        for half in (range(across.start, line), range(line + 1, across.stop)):
            self.divide(*((rows, half) if upright else (half, columns)))

    def dig_pit(self) -> None:
        """A short, straight run of traps."""
        random = self.random
        for _ in range(5):
            cell = self.at(random.randrange(self.height), random.randrange(self.width))
            if self.can_block(cell):
                break
        side = random.choice(self.sides)
        for _ in range(random.choice((1, 1, 2, 2, 3))):
            if not self.can_block(cell):
                return
            self.letters[cell] = "T"
            cell += side

    def fill_pits_beside(self, route: list[int]) -> None:
        for cell in route:
            for side in self.sides:
                if self.letters[cell + side] == "T":
                    self.letters[cell + side] = "."

    def lay_bait(self, cells: list[int]) -> None:
        """In the snuggest of a few of `cells`."""
        few = self.random.sample(cells, min(len(cells), 12))
        if free := [cell for cell in few if self.can_block(cell)]:
            self.letters[min(free, key=lambda cell: sum(self._open(cell, self.sides)))] = "B"

    def can_block(self, cell: int) -> bool:
        """Whether this is floor whose open sides stay joined round it."""
        if self.letters[cell] != ".":
            return False
        sides, corners = self._open(cell, self.sides), self._open(cell, self.corners)
        joins = sum(sides[n - 1] and corners[n - 1] and sides[n] for n in range(4))
        return any(sides) and sum(sides) - joins <= 1

    def distances(self, start: int) -> dict[int, int]:
        """Steps to each floor cell, nearest first."""
        distances, queue = {start: 0}, [start]
        for cell in queue:
            for side in self.sides:
                if self.letters[after := cell + side] == "." and after not in distances:
                    distances[after] = distances[cell] + 1
                    queue.append(after)
        return distances

    def route_to(self, cell: int, distances: dict[int, int]) -> list[int]:
        """A shortest route, from `cell` back to the start."""
        route = [cell]
        for nearer in reversed(range(distances[cell])):
            cell += next(side for side in self.sides if distances.get(cell + side) == nearer)
            route.append(cell)
        return route

    def _open(self, cell: int, offsets: tuple[int, ...]) -> list[bool]:
        return [self.letters[cell + offset] in OPEN for offset in offsets]
