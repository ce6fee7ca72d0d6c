"""Writing files so that a crash or a full disk loses nothing."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from qgame.base.limits import InputError

LOCK_SECONDS = 3


class SaveError(InputError):
    """The disk refused. What was there before is untouched."""


@contextmanager
def reported(path: Path, verb: str = "saved") -> Iterator[None]:
    try:
        yield
    except Timeout:
        raise SaveError(f"{path}: cannot be {verb}: another copy of qgame is using it") from None
    except OSError as error:
        raise SaveError(f"{path}: cannot be {verb}: {error.strerror or error}") from None


def write(path: Path, data: bytes) -> None:
    """Whenever this stops, `path` is either all of the old file or all of the new one."""
    with reported(path):
        if path.exists() and not path.is_file():  # A pipe or a device cannot be swapped.
            path.write_bytes(data)
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{secrets.token_hex(6)}.part")
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()


@contextmanager
def locked(folder: Path, about: Path) -> Iterator[None]:
    """Keep other copies of the game out of `folder` while `about` is read, changed and written."""
    with reported(about):
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock", timeout=LOCK_SECONDS):
            yield


def unused(path: Path) -> Path:
    """`path`, or the first of `name-2`, `name-3`, … that does not exist."""
    candidate, number = path, 1
    while candidate.exists():
        number += 1
        candidate = path.with_name(f"{path.stem}-{number}{path.suffix}")
    return candidate


def set_aside(path: Path) -> Path:
    """Move a damaged file to a name that nothing reads or overwrites."""
    with reported(path, "set aside"):
        return path.rename(unused(path.with_name(f"{path.name}.damaged")))
