"""The end of the campaign."""

import math

import pygame

from qgame.board import sprites
from qgame.levels.judge import PASS
from qgame.scenes.level.course import Course
from qgame.scenes.shared.scene import Scene
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

WORDS = (
    "Every agent began knowing nothing, and learned from reward alone. You decided where to gamble "
    "on the unknown and when to trust what was known. That choice, explore or exploit, is at the "
    "heart of reinforcement learning."
)
NEXT = "Par is still there to beat. So are the drills, and the living maze of Endless."
SQUAD = 40


class Ending(Scene):
    @property
    def busy(self) -> bool:
        return not self.services.profile.preferences.reduced_motion

    def draw(self, ui: Ui) -> None:
        stars = Course.built_in("campaign").stars(self.services.profile)
        with ui.column(ui.screen.middle(640, 560), "ending"):
            self._draw_party(ui, ui.row(210))
            ui.text("The squad graduates", ui.row(44), theme.TITLE.sized(30), theme.AMBER, "centre")
            tally = f"{sum(stars)} of {PASS * len(stars)} stars"
            ui.text(tally, ui.row(30, 14), theme.TITLE, theme.TEXT, "centre")
            ui.label(WORDS, theme.BODY.sized(16), align="centre", gap=12)
            ui.label(NEXT, theme.BODY, theme.MUTED, "centre", 22)
            done = ui.button(
                "Back to the map", ui.row(44).middle(240), primary=True, key=pygame.K_RETURN
            )
        if done or ui.key(pygame.K_ESCAPE):
            self.pop()

    def _draw_party(self, ui: Ui, box: Box) -> None:
        clock, (x, y) = 0 if ui.calm else ui.clock, box.centre
        frame = int(clock * 7) % sprites.FRAMES
        for n in range(SQUAD):
            angle = clock * 0.5 + n * math.tau / SQUAD
            reach = 1 - 0.2 * (n % 3)
            place = (x + 290 * reach * math.cos(angle), y + 10 + 78 * reach * math.sin(angle))
            ui.picture(
                sprites.hero("walk" if n % 5 else "explore", sprites.FACING_DOWN, frame, ui.px(38)),
                place,
            )
        ui.picture(sprites.hero("cheer", sprites.FACING_DOWN, frame, ui.px(170)), box.centre)
