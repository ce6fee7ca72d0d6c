"""Axes, lines, bands and colour ramps."""

import math
from collections.abc import Callable, Sequence

import numpy as np
import pygame
from numpy.typing import ArrayLike, NDArray

from qgame.ui import theme
from qgame.ui.canvas import Point
from qgame.ui.layout import Box, around
from qgame.ui.paint import Painter
from qgame.ui.theme import Colour

Span = tuple[float, float]
LEFT_AXIS, BOTTOM_AXIS = 42, 18


def round_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is at least `least`."""
    power = 10.0 ** math.floor(math.log10(max(least, 1e-12)))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least * 0.9999)


def ticks(span: Span, most: float, least_step: float = 0) -> list[float]:
    step = round_step(max(least_step, (span[1] - span[0]) / max(1, most)))
    first, last = math.ceil(span[0] / step - 1e-9), math.floor(span[1] / step + 1e-9)
    return [n * step for n in range(first, last + 1)]


def plain(value: float) -> str:
    size = theme.short_count(abs(value)) if abs(value) >= 1000 else f"{abs(value):.3g}"
    return "−" * (value < 0) + size


def percent(share: float) -> str:
    return f"{share * 100:.0f} %"


def thinned(values: NDArray[np.float64], most: int) -> tuple[NDArray[np.float64], ...]:
    """At most `most` points, each the mean of a run of values: their places, and the means."""
    run = max(1, math.ceil(len(values) / most))
    whole = len(values) // run
    means = values[: whole * run].reshape(whole, run).mean(axis=1)
    return np.arange(whole, dtype=np.float64) * run + (run - 1) / 2, means


def ramp(stops: Sequence[Colour], shares: ArrayLike) -> NDArray[np.uint8]:
    """The colours at `shares`, from 0 to 1, along evenly spaced stops."""
    places = np.linspace(0, 1, len(stops))
    channels = [np.interp(np.asarray(shares), places, part) for part in zip(*stops, strict=True)]
    return np.stack(channels, axis=-1).astype(np.uint8)


def draw_pixels(ui: Painter, box: Box, colours: NDArray[np.uint8]) -> None:
    """Stretch `colours[row, column]` over the box, without blending."""
    rect, small = ui.pixels(box), pygame.Surface(colours.shape[1::-1])
    pygame.surfarray.blit_array(small, colours.swapaxes(0, 1))
    ui.surface.blit(pygame.transform.scale(small, (max(1, rect.w), max(1, rect.h))), rect)


def draw_ramp(ui: Painter, box: Box, colours: NDArray[np.uint8], low: str, high: str) -> None:
    style, box = theme.SMALL_FIGURE, box.inset(0)
    ui.text(low, box.cut_left(ui.measure(low, style), 6), style, theme.MUTED)
    ui.text(high, box.cut_right(ui.measure(high, style), 6), style, theme.MUTED)
    draw_pixels(ui, box.middle(height=10), colours[None])


def draw_key(ui: Painter, box: Box, entries: Sequence[tuple[str, Colour]]) -> None:
    """The names of a chart's lines, from the right."""
    for label, colour in reversed(entries):
        ui.text(label, box.cut_right(ui.measure(label, theme.SMALL), 6), theme.SMALL, theme.MUTED)
        ui.fill(box.cut_right(14, 14).middle(height=3), colour, 1)


class Plot:
    """Maps data onto a box, leaving room for the axes."""

    def __init__(self, ui: Painter, box: Box, xs: Span, ys: Span) -> None:
        self.ui, self.xs, self.ys = ui, _widened(xs), _widened(ys)
        self.area = Box(box.x + LEFT_AXIS, box.y + 4, box.w - LEFT_AXIS, box.h - BOTTOM_AXIS - 4)

    def at(self, x: float, y: float) -> Point:
        (left, right), (low, high), area = self.xs, self.ys, self.area
        return (
            area.x + area.w * (x - left) / (right - left),
            area.bottom - area.h * (y - low) / (high - low),
        )

    def y_axis(self, text: Callable[[float], str] = plain, values: Sequence[float] = ()) -> None:
        for value in values or ticks(self.ys, self.area.h / 22):
            y = self.at(0, value)[1]
            self.ui.fill(Box(self.area.x, y, self.area.w, 0), theme.RAISED, 0)
            place = Box(self.area.x - LEFT_AXIS - 6, y - 8, LEFT_AXIS, 16)
            self.ui.text(text(value), place, theme.SMALL_FIGURE, theme.MUTED, "right")

    def x_axis(self, text: Callable[[float], str] = plain, values: Sequence[float] = ()) -> None:
        for value in values or ticks(self.xs, self.area.w / 80, 1):
            label = text(value)
            width = self.ui.measure(label, theme.SMALL_FIGURE)
            place = around((self.at(value, 0)[0], self.area.bottom + 12), width, 16)
            place.x = min(place.x, self.area.right + 6 - width)
            self.ui.text(label, place, theme.SMALL_FIGURE, theme.MUTED)

    def line(self, xs: ArrayLike, ys: ArrayLike, colour: Colour, pen: float = 2) -> None:
        points = self._pixels(xs, ys)
        if len(points) == 1:
            self.ui.dot(tuple(points[0] / self.ui.scale), 2, colour)
        elif len(points):
            # Smooth lines are one pixel wide, so a thick one is several side by side.
            thickness = max(1, self.ui.px(pen))
            for shift in np.arange(thickness) - (thickness - 1) / 2:
                for slant in ((0.7, 0.7), (-0.7, 0.7))[: 1 + bool(shift)]:
                    moved = (points + shift * np.array(slant)).tolist()
                    pygame.draw.aalines(self.ui.surface, colour, False, moved)

    def band(self, xs: ArrayLike, low: ArrayLike, high: ArrayLike, colour: Colour) -> None:
        outline = np.concatenate([self._pixels(xs, low), self._pixels(xs, high)[::-1]])
        if len(outline) > 2:
            pygame.draw.polygon(self.ui.surface, colour, outline.tolist())

    def level(self, y: float, colour: Colour) -> None:
        """A dashed line across."""
        height = self.at(0, y)[1]
        for left in np.arange(self.area.x, self.area.right - 6, 14).tolist():
            self.ui.surface.fill(colour, self.ui.pixels(Box(left, height - 0.7, 7, 1.4)))

    def upright(self, x: float, colour: Colour) -> None:
        self.ui.fill(Box(self.at(x, 0)[0] - 0.75, self.area.y, 1.5, self.area.h), colour, 0)

    def _pixels(self, xs: ArrayLike, ys: ArrayLike) -> NDArray[np.float64]:
        across = np.interp(np.asarray(xs), self.xs, (self.area.x, self.area.right))
        down = np.interp(np.asarray(ys), self.ys, (self.area.bottom, self.area.y))
        return np.asarray(np.stack([across, down], axis=1) * self.ui.scale, np.float64)


def _widened(span: Span) -> Span:
    return span if span[1] - span[0] > 1e-9 * max(1, abs(span[0])) else (span[0] - 1, span[0] + 1)
