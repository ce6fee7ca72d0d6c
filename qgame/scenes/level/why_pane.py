"""One of two tries that are compared: as it ended, or as it stood at some episode."""

from dataclasses import replace
from itertools import pairwise

import pygame

from qgame.board import belief_art
from qgame.board.camera import Camera
from qgame.board.flow import pen
from qgame.board.skins import SKINS
from qgame.levels.contrast import Contrast, Side
from qgame.levels.lessons import TOGETHER, Lesson, Search
from qgame.levels.marks import Marked
from qgame.levels.run import Run, Stretch
from qgame.levels.stays import stays_of
from qgame.scenes.level import timeline
from qgame.scenes.level.callouts import Callouts
from qgame.scenes.level.floor_marks import draw_dotted
from qgame.scenes.level.squad_board import SquadBoard
from qgame.scenes.shared.jobs import Job
from qgame.scenes.shared.services import Services
from qgame.text import why as words
from qgame.text.basics import counted
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.theme import Colour
from qgame.ui.widgets import Ui
from qgame.world.tiles import OFFSETS
from qgame.world.world import Place

MOST_DATED = 3
TAUGHT = theme.mix(theme.MINT, theme.GROUND, 0.15)
SEARCHED = (0x5C, 0xA8, 0xFF)
LEFT_OUT, DETOUR = theme.PINK, theme.CYAN


