"""A JSON file that several open copies of the game can change without losing anything."""

from collections.abc import Callable
from pathlib import Path
from threading import Lock
from typing import Any

import msgspec

from qgame.storage import files
from qgame.storage.files import SaveError

FORMAT = 1
Table = dict[str, Any]


class _Header(msgspec.Struct):
    format: int


class _DamagedError(Exception):
    pass


class Document:
    """`content` is the JSON itself, so what this version does not know is saved again as it was.

    Never raises for the disk's sake: what the player should know is added to `notices`.
    """

    def __init__(self, path: Path, shape: type[msgspec.Struct], notices: list[str]) -> None:
        """A file that does not fit `shape` is damaged."""
        self._path, self._shape, self._notices = path, shape, notices
        self._saved: Table = {}
        # Changes are kept as functions, to be replayed on what another copy has saved meanwhile.
        self._unsaved: list[Callable[[Table], Table]] = []
        self._changing, self._saving = Lock(), Lock()
        self._complaint = ""
        try:
            try:
                self._read()  # Without the lock, which a read-only disk would refuse.
            except _DamagedError:
                with files.locked(path.parent / ".lock", path):
                    self._read_or_set_aside()
        except SaveError as error:
            self._complain(error)
        self.content = self._saved

    def change(self, edit: Callable[[Table], Table]) -> None:
        """In memory, until `save`. `edit` returns a new table and leaves its argument alone."""
        with self._changing:
            self.content = edit(self.content)
            self._unsaved.append(edit)

    def save(self) -> None:
        """From any thread. `change` does not wait for it."""
        with self._saving:
            if not self._unsaved:
                return
            try:
                with files.locked(self._path.parent / ".lock", self._path):
                    self._read_or_set_aside()
                    edits = self._unsaved.copy()
                    merged = {"format": FORMAT} | _replayed(edits, self._saved)
                    files.write(self._path, msgspec.json.encode(merged) + b"\n")
            except SaveError as error:
                self._complain(error)
                return
            with self._changing:
                del self._unsaved[: len(edits)]
                self._saved, self._complaint = merged, ""
                self.content = _replayed(self._unsaved, merged)

    def _read(self) -> None:
        with files.reported(self._path, "read"):
            try:
                table = msgspec.json.decode(self._path.read_text(encoding="utf-8-sig"))
                if msgspec.convert(table, _Header).format <= FORMAT:
                    msgspec.convert(table, self._shape)
                    self._saved = table
                    return
            except FileNotFoundError:
                return
            except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
                raise _DamagedError from None
        raise SaveError(f"{self._path}: a newer qgame wrote this file, so it is left as it is")

    def _read_or_set_aside(self) -> None:
        try:
            self._read()
        except _DamagedError:
            aside = files.set_aside(self._path)
            self._notices.append(f"{self._path.name} was damaged. It is kept as {aside}")

    def _complain(self, error: SaveError) -> None:
        """Once, and not for each later change."""
        if str(error) != self._complaint:
            self._complaint = str(error)
            self._notices.append(f"{error}. Until a save works, changes last only until you quit.")


def _replayed(edits: list[Callable[[Table], Table]], table: Table) -> Table:
    for edit in edits:
        table = edit(table)
    return table
