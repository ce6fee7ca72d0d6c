"""Opening whatever is dropped on the window or pasted into it."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from qgame.base.limits import InputError
from qgame.learning.scenario import Scenario
from qgame.own import learners
from qgame.scenes.letter_picker import LetterPicker
from qgame.scenes.level.course import Course
from qgame.scenes.level.scene import LevelScene
from qgame.scenes.packs.scene import open_pack
from qgame.scenes.sandbox.scene import Sandbox
from qgame.scenes.shared.dialogs import explained
from qgame.scenes.shared.own_learner import ask_before_running
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.storage import hand_ins, packs, reader
from qgame.storage.files import is_folder
from qgame.storage.library import Origin
from qgame.storage.maps import UnknownLetters
from qgame.storage.world_toml import MAX_NAME
from qgame.world.world import World

PASTED = "Pasted world"
HOW_TO_MARK = "This is a hand-in. To mark it, put it in a folder and run: qgame mark FOLDER"
MOST_LETTERS = 16  # With more, or in one line, it is likelier to be prose than a map.


def drop(scene: Scene, file: str) -> None:
    with explained(scene, "This file cannot be opened"):
        path = Path(file)
        if is_folder(path) or packs.is_pack(path):
            scene.push(open_pack(scene.services, path))
            return
        if path.suffix.lower() == hand_ins.ENDING:
            raise InputError(HOW_TO_MARK)
        if path.suffix.lower() == learners.ENDING:
            ask_before_running(scene, path)
            return
        try:
            _open(scene, reader.read(path), scene.services.library.origin_of(path))
        except UnknownLetters as foreign:
            _pick(scene, foreign, path.stem[:MAX_NAME])


def paste(scene: Scene, text: str) -> None:
    with explained(scene, "This text cannot be opened"):
        if not text.strip():
            raise InputError(
                "The clipboard has no text. Copy a world, a level or a bare map first."
            )
        try:
            scenario = reader.parse(text, "Pasted text")
        except UnknownLetters as foreign:
            _pick(scene, foreign, PASTED)
            return
        named = replace(scenario, name=scenario.name or PASTED)
        _open(scene, named, Origin(typed=text), unsaved=True)


def sandbox_on_file(
    services: Services,
    path: Path,
    loaded: Scenario | UnknownLetters,
    adjust: Callable[[Scenario], Scenario] = lambda scenario: scenario,
    seed: int = 0,
) -> Scene:
    """The first scene for `qgame sandbox FILE`, given what loading the file returned or raised.

    `adjust` applies the flags to a map whose tiles the player has picked.
    """
    if isinstance(loaded, Scenario):
        sandbox = Sandbox(services, loaded, seed)
        sandbox.filing.opened(services.library.origin_of(path))
        return sandbox

    def accept(world: World) -> None:
        sandbox = Sandbox(services, adjust(Scenario(world, name=path.stem[:MAX_NAME])), seed)
        sandbox.filing.edited = True
        picker.push(sandbox)

    picker = _picker(services, loaded, accept)
    return picker


def _picker(services: Services, foreign: UnknownLetters, accept: Callable[[World], None]) -> Scene:
    """Raises `foreign` where its advice serves better."""
    if not foreign.bare or len(foreign.cells) < 2 or len(foreign.guesses) > MOST_LETTERS:
        raise foreign
    return LetterPicker(services, foreign, accept)


def _pick(scene: Scene, foreign: UnknownLetters, name: str) -> None:
    def accept(world: World) -> None:
        _open(scene, Scenario(world, name=name), Origin(), unsaved=True)

    scene.push(_picker(scene.services, foreign, accept))


def _open(scene: Scene, scenario: Scenario, origin: Origin, unsaved: bool = False) -> None:
    services = scene.services
    if scenario.challenge is not None:
        scene.push(LevelScene(services, Course.of([scenario]), 0))
        with explained(scene, "The level could not be kept"):
            if all(entry.scenario != scenario for entry in services.library.entries()):
                services.library.save(scenario, typed=origin.typed)
                services.say("Added to My levels.")
    elif isinstance(scene, Sandbox):
        scene.open(scenario, origin, unsaved)
    else:
        sandbox = Sandbox(services, scenario)
        sandbox.filing.opened(origin, unsaved)
        scene.push(sandbox)
