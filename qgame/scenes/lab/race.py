"""Two learners or settings, side by side on one world."""

import math

import numpy as np
import pygame

from qgame.base.arrays import Floats
from qgame.board import shading
from qgame.board.live_board import LiveBoard
from qgame.learning.learners import ALGORITHMS
from qgame.learning.scenario import Scenario
from qgame.learning.squad import Squad
from qgame.learning.training import Training, train
from qgame.scenes.shared import chrome, controls, state_picker
from qgame.scenes.shared.exporting import export
from qgame.scenes.shared.jobs import Latest
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.storage import catalog, tables
from qgame.ui import charts, theme
from qgame.ui.layout import Box
from qgame.ui.theme import Colour
from qgame.ui.widgets import Ui

AGENTS, EPISODES = 100, 500
SECONDS = 6
UPDATES_PER_TICK = 50_000
SINGLE_EPISODES = 20  # Drawn one by one, because they differ so much. Later points are means.
MOST_POINTS = 120
CONFIDENCE = 1.96
METHOD = (
    f"Each board is one agent. Curves and figures are over {AGENTS} agents. Late return is the "
    "mean of the last 100 episodes."
)
CLIFF_STORY = (
    "Q-learning learns the shortest route, along the edge, and keeps falling off it while it "
    "explores. SARSA allows for its own exploring, keeps away from the edge, and earns more."
)


class Lane:
    """One side: an agent to watch, and a squad behind it for the curve."""

    def __init__(self, services: Services, name: str, colour: Colour) -> None:
        self.name, self.colour = name, colour
        self.results: Latest[Training] = Latest(services.jobs)

    def start(self, scenario: Scenario, seed: int) -> None:
        self.scenario, self.seed = scenario, seed
        self.squad = Squad(scenario.world, scenario.settings, 1, seed, log=1)
        self.live_board = LiveBoard(scenario.world.start)
        self.live_board.shows_hero = False

    @property
    def title(self) -> str:
        return f"{self.name}: {ALGORITHMS[self.scenario.settings.algorithm]}"

    def result(self) -> Training | None:
        scenario, seed = self.scenario, self.seed
        return self.results.ask(
            (scenario, seed),
            lambda work: train(scenario, EPISODES, AGENTS, seed, curves=True, work=work),
        )

    def draw(self, ui: Ui, box: Box, state: int) -> None:
        world, squad, result = self.scenario.world, self.squad, self.result()
        ui.text(self.title, box.cut_top(24, 0), theme.HEADING.sized(17), self.colour)
        figures = box.cut_bottom(40, 2).columns(1.25, 1, 1)
        episode = max(0, squad.episode - 1)
        look = shading.learned(world, episode, squad.table(), state)
        self.live_board.draw(ui, box, shading.routed(look, squad.q[0]))
        readings = ("…", "…", "…")
        if result and squad.episode == EPISODES:
            late = result.curves["mean_return"][-100:].mean()
            readings = (
                theme.signed(late),
                charts.percent(result.optimal_share),
                f"{result.mean_falls:,.0f}",
            )
        for place, title, reading in zip(
            figures, ("Late return", "Optimal", "Falls"), readings, strict=True
        ):
            ui.readout(place, title, reading)


