"""Playing the game with no window and no player: for screenshots, tests and recordings."""

import os
import time
from collections.abc import Callable
from pathlib import Path

import pygame
from pygame.event import Event

from qgame.app import TICK, App
from qgame.scenes.menu import Menu
from qgame.scenes.shared.services import Services
from qgame.ui.canvas import Point
from qgame.ui.context import Widget
from qgame.ui.inputs import CTRL, SHIFT
from qgame.ui.widgets import HANDLE

LONGEST_WAIT = 120  # Seconds of game time.
SKIMMED = 8  # One frame in so many is drawn.


class Player:
    """Finds widgets by their labels and sends the events that a hand would.

    Game time is simulated, and background work is waited for, so a run repeats exactly.
    """

    def __init__(self, folder: Path, size: tuple[int, int] = (1280, 720)) -> None:
        if not pygame.display.get_init():
            os.environ["SDL_VIDEODRIVER"] = "dummy"
            pygame.display.init()
        self.patience = 60.0  # The seconds that each frame waits for background work.
        self.services = Services(folder)
        self.app = App(self.services, [Menu(self.services)])
        self.resize(size)

    def resize(self, size: tuple[int, int]) -> None:
        self.surface = pygame.Surface(size, depth=32)
        self.wait(2 * TICK)

    def frame(self, *events: Event, seconds: float = TICK) -> None:
        self.app.frame(self.surface, events, seconds)
        self._let_work_finish()

    def look_away(self, seconds: float) -> None:
        """A frame that is not drawn, and so takes no input."""
        self.app.update(seconds)
        self._let_work_finish()

    def send(self, *events: Event) -> None:
        """The events, and then enough frames for their results to show."""
        for event in events:
            self._passing_frame(event)
        for frame in (self._passing_frame, self._passing_frame, self.frame):
            if self.app.stack:
                frame()

    def wait(self, seconds: float, pace: float = TICK) -> None:
        for _ in range(round(seconds / pace) - 1):
            self._passing_frame(seconds=pace)
        self.frame(seconds=pace)

    def wait_until(self, done: Callable[[], object], pace: float = 6 * TICK) -> None:
        for _ in range(round(LONGEST_WAIT / pace)):
            if done():
                return
            self.frame(seconds=pace)
        raise TimeoutError(f"still waiting, on a screen that says {self.app.ui.written}")

    def skim_until(self, done: Callable[[], object], pace: float = 6 * TICK) -> None:
        """As `wait_until`, for what is not read off the screen: few of the frames are drawn."""
        for count in range(1, round(LONGEST_WAIT / pace)):
            if done():
                self.frame(seconds=0)
                return
            self.look_away(pace) if count % SKIMMED else self.frame(seconds=pace)
        raise TimeoutError(f"still waiting, on a screen that says {self.app.ui.written}")

    def settle(self) -> None:
        self.wait_until(lambda: not self.app.busy)

    def shows(self, words: str) -> bool:
        return any(words in text for text in self.app.ui.written)

    def widget(self, label: str) -> Widget:
        widgets = self.app.ui.widgets
        labelled = (widget for widget in widgets.values() if widget.label == label)
        if found := widgets.get(label) or next(labelled, None):
            return found
        raise LookupError(f"no {label!r} among {list(widgets)}")

    def reach(self, label: str) -> Widget:
        """Scroll the widget into view."""
        widget, ui = self.widget(label), self.app.ui
        if ui.pixels(widget.visible) == ui.pixels(widget.box):
            for _ in range(2):  # A click takes as long, wherever the widget is.
                self.look_away(TICK)
        else:
            self.app.scene.memory.reveal = widget.name
            self.wait(2 * TICK)
        return self.widget(label)

    def click(self, label: str) -> None:
        self.drag(self._pixel(self.reach(label).box.centre))

    def slide(self, label: str, travel: float) -> None:
        track = self.reach(label).box.inset(HANDLE, 0)
        self.drag(self._pixel((track.x + travel * track.w, track.centre[1])))

    def drag(self, *pixels: Point) -> None:
        """Press at the first pixel and let go at the last."""
        moves = [Event(pygame.MOUSEMOTION, pos=pixel) for pixel in pixels[1:]]
        down = Event(pygame.MOUSEBUTTONDOWN, pos=pixels[0], button=pygame.BUTTON_LEFT)
        self.send(
            down, *moves, Event(pygame.MOUSEBUTTONUP, pos=pixels[-1], button=pygame.BUTTON_LEFT)
        )

    def right_click(self, pixel: Point) -> None:
        kinds = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
        self.send(*(Event(kind, pos=pixel, button=pygame.BUTTON_RIGHT) for kind in kinds))

    def hover(self, pixel: Point) -> None:
        self.send(Event(pygame.MOUSEMOTION, pos=pixel))

    def press(self, key: int) -> None:
        mod = pygame.KMOD_CTRL * bool(key & CTRL) | pygame.KMOD_SHIFT * bool(key & SHIFT)
        self.send(
            *(Event(kind, key=key % CTRL, mod=mod) for kind in (pygame.KEYDOWN, pygame.KEYUP))
        )

    def hold(self, key: int, down: bool) -> None:
        self.frame(Event(pygame.KEYDOWN if down else pygame.KEYUP, key=key, mod=0))

    def type(self, text: str) -> None:
        """As in a window, text arrives only while something asks for it."""
        self.send(*[Event(pygame.TEXTINPUT, text=text)] * bool(self.app.ui.typing))

    def close(self) -> None:
        self.app.close()
        self.services.jobs.close()

    def _passing_frame(self, *events: Event, seconds: float = TICK) -> None:
        """All its drawing runs, but onto no pixels, since the next frame would cover them."""
        if not self.app.scene.OVERLAY:  # An overlay keeps a picture of what is below it.
            self.surface.set_clip((0, 0, 0, 0))
        self.frame(*events, seconds=seconds)
        self.surface.set_clip(None)

    def _let_work_finish(self) -> None:
        if self.app.stack:
            self.app.scene.use_spare_time(time.perf_counter() + 0.002)
        self.services.jobs.wait(self.patience)

    def _pixel(self, place: Point) -> Point:
        return place[0] * self.app.ui.scale, place[1] * self.app.ui.scale
