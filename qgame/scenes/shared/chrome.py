"""The frame that every screen shares: a header, a side panel, cards and the start's flag."""

import pygame

from qgame.board.picture import thumbnail
from qgame.scenes.shared.dialogs import Help
from qgame.scenes.shared.scene import Scene
from qgame.ui import theme
from qgame.ui.context import Widget
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui
from qgame.world.world import World

CHART_HEIGHT = 0.2  # Of the window.
LOWEST_CHART = 100
CRAMPED_MARGIN = 4


def header(ui: Ui, scene: Scene, title: str = "", back: str = "Back") -> tuple[Box, Box, bool]:
    """Returns the header's free room, the room below it, and whether to go back."""
    body = ui.screen
    margin = CRAMPED_MARGIN if ui.cramped else theme.MARGIN
    bar = body.cut_top(36 + 2 * margin, 0)
    ui.fill(bar, theme.PANEL, 0)
    bar = bar.inset(margin)
    place = bar.cut_left(36 if ui.cramped else 86, theme.MARGIN)
    leaving = ui.button(back, place, icon="back", bare=ui.cramped, key=pygame.K_ESCAPE)
    if ui.button("Help", bar.cut_right(36, margin + 2), icon="help", bare=True, key=pygame.K_F1):
        scene.push(Help(scene.services, scene.help_keys))
    if title:
        width = min(ui.measure(title, theme.TITLE), bar.w * 0.42)
        ui.text(title, bar.cut_left(width, 24), theme.TITLE, theme.AMBER)
    return bar, body.inset(margin), leaving


def page(ui: Ui, scene: Scene, title: str, back: str = "Back") -> tuple[Box, Box]:
    """A header whose back button leaves the scene."""
    bar, body, leaving = header(ui, scene, title, back)
    if leaving:
        scene.pop()
    return bar, body


def side_panel(ui: Ui, body: Box) -> Box:
    return ui.panel(body.cut_right(theme.SIDE, CRAMPED_MARGIN if ui.cramped else theme.MARGIN))


def chart_panel(ui: Ui, body: Box) -> Box:
    box = body.cut_bottom(max(LOWEST_CHART, ui.screen.h * CHART_HEIGHT))
    ui.fill(box, theme.PANEL, 12)
    return box.inset(theme.PADDING, 8)


class Thumbnails:
    """Draws one new picture a frame, so that a screen full of them opens at once."""

    def __init__(self) -> None:
        self._ready: dict[tuple[World, bool, str], tuple[tuple[int, int], pygame.Surface]] = {}
        self._last_made = -1.0
        self._missing_at = -1.0
        self.busy = False

    def draw(self, ui: Ui, box: Box, world: World, dim: bool, skin: str = "plain") -> None:
        rect = ui.pixels(box)
        room = (max(8, ui.px(box.w)), max(8, ui.px(box.h)))
        if not rect.colliderect(ui.surface.get_clip()):
            return
        key = (world, dim, skin)
        if self._ready.get(key, (None,))[0] != room:
            self._missing_at = ui.clock
            if self._last_made != ui.clock:
                self._ready[key], self._last_made = (room, thumbnail(world, room, skin)), ui.clock
                self._ready[key][1].set_alpha(90 if dim else None)
        self.busy = self._missing_at == ui.clock
        if key in self._ready and self._ready[key][0] == room:
            ui.picture(self._ready[key][1], box.centre)

    def card(
        self,
        ui: Ui,
        widget: Widget,
        world: World | None,
        stars: int | None,
        *,
        chosen: bool = False,
        skin: str = "plain",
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
        else:
            self.draw(ui, inside, world, not widget.enabled, skin)


def start_flag(ui: Ui, cell: Box) -> None:
    corner = (cell.x + 0.14 * cell.w, cell.y + 0.14 * cell.h)
    radius = min(11, cell.w * 0.28)
    ui.dot(corner, radius + 1.5, theme.GROUND)
    ui.dot(corner, radius, theme.TEXT)
    ui.icon("flag", corner, radius * 1.3, theme.GROUND)
