"""The marks on the maze. Each has one meaning.

A ghost is coming. A ring is time left. A red count is what the river is about to lose. Pink is a
spare, with a pip for each agent that knows it.
"""

import math
from itertools import pairwise

import pygame

from qgame.board import glyphs
from qgame.board.camera import Camera
from qgame.endless import maze as mazes
from qgame.endless import outlook
from qgame.endless.changes import TICKS_A_SECOND, WARNING, Change
from qgame.endless.economy import LEARNED
from qgame.endless.maze import FLOOR, GEMS, WALL, WIDTH, Route
from qgame.endless.run import Run
from qgame.scenes.endless import art
from qgame.text import endless as words
from qgame.ui import theme
from qgame.ui.theme import Colour

GUIDED_SPARES = 2  # Of a run. After these, the player finds the way in.
SHUTTING = 5 * TICKS_A_SECOND


class Marks:
    """What is marked is worked out once a tick, by `see`."""

    def __init__(self, run: Run, camera: Camera) -> None:
        self._run, self._camera = run, camera
        self.pick_in_hand = False
        self.see()

    def see(self) -> None:
        run = self._run
        threats = outlook.spares_that_count(run)
        self.spares = {
            t.spare: LEARNED
            if t in run.spares.secured
            else min(LEARNED, int(run.spares.knowers(t).sum()))
            for t in threats
        }
        self.counts = {t.cell: t.due for t in outlook.threats_to_river(run)}
        if gem := outlook.fading_alone(run):
            self.counts[gem.cell] = gem.until
        self._rings = [
            chance
            for chance in outlook.chances_that_count(run)
            if chance not in self.spares and chance.cell not in self.counts
        ]
        marked = {*self.counts, *(c.cell for c in (*self._rings, *self.spares))}
        self._dimmed = [c.cell for c in run.chances if c.letter in GEMS and c.cell not in marked]
        self._walls = [wall.cell for wall in run.digs.walls]
        left = max(0, GUIDED_SPARES - run.ledger.saves - run.ledger.cuts)
        self.ways = [
            run.trails.way_in(spare)
            for spare, knowers in list(self.spares.items())[:left]
            if knowers < LEARNED
        ]

    def draw_under_river(self, surface: pygame.Surface, now: float, clock: float) -> None:
        run, size = self._run, self._camera.size
        for cell in self._walls:
            self.put(surface, art.crack(size, run.digs.left(cell), self.pick_in_hand), cell)
        for cell in run.digs.allowed.difference(self._walls) if self.pick_in_hand else ():
            self.put(surface, art.digs_left(size, run.digs.left(cell)), cell)
        for door in (chance for chance in run.chances if chance.letter == FLOOR):
            self.put(surface, art.door(size, _is_sideways(door.cell)), door.cell)
        for change in run.coming:
            self._draw_ghost(surface, change, now, clock)

    def draw(self, surface: pygame.Surface, now: float) -> None:
        run, size = self._run, self._camera.size
        for way in self.ways:
            self.draw_way(surface, way, theme.PINK)
        for chance in self._rings:
            left = (chance.until - now) / (chance.until - chance.due)
            urgent = chance.cell in run.route and chance.until - now < SHUTTING
            ring = art.ring(size, math.ceil(left * art.RING_STEPS), urgent)
            self.put(surface, ring, chance.cell)
        for spare, knowers in self.spares.items():
            there = spare.due <= run.tick
            self.put(
                surface, art.pips(size, knowers) if there else art.corners(size, True), spare.cell
            )
        gems = {change.cell: change.letter for change in run.coming if change.letter in GEMS}
        self.draw_worths(surface, shown := mazes.changed(run.maze, gems))
        for cell in self._dimmed:
            self.put(surface, art.veil(size), cell)
        for trap, falls in (+run.streak.falls).items():
            self.put(surface, art.tag(words.falls_at(falls), size), trap, 0.32)
        for cell, due in self.counts.items():
            count = art.count(words.seconds_left(due - now), size)
            aside = 0.36 * (run.maze[cell] in GEMS)
            room_above = cell >= WIDTH and shown[cell - WIDTH] not in GEMS
            self.put(surface, count, cell, -aside * (1 if room_above else 0.4), aside)

    def draw_worths(self, surface: pygame.Surface, maze: str) -> None:
        for cell, letter in enumerate(maze):
            if letter in GEMS:
                self.put(surface, art.tag(str(GEMS[letter]), self._camera.size), cell, 0.32)

    def draw_way(self, surface: pygame.Surface, cells: Route, colour: Colour) -> None:
        points = [pygame.Vector2(self._camera.rect_of(cell).center) for cell in cells]
        for here, there in pairwise(points):
            for ink, radius in ((glyphs.GROUT, 0.13), (colour, 0.09)):
                for place in (here, here.lerp(there, 0.5)):
                    pygame.draw.aacircle(surface, ink, place, radius * self._camera.size)

    def put(
        self,
        surface: pygame.Surface,
        image: pygame.Surface,
        cell: int,
        down: float = 0.0,
        right: float = 0.0,
    ) -> None:
        (x, y), size = self._camera.rect_of(cell).center, self._camera.size
        surface.blit(image, image.get_rect(center=(x + right * size, y + down * size)))

    def _draw_ghost(
        self, surface: pygame.Surface, change: Change, now: float, clock: float
    ) -> None:
        run, size = self._run, self._camera.size
        is_gate = change.letter == WALL
        passing = any(chance.cell == change.cell for chance in run.chances)
        if is_gate and (passing or run.maze[change.cell] != FLOOR):
            return  # A ring has said when it goes, or it is only a trap that withers.
        ghost = art.cell(FLOOR if is_gate else change.letter, art.skin_of(run.seed, run.wave), size)
        ghost, near = ghost.copy(), max(0, 1 - (change.due - now) / WARNING)
        if is_gate or (change.letter == FLOOR and change.until):
            ghost.blit(art.door(size, _is_sideways(change.cell), shut=is_gate))
        ghost.set_alpha(round(110 + 70 * near + 50 * math.sin(clock * 9)))
        self.put(surface, ghost, change.cell)
        if change.role and change not in self.spares:
            self.put(surface, art.corners(size, False), change.cell)


def _is_sideways(cell: int) -> bool:
    return cell // WIDTH % 2 == 1
