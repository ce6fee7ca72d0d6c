"""A hand-in: a student's name, and for each level its text and the settings that they tried.

It holds no score. Whoever marks it judges the tries again.
"""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

from qgame.base.limits import InputError
from qgame.learning.scenario import Scenario
from qgame.levels.marking import offers
from qgame.storage import envelope
from qgame.storage.level_records import TRIES_KEPT, LevelRecord
from qgame.storage.packs import without_answers
from qgame.storage.writer import as_toml

KIND, ENDING = "hand-in", ".qhandin"
MAX_TRIES = TRIES_KEPT + 1  # At a level: the latest, and the best.
_CLUTTER = ("__macosx", "thumbs.db", "desktop.ini")


class _Handed(Struct):
    level: str
    tries: Annotated[list[Any], Meta(max_length=MAX_TRIES)]


class _HandInFile(envelope.Named):
    levels: Annotated[list[_Handed], Meta(max_length=envelope.MAX_LEVELS)]


@dataclass(frozen=True)
class HandIn:
    name: str
    levels: list[tuple[Scenario, list[Any]]]  # Each with its tries, which are not yet checked.
    faults: list[str]  # Of the levels that cannot be read.


def tries_of(level: Scenario, record: LevelRecord) -> list[dict[str, Any]]:
    """Each once and the best first, without any from before the level's knobs were changed."""
    kept = [record.best] * bool(record.best) + [*reversed(record.tries)]
    tries: list[dict[str, Any]] = []
    for one in filter(None, kept):
        if one.settings not in tries and offers(level, one.settings):
            tries.append(one.settings)
    return tries[:MAX_TRIES]


def encoded(name: str, played: Iterable[tuple[Scenario, LevelRecord]]) -> bytes:
    levels = [
        _Handed(as_toml(without_answers(level)), tries_of(level, record))
        for level, record in played
    ]
    if len(levels) > envelope.MAX_LEVELS:
        raise InputError(f"a hand-in holds at most {envelope.MAX_LEVELS} levels; make a pack")
    return envelope.sealed(KIND, _HandInFile(name, levels))


def read(path: Path) -> HandIn:
    # An archive can hold a link, which would name a file to read.
    if os.path.islink(path):  # noqa: PTH114 (Path.is_symlink raises in a closed folder)
        raise InputError(f"{path}: this is a link, and links are not followed")
    stored = envelope.opened(path, KIND, _HandInFile)
    levels, faults = [], []
    for number, handed in enumerate(stored.levels, 1):
        try:
            levels.append((envelope.level_in(handed.level, number), handed.tries))
        except InputError as error:
            faults.append(str(error))
    return HandIn(stored.name, levels, faults)


def files_under(folder: Path) -> Iterator[Path]:
    """At any depth, since course sites make a folder for each student. One that cannot be listed
    is given as if it were a file, so that reading it fails."""
    waiting = [folder]
    while waiting:
        path = waiting.pop()
        try:
            inside = None if path != folder and path.is_symlink() else sorted(path.iterdir())
        except OSError:
            inside = None
        if inside is None:
            yield path
        else:
            waiting += [one for one in reversed(inside) if not _is_clutter(one.name.lower())]


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in _CLUTTER
