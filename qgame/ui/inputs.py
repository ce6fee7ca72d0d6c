"""Turning mouse, keyboard and gamepad events into one frame's input."""

import math
import string
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

import pygame

from qgame.ui.canvas import Point

CTRL, SHIFT = 1 << 32, 1 << 33  # Added to a key code.
ARROW_KEYS = (pygame.K_UP, pygame.K_RIGHT, pygame.K_DOWN, pygame.K_LEFT)
REPEATING = {*ARROW_KEYS, pygame.K_BACKSPACE, pygame.K_DELETE, pygame.K_TAB, *map(ord, "nzy")}
REPEAT_DELAY, REPEAT_INTERVAL = 0.35, 0.05
PAD_KEYS = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: pygame.K_UP,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: pygame.K_RIGHT,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: pygame.K_DOWN,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: pygame.K_LEFT,
    pygame.CONTROLLER_BUTTON_A: pygame.K_RETURN,
    pygame.CONTROLLER_BUTTON_B: pygame.K_ESCAPE,
    pygame.CONTROLLER_BUTTON_X: pygame.K_SPACE,
    pygame.CONTROLLER_BUTTON_Y: pygame.K_r,
    pygame.CONTROLLER_BUTTON_START: pygame.K_p,
    pygame.CONTROLLER_BUTTON_BACK: pygame.K_F1,
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: SHIFT + pygame.K_TAB,
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: pygame.K_TAB,
}
STICK_KEYS = {
    pygame.CONTROLLER_AXIS_LEFTX: (pygame.K_LEFT, pygame.K_RIGHT),
    pygame.CONTROLLER_AXIS_LEFTY: (pygame.K_UP, pygame.K_DOWN),
}
TRIGGERS = (pygame.CONTROLLER_AXIS_TRIGGERLEFT, pygame.CONTROLLER_AXIS_TRIGGERRIGHT)
AXIS_END = 32767
# What a US keyboard has on the keys that SDL numbers from 4.
US_KEYS = dict(enumerate(map(ord, string.ascii_lowercase + "1234567890"), pygame.KSCAN_A))
OTHER_ALPHABETS = range(0x370, 0x110000)  # Unicode from Greek on.
CLICK_TRAVEL = 5  # Points that the mouse may move within a click, or between the two of a double.
DOUBLE_CLICK_SECONDS = 0.4


@dataclass
class Input:
    """Positions are in units. A widget that uses `key` or `wheel` clears it."""

    mouse: Point = (-1, -1)
    motion: Point = (0, 0)
    pressed: bool = False
    released: bool = False
    double_clicked: bool = False  # With the second press.
    right_clicked: bool = False  # The right button was let go, and had not dragged.
    mouse_held: bool = False
    panning: bool = False  # The middle or right button is held.
    wheel: float = 0
    key: int | None = None
    typed: str = ""  # Read it through `Context.typed`, which turns text input on.
    keys_held: set[int] = field(default_factory=set)
    trigger: float = 0
    dropped: str | None = None
    pasted: str | None = None
    lost_focus: bool = False


