"""Why a try won: its board beside that of the same try without one part."""

from functools import partial

import pygame

from qgame.board.pieces import piece_art
from qgame.board.skins import SKINS
from qgame.learning.settings import Settings
from qgame.levels.debrief import Debrief
from qgame.levels.judge import SQUAD_SIZE
from qgame.levels.parts import Part
from qgame.levels.why import contrasts
from qgame.scenes.level import fork_chart, timeline
from qgame.scenes.level.tray import STAR_COLOURS
from qgame.scenes.level.why_pane import Pane, draw_key
from qgame.scenes.shared import chrome
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.text import why as words
from qgame.text.why_captions import Line
from qgame.ui import theme
from qgame.ui.layout import Box, around
from qgame.ui.widgets import Ui
from qgame.world.world import Place

WORDS = theme.Style(theme.BODY.file, 14, 1.3)
KEY, CAPTION = 26, 77
TAB = theme.LABEL.sized(13)
NOTE, SMALLEST_NOTE = theme.SMALL.sized(12), theme.SMALL.sized(11)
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
        ("Z", "Zoom in on where they differ"),
    )

    def __init__(
        self,
        services: Services,
        won: Debrief,
        lost: Settings | None,
        skin: str,
        tempting: Settings | None = None,
    ) -> None:
        super().__init__(services)
        self._won, self._skin, self._episodes = won, skin, won.level.rules.episodes
        self._job = services.jobs.start(partial(contrasts, won, lost, tempting=tempting))
        self.chosen, self.zoomed = 0, False
        self._tabs: list[list[tuple[str, str]]] = []  # The words of each, in full and in brief.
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
            found = self._job.result
            self._tabs = [[words.tab_words(one, found, b) for b in (False, True)] for one in found]
            self._choose(0)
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
        previewed = self._draw_tabs(ui, body.cut_top(40, 10))
        world, half = self._won.level.world, (body.w - GUTTER) / 2
        height = max(sum(_heights(ui, pane.lines, half - 24)) for pane in self.panes) + 16
        height = max(height, min(CAPTION, 0.16 * body.h))  # So that the boards seldom move.
        lesson, width = self._won.level.rules.lesson, min(body.w, LESSON_WIDTH)
        needed = half * world.height / world.width + TITLE + timeline.HEIGHT + height + 24
        charted = body.h >= CHARTED and bool(self.panes[0].chart)
        needed += (fork_chart.HEIGHT + 4) * charted
        if needed + (below := ui.paragraph_height(lesson, width, WORDS)) <= body.h:
            ui.paragraph(lesson, body.cut_bottom(below).middle(width), WORDS, theme.MUTED, "centre")
        for pane, box in zip(self.panes, body.columns(1, 1, gap=GUTTER), strict=True):
            self._draw_title(ui, box.cut_top(TITLE, 2), pane.title, pane.side.result)
            caption = box.cut_bottom(height, 6)
            ui.fill(caption, theme.PANEL, 12)
            _draw_lines(ui, caption.inset(12, 8), pane.lines)
            self._draw_timeline(ui, box.cut_bottom(timeline.HEIGHT, 2), pane)
            if charted and pane.chart:
                pane.chart.draw(ui, box.cut_bottom(fork_chart.HEIGHT, 4).inset(4, 0))
            pane.draw(ui, box, self.zoomed, previewed)
        self._number_lights(ui)
        self._letter_pieces(ui)
        if ui.input.pressed and (cell := self.panes[0].board.pointed) is not None:
            self._choose_at(world.place(cell))

    def _number_lights(self, ui: Ui) -> None:
        """Where the lantern's order is in question."""
        (won, other), chosen = self.panes, self._job.result[self.chosen].part
        lights = {one.part.whole for one in self._job.result if one.part and one.part.stays}
        for part in lights if chosen and chosen.stays and len(lights) > 1 else ():
            won.number(ui, part.places[0], words.light_numbers(part))
        for stay in other.missed:
            other.number(ui, stay.place, str(stay.number))

    def _letter_pieces(self, ui: Ui) -> None:
        """As their tabs name them."""
        found = self._job.result
        pieces = words.lettered(found)
        for part in pieces if len(pieces) > 1 else ():
            self.panes[0].number(ui, part.places[0], words.letter_of(part, found))

    def _choose_at(self, place: Place) -> None:
        """The first tab of the piece that is there, unless the chosen one is about it."""
        parts = [one.part for one in self._job.result]
        there = [n for n, part in enumerate(parts) if part and place in part.places]
        if there and self.chosen not in there:
            self._choose(there[0])

    def _choose(self, number: int) -> None:
        for pane in self.panes:
            pane.stop()
        contrast, self.chosen = self._job.result[number], number
        self.panes = [Pane(self.services, contrast, won, self._skin) for won in (True, False)]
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
        if self.zoomed or self.panes[0].board.live_board.camera.can_zoom:
            box, crux = bar.cut_right(90), self._job.result[self.chosen].crux
            self.zoomed ^= ui.button(
                "Zoom",
                box,
                icon="inspect",
                key=pygame.K_z,
                chosen=self.zoomed,
                enabled=crux is not None,
            )
        note = words.method_words(self._job.result[self.chosen])
        note = note if self._clock is None else f"Episode {int(self._clock)} of {self._episodes}"
        if ui.measure(note, theme.SMALL) <= bar.w:
            ui.text(note, bar, theme.SMALL, theme.MUTED)

    def _draw_tabs(self, ui: Ui, box: Box) -> Part | None:
        """Returns the part of another tab that is pointed at."""
        found, pointed = self._job.result, None
        row = box.middle(min(box.w, TAB_WIDTH * len(found)))
        chosen = (self.chosen + 1) % len(found) if ui.key(pygame.K_w) else None
        for n, (one, tab) in enumerate(
            zip(found, row.columns(*[1] * len(found), gap=6), strict=True)
        ):
            key = pygame.K_1 + n if n < 9 else None
            tip = ", ".join(self._tabs[n][0]) * (tab.w < NARROW_TAB)
            widget = ui.interact(f"Part {n + 1}", tab, key=key, tip=tip)
            ui.plate(widget, theme.RAISED, n == self.chosen)
            chosen = n if widget.clicked else chosen
            pointed = one.part if widget.hovered and n != self.chosen else pointed
            inside, result = tab.inset(6, 3), one.other.result
            if one.part and one.part.knob in result.level.rules.pieces and tab.w > 120:
                ui.picture(piece_art(one.part.knob, ui.px(24)), inside.cut_left(24, 2).centre)
            top, bottom = inside.rows(2, 0)
            name, share = self._tabs[n][ui.measure(self._tabs[n][0][1], SMALLEST_NOTE) > top.w]
            if tip:
                name, share = str(n + 1), str(round(result.verdict.share * SQUAD_SIZE))
            ui.text(name, top, TAB, theme.TEXT, "centre")
            ui.text(share, bottom, NOTE, STAR_COLOURS[result.verdict.stars], "centre")
        if chosen is not None:
            self._choose(chosen)
        return pointed

    @staticmethod
    def _draw_title(ui: Ui, box: Box, title: str, result: Debrief) -> None:
        box = box.inset(8, 0)
        ui.stars(box.cut_right(56, 6), result.verdict.stars, 16)
        count = f"{round(result.verdict.share * SQUAD_SIZE)} of {SQUAD_SIZE}"
        ink = STAR_COLOURS[result.verdict.stars]
        ui.text(count, box.cut_right(ui.measure(count, theme.STRONG)), theme.STRONG, ink)
        ui.text(title, box, theme.STRONG)

    def _draw_timeline(self, ui: Ui, box: Box, pane: Pane) -> None:
        box, name = box.inset(4, 0), pane.title
        pane.timeline.draw(ui, box, pane.side.result.last)
        if self._clock is not None:
            pane.timeline.mark(ui, int(self._clock))
        points = [stage.first for stage in pane.side.result.last.stages] or [0]
        if (
            episode := pane.timeline.pick(ui, box, points, f"Timeline: {name}", "Show")
        ) is not None:
            self._playing = False
            self._go_to(episode)


def _heights(ui: Ui, lines: list[Line], width: float) -> list[float]:
    return [ui.paragraph_height(text, width - KEY, WORDS) + 2 for _, text in lines]


def _draw_lines(ui: Ui, box: Box, lines: list[Line]) -> None:
    for (key, text), height in zip(lines, _heights(ui, lines, box.w), strict=True):
        row = box.cut_top(height, 0)
        sample = row.cut_left(KEY - 8, 8).cut_top(WORDS.size * WORDS.leading)
        if key:
            draw_key(ui, sample, key)
        ui.paragraph(text, row, WORDS)
