"""The squad drawn as a river: thick where many walk, and violet where they mill about.

Each set of keys has a lane and a colour of its own, and a leap is an arc.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

import numpy as np
import pygame

from qgame.board import links
from qgame.board.camera import Camera
from qgame.board.tile_art import ARTS, Ride, face_of, tint_of
from qgame.ui import theme
from qgame.ui.canvas import CENTRE, Canvas, Point
from qgame.ui.picture_cache import kept
from qgame.ui.theme import Colour
from qgame.world.flow import Flow, Link
from qgame.world.tiles import PRIZES, Kind, Tile
from qgame.world.world import World

BANK = (0x0D, 0x0F, 0x16)
MURK = theme.mix(theme.VIOLET, BANK, 0.45)
RIVER = (0xFF, 0xD2, 0x78)
# For no key and for several, in a world with keys. A single key lends its own colour.
SPARE_LANES = (
    (0xEC, 0xEA, 0xE4), (0x6E, 0xEB, 0xB4), (0xFF, 0xA6, 0xD2), (0x3C, 0xD2, 0xDC),
    (0xC0, 0x8C, 0x5A), (0x3C, 0xA0, 0x5A), (0xDC, 0x50, 0xC8),
)  # fmt: skip
ALIKE = 60  # Colours that are nearer than this cannot be told apart.
WIDEST, WIDEST_LANE, WIDEST_MILLING = 0.24, 0.19, 0.36  # In cells.
LANE_SHIFTS = (-0.14, 0.14, 0.0, 0.3)  # Down and across, by the number of keys held.
FAINTEST = 0.02  # Of the squad.
FAINTEST_LEAP = 0.3  # Of the full width.
EASING = 7.0
SETTLED = 0.01  # Of the full width: no pixel would change.
CURRENT = 1.4  # Cells a second.
MOST_LINKS = 700
SHADES = 40  # Of a colour, so that few pictures serve every stream.
CLEAR = (0xFF, 0x00, 0xFF)

Lanes = Sequence[dict[Link, float]]  # A flow's onward moves, by set of keys.


class Stream(NamedTuple):
    points: list[Point]  # Two, or those of an arc.
    pixels: float
    tint: Colour


class Laid(NamedTuple):
    stamps: list[tuple[pygame.Surface, Point]]  # All that lies on the floor, from the bottom up.
    arrowheads: list[tuple[pygame.Surface, float, float, float, float]]  # And where each drifts.
    leaps: list[Stream]


class FlowView:
    def __init__(self, world: World | None = None) -> None:
        """Without the `world`, it knows nothing of keys, wind or portals."""
        self._world = world
        self._wanted: tuple[dict[tuple[Link, int], float], ...] = ({}, {})
        self._shown: tuple[dict[tuple[Link, int], float], ...] = ({}, {})
        self._traps: set[int] = set()
        self._clock = self._out = 0.0
        self._laid: tuple[object, Laid] | None = None  # And for which view of the board.

    def show(self, flow: Flow | None, lanes: Lanes = (), out: float = 0.0) -> None:
        """Ease towards this flow, whose figures are for each trip. The share `out` is red."""
        self._out, self._laid = out, None
        if flow:
            self._traps |= set(
                np.flatnonzero((flow.falls_at > 0) & (flow.departures == 0)).tolist()
            )
            self._traps -= set(np.flatnonzero(flow.departures).tolist())
        if world := self._world:  # A patrol that crosses a gem does not make it a trap.
            self._traps = {c for c in self._traps if world.tile(c).traits.event not in PRIZES}
        self._wanted = (
            (_widths(lanes or [flow.onward]), _widths([flow.to_and_fro])) if flow else ({}, {})
        )

    def update(self, seconds: float) -> None:
        self._clock += seconds
        rate = 1 - math.exp(-EASING * seconds)
        for shown, wanted in zip(self._shown, self._wanted, strict=True):
            if shown == wanted:
                continue
            self._laid = None
            for link in shown.keys() | wanted.keys():
                now, aim = shown.get(link, 0.0), wanted.get(link, 0.0)
                shown[link] = aim if abs(aim - now) < SETTLED else now + (aim - now) * rate
                if shown[link] < 0.08 and link not in wanted:
                    del shown[link]

    def carries(self) -> set[int]:
        """The cells that a broad stream leaves."""
        return {source for ((source, _), _), width in self._shown[0].items() if width > 0.55}

    def draw(self, surface: pygame.Surface, camera: Camera, still: bool = False) -> None:
        """What lies on the floor."""
        stamps, arrowheads, _ = self._lay(camera)
        surface.fblits(stamps)
        drift = 0.5 if still else self._clock * CURRENT % 1
        surface.fblits(
            [
                (art, (round(x + dx * drift), round(y + dy * drift)))
                for art, x, y, dx, dy in arrowheads
            ]
        )

    def draw_leaps(self, surface: pygame.Surface, camera: Camera) -> None:
        """What passes over the tiles: an arc, with a ring where it lands."""
        streams = self._lay(camera).leaps
        for layer in _layers(streams, self._reddened):
            _arc(surface, *layer)
        for points, pixels, tint in streams:
            middle = len(points) // 2
            way = _way(points[middle - 1], points[middle + 1])
            for grow, ink in ((2.5, BANK), (0.0, tint)):
                chevron(surface, pygame.Vector2(points[middle]), way, pixels * 1.3 + grow, ink)
            for share, ink in ((2.0, BANK), (1.7, tint), (0.8, BANK)):
                pygame.draw.aacircle(surface, ink, points[-1], pixels * share)

    @property
    def _reddened(self) -> float:
        """A stream keeps a thread of its keys' colour, which may be why they fell."""
        return min(self._out, 0.5) if self._world and self._world.pairs else self._out

    def _lay(self, camera: Camera) -> Laid:
        view = (camera.origin, camera.size, pen(camera))
        if not self._laid or self._laid[0] != view:
            walks, leaps = self._streams(camera)
            stamps = [
                _stamp(*one) for one in (*self._milling(camera), *_layers(walks, self._reddened))
            ]
            heads = [_arrowhead(points, pixels) for points, pixels, _ in walks if pixels >= 5]
            self._laid = view, Laid(stamps, heads, leaps)
        return self._laid[1]

    def _milling(self, camera: Camera) -> list[Stream]:
        widest = WIDEST_MILLING * pen(camera)
        return [
            Stream(
                _ends(camera, link, 0),
                widest * width,
                _shade(MURK, theme.VIOLET, round(width * SHADES)),
            )
            for (link, _), width in self._shown[1].items()
            if ride_of(self._world, link) == Ride.WALK and _is_a_step(camera, link)
        ]

    def _streams(self, camera: Camera) -> tuple[list[Stream], list[Stream]]:
        """The walks and the leaps, each with the thinnest first."""
        laned, walks, leaps = bool(self._world and self._world.pairs), [], []
        colours = lane_colours(self._world) if self._world else (RIVER,)
        widest = (WIDEST_LANE if laned else WIDEST) * pen(camera)
        for (link, keys), width in sorted(self._shown[0].items(), key=itemgetter(1)):
            ride, shift = ride_of(self._world, link), LANE_SHIFTS[keys.bit_count()] * laned
            colour = theme.RED if link[1] in self._traps else colours[keys]
            tint = _shade(BANK, colour, round((0.6 + 0.4 * width) * SHADES))
            if ride == Ride.WALK:
                walks.append(Stream(_ends(camera, link, shift), max(1.0, widest * width), tint))
            elif width >= FAINTEST_LEAP:
                count, (start, end) = 8 if ride == Ride.BLOWN else 16, map(camera.centre_of, link)
                places = (flight(ride, start, end, n / count) for n in range(count + 1))
                points = [camera.to_pixels((x + shift, y + shift)) for x, y in places]
                leaps.append(Stream(points, max(1.0, 0.42 * widest * width), tint))
        return walks, leaps


