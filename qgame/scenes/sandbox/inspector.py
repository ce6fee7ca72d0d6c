"""One state's four Q-values beside the true ones, and the last update with its numbers."""

import numpy as np

from qgame.board import glyphs
from qgame.board.tile_art import key_art
from qgame.learning.settings import Settings
from qgame.learning.views import Step
from qgame.scenes.sandbox.session import Session
from qgame.solving.solver import Solution
from qgame.text.tiles import TILE_WORDS
from qgame.text.updates import afterword, choice_formula, question_words
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.theme import figure
from qgame.ui.widgets import Ui
from qgame.world.tiles import ACTIONS, ARROWS

HEIGHT = 228
UPDATE_WIDTH = 344  # On a cramped screen, where the update lies beside the values.
DEFINITION = (
    "Q(s, a) is the agent's estimate of all the reward to come if it takes move a from cell s and "
    "then does its best. Reward that comes later counts for less."
)


def draw(ui: Ui, box: Box, session: Session, state: int | None, solution: Solution | None) -> None:
    ui.fill(box, theme.GROUND, 10)
    box = box.inset(12, 8)
    beside = box.cut_right(UPDATE_WIDTH, 10) if ui.cramped else None
    title, world = box.cut_top(22, 2), session.world
    if state is None:
        ui.text("What is Q?", title, theme.STRONG)
        ui.paragraph(DEFINITION, box.cut_top(100), theme.BODY.sized(14))
        advice = "Click any cell to see its four Q-values. Press Step to see one update."
        ui.paragraph(advice, box, theme.BODY.sized(14), theme.MUTED)
        return
    cell, keys, tick = world.decode(state)
    words = f"Cell {world.place(cell)}" + f", tick {tick}" * (world.period > 1)
    ui.text(words, title.cut_left(ui.measure(words, theme.STRONG), 4), theme.STRONG)
    for pair in world.held(keys):
        ui.picture(key_art(world, pair, ui.px(20)), title.cut_left(18, 0).centre)
    update = beside or box.cut_bottom(100, 2)
    if glyphs.stamp_of(world, world.letters[cell], session.squad.episode, keys, True).is_open:
        (_draw_figures if beside else _draw_values)(ui, title, box, session, state, solution)
    else:
        tile = world.tile(cell)
        words = TILE_WORDS[tile.kind].without_q.format(glyphs.reward_text(world.pays(tile)))
        ui.paragraph(words, box, theme.BODY.sized(12 if beside else 14), theme.MUTED)
    ui.fill(update.cut_left(1, 8) if beside else update.cut_top(1, 4), theme.RAISED, 0)
    if question := session.quiz.question(session.squad):
        _draw_update(ui, update, session, question, session.squad.settings, hidden=True)
    elif session.last_step and (not session.playing or session.steps_per_second <= 6):
        _draw_update(ui, update, session, *session.last_step)
    else:
        advice = "Press Step, or slow to 1×, to see each update with its numbers."
        ui.paragraph(advice, update, theme.SMALL, theme.MUTED)


def _draw_figures(
    ui: Ui, title: Box, box: Box, session: Session, state: int, solution: Solution | None
) -> None:
    """The values, with no room for bars."""
    q, name = session.table.q[state], "Q*" if session.learns_other_values else "true"
    for action, row in enumerate(box.rows(4, 0)):
        ink = theme.TEXT if q[action] == q.max() else theme.MUTED
        ui.text(f"Q {ARROWS[action]}", row.cut_left(32, 0), theme.SMALL, ink)
        ui.text(figure(q[action], 3), row.cut_left(56, 14), theme.FIGURE.sized(14), ink, "right")
        if solution and not np.isnan(true := solution.q[state, action]):
            ui.text(name, row.cut_left(30, 0), theme.SMALL, theme.MUTED)
            ui.text(figure(true, 3), row.cut_left(50), theme.SMALL_FIGURE, theme.MUTED, "right")


