"""Robots on the river. Each replays its agent's latest steps, and none ever leaves the board."""

from dataclasses import dataclass, field

import numpy as np
import pygame

from qgame.board import sprites
from qgame.board.camera import Camera
from qgame.board.crowd import ROBOTS, robot_size
from qgame.endless.maze import LONGEST_TRIP, START, WALL
from qgame.endless.run import Run
from qgame.learning.views import Step, as_steps

PACE = 15.0  # Strides a second.
STINT = 16  # Steps that a robot replays before it looks for newer ones.


@dataclass
class Robot:
    agent: int
    cell: int
    steps: list[Step] = field(default_factory=list)  # It is taking the first, or else waiting.


class Robots:
    def __init__(self, run: Run) -> None:
        self._run = run
        self.all = [Robot(n, run.route[n * (len(run.route) - 1) // ROBOTS]) for n in range(ROBOTS)]
        self._strides = self._next_start = 0.0

    @property
    def _start(self) -> int:
        return self._run.maze.index(START)

    def update(self, seconds: float) -> list[Step]:
        """Returns the steps that have just reached a gem."""
        before, self._strides = int(self._strides), self._strides + seconds * PACE
        taken = [self._stride(r) for _ in range(before, int(self._strides)) for r in self.all]
        return [step for step in taken if step and step.won]

    def draw(self, surface: pygame.Surface, camera: Camera, ahead: float) -> None:
        along, size = min(1, self._strides % 1 + ahead * PACE), robot_size(camera)
        for robot in self.all:
            place = pygame.Vector2(camera.centre_of(robot.cell))
            image = sprites.hero("idle", sprites.FACING_DOWN, 0, size)
            if robot.steps:
                step, frame = robot.steps[0], int(self._strides * 2) % sprites.FRAMES
                place = place.lerp(camera.centre_of(step.entered), along)
                pose = "explore" if step.explored else "walk"
                image = sprites.hero(pose, step.action, frame, size)
            surface.blit(image, image.get_rect(center=camera.to_pixels((place.x, place.y - 0.1))))

    def _stride(self, robot: Robot) -> Step | None:
        taken = robot.steps.pop(0) if robot.steps else None
        if taken and taken.over:
            robot.cell, robot.steps = self._start, []
        elif taken:
            robot.cell = taken.to
        if not robot.steps or self._is_shut(robot.steps[0]):
            self._send_on(robot)
        return taken

    def _send_on(self, robot: Robot) -> None:
        """From where it stands, or from the start if its agent no longer comes this way."""
        if robot.cell == self._start:
            if self._strides < self._next_start:
                robot.steps = []
                return
            self._next_start = self._strides + len(self._run.route) // ROBOTS
        log = self._run.squad.latest_steps(LONGEST_TRIP, robot.agent)
        visits = np.flatnonzero(log["state"] == robot.cell)
        robot.steps = as_steps(log[visits[-1] :][:STINT]) if len(visits) else []
        if not robot.steps or self._is_shut(robot.steps[0]):
            robot.cell, robot.steps = self._start, []

    def _is_shut(self, step: Step) -> bool:
        return self._run.maze[step.entered] == WALL