class Race(Scene):
    KEYS = (("R", "Race again"), *state_picker.KEYS)

    def __init__(self, services: Services, scenario: Scenario, seed: int) -> None:
        super().__init__(services)
        self.lanes = (Lane(services, "A", theme.AMBER), Lane(services, "B", theme.CYAN))
        self._picker = state_picker.StatePicker()
        self._seed, self._edited = seed, 1
        other = "sarsa" if scenario.settings.algorithm == "q-learning" else "q-learning"
        self._start(scenario, scenario.changed({"algorithm": other}))

    @property
    def busy(self) -> bool:
        return any(lane.squad.episode < EPISODES or lane.live_board.busy for lane in self.lanes)

    def suspend(self) -> None:
        self.close()  # Its questions are asked again when it is next drawn.

    def close(self) -> None:
        for lane in self.lanes:
            lane.results.cancel()

    def _start(self, *scenarios: Scenario) -> None:
        for lane, scenario in zip(self.lanes, scenarios, strict=True):
            lane.start(scenario, self._seed)
        self._clock = 0.0

    def update(self, seconds: float) -> None:
        self._clock += seconds * all(
            self.services.can_run(lane.scenario.settings) for lane in self.lanes
        )
        for lane in self.lanes:
            lane.live_board.update(seconds)
            if lane.squad.episode < self._due:
                lane.squad.advance(
                    self._due, UPDATES_PER_TICK // lane.scenario.settings.updates_per_step
                )

    @property
    def _due(self) -> int:
        return round(EPISODES * math.pow(min(1.0, self._clock / SECONDS), 1.5))

    def draw(self, ui: Ui) -> None:
        bar, body = chrome.page(ui, self, "Race")
        ui.text(self.lanes[0].scenario.name, bar, theme.BODY, theme.MUTED)
        with ui.column(chrome.side_panel(ui, body), "controls"):
            self._draw_controls(ui)
        chart = body.cut_bottom(body.h * 0.42)
        world = self.lanes[0].scenario.world
        self._picker.draw(ui, body, world)
        for lane, place in zip(self.lanes, body.columns(1, 1), strict=True):
            lane.draw(ui, ui.panel(place).inset(-2), self._picker.state(world))
        self._draw_curves(ui, ui.panel(chart))

    def _draw_controls(self, ui: Ui) -> None:
        cliff = catalog.built_in("cliff-walk")
        classic = (cliff, cliff.changed({"algorithm": "sarsa"}))
        if ui.button("Q-learning against SARSA on the cliff", icon="flag", primary=True):
            self._start(*classic)
        sides = {n: f"Side {lane.name}" for n, lane in enumerate(self.lanes)}
        index = self._edited = ui.tabs(sides, self._edited, ui.row())
        scenarios = [lane.scenario for lane in self.lanes]
        settings = scenarios[index].settings
        changes: dict[str, object] = {"algorithm": controls.learner_choice(ui, settings.algorithm)}
        changes["exploration"] = controls.exploration_choice(ui, settings)
        for key in controls.knobs_of(settings):
            changes[key] = controls.setting_slider(
                ui, scenarios[index], key, getattr(settings, key)
            )
        if settings.schedule is not None and controls.schedule_switch(ui):
            changes["schedule"] = None
        changes = {key: value for key, value in changes.items() if value != getattr(settings, key)}
        again, save = ui.row().columns(1, 1)
        if ui.button("Race again", again, icon="reset", key=pygame.K_r) or changes:
            scenarios[index] = scenarios[index].changed(changes)
            self._start(*scenarios)
        results = {lane.name: result for lane in self.lanes if (result := lane.result())}
        if ui.button("Export CSV", save, icon="export", enabled=len(results) == len(self.lanes)):
            columns = {
                f"{side}_{k}": line for side, r in results.items() for k, line in r.curves.items()
            }
            export(self, scenarios[0].name, "race.csv", tables.curves(range(EPISODES), columns))
        if tuple(scenarios) == classic:
            ui.note(CLIFF_STORY, theme.MINT, "help")
        ui.label(METHOD, theme.SMALL, theme.MUTED)

    def _draw_curves(self, ui: Ui, box: Box) -> None:
        title = box.cut_top(20)
        charts.draw_key(ui, title, [(lane.title, lane.colour) for lane in self.lanes])
        ui.text("Mean return, 95 % band", title, theme.LABEL.sized(13))
        results = [result for lane in self.lanes if (result := lane.result())]
        if len(results) < len(self.lanes):
            ui.bar(box.middle(240, 8), min(lane.results.progress or 1 for lane in self.lanes))
            return
        places = _smoothed(np.arange(EPISODES, dtype=np.float64))
        lines = [
            (_smoothed(r.curves["mean_return"]), CONFIDENCE * _smoothed(r.curves["return_error"]))
            for r in results
        ]
        # The first episodes' disasters would flatten all the rest. The plot marks them instead.
        means = np.concatenate([np.interp(range(EPISODES), places, mean) for mean, _ in lines])
        low, high = np.quantile(means, 0.04), max((mean + band).max() for mean, band in lines)
        plot = charts.Plot(
            ui, box, (0, EPISODES), (low - (high - low) * 0.2, high + (high - low) * 0.05)
        )
        shown = places <= self._due
        for lane, (mean, band) in zip(self.lanes, lines, strict=True):
            tint = theme.mix(theme.PANEL, lane.colour, 0.25)
            plot.band(places[shown], (mean - band)[shown], (mean + band)[shown], tint)
        plot.y_axis()
        plot.x_axis()
        for lane, (mean, _) in zip(self.lanes, lines, strict=True):
            plot.line(places[shown], mean[shown], lane.colour)


def _smoothed(curve: Floats) -> Floats:
    _, later = charts.thinned(curve[SINGLE_EPISODES:], MOST_POINTS)
    return np.concatenate([curve[:SINGLE_EPISODES], later])
