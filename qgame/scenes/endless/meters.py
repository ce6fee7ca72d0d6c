"""The header of a run: its points, its battery and its wave."""

import math

from qgame.endless.changes import WAVE
from qgame.endless.run import BATTERY, Run
from qgame.text import endless as words
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

LOW, VERY_LOW = 0.5, 0.25  # Of the battery.
SLOWEST_PULSE, FASTEST_PULSE = 1.5, 0.3  # Seconds between beats, when full and when flat.
SEGMENTS = 8


class Meters:
    """Its figures glide, since the run moves in ticks."""

    def __init__(self, run: Run, best: int) -> None:
        self._run, self._best = run, best
        self._points, self._charge, self._gain = float(run.points), run.charge, 0.0
        self._since_beat = 0.0

    @property
    def share(self) -> float:
        return self._charge / BATTERY

    @property
    def throb(self) -> float:
        """1 on a beat, and soon 0."""
        return math.exp(-6 * self._since_beat)

    def update(self, seconds: float, moving: bool) -> bool:
        """Returns whether the pulse beats now."""
        run, quick = self._run, 1 - math.exp(-12 * seconds)
        self._points += (run.points - self._points) * quick
        self._charge += (run.charge - self._charge) * quick
        self._gain += (run.income - run.drain - run.light_cost - self._gain) * quick / 6 * moving
        self._since_beat += seconds
        beats = moving and self._since_beat >= FASTEST_PULSE + self.share * (
            SLOWEST_PULSE - FASTEST_PULSE
        )
        self._since_beat *= not beats
        return beats

    def draw(self, ui: Ui, bar: Box) -> None:
        run = self._run
        points = bar.cut_left(172, 16)
        if self._best:
            beaten, points = run.points > self._best, points.inset(0, -5)
            best = "A new best!" if beaten else f"Best {self._best:,}"
            ink = theme.MINT if beaten else theme.MUTED
            ui.text(best, points.cut_bottom(16, 0), theme.SMALL, ink, "right")
        ui.text(f"{round(self._points):,}", points, theme.TITLE.sized(22), theme.AMBER, "right")
        wave = bar.cut_right(112, 16)
        ui.bar(wave.cut_bottom(6, 2), (run.tick - (run.wave - 1) * WAVE) / WAVE, theme.CYAN)
        ui.text(f"Wave {run.wave}", wave, theme.LABEL)
        ui.text(words.clock(run.tick), wave, theme.FIGURE.sized(14), theme.MUTED, "right")
        tint = theme.MINT if self._gain >= 0 else theme.RED
        rate = f"{theme.signed(round(self._gain / 5) * 5, 0)} /s"
        ui.text(rate, bar.cut_right(74, 12), theme.BIG_FIGURE, tint)
        self._draw_battery(ui, bar)

    def _draw_battery(self, ui: Ui, box: Box) -> None:
        share = self.share
        tint = theme.MINT if share > LOW else theme.AMBER if share > VERY_LOW else theme.RED
        glow = 0.0 if ui.calm else self.throb * (1 - share)
        shell = theme.mix(theme.MUTED, tint, glow)
        ui.fill(box.cut_right(6, 1).middle(height=14), shell, 2)
        ui.fill(box, theme.GROUND)
        ui.outline(box, shell)
        inside = box.inset(5)
        if share > 0.002:
            level = Box(inside.x, inside.y, inside.w * share, inside.h)
            ui.fill(level, theme.mix(tint, theme.TEXT, 0.6 * glow), 4)
        for n in range(1, SEGMENTS):
            x = inside.x + inside.w * n / SEGMENTS
            ui.fill(Box(x - 1, inside.y, 2, inside.h), theme.GROUND, 0)
        ink = theme.GROUND if inside.w * share > 24 else tint
        ui.icon("bolt", (inside.x + 14, inside.centre[1]), 18, ink)
