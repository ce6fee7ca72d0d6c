"""What is kept of the tries at one level."""

from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from qgame.base.limits import InputError
from qgame.learning.settings import Settings
from qgame.storage.document import Table
from qgame.storage.lenient import known, understood, with_key

TRIES_KEPT = 30
Count = Annotated[int, Meta(ge=0)]
Stars = Annotated[int, Meta(ge=0, le=3)]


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


def record_of(stored: Any) -> LevelRecord:
    table = stored if isinstance(stored, dict) else {}
    tries = [one for one in known(table.get("tries"), list) or () if known(one, Try)]
    return understood(table | {"tries": tries}, LevelRecord)


def after_try(stored: Any, latest: Table, measures: dict[str, int]) -> Table:
    """A level's stored record after one more try."""
    table, record = stored if isinstance(stored, dict) else {}, record_of(stored)
    tries = [*(known(table.get("tries"), list) or ()), latest]
    dropped = [n for n, one in enumerate(tries) if known(one, Try)][:-TRIES_KEPT]
    table = with_key(table, "tries", [one for n, one in enumerate(tries) if n not in dropped], list)
    if record.best is None or record.best.share < latest["share"]:
        table = with_key(table, "best", latest, Try)
    if measures:
        bests = {name: min(now, record.bests.get(name, now)) for name, now in measures.items()}
        table = with_key(table, "bests", record.bests | bests, dict[str, Count])
    table = with_key(table, "stars", max(record.stars, latest["stars"]), Stars)
    return with_key(table, "count", record.count + 1, Count)
