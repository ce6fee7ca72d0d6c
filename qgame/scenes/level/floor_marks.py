"""The small marks on a level's floor: dotted roads, arrows, echoes and signs of fear."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

import pygame

from qgame.board import belief_art
from qgame.board.camera import Camera
from qgame.board.flow import chevron, lane_colours, pen
from qgame.ui import theme
from qgame.ui.theme import Colour
from qgame.ui.widgets import Ui
from qgame.world.tiles import OFFSETS
from qgame.world.world import World

MOST_MARKS = 300
OLD_ROAD = (0xB4, 0xB8, 0xC8)
ARROW = (0xC9, 0xCD, 0xDE)


def draw_dotted(
    ui: Ui,
    camera: Camera,
    ways: Iterable[Sequence[int]],
    ink: Colour = OLD_ROAD,
    weight: float = 1.0,
) -> None:
    for a, b in {link for cells in ways for link in pairwise(cells[:MOST_MARKS])}:
        start, end = (pygame.Vector2(camera.rect_of(cell).center) for cell in (a, b))
        for share in (1 / 4, 3 / 4) * (start.distance_to(end) < 1.2 * camera.size):
            x, y = start.lerp(end, share) / ui.scale
            ui.dot((x, y), weight * camera.size / 22 / ui.scale, ink)


def draw_arrow(ui: Ui, camera: Camera, cell: int, way: int, bold: bool) -> None:
    centre, towards = (
        pygame.Vector2(camera.rect_of(cell).center),
        pygame.Vector2(OFFSETS[way][::-1]),
    )
    for reach, ink in ((0.13, theme.GROUND), (0.09, ARROW)):
        chevron(ui.surface, centre, towards, pen(camera) * reach * (2.2 if bold else 1), ink)


def draw_echoes(ui: Ui, camera: Camera, echoes: dict[int, float]) -> None:
    for cell, strength in list(echoes.items())[:MOST_MARKS]:
        radius = camera.size * (0.1 + 0.25 * strength**0.5)
        pygame.draw.aacircle(ui.surface, theme.CYAN, camera.rect_of(cell).center, radius, 2)


def draw_fear_signs(ui: Ui, camera: Camera, world: World, fears: list[list[int]]) -> None:
    """Down the cell's right side, one in the colour of each lane that fears it."""
    signed, size = Counter[int](), round(0.55 * pen(camera))
    for keys, cell in fears:
        art, rect = belief_art.sign(size, lane_colours(world)[keys]), camera.rect_of(cell)
        centre = rect.right - 0.2 * size, rect.top + size * (0.3 + 0.8 * signed[cell])
        ui.surface.blit(art, art.get_rect(center=centre))
        signed[cell] += 1
