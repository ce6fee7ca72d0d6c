"""A living board: the grid, the hero, the patrols and their effects, seen through one camera."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pygame

from qgame.base.arrays import Ints
from qgame.board import glyphs, patrols
from qgame.board.camera import Camera
from qgame.board.effects import Effects
from qgame.board.grid import Grid
from qgame.board.hero import LANDING, Hero
from qgame.board.shading import FIRM, NO_ARROW, Look
from qgame.board.tile_art import ARTS, Ride, face_of, tint_of
from qgame.learning.views import Step
from qgame.ui import theme
from qgame.ui.audio import Audio
from qgame.ui.layout import Box
from qgame.ui.theme import Colour
from qgame.ui.widgets import Ui
from qgame.world.tiles import Event, Kind
from qgame.world.world import World

BEZEL = 7
BLEND_RATE = 12  # Colours close on their targets at this rate, so that nothing strobes.
SNAP_SECONDS = 0.14
MOST_SNAPS = 6
MOST_BLENDED = 4096  # Cells.


class LiveBoard:
    def __init__(self, start: int, audio: Audio | None = None) -> None:
        self.camera, self.effects, self.hero = Camera(), Effects(), Hero(start)
        self.shows_hero = True
        self.tick: float | None = None  # Of the patrols. None keeps them in step with the hero.
        self._audio, self._grid = audio, Grid()
        self._colours = np.zeros(0, np.float32)
        self._settled = True
        self._undrawn_seconds = 0.0
        self._arrows: Ints | None = None
        self._shown: Look | None = None
        self._snaps: dict[int, tuple[int, int, float]] = {}  # From, to and age, by cell.

    @property
    def busy(self) -> bool:
        return self.hero.busy or self.effects.busy or bool(self._snaps) or not self._settled

    def update(self, seconds: float) -> None:
        self._undrawn_seconds += seconds
        self.effects.update(seconds)
        if (step := self.hero.update(seconds)) and self.hero.world:
            self._accompany(step, self.hero.world)
        aged = {cell: (a, b, age + seconds) for cell, (a, b, age) in self._snaps.items()}
        self._snaps = {cell: snap for cell, snap in aged.items() if snap[2] < SNAP_SECONDS}

    def sound(self, name: str) -> None:
        if self._audio:
            self._audio.play(name)

    def frame(self, ui: Ui, box: Box, look: Look) -> Box:
        """Aim the camera, and return the part of the box that the board covers."""
        room = box.inset(BEZEL)
        room.x += self.effects.jolt
        self.camera.text_size = ui.text_size
        self.camera.frame(ui.pixels(room), look.world.width, look.world.height, ui.scale)
        return self.units(ui, self.camera.board)

    def draw(
        self,
        ui: Ui,
        box: Box,
        look: Look,
        rim: Colour = theme.RAISED,
        on_floor: Callable[[], None] | None = None,
        stain: Callable[[], None] | None = None,
        may_lag: bool = False,
    ) -> Box:
        """`on_floor` draws whatever lies on the cells, under all that moves.

        `stain` draws what colours the cells, under the beats and the portals' exits. With
        `may_lag`, the cells stay as they last were, which saves painting them.
        """
        self.effects.calm = ui.calm
        board = self.frame(ui, box, look)
        ui.outline(board.inset(-BEZEL), glyphs.GROUT, 14, BEZEL + 4)
        ui.outline(board.inset(-BEZEL), rim, 14)
        self.hero.world, clock = look.world, 0 if ui.calm else ui.clock
        if not (may_lag and self._shown and self._shown.world is look.world):
            self._shown = self._eased(look)
        self._grid.draw(ui.surface, self.camera, self._shown, clock, stain)
        with ui.clipped(board.inset(-BEZEL)):
            self._draw_snaps(ui.surface, ui.ahead)
            if on_floor:
                on_floor()
            patrols.draw_patrols(ui.surface, self.camera, look, self._tick(look, ui.ahead), clock)
            self.effects.draw(ui.surface, self.camera, ui.ahead)
            if self.shows_hero:
                raised = look.figures is not None and self.camera.size >= glyphs.LEGIBLE
                self.hero.draw(ui.surface, self.camera, ui.ahead, raised=raised)
        return board

    def forget_picture(self) -> None:
        """It takes megabytes, and is drawn again when it is next shown."""
        self._grid = Grid()

    def uncover_tiles(self, ui: Ui) -> None:
        self._grid.uncover(ui.surface, self.camera, 0 if ui.calm else ui.clock)

    @staticmethod
    def units(ui: Ui, rect: pygame.Rect) -> Box:
        return Box(*(length / ui.scale for length in rect))

    def _tick(self, look: Look, ahead: float) -> float:
        if self.tick is not None:
            return self.tick
        if self.shows_hero and (step := self.hero.step):
            return look.world.decode(step.state).tick + self.hero.progress(ahead)
        return look.world.decode(look.state).tick

    def _eased(self, look: Look) -> Look:
        """The look, with its colours and arrows part of the way there."""
        seconds, self._undrawn_seconds = self._undrawn_seconds, 0.0
        if self._colours.shape != look.colours.shape or look.world.size > MOST_BLENDED:
            self._colours, self._arrows, self._snaps = look.colours.astype(np.float32), None, {}
            self._settled = True
            return look
        gap = look.colours - self._colours
        self._settled = bool(np.abs(gap).max() < 1)
        self._colours += gap * (1 if self._settled else 1 - math.exp(-BLEND_RATE * seconds))
        look = replace(look, colours=self._colours.round().astype(np.uint8))
        before, self._arrows = self._arrows, look.arrows
        if before is None or look.arrows is None or self.effects.calm:
            self._snaps = {}
            return look
        turned = np.flatnonzero(((before - look.arrows) % 4 > 0) & (before * look.arrows > 0))
        if len(turned) <= MOST_SNAPS:
            self._snaps |= {int(c): (int(before[c]), int(look.arrows[c]), 0.0) for c in turned}
        arrows = look.arrows.copy()
        arrows[list(self._snaps)] = NO_ARROW
        return replace(look, arrows=arrows)

    def _draw_snaps(self, surface: pygame.Surface, ahead: float) -> None:
        size = self.camera.size
        for cell, (before, after, age) in self._snaps.items():
            quarters = (after - before + 1) % 4 - 1
            share = 1 - (1 - min(1.0, (age + ahead) / SNAP_SECONDS)) ** 3
            degrees = round((before - FIRM + quarters * share) * 9) * 10 % 360
            arrow, rect = glyphs.arrow_art(size, degrees), self.camera.rect_of(cell)
            centre = (rect.centerx, rect.top + size * glyphs.arrow_height(size))
            surface.blit(arrow, arrow.get_rect(center=centre))

    def _accompany(self, step: Step, world: World) -> None:
        """The effects and the sound of a step that the hero has just begun."""
        effects, landing = self.effects, self.hero.stride * LANDING
        if change := step.after - step.before:
            tint = theme.AMBER if change > 0 else theme.BLUE
            effects.pulse(step.state, tint, min(1.0, 0.3 + 4 * abs(change)), landing)
        if step.slipped:
            effects.slip(step.state, step.action, step.direction, 0.2 + 4 * self.hero.stride)
        before, after = world.decode(step.state), world.decode(step.entered)
        tile, took = world.tile(after.cell), after.keys != before.keys
        art, tint = ARTS[tile.kind], tint_of(face_of(world, tile))
        if step.won or step.fell:
            caught = (step.event, step.ends) != (tile.traits.event, tile.traits.ends)
            tint = theme.RED if step.fell else tint
            effects.float_up(step.entered, glyphs.reward_text(step.reward), tint, landing)
            effects.burst(step.entered, tint, 16 if step.event == Event.GOAL else 7, landing)
            if step.fell:
                effects.shake(landing)
            self.sound("patrol" if caught else art.sound)
        elif took:
            effects.burst(step.entered, tint, 12, landing)
            self.sound(art.sound)
        elif self.hero.ride(step) != Ride.WALK:
            self.sound(ARTS[world.tile(before.cell).kind].sound)
        elif step.slipped or before.cell == after.cell:
            self.sound("slip" if step.slipped else "bump")
        else:
            silent = art.ride != Ride.WALK or tile.kind == Kind.KEY
            self.sound("step" if silent else art.sound or "step")
