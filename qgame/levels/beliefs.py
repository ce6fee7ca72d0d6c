"""The squad's beliefs that are worth marking on a board: false walls, and cold ground."""

import math

import numpy as np

from qgame.levels.snapshot import Snapshot
from qgame.world.states import per_cell, space_of
from qgame.world.tiles import Kind
from qgame.world.world import World


def false_walls(world: World, now: Snapshot) -> list[int]:
    """Doors that have opened and that most have tried, though few have been through."""
    if not world.door_changes:
        return []
    opinion = now.opinion
    entered = space_of(world, now.episode - 1).outcomes["entered"][: world.size] % world.size
    doors = per_cell(world, lambda tile: tile.opens_at > 0)
    known = ~np.isnan(opinion.values)
    barred = (doors & ~known)[entered] & known[:, None] & opinion.tried
    return sorted(set(entered[barred].tolist()))


def frosted(world: World, now: Snapshot) -> set[int]:
    """A cold cell by itself says nothing, unless a way out of it is about to open."""
    cold = set(np.flatnonzero(now.cold.any(axis=0)).tolist())
    links = (*now.flow.onward, *now.flow.to_and_fro)
    joined = {cell for link in links if cold.issuperset(link) for cell in link}
    gates = np.flatnonzero(per_cell(world, lambda tile: tile.kind in (Kind.DOOR, Kind.LOCK)))
    places = [world.place(gate) for gate in gates.tolist()]
    alone = cold - joined
    return joined | {c for c in alone if any(math.dist(world.place(c), at) <= 1 for at in places)}
