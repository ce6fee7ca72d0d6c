"""How the run is going: the figures in the header, and its chart."""

from functools import partial

import numpy as np
import pygame

from qgame.learning.curves import Chart
from qgame.learning.settings import KNOBS
from qgame.scenes.sandbox.session import Session
from qgame.scenes.sandbox.truth import Truth
from qgame.text.curves import CHARTS
from qgame.text.routes import policy_words
from qgame.ui import charts, theme
from qgame.ui.layout import Box
from qgame.ui.still import Still
from qgame.ui.theme import short_count
from qgame.ui.widgets import Ui
from qgame.world.tiles import PRIZES, Event, Kind

LEAST_EPISODES, LEAST_STEPS = 20, 100
MOST_POINTS = 200
OVERHANG = 7  # Of a chart's figures.
WARNING = theme.LABEL
BEST = {Chart.RETURN: "best possible, undiscounted", Chart.STEPS: "best route"}


def draw_header(ui: Ui, bar: Box, session: Session, truth: Truth, ready: bool) -> None:
    squad, world, verdict = session.squad, session.world, truth.verdict
    if session.has_epsilon:
        ui.readout(bar.cut_right(46), "ε now", f"{squad.epsilon:.2f}", theme.VIOLET)
    elif not session.learner:
        way = session.settings.way
        value = KNOBS[way.knobs[0]].text(getattr(session.settings, way.knobs[0]))
        ui.readout(bar.cut_right(54), way.title, value, theme.VIOLET)
    last = session.curve.last_return
    ui.readout(bar.cut_right(78), "Last return", "–" if last is None else theme.signed(last))

    counts = {"Episodes": squad.episode, "Goals": squad.count(Event.GOAL)[0]}
    counts |= {"Bait": squad.count(Event.BAIT)[0]} if world.has(Kind.BAIT) else {}
    counts |= {"Falls" if world.has(Kind.CLIFF) or world.patrols else "Traps": squad.falls[0]}
    counts |= {"Time-outs": squad.timeouts[0]}
    for title, count in counts.items():
        width = max(50, ui.measure(title, theme.SMALL.sized(12.5)))
        ui.readout(bar.cut_left(width, 10 if bar.w < 560 else 16), title, short_count(int(count)))

    words, colour = "…" if ready else "warming up…", theme.MUTED
    if verdict:
        words = policy_words(world, verdict)
        if verdict.arrives > 0.01 or verdict.route.ending == Event.BAIT:
            colour = theme.MINT if verdict.optimal else theme.AMBER
    if ui.measure(words, theme.FIGURE) <= bar.w:
        ui.readout(bar, "Greedy policy", words, colour)
    else:
        style, words = theme.LABEL.sized(13), f"Policy: {words}"
        ui.paragraph(
            words, bar.middle(height=ui.paragraph_height(words, bar.w, style)), style, colour
        )


class ChartPanel:
    """The chart with its switch, and any warning in place of its title."""

    def __init__(self, session: Session, truth: Truth) -> None:
        self._session, self._truth, self._still = session, truth, Still()

    def draw(self, ui: Ui, box: Box, warning: str | None, may_lag: bool) -> None:
        session, truth, switch = self._session, self._truth, box.cut_right(24, 4).cut_top(20)
        lines = (session.curve, session.curve.episodes, session.chart, session.has_epsilon)
        facts = truth.facts  # Their γ, since they can trail the slider's.
        lesser = facts and (facts.lesser_return, facts.solution.problem.gamma)
        content = (lines, _best(session, truth), lesser, warning)
        paint = partial(_draw_with_warning, ui, box, session, truth, warning)
        self._still.draw(ui, box.inset(-OVERHANG), content, paint, may_lag)
        _draw_switch(ui, switch, session)


def _draw_with_warning(
    ui: Ui, box: Box, session: Session, truth: Truth, warning: str | None
) -> None:
    if not warning:
        draw_chart(ui, box, session, truth)
        return
    words = box.cut_top(ui.paragraph_height(warning, box.w - 24, WARNING) + 2, 2)
    ui.icon("warning", (words.cut_left(16).centre[0], words.y + 10), 16, theme.RED)
    ui.paragraph(warning, words, WARNING, theme.mix(theme.RED, theme.TEXT, 0.35))
    _draw_plot(ui, box, session, truth)


def draw_chart(ui: Ui, box: Box, session: Session, truth: Truth) -> None:
    _draw_title(ui, box.cut_top(20, 2), session, truth)
    _draw_plot(ui, box, session, truth)


