"""Judging many tries quickly: most are hopeless, and a few agents are enough to show it."""

from collections.abc import Iterable
from functools import cache
from math import comb

from qgame.base.cancellable import Work
from qgame.learning.scenario import Scenario
from qgame.learning.settings import Settings
from qgame.learning.squad import Squad
from qgame.levels.judge import SQUAD_SIZE, alive, attempt, judge

SCREENS = (8, 32)  # The first so many agents of the squad.
RISK = 0.005  # That one screen drops a try which would just have passed.
LOOKS = 4  # At the lives, during a run.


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
    for size in (*SCREENS, SQUAD_SIZE):
        squad = Squad(level.world, settings, size - first, rules.seed, first=first)
        fewest = _fewest(size, needed) if size in SCREENS else 0
        for look in range(1, LOOKS + 1):
            squad.run(rules.episodes * look // LOOKS, work)
            if passed + alive(level, squad).sum() < fewest:
                return passed / size
        passed, first = passed + int(judge(level, squad, work).passed.sum()), size
        if passed < fewest:
            break
    return passed / first


def reaches(level: Scenario, settings: Settings, needed: float, work: Work) -> bool:
    return screened_share(level, settings, needed, work) >= needed


def best_of(
    level: Scenario, tries: Iterable[Settings], needed: float, work: Work
) -> tuple[float, Settings | None]:
    """The first try that reaches `needed`, or else the most promising, with the judge's share."""
    top, best = -1.0, None
    for settings in dict.fromkeys(tries):
        if (share := screened_share(level, settings, needed, work)) > top:
            top, best = share, settings
        if share >= needed:
            return share, settings
    return (attempt(level, best, work=work.part()).share if best else 0.0), best
