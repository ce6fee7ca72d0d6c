"""Draw the sprite sheets and the application icon: `python tools/make_sprites.py`.

agent.png  160 px frames. Rows: idle, walk, explore, bump, slip, fall, cheer.
           Column = facing * 4 + frame, facing up, right, down, left.
icon.png   512 px.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

import pygame

from qgame.ui.canvas import (
    Canvas,
    Colour,
    Gradient,
    Paint,
    Point,
    arc,
    ellipse,
    faded,
    pairs,
    polar,
    rounded,
    star,
)
from qgame.ui.theme import AMBER, CYAN, MINT, RED, TERRACOTTA, TEXT, VIOLET

ASSETS = Path(__file__).resolve().parent.parent / "assets"
AGENT_SIZE, ICON_SIZE = 160, 512
OVERSAMPLE = 6
FRAMES = 4

Facing = tuple[int, int]
UP, RIGHT, DOWN, LEFT = FACINGS = ((0, -1), (1, 0), (0, 1), (-1, 0))

INK = (14, 15, 25)
WHITE = (255, 255, 255)
STEEL = Gradient((176, 185, 208), (112, 122, 152))
VISOR = Gradient((16, 19, 34), (38, 45, 74))
EYE = (190, 246, 255)

OUTLINE = 0.022
BODY_CENTRE = (0.5, 0.55)
GROUND = 0.89


class Eyes(Enum):
    OPEN = auto()
    CURIOUS = auto()
    SCREWED_SHUT = auto()
    STARTLED = auto()
    CROSSED = auto()
    HAPPY = auto()


@dataclass(frozen=True)
class Pose:
    eyes: Eyes = Eyes.OPEN
    eye_colour: Colour = EYE
    glance: float = 0  # sideways shift of the eyes
    lamp: Colour = AMBER
    lamp_glow: float = 0.09
    sway: float = 0  # of the antenna, in degrees
    bob: float = 0  # the body sinks and the feet stay
    arms: tuple[float, float] = (0, 0)  # degrees raised, left and right
    feet: tuple[float, float] = (0, 0)  # height lifted, left and right
    shift: Point = (0, 0)
    turn: float = 0
    scale: Point = (1, 1)
    shadow: float = 1
    sparks: Sequence[tuple[Point, float, Colour]] = ()


def idle(frame: int, facing: Facing) -> Pose:
    breath = (0, 1, 2, 1)[frame]
    return Pose(
        bob=0.007 * breath,
        sway=(0, 5, 0, -5)[frame],
        arms=(3 * breath, 3 * breath),
        lamp_glow=0.09 + 0.01 * breath,
    )


def walk(frame: int, facing: Facing) -> Pose:
    stride = (1, 0, -1, 0)[frame]
    return Pose(
        bob=-0.015 if stride else 0.01,
        sway=-9 * stride - 12 * facing[0],
        arms=(14 - 22 * stride, 14 + 22 * stride),
        feet=(0.045 * max(stride, 0), 0.045 * max(-stride, 0)),
        turn=3.5 * stride + 4 * facing[0],
    )


def explore(frame: int, facing: Facing) -> Pose:
    stride = (1, 0, -1, 0)[frame]
    return Pose(
        Eyes.CURIOUS,
        eye_colour=VIOLET,
        glance=0.018 * stride,
        lamp=VIOLET,
        lamp_glow=0.14 if stride else 0.125,
        sway=12 * stride,
        bob=0 if stride else 0.012,
        arms=(30 - 25 * stride, 30 + 25 * stride),
        feet=(0.04 * max(stride, 0), 0.04 * max(-stride, 0)),
        turn=7 * stride,
        sparks=[
            ((0.17, 0.2), (0.06, 0.045, 0.03, 0.045)[frame], VIOLET),
            ((0.84, 0.22), (0.03, 0.045, 0.06, 0.045)[frame], VIOLET),
        ],
    )


def bump(frame: int, facing: Facing) -> Pose:
    squash = (0.1, 0.22, -0.06, 0.02)[frame]
    along, across = 1 - squash, 1 + squash / 3
    dx, dy = facing
    impact = [
        ((0.5 + 0.38 * dx + side * dy, 0.52 + 0.36 * dy + side * dx), 0.3 * squash + 0.01, AMBER)
        for side in (-0.29, 0.29)
    ]
    return Pose(
        Eyes.SCREWED_SHUT if frame < 3 else Eyes.OPEN,
        sway=(18, 32, -22, 8)[frame] * (dx or 1),
        arms=(10 + 500 * abs(squash), 10 + 500 * abs(squash)),
        shift=(0.35 * squash * dx, 0.3 * squash * dy),
        scale=(along, across) if dx else (across, along),
        sparks=impact if frame < 2 else (),
    )


def slip(frame: int, facing: Facing) -> Pose:
    tilt = (-14, -26, 19, 7)[frame] * (facing[0] or 1)
    kick = abs(tilt) / 500
    return Pose(
        Eyes.STARTLED,
        sway=-1.2 * tilt,
        arms=((115, 30), (45, 125), (125, 50), (35, 70))[frame],
        feet=(kick, 0) if tilt > 0 else (0, kick),
        turn=tilt,
        shift=(0, -kick / 2),
        sparks=[((0.13, 0.86), kick, CYAN), ((0.88, 0.84), kick * 0.8, CYAN)],
    )


def fall(frame: int, facing: Facing) -> Pose:
    size = (0.95, 0.74, 0.5, 0.26)[frame]
    return Pose(
        Eyes.CROSSED,
        eye_colour=RED,
        lamp=RED,
        sway=25,
        arms=(115, 115),
        turn=(12, 75, 165, 280)[frame] * (facing[0] or 1),
        scale=(size, size),
        shadow=0,
    )


def cheer(frame: int, facing: Facing) -> Pose:
    height = (-0.025, 0.035, 0.06, 0.025)[frame]
    stretch = (-0.08, 0.04, 0, 0.01)[frame]
    raised = (45, 105, 128, 95)[frame]
    return Pose(
        Eyes.HAPPY,
        eye_colour=MINT,
        lamp=MINT,
        lamp_glow=0.08,
        sway=(0, -14, 10, 16)[frame],
        arms=(raised, raised),
        feet=(0.02, 0.02) if frame == 2 else (0, 0),
        shift=(0, -height),
        scale=(1 - stretch / 2, 1 + stretch),
        shadow=1 - 5 * max(height, 0),
        sparks=[
            ((0.14, 0.17), (0, 0.045, 0.07, 0.035)[frame], AMBER),
            ((0.85, 0.14), (0.03, 0, 0.05, 0.07)[frame], MINT),
        ],
    )


ANIMATIONS: tuple[Callable[[int, Facing], Pose], ...] = (
    idle,
    walk,
    explore,
    bump,
    slip,
    fall,
    cheer,
)


def squircle(centre: Point, radius_x: float, radius_y: float, power: float) -> list[Point]:
    """An ellipse at power 2, and more like a box as the power grows."""

    def bulge(value: float) -> float:
        return math.copysign(abs(value) ** (2 / power), value)

    unit = [polar((0, 0), 1, angle) for angle in range(0, 360, 3)]
    return [(centre[0] + radius_x * bulge(x), centre[1] + radius_y * bulge(y)) for x, y in unit]


def outlined(canvas: Canvas, points: Sequence[Point], paint: Paint, width: float = OUTLINE) -> None:
    canvas.polygon(points, INK, grow=width)
    canvas.polygon(points, paint)


def draw_eye(canvas: Canvas, centre: Point, side: int, pose: Pose) -> None:
    """One eye: `side` is -1 for the left of the picture and 1 for the right."""
    x, y = centre
    colour = pose.eye_colour
    canvas.glow(centre, 0.095, faded(colour, 0.35))
    match pose.eyes:
        case Eyes.OPEN:
            canvas.polygon(squircle(centre, 0.04, 0.062, 2.5), Gradient(WHITE, CYAN))
        case Eyes.CURIOUS:
            radius = 0.061 + 0.011 * side
            canvas.polygon(ellipse(centre, radius * 0.9, radius * 1.08), colour)
            canvas.circle((x + radius * 0.25, y - radius * 0.38), radius * 0.32, WHITE)
        case Eyes.SCREWED_SHUT:
            outer, inner = x + 0.035 * side, x - 0.035 * side
            canvas.line(pairs(outer, y - 0.042, inner, y, outer, y + 0.042), 0.03, colour)
        case Eyes.STARTLED:
            canvas.circle(centre, 0.064, WHITE)
            canvas.circle((x - 0.008 * side, y + 0.01 * side), 0.022, INK)
        case Eyes.CROSSED:
            for slope in (-0.042, 0.042):
                canvas.line(pairs(x - 0.042, y - slope, x + 0.042, y + slope), 0.032, colour)
        case Eyes.HAPPY:
            canvas.line(arc((x, y + 0.022), 0.046, 180, 360), 0.034, colour)


def draw_face(canvas: Canvas, facing: Facing, pose: Pose) -> None:
    dx = facing[0]
    # Facing up, the visor rolls to the top of the head and stays in view to show the mood.
    x, y = (0.5, 0.395) if facing == UP else (0.5 + 0.095 * dx, 0.515 if dx else 0.545)
    half_width = 0.235 if facing == DOWN else 0.195
    half_height = 0.1 if facing == UP else 0.145
    visor = squircle((x, y), half_width, half_height, 2.9)
    canvas.polygon(visor, (196, 192, 190), grow=0.01)
    canvas.polygon(visor, VISOR)
    gap = 0.098 if facing == DOWN else 0.078
    foreshortening = (1, 0.82) if facing == UP else (1, 1)
    for side in (-1, 1):
        eye = (x + side * gap + 0.022 * dx + pose.glance, y - 0.008)
        with canvas.transformed(scale=foreshortening, pivot=eye):
            draw_eye(canvas, eye, side, pose)
    if facing == UP:
        return
    mouth = (x + 0.022 * dx + pose.glance, y + 0.07)
    if pose.eyes is Eyes.HAPPY:
        canvas.polygon(arc((mouth[0], mouth[1] - 0.01), 0.042, 0, 180), pose.eye_colour)
    elif pose.eyes is Eyes.OPEN:
        canvas.line(arc((mouth[0], mouth[1] - 0.015), 0.032, 40, 140), 0.014, pose.eye_colour)
    else:
        canvas.circle((mouth[0], mouth[1] + 0.018), 0.016, pose.eye_colour)


def draw_antenna(canvas: Canvas, facing: Facing, pose: Pose) -> None:
    root = (0.5 - 0.04 * facing[0], 0.28)
    tip = polar(root, 0.125, pose.sway - 90 - 10 * facing[0])
    canvas.glow(tip, pose.lamp_glow, faded(pose.lamp, 0.95))
    canvas.line([root, tip], 0.02 + 1.6 * OUTLINE, INK)
    canvas.line([root, tip], 0.02, STEEL.top)
    outlined(canvas, arc(tip, 0.054 if pose.lamp == VIOLET else 0.042), pose.lamp, 0.016)
    canvas.circle((tip[0] - 0.012, tip[1] - 0.014), 0.013, faded(WHITE, 0.9))


def draw_arm(canvas: Canvas, shoulder: Point, angle: float) -> None:
    arm = [shoulder, polar(shoulder, 0.085, angle)]
    canvas.line(arm, 0.075 + 2 * OUTLINE, INK)
    canvas.line(arm, 0.075, STEEL)


def draw_body(canvas: Canvas, facing: Facing, pose: Pose) -> None:
    dx = facing[0]
    draw_antenna(canvas, facing, pose)
    if dx:
        with canvas.transformed(scale=(dx, 1)):
            outlined(canvas, rounded(0.125, 0.47, 0.3, 0.72, 0.05), TERRACOTTA)
        draw_arm(canvas, (0.5 + 0.27 * dx, 0.68), 90 - dx * (40 + 0.7 * pose.arms[1]))
    else:
        for side, raised in zip((-1, 1), pose.arms, strict=True):
            shoulder = (0.5 + 0.315 * side, 0.61 - raised / 1200)
            draw_arm(canvas, shoulder, 90 - side * (28 + raised))
    outlined(canvas, squircle(BODY_CENTRE, 0.32, 0.28, 2.35), Gradient(TEXT, (190, 184, 182)))
    canvas.polygon(squircle((0.492, 0.528), 0.3, 0.254, 2.35), Gradient(WHITE, (236, 230, 217)))
    draw_face(canvas, facing, pose)
    if facing == UP:
        outlined(canvas, rounded(0.375, 0.59, 0.625, 0.775, 0.05), TERRACOTTA, 0.016)
        bolt = pairs(0.52, 0.612, 0.455, 0.695, 0.495, 0.695, 0.48, 0.755, 0.545, 0.67, 0.505, 0.67)
        canvas.polygon(bolt, TEXT, grow=0.003)
    elif dx:
        ear = (0.5 - 0.2 * dx, 0.5)
        outlined(canvas, ellipse(ear, 0.042, 0.052), STEEL, 0.012)
        canvas.circle(ear, 0.018, pose.lamp)
        draw_arm(canvas, (0.5 - 0.13 * dx, 0.68), 90 + dx * (pose.arms[0] - 10))
    else:
        for side in (-1, 1):
            canvas.polygon(ellipse((0.5 + 0.19 * side, 0.71), 0.034, 0.02), faded(TERRACOTTA, 0.5))


def draw_robot(canvas: Canvas, facing: Facing, pose: Pose) -> None:
    if pose.shadow:
        canvas.polygon(ellipse((0.5, GROUND + 0.01), 0.29 * pose.shadow, 0.05), faded(INK, 0.3))
    dx = facing[0]
    with canvas.transformed(shift=pose.shift, turn=pose.turn, scale=pose.scale, pivot=BODY_CENTRE):
        for side, lift in zip((-1, 1), pose.feet, strict=True):
            x = 0.5 + side * (0.1 if dx else 0.135) + dx * (0.015 + 1.2 * lift)
            outlined(canvas, squircle((x, GROUND - 0.055 - 0.7 * lift), 0.078, 0.055, 2.6), STEEL)
        with canvas.transformed(shift=(0, pose.bob)):
            draw_body(canvas, facing, pose)
    for centre, radius, colour in pose.sparks:
        if radius > 0.02:
            outlined(canvas, star(centre, radius, radius * 0.38, 4), colour, 0.009)


def sheet_of(rows: list[list[pygame.Surface]]) -> pygame.Surface:
    size = rows[0][0].width
    sheet = pygame.Surface((size * len(rows[0]), size * len(rows)), pygame.SRCALPHA)
    for row, frames in enumerate(rows):
        for column, frame in enumerate(frames):
            sheet.blit(frame, (column * size, row * size))
    return sheet


def agent_sheet() -> pygame.Surface:
    def picture(facing: Facing, pose: Pose) -> pygame.Surface:
        canvas = Canvas(AGENT_SIZE, OVERSAMPLE)
        draw_robot(canvas, facing, pose)
        return canvas.finish()

    return sheet_of(
        [
            [picture(facing, pose(frame, facing)) for facing in FACINGS for frame in range(FRAMES)]
            for pose in ANIMATIONS
        ]
    )


def application_icon() -> pygame.Surface:
    canvas = Canvas(ICON_SIZE, OVERSAMPLE)
    canvas.rounded_rect(0.03, 0.03, 0.97, 0.97, 0.2, Gradient((62, 69, 98), (32, 36, 52)))
    canvas.rounded_rect(0.04, 0.04, 0.96, 0.96, 0.19, Gradient((29, 33, 48), (20, 22, 31)))
    # Value grows towards the top right, as it does towards a goal.
    shades = ((36, 62, 110), (44, 50, 72), (150, 110, 54), (214, 154, 62), AMBER)
    for row in range(3):
        for column in range(3):
            left, top = 0.115 + 0.265 * column, 0.115 + 0.265 * row
            canvas.rounded_rect(left, top, left + 0.24, top + 0.24, 0.06, shades[2 - row + column])
    canvas.glow((0.5, 0.55), 0.45, faded(INK, 0.9))
    with canvas.transformed(scale=(0.92, 0.92), shift=(0, 0.01)):
        draw_robot(canvas, DOWN, Pose(arms=(5, 105), turn=-5, sway=8, lamp=MINT, shadow=0))
    return canvas.finish()


def main() -> None:
    for name, draw in (("agent", agent_sheet), ("icon", application_icon)):
        pygame.image.save(draw(), ASSETS / f"{name}.png")


if __name__ == "__main__":
    main()
