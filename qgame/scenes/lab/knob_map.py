"""The map: a heat map over two knobs, which fills in from coarse to fine."""

from collections.abc import Callable
from typing import Any

import numpy as np

from qgame.base.arrays import Floats
from qgame.learning.scenario import Scenario
from qgame.learning.sweep import MEASURES, NAMED, Sweep, usual_axes
from qgame.scenes.shared import chrome, controls
from qgame.scenes.shared.exporting import export, export_chart, png_button
from qgame.scenes.shared.jobs import Job
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.storage import tables
from qgame.text.basics import percent
from qgame.text.settings import describe
from qgame.text.sweeps import TITLES, axis_label, axis_symbol, tick_words
from qgame.ui import charts, theme
from qgame.ui.inputs import ARROW_KEYS
from qgame.ui.layout import Box, around
from qgame.ui.widgets import Ui
from qgame.world.tiles import OFFSETS

POINTS, AGENTS = 21, 50
EPISODES = controls.Steps(
    "Episodes", "How long each agent trains.", (20, 50, 100, 200, 500, 1000, 2000)
)
OTHER_AXES = ("alpha", "gamma", "initial_q", "slip")
DARK = (0x22, 0x26, 0x3A)
RAMPS = {
    "success": (DARK, (0x1F, 0x6F, 0x78), theme.MINT, (0xE6, 0xFF, 0xEE)),
    "return": (DARK, (0x8C, 0x56, 0x30), theme.AMBER, (0xFF, 0xF2, 0xD0)),
    "falls": (DARK, (0x80, 0x2A, 0x4C), theme.RED, (0xFF, 0xE0, 0xE0)),
    "steps": (DARK, (0x27, 0x45, 0x80), theme.CYAN, (0xE6, 0xFA, 0xFF)),
}
TICK_EVERY = 4


