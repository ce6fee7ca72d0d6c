"""Reading a world or a level from a file or from pasted text."""

import re
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from qgame.base.limits import InputError, brief
from qgame.learning.scenario import Scenario
from qgame.storage import maps, world_toml
from qgame.storage.world_toml import MAX_NAME
from qgame.world.tiles import STANDARD_TILES

MAX_BYTES = 1 << 20


def read(path: Path) -> Scenario:
    """The scenario in a file, or an InputError that names the file, the place and the cause."""
    scenario = parse(text_of(path), str(path))
    return scenario if scenario.name else replace(scenario, name=path.stem[:MAX_NAME])


def text_of(path: Path, megabytes: int = MAX_BYTES >> 20) -> str:
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: this is not a file")
        with path.open("rb") as file:
            data = file.read((megabytes << 20) + 1)
        if len(data) > megabytes << 20:
            raise InputError(f"{path}: the file is larger than the limit of {megabytes} MB")
        return data.decode("utf-8-sig")
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: not UTF-8 text; save the file as UTF-8") from None


def from_rows(source: object) -> Scenario:
    """A map from Python: a string of lines, or a list, tuple or array of rows or of their cells."""
    rows = _builtin(source, depth=2)
    if isinstance(rows, list) and all(isinstance(row, str) for row in rows):
        rows = "\n".join(rows)
    if not isinstance(rows, str | list):
        raise InputError(f"expected the rows of a map, not {brief(source)}")
    return parse(rows if isinstance(rows, str) else ",\n".join(map(repr, rows)).join("[]"), "rows")


def _builtin(value: Any, depth: int) -> object:
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, list | tuple) and depth:
        return [_builtin(item, depth - 1) for item in value]
    return value.decode(errors="replace") if isinstance(value, bytes) else value


@lru_cache(maxsize=4)
def _from_toml(text: str) -> Scenario:
    """One save checks the old text and the new several times, all within a frame."""
    return world_toml.scenario_of(text.split("\n"))


def parse(text: str, source: str) -> Scenario:
    """`source` names the text in messages. Text with a line of `key = value` is TOML."""
    if len(text) > MAX_BYTES:
        raise InputError(f"{source}: the text is larger than the limit of 1 MB")
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    if text.lstrip().startswith("```"):  # Copied out of a chat or a web page.
        text = _FENCE.sub("", text)
    lines = text.split("\n")
    try:
        if "\0" in text:
            raise InputError("not UTF-8 text; save the file as UTF-8")
        if text.lstrip().startswith("{") and (kind := _ENVELOPE.search(text)):
            raise InputError(f"this is a {kind[1]}, not one world or level; {_USES[kind[1]]}")
        bare = _PYTHON_NAME.sub(r"\1", text, count=1)
        if _TOML_LINE.search(bare):
            return _from_toml(text)
        rows = maps.rows_of(bare, bare_letters(""), lines, 0)
        known = bare_letters("".join(cell for row in rows for cell in row.cells))
        return Scenario(maps.world_of(bare, known, {}, {}, lines, 0))
    except InputError as error:
        place = "" if error.line is None else f", line {error.line}"
        error.args = (f"{source}{place}: {error}",)
        raise


def bare_letters(letters: str) -> set[str]:
    """The letters that mean something in a map with no [tiles], whose cells are `letters`."""
    # Elsewhere P is a player and L is lava, and here a portal would lead nowhere.
    return STANDARD_TILES.keys() - {"P", "" if "K" in letters else "L"}


_USES = {
    "pack": "`qgame play` opens any pack whose name ends in .qpack",
    "hand-in": "put it in a folder for `qgame mark`",
}
_ENVELOPE = re.compile(rf'"qgame"\s*:\s*"({"|".join(_USES)})"')
_FENCE = re.compile(r"^[ \t]*```\w*[ \t]*$", re.MULTILINE)
# What leads a map in Python: `desc = [`, `grid = np.array(` or, in a dict, `"4x4": [`.
_PYTHON_NAME = re.compile(
    r"""\A(\s*+)\{?(?!map\s*=\s*["'])["']?\w+["']?[ \t]*[=:][ \t]*"""
    r"""(?=[\[(]|[\w.]*array\(|"{3}|'{3})"""
)
# A legend's `S = start`, NumPy's `dtype=` and a spreadsheet's `sep=;` are not keys.
_TOML_LINE = re.compile(
    r"""^[ \t]*(?:(?!dtype|sep=)["']?\w[\w."'-]+[ \t]*=|\[tiles)""", re.MULTILINE
)