def _draw_plot(ui: Ui, box: Box, session: Session, truth: Truth) -> None:
    if session.chart == Chart.CUMULATIVE:
        plot = _draw_totals(ui, box, session)
    else:
        plot = _draw_episodes(ui, box, session, truth)
    if not session.curve.episodes:
        empty = "Each finished episode adds a point."
        ui.text(empty, plot.area.middle(height=18), theme.SMALL, theme.MUTED, "centre")


def _draw_switch(ui: Ui, box: Box, session: Session) -> None:
    order = list(Chart)
    following = order[(order.index(session.chart) + 1) % len(order)]
    tip = f"{CHARTS[session.chart].title}. Next: {CHARTS[following].title.lower()}."
    if ui.button("Next chart", box, icon="next", bare=True, key=pygame.K_g, tip=tip):
        session.chart = following


def _draw_title(ui: Ui, box: Box, session: Session, truth: Truth) -> None:
    chart, curve = session.chart, session.curve
    heading = CHARTS[chart].title
    if chart != Chart.CUMULATIVE:
        key = [(CHARTS[chart].label.lower(), theme.AMBER)]
        key += [(BEST[chart], theme.MINT)] * (_best(session, truth) is not None)
        key += [("ε", theme.VIOLET)] * session.has_epsilon
        charts.draw_key(ui, box, key)
        averaged = curve.width * charts.run_length(curve.episodes // curve.width, MOST_POINTS)
        heading += f", mean of {short_count(averaged)}" * (averaged > 1)
    ui.text(heading, box, theme.LABEL.sized(13))


def _best(session: Session, truth: Truth) -> float | None:
    if session.chart == Chart.RETURN:
        return truth.facts.best_return if truth.facts else None
    route = truth.verdict.best_route if truth.verdict and not session.world.slip else None
    return route.steps if route and route.ending in PRIZES else None


def _draw_episodes(ui: Ui, box: Box, session: Session, truth: Truth) -> charts.Plot:
    curve, best = session.curve, _best(session, truth)
    places, figures = charts.thinned(curve.means(session.chart), MOST_POINTS)
    episodes, epsilon_axis = places * curve.width, box.cut_right(26, 6)

    # A few early disasters would flatten all the rest.
    if session.chart == Chart.STEPS:
        usual = float(np.quantile(figures, 0.98)) if len(figures) else 0.0
        low, high = 0.0, 1.1 * max(usual, 2 * (best or 5))
    else:
        low = float(np.quantile(figures, 0.02)) if len(figures) else -1.0
        high = max(float(figures.max(initial=low)), 1.0 if best is None else best)
        low = min(low, high - 0.5)
        low, high = low - (high - low) * 0.06, high + (high - low) * 0.1
    plot = charts.Plot(ui, box, (0, max(LEAST_EPISODES, curve.episodes)), (low, high))
    plot.y_axis()
    plot.x_axis()
    if best is not None:
        plot.level(best, theme.MINT)
    if session.has_epsilon:
        for end, height in (("ε 0", plot.area.bottom - 2), ("ε 1", plot.area.y + 2)):
            place = Box(epsilon_axis.x, height - 8, epsilon_axis.w, 16)
            ui.text(end, place, theme.SMALL_FIGURE, theme.VIOLET)
        _, epsilons = charts.thinned(curve.means("epsilon"), MOST_POINTS)
        few = charts.spread(len(epsilons), MOST_POINTS // 3)  # It is smooth, and lines are dear.
        plot.line(episodes[few], low + epsilons[few] * (high - low), theme.VIOLET, 1.5)
    plot.line(episodes, figures, theme.AMBER, 1.3)
    if session.chart == Chart.RETURN:
        _mark_lesser_return(ui, plot, truth)
    return plot


def _mark_lesser_return(ui: Ui, plot: charts.Plot, truth: Truth) -> None:
    if truth.facts and (lesser := truth.facts.lesser_return) is not None and lesser > plot.ys[0]:
        plot.level(lesser, theme.TEXT)
        caption = f"optimal at γ = {truth.facts.solution.problem.gamma:g}"
        width = ui.measure(caption, theme.SMALL) + 8
        place = Box(plot.area.right - width, plot.at(0, lesser)[1] + 2, width, 16)
        ui.fill(place, theme.PANEL, 4)
        ui.text(caption, place, theme.SMALL, align="centre")


def _draw_totals(ui: Ui, box: Box, session: Session) -> charts.Plot:
    earned, steps = (np.r_[0, total] for total in session.curve.totals().values())
    shown = charts.spread(len(steps), MOST_POINTS)
    span = charts.padded(float(earned.min()), float(earned.max()))
    plot = charts.Plot(ui, box, (0, max(LEAST_STEPS, float(steps[-1]))), span)
    plot.y_axis()
    plot.x_axis()
    plot.line(steps[shown], earned[shown], theme.AMBER)
    return plot
