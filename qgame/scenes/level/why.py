"""Why a try won: its board beside that of the same try without one part."""

from functools import partial

import pygame

from qgame.board.pieces import piece_art
from qgame.board.skins import SKINS
from qgame.learning.settings import Settings
from qgame.levels.debrief import Debrief
from qgame.levels.judge import SQUAD_SIZE
from qgame.levels.why import contrasts, most_telling
from qgame.scenes.level import fork_chart, timeline
from qgame.scenes.level.tray import STAR_COLOURS
from qgame.scenes.level.why_pane import LEFT_OUT, Pane, draw_key
from qgame.scenes.shared import chrome
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.text import why as words
from qgame.ui import theme
from qgame.ui.layout import Box, around
from qgame.ui.widgets import Ui

WORDS = theme.Style(theme.BODY.file, 14, 1.3)
KEY, CAPTION = 26, 98
TAB = theme.LABEL.sized(13)
NOTE = theme.SMALL.sized(12)
TAB_WIDTH, GUTTER, TITLE, LESSON_WIDTH = 150, 16, 24, 820
NARROW_TAB = 68  # A narrower one has room only for figures.
CHARTED = 520  # Units of height, from which there is room for the charts.
SECONDS = 12.0  # For a replay of the whole try.
LEAD = 0.08  # Of the try: a replay starts so long before the two part.


