"""How long sparks hold a robot, beside the steps at which a patrol comes."""

from qgame.board.patrols import creature
from qgame.levels.risk import Crossing
from qgame.scenes.level.callouts import PADDING, ROW, TITLE, TITLE_HEIGHT, WORDS, Callouts
from qgame.text.why_captions import HELD_TITLE, SAFE, crossing_words
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

PITCH, TALLEST, FIGURES = 24, 30, 13
FIGURE = theme.FIGURE.sized(11)


def draw_crossing(ui: Ui, callouts: Callouts, crossing: Crossing) -> None:
    """A bar for each step, of a hundred robots that step on at the best moment."""
    words, ink = crossing_words(crossing), theme.MINT if crossing.risk < SAFE else theme.RED
    if not crossing.held:
        callouts.note(crossing.cell, words, ink)
        return
    width = max(PITCH * len(crossing.held), ui.measure(words, WORDS), ui.measure(HELD_TITLE, TITLE))
    height = TITLE_HEIGHT + TALLEST + FIGURES + ROW + PADDING + 2
    card = callouts.card(crossing.cell, width + 2 * PADDING, height, ink).inset(PADDING, 2)
    ui.text(HELD_TITLE, card.cut_top(TITLE_HEIGHT, 2), TITLE, theme.MUTED)
    ui.text(words, card.cut_bottom(ROW, 0), WORDS, ink, "centre")
    columns = card.columns(*[1] * len(crossing.held), gap=2)
    for column, held, deadly in zip(columns, crossing.held, crossing.deadly, strict=True):
        count, paint = round(100 * held), theme.RED if deadly else theme.VIOLET
        ui.text(str(count), column.cut_bottom(FIGURES, 0), FIGURE, paint, "centre")
        tall = max(1, held * column.h) * bool(count)
        ui.fill(Box(column.x + 2, column.bottom - tall, column.w - 4, tall), paint, 0)
        if deadly:
            ui.picture(creature(ui.px(20)), (column.centre[0], column.y + 9))
