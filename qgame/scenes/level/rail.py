"""The strip beside a level's board: the latest tries, and a key to what the board shows."""

import pygame

from qgame.board.flow import LANES
from qgame.board.frost import rime
from qgame.board.tile_art import key_art
from qgame.levels.judge import SQUAD_SIZE
from qgame.scenes.level.sitting import Sitting
from qgame.scenes.level.tray import STAR_COLOURS
from qgame.text.levels import frost_words, lane_words, outcome_words
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

WIDTH, CARD, ENTRY = 84, 38, 24
SMALL = theme.SMALL.sized(12)


def draw_rail(ui: Ui, box: Box, sitting: Sitting) -> None:
    _draw_legend(ui, box, sitting)
    _draw_tries(ui, box, sitting)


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
        ui.text(f"{succeeded}%", top, theme.LABEL.sized(13), STAR_COLOURS[one.stars], "right")
        if result:
            ui.text(outcome_words(result.last.routes), bottom, SMALL, theme.TEXT, "right")
    if ui.key(pygame.K_t):
        picked = tries[0 if shown is None else (shown + 1) % len(tries)]
    if picked:
        sitting.recall(picked)


def _draw_legend(ui: Ui, box: Box, sitting: Sitting) -> None:
    board, world = sitting.board, sitting.level.world

    def entry(tip: str) -> tuple[Box, Box]:
        row = box.cut_bottom(ENTRY, 2)
        if row.holds(ui.input.mouse):
            ui.tip_at(tip, row.inset(0))
        return row.cut_left(22, 5), row

    lanes = enumerate(board.snapshot.lanes) if board.snapshot and world.pairs else ()
    held = [keys for keys, lane in lanes if keys and lane.onward]
    for keys in [*reversed(held), 0] if held else ():
        swatch, rest = entry(lane_words(world, keys))
        ui.fill(swatch.middle(height=7), LANES[keys])
        if not keys:
            ui.text("no key", rest, SMALL, theme.MUTED)
        elif keys.bit_count() == 1:
            ui.text("with", rest.cut_left(26, 0), SMALL, theme.MUTED)
        for pair in world.held(keys):
            ui.picture(key_art(world, pair, ui.px(24)), rest.cut_left(20, 0).centre)
    if board.frost.cells and board.values_with is None:
        untried = sitting.plan.settings.initial_q
        words = f"Value below {untried:g}: untried moves look better."
        height = ui.paragraph_height(words, box.w, SMALL)
        ui.paragraph(words, box.cut_bottom(height + 4, 0), SMALL, theme.MUTED)
        swatch, rest = entry(frost_words(sitting.plan.settings))
        ui.picture(rime(ui.px(22)), swatch.centre)
        ui.text("Cold", rest, theme.LABEL.sized(13), theme.FROST)
