"""The marks of what the squad believes: a cell that it fears, and a wall that is not there."""

from functools import lru_cache
from itertools import pairwise

import pygame

from qgame.ui import theme
from qgame.ui.canvas import Canvas, faded
from qgame.ui.theme import Colour

BLOOD = (0x8E, 0x1B, 0x38)
MORTAR, BRICK = (0x3A, 0x22, 0x20), (0xD9, 0x8B, 0x72)


@lru_cache(maxsize=4)
def stripes(size: int) -> pygame.Surface:
    canvas = Canvas(size, 2)
    canvas.rounded_rect(0.02, 0.02, 0.98, 0.98, 0.1, faded(BLOOD, 0.9))
    for n in range(1, 6):
        canvas.line([(n / 3, 0), (0, n / 3)], 0.07, theme.RED)
    return canvas.finish()


@lru_cache(maxsize=16)
def sign(size: int, face: Colour) -> pygame.Surface:
    canvas = Canvas(size, 3)
    corners = [(0.5, 0.16), (0.86, 0.82), (0.14, 0.82)]
    canvas.line([*corners, corners[0]], 0.24, theme.GROUND)
    canvas.polygon(corners, face)
    canvas.line([*corners, corners[0]], 0.08, face)
    canvas.line([(0.5, 0.37), (0.5, 0.56)], 0.11, theme.GROUND)
    canvas.circle((0.5, 0.73), 0.065, theme.GROUND)
    return canvas.finish()


@lru_cache(maxsize=8)
def bricks(size: int, way: int) -> pygame.Surface:
    """Across the side of a cell that a move that `way` would enter by."""
    canvas = Canvas(size, 3)
    canvas.rounded_rect(0.0, 0.62, 1.0, 1.0, 0.04, MORTAR)
    for top, joints in ((0.65, (0.02, 0.34, 0.66, 0.98)), (0.82, (0.02, 0.18, 0.5, 0.82, 0.98))):
        for left, right in pairwise(joints):
            canvas.rounded_rect(left + 0.015, top, right - 0.015, top + 0.14, 0.02, BRICK)
    return pygame.transform.rotate(canvas.finish(), -90 * way)
