"""The end of an Endless run: its score, and three initials for the table."""

import string

import pygame
from msgspec.structs import replace

from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.storage.profile import SCORES_KEPT, Score
from qgame.text.basics import counted
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

LETTERS = string.ascii_uppercase + string.digits


class GameOver(Scene):
    KEYS = (("A to Z", "Type your initials"), ("↑ ↓", "Change a letter"))

    def __init__(self, services: Services, score: Score) -> None:
        super().__init__(services)
        self._score = score
        self._initials = [c if c in LETTERS else "A" for c in score.initials.ljust(3)[:3]]
        self.memory.focus = "Letter 1"

    def close(self) -> None:
        initials, profile = "".join(self._initials), self.services.profile
        if self._score.points:
            profile.add_score(replace(self._score, initials=initials), replacing=self._score)
            profile.set_preferences(initials=initials)

    def draw(self, ui: Ui) -> None:
        score = self._score
        with ui.column(ui.panel(ui.screen.middle(460, 446)).inset(12), "score"):
            ui.text("Game over", ui.row(50), theme.TITLE.sized(32), theme.TERRACOTTA, "centre")
            ui.text(f"{score.points:,}", ui.row(40), theme.TITLE.sized(24), theme.AMBER, "centre")
            words = f"{counted(score.worlds, 'world')} cleared, on seed {score.seed}"
            ui.label(words, theme.BODY, theme.MUTED, "centre", 14)
            others = (other for other in self.services.profile.scores if other != score)
            rank = 1 + sum(other.points >= score.points for other in others)
            placed = bool(score.points) and rank <= SCORES_KEPT
            prompt = f"Number {rank} in the table! Your initials:" if placed else "Your initials:"
            ui.label(prompt, theme.STRONG, align="centre")
            self._draw_initials(ui, ui.row(150, 20).middle(250))
            done = ui.button("Done", ui.row(44), primary=True, key=pygame.K_RETURN)
        if done or ui.key(pygame.K_ESCAPE):
            self.pop()

    def _draw_initials(self, ui: Ui, box: Box) -> None:
        typed, after = ui.typed(box).upper()[-1:], None
        if typed:
            ui.input.key = None
        for n, column in enumerate(box.columns(1, 1, 1)):
            up, down = column.cut_top(30, 6), column.cut_bottom(30, 6)
            widget = ui.interact(f"Letter {n + 1}", column, takes_enter=False)
            turn: int = ui.button(f"Next letter {n + 1}", up, icon="plus", bare=True)
            turn -= ui.button(f"Previous letter {n + 1}", down, icon="minus", bare=True)
            if widget.focused:
                turn += ui.key(pygame.K_UP) - ui.key(pygame.K_DOWN)
                if typed and typed in LETTERS:
                    self._initials[n], after = typed, f"Letter {min(3, n + 2)}"
            letter = LETTERS[(LETTERS.index(self._initials[n]) + turn) % len(LETTERS)]
            self._initials[n] = letter
            ink = ui.plate(widget, theme.GROUND, widget.focused)
            ui.text(letter, column, theme.TITLE.sized(32), ink, "centre")
        self.memory.focus = after or self.memory.focus
