"""The rules of fairness that span levels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from qgame.base.cancellable import Work
from qgame.learning.scenario import Scenario
from qgame.levels.fairness import starting, traps_matter
from qgame.levels.faults import Fault, Rule
from qgame.levels.judge import THREE_STARS
from qgame.levels.screening import reaches
from qgame.levels.success_curves import knob_tries, slider_values

MOST_WAIVERS = 3
MOST_SLIDER_LEVELS = 6

Levels = Mapping[str, Scenario]


@dataclass(frozen=True)
class CampaignReport:
    epsilon_levels: int
    best_setting: tuple[str, Any]  # The one setting that earns three stars on the most ε levels,
    best_wins: int  # and on how many.
    slider_levels: tuple[str, ...]  # Of the campaign: won by one slider or one choice of learner.
    faults: tuple[Fault, ...]


def best_setting(levels: Sequence[Scenario], work: Work) -> tuple[int, tuple[str, Any]]:
    tried: dict[tuple[str, Any], dict[str, Any]] = {}
    for epsilon, decay in zip(slider_values("epsilon"), slider_values("decay"), strict=True):
        tried["epsilon", epsilon] = {"epsilon": epsilon, "decay": 1.0, "schedule": None}
        tried["decay", decay] = {"epsilon": 1.0, "decay": decay, "schedule": None}
    for level in levels:
        if level.rules.steered:
            schedule = level.solved.schedule
            tried["schedule", schedule] = {"schedule": schedule}

    def wins(change: dict[str, Any]) -> int:
        tries = ((level, replace(level.solved, **change)) for level in levels)
        return sum(reaches(*one, THREE_STARS, work.part()) for one in tries)

    return max(zip(work.map(wins, tried.values()), tried, strict=True), key=lambda pair: pair[0])


def won_by_one_knob(level: Scenario, work: Work) -> bool:
    tries = knob_tries(level, starting(level))
    return any(reaches(level, settings, THREE_STARS, work) for settings in tries)


def late_waivers(campaign: Levels) -> tuple[str, ...]:
    """The levels that let a recipe win, though they bring no new piece."""
    met: set[str] = set()
    late = []
    for name, level in campaign.items():
        if level.rules.waive == "recipes" and met >= set(level.rules.pieces):
            late.append(name)
        met |= set(level.rules.pieces)
    return tuple(late)


def check_campaign(campaign: Levels, drills: Levels, work: Work) -> CampaignReport:
    """The campaign is in order. Its first level is also counted among the drills."""
    practice = [*list(campaign.values())[:1], *drills.values()]
    about_epsilon = [lv for lv in practice if lv.rules.about_epsilon and not lv.rules.pieces]
    wins, best = best_setting(about_epsilon, work)
    waivers = sum(lv.rules.waive in ("zero", "one") for lv in {**campaign, **drills}.values())
    sliders = tuple(name for name, level in campaign.items() if won_by_one_knob(level, work))
    faults = []
    if wins > len(about_epsilon) / 3:
        faults.append(Fault(Rule.ONE_SETTING, wins, len(about_epsilon)))
    if waivers > MOST_WAIVERS:
        faults.append(Fault(Rule.MANY_WAIVERS, waivers, MOST_WAIVERS))
    if late := late_waivers(campaign):
        faults.append(Fault(Rule.LATE_WAIVER, names=late))
    if len(sliders) > MOST_SLIDER_LEVELS:
        faults.append(Fault(Rule.MANY_SLIDERS, len(sliders), MOST_SLIDER_LEVELS, sliders))
    if harmless := tuple(name for name, lv in campaign.items() if not traps_matter(lv, work)):
        faults.append(Fault(Rule.HARMLESS_TRAPS, names=harmless))
    return CampaignReport(len(about_epsilon), best, wins, sliders, tuple(faults))
