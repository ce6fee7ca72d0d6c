"""Layout by cutting: take a strip off a box, and the box keeps the rest."""

from dataclasses import dataclass

from qgame.ui.canvas import Point
from qgame.ui.theme import GAP


@dataclass(slots=True)
class Box:
    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def within(self, other: "Box") -> "Box":
        """The part that lies in `other`. With none, it has no width or no height."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(x, y, max(0, right - x), max(0, bottom - y))

    def cut_top(self, height: float, gap: float = GAP) -> "Box":
        self.y, self.h = self.y + height + gap, self.h - height - gap
        return Box(self.x, self.y - height - gap, self.w, height)

    def cut_bottom(self, height: float, gap: float = GAP) -> "Box":
        self.h -= height + gap
        return Box(self.x, self.bottom + gap, self.w, height)

    def cut_left(self, width: float, gap: float = GAP) -> "Box":
        self.x, self.w = self.x + width + gap, self.w - width - gap
        return Box(self.x - width - gap, self.y, width, self.h)

    def cut_right(self, width: float, gap: float = GAP) -> "Box":
        self.w -= width + gap
        return Box(self.right + gap, self.y, width, self.h)

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)

    def middle(self, width: float | None = None, height: float | None = None) -> "Box":
        """A box of this size with the same centre."""
        width, height = self.w if width is None else width, self.h if height is None else height
        return self.inset((self.w - width) / 2, (self.h - height) / 2)

    def columns(self, *weights: float, gap: float = GAP) -> list["Box"]:
        unit, rest = (self.w - gap * (len(weights) - 1)) / sum(weights), self.inset(0)
        return [rest.cut_left(unit * weight, gap) for weight in weights]

    def rows(self, count: int, gap: float = GAP) -> list["Box"]:
        height, rest = (self.h - gap * (count - 1)) / count, self.inset(0)
        return [rest.cut_top(height, gap) for _ in range(count)]


def around(centre: Point, width: float, height: float) -> Box:
    return Box(centre[0] - width / 2, centre[1] - height / 2, width, height)
