"""Whatever draws into a box, as a picture of its own: dark as on the screen, or on white."""

from collections.abc import Callable

import numpy as np
import pygame

from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

Drawing = Callable[[Ui, Box], object]
CHART = (640, 360)  # Units.
PRINT_SCALE = 2.5
LUMA = np.array([0.3, 0.59, 0.11], np.float32)
GREY_DEPTH, COLOUR_RELIEF, LEAST_DEPTH = 2.15, 0.22, 1.15


def ground(white: bool) -> theme.Colour:
    return theme.PAPER if white else theme.PANEL


def drawn(
    draw: Drawing,
    size: tuple[float, float] = CHART,
    scale: float = PRINT_SCALE,
    *,
    white: bool = False,
    margin: float = theme.PADDING,
) -> pygame.Surface:
    """`draw` gets a `Ui` that has no input, and a box on a panel. `size` is in units."""
    ui = Ui()
    ui.surface = pygame.Surface([round(side * scale) for side in size], depth=32)
    ui.scale = scale
    ui.surface.fill(theme.PANEL)
    draw(ui, ui.screen.inset(margin))
    if white:
        _whiten(ui.surface)
    return ui.surface


def _whiten(surface: pygame.Surface) -> None:
    """The panel turns white, and what was lighter turns darker, in the same hue.

    A blend with the panel becomes the same blend with white, so edges stay smooth.
    """
    pixels = pygame.surfarray.pixels3d(surface)
    marked = (pixels != theme.PANEL).any(axis=2)
    lift = pixels[marked] - np.array(theme.PANEL, np.float32)
    # Colours darken less than greys, or they could not be told apart.
    depth = GREY_DEPTH * (lift @ LUMA) - COLOUR_RELIEF * np.ptp(lift, axis=1)
    inked = 255 + lift - np.maximum(depth, LEAST_DEPTH * lift.max(axis=1))[:, None]
    pixels[...] = 255
    pixels[marked] = inked.clip(0, 255)
