"""endless.json: the high scores, and the run in progress as its seed and the player's inputs."""

from pathlib import Path

import msgspec
from msgspec import Struct

from qgame.endless.run import Act, Run
from qgame.storage.document import Document, Table
from qgame.storage.level_records import Count

SCORES_KEPT = 10


class HighScore(Struct, frozen=True):
    name: str  # Of the run, which has one place in the table however often it is entered.
    initials: str
    points: Count
    ticks: Count
    seed: Count


class _Standing(Struct, frozen=True):
    """What counts of a saved run, even if its inputs are not understood."""

    name: str
    seed: Count
    ticks: Count
    points: Count

    def score(self, initials: str) -> HighScore:
        return HighScore(self.name, initials, self.points, self.ticks, self.seed)


class SavedRun(_Standing, frozen=True):
    inputs: tuple[tuple[int, Act, int], ...]

    @classmethod
    def of(cls, name: str, run: Run) -> "SavedRun":
        return cls(name, run.seed, run.tick, run.points, tuple(run.inputs))


class _Content(Struct):
    scores: tuple[HighScore, ...] = ()
    run: _Standing | None = None


class EndlessFile:
    """Changes are in memory until `save`, which any thread may call."""

    def __init__(self, folder: Path, notices: list[str]) -> None:
        self._document = Document(folder / "endless.json", _Content, notices)
        self.save = self._document.save
        self._read: tuple[Table | None, _Content] = (None, _Content())

    @property
    def scores(self) -> tuple[HighScore, ...]:
        """Highest first. Of equal scores, the earlier ranks higher."""
        return self._content.scores

    @property
    def run(self) -> SavedRun | None:
        try:
            return msgspec.convert(self._document.content.get("run"), SavedRun)
        except msgspec.ValidationError:
            return None

    def keep(self, run: SavedRun, initials: str) -> None:
        """Another run that was waiting gives up its place, and its points go into the table."""
        stored = msgspec.to_builtins(run)

        def keep(table: Table) -> Table:
            waiting = table.get("run")
            if waiting and waiting["name"] != run.name:
                table = _entered(table, msgspec.convert(waiting, _Standing).score(initials))
            return table | {"run": stored}

        self._document.change(keep)

    def finish(self, score: HighScore) -> None:
        self._document.change(lambda table: _entered(table, score))

    @property
    def _content(self) -> _Content:
        table = self._document.content
        if table is not self._read[0]:
            self._read = (table, msgspec.convert(table, _Content))
        return self._read[1]


def _entered(table: Table, score: HighScore) -> Table:
    scores = [one for one in table.get("scores", ()) if one["name"] != score.name]
    scores += [msgspec.to_builtins(score)] * bool(score.points)
    waiting = table.get("run")
    return table | {
        "scores": sorted(scores, key=lambda one: -one["points"])[:SCORES_KEPT],
        "run": None if waiting and waiting["name"] == score.name else waiting,
    }
