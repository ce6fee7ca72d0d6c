"""Opening whatever is dropped on the window or pasted into it."""

from dataclasses import replace
from pathlib import Path

from qgame.base.limits import InputError
from qgame.learning.scenario import Scenario
from qgame.scenes.level.course import Course
from qgame.scenes.level.course_level import CourseLevel
from qgame.scenes.my_levels import MyLevels
from qgame.scenes.sandbox.scene import Sandbox
from qgame.scenes.shared.dialogs import explained
from qgame.scenes.shared.scene import Scene
from qgame.storage import reader


def drop(scene: Scene, file: str) -> None:
    with explained(scene, "This file cannot be opened"):
        path = Path(file)
        if path.is_dir():
            scene.push(MyLevels(scene.services, path))
        else:
            _open(scene, reader.read(path), pasted=False)


def paste(scene: Scene, text: str) -> None:
    with explained(scene, "This text cannot be opened"):
        if not text.strip():
            raise InputError(
                "The clipboard has no text. Copy a world, a level or a bare map first."
            )
        scenario = reader.parse(text, "Pasted text")
        _open(scene, replace(scenario, name=scenario.name or "Pasted world"), pasted=True)


def _open(scene: Scene, scenario: Scenario, pasted: bool) -> None:
    services = scene.services
    if scenario.challenge is None:
        if not scene.take(scenario, pasted):
            sandbox = Sandbox(services, scenario)
            sandbox.filing.edited = pasted
            scene.push(sandbox)
        return
    scene.push(CourseLevel(services, Course.of([scenario]), 0))
    with explained(scene, "The level could not be kept"):
        if all(entry.scenario != scenario for entry in services.library.entries()):
            services.library.save(scenario)
            services.say("Added to My levels.")
