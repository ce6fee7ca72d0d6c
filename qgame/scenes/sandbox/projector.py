"""The sandbox with text so large that the side panel has no room to stay open.

The transport moves to the header, and the inspector or the chart lies under the board.
"""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from qgame.scenes.sandbox.session import Session
from qgame.scenes.sandbox.truth import Truth
from qgame.text.routes import policy_words
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

Id = TypeVar("Id")
TRANSPORT, RAIL, PANEL, STRIP = 336, 148, 364, 112


class Places(NamedTuple):
    board: Box
    side: Box
    strip: Box | None


def places(ui: Ui, body: Box, panel_open: bool) -> Places:
    """An open panel takes the place of the rail and of the strip."""
    strip = None if panel_open else body.cut_bottom(STRIP, 4)
    side = body.cut_right(PANEL if panel_open else RAIL, 6)
    ui.fill(side, theme.PANEL, 10)
    return Places(body, side.inset(10 if panel_open else 7, 7), strip)


def pick(ui: Ui, options: Mapping[Id, str], current: Id | None) -> Id | None:
    """Buttons in two columns. Returns the one that was pressed, if any."""
    row: list[Box] = []
    pressed = None
    for option, label in options.items():
        row = row or ui.row(24, 3).columns(1, 1, gap=3)
        if ui.button(label, row.pop(0), chosen=option == current, style=theme.LABEL.sized(12.5)):
            pressed = option
    ui.row(0, 3)
    return pressed


def draw_progress(ui: Ui, session: Session, truth: Truth) -> None:
    row, verdict = ui.row(18, 0), truth.verdict
    if session.has_epsilon:
        ui.text(f"ε {session.squad.epsilon:.2f}", row.cut_right(42, 0), theme.SMALL, theme.VIOLET)
    ui.text(f"Episode {theme.short_count(session.squad.episode)}", row, theme.LABEL.sized(13))
    ink = theme.MINT if verdict and verdict.optimal else theme.MUTED
    ui.label(policy_words(session.world, verdict) if verdict else "…", theme.SMALL, ink)
