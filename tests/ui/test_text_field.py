"""Text fields edit as they do in any program."""

from random import Random

import pygame
import pytest
from pygame import K_BACKSPACE, K_DELETE, K_DOWN, K_END, K_HOME, K_LEFT, K_RIGHT, K_UP
from pygame.event import Event

from qgame.scenes.shared.scene import Scene
from qgame.ui import clipboard
from qgame.ui.inputs import CTRL, SHIFT
from qgame.ui.layout import Box

ALL, COPY, CUT, PASTE, UNDO, REDO = (CTRL + ord(letter) for letter in "acxvzy")


class Form(Scene):
    def __init__(self, services, text, lines, longest):
        super().__init__(services)
        self.text, self.lines, self.longest = text, lines, longest
        self.memory.focus = "Words"

    def draw(self, ui):
        with ui.column(Box(20, 20, 200, 400), "form"):
            self.text = ui.field("Words", self.text, self.longest, self.lines)
            ui.button("Other")


@pytest.fixture
def form(game):
    def opened(text, lines=1, longest=100):
        game.app.stack.append(Form(game.services, text, lines, longest))
        game.send()
        return game.app.scene

    return opened


def after(game, text, row=0):
    """The pixel just after this start of a row."""
    box = game.widget("Words").box
    return box.x + 9 + game.app.ui.measure(text), box.y + 17 + 21 * row


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        (["x"], "x"),
        ([K_RIGHT, "x"], "one twox"),
        ([K_LEFT, "x"], "xone two"),
        ([K_END, K_LEFT, K_LEFT, "x", K_DELETE], "one txo"),
        ([K_HOME, K_BACKSPACE, K_DELETE, K_END, K_DELETE, K_BACKSPACE], "ne tw"),
        ([K_END, SHIFT + K_LEFT, SHIFT + K_LEFT, "en"], "one ten"),
        ([K_END, CTRL + K_LEFT, SHIFT + K_HOME, K_DELETE], "two"),
        ([K_END, CTRL + K_BACKSPACE], "one "),
        ([K_HOME, CTRL + SHIFT + K_RIGHT, CUT, K_END, PASTE], " twoone"),
        ([K_END, ALL, COPY, K_END, PASTE], "one twoone two"),
        ([K_END, ALL], "one two"),
        ([K_DELETE, "x", UNDO, UNDO], "one two"),
        ([K_DELETE, "x", UNDO, UNDO, REDO], ""),
    ],
)
def test_keys(game, form, moves, expected):
    scene = form("one two")
    for move in moves:
        game.type(move) if isinstance(move, str) else game.press(move)
    assert scene.text == expected


def test_a_click_places_the_caret_a_drag_selects_and_a_double_click_takes_a_word(game, form):
    scene = form("one two three")
    game.drag(after(game, "on"))
    game.type("c")
    assert scene.text == "once two three"
    game.drag(after(game, "once"), after(game, "once two"))
    game.press(K_DELETE)
    assert scene.text == "once three"
    for _ in range(2):
        game.drag(after(game, "once th"))
    game.type("more")
    assert scene.text == "once more"


def test_arrows_go_through_the_rows_and_then_leave(game, form):
    scene = form("mmmmmmmm wwwwwwww", lines=3)
    game.drag(after(game, "ww", row=1))
    for key in (K_HOME, K_DELETE, K_UP, K_DELETE, K_DOWN, K_DOWN, K_DOWN):
        game.press(key)
    assert scene.text == "mmmmmmm wwwwwww" and scene.memory.focus == "Other"


def test_a_paste_is_one_line_and_stops_at_the_longest(game, form):
    scene = form("ab", longest=7)
    pygame.scrap.put_text("1\r\n2345678")
    for key in (K_HOME, K_RIGHT, PASTE):
        game.press(key)
    assert scene.text == "a1 234b"


def test_keys_and_text_that_arrive_together_keep_their_order(game, form):
    scene = form("")
    rub = [Event(kind, key=K_BACKSPACE, mod=0) for kind in (pygame.KEYDOWN, pygame.KEYUP)]
    game.frame(Event(pygame.TEXTINPUT, text="ab"), *rub, Event(pygame.TEXTINPUT, text="c"))
    game.send()
    assert scene.text == "ac"


@pytest.mark.parametrize("lines", [1, 2])
def test_the_caret_stays_in_view_whatever_is_pressed(game, form, lines):
    scene, luck = form("", lines), Random(lines)
    keys = [K_LEFT, K_RIGHT, K_HOME, K_END, K_BACKSPACE, K_DELETE]
    for _ in range(60):
        game.type(luck.choice(["word ", "W" * 20, "   ", "ж"]))
        game.press(luck.choice(keys) + luck.choice([0, 0, CTRL]))
        inside = game.app.ui.pixels(game.widget("Words").box.inset(6))
        amber = pygame.mask.from_threshold(game.surface.subsurface(inside), "#F5B041", (1, 1, 1))
        assert amber.count() > 10, scene.text


def test_text_that_is_not_utf8_gives_a_toast_and_changes_nothing(sandbox, form, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "é".encode("latin-1").decode())
    scene = sandbox.app.scene
    sandbox.press(PASTE)
    assert sandbox.app.scene is scene and sandbox.shows(clipboard.UNREADABLE)
    sandbox.services.say("")
    scene = form("kept")
    sandbox.press(PASTE)
    assert scene.text == "kept" and sandbox.shows(clipboard.UNREADABLE)
