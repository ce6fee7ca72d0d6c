"""A typed JSON file that several open copies of the game can change without losing anything."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from qgame.storage import files
from qgame.storage.files import SaveError

FORMAT = 1
Content = TypeVar("Content", bound=msgspec.Struct)


class _Header(msgspec.Struct):
    format: int


class _DamagedError(Exception):
    pass


class Document(Generic[Content]):
    """Never raises for the disk's sake: what the player should know is added to `notices`."""

    def __init__(self, path: Path, empty: Content, notices: list[str]) -> None:
        self._path, self._notices = path, notices
        self._saved = empty
        # Changes are kept as functions, to be replayed on what another copy has saved meanwhile.
        self._unsaved: list[Callable[[Content], Content]] = []
        self._complaint = ""
        try:
            try:
                self._read()  # Without the lock, which a read-only disk would refuse.
            except _DamagedError:
                with files.locked(path.parent, path):
                    self._read_or_set_aside()
        except SaveError as error:
            self._complain(error)
        self.content = self._saved

    def change(self, edit: Callable[[Content], Content]) -> None:
        self.content = edit(self.content)
        self._unsaved.append(edit)
        try:
            with files.locked(self._path.parent, self._path):
                self._read_or_set_aside()
                merged = self._saved
                for unsaved in self._unsaved:
                    merged = unsaved(merged)
                table = {"format": FORMAT} | msgspec.structs.asdict(merged)
                files.write(self._path, msgspec.json.encode(table) + b"\n")
                self.content = self._saved = merged
                self._unsaved, self._complaint = [], ""
        except SaveError as error:
            self._complain(error)

    def _read(self) -> None:
        with files.reported(self._path, "read"):
            try:
                text = self._path.read_text(encoding="utf-8-sig")
                if msgspec.json.decode(text, type=_Header).format <= FORMAT:
                    self._saved = msgspec.json.decode(text, type=type(self._saved))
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
        """Once, and not for each notch of a dragged slider."""
        if str(error) != self._complaint:
            self._complaint = str(error)
            self._notices.append(f"{error}. Until a save works, changes last only until you quit.")
