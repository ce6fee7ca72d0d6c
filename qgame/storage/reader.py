"""Reading a world or a level from a file or from pasted text."""

import re
from dataclasses import replace
from pathlib import Path

from qgame.base.limits import InputError
from qgame.learning.scenario import Scenario
from qgame.storage import maps, world_toml
from qgame.storage.world_toml import MAX_NAME

MAX_BYTES = 1 << 20


def read(path: Path) -> Scenario:
    """The scenario in a file, or an InputError that names the file, the place and the cause."""
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: this is not a file")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise InputError(f"{path}: the file is larger than the limit of 1 MB")
        text = data.decode("utf-8-sig")
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: not UTF-8 text; save the file as UTF-8") from None
    scenario = parse(text, str(path))
    return scenario if scenario.name else replace(scenario, name=path.stem[:MAX_NAME])


def parse(text: str, source: str) -> Scenario:
    """`source` names the text in messages. Text with a `key = value` in it is TOML."""
    if len(text) > MAX_BYTES:
        raise InputError(f"{source}: the text is larger than the limit of 1 MB")
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    if text.lstrip().startswith("```"):  # Copied out of a chat or a web page.
        text = _FENCE.sub("", text)
    lines = text.split("\n")
    try:
        if "\0" in text:
            raise InputError("not UTF-8 text; save the file as UTF-8")
        bare = _PYTHON_NAME.sub(r"\1", text, count=1)
        if "=" in bare:
            return world_toml.scenario_of(lines)
        return Scenario(maps.world_of(bare, bare_letters(bare), {}, {}, lines, 0))
    except InputError as error:
        place = "" if error.line is None else f", line {error.line}"
        raise InputError(f"{source}{place}: {error}") from None


def bare_letters(drawing: str) -> set[str]:
    """The letters that mean something in a map with no [tiles]."""
    return set(".FS#GTHBCD")


_FENCE = re.compile(r"^[ \t]*```\w*[ \t]*$", re.MULTILINE)
# What leads a list of rows in Python: `desc = [` or, in a dict, `"4x4": [`.
_PYTHON_NAME = re.compile(r"""\A(\s*)["']?\w+["']?[ \t]*[=:][ \t]*(?=[\[(])""")
