"""The end of a run: what went wrong, the score, and three initials for the table."""

import string

import pygame

from qgame.endless.changes import TICKS_A_SECOND, WAVE
from qgame.endless.maze import GEMS
from qgame.scenes.endless.maze_view import MazeView
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.storage.endless_file import EndlessFile, SavedRun
from qgame.text import endless as words
from qgame.text.basics import whole
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

LETTERS = string.ascii_uppercase + string.digits


class GameOver(Scene):
    SMALLEST = theme.NARROW_SCREEN
    KEYS = (("A to Z", "Type your initials"), ("↑ ↓", "Change a letter"))

    def __init__(self, services: Services, file: EndlessFile, name: str, view: MazeView) -> None:
        super().__init__(services)
        self._file, self._view, self._run = file, view, view.run
        self._saved = SavedRun.of(name, view.run)
        initials = services.profile.preferences.initials
        self._initials = [c if c in LETTERS else "A" for c in initials.ljust(3)[:3]]
        self._better = view.run.better_way()
        self.memory.focus = "Letter 1"
        view.effects.clear()
        file.finish(self._saved.score(initials))
        services.jobs.start(lambda _: file.save())

    def close(self) -> None:
        initials = "".join(self._initials)
        self._file.finish(self._saved.score(initials))
        self._file.save()
        self.services.profile.set_preferences(initials=initials)

    def draw(self, ui: Ui) -> None:
        body = ui.screen.inset(theme.MARGIN)
        self._draw_score(ui, ui.panel(body.cut_right(330, theme.MARGIN)))
        self._draw_battery(ui, ui.panel(body.cut_bottom(120)))
        caption = body.cut_bottom(24)
        self._view.frame(ui, body)
        self._view.draw(ui, moving=False)
        if self._better:
            self._view.draw_way(ui.surface, self._better, theme.MINT)
            trip = words.trip(len(self._better) - 1, GEMS[self._run.maze[self._better[-1]]])
            ui.text(
                f"The dotted way was open, and paid {trip}.",
                caption,
                theme.STRONG,
                theme.MINT,
                "centre",
            )

    def _draw_battery(self, ui: Ui, box: Box) -> None:
        ui.text("THE BATTERY, WAVE BY WAVE", box.cut_top(14, 6), theme.CAPTION, theme.MUTED)
        shares = [1.0, *self._run.ledger.charges]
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

    def _draw_score(self, ui: Ui, box: Box) -> None:
        run, ledger = self._run, self._run.ledger
        done = ui.button("Done", box.cut_bottom(40), primary=True, key=pygame.K_RETURN)
        self._draw_initials(ui, box.cut_bottom(104).middle(190))
        names = [score.name for score in self._file.scores]
        prompt = "Your initials:"
        if self._saved.name in names:
            prompt = f"Number {names.index(self._saved.name) + 1} in the table! {prompt}"
        ui.text(prompt, box.cut_bottom(22), theme.STRONG, align="centre")
        with ui.column(box, "score"):
            ui.text("Game over", ui.row(30, 2), theme.TITLE.sized(24), theme.TERRACOTTA, "centre")
            ui.text(f"{run.points:,}", ui.row(36, 2), theme.TITLE.sized(24), theme.AMBER, "centre")
            lasted = f"{words.clock(run.tick)}, wave {run.wave}, seed {run.seed}"
            ui.label(lasted, theme.BODY, theme.MUTED, "centre")
            ui.note(words.lesson(ledger) if run.over else words.ENDED, theme.AMBER, "warning")
            for title, figure in (
                ("Doors and gems taken", ledger.taken),
                ("Good ones missed", ledger.missed),
                ("Charge spent on light", ledger.light),
                ("Charge lost in falls", ledger.falls),
            ):
                row = ui.row(20, 2)
                ui.text(whole(figure), row.cut_right(80), theme.FIGURE, align="right")
                ui.text(title, row, theme.BODY.sized(14), theme.MUTED)
        if done or ui.key(pygame.K_ESCAPE):
            self.pop()

    def _draw_initials(self, ui: Ui, box: Box) -> None:
        typed, after = ui.typed(box).upper()[-1:], None
        if typed:
            ui.input.key = None
        for n, column in enumerate(box.columns(1, 1, 1)):
            up, down = column.cut_top(24, 4), column.cut_bottom(24, 4)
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
