"""The boards of a result: one for each set of keys, at tick 0."""

from dataclasses import replace

import numpy as np

from qgame.base.arrays import Floats, Ints
from qgame.board import shading
from qgame.board.shading import Look
from qgame.learning.scenario import Scenario
from qgame.learning.training import Training, last_of
from qgame.solving.routes import follow
from qgame.world.states import space_of
from qgame.world.world import World


def of_world(world: World) -> list[Look]:
    """Keys change nothing that it shows, so there is one."""
    return [shading.bare(world)]


def of_training(scenario: Scenario, result: Training) -> list[Look]:
    world, q = scenario.world, result.state_q
    tried = (q != (0 if scenario.learner else scenario.settings.initial_q)).any(axis=1)
    episode = last_of(result.episodes)
    return [shading.planned(world, episode, q, tried, state) for state in _firsts(world)]


def of_policy(world: World, episode: int, values: Floats, policy: Ints) -> list[Look]:
    """Where no agent can stand, the policy is −1."""
    stands, route = policy >= 0, follow(space_of(world, episode), policy.clip(0))
    arrows = np.where(stands, shading.FIRM + policy, shading.NO_ARROW)
    looks = (
        shading.shaded(world, episode, np.nan_to_num(values), stands, state)
        for state in _firsts(world)
    )
    return [replace(look, arrows=arrows[world.layer(look.state)], route=route) for look in looks]


def _firsts(world: World) -> range:
    return range(0, world.states, world.period * world.size)
