"""What the squad thinks, written beside the cells that it is about."""

import math
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import pygame

from qgame.base.arrays import Floats
from qgame.board.flow import chevron
from qgame.board.live_board import LiveBoard
from qgame.levels.forks import Fork, Move
from qgame.levels.opinion import Opinion
from qgame.text.why import move_label
from qgame.ui import theme
from qgame.ui.layout import Box, around
from qgame.ui.theme import Colour
from qgame.ui.widgets import Ui
from qgame.world.states import per_cell
from qgame.world.tiles import OFFSETS, Kind
from qgame.world.world import World

WORDS, FIGURES = theme.LABEL.sized(13), theme.FIGURE.sized(13.5)
PETAL = theme.LABEL.sized(11.5)
TITLE = theme.SMALL.sized(11.5)
RIGHT, WRONG = theme.MINT, theme.ORANGE
ROW, TITLE_HEIGHT, PADDING = 18, 14, 5
GROUND_COST = 3  # In cells of distance, for each cell of ground that a card would cover.
FURTHEST = 5  # Cells.
SMALLEST_CELL = 14  # Units. Among smaller ones, a card keeps its distance as if they were this big.
_WORTH = {Kind.WALL: 0, Kind.FLOOR: 1}  # Of keeping a cell in view. Any other is worth 2.
IN_VIEW = 6

Size = tuple[float, float]  # In cells.
Room = tuple[float, float, float, float]  # Left, top, width and height, in cells.


def move_colour(move: Move) -> Colour:
    return RIGHT if move.on_course else WRONG


class Callouts:
    """For one frame. Each card finds a place on the scenery, clear of those before it."""

    def __init__(
        self,
        ui: Ui,
        live_board: LiveBoard,
        world: World,
        box: Box,
        in_view: frozenset[int] = frozenset(),
    ) -> None:
        """Cards stay inside `box`, and take most care not to cover the cells `in_view`."""
        self._in_view = in_view
        self._ui, self._camera, self._world = ui, live_board.camera, world
        self._side = self._camera.size / ui.scale
        inside = ui.pixels(box.inset(2))
        (left, top), (right, bottom) = map(
            self._camera.to_cells, (inside.topleft, inside.bottomright)
        )
        self._bounds = left, top, right - left, bottom - top
        self._taken: tuple[Room, ...] = ()

    def ring(self, cell: int, ways: Iterable[tuple[int, Colour]] = ()) -> None:
        ui, rect = self._ui, self._camera.rect_of(cell)
        for ink, width in ((theme.GROUND, 5), (theme.TEXT, 2)):
            radius = rect.w * 0.52 + ui.px(width) / 2
            pygame.draw.aacircle(ui.surface, ink, rect.center, radius, ui.px(width))
        for way, ink in ways:
            towards = pygame.Vector2(OFFSETS[way][::-1])
            for reach, paint in ((11, theme.GROUND), (7.5, ink)):
                tip = rect.center + towards * rect.w * 0.56
                chevron(ui.surface, tip, towards, ui.px(reach), paint)

    def fork(self, fork: Fork, title: str) -> None:
        """The two values with their names, the higher first."""
        ui, moves = self._ui, (fork.taken, fork.other)
        gap = fork.taken.value - fork.other.value
        digits = 2 + (1e-4 < gap < 0.01) + (1e-4 < gap < 0.001)
        figures, names = [theme.figure(m.value, digits) for m in moves], [*map(move_label, moves)]
        widest = max(ui.measure(figure, FIGURES) for figure in figures)
        words = max(ui.measure(name, WORDS) for name in names)
        width = max(widest + 28 + words, ui.measure(title, TITLE)) + 2 * PADDING
        card = self.card(fork.cell, width, 2 * ROW + PADDING + TITLE_HEIGHT)
        ui.text(title, card.cut_top(TITLE_HEIGHT + 4, -4).inset(PADDING, 0), TITLE, theme.MUTED)
        rows = card.inset(PADDING, PADDING / 2).rows(2, 0)
        for row, move, figure, name in zip(rows, moves, figures, names, strict=True):
            centre, ink = pygame.Vector2(row.cut_left(14, 5).centre) * ui.scale, move_colour(move)
            chevron(ui.surface, centre, pygame.Vector2(OFFSETS[move.way][::-1]), ui.px(6), ink)
            ui.text(figure, row.cut_left(widest, 6), FIGURES, ink, "right")
            ui.text(name, row, WORDS)
        self.ring(fork.cell, [(move.way, move_colour(move)) for move in reversed(moves)])

    def note(self, cell: int, words: str, ink: Colour) -> None:
        card = self.card(cell, self._ui.measure(words, WORDS) + 2 * PADDING + 2, ROW + 2, ink)
        self._ui.text(words, card, WORDS, ink, "centre")

    def petals(self, cell: int, opinion: Opinion, whose: str) -> None:
        """On each side of a cell, what the move that way is worth to them."""
        ui, (x, y) = self._ui, self._centre(cell)
        if whose:
            tag = around((x, y + 0.36 * self._side + 26), ui.measure(whose, PETAL) + 10, 16)
            ui.fill(tag, theme.TEXT, 6)
            ui.text(whose, tag, PETAL, theme.GROUND, "centre")
        for way, (down, across) in enumerate(OFFSETS):
            untried, best = opinion.untried[cell, way], way == opinion.arrows[cell]
            words = "untried" if untried else theme.figure(opinion.moves[cell, way])
            width = ui.measure(words, PETAL) + 8
            centre = (
                x + across * (0.36 * self._side + width / 2),
                y + down * (0.36 * self._side + 8),
            )
            ui.fill(around(centre, width + 3, 19), theme.GROUND, 7)
            if best:
                ui.fill(around(centre, width, 16), theme.AMBER, 6)
            ink = theme.GROUND if best else theme.MUTED if untried else theme.TEXT
            ui.text(words, around(centre, width, 16), PETAL, ink, "centre")

    def _centre(self, cell: int) -> tuple[float, float]:
        return LiveBoard.units(self._ui, self._camera.rect_of(cell)).centre

    def card(self, cell: int, width: float, height: float, rim: Colour = theme.TEXT) -> Box:
        """An empty one, with a line to the cell."""
        ui, side, (x, y) = self._ui, self._side, self._centre(cell)
        size = math.ceil(4 * width / side) / 4, math.ceil(4 * height / side) / 4
        grain = max(1.0, SMALLEST_CELL / side)
        room = _room_for(self._world, cell, size, self._bounds, self._taken, grain, self._in_view)
        self._taken += (room,)
        row, column = self._world.place(cell)
        across, down = room[0] + size[0] / 2 - column - 0.5, room[1] + size[1] / 2 - row - 0.5
        card = around((x + across * side, y + down * side), width, height)
        nearest = pygame.Vector2(min(max(x, card.x), card.right), min(max(y, card.y), card.bottom))
        start = pygame.Vector2(x, y).move_towards(nearest, 0.52 * side * (rim == theme.TEXT))
        pygame.draw.line(ui.surface, rim, start * ui.scale, nearest * ui.scale, ui.px(1.5))
        ui.fill(card.inset(-1.5), rim, 8)
        ui.fill(card, theme.GROUND, 7)
        return card


