"""Frames of the sprite sheets, at any size."""

from functools import cache

import pygame

from qgame.storage.paths import bundled
from qgame.ui.picture_cache import kept

POSES = ("idle", "walk", "explore", "bump", "slip", "fall", "cheer")
FRAMES = 4
FACING_DOWN = 2


@cache
def _sheet(name: str) -> pygame.Surface:
    return pygame.image.load(bundled("assets") / f"{name}.png")


def _frame(name: str, columns: int, column: int, row: int, size: int) -> pygame.Surface:
    sheet = _sheet(name)
    side = sheet.width // columns
    scaled = pygame.transform.smoothscale(
        sheet.subsurface(column * side, row * side, side, side), (size, size)
    )
    # In the screen's own pixel layout, a blit is several times faster.
    frame = pygame.Surface((size, size), pygame.SRCALPHA)
    frame.blit(scaled)
    return frame


@kept(160)
def hero(pose: str, facing: int, frame: int, size: int) -> pygame.Surface:
    return _frame("agent", 4 * FRAMES, facing * FRAMES + frame, POSES.index(pose), size)
