"""The strip beside a level's board: the latest tries, and a key to what the board shows."""

import pygame

from qgame.levels.judge import SQUAD_SIZE
from qgame.scenes.level.legend import draw_legend
from qgame.scenes.level.sitting import Sitting
from qgame.scenes.level.tray import STAR_COLOURS
from qgame.text.basics import percent
from qgame.text.levels import outcome_words
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

WIDTH, WIDEST = 128, 160
NARROW = 84  # On a cramped screen, and of a try's card.
CARD = 38
FEWEST_TRIES = 3  # The legend leaves room for so many.
SMALL = theme.SMALL.sized(12)


def draw_rail(ui: Ui, box: Box, sitting: Sitting) -> None:
    tries = min(len(sitting.tries), FEWEST_TRIES)
    draw_legend(
        ui, box, sitting.board, sitting.level, box.h - (24 + tries * (CARD + 4)) * bool(tries)
    )
    _draw_tries(ui, box.cut_left(NARROW), sitting)


def _draw_tries(ui: Ui, box: Box, sitting: Sitting) -> None:
    """The newest first."""
    tries = list(sitting.tries.values())[: max(0, int((box.h - 20) // (CARD + 4)))]
    if not tries:
        return
    ui.text("Your tries", box.cut_top(18, 2), SMALL, theme.MUTED, "centre")
    results, picked = [sitting.result_of(one) for one in tries], None
    shown = next((n for n, one in enumerate(results) if one and one is sitting.result), None)
    for n, (number, one, result) in enumerate(zip(sitting.tries, tries, results, strict=False)):
        card, succeeded = box.cut_top(CARD, 4), round(one.share * SQUAD_SIZE)
        tip = f"Try {number}: {succeeded} succeeded. Put it back on the board. T goes through them."
        widget = ui.interact(f"Try {number}", card, tip=tip)
        picked = one if widget.clicked else picked
        ui.plate(widget, theme.PANEL, n == shown and not sitting.run)
        top, bottom = card.inset(7, 3).rows(2, 0)
        ui.text(str(number), top.cut_left(20, 0), SMALL, theme.MUTED)
        ui.text(percent(one.share), top, theme.LABEL.sized(13), STAR_COLOURS[one.stars], "right")
        if result and result.last.stages:
            ui.text(outcome_words(result), bottom, SMALL, theme.TEXT, "right")
    if ui.key(pygame.K_t):
        picked = tries[0 if shown is None else (shown + 1) % len(tries)]
    if picked:
        sitting.recall(picked)
