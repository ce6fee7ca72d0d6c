"""The editor's tools, and the tray from which one is picked. Each kind of tile is a tool."""

from enum import Enum, auto

import pygame

from qgame.board import patrols
from qgame.board.pieces import piece_art
from qgame.board.tile_art import tile_art
from qgame.text.tiles import TILE_WORDS
from qgame.ui import theme
from qgame.ui.inputs import SHIFT
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui
from qgame.world.tiles import Kind

ACROSS = 6


class Aid(Enum):
    """The tools that paint no tile. A piece's name is that of its setting."""

    INSPECT = auto()
    START = auto()
    PATROL = auto()
    SPARKS = auto()
    CALM = auto()
    LANTERN = auto()


Tool = Kind | Aid
PIECE_TOOLS = (Aid.SPARKS, Aid.CALM, Aid.LANTERN)
WORDS: dict[Tool, tuple[str, str]] = {kind: words[:2] for kind, words in TILE_WORDS.items()}
WORDS |= {
    Aid.INSPECT: ("Inspect", "Click a cell to see its Q-values"),
    Aid.START: ("Start", "Where each episode begins"),
    Aid.PATROL: ("Patrol", "A trap that walks a beat"),
    Aid.SPARKS: ("Spark", "ε is 1 on its cell"),
    Aid.CALM: ("Pad", "ε is 0 on its cell"),
    Aid.LANTERN: ("Lantern", "ε is 1 on the 3 × 3 cells in its light"),
}
_NUMBERED: list[Tool] = [Aid.INSPECT, *list(Kind)[:2], Aid.START, Kind.GOAL, Kind.TRAP]
_NUMBERED += [kind for kind in Kind if kind not in _NUMBERED]
KEYS = {tool: pygame.K_1 + n % 9 + SHIFT * (n // 9) for n, tool in enumerate(_NUMBERED)}
KEYS |= dict(zip((Aid.PATROL, *PIECE_TOOLS), map(ord, "pscl"), strict=True))


def draw_tray(ui: Ui, chosen: Tool) -> Tool:
    places: list[Box] = []
    for tool, key in KEYS.items():
        places = places or ui.row(48, 4).columns(*[1] * ACROSS, gap=4)
        label, tip = WORDS[tool]
        widget = ui.interact(label, places.pop(0), key=key, tip=tip)
        chosen = tool if widget.clicked else chosen
        ink, inside = ui.plate(widget, chosen=tool == chosen), widget.box.inset(2)
        ui.text(label, inside.cut_bottom(16, 0), theme.CAPTION, ink, "centre")
        if tool == Aid.INSPECT:
            ui.icon("inspect", inside.centre, 22)
        else:
            ui.picture(_art(tool, ui.px(27)), inside.centre)
    ui.row(0, 4)
    return chosen


def _art(tool: Tool, size: int) -> pygame.Surface:
    if tool == Aid.PATROL:
        return patrols.creature(size)
    return (piece_art if tool in PIECE_TOOLS else tile_art)(tool.name.lower(), size)
