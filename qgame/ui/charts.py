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
MOST_FIGURES = 3  # Of a line's points beyond one edge.
LOW_CHART = 110  # Up to this height, more than one figure would hide too much of the line.
FAR = 50  # A point further off the chart than this many heights is drawn as if there.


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
    if 1e4 <= abs(value) < 1e5:  # With a minus, these would not fit beside an axis.
        size = f"{abs(value) / 1000:.3g} k"
    return "−" * (value < 0) + size


def in_full(value: float) -> str:
    return (
        "−" * (value < 0) + f"{abs(value):,.0f}" if 100 <= abs(value) < 1e9 else theme.figure(value)
    )


def run_length(count: int, most: int) -> int:
    return max(1, math.ceil(count / most))


def thinned(values: NDArray[np.float64], most: int) -> tuple[NDArray[np.float64], ...]:
    """At most `most` points, each the mean of a run of values: their places, and the means."""
    run = run_length(len(values), most)
    whole = len(values) // run
    means = values[: whole * run].reshape(whole, run).mean(axis=1)
    return np.arange(whole, dtype=np.float64) * run + (run - 1) / 2, means


def spread(count: int, most: int) -> NDArray[np.intp]:
    """At most `most` of the indices below `count`, evenly apart, with the first and the last."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.intp)


def padded(low: float, high: float) -> Span:
    return low - (high - low) * 0.04, high + (high - low) * 0.04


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
    """Maps data onto a box, leaving room for the axes. Lines are marked where they leave it."""

    def __init__(self, ui: Painter, box: Box, xs: Span, ys: Span) -> None:
        self.ui, self.xs, self.ys = ui, _widened(xs), _widened(ys)
        self.area = Box(box.x + LEFT_AXIS, box.y + 4, box.w - LEFT_AXIS, box.h - BOTTOM_AXIS - 4)
        self._figures: list[tuple[Box, str, Colour, int]] = []  # With the edge: -1 low, 1 high.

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
        with self.ui.clipped(self.area.inset(-pen)):
            self._stroke(self._pixels(xs, ys), colour, pen)
        for edge in (-1, 1):
            self._mark_clipped(np.asarray(xs), np.asarray(ys), colour, edge)
        for box, words, ink, _ in self._figures:  # An earlier line's too, which this may cross.
            self.ui.fill(box, theme.GROUND, 4)
            self.ui.text(words, box, theme.SMALL_FIGURE, ink, "centre")

    def _mark_clipped(
        self, xs: NDArray[np.float64], ys: NDArray[np.float64], colour: Colour, edge: int
    ) -> None:
        """An arrowhead at the points beyond this edge, and the figures of the furthest."""
        ui, area, limit = self.ui, self.area, self.ys[edge > 0]
        excess = (ys - limit) * edge
        beyond = np.flatnonzero(excess > 1e-6 * (self.ys[1] - self.ys[0]))
        if not len(beyond):
            return
        level = self.at(0, limit)[1]
        for x in np.unique(np.round(self._pixels(xs[beyond], ys[beyond])[:, 0] / ui.scale / 8) * 8):
            corners = ((x - 4, level + 4 * edge), (x + 4, level + 4 * edge), (x, level - 3 * edge))
            pygame.draw.polygon(ui.surface, colour, [(ui.px(a), ui.px(b)) for a, b in corners])
        furthest = beyond[np.argsort(-excess[beyond], kind="stable")]
        most = MOST_FIGURES if area.h > LOW_CHART else 1
        figures = [in_full(value) for value in ys[furthest[:most]].tolist()]
        words = "↓↑"[edge > 0] + " " + "  ".join(figures) + " …" * (len(beyond) > most)
        width = min(area.w, ui.measure(words, theme.SMALL_FIGURE) + 10)
        row = sum(other == edge for *_, other in self._figures)
        left = min(self.at(xs[furthest[0]], 0)[0] + 14, area.right - width)
        box = Box(left, level + edge * (14 + 18 * row) - 8, width, 16)
        self._figures.append((box, words, colour, edge))

    def _stroke(self, points: NDArray[np.float64], colour: Colour, pen: float) -> None:
        if len(points) == 1:
            self.ui.dot(tuple(points[0] / self.ui.scale), 2, colour)
        elif len(points):
            # Smooth lines are one pixel wide, so a thick one is several side by side.
            steps = np.diff(points, axis=0)
            sideways = steps[:, ::-1] * (1, -1) / np.hypot(*steps.T).clip(1e-9)[:, None]
            ends, sideways = points.repeat(2, axis=0)[1:-1], sideways.repeat(2, axis=0)
            thickness = max(1, self.ui.px(pen))
            for shift in np.arange(thickness) - (thickness - 1) / 2:
                moved = ends + 0.8 * shift * sideways if shift else points
                pygame.draw.aalines(self.ui.surface, colour, False, moved.tolist())

    def band(self, xs: ArrayLike, low: ArrayLike, high: ArrayLike, colour: Colour) -> None:
        outline = np.concatenate([self._pixels(xs, low), self._pixels(xs, high)[::-1]])
        if len(outline) > 2:
            outline[:, 1] = outline[:, 1].clip(
                self.ui.px(self.area.y), self.ui.px(self.area.bottom)
            )
            pygame.draw.polygon(self.ui.surface, colour, outline.tolist())

    def level(self, y: float, colour: Colour) -> None:
        """A dashed line across."""
        first = self.ui.pixels(Box(self.area.x, self.at(0, y)[1] - 0.7, 7, 1.4))
        dash = pygame.Surface(first.size, 0, self.ui.surface)
        dash.fill(colour)
        lefts = np.arange(self.area.x, self.area.right - 6, 14) * self.ui.scale
        self.ui.surface.fblits([(dash, (left, first.top)) for left in lefts.round().tolist()])

    def upright(self, x: float, colour: Colour) -> None:
        self.ui.fill(Box(self.at(x, 0)[0] - 0.75, self.area.y, 1.5, self.area.h), colour, 0)

    def _pixels(self, xs: ArrayLike, ys: ArrayLike) -> NDArray[np.float64]:
        across = np.interp(np.asarray(xs), self.xs, (self.area.x, self.area.right))
        shares = (np.asarray(ys) - self.ys[0]) / (self.ys[1] - self.ys[0])
        down = self.area.bottom - self.area.h * shares.clip(-FAR, FAR)
        return np.asarray(np.stack([across, down], axis=1) * self.ui.scale, np.float64)


def _widened(span: Span) -> Span:
    return span if span[1] - span[0] > 1e-9 * max(1, abs(span[0])) else (span[0] - 1, span[0] + 1)
