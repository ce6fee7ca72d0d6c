"""The player's preferences, stars, tries and scores."""

from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, force_setattr, replace

from qgame.base.limits import InputError
from qgame.learning.settings import Settings
from qgame.storage.document import Document

TRIES_KEPT = 30
SCORES_KEPT = 10
RANGES = {"sound_volume": (0.0, 1.0), "music_volume": (0.0, 1.0), "text_size": (1.0, 1.2)}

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
    plan_steering: bool = False
    initials: str = "AAA"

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

    def after(self, latest: Try) -> "LevelRecord":
        best = self.best if self.best and self.best.share >= latest.share else latest
        tries = (*self.tries, latest)[-TRIES_KEPT:]
        return LevelRecord(max(self.stars, latest.stars), best, tries, self.count + 1)


class Score(Struct, frozen=True):
    initials: str
    points: int
    worlds: Count
    seed: Count


class Progress(Struct, frozen=True):
    levels: dict[str, LevelRecord] = {}
    scores: tuple[Score, ...] = ()


class Profile:
    """Every change is saved at once. `notices` collects what to tell the player about the files."""

    def __init__(self, folder: Path) -> None:
        self.notices: list[str] = []
        self._settings = Document(folder / "settings.json", Preferences(), self.notices)
        self._progress = Document(folder / "progress.json", Progress(), self.notices)

    @property
    def preferences(self) -> Preferences:
        return self._settings.content

    def set_preferences(self, **changes: Any) -> None:
        wanted = _storable(replace(self.preferences, **changes), Preferences)
        now = asdict(self.preferences)
        if new := {key: value for key, value in asdict(wanted).items() if value != now[key]}:
            self._settings.change(lambda preferences: replace(preferences, **new))

    def record(self, key: str) -> LevelRecord:
        return self._progress.content.levels.get(key, LevelRecord())

    def add_try(self, key: str, latest: Try) -> None:
        latest = _storable(latest, Try)

        def add(progress: Progress) -> Progress:
            record = progress.levels.get(key, LevelRecord()).after(latest)
            return replace(progress, levels=progress.levels | {key: record})

        self._progress.change(add)

    @property
    def scores(self) -> tuple[Score, ...]:
        """Highest first. Of equal scores, the earlier ranks higher."""
        return self._progress.content.scores

    def add_score(self, score: Score) -> None:
        score = _storable(score, Score)

        def add(progress: Progress) -> Progress:
            ranked = sorted((*progress.scores, score), key=lambda one: -one.points)
            return replace(progress, scores=tuple(ranked[:SCORES_KEPT]))

        self._progress.change(add)


def _storable(value: Struct, kind: type[Stored]) -> Stored:
    """`value` without NumPy's numbers. Raises now if it would spoil the file for the next start."""
    return msgspec.convert(msgspec.to_builtins(value, enc_hook=lambda n: n.item()), kind)
