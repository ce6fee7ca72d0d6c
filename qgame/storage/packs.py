"""A pack: levels in order, under a name, shared as one file."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from qgame.base.limits import InputError
from qgame.learning.scenario import Scenario
from qgame.storage import catalog, envelope, reader
from qgame.storage.files import is_folder
from qgame.storage.world_toml import MAX_NAME
from qgame.storage.writer import as_toml

KIND, ENDING = "pack", ".qpack"
BUILT_IN = {"campaign": catalog.campaign, "drills": catalog.drills}


@dataclass(frozen=True)
class Pack:
    name: str
    levels: tuple[Scenario, ...]

    def without_answers(self) -> "Pack":
        return replace(self, levels=tuple(map(without_answers, self.levels)))


class _PackFile(envelope.Named):
    levels: Annotated[list[str], Meta(min_length=1, max_length=envelope.MAX_LEVELS)]


def without_answers(level: Scenario) -> Scenario:
    """It plays and is judged the same. `waive` goes too, since it says which end of ε wins."""
    return replace(
        level, challenge=replace(level.rules, solution=(), hints=(), lesson="", par=(), waive=None)
    )


def is_pack(path: Path) -> bool:
    """Mail and browsers may add an ending of their own."""
    return ENDING in map(str.lower, path.suffixes[-2:])


def encoded(pack: Pack) -> bytes:
    """Levels are written afresh, so no comment in their files travels with them."""
    return envelope.sealed(KIND, _PackFile(pack.name, list(map(as_toml, pack.levels))))


def read(path: Path) -> Pack:
    stored = envelope.opened(path, KIND, _PackFile)
    try:
        levels = [envelope.level_in(text, n) for n, text in enumerate(stored.levels, 1)]
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    named = (replace(level, name=level.name or f"Level {n}") for n, level in enumerate(levels, 1))
    return Pack(stored.name, tuple(named))


def load(source: str) -> Pack:
    """A pack file, a folder of levels, one level, or "campaign" or "drills"."""
    path = Path(source)
    if source in BUILT_IN and not path.exists():
        return Pack(source, tuple(map(catalog.built_in, BUILT_IN[source]())))
    if is_pack(path):
        return read(path)
    files = catalog.files_in(path)
    if not files and is_folder(path):
        raise InputError(f"{source}: this folder has no level files")
    found = [reader.read(file) for file in files] or [catalog.load(source)]
    if not (levels := tuple(level for level in found if level.challenge)):
        raise InputError(f"{source}: there is no level here, only worlds with no [challenge]")
    return Pack(path.resolve().name[:MAX_NAME], levels)
