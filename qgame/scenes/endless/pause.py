"""The pause in a run, with a picture of each mark on the maze."""

from collections.abc import Mapping

import pygame

from qgame.board.flow import RIVER
from qgame.board.tile_art import tile_art
from qgame.endless.run import Run
from qgame.scenes.endless import art
from qgame.scenes.shared.dialogs import Action, Dialog
from qgame.scenes.shared.services import Services
from qgame.text.endless import Mark, key
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

PICTURE, ROW = 30, 34
WORDS = theme.BODY.sized(14)


class Pause(Dialog):
    WIDTH = 660

    def __init__(self, services: Services, run: Run, choices: Mapping[str, Action | None]) -> None:
        super().__init__(services, "Paused", "", choices)
        self._key = key(run)

    def draw(self, ui: Ui) -> None:
        room = min(self.WIDTH, ui.screen.w - 16) - 72 - PICTURE
        heights = [ui.paragraph_height(words, room, WORDS) for words in self._key.values()]
        total = sum(max(ROW, height) + 2 for height in heights)
        with self.card(ui, self.title, self.WIDTH, total) as buttons:
            for (mark, words), height in zip(self._key.items(), heights, strict=True):
                row = ui.row(max(ROW, height), 2)
                _draw_mark(ui, row.cut_left(PICTURE, 12), mark)
                ui.paragraph(words, row.middle(height=height), WORDS)
        self.draw_choices(ui, buttons)


def _draw_mark(ui: Ui, box: Box, mark: Mark) -> None:
    if mark in (Mark.RIVER, Mark.MILLING):
        ui.fill(box.middle(height=8), RIVER if mark == Mark.RIVER else theme.VIOLET, 4)
        return
    size = ui.px(PICTURE)
    gem = tile_art("goal", round(0.7 * size))
    layers: dict[Mark, tuple[pygame.Surface, ...]] = {
        Mark.COMING: (art.corners(size, False),),
        Mark.RING: (gem, art.ring(round(0.85 * size), 2 * art.RING_STEPS // 3, False)),
        Mark.COUNT: (art.count("5", round(1.2 * size)),),
        Mark.SPARE: (art.pips(round(0.75 * size), 7),),
        Mark.RED_CELL: (art.danger(size, True),),
        Mark.DIM_GEM: (gem, art.veil(gem.width)),
        Mark.CRACK: (art.crack(size, 2, False),),
    }
    for picture in layers[mark]:
        ui.picture(picture, box.centre)
