"""Before an Endless run: the rules, the seed and the high scores."""

import secrets

import pygame

from qgame.base.limits import InputError, checked
from qgame.scenes.level.endless import CONTINUES, EndlessLevel, Streak
from qgame.scenes.shared import chrome
from qgame.scenes.shared.dialogs import Prompt
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.storage.profile import SCORES_KEPT
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

RULES = (
    ("bolt", theme.VIOLET, "Steer ε live through one new world after another."),
    ("star", theme.AMBER, "Stars make the score. Learning the route sooner adds a bonus."),
    ("reset", theme.RED, f"A world with no star costs one of {CONTINUES} continues."),
    ("dice", theme.CYAN, "The same seed gives the same worlds, so a class can play one run."),
)  # fmt: skip


class EndlessStart(Scene):
    def __init__(self, services: Services, seed: int | None = None) -> None:
        super().__init__(services)
        self.streak = Streak(services.jobs, _random_seed() if seed is None else seed)
        self._waiting = False

    def close(self) -> None:
        self.streak.cancel()

    def update(self, seconds: float) -> None:
        level = self.streak.world(0)
        if level and self._waiting:
            self.push(EndlessLevel(self.services, self.streak, level))
            self.streak, self._waiting = Streak(self.services.jobs, self.streak.seed), False

    def draw(self, ui: Ui) -> None:
        _, body = chrome.page(ui, self, "Endless")
        side = chrome.side_panel(ui, body)
        start = side.cut_bottom(44)
        with ui.column(side, "rules"):
            for icon, colour, words in RULES:
                ui.note(words, colour, icon)
            ui.caption("Seed")
            seed, dice = ui.row().columns(1, 1)
            if ui.button(
                str(self.streak.seed), seed, icon="pencil", name="Seed", tip="Type a seed"
            ):
                self.push(Prompt(self.services, "Play a seed", "Use", "", self._type_seed, "Seed"))
            if ui.button("New seed", dice, icon="dice"):
                self._use(_random_seed())
        label = "Making the first world…" if self._waiting else "Start"
        self._waiting |= ui.button(
            label, start, icon="play", primary=True, name="Start", key=pygame.K_RETURN
        )
        self._draw_scores(ui, ui.panel(body).inset(20, 8))

    def _type_seed(self, text: str) -> None:
        if not text.strip().isdecimal():
            raise InputError("A seed is a whole number, such as 1234.")
        self._use(int(checked("seed", int(text))))

    def _use(self, seed: int) -> None:
        self.streak.cancel()
        self.streak = Streak(self.services.jobs, seed)

    def _draw_scores(self, ui: Ui, box: Box) -> None:
        scores = self.services.profile.scores
        ui.text("High scores", box.cut_top(44), theme.TITLE.sized(24), theme.TERRACOTTA, "centre")
        weights = (0.6, 1, 1.6, 1, 1.4)
        for title, place in zip(
            ("", "NAME", "POINTS", "WORLDS", "SEED"), box.cut_top(20).columns(*weights), strict=True
        ):
            ui.text(title, place, theme.CAPTION, theme.MUTED, "right")
        for rank, row in enumerate(box.rows(SCORES_KEPT, 0)):
            cells, ink = ("---", "0", "-", "-"), theme.LINE
            if rank < len(scores):
                score, ink = scores[rank], theme.TEXT if rank else theme.AMBER
                cells = (score.initials, str(score.points), str(score.worlds), str(score.seed))
            for cell, place in zip((str(rank + 1), *cells), row.columns(*weights), strict=True):
                ui.text(cell, place, theme.TITLE, ink, "right")


def _random_seed() -> int:
    return 1000 + secrets.randbelow(9000)
