"""Unsaved work, kept on disk so that it survives a quit or a crash."""

import json
import secrets
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec
from filelock import BaseFileLock, FileLock

from qgame.base.limits import InputError
from qgame.learning.scenario import Scenario
from qgame.storage import files
from qgame.storage.library import Entry, Origin, entry_at
from qgame.storage.reader import MAX_BYTES, parse, text_of
from qgame.storage.writer import as_toml


class _Note(msgspec.Struct):
    """A draft's origin, in a comment on its first line."""

    file: str = ""
    stamp: tuple[int, ...] = ()
    typed: str = ""


@dataclass(frozen=True)
class Unsaved:
    path: Path
    scenario: Scenario
    origin: Origin


class Draft:
    """One open copy's draft. The copy holds its lock, which the system frees however it ends.

    Never raises for the disk's sake: what the player should know is added to `notices`.
    """

    def __init__(self, folder: Path) -> None:
        self.notices: list[str] = []
        self._folder = folder / "drafts"
        self._lock: BaseFileLock | None = None
        self._kept: tuple[Scenario, Origin] | None = None
        self._failing = False
        self.origin = Origin()  # Of the world that is kept, or was recovered.

    def keep(self, scenario: Scenario) -> bool:
        """Whether it is now on disk. Costs a comparison when nothing has changed."""
        if (scenario, self.origin) == self._kept:
            return True
        try:
            with files.reported(self._folder):
                self._folder.mkdir(parents=True, exist_ok=True)
                self._lock = self._lock or _claim(self._folder / f"{secrets.token_hex(8)}.toml")
            text = _note_of(self.origin) + as_toml(scenario)
            files.write(_draft_of(self._lock), text.encode(errors="replace"))
        except files.SaveError as error:
            if not self._failing:
                self.notices.append(f"{error}. Unsaved work will be lost when you quit.")
            self._failing = True
            return False
        self._kept, self._failing = (scenario, self.origin), False
        return True

    def clear(self) -> None:
        if self._lock:
            with suppress(OSError):
                _draft_of(self._lock).unlink()
        self.close()

    def close(self) -> None:
        """Let go of the draft and leave it for `recover`, as quitting does."""
        if self._lock:
            _release(self._lock)
        self._lock = self._kept = None

    def waiting(self) -> list[Unsaved]:
        """The drafts that no running copy owns, newest first."""
        found = []
        for path in self._newest_first():
            if claimed := self._claimed(path):
                _release(claimed[0])
                found.append(claimed[1])
        return found

    def recover(self, wanted: Path | None = None) -> Scenario | None:
        """Adopt a draft that no running copy owns, by default the newest, and let go of this."""
        for path in [wanted] if wanted else self._newest_first():
            if claimed := self._claimed(path):
                self.close()
                self._lock, unsaved = claimed
                self.origin, self._kept = unsaved.origin, (unsaved.scenario, unsaved.origin)
                return unsaved.scenario
        return None

    def _claimed(self, path: Path) -> tuple[BaseFileLock, Unsaved] | None:
        try:
            lock = _claim(path)
        except OSError:  # A running copy has it, or the disk is read-only.
            return None
        if unsaved := self._read(path):
            return lock, unsaved
        _release(lock)
        return None

    def _newest_first(self) -> list[Path]:
        times = {}
        with suppress(OSError):
            for path in self._folder.glob("*.toml"):
                with suppress(OSError):
                    times[path] = path.stat().st_mtime_ns
        return sorted(times, key=times.__getitem__, reverse=True)

    def _read(self, path: Path) -> Unsaved | None:
        try:
            text = text_of(path)
            return Unsaved(path, parse(text, str(path)), _origin_in(text))
        except InputError:
            with suppress(files.SaveError):  # Its owner may have just cleared it.
                aside = files.set_aside(path)
                self.notices.append(f"Some unsaved work could not be read. It is kept as {aside}")
            return None


def _note_of(origin: Origin) -> str:
    entry = origin.entry or Entry(Path(), "", None, None)
    note = _Note(str(entry.path.absolute()) if origin.entry else "", entry.stamp, origin.typed)
    if len(json.dumps(note.typed)) > MAX_BYTES // 2:  # The draft must stay small enough to open.
        note.typed = ""
    return f"# {json.dumps(msgspec.structs.asdict(note))}\n"


def _origin_in(text: str) -> Origin:
    try:
        note = msgspec.convert(json.loads(text.partition("\n")[0].removeprefix("#")), _Note)
    except (ValueError, msgspec.ValidationError):  # A format 1 draft has no note.
        return Origin()
    entry = entry_at(Path(note.file)) if note.file else None
    # With the old stamp, a file that has changed since is not replaced unasked.
    return Origin(replace(entry, stamp=note.stamp) if entry and entry.stamp else None, note.typed)


def _claim(draft: Path) -> BaseFileLock:
    lock = FileLock(draft.with_suffix(".lock"), timeout=0, thread_local=False)
    lock.acquire()
    return lock


def _draft_of(lock: BaseFileLock) -> Path:
    return Path(lock.lock_file).with_suffix(".toml")


def _release(lock: BaseFileLock) -> None:
    lock.release()
    with suppress(OSError):
        if not _draft_of(lock).exists():  # Or two copies could lock two files of one name.
            Path(lock.lock_file).unlink()
