"""The picture on each kind of cell, drawn at the size at which it is shown.

A floor may be dark, blue or amber, so bright shapes carry a dark outline.
"""

from collections.abc import Callable
from functools import lru_cache

import pygame

from qgame.ui.canvas import Canvas, Gradient, arc, ellipse, faded, pairs, rounded, star
from qgame.ui.theme import CYAN, MINT, PINK, RED, TEXT

INK = (12, 13, 21)
WHITE = (255, 255, 255)
CYAN_SHADE = (52, 134, 162)
OUTLINE = 0.028


@lru_cache(maxsize=128)
def tile_art(name: str, size: int) -> pygame.Surface:
    """A size × size picture to lay over the floor. It is shared: copy it before changing it."""
    canvas = Canvas(max(1, size))
    PAINTERS[name](canvas)
    return canvas.finish()


def _wall(canvas: Canvas) -> None:
    canvas.rounded_rect(0.02, 0.02, 0.98, 0.98, 0.11, (41, 45, 60))
    canvas.rounded_rect(0.02, 0.02, 0.98, 0.85, 0.11, (104, 111, 133))
    canvas.rounded_rect(0.02, 0.045, 0.98, 0.85, 0.11, Gradient((79, 85, 106), (66, 71, 91)))
    for joint in (
        (0.1, 0.45, 0.9, 0.45),
        (0.62, 0.13, 0.62, 0.45),
        (0.38, 0.45, 0.38, 0.77),
    ):
        canvas.line(pairs(*joint), 0.024, (58, 63, 82))


def _goal(canvas: Canvas) -> None:
    canvas.glow((0.5, 0.44), 0.5, faded(MINT, 0.85))
    gem = pairs(0.33, 0.14, 0.67, 0.14, 0.83, 0.35, 0.5, 0.74, 0.17, 0.35)
    canvas.polygon(gem, (8, 44, 36), grow=OUTLINE * 1.2)
    canvas.polygon(gem, MINT)
    for facet, shade in (
        ((0.33, 0.14, 0.37, 0.35, 0.17, 0.35), (160, 244, 203)),
        ((0.33, 0.14, 0.5, 0.14, 0.37, 0.35), (120, 234, 178)),
        ((0.5, 0.14, 0.63, 0.35, 0.37, 0.35), (214, 255, 234)),
        ((0.5, 0.14, 0.67, 0.14, 0.63, 0.35), (140, 239, 190)),
        ((0.17, 0.35, 0.37, 0.35, 0.5, 0.74), (60, 194, 135)),
        ((0.63, 0.35, 0.83, 0.35, 0.5, 0.74), (34, 156, 110)),
    ):
        canvas.polygon(pairs(*facet), shade)
    canvas.polygon(star((0.78, 0.16), 0.11, 0.026, 4), WHITE)
    canvas.polygon(star((0.19, 0.59), 0.06, 0.016, 4), (214, 255, 234))


def _trap(canvas: Canvas) -> None:
    canvas.polygon(ellipse((0.5, 0.53), 0.45, 0.245), INK)
    canvas.polygon(ellipse((0.5, 0.53), 0.425, 0.22), (168, 46, 74))
    canvas.polygon(ellipse((0.5, 0.535), 0.39, 0.19), (16, 6, 14))
    canvas.glow((0.5, 0.45), 0.38, faded(RED, 0.3))
    for x, tip, base, half in (
        (0.28, 0.23, 0.61, 0.1),
        (0.72, 0.23, 0.61, 0.1),
        (0.5, 0.1, 0.66, 0.125),
    ):
        spike = pairs(x, tip, x + half, base, x, base + 0.03, x - half, base)
        canvas.polygon(spike, INK, grow=OUTLINE)
        canvas.polygon(spike, (255, 108, 132))
        canvas.polygon(spike[:3], (222, 54, 88))


def _bait(canvas: Canvas) -> None:
    centre = (0.5, 0.44)
    canvas.glow(centre, 0.36, faded(PINK, 0.4))
    edge = (58, 16, 42)
    for turn in (-22, 158):
        with canvas.transformed(turn=turn, pivot=centre):
            twist = pairs(0.61, 0.44, 0.78, 0.33, 0.76, 0.44, 0.78, 0.55)
            canvas.polygon(twist, edge, grow=OUTLINE + 0.01)
            canvas.polygon(twist, (240, 128, 182), grow=0.01)
    canvas.circle(centre, 0.155 + OUTLINE, edge)
    canvas.circle(centre, 0.155, PINK)
    swirl = [*arc((0.5, 0.45), 0.095, 180, 360), *arc((0.53, 0.45), 0.065, 0, 180)]
    canvas.line([*swirl, *arc((0.495, 0.45), 0.03, 180, 330)], 0.03, (255, 236, 245))


