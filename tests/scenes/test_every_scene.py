"""What holds for every screen: it fits at any size, and no input breaks it."""

import os
from random import Random

import pygame
import pytest
from pygame.event import Event

from qgame import cli
from qgame.scenes.menu import Menu
from qgame.scripted import scene_paths
from qgame.storage import catalog
from qgame.storage.writer import as_toml
from qgame.ui.theme import SMALLEST_WINDOW

MONKEY_EVENTS = int(os.environ.get("QGAME_MONKEY_EVENTS", "5000"))
MONKEY_SEED = os.environ.get("QGAME_MONKEY_SEED", "")
SIZES = [(1024, 560), (1024, 640), (1280, 720), (1920, 1080), (1030, 1000), (2200, 640)]
KEYS = [
    *map(ord, "abcehmnprstvwxyz0156789=- "),
    *(pygame.K_UP, pygame.K_DOWN, pygame.K_LEFT, pygame.K_RIGHT, pygame.K_TAB, pygame.K_RETURN) * 3,
    *(pygame.K_ESCAPE, pygame.K_F1, pygame.K_BACKSPACE, pygame.K_HOME, pygame.K_END),
    *(pygame.K_PAGEDOWN, pygame.K_DELETE),
]
TEXTS = [
    "a",
    "7",
    "\0",
    "é🎲\u200b",
    "\u0301",
    "../x",
    "\n",
    "9" * 200,
    "S.G",
    "S",
    "S#\nTG",
    "x = [",
    "²",
]


@pytest.mark.parametrize("scene", scene_paths.SCENES)
def test_a_scene_fits_at_any_size_and_a_monkey_raises_no_exception(launch, scene):
    """One test, since reaching a scene costs as much as either check."""
    game = launch(SMALLEST_WINDOW)
    scene_paths.perform(game, scene_paths.SCENES[scene])
    check_that_no_text_is_cut_and_no_controls_overlap(game)
    game.services.profile.set_preferences(text_size=1.0)
    game.resize(SMALLEST_WINDOW)
    let_a_monkey_play(game, Random(MONKEY_SEED + scene))


def check_that_no_text_is_cut_and_no_controls_overlap(game):
    larger = [
        (SIZES[0], 1.2),
        (SIZES[1], 1.2),
        ((1024, 768), 2.0),
        ((1280, 720), 2.0),
        (SIZES[0], 1.5),
    ]
    for size, text_size in [*((size, 1.0) for size in SIZES), *larger]:
        game.services.profile.set_preferences(text_size=text_size)
        game.resize(size)
        ui, case = game.app.ui, (size, text_size)
        assert not [text for text in ui.shortened if str(game.services.folder) not in text], case
        boxes = {name: ui.pixels(w.visible).inflate(-2, -2) for name, w in ui.widgets.items()}
        boxes = {name: box for name, box in boxes.items() if box.w > 0 and box.h > 0}
        assert boxes and all(map(game.surface.get_rect().contains, boxes.values())), case
        for name, box in boxes.items():
            assert [other for other, _ in box.collidedictall(boxes, True)] == [name], case


def test_the_screenshot_command_draws_at_the_size_asked_for(tmp_path):
    out = tmp_path / "menu.png"
    assert cli.main(["screenshot", "sandbox", str(out), "--size", "1100x700"]) == 0
    image = pygame.image.load(out)
    assert image.size == (1100, 700)
    assert len({tuple(image.get_at((x, 300))) for x in range(1100)}) > 20


def random_events(luck, game):
    width, height = game.surface.size
    place = (luck.randrange(-20, width + 20), luck.randrange(-20, height + 20))
    widgets = [
        widget for widget in game.app.ui.widgets.values() if widget.label not in ("Back", "Quit")
    ]
    if widgets and luck.random() < 0.7:
        box, scale = luck.choice(widgets).box, game.app.ui.scale
        place = ((box.x + luck.random() * box.w) * scale, (box.y + luck.random() * box.h) * scale)
    key, mod = luck.choice(KEYS), luck.choice([0] * 6 + [pygame.KMOD_CTRL, pygame.KMOD_SHIFT])
    button, pad = luck.choice([1] * 8 + [2, 3, 4]), luck.randrange(15)
    down, up = (
        Event(k, pos=place, button=button) for k in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
    )
    move = Event(pygame.MOUSEMOTION, pos=place)
    level = catalog.built_in(luck.choice(catalog.levels()))
    choices = [
        (30, [down, up]),
        (5, [down]),
        (5, [up]),
        (10, [move]),
        (5, [move, Event(pygame.MOUSEWHEEL, y=luck.randint(-9, 9))]),
        (25, [Event(kind, key=key, mod=mod) for kind in (pygame.KEYDOWN, pygame.KEYUP)]),
        (2, [Event(pygame.KEYDOWN, key=key, mod=mod)]),
        (3, [Event(pygame.TEXTINPUT, text=luck.choice(TEXTS))]),
        (
            3,
            [
                Event(k, button=pad)
                for k in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP)
            ],
        ),
        (2, [Event(pygame.CONTROLLERAXISMOTION, axis=pad % 6, value=luck.randint(-32768, 32767))]),
        (0.4, [Event(pygame.DROPTEXT, text=luck.choice([*TEXTS, as_toml(level)]))]),
        (0.2, [Event(pygame.DROPFILE, file=str(game.services.folder / luck.choice(["", "none"])))]),
        (0.5, [Event(pygame.WINDOWFOCUSLOST)]),
    ]
    weights, events = zip(*choices, strict=True)
    return luck.choices(events, weights)[0]


def let_a_monkey_play(game, luck):
    # A monkey can ask for hours of work, and a player would not sit and wait for it.
    game.patience = 0.002
    for _ in range(-(-MONKEY_EVENTS // len(scene_paths.SCENES))):
        if luck.random() < 0.01:
            game.services.profile.set_preferences(text_size=luck.choice([1.0, 1.5, 2.0]))
            game.resize(luck.choice([*SIZES, (320, 200)]))
        game.frame(*random_events(luck, game), seconds=luck.choice([0, 1 / 60, 1 / 60, 0.5]))
        if not game.app.stack:
            game.app.stack.append(Menu(game.services))
    assert game.app.ui.written
