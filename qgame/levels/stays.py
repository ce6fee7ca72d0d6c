"""Where the lantern stood in a try, and in what order."""

from itertools import groupby
from typing import NamedTuple

from qgame.learning.exploration import REACH, lantern_places
from qgame.learning.settings import Lantern
from qgame.world.world import Place

LEAST_STAY = 6  # Episodes. A drag passes over a cell in fewer.


class Stay(NamedTuple):
    number: int  # From 1.
    place: Place
    first: int
    until: int

    @property
    def lit(self) -> set[Place]:
        """It may reach past the edge of the board."""
        (row, column), reach = self.place, range(-REACH, REACH + 1)
        return {(row + down, column + across) for down in reach for across in reach}


def stays_of(moves: Lantern, episodes: int) -> list[Stay]:
    stays: list[Stay] = []
    first = 0
    for (row, column), same in groupby(lantern_places(moves, 0, episodes).tolist()):
        until = first + len(list(same))
        if row >= 0 and until - first >= LEAST_STAY:
            stays.append(Stay(len(stays) + 1, (row, column), first, until))
        first = until
    return stays
