"""The player's own worlds and levels: ordinary TOML files, each with its name inside."""

import re
import shutil
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from qgame.base.limits import InputError
from qgame.learning.scenario import Scenario
from qgame.storage import files
from qgame.storage.catalog import files_in
from qgame.storage.reader import parse, read
from qgame.storage.writer import as_toml

LONGEST_SLUG = 40
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_NAME_LINE = re.compile(r"^[ \t]*name[ \t]*=.*\n?", re.MULTILINE)


@dataclass(frozen=True)
class Entry:
    """A file as it was when read. It has a scenario or else an error."""

    path: Path
    name: str
    scenario: Scenario | None
    error: str | None
    stamp: tuple[int, ...] = ()


@dataclass(frozen=True)
class Deleted:
    entry: Entry
    binned: Path


class ChangedOnDisk(files.SaveError):
    """Save over `current` to replace the file all the same."""

    def __init__(self, current: Entry) -> None:
        super().__init__(f"{current.path}: the file has changed since it was opened")
        self.current = current


def entries_in(folder: Path) -> list[Entry]:
    return [_entry(path, _stamp(path)) for path in files_in(folder)]


class Library:
    def __init__(self, folder: Path) -> None:
        self._home = folder
        self.folder = folder / "worlds"
        self.bin = folder / "bin"

    def entries(self) -> list[Entry]:
        return entries_in(self.folder)

    def packs(self) -> list[Path]:
        try:
            return sorted(p for p in self.folder.iterdir() if p.is_dir() and p.name[0] != ".")
        except OSError:
            return []

    def find(self, name: str) -> Entry | None:
        return next((entry for entry in self.entries() if entry.name == name), None)

    def save(self, scenario: Scenario, over: Entry | None = None) -> Entry:
        """As a new file, or in place of `over` if that is still as it was read."""
        path = over.path if over else self.folder / f"{slug(scenario.name)}.toml"
        data = _readable(as_toml(scenario))
        with files.locked(self._home, path):
            if over:
                _check_unchanged(over)
            else:
                path = files.unused(path)
            files.write(path, data)
            return entry_at(path)

    def rename(self, entry: Entry, name: str) -> Entry:
        if entry.scenario is None:
            raise InputError(f"a file that does not open cannot be renamed. {entry.error}")
        if not name.strip():
            raise InputError("the name is empty")
        with files.locked(self._home, entry.path), files.reported(entry.path, "renamed"):
            _check_unchanged(entry)
            typed = entry.path.read_text(encoding="utf-8-sig")
            files.write(entry.path, _readable(_renamed(typed, replace(entry.scenario, name=name))))
            path = entry.path
            # The order of a pack's levels is in their file names.
            if path.parent == self.folder and path.name != f"{slug(name)}.toml":
                path = path.rename(files.unused(self.folder / f"{slug(name)}.toml"))
            return entry_at(path)

    def delete(self, entry: Entry) -> Deleted:
        return Deleted(entry, self._move(entry.path, self.bin / entry.path.name, "deleted"))

    def restore(self, deleted: Deleted) -> Entry:
        return entry_at(self._move(deleted.binned, deleted.entry.path, "restored"))

    def _move(self, source: Path, target: Path, verb: str) -> Path:
        with files.locked(self._home, source), files.reported(source, verb):
            target.parent.mkdir(parents=True, exist_ok=True)
            return Path(shutil.move(source, files.unused(target)))


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except OSError:  # Reading it says why.
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ino, status.st_mode


def _read_entry(path: Path, stamp: tuple[int, ...]) -> Entry:
    try:
        scenario = read(path)
    except InputError as error:
        return Entry(path, path.stem, None, str(error), stamp)
    return Entry(path, scenario.name, scenario, None, stamp)


_entry = lru_cache(maxsize=2048)(_read_entry)


def entry_at(path: Path) -> Entry:
    return _read_entry(path, _stamp(path))


def _check_unchanged(entry: Entry) -> None:
    if entry.path.exists() and (current := entry_at(entry.path)) != entry:
        raise ChangedOnDisk(current)


def slug(name: str) -> str:
    """A file name that is safe on every system, and the same where case or accents differ."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    words = "-".join(re.findall("[a-z0-9]+", plain))[:LONGEST_SLUG].rstrip("-") or "world"
    return f"{words}-world" if _WINDOWS_DEVICE.fullmatch(words) else words


def _readable(text: str) -> bytes:
    """Refuses what could be saved but never opened, such as a name past the limit."""
    data = text.encode(errors="replace")
    try:
        parse(data.decode(), "")
    except InputError as error:
        raise InputError(f"cannot be saved:{str(error).partition(':')[2]}") from None
    return data


def _renamed(typed: str, scenario: Scenario) -> str:
    """A file's text with its new name, keeping the comments and layout of one typed by hand."""
    written = as_toml(scenario)
    edited: str = _NAME_LINE.findall(written)[0] + _NAME_LINE.sub("", typed, count=1)
    with suppress(InputError):
        if typed != as_toml(parse(typed, "")) and parse(edited, "") == scenario:
            return edited
    return written
