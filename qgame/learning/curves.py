"""The ways to chart a run, and which of them suits a world."""

from enum import StrEnum, auto
from functools import lru_cache

import numpy as np

from qgame.base.arrays import Floats
from qgame.world.states import every_phase
from qgame.world.world import World


class Chart(StrEnum):
    RETURN = auto()  # Of each episode.
    STEPS = auto()  # Of each episode.
    CUMULATIVE = auto()  # All reward so far, against all steps so far.


@lru_cache(maxsize=8)
def chart_for(world: World) -> Chart:
    """Return, unless every episode that ends pays the same. Then only time tells runs apart."""
    outcomes, stands = every_phase(world)
    rewards, ends = outcomes["reward"][:, stands], outcomes["ends"][:, stands]
    if rewards[~ends].any() or len(np.unique(rewards[ends])) != 1:
        return Chart.RETURN
    return Chart.CUMULATIVE if world.door_changes else Chart.STEPS


def running_totals(returns: Floats, steps: Floats) -> dict[str, Floats]:
    """As each episode ends."""
    return {"cumulative_reward": returns.cumsum(), "cumulative_steps": steps.cumsum()}
