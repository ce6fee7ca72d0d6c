"""The name under which progress on a player's own level is stored."""

import hashlib
import json

from qgame.base.declaring import changed_fields
from qgame.learning.scenario import Scenario

# Saved progress depends on these two, so what came later counts only where a level uses it.
_FIRST_TILE_KEYS = ("kind", "reward", "opens_at", "closes_at")
_FIRST_AGENT_KEYS = (
    "algorithm", "alpha", "gamma", "epsilon", "decay", "epsilon_min", "initial_q", "trace_decay",
    "planning_steps", "schedule",
)  # fmt: skip


def level_key(level: Scenario) -> str:
    """Names a level by what decides its result, so that stars outlive a new name or brief."""
    world, rules = level.world, level.rules
    tiles = {
        letter: (
            tile.kind.name,
            world.pays(tile),
            tile.opens_at,
            tile.closes_at,
            *_later(tile, _FIRST_TILE_KEYS),
        )
        for letter, tile in world.tiles_in_use.items()
    }
    fixed = [getattr(level.settings, key) for key in _FIRST_AGENT_KEYS if key not in rules.knobs]
    deciding = [
        [tiles[letter] for letter in world.letters], world.width, world.start, world.slip,
        world.max_steps, fixed, sorted(rules.knobs), rules.episodes, rules.lives, rules.min_return,
        rules.judge_gamma, rules.tolerance, rules.seed, rules.live and rules.episodes_per_second,
        *_later(level.settings, (*_FIRST_AGENT_KEYS, *rules.knobs)),
        *_later(world, ("rows", "tiles", "step_reward", "slip", "max_steps")),
        *sorted(rules.stock),
    ]  # fmt: skip
    return hashlib.sha256(json.dumps(deciding).encode()).hexdigest()[:16]


def _later(record: object, counted: tuple[str, ...]) -> list[tuple[str, object]]:
    return [pair for pair in changed_fields(record).items() if pair[0] not in counted]
