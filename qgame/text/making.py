"""Making a level for a player: the search, with what it finds put into words."""

from dataclasses import dataclass, replace

from qgame.base.cancellable import Work
from qgame.learning.scenario import Scenario
from qgame.levels.making import maker
from qgame.levels.making.pass_marks import Tuned
from qgame.levels.making.placing_search import NoPlacing, Placed
from qgame.levels.success_curves import Curve
from qgame.text.made_levels import (
    explained,
    placing_explained,
    summary,
)
from qgame.text.no_level import advice, bait_is_best, late_door, placing_advice, too_big
from qgame.text.routes import obstacle_words


@dataclass(frozen=True)
class Made:
    """With no level, `curve` is the share that learned the best route, in the best search."""

    level: Scenario | None
    curve: Curve | None
    advice: str


def make(scenario: Scenario, knobs: tuple[str, ...], brief: str, work: Work) -> Made:
    """What the maker finds on this map, in words."""
    original = replace(scenario, settings=scenario.solved) if scenario.challenge else scenario
    match found := maker.search(scenario, knobs, work):
        case Tuned():
            level = explained(found, brief, work)
            made = Made(level, found.curve, summary(level, original))
        case Placed():
            level = placing_explained(found.level, brief, work)
            made = Made(level, None, summary(level, original))
        case NoPlacing():
            made = Made(None, None, placing_advice(found, original))
        case maker.NearMiss():
            made = Made(
                None, found.curve, advice(found.sighting, found.curve, found.ends, original)
            )
        case maker.TooBig():
            made = Made(None, None, too_big(found.scenario))
        case maker.BaitIsBest():
            made = Made(None, None, bait_is_best(found.gamma))
        case maker.LateDoor():
            made = Made(None, None, late_door(found.moves_at, found.most_episodes))
        case _:
            made = Made(None, None, obstacle_words(found))
    work.report(1.0)
    return made
