"""The look of each chapter: its floor, and the scenery into which its walls merge.

A floor is always lighter than its walls. But for paper, it is dark enough for bright lines to show.
"""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import numpy as np
import pygame
from numpy.typing import NDArray

from qgame.base.arrays import Bools, Ints
from qgame.ui import theme
from qgame.ui.canvas import CENTRE, Canvas, Point, arc, ellipse, faded, pairs, polar, rounded, star
from qgame.ui.picture_cache import kept
from qgame.ui.theme import Colour, mix

PLAIN, PAPER = "plain", "paper"
UNVISITED = (0x1B, 0x1E, 0x2B)
NEUTRAL = (0x2F, 0x33, 0x44)
TINT_REACH = 150  # A colour this far from neutral is left as it is.
GRAINS = 3
PATCHES, ORNAMENTS = 4, 3
ORNAMENT_RARITY = 7
WHITE, BLACK = (255, 255, 255), (0, 0, 0)

# It paints one cell, from 0 to 1. Scenery may spill a quarter of a cell on every side.
Painter = Callable[[Canvas, "Skin", Random], None]


@dataclass(frozen=True)
class Scenery:
    paving: Painter  # Over the floor's colour.
    patch: Painter  # On every wall.
    ornament: Painter  # On a few.
    verge: Painter  # Round every cell that is not a wall.


@dataclass(frozen=True)
class Skin:
    floor: Colour
    joint: Colour  # Between two cells.
    wall: Colour
    accent: Colour  # For the screen round the board,
    backdrop: Colour  # as is this.
    scenery: Scenery | None = None  # Without it, each wall is a block.
    ink: Colour = theme.TEXT  # Of the arrows.

    def lit(self, share: float) -> Colour:
        """The wall, in a little of the accent's light."""
        return mix(self.wall, self.accent, share)

    def shaded(self, share: float) -> Colour:
        return mix(self.wall, BLACK, share)


def tinted(colours: NDArray[np.uint8], is_open: Bools, skin: Skin) -> NDArray[np.uint8]:
    """A look's colours, by row and column, with the neutral ones moved to the skin's floor."""
    if skin.scenery is None:
        return colours.astype(np.uint8)
    apart = np.abs(colours - np.array(NEUTRAL)).max(axis=-1, keepdims=True)
    shift = np.subtract(skin.floor, NEUTRAL) * np.clip(1.15 - apart / TINT_REACH, 0, 1)
    moved: NDArray[np.uint8] = np.clip(colours + shift, 0, 255).astype(np.uint8)
    moved[~is_open] = mix(skin.joint, BLACK, 0.35)
    return moved


def scatter(rows: Ints, columns: Ints) -> Ints:
    """A number for each cell that looks random, and is the same every time."""
    mixed = (rows * 7919 + columns * 104_729 + 13) % 65_521
    numbers: Ints = mixed * mixed // 97 % 10_007
    return numbers


@kept(32)
def paving(name: str, grain: int, size: int) -> pygame.Surface:
    canvas, skin = Canvas(size, 2), SKINS[name]
    if skin.scenery:
        skin.scenery.paving(canvas, skin, Random(grain))
    return canvas.finish()