class KnobMap(Scene):
    SMALLEST = theme.NARROW_SCREEN
    KEYS = (("Arrows, Enter", "Pick a point, with the map in focus"),)

    def __init__(
        self,
        services: Services,
        scenario: Scenario,
        seed: int,
        adopt: Callable[[dict[str, Any]], None],
    ) -> None:
        super().__init__(services)
        self._scenario, self._seed, self._adopt = scenario, seed, adopt
        self._measure = MEASURES[0]
        self._job: Job[Sweep] | None = None
        self._interrupted = False  # By another scene, and not by the player.
        self._begin(*usual_axes(scenario.settings), 200)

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
        if self._interrupted and self.sweep.progress < 1:
            self._begin(self.sweep.x, self.sweep.y, self.sweep.episodes)

    def _begin(self, x: str, y: str, episodes: int) -> None:
        self.close()
        self.sweep = Sweep(self._scenario, x, y, POINTS, AGENTS, episodes, self._seed)
        self._cursor = (len(self.sweep.ys) // 2, POINTS // 2)
        self._job = self.services.jobs.start(self.sweep.run)

    def draw(self, ui: Ui) -> None:
        bar, body = chrome.page(ui, self, "Map")
        if png_button(ui, bar, "Chart", enabled=self.sweep.progress == 1):
            export_chart(self, self._scenario.name, "map.png", self._draw_map, (640, 520))
        ui.text(self._scenario.name, bar, theme.BODY, theme.MUTED)
        side = chrome.side_panel(ui, body)
        point, drawn = self._draw_map(ui, ui.panel(body)), self.sweep
        with ui.column(side, "controls"):
            self._draw_controls(ui)
            self._draw_point(ui, point if self.sweep is drawn else None)

    def _draw_controls(self, ui: Ui) -> None:
        sweep, settings = self.sweep, self._scenario.settings
        keys = (*settings.way.knobs[:2], *OTHER_AXES, *settings.learner.knobs)
        across = {key: axis_symbol(key) for key in keys}
        up = across | {"algorithm": axis_symbol("algorithm")}  # Only rows have room for names.
        self._measure = ui.tabs({m: m.title() for m in MEASURES}, self._measure, ui.row())
        ui.caption("Across")
        x = ui.choice(across, sweep.x, 4, "Across ")
        ui.caption("Up")
        y = ui.choice(up, sweep.y, 4, "Up ")
        if x == y:
            x, y = sweep.y, sweep.x
            x = x if x in across else next(key for key in across if key != y)
        episodes = int(ui.slider(EPISODES, sweep.episodes))
        if (x, y, episodes) != (sweep.x, sweep.y, sweep.episodes):
            self._begin(x, y, episodes)
        controls.draw_unused(ui, self.sweep.unused(["schedule"] * (settings.schedule is not None)))
        row, done = ui.row(gap=14), self.sweep.progress
        if done == 1:
            if ui.button("Export CSV", row, icon="export", name="Job"):
                export(self, self._scenario.name, "map.csv", tables.sweep_map(self.sweep))
            return
        stopped = self._stopped
        if ui.button("Start over" if stopped else "Cancel", row.cut_right(110), name="Job"):
            self._begin(x, y, episodes) if stopped else self.close()
        ui.bar(row.middle(height=8), done)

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
            ui.row(44).columns(1, 1, 1, 1), MEASURES, sweep.figures[:, row, column], strict=True
        ):
            ui.readout(place, measure.title(), "…" if np.isnan(value) else _text(measure, value))

    def _draw_map(self, ui: Ui, box: Box) -> tuple[int, int] | None:
        sweep, picture = self.sweep, self.sweep.picture(self._measure)
        low, high = _span(self._measure, picture)
        top = box.cut_top(24)
        key = (top if top.w > 530 else box.cut_top(16)).cut_right(200)
        shades = charts.ramp(RAMPS[self._measure], np.linspace(0, 1, 128))
        charts.draw_ramp(ui, key, shades, _text(self._measure, low), _text(self._measure, high))
        ui.text(TITLES[self._measure], top, theme.STRONG)
        ui.text("↑ " + axis_label(sweep.y), box.cut_top(20, 4), theme.LABEL.sized(13), theme.MUTED)
        ui.text(
            axis_label(sweep.x) + " →",
            box.cut_bottom(18, 2),
            theme.LABEL.sized(13),
            theme.MUTED,
            "right",
        )
        below, beside = box.cut_bottom(18, 2), box.cut_left(104 if sweep.y in NAMED else 62)

        bend = np.log if self._measure == "steps" else np.asarray  # Lost agents take thousands.
        shares = (bend(picture) - bend(low)) / (bend(high) - bend(low))
        colours = charts.ramp(RAMPS[self._measure], np.nan_to_num(shares))
        colours[np.isnan(picture)] = theme.GROUND
        charts.draw_pixels(ui, box, colours[::-1])
        width, height = box.w / len(sweep.xs), box.h / len(sweep.ys)

        def cell(row: int, column: int) -> Box:
            return Box(box.x + column * width, box.bottom - (row + 1) * height, width, height)

        style = theme.SMALL_FIGURE
        for column in range(0, len(sweep.xs), TICK_EVERY):
            place = around((cell(0, column).centre[0], below.centre[1]), 70, 16)
            ui.text(tick_words(sweep.x, sweep.xs[column]), place, style, theme.MUTED, "centre")
        for row in range(0, len(sweep.ys), 1 if sweep.y in NAMED else TICK_EVERY):
            place = Box(beside.x, cell(row, 0).centre[1] - 8, beside.w, 16)
            ui.text(tick_words(sweep.y, sweep.ys[row]), place, style, theme.MUTED, "right")
        point = self._pick(ui, box)
        if point:
            ui.outline(cell(*point).inset(-2), theme.GROUND, 4, 4)
            ui.outline(cell(*point).inset(-1), theme.TEXT, 3)
        return point

    def _pick(self, ui: Ui, box: Box) -> tuple[int, int] | None:
        widget, (row, column) = ui.interact("Heat map", box), self._cursor
        rows, columns = self.sweep.shape
        if widget.hovered and not ui.by_keys:
            x, y = ui.input.mouse
            row = min(rows - 1, int((box.bottom - y) / box.h * rows))
            column = min(columns - 1, int((x - box.x) / box.w * columns))
        elif not (widget.focused and ui.by_keys):
            return None
        for key, (down, across) in zip(ARROW_KEYS, OFFSETS, strict=True):
            inside = 0 <= row - down < rows and 0 <= column + across < columns
            if inside and ui.by_keys and ui.key(key):
                row, column = row - down, column + across
        self._cursor, sweep = (row, column), self.sweep
        if widget.clicked:
            values = sweep.settings_at(row, column)
            self._adopt(values)
            self.services.say(
                "A new agent, with " + " and ".join(describe(*v) for v in values.items())
            )
            self.pop()
        return self._cursor


def _span(measure: str, picture: Floats) -> tuple[float, float]:
    known = picture[~np.isnan(picture)]
    if measure == "success" or not len(known):
        return (1.0, 10.0) if measure == "steps" else (0.0, 1.0)
    return float(known.min()), max(float(known.max()), float(known.min()) + 0.01)


def _text(measure: str, value: float) -> str:
    return (
        percent(value)
        if measure == "success"
        else theme.figure(value, 2 if measure == "return" else 1)
    )
