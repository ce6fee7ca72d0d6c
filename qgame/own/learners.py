"""A learner as it is given: a file, or a class. Either makes squads for a scenario."""

import weakref
from dataclasses import dataclass, field
from os import PathLike, fspath
from pathlib import Path
from typing import Any, TypeAlias

from qgame.base.limits import InputError, brief
from qgame.learning.scenario import OwnLearner
from qgame.own import faults
from qgame.own.hosts import ChildProcess, Host, Idle, InProcess
from qgame.own.squad import OwnSquad
from qgame.storage import files
from qgame.storage.paths import bundled
from qgame.text.basics import plain

Given: TypeAlias = type | str | PathLike[str]
ENDING = ".py"
LONGEST_FILE = 1 << 22


@dataclass(frozen=True)
class LearnerFile:
    """The file as it was when read, so that one run never mixes two versions."""

    path: str
    source: bytes = field(repr=False)
    saved: int  # When.
    _idle: Idle = field(default_factory=Idle, compare=False, repr=False)

    @staticmethod
    def read(path: str) -> "LearnerFile":
        """It is not run until a squad needs it."""
        file = Path(path)
        if file.suffix.lower() != ENDING:
            raise InputError(f"{path}: a learner is a Python file, whose name ends in {ENDING}")
        with files.reported(file, "read"):
            status = file.stat()
            if not file.is_file() or status.st_size > LONGEST_FILE:
                raise InputError(f"{path}: this is not a text file of at most 4 MB")
            return LearnerFile(path, file.read_bytes(), status.st_mtime_ns)

    @property
    def name(self) -> str:
        return plain(Path(self.path).name)

    def latest(self) -> "LearnerFile":
        """Itself, unless the file has been saved. Some editors remove it for a moment to do so."""
        try:
            status = Path(self.path).stat()
            same = (status.st_mtime_ns, status.st_size) == (self.saved, len(self.source))
            return self if same else LearnerFile.read(self.path)
        except (OSError, InputError):
            return self

    def squad(self, *arguments: Any, **options: Any) -> OwnSquad:
        return OwnSquad(self._hire, *arguments, **options)

    def rest(self) -> None:
        self._idle.wanted = False
        self._idle.clear()

    def _hire(self) -> Host:
        self._idle.wanted = True
        try:
            return self._idle.pop()
        except IndexError:
            return ChildProcess(self.path, self.source, weakref.ref(self._idle))


@dataclass(frozen=True)
class LearnerClass:
    kind: type

    @property
    def name(self) -> str:
        return self.kind.__name__

    def squad(self, *arguments: Any, **options: Any) -> OwnSquad:
        return OwnSquad(lambda: InProcess(self.kind), *arguments, **options)

    def rest(self) -> None:
        pass


def learner_of(given: Given) -> OwnLearner:
    if isinstance(given, type):
        methods = (vars(given)[name] for name in faults.METHODS if name in vars(given))
        code = next((method.__code__ for method in methods if hasattr(method, "__code__")), None)
        place = faults.Line(code.co_filename, code.co_firstlineno) if code else None
        faults.check_class(given, place or faults.Line(given.__name__))
        return LearnerClass(given)
    if isinstance(given, str | PathLike):
        return LearnerFile.read(fspath(given))
    raise InputError(f"learner must be a class (not an instance) or a path, not {brief(given)}")


def write_starter(path: Path) -> None:
    if path.suffix.lower() != ENDING:
        raise InputError(f"{path}: a learner is a Python file; end its name in {ENDING}")
    with files.reported(path):
        if path.exists():
            raise InputError(f"{path} exists already; choose another name")
    files.write(path, (bundled("assets") / "starter_learner.py").read_bytes())
