"""Drawing a Look. The work is by array, so a frame costs about the same on any size of board."""

from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame
from numpy.typing import NDArray

from qgame.base.arrays import Ints
from qgame.board import glyphs
from qgame.board.camera import Camera
from qgame.board.glyphs import Face
from qgame.board.shading import Look, floor_of
from qgame.solving.routes import Route
from qgame.ui import text, theme
from qgame.world.states import letter_numbers
from qgame.world.tiles import OFFSETS, PRIZES
from qgame.world.world import World

ARROW_CODES = 9
WEDGE_FIGURES = 56  # The smallest cell, in pixels, with room for four figures.
MOST_FIGURES = 600


class Grid:
    """Keeps the board's last picture, and redraws only what has changed."""

    def __init__(self) -> None:
        self._picture = self._overlay = pygame.Surface((1, 1))
        self._layout: object = None
        self._content: object = None
        self._stamped: Ints = np.zeros(0, int)

    def draw(self, surface: pygame.Surface, camera: Camera, look: Look) -> None:
        world, window, size = look.world, camera.window, camera.size

        def shown(cells: NDArray[np.generic]) -> NDArray[np.generic]:
            return cells.reshape(world.height, world.width, *cells.shape[1:])[window]

        faces, codes = _faces(world, world.phase_start(look.episode))
        if look.hidden is not None:
            codes = np.where(look.hidden, len(faces) - 1, codes)
        codes = codes * ARROW_CODES + (0 if look.arrows is None else look.arrows)
        codes = shown(2 * codes + (0 if look.marked is None else look.marked)).astype(int)
        colours = shown(look.colours).astype(np.uint8)
        roomy = size >= (WEDGE_FIGURES if look.wedged else glyphs.LEGIBLE)
        figures = None
        if look.figures is not None and roomy and codes.size <= MOST_FIGURES:
            figures = np.round(np.clip(shown(look.figures), -1e200, 1e200), 2)

        layout = (faces, size, codes.shape, look.wedged)
        if layout != self._layout:
            extent = (codes.shape[1] * size, codes.shape[0] * size)
            self._picture = pygame.Surface(extent, depth=32)
            self._overlay = pygame.Surface(extent, pygame.SRCALPHA)
            self._stamped, self._layout = np.full(codes.shape, -1), layout
        written = None if figures is None else figures.tobytes()
        content = (layout, window, codes.tobytes(), colours.tobytes(), written, look.route)
        if content != self._content:
            self._content = content
            self._stamp(faces, codes, size, look.wedged)
            self._colour(colours, size)
            self._picture.blit(self._overlay)
            if look.route and look.route.steps:
                self._outline(look.route, world.width, window, size)
            if figures is not None:
                self._write(figures, colours, size, look.counts)
        corner = camera.to_pixels((window[1].start, window[0].start))
        surface.blit(self._picture, camera.board, camera.board.move(-corner[0], -corner[1]))

    def _stamp(self, faces: tuple[Face, ...], codes: Ints, size: int, wedged: bool) -> None:
        rows, columns = np.nonzero(codes != self._stamped)
        changed, corners = codes[rows, columns], np.stack([columns, rows], axis=1) * size
        for code in np.unique(changed).tolist():
            face, arrow = divmod(code // 2, ARROW_CODES)
            glyph = glyphs.glyph(faces[face], arrow, wedged, bool(code % 2), size)
            self._overlay.fblits([(glyph, corner) for corner in corners[changed == code].tolist()])
        self._stamped = codes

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

    def _outline(self, route: Route, width: int, window: tuple[slice, slice], size: int) -> None:
        top, left, reaches = window[0].start, window[1].start, route.ending in PRIZES
        self._picture.fblits(
            (glyphs.route_piece(size, sides, reaches), ((x - left) * size, (y - top) * size))
            for (y, x), sides in _openings(route, width).items()
        )

    def _write(
        self, figures: NDArray[np.float64], colours: NDArray[np.uint8], size: int, counts: bool
    ) -> None:
        wedged = figures.ndim == 3
        pixels = round(glyphs.figure_size(size) * (0.78 if wedged else 1.1 if counts else 1))
        bright = colours @ np.array([0.3, 0.6, 0.1]) > 125
        for place in np.argwhere(~np.isnan(figures)).tolist():
            value = float(figures[*place])
            words = theme.short_count(value) if counts else theme.figure(value)
            x, y = 0.5, 0.5 if counts else 0.75
            if wedged:
                down, across = OFFSETS[place[2]]
                x, y, words = 0.5 + 0.29 * across, 0.5 + 0.33 * down, _without_zero(words)
            ink = theme.GROUND if bright[*place] else theme.TEXT
            image = text.render(words, theme.FIGURE.file, pixels, ink)
            centre = ((place[1] + x) * size, (place[0] + y) * size)
            self._picture.blit(image, image.get_rect(center=centre))


def _without_zero(figure: str) -> str:
    return figure.replace("0.", ".") if figure.lstrip("−").startswith("0.") else figure


@lru_cache(maxsize=8)
def _faces(world: World, episode: int) -> tuple[tuple[Face, ...], Ints]:
    """The distinct faces of a world, with fog last, and the number of each cell's face."""
    letters = sorted(world.tiles_in_use)
    faces = [glyphs.face_of(world, letter, episode) for letter in letters]
    codes = letter_numbers(world)
    # A door stands across its passage.
    walls = np.pad(~floor_of(world, episode).reshape(world.height, -1), 1, constant_values=True)
    sideways = (walls[:-2, 1:-1] & walls[2:, 1:-1] & ~(walls[1:-1, :-2] & walls[1:-1, 2:])).ravel()
    for n, face in enumerate(faces[:]):
        if face.art in ("door-open", "door-shut"):
            codes = np.where((codes == n) & sideways, len(faces), codes)
            faces.append(face._replace(turned=True))
    return (*faces, Face("fog")), codes


@lru_cache(maxsize=4)
def _wedge_places(columns: int, size: int) -> Ints:
    """For each pixel of a row of cells, which of the row's wedges it lies in."""
    y, x = np.mgrid[:size, :size] - (size - 1) / 2
    action = np.where(np.abs(y) > np.abs(x), np.where(y < 0, 0, 2), np.where(x > 0, 1, 3))
    places: Ints = (action[:, None, :] + 4 * np.arange(columns)[:, None]).ravel()
    return places


@lru_cache(maxsize=4)
def _openings(route: Route, width: int) -> dict[tuple[int, int], int]:
    """For each cell of a route, a mask of the sides through which the route passes."""
    places = [divmod(cell, width) for cell in route.cells]
    openings = dict.fromkeys(places, 0)
    for here, there in pairwise(places):
        if (offset := (there[0] - here[0], there[1] - here[1])) in OFFSETS:
            openings[here] |= 1 << OFFSETS.index(offset)
            openings[there] |= 1 << (OFFSETS.index(offset) + 2) % 4
    return openings