def _draw_values(
    ui: Ui, title: Box, box: Box, session: Session, state: int, solution: Solution | None
) -> None:
    q = session.table.q[state]
    true = solution.q[state] if solution else np.full(4, np.nan)
    ui.text(
        "Q*" if session.learns_other_values else "true",
        title.cut_right(52, 0),
        theme.SMALL,
        theme.MUTED,
        "right",
    )
    ui.text("Q", title.cut_right(56), theme.SMALL, theme.MUTED, "right")
    reach = max(1e-9, *np.abs(q), *np.abs(true[np.isfinite(true)]))
    mark = "greedy" if (q == q.max()).sum() == 1 else "tied"
    halves = session.squad.halves[0, state] if session.squad.halves.size else None
    for table in "BA" * (halves is not None):
        ui.text(table, title.cut_right(50, 0), theme.SMALL, theme.MUTED, "right")
    for action, row in enumerate(box.rows(4, 0)):
        greedy = q[action] == q.max()
        ink = theme.TEXT if greedy else theme.MUTED
        ui.text(f"{ARROWS[action]} {ACTIONS[action]}", row.cut_left(58, 0), theme.SMALL, ink)
        ui.text(mark * int(greedy), row.cut_left(46, 2), theme.CAPTION, theme.TERRACOTTA)
        known = "…" if np.isnan(true[action]) else figure(true[action], 3)
        ui.text(known, row.cut_right(52, 0), theme.SMALL_FIGURE, theme.MUTED, "right")
        ui.text(figure(q[action], 3), row.cut_right(56, 2), theme.FIGURE.sized(14), ink, "right")
        if halves is not None:
            for value in halves[action, ::-1]:
                place = row.cut_right(50, 0).inset(3, 0)
                ui.text(figure(value, 3), place, theme.SMALL_FIGURE, theme.MUTED, "right")
            continue
        middle, length = row.centre[0], row.w / 2 * q[action] / reach
        ui.fill(row.middle(height=9), theme.PANEL, 2)
        bar = Box(min(middle, middle + length), row.y, abs(length), row.h).middle(height=9)
        ui.fill(bar, theme.AMBER if length > 0 else theme.BLUE, 2)
        if np.isfinite(true[action]):
            tick = Box(middle + row.w / 2 * true[action] / reach - 1, row.y + 3, 2, row.h - 6)
            ui.fill(tick, theme.TEXT, 0)


def _draw_update(
    ui: Ui, box: Box, session: Session, step: Step, settings: Settings, hidden: bool = False
) -> None:
    what, choice, rule, numbers, extra = box.rows(5, 0)
    manner, place = (
        "Exploring" if step.explored else "Greedy",
        session.world.place(session.world.decode(step.state).cell),
    )
    words = f"{manner} move from {place}: {ACTIONS[step.action]}"
    if step.slipped:
        words += f", but slipped {ACTIONS[step.direction]}"
    colour = theme.CYAN if step.slipped else theme.VIOLET if step.explored else theme.TEXT
    ui.text(words, what, theme.LABEL.sized(13), colour)
    if session.learner:
        _draw_call(ui, step, rule, numbers)
        return
    ui.text(choice_formula(session.squad, step, settings, hidden), choice, theme.SMALL, theme.MUTED)
    ui.text(settings.learner.formula, rule, theme.SMALL, theme.MUTED)
    if step.learned:
        answer = "?" if hidden else figure(step.after, 3)
        ui.text(f"{answer} ← {_sum(step, settings)}", numbers, theme.FIGURE.sized(13), theme.AMBER)
    else:
        ui.text(f"Paid {figure(step.reward)}. No update yet.", numbers, theme.LABEL.sized(13))
    if hidden:
        ui.text(question_words(session.world, step), extra, theme.SMALL, theme.TEXT)
    else:
        ui.text(afterword(session.squad, step, settings), extra, theme.SMALL, theme.MUTED)


def _draw_call(ui: Ui, step: Step, call: Box, change: Box) -> None:
    """The game does not know the rule of a player's own learner: only what went in and came out."""
    truncated, after = step.over and not step.ends, figure(step.after, 3)
    told = (step.state, step.action, round(step.reward, 4), step.to, step.ends, truncated)
    ui.text(f"learn{told}", call, theme.SMALL, theme.MUTED)
    values = f"q[{step.state}, {step.action}]: {figure(step.before, 3)} → {after}"
    ui.text(values, change, theme.FIGURE.sized(13), theme.AMBER)


def _sum(step: Step, settings: Settings) -> str:
    def term(value: float) -> str:
        return f"({figure(value, 3)})" if round(value, 3) < 0 else figure(value, 3)

    target = figure(step.rewards, 2 if round(step.rewards, 2) == round(step.rewards, 3) else 3)
    if settings.learner.bootstraps:
        target += f" + {step.discount:.4g}×{term(step.future)}"
    return f"{figure(step.before, 3)} + {settings.alpha:.4g} [{target} − {term(step.before)}]"
