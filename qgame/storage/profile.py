"""The player's preferences, stars, tries and scores."""

from collections.abc import Callable, Mapping
from operator import call
from pathlib import Path
from threading import Lock
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, force_setattr

from qgame.base.limits import InputError
from qgame.learning.settings import Settings
from qgame.storage.document import Document, Table

TRIES_KEPT = 30
RANGES = {"sound_volume": (0.0, 1.0), "music_volume": (0.0, 1.0), "text_size": (1.0, 2.0)}

Stored = TypeVar("Stored", bound=Struct)
Count = Annotated[int, Meta(ge=0)]
Stars = Annotated[int, Meta(ge=0, le=3)]


class Preferences(Struct, frozen=True):
    sound_volume: float = 0.7
    music_volume: float = 0.4
    muted: bool = False
    reduced_motion: bool = False
    text_size: float = 1.0
    fullscreen: bool = False
    unlock_all: bool = False
    seen_intro: bool = False
    hold_to_run: bool = False
    initials: str = "AAA"
    white_exports: bool = False
    name: str = ""  # On the last hand-in.

    def __post_init__(self) -> None:
        for key, (low, high) in RANGES.items():
            force_setattr(self, key, min(high, max(low, getattr(self, key))))


class Try(Struct, frozen=True):
    settings: dict[str, Any]  # The level's knobs, ready for `Settings(**settings)`.
    share: Annotated[float, Meta(ge=0, le=1)]
    stars: Stars

    def __post_init__(self) -> None:
        try:
            checked = Settings(**self.settings)
        except TypeError:
            raise InputError(f"unknown setting among {', '.join(self.settings)}") from None
        force_setattr(self, "settings", {key: getattr(checked, key) for key in self.settings})


class LevelRecord(Struct, frozen=True):
    stars: Stars = 0
    best: Try | None = None
    tries: tuple[Try, ...] = ()  # The latest, oldest first.
    count: Count = 0
    bests: dict[str, Count] = {}  # The least of each measure, among wins.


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
        self._records: dict[str, tuple[object, LevelRecord]] = {}

    @property
    def preferences(self) -> Preferences:
        stored = self._settings.content
        # An older file may ask for planning ahead, which served the same players.
        return _understood({"hold_to_run": stored.get("plan_steering")} | stored, Preferences)

    def set_preferences(self, **changes: Any) -> None:
        self.preview_preferences(**changes)
        self.save_soon()

    def preview_preferences(self, **changes: Any) -> None:
        """They take effect, and wait for the next save."""
        now = asdict(self.preferences)
        wanted = _storable(Preferences(**now | changes))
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
            self._records[key] = (stored, _record(stored))
        return self._records[key][1]

    def add_try(self, key: str, latest: Try, measures: Mapping[str, int] | None = None) -> None:
        stored, figures = _storable(latest), dict(measures or {})

        def add(progress: Table) -> Table:
            levels = progress.get("levels", {})
            return progress | {
                "levels": _with(levels, key, _after(levels.get(key), stored, figures), dict)
            }

        self._change_progress(add)

    @property
    def scores(self) -> tuple[Score, ...]:
        """Highest first. Of equal scores, the earlier ranks higher."""
        scores = (_known(one, Score) for one in self._progress.content.get("scores", ()))
        return tuple(score for score in scores if score)

    def _change_progress(self, edit: Callable[[Table], Table]) -> None:
        self._progress.change(edit)
        self._changed = True
        self.save_soon()


def _record(stored: Any) -> LevelRecord:
    table = stored if isinstance(stored, dict) else {}
    tries = [one for one in _known(table.get("tries"), list) or () if _known(one, Try)]
    return _understood(table | {"tries": tries}, LevelRecord)


def _after(stored: Any, latest: Table, measures: dict[str, int]) -> Table:
    """A level's stored record after one more try."""
    table, record = stored if isinstance(stored, dict) else {}, _record(stored)
    tries = [*(_known(table.get("tries"), list) or ()), latest]
    dropped = [n for n, one in enumerate(tries) if _known(one, Try)][:-TRIES_KEPT]
    table = _with(table, "tries", [one for n, one in enumerate(tries) if n not in dropped], list)
    if record.best is None or record.best.share < latest["share"]:
        table = _with(table, "best", latest, Try)
    if measures:
        bests = {name: min(now, record.bests.get(name, now)) for name, now in measures.items()}
        table = _with(table, "bests", record.bests | bests, dict[str, Count])
    table = _with(table, "stars", max(record.stars, latest["stars"]), Stars)
    return _with(table, "count", record.count + 1, Count)


def _with(table: Table, key: str, value: object, kind: Any) -> Table:
    """`table` with `key` set. An old value that is not of `kind` moves to a key of its own."""
    old, aside = table.get(key), key
    if old is None or _known(old, kind) is not None:
        return table | {key: value}
    while aside in table:
        aside += ".unknown"
    return table | {key: value, aside: old}


def _known(value: object, kind: Any) -> Any:
    """`value` as a `kind`, or None if it is not one."""
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError:
        return None


def _understood(table: Table, kind: type[Stored]) -> Stored:
    """With the default in place of each value that does not fit."""
    whole: Stored | None = _known(table, kind)
    return whole or msgspec.convert({k: v for k, v in table.items() if _known({k: v}, kind)}, kind)


def _storable(value: Struct) -> Table:
    """`value` as JSON holds it. Raises now if it could not be read back."""
    plain = msgspec.to_builtins(value, enc_hook=lambda number: number.item())
    table: Table = msgspec.json.decode(msgspec.json.encode(msgspec.convert(plain, type(value))))
    return table
