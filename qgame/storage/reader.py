"""Reading worlds and levels: the TOML format and bare maps, as people really type them."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from qgame.core.limits import InputError, brief, check_choice
from qgame.core.scenario import Challenge, Scenario
from qgame.core.settings import AGENT_KEYS, Settings
from qgame.core.world import STANDARD_TILES, WORLD_KEYS, Kind, Tile, World, standard_letter

FORMAT = 1
MAX_BYTES = 1 << 20
MAX_NAME, MAX_TEXT, MAX_HINTS, MAX_TILES = 120, 600, 5, 500
KINDS = {kind.name.lower(): kind for kind in Kind}
TABLES = {
    "": ("format", "name", "about", "map", "world", "tiles", "agent", "challenge"),
    "world": WORLD_KEYS,
    "agent": AGENT_KEYS,
    "challenge": tuple(field.name for field in fields(Challenge)),
}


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
            return _scenario(_toml(lines), lines)
        return Scenario(_world(bare, {}, {}, lines, 0))
    except InputError as error:
        place = "" if error.line is None else f", line {error.line}"
        raise InputError(f"{source}{place}: {error}") from None


_FENCE = re.compile(r"^[ \t]*```\w*[ \t]*$", re.MULTILINE)
# What leads a list of rows in Python: `desc = [` or, in a dict, `"4x4": [`.
_PYTHON_NAME = re.compile(r"""\A(\s*)["']?\w+["']?[ \t]*[=:][ \t]*(?=[\[(])""")
_PYTHON_LIST = re.compile(r"""\[|\(?\s*["']""")
_PYTHON_TOKEN = re.compile(r"""b?(["'])(?P<row>[^"'\n]*)\1|#.*|(?P<stray>\[\s*\[|[^\s,\[\]()].*)""")
# tomllib's time and memory grow with the square of the dots in a key. No map row has this many.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){70}""")
# Slips that TOML does not allow, and what to say about each.
_SLIPS = (
    (r"=\s*([1-9]\d{0,2}),(\d{3})\b", "write {0}{1} or {0}.{1}: a number holds no comma"),
    (r"=\s*([-+]?\d+),(\d+)", "write {0}.{1} with a decimal point, not a decimal comma"),
    ("([“”‘’−–\xa0])", "{0!r} comes from a word processor; type plain quotes, spaces and -"),
    (r"=\s*([-+]?)(\.\d+)", "write {0}0{1}, with a 0 before the point"),
    (r"=\s*([\d.]+)\s*%", "write {0} % as a number from 0 to 1"),
    (r"(?i)=\s*([-+]?(?:nan|inf|infinity))\b", "{0} is not a number that can be used"),
    (r"^[\s\w]+=\s*([a-zA-Z][^\"=#]{0,40})$", 'put text in quotes: "{0}"'),
)


def _toml(lines: list[str]) -> dict[str, Any]:
    text = "\n".join(lines) + "\n"
    if deep := _DEEP_KEY.search(text):
        raise InputError("a key has too many dots").at(text.count("\n", 0, deep.start()) + 1)
    try:
        return tomllib.loads(text)
    except (RecursionError, ValueError) as error:
        place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)$", str(error))
        if place is None:
            raise InputError("not valid TOML: a value is too long or too deeply nested") from None
        number = min(int(place[1] or len(lines)), len(lines))
        line, cause = lines[number - 1][:500].strip(), str(error)[: min(place.start(), 100)]
    for slip, advice in _SLIPS:
        if place[1] and (found := re.search(slip, line)) and "overwrite" not in cause:
            raise InputError(advice.format(*found.groups())).at(number)
    where = f" in {brief(line)}" if place[1] else "; is a quote or a bracket left open?"
    raise InputError(f"not valid TOML: {cause[0].lower()}{cause[1:]}{where}").at(number)


def _line_of(lines: list[str], table: str, key: str | None) -> int | None:
    """The line that sets `key` in `table`, or else the table's own. tomllib keeps no places."""
    header = re.compile(rf"\s*\[\s*{re.escape(table)}\s*[].]|\s*{re.escape(table)}\s*=")
    first = next((n for n, line in enumerate(lines) if header.match(line)), None) if table else None
    # Look at the starts of lines first: the key may also be a word in some text.
    for lead in (r"^\s*+\[?", r"[\s{,.[]") if key else ():
        setter = re.compile(rf"""{lead}["']?{re.escape((key or "")[:200])}["']?\s*[=.\]]""")
        for number in range(first or 0, len(lines)):
            if not lines[number].lstrip().startswith("#") and setter.search(lines[number]):
                return number + 1
    return None if first is None else first + 1


@contextmanager
def _within(lines: list[str], table: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise error.at(error.line or _line_of(lines, table, error.key)) from None


def _table(value: object, name: str, keys: Iterable[str] | None) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"{name} must be a table, not {brief(value)}", name)
    if keys is None:
        return dict(value)
    for key in value:
        home = next((table for table, known in TABLES.items() if key in known), None)
        if key not in keys and home is not None:
            where = f"under [{home}]" if home else "at the top, before any [table]"
            raise InputError(f"{key} belongs {where}", key)
        check_choice("key", key, keys, key)
    return dict(value)


