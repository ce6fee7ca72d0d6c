"""The arcs of leaps, and of a portal: its thread to its exit, and the mark on the exit."""

import math
from functools import lru_cache

import numpy as np
import pygame

from qgame.board.camera import Camera
from qgame.board.painters import INK
from qgame.board.shading import Look
from qgame.board.tile_art import face_of, tint_of
from qgame.ui.canvas import CENTRE, Canvas, Point, arc, faded
from qgame.ui.picture_cache import kept
from qgame.ui.theme import Colour
from qgame.world.states import per_cell
from qgame.world.world import World

MOST_LINKS = 24  # More would hide the board. The rest show their exits by colour alone.
ARC_PIECES = 20
CLEAR = 0.42  # Cells. A thread comes no nearer than this to either end.
HOP = 0.95  # Cells. A hop rises half as high.


def bow(start: Point, end: Point) -> Point:
    """What a leap bends towards, so that it runs clear of the arrows on its way."""
    across, down = end[0] - start[0], end[1] - start[1]
    bend = 0.9 / max(2.0, math.hypot(across, down))
    return start[0] + across / 2 + down * bend, start[1] + down / 2 - across * bend


def hop(start: Point, end: Point) -> Point:
    """What a ride on the wind bends towards: up, or to the right if it is blown up or down."""
    x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    return (x + HOP, y) if start[0] == end[0] else (x, y - HOP)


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
        towards, clear = bow(start, end), min(0.45, CLEAR / max(1, math.dist(start, end)))
        shares = np.linspace(clear, 1 - clear, ARC_PIECES).tolist()
        thread = [camera.to_pixels(curve(start, towards, end, share)) for share in shares]
        pygame.draw.aalines(surface, tint, False, thread)
        bead = _bead(max(4, camera.size // 6), tint)
        place = curve(start, towards, end, clear + (1 - 2 * clear) * ((clock / 2 + 0.5) % 1))
        surface.blit(bead, bead.get_rect(center=camera.to_pixels(place)))


@lru_cache(maxsize=8)
def _links(world: World) -> list[tuple[int, int, Colour]]:
    exits = per_cell(world, lambda tile: world.cell(tile.to) if tile.to else -1)
    tints = per_cell(world, lambda tile: tint_of(face_of(world, tile)))
    cells = np.flatnonzero(exits >= 0).tolist()
    firsts = {int(exits[cell]): cell for cell in reversed(cells)}.values()
    shown = dict.fromkeys([*sorted(firsts), *cells[:MOST_LINKS]])
    return [(cell, int(exits[cell]), tuple(tints[cell].tolist())) for cell in shown]


@kept(16)
def _exit(size: int, tint: Colour) -> pygame.Surface:
    canvas = Canvas(size, 3)
    for angle in range(0, 360, 45):
        for width, paint in ((0.14, INK), (0.075, tint)):
            canvas.line(arc(CENTRE, 0.41, angle - 11, angle + 11), width, paint)
    return canvas.finish()


@kept(16)
def _bead(size: int, tint: Colour) -> pygame.Surface:
    canvas = Canvas(size)
    canvas.circle(CENTRE, 0.5, faded(INK, 0.6))
    canvas.circle(CENTRE, 0.33, tint)
    return canvas.finish()
