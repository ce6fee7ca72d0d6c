"""A part of the screen that is drawn again only when what it shows has changed."""

from collections.abc import Callable

import pygame

from qgame.ui.layout import Box
from qgame.ui.paint import Painter


class Still:
    """What it keeps must take no input, and must cover the same background every time."""

    def __init__(self) -> None:
        self._place: tuple[pygame.Rect, float] | None = None
        self._content: object = None
        self._picture = pygame.Surface((0, 0))
        self._written: list[str] = []
        self._shortened: list[str] = []

    def draw(
        self, ui: Painter, box: Box, content: object, paint: Callable[[], None], may_lag: bool
    ) -> None:
        """`content` is all that `paint` depends on."""
        rect = ui.pixels(box)
        if (rect, ui.scale) == self._place and (may_lag or content == self._content):
            ui.surface.blit(self._picture, rect)
            ui.written += self._written
            ui.shortened += self._shortened
            return
        written, shortened = len(ui.written), len(ui.shortened)
        paint()
        self._written, self._shortened = ui.written[written:], ui.shortened[shortened:]
        self._place, self._content = None, content
        if ui.surface.get_clip().contains(rect):
            self._place, self._picture = (rect, ui.scale), ui.surface.subsurface(rect).copy()
