"""A scenario as TOML text that reads back the same."""

from dataclasses import fields
from typing import Any

import tomli_w

from qgame.core.scenario import Scenario
from qgame.core.world import STANDARD_TILES, Tile, standard_letter
from qgame.storage.reader import FORMAT


def as_toml(scenario: Scenario) -> str:
    world, challenge = scenario.world, scenario.challenge
    head = {"format": FORMAT, "name": scenario.name, "about": scenario.about}
    tables = {
        "world": _changed(world, "rows", "tiles"),
        "tiles": {letter: _tile(tile) for letter, tile in world.tiles},
        "agent": _changed(scenario.settings),
        "challenge": challenge and _changed(challenge) | {"solution": dict(challenge.solution)},
    }
    # Kept apart, because only the map should be written over several lines.
    drawing = tomli_w.dumps({"map": "\n".join(world.rows) + "\n"}, multiline_strings=True)
    return tomli_w.dumps(_filled(head)) + drawing + "\n" + tomli_w.dumps(_filled(tables))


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
