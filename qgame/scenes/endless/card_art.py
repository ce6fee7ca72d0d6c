"""A strip of maze for each card, which shows what the card does there."""

from qgame.board.pieces import piece_art
from qgame.board.tile_art import tile_art
from qgame.endless import upgrades
from qgame.endless.economy import BATTERY
from qgame.endless.run import Run
from qgame.endless.upgrades import Upgrade
from qgame.scenes.endless import art
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

CELLS, CELL = 5, 38


def draw_card_art(ui: Ui, box: Box, upgrade: Upgrade, run: Run) -> None:
    strip = box.middle(CELLS * CELL, CELL)
    if upgrade == Upgrade.RECHARGE:
        _draw_recharge(ui, strip, run.charge / BATTERY, run.rules.recharge / BATTERY)
        return
    *way, end = strip.columns(*[1] * CELLS, gap=0)
    for cell in (*way, end):
        ui.fill(cell.inset(1), theme.GROUND, 4)
    ui.picture(tile_art("trap" if upgrade == Upgrade.PAD else "goal", ui.px(CELL)), end.centre)
    if upgrade == Upgrade.SPARK:
        for cell in way:
            ui.picture(piece_art("sparks", ui.px(30)), cell.centre)
    elif upgrade == Upgrade.PAD:
        ui.outline(Box(way[1].x, strip.y, 3 * CELL, CELL), theme.VIOLET, 6)
        ui.picture(piece_art("lantern", ui.px(30)), way[2].centre)
        ui.picture(piece_art("calm", ui.px(32)), way[3].centre)
    elif upgrade == Upgrade.WIDE:
        ui.outline(strip.inset(-2), theme.VIOLET, 6)
        ui.picture(piece_art("lantern", ui.px(34)), way[2].centre)
    elif upgrade == Upgrade.PROPS:
        for picture in (art.door(ui.px(CELL), True), art.ring(ui.px(28), art.RING_STEPS, False)):
            ui.picture(picture, way[2].centre)
        ui.picture(art.pick(ui.px(28)), way[1].centre)
    elif upgrade == Upgrade.CRACKS:
        for cell, digs_left in zip(way[1:], (0, None, 1), strict=True):
            if digs_left is None:
                ui.icon("next", cell.centre, 18, theme.TEXT)
            else:
                ui.picture(art.crack(ui.px(CELL), digs_left, False), cell.centre)
    elif upgrade == Upgrade.REPLAY:
        for cell in way:
            ui.icon("reset", cell.centre, 24, theme.CYAN)
    else:
        # What one find teaches each step before it, as a share of the gem.
        learner = upgrades.learner_of(run.kit + upgrades.Kit([upgrade]))
        fading = learner.gamma * learner.trace_decay * (upgrade == Upgrade.TRACES)
        for back, cell in enumerate(reversed(way)):
            bar = cell.inset(8, 3)
            if share := learner.alpha * fading**back:
                ui.fill(bar.cut_bottom(bar.h * share, 0), theme.AMBER, 2)
        ui.icon("skip" if upgrade == Upgrade.ALPHA else "walk", way[0].centre, 18, theme.TEXT)


def _draw_recharge(ui: Ui, box: Box, share: float, added: float) -> None:
    ui.fill(box, theme.GROUND)
    ui.outline(box, theme.MUTED)
    inside = box.inset(5)
    for level, ink in ((min(1, share + added), theme.MINT), (share, theme.FAINT)):
        ui.fill(Box(inside.x, inside.y, inside.w * level, inside.h), ink, 4)
