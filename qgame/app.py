"""The stack of scenes and the fixed timestep. It draws on any surface, so it needs no window."""

from collections.abc import Iterable
from contextlib import ExitStack

import pygame

from qgame.scenes import opening
from qgame.scenes.shared.dialogs import Dialog, Help
from qgame.scenes.shared.scene import Scene, Transition
from qgame.scenes.shared.services import Services
from qgame.ui import picture_cache, theme
from qgame.ui.inputs import CTRL, Input, InputReader
from qgame.ui.layout import around
from qgame.ui.widgets import Ui

TICK = 1 / 60
LONGEST_FRAME = 0.1  # After a stall the game carries on; it does not race to catch up.
FADE_SECONDS = 0.18
DIMMED = (84, 84, 96)
TOAST_WIDTH = 500


class App:
    def __init__(self, services: Services, scenes: Iterable[Scene]) -> None:
        self.services, self.stack = services, list(scenes)
        self.ui = Ui()
        self._input = InputReader()
        self._unspent = 0.0
        self._backdrop: pygame.Surface | None = None
        self._fading: pygame.Surface | None = None
        self._fade_left = 0.0

    @property
    def scene(self) -> Scene:
        return self.stack[-1]

    @property
    def busy(self) -> bool:
        moving = self.scene.busy or self._fading is not None
        return moving or self._input.busy or self.services.jobs.busy

    def frame(
        self,
        surface: pygame.Surface,
        events: Iterable[pygame.event.Event],
        seconds: float,
        density: float = 1.0,
    ) -> None:
        """`density` is the surface's pixels for each point in which events are measured."""
        ui, scene, preferences = self.ui, self.scene, self.services.profile.preferences
        old_toast = self.services.toast[0]
        if learner := self.services.own.reloaded(seconds):
            self.services.say(f"{learner.name} was saved, and starts again.")
        self.update(seconds)

        ui.ahead, ui.calm = self._unspent, preferences.reduced_motion
        self._draw_background(surface, density)
        ui.use(surface, preferences.text_size, density, scene.SMALLEST)
        ui.begin(scene.memory, self._input.read(events, seconds, ui.scale / density), seconds)
        scene.draw(ui)
        self._shared_keys()
        self._draw_toast(seconds)
        ui.end()
        self._draw_fade(surface, seconds)

        loud = not preferences.muted
        self.services.audio.set_volumes(
            preferences.sound_volume * loud, preferences.music_volume * loud
        )
        if ui.made_click:
            self.services.audio.play("click")
        self._change_scenes(surface)
        moved_on = self.stack and not (self.scene is scene or self.scene.OVERLAY or scene.OVERLAY)
        if moved_on and self.services.toast[0] == old_toast:
            self.services.say("")
        self.services.warm_up()

    def update(self, seconds: float) -> None:
        self._unspent += min(seconds, LONGEST_FRAME)
        while self._unspent >= TICK:
            self.scene.update(TICK)
            self._unspent -= TICK

    def close(self) -> None:
        """From the top down. One scene's error does not keep the others from saving."""
        scenes, self.stack, self._backdrop = self.stack, [], None
        with ExitStack() as closing:
            for scene in scenes:
                closing.callback(scene.close)

    def _draw_background(self, surface: pygame.Surface, density: float) -> None:
        if self.scene.OVERLAY and self._backdrop and self._backdrop.size == surface.size:
            surface.blit(self._backdrop)
            return
        surface.fill(theme.GROUND)
        if self.scene.OVERLAY:
            below = next(scene for scene in reversed(self.stack) if not scene.OVERLAY)
            text_size = self.services.profile.preferences.text_size
            self.ui.use(surface, text_size, density, below.SMALLEST)
            self.ui.begin(below.memory, Input())
            below.draw(self.ui)
            surface.fill(DIMMED, special_flags=pygame.BLEND_RGB_MULT)
            self._backdrop = surface.copy()

    def _shared_keys(self) -> None:
        ui, scene, profile = self.ui, self.scene, self.services.profile
        if ui.key(pygame.K_F11):
            profile.set_preferences(fullscreen=not profile.preferences.fullscreen)
        if ui.key(pygame.K_m):
            profile.set_preferences(muted=not profile.preferences.muted)
            self.services.say("Sound off" if profile.preferences.muted else "Sound on")
        if not scene.OVERLAY:
            if ui.key(pygame.K_F1):
                scene.push(Help(self.services, scene.help_keys))
            if ui.key(CTRL + pygame.K_v) and (text := ui.paste()) is not None:
                opening.paste(scene, text)
        if ui.complaint:
            self.services.say(ui.complaint)
        if ui.input.pasted:
            opening.paste(scene, ui.input.pasted)
        if ui.input.dropped:
            opening.drop(scene, ui.input.dropped)
        if profile.notices and not scene.OVERLAY:
            scene.push(Dialog(self.services, "About your saved files", profile.notices.pop(0)))

    def _change_scenes(self, surface: pygame.Surface) -> None:
        # The top scene first: a dialog leaves before the scene that it answered acts.
        asked: list[Transition] = [t for scene in reversed(self.stack) for t in scene.transitions()]
        before = self.scene
        for transition in asked:
            for _ in range(min(transition.leave, len(self.stack))):
                self.stack.pop().close()
            if transition.enter:
                if self.stack:
                    self.scene.suspend()
                self.stack.append(transition.enter)
        if asked and self.stack:
            self._backdrop = None
            if asked[-1].enter is None:
                self.scene.resume()
            if not (before.OVERLAY or self.scene.OVERLAY):
                picture_cache.forget_if_many()
                if not self.ui.calm:
                    self._fading, self._fade_left = surface.copy(), FADE_SECONDS

    def _draw_fade(self, surface: pygame.Surface, seconds: float) -> None:
        self._fade_left -= seconds
        if self._fading is None or self._fade_left <= 0 or self._fading.size != surface.size:
            self._fading = None
            return
        # The old scene is wiped off like a blind, which costs less than blending two whole frames.
        share, slat = self._fade_left / FADE_SECONDS, max(1, surface.height // 18)
        for top in range(0, surface.height, slat):
            surface.blit(self._fading, (0, top), (0, top, surface.width, round(slat * share**2)))

    def _draw_toast(self, seconds: float) -> None:
        ui, (message, left) = self.ui, self.services.toast
        if left <= 0 or not message:
            return
        self.services.toast = (message, left - seconds)
        width = min(TOAST_WIDTH, ui.measure(message, theme.LABEL) + 2)
        height = ui.paragraph_height(message, width, theme.LABEL)
        middle = (max(ui.screen.w - theme.SIDE, width + 52) / 2, ui.screen.h - 26 - height / 2)
        card = around(middle, width + 36, height + 20)
        ui.fill(card, theme.TEXT, 10)
        ui.paragraph(message, card.inset(18, 10), theme.LABEL, theme.GROUND, "centre")
