"""The files of a player's preferences, stars, tries and scores, and when they are saved."""

from collections.abc import Callable, Mapping
from operator import call
from pathlib import Path
from threading import Lock
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from qgame.storage.document import Document, Table
from qgame.storage.lenient import known, storable, understood, with_key
from qgame.storage.level_records import (
    Count,
    LevelRecord,
    Try,
    after_try,
    record_of,
)
from qgame.storage.preferences import Preferences


class Score(Struct, frozen=True):
    initials: str
    points: int
    worlds: Count
    seed: Count


class _ProgressFile(Struct):
    levels: dict[str, Any] = {}
    scores: list[Any] = []


class Profile:
    """What cannot be understood, such as a try with an unknown learner, is not shown but is kept.

    `notices` collects what to tell the player about the files.
    """

    def __init__(self, folder: Path, start: Callable[[Callable[[], None]], object] = call) -> None:
        """`start` runs each save, perhaps on another thread."""
        self.notices: list[str] = []
        self._settings = Document(folder / "settings.json", Struct, self.notices)
        self._progress = Document(folder / "progress.json", _ProgressFile, self.notices)
        self._start, self._changed, self._queued = start, False, False
        self._saving = Lock()
        self._preferences: tuple[object, Preferences] = (None, Preferences())
        self._records: dict[str, tuple[object, LevelRecord]] = {}

    @property
    def preferences(self) -> Preferences:
        stored = self._settings.content
        if stored is not self._preferences[0]:
            # An older file may ask for planning ahead, which served the same players.
            table = {"hold_to_run": stored.get("plan_steering")} | stored
            self._preferences = stored, understood(table, Preferences)
        return self._preferences[1]

    def set_preferences(self, **changes: Any) -> None:
        self.preview_preferences(**changes)
        self.save_soon()

    def preview_preferences(self, **changes: Any) -> None:
        """They take effect, and wait for the next save."""
        now = asdict(self.preferences)
        wanted = storable(Preferences(**now | changes))
        if new := {key: value for key, value in wanted.items() if value != now[key]}:
            self._settings.change(lambda settings: settings | new)
            self._changed = True

    def save_soon(self) -> None:
        changed, self._changed = self._changed, False
        if changed and not self._queued:
            self._queued = True
            self._start(self.save)

    def save(self) -> None:
        """Returns when every change so far is on disk, or has been complained of."""
        with self._saving:
            self._queued = False
            self._progress.save()
            self._settings.save()

    def record(self, key: str) -> LevelRecord:
        stored = self._progress.content.get("levels", {}).get(key)
        if key not in self._records or self._records[key][0] != stored:
            self._records[key] = (stored, record_of(stored))
        return self._records[key][1]

    def add_try(self, key: str, latest: Try, measures: Mapping[str, int] | None = None) -> None:
        stored, figures = storable(latest), dict(measures or {})

        def add(progress: Table) -> Table:
            levels = progress.get("levels", {})
            return progress | {
                "levels": with_key(levels, key, after_try(levels.get(key), stored, figures), dict)
            }

        self._change_progress(add)

    @property
    def scores(self) -> tuple[Score, ...]:
        """Highest first. Of equal scores, the earlier ranks higher."""
        scores = (known(one, Score) for one in self._progress.content.get("scores", ()))
        return tuple(score for score in scores if score)

    def _change_progress(self, edit: Callable[[Table], Table]) -> None:
        self._progress.change(edit)
        self._changed = True
        self.save_soon()
