"""Floor plans for generated worlds: walls, floor and chasms, each with some symmetry.

A plan has odd sides, so that it has a middle row and a middle column.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Plan: TypeAlias = NDArray[np.str_]
Item = TypeVar("Item")
FLOOR, WALL, TRAP = ".", "#", "T"


def pick(random: Generator, items: Sequence[Item]) -> Item:
    return items[int(random.integers(len(items)))]


def _mirrored(plan: Plan) -> Plan:
    """The top half, reflected onto the bottom."""
    half = len(plan) // 2
    plan[half + 1 :] = plan[:half][::-1]
    return plan


def _quartered(plan: Plan) -> Plan:
    """The top left quarter, reflected onto the other three."""
    return _mirrored(_mirrored(plan).T).T


def _bays(random: Generator, width: int, narrowest: int, widest: int) -> list[tuple[int, int]]:
    """Ranges of columns that fill the width, with one column between each and the next."""
    while True:
        bays, left = [], 0
        while left < width:
            right = left + int(random.integers(narrowest, widest + 1))
            bays.append((left, right))
            left = right + 1
        if left == width + 1 and len(bays) > 1:
            return bays


def rooms(random: Generator, plan: Plan) -> Plan:
    """A row of rooms, joined by one doorway or a pair."""
    middle, width = len(plan) // 2, plan.shape[1]
    for left, right in _bays(random, width, 2, 5):
        room, centre = plan[:, left:right], (right - left) // 2
        odd = (right - left) % 2
        match random.integers(4):
            case 0:
                room[0] = WALL
            case 1 if odd:
                room[0, [0, -1]] = WALL
            case 2 if odd:
                room[pick(random, (1, middle)), centre] = WALL
            case 3 if right - left > 2:
                room[middle - int(random.integers(middle - 1)) : middle + 1, 1:-1] = WALL
        if right < width:
            plan[:, right] = WALL
            plan[pick(random, (middle, *range(1, middle + 1))), right] = FLOOR
    return _mirrored(plan)


def quarters(random: Generator, plan: Plan) -> Plan:
    """Four rooms round a cross of walls, sometimes with a lobby where they meet."""
    row, column = len(plan) // 2, plan.shape[1] // 2
    plan[row], plan[:, column] = WALL, WALL
    plan[row, random.integers(column - 1)] = FLOOR
    plan[random.integers(max(1, row - 1)), column] = FLOOR
    if row > 2 and random.random() < 0.4:
        plan[row - 1 : row + 1, column - 1 : column + 1] = FLOOR
        plan[row, column] = pick(random, (FLOOR, WALL, TRAP))
    if row > 2 and column > 3 and random.random() < 0.6:
        plan[1, 1 : int(random.integers(2, column - 1))] = WALL
    elif random.random() < 0.5:
        plan[0, 0] = WALL
    return _quartered(plan)


def bridges(random: Generator, plan: Plan) -> Plan:
    """Islands, with chasms between them and bridges over those."""
    middle, width = len(plan) // 2, plan.shape[1]
    for left, right in _bays(random, width, 2, 5):
        if random.random() < 0.5:
            plan[0, left:right] = WALL
        elif right - left > 2:
            plan[0, [left, right - 1]] = WALL
        if right < width:
            crossing = pick(random, (middle, *range(1, middle + 1)))
            plan[:, right] = np.where(abs(np.arange(len(plan)) - crossing) <= 1, TRAP, WALL)
            plan[crossing, right] = FLOOR
    return _mirrored(plan)


def courtyard(random: Generator, plan: Plan) -> Plan:
    """A walk round a walled court."""
    row, column = len(plan) // 2, plan.shape[1] // 2
    left = pick(random, (1, 2)) if column > 3 else 1
    plan[1:, left:] = WALL
    plan[2:, left + 1 :] = FLOOR
    gates = [(row, left), (1, column), (1, int(random.integers(left + 1, column + 1)))]
    for gate in random.permutation(3)[: random.integers(1, 3)]:
        plan[gates[gate]] = FLOOR
    if left == 2:
        plan[0, 0] = WALL
    if row > 2 and random.random() < 0.7:
        plan[row, pick(random, range(left + 2, column + 1)) : column + 1] = WALL
    return _quartered(plan)


def gallery(random: Generator, plan: Plan) -> Plan:
    """One long corridor, with alcoves and loops off both sides."""
    middle, width = len(plan) // 2, plan.shape[1]
    plan[:middle] = WALL
    for column in range(int(random.integers(2)), width, 2):
        top = int(random.integers(middle))
        plan[top:middle, column] = FLOOR
        if top < middle - 1 and column + 2 < width and random.random() < 0.45:
            plan[top, column : column + 3] = plan[top:middle, column + 2] = FLOOR
            plan[middle, column + 1] = pick(random, (FLOOR, WALL))
    return _mirrored(plan)


def streets(random: Generator, plan: Plan) -> Plan:
    """A town of blocks, with some of its streets built over."""
    plan[1::2, 1::2] = WALL
    rows, columns = np.indices(plan.shape)
    plan[((rows + columns) % 2 == 1) & (random.random(plan.shape) < 0.2)] = WALL
    return _quartered(plan)


def switchback(random: Generator, plan: Plan) -> Plan:
    """Baffles from the top and the bottom in turn."""
    height, width = plan.shape
    lane = pick(random, [lane for lane in (1, 2, 3, 4) if (width + 1) % (lane + 1) == 0] or [2])
    reach = int(random.integers(height // 2 + 1, height))
    for n, column in enumerate(range(lane, width - 1, lane + 1)):
        (plan[::-1] if n % 2 else plan)[:reach, column] = WALL
    return plan


def rotunda(random: Generator, plan: Plan) -> Plan:
    """A hall with its corners cut off, round a diamond or a ring of pillars."""
    row, column = len(plan) // 2, plan.shape[1] // 2
    rows, columns = np.indices(plan.shape)
    plan[rows + columns < random.integers(2, row + 1)] = WALL
    from_centre = abs(rows - row) + abs(columns - column)
    if random.random() < 0.5:
        plan[from_centre < random.integers(1, row + 1)] = WALL
        plan[row, pick(random, range(2, column + 1)) : column + 1] = WALL
    else:
        plan[(rows % 2 != row % 2) & (columns % 2 != column % 2) & (from_centre <= row + 1)] = WALL
    return _quartered(plan)


@dataclass(frozen=True)
class Family:
    draw: Callable[[Generator, Plan], Plan]
    names: tuple[str, ...]

    def plan(self, random: Generator, width: int, height: int) -> Plan:
        return self.draw(random, np.full((height, width), FLOOR))


FAMILIES = (
    Family(rooms, ("Rooms", "Chambers", "Halls")),
    Family(quarters, ("Quarters", "Manor", "Keep")),
    Family(bridges, ("Bridges", "Islands", "Crossing")),
    Family(courtyard, ("Courtyard", "Cloister", "Citadel")),
    Family(gallery, ("Gallery", "Arcade", "Catacombs")),
    Family(streets, ("Streets", "Alleys", "Market")),
    Family(switchback, ("Switchback", "Bends", "Pass")),
    Family(rotunda, ("Rotunda", "Temple", "Arena")),
)
