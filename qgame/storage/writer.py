"""A scenario as TOML text that reads back the same."""

from typing import Any

import tomli_w

from qgame.base.declaring import changed_fields
from qgame.learning.scenario import Scenario
from qgame.world.tiles import Kind, Tile

LINE_LENGTH = 100


def as_toml(scenario: Scenario) -> str:
    world, challenge = scenario.world, scenario.challenge
    head = {"format": scenario.file_format, "name": scenario.name, "about": scenario.about}
    rules = _changed(challenge, "solution") if challenge else {}
    tables = [
        ("[world]", _changed(world, "rows", "tiles", "patrols")),
        ("[tiles]", {letter: _tile(tile) for letter, tile in world.tiles}),
        *(("[[patrols]]", {"path": path}) for path in world.patrols),
        ("[agent]", _changed(scenario.settings)),
        (
            "[challenge]",
            rules | {key: dict(rules[key]) for key in ("stock", "par") if key in rules},
        ),
        ("[challenge.solution]", dict(challenge.solution) if challenge else {}),
    ]
    drawing = tomli_w.dumps({"map": "\n".join(world.rows) + "\n"}, multiline_strings=True)
    sections = (f"\n{header}\n{_lines(table)}" for header, table in tables if table)
    return (
        _lines({key: value for key, value in head.items() if value}) + drawing + "".join(sections)
    )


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
    return {key: value for key, value in changed_fields(record).items() if key not in leave_out}


def _tile(tile: Tile) -> dict[str, Any]:
    entry = _changed(tile) | {"kind": tile.kind.name.lower()}
    if tile.reward == tile.traits.reward:
        entry.pop("reward", None)
    if tile.kind == Kind.WIND:
        entry["towards"] = tile.towards
    return entry