class InputReader:
    def __init__(self) -> None:
        self._waiting: deque[pygame.event.Event] = deque()
        self._last = Input()
        self._pixel: Point = (-1, -1)
        self._clock = 0.0
        self._last_press: tuple[Point, float] = (self._pixel, -math.inf)
        self._right_press: Point | None = None  # Until it is let go or drags.
        self._triggers = dict.fromkeys(TRIGGERS, 0.0)
        self._repeat: tuple[int, float] | None = None  # A gamepad key, and the time until it does.

    @property
    def busy(self) -> bool:
        return bool(self._waiting or self._last.keys_held or self._last.mouse_held)

    def read(self, events: Iterable[pygame.event.Event], seconds: float, scale: float) -> Input:
        """`scale` is how many window points make a unit."""
        self._waiting.extend(events)
        self._clock += seconds
        last, acted = self._last, False
        now = Input(mouse_held=last.mouse_held, panning=last.panning, keys_held=last.keys_held)
        while self._waiting:
            acts, clicked = _acts(self._waiting[0], now), now.released or now.right_clicked
            # A press or a release belongs where it happened, not where the mouse went next.
            if (acted and acts) or ((now.pressed or clicked) and self._moves_on()):
                break
            self._apply(self._waiting.popleft(), now)
            acted |= acts or bool(now.typed)
        self._repeat_pad(now, seconds)
        now.mouse = (self._pixel[0] / scale, self._pixel[1] / scale)
        now.motion = (now.mouse[0] - last.mouse[0], now.mouse[1] - last.mouse[1])
        now.trigger = max(self._triggers.values())
        self._last = now
        return now

    def _moves_on(self) -> bool:
        return tuple(getattr(self._waiting[0], "pos", self._pixel)) != self._pixel

    def _apply(self, event: pygame.event.Event, now: Input) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._pixel = tuple(event.pos)
            if self._right_press and math.dist(self._right_press, self._pixel) > CLICK_TRAVEL:
                self._right_press = None
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                now.pressed = now.mouse_held = True
                (place, then), self._last_press = self._last_press, (self._pixel, self._clock)
                near = math.dist(place, self._pixel) <= CLICK_TRAVEL
                now.double_clicked = near and self._clock - then < DOUBLE_CLICK_SECONDS
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                now.released, now.mouse_held = True, False
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP if event.button in (2, 3):
                now.panning = event.type == pygame.MOUSEBUTTONDOWN
                if event.button == pygame.BUTTON_RIGHT:
                    now.right_clicked = not now.panning and self._right_press is not None
                    self._right_press = self._pixel if now.panning else None
            case pygame.MOUSEWHEEL:
                now.wheel += event.y
            case pygame.KEYDOWN:
                key = _key_of(event)
                if _acts(event, now):
                    now.key = key + CTRL * bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META))
                    now.key += SHIFT * bool(event.mod & pygame.KMOD_SHIFT)
                now.keys_held.add(key)
            case pygame.KEYUP:
                now.keys_held.discard(_key_of(event))
            case pygame.TEXTINPUT:
                now.typed += event.text
            case pygame.DROPFILE:
                now.dropped = event.file
            case pygame.DROPTEXT:
                now.pasted = event.text
            case pygame.WINDOWFOCUSLOST | pygame.CONTROLLERDEVICEREMOVED:
                now.lost_focus, now.mouse_held, now.panning = True, False, False
                now.keys_held.clear()
                self._triggers = dict.fromkeys(TRIGGERS, 0.0)
            case pygame.CONTROLLERBUTTONDOWN | pygame.CONTROLLERBUTTONUP:
                if event.button in PAD_KEYS:
                    self._hold(
                        PAD_KEYS[event.button], event.type == pygame.CONTROLLERBUTTONDOWN, now
                    )
            case pygame.CONTROLLERAXISMOTION if event.axis in TRIGGERS:
                self._triggers[event.axis] = max(0, round(20 * event.value / AXIS_END) / 20)
            case pygame.CONTROLLERAXISMOTION if event.axis in STICK_KEYS:
                for key, way in zip(STICK_KEYS[event.axis], (-1, 1), strict=True):
                    self._hold(key, way * event.value > AXIS_END / 2, now)

    def _hold(self, key: int, down: bool, now: Input) -> None:
        if down and key not in now.keys_held:
            now.key = key
            now.keys_held.add(key)
            self._repeat = (key, REPEAT_DELAY) if key in ARROW_KEYS else None
        elif not down:
            now.keys_held.discard(key)

    def _repeat_pad(self, now: Input, seconds: float) -> None:
        if self._repeat is None:
            return
        key, wait = self._repeat
        if key not in now.keys_held:
            self._repeat = None
        elif wait > seconds or now.key:
            self._repeat = (key, wait - seconds)
        else:
            now.key, self._repeat = key, (key, REPEAT_INTERVAL)


def _acts(event: pygame.event.Event, now: Input) -> bool:
    """Whether it waits for a frame of its own, so that none is lost and their order holds."""
    match event.type:
        case pygame.MOUSEBUTTONDOWN:  # Each notch of the wheel also comes as a button.
            return event.button in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT)
        case pygame.KEYDOWN:
            return _key_of(event) in REPEATING or _key_of(event) not in now.keys_held
    return event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.DROPFILE, pygame.DROPTEXT)


def _key_of(event: pygame.event.Event) -> int:
    """A Latin layout keeps its letters. A key of another alphabet counts as the US key there."""
    key: int = event.key
    if key in OTHER_ALPHABETS or key == pygame.K_UNKNOWN:
        return US_KEYS.get(event.scancode, key)
    return pygame.K_RETURN if key == pygame.K_KP_ENTER else key


def key_name(key: int) -> str:
    names = {pygame.K_RETURN: "Enter", pygame.K_ESCAPE: "Esc"}
    plain = key % CTRL
    name = names.get(plain) or pygame.key.name(plain).title()
    return "Ctrl+" * bool(key & CTRL) + "Shift+" * bool(key & SHIFT) + name
