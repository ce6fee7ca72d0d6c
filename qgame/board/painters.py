"""The shapes of the tiles, each painted in a unit square.

A floor may be dark, blue or amber, so bright shapes carry a dark outline.
"""

import math
from typing import NamedTuple

from qgame.ui.canvas import (
    CENTRE,
    Canvas,
    Gradient,
    Point,
    arc,
    ellipse,
    faded,
    pairs,
    polar,
    rounded,
    star,
)
from qgame.ui.theme import CYAN, MINT, ORANGE, PINK, RED, TEXT, Colour, mix
from qgame.world.tiles import ACTIONS, Tile

INK = (12, 13, 21)
WHITE = (255, 255, 255)
CYAN_SHADE, ORANGE_SHADE = (52, 134, 162), (170, 84, 40)
BREEZE, SKY = (222, 248, 244), (56, 196, 190)
OUTLINE = 0.028
# A pair's colour and the corners of its emblem. A pair that is named for a colour gets that one.
PAIRS = {
    "gold": ((255, 212, 84), 24),
    "blue": ((104, 176, 255), 3),
    "red": ((255, 122, 96), 4),
    "green": ((160, 226, 84), 5),
    "silver": ((222, 228, 238), 6),
}
PAIR_TINTS = tuple(tint for tint, _ in PAIRS.values())
PORTAL_TINTS = ((255, 160, 72), (96, 200, 255), (196, 236, 96), (240, 240, 250))
MOST_CHEVRONS = 3


class Face(NamedTuple):
    """A tile as it shows just now."""

    tile: Tile
    shut: bool = False  # It is a wall.
    held: bool = False  # The agent has the key of its pair.
    variant: int = 0
    quiet: bool = False  # It leaves room for an arrow and a figure, and their colour shows.


def wall(canvas: Canvas, face: Face) -> None:
    canvas.rounded_rect(0.02, 0.02, 0.98, 0.98, 0.11, (41, 45, 60))
    canvas.rounded_rect(0.02, 0.02, 0.98, 0.85, 0.11, (104, 111, 133))
    canvas.rounded_rect(0.02, 0.045, 0.98, 0.85, 0.11, Gradient((79, 85, 106), (66, 71, 91)))
    for joint in (
        (0.1, 0.45, 0.9, 0.45),
        (0.62, 0.13, 0.62, 0.45),
        (0.38, 0.45, 0.38, 0.77),
    ):
        canvas.line(pairs(*joint), 0.024, (58, 63, 82))


def goal(canvas: Canvas, face: Face) -> None:
    grade, gold = face.variant, PAIRS["gold"][0]
    canvas.glow((0.5, 0.44), 0.5 if grade else 0.34, faded(gold if grade > 3 else MINT, 0.85))
    if grade > 2:
        canvas.polygon(star((0.5, 0.44), 0.47, 0.27, 12), faded(gold, 0.85))
    gems = (
        ((0, 0.02, 0.62),),
        ((0, 0, 0.92),),
        ((0.22, 0.1, 0.58), (-0.11, 0, 0.92)),
        ((-0.27, 0.13, 0.52), (0.27, 0.13, 0.52), (0, 0, 0.9)),
        ((-0.3, -0.14, 0.42), (0.3, -0.14, 0.42), (-0.28, 0.17, 0.5), (0.28, 0.17, 0.5), (0, 0, 1)),
    )
    for x, y, scale in gems[grade]:
        with canvas.transformed(shift=(x, y), scale=(scale, scale), pivot=(0.5, 0.46)):
            _gem(canvas)


def _gem(canvas: Canvas) -> None:
    gem = pairs(0.33, 0.14, 0.67, 0.14, 0.83, 0.35, 0.5, 0.74, 0.17, 0.35)
    canvas.polygon(gem, (8, 44, 36), grow=OUTLINE * 1.2)
    canvas.polygon(gem, MINT)
    for facet, shade in (
        ((0.33, 0.14, 0.37, 0.35, 0.17, 0.35), (160, 244, 203)),
        ((0.33, 0.14, 0.5, 0.14, 0.37, 0.35), (120, 234, 178)),
        ((0.5, 0.14, 0.63, 0.35, 0.37, 0.35), (214, 255, 234)),
        ((0.5, 0.14, 0.67, 0.14, 0.63, 0.35), (140, 239, 190)),
        ((0.17, 0.35, 0.37, 0.35, 0.5, 0.74), (60, 194, 135)),
        ((0.63, 0.35, 0.83, 0.35, 0.5, 0.74), (34, 156, 110)),
    ):
        canvas.polygon(pairs(*facet), shade)
    canvas.polygon(star((0.78, 0.16), 0.11, 0.026, 4), WHITE)
    canvas.polygon(star((0.19, 0.59), 0.06, 0.016, 4), (214, 255, 234))


