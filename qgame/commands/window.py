"""The commands that draw."""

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
from qgame.commands.common import about, flags_of, ignored, scenario_of, with_learner
from qgame.commands.terminal import warn
from qgame.learning.scenario import Scenario
from qgame.scenes.campaign import PACKS, Campaign
from qgame.scenes.endless.start import EndlessStart
from qgame.scenes.level.course import Course
from qgame.scenes.level.scene import LevelScene
from qgame.scenes.menu import Menu
from qgame.scenes.my_levels import MyLevels
from qgame.scenes.opening import sandbox_on_file
from qgame.scenes.packs.scene import open_pack
from qgame.scenes.sandbox.scene import Sandbox
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.scripted import scene_paths
from qgame.storage import catalog, files, packs
from qgame.storage.files import is_folder
from qgame.storage.maps import UnknownLetters
from qgame.storage.paths import data_folder
from qgame.window import Window


def _run(options: Namespace, scenes: Callable[[Services], list[Scene]]) -> int:
    """Open the window on these scenes, with the menu under them."""
    services = Services(data_folder())
    if getattr(options, "learner", None) is not None:
        services.own.use(Path(options.learner))
    return Window(App(services, [Menu(services), *scenes(services)])).run()


def menu(options: Namespace) -> int:
    return _run(options, lambda services: [])


def sandbox(options: Namespace) -> int:
    if not options.file or catalog.is_built_in(options.file):
        scenario = scenario_of(options) if options.file or flags_of(options) else None
        warn(ignored(options, with_learner(options, scenario)) if scenario else [])
        return _run(options, lambda services: [Sandbox(services, scenario, options.seed)])
    loaded: Scenario | UnknownLetters
    try:
        loaded = scenario_of(options)
        warn(ignored(options, with_learner(options, loaded)))
    except UnknownLetters as foreign:
        loaded = foreign
    path, flags, seed = Path(options.file), flags_of(options), options.seed
    return _run(
        options,
        lambda services: [
            sandbox_on_file(services, path, loaded, lambda s: s.changed(flags), seed)
        ],
    )


def play(options: Namespace) -> int:
    if is_folder(options.file):
        return _run(options, lambda services: [open_pack(services, Path(options.file))])
    if packs.is_pack(path := Path(options.file)):
        if flags_of(options):
            raise InputError(f"{path}: a pack plays as it is; leave out the settings")
        packs.read(path)  # So that a bad one is refused before a window opens.
        return _run(options, lambda services: [MyLevels(services), open_pack(services, path)])
    level = scenario_of(options)
    with about(options.file):
        _ = level.rules
        level.check_knobs()
    warn(ignored(options, with_learner(options, level), level.rules.knobs))
    pack = next((p for p in PACKS if level in Course.built_in(p).levels), None)
    if pack:
        course = Course.built_in(pack)
        number = course.levels.index(level)
        return _run(
            options,
            lambda services: [Campaign(services, pack), LevelScene(services, course, number)],
        )
    return _run(options, lambda services: [LevelScene(services, Course.of([level]), 0)])


def endless(options: Namespace) -> int:
    return _run(options, lambda services: [EndlessStart(services, options.seed)])


def screenshot(options: Namespace) -> None:
    from qgame.ui.images import png_of  # Pillow would delay the first frame of the other commands.

    check_choice("scene", options.scene, scene_paths.SCENES)
    with tempfile.TemporaryDirectory() as folder:  # The player's own files are left alone.
        surface = scene_paths.picture_of(
            options.scene, options.size, Path(folder), options.text_size
        )
    files.write(Path(options.out), png_of(surface))
