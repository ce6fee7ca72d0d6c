"""What the player puts on a board to set ε: sparks, calm pads and the lantern.

Each keeps to the edge of its cells, so that the arrows and the flow in the middle can be read.
"""

import math
from collections.abc import Callable, Container, Iterable
from random import Random

import numpy as np
import pygame

from qgame.board.camera import Camera
from qgame.ui.canvas import CENTRE, ERASE, Canvas, Gradient, Point, arc, faded, pairs, polar, star
from qgame.ui.picture_cache import kept
from qgame.ui.theme import VIOLET
from qgame.world.world import Place

INK = (16, 12, 34)
GLEAM = (238, 228, 255)
WARM = (214, 140, 255)
FLAME = (255, 226, 190)
JADE, JADE_SHADE = (150, 232, 150), (52, 150, 84)
CRACKLES, CRACKLES_A_SECOND = 5, 9
POOL_DETAIL = 96  # Pixels. Light is soft, so it is worked out small and then stretched.


@kept(32)
def piece_art(name: str, size: int) -> pygame.Surface:
    """The icon of "sparks", "calm" or "lantern". It is shared: copy it before changing it."""
    canvas = Canvas(max(1, size))
    ICONS[name](canvas)
    return canvas.finish()


def draw_pieces(
    surface: pygame.Surface,
    camera: Camera,
    sparks: Iterable[Place],
    calm: Iterable[Place],
    clock: float,
    tiled: Container[int] = (),
) -> None:
    """On the cells that are `tiled`, a piece keeps to a corner and leaves the tile in view."""

    def is_tiled(row: int, column: int) -> bool:
        return row * camera.columns + column in tiled

    size = camera.size
    pictures = [(_badge(size, "calm") if is_tiled(*place) else _pad(size), place) for place in calm]
    for row, column in sparks:
        crackle = int(clock * CRACKLES_A_SECOND + 2 * row + 3 * column) % CRACKLES
        image = _badge(size, "sparks") if is_tiled(row, column) else _spark(size, crackle)
        pictures.append((image, (row, column)))
    with camera.clipping(surface):
        surface.fblits((image, camera.to_pixels(place[::-1])) for image, place in pictures)


