"""From the text of a map to a world, or to a message with the line and the cause."""

import json
import re
from collections import Counter
from collections.abc import Mapping, Set
from typing import Any

from qgame.base.limits import InputError, brief
from qgame.storage import grids
from qgame.world.tiles import KINDS, STANDARD_TILES, Kind, Tile
from qgame.world.world import World

START = "start"
# What a foreign letter can stand for, and the standard letter of each.
CHOICES = {
    kind: "S" if kind == START else KINDS[kind].value.letter
    for kind in ("floor", "wall", START, "goal", "bait", "trap", "cliff")
}
MOST_UNKNOWN = 40  # With more than this, the text is not a map.
_SETS_MAP = re.compile(r"""\s*["']?map["']?\s*=""")
_USUAL = {"floor": "0_ o·", "wall": "1%XxWw*█+-|", START: "@PAR2"}


class UnknownLetters(InputError):
    """A map that is whole but for the meaning of some letters. `guesses` suggests a kind each."""

    def __init__(self, cells: list[list[str]], known: Set[str], lines: list[str]) -> None:
        self.cells, self.guesses = cells, _guesses(cells, known)
        self.bare = not any(_SETS_MAP.match(line) for line in lines)
        first = next(iter(self.guesses))
        row = next(n for n, letters in enumerate(cells) if first in letters)
        named = ", ".join(map(repr, list(self.guesses)[:MOST_UNKNOWN]))
        message = (
            f"row {row + 1}, column {cells[row].index(first) + 1} of the map: "
            f"unknown letter{'s' * (len(self.guesses) > 1)} {named}"
        )
        if len(self.guesses) > MOST_UNKNOWN:
            message += f" and {len(self.guesses) - MOST_UNKNOWN:,} more; is this a map?"
        else:
            standard = " ".join(letter for letter in STANDARD_TILES if letter in known)
            message += f"; the letters are {standard}.{self._advice(lines)}"
        super().__init__(message, row=row)

    def rows(self, kinds: Mapping[str, str]) -> tuple[str, ...]:
        """The map in standard letters, given one of `CHOICES` for each unknown one."""
        letters = {cell: CHOICES[kind] for cell, kind in kinds.items()} | {grids.BLANK: "."}
        return tuple("".join(letters.get(cell, cell) for cell in row) for row in self.cells)

    def world(self, kinds: Mapping[str, str]) -> World:
        return World(self.rows(kinds))

    def _advice(self, lines: list[str]) -> str:
        advice = ""
        if len(self.cells) > 1 and not any(self.guesses.keys() & row for row in self.cells[1:]):
            advice += " If the first row is a title or other extra text, remove it."
        if unfit := [letter for letter in self.guesses if not can_name_a_tile(letter)]:
            advice += f" No tile can be named {' or '.join(map(repr, unfit))}: use another letter."
        entries = "".join(
            f'\n{json.dumps(letter, ensure_ascii=False)} = {{ kind = "{kind}" }}'
            for letter, kind in self.guesses.items()
            if letter not in unfit
        )
        if entries:
            where = "Add these lines at the end:\n[tiles]"
            if self.bare:
                where = "In a .toml file, put the map between map = ''' and ''', then:\n[tiles]"
            elif any(line.lstrip().startswith("[tiles]") for line in lines):
                where = "Add these lines under [tiles]:"
            advice += f" The kinds below are guesses, from {', '.join(CHOICES)}. {where}{entries}"
        return advice


def can_name_a_tile(letter: str) -> bool:
    return len(letter) == 1 and letter.isprintable() and letter not in " \"'\\[],="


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
    known = {*known, start, grids.BLANK}
    rows = rows_of(drawing, known, lines, first)
    capitals = {letter.lower(): letter for letter in known if letter.lower() not in known}
    cells = [[capitals.get(cell, cell) for cell in row.cells] for row in rows]
    cells = [["S" if cell == start else cell for cell in row] for row in cells]
    try:
        if any(cell not in known for row in cells for cell in row):
            _check_shape(rows, known)
            raise UnknownLetters(cells, known, lines)
        floor = "." if "." not in tiles or tiles["."].kind == Kind.FLOOR else "F"
        drawn = tuple("".join(row).replace(grids.BLANK, floor) for row in cells)
        return World(drawn, tuple(tiles.items()), **physics)
    except InputError as error:
        if error.row is None:
            raise
        typed = [row.typed for row in rows[: error.row + 1]]
        raise error.at(_line_of_last(typed, lines, first)) from None


def rows_of(drawing: str, known: Set[str], lines: list[str], first: int) -> list[grids.Row]:
    try:
        return grids.rows_in(drawing, known)
    except grids.FormError as error:
        raise error.at(_line_of_last([error.typed], lines, first)) from None


def _check_shape(rows: list[grids.Row], known: Set[str]) -> None:
    blank = ["." * len(row.cells) for row in rows]
    try:
        World(("S" + blank[0][1:], *blank[1:]))
    except InputError as error:
        if error.row is None or all(cell.upper() in known for cell in rows[error.row].cells):
            raise
        text = brief(rows[error.row].typed.strip())
        raise InputError(f"{error}; if {text} has extra text, remove it", row=error.row) from None


def _guesses(cells: list[list[str]], known: Set[str]) -> dict[str, str]:
    counts = Counter(cell for row in cells for cell in row)
    unknown = [letter for letter in counts if letter not in known]
    kinds = {c: kind for kind in ("floor", "wall") for c in unknown if c in set(_USUAL[kind])}
    single = [letter for letter in unknown if counts[letter] == 1]
    single.sort(key=lambda letter: (letter in kinds, letter not in set(_USUAL[START])))
    if single and "S" not in counts:
        kinds[single.pop(0)] = START
    if single and "G" not in counts:
        kinds.setdefault(single[0], "goal")
    commonest = counts.most_common(1)[0][0]
    return {c: kinds.get(c, "floor" if c == commonest else "trap") for c in unknown}


def _line_of_last(pieces: list[str], lines: list[str], first: int) -> int:
    """The line of the last of `pieces`, which are typed one after another from index `first`."""
    number, column = first, 0
    for piece in map(str.strip, pieces):
        while number < len(lines) and (found := lines[number].find(piece, column)) < 0:
            number, column = number + 1, 0
        if number == len(lines):  # Typed with escapes.
            return first + 1
        column = found + len(piece)
    return number + 1
