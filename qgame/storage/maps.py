"""The rows of a map, as people really type them."""

import re
from collections.abc import Set
from typing import Any

from qgame.base.limits import InputError, brief
from qgame.world.world import Tile, World

_PYTHON_LIST = re.compile(r"""\[|\(?\s*["']""")
_PYTHON_TOKEN = re.compile(r"""b?(["'])(?P<row>[^"'\n]*)\1|#.*|(?P<stray>\[\s*\[|[^\s,\[\]()].*)""")


def world_of(
    drawing: str,
    known: Set[str],
    tiles: dict[str, Tile],
    physics: dict[str, Any],
    lines: list[str],
    first: int,
    start: str = "S",
) -> World:
    """The map is typed in `lines` from index `first`, in `known` letters. `start` becomes S."""
    listed = _PYTHON_LIST.match(drawing.lstrip())
    typed = _listed_rows(drawing, lines, first) if listed else drawing.splitlines()
    typed = [row.strip() for row in typed if row.strip()]
    known = {*known, start}
    capitals = {ord(letter.lower()): letter for letter in known if len(letter.lower()) == 1}
    capitals = {code: letter for code, letter in capitals.items() if chr(code) not in known}
    rows = tuple("".join(row.split()).translate(capitals).replace(start, "S") for row in typed)
    try:
        return World(rows, tuple(tiles.items()), **physics)
    except InputError as error:
        if error.row is None:
            raise
        raise error.at(_line_of_last(typed[: error.row + 1], lines, first)) from None


def _listed_rows(drawing: str, lines: list[str], first: int) -> list[str]:
    """The rows of a Python list of strings. Nothing may be skipped, or a row could go missing."""
    rows: list[str] = []
    for token in _PYTHON_TOKEN.finditer(drawing):
        if stray := token["stray"]:
            error = InputError(f"expected a row of the map in plain quotes, not {brief(stray)}")
            raise error.at(_line_of_last([*rows, stray.split()[0]], lines, first))
        if token["row"]:
            rows.append(token["row"])
    return rows


def _line_of_last(pieces: list[str], lines: list[str], first: int) -> int:
    """The line of the last of `pieces`, which are typed one after another from index `first`."""
    number, column = first, 0
    for piece in pieces:
        while number < len(lines) and (found := lines[number].find(piece, column)) < 0:
            number, column = number + 1, 0
        if number == len(lines):  # Typed with escapes.
            return first + 1
        column = found + len(piece)
    return number + 1
