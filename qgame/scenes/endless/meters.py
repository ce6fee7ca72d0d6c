"""The header of a run: its points, its battery and its wave."""

import math

from qgame.endless.changes import WAVE
from qgame.endless.economy import BATTERY
from qgame.endless.run import Run
from qgame.text import endless as words
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

LOW, VERY_LOW = 0.45, 0.25  # Of the battery.
SLOWEST_PULSE, FASTEST_PULSE = 1.5, 0.3  # Seconds between beats, when full and when flat.
SEGMENTS = 8
KEY_INKS = (theme.CYAN, theme.AMBER, theme.PINK, theme.RED)


class Meters:
    """Its figures glide, since the run moves in ticks."""

    def __init__(self, run: Run, best: int) -> None:
        self._run, self._best = run, best
        self._points, self._charge, self._gain = float(run.points), run.charge, _gain_of(run)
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
        self._gain += (_gain_of(run) - self._gain) * quick / 4 * moving
        self._since_beat += seconds
        beats = moving and self._since_beat >= FASTEST_PULSE + self.share * (
            SLOWEST_PULSE - FASTEST_PULSE
        )
        self._since_beat *= not beats
        return beats

    def draw(self, ui: Ui, bar: Box) -> None:
        run = self._run
        self._draw_points(ui, bar.cut_left(150, 10).inset(0, -5))
        streak = bar.cut_left(64, 12).inset(0, -5)
        ui.text("streak", streak.cut_bottom(16, 0), theme.SMALL, theme.MUTED, "centre")
        ink = theme.PINK if run.streak > 1 else theme.MUTED
        ui.text(f"×{run.streak}", streak, theme.TITLE.sized(20), ink, "centre")
        wave = bar.cut_right(104, 12)
        ui.bar(wave.cut_bottom(6, 2), (run.tick - (run.wave - 1) * WAVE) / WAVE, theme.CYAN)
        ui.text(f"Wave {run.wave}", wave, theme.LABEL)
        ui.text(words.clock(run.tick), wave, theme.FIGURE.sized(14), theme.MUTED, "right")
        rate, tint = (
            bar.cut_right(104, 8).inset(0, -5),
            theme.MINT if self._gain >= 0 else theme.RED,
        )
        ui.text("charge a second", rate.cut_bottom(16, 0), theme.SMALL, theme.MUTED, "centre")
        ui.text(theme.signed(round(self._gain / 5) * 5, 0), rate, theme.BIG_FIGURE, tint, "centre")
        self._draw_battery(ui, bar)

    def _draw_points(self, ui: Ui, box: Box) -> None:
        beaten = 0 < self._best < self._run.points
        caption = "A new best!" if beaten else f"Best {self._best:,}" if self._best else "points"
        ink = theme.MINT if beaten else theme.MUTED
        ui.text(caption, box.cut_bottom(16, 0), theme.SMALL, ink, "right")
        # Digit by digit: a picture of each score would fill the cache of rendered text.
        digits = f"{round(self._points):,}"
        size = min(20, box.w // len(digits))
        for digit in reversed(digits):
            ui.text(
                digit, box.cut_right(size, 0).inset(-2, 0), theme.TITLE.sized(size), theme.AMBER
            )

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
        ink = theme.GROUND if inside.w * (1 - share) < 14 else theme.AMBER
        ui.icon("star", (inside.right - 14, inside.centre[1]), 16, ink)


def draw_key(ui: Ui, box: Box) -> None:
    """What the colours on the board mean."""
    widths = [ui.measure(meaning, theme.SMALL) + 36 for meaning in words.KEY]
    box = box.middle(min(box.w, sum(widths)))
    for meaning, ink, width in zip(words.KEY, KEY_INKS, widths, strict=True):
        place = box.cut_left(width, 0)
        ui.outline(place.cut_left(12, 6).middle(height=12), ink, 6)
        ui.text(meaning, place, theme.SMALL, theme.MUTED)


def _gain_of(run: Run) -> float:
    return run.income - run.drain - run.light_cost
