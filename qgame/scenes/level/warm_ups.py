"""The screens of the two warm-ups, which come before a level and use its map."""

from dataclasses import replace

import numpy as np
import pygame

from qgame.board import glyphs, shading
from qgame.board.live_board import LiveBoard
from qgame.board.skins import SKINS
from qgame.learning.scenario import Scenario
from qgame.learning.settings import Settings
from qgame.learning.views import Step
from qgame.levels.warm_ups import FogWalk, NextLight
from qgame.scenes.shared import chrome
from qgame.scenes.shared.cursor import Pointer, outline_cell
from qgame.scenes.shared.jobs import Job
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.text.warm_ups import fog_words, light_words
from qgame.ui import theme
from qgame.ui.inputs import ARROW_KEYS
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui
from qgame.world.tiles import OFFSETS

WALK_PACE, TRIP_PACE, HURRIED_PACE = 8, 9, 30


class WarmUp(Scene):
    SMALLEST = theme.SNUG_SCREEN

    def __init__(self, services: Services, level: Scenario, skin: str) -> None:
        super().__init__(services)
        self._level, self._skin = level, skin
        self.live_board, self._pointer = LiveBoard(level.world.start, services.audio), Pointer()

    @property
    def busy(self) -> bool:
        return self.live_board.busy

    def update(self, seconds: float) -> None:
        self.live_board.update(seconds)

    def frame(self, ui: Ui, title: str, words: str, done: bool) -> tuple[Box, Box]:
        """Draws all but the board. Returns the header's free room, and the board's."""
        ui.fill(ui.screen, SKINS[self._skin].backdrop, 0)
        bar, body, leaving = chrome.header(ui, self, title)
        dock = ui.panel(body.cut_bottom(96))
        button = dock.cut_right(190, 20).middle(height=46)
        label, key = "On to the level" if done else "Skip this", pygame.K_RETURN if done else None
        if leaving:
            self.pop(2)
        elif ui.button(label, button, icon="next", primary=done, name="Continue", key=key):
            self.pop()
        style = theme.BODY.sized(16)
        ui.paragraph(words, dock.middle(height=ui.paragraph_height(words, dock.w, style)), style)
        return bar, body


class FogScene(WarmUp):
    KEYS = (("Arrows, click", "Take a step"),)

    def __init__(self, services: Services, level: Scenario, skin: str) -> None:
        super().__init__(services, level, skin)
        self.walk = FogWalk(level)

    def draw(self, ui: Ui) -> None:
        walk, world = self.walk, self.walk.world
        bar, body = self.frame(ui, "You are the agent", fog_words(walk), walk.done)
        standing = walk.squad.standing()
        ui.readout(bar.cut_right(130), "Reward so far", theme.signed(walk.earned))
        ui.readout(bar.cut_right(90), "Episode", str(walk.squad.episode + (not walk.done)))
        look = shading.bare(world, 0, standing.state, self._skin)
        board = self.live_board.draw(
            ui, body, replace(look, hidden=None if walk.done else walk.hidden)
        )
        if walk.done or not self.services.can_run(Settings()):
            return
        action = next((n for n, key in enumerate(ARROW_KEYS) if ui.key(key)), None)
        stroke = self._pointer.read(ui, board, self.live_board.camera, world, painting=False)
        if stroke:
            here, there = world.place(standing.state % world.size), world.place(stroke.cells[-1])
            way = np.subtract(there, here)
            action = int(np.argmax(np.dot(OFFSETS, way))) if way.any() else None
        if action is not None:
            step = walk.move(action)
            self.live_board.hero.act_out([step], WALK_PACE, walk.squad.standing().state)
            if not (step.won or step.fell):
                self.live_board.effects.float_up(
                    step.entered, glyphs.reward_text(step.reward), theme.TEXT
                )


class NextLightScene(WarmUp):
    KEYS = (("Click, Enter", "Guess a cell"),)

    def __init__(self, services: Services, level: Scenario, skin: str) -> None:
        super().__init__(services, level, skin)
        self.game: NextLight | None = None
        self._values = np.zeros(level.world.states)  # As shown: they wait for the robot.
        self._making: Job[NextLight] | None = None
        self._trip: Job[list[Step]] | None = None
        self._guess: int | None = None
        self._guessed = 0  # Right guesses before this trip.
        self.memory.focus = "Board"

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if not self.services.can_run(Settings()):
            return
        level, hero = self._level, self.live_board.hero
        self._making = self._making or self.services.jobs.start(lambda work: NextLight(level))
        if not self._making.done:
            return
        game = self.game = self._making.result
        if self._trip and self._trip.done:
            steps, self._trip = self._trip.result, None
            hero.act_out(
                steps, HURRIED_PACE if self._guess is None else TRIP_PACE, game.world.start
            )
        if hero.step and hero.step.after > 0:
            self._values[hero.step.state] = hero.step.after
        if not self._walking:
            self._values = game.squad.table().values.copy()
            if game.understood and not game.all_lit:
                self._send(game, None)

    def _send(self, game: NextLight, guess: int | None) -> None:
        self._guess, self._guessed = guess, sum(game.guesses)
        self._trip = self.services.jobs.start(lambda work: game.trip(guess))

    @property
    def _walking(self) -> bool:
        return self._trip is not None or self.live_board.hero.busy

    @property
    def busy(self) -> bool:
        return (
            self.game is None
            or self._walking
            or self.live_board.busy
            or (self.game.understood and not self.game.all_lit)
        )

    def draw(self, ui: Ui) -> None:
        game, world, live_board = self.game, self._level.world, self.live_board
        walking = self._walking
        words = light_words(game, walking) if game else "Warming up…"
        bar, body = self.frame(
            ui, "Which cell lights next?", words, bool(game and (game.all_lit or game.understood))
        )
        lit = self._values > 0
        glowing, plain = (
            shading.shaded(world, 0, self._values, lit),
            shading.bare(world, skin=self._skin),
        )
        colours = np.where(lit[: world.size, None], glowing.colours, plain.colours)
        look = replace(
            plain, colours=colours, figures=glowing.figures, route=game.route if game else None
        )
        board = live_board.draw(ui, body, look)
        if game is None:
            return
        right = self._guessed if walking else sum(game.guesses)
        ui.readout(bar.cut_right(110), "Right guesses", str(right))
        ui.readout(bar.cut_right(70), "Trips", str(game.squad.episode))
        if self._guess is not None:
            outline_cell(
                ui,
                live_board,
                self._guess,
                theme.TEXT if walking else theme.MINT if game.guesses[-1] else theme.RED,
            )
        if walking or game.understood or game.all_lit:
            return
        stroke = self._pointer.read(ui, board, live_board.camera, world, painting=True)
        if self._pointer.cursor is not None:
            outline_cell(ui, live_board, self._pointer.cursor, theme.AMBER)
        if stroke and not stroke.continued:
            self._send(game, stroke.cells[-1])


WARM_UPS = {"fog": FogScene, "next-light": NextLightScene}
