"""The maze on the screen: its cells, the river, the warnings, and the player's pieces."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pygame

from qgame.board import glyphs, pieces
from qgame.board.camera import Camera
from qgame.board.crowd import Crowd
from qgame.board.effects import Effects
from qgame.board.flow import FlowView
from qgame.board.live_board import LiveBoard
from qgame.endless import maze as mazes
from qgame.endless.changes import TICKS_A_SECOND, WARNING, Change
from qgame.endless.maze import FLOOR, GEMS, HEIGHT, TRAP, WALL, WIDTH
from qgame.endless.run import AGENTS, FALL, Act, News, Run, Snap
from qgame.endless.situation import dangers
from qgame.learning.views import Step, as_steps
from qgame.scenes.endless import art
from qgame.scenes.endless.art import Ground, skin_of
from qgame.ui import theme
from qgame.ui.layout import Box, around
from qgame.ui.theme import Colour
from qgame.ui.widgets import Ui
from qgame.world.flow import Flow, flow_of

MEMORY = 0.72  # How much of the river is left from the tick before.
USUAL_TRIP = 70  # Steps. A squad that finishes no trip is drawn as if it took so many.
ROBOT_PACE = 15.0
RUSH_SECONDS = 0.9
CHEER_GAP = 0.7  # Seconds between two rewards that float up, so that each can be read.
TINTS = {FLOOR: theme.CYAN, WALL: theme.TERRACOTTA, TRAP: theme.RED}


def tint_of(change: Change) -> Colour:
    return TINTS.get(change.letter, theme.MINT)


class MazeView:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.camera, self.effects = Camera(), Effects()
        self._river, self._crowd = FlowView(), Crowd(ROBOT_PACE)
        self._traffic = np.zeros(run.squad.traffic.shape)
        self._arrows: dict[int, int] = {}
        self._ground = Ground()
        self._rush: tuple[tuple[int, ...], float] = ((), RUSH_SECONDS)  # A new route, and its age.
        self._clock = self._next_cheer = 0.0
        self.see(News([], [], []))

    def see(self, news: News) -> bool:
        """Take in a tick. Returns whether anybody fell in it."""
        run, squad = self.run, self.run.squad
        for change in news.happened:
            self.effects.pulse(change.cell, tint_of(change))
            self.effects.burst(change.cell, tint_of(change), 8)
            if change.letter == WALL and change.cell in run.route:
                self._crowd.clear()
                self.effects.shake()
        for snap in news.snaps:
            self._celebrate(snap)
        self._traffic = np.floor(self._traffic * MEMORY) + 16 * squad.traffic
        trips = max(self._traffic[0, run.route[0]].sum(), self._traffic.sum() / USUAL_TRIP)
        self._river.show(self._as_learned(flow_of(squad.world, self._traffic.astype(int), trips)))
        self._crowd.offer([self._latest_trip(run.tick % AGENTS)])
        self._arrows = run.arrows()
        falls = np.flatnonzero(flow_of(squad.world, squad.traffic).falls_at).tolist()
        for trap in falls if run.tick % 3 == 0 else ():
            self.effects.float_up(trap, glyphs.reward_text(-FALL), theme.RED)
            self.effects.pulse(trap, theme.RED)
        return bool(falls)

    def update(self, seconds: float, moving: bool) -> None:
        self._clock += seconds
        self._rush = (self._rush[0], self._rush[1] + seconds)
        self.effects.update(seconds)
        self._river.update(seconds)
        for step in self._crowd.update(seconds * moving, self.run.squad.world):
            if step.won and self._clock >= self._next_cheer:
                self._next_cheer = self._clock + CHEER_GAP
                self.effects.float_up(step.entered, glyphs.reward_text(step.reward), theme.MINT)

    def frame(self, ui: Ui, box: Box) -> Box:
        """Aim the camera, and return the part of the box that the maze covers."""
        self.effects.calm = ui.calm
        box = Box(box.x + self.effects.jolt, box.y, box.w, box.h)
        self.camera.frame(ui.pixels(box), WIDTH, HEIGHT, ui.scale)
        return LiveBoard.units(ui, self.camera.board)

    def draw(self, ui: Ui, moving: bool, between_ticks: float = 0.0) -> None:
        run, surface, camera = self.run, ui.surface, self.camera
        clock, now = 0.0 if ui.calm else self._clock, run.tick + between_ticks
        surface.blit(self._ground.picture(run.maze, skin_of(run.wave), camera.size), camera.origin)
        carried = self._river.carries()
        for cell, action in self._arrows.items():
            if run.maze[cell] == FLOOR and cell not in carried:
                self._put(surface, glyphs.arrow_art(camera.size, 90 * action, True), cell)
        if run.lantern is not None:
            self.draw_light(ui, run.lantern, run.squad.lantern_reach, lit=True)
        self._river.draw(surface, camera, still=ui.calm or not moving)
        self._draw_rush(surface)
        sparks, pads = (
            [divmod(cell, WIDTH) for cell in run.pieces[a]] for a in (Act.SPARK, Act.PAD)
        )
        pieces.draw_pieces(surface, camera, sparks, pads, clock)
        self._crowd.draw(surface, camera, ui.ahead * moving)
        for chance in run.chances:
            self._draw_chance(surface, chance, now)
        for change in run.coming:
            if run.maze[change.cell] != TRAP:  # That a trap will wither needs no warning.
                self._draw_warning(surface, change, now, clock)
        gems = {cell: letter for cell, letter in enumerate(run.maze) if letter in GEMS}
        gems |= {change.cell: change.letter for change in run.coming if change.letter in GEMS}
        for cell, letter in gems.items():
            self._put(surface, art.tag(str(GEMS[letter]), camera.size, theme.TEXT), cell, 0.32)
        self.effects.draw(surface, camera, ui.ahead)

    def draw_light(self, ui: Ui, centre: int, reach: int, lit: bool) -> None:
        clock = 0.0 if ui.calm else self._clock
        pieces.draw_lantern(ui.surface, self.camera, divmod(centre, WIDTH), reach, lit, clock)
        for cell in dangers(self.run, mazes.square(centre, reach)):
            self._put(ui.surface, art.danger(self.camera.size), cell)

    def draw_way(self, surface: pygame.Surface, cells: list[int], colour: Colour) -> None:
        points = [pygame.Vector2(self.camera.rect_of(cell).center) for cell in cells]
        for here, there in pairwise(points):
            for ink, radius in ((glyphs.GROUT, 0.13), (colour, 0.09)):
                for place in (here, here.lerp(there, 0.5)):
                    pygame.draw.aacircle(surface, ink, place, radius * self.camera.size)

    def label(self, ui: Ui, cell: int, words: str, colour: Colour, away: float = 0.7) -> None:
        """A tag that points at a cell from `away` cells above it, or below it near the top."""
        board = LiveBoard.units(ui, self.camera.board)
        spot = LiveBoard.units(ui, self.camera.rect_of(cell))
        side = 1 if spot.centre[1] - away * spot.h - 40 < board.y else -1
        x, tip = spot.centre[0], spot.centre[1] + side * away * spot.h
        tag = around((x, tip + side * 22), ui.measure(words, theme.HEADING) + 22, 32)
        tag.x = min(max(board.x, tag.x), board.right - tag.w)
        ui.fill(tag.inset(-2), glyphs.GROUT, 10)
        corners = ((x, tip), (x - 8, tip + side * 9), (x + 8, tip + side * 9))
        pygame.draw.polygon(ui.surface, colour, [(ui.px(a), ui.px(b)) for a, b in corners])
        ui.fill(tag, colour)
        ui.text(words, tag, theme.HEADING, theme.GROUND, "centre")

    def _as_learned(self, walked: Flow) -> Flow:
        """The gold follows the agents' routes, which in the light their steps would hide."""
        routes = self.run.routes
        astray = 1 - routes.found / AGENTS
        onward = {link: share * astray for link, share in walked.onward.items()}
        for route, agents in routes.agents.items():
            for link in pairwise(route):
                onward[link] = onward.get(link, 0.0) + agents / AGENTS
        return replace(walked, onward=onward)

    def _celebrate(self, snap: Snap) -> None:
        self._rush = (snap.after, 0.0)
        self.effects.burst(snap.chance.cell, theme.AMBER, 30)
        self.effects.burst(snap.after[-1], theme.MINT, 24, RUSH_SECONDS * 0.7)

    def _latest_trip(self, agent: int) -> list[Step]:
        log = self.run.squad.latest_steps(3 * USUAL_TRIP, agent)
        ends = np.flatnonzero(log["over"]) + 1
        return as_steps(log[ends[-2] : ends[-1]] if len(ends) > 1 else log[-USUAL_TRIP // 3 :])

    def _draw_rush(self, surface: pygame.Surface) -> None:
        """A flash that runs down a route which the squad has just taken up."""
        route, age = self._rush
        if age >= RUSH_SECONDS or self.effects.calm:
            return
        head = age / RUSH_SECONDS * 1.4 * len(route)
        for n, cell in enumerate(route):
            if 0 < (behind := (head - n) / (0.4 * len(route))) < 1:
                radius = self.camera.size * (0.1 + 0.26 * (1 - behind))
                ink = theme.mix(theme.TEXT, theme.AMBER, behind)
                pygame.draw.aacircle(surface, ink, self.camera.rect_of(cell).center, radius)

    def _draw_chance(self, surface: pygame.Surface, chance: Change, now: float) -> None:
        """A ring that runs down with its time, and how many agents have taken it up."""
        size, taken = self.camera.size, chance in self.run.taken
        if chance.letter == FLOOR:
            self._put(surface, art.door(size, chance.cell // WIDTH % 2 == 1), chance.cell)
        left = (chance.until - now) / (chance.until - chance.due)
        tint = theme.AMBER if taken else tint_of(chance)
        self._put(surface, art.ring(size, math.ceil(left * art.RING_STEPS), tint), chance.cell)
        if not taken and (count := self.run.routes.through(chance.cell)):
            self._put(surface, art.tag(f"{count}/{AGENTS}", size, theme.AMBER), chance.cell, -0.62)

    def _draw_warning(
        self, surface: pygame.Surface, change: Change, now: float, clock: float
    ) -> None:
        """What is coming shows through, in a frame that blinks, over the seconds that are left."""
        size, near = self.camera.size, 1 - (change.due - now) / WARNING
        sideways = change.cell // WIDTH % 2 == 1
        is_gate = change.letter == WALL and self.run.maze[change.cell] == FLOOR
        ghost = art.cell(FLOOR if is_gate else change.letter, skin_of(self.run.wave), size).copy()
        if is_gate or (change.letter == FLOOR and change.is_chance):
            ghost.blit(art.door(size, sideways, shut=is_gate))
        ghost.set_alpha(round(110 + 70 * near + 50 * math.sin(clock * 9)))
        self._put(surface, ghost, change.cell)
        rect = self.camera.rect_of(change.cell).inflate([size * 0.5 * (1 - near)] * 2)
        pygame.draw.rect(surface, tint_of(change), rect, max(2, size // 14), size // 6)
        seconds = str(math.ceil((change.due - now) / TICKS_A_SECOND))
        self._put(surface, art.tag(seconds, size, tint_of(change)), change.cell, -0.5)

    def _put(
        self, surface: pygame.Surface, image: pygame.Surface, cell: int, down: float = 0.0
    ) -> None:
        x, y = self.camera.rect_of(cell).center
        surface.blit(image, image.get_rect(center=(x, y + down * self.camera.size)))
