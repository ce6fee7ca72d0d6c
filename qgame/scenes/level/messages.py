"""What a level says: its brief, what to do during a run, the debrief, and hints."""

from functools import partial

import pygame

from qgame.learning.scenario import Scenario
from qgame.levels.debrief import Debrief
from qgame.levels.judge import NEEDED, SQUAD_SIZE, stars_for
from qgame.levels.run import Run
from qgame.scenes.shared.dialogs import Action, Dialog
from qgame.scenes.shared.scene import Scene
from qgame.text.debrief import advice_words, findings_words
from qgame.text.levels import (
    conditions,
    fine_print,
    how_to_play,
    own_learner_words,
    ran_dry_words,
    running_words,
)
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

TALLY_SECONDS = 0.9
NO_BRIEF = "Tune the knobs so that the squad learns the best route."
WORDS = theme.Style(theme.BODY.file, 14.5, 1.3)
ASIDE = theme.Style(theme.BODY.file, 13, 1.3)

BUTTON = theme.LABEL.sized(13)


class Messages:
    def __init__(self, scene: Scene, level: Scenario) -> None:
        self._scene, self._level = scene, level
        self._tally, self._share = 1.0, 0.0
        self._hints_shown = 0

    @property
    def counting(self) -> bool:
        return self._tally < 1

    def begin_count(self, result: Debrief, at_once: bool = False) -> None:
        self._share, self._tally = result.verdict.share, float(at_once or not result.verdict.stars)

    def count(self, seconds: float) -> int:
        """The number of a star that has just lit, or 0."""
        before = stars_for(self._share * self._tally)
        self._tally = min(1.0, self._tally + seconds / TALLY_SECONDS)
        now = stars_for(self._share * self._tally)
        return now * (now > before)

    def draw(self, ui: Ui, run: Run | None, result: Debrief | None, held: bool, note: str) -> None:
        level = self._level
        if run:
            ui.label(running_words(run, held), WORDS, gap=4)
        elif result:
            self._draw_result(ui, result)
        else:
            how = own_learner_words(level) if level.learner else how_to_play(level.rules)
            ui.label(level.rules.brief or NO_BRIEF, WORDS, gap=4)
            ui.label(how, ASIDE, theme.MUTED, gap=2)
        if aside := " ".join(filter(None, (note, "" if result and not run else conditions(level)))):
            ui.label(aside, ASIDE, theme.CYAN, gap=2)

    def _draw_result(self, ui: Ui, result: Debrief) -> None:
        row, share = ui.row(24, 2), result.verdict.share * self._tally
        ui.stars(row.cut_left(72, 8), stars_for(share), 21)
        verdict = "" if self.counting else "Passed!" if result.passed else f"Need {NEEDED}."
        words = f"{round(share * SQUAD_SIZE)} of {SQUAD_SIZE} succeeded. {verdict}"
        ui.text(words, row, theme.STRONG, theme.MINT if verdict and result.passed else theme.TEXT)
        if result.passed:
            ui.label(self._level.rules.lesson, WORDS, gap=2)
            return
        ui.label(" ".join(findings_words(result) + ran_dry_words(result)), WORDS, gap=1)
        if result.advice:
            ui.label(advice_words(result.advice, result), WORDS, theme.AMBER, gap=2)

    def draw_brief_button(self, ui: Ui, box: Box, failures: int) -> None:
        """Each failed try earns a hint. It takes a second click, since this is Skip's place."""
        earned = min(len(self._level.rules.hints), failures)
        label = "Hints" if earned else "Brief"
        if ui.button(label, box, icon="help", name="Brief", key=pygame.K_h, style=BUTTON):
            self._show_card(earned)

    def _show_card(self, earned: int, another: bool = False) -> None:
        """It repeats the brief, which the debrief hides."""
        rules = self._level.rules
        self._hints_shown += another
        hints = (f"Hint {n}: {hint}" for n, hint in enumerate(rules.hints[: self._hints_shown], 1))
        more = ["A failed try earns a hint."] * (self._hints_shown == earned < len(rules.hints))
        how = f"{how_to_play(rules)} {fine_print(self._level)}"
        text = "\n\n".join([rules.brief or NO_BRIEF, how, *hints, *more])
        choices: dict[str, Action | None] = {"OK": None}
        if self._hints_shown < earned:
            choices["Show a hint"] = partial(self._show_card, earned, another=True)
        self._scene.push(Dialog(self._scene.services, self._level.name, text, choices))
