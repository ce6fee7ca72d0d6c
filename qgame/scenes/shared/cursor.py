"""Pointing at a board, with the mouse, the arrow keys or a gamepad, and moving its camera."""

import math
from dataclasses import dataclass

import pygame

from qgame.board.camera import Camera
from qgame.board.live_board import LiveBoard
from qgame.ui import theme
from qgame.ui.inputs import ARROW_KEYS, SHIFT
from qgame.ui.layout import Box
from qgame.ui.theme import Colour
from qgame.ui.widgets import Ui
from qgame.world.tiles import OFFSETS
from qgame.world.world import Place, World

PAN_THRESHOLD = 5  # Units that the mouse moves before a click turns into a drag.
# Some layouts have a key for +, and others have it above =.
PLUS_KEYS = (pygame.K_PLUS, pygame.K_EQUALS, SHIFT + pygame.K_EQUALS, pygame.K_KP_PLUS)
ZOOMS = (
    ("Zoom in", "plus", 4, 2, PLUS_KEYS),
    ("Zoom out", "minus", 4, -2, (pygame.K_MINUS, pygame.K_KP_MINUS)),
    ("Fit the board", "fit", 14, -30, (pygame.K_0, pygame.K_KP_0)),
)


@dataclass(frozen=True)
class Stroke:
    cells: list[int]
    continued: bool  # Part of the drag before it.


class Pointer:
    def __init__(self) -> None:
        self.cursor: int | None = None  # The cell under the mouse, or chosen by keys.
        self._keyed: int | None = None
        self._dragged_from: int | None = None
        self._travelled = 0.0

    def read(
        self, ui: Ui, board: Box, camera: Camera, world: World, painting: bool
    ) -> Stroke | None:
        """The cells that the player picked or painted in this frame."""
        now, widget = ui.input, ui.interact("Board", board)
        pixel = (now.mouse[0] * ui.scale, now.mouse[1] * ui.scale)
        under = camera.cell_at(pixel) if widget.hovered else None
        self._travelled = 0 if now.pressed else self._travelled + math.hypot(*now.motion)
        dragging = widget.held and not painting and self._travelled > PAN_THRESHOLD
        if dragging or (now.panning and widget.hovered):
            camera.pan((now.motion[0] * ui.scale, now.motion[1] * ui.scale))
        if widget.hovered and now.wheel:
            camera.zoom_by(now.wheel, pixel)

        self.cursor = under
        if widget.held:
            self._keyed = under
            before, self._dragged_from = None if now.pressed else self._dragged_from, under
            if under is None or not (painting or (widget.clicked and not dragging)):
                return None
            start = before if painting and before is not None else under
            return Stroke(_line(start, under, world.width), not now.pressed)
        if widget.focused:
            return self._read_keys(ui, camera, world, widget.clicked, painting)
        return None

    def _read_keys(
        self, ui: Ui, camera: Camera, world: World, pressed: bool, painting: bool
    ) -> Stroke | None:
        cell = world.start if self._keyed is None or self._keyed >= world.size else self._keyed
        for key, (down, across) in zip(ARROW_KEYS, OFFSETS, strict=True):
            row, column = cell // world.width + down, cell % world.width + across
            # At the edge the key is left alone, and moves the focus off the board.
            if world.holds((row, column)):
                drags = ui.key(SHIFT + key)
                if drags or ui.key(key):
                    cell, ui.by_keys = row * world.width + column, True
                    pressed = drags or not painting
                    camera.reveal(cell)
        self._keyed = cell
        self.cursor = cell if ui.by_keys else self.cursor
        return Stroke([cell], continued=False) if pressed else None


def aimed(ui: Ui, stroke: Stroke | None, world: World, lantern: Place | None) -> Place | None:
    """Where the lantern is after this frame's input, or None if it is out.

    A click or a drag lights it there. A right click, or a click on its centre, puts it out.
    """
    if ui.input.right_clicked or ui.key(pygame.K_BACKSPACE):
        return None
    if stroke is None or (stroke.continued and lantern is None):
        return lantern
    place = world.place(stroke.cells[-1])
    return None if place == lantern and not stroke.continued else place


def draw_zoom_buttons(ui: Ui, box: Box, camera: Camera) -> None:
    tip = "The wheel zooms too. Drag with the right button to pan."
    for label, icon, gap, notches, (key, *others) in ZOOMS:
        place = box.cut_left(30, gap)
        pressed = ui.button(label, place, icon=icon, bare=True, key=key, tip=tip * (notches > 0))
        if pressed or ui.key(*others):
            camera.zoom_by(notches)


def outline_cell(ui: Ui, live_board: LiveBoard, cell: int, colour: Colour = theme.TEXT) -> None:
    box = live_board.units(ui, live_board.camera.rect_of(cell))
    with ui.clipped(live_board.units(ui, live_board.camera.board).inset(-3)):
        ui.outline(box.inset(-1), colour, box.w * 0.14, 2.5 if box.w > 14 else 1)


def _line(start: int, end: int, width: int) -> list[int]:
    """The cells between two, so that a quick drag leaves no gaps."""
    (top, left), (bottom, right) = divmod(start, width), divmod(end, width)
    steps = max(abs(bottom - top), abs(right - left))
    if not steps:
        return [end]
    return [
        round(top + (bottom - top) * n / steps) * width + round(left + (right - left) * n / steps)
        for n in range(steps + 1)
    ]
