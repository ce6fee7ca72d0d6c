"""The learner's file that the running game uses, if any. It is not remembered for the next run."""

from pathlib import Path

from qgame.own.learners import ENDING, LearnerFile, write_starter
from qgame.storage import files

SECONDS_BETWEEN_LOOKS = 0.25


class Slot:
    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / "learners"
        self.learner: LearnerFile | None = None
        self._since_look = 0.0

    def use(self, path: Path) -> None:
        self._change(LearnerFile.read(str(path)))

    def clear(self) -> None:
        self._change(None)

    def use_a_starter(self) -> None:
        path = files.unused(self.folder / f"my_learner{ENDING}")
        write_starter(path)
        self.use(path)

    def kept(self) -> list[Path]:
        return sorted(self.folder.glob(f"*{ENDING}"))

    def reloaded(self, seconds: float) -> LearnerFile | None:
        """The learner, if its file has been saved again."""
        self._since_look += seconds
        if not self.learner or self._since_look < SECONDS_BETWEEN_LOOKS:
            return None
        latest, self._since_look = self.learner.latest(), 0.0
        if latest is self.learner:
            return None
        self._change(latest)
        return latest

    def _change(self, learner: LearnerFile | None) -> None:
        if self.learner:
            self.learner.rest()
        self.learner = learner
