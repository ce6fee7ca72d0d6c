"""How a try is going: the figures in the header, and a win's bests against par."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from qgame.levels.judge import NEEDED, SQUAD_SIZE
from qgame.scenes.level.sitting import Sitting
from qgame.text.basics import counted, whole
from qgame.text.levels import BEST_NAMES, BEST_TIPS, PAR_NOTE, routes_words
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.theme import Colour
from qgame.ui.widgets import Ui

FIGURE_GAP = 24


class Figure(NamedTuple):
    title: str
    value: str
    tip: str
    colour: Colour


def draw_figures(ui: Ui, bar: Box, sitting: Sitting) -> None:
    level, now, shown = sitting.level, sitting.board.snapshot, sitting.result or sitting.unaided
    best = shown.best_route if shown else None
    unaided = not (sitting.run or sitting.result or level.learner)
    rules, mark = level.rules, now.marks[-1] if now else None
    out = round((1 - mark.alive) * SQUAD_SIZE) if mark else 0
    on_best = round(mark.on_best * SQUAD_SIZE) if mark else 0
    figures = [
        Figure(
            "With no help" if unaided else "Their route",
            routes_words(now, best) if now else "–",
            "The steps of the route that most of the squad has learned, and of those before it.",
            theme.AMBER,
        ),
        Figure(
            "Best route",
            counted(best.steps, "step") if best else "–",
            "The one that earns most, which need not be the shortest.",
            theme.TEXT,
        ),
        Figure(
            "Succeeding",
            f"{on_best}, need {NEEDED}",
            f"Of {SQUAD_SIZE}, those that know the best route and have a life left. "
            "Each learns by itself.",
            theme.MINT if on_best >= NEEDED else theme.TEXT,
        ),
    ]
    if rules.lives:
        figures.append(
            Figure(
                "Mean lives lost",
                f"{now.hearts.sum() if now else 0:,} of {rules.lives:,}",
                f"Each robot starts every try with {rules.lives:,} lives, and a fall costs one. "
                "This is the mean of all the robots, and the hearts on the board add up to it.",
                theme.TEXT,
            )
        )
    if out:
        tip = "Robots that have lost all their lives. The unlucky run out long before the rest."
        figures.append(Figure("Out of lives", f"{out} of {SQUAD_SIZE}", tip, theme.RED))
    if rules.min_return is not None:
        words = f"{whole(now.earned if now else 0)}, need {whole(rules.min_return)}"
        figures.append(Figure("Score", words, "All of a robot's rewards.", theme.TEXT))
    weights = [_width(ui, figure) for figure in figures]
    room = bar.cut_right(min(bar.w, sum(weights) + FIGURE_GAP * len(weights)))
    for figure, place in zip(figures, room.columns(*weights, gap=8), strict=True):
        if place.holds(ui.input.mouse):
            ui.tip_at(figure.tip, place)
        ui.readout(place, figure.title, figure.value, figure.colour)


def _width(ui: Ui, figure: Figure) -> float:
    """In coarse steps, so that the row does not shuffle as it counts."""
    title = ui.measure(figure.title, theme.SMALL.sized(12.5))
    value = ui.measure(figure.value, theme.FIGURE.sized(16))
    return max(84, title, 28 * math.ceil(value / 28))


def draw_bests(
    ui: Ui, box: Box, now: Mapping[str, int], bests: Mapping[str, int], par: Mapping[str, int]
) -> None:
    chips = []
    for measure, figure in now.items():
        words = f"{BEST_NAMES[measure]} {figure}"
        words += f" · your best {bests[measure]}" if bests.get(measure, figure) < figure else ""
        words += (
            f" · {'beats ' * (figure < par[measure])}par {par[measure]}" if measure in par else ""
        )
        chips.append((words, figure <= par.get(measure, -1), BEST_TIPS[measure]))
    style = theme.LABEL.sized(13)
    widths = [ui.measure(words, style) + 40 for words, *_ in chips]
    width, note = sum(widths) + theme.GAP * (len(chips) - 1), ui.measure(PAR_NOTE, theme.SMALL) + 2
    noted = bool(par) and width + note + theme.GAP <= box.w
    row = box.middle(min(box.w, width + (note + theme.GAP) * noted))
    if noted:
        ui.text(PAR_NOTE, row.cut_left(note), theme.SMALL, theme.MUTED)
    for (words, at_par, tip), place in zip(chips, row.columns(*widths), strict=True):
        if place.holds(ui.input.mouse):
            ui.tip_at(
                f"{tip} Par is the best that a search found, and can be beaten." if par else tip,
                place,
                above=True,
            )
        ui.fill(place, theme.mix(theme.PANEL, theme.AMBER, 0.2 * at_par), 11)
        place = place.inset(10, 0)
        ui.icon("flag", place.cut_left(14, 5).centre, 13, theme.AMBER if at_par else theme.LINE)
        ui.text(words, place, style)
