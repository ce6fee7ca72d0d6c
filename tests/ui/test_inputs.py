"""Keyboards of every layout, the wheel and the right button."""

import pygame
import pytest
from playing import paste
from pygame.event import Event

from qgame.ui.inputs import CTRL, SHIFT, InputReader


def read(reader, *events):
    return reader.read(events, 1 / 60, 1)


def button(kind, number, pos=(5, 5)):
    return Event(kind, button=number, pos=pos)


@pytest.mark.parametrize(
    ("letter", "scancode", "expected"),
    [
        ("ы", pygame.KSCAN_S, "s"),
        ("ω", pygame.KSCAN_V, "v"),
        ("\0", pygame.KSCAN_N, "n"),
        ("ภ", pygame.KSCAN_4, "4"),
        ("z", pygame.KSCAN_W, "z"),  # AZERTY
        (",", pygame.KSCAN_M, ","),
        ("y", pygame.KSCAN_Z, "y"),  # German
        ("ğ", pygame.KSCAN_E, "ğ"),  # Turkish F
    ],
)
def test_only_other_alphabets_use_the_us_letters(letter, scancode, expected):
    reader, key = InputReader(), {"key": ord(letter), "scancode": scancode}
    for mod, added in ((0, 0), (pygame.KMOD_LCTRL, CTRL)):
        assert read(reader, Event(pygame.KEYDOWN, mod=mod, **key)).key == added + ord(expected)
        assert not read(reader, Event(pygame.KEYUP, mod=mod, **key)).keys_held


@pytest.mark.parametrize(
    "key", [pygame.K_PLUS, pygame.K_EQUALS, SHIFT + pygame.K_EQUALS, pygame.K_KP_PLUS]
)
def test_every_plus_zooms(sandbox, key):
    paste(sandbox, "S" + "." * 40 + "G")
    camera = sandbox.app.scene.view.live_board.camera
    before = camera.size
    sandbox.press(key)
    assert camera.size > before


def test_a_key_does_not_wait_behind_the_wheel_or_a_held_key():
    reader, held = InputReader(), Event(pygame.KEYDOWN, key=pygame.K_SPACE, mod=0)
    read(reader, held)
    notch = [button(pygame.MOUSEBUTTONDOWN, 4), button(pygame.MOUSEBUTTONUP, 4)]
    events = [*notch, Event(pygame.MOUSEWHEEL, y=1), held] * 150
    now = read(reader, *events, Event(pygame.KEYDOWN, key=pygame.K_p, mod=0))
    assert (now.wheel, now.key) == (150, pygame.K_p)


def test_a_right_click_is_told_once_and_where_it_happened():
    reader = InputReader()
    click = [button(pygame.MOUSEBUTTONDOWN, 3), button(pygame.MOUSEBUTTONUP, 3, (6, 5))]
    now = read(reader, *click, Event(pygame.MOUSEMOTION, pos=(90, 90)))
    assert now.right_clicked and now.mouse == (6, 5) and not now.pressed
    assert not read(reader).right_clicked


def test_a_right_drag_pans_and_is_no_click():
    reader = InputReader()
    away = Event(pygame.MOUSEMOTION, pos=(50, 5))
    assert read(reader, button(pygame.MOUSEBUTTONDOWN, 3), away).panning
    assert not read(reader, button(pygame.MOUSEBUTTONUP, 3)).right_clicked
