"""The name under which progress on a player's own level is stored."""

import hashlib
import json

from qgame.learning.scenario import Scenario


def level_key(level: Scenario) -> str:
    """Names a level by what decides its result, so that stars outlive a new name or brief.

    Saved progress depends on it: the fields are spelled out so that a new one changes no key.
    """
    world, rules = level.world, level.rules
    tiles = {
        letter: (tile.kind.name, world.pays(tile), tile.opens_at, tile.closes_at)
        for letter, tile in world.tiles_in_use.items()
    }
    agent = (
        "algorithm", "alpha", "gamma", "epsilon", "decay", "epsilon_min", "initial_q",
        "trace_decay", "planning_steps", "schedule",
    )  # fmt: skip
    deciding = (
        [tiles[letter] for letter in world.letters], world.width, world.start, world.slip,
        world.max_steps, [getattr(level.settings, key) for key in agent if key not in rules.knobs],
        sorted(rules.knobs), rules.episodes, rules.lives, rules.min_return, rules.judge_gamma,
        rules.tolerance, rules.seed, rules.steered and rules.episodes_per_second,
    )  # fmt: skip
    return hashlib.sha256(json.dumps(deciding).encode()).hexdigest()[:16]
