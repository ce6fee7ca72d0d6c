"""Choosing a learner of one's own, and saying how it fares."""

from collections.abc import Callable
from pathlib import Path

import pygame

from qgame.base.limits import InputError
from qgame.own.faults import LearnerError
from qgame.scenes.shared.dialogs import Card, Dialog, explained
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.ui import clipboard, theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

TITLE = "Your own learner"
ABOUT = (
    "Write the agent yourself, as one small Python class. It becomes the robot in the sandbox, in "
    "a race and in every level, where it earns stars of its own. The starter file is plain "
    "Q-learning. To use a file that you have, drop it on the window."
)
IN_USE = "Open this file in any editor. Each time you save it, the robot starts again with it."
DROPPED = (
    "{path}\n\nThis is a Python program. It can do anything that you can do on this computer, so "
    "run it only if you wrote it or trust whoever did."
)
WIDTH = 600


class LearnerCard(Card):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._kept = services.own.kept()

    def draw(self, ui: Ui) -> None:
        own = self.services.own
        path = str(Path(own.learner.path).absolute()) if own.learner else ""
        words = f"{path}\n\n{IN_USE}" if path else ABOUT
        rows = -(-len(self._kept) // 3)
        height = ui.paragraph_height(words, WIDTH - 48) + (34 + 36 * rows) * bool(rows)
        with self.card(ui, TITLE, WIDTH, height) as buttons:
            ui.label(words)
            if self._kept:
                ui.caption("Your files")
                names = {str(file.absolute()): file.name for file in self._kept}
                if (picked := ui.choice(names, path, 3)) != path:
                    self._try(lambda: own.use(Path(picked)))
        if ui.button("Close", buttons.cut_right(90), primary=bool(path), key=pygame.K_ESCAPE):
            self.pop()
        if ui.button("New starter file", buttons.cut_right(140), primary=not path):
            self._try(own.use_a_starter)
        if path and ui.button("Copy the path", buttons.cut_right(130)):
            self._try(lambda: clipboard.write(path))
        if path and ui.button("Stop using it", buttons.cut_right(130)):
            own.clear()

    def _try(self, action: Callable[[], object]) -> None:
        with explained(self, "That did not work"):
            action()
        self._kept = self.services.own.kept()


def draw_button(ui: Ui, scene: Scene, box: Box | None = None) -> None:
    learner = scene.services.own.learner
    label, tip = learner.name if learner else f"{TITLE}…", "Write the agent yourself, in Python"
    style = theme.LABEL.sized(13)
    place = box or ui.row(30, 6)
    if ui.button(label, place, name=TITLE, chosen=bool(learner), tip=tip, style=style):
        scene.push(LearnerCard(scene.services))


def ask_before_running(scene: Scene, path: Path) -> None:
    """Cancel comes first, so that Enter runs nothing."""

    def run() -> None:
        scene.services.own.use(path)
        scene.services.say(f"{path.name} is now the robot in the sandbox, races and levels.")

    choices = {"Cancel": None, "Run it": run}
    scene.push(
        Dialog(scene.services, "Use this as your learner?", DROPPED.format(path=path), choices)
    )


def fault_words(fault: InputError) -> str:
    return fault.short if isinstance(fault, LearnerError) else str(fault)
