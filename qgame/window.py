"""The real window: its pace, fullscreen, gamepads, and surviving an unexpected error."""

import gc
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress

import pygame
from pygame._sdl2 import controller

from qgame.app import TICK, App
from qgame.base.limits import InputError
from qgame.scenes.menu import Menu
from qgame.scenes.shared.dialogs import Dialog
from qgame.storage import crash
from qgame.storage.paths import bundled
from qgame.ui import desktop, theme
from qgame.ui.inputs import REPEAT_DELAY, REPEAT_INTERVAL

FIRST_SIZE = (1280, 720)
RESTING_FRAME = 0.1
SECONDS_BEFORE_REST = 0.6
SPARE_MARGIN = 0.003  # Of each frame, left unused so that turbo never makes the next one late.
# The longest that a frame waits for a background thread's Python. Windows counts whole ms.
SWITCH_INTERVAL = 0.001 if sys.platform == "win32" else 0.0003
SECONDS_BETWEEN_ERRORS = 2.0
STARTING_SECONDS = 2.0  # From the first frame.


class Window:
    def __init__(self, app: App, size: tuple[int, int] = FIRST_SIZE) -> None:
        sys.setswitchinterval(SWITCH_INTERVAL)
        open_display()
        area = desktop.work_area()
        place = desktop.fitted(size, area)
        self.app = app
        self.window = pygame.Window(
            "qgame", place.size, place.topleft, resizable=True, allow_high_dpi=True
        )
        self.window.minimum_size = desktop.fitted(theme.SMALLEST_WINDOW, area).size
        self.window.set_icon(pygame.image.load(bundled("assets") / "icon.png"))
        pygame.key.set_repeat(round(REPEAT_DELAY * 1000), round(REPEAT_INTERVAL * 1000))
        pygame.key.stop_text_input()
        self.on_frame: Callable[[float], None] | None = None  # Told the seconds of work.
        self._pads: list[controller.Controller] = []
        self._fullscreen = False
        self._last_input = self._last_frame = self._due = time.perf_counter()
        self._last_error = -SECONDS_BETWEEN_ERRORS
        self._first_frame: float | None = None
        self._typing: pygame.Rect | None = None

    def run(self) -> int:
        """Returns the exit status."""
        try:
            while self.app.stack:
                try:
                    self.step()
                except Exception as error:
                    if not self._survive(error):
                        return 1
            return 0
        finally:
            self.app.close()
            self.app.services.jobs.close()
            pygame.quit()

    def step(self) -> None:
        try:
            events = self._wait()
        except SystemError as error:  # How pygame fails to decode a drop.
            if not isinstance(error.__cause__, UnicodeDecodeError):
                raise
            events = []
            self.app.services.say("Nothing was opened: the dropped name or text is not UTF-8.")
        self._frame(events)

    def _wait(self) -> list[pygame.event.Event]:
        """Sleep until the next frame is due, or at rest until there is input."""
        now = time.perf_counter()
        events = []
        if self.app.busy or now - self._last_input < SECONDS_BEFORE_REST:
            time.sleep(max(0, self._due - now))
        elif event := pygame.event.wait(round(RESTING_FRAME * 1000)):
            events.append(event)
        events += pygame.event.get()
        if events:
            self._last_input = time.perf_counter()
        return events

    def _frame(self, events: list[pygame.event.Event]) -> None:
        app, began = self.app, time.perf_counter()
        seconds, self._last_frame = began - self._last_frame, began
        self._due = (
            max(self._due + TICK, began + TICK / 2) if began < self._due + TICK else began + TICK
        )
        kinds = {event.type for event in events}
        if kinds & {pygame.QUIT, pygame.WINDOWCLOSE}:
            app.close()
            return
        if kinds & {pygame.JOYDEVICEADDED, pygame.JOYDEVICEREMOVED}:
            usable = filter(controller.is_controller, range(controller.get_count()))
            self._pads = [controller.Controller(number) for number in usable]
        if app.services.profile.preferences.fullscreen != self._fullscreen:
            self._toggle_fullscreen()

        surface = self.window.get_surface()
        density = surface.width / self.window.size[0]
        if began - (self._first_frame or began) < STARTING_SECONDS:
            events = [event for event in events if not _drops_an_argument(event)]
        shown = id(app.scene)
        app.frame(surface, events, seconds, density)
        self.window.flip()
        if app.stack and id(app.scene) != shown and gc.isenabled():
            gc.collect()  # A closed scene is a cycle that holds megabytes of pictures.
        self._follow_typing(density)
        if self.on_frame:
            self.on_frame(time.perf_counter() - began)
        if self._first_frame is None:  # Devices can be slow to open, so they wait until now.
            self._first_frame = began
            app.services.audio.open()
            controller.init()
        if app.stack:
            app.scene.use_spare_time(self._due - SPARE_MARGIN)

    def _follow_typing(self, density: float) -> None:
        """Text input is on only in a field: an input method swallows keys while it is."""
        box, points = self.app.ui.typing, self.app.ui.scale / density
        place = pygame.Rect([points * n for n in (box.x, box.y, box.w, box.h)]) if box else None
        if place and place != self._typing:
            pygame.key.set_text_input_rect(place)
        if place and not self._typing:
            pygame.key.start_text_input()
        elif self._typing and not place:
            pygame.key.stop_text_input()
        self._typing = place

    def _toggle_fullscreen(self) -> None:
        self._fullscreen = not self._fullscreen
        if self._fullscreen:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()

    def _survive(self, error: Exception) -> bool:
        """Save the work, write a log, and start again from the menu unless that failed too."""
        app, services = self.app, self.app.services
        with suppress(Exception):  # The broken scene may fail again; the log gets the first cause.
            app.close()
        log = crash.write_log(services.folder, error)
        where = f"The details are in {log}" if log else f"No log could be written: {error!r}"
        text = f"Your stars and any unsaved world are kept. {where}"
        print(f"qgame: something went wrong. {text}", file=sys.stderr)
        previous, self._last_error = self._last_error, time.perf_counter()
        if self._last_error - previous < SECONDS_BETWEEN_ERRORS:
            if "SDL_VIDEODRIVER" not in os.environ:
                pygame.display.message_box("qgame has to close", text, "error")
            return False
        app.stack += [Menu(services), Dialog(services, "Something went wrong", text)]
        return True


def _drops_an_argument(event: pygame.event.Event) -> bool:
    """macOS hands a starting program its own arguments again, as dropped files."""
    arguments = map(os.path.realpath, (*sys.orig_argv, *sys.argv))
    return event.type == pygame.DROPFILE and os.path.realpath(event.file) in arguments


def open_display() -> None:
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    advice = "there is no display to open a window on; `qgame train FILE` needs none"
    try:
        pygame.display.init()
    except pygame.error as error:
        raise InputError(f"{advice} ({error})") from None
    if pygame.display.get_driver() in ("offscreen", "dummy") and not os.getenv("SDL_VIDEODRIVER"):
        raise InputError(advice)
    if pygame.display.get_driver() == "x11":
        # Frames are drawn in memory. Showing them through OpenGL would only add a copy and 80 MB.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