def trap(canvas: Canvas, face: Face) -> None:
    canvas.polygon(ellipse((0.5, 0.53), 0.45, 0.245), INK)
    canvas.polygon(ellipse((0.5, 0.53), 0.425, 0.22), (168, 46, 74))
    canvas.polygon(ellipse((0.5, 0.535), 0.39, 0.19), (16, 6, 14))
    canvas.glow((0.5, 0.45), 0.38, faded(RED, 0.3))
    for x, tip, base, half in (
        (0.28, 0.23, 0.61, 0.1),
        (0.72, 0.23, 0.61, 0.1),
        (0.5, 0.1, 0.66, 0.125),
    ):
        spike = pairs(x, tip, x + half, base, x, base + 0.03, x - half, base)
        canvas.polygon(spike, INK, grow=OUTLINE)
        canvas.polygon(spike, (255, 108, 132))
        canvas.polygon(spike[:3], (222, 54, 88))


def bait(canvas: Canvas, face: Face) -> None:
    centre = (0.5, 0.44)
    canvas.glow(centre, 0.36, faded(PINK, 0.4))
    edge = (58, 16, 42)
    for turn in (-22, 158):
        with canvas.transformed(turn=turn, pivot=centre):
            twist = pairs(0.61, 0.44, 0.78, 0.33, 0.76, 0.44, 0.78, 0.55)
            canvas.polygon(twist, edge, grow=OUTLINE + 0.01)
            canvas.polygon(twist, (240, 128, 182), grow=0.01)
    canvas.circle(centre, 0.155 + OUTLINE, edge)
    canvas.circle(centre, 0.155, PINK)
    swirl = [*arc((0.5, 0.45), 0.095, 180, 360), *arc((0.53, 0.45), 0.065, 0, 180)]
    canvas.line([*swirl, *arc((0.495, 0.45), 0.03, 180, 330)], 0.03, (255, 236, 245))


def cliff(canvas: Canvas, face: Face) -> None:
    canvas.rounded_rect(0.02, 0.02, 0.98, 0.98, 0.09, (226, 70, 98))
    for turn in (0, 90, 180, 270):
        with canvas.transformed(turn=turn):
            for x in (0.13, 0.39, 0.65):
                stripe = pairs(x + 0.09, 0.02, x + 0.22, 0.02, x + 0.13, 0.11, x, 0.11)
                canvas.polygon(stripe, (46, 14, 28))
    canvas.rounded_rect(0.095, 0.095, 0.905, 0.905, 0.03, (104, 32, 54))
    ledge = pairs(
        *(0.13, 0.17, 0.3, 0.2, 0.42, 0.14, 0.6, 0.21, 0.72, 0.15, 0.87, 0.16, 0.83, 0.36),
        *(0.89, 0.52, 0.84, 0.68, 0.88, 0.88, 0.66, 0.86, 0.5, 0.9, 0.34, 0.85, 0.12, 0.88),
        *(0.16, 0.66, 0.11, 0.5, 0.17, 0.34),
    )
    # Each ledge is smaller and darker than the one above it, which reads as depth.
    for scale, shade in ((1, (62, 20, 38)), (0.84, (32, 11, 24)), (0.66, (5, 4, 9))):
        with canvas.transformed(scale=(scale, scale), pivot=(0.5, 0.66)):
            canvas.polygon(ledge, shade)


def door(canvas: Canvas, face: Face) -> None:
    """One that shuts is orange, and has teeth while it is open."""
    tint, shade = (ORANGE, ORANGE_SHADE) if face.variant else (CYAN, CYAN_SHADE)
    if face.shut:
        _bars(canvas, tint, shade)
    for turn in (0, 180) * bool(face.variant and not face.shut):
        with canvas.transformed(turn=turn):
            for y in (0.32, 0.5, 0.68):
                tooth = pairs(0.14, y - 0.07, 0.33, y, 0.14, y + 0.07)
                canvas.polygon(tooth, INK, grow=OUTLINE)
                canvas.polygon(tooth, tint)
    for left in (0.045, 0.845):
        canvas.rounded_rect(left - 0.025, 0.04, left + 0.135, 0.96, 0.06, INK)
        canvas.rounded_rect(left, 0.065, left + 0.11, 0.935, 0.04, shade)
        for top in (0.065, 0.755):
            canvas.rounded_rect(left, top, left + 0.11, top + 0.18, 0.04, tint)


