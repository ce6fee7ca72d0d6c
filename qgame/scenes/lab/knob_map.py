"""The map: a heat map over two knobs, which fills in from coarse to fine."""

from collections.abc import Callable

import numpy as np

from qgame.base.arrays import Floats
from qgame.learning.scenario import Scenario
from qgame.learning.settings import KNOBS
from qgame.learning.sweep import MEASURES, Sweep
from qgame.learning.unused import Unused, Why, in_training
from qgame.scenes.shared import chrome, controls
from qgame.scenes.shared.exporting import export
from qgame.scenes.shared.jobs import Job
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.storage import tables
from qgame.text.settings import describe
from qgame.ui import charts, theme
from qgame.ui.inputs import ARROW_KEYS
from qgame.ui.layout import Box, around
from qgame.ui.widgets import Ui
from qgame.world.tiles import OFFSETS

POINTS, AGENTS = 21, 50
EPISODES = controls.Steps(
    "Episodes", "How long each agent trains.", (20, 50, 100, 200, 500, 1000, 2000)
)
AXES = ("epsilon", "decay", "alpha", "gamma", "initial_q", "slip")
TITLES = {
    "success": "Share of agents that end on the best route",
    "return": "Mean return of an episode, while learning",
    "falls": "Falls of an agent, while learning",
}
DARK = (0x22, 0x26, 0x3A)
RAMPS = {
    "success": (DARK, (0x1F, 0x6F, 0x78), theme.MINT, (0xE6, 0xFF, 0xEE)),
    "return": (DARK, (0x8C, 0x56, 0x30), theme.AMBER, (0xFF, 0xF2, 0xD0)),
    "falls": (DARK, (0x80, 0x2A, 0x4C), theme.RED, (0xFF, 0xE0, 0xE0)),
}
TICKS = range(0, POINTS, 4)


