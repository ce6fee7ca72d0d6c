"""What the screen tests share."""

import pygame
from pygame.event import Event

from qgame.learning.learners import ALGORITHMS
from qgame.learning.settings import KNOBS
from qgame.levels.placing import PLACEABLE
from qgame.scripted.scene_paths import cell_pixel
from qgame.text.settings import PIECE_NAMES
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
        elif key in KNOBS:
            game.slide(KNOBS[key].label, KNOBS[key].travel(value))
        elif key in PLACEABLE:
            game.click(PIECE_NAMES[key].capitalize())
            for place in value:
                game.drag(cell_pixel(game, place))


def at_episode(game, episode):
    """Wait for it on the screen, as a player would."""
    scene = game.app.scene
    while scene.run.next_stop and scene.run.next_stop <= episode:
        game.press(pygame.K_f)
    pace = 0.1 if episode - scene.run.episode > 3 else 0.05
    game.skim_until(lambda: scene.run.episode >= episode, pace=pace)


def steer(game, schedule, hold=None):
    hold = hold or (lambda down: game.hold(pygame.K_SPACE, down))
    for episode, epsilon in schedule:
        at_episode(game, episode)
        hold(epsilon > 0)
    game.wait(0.2, pace=0.05)


def aim(game, lantern):
    for episode, *place in lantern:
        at_episode(game, episode)
        pixel = cell_pixel(game, place or (0, 0))
        game.drag(pixel) if place else game.right_click(pixel)


def finish(game):
    scene = game.app.scene
    if scene.run:
        game.click("Skip")
    game.skim_until(lambda: scene.run is None)
    for _ in range(3):
        game.look_away(0.1)
        game.look_away(0.1)
        game.frame(seconds=0.1)
    game.frame(seconds=0.1)
    return scene.result.verdict


def play(game, values):
    """One try at the open level, from its brief to its debrief."""
    set_knobs(game, values)
    game.click("Run")
    if schedule := dict(values).get("schedule"):
        steer(game, schedule)
    aim(game, dict(values).get("lantern", ()))
    return finish(game)