def _bars(canvas: Canvas, tint: Colour, shade: Colour) -> None:
    canvas.rounded_rect(0.1, 0.09, 0.9, 0.91, 0.02, mix(shade, INK, 0.85))
    canvas.glow((0.5, 0.5), 0.48, faded(tint, 0.3))
    for y in (0.24, 0.76):
        canvas.line(pairs(0.12, y, 0.88, y), 0.06, shade)
    for x in (0.31, 0.5, 0.69):
        canvas.line(pairs(x, 0.12, x, 0.88), 0.08 + 2 * OUTLINE, INK)
        canvas.line(pairs(x, 0.12, x, 0.88), 0.08, tint)
        canvas.line(pairs(x - 0.01, 0.14, x - 0.01, 0.6), 0.02, mix(tint, WHITE, 0.7))


def _emblem(face: Face, centre: Point, radius: float) -> list[Point]:
    _, corners = list(PAIRS.values())[face.variant]
    reach, first = radius * (1 + 1.8 / corners**2), 45 if corners == 4 else -90
    return [polar(centre, reach, first + 360 * n / corners) for n in range(corners)]


def _key_shape(canvas: Canvas, face: Face, tint: Colour) -> None:
    strokes = (pairs(0.4, 0.5, 0.85, 0.5, 0.85, 0.65), pairs(0.7, 0.5, 0.7, 0.62))
    for grow, paint in ((OUTLINE * 1.3, INK), (0.0, tint)):
        for stroke in strokes:
            canvas.line(stroke, 0.085 + 2 * grow, paint)
        canvas.polygon(_emblem(face, (0.3, 0.5), 0.18), paint, grow=grow + 0.01)
    canvas.polygon(_emblem(face, (0.3, 0.5), 0.08), INK)


def key_rest(canvas: Canvas, face: Face) -> None:
    if face.held:  # A small, dim reminder in a corner.
        with canvas.transformed(scale=(0.36, 0.36), pivot=(0.06, -0.02)):
            _key_shape(canvas, face, mix(PAIR_TINTS[face.variant], INK, 0.35))
    else:
        canvas.glow(CENTRE, 0.5, faded(PAIR_TINTS[face.variant], 0.55))


def key(canvas: Canvas, face: Face, beat: float) -> None:
    if not face.held:
        sway = math.sin(beat * math.tau)
        with canvas.transformed(shift=(0, 0.035 * sway), turn=-32 + 4 * sway, scale=(0.92, 0.92)):
            _key_shape(canvas, face, PAIR_TINTS[face.variant])


def lock(canvas: Canvas, face: Face) -> None:
    tint = PAIR_TINTS[face.variant]
    if face.shut:
        canvas.rounded_rect(0.02, 0.02, 0.98, 0.98, 0.11, mix(tint, INK, 0.45))
        canvas.rounded_rect(0.07, 0.07, 0.93, 0.93, 0.07, mix(tint, INK, 0.82))
        _padlock(canvas, face)
        return
    for turn in (90, 180, 270):
        with canvas.transformed(turn=turn):
            for width, paint in ((0.09, INK), (0.05, tint)):
                canvas.line(pairs(0.08, 0.22, 0.08, 0.08, 0.22, 0.08), width, paint)
    with canvas.transformed(scale=(0.36, 0.36), pivot=(0, 0.03)):
        _padlock(canvas, face)


def _padlock(canvas: Canvas, face: Face) -> None:
    tint, x = PAIR_TINTS[face.variant], 0.5 if face.shut else 0.82
    shackle = [(x - 0.16, 0.48), *arc((x, 0.32), 0.16, 180, 360), (x + 0.16, 0.46)]
    canvas.line(shackle, 0.08 + 2 * OUTLINE, INK)
    canvas.line(shackle, 0.08, mix(tint, WHITE, 0.6))
    body = rounded(0.23, 0.42, 0.77, 0.85, 0.07)
    canvas.polygon(body, INK, grow=OUTLINE)
    canvas.polygon(body, Gradient(tint, mix(tint, INK, 0.25)))
    canvas.polygon(_emblem(face, (0.5, 0.645), 0.12), INK)


