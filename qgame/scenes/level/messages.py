"""What a level says: its brief, what to do during a run, the debrief, and hints."""

import pygame

from qgame.learning.scenario import Scenario
from qgame.levels.debrief import Debrief
from qgame.levels.judge import SQUAD_SIZE, stars_for
from qgame.levels.run import Run
from qgame.scenes.shared.dialogs import Dialog
from qgame.scenes.shared.scene import Scene
from qgame.text.debrief import advice_words, findings_words
from qgame.text.levels import (
    FIRST_MISS,
    conditions,
    how_to_play,
    own_learner_words,
    ran_dry_words,
    running_words,
)
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

TALLY_SECONDS = 0.9
LATE_SECONDS = 2.0  # For so long after a run, a click where Skip was is meant for Skip.
NO_BRIEF = "Tune the knobs so that the squad learns the best route."
WORDS = theme.Style(theme.BODY.file, 14.5, 1.3)
ASIDE = theme.Style(theme.BODY.file, 13, 1.3)

BUTTON = theme.LABEL.sized(13)


class Messages:
    def __init__(self, scene: Scene, level: Scenario) -> None:
        self._scene, self._level = scene, level
        self._tally, self._share = 1.0, 0.0
        self._hints_shown, self._late = 0, 0.0

    @property
    def counting(self) -> bool:
        return self._tally < 1

    @property
    def busy(self) -> bool:
        return self.counting or self._late > 0

    def begin_count(self, result: Debrief, at_once: bool = False) -> None:
        self._share, self._tally = result.verdict.share, float(at_once or not result.verdict.stars)
        self._late = LATE_SECONDS * (not at_once)

    def count(self, seconds: float) -> int:
        """The number of a star that has just lit, or 0."""
        self._late = max(0.0, self._late - seconds)
        before = stars_for(self._share * self._tally)
        self._tally = min(1.0, self._tally + seconds / TALLY_SECONDS)
        now = stars_for(self._share * self._tally)
        return now * (now > before)

    def draw(
        self, ui: Ui, run: Run | None, result: Debrief | None, held: bool, note: str, withheld: bool
    ) -> None:
        level = self._level
        if run:
            ui.label(running_words(run, held), WORDS, gap=4)
        elif result:
            self._draw_result(ui, result)
            if withheld:
                ui.label(FIRST_MISS, WORDS, theme.AMBER, gap=2)
        else:
            how = own_learner_words(level) if level.learner else how_to_play(level.rules)
            ui.label(level.rules.brief or NO_BRIEF, WORDS, gap=4)
            ui.label(how, ASIDE, theme.MUTED, gap=2)
        if aside := " ".join(filter(None, (note, "" if result and not run else conditions(level)))):
            ui.label(aside, ASIDE, theme.CYAN, gap=2)

    def _draw_result(self, ui: Ui, result: Debrief) -> None:
        row, share = ui.row(24, 2), result.verdict.share * self._tally
        ui.stars(row.cut_left(72, 8), stars_for(share), 21)
        verdict = "Passed!" if result.passed and not self.counting else ""
        words = f"{round(share * SQUAD_SIZE)} of {SQUAD_SIZE} succeeded. {verdict}"
        ui.text(words, row, theme.STRONG, theme.MINT if verdict else theme.TEXT)
        if result.passed:
            ui.label(self._level.rules.lesson, WORDS, gap=2)
            return
        ui.label(" ".join(findings_words(result) + ran_dry_words(result)), WORDS, gap=1)
        if result.advice:
            ui.label(advice_words(result.advice, result), WORDS, theme.AMBER, gap=2)

    def draw_card_buttons(self, ui: Ui, box: Box, hint_width: float, failures: int) -> None:
        """Each failed try earns a hint. The card repeats the brief, which the debrief hides."""
        earned = min(len(self._level.rules.hints), failures)
        if earned and box.w > 2 * hint_width:
            place = box.cut_left(box.w - hint_width - 4, 4)
            if ui.button("Brief", place, style=BUTTON, tip="Read it again, with no new hint"):
                self._show_card(earned)
        self._late *= box.holds(ui.input.mouse)  # A pointer that leaves and comes back means this.
        if ui.button(
            "Hint" if earned else "Brief",
            box,
            icon="help",
            name="Hint",
            key=pygame.K_h,
            style=BUTTON,
            enabled=not self._late,
        ) or ui.key(pygame.K_h):
            self._hints_shown = min(earned, self._hints_shown + 1)
            self._show_card(earned)

    def _show_card(self, earned: int) -> None:
        rules = self._level.rules
        hints = (f"Hint {n}: {hint}" for n, hint in enumerate(rules.hints[: self._hints_shown], 1))
        more = ["A failed try earns a hint."] * (earned < len(rules.hints))
        text = "\n\n".join([rules.brief or NO_BRIEF, how_to_play(rules), *hints, *more])
        self._scene.push(Dialog(self._scene.services, self._level.name, text))
