"""Between waves: one of three upgrades."""

from collections.abc import Callable

import pygame

from qgame.endless.economy import BATTERY
from qgame.endless.run import Run
from qgame.scenes.endless.card_art import draw_card_art
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.text import endless as words
from qgame.text.basics import percent
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

DEAF_SECONDS = 0.7  # A click that was meant for the maze must not pick a card.


class Picking(Scene):
    SMALLEST = theme.SNUG_SCREEN
    OVERLAY = True

    def __init__(self, services: Services, run: Run, pick: Callable[[int], None]) -> None:
        super().__init__(services)
        self._pick, self._wave, self._age = pick, run.wave, 0.0
        self._cards = [(upgrade, words.card(upgrade, run)) for upgrade in run.offer]
        self._run, self._share = run, run.charge / BATTERY
        self.memory.focus = self._cards[0][1].name

    @property
    def busy(self) -> bool:
        return self._age < DEAF_SECONDS

    def update(self, seconds: float) -> None:
        self._age += seconds

    def draw(self, ui: Ui) -> None:
        inside = ui.panel(ui.screen.middle(860, 500)).inset(10)
        footer = inside.cut_bottom(theme.ROW, 12)
        corner = footer.cut_left(160)
        title = f"Wave {self._wave} survived"
        ui.text(title, inside.cut_top(40, 0), theme.TITLE.sized(24), theme.AMBER, "centre")
        prompt = f"Pick one. The battery is at {percent(self._share)}."
        name, brings = words.next_wave(self._run)
        ui.text(name, inside.cut_top(24, 0), theme.HEADING, theme.CYAN, "centre")
        ui.paragraph(brings, inside.cut_top(44, 6), theme.BODY, align="centre")
        ui.text(prompt, footer, theme.BODY, theme.MUTED, "right")
        for number, box in enumerate(inside.columns(*[1] * len(self._cards), gap=14)):
            if self._draw_card(ui, box, number):
                self._pick(number)
                self.pop()
                return
        if ui.button("Save and leave", corner, icon="back", key=pygame.K_ESCAPE):
            self.pop(2)

    def _draw_card(self, ui: Ui, box: Box, number: int) -> bool:
        upgrade, card = self._cards[number]
        widget = ui.interact(card.name, box, key=pygame.K_1 + number, enabled=not self.busy)
        ink = ui.plate(widget)
        inside = box.inset(14, 10)
        ui.text(str(number + 1), inside.cut_top(16, 0), theme.LABEL, theme.MUTED)
        draw_card_art(ui, inside.cut_top(52, 4), upgrade, self._run)
        ui.text(card.name, inside.cut_top(28), theme.HEADING, ink, "centre")
        ui.text(card.term, inside.cut_bottom(22, 0), theme.SMALL, theme.MUTED, "centre")
        ui.text(card.when, inside.cut_bottom(24, 0), theme.STRONG, theme.AMBER, "centre")
        ui.paragraph(card.effect, inside, theme.BODY, ink, "centre")
        return widget.clicked
