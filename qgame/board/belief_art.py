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


@lru_cache(maxsize=4)
def bricks(size: int) -> pygame.Surface:
    canvas = Canvas(size, 3)
    canvas.rounded_rect(0.1, 0.1, 0.9, 0.9, 0.04, MORTAR)
    for course in range(4):
        top = 0.13 + 0.19 * course
        joints = (0.12, 0.31, 0.69, 0.88) if course % 2 else (0.12, 0.5, 0.88)
        for left, right in pairwise(joints):
            canvas.rounded_rect(left + 0.015, top, right - 0.015, top + 0.16, 0.02, BRICK)
    return canvas.finish()
