"""The TOML format of worlds and levels. A fault is told with its line."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from typing import Any

from qgame.base.limits import InputError, brief, check_choice
from qgame.learning.challenge import Challenge
from qgame.learning.scenario import Scenario
from qgame.learning.settings import AGENT_KEYS, Settings
from qgame.storage import maps
from qgame.world.tiles import KINDS, STANDARD_TILES, TILE_KEYS, Kind, Tile, standard_tile
from qgame.world.world import WORLD_KEYS, World

FORMAT = 2  # The newest.
MAX_DRAWING = 1 << 20
MAX_NAME, MAX_TEXT, MAX_HINTS, MAX_TILES = 120, 600, 5, 500
TABLES = {
    "": ("format", "name", "about", "map", "world", "tiles", "patrols", "agent", "challenge"),
    "world": WORLD_KEYS,
    "agent": AGENT_KEYS,
    "challenge": tuple(field.name for field in fields(Challenge)),
}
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
    header = re.compile(rf"\s*\[+\s*{re.escape(table)}\s*[].]|\s*{re.escape(table)}\s*=")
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


def _texts(value: object, key: str, most: int) -> tuple[str, ...]:
    items = [value] if isinstance(value, str) else value
    if not isinstance(items, list) or len(items) > most:
        raise InputError(f"{key} must be a list of at most {most} texts in quotes", key)
    return tuple(_text(item, key) for item in items)


def scenario_of(lines: list[str]) -> Scenario:
    document = _toml(lines)
    with _within(lines, ""):
        version = document.get("format", FORMAT)
        if isinstance(version, bool) or not isinstance(version, int | float):
            raise InputError(f"format must be a number, with no quotes: {FORMAT}", "format")
        if version not in range(1, FORMAT + 1):
            cause = "needs a newer qgame" if version > FORMAT else "is unknown"
            raise InputError(f"format {brief(version)} {cause}; the formats are 1 and 2", "format")
        _table(document, "the file", TABLES[""])
        if "map" not in document:
            if _line_of(lines, "", "map"):
                raise InputError("map belongs at the top, before any [table]", "map")
            raise InputError('there is no map; add map = """ with the rows below it, then """')
        name = _text(document.get("name", ""), "name", MAX_NAME)
        about = _text(document.get("about", ""), "about")
        drawing = document["map"]
        if isinstance(drawing, list):
            nested = all(isinstance(row, list) for row in drawing)
            rows = [repr(drawing)] if nested else drawing
            drawing = "\n".join(_text(row, "map", MAX_DRAWING) for row in rows)
        drawing = _text(drawing, "map", MAX_DRAWING)
    with _within(lines, "tiles"):
        entries = _table(document.get("tiles", {}), "tiles", None)
        if len(entries) > MAX_TILES:
            raise InputError(f"[tiles] has {len(entries):,} letters; the limit is {MAX_TILES}")
    starts = [letter for letter, entry in entries.items() if _names_the_start(entry)]
    start, tiles = starts[0] if starts else "S", {}
    for letter, entry in entries.items():
        try:
            if letter in starts[1:]:
                raise InputError(f"{start} already names the start")
            tiles[letter] = _tile(letter, entry, letter == start)
        except InputError as error:
            place = _line_of(lines, "tiles", letter)
            raise InputError(f"tile {brief(letter)}: {error}").at(place) from None
    with _within(lines, "world"):
        physics = _table(document.get("world", {}), "world", WORLD_KEYS)
        World(("S",), **physics)
    with _within(lines, ""):
        if start != "S":  # From here on the start is S, and whatever S was takes its letter.
            swap = str.maketrans(f"{start}S", f"S{start}")
            drawing = drawing.translate(swap) if "S" in tiles else drawing
            start, tiles = (
                "S" if "S" in tiles else start,
                {k.translate(swap): t for k, t in tiles.items()},
            )
        # A file that defines V for itself may go on typing it as v.
        known = STANDARD_TILES.keys() - {letter.lower() for letter in tiles} | tiles.keys()
        first = (_line_of(lines, "", "map") or 1) - 1
        world = maps.world_of(drawing, known, tiles, physics, lines, first, start)
    with _within(lines, "patrols"):
        world = (
            replace(world, patrols=_paths(document["patrols"])) if "patrols" in document else world
        )
    with _within(lines, "agent"):
        settings = Settings(**_table(document.get("agent", {}), "agent", AGENT_KEYS))
        Scenario(world, settings)
    with _within(lines, "challenge"):
        challenge = _challenge(document["challenge"]) if "challenge" in document else None
        scenario = Scenario(world, settings, challenge, name, about)
        scenario.check_knobs()
    with _within(lines, ""):
        if version < max(scenario.file_format, 1 + bool(starts)):
            raise InputError(
                "this file uses a tile or a key of format 2; write format = 2", "format"
            )
    return scenario


def _names_the_start(entry: object) -> bool:
    return isinstance(entry, dict) and entry.get("kind") == maps.START


def _tile(letter: str, value: object, is_start: bool) -> Tile:
    if not maps.can_name_a_tile(letter):
        raise InputError("a tile is named by one letter, digit or sign")
    entry = _table(value, "a tile", TILE_KEYS)
    standard = STANDARD_TILES.get(letter) or STANDARD_TILES.get(letter.upper())
    if "kind" in entry:
        name = check_choice("kind", entry.pop("kind"), [*KINDS, maps.START])
        kind = KINDS.get(name, Kind.FLOOR)
        if standard is None or standard.kind != kind:
            standard = standard_tile(kind)
    if standard is None:
        raise InputError('a new letter needs a kind, such as kind = "goal"')
    if is_start and standard.kind != Kind.FLOOR:
        raise InputError("the start must stay floor")
    if standard.kind == Kind.WIND and letter not in "^>v<" and "towards" not in entry:
        raise InputError('wind needs a way to blow, such as towards = "up"')
    return replace(standard, **entry)


def _paths(value: object) -> tuple[Any, ...]:
    if not isinstance(value, list):
        raise InputError("write [[patrols]], with two pairs of brackets, above each path")
    return tuple(_table(patrol, "a patrol", ["path"]).get("path", []) for patrol in value)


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
