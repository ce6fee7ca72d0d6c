"""Value iteration, a sweep at a time: planning with a map, beside learning without one."""

from functools import reduce

import numpy as np
import pygame

from qgame.board import legend, shading
from qgame.board.live_board import LiveBoard
from qgame.board.shading import Look
from qgame.learning.scenario import Scenario
from qgame.scenes.shared import chrome, controls, state_picker
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.solving.solver import Problem
from qgame.text.basics import counted
from qgame.ui import charts, theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui
from qgame.world.world import FINAL

SETTLED = 1e-6
MOST_SWEEPS = 5000
FIRST_PACE, LAST_PACE = 3, 60  # Sweeps a second.
INTRO = (
    "A planner is given the map: it knows where each move leads and what it pays. It never walks. "
    "Each sweep updates every state at once, from those that it leads to."
)
RULE = "V(s) ← max over a of Σ p [r + γ V(s′)]"
CONTRAST = "Q-learning heads for the same values with no map, from one sampled move at a time."


class Plan(Scene):
    KEYS = (("N", "One sweep"), ("Space", "Play or pause"), ("R", "Reset"), *state_picker.KEYS)

    def __init__(self, services: Services, scenario: Scenario) -> None:
        super().__init__(services)
        self._live_board = LiveBoard(scenario.world.start)
        self._live_board.shows_hero = False
        self._picker = state_picker.StatePicker()
        self._begin(scenario)

    def _begin(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._problem = Problem(scenario.world, scenario.settings.gamma)
        self.q = np.zeros((scenario.world.states, 4))
        self._values = np.zeros(scenario.world.states)
        self._look: Look | None = None
        self.changes: list[float] = []
        self._playing, self._owed = False, 0.0

    @property
    def busy(self) -> bool:
        return self._playing or self._live_board.busy

    @property
    def settled(self) -> bool:
        return bool(self.changes) and self.changes[-1] < SETTLED

    def sweep(self) -> None:
        before, self._look = self._values, None
        self.q = self._problem.backup(before)
        self._values = reduce(np.maximum, self.q.T)  # Many times faster than max(axis=1).
        self.changes.append(float(np.abs(self._values - before).max()))
        self._playing &= not self.settled and len(self.changes) < MOST_SWEEPS

    def update(self, seconds: float) -> None:
        self._live_board.update(seconds)
        self._owed += self._playing * seconds * min(LAST_PACE, FIRST_PACE + len(self.changes) / 3)
        if self._owed >= 1:
            self._owed -= 1
            self.sweep()

    def draw(self, ui: Ui) -> None:
        bar, body = chrome.page(ui, self, "Plan")
        side, chart = chrome.side_panel(ui, body), chrome.chart_panel(ui, body)
        with ui.column(side, "controls"):
            self._draw_controls(ui)
        problem, world, values = self._problem, self._scenario.world, self._values
        readings = {
            "Value of the start": theme.figure(values[world.start], 4),
            "Largest change": charts.plain(self.changes[-1]) if self.changes else "–",
            "Sweeps": str(len(self.changes)),
        }
        for title, reading in readings.items():
            ui.readout(bar.cut_right(120), title, reading)

        self._picker.draw(ui, body, world)
        if self._look is None or self._look.state != self._picker.state(world):
            state = self._picker.state(world)
            self._look = shading.planned(world, FINAL, self.q, problem.stands, state)
        look = self._look
        key = body.cut_bottom(22, 2)
        legend.draw_shading(ui, key.cut_right(230), look, "V")
        legend.draw_rewards(ui, key, world)
        self._live_board.draw(ui, body, look)
        self._draw_changes(ui, chart)

    def _draw_controls(self, ui: Ui) -> None:
        play, sweep, reset = ui.row(36, 12).columns(1, 1.2, 1, gap=4)
        label, icon = ("Pause", "pause") if self._playing else ("Play", "play")
        self._playing ^= ui.button(label, play, icon=icon, name="Play", key=pygame.K_SPACE)
        if ui.button("One sweep", sweep, icon="step", primary=True, key=pygame.K_n):
            self._playing = False
            self.sweep()
        if ui.button("Reset", reset, icon="reset", key=pygame.K_r):
            self._begin(self._scenario)
        ui.label(INTRO, theme.BODY.sized(14))
        ui.label(RULE, theme.STRONG, theme.AMBER, "centre")
        ui.label(CONTRAST, theme.BODY.sized(14), theme.MUTED, gap=12)
        scenario = self._scenario
        for key, value in (("gamma", scenario.settings.gamma), ("slip", scenario.world.slip)):
            if (moved := controls.knob_slider(ui, key, value)) != value:
                self._begin(scenario.changed({key: moved}))
        if self.settled:
            sweeps = counted(len(self.changes), "sweep")
            ui.note(f"Settled after {sweeps}: no value moves by a millionth.", theme.MINT, "check")
        elif len(self.changes) >= MOST_SWEEPS:
            ui.note("The values are not settling. Try a lower γ.", theme.RED, "warning")

    def _draw_changes(self, ui: Ui, box: Box) -> None:
        ui.text("Largest change in each sweep", box.cut_top(20, 2), theme.LABEL.sized(13))
        places, changes = charts.thinned(np.array(self.changes), 300)
        plot = charts.Plot(ui, box, (1, max(10, len(self.changes))), (0, changes.max(initial=1)))
        plot.y_axis()
        plot.x_axis()
        plot.line(places + 1, changes, theme.AMBER)
