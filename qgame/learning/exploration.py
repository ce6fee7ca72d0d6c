"""The ε of each episode."""

import numpy as np

from qgame.learning.settings import Schedule, Settings
from qgame.world.moves import Floats


def epsilons(settings: Settings, first: int, count: int, decay_from: int = 0) -> Floats:
    """ε for `count` episodes from `first`, with the decay counted from episode `decay_from`."""
    if settings.schedule is None and settings.decay == 1:
        return np.full(count, settings.epsilon)
    episodes = np.arange(first, first + count)
    if settings.schedule is not None:
        starts = [start for start, _ in settings.schedule]
        levels = np.array([0.0, *(level for _, level in settings.schedule)])
        return levels[np.searchsorted(starts, episodes, side="right")]
    floor = min(settings.epsilon_min, settings.epsilon)
    ages = np.maximum(episodes - decay_from, 0)
    if count and settings.epsilon * settings.decay ** int(ages[0]) <= floor:
        return np.full(count, floor)  # A power for each episode would cost as much as its steps.
    return np.maximum(floor, settings.epsilon * settings.decay**ages)


def as_schedule(levels: list[float]) -> Schedule:
    """The shortest schedule that gives episode k the ε `levels[k]`."""
    changes = [(k, now) for k, now in enumerate(levels) if k == 0 or now != levels[k - 1]]
    return tuple(changes)
