"""What the squad thinks, written beside the cells that it is about."""

import math
from collections.abc import Iterable
from functools import lru_cache

import pygame

from qgame.board.flow import chevron
from qgame.board.live_board import LiveBoard
from qgame.levels.forks import Fork
from qgame.levels.opinion import Opinion
from qgame.text.why import fork_title, move_label
from qgame.ui import theme
from qgame.ui.layout import Box, around
from qgame.ui.theme import Colour
from qgame.ui.widgets import Ui
from qgame.world.tiles import OFFSETS, Kind
from qgame.world.world import World

WORDS, FIGURES = theme.LABEL.sized(13), theme.FIGURE.sized(13.5)
PETAL = theme.LABEL.sized(11.5)
TITLE = theme.SMALL.sized(11.5)
ROW, TITLE_HEIGHT, PADDING = 18, 14, 5
GROUND_COST = 3  # In cells of distance, for each cell of ground that a card would cover.
FURTHEST = 4  # Cells.

Size = tuple[float, float]  # In cells.
Room = tuple[float, float, float, float]  # Left, top, width and height, in cells.


class Callouts:
    """For one frame. Each card finds a place on the scenery, clear of those before it."""

    def __init__(self, ui: Ui, live_board: LiveBoard, world: World) -> None:
        self._ui, self._camera, self._world = ui, live_board.camera, world
        self._side = self._camera.size / ui.scale
        self._taken: tuple[Room, ...] = ()

    def ring(self, cell: int, ways: Iterable[tuple[int, Colour]] = ()) -> None:
        ui, rect = self._ui, self._camera.rect_of(cell)
        for ink, width in ((theme.GROUND, 7), (theme.TEXT, 3)):
            radius = rect.w * 0.6 + ui.px(width) / 2
            pygame.draw.aacircle(ui.surface, ink, rect.center, radius, ui.px(width))
        for way, ink in ways:
            towards = pygame.Vector2(OFFSETS[way][::-1])
            for reach, paint in ((11, theme.GROUND), (7.5, ink)):
                tip = rect.center + towards * rect.w * 0.62
                chevron(ui.surface, tip, towards, ui.px(reach), paint)

    def fork(self, fork: Fork) -> None:
        ui, moves = self._ui, (fork.taken, fork.other)
        digits = 2 if abs(fork.taken.value - fork.other.value) >= 0.01 else 3
        figures = [theme.figure(move.value, digits) for move in moves]
        widest = max(ui.measure(figure, FIGURES) for figure in figures)
        words = max(ui.measure(move_label(move), WORDS) for move in moves)
        title = fork_title(self._world, fork)
        width = max(28 + widest + words, ui.measure(title, TITLE)) + 2 * PADDING
        card = self._card(fork.cell, width, 2 * ROW + PADDING + TITLE_HEIGHT)
        ui.text(title, card.cut_top(TITLE_HEIGHT + 4, -4).inset(PADDING, 0), TITLE, theme.MUTED)
        self.ring(fork.cell, ((fork.other.way, theme.CYAN), (fork.taken.way, theme.AMBER)))
        rows = card.inset(PADDING, PADDING / 2).rows(2, 0)
        for move, figure, row, ink in zip(
            moves, figures, rows, (theme.AMBER, theme.CYAN), strict=True
        ):
            centre = pygame.Vector2(row.cut_left(14, 5).centre) * ui.scale
            chevron(ui.surface, centre, pygame.Vector2(OFFSETS[move.way][::-1]), ui.px(6), ink)
            ui.text(figure, row.cut_left(widest, 6), FIGURES, ink, "right")
            ui.text(move_label(move), row, WORDS)

    def note(self, cell: int, words: str, ink: Colour) -> None:
        card = self._card(cell, self._ui.measure(words, WORDS) + 2 * PADDING + 2, ROW + 2, ink)
        self._ui.text(words, card, WORDS, ink, "centre")

    def petals(self, cell: int, opinion: Opinion) -> None:
        """On each side of a cell, what the move that way is worth to them."""
        ui, (x, y) = self._ui, self._centre(cell)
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

    def _card(self, cell: int, width: float, height: float, rim: Colour = theme.TEXT) -> Box:
        ui, side, (x, y) = self._ui, self._side, self._centre(cell)
        size = math.ceil(4 * width / side) / 4, math.ceil(4 * height / side) / 4
        room = _room_for(self._world, cell, size, self._taken)
        self._taken += (room,)
        row, column = self._world.place(cell)
        across, down = room[0] + size[0] / 2 - column - 0.5, room[1] + size[1] / 2 - row - 0.5
        card = around((x + across * side, y + down * side), width, height)
        nearest = pygame.Vector2(min(max(x, card.x), card.right), min(max(y, card.y), card.bottom))
        start = pygame.Vector2(x, y).move_towards(nearest, 0.6 * side * (rim == theme.TEXT))
        pygame.draw.line(ui.surface, rim, start * ui.scale, nearest * ui.scale, ui.px(1.5))
        ui.fill(card.inset(-1.5), rim, 8)
        ui.fill(card, theme.GROUND, 7)
        return card


@lru_cache(maxsize=64)
def _room_for(world: World, cell: int, size: Size, taken: tuple[Room, ...]) -> Room:
    (row, column), (width, height) = world.place(cell), size

    def cost(room: Room) -> float:
        left, top = room[:2]
        rows, columns = (
            range(int(at), math.ceil(at + by)) for at, by in ((top, height), (left, width))
        )
        ground = sum(
            _shared(room, (x, y, 1, 1))
            * (1 if world.tile(world.cell((y, x))).kind == Kind.FLOOR else 2)
            for y in rows
            for x in columns
            if y < world.height and x < world.width
            if world.tile(world.cell((y, x))).kind != Kind.WALL
        )
        clash = sum(_shared(room, other) for other in (*taken, (column - 0.3, row - 0.3, 1.6, 1.6)))
        away = math.dist((left + width / 2, top + height / 2), (column + 0.5, row + 0.5))
        return GROUND_COST * (ground + 10 * clash) + away

    def starts(at: int, length: float, limit: int) -> list[float]:
        wanted = (
            at + 0.5 - length / 2 + half / 2 for half in range(-2 * FURTHEST, 2 * FURTHEST + 1)
        )
        return sorted({max(0.0, min(start, limit - length)) for start in wanted})

    lefts, tops = starts(column, width, world.width), starts(row, height, world.height)
    return min(((left, top, width, height) for left in lefts for top in tops), key=cost)


def _shared(a: Room, b: Room) -> float:
    across, down = (min(a[n] + a[n + 2], b[n] + b[n + 2]) - max(a[n], b[n]) for n in (0, 1))
    return max(0, across) * max(0, down)
