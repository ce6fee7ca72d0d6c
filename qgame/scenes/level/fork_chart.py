"""The two values at a fork, through a whole try. Where they cross, the squad changes its mind."""

import math
from collections.abc import Sequence

import pygame

from qgame.levels.forks import Fork
from qgame.levels.side import Side
from qgame.scenes.level.callouts import RIGHT, WRONG, move_colour
from qgame.ui import theme
from qgame.ui.canvas import Point
from qgame.ui.layout import Box
from qgame.ui.theme import Colour
from qgame.ui.widgets import Ui

HEIGHT = 62
KNEE = 0.5  # Larger values are squeezed, so that a contest between small ones still shows.
WORDS, FIGURES = theme.SMALL.sized(11.5), theme.FIGURE.sized(12)
TITLE, TITLE_ROOM, FIGURE_ROOM = "The two values at the ring", 150, 44
SQUEEZED, SQUEEZED_ROOM = ", log scale", 60


def span_of(sides: Sequence[Side]) -> tuple[float, float] | None:
    """The lowest and the highest value on any, so that their charts can be compared."""
    forks = [fork for side in sides for fork in side.forks.values() if fork]
    values = [move.value for fork in forks for move in (fork.taken, fork.other)]
    return (min(0, *values), max(0.01, *values)) if values else None


class ForkChart:
    """It is as wide as the timeline, and shares its episodes."""

    def __init__(self, side: Side, span: tuple[float, float], marked: int | None) -> None:
        """Its values are written at the `marked` episode."""
        episodes = side.result.level.rules.episodes
        low, high = (math.asinh(end / KNEE) for end in span)

        def share(value: float) -> float:
            return (math.asinh(value / KNEE) - low) / (high - low)

        moves = [(at, m) for at, f in side.forks.items() if f for m in (f.taken, f.other)]
        self._zero, self._squeezed = share(0), max(-span[0], span[1]) > 4 * KNEE
        self._marked = (marked / episodes, side.fork_after(marked)) if marked else (0.0, None)
        self._shares = [
            [(at / episodes, share(move.value)) for at, move in moves if move.on_course == right]
            for right in (False, True)
        ]
        self._area, self._lines = pygame.Rect(), list[tuple[Colour, list[Point]]]()

    def draw(self, ui: Ui, box: Box) -> None:
        ui.fill(box, theme.PANEL, 4)
        title, (share, fork) = box.inset(6, 2).cut_top(14), self._marked
        fork = fork if fork and fork.taken.value - fork.other.value >= 0.01 else None
        if fork:
            self._draw_moment(ui, box, box.x + share * box.w, fork)
        on_the_left = not fork or share * box.w > TITLE_ROOM + SQUEEZED_ROOM * self._squeezed
        words = TITLE + SQUEEZED * self._squeezed
        ui.text(words, title, WORDS, theme.MUTED, "left" if on_the_left else "right")
        area = ui.pixels(Box(box.x, box.y + 19, box.w, box.h - 23))
        if area != self._area:
            self._area, self._lines = area, []
            for shares, ink in zip(self._shares, (WRONG, RIGHT), strict=True):
                for lift in range(ui.px(2)) if len(shares) > 1 else ():
                    foot = area.bottom - lift
                    points = [(area.x + area.w * x, foot - area.h * y) for x, y in shares]
                    self._lines.append((ink, points))
        zero = area.bottom - area.h * self._zero
        pygame.draw.line(ui.surface, theme.LINE, (area.x, zero), (area.right, zero))
        for ink, points in self._lines:
            pygame.draw.aalines(ui.surface, ink, False, points)

    @staticmethod
    def _draw_moment(ui: Ui, box: Box, x: float, fork: Fork) -> None:
        ui.fill(Box(x - 0.5, box.y + 2, 1, box.h - 4), theme.MUTED, 0)
        room = Box(min(x + 5, box.right - 2 * FIGURE_ROOM), box.y + 2, 2 * FIGURE_ROOM, 14)
        for move in (fork.taken, fork.other):
            figure = theme.figure(move.value)
            ui.text(figure, room.cut_left(FIGURE_ROOM, 0), FIGURES, move_colour(move))
