"""Text of twice the size, on a projector of 1024 × 768."""

import json

import pygame
import pytest

from qgame.board import glyphs
from qgame.learning.learners import ALGORITHMS
from qgame.scenes.level.course import Course
from qgame.scenes.level.scene import LevelScene
from qgame.ui import theme

PROJECTOR = (1024, 768)


@pytest.fixture
def hall(launch):
    game = launch(PROJECTOR)
    for label in ("Settings", "2×", "Back", "Sandbox", "Look around first"):
        game.click(label)
    return game


def test_the_board_and_the_worked_update_are_large(launch, hall):
    for label in ("+50", "Step"):
        hall.click(label)
        hall.settle()
    ui, camera = hall.app.ui, hall.app.scene.view.live_board.camera
    assert ui.scale == pytest.approx(2 * theme.LEGIBLE_SCALE)
    assert hall.shows("move from") and hall.shows(" ← ") and not ui.shortened
    assert camera.size >= 60 and glyphs.figure_size(camera.size, camera.text_size) >= 17
    assert launch(PROJECTOR).app.ui.scale == ui.scale


def test_the_update_of_every_learner_fits(hall):
    for name in ALGORITHMS.values():
        for label in ("Lab", name, "Close the panel", "Step", "Step"):
            hall.click(label)
        assert hall.shows("move from") and not hall.app.ui.shortened, name


def test_the_panel_opens_for_knobs_and_brushes_and_closes_again(hall):
    sandbox = hall.app.scene
    wide = sandbox.view.live_board.camera.size
    hall.press(pygame.K_t)
    hall.slide("Discount γ", 1)
    assert sandbox.session.settings.gamma > 0.98
    hall.click("Edit")
    hall.click("Bait")
    hall.drag(sandbox.view.live_board.camera.rect_of(12).center)
    assert sandbox.session.world.letters[12] == "B"
    hall.click("Close the panel")
    assert sandbox.view.live_board.camera.size == wide and hall.shows("Return per episode")


def test_a_map_of_foreign_letters_can_be_read_in(hall):
    hall.send(pygame.event.Event(pygame.DROPTEXT, text="SxyG\nzzwq"))
    assert hall.shows("What do these letters mean?") and not hall.app.ui.shortened


def test_the_way_back_to_small_text_stays_in_sight(launch):
    game = launch(theme.SMALLEST_WINDOW)
    game.click("Settings")
    game.click("2×")
    normal = game.widget("Normal")
    assert normal.visible.h == pytest.approx(normal.box.h)


@pytest.mark.parametrize(
    ("size", "stored", "scale"),
    [((1920, 1080), 1.2, 1.8), ((1280, 720), 1.1, 1.1), ((1024, 560), 1.2, 1.0)],
)
def test_a_size_stored_by_version_1_means_what_it_did(launch, tmp_path, size, stored, scale):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "settings.json").write_text(json.dumps({"format": 1, "text_size": stored}))
    ui = launch(size).app.ui
    assert ui.scale == pytest.approx(scale) and not ui.cramped


@pytest.mark.parametrize("pack", ["campaign", "drills"])
@pytest.mark.slow
def test_every_level_fits(hall, pack):
    course = Course.built_in(pack)
    hall.resize((1280, 720))
    for number, level in enumerate(course.levels):
        hall.app.stack[1:] = [LevelScene(hall.services, course, number)]
        hall.frame()
        assert hall.app.ui.cramped and not hall.app.ui.shortened, level.name
