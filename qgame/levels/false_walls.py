"""Open doors that the squad still takes for walls."""

import numpy as np

from qgame.levels.snapshot import Snapshot
from qgame.world.states import per_cell, space_of
from qgame.world.tiles import Kind
from qgame.world.world import World


def false_walls(world: World, now: Snapshot) -> list[tuple[int, int]]:
    """Each door and the move into it, which most have tried, though few have been through."""
    if not world.door_changes:
        return []
    opinion = now.opinion
    entered = space_of(world, now.episode - 1).outcomes["entered"][: world.size] % world.size
    doors = per_cell(world, lambda tile: tile.kind == Kind.DOOR).astype(bool)
    known = ~np.isnan(opinion.values)
    barred = (doors & ~known)[entered] & known[:, None] & ~opinion.untried
    return [(int(entered[cell, way]), way) for cell, way in np.argwhere(barred).tolist()]
