"""What the screen tests share."""

import pygame
from pygame.event import Event

from qgame.learning.learners import ALGORITHMS
from qgame.learning.settings import KNOBS
from qgame.scenes.level.scene import Phase
from qgame.ui.inputs import CTRL


def cell(game, row, column):
    """The pixel at the middle of a cell of the sandbox's board."""
    camera = game.app.scene.view.live_board.camera
    return camera.rect_of(row * camera.columns + column).center


def reading(game, title):
    """The figure under a readout's title."""
    written = game.app.ui.written
    return written[len(written) - written[::-1].index(title)]


def paste(game, text):
    pygame.scrap.put_text(text)
    game.press(CTRL + pygame.K_v)


def drop(game, path):
    game.send(Event(pygame.DROPFILE, file=str(path)))


def rename_field(game, text):
    game.press(CTRL + pygame.K_a)
    game.type(text)


def pad(game, button):
    kinds = (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP)
    game.send(*(Event(kind, button=button) for kind in kinds))


def set_knobs(game, values):
    for key, value in values:
        if key == "algorithm":
            game.click(ALGORITHMS[value])
        elif key != "schedule":
            game.slide(KNOBS[key].label, KNOBS[key].travel(value))


def steer(game, schedule, hold=None):
    """Work the throttle by the episode count on the screen, and skip once it is last let go."""
    hold = hold or (lambda down: game.hold(pygame.K_SPACE, down))
    scene = game.app.scene
    for episode, epsilon in schedule:
        game.wait_until(lambda episode=episode: scene.run.episode >= episode, pace=0.05)
        hold(epsilon > 0)
    game.wait(0.2, pace=0.05)


def play(game, values):
    """One try at the open level, from its brief to its debrief."""
    scene = game.app.scene
    set_knobs(game, values)
    game.click("Start" if scene.phase == Phase.BRIEF else "Retry")
    if schedule := dict(values).get("schedule"):
        steer(game, schedule)
    game.click("Skip")
    game.wait_until(lambda: scene.phase == Phase.DEBRIEF)
    game.send()
    return scene.run.result.verdict
