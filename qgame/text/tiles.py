"""What each kind of tile is called, and what it does."""

from typing import NamedTuple

from qgame.text.basics import listed
from qgame.world.tiles import Kind
from qgame.world.world import World


class TileWords(NamedTuple):
    name: str
    tip: str  # In the editor.
    without_q: str = ""  # In the inspector, where nobody stands. {} is what it pays.


_ENDS = "Entering it pays {} and ends the episode, so it has no Q-values."
TILE_WORDS = {
    Kind.FLOOR: TileWords("Floor", "Plain ground; also rubs out"),
    Kind.WALL: TileWords(
        "Wall", "Blocks the way", "A wall. Walking into it leaves the agent where it was."
    ),
    Kind.GOAL: TileWords("Goal", "Pays, and ends the episode", f"A goal. {_ENDS}"),
    Kind.BAIT: TileWords("Bait", "A small prize that ends the episode", f"Bait. {_ENDS}"),
    Kind.TRAP: TileWords("Trap", "A fall, which ends the episode", f"A trap. {_ENDS}"),
    Kind.CLIFF: TileWords(
        "Cliff",
        "A fall, which sends the agent back to the start",
        "A cliff. Entering it pays {} and sends the agent back to the start.",
    ),
    Kind.DOOR: TileWords(
        "Door", "A wall until the episode in which it opens", "A shut door: a wall for now."
    ),
    Kind.KEY: TileWords(
        "Key",
        "Opens the locks of its colour, for the rest of the episode",
        "A key. Landing here takes it, so the agent is never here without it.",
    ),
    Kind.LOCK: TileWords(
        "Lock", "A wall, except to an agent with its key", "A lock: a wall without its key."
    ),
    Kind.PORTAL: TileWords("Portal", "The next move, whichever it is, lands on its exit"),
    Kind.WIND: TileWords("Wind", "Pushes the agent after each move from it"),
}


def keys_words(world: World, keys: int) -> str:
    """Such as "the red key and the blue key"."""
    return (
        listed([f"the {pair} key" if pair else "the key" for pair in world.held(keys)]) or "no key"
    )
