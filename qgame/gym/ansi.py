"""A state of a world, drawn in characters."""

from qgame.world.tiles import Kind
from qgame.world.world import World

FLOOR, PATROL = ".", "*"


def board_text(world: World, state: int, episode: int) -> str:
    """The map's letters, with the agent in brackets. What is open or taken shows as floor."""
    here, keys, tick = world.decode(state)
    held = world.held(keys)
    gone = {
        letter
        for letter, tile in world.tiles_in_use.items()
        if (tile.kind in (Kind.DOOR, Kind.LOCK) and not tile.blocks(episode, held))
        or (tile.kind == Kind.KEY and tile.pair in held)
    }
    marks = [FLOOR if letter in gone else letter for letter in world.letters]
    for path in world.patrols:
        marks[world.cell(path[tick % len(path)])] = PATROL
    cells = [f"[{mark}]" if cell == here else f" {mark} " for cell, mark in enumerate(marks)]
    rows = (cells[first : first + world.width] for first in range(0, world.size, world.width))
    return "".join("".join(row).rstrip() + "\n" for row in rows)
