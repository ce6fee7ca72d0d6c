"""Frost on cold ground. It is a plain tint and a flake, so that all that lies on it can be read."""

from collections.abc import Container, Mapping

import pygame

from qgame.board.camera import Camera
from qgame.ui.canvas import Canvas, Point, faded, polar
from qgame.ui.picture_cache import kept
from qgame.ui.theme import FROST

ICE, DEEP = (62, 132, 226), (44, 98, 184)
STAGES = 6
CORNER = (0.81, 0.19)
FREEZING, THAWING = 2.5, 1.4  # Of a cell's frost, each second.
MOST_CELLS = 600


class Frost:
    def __init__(self) -> None:
        self.cells: dict[int, float] = {}  # Those that are cold, and how deeply, up to 1.
        self._depths: dict[int, float] = {}  # As shown.

    @property
    def busy(self) -> bool:
        return self._depths != self.cells

    def lay(self, chills: Mapping[int, float]) -> None:
        """The coldest cell gets the whole of the frost, and the others their share."""
        coldest = max(chills.values(), default=1.0)
        self.cells = {cell: max(1 / STAGES, chill / coldest) for cell, chill in chills.items()}

    def update(self, seconds: float) -> None:
        depths = self._depths
        for cell in depths.keys() | self.cells:
            now, wanted = depths.get(cell, 0.0), self.cells.get(cell, 0.0)
            depths[cell] = min(max(wanted, now - THAWING * seconds), now + FREEZING * seconds)
            if depths[cell] <= 0 and not wanted:
                del depths[cell]

    def draw(self, surface: pygame.Surface, camera: Camera, tiled: Container[int]) -> None:
        """The cells that are `tiled` keep their own colour, and get only a flake."""
        size = camera.size
        with camera.clipping(surface):
            surface.fblits(
                ((flake if cell in tiled else rime)(size, stage), camera.rect_of(cell))
                for cell, depth in list(self._depths.items())[:MOST_CELLS]
                if (stage := round(depth * STAGES))
            )


@kept(3 * STAGES)
def rime(size: int, stage: int = STAGES) -> pygame.Surface:
    canvas = Canvas(size, 2)
    canvas.rounded_rect(0.02, 0.02, 0.98, 0.98, 0.1, faded(ICE, 0.75 * stage / STAGES))
    picture = canvas.finish()
    picture.blit(flake(size, stage))
    return picture


@kept(3 * STAGES)
def flake(
    size: int, stage: int = STAGES, centre: Point = CORNER, reach: float = 0.11
) -> pygame.Surface:
    canvas, radius = Canvas(size, 3), reach * (0.5 + 0.5 * stage / STAGES)
    canvas.circle(centre, radius * 1.35, DEEP)
    for arm in (30, 90, 150):
        ends = [polar(centre, radius, arm), polar(centre, -radius, arm)]
        canvas.line(ends, max(0.27 * reach, 1 / size), FROST)
    return canvas.finish()
