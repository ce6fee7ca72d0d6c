"""Saving into a file that was typed by hand, so that only what has changed is rewritten."""

import tomllib
from contextlib import suppress
from dataclasses import replace
from enum import Enum
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from qgame.base.limits import InputError
from qgame.learning.scenario import Scenario
from qgame.storage.reader import parse
from qgame.storage.writer import as_toml
from qgame.world.editing import SPARE_LETTERS
from qgame.world.world import World


def amended(typed: str, scenario: Scenario) -> str:
    """`typed`, changed to hold `scenario`. It keeps its comments, layout, `about` and spare tiles.

    A text that cannot be changed so, such as a bare map, gives way to a new one.
    """
    try:
        old = parse(typed, "")
    except InputError:
        return as_toml(scenario)
    world = _with_spare_tiles(scenario.world, old.world)
    new = replace(scenario, world=world, about=scenario.about or old.about)
    before, after = as_toml(old), as_toml(new)
    if typed == before:
        return after
    sources = {"world": world, "tiles": world.legend, "agent": new.settings}
    sources["challenge"] = new.challenge
    with suppress(TOMLKitError, InputError):
        document = tomlkit.parse(typed.replace("\r\n", "\n"))
        _carry_over(document, tomllib.loads(before), tomlkit.parse(after), sources)
        text = document.as_string()
        if parse(text, "") == new:
            return text.replace("\n", "\r\n") if "\r\n" in typed else text
    return after


def _carry_over(typed: Any, before: dict[str, Any], after: Any, source: Any) -> None:
    """Change the table `typed` as `before` changed into `after`.

    The writer leaves defaults out, so a key that has gone takes its value from `source`.
    """
    for key in dict.fromkeys([*after, *before]):
        was, now = before.get(key), after.get(key)
        if was == now:
            continue
        held = source.get(key) if isinstance(source, dict) else getattr(source, key, None)
        if isinstance(typed.get(key), dict) and (now is not None or held is not None):
            _carry_over(typed[key], was or {}, now or {}, held)
        elif now is not None:
            # The writer's item has its style, but also a line ending that may not suit this table.
            item = after.item(key)
            typed[key] = item if key in typed or isinstance(now, dict) else item.unwrap()
        elif key in typed and type(held) in (int, float, str):
            typed[key] = held
        elif key in typed and isinstance(held, Enum):
            typed[key] = held.name.lower()
        elif key in typed:
            del typed[key]


def _with_spare_tiles(world: World, old: World) -> World:
    """The editor drops the tiles that are not on the map, and gives their letters to new ones."""
    tiles, rows = dict(world.tiles), world.rows
    for letter, spare in old.tiles:
        tile = world.tiles_in_use.get(letter)
        if tile is None:
            tiles.setdefault(letter, spare)
        elif tile != spare and letter not in old.tiles_in_use:
            taken = old.legend | world.legend | tiles
            free = [c for c, other in old.tiles if other == tile and c not in world.tiles_in_use]
            if free := free or [c for c in SPARE_LETTERS if c not in taken]:
                rows = tuple(row.replace(letter, free[0]) for row in rows)
                tiles |= {letter: spare, free[0]: tile}
    return replace(world, rows=rows, tiles=tuple(tiles.items()))