def draw_lantern(
    surface: pygame.Surface, camera: Camera, place: Place, reach: int, lit: bool, clock: float
) -> None:
    """Its light covers the cells within `reach` of `place`. Unlit, it shows where that would be."""
    (row, column), size = place, camera.size
    side = (2 * reach + 1) * size
    square = pygame.Rect(camera.to_pixels((column - reach, row - reach)), (side, side))
    pen = max(2, size // 28)
    with camera.clipping(surface):
        if not lit:
            surface.blit(_dashed(side, max(6, size // 3), pen), square)
            return
        surface.blit(_pool(side), square)
        pygame.draw.rect(surface, WARM, square, pen, border_radius=size // 8)
        lamp = piece_art("lantern", max(12, round(size * 0.56)))
        hook = camera.to_pixels((column + 0.5 + 0.015 * math.sin(clock * 3), row - 0.03))
        surface.blit(lamp, lamp.get_rect(center=hook).clamp(camera.board))


@kept(2)
def _dashed(side: int, pitch: int, pen: int) -> pygame.Surface:
    surface = pygame.Surface((side, side), pygame.SRCALPHA)
    square = surface.get_rect()
    count = max(1, round(square.w / pitch))
    pitch_exactly = square.w / count
    for n in range(count + 1):
        along, length = (n - 0.28) * pitch_exactly, 0.56 * pitch_exactly
        for edge in (0, square.w - pen):
            for dash in ((along, edge, length, pen), (edge, along, pen, length)):
                rect = pygame.Rect(dash).clip(square)
                pygame.draw.rect(surface, INK, rect.inflate(2, 2))
                pygame.draw.rect(surface, WARM, rect)
    surface.set_alpha(255, pygame.RLEACCEL)
    return surface


@kept(4)
def _pool(side: int) -> pygame.Surface:
    axis = np.linspace(-1, 1, POOL_DETAIL)
    core = np.clip(1 - np.hypot(axis[:, None], axis) / 1.25, 0, 1) ** 1.5
    light = pygame.Surface(core.shape, pygame.SRCALPHA)
    pygame.surfarray.pixels3d(light)[:] = np.add(
        (176, 112, 255), core[..., None] * np.subtract((255, 196, 236), (176, 112, 255))
    )
    pygame.surfarray.pixels_alpha(light)[:] = 62 + 70 * core
    return pygame.transform.smoothscale(light, (side, side))


@kept(4 * CRACKLES)
def _spark(size: int, crackle: int) -> pygame.Surface:
    canvas, luck = Canvas(size, 2), Random(crackle)
    canvas.circle(CENTRE, 0.44, faded(VIOLET, 0.27))
    ring = [
        polar(CENTRE, 0.41 + (-1) ** n * luck.uniform(0.005, 0.045), 18 * n + luck.uniform(-4, 4))
        for n in range(20)
    ]
    for width, paint in ((0.11, faded(INK, 0.85)), (0.052, VIOLET), (0.016, GLEAM)):
        canvas.line([*ring, ring[0]], max(width, 0.6 / size), paint)
    _twinkle(canvas, (0.22, 0.22), 0.19 + 0.02 * math.sin(crackle * math.tau / CRACKLES))
    canvas.polygon(star(polar(CENTRE, 0.43, luck.uniform(-70, 150)), 0.075, 0.02, 4), GLEAM)
    return canvas.finish()


@kept(4)
def _badge(size: int, name: str) -> pygame.Surface:
    canvas, centre = Canvas(size, 3), (0.28, 0.28)
    for radius, paint in ((0.28, INK), (0.255, VIOLET if name == "sparks" else JADE), (0.21, INK)):
        canvas.circle(centre, radius, paint)
    picture, icon = (
        canvas.finish(),
        piece_art(name, round(size * (0.44 if name == "sparks" else 0.32))),
    )
    picture.blit(icon, icon.get_rect(center=(size * centre[0], size * centre[1])))
    return picture


def _twinkle(canvas: Canvas, centre: Point, radius: float) -> None:
    shape = star(centre, radius, radius * 0.36, 4)
    canvas.polygon(shape, INK, grow=0.024)
    canvas.polygon(shape, VIOLET, grow=0.006)
    canvas.polygon(star(centre, radius * 0.62, radius * 0.2, 4), GLEAM)


@kept(4)
def _pad(size: int) -> pygame.Surface:
    canvas = Canvas(size, 3)
    _plate(canvas, 0.26)
    return canvas.finish()


def _plate(canvas: Canvas, opacity: float) -> None:
    def octagon(inset: float, cut: float) -> list[Point]:
        near, far, a, b = inset, 1 - inset, inset + cut, 1 - inset - cut
        return pairs(a, near, b, near, far, a, far, b, b, far, a, far, near, b, near, a)

    canvas.polygon(octagon(0.04, 0.13), (10, 30, 18))
    canvas.polygon(octagon(0.06, 0.12), Gradient(JADE, JADE_SHADE))
    canvas.polygon(octagon(0.115, 0.17), ERASE)
    canvas.polygon(octagon(0.11, 0.17), faded(JADE, opacity))
    for angle in (45, 135, 225, 315):
        canvas.circle(polar(CENTRE, 0.48, angle), 0.022, (20, 70, 40))


def _spark_icon(canvas: Canvas) -> None:
    canvas.glow(CENTRE, 0.5, faded(VIOLET, 0.7))
    _twinkle(canvas, (0.47, 0.53), 0.42)
    _twinkle(canvas, (0.8, 0.2), 0.15)


def _pad_icon(canvas: Canvas) -> None:
    _plate(canvas, 0.3)
    for y, half in ((0.4, 0.17), (0.52, 0.23), (0.64, 0.13)):
        canvas.line(pairs(0.5 - half, y, 0.5 + half, y), 0.055, JADE)


def _lamp(canvas: Canvas) -> None:
    canvas.glow((0.5, 0.56), 0.5, faded(WARM, 0.8))
    glass = pairs(0.33, 0.34, 0.67, 0.34, 0.72, 0.6, 0.64, 0.82, 0.36, 0.82, 0.28, 0.6)
    cap, foot = pairs(0.42, 0.2, 0.58, 0.2, 0.72, 0.35, 0.28, 0.35), pairs(0.34, 0.86, 0.66, 0.86)
    for width, paint in ((0.1, INK), (0.045, GLEAM)):
        canvas.line(arc((0.5, 0.18), 0.1, 160, 380), width, paint)
    for part in (glass, cap):
        canvas.polygon(part, INK, grow=0.035)
    canvas.line(foot, 0.15, INK)
    canvas.polygon(glass, Gradient(WARM, VIOLET))
    canvas.polygon([(0.5, 0.41), *arc((0.5, 0.65), 0.105, -25, 205)], FLAME)
    canvas.polygon(cap, (108, 82, 190))
    canvas.line(foot, 0.08, (108, 82, 190))


ICONS: dict[str, Callable[[Canvas], None]] = {
    "sparks": _spark_icon,
    "calm": _pad_icon,
    "lantern": _lamp,
}
