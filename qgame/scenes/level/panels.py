"""What a level says: its goals before a run, its figures during one, and its causes after."""

import math

from qgame.learning.learners import ALGORITHMS
from qgame.learning.scenario import Scenario
from qgame.levels.debrief import Cause, Debrief
from qgame.levels.judge import SQUAD_SIZE, STAR_SHARES, stars_for
from qgame.scenes.level.run import Run
from qgame.text.settings import describe
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.theme import Colour
from qgame.ui.widgets import Ui

MOST_FINDINGS = 3
BOARD_KEY = (
    "An episode is one trip from the start. Each ghost replays its agent's latest one, and turns "
    "violet on a random move.",
    "The robot is one of the squad. A cell's number and glow are the reward that it expects from "
    "there, and the arrow is the move that looks best to it.",
)
OUTLINE = "The robot is a typical agent. The outline is its route, right or wrong."
CAUSE_MARKS = {
    Cause.LIVES: (theme.RED, "heart"),
    Cause.EPISODES: (theme.CYAN, "clock"),
    Cause.SCORE: (theme.AMBER, "bolt"),
}


def draw_goals(ui: Ui, level: Scenario) -> None:
    rules = level.rules
    ui.caption(f"Each of {SQUAD_SIZE} agents must")
    goals = [("flag", theme.MINT, f"learn the best route in {rules.episodes:,} episodes")]
    if rules.lives:
        goals.append(("heart", theme.RED, f"fall fewer than {rules.lives:,} times"))
    if rules.min_return is not None:
        words = f"end with a score of {_whole(rules.min_return)} or above"
        goals.append(("bolt", theme.AMBER, words))
    marks = ", ".join(f"{share * SQUAD_SIZE:.0f}" for share in STAR_SHARES)
    goals.append(("star", theme.AMBER, f"{marks} of them earn 1, 2, 3 stars"))
    for icon, colour, words in goals:
        row = ui.row(22, 1)
        ui.icon(icon, row.cut_left(18).centre, 15, colour)
        ui.text(words, row, theme.BODY.sized(14), theme.MUTED if icon == "star" else theme.TEXT)
    ui.row(4)


def conditions(level: Scenario) -> str:
    """The fixed settings that a player would not expect."""
    settings, world, knobs = level.settings, level.world, level.rules.knobs
    unusual = []
    if settings.algorithm != "q-learning" and "algorithm" not in knobs:
        unusual.append(ALGORITHMS[settings.algorithm])
    if world.slip:
        unusual.append(describe("slip", world.slip))
    if settings.initial_q and "initial_q" not in knobs:
        outlook = "good" if settings.initial_q > 0 else "bad"
        unusual.append(
            f"untried moves look {outlook}: initial Q {theme.signed(settings.initial_q)}"
        )
    return " · ".join(unusual)


def draw_figures(ui: Ui, run: Run) -> None:
    snapshot, rules = run.snapshot, run.level.rules
    left = max(0.0, run.seconds - max(0.0, run.clock))
    reading = f"{math.ceil(left)} s · episode {run.episode} of {rules.episodes}"
    _meter(ui, "Time left", reading, left / run.seconds, theme.MUTED)
    found, on_best = (snapshot.found, snapshot.on_best) if snapshot else (0, 0)
    _meter(ui, "Found the best prize", str(found), found / SQUAD_SIZE, theme.CYAN)
    _meter(ui, "On the best route", str(on_best), on_best / SQUAD_SIZE, theme.MINT, STAR_SHARES)
    falls = float(snapshot.falls.mean()) if snapshot else 0.0
    if rules.lives:
        lives, out = max(0.0, rules.lives - falls), int((~snapshot.alive).sum()) if snapshot else 0
        reading = f"{out} out · " * bool(out) + f"{lives:.0f} of {rules.lives}"
        _meter(ui, "Lives, on average", reading, lives / rules.lives, theme.RED)
    else:
        _meter(ui, "Falls, on average", f"{falls:.0f}", None, theme.RED)
    score = float(snapshot.earned.mean()) if snapshot else 0.0
    if rules.min_return is None:
        _meter(ui, "Score, on average", _whole(score), None, theme.AMBER)
    else:
        least = rules.min_return
        share = 1.0 if score >= least else score / least if least > 0 else least / score
        reading = f"{_whole(score)} · pass mark {_whole(least)}"
        _meter(ui, "Score, on average", reading, share, theme.AMBER)


def draw_board_key(ui: Ui) -> None:
    ui.row(2)
    ui.caption("Reading the board")
    for words in BOARD_KEY:
        ui.label(words, theme.SMALL, theme.MUTED, gap=5)


def draw_result(ui: Ui, result: Debrief, counted: float) -> None:
    """`counted` runs from 0 to 1 while the tally goes up."""
    passed = round(int(result.verdict.passed.sum()) * counted)
    row = ui.row(44)
    ui.stars(row.cut_left(128, 14), stars_at(result, counted), 38)
    ui.text(
        str(passed),
        row.cut_left(ui.measure(str(passed), theme.TITLE.sized(24))),
        theme.TITLE.sized(24),
    )
    ui.text(f"of {SQUAD_SIZE} succeeded", row, theme.BODY, theme.MUTED)


def stars_at(result: Debrief, counted: float) -> int:
    return stars_for(result.verdict.share * counted)


def draw_findings(ui: Ui, result: Debrief) -> None:
    largest = len(result.findings[0].agents) if result.findings else 0
    for finding in result.findings[:MOST_FINDINGS]:
        if len(finding.agents) >= largest / 8 and result.verdict.stars < len(STAR_SHARES):
            ui.note(finding.words, *CAUSE_MARKS.get(finding.cause, (theme.PINK, "flag")))
    if result.remark:
        ui.note(result.remark, theme.AMBER, "inspect")


def _meter(
    ui: Ui,
    title: str,
    reading: str,
    share: float | None,
    colour: Colour,
    ticks: tuple[float, ...] = (),
) -> None:
    row = ui.row(22, 2)
    ui.text(reading, row.cut_right(ui.measure(reading, theme.FIGURE)), theme.FIGURE)
    ui.text(title, row, theme.BODY.sized(14), theme.MUTED)
    bar = ui.row(0 if share is None else 8, 12)
    if share is not None:
        ui.bar(bar, share, colour)
    for tick in ticks:
        ui.fill(Box(bar.x + bar.w * tick - 1, bar.y - 2, 2, bar.h + 4), theme.AMBER, 0)


def _whole(value: float) -> str:
    return f"{round(value):,}".replace("-", "−")
