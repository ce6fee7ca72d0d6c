"""A scenario as TOML text that reads back the same."""

from dataclasses import fields
from typing import Any

import tomli_w

from qgame.learning.scenario import Scenario
from qgame.storage.world_toml import FORMAT
from qgame.world.world import STANDARD_TILES, Tile, standard_letter

LINE_LENGTH = 100


def as_toml(scenario: Scenario) -> str:
    world, challenge = scenario.world, scenario.challenge
    head = {"format": FORMAT, "name": scenario.name, "about": scenario.about}
    tables = {
        "world": _changed(world, "rows", "tiles"),
        "tiles": {letter: _tile(tile) for letter, tile in world.tiles},
        "agent": _changed(scenario.settings),
        "challenge": _changed(challenge, "solution") if challenge else {},
        "challenge.solution": dict(challenge.solution) if challenge else {},
    }
    drawing = tomli_w.dumps({"map": "\n".join(world.rows) + "\n"}, multiline_strings=True)
    sections = (f"\n[{name}]\n{_lines(table)}" for name, table in _filled(tables).items())
    return _lines(_filled(head)) + drawing + "".join(sections)


def _lines(table: dict[str, Any]) -> str:
    return "".join(f"{_pair(key, value)}\n" for key, value in table.items())


def _pair(key: str, value: object) -> str:
    """tomli_w quotes and escapes, but would give every number in a list a line of its own."""
    lead, text = tomli_w.dumps({key: 0}).removesuffix("0\n"), _inline(value)
    if isinstance(value, tuple) and len(lead + text) > LINE_LENGTH:
        text = "[\n" + "".join(f"    {_inline(item)},\n" for item in value) + "]"
    return lead + text


def _inline(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(_pair(*item) for item in value.items()) + " }"
    if isinstance(value, tuple | list):
        return "[" + ", ".join(map(_inline, value)) + "]"
    return tomli_w.dumps({"v": value})[len("v = ") : -1]


def _changed(record: Any, *leave_out: str) -> dict[str, Any]:
    """The fields of a dataclass that are not at their default."""
    defaults = {field.name: field.default for field in fields(record)}
    values = {key: getattr(record, key) for key in defaults if key not in leave_out}
    return {key: value for key, value in values.items() if value != defaults[key]}


def _tile(tile: Tile) -> dict[str, Any]:
    entry = _changed(tile) | {"kind": tile.kind.name.lower()}
    if tile.reward == STANDARD_TILES[standard_letter(tile.kind)].reward:
        entry.pop("reward", None)
    return entry


def _filled(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value}
