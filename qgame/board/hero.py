"""The agent as a character: it acts out steps, easing from cell to cell."""

import math
from collections import deque
from collections.abc import Iterable

import pygame

from qgame.board import links, sprites
from qgame.board.camera import Camera
from qgame.board.links import curve
from qgame.board.tile_art import ARTS, Ride
from qgame.learning.views import Step
from qgame.ui.canvas import Point
from qgame.world.tiles import OFFSETS
from qgame.world.world import World

LONGEST_STRIDE = 0.3
SMALLEST = 14  # Pixels, so that it can be found on a huge board.
LANDING = 0.8  # The share of a stride after which it has as good as arrived.
LINGER = 3  # Strides spent cheering or falling.


def strides(step: Step) -> int:
    return 1 + LINGER * (step.won or step.fell)


def eased(share: float) -> float:
    return share * share * (3 - 2 * share)


class Hero:
    def __init__(self, cell: int) -> None:
        self.cell = cell  # Where it stands when it has nothing to act out. It may be a state.
        self.world: World | None = None  # Without it, it walks even from wind and portals.
        self.step: Step | None = None
        self.stride = LONGEST_STRIDE
        self._queue: deque[Step] = deque()
        self._elapsed = 0.0
        self._facing = sprites.FACING_DOWN
        self._clock = 0.0

    @property
    def busy(self) -> bool:
        return bool(self.step or self._queue)

    @property
    def state(self) -> int:
        """The state in which it is seen to be."""
        if self.step is None:
            return self._queue[0].state if self._queue else self.cell
        return self.step.state if self._elapsed < LANDING * self.stride else self.step.entered

    def progress(self, ahead: float) -> float:
        """How far through its step it is, eased, from 0 to 1."""
        return eased(min(1.0, (self._elapsed + ahead) / self.stride))

    def ride(self, step: Step) -> Ride:
        world = self.world
        return ARTS[world.tile(step.state % world.size).kind].ride if world else Ride.WALK

    def place(self, cell: int) -> None:
        self.cell, self.step, self._facing = cell, None, sprites.FACING_DOWN
        self._queue.clear()

    def act_out(self, steps: Iterable[Step], per_second: float, then: int) -> None:
        """Drop whatever it was doing, show these steps, and end up on the cell `then`."""
        self.cell, self.step, self._queue = then, None, deque(steps)
        self.stride, self._elapsed = min(LONGEST_STRIDE, 1 / per_second), 0.0

    def update(self, seconds: float) -> Step | None:
        """Returns a step as it begins."""
        self._clock += seconds
        if self.step:
            self._elapsed += seconds
            if self._elapsed < (whole := self.stride * strides(self.step)):
                return None
            self._elapsed -= whole
        self.step = self._queue.popleft() if self._queue else None
        if self.step:
            self._facing = self.step.action
        return self.step

    def draw(
        self, surface: pygame.Surface, camera: Camera, ahead: float, *, raised: bool = False
    ) -> None:
        """Raised, it stands above the figure in its cell."""
        pose, frame, facing, (x, y) = self._pose(camera, ahead)
        size, lift = (0.7, 0.2) if raised else (0.92, 0.04)
        if self.step and self.ride(self.step) == Ride.LEAP:  # It shrinks away, and grows back.
            size *= max(1, round(6 * abs(2 * self.progress(ahead) - 1))) / 6
        image = sprites.hero(pose, facing, frame, max(SMALLEST, round(camera.size * size)))
        surface.blit(image, image.get_rect(center=camera.to_pixels((x, y - lift))))

    def _pose(self, camera: Camera, ahead: float) -> tuple[str, int, int, Point]:
        step, clock = self.step, self._clock + ahead
        if step is None:
            return "idle", int(clock * 4) % 4, self._facing, camera.centre_of(self.cell)
        share = (self._elapsed + ahead) / self.stride
        if share >= 1 and (step.won or step.fell):
            frame = min(3, int((share - 1) / LINGER * 4))
            pose = "cheer" if step.won else "fall"
            return pose, frame, sprites.FACING_DOWN, camera.centre_of(step.entered)
        share, along, ride = min(1.0, share), self.progress(ahead), self.ride(step)
        start, end = camera.centre_of(step.state), camera.centre_of(step.entered)
        down, across = OFFSETS[step.direction]
        pose, frame = "explore" if step.explored else "walk", int(clock * 12) % 4
        if ride == Ride.LEAP:
            return pose, frame, step.action, curve(start, links.bow(start, end), end, along)
        if ride == Ride.BLOWN:
            place = curve(start, (start[0] + across, start[1] + down), end, along)
            return "slip" if share > 0.4 else pose, frame, step.action, place
        if start == end:
            along = 0.16 * math.sin(math.pi * share)
            pose, frame = (pose, frame) if step.explored else ("bump", min(3, int(share * 4)))
        place = (start[0] + across * along, start[1] + down * along)
        return "slip" if step.slipped else pose, frame, step.action, place
