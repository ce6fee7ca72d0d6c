"""Patrols: a crab for each, and its beat on the floor."""

import math
from functools import lru_cache

import pygame

from qgame.board.camera import Camera
from qgame.board.painters import INK, WHITE
from qgame.board.shading import Look
from qgame.ui.canvas import Canvas, Gradient, ellipse, faded, pairs, polar
from qgame.ui.picture_cache import kept
from qgame.ui.theme import RED
from qgame.world.tiles import OFFSETS
from qgame.world.world import Place, World

SCUTTLES, SCUTTLES_A_SECOND = 6, 10
SHELL, LIMB = Gradient((255, 116, 128), (196, 40, 76)), (232, 72, 100)
SMALLEST = 8  # Pixels.


def draw_beats(surface: pygame.Surface, camera: Camera, look: Look) -> None:
    world, hidden = look.world, look.hidden
    surface.fblits(
        (_track(camera.size, sides), camera.to_pixels(place[::-1]))
        for place, sides in _beats(world).items()
        if hidden is None or not hidden[world.cell(place)]
    )


def draw_patrols(
    surface: pygame.Surface, camera: Camera, look: Look, tick: float, clock: float
) -> None:
    """Between two ticks, each is part of the way to its next cell. It looks where it is going."""
    whole, share = math.floor(tick), tick % 1
    size = max(SMALLEST, round(camera.size * 0.86))
    for number, path in enumerate(look.world.patrols):
        here, there = path[whole % len(path)], path[(whole + 1) % len(path)]
        nearest = look.world.cell(there if share > 0.5 else here)
        if look.hidden is not None and look.hidden[nearest]:
            continue
        down, across = there[0] - here[0], there[1] - here[1]
        gaze = ((across > 0) - (across < 0), (down > 0) - (down < 0))
        image = creature(size, gaze, int(clock * SCUTTLES_A_SECOND + number) % SCUTTLES)
        centre = (here[1] + 0.5 + across * share, here[0] + 0.45 + down * share)
        surface.blit(image, image.get_rect(center=camera.to_pixels(centre)))


@kept(128)
def creature(size: int, gaze: tuple[int, int] = (0, 0), scuttle: int = 0) -> pygame.Surface:
    canvas, beat = Canvas(size, 2 if size > 60 else 4), scuttle * math.tau / SCUTTLES
    for grow, limb in ((0.028, INK), (0.0, LIMB)):
        for side in (-1, 1):
            with canvas.transformed(scale=(side, 1)):
                for leg in range(3):
                    lift, x = 0.025 * math.sin(beat + 2.1 * leg + side), 0.86 - 0.08 * leg
                    y = 0.6 + 0.07 * leg + lift
                    canvas.line(pairs(0.6, 0.62, x, y, x + 0.05, y + 0.11), 0.045 + 2 * grow, limb)
                claw, gape = (0.83, 0.31), 24 + 16 * math.sin(beat + side)
                canvas.line(pairs(0.7, 0.55, 0.83, 0.42), 0.06 + 2 * grow, limb)
                jaw = [
                    polar(claw, 0.125, -90 + gape + (360 - 2 * gape) * n / 14) for n in range(15)
                ]
                canvas.polygon([(0.83, 0.34), *jaw], limb, grow=grow)
    body = ellipse((0.5, 0.6), 0.27, 0.2)
    canvas.polygon(body, INK, grow=0.028)
    canvas.polygon(body, SHELL)
    canvas.line(pairs(0.43, 0.69, 0.5, 0.66, 0.57, 0.69), 0.028, INK)
    for side in (-1, 1):
        x = 0.5 + 0.105 * side
        canvas.circle((x, 0.44), 0.115, INK)
        canvas.circle((x, 0.44), 0.09, WHITE)
        canvas.circle((x + 0.04 * gaze[0], 0.45 + 0.035 * gaze[1]), 0.046, INK)
        canvas.line(pairs(x - 0.08 * side, 0.385, x + 0.08 * side, 0.325), 0.05, INK)
    return canvas.finish()


@lru_cache(maxsize=8)
def _beats(world: World) -> dict[Place, int]:
    """For each cell of a beat, a mask of the sides through which a patrol passes."""
    sides = {place: 0 for path in world.patrols for place in path}
    for path in world.patrols:
        for here, there in zip(path, (*path[1:], path[0]), strict=True):
            if (offset := (there[0] - here[0], there[1] - here[1])) in OFFSETS:
                sides[here] |= 1 << OFFSETS.index(offset)
                sides[there] |= 1 << (OFFSETS.index(offset) + 2) % 4
    return sides


@kept(48)
def _track(size: int, sides: int) -> pygame.Surface:
    """Two dashed rails, which leave the middle of the cell to its arrow and its figure."""
    canvas = Canvas(size, 2 if size > 60 else 4)
    canvas.rounded_rect(0.04, 0.04, 0.96, 0.96, 0.1, faded(RED, 0.13))
    for side in range(4):
        through = [sides >> (side + turn) % 4 & 1 for turn in (0, 3, 1)]
        with canvas.transformed(turn=90 * side):
            dashes = [] if through[0] else [0.2, 0.4, 0.6, 0.8]
            dashes += [x for x, on in ((0.0, through[1]), (1.0, through[2])) if on]
            for x in dashes:
                canvas.line(pairs(x - 0.04, 0.1, x + 0.04, 0.1), 0.045, RED)
    return canvas.finish()
