"""A dozen robots on the flow. Each replays a real episode, and then takes up a newer one."""

from collections.abc import Sequence
from dataclasses import dataclass

import pygame

from qgame.board import sprites
from qgame.board.camera import Camera
from qgame.learning.views import Step
from qgame.world.world import World

ROBOTS = 12
SIZE = 0.62  # Of a cell.
SMALLEST = 12  # Pixels.
LARGEST = 0.085  # Of the room for the board, or they would hide what they find.
LINGER = 3  # Strides spent cheering or falling.
FARTHEST_SLIDE = 3.2  # Cells. A longer move is a jump.


@dataclass
class Robot:
    path: Sequence[Step]
    began: int  # The stride on which it took its first step.


class Crowd:
    """All step in time, and set off on the right tick, so that one patrol serves them all."""

    def __init__(self, pace: float = 9.0) -> None:
        self.pace = pace  # Cells a second.
        self.strides = 0.0  # So far. It is also the patrols' tick.
        self._robots: list[Robot] = []
        self._paths: Sequence[Sequence[Step]] = ()
        self._sent = self._due = 0

    def offer(self, paths: Sequence[Sequence[Step]]) -> None:
        """The episodes for the next robots to replay."""
        self._paths = [path for path in paths if path]

    def clear(self) -> None:
        self._robots, self._paths, self._due = [], (), 0

    def update(self, seconds: float, world: World) -> list[Step]:
        """Returns the falls and prizes that were just reached."""
        before, self.strides = int(self.strides), self.strides + seconds * self.pace
        now = int(self.strides)
        if now == before:
            return []
        landed = [
            robot.path[n]
            for robot in self._robots
            for n in range(max(0, before - robot.began), min(now - robot.began, len(robot.path)))
        ]
        self._robots = [
            r for r in self._robots if now - r.began < len(r.path) + LINGER * r.path[-1].ends
        ]
        if self._paths and len(self._robots) < ROBOTS and now >= self._due:
            path = self._paths[self._sent % len(self._paths)]
            began = now + (world.decode(path[0].state).tick - now) % world.period
            self._robots.append(Robot(path, began))
            self._sent, self._due = self._sent + 1, began + max(2, round(len(path) / ROBOTS))
        return [step for step in landed if step.won or step.fell]

    def draw(self, surface: pygame.Surface, camera: Camera, ahead: float = 0.0) -> None:
        strides, size = (
            self.strides + ahead * self.pace,
            round(min(max(SMALLEST, camera.size * SIZE), camera.viewport.h * LARGEST)),
        )
        for robot in self._robots:
            along = strides - robot.began
            if along < 0:
                continue
            step = robot.path[min(int(along), len(robot.path) - 1)]
            start, end = (
                camera.centre_of(step.state),
                pygame.Vector2(camera.centre_of(step.entered)),
            )
            if along >= len(robot.path):
                pose = "cheer" if step.won else "fall" if step.fell else "idle"
                frame = min(3, int((along - len(robot.path)) / LINGER * sprites.FRAMES))
                facing, place = sprites.FACING_DOWN, end
            else:
                share = along % 1 if end.distance_to(start) <= FARTHEST_SLIDE else round(along % 1)
                pose, frame = (
                    "explore" if step.explored else "walk",
                    int(along * 2) % sprites.FRAMES,
                )
                facing, place = step.action, pygame.Vector2(start).lerp(end, share)
            image = sprites.hero(pose, facing, frame, size)
            surface.blit(image, image.get_rect(center=camera.to_pixels((place.x, place.y - 0.1))))
