"""Judging many tries quickly: most are hopeless, and a few agents are enough to show it."""

from collections.abc import Iterable
from functools import cache
from math import comb

from qgame.base.cancellable import Work
from qgame.learning.scenario import Scenario
from qgame.learning.settings import Settings
from qgame.learning.squad import Squad
from qgame.levels.judge import SQUAD_SIZE, alive, judge

SCREENS = (4, 8, 32)  # The first so many agents of the squad.
RISK = 0.005  # That one screen drops a try which would just have passed.
LOOKS = (0.15, 0.4, 0.7, 1.0)  # At the lives, as shares of the run.


@cache
def _fewest(agents: int, needed: float) -> int:
    """With fewer successes than this among so many agents, a try is dropped."""
    tail = 0.0
    for passed in range(agents):
        tail += comb(agents, passed) * needed**passed * (1 - needed) ** (agents - passed)
        if tail > RISK:
            return passed
    return agents


def screened_share(level: Scenario, settings: Settings, needed: float, work: Work) -> float:
    """The judge's share if it may reach `needed`, and otherwise an estimate that is below it."""
    rules, passed, first = level.rules, 0, 0
    for size in (*(size for size in SCREENS if _fewest(size, needed)), SQUAD_SIZE):
        squad = Squad(level.world, settings, size - first, rules.seed, first=first)
        fewest = _fewest(size, needed) if size in SCREENS else 1
        for look in LOOKS:
            squad.run(round(rules.episodes * look), work)
            if passed + alive(level, squad).sum() < fewest:
                return passed / size
        passed, first = passed + int(judge(level, squad, work).passed.sum()), size
        if passed < fewest:
            break
    return passed / first


def share(level: Scenario, settings: Settings, work: Work) -> float:
    """The judge's share. The run stops once nobody has lives left."""
    return screened_share(level, settings, 0.0, work)


def reaches(level: Scenario, settings: Settings, needed: float, work: Work) -> bool:
    return screened_share(level, settings, needed, work) >= needed


def best_of(
    level: Scenario, tries: Iterable[Settings], needed: float, work: Work
) -> tuple[float, Settings | None]:
    """The first try that reaches `needed`, or else the most promising, with the judge's share."""
    top, best = -1.0, None
    for settings in dict.fromkeys(tries):
        if (found := screened_share(level, settings, needed, work)) > top:
            top, best = found, settings
        if found >= needed:
            return found, settings
    return (share(level, best, work) if best else 0.0), best
