"""How the run is going: the figures in the header, and the curve of return."""

import numpy as np

from qgame.scenes.sandbox.session import Session
from qgame.scenes.sandbox.truth import Truth
from qgame.text.routes import policy_words
from qgame.ui import charts, theme
from qgame.ui.layout import Box
from qgame.ui.theme import short_count
from qgame.ui.widgets import Ui
from qgame.world.tiles import Event, Kind

LEAST_EPISODES = 20
MOST_POINTS = 300
WARNING = theme.LABEL
LINES = (("return", theme.AMBER), ("best possible, undiscounted", theme.MINT), ("ε", theme.VIOLET))


def draw_header(ui: Ui, bar: Box, session: Session, truth: Truth, ready: bool) -> None:
    squad, world, verdict = session.squad, session.world, truth.verdict
    ui.readout(bar.cut_right(46), "ε now", f"{squad.epsilon:.2f}", theme.VIOLET)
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


def draw_curve(ui: Ui, box: Box, session: Session, truth: Truth, warning: str | None) -> None:
    curve, best = session.curve, truth.facts.best_return if truth.facts else None
    places, returns = charts.thinned(curve.means("return"), MOST_POINTS)
    _, epsilons = charts.thinned(curve.means("epsilon"), MOST_POINTS)
    episodes = places * curve.width

    if warning:
        words = box.cut_top(ui.paragraph_height(warning, box.w - 24, WARNING) + 2, 2)
        ui.icon("warning", (words.cut_left(16).centre[0], words.y + 10), 16, theme.RED)
        ui.paragraph(warning, words, WARNING, theme.mix(theme.RED, theme.TEXT, 0.35))
    else:
        title, averaged = box.cut_top(20, 2), round(np.ptp(episodes[:2])) if len(episodes) else 1
        charts.draw_key(ui, title, LINES)
        heading = "Return per episode" + f", mean of {short_count(averaged)}" * (averaged > 1)
        ui.text(heading, title, theme.LABEL.sized(13))
    epsilon_axis = box.cut_right(26, 6)

    # A few early disasters would flatten all the rest.
    low = float(np.quantile(returns, 0.02)) if len(returns) else -1.0
    high = max(float(returns.max(initial=low)), 1.0 if best is None else best)
    low = min(low, high - 0.5)
    low, high = low - (high - low) * 0.06, high + (high - low) * 0.1
    plot = charts.Plot(ui, box, (0, max(LEAST_EPISODES, curve.episodes)), (low, high))
    plot.y_axis()
    plot.x_axis()
    for end, height in (("ε 0", plot.area.bottom - 2), ("ε 1", plot.area.y + 2)):
        place = Box(epsilon_axis.x, height - 8, epsilon_axis.w, 16)
        ui.text(end, place, theme.SMALL_FIGURE, theme.VIOLET)
    if best is not None:
        plot.level(best, theme.MINT)
    plot.line(episodes, low + epsilons * (high - low), theme.VIOLET, 1.5)
    plot.line(episodes, returns, theme.AMBER, 1.3)
    if truth.facts and (lesser := truth.facts.lesser_return) is not None and lesser > low:
        plot.level(lesser, theme.TEXT)
        caption = f"optimal at γ = {truth.facts.solution.problem.gamma:g}"
        width = ui.measure(caption, theme.SMALL) + 8
        place = Box(plot.area.right - width, plot.at(0, lesser)[1] + 2, width, 16)
        ui.fill(place, theme.PANEL, 4)
        ui.text(caption, place, theme.SMALL, align="centre")
    if not curve.episodes:
        empty = "Each finished episode adds a point."
        ui.text(empty, plot.area.middle(height=18), theme.SMALL, theme.MUTED, "centre")
