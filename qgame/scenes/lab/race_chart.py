"""The curves of a race."""

from collections.abc import Sequence

import numpy as np

from qgame.base.arrays import Floats
from qgame.learning.curves import Chart
from qgame.ui import charts, theme
from qgame.ui.layout import Box
from qgame.ui.paint import Painter
from qgame.ui.theme import Colour

SINGLE_EPISODES = 20  # Drawn one by one, because they differ so much. Later points are means.
MOST_POINTS = 120
CONFIDENCE = 1.96
OUTLYING = 0.04  # The first episodes' disasters would flatten all the rest. The plot marks them.

Side = tuple[dict[str, Floats], Colour]  # The curves of `training.train`.


def draw(
    ui: Painter, box: Box, chart: Chart, sides: Sequence[Side], due: int, doors: Sequence[int]
) -> None:
    """Up to episode `due`. `doors` are the episodes in which one moves."""
    if chart == Chart.CUMULATIVE:
        _draw_totals(ui, box, sides, due, doors)
    else:
        _draw_means(ui, box, chart, sides, due, doors)


def _draw_means(
    ui: Painter, box: Box, chart: Chart, sides: Sequence[Side], due: int, doors: Sequence[int]
) -> None:
    episodes = np.arange(len(sides[0][0]["mean_steps"]), dtype=np.float64)
    places = _smoothed(episodes)
    lines = [
        (_smoothed(curves[f"mean_{chart}"]), CONFIDENCE * _smoothed(curves[f"{chart}_error"]), ink)
        for curves, ink in sides
    ]
    means = np.concatenate([np.interp(episodes, places, mean) for mean, *_ in lines])
    if chart == Chart.STEPS:
        span = (0.0, np.quantile(means, 1 - OUTLYING) * 1.2)
    else:
        low, high = np.quantile(means, OUTLYING), max((m + band).max() for m, band, _ in lines)
        span = (low - (high - low) * 0.2, high + (high - low) * 0.05)
    plot, shown = charts.Plot(ui, box, (0, len(episodes)), span), places < due
    for mean, band, ink in lines:
        tint = theme.mix(theme.PANEL, ink, 0.25)
        plot.band(places[shown], (mean - band)[shown], (mean + band)[shown], tint)
    plot.y_axis()
    plot.x_axis()
    for door in doors:
        if door < due:
            plot.upright(door, theme.LINE)
    for mean, _, ink in lines:
        plot.line(places[shown], mean[shown], ink)


def _draw_totals(
    ui: Painter, box: Box, sides: Sequence[Side], due: int, doors: Sequence[int]
) -> None:
    """A dot marks where each side was when a door moved."""
    lines = [
        (np.r_[0, curves["cumulative_steps"]], np.r_[0, curves["cumulative_reward"]], ink)
        for curves, ink in sides
    ]
    earned = np.concatenate([rewards for _, rewards, _ in lines])
    longest = max(steps[-1] for steps, *_ in lines)
    plot = charts.Plot(ui, box, (0, longest), charts.padded(earned.min(), earned.max()))
    plot.y_axis()
    plot.x_axis()
    shown = charts.spread(due + 1, MOST_POINTS)
    for steps, rewards, ink in lines:
        plot.line(steps[shown], rewards[shown], ink)
        for door in doors:
            if door < due:
                ui.dot(plot.at(steps[door], rewards[door]), 4, ink)


def _smoothed(curve: Floats) -> Floats:
    _, later = charts.thinned(curve[SINGLE_EPISODES:], MOST_POINTS)
    return np.concatenate([curve[:SINGLE_EPISODES], later])