class Why(Scene):
    SMALLEST = theme.SNUG_SCREEN
    KEYS = (
        ("1 to 9, W", "Choose what to leave out"),
        ("Space", "Replay both, or pause"),
        ("S", "The end"),
    )

    def __init__(self, services: Services, won: Debrief, lost: Settings | None, skin: str) -> None:
        super().__init__(services)
        self._won, self._skin, self._episodes = won, skin, won.level.rules.episodes
        self._job = services.jobs.start(partial(contrasts, won, lost))
        self.chosen, self._lost = 0, lost
        self.panes: list[Pane] = []
        self._clock: float | None = None  # In episodes, unless the boards show the end.
        self._playing = False

    @property
    def busy(self) -> bool:
        return self._clock is not None or not self.services.profile.preferences.reduced_motion

    def close(self) -> None:
        self._job.cancel()
        for pane in self.panes:
            pane.stop()

    def update(self, seconds: float) -> None:
        if self._job.done and self._job.result and not self.panes:
            self._choose(most_telling(self._job.result, self._lost))
        caught_up = all(
            pane.episode + 0.02 * self._episodes >= (self._clock or 0) for pane in self.panes
        )
        if self._playing and self._clock is not None and caught_up:
            self._go_to(self._clock + seconds * self._episodes / SECONDS)
        for pane in self.panes:
            pane.update(seconds)

    def draw(self, ui: Ui) -> None:
        ui.fill(ui.screen, SKINS[self._skin].backdrop, 0)
        bar, body = chrome.page(ui, self, "Why it won")
        if not self.panes:
            unaided = self._job.done and not self._job.result  # It may have ended since `update`.
            note = "It wins with nothing from you." if unaided else "Taking your try apart…"
            ui.text(note, body, theme.BODY, theme.MUTED, "centre")
            if not unaided:
                x, y = body.centre
                ui.bar(around((x, y + 26), 220, 6), self._job.work.progress)
            return
        self._draw_transport(ui, bar)
        self._draw_tabs(ui, body.cut_top(40, 10))
        contrast = self._job.result[self.chosen]
        told = words.won_words(contrast), words.other_words(contrast)
        world, half = self._won.level.world, (body.w - GUTTER) / 2
        height = max(sum(_heights(ui, lines, half - 24)) for lines in told) + 16
        height = max(height, min(CAPTION, 0.16 * body.h))  # So that the boards seldom move.
        lesson, width = self._won.level.rules.lesson, min(body.w, LESSON_WIDTH)
        needed = half * world.height / world.width + TITLE + timeline.HEIGHT + height + 24
        span = fork_chart.span_of((contrast.won, contrast.other)) if body.h >= CHARTED else None
        needed += (fork_chart.HEIGHT + 4) * bool(span)
        if needed + (below := ui.paragraph_height(lesson, width, WORDS)) <= body.h:
            ui.paragraph(lesson, body.cut_bottom(below).middle(width), WORDS, theme.MUTED, "centre")
        columns = body.columns(1, 1, gap=GUTTER)
        titles = "Your try", words.other_title(contrast)
        for pane, box, title, lines in zip(self.panes, columns, titles, told, strict=True):
            self._draw_title(ui, box.cut_top(TITLE, 2), title, pane.side.result)
            caption = box.cut_bottom(height, 6)
            ui.fill(caption, theme.PANEL, 12)
            _draw_lines(ui, caption.inset(12, 8), lines)
            self._draw_timeline(ui, box.cut_bottom(timeline.HEIGHT, 2), pane, title)
            if span:
                chart = box.cut_bottom(fork_chart.HEIGHT, 4).inset(4, 0)
                fork_chart.draw_fork_chart(ui, chart, pane.side, span)
            pane.draw(ui, box, contrast)
        self._draw_letters(ui)

    def _draw_letters(self, ui: Ui) -> None:
        """On the winning board, for each other part. A click chooses it."""
        board, chosen = self.panes[0].board.live_board, self._job.result[self.chosen].part
        world = self._won.level.world
        for n, part in enumerate(one.part for one in self._job.result):
            if (
                part
                and part.places
                and not part.retimed
                and not (chosen and chosen.places == part.places)
            ):
                cell = board.units(ui, board.camera.rect_of(world.cell(part.places[0])))
                letter = words.part_letter(part, n)
                tag = around(
                    (cell.right - 2, cell.y + 2), max(16, ui.measure(letter, NOTE) + 6), 16
                )
                ui.fill(tag, LEFT_OUT, 8)
                ui.text(letter, tag, TAB.sized(11.5), theme.GROUND, "centre")
                if tag.inset(-4).holds(ui.input.mouse) and ui.input.pressed:
                    self._choose(n)

    def _choose(self, number: int) -> None:
        for pane in self.panes:
            pane.stop()
        contrast, self.chosen = self._job.result[number], number
        self.panes = [
            Pane(self.services, side, self._skin) for side in (contrast.won, contrast.other)
        ]
        self._clock, self._playing = None, False

    def _go_to(self, episode: float) -> None:
        self._clock = max(1.0, episode) if episode < self._episodes - 1 else None
        self._playing &= self._clock is not None
        for pane in self.panes:
            if self._clock is None:
                pane.show_end()
            else:
                pane.go_to(int(self._clock))

    def _draw_transport(self, ui: Ui, bar: Box) -> None:
        if ui.button(
            "The end",
            bar.cut_right(100),
            icon="skip",
            key=pygame.K_s,
            enabled=self._clock is not None,
        ):
            self._go_to(self._episodes)
        label = "Pause" if self._playing else "Replay both" if self._clock is None else "Go on"
        icon = "pause" if self._playing else "play"
        if ui.button(label, bar.cut_right(130), icon=icon, name="Replay", key=pygame.K_SPACE):
            if self._clock is None:
                turn = self._job.result[self.chosen].turn % self._episodes
                self._go_to(turn - LEAD * self._episodes)
            self._playing = not self._playing
        note = words.method_words(self._job.result[self.chosen])
        note = note if self._clock is None else f"Episode {int(self._clock)} of {self._episodes}"
        if ui.measure(note, theme.SMALL) <= bar.w:
            ui.text(note, bar, theme.SMALL, theme.MUTED)

    def _draw_tabs(self, ui: Ui, box: Box) -> None:
        found = self._job.result
        row = box.middle(min(box.w, TAB_WIDTH * len(found)))
        chosen = (self.chosen + 1) % len(found) if ui.key(pygame.K_w) else None
        for n, (one, tab) in enumerate(
            zip(found, row.columns(*[1] * len(found), gap=6), strict=True)
        ):
            key = pygame.K_1 + n if n < 9 else None
            tip = ", ".join(words.tab_words(one, n, brief=False)) * (tab.w < NARROW_TAB)
            widget = ui.interact(f"Part {n + 1}", tab, key=key, tip=tip)
            ui.plate(widget, theme.RAISED, n == self.chosen)
            chosen = n if widget.clicked else chosen
            inside, result = tab.inset(6, 3), one.other.result
            if one.part and one.part.knob in result.level.rules.pieces and tab.w > 120:
                ui.picture(piece_art(one.part.knob, ui.px(24)), inside.cut_left(24, 2).centre)
            top, bottom = inside.rows(2, 0)
            name, share = words.tab_words(one, n, brief=top.w < 104)
            if tip:
                name, share = str(n + 1), str(round(result.verdict.share * SQUAD_SIZE))
            ui.text(name, top, TAB, theme.TEXT, "centre")
            ui.text(share, bottom, NOTE, STAR_COLOURS[result.verdict.stars], "centre")
        if chosen is not None:
            self._choose(chosen)

    @staticmethod
    def _draw_title(ui: Ui, box: Box, title: str, result: Debrief) -> None:
        box = box.inset(8, 0)
        ui.stars(box.cut_right(56, 6), result.verdict.stars, 16)
        count = f"{round(result.verdict.share * SQUAD_SIZE)} succeed"
        ink = STAR_COLOURS[result.verdict.stars]
        ui.text(count, box.cut_right(ui.measure(count, theme.STRONG)), theme.STRONG, ink)
        ui.text(title, box, theme.STRONG)

    def _draw_timeline(self, ui: Ui, box: Box, pane: Pane, name: str) -> None:
        box = box.inset(4, 0)
        pane.timeline.draw(ui, box, pane.side.result.last)
        if self._clock is not None:
            pane.timeline.mark(ui, int(self._clock))
        points = [stage.first for stage in pane.side.result.last.stages] or [0]
        if (
            episode := pane.timeline.pick(ui, box, points, f"Timeline: {name}", "Show")
        ) is not None:
            self._playing = False
            self._go_to(episode)


def _heights(ui: Ui, lines: list[words.Line], width: float) -> list[float]:
    return [ui.paragraph_height(text, width - KEY, WORDS) + 2 for _, text in lines]


def _draw_lines(ui: Ui, box: Box, lines: list[words.Line]) -> None:
    for (key, text), height in zip(lines, _heights(ui, lines, box.w), strict=True):
        row = box.cut_top(height, 0)
        sample = row.cut_left(KEY - 8, 8).cut_top(WORDS.size * WORDS.leading)
        if key:
            draw_key(ui, sample, key)
        ui.paragraph(text, row, WORDS)
