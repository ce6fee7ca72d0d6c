"""Between waves: which wave comes next, and one of three upgrades."""

from collections.abc import Callable

import pygame

from qgame.endless.inputs import Act
from qgame.endless.run import Run
from qgame.scenes.endless.card_art import draw_card_art
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.text import endless_cards as words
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
        self._run = run
        self.memory.focus = self._cards[0][1].name

    @property
    def busy(self) -> bool:
        return self._age < DEAF_SECONDS

    def update(self, seconds: float) -> None:
        self._age += seconds

    def draw(self, ui: Ui) -> None:
        chooses = bool(self._run.targets(Act.WAVE))
        inside = ui.panel(ui.screen.middle(860, 510 if chooses else 450)).inset(10, 4)
        footer = inside.cut_bottom(theme.ROW, 8)
        corner = footer.cut_left(160)
        title = f"Wave {self._wave} survived"
        ui.text(title, inside.cut_top(32, 2), theme.TITLE.sized(22), theme.AMBER, "centre")
        if chooses:
            self._draw_waves(ui, inside.cut_top(68, 6))
        name, brings = words.next_wave(self._run)
        ui.text(name, inside.cut_top(22, 4), theme.HEADING, theme.CYAN, "centre")
        height = max(42, ui.paragraph_height(brings, inside.w, theme.BODY))
        ui.paragraph(brings, inside.cut_top(height, 10), theme.BODY, align="centre")
        prompt = f"Pick a card to go on. {words.in_store(self._run)}"
        ui.text(prompt, footer, theme.BODY, theme.MUTED, "right")
        for number, box in enumerate(inside.columns(*[1] * len(self._cards), gap=14)):
            if self._draw_card(ui, box, number):
                self._pick(number)
                self.pop()
                return
        if ui.button("Save and leave", corner, icon="back", key=pygame.K_ESCAPE):
            self.pop(2)

    def _draw_waves(self, ui: Ui, box: Box) -> None:
        run, waves = self._run, self._run.rules.later_waves
        choices, chosen = [*run.targets(Act.WAVE)], waves.index(run.rota.at(run.tick))
        ui.text(words.CHOOSE_A_WAVE, box.cut_top(18, 2), theme.SMALL, theme.MUTED, "centre")
        wanted = chosen
        if ui.key(pygame.K_w) and not self.busy:
            wanted = choices[(choices.index(chosen) + 1) % len(choices)]
        for n, place in enumerate(box.columns(*[1] * len(waves), gap=6)):
            name, free = words.THEMES[waves[n].theme][0], n in choices
            widget = ui.interact(name, place, enabled=free and not self.busy)
            ink, inside = ui.plate(widget, chosen=n == chosen), place.inset(4)
            ui.text(name, inside.cut_top(22, 0), theme.STRONG, ink, "centre")
            perk = words.perk_of(waves[n]) if free else "Played"
            ui.text(perk, inside, theme.SMALL, theme.CYAN if free else ink, "centre")
            wanted = n if widget.clicked else wanted
        if wanted != chosen:
            run.do(Act.WAVE, wanted)

    def _draw_card(self, ui: Ui, box: Box, number: int) -> bool:
        upgrade, card = self._cards[number]
        widget = ui.interact(card.name, box, key=pygame.K_1 + number, enabled=not self.busy)
        ink = ui.plate(widget)
        inside = box.inset(10, 6)
        top = inside.cut_top(48, 0)
        ui.text(str(number + 1), top, theme.LABEL, theme.MUTED)
        draw_card_art(ui, top, upgrade, self._run)
        ui.text(card.name, inside.cut_top(26, 2), theme.HEADING, ink, "centre")
        ui.text(card.term, inside.cut_bottom(20, 0), theme.SMALL, theme.MUTED, "centre")
        ui.text(card.when, inside.cut_bottom(22, 0), theme.STRONG, theme.AMBER, "centre")
        ui.paragraph(card.effect, inside, theme.BODY, ink, "centre")
        return widget.clicked
