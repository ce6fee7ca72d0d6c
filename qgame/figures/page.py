"""A result for a notebook, as one PNG on white: its words, its boards, and a chart."""

from collections.abc import Sequence

import pygame

from qgame.board import picture
from qgame.board.shading import Look
from qgame.learning.settings import Settings
from qgame.text.tiles import keys_words
from qgame.ui import images, sheet, text, theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

WIDTH, BOARD_HEIGHT, LARGEST_CELL = 760, 480, 84
MARGIN = 8


def page(
    lines: Sequence[str],
    looks: Sequence[Look] = (),
    settings: Settings | None = None,
    chart: sheet.Drawing | None = None,
    chart_height: float = 230,
) -> bytes:
    """The first of `lines` is the heading."""
    with text.borrowed_fonts():
        parts = [_line(lines[0], theme.HEADING), *(_line(line, theme.BODY) for line in lines[1:])]
        for look in looks:
            parts += _board(look, settings)
        parts.append(_strip(None, MARGIN))
        if chart:
            parts.append(_strip(chart, chart_height))
        return images.png_of(images.stacked(parts, 0, theme.PAPER))


def _board(look: Look, settings: Settings | None) -> list[pygame.Surface]:
    world = look.world
    room = (min(WIDTH - 2 * MARGIN, LARGEST_CELL * world.width), BOARD_HEIGHT)
    robot = world.start if look.figures is None else None
    keys = world.decode(look.state).keys
    title = (
        _line(f"Holding {keys_words(world, keys)}", theme.STRONG) if keys else _strip(None, MARGIN)
    )
    return [title, picture.picture(look, room, robot, white=True, settings=settings)]


def _line(words: str, style: theme.Style) -> pygame.Surface:
    return _strip(lambda ui, box: ui.text(words, box, style), style.size + 9)


def _strip(draw: sheet.Drawing | None, height: float) -> pygame.Surface:
    def inside(ui: Ui, box: Box) -> None:
        if draw:
            draw(ui, box.inset(MARGIN, 2))

    return sheet.drawn(inside, (WIDTH, height), 1, white=True, margin=0)
