"""The maze on the screen: its cells, the river, the warnings, and the player's pieces."""

import math
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pygame

from qgame.board import glyphs, pieces
from qgame.board.camera import Camera
from qgame.board.crowd import Crowd
from qgame.board.effects import Effects
from qgame.board.flow import RIVER, FlowView
from qgame.board.live_board import LiveBoard
from qgame.endless import maze as mazes
from qgame.endless.changes import TICKS_A_SECOND, WARNING, WAVE, Change, Role, Threat
from qgame.endless.economy import AGENTS, FALL, LEARNED
from qgame.endless.ledger import Fault, Loss
from qgame.endless.maze import FLOOR, GEMS, HEIGHT, SIZE, TRAP, WALL, WIDTH, Route
from qgame.endless.run import News, Run, Snap
from qgame.learning.views import Step, as_steps
from qgame.scenes.endless import art
from qgame.scenes.endless.art import Ground, skin_of
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.theme import Colour
from qgame.ui.widgets import Ui
from qgame.world.flow import Flow, flow_of

MEMORY = 0.72  # How much of the river is left from the tick before.
USUAL_TRIP = 70  # Steps. A squad that finishes no trip is drawn as if it took so many.
ROBOT_PACE = 15.0
RUSH_SECONDS = 0.9
CHEER_GAP = 0.7  # Seconds between two rewards that float up, so that each can be read.
SPARE = theme.PINK
RIM = [c for c in range(SIZE) if c // WIDTH in (0, HEIGHT - 1)]
TINTS = {WALL: theme.TERRACOTTA, TRAP: theme.RED}


def tint_of(change: Change) -> Colour:
    return SPARE if change.role == Role.SPARE else TINTS.get(change.letter, theme.CYAN)


def _seconds(ticks: float) -> str:
    return f"{math.ceil(ticks / TICKS_A_SECOND)} s"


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
        self._risky: list[int] = []
        self._threats: dict[Threat, int] = {}  # With how many know the spare.
        self.see(News())

    def see(self, news: News) -> bool:
        """Take in a tick. Returns whether anybody fell in it."""
        run, squad = self.run, self.run.squad
        for change in news.happened:
            self.effects.pulse(change.cell, tint_of(change))
            self.effects.burst(change.cell, tint_of(change), 8)
            if change.letter == WALL and change.cell in run.route:
                self._crowd.clear()
        for snap in (snap for snap in news.snaps if snap.pay > snap.pay_before):
            self._celebrate(snap)
        for threat in news.saves:
            self.effects.burst(threat.spare.cell, SPARE, 30)
        if news.cuts:
            self.effects.shake()
        self._traffic = np.floor(self._traffic * MEMORY) + 16 * squad.traffic // run.haste
        trips = max(self._traffic[0, run.route[0]].sum(), self._traffic.sum() / USUAL_TRIP)
        self._river.show(self._as_learned(flow_of(squad.world, self._traffic.astype(int), trips)))
        self._crowd.offer([self._latest_trip(run.tick % AGENTS)])
        self._arrows, self._risky = run.arrows(), run.dangers(range(SIZE))
        self._threats = {
            threat: LEARNED if threat in run.secured else int(run.knowers(threat).sum())
            for threat in run.threats
        }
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
            going = any(threat.cell == step.entered for threat in self._threats)  # It has a count.
            if step.won and self._clock >= self._next_cheer and not going:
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
        self._draw_ground(surface, run.maze, run.wave)
        carried = self._river.carries()
        for cell, action in self._arrows.items():
            if run.maze[cell] == FLOOR and cell not in carried:
                self._put(surface, glyphs.arrow_art(camera.size, 90 * action, True), cell)
        for cell in self._risky:
            self._put(surface, art.danger(camera.size, False), cell)
        if run.lantern is not None:
            self.draw_light(ui, run.lantern, run.squad.lantern_reach, lit=True)
        self._river.draw(surface, camera, still=ui.calm or not moving)
        self._draw_rush(surface)
        sparks, pads = ([divmod(cell, WIDTH) for cell in kind] for kind in (run.sparks, run.pads))
        pieces.draw_pieces(surface, camera, sparks, pads, clock)
        self._crowd.draw(surface, camera, ui.ahead * moving)
        for threat in self._threats:
            self._draw_way(surface, threat.spare.trail, SPARE)
        for chance in run.chances:
            self._draw_chance(surface, chance, now)
        for change in run.coming:
            if run.maze[change.cell] != TRAP:  # That a trap will wither needs no warning.
                self._draw_warning(surface, change, now, clock)
        gems = {change.cell: change.letter for change in run.coming if change.letter in GEMS}
        self._draw_worths(surface, mazes.changed(run.maze, gems))
        for threat, knowers in self._threats.items():
            self._draw_threat(surface, threat, knowers, now)
        self.effects.draw(surface, camera, ui.ahead)

    def draw_loss(self, ui: Ui, loss: Loss) -> None:
        """A still of the board at its worst moment."""
        moment = loss.moment
        surface, size = ui.surface, self.camera.size
        self._draw_ground(surface, moment.maze, moment.tick // WAVE + 1)
        if moment.lit:
            first, *others = map(self.camera.rect_of, moment.lit)
            pygame.draw.rect(surface, pieces.WARM, first.unionall(others), max(2, size // 12), 6)
        river = [self.camera.rect_of(cell).center for cell in moment.river]
        for here, there in pairwise(river):
            band = pygame.Rect(here, (0, 0)).union(pygame.Rect(there, (0, 0)))
            pygame.draw.rect(surface, RIVER, band.inflate([size // 5] * 2))
        apart = [n for n, cell in enumerate(moment.better) if cell not in moment.river]
        if apart:
            self._draw_way(
                surface,
                moment.better[apart[0] - 1 : apart[-1] + 2],
                SPARE if loss.fault == Fault.CUT else theme.MINT,
            )
        self._draw_worths(surface, moment.maze)
        centre = self.camera.rect_of(moment.cell).center
        for ink, reach, pen in ((glyphs.GROUT, 0.84, 0.18), (theme.TEXT, 0.8, 0.1)):
            pygame.draw.aacircle(surface, ink, centre, reach * size, max(1, round(pen * size)))

    def draw_light(self, ui: Ui, centre: int, reach: int, lit: bool) -> None:
        clock, cells = 0.0 if ui.calm else self._clock, mazes.square(centre, reach)
        pieces.draw_lantern(ui.surface, self.camera, divmod(centre, WIDTH), reach, lit, clock)
        for cell in set(self.run.dangers(cells)).difference(self.run.pads_for(cells)):
            self._put(ui.surface, art.danger(self.camera.size, True), cell)

    def label(self, ui: Ui, cell: int | None, words: str, colour: Colour) -> None:
        """A tag on the outer wall, where it hides least, with a thread to its cell."""
        run, board = self.run, LiveBoard.units(ui, self.camera.board)
        x, y = board.centre if cell is None else self._box_of(ui, cell).centre
        width, height = ui.measure(words, theme.STRONG) + 20, min(28, board.h / HEIGHT)
        left = min(max(board.x, x - width / 2), board.right - width)
        tags = [Box(left, top, width, height) for top in (board.y, board.bottom - height)]
        busy = [self._box_of(ui, c).centre for c in RIM if run.maze[c] != WALL]
        busy += [self._box_of(ui, change.cell).centre for change in run.coming]
        tag = min(tags, key=lambda t: (sum(map(t.inset(-20).holds, busy)), abs(t.centre[1] - y)))
        if cell is not None:
            reach = run.squad.lantern_reach * (cell == run.lantern)
            away = min(abs(tag.centre[1] - y), (reach + 0.5) * board.h / HEIGHT)
            tip = y + math.copysign(away, tag.centre[1] - y)
            ui.fill(Box(x - 1, min(tip, tag.centre[1]), 2, abs(tip - tag.centre[1])), colour, 0)
            ui.dot((x, tip), 4, colour)
        ui.fill(tag.inset(-2), glyphs.GROUT, 10)
        ui.fill(tag, colour)
        ui.text(words, tag, theme.STRONG, theme.GROUND, "centre")

    def _box_of(self, ui: Ui, cell: int) -> Box:
        return LiveBoard.units(ui, self.camera.rect_of(cell))

    def _draw_ground(self, surface: pygame.Surface, maze: str, wave: int) -> None:
        picture = self._ground.picture(maze, skin_of(self.run.seed, wave), self.camera.size)
        surface.blit(picture, self.camera.origin)

    def _draw_worths(self, surface: pygame.Surface, maze: str) -> None:
        for cell, letter in enumerate(maze):
            if letter in GEMS:
                self._tag(surface, str(GEMS[letter]), theme.TEXT, cell, 0.32)

    def _draw_way(self, surface: pygame.Surface, cells: Route, colour: Colour) -> None:
        points = [pygame.Vector2(self.camera.rect_of(cell).center) for cell in cells]
        for here, there in pairwise(points):
            for ink, radius in ((glyphs.GROUT, 0.13), (colour, 0.09)):
                for place in (here, here.lerp(there, 0.5)):
                    pygame.draw.aacircle(surface, ink, place, radius * self.camera.size)

    def _as_learned(self, walked: Flow) -> Flow:
        """The gold is the agents' routes alone, which in the light their steps would hide."""
        onward = Counter[tuple[int, int]]()
        for route, agents in self.run.routes.agents.items():
            onward.update(dict.fromkeys(pairwise(route), agents))
        return replace(walked, onward={link: agents / AGENTS for link, agents in onward.items()})

    def _celebrate(self, snap: Snap) -> None:
        self._rush = (snap.route, 0.0)
        self.effects.burst(snap.chance.cell, theme.AMBER, 30)
        self.effects.burst(snap.route[-1], theme.MINT, 24, RUSH_SECONDS * 0.7)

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
        run, size = self.run, self.camera.size
        taken = run.routes.through(chance.cell) >= LEARNED
        if chance.letter == FLOOR:
            self._put(surface, art.door(size, chance.cell // WIDTH % 2 == 1), chance.cell)
        left = (chance.until - now) / (chance.until - chance.due)
        spare = any(threat.spare == chance for threat in self._threats)
        tint = SPARE if spare else theme.AMBER if taken else theme.CYAN
        self._put(surface, art.ring(size, math.ceil(left * art.RING_STEPS), tint), chance.cell)
        if not (taken or spare) and (count := run.routes.through(chance.cell)):
            self._tag(surface, f"{count}/{AGENTS}", theme.AMBER, chance.cell, -0.32)

    def _draw_threat(
        self, surface: pygame.Surface, threat: Threat, knowers: int, now: float
    ) -> None:
        """The count on what will go, and how many agents know its spare."""
        spare, size = threat.spare, self.camera.size
        if threat.due > now:
            frame = self.camera.rect_of(threat.cell)
            pygame.draw.rect(surface, SPARE, frame, max(2, size // 14), size // 6)
            self._tag(surface, _seconds(threat.due - now), SPARE, threat.cell, -0.32)
        if spare.due <= now:
            ink = theme.MINT if knowers >= LEARNED else SPARE
            self._tag(surface, f"{knowers}/{LEARNED}", ink, spare.cell, -0.32)

    def _draw_warning(
        self, surface: pygame.Surface, change: Change, now: float, clock: float
    ) -> None:
        """What is coming shows through, in a frame that closes in, under the seconds left."""
        run, size = self.run, self.camera.size
        near, sideways = max(0, 1 - (change.due - now) / WARNING), change.cell // WIDTH % 2 == 1
        is_gate = change.letter == WALL and run.maze[change.cell] == FLOOR
        passing = [chance.cell for chance in run.chances]
        if change.letter == WALL and change.cell not in run.route and change.cell in passing:
            return  # Its ring says enough.
        skin = skin_of(run.seed, run.wave)
        ghost = art.cell(FLOOR if is_gate else change.letter, skin, size).copy()
        if is_gate or (change.letter == FLOOR and change.until):
            ghost.blit(art.door(size, sideways, shut=is_gate))
        ghost.set_alpha(round(110 + 70 * near + 50 * math.sin(clock * 9)))
        self._put(surface, ghost, change.cell)
        if all(threat.cell != change.cell for threat in self._threats):
            rect = self.camera.rect_of(change.cell).inflate([size * 0.2 * (1 - near)] * 2)
            pygame.draw.rect(surface, tint_of(change), rect, max(2, size // 20), size // 6)
            self._tag(surface, _seconds(change.due - now), tint_of(change), change.cell, -0.32)

    def _tag(
        self, surface: pygame.Surface, words: str, ink: Colour, cell: int, down: float
    ) -> None:
        self._put(surface, art.tag(words, self.camera.size, ink), cell, down)

    def _put(
        self, surface: pygame.Surface, image: pygame.Surface, cell: int, down: float = 0.0
    ) -> None:
        x, y = self.camera.rect_of(cell).center
        surface.blit(image, image.get_rect(center=(x, y + down * self.camera.size)))
