"""The squad as small ghosts. Each replays a real episode of its agent, then takes up the latest."""

import numpy as np
import pygame

from qgame.base.arrays import Bools, Ints, Records
from qgame.board import sprites
from qgame.board.camera import Camera

FADE_STEPS = 1.5
OPACITIES = 5
RING_GAP = 0.55  # Radians kept clear on each side of a cell's reward label.


class Swarm:
    def __init__(self, size: int, longest: int) -> None:
        luck = np.random.default_rng(0)
        angle, reach = (
            np.pi / 2 + luck.uniform(RING_GAP, 2 * np.pi - RING_GAP, size),
            np.sqrt(luck.uniform(0.03, 0.17, size)),
        )
        outward = np.stack([np.cos(angle), np.sin(angle)], axis=1)
        self._offsets, self._ring = (
            outward * reach[:, None],
            outward * (0.27 + reach[:, None] * 0.6),
        )
        self._haste = luck.uniform(0.8, 1.15, size)
        self._stagger = luck.uniform(0, 3, size)
        self._from, self._to, self._facing, self._exploring = np.zeros((4, size, longest), np.intp)
        self._length = np.zeros(size, np.intp)
        self._progress = np.full(size, np.inf)  # In steps.
        self.pace = 8.0
        self.stay = False  # At the end of a path, where it would have faded.

    @property
    def idle(self) -> Bools:
        return self._progress >= self._length + FADE_STEPS * (not self.stay)

    def gather(self, cell: int) -> None:
        """Wait together on one cell."""
        self._from[:], self._to[:], self._facing[:], self._exploring[:] = cell, cell, 2, 0
        self._length[:], self._progress[:], self.stay = 1, 1, True

    def send(self, who: Bools, paths: Records, lengths: Ints, *, stay: bool = False) -> None:
        """`paths[agent]` holds `lengths[agent]` logged steps."""
        steps, width = paths[who], paths.shape[1]
        self._from[who, :width], self._to[who, :width] = steps["state"], steps["entered"]
        self._facing[who, :width] = steps["action"]
        self._exploring[who, :width] = steps["explored"]
        self._length[who], self._progress[who], self.stay = lengths[who], -self._stagger[who], stay

    def update(self, seconds: float) -> None:
        self._progress += seconds * self.pace * self._haste

    def draw(self, surface: pygame.Surface, camera: Camera, ahead: float) -> None:
        progress = self._progress + ahead * self.pace * self._haste
        left = 1.0 if self.stay else np.clip(1 - (progress - self._length) / FADE_STEPS, 0, 1)
        levels = np.ceil(left * OPACITIES * (self._length > 0)).astype(int)
        along = np.clip(progress, 0, np.maximum(self._length - 1e-6, 0))
        at = (np.arange(len(along)), along.astype(np.intp))

        def centres(cells: Ints) -> Ints:
            return np.stack(np.divmod(cells, camera.columns)[::-1], axis=1)

        start, end = centres(self._from[at]), centres(self._to[at])
        # Those that have arrived stand back in a ring, so that what they found still shows.
        arrived = np.clip(progress - self._length + 1, 0, 1)[:, None] * self.stay
        offsets = self._offsets + (self._ring - self._offsets) * arrived
        places = start + (end - start) * (along % 1)[:, None] + 0.5 + offsets
        size = max(8, round(camera.size * 0.13 + 7))
        corners = (places * camera.size + camera.origin - size / 2).tolist()
        figures = (self._facing[at].tolist(), self._exploring[at].tolist(), levels.tolist())
        surface.fblits(
            (sprites.ghost(facing, exploring, 215 * level // OPACITIES, size), corner)
            for facing, exploring, level, corner in zip(*figures, corners, strict=True)
            if level
        )