class Pane:
    def __init__(self, services: Services, side: Side, skin: str) -> None:
        self._jobs, self.side, self.level = services.jobs, side, side.result.level
        self.board = SquadBoard(self.level, skin, None, small=True)
        self._rim = theme.mix(SKINS[skin].accent, theme.GROUND, 0.55)
        self.timeline = timeline.Timeline(self.level)
        self.run: Run | None = None
        self._job: Job[Stretch] | None = None
        self.show_end()

    @property
    def episode(self) -> int:
        return self.run.episode if self.run else self.level.rules.episodes

    def show_end(self) -> None:
        self.stop()
        bare = replace(self.side.result, advice=None, fork=None, marked=Marked((), ()))
        self.board.conclude(bare)
        self.board.stays = []  # The two would number them differently.

    def go_to(self, episode: int) -> None:
        if not self.run or episode < self.run.due:
            self.stop()
            self.run = Run(self.level, self.side.result.settings, False)
            self.board.clear()
        self.run.go_to(episode)

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        self.run, self._job = None, None

    def update(self, seconds: float) -> None:
        self.board.update(seconds)
        if self.run and self._job and self._job.done:
            stretch, self._job = self._job.result, None
            self.run.received(stretch)
            self.board.follow(replace(stretch.snapshot, pioneer=None))
        if self.run and (task := self.run.next_stretch()):
            self._job = self._jobs.start(task)

    def draw(self, ui: Ui, box: Box, contrast: Contrast) -> None:
        board, side, won = self.board, self.side, self.side is contrast.won
        board.counts_falls = bool(side.danger or contrast.spared or contrast.scared)
        rival = contrast.other if won else contrast.won
        camera, detour = board.live_board.camera, contrast.detour
        lessons = [one for one in contrast.lessons if won and one.episode <= self.episode]
        search = contrast.search if won else None
        search = search if search and search.episode <= self.episode else None

        def under_stream() -> None:
            for cell in contrast.scared if won and not self.run else ():
                ui.surface.blit(belief_art.stripes(camera.size), camera.rect_of(cell))
            for lesson in lessons:
                _draw_stretch(ui, camera, lesson.cells, TAUGHT)
            if search:
                _draw_stretch(ui, camera, search.cells, SEARCHED)
            if won and detour and detour.route and detour.first <= self.episode:
                draw_dotted(ui, camera, [detour.route], DETOUR, 1.8)

        lantern = self.run.lantern if self.run else None
        area = board.draw(ui, box, side.result.settings, lantern, self._rim, under_stream)
        board.pointed = camera.cell_at((ui.px(ui.input.mouse[0]), ui.px(ui.input.mouse[1])))
        with ui.clipped(area.inset(-6)):
            if contrast.part:
                _outline(ui, camera, contrast.part.covered, LEFT_OUT)
            _outline(ui, camera, set(map(self.level.world.place, contrast.spared)), theme.RED)
        missed = () if won else contrast.missed[:MOST_DATED]
        for stay in missed:
            board.draw_lantern(ui, stay.place, lit=False)
        if not (contrast.part or self.run):  # Two tries of the player's own differ in their light.
            ours, theirs = (
                {stay.place for stay in stays_of(one.result.settings.lantern, self.episode)}
                for one in (side, rival)
            )
            for place in ours - theirs:
                board.draw_lantern(ui, place, lit=True)
        if board.shows_values_at_pointer:  # They would lie under the cards.
            board.draw_values_at_pointer(ui, box)
        else:
            callouts = Callouts(ui, board.live_board, self.level.world, box)
            if fork := side.fork_after(self.episode):
                visits = side.visits if words.has_more_chances(contrast) else None
                callouts.fork(fork, words.fork_title(side.result, fork, visits))
            self._draw_notes(callouts, lessons, search)
            if contrast.part and words.pads_take_risk_away(contrast):
                cells = [self.level.world.cell(place) for place in contrast.part.places]
                risk = words.risk_words(side.result, cells)
                callouts.note(cells[len(cells) // 2], risk, theme.RED)
            for stay in missed:
                note = f"light {stay.number}: few came"
                callouts.note(self.level.world.cell(stay.place), note, theme.VIOLET)

    def _draw_notes(self, callouts: Callouts, lessons: list[Lesson], search: Search | None) -> None:
        if (danger := self.side.danger) and not self.run:
            callouts.ring(danger.cell)
            callouts.note(danger.cell, counted(round(danger.falls), "fall"), theme.RED)
        if search:
            title, rows = words.search_card(search, self.side.result.settings.initial_q)
            callouts.compare(search.cells[len(search.cells) // 2], title, rows, SEARCHED)
        dated: list[Lesson] = []
        for lesson in sorted(lessons, key=lambda one: -len(one.cells)):
            gaps = (abs(lesson.episode - one.episode) for one in dated)
            if all(gap > TOGETHER * self.level.rules.episodes for gap in gaps):
                dated.append(lesson)
        for lesson in dated[:MOST_DATED]:
            middle = lesson.cells[(len(lesson.cells) - 1) // 2]
            callouts.note(middle, f"most by episode {lesson.episode}", theme.MINT)


def _draw_stretch(ui: Ui, camera: Camera, cells: tuple[int, ...], ink: Colour) -> None:
    margin = 0.7 * pen(camera) - camera.size
    for a, b in pairwise(cells):
        ends = [camera.rect_of(cell).inflate(margin, margin) for cell in (a, b)]
        joined = pygame.Vector2(ends[0].center).distance_to(ends[1].center) < 1.2 * camera.size
        for rect in [ends[0].union(ends[1])] if joined else ends:
            pygame.draw.rect(ui.surface, ink, rect, border_radius=round(pen(camera) / 4))


def _outline(ui: Ui, camera: Camera, places: set[Place], colour: Colour) -> None:
    for ink, width in ((theme.GROUND, 4.5), (colour, 2.5)):
        for row, column in places:
            corners = [(column, row), (column + 1, row), (column + 1, row + 1), (column, row + 1)]
            for (down, across), a, b in zip(
                OFFSETS, corners, [*corners[1:], corners[0]], strict=True
            ):
                if (row + down, column + across) not in places:
                    pygame.draw.line(
                        ui.surface, ink, camera.to_pixels(a), camera.to_pixels(b), ui.px(width)
                    )


def draw_key(ui: Ui, box: Box, key: words.Key) -> None:
    """A small sample of that mark."""
    match key:
        case words.Key.LESSON | words.Key.SEARCH:
            ui.fill(box.middle(height=10), TAUGHT if key == words.Key.LESSON else SEARCHED, 4)
        case words.Key.PART | words.Key.TRAPS:
            ui.outline(box.middle(14, 14), LEFT_OUT if key == words.Key.PART else theme.RED, 2)
        case words.Key.FEAR:
            ui.picture(belief_art.stripes(ui.px(16)), box.centre)
        case words.Key.WALL:
            ui.picture(belief_art.bricks(ui.px(18)), box.centre)
        case words.Key.RING:
            ui.outline(box.middle(16, 16), theme.TEXT, 8)
        case words.Key.DETOUR:
            for third in box.columns(1, 1, 1, gap=0):
                ui.dot(third.centre, 2, DETOUR)
