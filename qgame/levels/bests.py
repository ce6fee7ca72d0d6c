"""The measures in which a win can be bettered: fewer pieces, less light, fewer falls, sooner."""

from collections.abc import Sequence
from typing import NamedTuple

from qgame.base.cancellable import Work
from qgame.learning.scenario import Scenario
from qgame.learning.settings import Settings
from qgame.learning.squad import Squad
from qgame.levels import judge
from qgame.levels.breaches import used

MARKS, MARKS_IF_LARGE = 60, 4  # Each one judges the whole squad.
SMALL_WORLD = 6000  # States without slip. With it, judging is this much dearer:
SLIP_COST = 15


class Mark(NamedTuple):
    """Shares of the squad, after so many episodes."""

    episode: int
    on_best: float  # With lives left, and holding the best route.
    alive: float


def is_small(level: Scenario) -> bool:
    return level.world.states * (SLIP_COST if level.world.slip else 1) <= SMALL_WORLD


def marked_episodes(level: Scenario) -> list[int]:
    """Fixed, so that nothing read from the marks depends on how a run was cut."""
    episodes = level.rules.episodes
    stride = -(-episodes // (MARKS if is_small(level) else MARKS_IF_LARGE))
    return [*range(stride, episodes, stride), episodes]


def mark_of(level: Scenario, squad: Squad, work: Work | None = None) -> Mark:
    """A player who steers needs to know of the best route that there now is, and not the last."""
    now = squad.episode if level.rules.steered else level.rules.episodes
    optimal = judge.best_after(level, now).are_optimal(squad.policies, level.tolerance, work)
    alive = judge.alive(level, squad)
    return Mark(squad.episode, float((optimal & alive).mean()), float(alive.mean()))


def measures_of(level: Scenario, squad: Squad, marks: Sequence[Mark]) -> dict[str, int]:
    """Of a squad that has won."""
    rules, settings = level.rules, squad.settings
    found = {}
    if placed := {"sparks", "calm"} & set(rules.knobs):
        found["pieces"] = sum(used(piece, settings, rules.episodes) for piece in placed)
    if "lantern" in rules.knobs:
        found["light"] = used("lantern", settings, rules.episodes)
    short = [n for n, mark in enumerate(marks[:-1]) if mark.on_best < judge.STAR_SHARES[-1]]
    learned = marks[short[-1] + 1 if short else 0].episode
    return found | {"falls": round(float(squad.falls.mean())), "learned": learned}


def measures(level: Scenario, settings: Settings) -> dict[str, int]:
    """Empty unless the try earns three stars."""
    if judge.attempt(level, settings, work=Work(1).part()).stars < judge.PASS:
        return {}
    squad = Squad(level.world, settings, judge.SQUAD_SIZE, level.rules.seed)
    marks = [mark_of(level, squad.run(stop)) for stop in marked_episodes(level)]
    return measures_of(level, squad, marks)