def draw_scenery(
    surface: pygame.Surface, name: str, walls: Bools, corner: tuple[int, int], size: int
) -> None:
    """Cover the surface, whose first cell is at `corner`. The other cells then go on top."""
    skin = SKINS[name]
    if skin.scenery is None:
        return
    rows, columns = np.mgrid[: len(walls), : walls.shape[1]]
    luck, places = scatter(rows + corner[0], columns + corner[1]), np.stack([columns, rows], -1)
    surface.fill(skin.wall)
    for painter, cells, kinds in (
        (skin.scenery.patch, walls, PATCHES),
        (skin.scenery.verge, ~walls, 1),
        (skin.scenery.ornament, walls & (luck % ORNAMENT_RARITY == 0), ORNAMENTS),
    ):
        corners = (places[cells] * size - size // 4).tolist()
        surface.fblits(
            (_sprite(painter, skin, kind, size), at)
            for kind, at in zip((luck[cells] % kinds).tolist(), corners, strict=True)
        )


@kept(64)
def _sprite(painter: Painter, skin: Skin, kind: int, size: int) -> pygame.Surface:
    side = size + 2 * (size // 4)
    canvas = Canvas(side, 2 if size > 30 else 4)
    with canvas.transformed(scale=(size / side, size / side)):
        painter(canvas, skin, Random(kind))
    return canvas.finish()


def _somewhere(luck: Random, margin: float = 0.2) -> Point:
    return luck.uniform(margin, 1 - margin), luck.uniform(margin, 1 - margin)


def _rim(canvas: Canvas, width: float, paint: Colour) -> None:
    canvas.rounded_rect(-width, -width, 1 + width, 1 + width, width, paint)


def _cliff_face(canvas: Canvas, face: Colour, lip: Colour) -> None:
    """The wall to the north shows its front, so that the path lies sunk between the walls."""
    canvas.polygon(pairs(-0.02, -0.2, 1.02, -0.2, 1.02, 0, -0.02, 0), face)
    canvas.polygon(pairs(-0.02, -0.22, 1.02, -0.22, 1.02, -0.195, -0.02, -0.195), lip)


def _pebbles(canvas: Canvas, skin: Skin, luck: Random) -> None:
    for shade in (WHITE, BLACK) * 3:
        radius = luck.uniform(0.02, 0.045)
        canvas.polygon(ellipse(_somewhere(luck, 0.12), radius, radius * 0.7), faded(shade, 0.08))


def _bushes(canvas: Canvas, skin: Skin, luck: Random) -> None:
    for x, y in ((0.25, 0.2), (0.75, 0.3), (0.2, 0.7), (0.7, 0.78)):
        x, y = x + luck.uniform(-0.1, 0.1), y + luck.uniform(-0.1, 0.1)
        radius, light = luck.uniform(0.24, 0.31), luck.uniform(0.02, 0.07)
        canvas.circle((x, y + 0.04), radius, skin.shaded(0.18))
        canvas.circle((x, y), radius, skin.lit(light))
        canvas.line(arc((x, y), radius * 0.65, 205, 275), 0.035, skin.lit(light + 0.05))


def _flowers(canvas: Canvas, skin: Skin, luck: Random) -> None:
    petal = mix(skin.wall, luck.choice([(240, 236, 214), (244, 208, 110)]), 0.5)
    for centre in ((0.34, 0.42), (0.62, 0.34), (0.54, 0.64))[: luck.randint(2, 3)]:
        for angle in range(0, 360, 72):
            canvas.circle(polar(centre, 0.038, angle), 0.026, petal)
        canvas.circle(centre, 0.02, skin.wall)


def _grass(canvas: Canvas, skin: Skin, luck: Random) -> None:
    for turn in (0, 90, 180, 270):
        with canvas.transformed(turn=turn):
            for n in range(5):
                canvas.circle((n / 5, 0.02), luck.uniform(0.1, 0.14), skin.lit(0.2))


def _rivets(canvas: Canvas, skin: Skin, luck: Random) -> None:
    for angle in (45, 135, 225, 315):
        x, y = polar(CENTRE, 0.52, angle)
        canvas.circle((x, y + 0.008), 0.025, faded(BLACK, 0.25))
        canvas.circle((x, y), 0.02, faded(WHITE, 0.16))


def _basalt(canvas: Canvas, skin: Skin, luck: Random) -> None:
    for x, y in ((0.25, 0), (0.75, 0.25), (0.25, 0.5), (0.75, 0.75)):
        corners = pairs(-0.31, 0, -0.16, -0.23, 0.16, -0.23, 0.31, 0, 0.16, 0.23, -0.16, 0.23)
        column = [(x + across, y + 0.1 + down) for across, down in corners]
        canvas.polygon(column, mix(skin.wall, (150, 140, 150), luck.uniform(0.02, 0.1)))


def _embers(canvas: Canvas, skin: Skin, luck: Random) -> None:
    seam = pairs(0.25, 0.35, 0.42, 0.35, 0.58, 0.6, 0.42, 0.85)[: luck.randint(3, 4)]
    canvas.glow((0.48, 0.48), 0.42, faded(skin.accent, 0.16))
    canvas.line(seam, 0.028, skin.lit(0.5))


def _heat(canvas: Canvas, skin: Skin, luck: Random) -> None:
    _rim(canvas, 0.075, skin.shaded(0.4))
    canvas.polygon(rounded(-0.035, -0.035, 1.035, 1.035, 0.035), skin.lit(0.42))


def _planks(canvas: Canvas, skin: Skin, luck: Random) -> None:
    for y in (0.34, 0.66):
        canvas.line(pairs(0, y, 1, y), 0.016, faded(BLACK, 0.16))
    for y in (0.18, 0.5, 0.82):
        x = luck.uniform(0.1, 0.6)
        canvas.line(pairs(x, y, x + 0.28, y), 0.014, faded(WHITE, 0.07))


def _ripples(canvas: Canvas, skin: Skin, luck: Random) -> None:
    canvas.glow(_somewhere(luck, 0.35), 0.58, faded(skin.accent, luck.uniform(0.01, 0.05)))
    x, y = _somewhere(luck, 0.25)
    for shift in (-0.08, 0.08):
        canvas.line(arc((x + shift, y - 0.08), 0.11, 45, 135), 0.022, skin.lit(0.14))


def _lilies(canvas: Canvas, skin: Skin, luck: Random) -> None:
    for centre, radius in (((0.42, 0.46), 0.16), ((0.68, 0.64), 0.09)):
        notch = luck.uniform(0, 360)
        leaf = [centre, *arc(centre, radius, notch + 20, notch + 340)]
        canvas.polygon(leaf, mix(skin.wall, (70, 160, 110), 0.42))


def _shallows(canvas: Canvas, skin: Skin, luck: Random) -> None:
    _rim(canvas, 0.15, skin.lit(0.13))
    canvas.polygon(rounded(-0.02, 0.9, 1.02, 1.07, 0.02), mix(skin.joint, BLACK, 0.45))


def _cracks(canvas: Canvas, skin: Skin, luck: Random) -> None:
    with canvas.transformed(turn=90 * luck.randrange(4)):
        x = luck.uniform(0.15, 0.4)
        canvas.line(pairs(x, 0, x + 0.05, 0.1, x - 0.02, 0.17, x, 0.25), 0.016, faded(BLACK, 0.2))
        canvas.glow((0.86, 0.86), 0.26, faded(skin.accent, 0.1))


def _masonry(canvas: Canvas, skin: Skin, luck: Random) -> None:
    for course in range(3):
        for stone in range(2):
            x, y = stone / 2 - course % 2 / 4 + 0.06, course / 3
            shade = mix(skin.wall, (150, 170, 165), luck.uniform(0.02, 0.075))
            canvas.rounded_rect(x + 0.015, y + 0.015, x + 0.485, y + 0.318, 0.04, shade)


def _candles(canvas: Canvas, skin: Skin, luck: Random) -> None:
    canvas.polygon([*arc((0.5, 0.38), 0.19, 180, 360), (0.69, 0.7), (0.31, 0.7)], skin.shaded(0.6))
    canvas.glow((0.5, 0.46), 0.4, faded(skin.accent, 0.16))
    top = luck.uniform(0.48, 0.56)
    canvas.rounded_rect(0.465, top, 0.535, 0.7, 0.01, mix(skin.wall, WHITE, 0.3))
    canvas.polygon(ellipse((0.5, top - 0.06), 0.022, 0.048), skin.lit(0.7))


def _vault(canvas: Canvas, skin: Skin, luck: Random) -> None:
    _rim(canvas, 0.04, skin.shaded(0.5))
    _cliff_face(canvas, skin.shaded(0.4), skin.lit(0.16))


def _inlay(canvas: Canvas, skin: Skin, luck: Random) -> None:
    canvas.polygon(star(CENTRE, 0.47, 0.47, 2), faded(WHITE, 0.05))


def _damask(canvas: Canvas, skin: Skin, luck: Random) -> None:
    canvas.line([*star(CENTRE, 0.5, 0.5, 2), (0.5, 0)], 0.018, skin.lit(0.07))
    for angle in (0, 90, 180, 270):
        canvas.circle(polar(CENTRE, 0.07, angle), 0.05, skin.lit(0.07))


def _rosette(canvas: Canvas, skin: Skin, luck: Random) -> None:
    canvas.polygon(star(CENTRE, 0.22, 0.12, 8), skin.lit(0.26))
    canvas.circle(CENTRE, 0.07, skin.wall)


def _gilding(canvas: Canvas, skin: Skin, luck: Random) -> None:
    _rim(canvas, 0.08, skin.shaded(0.35))
    _rim(canvas, 0.035, skin.lit(0.55))


def _drifts(canvas: Canvas, skin: Skin, luck: Random) -> None:
    for _ in range(2):
        x, y = _somewhere(luck, 0.24)
        canvas.line(arc((x, y + 0.3), 0.3, 245, 295), 0.024, faded(WHITE, 0.08))


def _pines(canvas: Canvas, skin: Skin, luck: Random) -> None:
    for x, y in ((0.26, 0.42), (0.74, 0.6), (0.36, 0.98))[: luck.randint(2, 3)]:
        x, light = x + luck.uniform(-0.1, 0.1), luck.uniform(0.04, 0.1)
        for tier, half in enumerate((0.19, 0.15, 0.1)):
            base = y - 0.13 * tier
            bough = pairs(x, base - 0.22, x + half, base, x - half, base)
            canvas.polygon(bough, skin.lit(light + 0.025 * tier))


def _peak(canvas: Canvas, skin: Skin, luck: Random) -> None:
    x = luck.uniform(0.44, 0.56)
    canvas.polygon(pairs(x, 0.16, 0.9, 0.8, 0.1, 0.8), skin.lit(0.15))
    canvas.polygon(pairs(x, 0.16, 0.9, 0.8, x + 0.08, 0.8), skin.lit(0.07))
    cap = pairs(x, 0.16, x + 0.14, 0.39, x + 0.05, 0.35, x - 0.02, 0.43, x - 0.13, 0.37)
    canvas.polygon(cap, skin.lit(0.4))


def _snowbank(canvas: Canvas, skin: Skin, luck: Random) -> None:
    for turn in (0, 90, 180, 270):
        with canvas.transformed(turn=turn):
            for n in range(3):
                drift = ellipse((n / 3 + 0.17, 0), 0.24, luck.uniform(0.05, 0.09))
                canvas.polygon(drift, skin.lit(0.5))


SKINS = {
    PLAIN: Skin(NEUTRAL, (0x0D, 0x0F, 0x16), (0x4A, 0x50, 0x68), theme.AMBER, theme.GROUND),
    PAPER: Skin(WHITE, (168, 173, 186), (74, 80, 104), theme.AMBER, WHITE, ink=theme.GROUND),
    "meadow": Skin(
        (112, 98, 72), (92, 80, 58), (19, 42, 31), (140, 214, 110), (13, 24, 20),
        Scenery(_pebbles, _bushes, _flowers, _grass),
    ),
    "forge": Skin(
        (92, 86, 90), (62, 54, 58), (22, 16, 19), (255, 140, 66), (24, 15, 15),
        Scenery(_rivets, _basalt, _embers, _heat),
    ),
    "lagoon": Skin(
        (116, 96, 76), (78, 62, 50), (10, 38, 60), (84, 214, 214), (9, 21, 33),
        Scenery(_planks, _ripples, _lilies, _shallows),
    ),
    "crypt": Skin(
        (80, 92, 88), (54, 64, 62), (15, 20, 22), (186, 220, 150), (12, 16, 18),
        Scenery(_cracks, _masonry, _candles, _vault),
    ),
    "palace": Skin(
        (108, 96, 94), (80, 66, 66), (46, 17, 31), (240, 198, 104), (26, 12, 20),
        Scenery(_inlay, _damask, _rosette, _gilding),
    ),
    "summit": Skin(
        (92, 108, 132), (74, 88, 112), (17, 25, 42), (184, 220, 250), (13, 18, 31),
        Scenery(_drifts, _pines, _peak, _snowbank),
    ),
}  # fmt: skip
