"""The frame that every screen shares: a header, a side panel and the start's flag."""

import pygame

from qgame.scenes.shared.dialogs import Help
from qgame.scenes.shared.scene import Scene
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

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


def page(ui: Ui, scene: Scene, title: str) -> tuple[Box, Box]:
    """A header whose back button leaves the scene."""
    bar, body, leaving = header(ui, scene, title)
    if leaving:
        scene.pop()
    return bar, body


def side_panel(ui: Ui, body: Box) -> Box:
    return ui.panel(body.cut_right(theme.SIDE, CRAMPED_MARGIN if ui.cramped else theme.MARGIN))


def chart_panel(ui: Ui, body: Box) -> Box:
    box = body.cut_bottom(max(LOWEST_CHART, ui.screen.h * CHART_HEIGHT))
    ui.fill(box, theme.PANEL, 12)
    return box.inset(theme.PADDING, 8)


def start_flag(ui: Ui, cell: Box) -> None:
    corner = (cell.x + 0.14 * cell.w, cell.y + 0.14 * cell.h)
    radius = min(11, cell.w * 0.28)
    ui.dot(corner, radius + 1.5, theme.GROUND)
    ui.dot(corner, radius, theme.TEXT)
    ui.icon("flag", corner, radius * 1.3, theme.GROUND)
