"""Drawing a Look. The work is by array, so a frame costs about the same on any size of board."""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise, repeat
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from qgame.base.arrays import Bools, Ints
from qgame.board import glyphs, links, patrols, skins
from qgame.board.camera import Camera
from qgame.board.glyphs import Stamp, Style
from qgame.board.shading import Look, floor_of
from qgame.board.tile_art import ARTS
from qgame.solving.routes import Route
from qgame.ui import text, theme
from qgame.ui.canvas import Point
from qgame.world.states import letter_numbers
from qgame.world.tiles import OFFSETS, PRIZES, Kind
from qgame.world.world import Place, State, World

ARROW_CODES = 9
WEDGE_FIGURES = 56  # The smallest cell, in pixels, with room for four figures.
MOST_FIGURES = 600
BEATS_A_SECOND = 15
PLAIN_KINDS = (Kind.FLOOR, Kind.WALL, Kind.CLIFF, Kind.TRAP)


class Grid:
    """Keeps the board's last picture, and redraws only what has changed."""

    def __init__(self) -> None:
        self._picture = self._overlay = pygame.Surface((1, 1))
        self._layout: object = None
        self._content: object = None
        self._stamps: tuple[Stamp, ...] = ()
        self._stamped: Ints = np.zeros(0, int)
        self._numbers: Ints = np.zeros((0, 0), int)  # Of the stamps on view.

    def draw(
        self,
        surface: pygame.Surface,
        camera: Camera,
        look: Look,
        clock: float | None = None,
        stain: Callable[[], None] | None = None,
    ) -> None:
        """With a `clock`, the tiles move. `stain` draws under the beats and the links."""
        world, window, size = look.world, camera.window, camera.size
        skin, keys = skins.SKINS[look.skin], world.decode(look.state).keys
        still = clock is None or size < glyphs.LIVELY
        style = Style(size, look.skin, look.wedged, still, camera.text_size)

        def shown(cells: NDArray[Any]) -> NDArray[Any]:
            return cells.reshape(world.height, world.width, *cells.shape[1:])[window]

        episode = world.phase_start(look.episode)
        quiet = look.arrows is not None or look.figures is not None
        stamps, numbers = _stamps(world, episode, keys, look.labels, quiet, bool(skin.scenery))
        if look.hidden is not None:
            numbers = np.where(look.hidden, len(stamps) - 1, numbers)
        numbers = self._numbers = shown(numbers)

        def where(holds: Callable[[Stamp], object]) -> Bools:
            cells: Bools = np.array([bool(holds(stamp)) for stamp in stamps])[numbers]
            return cells

        is_open, has_choice = where(lambda one: one.is_open), where(lambda one: one.has_choice)
        # Arrows too small to draw would only make their cells be stamped again.
        arrows = look.arrows if size >= glyphs.SMALLEST_ARROW else None
        codes = numbers * ARROW_CODES + (0 if arrows is None else shown(arrows)) * has_choice
        codes = 2 * codes + (0 if look.marked is None else shown(look.marked)) * has_choice
        colours = skins.tinted(shown(look.colours), is_open, skin)
        roomy = size >= (WEDGE_FIGURES if look.wedged else glyphs.LEGIBLE)
        figures = None
        if look.figures is not None and roomy and codes.size <= MOST_FIGURES:
            figures = np.round(np.clip(shown(look.figures), -1e200, 1e200), 2)
            figures[~is_open] = np.nan

        scenic = skin.scenery is not None and size >= glyphs.DETAILED
        walls = where(lambda one: scenic and one.face and one.face.tile.traits.solid)
        layout = (style, codes.shape, scenic and (window, walls.tobytes()))
        if layout != self._layout:
            extent = (codes.shape[1] * size, codes.shape[0] * size)
            self._picture = pygame.Surface(extent, depth=32)
            self._overlay = pygame.Surface(extent, pygame.SRCALPHA)
            if scenic:
                corner = (window[0].start, window[1].start)
                skins.draw_scenery(self._overlay, look.skin, walls, corner, size)
        if layout != self._layout or stamps != self._stamps:
            self._stamped, self._layout, self._stamps = np.full(codes.shape, -1), layout, stamps
        written = None if figures is None else figures.tobytes()
        route = look.route and _openings(look.route, world, keys)
        pixels = (codes.tobytes(), colours.tobytes(), written)
        content = (layout, stamps, window, pixels, route, look.route)
        if content != self._content:
            self._content = content
            self._stamp(np.where(walls, -1, codes), style)
            self._colour(colours, size)
            self._picture.blit(self._overlay)
            if look.route and route:
                self._outline(route, look.route.ending in PRIZES, window, size)
            if figures is not None:
                # A portal is dark, whatever the colour under it.
                self._write(figures, (colours.T * has_choice.T).T, style, look.counts)
        left, top = camera.to_pixels((window[1].start, window[0].start))
        surface.blit(self._picture, camera.board, camera.board.move(-left, -top))
        with camera.clipping(surface):
            if stain:
                stain()
            patrols.draw_beats(surface, camera, look)
            links.draw_links(surface, camera, look, clock or 0)
            if not style.still:
                self._stir(surface, numbers, (left, top), size, clock or 0)

    def uncover(self, surface: pygame.Surface, camera: Camera, clock: float) -> None:
        """Draw the prizes, doors, keys and wind again, over whatever has been laid on the floor."""
        size, (rows, columns) = camera.size, camera.window
        corner = camera.to_pixels((columns.start, rows.start))
        hidden = [bool(s.face and s.face.tile.kind not in PLAIN_KINDS) for s in self._stamps]
        for row, column in np.argwhere(np.array(hidden)[self._numbers])[:MOST_FIGURES].tolist():
            area = pygame.Rect(column * size, row * size, size, size).inflate(
                -size // 6, -size // 6
            )
            surface.blit(self._overlay, area.move(corner), area)
        if size >= glyphs.LIVELY:
            self._stir(surface, self._numbers, corner, size, clock)

    def _stamp(self, codes: Ints, style: Style) -> None:
        rows, columns = np.nonzero(codes != self._stamped)
        changed, corners = codes[rows, columns], np.stack([columns, rows]) * style.size
        for code in np.unique(changed).tolist():
            number, arrow = divmod(code // 2, ARROW_CODES)
            glyph = glyphs.glyph(self._stamps[number], arrow, bool(code % 2), style)
            # One at a time: a list of thousands would set off the garbage collector.
            places = zip(*corners[:, changed == code].tolist(), strict=True)
            self._overlay.fblits(zip(repeat(glyph), places))
        self._stamped = codes

    def _stir(
        self, surface: pygame.Surface, numbers: Ints, corner: Point, size: int, clock: float
    ) -> None:
        beat = int(clock * BEATS_A_SECOND) % glyphs.BEATS
        for number, stamp in enumerate(self._stamps):
            if stamp.face and ARTS[stamp.face.tile.kind].stir:
                places = np.argwhere(numbers == number)[:, ::-1] * size + corner
                if len(places):
                    image = glyphs.stirring(stamp._replace(grain=0), beat, size)
                    surface.fblits([(image, place) for place in places.tolist()])

    def _colour(self, colours: NDArray[np.uint8], size: int) -> None:
        rows, columns = colours.shape[:2]
        small = pygame.Surface((colours[0].size // 3, rows), 0, self._picture)
        pygame.surfarray.blit_array(small, colours.reshape(rows, -1, 3).swapaxes(0, 1))
        if colours.ndim == 3:
            pygame.transform.scale(small, self._picture.size, self._picture)
            return
        packed = pygame.surfarray.pixels2d(small).T
        pixels = pygame.surfarray.pixels2d(self._picture).T.reshape(rows, -1)
        packed.take(_wedge_places(columns, size), axis=1, out=pixels, mode="wrap")

    def _outline(
        self, openings: dict[Place, int], reaches: bool, window: tuple[slice, slice], size: int
    ) -> None:
        top, left = window[0].start, window[1].start
        self._picture.fblits(
            (glyphs.route_piece(size, sides, reaches), ((x - left) * size, (y - top) * size))
            for (y, x), sides in openings.items()
        )

    def _write(
        self, figures: NDArray[np.float64], colours: NDArray[np.uint8], style: Style, counts: bool
    ) -> None:
        wedged, size = figures.ndim == 3, style.size
        room = glyphs.WEDGE_ROOM if wedged else glyphs.FIGURE_ROOM
        usual = glyphs.figure_size(size, style.text_size, room)
        pixels = round(usual * (0.78 if wedged else 1.1 if counts else 1))
        bright = colours @ np.array([0.3, 0.6, 0.1]) > 125
        known = ~np.isnan(figures)
        written = (np.argwhere(known).tolist(), figures[known].tolist(), bright[known].tolist())
        for place, value, is_bright in zip(*written, strict=True):
            words = theme.short_count(value) if counts else theme.figure(value)
            x, y = 0.5, 0.5 if counts else 0.75
            if wedged:
                down, across = OFFSETS[place[2]]
                x, y, words = 0.5 + 0.29 * across, 0.5 + 0.33 * down, _without_zero(words)
            ink = theme.GROUND if is_bright else theme.TEXT
            image = text.render(words, theme.FIGURE.file, pixels, ink)
            centre = ((place[1] + x) * size, (place[0] + y) * size)
            self._picture.blit(image, image.get_rect(center=centre))


def _without_zero(figure: str) -> str:
    return figure.replace("0.", ".") if figure.lstrip("−").startswith("0.") else figure


@lru_cache(maxsize=16)
def _stamps(
    world: World, episode: int, keys: int, labels: bool, quiet: bool, grained: bool
) -> tuple[tuple[Stamp, ...], Ints]:
    """The distinct stamps of a world, with fog last, and the number of each cell's stamp."""
    letters = sorted(world.tiles_in_use)
    stamps = [glyphs.stamp_of(world, letter, episode, keys, labels, quiet) for letter in letters]
    numbers = letter_numbers(world)
    floor = floor_of(world, episode, world.encode(State(0, keys)))
    walls = np.pad(~floor.reshape(world.height, -1), 1, constant_values=True)
    sideways = (walls[:-2, 1:-1] & walls[2:, 1:-1] & ~(walls[1:-1, :-2] & walls[1:-1, 2:])).ravel()
    for n, letter in enumerate(letters):
        if ARTS[world.legend[letter].kind].across:
            numbers = np.where((numbers == n) & sideways, len(stamps), numbers)
            stamps.append(stamps[n]._replace(turned=True))
    if grained:
        grains = skins.scatter(*np.divmod(np.arange(world.size), world.width)) % skins.GRAINS
        numbers = numbers * skins.GRAINS + grains
        stamps = [stamp._replace(grain=n) for stamp in stamps for n in range(skins.GRAINS)]
    return (*stamps, Stamp(None)), numbers


@lru_cache(maxsize=4)
def _wedge_places(columns: int, size: int) -> Ints:
    """For each pixel of a row of cells, which of the row's wedges it lies in."""
    y, x = np.mgrid[:size, :size] - (size - 1) / 2
    action = np.where(np.abs(y) > np.abs(x), np.where(y < 0, 0, 2), np.where(x > 0, 1, 3))
    places: Ints = (action[:, None, :] + 4 * np.arange(columns)[:, None]).ravel()
    return places


@lru_cache(maxsize=4)
def _openings(route: Route, world: World, keys: int) -> dict[Place, int]:
    """For each cell of the part of a route that is walked with these keys, a mask of the sides
    through which it passes."""
    openings: dict[Place, int] = {}
    for state, after in pairwise(map(world.decode, route.states)):
        if state.keys != keys:
            continue
        here, there = world.place(state.cell), world.place(after.cell)
        openings.setdefault(here, 0)
        openings.setdefault(there, 0)
        if (offset := (there[0] - here[0], there[1] - here[1])) in OFFSETS:
            openings[here] |= 1 << OFFSETS.index(offset)
            openings[there] |= 1 << (OFFSETS.index(offset) + 2) % 4
    return openings
