"""The maze on the screen: its cells, the river, the warnings, and the player's pieces."""

import math
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pygame

from qgame.board import glyphs, pieces
from qgame.board.camera import Camera
from qgame.board.effects import Effects
from qgame.board.flow import RIVER, FlowView
from qgame.board.live_board import LiveBoard
from qgame.endless import maze as mazes
from qgame.endless import outlook
from qgame.endless.changes import WAVE, Change, Role
from qgame.endless.economy import AGENTS, FALL
from qgame.endless.ledger import Fault, Loss
from qgame.endless.maze import FLOOR, GEMS, HEIGHT, SIZE, START, TRAP, WALL, WIDTH, open_part
from qgame.endless.news import News, Snap
from qgame.endless.run import Run
from qgame.endless.streak import GAINS, Cause
from qgame.scenes.endless import art
from qgame.scenes.endless.art import Ground, skin_of
from qgame.scenes.endless.marks import Marks
from qgame.scenes.endless.robots import Robots
from qgame.scenes.shared.chrome import start_flag
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.theme import Colour
from qgame.ui.widgets import Ui
from qgame.world.flow import Flow, flow_of

MEMORY = 0.72  # How much of the river is left from the tick before.
USUAL_TRIP = 70  # Steps. A squad that finishes no trip is drawn as if it took so many.
RUSH_SECONDS = 0.9
CHEER_GAP = 0.7  # Seconds between two rewards that float up, so that each can be read.
SPARE = theme.PINK
RIM = [c for c in range(SIZE) if c // WIDTH in (0, HEIGHT - 1)]
TINTS = {WALL: theme.RED, TRAP: theme.RED}


def tint_of(change: Change) -> Colour:
    return SPARE if change.role == Role.SPARE else TINTS.get(change.letter, theme.CYAN)


class MazeView:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.camera, self.effects = Camera(), Effects()
        self._river, self.robots, self.marks = FlowView(), Robots(run), Marks(run, self.camera)
        self._traffic = np.zeros(run.squad.traffic.shape)
        self._arrows: dict[int, int] = {}
        self._ground = Ground()
        self._rush: tuple[tuple[int, ...], float] = ((), RUSH_SECONDS)  # A new route, and its age.
        self._clock = self._next_cheer = 0.0
        self._risky = frozenset[int]()
        self.see(News())

    def see(self, news: News) -> bool:
        """Take in a tick. Returns whether anybody fell in it."""
        run, squad = self.run, self.run.squad
        for change in news.happened:
            if change.role or change.letter == TRAP or change.cell in run.route:
                self.effects.pulse(change.cell, tint_of(change))
        for snap in (snap for snap in news.snaps if snap.pay > snap.pay_before):
            self._celebrate(snap)
        for swing in news.swings:
            if swing.cause == Cause.SPARE:
                self.effects.burst(swing.cell, SPARE, 30)
            elif swing.cause not in GAINS:
                self.effects.shake()
        self._traffic = np.floor(self._traffic * MEMORY) + 16 * squad.traffic // run.haste
        trips = max(self._traffic[0, run.route[0]].sum(), self._traffic.sum() / USUAL_TRIP)
        self._river.show(self._as_learned(flow_of(squad.world, self._traffic.astype(int), trips)))
        self._arrows, self._risky = outlook.arrows(run), outlook.risky_cells(run)
        self.marks.see()
        falls = np.flatnonzero(flow_of(squad.world, squad.traffic).falls_at).tolist()
        for trap in falls if run.tick % 3 == 0 else ():
            self.effects.float_up(trap, glyphs.reward_text(-FALL), theme.RED)
            self.effects.pulse(trap, theme.RED)
        return bool(falls)

    def show_dig(self, cell: int) -> None:
        self.effects.burst(cell, art.SLAB_IN_HAND, 24)
        self.marks.see()

    def update(self, seconds: float, moving: bool) -> None:
        self._clock += seconds
        self._rush = (self._rush[0], self._rush[1] + seconds)
        self.effects.update(seconds)
        self._river.update(seconds)
        for step in self.robots.update(seconds * moving):
            if self._clock >= self._next_cheer and step.entered not in self.marks.counts:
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
        carried, lit = self._river.carries(), {*run.lit, *run.sparks}
        for cell in self._arrows.keys() & lit - carried:
            arrow = glyphs.arrow_art(camera.size, 90 * self._arrows[cell], True)
            if run.maze[cell] == FLOOR:
                self.marks.put(surface, arrow, cell)
        self.marks.draw_under_river(surface, now, clock)
        for cell in self._risky:
            self.marks.put(surface, art.danger(camera.size, False), cell)
        if run.lantern is not None:
            self.draw_light(ui, run.lantern, run.squad.lantern_reach, lit=True)
        self._river.draw(surface, camera, still=ui.calm or not moving)
        self._draw_rush(surface)
        burning = [cell for cell in run.sparks if run.maze[cell] != WALL]
        sparks, pads = ([divmod(cell, WIDTH) for cell in kind] for kind in (burning, run.pads))
        pieces.draw_pieces(surface, camera, sparks, pads, clock)
        self.robots.draw(surface, camera, ui.ahead * moving)
        self.marks.draw(surface, now)
        start_flag(ui, self._box_of(ui, run.maze.index(START)))
        self.effects.draw(surface, camera, ui.ahead)

    def draw_loss(self, ui: Ui, loss: Loss) -> None:
        """A still of the board at its worst moment."""
        moment = loss.moment
        surface, size = ui.surface, self.camera.size
        self._draw_ground(surface, moment.maze, moment.tick // WAVE + 1)
        for wall in moment.dug:
            self.marks.put(surface, art.crack(size, 1, True), wall)
        if moment.lit:
            first, *others = map(self.camera.rect_of, moment.lit)
            pygame.draw.rect(surface, pieces.WARM, first.unionall(others), max(2, size // 12), 6)
        flowing = len(open_part(moment.maze, moment.river))  # Beyond a shut door, it is a thread.
        river = [self.camera.rect_of(cell).center for cell in moment.river]
        for n, (here, there) in enumerate(pairwise(river), 1):
            band = pygame.Rect(here, (0, 0)).union(pygame.Rect(there, (0, 0)))
            pygame.draw.rect(surface, RIVER, band.inflate([size // 5 if n < flowing else 2] * 2))
        better = open_part(moment.maze, moment.better)
        apart = [n for n, cell in enumerate(better) if cell not in moment.river]
        if apart:
            self.marks.draw_way(
                surface,
                better[apart[0] - 1 : apart[-1] + 2],
                SPARE if loss.fault == Fault.CUT else theme.MINT,
            )
        if moment.spare:
            self.marks.put(surface, art.pips(size, moment.spare[1]), moment.spare[0])
        self.marks.draw_worths(surface, moment.maze)
        start_flag(ui, self._box_of(ui, moment.maze.index(START)))
        centre = self.camera.rect_of(moment.cell).center
        for ink, reach, pen in ((glyphs.GROUT, 0.84, 0.18), (theme.TEXT, 0.8, 0.1)):
            pygame.draw.aacircle(surface, ink, centre, reach * size, max(1, round(pen * size)))

    def draw_light(self, ui: Ui, centre: int, reach: int, lit: bool) -> None:
        clock, cells = 0.0 if ui.calm else self._clock, mazes.square(centre, reach)
        pieces.draw_lantern(ui.surface, self.camera, divmod(centre, WIDTH), reach, lit, clock)
        guarded = self.run.pads_for(cells) if reach else ()  # Guards go with the lantern alone.
        for cell in self._risky.intersection(cells).difference(guarded):
            self.marks.put(ui.surface, art.danger(self.camera.size, True), cell)

    def label(self, ui: Ui, cell: int | None, words: str, colour: Colour) -> None:
        """A tag on the outer wall, where it hides least, with a thread to its cell."""
        run, board = self.run, LiveBoard.units(ui, self.camera.board)
        x, y = board.centre if cell is None else self._box_of(ui, cell).centre
        width, height = ui.measure(words, theme.STRONG) + 20, min(28, board.h / HEIGHT)
        left = min(max(board.x, x - width / 2), board.right - width)
        tags = [Box(left, top, width, height) for top in (board.y, board.bottom - height)]
        busy = [self._box_of(ui, c).centre for c in RIM if run.maze[c] != WALL]
        busy += [self._box_of(ui, change.cell).centre for change in run.coming]
        column = [] if cell is None else range(cell % WIDTH, SIZE, WIDTH)
        gems = [self._box_of(ui, c).centre[1] for c in column if c != cell and run.maze[c] in GEMS]

        def hides(tag: Box) -> tuple[int, int, float]:
            crossed = sum(min(y, tag.y) < gem < max(y, tag.bottom) for gem in gems)
            return sum(map(tag.inset(-20).holds, busy)), crossed, abs(tag.centre[1] - y)

        tag = min(tags, key=hides)
        if cell is not None:
            reach = 0.5 + run.squad.lantern_reach * (cell == run.lantern)
            away = min(abs(tag.centre[1] - y), reach * board.h / HEIGHT)
            tip = y + math.copysign(away, tag.centre[1] - y)
            ui.fill(Box(x - 1, min(tip, tag.centre[1]), 2, abs(tip - tag.centre[1])), colour, 0)
            around = self._box_of(ui, cell).inset((0.5 - reach) * board.h / HEIGHT - 1)
            with ui.clipped(board.inset(-2)):
                ui.outline(around, colour, 6, 2)
        ui.fill(tag.inset(-2), glyphs.GROUT, 10)
        ui.fill(tag, colour)
        ui.text(words, tag, theme.STRONG, theme.GROUND, "centre")

    def _box_of(self, ui: Ui, cell: int) -> Box:
        return LiveBoard.units(ui, self.camera.rect_of(cell))

    def _draw_ground(self, surface: pygame.Surface, maze: str, wave: int) -> None:
        picture = self._ground.picture(maze, skin_of(self.run.seed, wave), self.camera.size)
        surface.blit(picture, self.camera.origin)

    def _as_learned(self, walked: Flow) -> Flow:
        """The gold is the agents' routes alone, which in the light their steps would hide."""
        onward = Counter[tuple[int, int]]()
        for route, agents in self.run.routes.agents.items():
            onward.update(dict.fromkeys(pairwise(route), agents))
        shares = {link: agents / AGENTS for link, agents in onward.items()}
        # No route ends in a fall, and a cell that was once a trap must not stay red.
        return replace(walked, onward=shares, falls_at=np.zeros_like(walked.falls_at))

    def _celebrate(self, snap: Snap) -> None:
        self._rush = (snap.route, 0.0)
        self.effects.burst(snap.chance.cell, theme.AMBER, 30)
        self.effects.burst(snap.route[-1], theme.MINT, 24, RUSH_SECONDS * 0.7)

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
