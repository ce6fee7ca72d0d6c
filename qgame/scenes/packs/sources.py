"""The named runs of levels that can be played, picked from or handed in."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from qgame.scenes.campaign import PACKS
from qgame.scenes.level.course import Course
from qgame.storage.files import is_folder
from qgame.storage.library import Entry, Library, entries_in, pack_at
from qgame.storage.packs import Pack


@dataclass(frozen=True)
class Source:
    name: str
    course: Course
    path: Path | None = None
    error: str = ""  # Of a pack file that cannot be opened.
    broken: tuple[Entry, ...] = ()  # The files of a folder that cannot be opened.


_course_of = lru_cache(maxsize=128)(Course.of)


def source_of(name: str, entries: Sequence[Entry]) -> Source:
    levels = tuple(e.scenario for e in entries if e.scenario and e.scenario.challenge)
    return Source(name, _course_of(levels), broken=tuple(e for e in entries if e.error))


def source_at(path: Path) -> Source:
    """A pack file or a folder."""
    if is_folder(path):
        return replace(source_of(path.resolve().name, entries_in(path)), path=path)
    pack = pack_at(path)
    if isinstance(pack, Pack):
        return Source(pack.name, _course_of(pack.levels), path)
    return Source(path.stem, _course_of(()), path, pack)


def pack_sources(library: Library) -> list[Source]:
    return [source_at(path) for path in library.packs()]


def built_in_sources() -> list[Source]:
    return [Source(title, Course.built_in(pack)) for pack, title in PACKS.items()]
