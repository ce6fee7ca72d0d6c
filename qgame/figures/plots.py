"""The charts of a result. Each draws into a box."""

import numpy as np

from qgame.learning.sweep import NAMED, Sweep
from qgame.learning.training import Training
from qgame.levels.attempts import Attempt
from qgame.text.basics import counted, percent
from qgame.text.settings import axis_text
from qgame.ui import charts, theme
from qgame.ui.layout import Box, around
from qgame.ui.widgets import Ui

MOST_POINTS = 250
OUTLYING = 0.02  # A few early disasters would flatten all the rest. The plot marks them.
CURVES = {
    "mean_return": ("Return per episode", theme.AMBER),
    "mean_steps": ("Steps per episode", theme.CYAN),
}
SUCCESS = (theme.mix(theme.PANEL, theme.MINT, 0.06), theme.MINT)
MOST_TICKS = 11  # Up to this many points on each axis, every one has its figures.
FAILURES = {
    "not_optimal": "Not on the best route",
    "out_of_lives": "Out of lives",
    "scored_too_little": "Scored too little",
}


def curves(ui: Ui, box: Box, result: Training) -> None:
    for place, (key, (title, ink)) in zip(box.columns(1, 1, gap=20), CURVES.items(), strict=True):
        if key == "mean_return" and result.episodes > 1 and not np.ptp(result.curves[key]):
            _totals(ui, place, result)  # Where every episode pays the same, its pace tells more.
            continue
        episodes, means = charts.thinned(result.curves[key], MOST_POINTS)
        run = result.episodes // max(1, len(means))
        ui.text(title, place.cut_top(20, 4), theme.LABEL)
        means_of = counted(len(result.optimal), "agent") + f", {run:,} episodes a point" * (run > 1)
        ui.text(f"Episode ({means_of})", place.cut_bottom(16, 2), theme.SMALL, theme.MUTED, "right")
        low, high = np.quantile(means if len(means) else 0.0, (OUTLYING, 1 - OUTLYING))
        spare = 0.15 * (high - low)
        plot = charts.Plot(ui, place, (0, max(1, result.episodes)), (low - spare, high + spare))
        plot.y_axis()
        plot.x_axis()
        plot.line(episodes, means, ink, 1.5)


def _totals(ui: Ui, box: Box, result: Training) -> None:
    steps, earned = (np.r_[0, result.curves[f"cumulative_{key}"]] for key in ("steps", "reward"))
    ui.text("Reward so far", box.cut_top(20, 4), theme.LABEL)
    ui.text("Steps taken", box.cut_bottom(16, 2), theme.SMALL, theme.MUTED, "right")
    span = charts.padded(float(earned.min()), float(earned.max()))
    plot, shown = charts.Plot(ui, box, (0, steps[-1]), span), charts.spread(len(steps), MOST_POINTS)
    plot.y_axis()
    plot.x_axis()
    plot.line(steps[shown], earned[shown], theme.AMBER, 1.5)


def success_map(ui: Ui, box: Box, sweep: Sweep) -> None:
    shares = sweep["success"]
    top = box.cut_top(20, 4)
    key = charts.ramp(SUCCESS, np.linspace(0, 1, 128))
    charts.draw_ramp(ui, top.cut_right(200), key, "0 %", "100 % optimal")
    ui.text(f"↑ {sweep.y}", top, theme.LABEL)
    ui.text(f"{sweep.x} →", box.cut_bottom(18, 2), theme.LABEL, align="right")
    lines = 2 if sweep.x in NAMED else 1  # Names are too long to stand side by side.
    below, beside = box.cut_bottom(18 * lines, 2).rows(lines, 0), box.cut_left(100)
    charts.draw_pixels(ui, box, charts.ramp(SUCCESS, shares[::-1]))
    columns, rows = box.columns(*[1] * len(sweep.xs), gap=0), box.rows(len(sweep.ys), 0)[::-1]
    style = theme.SMALL_FIGURE
    for n in range(0, len(columns), -(-len(columns) // MOST_TICKS)):
        place = around((columns[n].centre[0], below[n % lines].centre[1]), 110, 16)
        ui.text(axis_text(sweep.xs[n]), place, style, theme.MUTED, "centre")
    for n in range(0, len(rows), -(-len(rows) // MOST_TICKS)):
        place = around((beside.centre[0], rows[n].centre[1]), beside.w, 16)
        ui.text(axis_text(sweep.ys[n]), place, style, theme.MUTED, "right")
    if max(shares.shape) <= MOST_TICKS:
        for (row, column), share in np.ndenumerate(shares):
            place = Box(columns[column].x, rows[row].y, columns[column].w, rows[row].h)
            ui.text(percent(share), place, theme.LABEL, align="centre")


def verdict(ui: Ui, box: Box, attempt: Attempt) -> None:
    """Its stars, and a bar for the agents that passed and for each way to fail."""
    ui.stars(box.cut_left(130), attempt.stars, 32)
    agents = len(attempt.verdict.passed)
    counts = [("Passed", int(attempt.verdict.passed.sum()), theme.MINT)]
    counts += [(FAILURES[cause], count, theme.RED) for cause, count in attempt.failures.items()]
    for row, (label, count, ink) in zip(box.rows(len(counts), 0), counts, strict=True):
        ui.text(label, row.cut_left(160), theme.BODY.sized(14))
        ui.text(f"{count:,}", row.cut_right(60), theme.FIGURE, align="right")
        ui.bar(row.middle(height=10), count / agents, ink)
