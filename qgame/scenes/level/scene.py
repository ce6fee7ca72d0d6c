"""A level in its four phases: brief, run, walk and debrief. Subclasses say what comes after."""

import math
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import ClassVar

import pygame

from qgame.base.scales import Knob
from qgame.board import legend
from qgame.learning.exploration import epsilons
from qgame.learning.scenario import Scenario
from qgame.learning.settings import Settings
from qgame.levels.debrief import Debrief
from qgame.scenes.level import graphs, panels
from qgame.scenes.level.knobs import Knobs
from qgame.scenes.level.run import COUNTDOWN, Run
from qgame.scenes.level.show import Show
from qgame.scenes.shared import chrome
from qgame.scenes.shared.scene import Keys, Scene
from qgame.scenes.shared.services import Services
from qgame.storage.profile import Try
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

TALLY_SECONDS = 1.3
STEADY = Knob("Steady ε", "ε", 0, 1, "Optional: the ε while nothing is held.")
HOW_TO_STEER = "Hold Space, the mouse on the board, or a trigger to explore. Let go to be greedy."


class Phase(Enum):
    BRIEF = auto()
    RUN = auto()
    WALK = auto()
    DEBRIEF = auto()


class LevelScene(Scene):
    KEYS: ClassVar[Keys] = (
        ("Enter", "Start, or go on"),
        ("Space", "Hold to explore, when steering"),
        ("P", "Pause"),
        ("S", "Skip to the result"),
        ("R", "Retry"),
        ("H", "Hint"),
    )

    def __init__(self, services: Services, level: Scenario, tries: Sequence[Try] = ()) -> None:
        super().__init__(services)
        self.level, self.rules = level, level.rules
        self.knobs = Knobs(level, tries)
        self.show = Show(level, services.audio)
        self.phase = Phase.BRIEF
        self.run: Run | None = None
        self.paused = False
        self.throttle = 0.0
        self._steady = 0.0
        self._tally = 0.0
        self._board_held = False
        self._started_with = level.settings
        self._replaying = False

    # What subclasses decide.

    @property
    def tries(self) -> Sequence[Try]:
        return ()

    def draw_status(self, ui: Ui, bar: Box) -> None:
        """The header's figures."""

    def draw_advice(self, ui: Ui) -> None:
        """Below the brief or the findings."""

    def draw_way_on(self, ui: Ui, side: Box, result: Debrief) -> None:
        """The debrief's buttons, cut from the bottom of the side panel."""

    def draw_paused(self, ui: Ui, side: Box) -> None:
        """More buttons for a paused run."""

    def draw_chart(self, ui: Ui, title: Box, box: Box) -> None:
        run = self.run
        if run and (self.phase != Phase.DEBRIEF or self.settings_unchanged):
            levels, marks = run.trial.epsilons, [*run.trial.marks, run.trial.latest]
        else:
            planned = 0 if self.steers_live else self.rules.episodes
            levels, marks = epsilons(self.knobs.settings(), 0, planned).tolist(), []
        graphs.draw_timeline(ui, title, box, self.level, levels, marks)
        if title.w > ui.measure("By episode", theme.LABEL):
            ui.text("By episode", title, theme.LABEL.sized(13))

    def judged(self, settings: Settings, result: Debrief) -> None:
        """Called once for each run, as soon as its result is known."""

    def leave(self) -> None:
        self.pop()

    # The phases.

    @property
    def busy(self) -> bool:
        moving = self.phase in (Phase.RUN, Phase.WALK) or self.show.live_board.busy
        return moving and not self.paused

    @property
    def planning(self) -> bool:
        return self.rules.steered and self.services.profile.preferences.plan_steering

    @property
    def steers_live(self) -> bool:
        return self.rules.steered and not self.planning

    @property
    def settings_unchanged(self) -> bool:
        return self.steers_live or self._started_with == self.knobs.settings()

    def start(self, replay: Settings | None = None) -> None:
        self.stop()
        self._started_with = self.knobs.settings()
        live = self.steers_live and not replay
        settings = replace(self._started_with, schedule=()) if live else self._started_with
        self.run = Run(self.services.jobs, self.level, replay or settings, live)
        self._replaying = bool(replay)
        self.phase, self.paused, self._tally = Phase.RUN, False, 0.0
        self.show.gather()

    def suspend(self) -> None:
        self.paused = self.phase == Phase.RUN

    def close(self) -> None:
        self.stop()

    def stop(self) -> None:
        if self.run:
            self.run.cancel()

    def update(self, seconds: float) -> None:
        run = self.run
        if self.paused:
            return
        self.show.update(seconds)
        if run and self.phase == Phase.RUN and self.services.can_learn:
            if run.update(seconds, self.throttle) and run.snapshot:
                self.show.follow(run.snapshot, 1 if self.rules.steered else run.clock / 8)
            if run.result:
                self._finish(run, run.result)
        elif run and run.result and self.phase == Phase.WALK and not self.show.walking:
            stars = panels.stars_at(run.result, self._tally)
            self._tally = min(1.0, self._tally + seconds / TALLY_SECONDS)
            if (now := panels.stars_at(run.result, self._tally)) > stars:
                self.services.audio.play(f"star{now}")
                self.show.celebrate()
            if self._tally == 1:
                self._debrief(run.result)

    def _finish(self, run: Run, result: Debrief) -> None:
        if run.live:
            self.knobs.adopt(run.trial.settings.schedule or ())
        if not self._replaying:
            self.judged(run.trial.settings, result)
        self.phase, self.throttle = Phase.WALK, 0.0
        self.show.walk(run.trial, result)
        if run.skipping:
            self._debrief(result)

    def _debrief(self, result: Debrief) -> None:
        self.phase, self._tally = Phase.DEBRIEF, 1.0
        self.memory.scrolls.clear()
        self.services.audio.play("win" if result.verdict.stars else "lose")

    # Drawing.

    def draw(self, ui: Ui) -> None:
        run = self.run
        if self.phase == Phase.RUN and not self.paused:
            self.paused = ui.key(pygame.K_ESCAPE) or bool(run and run.live and ui.input.lost_focus)
        bar, body, leaving = chrome.header(ui, self, self.level.name)
        if leaving:
            self.leave()
        self.draw_status(ui, bar)
        side, chart = chrome.side_panel(ui, body), chrome.chart_panel(ui, body)
        key = body.cut_bottom(22, 2)
        words = panels.conditions(self.level)
        ui.text(words, key.cut_right(ui.measure(words, theme.SMALL)), theme.SMALL, theme.CYAN)
        legend.draw_rewards(ui, key, self.level.world)
        board = self.show.draw(ui, body, theme.mix(theme.RAISED, theme.VIOLET, self.throttle))
        self._board_held = ui.input.mouse_held and body.holds(ui.input.mouse)
        if run is None:
            self._draw_brief(ui, side)
        elif run.result is None or self.phase == Phase.RUN:
            self._draw_run(ui, side, run)
            self._draw_banner(ui, board, run)
        else:
            self._draw_result(ui, side, run.result)
        self.draw_chart(ui, chart.cut_top(24, 2), chart)

    def draw_knobs(self, ui: Ui) -> None:
        self.knobs.draw(ui, self.tries, explain=self.phase == Phase.BRIEF)
        if self.rules.steered:
            if not self.planning and self.phase == Phase.BRIEF:
                ui.note(HOW_TO_STEER, theme.VIOLET, "bolt")
            tip = "Choose the episodes in which to explore before the run starts"
            planning = ui.toggle("Plan ahead, with no reacting", self.planning, tip=tip)
            self.services.profile.set_preferences(plan_steering=planning)
            if planning:
                self.knobs.draw_plan(ui)

    def _draw_brief(self, ui: Ui, side: Box) -> None:
        start = side.cut_bottom(44, 10)
        if self.memory.focus is None:
            self.memory.focus = self.knobs.first_label
        with ui.column(side, "brief"):
            ui.label(
                self.rules.brief or "Tune the knobs so that the squad learns the best route.",
                style=theme.BODY.sized(16),
                gap=16,
            )
            panels.draw_goals(ui, self.level)
            self.draw_advice(ui)
        ready = not self.planning or any(epsilon for _, epsilon in self.knobs.plan())
        label, key = "Start" if ready else "Set a burst first", pygame.K_RETURN
        pressed = ui.button(label, start, icon="play", primary=True, key=key, enabled=ready)
        if pressed or (ready and self.rules.steered and ui.key(pygame.K_SPACE)):
            self.start()

    def _draw_run(self, ui: Ui, side: Box, run: Run) -> None:
        pause, skip = side.cut_bottom(38).columns(1, 1)
        label, icon = ("Resume", "play") if self.paused else ("Pause", "pause")
        self.paused ^= ui.button(
            label, pause, icon=icon, name="Pause", key=pygame.K_p, primary=self.paused
        )
        tip = "Play the rest at once" + ", with ε as it is now" * run.live
        if ui.button("Skip", skip, icon="skip", key=pygame.K_s, tip=tip):
            run.skipping, self.paused = True, False
        held = False
        if self.paused:
            self.draw_paused(ui, side)
        elif run.live:
            held = self._draw_throttle(ui, side.cut_bottom(64, 10))
        if not run.live:
            self.paused ^= ui.key(pygame.K_SPACE)
            run.skipping |= ui.key(pygame.K_RETURN)
        with ui.column(side, "run"):
            panels.draw_figures(ui, run)
            if run.live:
                self._steady = ui.slider(STEADY, self._steady, colour=theme.VIOLET)
                ui.label(STEADY.tip, theme.SMALL, theme.MUTED)
            else:
                levels = run.trial.epsilons
                ui.label(f"ε is now {levels[-1] if levels else 0:.2f}", theme.STRONG, theme.VIOLET)
                panels.draw_board_key(ui)
        if run.live:
            before, self.throttle = self.throttle, max(held, ui.input.trigger, self._steady) * 1.0
            if self.throttle and not before:
                self.services.audio.play("throttle")

    def _draw_throttle(self, ui: Ui, box: Box) -> bool:
        ui.key(pygame.K_SPACE)  # Claimed, so that it presses no button.
        widget = ui.interact("Hold to explore", box)
        keys = ui.input.keys_held
        by_key = pygame.K_SPACE in keys or (widget.focused and pygame.K_RETURN in keys)
        widget.clicked = False
        ink = ui.plate(widget, theme.mix(theme.RAISED, theme.VIOLET, 0.2 + 0.8 * self.throttle))
        top, bottom = box.inset(8).rows(2, 0)
        ui.text(f"ε = {self.throttle:.2f}", top, theme.BIG_FIGURE, ink, "centre")
        ui.text("Hold Space, or here, to explore", bottom, theme.LABEL, ink, "centre")
        return widget.held or by_key or self._board_held

    def _draw_banner(self, ui: Ui, board: Box, run: Run) -> None:
        words = str(math.ceil(-3 * run.clock / COUNTDOWN)) if run.clock < 0 else ""
        words = "Paused" if self.paused else words if self.services.can_learn else "Warming up"
        if words:
            style = theme.TITLE.sized(32)
            card = board.middle(ui.measure(words, style) + 48, 76)
            card.y = max(board.y - 20, theme.HEADER + 6)
            ui.fill(card, theme.GROUND, 14)
            ui.outline(card, theme.AMBER, 14)
            ui.text(words, card, style, theme.AMBER, "centre")

    def _draw_result(self, ui: Ui, side: Box, result: Debrief) -> None:
        if self.phase == Phase.WALK:
            skipped = ui.button("Skip", side.cut_bottom(38), icon="skip", key=pygame.K_s)
            with ui.column(side, "walk"):
                panels.draw_result(ui, result, self._tally)
                ui.label("Exploration is off. Each agent walks the route that it has learned.")
                ui.label(panels.OUTLINE, theme.BODY.sized(14), theme.MUTED)
            if skipped or ui.key(pygame.K_RETURN):
                self._debrief(result)
            return
        self.draw_way_on(ui, side, result)
        with ui.column(side, "debrief"):
            panels.draw_result(ui, result, 1)
            panels.draw_findings(ui, result)
            self.draw_advice(ui)
