"""One of two tries that are compared: as it ended, or as it stood at some episode."""

import math
from collections.abc import Collection
from dataclasses import replace
from functools import partial
from itertools import pairwise

import pygame

from qgame.board import belief_art
from qgame.board.camera import Camera
from qgame.board.flow import chevron, lane_colours, pen
from qgame.board.patrols import creature
from qgame.board.skins import SKINS
from qgame.levels.contrast import Contrast, StaleRoad
from qgame.levels.forks import Fork
from qgame.levels.marks import Marked
from qgame.levels.opinion import NO_ARROW
from qgame.levels.parts import Part
from qgame.levels.run import Run, Stretch
from qgame.levels.side import Side
from qgame.levels.stays import stays_of
from qgame.scenes.level import timeline
from qgame.scenes.level.callouts import Callouts
from qgame.scenes.level.crossing_card import draw_crossing
from qgame.scenes.level.floor_marks import draw_arrow, draw_dotted
from qgame.scenes.level.fork_chart import ForkChart, span_of
from qgame.scenes.level.squad_board import Focus, SquadBoard
from qgame.scenes.level.tags import cells_of
from qgame.scenes.shared.jobs import Job
from qgame.scenes.shared.services import Services
from qgame.text import why_captions as words
from qgame.text.basics import counted
from qgame.text.why import fork_title, other_title
from qgame.text.why_captions import Key
from qgame.ui import theme
from qgame.ui.layout import Box, around
from qgame.ui.theme import Colour
from qgame.ui.widgets import Ui
from qgame.world.tiles import OFFSETS, Kind
from qgame.world.world import Place

ZOOM = 2.0
NUMBER = theme.LABEL.sized(11.5)
TAUGHT = theme.mix(theme.MINT, theme.GROUND, 0.15)
SEARCHED = (0x5C, 0xA8, 0xFF)
STALE = (0xC8, 0x8C, 0x5A)
STRETCHES = {Key.LESSON: TAUGHT, Key.SEARCH: SEARCHED, Key.STALE: STALE}
LEFT_OUT, DETOUR = theme.PINK, theme.CYAN


