"""A level's board: the squad as flow, the player's pieces, and the causes of what happened."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pygame

from qgame.board import pieces, shading
from qgame.board.crowd import Crowd
from qgame.board.flow import FlowView, chevron, pen
from qgame.board.live_board import LiveBoard
from qgame.learning.exploration import lantern_places
from qgame.learning.scenario import Scenario
from qgame.learning.settings import Settings
from qgame.learning.views import Step
from qgame.levels.debrief import Debrief
from qgame.levels.snapshot import NO_ARROW, Snapshot
from qgame.ui import theme
from qgame.ui.audio import Audio
from qgame.ui.layout import Box, around
from qgame.ui.theme import Colour
from qgame.ui.widgets import Ui
from qgame.world.states import per_cell, space_of
from qgame.world.tiles import OFFSETS, Kind
from qgame.world.world import Place

STROLL, DASH = 6.0, 13.0  # Cells a second.
PIONEER_SECONDS = 1.6
MOST_MARKS = 300
SMALLEST_MARKED = 14  # Pixels a cell.
LEAST_STAY = 6  # Episodes.
DEADLY = 0.25  # Of the lives.
OLD_ROAD = (0xB4, 0xB8, 0xC8)
ARROW = (0xC9, 0xCD, 0xDE)


class SquadBoard:
    def __init__(self, level: Scenario, skin: str, audio: Audio) -> None:
        self._level, self._world, self._skin = level, level.world, skin
        self.live_board = LiveBoard(level.world.start, audio)
        self.live_board.shows_hero = False
        self.shows_values = False
        self.snapshot: Snapshot | None = None
        self._result: Debrief | None = None
        self._episode = 0  # Whose doors show.
        self._flow, self._crowd = FlowView(), Crowd()
        self._running = False
        self._lit_places: list[Place] = []  # Where the lantern stayed in the last try.

    def clear(self) -> None:
        """For a new run."""
        self.snapshot, self._result, self._episode, self._running = None, None, 0, True
        self._lit_places = []
        self._flow.show(None)
        self._crowd.clear()
        self._crowd.pace = DASH

    def follow(self, snapshot: Snapshot) -> None:
        before, self.snapshot = self.snapshot, snapshot
        self._move_doors(snapshot.episode - 1)
        self._flow.show(snapshot.flow)
        self._crowd.offer(snapshot.paths)
        if before and len(snapshot.routes) > max(1, len(before.routes)):
            self.live_board.sound("shortcut")
            for n, cell in enumerate(snapshot.routes[-1].cells[:60]):
                self.live_board.effects.pulse(cell, theme.AMBER, 0.8, n / 50)
        if snapshot.pioneer and before and not before.pioneer:
            self._send_pioneer(snapshot.pioneer[1].states)

    def conclude(self, result: Debrief, unaided: bool = False) -> None:
        """Before the first try the doors stand as they do at the start, and show their times.

        They stand as they do at the end if the squad's stream would pass through a shut one.
        """
        floor = shading.floor_of(self._world, 0)
        blocked = any(not floor[cell] for cell, _ in result.flow.onward)
        self.snapshot, self._running = result.last, False
        self._result, self._episode = (
            None if unaided else result,
            0 if unaided and not blocked else result.last.episode - 1,
        )
        places = lantern_places(result.settings.lantern, 0, result.last.episode).tolist()
        stays = Counter((row, column) for row, column in places if row >= 0)
        self._lit_places = [place for place, episodes in stays.items() if episodes >= LEAST_STAY]
        self._flow.show(result.flow)
        self._crowd.offer(result.last.paths)
        self._crowd.pace = STROLL

    def celebrate(self) -> None:
        if self._result:
            self.live_board.effects.burst(self._result.best_route.cells[-1], theme.AMBER, 26)

    def update(self, seconds: float) -> None:
        board = self.live_board
        self._flow.update(seconds)
        for step in self._crowd.update(seconds, self._world):
            board.effects.burst(step.entered, theme.RED if step.fell else theme.MINT, 5)
            if self._running and step.fell:
                board.sound("fall")
        board.tick = self._crowd.strides
        board.update(seconds)

    def draw(self, ui: Ui, box: Box, settings: Settings, lantern: Place | None, rim: Colour) -> Box:
        live_board, camera = self.live_board, self.live_board.camera
        clock, marked = (
            0.0 if ui.calm else ui.clock,
            self.snapshot and camera.size >= SMALLEST_MARKED,
        )

        def on_floor() -> None:
            if lantern:
                pieces.draw_lantern(ui.surface, camera, lantern, 1, True, clock)
            for place in self._lit_places:
                pieces.draw_lantern(ui.surface, camera, place, 1, False, clock)
            if not self.shows_values:
                self._draw_old_roads(ui)
                self._flow.draw(ui.surface, camera, ui.calm)
                live_board.uncover_tiles(ui)
            pieces.draw_pieces(ui.surface, camera, settings.sparks, settings.calm, clock)
            if marked and not self.shows_values:
                self._draw_arrows(ui)

        board = live_board.draw(ui, box, self._look(), rim, on_floor)
        with ui.clipped(board.inset(-6)):
            if not self.shows_values and (self._running or not ui.calm):
                self._crowd.draw(ui.surface, camera, ui.ahead)
            if live_board.hero.busy:
                live_board.hero.draw(ui.surface, camera, ui.ahead)
            if self._result and self._result.advice and self._result.advice.cell is not None:
                self._draw_ring(ui, self._result.advice.cell)
            if marked:
                self._draw_counts(ui)
            if marked and not self._running:
                self._draw_door_times(ui)
            if marked and self._result:
                self._draw_causes(ui, self._result, settings)
        return board

    def _look(self) -> shading.Look:
        world, episode = self._world, max(0, self._episode)
        look = shading.bare(world, episode, skin=self._skin)
        if self.shows_values and self.snapshot:
            opinion = self.snapshot.opinion
            values = np.resize(opinion.values, world.states)
            look = shading.shaded(world, episode, np.nan_to_num(values), ~np.isnan(values))
            arrows = (opinion.arrows + shading.FIRM) * (opinion.arrows != NO_ARROW)
            look = replace(look, arrows=arrows * shading.floor_of(world, episode))
        return replace(look, skin=self._skin, labels=False)

    def _draw_old_roads(self, ui: Ui) -> None:
        """Dotted, the routes that the squad once settled on and has since left."""
        camera, routes = self.live_board.camera, self.snapshot.routes[:-1] if self.snapshot else ()
        for a, b in {link for route in routes for link in pairwise(route.cells[:MOST_MARKS])}:
            start, end = (pygame.Vector2(camera.rect_of(cell).center) for cell in (a, b))
            for share in (1 / 3, 2 / 3) * (start.distance_to(end) < 1.5 * camera.size):
                pygame.draw.aacircle(ui.surface, OLD_ROAD, start.lerp(end, share), camera.size / 22)

    def _draw_arrows(self, ui: Ui) -> None:
        """Off the river, the move that most of the squad thinks best."""
        assert self.snapshot
        camera, arrows = self.live_board.camera, self.snapshot.opinion.arrows
        river = self._flow.carries()
        if self._result and self._result.advice and self._result.advice.cell is not None:
            river.add(self._result.advice.cell)  # Its advice may be about the minority.
        for cell in np.flatnonzero(arrows != NO_ARROW)[:MOST_MARKS].tolist():
            tile = self._world.tile(cell)
            bare = tile.kind in (Kind.FLOOR, Kind.DOOR) and not tile.blocks(self._episode)
            if bare and cell not in river:
                centre, way = (
                    pygame.Vector2(camera.rect_of(cell).center),
                    OFFSETS[arrows[cell]][::-1],
                )
                for reach, ink in ((0.13, theme.GROUND), (0.09, ARROW)):
                    chevron(ui.surface, centre, pygame.Vector2(way), pen(camera) * reach, ink)
        for cell, strength in list(self.snapshot.echoes.items())[:MOST_MARKS] * self._running:
            radius = camera.size * (0.1 + 0.25 * strength**0.5)
            pygame.draw.aacircle(ui.surface, theme.CYAN, camera.rect_of(cell).center, radius, 2)

    def _draw_counts(self, ui: Ui) -> None:
        """On each trap, the lives that it cost an agent."""
        assert self.snapshot
        falls, lives = self.snapshot.falls_at, self._level.rules.lives
        for cell in np.flatnonzero(falls > 0.5)[:MOST_MARKS].tolist():
            deadly = lives is not None and falls[cell] >= DEADLY * lives
            face, ink = (theme.RED, theme.GROUND) if deadly else (theme.GROUND, theme.TEXT)
            self._badge(
                ui,
                cell,
                f"{falls[cell]:.0f}",
                face,
                ink,
                "heart",
                theme.GROUND if deadly else theme.RED,
            )

    def _draw_door_times(self, ui: Ui) -> None:
        for cell in np.flatnonzero(per_cell(self._world, lambda tile: tile.opens_at))[
            :MOST_MARKS
        ].tolist():
            tile = self._world.tile(cell)
            if not tile.blocks(self._episode):  # A shut door shows its own time.
                self._badge(ui, cell, f"{tile.opens_at}", theme.GROUND, theme.CYAN, "clock")

    def _draw_causes(self, ui: Ui, result: Debrief, settings: Settings) -> None:
        for cell in result.marked.turned_back:
            self._badge(ui, cell, "turned back", theme.TEXT, theme.GROUND, "undo")
        for place in result.marked.idle[:MOST_MARKS]:
            if place in settings.sparks:
                self._badge(ui, self._world.cell(place), "unused", theme.LINE, theme.TEXT)

    def _draw_ring(self, ui: Ui, cell: int) -> None:
        rect = self.live_board.camera.rect_of(cell)
        for ink, width in ((theme.GROUND, 7), (theme.TEXT, 3)):
            radius = rect.w * 0.6 + ui.px(width) / 2
            pygame.draw.aacircle(ui.surface, ink, rect.center, radius, ui.px(width))

    def _badge(
        self, ui: Ui, cell: int, words: str, face: Colour, ink: Colour, icon: str = "",
        icon_ink: Colour | None = None,
    ) -> None:  # fmt: skip
        place, style = (
            self.live_board.units(ui, self.live_board.camera.rect_of(cell)),
            theme.LABEL.sized(12.5),
        )
        width = ui.measure(words, style) + 12 + 13 * bool(icon)
        badge = around((place.centre[0], place.bottom - 9), width, 17)
        ui.fill(badge, face, 8)
        badge = badge.inset(6, 0)
        if icon:
            ui.icon(icon, badge.cut_left(10, 3).centre, 11, icon_ink or ink)
        ui.text(words, badge, style, ink)

    def _send_pioneer(self, states: tuple[int, ...]) -> None:
        world, space = self._world, space_of(self._world)
        steps = []
        for state, entered in pairwise(states):
            ways = np.flatnonzero(space.outcomes["entered"][state] == entered)
            way = int(ways[0]) if len(ways) else 0
            reward, _, to, _, event, ends = space.outcomes[state, way].item()
            steps.append(Step(state, entered, to, way, way, event, ends=ends, reward=reward))
        self.live_board.hero.act_out(steps, max(STROLL, len(steps) / PIONEER_SECONDS), world.start)

    def _move_doors(self, episode: int) -> None:
        world, before, self._episode = self._world, self._episode, episode
        if world.phase(episode) == world.phase(before):
            return
        moved = shading.floor_of(world, episode) != shading.floor_of(world, before)
        for cell in np.flatnonzero(moved)[:8].tolist():
            self.live_board.effects.burst(cell, theme.CYAN)
            self.live_board.effects.pulse(cell, theme.CYAN)
        self.live_board.sound("door")
