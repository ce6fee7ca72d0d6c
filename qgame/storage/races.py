"""The races that set themselves up."""

import tomllib
from dataclasses import dataclass
from functools import cache

from qgame.learning.curves import Chart
from qgame.learning.scenario import Scenario
from qgame.storage.catalog import built_in
from qgame.storage.paths import bundled


@dataclass(frozen=True)
class BookRace:
    title: str
    sides: tuple[Scenario, ...]
    episodes: int
    chart: Chart
    story: str  # True of these sides and episodes, from any seed.


@cache
def book_races() -> dict[str, BookRace]:
    table = tomllib.loads((bundled("assets") / "races.toml").read_text(encoding="utf-8"))
    return {
        name: BookRace(
            entry["title"],
            tuple(map(built_in(entry["world"]).changed, entry["sides"])),
            entry["episodes"],
            Chart(entry["chart"]),
            entry["story"],
        )
        for name, entry in table.items()
    }
