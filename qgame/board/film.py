"""A run as a GIF: the values spread, and then the robot walks its greedy route."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np
import pygame

from qgame.base.cancellable import Work
from qgame.board import picture, shading
from qgame.board.shading import Look
from qgame.learning.squad import Squad
from qgame.learning.training import last_of
from qgame.learning.views import walk
from qgame.ui import images, sheet, theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

ROOM = (720, 540)
CAPTION, LEAST_WIDTH = 36, 360
LEARNING_SHOTS, WALKING_SHOTS = 48, 60
SHOT_SECONDS, PAUSE_SECONDS = 0.16, 1.5


class Shot(NamedTuple):
    look: Look
    caption: str
    robot: int | None = None


def film(squad: Squad, episodes: int, white: bool = False, work: Work | None = None) -> bytes:
    """Trains a new squad of one for so many episodes. Only one with a log counts its visits."""
    work = work or Work()
    shots = [*_learning(squad, episodes, work), *_walking(squad)]

    def frame(shot: Shot) -> pygame.Surface:
        def caption(ui: Ui, box: Box) -> None:
            ui.text(shot.caption, box, theme.HEADING, align="centre")

        board = picture.picture(shot.look, ROOM, shot.robot, white=white, settings=squad.settings)
        size = (max(LEAST_WIDTH, board.width), CAPTION)
        words = sheet.drawn(caption, size, 1, white=white, margin=0)
        return images.stacked((words, board), 0, sheet.ground(white))

    def frames() -> Iterator[pygame.Surface]:
        for number, shot in enumerate(shots):
            work.report(0.5 + 0.5 * number / len(shots))
            yield frame(shot)

    samples = [frame(shots[n]) for n in np.linspace(0, len(shots) - 1, 5).astype(int)]
    seconds = [*[SHOT_SECONDS] * (len(shots) - 1), PAUSE_SECONDS]
    return images.gif_of(frames(), seconds, samples)


def _learning(squad: Squad, episodes: int, work: Work) -> Iterator[Shot]:
    """The shots are closest at the start, where most changes."""
    stops = np.unique(np.ceil(np.linspace(0, 1, LEARNING_SHOTS) ** 2 * episodes))
    for stop in map(int, stops):
        for _ in squad.slices(stop):
            work.report(0.5 * squad.episode / max(1, episodes))
        yield Shot(_look(squad, squad.world.start), f"Episode {stop:,} of {episodes:,}")


def _walking(squad: Squad) -> Iterator[Shot]:
    world = squad.world
    path = walk(world, squad.policies[0], Random(0), last_of(squad.episode))
    states = [world.start, *(step.entered for step in islice(path, WALKING_SHOTS))]
    for number, state in enumerate(states):
        yield Shot(_look(squad, state), f"The greedy policy: step {number}", state)


def _look(squad: Squad, state: int) -> Look:
    table = squad.table()
    return shading.routed(
        shading.learned(squad.world, last_of(squad.episode), table, state), table.q
    )
