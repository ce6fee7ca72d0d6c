"""The commands that draw."""

import os
import tempfile
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from qgame.base.limits import InputError, check_choice

try:
    import qgame.ui  # noqa: F401
except ImportError as error:  # pygame-ce is missing, or plain pygame has replaced it.
    raise InputError(str(error)) from None

from qgame.app import App
from qgame.board import picture, shading
from qgame.commands.common import about, flags_of, ignored, scenario_of
from qgame.commands.terminal import warn
from qgame.learning.scenario import Scenario
from qgame.learning.training import Training
from qgame.scenes.campaign import Campaign
from qgame.scenes.endless.start import EndlessStart
from qgame.scenes.level.course import Course
from qgame.scenes.level.course_level import CourseLevel
from qgame.scenes.menu import Menu
from qgame.scenes.my_levels import MyLevels
from qgame.scenes.sandbox.scene import Sandbox
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.scripted import scene_paths
from qgame.storage import files
from qgame.storage.paths import data_folder
from qgame.window import Window


def _run(scenes: Callable[[Services], list[Scene]]) -> int:
    """Open the window on these scenes, with the menu under them."""
    services = Services(data_folder())
    return Window(App(services, [Menu(services), *scenes(services)])).run()


def menu(options: Namespace) -> int:
    return _run(lambda services: [])


def sandbox(options: Namespace) -> int:
    scenario = scenario_of(options) if options.file or flags_of(options) else None
    if scenario:
        warn(ignored(options, scenario))
    return _run(lambda services: [Sandbox(services, scenario, options.seed)])


def play(options: Namespace) -> int:
    if os.path.isdir(options.file):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        return _run(lambda services: [MyLevels(services, Path(options.file))])
    level, campaign = scenario_of(options), Course.campaign()
    with about(options.file):
        _ = level.rules
        level.check_knobs()
    warn(ignored(options, level, level.rules.knobs))
    if level in campaign.levels:
        number = campaign.levels.index(level)
        return _run(lambda services: [Campaign(services), CourseLevel(services, campaign, number)])
    return _run(lambda services: [CourseLevel(services, Course.of([level]), 0)])


def endless(options: Namespace) -> int:
    return _run(lambda services: [EndlessStart(services, options.seed)])


def screenshot(options: Namespace) -> None:
    check_choice("scene", options.scene, scene_paths.SCENES)
    with tempfile.TemporaryDirectory() as folder:  # The player's own files are left alone.
        surface = scene_paths.picture_of(options.scene, options.size, Path(folder))
    files.write(Path(options.out), picture.png_of(surface))


def board_png(scenario: Scenario, result: Training) -> bytes:
    world, episode = scenario.world, max(0, result.episodes - 1)
    q = result.state_q
    tried = (q != scenario.settings.initial_q).any(axis=1)
    return picture.as_png(shading.planned(world, episode, q, tried))
