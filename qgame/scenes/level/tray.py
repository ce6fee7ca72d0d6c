"""The player's knobs and pieces, beside the board."""

from collections.abc import Sequence

import pygame

from qgame.board.pieces import piece_art
from qgame.learning.challenge import Challenge
from qgame.learning.learners import CHOICES, LEARNERS
from qgame.learning.settings import KNOBS
from qgame.levels.placing import Plan
from qgame.scenes.shared import controls
from qgame.storage.level_records import Try
from qgame.text.settings import PIECE_NAMES
from qgame.ui import theme
from qgame.ui.inputs import CTRL, SHIFT
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

STAR_COLOURS = (theme.RED, theme.AMBER, theme.AMBER, theme.MINT)
TIPS = {
    "sparks": (
        "On a spark every move is random: ε = 1. Click a cell to put one down or take it back."
    ),
    "calm": "On a calm pad no move is random: ε = 0. Click a cell to put one down or take it back.",
    "lantern": "While the run plays, click the board to light 3 × 3 cells, where ε = 1.",
}
CAPTIONS = {"sparks": ("spark", "sparks"), "calm": ("pad", "pads"), "lantern": ("light", "light")}
SLOT = 42


class Tray:
    def __init__(self, rules: Challenge, plan: Plan, knobs: tuple[str, ...]) -> None:
        self._rules, self._plan, self._knobs = rules, plan, knobs
        self.tool = next((piece for piece in rules.pieces if piece in plan.tools), None)

    @property
    def width(self) -> float:
        knobs, pieces = self._rules.knobs, self._rules.pieces
        named_slider = bool(pieces) and any(key in KNOBS and key != "epsilon" for key in knobs)
        return 350 if "algorithm" in knobs or len(pieces) > 2 or named_slider else 286

    @property
    def first_focus(self) -> str:
        """What the arrow keys should move at first."""
        sliders = (KNOBS[key].label for key in self._knobs if key in KNOBS)
        return "Board" if self._rules.pieces else next(sliders, "Run")

    def draw(self, ui: Ui, tries: Sequence[Try], light_used: int, resting: bool) -> None:
        """While `resting`, it shows the light that the try on the board used."""
        plan, knobs = self._plan, self._knobs
        if self._rules.pieces:
            self._draw_pieces(ui, ui.row(SLOT, 6), light_used, resting)
        for key in knobs:
            value = getattr(plan.settings, key)
            tried = [(one.settings[key], one) for one in tries if key in one.settings]
            if key in CHOICES:
                chosen: str | float = ui.choice(CHOICES[key], value, 3)
            elif key in KNOBS:
                marks = [(setting, STAR_COLOURS[one.stars]) for setting, one in tried]
                symbol = KNOBS[key].symbol * (key == "epsilon" and bool(self._rules.pieces))
                chosen = controls.knob_slider(
                    ui, key, value, tall=len(knobs) == 1, marks=marks, symbol=symbol
                )
            else:
                continue
            if chosen != value:
                plan.turn(key, chosen)

    @property
    def note(self) -> str:
        """What the chosen learner does, where that is the choice."""
        return LEARNERS[self._plan.settings.algorithm].note * ("algorithm" in self._knobs)

    def _draw_pieces(self, ui: Ui, row: Box, light_used: int, resting: bool) -> None:
        plan, offered = self._plan, self._rules.pieces
        if plan.tools:
            clear, undo = (row.cut_right(32, 4).middle(height=32) for _ in range(2))
            if ui.button(
                "Undo", undo, icon="undo", bare=True, key=CTRL + pygame.K_z, enabled=plan.can_undo
            ):
                plan.undo()
            if ui.key(CTRL + pygame.K_y, CTRL + SHIFT + pygame.K_z):
                plan.redo()
            if ui.button(
                "Take all back",
                clear,
                icon="bin",
                bare=True,
                key=pygame.K_DELETE,
                enabled=plan.has_pieces,
            ):
                plan.clear()
        places = row.columns(*[1] * len(offered), gap=4)
        for number, (piece, place) in enumerate(zip(offered, places, strict=True)):
            is_tool, name = piece in plan.tools, PIECE_NAMES[piece].capitalize()
            widget = ui.interact(name, place, key=pygame.K_1 + number, tip=TIPS[piece])
            self.tool = piece if widget.clicked and is_tool else self.tool
            ink = ui.plate(widget, theme.RAISED if is_tool else theme.GROUND, piece == self.tool)
            inside, stock = place.inset(5, 3), dict(self._rules.stock).get(piece)
            ui.picture(piece_art(piece, ui.px(30)), inside.cut_left(30, 4).centre)
            left = plan.left(piece) if is_tool else stock and stock - light_used
            count, what = "∞" if left is None else str(left), f"{name}s left"
            spent = not is_tool and resting and light_used > 0
            if spent:
                count, what = str(light_used), f"of {stock or '∞'} lit episodes used"
            elif not is_tool:
                what = "Episodes of light" + " left" * (not resting)
            if len(offered) == 1:
                figure = inside.cut_left(ui.measure(count, theme.BIG_FIGURE) + 2)
                ui.text(count, figure, theme.BIG_FIGURE, ink)
                ui.text(what, inside, theme.LABEL, theme.MUTED)
                continue
            caption = "used" if spent else CAPTIONS[piece][count != "1"]
            ui.text(caption, inside.cut_bottom(13, 0), theme.CAPTION, theme.MUTED, "centre")
            ui.text(count, inside, theme.BIG_FIGURE, ink, "centre")
