"""Small pictures of worlds. They are drawn between frames, so a screen of them opens at once."""

import time

import pygame

from qgame.board.picture import thumbnail
from qgame.ui import theme
from qgame.ui.context import Widget
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui
from qgame.world.world import World

USUAL_SECONDS = 0.005  # For one picture.

Key = tuple[World, bool, str]  # Whether it is dim, and its skin.
Room = tuple[int, int]


class Thumbnails:
    def __init__(self) -> None:
        self._ready: dict[Key, tuple[Room, pygame.Surface]] = {}
        self._wanted: dict[Key, Room] = {}
        self.busy = False

    def make(self, deadline: float) -> None:
        """Those that the last frame lacked: at least one, and more if there is time."""
        wanted, self._wanted, self.busy = self._wanted, {}, bool(self._wanted)
        for (world, dim, skin), room in wanted.items():
            picture = thumbnail(world, room, skin)
            picture.set_alpha(90 if dim else None)
            self._ready[world, dim, skin] = (room, picture)
            if time.perf_counter() + USUAL_SECONDS > deadline:
                break

    def draw(self, ui: Ui, box: Box, world: World, dim: bool, skin: str = "plain") -> None:
        key, room = (world, dim, skin), (max(8, ui.px(box.w)), max(8, ui.px(box.h)))
        if not ui.pixels(box).colliderect(ui.surface.get_clip()):
            return
        if (ready := self._ready.get(key)) and ready[0] == room:
            ui.picture(ready[1], box.centre)
        else:
            self._wanted[key] = room

    def card(
        self,
        ui: Ui,
        widget: Widget,
        world: World | None,
        stars: int | None,
        *,
        chosen: bool = False,
        skin: str = "plain",
        secret: bool = False,
    ) -> None:
        """A button with a picture of a world. A disabled one is locked; no world is a bad file."""
        ink = ui.plate(widget, theme.RAISED if widget.enabled else theme.PANEL, chosen)
        inside = widget.box.inset(6)
        if not widget.enabled:
            ui.icon("lock", inside.cut_bottom(16, 1).centre, 15, theme.FAINT)
        elif stars is not None:
            ui.stars(inside.cut_bottom(16, 1), stars, 15)
        ui.text(widget.label, inside.cut_bottom(18, 3), theme.LABEL.sized(13), ink, "centre")
        if world is None:
            ui.icon("warning", inside.centre, 30, theme.RED)
        elif secret:
            ui.icon("help", inside.centre, 30, theme.FAINT)
        else:
            self.draw(ui, inside, world, not widget.enabled, skin)
