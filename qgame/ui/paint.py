"""Drawing in units onto a surface of any resolution."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal

import pygame

from qgame.ui import text as texts
from qgame.ui import theme
from qgame.ui.canvas import CENTRE, ERASE, Canvas, Point
from qgame.ui.icons import icon
from qgame.ui.layout import Box
from qgame.ui.picture_cache import kept
from qgame.ui.theme import BODY, RADIUS, TEXT, Colour, Style

Align = Literal["left", "centre", "right"]
KEPT_PIXELS = 30_000  # A rounded box up to this size is quicker to copy than to draw.


class Painter:
    def __init__(self) -> None:
        self.surface = pygame.Surface((1, 1))
        self.scale = self.text_size = 1.0
        self.written: list[str] = []  # This frame's text, so that a test can read the screen.
        self.shortened: list[str] = []

    def use(
        self,
        surface: pygame.Surface,
        zoom: float = 1.0,
        density: float = 1.0,
        smallest: tuple[int, int] = theme.SMALLEST_SCREEN,
    ) -> None:
        """`density` is the surface's pixels for each of the window's points.

        `zoom` stops short of leaving fewer units than `smallest`.
        """

        def fitting(units: tuple[int, int]) -> float:
            return min(surface.width / units[0], surface.height / units[1])

        wanted = zoom * max(fitting(theme.DESIGN_SIZE), theme.LEGIBLE_SCALE * density)
        least = smallest if zoom > theme.ROOMY_TEXT else theme.SMALLEST_SCREEN
        self.surface, self.scale, self.text_size = surface, min(wanted, fitting(least)), zoom
        self.written, self.shortened = [], []

    @property
    def screen(self) -> Box:
        return Box(0, 0, self.surface.width / self.scale, self.surface.height / self.scale)

    @property
    def cramped(self) -> bool:
        """Whether large text has left less room than the usual layouts need."""
        width, height = theme.SMALLEST_SCREEN
        return self.screen.w < width - 1 or self.screen.h < height - 1

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def pixels(self, box: Box) -> pygame.Rect:
        scale = self.scale  # As `px`, but a frame calls this hundreds of times.
        left, top = round(box.x * scale), round(box.y * scale)
        right, bottom = round((box.x + box.w) * scale), round((box.y + box.h) * scale)
        return pygame.Rect(left, top, right - left, bottom - top)

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(before.clip(self.pixels(box)))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def fill(self, box: Box, colour: Colour, radius: float = RADIUS) -> None:
        rect = self.pixels(box)
        rect.size = max(1, rect.w), max(1, rect.h)
        corner = min(self.px(radius), rect.w // 2, rect.h // 2)
        if not corner:
            _flat(self.surface, colour, rect)
        elif rect.w * rect.h <= KEPT_PIXELS:
            self.surface.blit(_plate(rect.size, corner, colour), rect)
        else:
            _rounded(self.surface, rect, corner, colour)

    def outline(self, box: Box, colour: Colour, radius: float = RADIUS, pen: float = 2) -> None:
        rect, thick = self.pixels(box), max(1, self.px(pen))
        corner = max(thick, min(self.px(radius), rect.w // 2, rect.h // 2))
        for top in (rect.top, rect.bottom - thick):
            _flat(self.surface, colour, (rect.left + corner, top, rect.w - 2 * corner, thick))
        for left in (rect.left, rect.right - thick):
            _flat(self.surface, colour, (left, rect.top + corner, thick, rect.h - 2 * corner))
        _corners(self.surface, rect, _disc(corner, thick, colour))

    def dot(self, centre: Point, radius: float, colour: Colour) -> None:
        size = max(1, self.px(radius))
        self.picture(_disc(size, size, colour), centre)

    def icon(self, name: str, centre: Point, size: float, colour: Colour = TEXT) -> None:
        self.picture(icon(name, self.px(size), colour), centre)

    def picture(self, image: pygame.Surface, centre: Point) -> None:
        self.surface.blit(image, image.get_rect(center=(self.px(centre[0]), self.px(centre[1]))))

    def measure(self, text: str, style: Style = BODY) -> float:
        return (texts.width(text, style.file, self.px(style.size)) + 1) / self.scale

    def text(
        self, text: str, box: Box, style: Style = BODY, colour: Colour = TEXT, align: Align = "left"
    ) -> float:
        """One line, centred on the box's height. Returns its width."""
        self.written.append(text)
        shown, size = texts.fit(text, style.file, self.px(style.size), self.px(box.w) + 1)
        if shown != text:
            self.shortened.append(text)
        return self._line(texts.render(shown, style.file, size, colour), box, align)

    def paragraph_height(self, text: str, width: float, style: Style = BODY) -> float:
        return len(self._wrapped(text, width, style)) * style.size * style.leading

    def paragraph(
        self, text: str, box: Box, style: Style = BODY, colour: Colour = TEXT, align: Align = "left"
    ) -> None:
        """Wrapped text, from the top of the box."""
        self.written.append(text)
        rest = box.inset(0)
        for line in self._wrapped(text, box.w, style):
            image = texts.render(line, style.file, self.px(style.size), colour)
            self._line(image, rest.cut_top(style.size * style.leading, 0), align)
        if rest.h < -1:
            self.shortened.append(text)

    def _wrapped(self, text: str, width: float, style: Style) -> tuple[str, ...]:
        return texts.wrap(text, style.file, self.px(style.size), self.px(width))

    def _line(self, image: pygame.Surface, box: Box, align: Align) -> float:
        rect = self.pixels(box)
        spare = (rect.w - image.width) * ("left", "centre", "right").index(align) // 2
        self.surface.blit(image, (rect.x + spare, rect.y + (rect.h - image.height + 1) // 2))
        return image.width / self.scale


def _flat(surface: pygame.Surface, colour: Colour, rect: pygame.typing.RectLike) -> None:
    # Surface.fill moves a rectangle that starts off the surface, where it should crop it.
    surface.fill(colour, surface.get_clip().clip(rect))


def _rounded(surface: pygame.Surface, rect: pygame.Rect, corner: int, colour: Colour) -> None:
    _flat(surface, colour, rect.inflate(0, -2 * corner))
    for top in (rect.top, rect.bottom - corner):
        _flat(surface, colour, (rect.left + corner, top, rect.w - 2 * corner, corner))
    _corners(surface, rect, _disc(corner, corner, colour))


def _corners(surface: pygame.Surface, rect: pygame.Rect, disc: pygame.Surface) -> None:
    size = disc.width // 2
    for x, left in ((0, rect.left), (size, rect.right - size)):
        for y, top in ((0, rect.top), (size, rect.bottom - size)):
            surface.blit(disc, (left, top), (x, y, size, size))


@kept(128)
def _plate(size: tuple[int, int], corner: int, colour: Colour) -> pygame.Surface:
    plate = pygame.Surface(size, pygame.SRCALPHA)
    _rounded(plate, plate.get_rect(), corner, colour)
    plate.set_alpha(255, pygame.RLEACCEL)
    return plate


@lru_cache(maxsize=512)
def _disc(radius: int, thickness: int, colour: Colour) -> pygame.Surface:
    disc = _white_disc(radius, thickness).copy()
    disc.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
    return disc


@lru_cache(maxsize=128)
def _white_disc(radius: int, thickness: int) -> pygame.Surface:
    canvas = Canvas(2 * radius)
    canvas.circle(CENTRE, 0.5, (255, 255, 255))
    if thickness < radius:
        canvas.circle(CENTRE, 0.5 * (1 - thickness / radius), ERASE)
    return canvas.finish()
