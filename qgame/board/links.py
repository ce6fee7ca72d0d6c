"""The dotted arc from a portal to its exit, and the mark on the exit."""

import math
from functools import lru_cache

import numpy as np
import pygame

from qgame.board.camera import Camera
from qgame.board.shading import Look
from qgame.board.tile_art import INK, face_of, tint_of
from qgame.ui.canvas import CENTRE, Canvas, Point, arc, faded
from qgame.ui.theme import Colour
from qgame.world.states import per_cell
from qgame.world.world import World

MOST_LINKS = 24  # More would hide the board. The rest show their exits by colour alone.
MOST_DOTS = 40
DOTS_A_CELL = 4
CLEAR = 0.42  # Cells. No dot comes nearer than this to either end.


def bow(start: Point, end: Point) -> Point:
    """What a leap bends towards, so that it runs clear of the arrows on its way."""
    across, down = end[0] - start[0], end[1] - start[1]
    bend = 0.9 / max(2.0, math.hypot(across, down))
    return start[0] + across / 2 + down * bend, start[1] + down / 2 - across * bend


def curve(start: Point, towards: Point, end: Point, share: float) -> Point:
    a, b, c = (1 - share) ** 2, 2 * share * (1 - share), share**2
    return a * start[0] + b * towards[0] + c * end[0], a * start[1] + b * towards[1] + c * end[1]


def draw_links(surface: pygame.Surface, camera: Camera, look: Look, clock: float) -> None:
    for number, (cell, exit_cell, tint) in enumerate(_links(look.world)):
        if look.hidden is not None and look.hidden[[cell, exit_cell]].any():
            continue
        surface.blit(_exit(camera.size, tint), camera.rect_of(exit_cell))
        if number >= MOST_LINKS:
            continue
        start, end = camera.centre_of(cell), camera.centre_of(exit_cell)
        towards, dot = bow(start, end), _dot(max(3, camera.size // 9), tint)
        dots = min(MOST_DOTS, math.ceil(math.dist(start, end) * DOTS_A_CELL))
        for n in range(dots):
            place = curve(start, towards, end, (n + clock * 1.5 % 1) / dots)
            if min(math.dist(place, start), math.dist(place, end)) > CLEAR:
                surface.blit(dot, dot.get_rect(center=camera.to_pixels(place)))


@lru_cache(maxsize=8)
def _links(world: World) -> list[tuple[int, int, Colour]]:
    exits = per_cell(world, lambda tile: world.cell(tile.to) if tile.to else -1)
    tints = per_cell(world, lambda tile: tint_of(face_of(world, tile)))
    cells = np.flatnonzero(exits >= 0).tolist()
    firsts = {int(exits[cell]): cell for cell in reversed(cells)}.values()
    shown = dict.fromkeys([*sorted(firsts), *cells[:MOST_LINKS]])
    return [(cell, int(exits[cell]), tuple(tints[cell].tolist())) for cell in shown]


@lru_cache(maxsize=16)
def _exit(size: int, tint: Colour) -> pygame.Surface:
    canvas = Canvas(size, 3)
    for angle in range(0, 360, 45):
        for width, paint in ((0.07, faded(INK, 0.6)), (0.04, tint)):
            canvas.line(arc(CENTRE, 0.43, angle - 12, angle + 12), width, paint)
    return canvas.finish()


@lru_cache(maxsize=16)
def _dot(size: int, tint: Colour) -> pygame.Surface:
    canvas = Canvas(size)
    canvas.circle(CENTRE, 0.5, faded(INK, 0.6))
    canvas.circle(CENTRE, 0.33, tint)
    return canvas.finish()
