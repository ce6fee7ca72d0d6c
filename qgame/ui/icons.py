"""Flat one-colour glyphs for the interface, designed on a 24 × 24 grid."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import pygame

from qgame.ui.canvas import ERASE, Canvas, Point, arc, ellipse, pairs, polar, rounded, star

GRID = 24
MIDDLE = (12, 12)
PEN = 2.4
WHITE = (255, 255, 255)


@dataclass(frozen=True)
class PenPath:
    """A path drawn with a round pen. It may also be filled, and may erase instead of draw."""

    points: Sequence[Point]
    pen: float = PEN
    filled: bool = False
    erases: bool = False


def _line(*coordinates: float, pen: float = PEN) -> PenPath:
    return PenPath(pairs(*coordinates), pen)


def _solid(*coordinates: float, pen: float = 2) -> PenPath:
    return PenPath(pairs(*coordinates), pen, filled=True)


def _dot(x: float, y: float, radius: float) -> PenPath:
    return PenPath(arc((x, y), radius), 0, filled=True)


def _block(left: float, top: float, right: float, bottom: float, radius: float = 1.2) -> PenPath:
    return PenPath(rounded(left, top, right, bottom, radius), 0, filled=True)


def _frame(left: float, top: float, right: float, bottom: float) -> PenPath:
    points = rounded(left, top, right, bottom, 2)
    return PenPath([*points, points[0]], 2.1)


def _cut(mark: PenPath) -> PenPath:
    return replace(mark, erases=True)


def _mirrored(*marks: PenPath) -> list[PenPath]:
    return [replace(mark, points=[(GRID - x, y) for x, y in mark.points]) for mark in marks]


def _footprint(x: float, y: float) -> list[PenPath]:
    return [PenPath(ellipse((x, y), 3.4, 5.2), 0, filled=True), _dot(x, y + 8.6, 2.5)]


_UNDO = [PenPath([(5, 9), *arc((14.5, 14.5), 5.5, -90, 90), (9, 20)]), _line(9, 4, 4, 9, 9, 14)]
_CORNERS = [_line(4, 9, 4, 4, 9, 4), _line(4, 15, 4, 20, 9, 20)]
_HEART = [*arc((7.6, 9), 4.6, 135, 340), *arc((16.4, 9), 4.6, 200, 405), (12, 20)]
_GEAR = [
    polar(MIDDLE, radius, tooth + offset)
    for tooth in range(0, 360, 45)
    for radius, offset in ((7.2, -15), (9.9, -8), (9.9, 8), (7.2, 15))
]
_INFINITY = [
    (12 + 9.6 * math.cos(i * math.tau / 64), 12 + 4.4 * math.sin(i * math.tau / 32))
    for i in range(65)
]
_PIPS = pairs(7.8, 7.8, 16.2, 7.8, 12, 12, 7.8, 16.2, 16.2, 16.2)

GLYPHS: dict[str, list[PenPath]] = {
    "play": [_solid(7, 4.5, 19.5, 12, 7, 19.5)],
    "pause": [_block(5.5, 4, 10.2, 20), _block(13.8, 4, 18.5, 20)],
    "step": [_solid(5, 5.5, 14, 12, 5, 18.5), _block(16.8, 4.5, 20, 19.5)],
    "skip": [
        _solid(2.5, 6.5, 9.5, 12, 2.5, 17.5),
        _solid(11, 6.5, 18, 12, 11, 17.5),
        _block(19.6, 5.5, 22.4, 18.5),
    ],
    "reset": [PenPath(arc((12.3, 12), 8, -150, 155)), _solid(3.6, 4, 3.6, 9.8, 9.4, 9.8, pen=1.4)],
    "back": [_line(15, 5, 8, 12, 15, 19, pen=2.8)],
    "next": [_line(9, 5, 16, 12, 9, 19, pen=2.8)],
    "down": [_line(5, 9, 12, 16, 19, 9, pen=2.8)],
    "up": [_line(5, 15, 12, 8, 19, 15, pen=2.8)],
    "close": [_line(6, 6, 18, 18, pen=2.8), _line(18, 6, 6, 18, pen=2.8)],
    "check": [_line(4.5, 12.5, 9.5, 17.5, 19.5, 6.5, pen=3)],
    "plus": [_line(12, 5, 12, 19, pen=2.8), _line(5, 12, 19, 12, pen=2.8)],
    "minus": [_line(5, 12, 19, 12, pen=2.8)],
    "undo": _UNDO,
    "redo": _mirrored(*_UNDO),
    "dice": [_block(3, 3, 21, 21, 4), *(_cut(_dot(x, y, 1.75)) for x, y in _PIPS)],
    "inspect": [PenPath(arc((10.2, 10.2), 6.4)), _line(15.4, 15.4, 20.4, 20.4, pen=3)],
    "star": [PenPath(star((12, 12.9), 10.2, 4.7, 5), 1.6, filled=True)],
    "heart": [PenPath(_HEART, 1.6, filled=True)],
    "lock": [
        PenPath([(7.8, 11), *arc((12, 7.4), 4.2, 180, 360), (16.2, 11)]),
        _block(4.5, 10.5, 19.5, 21.5, 2.4),
        _cut(_line(12, 14.6, 12, 17.4)),
    ],
    "warning": [
        _solid(12, 3.6, 21.6, 20, 2.4, 20, pen=2.4),
        _cut(_line(12, 9, 12, 13.6)),
        _cut(_dot(12, 17.5, 1.35)),
    ],
    "help": [
        _dot(12, 12, 10.5),
        _cut(PenPath([*arc((12, 9.3), 3.2, 190, 415), (12, 13.3), (12, 13.8)], 2.2)),
        _cut(_dot(12, 17.5, 1.35)),
    ],
    "gear": [PenPath(_GEAR, 1.2, filled=True), _cut(_dot(12, 12, 3.5))],
    "fit": [*_CORNERS, *_mirrored(*_CORNERS)],
    "walk": [*_footprint(7, 11.4), *_footprint(17, 6.8)],
    "flag": [_line(5.5, 3.5, 5.5, 21), _solid(6, 4.5, 19.5, 4.5, 16, 9, 19.5, 13.5, 6, 13.5)],
    "clock": [PenPath(arc(MIDDLE, 9), 2.2), _line(12, 7, 12, 12, 15.6, 14.2, pen=2.2)],
    "bolt": [_solid(14, 2.5, 5, 13.5, 11, 13.5, 10, 21.5, 19, 10.5, 13, 10.5, pen=1.4)],
    "folder": [
        _solid(3.5, 5.5, 9, 5.5, 11, 8, 20.5, 8, 20.5, 18.5, 3.5, 18.5, pen=2.6),
        _cut(_line(5.5, 11, 18.5, 11, pen=1.3)),
    ],
    "save": [
        _solid(4.5, 4.5, 16, 4.5, 19.5, 8, 19.5, 19.5, 4.5, 19.5, pen=2.8),
        _cut(_block(6.5, 5.5, 15, 9.5, 0.8)),
        _cut(_dot(12, 15, 2.9)),
    ],
    "copy": [_frame(4, 3.5, 15, 15.5), _cut(_block(6.8, 6.3, 23, 23, 3)), _frame(9, 8.5, 20, 20.5)],
    "paste": [
        _frame(5, 5, 19, 21),
        _block(8, 2, 16, 7.5, 1.6),
        *(_line(9, y, 15, y, pen=1.8) for y in (12, 16.2)),
    ],
    "bin": [
        _line(4, 6, 20, 6, pen=2.2),
        _line(10, 3.4, 14, 3.4, pen=2.2),
        _solid(6.2, 9.6, 17.8, 9.6, 16.8, 20.6, 7.2, 20.6),
        *(_cut(_line(x, 12, x, 18, pen=1.6)) for x in (10, 14)),
    ],
    "pencil": [
        _solid(3.6, 20.4, 4.6, 15.6, 16.8, 3.4, 20.6, 7.2, 8.4, 19.4, pen=1.4),
        _cut(_line(12.8, 4.8, 19.2, 11.2, pen=1.4)),
    ],
    "export": [
        _line(4, 14, 4, 20, 20, 20, 20, 14),
        _line(12, 15, 12, 4),
        _line(7.5, 8, 12, 3.5, 16.5, 8),
    ],
    "flask": [
        _line(9.5, 3.5, 9.5, 9.5, 4, 20.5, 20, 20.5, 14.5, 9.5, 14.5, 3.5, pen=2.1),
        _line(8, 3.2, 16, 3.2, pen=2.1),
        _solid(7, 15, 17, 15, 20, 20.5, 4, 20.5, pen=0),
    ],
    "infinity": [PenPath(_INFINITY)],
    "grid": [_block(x, y, x + 5, y + 5, 1) for x in (3, 9.5, 16) for y in (3, 9.5, 16)],
    "arrow": [_solid(12, 3, 20, 12, 14, 12, 14, 21, 10, 21, 10, 12, 4, 12)],
}


@lru_cache(maxsize=1024)
def icon(name: str, size: int, colour: tuple[int, int, int]) -> pygame.Surface:
    """A size × size glyph from `GLYPHS`. The surface is shared: copy it before changing it."""
    glyph = _white_glyph(name, max(1, size)).copy()
    glyph.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
    return glyph


@lru_cache(maxsize=256)
def _white_glyph(name: str, size: int) -> pygame.Surface:
    """Cached apart from colour, so that a fading button does not redraw its glyph."""
    canvas = Canvas(size)
    with canvas.transformed(scale=(1 / GRID, 1 / GRID), pivot=(0, 0)):
        for mark in GLYPHS[name]:
            ink = ERASE if mark.erases else WHITE
            if mark.filled:
                canvas.polygon(mark.points, ink, grow=mark.pen / 2)
            else:
                canvas.line(mark.points, mark.pen, ink)
    glyph = canvas.finish()
    # Empty pixels turn white too, so that rotating the glyph leaves no dark fringe.
    glyph.fill(WHITE, special_flags=pygame.BLEND_RGB_MAX)
    return glyph
