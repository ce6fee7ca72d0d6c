"""The built-in worlds and levels, and finding a scenario by its path or its name."""

import difflib
import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from qgame.base.limits import InputError
from qgame.learning.scenario import Scenario
from qgame.learning.settings import Settings
from qgame.storage.paths import bundled
from qgame.storage.reader import read

DEFAULT_WORLD = "two-ways"
WORLDS = {
    "Worlds": (
        DEFAULT_WORLD, "corridor", "sweet-tooth", "near-and-far", "trap-garden", "late-gate",
        "ice-rink", "labyrinth", "key-errand", "crab-keep", "tide-pools", "coin",
    ),
    "Textbook": (
        "four-by-three", "cliff-walk", "dyna-maze", "shortcut-maze", "frozen-lake-4x4",
        "frozen-lake-8x8", "jumps", "windy", "four-by-four", "bridge-grid", "discount-grid",
        "open-field",
    ),
}  # fmt: skip


@dataclass(frozen=True)
class Chapter:
    title: str
    idea: str
    levels: tuple[str, ...]
    skin: str = "plain"


@cache
def _asset(name: str) -> dict[str, Any]:
    """Kept in `assets`, so that every file under `levels` is a level."""
    return tomllib.loads((bundled("assets") / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def chapters(pack: str = "campaign") -> tuple[Chapter, ...]:
    """Of "campaign" or "drills"."""
    found = (
        Chapter(
            levels=tuple(map(_name, sorted(bundled("levels").glob(f"{pack}/{n}?-*.toml")))), **entry
        )
        for n, entry in enumerate(_asset("chapters")[pack], 1)
    )
    return tuple(chapter for chapter in found if chapter.levels)


def campaign() -> list[str]:
    return [name for chapter in chapters("campaign") for name in chapter.levels]


def drills() -> list[str]:
    return [name for chapter in chapters("drills") for name in chapter.levels]


def levels() -> list[str]:
    return campaign() + drills()


def lineage(name: str) -> list[str]:
    """The level, and each older one whose stars also take a player past it."""
    older = _asset("chapters")["replaces"].get(name)
    return [name, *(lineage(older) if older else ())]


def tempting(name: str) -> Settings | None:
    """The losing try that a built-in level's board suggests, if it has one."""
    knobs = _asset("tempting").get(name)
    return built_in(name).changed(knobs).settings if knobs else None


def _name(path: Path) -> str:
    return re.sub(r"^\d+-", "", path.stem)


@cache
def _files() -> dict[str, Path]:
    found = [*(bundled("assets") / "worlds").glob("*.toml"), *bundled("levels").glob("*/*.toml")]
    return {_name(path): path for path in found}


@cache
def built_in(name: str) -> Scenario:
    return read(_files()[name])


def files_in(folder: Path) -> list[Path]:
    """The world and level files of a folder, with 2 before 10."""
    try:
        found = [p for p in folder.iterdir() if p.suffix.lower() in (".toml", ".txt")]
    except OSError:
        return []
    visible = (path for path in found if not path.name.startswith("."))
    return sorted(visible, key=lambda p: re.sub(r"\d+", lambda n: n[0].zfill(12), p.stem.lower()))


def is_built_in(name: str) -> bool:
    return name in _files() and not Path(name).is_file()


def load(file: str | Path) -> Scenario:
    """A path, or the name of a built-in world or level."""
    name, path = str(file), Path(file)
    if is_built_in(name):
        return built_in(name)
    try:
        missing = not path.exists()
    except OSError:  # Reading it says why.
        missing = False
    if missing:
        near = difflib.get_close_matches(path.stem.lower()[:60], _files(), n=1)
        advice = f"did you mean '{near[0]}'?" if near else "`qgame list` shows them"
        raise InputError(f"{name}: no such file, and no built-in of that name; {advice}")
    return read(path)
