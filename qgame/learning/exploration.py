"""The ε of each episode, and where its lantern is."""

from collections.abc import Sequence

import numpy as np

from qgame.base.arrays import Floats, Ints
from qgame.learning.settings import Lantern, Schedule, Settings
from qgame.world.world import Place

DARK = (-1, -1)
REACH = 1  # Of the light: cells on each side of its centre.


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


def lantern_places(lantern: Lantern, first: int, count: int) -> Ints:
    """The lantern's row and column in `count` episodes from `first`: DARK while it is out."""
    places = np.array([DARK, *(move[1:] or DARK for move in lantern)])
    starts = [move[0] for move in lantern]
    return places[np.searchsorted(starts, np.arange(first, first + count), side="right")]


def lantern_at(lantern: Lantern, episode: int) -> Place | None:
    row, column = lantern_places(lantern, episode, 1)[0].tolist()
    return (row, column) if row >= 0 else None


def shines_on(centre: Place, place: Place, reach: int = REACH) -> bool:
    return max(abs(centre[0] - place[0]), abs(centre[1] - place[1])) <= reach


def is_greedy(settings: Settings, episodes: int) -> bool:
    """Whether, away from the pieces, every move of so many episodes is the best-looking one."""
    return settings.exploration == "epsilon" and not epsilons(settings, 0, episodes).any()


def is_ever_lit(settings: Settings, place: Place) -> bool:
    return any(shines_on(centre, place) for centre in settings.places["lantern"])


def is_ever_random(settings: Settings, place: Place) -> bool:
    """Whether a piece makes ε 1 there, at some time."""
    return (is_ever_lit(settings, place) or place in settings.sparks) and place not in settings.calm


def light_used(lantern: Lantern, episodes: int) -> int:
    """In how many of so many episodes it is lit."""
    return int((lantern_places(lantern, 0, episodes)[:, 0] >= 0).sum())


def as_lantern(places: Sequence[Place | None]) -> Lantern:
    """The shortest list of moves that has the lantern on `places[k]` in episode k."""
    before = [None, *places]
    return tuple((k, *(now or ())) for k, now in enumerate(places) if now != before[k])
