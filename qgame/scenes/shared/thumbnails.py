"""Small pictures of worlds. They are drawn between frames, so a screen of them opens at once."""

import time

import pygame

from qgame.board.picture import thumbnail
from qgame.learning.scenario import Scenario
from qgame.storage.level_records import LevelRecord
from qgame.ui import theme
from qgame.ui.context import Widget
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui
from qgame.world.world import World

USUAL_SECONDS = 0.005  # For one picture.

Key = tuple[World, tuple[int, int], bool, str]  # Its room, whether it is dim, and its skin.


def is_secret(level: Scenario, record: LevelRecord) -> bool:
    """Its picture would give away the walk in fog that is still to come."""
    return level.rules.warm_up == "fog" and not record.tries


class Thumbnails:
    def __init__(self) -> None:
        self._ready: dict[Key, pygame.Surface] = {}
        self._wanted: list[Key] = []
        self._screen: object = None  # That the pictures were made for.
        self.busy = False

    def make(self, deadline: float) -> None:
        """Those that the last frame lacked: at least one, and more if there is time."""
        wanted, self._wanted, self.busy = self._wanted, [], bool(self._wanted)
        for world, room, dim, skin in dict.fromkeys(wanted):
            picture = thumbnail(world, room, skin)
            picture.set_alpha(90 if dim else None)
            self._ready[world, room, dim, skin] = picture
            if time.perf_counter() + USUAL_SECONDS > deadline:
                break

    def draw(self, ui: Ui, box: Box, world: World, dim: bool, skin: str = "plain") -> None:
        if (screen := (ui.surface.size, ui.scale)) != self._screen:
            self._screen, self._ready = screen, {}
        key = (world, (max(8, ui.px(box.w)), max(8, ui.px(box.h))), dim, skin)
        if not ui.pixels(box).colliderect(ui.surface.get_clip()):
            return
        if ready := self._ready.get(key):
            ui.picture(ready, box.centre)
        else:
            self._wanted.append(key)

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
        if widget.scrolled_away:
            return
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
