"""Two learners or settings, side by side on one world."""

import math
from dataclasses import replace

import pygame

from qgame.learning.curves import Chart, chart_for
from qgame.learning.scenario import Scenario
from qgame.learning.training import DEFAULT_EPISODES
from qgame.scenes.lab import race_chart
from qgame.scenes.lab.lane import AGENTS, Lane
from qgame.scenes.shared import chrome, controls, state_picker
from qgame.scenes.shared.exporting import export, export_chart, png_button
from qgame.scenes.shared.own_learner import fault_words
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.storage import tables
from qgame.storage.races import book_races
from qgame.text.curves import CHARTS
from qgame.ui import charts, theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

SECONDS = 6
EASING = 1.5  # The first episodes, in which most is learned, pass slowest.
EPISODES = controls.Steps(
    "Episodes", "How long the race is, for both sides.", (20, 50, 100, 200, 500, 1000, 2000)
)
METHOD = (
    f"Each board is one agent. Curves and figures are means of {AGENTS} agents unless a side "
    "says otherwise, with 95 % bands. Late is the last fifth of the race."
)
OWN_METHOD = "After you pick a race, the tab of either side can put your learner back in it."
BOOK = -1  # The tab beside those of the lanes.


class Race(Scene):
    SMALLEST = theme.SNUG_SCREEN
    KEYS = (("R", "Race again"), ("E", "One episode"), *state_picker.KEYS)

    def __init__(self, services: Services, scenario: Scenario, seed: int) -> None:
        super().__init__(services)
        self.lanes = (Lane(services, "A", theme.AMBER), Lane(services, "B", theme.CYAN))
        self.chart, self.episodes = chart_for(scenario.world), DEFAULT_EPISODES
        self._picker = state_picker.StatePicker()
        self._seed, self._tab = seed, BOOK
        other = "sarsa" if scenario.settings.algorithm == "q-learning" else "q-learning"
        rival = scenario if scenario.learner else scenario.changed({"algorithm": other})
        self._start(scenario, replace(rival, learner=None))

    @property
    def busy(self) -> bool:
        until = self._due if self._held else self.episodes
        return any(
            (lane.squad.episode < until and not lane.squad.fault) or lane.live_board.busy
            for lane in self.lanes
        )

    def suspend(self) -> None:
        self.close()  # Its questions are asked again when it is next drawn.

    def close(self) -> None:
        for lane in self.lanes:
            lane.results.cancel()

    @property
    def _scenarios(self) -> tuple[Scenario, ...]:
        return tuple(lane.scenario for lane in self.lanes)

    def _start(self, *scenarios: Scenario) -> None:
        for lane, scenario in zip(self.lanes, scenarios, strict=True):
            lane.start(scenario, self._seed, self.episodes)
        self._clock, self._held = 0.0, False

    def update(self, seconds: float) -> None:
        own = self.services.own.learner
        if any(side.learner not in (None, own) for side in self._scenarios):
            self._start(*(replace(side, learner=side.learner and own) for side in self._scenarios))
        if all(self.services.can_run(lane.scenario.settings) for lane in self.lanes):
            self._clock += seconds * (not self._held)
            for lane in self.lanes:
                lane.update(seconds, self._due)

    @property
    def _due(self) -> int:
        return round(self.episodes * math.pow(min(1.0, self._clock / SECONDS), EASING))

    def _one_episode(self) -> None:
        """Hold the race after its first episode, or if it is held, after one more."""
        if not self._held or self._due == self.episodes:
            self._start(*self._scenarios)
        self._clock = SECONDS * math.pow((self._due + 1) / self.episodes, 1 / EASING)
        self._held = True

    def draw(self, ui: Ui) -> None:
        bar, body = chrome.page(ui, self, "Race")
        self._draw_side(ui, chrome.side_panel(ui, body))
        self._draw_exports(ui, bar)
        played = min(lane.squad.episode for lane in self.lanes)
        ui.readout(bar.cut_right(120), "Episodes played", f"{played:,} of {self.episodes:,}")
        ui.text(self.lanes[0].scenario.name, bar, theme.BODY, theme.MUTED)
        chart = body.cut_bottom(body.h * 0.42)
        world = self.lanes[0].scenario.world
        self._picker.draw(ui, body, world)
        state = self._picker.state(world)
        for lane, rival, place in zip(
            self.lanes, reversed(self._scenarios), body.columns(1, 1), strict=True
        ):
            lane.draw(ui, ui.panel(place).inset(-2), state, rival, self.chart)
        self._draw_curves(ui, ui.panel(chart).inset(0, -6))

    def _draw_side(self, ui: Ui, side: Box) -> None:
        self._draw_transport(ui, side.cut_top(34))
        tabs = {BOOK: "From the book"} | {n: f"Side {one.name}" for n, one in enumerate(self.lanes)}
        self._tab = ui.tabs(tabs, self._tab, side.cut_top(34, 10))
        with ui.column(side, f"tab {self._tab}"):
            if self._tab == BOOK:
                self._draw_book(ui)
            else:
                self._draw_settings(ui, self._tab)

    def _draw_transport(self, ui: Ui, row: Box) -> None:
        again, one = row.columns(1, 1, gap=4)
        paused = self._held and self._due < self.episodes
        label, icon = ("Go on", "play") if paused else ("Race again", "reset")
        if ui.button(label, again, icon=icon, primary=True, name="Race again", key=pygame.K_r):
            self._held = False
            if not paused:
                self._start(*self._scenarios)
        tip = "From the start, one at a time"
        if ui.button("One episode", one, icon="step", key=pygame.K_e, tip=tip):
            self._one_episode()

    def _draw_exports(self, ui: Ui, bar: Box) -> None:
        results = {lane.name: result for lane in self.lanes if (result := lane.result())}
        ready, subject = len(results) == len(self.lanes), self.lanes[0].scenario.name
        if ui.button("Export CSV", bar.cut_right(104, 6), enabled=ready):
            columns = {
                f"{side}_{k}": line for side, r in results.items() for k, line in r.curves.items()
            }
            export(self, subject, "race.csv", tables.curves(range(self.episodes), columns))
        if png_button(ui, bar, "Chart", enabled=ready):
            export_chart(self, subject, "race.png", self._draw_for_print)

    def _draw_book(self, ui: Ui) -> None:
        story = None
        for race in book_races().values():
            running = (race.sides, race.episodes) == (self._scenarios, self.episodes)
            story = race.story if running else story
            if ui.button(race.title, ui.row(30, 6), chosen=running):
                self.chart, self.episodes = race.chart, race.episodes
                self._start(*race.sides)
        if story:
            ui.note(story, theme.MINT, "help")
        if any(side.learner for side in self._scenarios):
            ui.label(OWN_METHOD, theme.SMALL, theme.MUTED)
        ui.label(METHOD, theme.SMALL, theme.MUTED)

    def _draw_settings(self, ui: Ui, index: int) -> None:
        scenarios = list(self._scenarios)
        scenario = scenarios[index]
        ui.caption("Learner")
        if own := self.services.own.learner:
            uses_own = ui.toggle(own.name, bool(scenario.learner))
            scenario = replace(scenario, learner=own if uses_own else None)
        changes = {} if scenario.learner else self._draw_knobs(ui, scenario)
        episodes = int(ui.slider(EPISODES, self.episodes, colour=theme.MUTED))
        if changes or episodes != self.episodes or scenario.learner != scenarios[index].learner:
            scenarios[index], self.episodes = scenario.changed(changes), episodes
            self._start(*scenarios)

    def _draw_knobs(self, ui: Ui, scenario: Scenario) -> dict[str, object]:
        """Returns the settings that were changed."""
        settings = scenario.settings
        changes: dict[str, object] = {"algorithm": controls.learner_choice(ui, settings.algorithm)}
        ui.caption("Way of exploring")
        changes["exploration"] = controls.exploration_choice(ui, settings)
        for key in controls.knobs_of(settings):
            changes[key] = controls.setting_slider(ui, scenario, key, getattr(settings, key))
        if settings.schedule is not None and controls.schedule_switch(ui):
            changes["schedule"] = None
        return {key: value for key, value in changes.items() if value != getattr(settings, key)}

    def _draw_curves(self, ui: Ui, box: Box) -> None:
        title, labels = box.cut_top(28, 6), {chart: CHARTS[chart].label for chart in Chart}
        self.chart = ui.tabs(labels, self.chart, title.cut_right(236, 0))
        if not ui.cramped:
            charts.draw_key(ui, title, [(lane.name, lane.colour) for lane in self.lanes])
        ui.text(CHARTS[self.chart].title, title, theme.LABEL.sized(13))
        self._draw_plot(ui, box, self._due)

    def _draw_for_print(self, ui: Ui, box: Box) -> None:
        ui.text(CHARTS[self.chart].title, box.cut_top(20, 2), theme.LABEL)
        for lane, rival in zip(self.lanes, reversed(self._scenarios), strict=True):
            words = ", ".join([lane.title, *lane.differences(rival)])
            ui.text(words, box.cut_top(18, 2), theme.SMALL, lane.colour)
        self._draw_plot(ui, box, self.episodes)

    def _draw_plot(self, ui: Ui, box: Box, due: int) -> None:
        sides = [(result.curves, lane.colour) for lane in self.lanes if (result := lane.result())]
        if fault := next((lane.fault for lane in self.lanes if lane.fault), None):
            ui.paragraph(fault_words(fault), box.inset(0, 12), theme.LABEL, theme.RED)
            return
        if len(sides) < len(self.lanes):
            ui.bar(box.middle(240, 8), min(lane.results.progress or 1 for lane in self.lanes))
            return
        doors = self.lanes[0].scenario.world.door_changes
        race_chart.draw(ui, box, self.chart, sides, due, doors)
