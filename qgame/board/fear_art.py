"""The marks of a cell that the squad fears: red stripes under what lies there, and a sign."""

from functools import lru_cache

import pygame

from qgame.ui import theme
from qgame.ui.canvas import Canvas, faded
from qgame.ui.theme import Colour

BLOOD = (0x8E, 0x1B, 0x38)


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