def apart(flow: Flow, routes: Lanes) -> tuple[Flow, Lanes]:
    """The moves that those routes do not account for count as milling about, but for falls."""
    milling, falls = dict(flow.to_and_fro), {}
    for (a, b), share in flow.onward.items():
        if flow.falls_at[b] and not flow.departures[b]:
            falls[a, b] = share
        elif (strays := share - sum(lane.get((a, b), 0) for lane in routes)) >= FAINTEST:
            link = min(a, b), max(a, b)
            milling[link] = milling.get(link, 0) + strays
    return replace(flow, to_and_fro=milling), [routes[0] | falls, *routes[1:]]


@lru_cache(maxsize=4)
def lane_colours(world: World) -> tuple[Colour, ...]:
    """By set of keys."""
    if not world.pairs:
        return (RIVER,)
    tints = [tint_of(face_of(world, Tile(Kind.KEY, pair=pair))) for pair in world.pairs]
    spare = (one for one in SPARE_LANES if all(math.dist(one, tint) > ALIKE for tint in tints))
    return tuple(
        tints[keys.bit_length() - 1] if keys.bit_count() == 1 else next(spare, RIVER)
        for keys in range(world.key_sets)
    )


def ride_of(world: World | None, link: Link) -> Ride:
    """How a move from one cell to another is shown. Wind that moves it one cell is a walk."""
    if world is None:
        return Ride.WALK
    ride = ARTS[world.tile(link[0]).kind].ride
    near = math.dist(*map(world.place, link)) <= 1
    return Ride.WALK if near and ride == Ride.BLOWN else ride


def flight(ride: Ride, start: Point, end: Point, share: float) -> Point:
    """Where a leap or a hop has got to."""
    bend = links.hop if ride == Ride.BLOWN else links.bow
    return links.curve(start, bend(start, end), end, share)


