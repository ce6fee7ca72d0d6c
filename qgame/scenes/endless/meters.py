"""The header of a run: its points, its battery and its wave."""

import math

from qgame.endless.changes import WAVE
from qgame.endless.economy import BATTERY
from qgame.endless.run import Run
from qgame.text import endless as words
from qgame.text.endless_cards import perk_of
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

LOW, VERY_LOW = 0.45, 0.25  # Of the battery.
SLOWEST_PULSE, FASTEST_PULSE = 1.5, 0.3  # Seconds between beats, when full and when flat.
SOON = 30  # Seconds to a flat battery, at the present rate.
JACKPOT_SECONDS, COINS = 1.6, 9
SWING_SECONDS = 2.5
BANNER = 0.65  # Of the battery, so that its level still shows.


class Meters:
    """Its figures glide, since the run moves in ticks."""

    def __init__(self, run: Run, best: int) -> None:
        self._run, self._best = run, best
        self._points, self._charge, self._gain = float(run.points), run.charge, _gain_of(run)
        self._since_beat = 0.0
        self._jackpot, self._since_jackpot = 0, JACKPOT_SECONDS
        self._swing, self._since_swing = 0, SWING_SECONDS
        self._since_top_up = JACKPOT_SECONDS

    @property
    def beaten(self) -> bool:
        return 0 < self._best < self._run.points

    @property
    def share(self) -> float:
        return self._charge / BATTERY

    @property
    def safety(self) -> float:
        """The same, with the backups."""
        return (self._charge + self._run.stored - self._run.charge) / BATTERY

    @property
    def throb(self) -> float:
        """1 on a beat, and soon 0."""
        return math.exp(-6 * self._since_beat)

    def pay_out(self, points: int) -> None:
        self._jackpot, self._since_jackpot = points, 0.0

    def top_up(self) -> None:
        self._since_top_up = 0.0

    def swing(self, by: int) -> None:
        """Of the streak. A gain does not hide a loss that is still on show."""
        if by < 0 or self._swing >= 0 or self._since_swing >= SWING_SECONDS:
            self._swing, self._since_swing = by, 0.0

    def update(self, seconds: float, moving: bool) -> bool:
        """Returns whether the pulse beats now."""
        run, quick = self._run, 1 - math.exp(-12 * seconds)
        self._points += (run.points - self._points) * quick
        self._charge += (run.charge - self._charge) * quick
        self._gain += (_gain_of(run) - self._gain) * quick / 4 * moving
        self._since_beat += seconds
        self._since_jackpot += seconds
        self._since_top_up += seconds
        self._since_swing += seconds * moving
        beats = moving and self._since_beat >= FASTEST_PULSE + self.share * (
            SLOWEST_PULSE - FASTEST_PULSE
        )
        self._since_beat *= not beats
        return beats

    def draw(self, ui: Ui, bar: Box, price: float) -> None:
        """`price` is that of the tool in hand."""
        run = self._run
        self._draw_points(ui, bar.cut_left(150, 10).inset(0, -4))
        self._draw_streak(ui, bar.cut_left(72, 12).inset(0, -5))
        self._draw_wave(ui, bar.cut_right(116, 10).inset(0, -4))
        meter, tint = bar.cut_right(112, 8), theme.MINT if self._gain >= 0 else theme.RED
        rate = meter.inset(0, -5)
        ui.text(
            words.drain(run),
            rate.cut_bottom(16, 0),
            theme.SMALL,
            theme.MUTED,
            "centre",
        )
        ui.text(
            f"{theme.signed(round(self._gain / 5) * 5, 0)}/s",
            rate,
            theme.BIG_FIGURE,
            tint,
            "centre",
        )
        if run.rules.backs_up:
            self._draw_backups(ui, bar.cut_right(56, 8))
        self._draw_battery(ui, bar, price)
        for box, tip in ((bar, words.JACKPOT_TIP), (meter, words.RATE_TIP)):
            if box.holds(ui.input.mouse):
                ui.tip_at(tip, box)

    def _draw_wave(self, ui: Ui, box: Box) -> None:
        run = self._run
        if perk := perk_of(run.rota.at(max(0, run.tick - 1))):
            ui.text(perk, box.cut_bottom(16, 1).inset(-4, 0), theme.SMALL, theme.CYAN, "centre")
        else:
            box = box.inset(0, 4)
        ui.bar(box.cut_bottom(4, 1), (run.tick - (run.wave - 1) * WAVE) / WAVE, theme.CYAN)
        ui.text(f"Wave {run.wave}", box, theme.LABEL)
        ui.text(words.clock(run.tick), box, theme.FIGURE.sized(14), theme.MUTED, "right")

    def _draw_backups(self, ui: Ui, box: Box) -> None:
        count = self._run.backups
        if box.holds(ui.input.mouse):
            ui.tip_at(words.BACKUP_TIP, box)
        box = box.inset(0, -5)
        caption = "backup" if count == 1 else "backups"
        ui.text(caption, box.cut_bottom(16, 1).inset(-4, 0), theme.SMALL, theme.MUTED, "centre")
        changed = min(self._since_jackpot, self._since_top_up) < JACKPOT_SECONDS
        ink = theme.PAPER if changed else theme.AMBER if count else theme.FAINT
        shell = box.middle(46, 22)
        ui.fill(shell.cut_right(4, 1).middle(height=10), ink, 1)
        if count:
            ui.fill(shell, ink, 4)
        else:
            ui.outline(shell, ink, 4)
        ui.text(str(count), shell, theme.BIG_FIGURE, theme.GROUND if count else ink, "centre")

    def _draw_points(self, ui: Ui, box: Box) -> None:
        beaten = self.beaten
        caption = "A new best!" if beaten else f"Best {self._best:,}" if self._best else "points"
        ink = theme.MINT if beaten else theme.MUTED
        line = box.cut_bottom(16, 0)
        ui.text(caption, line.cut_right(ui.measure(caption, theme.SMALL), 6), theme.SMALL, ink)
        if self._best and not beaten:
            ui.bar(line.middle(height=5), self._points / self._best, theme.AMBER)
        # Digit by digit: a picture of each score would fill the cache of rendered text.
        digits = f"{round(self._points):,}"
        size = min(20, (box.w - 6) // len(digits))
        for digit in reversed(digits):
            ui.text(
                digit, box.cut_right(size, 0).inset(-2, 0), theme.TITLE.sized(size), theme.AMBER
            )

    def _draw_streak(self, ui: Ui, box: Box) -> None:
        times, line = self._run.streak.times, box.cut_bottom(16, 0)
        ink = theme.PINK if times > 1 else theme.MUTED
        if self._swing and self._since_swing < SWING_SECONDS:
            ink = theme.PINK if self._swing > 0 else theme.RED
            ui.fill(line, ink, 4)
            caption = f"streak {theme.signed(self._swing, 0)}"
            ui.text(caption, line.inset(-2, 0), theme.SMALL, theme.GROUND, "centre")
        else:
            ui.text("streak", line, theme.SMALL, theme.MUTED, "centre")
        sign = f"×{times}"
        ui.text(sign, box, theme.TITLE.sized(min(20, box.w // len(sign))), ink, "centre")

    def _draw_battery(self, ui: Ui, box: Box, price: float) -> None:
        share = self.share
        tint = theme.MINT if share > LOW else theme.AMBER if share > VERY_LOW else theme.RED
        glow = 0.0 if ui.calm else self.throb * (1 - share)
        shell = theme.mix(theme.MUTED, tint, glow)
        ui.fill(box.cut_right(6, 1).middle(height=14), shell, 2)
        ui.fill(box, theme.GROUND)
        ui.outline(box, shell)
        inside = box.inset(5)
        if share > 0.002:
            level = Box(inside.x, inside.y, inside.w * min(1, share), inside.h)
            ui.fill(level, theme.mix(tint, theme.TEXT, 0.6 * glow), 4)
        ink = theme.GROUND if inside.w * share > 24 else tint
        ui.icon("bolt", (inside.x + 14, inside.centre[1]), 18, ink)
        self._draw_jackpot(ui, inside)
        if price:
            left = max(0.0, share - price / BATTERY)
            ui.fill(
                Box(inside.x + inside.w * left, inside.y, inside.w * (share - left), inside.h),
                theme.RED,
                0,
            )
        running_out = self.safety < LOW and self._gain < 0 and not self._run.over
        if self._since_top_up < JACKPOT_SECONDS:
            place = inside.middle(ui.measure(words.TOPPED_UP, theme.HEADING) + 16, inside.h - 4)
            ui.fill(place.inset(-2), theme.GROUND, 6)
            ui.fill(place, theme.PAPER, 4)
            ui.text(words.TOPPED_UP, place, theme.HEADING, theme.GROUND, "centre")
        elif running_out and 0 < (left := self.safety * BATTERY / -self._gain) < SOON:
            place = Box(inside.x + inside.w * LOW, inside.y, inside.w * (1 - LOW), inside.h)
            ui.fill(place, theme.GROUND, 0)
            ui.text(words.flat_in(left), place, theme.HEADING, tint, "centre")

    def _draw_jackpot(self, ui: Ui, inside: Box) -> None:
        """The top of the battery is the prize: it fills with gold, and is paid out as coins."""
        width = inside.w * self._run.rules.cashed / BATTERY
        pot = Box(inside.right - width, inside.y, width, inside.h)
        if self._since_jackpot < JACKPOT_SECONDS:
            flash = 0.0 if ui.calm else 0.25 + 0.25 * math.sin(self._since_jackpot * 12)
            sign = words.jackpot(self._jackpot)
            style = theme.TITLE.sized(min(12, inside.w * BANNER // (len(sign) + 1)))
            banner = inside.middle(ui.measure(sign, style) + 16, inside.h - 6)
            for n in range(0 if ui.calm else COINS):
                if 0 < (flown := self._since_jackpot * 1.6 - n / COINS) < 1:
                    place = (pot.centre[0] + (inside.x - pot.centre[0]) * flown, inside.centre[1])
                    ui.icon("star", place, 28, theme.GROUND)
                    ui.icon("star", place, 21, theme.AMBER)
            ui.fill(banner, theme.GROUND, 4)
            ui.text(sign, banner, style, theme.mix(theme.AMBER, theme.PAPER, flash), "centre")
            return
        ui.outline(pot, theme.AMBER, 4, 1)
        prize = words.jackpot(round(self._run.rules.cashed * self._run.multiplier))
        prize = prize if ui.measure(prize, theme.CAPTION) < pot.w - 8 else prize.split()[0]
        prize *= ui.measure(prize, theme.CAPTION) < pot.w
        ui.text(prize, pot, theme.CAPTION, theme.AMBER, "centre")
        if (filled := inside.x + inside.w * self.share - pot.x) > 0:
            with ui.clipped(Box(pot.x, pot.y, filled, pot.h)):
                ui.fill(pot, theme.AMBER, 0)
                ui.text(prize, pot, theme.CAPTION, theme.GROUND, "centre")


def draw_stakes(ui: Ui, box: Box, run: Run) -> None:
    gain, loss = words.stakes(run)
    ui.text(gain, box.cut_top(box.h / 2, 0), theme.SMALL, theme.PINK, "right")
    ui.text(loss, box, theme.SMALL, theme.MUTED, "right")


def _gain_of(run: Run) -> float:
    return run.income - run.drain - run.light_cost
