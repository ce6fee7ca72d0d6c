"""Unsaved work, kept on disk so that it survives a quit or a crash."""

import secrets
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from filelock import BaseFileLock, FileLock

from qgame.base.limits import InputError
from qgame.learning.scenario import Scenario
from qgame.storage import files
from qgame.storage.reader import read
from qgame.storage.writer import as_toml


class Draft:
    """One open copy's draft. The copy holds its lock, which the system frees however it ends.

    Never raises for the disk's sake: what the player should know is added to `notices`.
    """

    def __init__(self, folder: Path) -> None:
        self.notices: list[str] = []
        self._folder = folder / "drafts"
        self._lock: BaseFileLock | None = None
        self._kept: Scenario | None = None
        self._failing = False

    def keep(self, scenario: Scenario) -> bool:
        """Whether it is now on disk. Costs a comparison when nothing has changed."""
        if scenario == self._kept:
            return True
        try:
            with files.reported(self._folder):
                self._folder.mkdir(parents=True, exist_ok=True)
                self._lock = self._lock or _claim(self._folder / f"{secrets.token_hex(8)}.toml")
            files.write(_draft_of(self._lock), as_toml(scenario).encode(errors="replace"))
        except files.SaveError as error:
            if not self._failing:
                self.notices.append(f"{error}. Unsaved work will be lost when you quit.")
            self._failing = True
            return False
        self._kept, self._failing = scenario, False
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

    def recover(self) -> Scenario | None:
        """Adopt the newest draft that no running copy owns."""
        for path in self._newest_first():
            try:
                lock = _claim(path)
            except OSError:  # A running copy has it, or the disk is read-only.
                continue
            if scenario := self._read(path):
                self.close()
                self._lock, self._kept = lock, scenario
                return scenario
            _release(lock)
        return None

    def _newest_first(self) -> list[Path]:
        times = {}
        with suppress(OSError):
            for path in self._folder.glob("*.toml"):
                with suppress(OSError):
                    times[path] = path.stat().st_mtime_ns
        return sorted(times, key=times.__getitem__, reverse=True)

    def _read(self, path: Path) -> Scenario | None:
        try:
            scenario = read(path)
        except InputError:
            with suppress(files.SaveError):  # Its owner may have just cleared it.
                aside = files.set_aside(path)
                self.notices.append(f"Some unsaved work could not be read. It is kept as {aside}")
            return None
        return replace(scenario, name="") if scenario.name == path.stem else scenario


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
