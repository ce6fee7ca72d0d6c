"""Before a run: the rules, the seed, the high scores, and a run that is waiting."""

import secrets
from collections.abc import Sequence
from datetime import date

import pygame

from qgame.base.limits import InputError, checked
from qgame.endless.earlier_rules import RULES_OF_2_1, RULES_OF_2_3, RULES_OF_2_4
from qgame.endless.economy import AGENTS
from qgame.endless.inputs import Input
from qgame.endless.rules import RULES, Rules
from qgame.endless.run import Run
from qgame.scenes.endless.play import EndlessPlay
from qgame.scenes.shared import chrome
from qgame.scenes.shared.dialogs import Dialog, Prompt
from qgame.scenes.shared.jobs import Job
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.storage.endless_file import PLAYABLE, SCORES_KEPT, EndlessFile, HighScore, SavedRun
from qgame.text import endless as words
from qgame.text.basics import whole
from qgame.text.settings import HOLD_OPTION
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

POINTERS = (
    (
        "bolt",
        theme.MINT,
        f"Your {AGENTS} robots run to a gem. What they earn charges the battery. "
        "Fill it to win a backup.",
    ),
    ("inspect", theme.VIOLET, "In your light they move at random. Show them better ways."),
    (
        "star",
        theme.PINK,
        "Each shortcut, richer gem or spare way that you teach adds to a streak, which "
        "multiplies your points.",
    ),
    (
        "warning",
        theme.RED,
        "Traps and bait in your light lower it. The battery drains ever faster.",
    ),
    ("pencil", theme.AMBER, "From wave 2, spend charge to dig shortcuts of your own."),
)
TODAY = RULES.name
TABLES = {
    TODAY: "High scores",
    RULES_OF_2_4.name: "From 2.4, 2.5",
    RULES_OF_2_3.name: "From 2.3",
    RULES_OF_2_1.name: "From 2.1, 2.2",
    "2.0": "From 2.0",
    "1.0": "From 1.0",
}


