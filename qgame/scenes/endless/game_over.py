"""The end of a run: what went wrong, the score, and three initials for the table."""

import string
from collections import Counter
from collections.abc import Callable

import pygame

from qgame.endless.changes import TICKS_A_SECOND, WAVE
from qgame.endless.economy import BATTERY, FIRST_CHARGE
from qgame.endless.verdicts import Verdict, verdicts_on
from qgame.scenes.endless.maze_view import MazeView
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.storage.endless_file import EndlessFile, Recap, SavedRun
from qgame.text import endless_ending as words
from qgame.text.endless import clock
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

LETTERS = string.ascii_uppercase + string.digits
FIGURE, COLUMN = theme.FIGURE.sized(14), 94
DIGS, BACKUPS = "Digs that paid", "Backups won"
ADVICE = theme.BODY.sized(14)
Again = Callable[[int | None], None]  # Starts a run on this seed, or on a new one.


class GameOver(Scene):
    SMALLEST = theme.NARROW_SCREEN
    KEYS = (
        ("A to Z", "Type your initials"),
        ("↑ ↓", "Change a letter"),
        ("Enter", "Same maze again"),
        ("F2", "New maze"),
    )

    def __init__(
        self, services: Services, file: EndlessFile, name: str, view: MazeView, again: Again
    ) -> None:
        super().__init__(services)
        self._file, self._view, self._run = file, view, view.run
        self._saved = SavedRun.of(name, view.run)
        initials = services.profile.preferences.initials
        self._initials = [c if c in LETTERS else "A" for c in initials.ljust(3)[:3]]
        self._again, self._verdicts = again, verdicts_on(view.run)
        self._shown = max(self._verdicts, key=lambda verdict: verdict.fatal, default=None)
        self._before = file.recap(self._run.rules)
        told, self._tips = Counter(self._before.told if self._before else {}), {}
        for verdict in self._verdicts:
            self._tips[verdict] = words.tip(verdict.loss, told[verdict.loss.fault.name])
            told[verdict.loss.fault.name] += 1
        self._recap = Recap.of(view.run, dict(told))
        if view.run.points:
            file.keep_recap(self._recap, self._run.rules)
        self.memory.focus = "Letter 1"
        view.effects.clear()
        file.finish(self._saved.score(initials), self._run.rules)
        services.jobs.start(lambda _: file.save())

    def close(self) -> None:
        initials = "".join(self._initials)
        self._file.finish(self._saved.score(initials), self._run.rules)
        self._file.save()
        self.services.profile.set_preferences(initials=initials)

    def draw(self, ui: Ui) -> None:
        body = ui.screen.inset(theme.MARGIN)
        self._draw_score(ui, ui.panel(body.cut_right(min(310, body.w * 0.34), theme.MARGIN)))
        if self._run.over:
            end = words.downfall(self._run, any(verdict.fatal for verdict in self._verdicts))
            ui.paragraph(
                end, body.cut_top(ui.paragraph_height(end, body.w, theme.STRONG)), theme.STRONG
            )
        if not self._shown:
            ui.text(words.NOTHING_LOST, body.cut_bottom(40), theme.STRONG, align="centre")
            self._view.frame(ui, body)
            self._view.draw(ui, moving=False)
            return
        width = body.w / len(self._verdicts) - 30
        height = 98 + max(ui.paragraph_height(tip, width, ADVICE) for tip in self._tips.values())
        boxes = body.cut_top(height).columns(*[1] * len(self._verdicts))
        for verdict, box in zip(self._verdicts, boxes, strict=True):
            self._draw_verdict(ui, box, verdict)
        shown = words.worst_of(self._shown.loss)
        caption = body.cut_bottom(ui.paragraph_height(shown, body.w, theme.STRONG), 14)
        ui.paragraph(shown, caption, theme.STRONG, align="centre")
        self._view.frame(ui, body)
        self._view.draw_loss(ui, self._shown.loss)

    def _draw_verdict(self, ui: Ui, box: Box, verdict: Verdict) -> None:
        heading = words.heading(verdict, self._run)
        ui.text(heading, box.cut_top(16, 4), theme.CAPTION, theme.MUTED)
        title = words.lesson_of(verdict.loss).title
        widget = ui.interact(heading if verdict.fatal else title, box, takes_enter=False)
        if widget.hovered or widget.focused:
            self._shown = verdict
        ink = ui.plate(widget, theme.PANEL, chosen=verdict == self._shown)
        inside = box.inset(12, 8)
        ui.text(title, inside.cut_top(20, 0), theme.STRONG, ink)
        line, (cost, others) = inside.cut_top(22, 2), words.costs(verdict, self._run)
        line.cut_left(ui.text(cost, line, theme.BIG_FIGURE, theme.RED))
        if self._before and not verdict.fatal:
            before = words.cost_before(self._before.losses.get(verdict.loss.fault.name, 0))
            if ui.measure(before, theme.SMALL) <= line.w:
                ui.text(before, line, theme.SMALL, theme.MUTED, "right")
        ui.text(others, inside.cut_top(16, 2), theme.SMALL, theme.AMBER)
        ui.paragraph(self._tips[verdict], inside, ADVICE, ink)

    def _draw_battery(self, ui: Ui, box: Box) -> None:
        ui.text("CHARGE IN STORE, WAVE BY WAVE", box.cut_top(14, 6), theme.CAPTION, theme.MUTED)
        stored = [FIRST_CHARGE / BATTERY, *self._run.ledger.charges]
        most = max(1, *stored)
        shares = [batteries / most for batteries in stored]
        pitch = box.w / max(1, len(shares) - 1)
        line = [
            (ui.px(box.x + n * pitch), ui.px(box.bottom - share * box.h))
            for n, share in enumerate(shares)
        ]
        floor = [(line[-1][0], ui.px(box.bottom)), (ui.px(box.x), ui.px(box.bottom))]
        pygame.draw.polygon(ui.surface, theme.mix(theme.PANEL, theme.MINT, 0.25), line + floor)
        for second in range(0, len(shares), WAVE // TICKS_A_SECOND):
            ui.fill(Box(box.x + second * pitch, box.y, 1, box.h), theme.FAINT, 0)
        pygame.draw.aalines(ui.surface, theme.MINT, False, line[:1] + line)
        if self._shown:
            second = min(len(shares) - 1, self._shown.loss.moment.tick // TICKS_A_SECOND)
            ui.dot((box.x + second * pitch, box.bottom - shares[second] * box.h), 4, theme.TEXT)

    def _draw_score(self, ui: Ui, box: Box) -> None:
        run = self._run
        new, done = box.cut_bottom(34).columns(1.5, 1)
        if ui.button("New maze (F2)", new, key=pygame.K_F2, name="New maze"):
            self._play(None)
        if ui.button("Done (Esc)", done, key=pygame.K_ESCAPE, name="Done"):
            self.pop()
        if ui.button(
            "Same maze again (Enter)", box.cut_bottom(38),
            primary=True, key=pygame.K_RETURN, name="Same maze again",
        ):  # fmt: skip
            self._play(run.seed)
        self._draw_initials(ui, box.cut_bottom(92).middle(190))
        names = [score.name for score in self._file.scores(run.rules)]
        prompt = "Your initials:"
        if self._saved.name in names:
            prompt = f"Number {names.index(self._saved.name) + 1}! {prompt}"
        ui.text(prompt, box.cut_bottom(22, 4), theme.STRONG, align="centre")
        with ui.column(box, "score"):
            ui.text("Game over", ui.row(30, 2), theme.TITLE.sized(22), theme.TERRACOTTA, "centre")
            ui.text(f"{run.points:,}", ui.row(34, 2), theme.TITLE.sized(22), theme.AMBER, "centre")
            lasted = f"{clock(run.tick)}, wave {run.wave}, seed {run.seed}"
            ui.label(lasted, theme.BODY, theme.MUTED, "centre")
            self._draw_recaps(ui)
            if box.h > 352:
                self._draw_battery(ui, ui.row(min(130, box.h - 292), 0).inset(0, 6))

    def _draw_recaps(self, ui: Ui) -> None:
        """This run beside the one before it. What is better is green."""
        now, before = _rows_of(self._recap), _rows_of(self._before) if self._before else {}
        if not self._run.rules.digs:
            del now[DIGS]
        if not self._run.rules.backs_up:
            del now[BACKUPS]
        if before:
            row = ui.row(16, 2)
            for title in ("LAST RUN", "THIS RUN"):
                ui.text(title, row.cut_right(COLUMN, 0), theme.CAPTION, theme.MUTED, "right")
        for title, (figure, merit) in now.items():
            row, ink = ui.row(19, 2), theme.TEXT
            if before:
                old, old_merit = before[title]
                ui.text(old, row.cut_right(COLUMN, 0), FIGURE, theme.MUTED, "right")
                ink = theme.MINT if merit > old_merit else ink
            ui.text(figure, row.cut_right(COLUMN, 0), FIGURE, ink, "right")
            ui.text(title, row, theme.SMALL, theme.MUTED)

    def _play(self, seed: int | None) -> None:
        self.pop()
        self._again(seed)

    def _draw_initials(self, ui: Ui, box: Box) -> None:
        typed, after = ui.typed(box).upper()[-1:], None
        if typed:
            ui.input.key = None
        for n, column in enumerate(box.columns(1, 1, 1)):
            up, down = column.cut_top(22, 3), column.cut_bottom(22, 3)
            widget = ui.interact(f"Letter {n + 1}", column, takes_enter=False)
            turn: int = ui.button(f"Next letter {n + 1}", up, icon="plus", bare=True)
            turn -= ui.button(f"Previous letter {n + 1}", down, icon="minus", bare=True)
            if widget.focused:
                turn += ui.key(pygame.K_UP) - ui.key(pygame.K_DOWN)
                if typed and typed in LETTERS:
                    self._initials[n], after = typed, f"Letter {min(3, n + 2)}"
            letter = LETTERS[(LETTERS.index(self._initials[n]) + turn) % len(LETTERS)]
            self._initials[n] = letter
            ink = ui.plate(widget, theme.GROUND, widget.focused)
            ui.text(letter, column, theme.TITLE.sized(24), ink, "centre")
        self.memory.focus = after or self.memory.focus


def _rows_of(recap: Recap) -> dict[str, tuple[str, float]]:
    """Each figure, and a number that is higher when it is better."""

    def share(count: int, others: int) -> tuple[str, float]:
        return f"{count} of {count + others}", count / max(1, count + others)

    return {
        "Points": (f"{recap.points:,}", recap.points),
        "Time": (clock(recap.ticks), recap.ticks),
        "Highest streak": (f"×{recap.streak}" if recap.streak else "", recap.streak),
        BACKUPS: (str(recap.jackpots), recap.jackpots),
        "Spares kept": share(recap.saves, recap.cuts),
        "Doors and gems": share(recap.taken, recap.passed),
        DIGS: share(recap.good_digs, recap.poor_digs),
        "Falls in light": (f"{recap.falls:,}", -recap.falls),
    }
