"""The two values at a fork, through a whole try. Where they cross, the squad changes its mind."""

import math
from collections.abc import Sequence

import pygame

from qgame.levels.contrast import Side
from qgame.scenes.level.callouts import RIGHT, WRONG
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

HEIGHT = 62
KNEE = 0.5  # Larger values are squeezed, so that a contest between small ones still shows.
WORDS = theme.SMALL.sized(11.5)


def span_of(sides: Sequence[Side]) -> tuple[float, float] | None:
    """The lowest and the highest value on any, so that their charts can be compared."""
    forks = [fork for side in sides for fork in side.forks.values() if fork]
    values = [move.value for fork in forks for move in (fork.taken, fork.other)]
    return (min(0, *values), max(0.01, *values)) if values else None


def draw_fork_chart(ui: Ui, box: Box, side: Side, span: tuple[float, float]) -> None:
    """It is as wide as the timeline, and shares its episodes."""
    ui.fill(box, theme.PANEL, 4)
    episodes = side.result.level.rules.episodes
    low, high = (math.asinh(end / KNEE) for end in span)

    def at(episode: float, value: float) -> pygame.Vector2:
        y = box.bottom - 4 - (box.h - 21) * (math.asinh(value / KNEE) - low) / (high - low)
        return pygame.Vector2(box.x + box.w * episode / episodes, y) * ui.scale

    pygame.draw.line(ui.surface, theme.LINE, at(0, 0), at(episodes, 0))
    ui.text("The two values at the ring", box.inset(6, 2).cut_top(14), WORDS, theme.MUTED)
    for on_course, ink in ((False, WRONG), (True, RIGHT)):
        points = [
            at(episode, move.value)
            for episode, fork in side.forks.items()
            for move in ((fork.taken, fork.other) if fork else ())
            if move.on_course == on_course
        ]
        for lift in range(ui.px(2)) if len(points) > 1 else ():
            pygame.draw.aalines(ui.surface, ink, False, [(x, y - lift) for x, y in points])
