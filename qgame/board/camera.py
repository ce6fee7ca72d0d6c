"""Where the cells of a board lie on the screen, in pixels."""

from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from qgame.ui.canvas import Point

LARGEST_CELL = 150  # Units.
ZOOM_STEP = 1.25


class Camera:
    def __init__(self) -> None:
        self.viewport = pygame.Rect(0, 0, 1, 1)
        self.columns = self.rows = 1
        self.size = 1  # Of a cell.
        self.origin = (0, 0)
        self.zoom = 1.0
        self.text_size = 1.0  # Figures grow by this much, as far as a cell has room.
        self._most_zoom = 1.0
        self._fitted = 1.0
        self._centre: Point = (0.5, 0.5)  # In cells.

    def frame(self, viewport: pygame.Rect, columns: int, rows: int, scale: float) -> None:
        if (columns, rows) != (self.columns, self.rows):
            self.zoom = 1.0
        self.viewport, self.columns, self.rows = viewport, columns, rows
        self._fitted = max(1.0, min(viewport.w / columns, viewport.h / rows, LARGEST_CELL * scale))
        self._most_zoom = max(1.0, 0.5 * LARGEST_CELL * scale / self._fitted)
        self._place()

    @property
    def can_zoom(self) -> bool:
        return self._most_zoom > 1.5

    def zoom_by(self, notches: float, anchor: Point | None = None) -> None:
        """The point under `anchor` stays where it is."""
        anchor = anchor or self.viewport.center
        before = self.to_cells(anchor)
        self.zoom *= ZOOM_STEP ** max(-30, min(30, notches))
        self._place()
        after = self.to_cells(anchor)
        self.pan(((after[0] - before[0]) * self.size, (after[1] - before[1]) * self.size))

    def pan(self, pixels: Point) -> None:
        x, y = self._centre
        self._centre = (x - pixels[0] / self.size, y - pixels[1] / self.size)
        self._place()

    def reveal(self, cell: int) -> None:
        rect = self.rect_of(cell)
        inside = rect.clamp(self.viewport)
        self.pan((inside.x - rect.x, inside.y - rect.y))

    @property
    def board(self) -> pygame.Rect:
        """The part of the board that shows."""
        whole = pygame.Rect(self.origin, (self.columns * self.size, self.rows * self.size))
        return whole.clip(self.viewport)

    @contextmanager
    def clipping(self, surface: pygame.Surface) -> Iterator[None]:
        """Within the block, nothing is drawn beyond the board."""
        before = surface.get_clip()
        surface.set_clip(before.clip(self.board))
        try:
            yield
        finally:
            surface.set_clip(before)

    @property
    def window(self) -> tuple[slice, slice]:
        """The rows and columns that show."""
        left, top = self.to_cells(self.board.topleft)
        right, bottom = self.to_cells((self.board.right - 1, self.board.bottom - 1))
        return slice(int(top), int(bottom) + 1), slice(int(left), int(right) + 1)

    def to_cells(self, pixel: Point) -> Point:
        return (pixel[0] - self.origin[0]) / self.size, (pixel[1] - self.origin[1]) / self.size

    def to_pixels(self, place: Point) -> Point:
        return self.origin[0] + place[0] * self.size, self.origin[1] + place[1] * self.size

    def cell_at(self, pixel: Point) -> int | None:
        if not self.board.collidepoint(pixel):
            return None
        x, y = self.to_cells(pixel)
        return min(max(0, int(y)), self.rows - 1) * self.columns + min(
            max(0, int(x)), self.columns - 1
        )

    def centre_of(self, cell: int) -> Point:
        """In cells. A state stands for its cell, here and in `rect_of`."""
        return cell % self.columns + 0.5, cell // self.columns % self.rows + 0.5

    def rect_of(self, cell: int) -> pygame.Rect:
        row, column = divmod(cell % (self.rows * self.columns), self.columns)
        return pygame.Rect(self.to_pixels((column, row)), (self.size, self.size))

    def _place(self) -> None:
        self.zoom = min(max(1.0, self.zoom), self._most_zoom)
        self.size = int(self._fitted * self.zoom)

        def held(centre: float, cells: int, room: int) -> float:
            half = min(room / self.size, cells) / 2
            return min(max(centre, half), cells - half)

        x = held(self._centre[0], self.columns, self.viewport.w)
        y = held(self._centre[1], self.rows, self.viewport.h)
        self._centre = (x, y)
        middle = self.viewport.center
        self.origin = (round(middle[0] - x * self.size), round(middle[1] - y * self.size))
