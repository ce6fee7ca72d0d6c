"""The share of the squad that succeeds, along the whole of a knob."""

from collections.abc import Sequence

import numpy as np
import pygame

from qgame.learning.challenge import Challenge
from qgame.learning.learners import CHOICES
from qgame.learning.scenario import Scenario
from qgame.learning.settings import KNOBS, Settings
from qgame.levels.judge import STAR_SHARES
from qgame.levels.success_curves import Curve, success_curve
from qgame.scenes.level.tray import STAR_COLOURS
from qgame.scenes.shared.dialogs import Card
from qgame.scenes.shared.services import Services
from qgame.storage.level_records import Try
from qgame.text.basics import percent
from qgame.ui import charts, theme
from qgame.ui.layout import Box, around
from qgame.ui.widgets import Ui


class SuccessCurve(Card):
    """Shown only after a pass, since it gives the answer."""

    SMALLEST = theme.SNUG_SCREEN

    def __init__(
        self, services: Services, level: Scenario, knob: str, won: Settings, tries: Sequence[Try]
    ) -> None:
        super().__init__(services)
        self._tries = tries
        self._job = services.jobs.start(lambda work: success_curve(level, knob, won, work))

    @staticmethod
    def knob_of(rules: Challenge) -> str | None:
        knobs = [knob for knob in rules.knobs if knob not in rules.pieces]
        return "schedule" if rules.steered else next(iter(knobs), None)

    def close(self) -> None:
        self._job.cancel()

    def draw(self, ui: Ui) -> None:
        curve = self._job.result if self._job.done else None
        with self.card(
            ui, curve_title(curve) if curve else "Trying every setting…", 720, 240
        ) as buttons:
            box = ui.row(236)
            if curve:
                draw_success(ui, box, curve, self._tries)
        closed = ui.button("Close", buttons.cut_right(96), primary=True, key=pygame.K_RETURN)
        if closed or ui.key(pygame.K_ESCAPE):
            self.pop()


def curve_title(curve: Curve) -> str:
    if curve.knob == "schedule":
        return "Success by when you last let go"
    if curve.knob in CHOICES:
        return "Success by " + ("learner" if curve.knob == "algorithm" else "way of exploring")
    return f"Success by {KNOBS[curve.knob].symbol}"


def draw_success(ui: Ui, box: Box, curve: Curve, tries: Sequence[Try] = ()) -> None:
    """The share of the squad that succeeds, with the player's tries as dots."""
    if curve.knob in CHOICES:
        _draw_learners(ui, box, curve)
        return
    knob = KNOBS.get(curve.knob)
    places = [knob.travel(value) for value in curve.values] if knob else list(curve.values)
    plot = charts.Plot(ui, box, (places[0], places[-1]), (0, 1.04))
    shares = np.array(curve.shares)
    plot.band(places, shares * 0, shares, theme.mix(theme.PANEL, theme.MINT, 0.16))
    plot.y_axis(percent, (0, 0.5, 1))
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
    plot.y_axis(percent, (0, 0.5, 1))
    plot.x_axis(lambda n: CHOICES[curve.knob][curve.values[int(n)]], range(len(curve.values)))
    for place, share in enumerate(curve.shares):
        x, top = plot.at(place, share)
        height = plot.area.bottom - top
        ui.fill(around((x, top + height / 2), 40, height), theme.MINT, 3)
    _draw_pass_mark(ui, plot)