def _cliff(canvas: Canvas) -> None:
    canvas.rounded_rect(0.02, 0.02, 0.98, 0.98, 0.09, (226, 70, 98))
    for turn in (0, 90, 180, 270):
        with canvas.transformed(turn=turn):
            for x in (0.13, 0.39, 0.65):
                stripe = pairs(x + 0.09, 0.02, x + 0.22, 0.02, x + 0.13, 0.11, x, 0.11)
                canvas.polygon(stripe, (46, 14, 28))
    canvas.rounded_rect(0.095, 0.095, 0.905, 0.905, 0.03, (104, 32, 54))
    ledge = pairs(
        *(0.13, 0.17, 0.3, 0.2, 0.42, 0.14, 0.6, 0.21, 0.72, 0.15, 0.87, 0.16, 0.83, 0.36),
        *(0.89, 0.52, 0.84, 0.68, 0.88, 0.88, 0.66, 0.86, 0.5, 0.9, 0.34, 0.85, 0.12, 0.88),
        *(0.16, 0.66, 0.11, 0.5, 0.17, 0.34),
    )
    # Each ledge is smaller and darker than the one above it, which reads as depth.
    for scale, shade in ((1, (62, 20, 38)), (0.84, (32, 11, 24)), (0.66, (5, 4, 9))):
        with canvas.transformed(scale=(scale, scale), pivot=(0.5, 0.66)):
            canvas.polygon(ledge, shade)


def _door_posts(canvas: Canvas) -> None:
    for left in (0.045, 0.845):
        canvas.rounded_rect(left - 0.025, 0.04, left + 0.135, 0.96, 0.06, INK)
        canvas.rounded_rect(left, 0.065, left + 0.11, 0.935, 0.04, CYAN_SHADE)
        for top in (0.065, 0.755):
            canvas.rounded_rect(left, top, left + 0.11, top + 0.18, 0.04, CYAN)


def _door_shut(canvas: Canvas) -> None:
    canvas.rounded_rect(0.1, 0.09, 0.9, 0.91, 0.02, (13, 30, 43))
    canvas.glow((0.5, 0.5), 0.48, faded(CYAN, 0.3))
    for y in (0.24, 0.76):
        canvas.line(pairs(0.12, y, 0.88, y), 0.06, CYAN_SHADE)
    for x in (0.31, 0.5, 0.69):
        canvas.line(pairs(x, 0.12, x, 0.88), 0.08 + 2 * OUTLINE, INK)
        canvas.line(pairs(x, 0.12, x, 0.88), 0.08, CYAN)
        canvas.line(pairs(x - 0.01, 0.14, x - 0.01, 0.6), 0.02, (216, 248, 255))
    _door_posts(canvas)


def _start(canvas: Canvas) -> None:
    for angle in (45, 135, 225, 315):
        mark = arc((0.5, 0.5), 0.4, angle - 30, angle + 30)
        canvas.line(mark, 0.075, faded(INK, 0.42))
        canvas.line(mark, 0.04, faded(TEXT, 0.6))


def _floor(canvas: Canvas) -> None:
    square = rounded(0.1, 0.1, 0.9, 0.9, 0.1)
    canvas.polygon(square, faded(TEXT, 0.08))
    canvas.line([*square, square[0]], 0.04, faded(TEXT, 0.35))


def _ice(canvas: Canvas) -> None:
    glint = (176, 234, 248)
    for streak in ((0.12, 0.3, 0.3, 0.12), (0.13, 0.18, 0.18, 0.13), (0.74, 0.88, 0.88, 0.74)):
        canvas.line(pairs(*streak), 0.046, faded(CYAN_SHADE, 0.22))  # shows on amber
        canvas.line(pairs(*streak), 0.024, faded(glint, 0.42))
    canvas.polygon(star((0.82, 0.19), 0.07, 0.018, 4), faded(glint, 0.45))


PAINTERS: dict[str, Callable[[Canvas], None]] = {
    "wall": _wall,
    "goal": _goal,
    "trap": _trap,
    "bait": _bait,
    "cliff": _cliff,
    "door-shut": _door_shut,
    "door-open": _door_posts,
    "start": _start,
    "floor": _floor,
    "ice": _ice,
}
