"""Smooth vector shapes, which pygame lacks: draw them large, then shrink the picture.

Coordinates run from 0 to 1, with y pointing down. Angles are degrees, clockwise from the right.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np
import pygame

Point = tuple[float, float]
Colour = tuple[int, int, int] | tuple[int, int, int, int]

CENTRE: Point = (0.5, 0.5)
ERASE: Colour = (0, 0, 0, 0)  # cuts a hole instead of painting


@dataclass(frozen=True)
class Gradient:
    """A fill that blends from the top of a shape to its bottom."""

    top: Colour
    bottom: Colour


Paint = Colour | Gradient


def faded(colour: Colour, opacity: float) -> Colour:
    """The colour at an opacity from 0 to 1."""
    # Alpha stays above zero, so that a fade never turns into ERASE.
    return (colour[0], colour[1], colour[2], max(1, round(255 * opacity)))


def polar(centre: Point, radius: float, angle: float) -> Point:
    radians = math.radians(angle)
    return (centre[0] + radius * math.cos(radians), centre[1] + radius * math.sin(radians))


def arc(centre: Point, radius: float, start: float = 0, end: float = 360) -> list[Point]:
    steps = max(2, math.ceil(abs(end - start) / (6 if radius > 0.1 else 15)))
    return [polar(centre, radius, start + (end - start) * i / steps) for i in range(steps + 1)]


def ellipse(centre: Point, radius_x: float, radius_y: float) -> list[Point]:
    return [(centre[0] + x * radius_x, centre[1] + y * radius_y) for x, y in arc((0, 0), 1)]


def rounded(left: float, top: float, right: float, bottom: float, radius: float) -> list[Point]:
    return [
        *arc((left + radius, top + radius), radius, 180, 270),
        *arc((right - radius, top + radius), radius, 270, 360),
        *arc((right - radius, bottom - radius), radius, 0, 90),
        *arc((left + radius, bottom - radius), radius, 90, 180),
    ]


def star(centre: Point, outer: float, inner: float, tips: int) -> list[Point]:
    return [polar(centre, inner if i % 2 else outer, 180 * i / tips - 90) for i in range(2 * tips)]


def pairs(*coordinates: float) -> list[Point]:
    """Points from a flat run of x, y, x, y, ..."""
    return list(zip(coordinates[::2], coordinates[1::2], strict=True))


class Canvas:
    """A transparent square picture. It needs no display.

    Pixels stay premultiplied by alpha until `finish`. Otherwise shrinking would mix the black
    of empty pixels into every edge.
    """

    def __init__(self, size: int, oversample: int | None = None) -> None:
        self._size = size
        # Small pictures need the most samples a pixel, and can afford them.
        self._side = size * (oversample or min(8, max(3, 420 // size)))
        self._surface = pygame.Surface((self._side, self._side), pygame.SRCALPHA)
        self._matrix = np.diag([float(self._side), float(self._side), 1.0])

    @contextmanager
    def transformed(
        self,
        *,
        shift: Point = (0, 0),
        turn: float = 0,
        scale: Point = (1, 1),
        pivot: Point = CENTRE,
    ) -> Iterator[None]:
        """Within the block, shapes are scaled and turned about the pivot, then shifted."""
        cos, sin = polar((0, 0), 1, turn)
        change = np.identity(3)
        change[:2, :2] = np.array([[cos, -sin], [sin, cos]]) * scale
        change[:2, 2] = np.add(pivot, shift) - change[:2, :2] @ pivot
        before = self._matrix
        self._matrix = before @ change
        try:
            yield
        finally:
            self._matrix = before

    def polygon(self, points: Sequence[Point], paint: Paint, grow: float = 0) -> None:
        """Fill a shape. `grow` widens it on every side, which also rounds its corners."""
        pixels = self._pixels(points)
        radius = self._length(grow)
        with self._layer(pixels, radius, paint) as (layer, shifted, ink):
            pygame.draw.polygon(layer, ink, shifted)
            if grow:
                _stroke(layer, [*shifted, shifted[0]], radius, ink)

    def circle(self, centre: Point, radius: float, paint: Paint) -> None:
        self.polygon(arc(centre, radius), paint)

    def rounded_rect(
        self, left: float, top: float, right: float, bottom: float, radius: float, paint: Paint
    ) -> None:
        self.polygon(rounded(left, top, right, bottom, radius), paint)

    def line(self, points: Sequence[Point], width: float, paint: Paint) -> None:
        """Stroke a path, with round ends and joins."""
        radius = self._length(width / 2)
        with self._layer(self._pixels(points), radius, paint) as (layer, shifted, ink):
            _stroke(layer, shifted, radius, ink)

    def glow(self, centre: Point, radius: float, colour: Colour) -> None:
        """Soft light that fades from the colour to nothing at the radius."""
        spot = _falloff().copy()
        spot.fill(_premultiplied(colour), special_flags=pygame.BLEND_RGBA_MULT)
        diameter = max(1, round(2 * self._length(radius)))
        spot = pygame.transform.scale(spot, (diameter, diameter))
        place = spot.get_rect(center=self._pixels([centre])[0])
        self._surface.blit(spot, place, special_flags=pygame.BLEND_PREMULTIPLIED)

    def finish(self) -> pygame.Surface:
        """The picture at its real size, with ordinary (straight) alpha."""
        picture = pygame.transform.smoothscale(self._surface, (self._size, self._size))
        alpha = pygame.surfarray.pixels_alpha(picture)
        colours = pygame.surfarray.pixels3d(picture)
        gain = np.float32(255) / np.maximum(alpha, 1)
        for channel in range(3):
            colours[..., channel] = np.minimum(colours[..., channel] * gain + 0.5, 255)
        alpha[alpha > 250] = 255  # smoothscale rounds down, and solid paint must stay solid
        return picture

    def _pixels(self, points: Sequence[Point]) -> list[Point]:
        (xx, xy, dx), (yx, yy, dy), _ = self._matrix.tolist()
        return [(xx * x + xy * y + dx, yx * x + yy * y + dy) for x, y in points]

    def _length(self, length: float) -> float:
        (xx, xy, _), (yx, yy, _), _ = self._matrix.tolist()
        return length * math.sqrt(abs(xx * yy - xy * yx))

    @contextmanager
    def _layer(
        self, pixels: list[Point], margin: float, paint: Paint
    ) -> Iterator[tuple[pygame.Surface, list[Point], Colour]]:
        """Give the surface, points and ink with which to draw a shape in this paint.

        `pygame.draw` overwrites pixels, so only solid paint and ERASE go straight on the picture.
        Other paints go through a stencil, which is then coloured and blended.
        """
        if not isinstance(paint, Gradient) and (len(paint) == 3 or paint == ERASE):
            yield self._surface, pixels, paint
            return
        xs, ys = zip(*pixels, strict=True)
        left, top = math.floor(min(xs) - margin) - 1, math.floor(min(ys) - margin) - 1
        extent = (math.ceil(max(xs) + margin) + 2 - left, math.ceil(max(ys) + margin) + 2 - top)
        layer = pygame.Surface(extent, pygame.SRCALPHA)
        shifted = [(x - left, y - top) for x, y in pixels]
        if isinstance(paint, Gradient):
            yield layer, shifted, (255, 255, 255)
            layer.blit(_ramp(paint, extent), special_flags=pygame.BLEND_RGBA_MULT)
        else:
            yield layer, shifted, _premultiplied(paint)
        self._surface.blit(layer, (left, top), special_flags=pygame.BLEND_PREMULTIPLIED)


def _stroke(surface: pygame.Surface, pixels: list[Point], radius: float, ink: Colour) -> None:
    for start, end in pairwise(map(pygame.Vector2, pixels)):
        if length := start.distance_to(end):
            # Polygons include their boundary pixels, which adds half a pixel to each side.
            side = (end - start).rotate(90) * (max(0, radius - 0.5) / length)
            pygame.draw.polygon(surface, ink, [start + side, end + side, end - side, start - side])
    for x, y in pixels:
        # The radius rounds down, or the joins would stand out of a curve like beads.
        pygame.draw.circle(surface, ink, (round(x), round(y)), int(radius))


def _premultiplied(colour: Colour) -> Colour:
    red, green, blue, alpha = pygame.Color(colour).premul_alpha()
    return (red, green, blue, alpha)


def _ramp(gradient: Gradient, extent: tuple[int, int]) -> pygame.Surface:
    rows = np.linspace(_premultiplied(gradient.top), _premultiplied(gradient.bottom), extent[1])
    # BGRA is the layout of a plain surface, and blending is fast only between like layouts.
    pixels = rows[:, [2, 1, 0, 3]].round().astype(np.uint8)
    column = pygame.image.frombytes(pixels.tobytes(), (1, extent[1]), "BGRA")
    return pygame.transform.scale(column, extent)


@cache
def _falloff() -> pygame.Surface:
    side = 256
    axis = np.linspace(-1, 1, side)
    light = np.clip(1 - axis[:, None] ** 2 - axis**2, 0, 1) ** 2
    pixels = np.repeat((255 * light).astype(np.uint8), 4)
    return pygame.image.frombytes(pixels.tobytes(), (side, side), "BGRA")
