"""Dynamic programming, a sweep at a time: planning with a map, beside learning without one."""

import numpy as np
import pygame

from qgame.board import legend, shading
from qgame.board.live_board import LiveBoard
from qgame.board.shading import Look
from qgame.learning.scenario import Scenario
from qgame.learning.views import Table
from qgame.scenes.shared import chrome, controls, state_picker
from qgame.scenes.shared.exporting import export_board, export_chart, png_button
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.solving.planning import Method, Planner
from qgame.solving.solver import Problem
from qgame.text.planning import METHODS, ending_words, improvement_words
from qgame.ui import charts, theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui
from qgame.world.world import FINAL

MOST_SWEEPS = 5000
FIRST_PACE, LAST_PACE = 3, 60  # Sweeps a second.
LINGER = 0.7  # Seconds, on each new policy.
UNSETTLED = f"The values are still moving after {MOST_SWEEPS:,} sweeps. Try a lower γ."


class Plan(Scene):
    SMALLEST = theme.NARROW_SCREEN
    KEYS = (
        ("N", "One sweep"),
        ("I", "Improve the policy, in policy iteration"),
        ("Space", "Play or pause"),
        ("R", "Reset"),
        *state_picker.KEYS,
    )

    def __init__(self, services: Services, scenario: Scenario) -> None:
        super().__init__(services)
        self._live_board = LiveBoard(scenario.world.start)
        self._live_board.shows_hero = False
        self._picker = state_picker.StatePicker()
        self._begin(scenario, Method.VALUE_ITERATION)

    def _begin(self, scenario: Scenario, method: Method) -> None:
        self._scenario = scenario
        self.planner = Planner(Problem(scenario.world, scenario.settings.gamma), method)
        self._playing, self._owed = False, 0.0
        self._moved_on()

    @property
    def busy(self) -> bool:
        return self._playing or self._live_board.busy

    def _moved_on(self) -> None:
        self._look: Look | None = None
        self._done, self._improves_next = self.planner.done, self.planner.wants_improving
        self._playing &= not self._done and len(self.planner.changes) < MOST_SWEEPS

    def update(self, seconds: float) -> None:
        self._live_board.update(seconds)
        pace = min(LAST_PACE, FIRST_PACE + len(self.planner.changes) / 3)
        self._owed += self._playing * seconds * pace
        if self._owed >= 1:
            self.planner.advance()
            self._owed -= 1 if self.planner.sweeps_of_policy else 1 + LINGER * pace
            self._moved_on()

    def draw(self, ui: Ui) -> None:
        bar, body = chrome.page(ui, self, "Plan")
        side, chart = chrome.side_panel(ui, body), chrome.chart_panel(ui, body)
        with ui.column(side, "controls"):
            self._draw_controls(ui)
        planner, world = self.planner, self._scenario.world
        if png_button(ui, bar, "Chart"):
            export_chart(self, self._scenario.name, "plan-chart.png", self._draw_changes)
        if png_button(ui, bar, "Board"):
            export_board(
                self, self._scenario.name, "plan.png", _look_of(planner, self._picker.state(world))
            )
        readings = {
            "Value of the start": theme.figure(planner.values[world.start], 4),
            "Largest change": charts.plain(planner.changes[-1]) if planner.changes else "–",
            "Sweeps": str(len(planner.changes)),
        }
        for title, reading in readings.items():
            ui.readout(bar.cut_right(120), title, reading)

        self._picker.draw(ui, body, world)
        if self._look is None or self._look.state != self._picker.state(world):
            self._look = _look_of(planner, self._picker.state(world))
        look = self._look
        key = body.cut_bottom(22, 2)
        legend.draw_shading(ui, key.cut_right(230), look, "V")
        legend.draw_rewards(ui, key, world)
        self._live_board.draw(ui, body, look)
        self._draw_changes(ui, chart)

    def _draw_controls(self, ui: Ui) -> None:
        self._draw_transport(ui)
        labels = {method: words.label for method, words in METHODS.items()}
        if (method := ui.tabs(labels, self.planner.method, ui.row())) != self.planner.method:
            self._begin(self._scenario, method)
        scenario, planner, words = self._scenario, self.planner, METHODS[method]
        ui.label(words.about, theme.BODY.sized(14))
        for formula in words.formulas:
            ui.label(formula, theme.STRONG, theme.AMBER, "centre", gap=6)
        ui.label(words.remark, theme.BODY.sized(14), theme.MUTED)
        if method == Method.POLICY_ITERATION and ui.button(
            "Improve now", ui.row(30), key=pygame.K_i, enabled=planner.sweeps_of_policy > 0
        ):
            planner.improve()
            self._moved_on()
            if not planner.switched:
                self.services.say("By these values, no move beats the policy's own.")
        for key, value in (("gamma", scenario.settings.gamma), ("slip", scenario.world.slip)):
            if (moved := controls.knob_slider(ui, key, value)) != value:
                self._begin(scenario.changed({key: moved}), method)
        if self._done:
            ui.note(ending_words(planner), theme.MINT, "check")
        elif len(planner.changes) >= MOST_SWEEPS:
            ui.note(UNSETTLED, theme.RED, "warning")
        elif planner.switched:
            ui.note(improvement_words(planner), theme.CYAN, "bolt")

    def _draw_transport(self, ui: Ui) -> None:
        play, sweep, reset = ui.row(36).columns(1, 1.2, 1, gap=4)
        label, icon = ("Pause", "pause") if self._playing else ("Play", "play")
        self._playing ^= ui.button(label, play, icon=icon, name="Play", key=pygame.K_SPACE)
        label = "Improve" if self._improves_next else "One sweep"
        if ui.button(label, sweep, icon="step", primary=True, name="One sweep", key=pygame.K_n):
            self._playing = False
            self.planner.advance()
            self._moved_on()
        if ui.button("Reset", reset, icon="reset", key=pygame.K_r):
            self._begin(self._scenario, self.planner.method)

    def _draw_changes(self, ui: Ui, box: Box) -> None:
        planner, title = self.planner, box.cut_top(20, 2)
        if planner.improved_at:
            charts.draw_key(ui, title, [("improvement", theme.CYAN)])
        ui.text("Largest change in each sweep", title, theme.LABEL.sized(13))
        places, changes = charts.thinned(np.array(planner.changes), 300)
        sweeps = (1, max(10, len(planner.changes)))
        plot = charts.Plot(ui, box, sweeps, (0, changes.max(initial=1)))
        plot.y_axis()
        plot.x_axis()
        for sweep in planner.improved_at:
            plot.upright(sweep, theme.CYAN)
        plot.line(places + 1, changes, theme.AMBER)


def _look_of(planner: Planner, state: int) -> Look:
    """No arrow shows before the first sweep, nor where all four moves tie."""
    problem = planner.problem
    follows_policy = planner.method == Method.POLICY_ITERATION or not planner.changes
    moves = (planner.policy > 0 if follows_policy else planner.greedy()).astype(np.uint8)
    best = np.packbits(moves, axis=1, bitorder="little").ravel()
    table = Table(planner.q, planner.values, best, problem.stands.astype(np.uint8))
    return shading.routed(shading.learned(problem.world, FINAL, table, state), moves.astype(float))
