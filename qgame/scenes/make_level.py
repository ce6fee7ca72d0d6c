"""Turning the sandbox's world into a level."""

from contextlib import suppress
from dataclasses import replace

import pygame

from qgame.base.cancellable import Work
from qgame.base.limits import InputError
from qgame.board import pieces, shading
from qgame.board.live_board import LiveBoard
from qgame.learning.exploration import REACH
from qgame.learning.scenario import Scenario
from qgame.learning.settings import KNOBS, Settings
from qgame.levels.making import maker
from qgame.scenes.level import success_curve
from qgame.scenes.shared import chrome
from qgame.scenes.shared.dialogs import Dialog, ask_before_replacing, explained
from qgame.scenes.shared.jobs import Job
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.storage.library import Entry
from qgame.storage.world_toml import MAX_NAME, MAX_TEXT
from qgame.storage.writer import as_toml
from qgame.text import making
from qgame.text.making import Made
from qgame.ui import clipboard, theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

LABELS = {
    "sparks": "Sparks", "calm": "Calm pads", "lantern": "Lantern",
    "epsilon": "ε", "decay": "ε half-life", "schedule": "Steer ε live",
} | {key: KNOBS[key].label for key in ("alpha", "gamma", "initial_q")}  # fmt: skip


class MakeLevel(Scene):
    SMALLEST = theme.NARROW_SCREEN

    def __init__(self, services: Services, scenario: Scenario) -> None:
        super().__init__(services)
        self._scenario = scenario
        self._live_board = LiveBoard(scenario.world.start)
        self._name, self._brief = f"{scenario.name} challenge"[:MAX_NAME], ""
        self._knobs = ["epsilon"]
        self._search: Job[Made] | None = None
        if placed := [piece for piece, places in scenario.settings.places.items() if places]:
            self._toggle(placed[0])

    def close(self) -> None:
        """The window is closing, unless the player has saved the level or given it up."""
        search = self._search
        self._forget_search()
        if search and search.done and not search.future.cancelled():
            made = None if search.future.exception() else search.result
            if made and made.level:
                with suppress(InputError):  # There is no window left to say it in.
                    self.services.library.save(self._worded(made.level))

    def _worded(self, level: Scenario) -> Scenario:
        rules = replace(level.rules, brief=self._brief or level.rules.brief)
        name = self._name if self._name.strip() else "Challenge"
        return replace(level, name=name, about="", challenge=rules)

    def _finish(self) -> None:
        self._forget_search()
        self.pop()

    def _forget_search(self) -> None:
        if self._search:
            self._search.cancel()
        self._search = None

    def draw(self, ui: Ui) -> None:
        _, body, leaving = chrome.header(ui, self, "Make a challenge")
        side, chart = chrome.side_panel(ui, body), chrome.chart_panel(ui, body)
        made = self._search.result if self._search and self._search.done else None
        self._draw_board(ui, body, made.level.solved if made and made.level else None)
        if leaving:
            self._leave(made)
        buttons = side.cut_bottom(44, 10)
        with ui.column(side, "form"):
            self._draw_form(ui)
            if made:
                ui.note(
                    made.advice, *((theme.MINT, "check") if made.level else (theme.RED, "warning"))
                )
            elif self._search:
                ui.bar(ui.row(8), self._search.work.progress)
        self._draw_buttons(ui, buttons, made)
        if made and made.curve:
            ui.text(
                success_curve.curve_title(made.curve), chart.cut_top(24, 2), theme.LABEL.sized(13)
            )
            success_curve.draw_success(ui, chart, made.curve)
        elif made and made.level:
            ui.paragraph(made.level.rules.lesson, chart, theme.BODY.sized(14), theme.MUTED)
        else:
            words = "The game searches for episodes, lives and a solution that make the level fair."
            ui.text(words, chart, theme.BODY.sized(14), theme.MUTED, "centre")

    def _draw_board(self, ui: Ui, box: Box, solved: Settings | None) -> None:
        """With the player's pieces until there is a solution, and then with its."""
        settings, camera = solved or self._scenario.settings, self._live_board.camera

        def draw_pieces() -> None:
            clock = 0 if ui.calm else ui.clock
            for place in settings.places["lantern"]:
                pieces.draw_lantern(ui.surface, camera, place, REACH, True, clock)
            pieces.draw_pieces(ui.surface, camera, settings.sparks, settings.calm, clock)

        self._live_board.draw(ui, box, shading.bare(self._scenario.world), on_floor=draw_pieces)

    def _leave(self, made: Made | None) -> None:
        if not (self._brief or (made and made.level)):
            self.pop()
            return
        choices = {"Stay": None, "Leave": self._finish}
        self.push(Dialog(self.services, "Leave this level?", "It is not saved.", choices))

    def _draw_form(self, ui: Ui) -> None:
        ui.caption("The player's knobs: one or two")
        places = [box for _ in range(3) for box in ui.row(30, 6).columns(1, 1, 1, gap=6)]
        for (key, label), place in zip(LABELS.items(), places, strict=True):
            if ui.button(label, place, chosen=key in self._knobs, style=theme.LABEL.sized(13)):
                self._toggle(key)
        ui.caption("Name")
        self._name = ui.field("Name", self._name, MAX_NAME)
        ui.caption("Brief")
        self._brief = ui.field("Leave empty, and the game writes one", self._brief, MAX_TEXT, 3)

    def _toggle(self, key: str) -> None:
        self._forget_search()
        if key in self._knobs:
            knobs = [knob for knob in self._knobs if knob != key] or self._knobs
        else:
            knobs = [*(knob for knob in self._knobs if maker.go_together(knob, key)), key]
        self._knobs = knobs[-maker.MOST_KNOBS :]
        if self._knobs == ["calm"]:  # Pads do nothing without ε.
            self._knobs = ["calm", "epsilon"] if key == "calm" else ["epsilon"]

    def _draw_buttons(self, ui: Ui, box: Box, made: Made | None) -> None:
        if made and made.level:
            level = self._worded(made.level)
            if ui.button("Copy", box.cut_left(100), icon="copy", tip="Copy the level as text"):
                clipboard.write(as_toml(level))
                self.services.say("Copied. Ctrl+V plays it in any copy of qgame.")
            named = bool(self._name.strip())
            if ui.button(
                "Save to My levels",
                box,
                icon="save",
                primary=True,
                key=pygame.K_RETURN,
                enabled=named,
            ):
                ask_before_replacing(self, level.name, lambda over: self._save(level, over))
        elif self._search and not made:
            if ui.button("Cancel", box, name="Search"):
                self._forget_search()
        elif ui.button("Make it fair", box, primary=True, name="Search", key=pygame.K_RETURN):
            scenario, knobs = self._scenario, tuple(self._knobs)

            def search(work: Work) -> Made:
                try:
                    return making.make(scenario, knobs, "", work)
                except InputError as error:
                    return Made(None, None, str(error))

            self._search = self.services.jobs.start(search)

    def _save(self, level: Scenario, over: Entry | None) -> None:
        with explained(self, "The level was not saved"):
            self.services.library.save(level, over)
            self.services.say(f"Saved. “{level.name}” is under My levels, in the menu.")
            self._finish()
