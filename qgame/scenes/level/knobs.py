"""A level's own knobs, with the player's earlier tries marked on them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from qgame.learning.exploration import as_schedule
from qgame.learning.learners import ALGORITHMS, LEARNERS
from qgame.learning.scenario import Scenario
from qgame.learning.settings import KNOBS, Schedule, Settings
from qgame.scenes.shared import controls
from qgame.storage.profile import Try
from qgame.ui import theme
from qgame.ui.widgets import Ui

STAR_COLOURS = (theme.RED, theme.AMBER, theme.AMBER, theme.MINT)
MOST_BURSTS = 3
STRENGTH = controls.Steps("ε in a burst", "", tuple(n / 20 for n in range(1, 21)), "{:.2f}")


class Knobs:
    def __init__(self, level: Scenario, tries: Sequence[Try]) -> None:
        self._level = level
        self.values: dict[str, Any] = {k: getattr(level.settings, k) for k in level.rules.knobs}
        if tries:
            self.values |= {k: v for k, v in tries[-1].settings.items() if k in self.values}
        self._bursts: list[list[int]] = [[0, 0]]
        self._strength = 1.0
        self.adopt(self.values.get("schedule") or ())

    @property
    def first_label(self) -> str:
        """Of the slider that the arrow keys should move at first, if there is one."""
        return next((KNOBS[key].label for key in self.values if key in KNOBS), "Start")

    def settings(self) -> Settings:
        """On a steered level, with the planned schedule."""
        planned: dict[str, Any] = {"schedule": self.plan()} if self._level.rules.steered else {}
        return replace(self._level.settings, **(self.values | planned))

    def adopt(self, schedule: Schedule) -> None:
        """Start the plan from a run that was steered live."""
        bursts: list[list[int]] = []
        ends = [*(episode for episode, _ in schedule[1:]), self._level.rules.episodes]
        for (start, epsilon), end in zip(schedule, ends, strict=False):
            if epsilon and bursts and bursts[-1][1] == start:
                bursts[-1][1] = end
            elif epsilon:
                bursts.append([start, end])
        self._strength = max((epsilon for _, epsilon in schedule), default=0) or 1.0
        self._bursts = bursts[:MOST_BURSTS] or [[0, 0]]

    def plan(self) -> Schedule:
        levels = [0.0] * self._level.rules.episodes
        for start, end in self._bursts:
            levels[start:end] = [self._strength] * len(levels[start:end])
        return as_schedule(levels)

    def draw(self, ui: Ui, tries: Sequence[Try], explain: bool) -> None:
        for key, value in self.values.items():
            tried = [(t.settings[key], t) for t in tries if key in t.settings]
            if key == "algorithm":
                self.values[key] = controls.learner_choice(ui, value)
                ui.label(LEARNERS[self.values[key]].note, theme.SMALL, theme.MUTED)
                shares = {ALGORITHMS[name]: f"{one.share * 100:.0f}" for name, one in tried}
                if shares:
                    earlier = ", ".join(f"{name} {share}" for name, share in shares.items())
                    ui.label(f"Tried: {earlier}", theme.SMALL, theme.AMBER)
            elif key != "schedule":
                marks = [(setting, STAR_COLOURS[one.stars]) for setting, one in tried]
                self.values[key] = controls.knob_slider(ui, key, value, tall=True, marks=marks)
                if explain:
                    ui.label(KNOBS[key].tip, theme.SMALL, theme.MUTED)

    def draw_plan(self, ui: Ui) -> None:
        episodes = tuple(range(self._level.rules.episodes + 1))
        for number, burst in enumerate(self._bursts, 1):
            scales = (f"Burst {number} from", f"Burst {number} until")
            start, end = (
                int(
                    ui.slider(
                        controls.Steps(label, "An episode.", episodes), at, colour=theme.VIOLET
                    )
                )
                for label, at in zip(scales, burst, strict=True)
            )
            burst[:] = [start, max(start, end)] if start != burst[0] else [min(start, end), end]
        self._strength = ui.slider(STRENGTH, self._strength, colour=theme.VIOLET)
        add, remove = ui.row(28).columns(1, 1)
        if ui.button("Add a burst", add, icon="plus", enabled=len(self._bursts) < MOST_BURSTS):
            self._bursts.append([self._bursts[-1][1]] * 2)
        if ui.button("Remove one", remove, icon="minus", enabled=len(self._bursts) > 1):
            self._bursts.pop()
