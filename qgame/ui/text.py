"""Rendering, fitting and wrapping text, in pixels. Everything is cached."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import pygame

from qgame.storage.paths import bundled
from qgame.ui.picture_cache import kept
from qgame.ui.theme import TITLE, Colour

LEAST_SQUEEZE = 0.82
EIGHT = (" ##### ", "##   ##", "##   ##", " ##### ", "##   ##", "##   ##", " ##### ")


def font(file: str, pixels: int) -> pygame.font.Font:
    # Other code in the process, such as Gymnasium's, may quit pygame, which closes every font.
    if not (pygame.font.get_init() and _font.cache_info().currsize):
        _font.cache_clear()
        pygame.font.init()
        pygame.register_quit(_font.cache_clear)
    return _font(file, pixels)


@contextmanager
def borrowed_fonts() -> Iterator[None]:
    """For drawing inside someone else's program: pygame's fonts are left on or off, as found."""
    was_on = pygame.font.get_init()
    try:
        yield
    finally:
        _font.cache_clear()
        if not was_on:
            pygame.font.quit()


@lru_cache(maxsize=48)
def _font(file: str, pixels: int) -> pygame.font.Font:
    return pygame.font.Font(bundled("assets") / "fonts" / file, max(1, pixels))


def printable(text: str) -> str:
    """A player's text may hold a NUL or a line break, and SDL takes neither."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


@lru_cache(maxsize=4096)
def width(text: str, file: str, pixels: int) -> int:
    return font(file, pixels).size(printable(text))[0]


@kept(512)
def render(text: str, file: str, pixels: int, colour: Colour) -> pygame.Surface:
    visible = printable(text) if width(text, file, pixels) else " "
    image = font(file, pixels).render(visible, True, colour)
    if file == TITLE.file:
        for n in (n for n, letter in enumerate(visible) if letter == "8"):
            _redraw_eight(image, width(visible[:n], file, pixels), pixels, colour)
    return image


def _redraw_eight(image: pygame.Surface, left: int, pixels: int, colour: Colour) -> None:
    """The pixel font's own 8 reads as an ampersand."""
    place = font(TITLE.file, pixels).render("8", True, colour).get_bounding_rect(64).move(left, 0)
    eight = pygame.Surface((len(EIGHT[0]), len(EIGHT)), pygame.SRCALPHA)
    for y, row in enumerate(EIGHT):
        for x, dot in enumerate(row):
            eight.set_at((x, y), (*colour, 255 * (dot == "#")))
    image.fill((0, 0, 0, 0), (left, 0, pixels, image.height))
    image.blit(pygame.transform.smoothscale(pygame.transform.scale_by(eight, 8), place.size), place)


@lru_cache(maxsize=2048)
def fit(text: str, file: str, pixels: int, room: int) -> tuple[str, int]:
    """The text and size that fit on one line: a little smaller if need be, and only then cut."""
    for size in range(pixels, int(pixels * LEAST_SQUEEZE), -1):
        if width(text, file, size) <= room:
            return text, size
    return text[: _longest(text, file, pixels, room - width("…", file, pixels))] + "…", pixels


@lru_cache(maxsize=512)
def wrap(text: str, file: str, pixels: int, room: int) -> tuple[str, ...]:
    lines = []
    for rest in text.split("\n"):
        while (end := max(1, _longest(rest, file, pixels, room))) < len(rest):
            space = rest.rfind(" ", 1, end + 1)
            if space > 0 and rest.startswith("%", space + 1):  # It stays with its number.
                space = rest.rfind(" ", 1, space)
            end = space if space > 0 else end
            lines.append(rest[:end])
            rest = rest[end:].lstrip(" ")
        lines.append(rest)
    return tuple(lines)


def _longest(text: str, file: str, pixels: int, room: int) -> int:
    """How many characters fit."""
    measure, low, high = font(file, pixels).size, 0, min(len(text), 400)
    while low < high:
        middle = (low + high + 1) // 2
        fits = measure(printable(text[:middle]))[0] <= room
        low, high = (middle, high) if fits else (low, middle - 1)
    return low
