"""The agent as a character: it acts out steps, easing from cell to cell."""

import math
from collections import deque
from collections.abc import Iterable

import pygame

from qgame.board import sprites
from qgame.board.camera import Camera
from qgame.board.glyphs import LEGIBLE
from qgame.learning.views import Step
from qgame.ui.canvas import Point
from qgame.world.tiles import OFFSETS

LONGEST_STRIDE = 0.3
SMALLEST = 14  # Pixels, so that it can be found on a huge board.
LINGER = 3  # Strides spent cheering or falling.


def strides(step: Step) -> int:
    return 1 + LINGER * (step.won or step.fell)


def eased(share: float) -> float:
    return share * share * (3 - 2 * share)


class Hero:
    def __init__(self, cell: int) -> None:
        self.cell = cell  # Where it stands when it has nothing to act out.
        self.step: Step | None = None
        self.stride = LONGEST_STRIDE
        self._queue: deque[Step] = deque()
        self._elapsed = 0.0
        self._facing = sprites.FACING_DOWN
        self._clock = 0.0

    @property
    def busy(self) -> bool:
        return bool(self.step or self._queue)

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

    def draw(self, surface: pygame.Surface, camera: Camera, ahead: float) -> None:
        pose, frame, facing, place = self._pose(camera, ahead)
        # Where a cell shows its value, the hero stands above it.
        size, lift = (0.8, 0.15) if camera.size >= LEGIBLE else (1.0, 0.04)
        image = sprites.hero(pose, facing, frame, max(SMALLEST, round(camera.size * size)))
        surface.blit(image, image.get_rect(center=camera.to_pixels((place[0], place[1] - lift))))

    def _pose(self, camera: Camera, ahead: float) -> tuple[str, int, int, Point]:
        step, clock = self.step, self._clock + ahead
        if step is None:
            return "idle", int(clock * 4) % 4, self._facing, camera.centre_of(self.cell)
        share = (self._elapsed + ahead) / self.stride
        if share >= 1 and (step.won or step.fell):
            frame = min(3, int((share - 1) / LINGER * 4))
            pose = "cheer" if step.won else "fall"
            return pose, frame, sprites.FACING_DOWN, camera.centre_of(step.entered)
        share, bumped = (
            min(1.0, share),
            camera.centre_of(step.state) == camera.centre_of(step.entered),
        )
        reach = 0.16 * math.sin(math.pi * share) if bumped else eased(share)
        (x, y), (down, across) = camera.centre_of(step.state), OFFSETS[step.direction]
        pose = "explore" if step.explored else "bump" if bumped else "walk"
        frame = min(3, int(share * 4)) if pose == "bump" else int(clock * 12) % 4
        place = (x + across * reach, y + down * reach)
        return "slip" if step.slipped else pose, frame, step.action, place
