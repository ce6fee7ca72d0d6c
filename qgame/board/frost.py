"""Frost on cold ground. It creeps in from a cell's edges, and thaws back to them."""

from functools import lru_cache
from random import Random

import pygame

from qgame.board.camera import Camera
from qgame.ui.canvas import ERASE, Canvas, Point, faded, polar, star
from qgame.ui.theme import FROST

ICE, WHITE = (84, 150, 236), (236, 247, 255)
STAGES, PATTERNS = 5, 3
FREEZING, THAWING = 2.5, 1.4  # Of a cell's frost, each second.
MOST_CELLS = 600


class Frost:
    def __init__(self) -> None:
        self.cells: set[int] = set()  # Those that are cold.
        self._depths: dict[int, float] = {}

    @property
    def busy(self) -> bool:
        return self._depths != dict.fromkeys(self.cells, 1.0)

    def update(self, seconds: float) -> None:
        depths = self._depths
        for cell in depths.keys() | self.cells:
            rate = FREEZING if cell in self.cells else -THAWING
            depths[cell] = min(1.0, depths.get(cell, 0.0) + rate * seconds)
            if depths[cell] <= 0:
                del depths[cell]

    def draw(self, surface: pygame.Surface, camera: Camera) -> None:
        with camera.clipping(surface):
            surface.fblits(
                (rime(camera.size, stage, cell * 7 // 3 % PATTERNS), camera.rect_of(cell))
                for cell, depth in list(self._depths.items())[:MOST_CELLS]
                if (stage := round(depth * STAGES))
            )


@lru_cache(maxsize=3 * STAGES * PATTERNS)
def rime(size: int, stage: int = STAGES, pattern: int = 0) -> pygame.Surface:
    canvas, luck, depth = Canvas(size, 2), Random(pattern), stage / STAGES
    canvas.rounded_rect(0.015, 0.015, 0.985, 0.985, 0.09, faded(FROST, 0.25 + 0.4 * depth))
    crust = [
        polar((0.5, 0.5), 0.66 - depth * (0.1 + 0.07 * (n % 2) + luck.uniform(0, 0.05)), 15 * n)
        for n in range(24)
    ]
    inset = 0.02 + 0.04 * depth
    canvas.polygon([(_within(x, inset), _within(y, inset)) for x, y in crust], ERASE)
    canvas.rounded_rect(0.015, 0.015, 0.985, 0.985, 0.09, faded(ICE, 0.42 * depth))
    corners = [(0.22, 0.21), (0.79, 0.79), (0.79, 0.21), (0.21, 0.79)]
    first, second = corners[pattern], corners[pattern ^ 1]
    _flake(canvas, first, 0.11 * depth, luck.uniform(0, 60))
    canvas.polygon(star(second, 0.07 * depth, 0.02 * depth, 4), WHITE)
    return canvas.finish()


def _within(place: float, inset: float) -> float:
    return min(max(inset, place), 1 - inset)


def _flake(canvas: Canvas, centre: Point, radius: float, turn: float) -> None:
    for arm in (turn, turn + 60, turn + 120):
        canvas.line([polar(centre, radius, arm), polar(centre, -radius, arm)], 0.03, WHITE)
