"""Putting a start, prizes, a door and traps on a floor plan, where a designer might."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from numpy.random import Generator

from qgame.endless.floor_plans import FLOOR, TRAP, WALL, Plan, pick
from qgame.world.tiles import OFFSETS

Spot = tuple[int, int]
TREASURE = "a"
WALKABLE = FLOOR + "SD"
MOST_DOORWAYS = 12


class Door(Enum):
    GATE = auto()  # The only way to the goal.
    SHORTCUT = auto()
    VAULT = auto()  # The only way to a treasure that is worth more than the goal.


@dataclass(frozen=True)
class Furniture:
    route: int  # The fewest steps to the best prize, at least.
    traps: int
    bait: bool
    door: Door | None


class NoRoomError(Exception):
    """This plan has no place for a piece."""


def furnish(random: Generator, plan: Plan, wanted: Furniture) -> tuple[str, ...]:
    """The rows of a map on which every floor tile and prize can be reached."""
    site = _Site(random, plan)
    site.start = site.put("S", site.landmarks())
    steps = site.steps()
    if max(steps.values()) < wanted.route:
        raise NoRoomError
    far = [spot for spot in site.landmarks() if 0 <= steps.get(spot, 0) - wanted.route <= 3]
    best = site.put(TREASURE if wanted.door == Door.VAULT else "G", far)
    if wanted.door:
        site.hang_door(best, wanted.door == Door.SHORTCUT)
    if wanted.door == Door.VAULT:
        site.put("G", site.aside(best, 4, wanted.route))
    if wanted.bait:
        site.put("B", site.aside(best, 2, max(3, wanted.route - 3)))
    site.dig(wanted.traps)
    return tuple("".join(row) for row in site.rows)


class _Site:
    def __init__(self, random: Generator, plan: Plan) -> None:
        self.random, self.rows = random, plan.tolist()
        self.height, self.width = plan.shape
        self.spots = [(row, column) for row in range(self.height) for column in range(self.width)]
        self.flipped = bool(np.array_equal(plan, plan[::-1]))
        self.start = (0, 0)

    def __getitem__(self, spot: Spot) -> str:
        row, column = spot
        inside = 0 <= row < self.height and 0 <= column < self.width
        return self.rows[row][column] if inside else WALL

    def __setitem__(self, spot: Spot, letter: str) -> None:
        self.rows[spot[0]][spot[1]] = letter

    def shuffled(self, spots: list[Spot]) -> list[Spot]:
        return [spots[n] for n in self.random.permutation(len(spots))]

    def openings(self, spot: Spot) -> list[bool]:
        """Whether there is floor above, to the right, below and to the left."""
        return [self[near] in WALKABLE for near in _around(spot)]

    def steps(self, source: Spot | None = None, through: str = WALKABLE) -> dict[Spot, int]:
        """The distance to each tile that can be entered."""
        steps = {source or self.start: 0}
        queue = list(steps)
        for spot in queue:
            for near in _around(spot):
                if near not in steps and (letter := self[near]) != WALL:
                    steps[near] = steps[spot] + 1
                    if letter in through:
                        queue.append(near)
        return steps

    def is_whole(self) -> bool:
        steps = self.steps()
        return all(spot in steps for spot in self.spots if self[spot] not in WALL + TRAP)

    def landmarks(self) -> list[Spot]:
        """Dead ends, corners, the centre and the ends of the middle row."""

        def stands_out(spot: Spot) -> bool:
            up, right, down, left = self.openings(spot)
            on_axis = spot[0] == self.height // 2 and (left != right or spot[1] == self.width // 2)
            return on_axis or not ((up and down) or (left and right))

        return [spot for spot in self.spots if self[spot] == FLOOR and stands_out(spot)]

    def aside(self, best: Spot, nearest: int, furthest: int) -> list[Spot]:
        """Landmarks this far from the start, on its side of any door and off the best route."""
        here, there = self.steps(through=FLOOR), self.steps(best)
        return [
            spot
            for spot in self.landmarks()
            if nearest <= here.get(spot, 0) <= furthest
            and here[spot] + there.get(spot, 0) > there[self.start]
        ]

    def put(self, letter: str, spots: list[Spot]) -> Spot:
        for spot in self.shuffled(spots)[:4]:
            if self.change({spot: letter}, lambda: letter == "S" or self.is_whole()):
                return spot
        raise NoRoomError

    def twin(self, spot: Spot) -> Spot:
        """The spot that the plan's symmetry pairs with this one."""
        row, column = spot
        return self.height - 1 - row, column if self.flipped else self.width - 1 - column

    def change(self, letters: dict[Spot, str], good: Callable[[], bool]) -> bool:
        """Write these letters, and keep them only if the result is good."""
        before = {spot: self[spot] for spot in letters}
        for spot, letter in letters.items():
            self[spot] = letter
        if good():
            return True
        for spot, letter in before.items():
            self[spot] = letter
        return False

    def hang_door(self, best: Spot, shortcut: bool) -> None:
        """Bar the best route: in a doorway, a pair of them or a thin wall, or at the prize."""

        def bars_the_way() -> bool:
            shut = self.steps(through=FLOOR)
            if any(self[near] == "D" for near in _around(self.start)):
                return False
            if shortcut:
                return best in shut and 4 <= self.steps()[best] <= shut[best] - 2
            return best not in shut and self.is_whole()

        passages = ([True, False, True, False], [False, True, False, True])
        kinds = FLOOR + WALL * shortcut
        spots = [s for s in self.spots if self[s] in kinds and self.openings(s) in passages]
        choices = [
            {spot: "D"} | ({self.twin(spot): "D"} if paired else {})
            for spot in self.shuffled(spots)[:MOST_DOORWAYS]
            for paired in (False, True)
            if not paired or (self.twin(spot) in spots and not shortcut)
        ]
        if not shortcut:
            beside = self.shuffled([near for near in _around(best) if self[near] == FLOOR])
            choices += [dict.fromkeys(beside, WALL) | {spot: "D"} for spot in beside]
        if not any(self.change(letters, bars_the_way) for letters in choices):
            raise NoRoomError

    def dig(self, traps: int) -> None:
        """Turn walls and nooks into traps, in pairs, until there are enough."""
        steps = self.steps()

        def blocks_nothing() -> bool:
            after = self.steps()
            return all(after.get(s) == far for s, far in steps.items() if self[s] != TRAP)

        walls = [s for s in self.spots if self[s] == WALL and sum(self.openings(s)) in (1, 2)]
        first, second = pick(self.random, ((walls, self.landmarks()), (self.landmarks(), walls)))
        spared = {near for s in self.spots if self[s] in "SD" for near in _around(s)}
        for spot in self.shuffled(first) + self.shuffled(second):
            if sum(line.count(TRAP) for line in self.rows) >= traps:
                return
            pair = {spot, self.twin(spot)}
            if not pair & spared and self[spot] == self[self.twin(spot)]:
                self.change(dict.fromkeys(pair, TRAP), blocks_nothing)


def _around(spot: Spot) -> list[Spot]:
    return [(spot[0] + down, spot[1] + across) for down, across in OFFSETS]
