"""Still pictures of a board: thumbnails, exports and Gymnasium's frames. They need no display."""

from dataclasses import replace

import numpy as np
import pygame
from numpy.typing import NDArray

from qgame.board import glyphs, patrols, pieces, shading
from qgame.board.camera import Camera
from qgame.board.grid import Grid
from qgame.board.hero import Hero
from qgame.board.paper import on_paper
from qgame.board.shading import Look
from qgame.board.skins import PLAIN
from qgame.learning.settings import Settings
from qgame.world.world import World

EXPORT_SIDE = 1600
EXPORT_GAP = 40
FRAME_SIDE = 512
THUMBNAIL_CELL, MOST_SHRUNK_CELLS = 24, 400
PRINT_TEXT = 1.6  # A page shrinks a board more than a screen does.


def picture(
    look: Look,
    room: tuple[int, int],
    state: int | None = None,
    *,
    white: bool = False,
    settings: Settings | None = None,
) -> pygame.Surface:
    """The whole board, as large as fits in `room`.

    It has the robot if it is given a `state`, and the sparks and pads of any `settings`.
    """
    world, camera = look.world, Camera()
    if white:
        look, camera.text_size = on_paper(look), PRINT_TEXT
    size = max(1, min(room[0] // world.width, room[1] // world.height, 160))
    surface = pygame.Surface((size * world.width, size * world.height), depth=32)
    surface.fill(glyphs.GROUT)
    camera.frame(surface.get_rect(), world.width, world.height, scale=2)
    Grid().draw(surface, camera, look)
    if settings:
        pieces.draw_pieces(surface, camera, settings.sparks, settings.calm, 0)
    patrols.draw_patrols(surface, camera, look, world.decode(look.state).tick, 0)
    if state is not None:
        Hero(state).draw(surface, camera, 0)
    return surface


def thumbnail(world: World, room: tuple[int, int], skin: str = PLAIN) -> pygame.Surface:
    """A small world is drawn with its art, and then shrunk."""
    cell = THUMBNAIL_CELL * (world.size <= MOST_SHRUNK_CELLS)
    canvas = (max(room[0], cell * world.width), max(room[1], cell * world.height))
    image = picture(replace(shading.bare(world, skin=skin), labels=False), canvas)
    fitted = image.get_rect().fit(((0, 0), room))
    if image.width <= room[0] and image.height <= room[1]:
        return image
    return pygame.transform.smoothscale(image, (max(1, fitted.w), max(1, fitted.h)))


def as_png(*looks: Look, white: bool = False, settings: Settings | None = None) -> bytes:
    """One board under another."""
    from qgame.ui import images  # Pillow would delay the first frame.

    room = (EXPORT_SIDE, EXPORT_SIDE)
    boards = [picture(look, room, white=white, settings=settings) for look in looks]
    return images.png_of(images.stacked(boards, EXPORT_GAP, "white" if white else "black"))


def board_pixels(world: World, state: int, episode: int) -> NDArray[np.uint8]:
    """By `[y, x, channel]`."""
    image = picture(shading.bare(world, episode, state), (FRAME_SIDE, FRAME_SIDE), state)
    return np.ascontiguousarray(pygame.surfarray.array3d(image).swapaxes(0, 1))