def pen(camera: Camera) -> float:
    """The size of a cell, as far as lines and marks grow with it."""
    return min(camera.size, camera.viewport.h / 6)


def chevron(
    surface: pygame.Surface, centre: pygame.Vector2, way: pygame.Vector2, reach: float, ink: Colour
) -> None:
    """An arrowhead that points along `way`, which has length 1."""
    art = _chevron_along(way, reach, ink)
    surface.blit(art, (round(centre.x - art.width / 2), round(centre.y - art.height / 2)))


def _chevron_along(way: pygame.Vector2, reach: float, ink: Colour) -> pygame.Surface:
    return _chevron_art(round(way.angle_to((1, 0))), round(2 * reach) / 2, ink)


@kept(256)
def _chevron_art(degrees: int, reach: float, ink: Colour) -> pygame.Surface:
    canvas = Canvas(side := 2 * math.ceil(1.25 * reach + 1))
    centre, ahead = pygame.Vector2(CENTRE), pygame.Vector2((reach + 0.5) / side, 0).rotate(-degrees)
    side_way = ahead.rotate(90)
    back = centre - ahead * 0.7
    corners = (centre + ahead, back + side_way, centre - ahead * 0.2, back - side_way)
    canvas.polygon([(x, y) for x, y in corners], ink)
    return canvas.finish()


def _widths(lanes: Lanes) -> dict[tuple[Link, int], float]:
    shares = [
        (share, link, keys)
        for keys, lane in enumerate(lanes)
        for link, share in lane.items()
        if share >= FAINTEST
    ]
    broadest = sorted(shares, reverse=True)[:MOST_LINKS]
    return {(link, keys): math.sqrt(min(1.0, share)) for share, link, keys in broadest}


def _layers(streams: list[Stream], out: float) -> list[tuple[list[Point], float, Colour]]:
    """Banks, which would drown a trickle; the red of the share that is `out`; and the rest."""
    layers = [(points, pixels + 3, BANK) for points, pixels, _ in streams if pixels >= 4]
    if out:
        layers += [(points, pixels + 2 * (pixels >= 4), theme.RED) for points, pixels, _ in streams]
    if out < 1:
        layers += [(points, pixels * (1 - out), tint) for points, pixels, tint in streams]
    return layers


@lru_cache(maxsize=1024)
def _shade(dark: Colour, light: Colour, step: int) -> Colour:
    return theme.mix(dark, light, step / SHADES)


def _arrowhead(
    points: list[Point], pixels: float
) -> tuple[pygame.Surface, float, float, float, float]:
    (x, y), (to_x, to_y) = points
    art = _chevron_along(pygame.Vector2(to_x - x, to_y - y), pixels * 0.34, BANK)
    return art, x - art.width / 2, y - art.height / 2, to_x - x, to_y - y


def _is_a_step(camera: Camera, link: Link) -> bool:
    """Milling has no direction, so its link may begin where a leap lands."""
    return math.dist(*map(camera.centre_of, link)) == 1


def _stamp(points: list[Point], width: float, ink: Colour) -> tuple[pygame.Surface, Point]:
    (x, y), (to_x, to_y) = sorted(points)
    radius = max(1, round(width / 2))
    return _step_art(int(to_x - x), int(to_y - y), radius, ink), (x - radius, y - radius)


@kept(1024)
def _step_art(across: int, down: int, radius: int, ink: Colour) -> pygame.Surface:
    """A band with round ends, along a row or a column."""
    art = pygame.Surface((across + 2 * radius, down + 2 * radius))
    art.fill(CLEAR)
    pygame.draw.rect(art, ink, art.get_rect(), border_radius=radius)
    art.set_colorkey(CLEAR, pygame.RLEACCEL)
    return art


def _way(start: Point, end: Point) -> pygame.Vector2:
    return (pygame.Vector2(end) - start).normalize()


def _ends(camera: Camera, link: Link, shift: float) -> list[Point]:
    """In whole pixels."""
    size, inset = camera.size, round((0.5 + shift) * camera.size)
    left, top, columns = camera.origin[0] + inset, camera.origin[1] + inset, camera.columns
    return [(left + cell % columns * size, top + cell // columns * size) for cell in link]


def _arc(surface: pygame.Surface, points: list[Point], width: float, ink: Colour) -> None:
    radius = max(1, round(width / 2))
    for start, end in pairwise(points):
        if start == end:
            continue
        side = _way(start, end).rotate(90) * (radius - 0.5)
        corners = [side + start, side + end, -side + end, -side + start]
        pygame.draw.polygon(surface, ink, corners)
        pygame.draw.aalines(surface, ink, True, corners)
    for point in (points[0], points[-1]):
        pygame.draw.circle(surface, ink, point, radius)
