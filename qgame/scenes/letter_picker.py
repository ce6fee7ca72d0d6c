"""Choosing a tile for each letter of a map that was drawn for another program."""

from collections.abc import Callable

import pygame

from qgame.board.tile_art import tile_art
from qgame.scenes.shared.dialogs import Card, explained
from qgame.scenes.shared.services import Services
from qgame.storage.maps import CHOICES, START, UnknownLetters
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui
from qgame.world.world import World

WIDTH, PREVIEW_WIDTH, LEAST_HEIGHT, ROW = 900, 320, 270, 50
ADVICE = "This map has letters of its own. Pick a tile for each; these are guesses."


class LetterPicker(Card):
    SMALLEST = theme.SMALLEST_SCREEN

    def __init__(
        self, services: Services, foreign: UnknownLetters, accept: Callable[[World], object]
    ) -> None:
        super().__init__(services)
        self._foreign, self._accept = foreign, accept
        used = {cell for row in foreign.cells for cell in row}
        # A standard letter may mean something else there: Pac-Man's G is a ghost.
        standard = {letter: kind for kind, letter in CHOICES.items() if letter in used}
        self._kinds = foreign.guesses | standard
        self._shown: World | None = None  # The last choice that made a world.
        self._refresh()

    def draw(self, ui: Ui) -> None:
        height = max(LEAST_HEIGHT, 34 + len(self._kinds) * (ROW + 6))
        width = min(WIDTH, ui.screen.w - 24)
        with self.card(ui, "What do these letters mean?", width, height) as buttons:
            room = Box(ui.flow.x, ui.flow.y, ui.flow.w, buttons.y - 16 - ui.flow.y)
        ui.text(ADVICE, room.cut_top(22, 12), theme.BODY.sized(14), theme.MUTED)
        self._draw_preview(ui, room.cut_right(PREVIEW_WIDTH, 20))
        with ui.column(room, "letters"):
            for letter in self._kinds:
                self._draw_choices(ui, ui.row(ROW, 6), letter)

        cancelled = ui.button("Cancel", buttons.cut_right(96), key=pygame.K_ESCAPE)
        world, place = self._world, buttons.cut_right(96)
        opened = ui.button("Open", place, primary=True, key=pygame.K_RETURN, enabled=bool(world))
        ui.text(self._problem, buttons, theme.BODY.sized(14), theme.AMBER)
        if cancelled or opened:
            self.pop()
        if opened and world:
            with explained(self, "This map cannot be opened"):
                self._accept(world)

    def _draw_choices(self, ui: Ui, row: Box, letter: str) -> None:
        key = row.cut_left(ROW, 12)
        ui.fill(key, theme.GROUND)
        ui.text(letter, key, theme.FIGURE.sized(22), theme.AMBER, "centre")
        for kind, place in zip(CHOICES, row.columns(*[1] * len(CHOICES), gap=4), strict=True):
            widget = ui.interact(kind.title(), place, name=f"{letter} {kind}")
            chosen = self._kinds[letter] == kind
            ink, inside = ui.plate(widget, chosen=chosen), place.inset(2)
            ink = ink if chosen else theme.MUTED
            ui.text(widget.label, inside.cut_bottom(16, 0), theme.CAPTION, ink, "centre")
            ui.picture(tile_art(kind, ui.px(26)), inside.centre)
            if widget.clicked:
                self._kinds[letter] = kind
                self._refresh()

    def _draw_preview(self, ui: Ui, box: Box) -> None:
        ui.fill(box, theme.GROUND, 10)
        if shown := self._shown:
            inside, size = box.inset(14, 10), f"{shown.width} × {shown.height}"
            ui.text(size, inside.cut_bottom(18, 6), theme.SMALL, theme.MUTED, "centre")
            self.thumbnails.draw(ui, inside, shown, dim=self._world is None)

    def _refresh(self) -> None:
        self._world: World | None = None
        starts = "".join(self._foreign.rows(self._kinds)).count(CHOICES[START])
        if starts == 1:
            self._world = self._shown = self._foreign.world(self._kinds)
        self._problem = {0: "Pick a letter for the start.", 1: ""}.get(
            starts, f"{starts:,} cells are the start, and only one may be."
        )
