"""What differs on a level's screen when the squad is of the player's own learner."""

from typing import Any

from qgame.learning.scenario import Scenario
from qgame.own.faults import LearnerError
from qgame.scenes.shared import own_learner
from qgame.scenes.shared.jobs import Job
from qgame.scenes.shared.scene import Scene
from qgame.ui import theme
from qgame.ui.widgets import Ui

LONG_WAIT = 1.0  # Seconds.
WORDS = theme.BODY.sized(14)


class OwnLearnerPanel:
    """With the game's learner it draws nothing, and leaves the level's rules as they are."""

    def __init__(self, scene: Scene, level: Scenario) -> None:
        self._scene, self._learner, rules = scene, level.learner, level.rules
        self.knobs = rules.pieces if level.learner else rules.knobs  # Those that have an effect.
        self.live = rules.live and ("lantern" in self.knobs or not level.learner)
        self.fault: LearnerError | None = None
        self._awaited: tuple[Job[Any] | None, float] = (None, 0.0)
        self._outdated = False

    def is_outdated(self) -> bool:
        """True once, when the learner has been saved or changed for another."""
        before, self._outdated = self._outdated, self._scene.services.own.learner != self._learner
        return self._outdated and not before

    def has_failed(self, job: Job[Any] | None, seconds: float) -> bool:
        self._awaited = (job, (self._awaited[1] + seconds) * (job is self._awaited[0]))
        error = job.future.exception() if job and job.done else None
        self.fault = error if isinstance(error, LearnerError) else None
        return self.fault is not None

    def draw_button(self, ui: Ui) -> None:
        if self._learner:
            own_learner.draw_button(ui, self._scene)

    def draw_news(self, ui: Ui, job: Job[Any] | None) -> bool:
        """Returns whether there is any."""
        if self.fault:
            ui.label(self.fault.short, WORDS, theme.mix(theme.RED, theme.TEXT, 0.35), gap=2)
            ui.label("Mend the file and save it.", theme.SMALL, theme.MUTED)
        elif self._learner and job and job is self._awaited[0] and self._awaited[1] > LONG_WAIT:
            ui.label(f"Waiting for {self._learner.name}. Esc stops it.", WORDS)
            ui.bar(ui.row(8), job.work.progress)
        else:
            return False
        return True