class EndlessStart(Scene):
    SMALLEST = theme.SNUG_SCREEN

    def __init__(self, services: Services, seed: int | None = None) -> None:
        super().__init__(services)
        self.seed = _random_seed() if seed is None else seed
        self._file = EndlessFile(services.folder, services.profile.notices)
        self._loading: tuple[SavedRun, Job[Run]] | None = None
        self._table = TODAY
        if self._file.has_unreadable_run:
            services.profile.notices.append(words.UNREADABLE_RUN)
        if old := self._file.enter_run_of_2_0(services.profile.preferences.initials):
            self._table = "2.0"
            services.profile.notices.append(words.run_of_2_0(old.points, old.ticks))
            services.jobs.start(lambda _: self._file.save())

    def close(self) -> None:
        if self._loading:
            self._loading[1].cancel()

    def draw(self, ui: Ui) -> None:
        _, body = chrome.page(ui, self, "Endless")
        side = chrome.side_panel(ui, body)
        self._draw_starts(ui, side)
        with ui.column(side, "rules"):
            for icon, colour, rule in POINTERS:
                ui.note(rule, colour, icon)
            ui.caption("Seed: the same one gives the same maze")
            seed, dice, today = ui.row().columns(1.3, 1.2, 1)
            if ui.button(str(self.seed), seed, icon="pencil", name="Seed", tip="Type a seed"):
                self.push(Prompt(self.services, "Play a seed", "Use", "", self._type_seed, "Seed"))
            if ui.button("New seed", dice, icon="dice"):
                self.seed = _random_seed()
            if ui.button("Today", today, icon="clock", tip="Today's date, as a seed"):
                self.seed = int(date.today().strftime("%Y%m%d"))
            profile = self.services.profile
            holds = profile.preferences.hold_to_run
            if ui.toggle(HOLD_OPTION, holds) != holds:
                profile.set_preferences(hold_to_run=not holds)
        self._draw_scores(ui, ui.panel(body).inset(20, 8))
        if self._loading and self._loading[1].done:
            (saved, job), self._loading = self._loading, None
            self._open(saved, job)

    def _draw_starts(self, ui: Ui, side: Box) -> None:
        waiting, ready = self._file.waiting, self._loading is None
        if ui.button(
            "Start a new run" if waiting else "Start", side.cut_bottom(34 if waiting else 44),
            icon="play", primary=not waiting, name="Start", enabled=ready,
            key=None if waiting else pygame.K_RETURN,
            tip="The run that is waiting ends, and keeps its points" if waiting else "",
        ):  # fmt: skip
            self._start(self.seed)
        if waiting and ui.button(
            f"Go on from {words.clock(waiting[0].ticks)}, with {waiting[0].points:,}",
            side.cut_bottom(44),
            icon="play", primary=True, name="Go on", enabled=ready, key=pygame.K_RETURN,
        ):  # fmt: skip
            self._load(*waiting)

    def _start(self, seed: int | None) -> None:
        self.seed = _random_seed() if seed is None else seed
        self._load(SavedRun(secrets.token_hex(8), self.seed, 0, 0, (), RULES.revision), RULES)

    def _load(self, saved: SavedRun, rules: Rules) -> None:
        self._table = rules.name
        inputs = [Input(*one) for one in saved.inputs]
        job = self.services.jobs.start(
            lambda work: Run.replayed(saved.seed, inputs, saved.ticks, rules, work)
        )
        self._loading = (saved, job)

    def _open(self, saved: SavedRun, job: Job[Run]) -> None:
        try:
            if job.result.points != saved.points:
                raise InputError(f"it comes to {job.result.points:,} points, not {saved.points:,}")
        except InputError as error:
            why = f"It does not replay as saved: {error}. A new run puts its points in the table."
            self.push(Dialog(self.services, "That run cannot go on", why))
        else:
            self.push(EndlessPlay(self.services, self._file, saved.name, job.result, self._start))

    def _type_seed(self, text: str) -> None:
        if not text.strip().isdecimal():
            raise InputError("A seed is a whole number, such as 1234.")
        self.seed = int(checked("seed", int(text)))

    def _draw_scores(self, ui: Ui, box: Box) -> None:
        old = self.services.profile.scores
        tables = {
            **{rules.name: _rows_of(self._file.scores(rules)) for rules in PLAYABLE},
            "2.0": _rows_of(self._file.scores_of_2_0),
            "1.0": [(s.initials, whole(s.points), s.worlds, s.seed) for s in old],
        }
        tabs = {
            table: title
            for table, title in TABLES.items()
            if table in (TODAY, self._table) or tables[table]
        }
        if len(tabs) > 1:
            self._table = ui.tabs(
                tabs, self._table, box.cut_top(38).middle(min(box.w, 112 * len(tabs) + 100))
            )
        else:
            title = box.cut_top(44)
            ui.text(TABLES[TODAY], title, theme.TITLE.sized(24), theme.TERRACOTTA, "centre")
        _draw_table(ui, box, "WORLDS" if self._table == "1.0" else "TIME", tables[self._table])


def _rows_of(scores: Sequence[HighScore]) -> Sequence[Sequence[object]]:
    return [(s.initials, whole(s.points), words.clock(s.ticks), s.seed) for s in scores]


def _draw_table(ui: Ui, box: Box, length: str, rows: Sequence[Sequence[object]]) -> None:
    weights, titles = (0.45, 0.8, 2.05, 1.0, 1.75), ("", "NAME", "POINTS", length, "SEED")
    for title, place in zip(titles, box.cut_top(20).columns(*weights), strict=True):
        ui.text(title, place, theme.CAPTION, theme.MUTED, "right")
    for rank, row in enumerate(box.rows(max(SCORES_KEPT, len(rows)), 0)):
        cells, ink = rows[rank] if rank < len(rows) else ("---", 0, "-", "-"), theme.LINE
        if rank < len(rows):
            ink = theme.TEXT if rank else theme.AMBER
        for cell, place in zip((rank + 1, *cells), row.columns(*weights), strict=True):
            ui.text(str(cell), place, theme.TITLE, ink, "right")


def _random_seed() -> int:
    return 1000 + secrets.randbelow(9000)