def _text(value: object, key: str, longest: int = MAX_TEXT) -> str:
    if not isinstance(value, str):
        raise InputError(f"{key} must be text in quotes, not {brief(value)}", key)
    if len(value) > longest:
        raise InputError(f"{key} has {len(value):,} characters; the limit is {longest:,}", key)
    return value


def _texts(value: object, key: str, most: int, longest: int = MAX_TEXT) -> tuple[str, ...]:
    items = [value] if isinstance(value, str) else value
    if not isinstance(items, list) or len(items) > most:
        raise InputError(f"{key} must be a list of at most {most} texts in quotes", key)
    return tuple(_text(item, key, longest) for item in items)


def _scenario(document: dict[str, Any], lines: list[str]) -> Scenario:
    with _within(lines, ""):
        version = document.get("format", FORMAT)
        if isinstance(version, bool) or not isinstance(version, int | float):
            raise InputError(f"format must be a number, with no quotes: {FORMAT}", "format")
        if version != FORMAT:
            cause = "needs a newer qgame" if version > FORMAT else "is unknown"
            raise InputError(f"format {brief(version)} {cause}; this one reads {FORMAT}", "format")
        _table(document, "the file", TABLES[""])
        if "map" not in document:
            if _line_of(lines, "", "map"):
                raise InputError("map belongs at the top, before any [table]", "map")
            raise InputError('there is no map; add map = """ with the rows below it, then """')
        name = _text(document.get("name", ""), "name", MAX_NAME)
        about = _text(document.get("about", ""), "about")
        drawing = document["map"]
        if isinstance(drawing, list):
            drawing = "\n".join(_text(row, "map", MAX_BYTES) for row in drawing)
        drawing = _text(drawing, "map", MAX_BYTES)
    with _within(lines, "tiles"):
        entries = _table(document.get("tiles", {}), "tiles", None)
        if len(entries) > MAX_TILES:
            raise InputError(f"[tiles] has {len(entries):,} letters; the limit is {MAX_TILES}")
    tiles = {}
    for letter, entry in entries.items():
        try:
            tiles[letter] = _tile(letter, entry)
        except InputError as error:
            place = _line_of(lines, "tiles", letter)
            raise InputError(f"tile {brief(letter)}: {error}").at(place) from None
    with _within(lines, "world"):
        physics = _table(document.get("world", {}), "world", WORLD_KEYS)
        World(("S",), **physics)
    with _within(lines, ""):
        world = _world(drawing, tiles, physics, lines, (_line_of(lines, "", "map") or 1) - 1)
    with _within(lines, "agent"):
        settings = Settings(**_table(document.get("agent", {}), "agent", AGENT_KEYS))
    with _within(lines, "challenge"):
        challenge = _challenge(document["challenge"]) if "challenge" in document else None
        if (
            challenge
            and settings.schedule is not None
            and {"epsilon", "decay"} & set(challenge.knobs)
        ):
            raise InputError("the schedule in [agent] would override these knobs", "knobs")
        return Scenario(world, settings, challenge, name, about)


def _tile(letter: str, value: object) -> Tile:
    if len(letter) != 1 or letter.isspace() or not letter.isprintable() or letter in "\"'\\[],=":
        raise InputError("a tile is named by one letter, digit or sign")
    entry = _table(value, "a tile", ("kind", "reward", "opens_at", "closes_at"))
    standard = STANDARD_TILES.get(letter) or STANDARD_TILES.get(letter.upper())
    if "kind" in entry:
        kind = KINDS[check_choice("kind", entry.pop("kind"), KINDS)]
        if standard is None or standard.kind != kind:
            standard = STANDARD_TILES[standard_letter(kind)]
    if letter == "S" and standard != STANDARD_TILES["S"]:
        raise InputError("the start must stay floor")
    if standard is None:
        raise InputError('a new letter needs a kind, such as kind = "goal"')
    return replace(standard, **entry)


def _world(
    drawing: str, tiles: dict[str, Tile], physics: dict[str, Any], lines: list[str], first: int
) -> World:
    """The map is typed in `lines` from index `first`."""
    listed = _PYTHON_LIST.match(drawing.lstrip())
    typed = _listed_rows(drawing, lines, first) if listed else drawing.splitlines()
    typed = [row.strip() for row in typed if row.strip()]
    known = STANDARD_TILES.keys() | tiles.keys()
    capitals = {ord(letter.lower()): letter for letter in known if len(letter.lower()) == 1}
    capitals = {code: letter for code, letter in capitals.items() if chr(code) not in known}
    rows = tuple("".join(row.split()).translate(capitals) for row in typed)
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


def _challenge(value: object) -> Challenge:
    entry = _table(value, "challenge", TABLES["challenge"])
    for key, example in (("episodes", "300"), ("knobs", '["epsilon"]')):
        if key not in entry:
            raise InputError(f"[challenge] needs {key}, such as {key} = {example}")
    entry["knobs"] = _texts(entry["knobs"], "knobs", len(AGENT_KEYS))
    entry["hints"] = _texts(entry.get("hints", []), "hints", MAX_HINTS)
    for key in ("brief", "lesson"):
        entry[key] = _text(entry.get(key, ""), key)
    solution = _table(entry.get("solution", {}), "solution", AGENT_KEYS)
    checked = Settings(**solution)
    entry["solution"] = tuple((key, getattr(checked, key)) for key in solution)
    return Challenge(**entry)
