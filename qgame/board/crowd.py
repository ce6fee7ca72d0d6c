"""A dozen robots on the flow. Each replays a real episode, and then takes up a newer one."""

from collections.abc import Sequence
from dataclasses import dataclass

import pygame

from qgame.board import sprites
from qgame.board.camera import Camera
from qgame.board.flow import flight, ride_of
from qgame.board.tile_art import Ride, key_art
from qgame.learning.views import Step
from qgame.world.world import World

ROBOTS = 12
SIZE = 0.62  # Of a cell.
SMALLEST = 12  # Pixels.
LARGEST = 0.085  # Of the room for the board, or they would hide what they find.
LINGER = 3  # Strides spent cheering or falling.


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
        self._world: World | None = None

    def offer(self, paths: Sequence[Sequence[Step]]) -> None:
        """The episodes for the next robots to replay."""
        self._paths = [path for path in paths if path]

    def clear(self) -> None:
        self._robots, self._paths, self._due = [], (), 0

    def update(self, seconds: float, world: World) -> list[Step]:
        """Returns the falls and prizes that were just reached."""
        self._world = world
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
        strides, world = self.strides + ahead * self.pace, self._world
        for robot in self._robots:
            along = strides - robot.began
            if along < 0 or world is None:
                continue
            step = robot.path[min(int(along), len(robot.path) - 1)]
            start, end = camera.centre_of(step.state), camera.centre_of(step.entered)
            size = robot_size(camera)
            if along >= len(robot.path):
                pose = "cheer" if step.won else "fall" if step.fell else "idle"
                frame = min(3, int((along - len(robot.path)) / LINGER * sprites.FRAMES))
                facing, (x, y) = sprites.FACING_DOWN, end
            else:
                pose = "explore" if step.explored else "walk"
                frame, facing, share = int(along * 2) % sprites.FRAMES, step.action, along % 1
                ride = ride_of(world, (step.state % world.size, step.entered % world.size))
                x, y = pygame.Vector2(start).lerp(end, share)
                if ride != Ride.WALK:
                    x, y = flight(ride, start, end, share)
                if ride == Ride.LEAP:  # It shrinks away, and grows back.
                    size = round(size * max(2, round(4 * abs(2 * share - 1))) / 4)
            image = sprites.hero(pose, facing, frame, size)
            place = image.get_rect(center=camera.to_pixels((x, y - 0.1)))
            surface.blit(image, place)
            for n, pair in enumerate(world.held(world.decode(step.state).keys)):
                key = key_art(world, pair, size)
                surface.blit(key, place.move(size * (0.3 - 0.4 * n), -size * 0.5))


def robot_size(camera: Camera) -> int:
    return round(min(max(SMALLEST, camera.size * SIZE), camera.viewport.h * LARGEST))
