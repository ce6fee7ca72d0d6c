"""Making a fair level out of a player's world, or saying why there is none."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from qgame.core import fairness, sliders, steering, wording
from qgame.core.fairness import Curve
from qgame.core.judge import SQUAD_SIZE
from qgame.core.knobs import KNOBS
from qgame.core.limits import InputError, check_choice
from qgame.core.routes import obstacle, steps_to_goal
from qgame.core.scenario import EPSILON_KNOBS, Challenge, Scenario
from qgame.core.settings import Schedule, Settings
from qgame.core.survey import (
    HOPELESS,
    Budget,
    Sighting,
    Tuned,
    judging_cost,
    most_episodes,
)
from qgame.core.work import Work

# Of two knobs, the earlier one here is searched along its whole travel.
MAKEABLE = ("schedule", "decay", "epsilon", "gamma", "initial_q", "alpha")
MOST_KNOBS = 2
EFFORT = 380e6  # In steps, for a world of up to 100 cells,
MOST_EFFORT = 4 * EFFORT  # and in proportion above that.
LOOSE_TOLERANCE = 0.05
STEERING = steering.Wish(window=2.5, least_window=1.75, shortest=10, longest=60, fastest_pace=100)


@dataclass(frozen=True)
class Made:
    """With no level, `curve` is the share that learned the best route, in the best search."""

    level: Scenario | None
    curve: Curve | None
    advice: str


def make(scenario: Scenario, knobs: tuple[str, ...], brief: str, work: Work) -> Made:
    """A level on the map of `scenario` that passes `fairness.check`, with these knobs."""
    knobs = _in_order(knobs)
    rules = Challenge(1, knobs)
    budget = Budget(work, min(MOST_EFFORT, EFFORT * max(1, scenario.world.size / 100)))
    if judging_cost(scenario.world) * SQUAD_SIZE * sliders.CHECK_TRIES * 4 > budget.steps:
        return Made(None, None, wording.TOO_BIG)
    if scenario.challenge:
        scenario = replace(scenario, settings=scenario.solved)
    base = _base(scenario, rules)
    if why := obstacle(base.world, base.judge_gamma) or _late_door(base):
        return Made(None, None, why)

    sightings: list[Sighting] = []
    for draft in dict.fromkeys(_drafts(base)):
        sighting = (steering if rules.steered else sliders).scout(draft, budget)
        sightings.append(sighting)
        if sighting.promising and (tuned := _tune(sighting, budget)):
            tuned = replace(tuned, level=_unsettled(tuned.level, work))
            level = wording.explained(tuned, brief, work)
            work.report(1.0)
            return Made(level, tuned.curve, wording.summary(level, scenario))
    best = max(sightings, key=lambda seen: (seen.curve is not None, min(seen.peak, 0.95)))
    work.report(1.0)
    return Made(None, best.curve, wording.advice(best))


def _in_order(knobs: tuple[str, ...]) -> tuple[str, ...]:
    for knob in knobs:
        check_choice("knob", knob, MAKEABLE, "knobs")
    if not 1 <= len(knobs) <= MOST_KNOBS or len(set(knobs)) < len(knobs):
        raise InputError("choose one knob, or two different ones", "knobs")
    return tuple(sorted(knobs, key=MAKEABLE.index))


def _base(scenario: Scenario, rules: Challenge) -> Scenario:
    """The player's world as a level with no marks, and with no setting that would mask a knob."""
    world, settings, knobs = scenario.world, scenario.settings, rules.knobs
    gamma = scenario.judge_gamma
    if "gamma" in knobs:
        gamma = max(gamma, rules.judge_gamma)
    settings = replace(settings, gamma=gamma, schedule=None)
    if knobs[0] == "decay":
        settings = replace(settings, epsilon=1.0)
    elif rules.about_epsilon:
        settings = replace(settings, decay=1.0)
    # Long episodes cost effort, and are dull to watch.
    enough = max(60, round(6 * (steps_to_goal(world) or 0) * (1 + 2 * world.slip), -1))
    world = replace(world, max_steps=min(world.max_steps, int(enough)))
    rules = replace(rules, judge_gamma=gamma, tolerance=scenario.tolerance)
    return replace(scenario, world=world, settings=settings, challenge=rules)


def _late_door(base: Scenario) -> str | None:
    last, most = max(base.world.door_changes, default=0), most_episodes(base)
    if last and last + sliders.FEWEST_EPISODES > most:
        return (
            f"A door moves at episode {last:,}, but a level here can have at most "
            f"{most:,} episodes. Make it move sooner."
        )
    return None


def _drafts(base: Scenario) -> Iterator[Scenario]:
    """The settings to search under: the player's own, and then others that often help."""
    rules = base.rules
    tolerances = [rules.tolerance]
    if base.world.slip and rules.tolerance is None:
        tolerances.append(LOOSE_TOLERANCE)
    for change in _changes(base):
        settings = replace(base.settings, **change)
        for knob in rules.knobs[1:]:
            on_slider = KNOBS[knob].value(KNOBS[knob].travel(getattr(settings, knob)))
            settings = _with(settings, knob, on_slider)
        for tolerance in tolerances:
            yield replace(base, settings=settings, challenge=replace(rules, tolerance=tolerance))


def _changes(base: Scenario) -> Iterator[dict[str, Any]]:
    knob, *others = base.rules.knobs
    slippery = bool(base.world.slip)
    rates = (
        [{}]
        if knob == "alpha"
        else [{}, {"alpha": 0.2}, {"alpha": 0.1} if slippery else {"alpha": 1.0}]
    )
    ways: list[dict[str, Any]] = [{}]
    if knob == "schedule":
        ways = [{"schedule": opening} for opening in _openings(base)]
    elif knob == "decay":
        ways += [{"epsilon": 0.5}]
    elif knob not in EPSILON_KNOBS:
        ways += [{"epsilon": epsilon, "decay": 1.0} for epsilon in (0.0, 0.3, 0.7)]
    if "initial_q" in others:
        ways += [way | {"initial_q": -1.0} for way in ways]
    if knob == "gamma":
        ways += [{"epsilon": 0.1, "decay": 1.0, "initial_q": 1.0}]
    for rate in rates:
        for way in ways:
            yield rate | way


def _openings(base: Scenario) -> Iterator[Schedule]:
    """Schedules up to the start of the last burst."""
    door = max(base.world.door_changes, default=0)
    for throttle in (1.0, 0.5):
        yield ((door, throttle),)
        if door >= 60:
            yield ((0, throttle), (door // 4, 0.0), (door, throttle))


def _tune(sighting: Sighting, budget: Budget) -> Tuned | None:
    draft = sighting.draft
    if draft.rules.steered:
        return steering.tune(draft, draft.settings.schedule or (), STEERING, budget)
    return sliders.tune(sighting, budget)


def _unsettled(level: Scenario, work: Work) -> Scenario:
    """The level with its second knob moved to an end at which the solution fails, if there is one."""
    for knob in level.rules.knobs[1:]:
        for end in (KNOBS[knob].value(0), KNOBS[knob].value(1)):
            tries = [_with(one, knob, end) for one in (level.solved, fairness.starting(level))]
            if max(fairness.shares(level, tries, work)) < HOPELESS:
                return replace(level, settings=_with(level.settings, knob, end))
    return level


def _with(settings: Settings, knob: str, value: Any) -> Settings:
    return replace(settings, **{knob: value})
