"""The player's own worlds and levels: ordinary TOML files, each with its name inside."""

import hashlib
import re
import shutil
import unicodedata
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from qgame.base.limits import InputError
from qgame.learning.scenario import Scenario
from qgame.storage import files
from qgame.storage.amending import amended
from qgame.storage.catalog import files_in
from qgame.storage.packs import ENDING, Pack, encoded
from qgame.storage.packs import read as read_pack
from qgame.storage.reader import parse, read, text_of

LONGEST_SLUG = 40
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


@dataclass(frozen=True)
class Entry:
    """A file as it was when read. It has a scenario or else an error."""

    path: Path
    name: str
    scenario: Scenario | None
    error: str | None
    stamp: tuple[int, ...] = ()


@dataclass(frozen=True)
class Origin:
    """Where an open world came from."""

    entry: Entry | None = None  # The file that Save writes to.
    typed: str = ""  # The text that it was read from, whose comments a saved copy keeps.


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
        """Pack files, and folders of levels."""
        try:
            visible = (path for path in self.folder.iterdir() if path.name[0] != ".")
            return sorted(p for p in visible if p.is_dir() or p.suffix.lower() == ENDING)
        except OSError:
            return []

    def keep_pack(self, pack: Pack) -> bool:
        """As a new file, unless it is here already. Returns whether it was added."""
        if any(pack_at(path) == pack for path in self.packs() if path.is_file()):
            return False
        path = self.folder / f"{slug(pack.name)}{ENDING}"
        with self._locked(path):
            files.write(files.unused(path), encoded(pack))
        return True

    def find(self, name: str) -> Entry | None:
        return next((entry for entry in self.entries() if entry.name == name), None)

    def origin_of(self, path: Path) -> Origin:
        """Only a world among the player's own is saved in place."""
        entry, typed = entry_at(path), _typed(path)
        # A level opens in the sandbox without its challenge, which a change may make unfair.
        if entry.scenario is None or entry.scenario.challenge:
            return Origin(None, typed)
        place, folder = path.parent.resolve(), self.folder.resolve()
        if not place.is_relative_to(folder):
            return Origin(None, typed)
        return Origin(
            replace(entry, path=self.folder / place.relative_to(folder) / path.name), typed
        )

    def save(
        self,
        scenario: Scenario,
        over: Entry | None = None,
        typed: str = "",
        even_read_only: bool = False,
    ) -> Entry:
        """As a new file in the layout of `typed`, or in place of `over` if that is as it was read.

        A level that is replaced keeps its challenge, and its old text goes to the bin.
        """
        path = over.path if over else self.folder / f"{slug(scenario.name)}.toml"
        if over and over.scenario and scenario.challenge is None:
            scenario = replace(scenario, challenge=over.scenario.challenge)
        with self._locked(path):
            if over:
                _check_unchanged(over)
            else:
                path = files.unused(path)
            self._write(path, amended(_typed(path) or typed, scenario), even_read_only)
            return entry_at(path)

    def rename(self, entry: Entry, name: str) -> Entry:
        if entry.scenario is None:
            raise InputError(f"a file that does not open cannot be renamed. {entry.error}")
        if not name.strip():
            raise InputError("the name is empty")
        path = self.save(replace(entry.scenario, name=name), entry).path
        # The order of a pack's levels is in their file names.
        if path.parent == self.folder:
            path = self._move(path, self.folder / f"{slug(name)}.toml", "renamed")
        return entry_at(path)

    def delete(self, entry: Entry) -> Deleted:
        return Deleted(entry, self._move(entry.path, self.bin / entry.path.name, "deleted"))

    def restore(self, deleted: Deleted) -> Entry:
        path = self._move(deleted.binned, deleted.entry.path, "restored")
        return replace(deleted.entry, path=path) if path in self.packs() else entry_at(path)

    def _locked(self, about: Path) -> AbstractContextManager[None]:
        """These saves answer the player at once, so they do not wait for a lock."""
        return files.locked(self._home / ".worlds.lock", about, seconds=0)

    def _write(self, path: Path, text: str, even_read_only: bool) -> None:
        data = _readable(text)
        if path.exists():
            if (old := path.read_bytes()) == data:
                return
            if files.is_read_only(path) and not even_read_only:
                raise files.ReadOnly(path)
            version = hashlib.sha256(old).hexdigest()[:8]
            binned = self.bin / f"{path.stem[:LONGEST_SLUG]}-{version}{path.suffix}"
            if not binned.exists():
                files.write(binned, old)
        files.write(path, data, even_read_only)

    def _move(self, source: Path, target: Path, verb: str) -> Path:
        with self._locked(source), files.reported(source, verb):
            target.parent.mkdir(parents=True, exist_ok=True)
            if (free := files.unused(target, source)) == source:
                return source
            return files.retried(lambda: Path(shutil.move(source, free)))


def _typed(path: Path) -> str:
    try:
        return text_of(path)
    except InputError:
        return ""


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


def pack_at(path: Path) -> Pack | str:
    """The pack in a file, or why it cannot be opened."""
    return _pack(path, _stamp(path))


@lru_cache(maxsize=128)
def _pack(path: Path, stamp: tuple[int, ...]) -> Pack | str:
    try:
        return read_pack(path)
    except InputError as error:
        return str(error)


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