class KnobMap(Scene):
    KEYS = (("Arrows, Enter", "Pick a point, with the map in focus"),)

    def __init__(
        self,
        services: Services,
        scenario: Scenario,
        seed: int,
        adopt: Callable[[dict[str, float]], None],
    ) -> None:
        super().__init__(services)
        self._scenario, self._seed, self._adopt = scenario, seed, adopt
        self._measure = MEASURES[0]
        self._cursor = (POINTS // 2, POINTS // 2)
        self._job: Job[Sweep] | None = None
        self._interrupted = False  # By another scene, and not by the player.
        self._begin("epsilon", "decay", 200)

    @property
    def _stopped(self) -> bool:
        return not self._job or self._job.work.cancelled

    def close(self) -> None:
        if self._job:
            self._job.cancel()

    def suspend(self) -> None:
        self._interrupted = not self._stopped
        self.close()

    def resume(self) -> None:
        if self._interrupted and self.sweep.done < POINTS**2:
            self._begin(self.sweep.x, self.sweep.y, self.sweep.episodes)

    def _begin(self, x: str, y: str, episodes: int) -> None:
        self.close()
        self.sweep = Sweep(self._scenario, x, y, POINTS, AGENTS, episodes, self._seed)
        self._job = self.services.jobs.start(self.sweep.run)

    def draw(self, ui: Ui) -> None:
        bar, body = chrome.page(ui, self, "Map")
        ui.text(self._scenario.name, bar, theme.BODY, theme.MUTED)
        side = chrome.side_panel(ui, body)
        point = self._draw_map(ui, ui.panel(body))
        with ui.column(side, "controls"):
            self._draw_controls(ui)
            self._draw_point(ui, point)

    def _draw_controls(self, ui: Ui) -> None:
        sweep, learner_knobs = (
            self.sweep,
            self._scenario.settings.learner.knobs,
        )
        axes = {key: KNOBS[key].symbol for key in (*AXES, *learner_knobs)}
        self._measure = ui.tabs({m: m.title() for m in MEASURES}, self._measure, ui.row())
        ui.caption("Across")
        x = ui.choice(axes, sweep.x, 4 if learner_knobs else 3, "Across ")
        ui.caption("Up")
        y = ui.choice(axes, sweep.y, 4 if learner_knobs else 3, "Up ")
        episodes = int(ui.slider(EPISODES, sweep.episodes))
        if (x, y, episodes) != (sweep.x, sweep.y, sweep.episodes):
            self._begin(*((sweep.y, sweep.x) if x == y else (x, y)), episodes)
        self._draw_idle_axes(ui)
        row, done = ui.row(gap=14), self.sweep.done / POINTS**2
        if done == 1:
            if ui.button("Export CSV", row, icon="export", name="Job"):
                export(self, self._scenario.name, "map.csv", tables.sweep_map(self.sweep))
            return
        stopped = self._stopped
        if ui.button("Start again" if stopped else "Cancel", row.cut_right(110), name="Job"):
            self._begin(x, y, episodes) if stopped else self.close()
        ui.bar(row.middle(height=8), done)

    def _draw_idle_axes(self, ui: Ui) -> None:
        sweep = self.sweep
        middle = {sweep.x: sweep.xs[POINTS // 2], sweep.y: sweep.ys[POINTS // 2]}
        swept = self._scenario.changed(middle)
        if swept.settings.schedule != self._scenario.settings.schedule:
            controls.draw_unused(ui, [Unused("schedule", Why.SWEPT)])
        controls.draw_unused(ui, in_training(swept, middle, free=middle))

    def _draw_point(self, ui: Ui, point: tuple[int, int] | None) -> None:
        sweep = self.sweep
        if point is None:
            words = (
                f"Each point trains {AGENTS} agents. Click one to take its settings to the sandbox."
            )
            ui.label(words, theme.BODY.sized(14), theme.MUTED)
            return
        row, column = point
        ui.label(
            f"{describe(sweep.x, sweep.xs[column])},  {describe(sweep.y, sweep.ys[row])}",
            theme.STRONG,
        )
        for place, measure, value in zip(
            ui.row(44).columns(1, 1, 1), MEASURES, sweep.figures[:, row, column], strict=True
        ):
            ui.readout(place, measure.title(), "…" if np.isnan(value) else _text(measure, value))

    def _draw_map(self, ui: Ui, box: Box) -> tuple[int, int] | None:
        sweep, picture = self.sweep, self.sweep.picture(self._measure)
        low, high = _span(self._measure, picture)
        top = box.cut_top(24)
        shades = charts.ramp(RAMPS[self._measure], np.linspace(0, 1, 128))
        charts.draw_ramp(
            ui, top.cut_right(200), shades, _text(self._measure, low), _text(self._measure, high)
        )
        ui.text(TITLES[self._measure], top, theme.STRONG)
        ui.text("↑ " + KNOBS[sweep.y].label, box.cut_top(20, 4), theme.LABEL.sized(13), theme.MUTED)
        ui.text(
            KNOBS[sweep.x].label + " →",
            box.cut_bottom(18, 2),
            theme.LABEL.sized(13),
            theme.MUTED,
            "right",
        )
        below, beside = box.cut_bottom(18, 2), box.cut_left(62)

        colours = charts.ramp(RAMPS[self._measure], np.nan_to_num((picture - low) / (high - low)))
        colours[np.isnan(picture)] = theme.GROUND
        charts.draw_pixels(ui, box, colours[::-1])
        width, height = box.w / POINTS, box.h / POINTS

        def cell(row: int, column: int) -> Box:
            return Box(box.x + column * width, box.bottom - (row + 1) * height, width, height)

        for n in TICKS:
            (x, y), style = cell(n, n).centre, theme.SMALL_FIGURE
            ui.text(
                KNOBS[sweep.x].text(sweep.xs[n]),
                around((x, below.centre[1]), 70, 16),
                style,
                theme.MUTED,
                "centre",
            )
            ui.text(
                KNOBS[sweep.y].text(sweep.ys[n]),
                Box(beside.x, y - 8, beside.w, 16),
                style,
                theme.MUTED,
                "right",
            )
        point = self._pick(ui, box)
        if point:
            ui.outline(cell(*point).inset(-2), theme.GROUND, 4, 4)
            ui.outline(cell(*point).inset(-1), theme.TEXT, 3)
        return point

    def _pick(self, ui: Ui, box: Box) -> tuple[int, int] | None:
        widget, (row, column) = ui.interact("Heat map", box), self._cursor
        if widget.hovered and not ui.by_keys:
            x, y = ui.input.mouse
            row = min(POINTS - 1, int((box.bottom - y) / box.h * POINTS))
            column = min(POINTS - 1, int((x - box.x) / box.w * POINTS))
        elif not (widget.focused and ui.by_keys):
            return None
        for key, (down, across) in zip(ARROW_KEYS, OFFSETS, strict=True):
            inside = 0 <= row - down < POINTS and 0 <= column + across < POINTS
            if inside and ui.by_keys and ui.key(key):
                row, column = row - down, column + across
        self._cursor, sweep = (row, column), self.sweep
        if widget.clicked:
            values = {sweep.x: sweep.xs[column], sweep.y: sweep.ys[row]}
            self._adopt(values)
            self.services.say(
                "A new agent, with " + " and ".join(describe(*v) for v in values.items())
            )
            self.pop()
        return self._cursor


def _span(measure: str, picture: Floats) -> tuple[float, float]:
    known = picture[~np.isnan(picture)]
    if measure == "success" or not len(known):
        return 0.0, 1.0
    return float(known.min()), max(float(known.max()), float(known.min()) + 0.01)


def _text(measure: str, value: float) -> str:
    return (
        charts.percent(value)
        if measure == "success"
        else theme.figure(value, 2 if measure == "return" else 1)
    )
