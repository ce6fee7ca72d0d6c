"""Pictures for the maze: its ground, in another skin each wave, and the marks that lie on it."""

from functools import lru_cache
from itertools import product

import numpy as np
import pygame

from qgame.board import glyphs, skins
from qgame.board.tile_art import Face, face_art, tile_art
from qgame.endless.economy import DIGS_A_WALL, LEARNED
from qgame.endless.maze import GEMS, HEIGHT, SIZE, START, TRAP, WALL, WIDTH
from qgame.ui import text, theme
from qgame.ui.canvas import CENTRE, Canvas, arc, faded, pairs, polar
from qgame.world.tiles import Kind, standard_tile

RING_STEPS = 24
COUNT_RED = (0xE0, 0x24, 0x24)  # Far from pink.
SLAB, SLAB_IN_HAND = (142, 112, 86), (240, 190, 130)
SKINS = [name for name, skin in skins.SKINS.items() if skin.scenery]
GEM_GRADES = {
    letter: 1 + (worth > 10) + (worth > 20) + (worth > 30) for letter, worth in GEMS.items()
}


def skin_of(seed: int, wave: int) -> str:
    return SKINS[(seed + wave) % len(SKINS)]


class Ground:
    """Keeps its picture, and paints it again only round the cells that have changed."""

    def __init__(self) -> None:
        self._picture, self._maze, self._style = pygame.Surface((1, 1)), "", ("", 0)

    def picture(self, maze: str, skin: str, size: int) -> pygame.Surface:
        if (skin, size) != self._style:
            self._picture = pygame.Surface((WIDTH * size, HEIGHT * size), depth=32)
            self._style = (skin, size)
            self._paint(maze, self._picture.get_rect())
        elif maze != self._maze:
            for changed in (n for n in range(SIZE) if maze[n] != self._maze[n]):
                self._paint(maze, self._rect(changed).inflate(size, size))
        self._maze = maze
        return self._picture

    def _paint(self, maze: str, part: pygame.Rect) -> None:
        walls = np.array([letter == WALL for letter in maze]).reshape(HEIGHT, WIDTH)
        skin, size = self._style
        self._picture.set_clip(part)
        skins.draw_scenery(self._picture, skin, walls, (0, 0), size)
        self._picture.fblits(
            (cell(letter, skin, size), self._rect(n))
            for n, letter in enumerate(maze)
            if letter != WALL
        )

    def _rect(self, number: int) -> pygame.Rect:
        size = self._style[1]
        return pygame.Rect(number % WIDTH * size, number // WIDTH * size, size, size)


@lru_cache(maxsize=20)
def cell(letter: str, skin: str, size: int) -> pygame.Surface:
    picture = pygame.Surface((size, size), depth=32)
    picture.fill(skins.SKINS[skin].floor if letter not in (TRAP, *GEMS) else skins.SKINS[skin].wall)
    if letter in GEMS:
        picture.blit(face_art(Face(standard_tile(Kind.GOAL), variant=GEM_GRADES[letter]), size))
    elif letter == WALL:
        picture.blit(tile_art("wall", size))
    elif letter == TRAP:
        picture.blit(tile_art("trap", size))
    else:
        picture.blit(skins.paving(skin, 0, size))
    if letter == START:
        picture.blit(tile_art("start", size))
    return picture


@lru_cache(maxsize=8)
def door(size: int, sideways: bool, shut: bool = False) -> pygame.Surface:
    picture = face_art(Face(standard_tile(Kind.DOOR), shut), size)
    return pygame.transform.rotate(picture, 90 * sideways)


@lru_cache(maxsize=3 * (RING_STEPS + 1))
def ring(size: int, steps: int, urgent: bool) -> pygame.Surface:
    canvas = Canvas(round(size * 1.2), 2)
    path = arc(CENTRE, 0.44, -90, 360 * steps / RING_STEPS - 90)
    width, ink = (0.11, theme.ORANGE) if urgent else (0.05, theme.CYAN)
    canvas.line(path, width + 0.04, glyphs.GROUT)
    canvas.line(path, width, ink)
    return canvas.finish()


@lru_cache(maxsize=2)
def danger(size: int, lit: bool) -> pygame.Surface:
    canvas = Canvas(size, 2)
    canvas.rounded_rect(0.04, 0.04, 0.96, 0.96, 0.12, faded(theme.RED, 0.8 if lit else 0.36))
    return canvas.finish()


@lru_cache(maxsize=LEARNED + 1)
def pips(size: int, knowers: int) -> pygame.Surface:
    """A ring with one pip for each agent that must know a spare. Full, it is solid and ticked."""
    canvas, turn = Canvas(round(size * 1.4), 2), 360 / LEARNED
    canvas.line(arc(CENTRE, 0.39), 0.18, glyphs.GROUT)
    canvas.line(arc(CENTRE, 0.475), 0.045, theme.PINK)
    for n in range(LEARNED):
        ink, radius = (theme.PINK, 0.065) if n < knowers else (theme.MUTED, 0.03)
        canvas.circle(polar(CENTRE, 0.38, turn * n - 90), radius, ink)
    if knowers >= LEARNED:
        canvas.line(arc(CENTRE, 0.4), 0.17, theme.PINK)
        canvas.circle((0.8, 0.2), 0.18, theme.PAPER)
        canvas.line([(0.72, 0.2), (0.78, 0.27), (0.88, 0.13)], 0.05, glyphs.GROUT)
    return canvas.finish()


@lru_cache(maxsize=2 * (DIGS_A_WALL + 1))
def crack(size: int, count: int, in_hand: bool) -> pygame.Surface:
    """A split slab with a dot for each dig, or a cross if it is used up."""
    canvas = Canvas(size, 2)
    canvas.rounded_rect(0.14, 0.14, 0.86, 0.86, 0.08, glyphs.GROUT)
    if not count:
        for bar in (pairs(0.28, 0.28, 0.72, 0.72), pairs(0.72, 0.28, 0.28, 0.72)):
            canvas.line(bar, 0.09, SLAB)
        return canvas.finish()
    canvas.rounded_rect(0.18, 0.18, 0.82, 0.82, 0.06, SLAB_IN_HAND if in_hand else SLAB)
    canvas.line(pairs(0.56, 0.18, 0.42, 0.38, 0.58, 0.54, 0.44, 0.82), 0.06, glyphs.GROUT)
    canvas.line(pairs(0.42, 0.38, 0.28, 0.44, 0.18, 0.4), 0.035, glyphs.GROUT)
    canvas.line(pairs(0.58, 0.54, 0.72, 0.58, 0.82, 0.7), 0.035, glyphs.GROUT)
    _draw_domino(canvas, count, 0.82)
    return canvas.finish()


@lru_cache(maxsize=4)
def digs_left(size: int, count: int) -> pygame.Surface:
    """For a wall that is not cracked."""
    canvas = Canvas(size, 2)
    _draw_domino(canvas, count, 0.5)
    return canvas.finish()


def _draw_domino(canvas: Canvas, count: int, y: float) -> None:
    for reach, ink in ((0.17, glyphs.GROUT), (0.13, SLAB_IN_HAND)):
        half = reach + 0.11 * (count - 1)
        canvas.rounded_rect(0.5 - half, y - reach, 0.5 + half, y + reach, 0.05, ink)
    for n in range(count):
        canvas.circle((0.5 + 0.22 * (n - (count - 1) / 2), y), 0.065, glyphs.GROUT)


@lru_cache(maxsize=2)
def pick(size: int) -> pygame.Surface:
    canvas = Canvas(size)
    canvas.line(pairs(0.16, 0.86, 0.7, 0.3), 0.12, SLAB_IN_HAND)
    head = [*arc((0.28, 0.72), 0.66, -95, 5), *arc((0.14, 0.86), 0.72, -12, -78)]
    canvas.polygon(head, theme.TEXT)
    return canvas.finish()


@lru_cache(maxsize=4)
def corners(size: int, spare: bool) -> pygame.Surface:
    canvas = Canvas(size, 2)
    pen = (0.1, theme.PINK) if spare else (0.06, theme.TEXT)
    for x, y in product((0.05, 0.95), repeat=2):
        canvas.line([(x, 0.25 + y / 2), (x, y), (0.25 + x / 2, y)], *pen)
    return canvas.finish()


@lru_cache(maxsize=2)
def veil(size: int) -> pygame.Surface:
    picture = pygame.Surface((size, size), pygame.SRCALPHA)
    picture.fill((*theme.GROUND, 130))
    return picture


@lru_cache(maxsize=12)
def count(seconds: str, size: int) -> pygame.Surface:
    canvas = Canvas(round(size * 0.66), 2)
    canvas.circle(CENTRE, 0.5, glyphs.GROUT)
    canvas.circle(CENTRE, 0.44, COUNT_RED)
    picture = canvas.finish()
    figure = text.render(seconds, theme.STRONG.file, max(10, round(size * 0.44)), theme.PAPER)
    picture.blit(figure, figure.get_rect(center=picture.get_rect().center))
    return picture


@lru_cache(maxsize=2 * len(GEMS))
def tag(words: str, size: int) -> pygame.Surface:
    pixels = max(10, round(size * 0.33))
    image = text.render(words, theme.STRONG.file, pixels, theme.TEXT)
    plate = pygame.Surface((image.width + pixels // 2, round(pixels * 1.1)), pygame.SRCALPHA)
    pygame.draw.rect(plate, glyphs.GROUT, plate.get_rect(), border_radius=pixels // 3)
    plate.blit(image, image.get_rect(center=plate.get_rect().center))
    return plate
