"""Writing files so that a crash or a full disk loses nothing."""

import os
import re
import secrets
import shutil
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from qgame.base.limits import InputError

LOCK_SECONDS = 3
RETRY_PAUSES = (0.01, 0.02, 0.04, 0.08, 0.16, 0.32)
_OPEN_STREAM = re.compile(r"/dev/(std(in|out|err)|fd/\d+)|/proc/[\w-]+/fd/\d+")


class SaveError(InputError):
    """The disk refused. What was there before is untouched."""


class ReadOnly(SaveError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path}: cannot be saved: the file is read-only")


@contextmanager
def reported(path: Path, verb: str = "saved") -> Iterator[None]:
    try:
        yield
    except Timeout:
        raise SaveError(f"{path}: cannot be {verb}: another copy of qgame is using it") from None
    except OSError as error:
        raise SaveError(f"{path}: cannot be {verb}: {error.strerror or error}") from None


def write(path: Path, data: bytes, even_read_only: bool = False) -> None:
    """Whenever this stops, `path` is either all of the old file or all of the new one.

    A stream, a pipe or a device cannot be swapped, and is added to.
    """
    with reported(path):
        if _appended(path, data):
            return
        target = path.resolve()
        if (protected := is_read_only(target)) and not even_read_only:
            raise ReadOnly(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{secrets.token_hex(6)}.part")
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError):  # There may be no old file, or no modes on this disk.
                if protected:  # Or Windows would not replace it.
                    target.chmod(target.stat().st_mode | stat.S_IWUSR)
                shutil.copymode(target, draft)
            retried(lambda: draft.replace(target))
        finally:
            with suppress(OSError):
                draft.unlink()


def _appended(path: Path, data: bytes) -> bool:
    if not path.exists():
        return False
    status = path.stat()
    for descriptor, stream in ((1, sys.stdout), (2, sys.stderr)):
        if _is_open_as(descriptor, status):
            if stream:
                stream.flush()
            # Opened afresh it would have its own position, and later output would overwrite it.
            with os.fdopen(descriptor, "wb", closefd=False) as file:
                file.write(data)
            return True
    if path.is_file() and not _OPEN_STREAM.fullmatch(path.absolute().as_posix()):
        return False
    with path.open("ab") as file:
        file.write(data)
    return True


def _is_open_as(descriptor: int, status: os.stat_result) -> bool:
    try:
        return bool(status.st_ino) and os.path.samestat(status, os.fstat(descriptor))
    except OSError:  # It is closed.
        return False


def is_folder(path: Path | str) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises on a name that is too long)


def is_read_only(path: Path) -> bool:
    """The mode counts too, since the superuser may write anything."""
    return path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))


def retried(move: Callable[[], Path]) -> Path:
    """On Windows a file cannot be moved or replaced while a virus scanner is reading it."""
    for pause in RETRY_PAUSES:
        with suppress(PermissionError):
            return move()
        time.sleep(pause)
    return move()


@contextmanager
def locked(lock: Path, about: Path, seconds: float | None = None) -> Iterator[None]:
    """Keep other copies of the game waiting while `about` is read, changed and written."""
    with reported(about):
        lock.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(lock, timeout=LOCK_SECONDS if seconds is None else seconds):
            yield


def unused(path: Path, own: Path | None = None) -> Path:
    """`path`, or the first of `name-2`, `name-3`, … that does not exist or is the file's `own`."""
    candidate, number = path, 1
    while candidate != own and candidate.exists():
        number += 1
        candidate = path.with_name(f"{path.stem}-{number}{path.suffix}")
    return candidate


def set_aside(path: Path) -> Path:
    """Move a damaged file to a name that nothing reads or overwrites."""
    with reported(path, "set aside"):
        return retried(lambda: path.rename(unused(path.with_name(f"{path.name}.damaged"))))
