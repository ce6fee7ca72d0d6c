"""The squad drawn as a river: thick where many walk, and violet where they mill about."""

import math

import numpy as np
import pygame

from qgame.board.camera import Camera
from qgame.ui import theme
from qgame.ui.canvas import Point
from qgame.ui.theme import Colour
from qgame.world.flow import Flow, Link

BANK = (0x0D, 0x0F, 0x16)
RIVER = (0xFF, 0xD2, 0x78)
WIDEST, WIDEST_MILLING = 0.24, 0.36  # In cells.
FAINTEST = 0.02  # Of the squad.
EASING = 7.0
CURRENT = 1.4  # Cells a second.
MOST_LINKS = 700
LONG_JUMP = 1.5  # Cells. A longer link is a portal's or the wind's, and is dotted.


class FlowView:
    def __init__(self) -> None:
        self._wanted: tuple[dict[Link, float], ...] = ({}, {})
        self._shown: tuple[dict[Link, float], ...] = ({}, {})
        self._traps: set[int] = set()
        self._clock = 0.0

    def show(self, flow: Flow | None) -> None:
        """Ease towards this flow, whose figures are for each trip."""
        if flow:
            self._traps |= set(
                np.flatnonzero((flow.falls_at > 0) & (flow.departures == 0)).tolist()
            )
            self._traps -= set(np.flatnonzero(flow.departures).tolist())
        self._wanted = tuple(
            {
                link: math.sqrt(min(1.0, share))
                for link, share in sorted(links.items(), key=lambda item: -item[1])[:MOST_LINKS]
                if share >= FAINTEST
            }
            for links in ((flow.onward, flow.to_and_fro) if flow else ({}, {}))
        )

    def update(self, seconds: float) -> None:
        self._clock += seconds
        rate = 1 - math.exp(-EASING * seconds)
        for shown, wanted in zip(self._shown, self._wanted, strict=True):
            for link in shown.keys() | wanted.keys():
                now = shown.get(link, 0.0)
                shown[link] = now + (wanted.get(link, 0.0) - now) * rate
                if shown[link] < 0.08 and link not in wanted:
                    del shown[link]

    def carries(self) -> set[int]:
        """The cells that a broad stream leaves."""
        return {source for (source, _), width in self._shown[0].items() if width > 0.55}

    def draw(self, surface: pygame.Surface, camera: Camera, still: bool = False) -> None:
        onward, milling = self._shown
        for link, width in milling.items():
            tint = theme.mix(theme.mix(theme.VIOLET, BANK, 0.45), theme.VIOLET, width)
            _band(surface, *_ends(camera, link), WIDEST_MILLING * width * pen(camera), tint)
        streams = []
        for link, width in sorted(onward.items(), key=lambda item: item[1]):
            # With a key, the way back may share a passage with the way there.
            start, end = _ends(camera, link, 0.14 * (link[::-1] in onward))
            tint = theme.mix(
                BANK, theme.RED if link[1] in self._traps else RIVER, 0.45 + 0.55 * width
            )
            streams.append((start, end, max(1.0, WIDEST * width * pen(camera)), tint))
        jumps = [s for s in streams if math.dist(s[0], s[1]) > LONG_JUMP * camera.size]
        streams = [stream for stream in streams if stream not in jumps]
        for start, end, pixels, _ in streams:
            if pixels >= 4:  # Banks would drown a trickle.
                _band(surface, start, end, pixels + 3, BANK)
        for start, end, pixels, tint in streams:
            _band(surface, start, end, pixels, tint)
        drift = 0.5 if still else self._clock * CURRENT % 1
        for start, end, pixels, _ in streams:
            if pixels >= 5:
                chevron(
                    surface,
                    pygame.Vector2(start).lerp(end, drift),
                    _way(start, end),
                    pixels * 0.34,
                    BANK,
                )
        for start, end, pixels, _ in jumps:
            dots = round(2 * math.dist(start, end) / camera.size)
            for dot in range(dots):
                place = pygame.Vector2(start).lerp(end, (dot + drift) / dots)
                pygame.draw.aacircle(surface, RIVER, place, max(1.0, pixels / 3))


def pen(camera: Camera) -> float:
    """The size of a cell, as far as lines and marks grow with it."""
    return min(camera.size, camera.viewport.h / 6)


def chevron(
    surface: pygame.Surface, centre: pygame.Vector2, way: pygame.Vector2, reach: float, ink: Colour
) -> None:
    """An arrowhead that points along `way`, which has length 1."""
    ahead, side = way * reach, way.rotate(90) * reach
    points = [
        centre + ahead,
        centre - ahead * 0.7 + side,
        centre - ahead * 0.2,
        centre - ahead * 0.7 - side,
    ]
    pygame.draw.polygon(surface, ink, points)
    pygame.draw.aalines(surface, ink, True, points)


def _way(start: Point, end: Point) -> pygame.Vector2:
    return (pygame.Vector2(end) - start).normalize()


def _ends(camera: Camera, link: Link, aside: float = 0.0) -> tuple[Point, Point]:
    start, end = (camera.to_pixels(camera.centre_of(cell)) for cell in link)
    x, y = _way(start, end).rotate(90) * aside * camera.size
    return (round(start[0] + x), round(start[1] + y)), (round(end[0] + x), round(end[1] + y))


def _band(surface: pygame.Surface, start: Point, end: Point, width: float, ink: Colour) -> None:
    radius = max(1, round(width / 2))
    side = _way(start, end).rotate(90) * (radius - 0.5)
    corners = [side + start, side + end, -side + end, -side + start]
    pygame.draw.polygon(surface, ink, corners)
    if start[0] != end[0] and start[1] != end[1]:
        pygame.draw.aalines(surface, ink, True, corners)
    for point in (start, end):
        pygame.draw.circle(surface, ink, point, radius)
