"""The sandbox's "What to watch for": one-click experiments, each of a few trials."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from qgame.learning.scenario import Scenario
from qgame.storage.catalog import built_in
from qgame.storage.paths import bundled
from qgame.world.tiles import KINDS, Tile


@dataclass(frozen=True)
class Demo:
    label: str
    scenario: Scenario
    episodes: int
    seed: int
    steps_per_second: float
    outcome: str  # True of this seed after `episodes`, if no setting was touched.
    key_blind: bool = False


@dataclass(frozen=True)
class Experiment:
    title: str
    text: str
    trials: tuple[Demo, ...]


@cache
def experiments() -> tuple[Experiment, ...]:
    table = tomllib.loads((bundled("assets") / "experiments.toml").read_text(encoding="utf-8"))
    return tuple(
        Experiment(entry["title"], entry["text"], tuple(map(_trial, entry["trials"])))
        for entry in table["experiments"]
    )


def _trial(entry: dict[str, Any]) -> Demo:
    scenario = built_in(entry["world"]).changed(entry.get("settings", {}))
    if "tiles" in entry:
        changed = {
            letter: Tile(KINDS[tile["kind"]], tile["reward"])
            for letter, tile in entry["tiles"].items()
        }
        world = replace(scenario.world, tiles=(*scenario.world.tiles, *changed.items()))
        scenario = replace(scenario, world=world, about="")
    pace = float(entry["steps_per_second"])
    return Demo(
        entry["label"],
        scenario,
        entry["episodes"],
        entry["seed"],
        pace,
        entry["outcome"],
        entry.get("key_blind", False),
    )
