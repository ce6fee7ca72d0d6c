"""Sizes, tabs and charts."""

import pygame
import pytest

from qgame.scenes.shared.scene import Scene
from qgame.ui import charts, desktop, theme
from qgame.ui.layout import Box
from qgame.ui.paint import Painter


def painter(size, zoom=1.0, density=1.0):
    ui = Painter()
    ui.use(pygame.Surface(size, depth=32), zoom, density)
    return ui


@pytest.mark.parametrize("scaling", [1, 1.25, 1.5, 1.75, 2])
@pytest.mark.parametrize("size", [(1280, 720), theme.SMALLEST_WINDOW])
def test_the_window_and_its_title_bar_fit_beside_the_taskbar(scaling, size):
    for top in (0, 48):
        area = pygame.Rect(0, top, 1920 / scaling, 1080 / scaling - 48)
        inside = desktop.fitted(size, area)
        assert area.contains(inside) and inside.top - area.top >= 31
        assert inside.w >= min(size[0], area.w - 4) and inside.h >= min(size[1], area.h - 34)


@pytest.mark.parametrize("density", [1, 1.75])
def test_text_in_the_smallest_window_is_legible_and_can_be_enlarged(density):
    size = [round(side * density) for side in theme.SMALLEST_WINDOW]
    usual, larger, largest = (painter(size, zoom, density) for zoom in (1, 1.1, 1.2))
    assert usual.px(theme.BODY.size) / density >= 13
    assert usual.scale < larger.scale < largest.scale
    assert largest.screen.h == pytest.approx(theme.SMALLEST_SCREEN[1])


def test_tabs_answer_with_ids(game):
    class Tabs(Scene):
        current = 1

        def draw(self, ui):
            self.current = ui.tabs({1: "One", 2: "Two"}, self.current, Box(0, 0, 200, 34))

    game.app.stack.append(Tabs(game.services))
    game.send()
    game.click("Two")
    assert game.app.scene.current == 2


@pytest.mark.parametrize(
    ("ys", "figures"),
    [
        ([0, 1, 0.5], set()),
        ([-401, -1719, 0.5], {"↓ −1,719  −401"}),
        ([2.5, 0.5, -float("inf")], {"↑ 2.50", "↓ −∞"}),
    ],
)
def test_a_chart_gives_the_true_figures_of_what_it_clips(ys, figures):
    ui = painter((1152, 720))
    charts.Plot(ui, Box(100, 100, 400, 200), (0, 2), (0, 1)).line(range(3), ys, theme.AMBER)
    assert set(ui.written) == figures
    drawn = ui.surface.copy()
    drawn.set_colorkey("black")
    assert pygame.Rect(95, 95, 410, 205).contains(drawn.get_bounding_rect())


def test_clipped_points_are_not_drawn_flat_along_the_edge():
    ui = painter((1152, 720))
    plot = charts.Plot(ui, Box(100, 100, 400, 200), (0, 2), (0, 1))
    plot.line(range(3), [-9, -9, 0.5], theme.AMBER)
    x, y = map(round, plot.at(0.5, 0))
    assert {ui.surface.get_at((x, y + down))[:3] for down in range(-3, 4)} == {(0, 0, 0)}