class Pane:
    """It draws only the marks that its `lines` explain."""

    def __init__(self, services: Services, contrast: Contrast, won: bool, skin: str) -> None:
        side = self.side = contrast.won if won else contrast.other
        self._jobs, self._contrast, self.level = services.jobs, contrast, side.result.level
        self.lines = words.won_words(contrast) if won else words.other_words(contrast)
        self.title = "Your try" if won else other_title(contrast)
        self._won, self._keys = won, {key for key, _ in self.lines}
        self.board = SquadBoard(self.level, skin, None, small=True)
        walls = contrast.walls_of(side) if Key.WALL in self._keys else ()
        self.board.focus = Focus(
            bool(side.danger or contrast.spared),
            _timed_doors(contrast),
            walls,
            frost=not (contrast.spared and contrast.strange_ground),
        )
        self._strange = contrast.strange_ground if Key.TRAPS in self._keys and not won else []
        self._feared = contrast.feared_by_the_others if Key.MORE_FEAR in self._keys else []
        safe = side.route_in_danger if contrast.had_left_the_danger else None
        self._safe_way = (contrast.bypass or (safe.cells if safe else ())) if won else ()
        turn = contrast.wrong_turn
        stale = contrast.stale_road if turn is None else StaleRoad((turn, turn), 0, turn)
        self._stale = stale if Key.STALE in self._keys else None
        self._rim = theme.mix(SKINS[skin].accent, theme.GROUND, 0.55)
        self._outlined = contrast.part.covered if contrast.part else set()
        self.missed = contrast.missed[: Key.MISSED in self._keys]
        on_board = filter(self.level.world.holds, self._outlined)
        searched = contrast.search.cells if contrast.search else ()
        self._in_view = frozenset((*map(self.level.world.cell, on_board), *searched))
        self._own_lights = set() if contrast.part else _own_lights(contrast, side)
        self.timeline = timeline.Timeline(self.level)
        span = span_of((contrast.won, contrast.other))
        risk_decides = contrast.won.brink or contrast.won.crossing  # The values barely differ.
        self.chart = (
            ForkChart(side, span, contrast.overtaking) if span and not risk_decides else None
        )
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

    def draw(self, ui: Ui, box: Box, zoomed: bool, previewed: Part | None) -> None:
        board, side, contrast = self.board, self.side, self._contrast
        camera, world = board.live_board.camera, self.level.world
        self._aim(camera, zoomed)
        lantern = self.run.lantern if self.run else None
        under_stream = partial(self._draw_floor, ui, camera)
        with ui.clipped(box):
            area = board.draw(ui, box, side.result.settings, lantern, self._rim, under_stream)
        board.pointed = camera.cell_at((ui.px(ui.input.mouse[0]), ui.px(ui.input.mouse[1])))
        with ui.clipped(area.inset(-6)):
            draw_dotted(ui, camera, [self._safe_way], DETOUR, 1.8)  # A band may run along it.
            _outline(ui, camera, self._outlined, LEFT_OUT)
            _outline(ui, camera, set(map(world.place, contrast.spared)), theme.RED)
            _outline(ui, camera, set(map(world.place, self._feared)), theme.ORANGE)
            _outline(ui, camera, previewed.covered if previewed else set(), theme.TEXT)
            for stay in self.missed:
                board.draw_lantern(ui, stay.place, lit=False)
            for place in () if self.run else self._own_lights:
                board.draw_lantern(ui, place, lit=True)
            for cell, way in side.brink.slips if side.brink else ():
                _draw_slip(ui, camera.rect_of(cell), way)
        if board.shows_values_at_pointer:  # They would lie under the cards.
            board.draw_values_at_pointer(ui, box)
        else:
            with ui.clipped(box):
                self._draw_cards(ui, Callouts(ui, board.live_board, world, box, self._in_view))

    def number(self, ui: Ui, place: Place, number: str) -> None:
        """Of a stop of the lantern, or the letter of a piece."""
        board = self.board.live_board
        rect = board.camera.rect_of(self.level.world.cell(place))
        if board.camera.board.contains(rect):
            cell = board.units(ui, rect)
            tag = around((cell.right, cell.y), max(16, ui.measure(number, NUMBER) + 6), 16)
            ui.fill(tag, theme.VIOLET, 8)
            ui.text(number, tag, NUMBER, theme.GROUND, "centre")

    def _aim(self, camera: Camera, zoomed: bool) -> None:
        if zoomed and (cell := self._contrast.crux) is not None:
            camera.zoom = ZOOM
            (x, y), middle = camera.rect_of(cell).center, camera.viewport.center
            camera.pan((middle[0] - x, middle[1] - y))
        else:
            camera.zoom = 1.0

    def _draw_floor(self, ui: Ui, camera: Camera) -> None:
        contrast, keys = self._contrast, self._keys
        for cell in contrast.scared if self._won and not self.run else ():
            ui.surface.blit(belief_art.stripes(camera.size), camera.rect_of(cell))
        for cell in self._strange:
            ui.surface.fill(
                theme.mix(
                    lane_colours(self.level.world)[contrast.strange_keys or 0], theme.GROUND, 0.55
                ),
                camera.rect_of(cell).inflate([-camera.size // 6] * 2),
            )
        lessons = [contrast.early_lesson] if contrast.early_lesson else contrast.lessons
        for lesson in lessons if Key.LESSON in keys else ():
            if lesson.episode <= self.episode:
                _draw_stretch(ui, camera, lesson.cells, TAUGHT)
        search, detour = contrast.search, contrast.detour
        if Key.SEARCH in keys and search and search.episode <= self.episode:
            _draw_stretch(ui, camera, search.cells, SEARCHED)
        if self._stale and not self.run:
            _draw_stretch(ui, camera, self._stale.cells, STALE)
        took_detour = detour and detour.first <= self.episode and not self._safe_way
        if Key.DETOUR in keys and took_detour and detour and detour.route:
            draw_dotted(ui, camera, [detour.route.cells], DETOUR, 1.8)

    def _draw_cards(self, ui: Ui, callouts: Callouts) -> None:
        side, part = self.side, self._contrast.part
        if side.crossing:
            draw_crossing(ui, callouts, side.crossing)
        elif fork := side.fork_after(self.episode):
            callouts.fork(fork, fork_title(side.result, fork))
            if self._contrast.has_more_chances:
                callouts.note(fork.cell, words.visits_words(side.visits), theme.VIOLET)
        if self._strange and not self.run:
            cell = self._strange[len(self._strange) // 2]
            callouts.note(cell, words.holding(self._contrast).capitalize(), theme.TEXT)
        if self._stale and not self.run:
            cell, opinion = self._stale.worst, side.result.last.opinion
            if opinion.arrows[cell] != NO_ARROW:
                draw_arrow(ui, self.board.live_board.camera, cell, opinion.arrows[cell], True)
            callouts.note(cell, f"Worth {theme.figure(opinion.values[cell])} here", theme.TEXT)
        if side.danger and not self.run:
            if (leap := side.danger.leap) and leap.taken.onto == Kind.CLIFF:
                _draw_leap(ui, self.board.live_board.camera, leap, self.level.world.start)
            if side.danger.choice:
                callouts.fork(side.danger.choice, "Their values")
            else:
                callouts.ring(side.danger.cell)
            visits = words.visits_words(side.danger.visits)
            falls = counted(round(side.danger.falls), "fall")
            callouts.note(side.danger.cell, visits if self._contrast.bypass else falls, theme.RED)
        if side.brink and part:
            cell = self.level.world.cell(part.places[len(part.places) // 2])
            ink = theme.RED if side.brink.risk else theme.MINT
            callouts.note(cell, words.brink_words(side.brink), ink)


def _timed_doors(contrast: Contrast) -> Collection[int]:
    """Those whose times are in question, unless the ring would cover them."""
    part, early = contrast.part, contrast.early_lesson
    world, crux = contrast.won.result.level.world, contrast.crux
    opening = {early.needed_from if early else 0, contrast.door_met_searching} - {0}
    if part and part.is_sooner and len(world.door_changes) > 1:
        opening = set(world.door_changes)

    def is_timed(door: int) -> bool:
        tile = world.tile(door)
        opens = tile.opens_at in opening and door in contrast.route.cells
        clear = crux is None or math.dist(world.place(door), world.place(crux)) > 1
        shuts = bool(tile.closes_at) and tile.closes_at in (
            contrast.fallback_from,
            contrast.door_unmet,
        )
        return clear and (opens or shuts)

    return set(filter(is_timed, cells_of(world, Kind.DOOR)))


def _own_lights(contrast: Contrast, side: Side) -> set[Place]:
    """Where the lantern stood in this try alone."""
    ours, theirs = (
        {stay.place for stay in stays_of(one.result.settings.lantern, one.result.last.episode)}
        for one in (side, contrast.other if side is contrast.won else contrast.won)
    )
    return ours - theirs


def _draw_slip(ui: Ui, rect: pygame.Rect, way: int) -> None:
    """An arrow from the middle of a cell, over its edge."""
    towards = pygame.Vector2(OFFSETS[way][::-1])
    tip = rect.center + towards * rect.w * 0.42
    for grow, ink in ((2, theme.GROUND), (0, theme.RED)):
        start = rect.center - towards * rect.w * 0.2
        pygame.draw.line(ui.surface, ink, start, tip, ui.px(3 + 1.5 * grow))
        chevron(ui.surface, tip, towards, 0.24 * rect.w + ui.px(1.5 * grow), ink)


def _draw_leap(ui: Ui, camera: Camera, leap: Fork, start: int) -> None:
    """A dotted arc from the cliff to where it puts a robot down."""
    edge, end = (pygame.Vector2(camera.rect_of(cell).center) for cell in (leap.cell, start))
    cliff = edge + pygame.Vector2(OFFSETS[leap.taken.way][::-1]) * camera.size
    dots = max(2, round(3 * cliff.distance_to(end) / camera.size))
    for n in range(dots + 1):
        sag = (0, 1.2 * camera.size * math.sin(math.pi * n / dots))
        pygame.draw.aacircle(ui.surface, theme.ORANGE, cliff.lerp(end, n / dots) + sag, ui.px(2.5))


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


def draw_key(ui: Ui, box: Box, key: Key) -> None:
    """A small sample of that mark."""
    match key:
        case Key.LESSON | Key.SEARCH | Key.STALE:
            ui.fill(box.middle(height=10), STRETCHES[key], 4)
        case Key.PART | Key.TRAPS:
            ui.outline(box.middle(14, 14), LEFT_OUT if key == Key.PART else theme.RED, 2)
        case Key.FEAR:
            ui.picture(belief_art.stripes(ui.px(16)), box.centre)
        case Key.WALL:
            ui.picture(belief_art.bricks(ui.px(18)), box.centre)
        case Key.RING:
            ui.outline(box.middle(16, 16), theme.TEXT, 8)
        case Key.PATROL:
            ui.picture(creature(ui.px(20)), box.centre)
        case Key.SLIP:
            _draw_slip(ui, ui.pixels(box.middle(16, 16)), 2)
        case Key.MISSED:
            ui.outline(box.middle(14, 14), theme.VIOLET, 2)
        case Key.MORE_FEAR:
            ui.outline(box.middle(14, 14), theme.ORANGE, 2)
        case Key.DETOUR | Key.LEAP:
            for third in box.columns(1, 1, 1, gap=0):
                ui.dot(third.centre, 2, DETOUR if key == Key.DETOUR else theme.ORANGE)