def lock_glint(canvas: Canvas, face: Face, beat: float) -> None:
    if face.shut and 0 < beat < 0.5:
        length = 0.14 * math.sin(beat * math.tau)
        canvas.polygon(star((0.72, 0.46), length, length / 4, 4), WHITE)


def portal(canvas: Canvas, face: Face) -> None:
    tint = PORTAL_TINTS[face.variant % len(PORTAL_TINTS)]
    canvas.circle(CENTRE, 0.44, INK)
    canvas.circle(CENTRE, 0.415, tint)
    canvas.circle(CENTRE, 0.375, mix(tint, INK, 0.72))
    canvas.glow(CENTRE, 0.42, INK)


def portal_swirl(canvas: Canvas, face: Face, beat: float) -> None:
    tint = PORTAL_TINTS[face.variant % len(PORTAL_TINTS)]
    for arm in range(3):
        turn = 120 * (arm + beat)
        spiral = [polar(CENTRE, 0.38 - 0.0125 * n, turn + 9 * n) for n in range(15)]
        canvas.line(spiral, 0.04, faded(tint, 0.5))
        canvas.circle(polar(CENTRE, 0.395, turn), 0.036, mix(tint, WHITE, 0.7))


def wind(canvas: Canvas, face: Face) -> None:
    """Two curling gusts, and a head for each cell that it pushes."""
    count = min(face.tile.strength, MOST_CHEVRONS)
    if face.quiet:
        _breeze(canvas, face, count)
        return
    canvas.rounded_rect(0.03, 0.03, 0.97, 0.97, 0.1, faded(SKY, 0.26 + 0.06 * count))
    with canvas.transformed(turn=_downwind(face)):
        for gust in (
            [(0.08, 0.33), *arc((0.64, 0.215), 0.115, 90, -150)],
            [(0.16, 0.67), *arc((0.44, 0.775), 0.105, -90, 150)],
        ):
            canvas.line(gust, 0.06, BREEZE)
        for n in range(count):
            x = 0.92 - 0.13 * n
            canvas.polygon(pairs(x, 0.5, x - 0.15, 0.38, x - 0.15, 0.62), WHITE, grow=0.008)


def _breeze(canvas: Canvas, face: Face, count: int) -> None:
    for x in (0.17, 0.83):
        with canvas.transformed(turn=_downwind(face), pivot=(x, 0.36)):
            canvas.line(pairs(x - 0.15, 0.36, x + 0.04, 0.36), 0.035, faded(BREEZE, 0.75))
            for n in range(count):
                tip = x + 0.15 - 0.09 * n
                canvas.polygon(pairs(tip, 0.36, tip - 0.1, 0.28, tip - 0.1, 0.44), BREEZE)


def gusts(canvas: Canvas, face: Face, beat: float) -> None:
    peak = 0.2 if face.quiet else 0.75
    with canvas.transformed(turn=_downwind(face)):
        for y, lag in ((0.5, 0.1), (0.41, 0.6), (0.59, 0.35))[: face.tile.strength + 1]:
            along = (beat + lag) % 1
            tail, strength = 0.04 + 0.5 * along, math.sin(math.pi * along)
            canvas.line(pairs(tail, y, tail + 0.26, y), 0.045, faded(WHITE, peak * strength))


def _downwind(face: Face) -> float:
    """The turn for a shape that points to the right."""
    return 90 * (ACTIONS.index(face.tile.towards) - 1)


def start(canvas: Canvas) -> None:
    for angle in (45, 135, 225, 315):
        mark = arc((0.5, 0.5), 0.4, angle - 30, angle + 30)
        canvas.line(mark, 0.075, faded(INK, 0.42))
        canvas.line(mark, 0.04, faded(TEXT, 0.6))


def floor(canvas: Canvas) -> None:
    square = rounded(0.1, 0.1, 0.9, 0.9, 0.1)
    canvas.polygon(square, faded(TEXT, 0.08))
    canvas.line([*square, square[0]], 0.04, faded(TEXT, 0.35))


def ice(canvas: Canvas) -> None:
    glint = (176, 234, 248)
    for streak in ((0.12, 0.3, 0.3, 0.12), (0.13, 0.18, 0.18, 0.13), (0.74, 0.88, 0.88, 0.74)):
        canvas.line(pairs(*streak), 0.046, faded(CYAN_SHADE, 0.22))  # shows on amber
        canvas.line(pairs(*streak), 0.024, faded(glint, 0.42))
    canvas.polygon(star((0.82, 0.19), 0.07, 0.018, 4), faded(glint, 0.45))
