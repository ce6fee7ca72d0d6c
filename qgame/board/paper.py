"""A board for print: a white floor, dark ink, and shades that deepen with the value."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from qgame.board import shading, skins
from qgame.board.shading import Look
from qgame.ui import theme
from qgame.ui.charts import ramp

UNVISITED = (0xE4, 0xE6, 0xEB)
VALUE_RAMP = ramp(((0x6C, 0xA4, 0xF0), theme.PAPER, (0xF5, 0xA6, 0x23)), shading.VALUE_SHARES)
VISIT_RAMP = ramp((theme.PAPER, (0x3C, 0xB8, 0xB0)), np.linspace(0, 1, len(shading.VISIT_RAMP)))


def on_paper(look: Look) -> Look:
    """Each colour moves to the same place on the ramp for paper."""
    ramps = (shading.VISIT_RAMP, VISIT_RAMP) if look.counts else (shading.VALUE_RAMP, VALUE_RAMP)
    dark = np.vstack([skins.UNVISITED, skins.NEUTRAL, ramps[0]])
    light = np.vstack([UNVISITED, theme.PAPER, ramps[1]]).astype(np.uint8)
    codes, firsts = np.unique(_codes(dark), return_index=True)
    places = np.searchsorted(codes, _codes(look.colours)).clip(max=len(codes) - 1)
    return replace(look, colours=light[firsts[places]], skin=skins.PAPER)


def _codes(colours: NDArray[np.integer]) -> NDArray[np.int64]:
    return np.asarray(colours @ np.array([1 << 16, 1 << 8, 1]))