@lru_cache(maxsize=64)
def _room_for(
    world: World,
    cell: int,
    size: Size,
    bounds: Room,
    taken: tuple[Room, ...],
    grain: float,
    in_view: frozenset[int],
) -> Room:
    """Within the `bounds`, which may reach past the board. `grain` cells count as one."""
    place, counts = world.place(cell)[::-1], (world.width, world.height)
    shifts = grain * np.arange(-FURTHEST, FURTHEST + 0.1, 0.25)
    lefts, tops = starts = [
        np.maximum(edge, np.minimum(at + 0.5 - length / 2 + shifts, edge + room - length))
        for at, length, edge, room in zip(place, size, bounds[:2], bounds[2:], strict=True)
    ]

    def shared(axis: int, firsts: Floats, length: float) -> Floats:
        """By the card's start, and by each of these spans."""
        mine = starts[axis][:, None]
        ends: Floats = np.minimum(mine + size[axis], firsts + length)
        return (ends - np.maximum(mine, firsts)).clip(0)

    worth = per_cell(world, lambda tile: _WORTH.get(tile.kind, 2)).reshape(counts[::-1])
    worth.flat[list(in_view)] = IN_VIEW
    across, down = (shared(axis, np.arange(counts[axis], dtype=float), 1) for axis in (0, 1))
    covered = down @ worth @ across.T
    ring = (*(at + 0.5 - 0.8 * grain for at in place), 1.6 * grain, 1.6 * grain)
    for room in (*taken, ring):
        across, down = (shared(axis, np.array([room[axis]]), room[axis + 2]) for axis in (0, 1))
        covered += 40 * down @ across.T
    gaps = [
        start + length / 2 - at - 0.5 for start, length, at in zip(starts, size, place, strict=True)
    ]
    row, column = divmod(
        int((GROUND_COST * covered / grain + np.hypot(gaps[0], gaps[1][:, None])).argmin()),
        len(lefts),
    )
    return float(lefts[column]), float(tops[row]), *size
