"""Small levels, packs and hand-ins for the tests of a class."""

import json
from dataclasses import replace
from pathlib import Path

from qgame.storage import packs, reader
from qgame.storage.writer import as_toml

SPARKS = reader.read(Path(__file__).parent / "worlds" / "sparks.toml")
WALK = reader.parse(
    """name = "Walk"
map = "S......G"  # Try 0.9.
[challenge]
episodes = 8
knobs = ["alpha"]
brief = "Reach the goal."
hints = ["Secret hint"]
lesson = "Secret lesson"
waive = "one"
par = { falls = 0 }
[challenge.solution]
alpha = 0.9375
[agent]
alpha = 0.01
initial_q = -0.5
""",
    "walk",
)
PACK = packs.Pack("Week 1", (WALK, SPARKS))
WINS = [{"alpha": 0.9375}], [{"sparks": SPARKS.solved.sparks}]


def with_rules(level, **changes):
    return replace(level, challenge=replace(level.rules, **changes))


def hand_in(name, tries=WINS, levels=PACK.levels):
    handed = [{"level": as_toml(lv), "tries": own} for lv, own in zip(levels, tries, strict=True)]
    return json.dumps({"qgame": "hand-in", "format": 1, "name": name, "levels": handed})
