"""A level's two charts: the run over time, and success against a knob."""

from collections.abc import Sequence

import numpy as np

from qgame.learning.learners import ALGORITHMS
from qgame.learning.scenario import Scenario
from qgame.learning.settings import KNOBS
from qgame.levels.fairness import Curve
from qgame.levels.judge import STAR_SHARES
from qgame.levels.trial import Mark
from qgame.scenes.level.knobs import STAR_COLOURS
from qgame.storage.profile import Try
from qgame.ui import charts, theme
from qgame.ui.layout import Box, around
from qgame.ui.widgets import Ui

MOST_POINTS = 300


def draw_timeline(
    ui: Ui,
    title: Box,
    box: Box,
    level: Scenario,
    epsilons: Sequence[float],
    marks: Sequence[Mark],
) -> None:
    episodes = level.rules.episodes
    doors = [change for change in level.world.door_changes if change < episodes]
    key = [("ε", theme.VIOLET), ("on the best route", theme.MINT)]
    key += [("with lives left", theme.RED)] * bool(level.rules.lives)
    charts.draw_key(ui, title, key + [("a door moves", theme.CYAN)] * bool(doors))
    plot = charts.Plot(ui, box, (0, episodes), (0, 1.04))
    places, levels = charts.thinned(np.array([*epsilons, *epsilons[-1:]], float), MOST_POINTS)
    plot.band(places, levels * 0, levels, theme.mix(theme.PANEL, theme.VIOLET, 0.22))
    plot.y_axis(charts.percent, (0, 0.5, 1))
    plot.x_axis()
    for change in doors:
        plot.upright(change, theme.CYAN)
    plot.line(places, levels, theme.VIOLET, 1.5)
    if marks:
        points = np.array(marks)
        if level.rules.lives:
            plot.line(points[:, 0], points[:, 2], theme.RED)
        plot.line(points[:, 0], points[:, 1], theme.MINT)
        if marks[-1][0] < episodes:
            plot.upright(marks[-1][0], theme.TEXT)


def curve_title(curve: Curve) -> str:
    if curve.knob == "schedule":
        return "Success by when you last let go"
    return "Success by " + ("learner" if curve.knob == "algorithm" else KNOBS[curve.knob].symbol)


def draw_success(ui: Ui, box: Box, curve: Curve, tries: Sequence[Try] = ()) -> None:
    """The share of the squad that succeeds, with the player's tries as dots."""
    if curve.knob == "algorithm":
        _draw_learners(ui, box, curve)
        return
    knob = KNOBS.get(curve.knob)
    places = [knob.travel(value) for value in curve.values] if knob else list(curve.values)
    plot = charts.Plot(ui, box, (places[0], places[-1]), (0, 1.04))
    shares = np.array(curve.shares)
    plot.band(places, shares * 0, shares, theme.mix(theme.PANEL, theme.MINT, 0.16))
    plot.y_axis(charts.percent, (0, 0.5, 1))
    if knob:
        plot.x_axis(lambda travel: knob.text(knob.value(travel)), np.linspace(0, 1, 6).tolist())
    else:
        plot.x_axis()
    _draw_pass_mark(ui, plot)
    plot.line(places, shares, theme.MINT)
    for one in tries:
        if (value := one.settings.get(curve.knob)) not in (None, ()):
            place = knob.travel(value) if knob else value[-1][0]
            if places[0] <= place <= places[-1]:
                ui.dot(plot.at(place, one.share), 5.5, theme.GROUND)
                ui.dot(plot.at(place, one.share), 4, STAR_COLOURS[one.stars])


def _draw_pass_mark(ui: Ui, plot: charts.Plot) -> None:
    plot.level(STAR_SHARES[-1], theme.AMBER)
    ui.stars(Box(plot.area.x + 4, plot.at(0, STAR_SHARES[-1])[1] + 2, 40, 12), 3, 11)


def _draw_learners(ui: Ui, box: Box, curve: Curve) -> None:
    plot = charts.Plot(ui, box, (-0.5, len(curve.values) - 0.5), (0, 1.04))
    plot.y_axis(charts.percent, (0, 0.5, 1))
    plot.x_axis(lambda n: ALGORITHMS[curve.values[int(n)]], range(len(curve.values)))
    for place, share in enumerate(curve.shares):
        x, top = plot.at(place, share)
        height = plot.area.bottom - top
        ui.fill(around((x, top + height / 2), 40, height), theme.MINT, 3)
    _draw_pass_mark(ui, plot)
