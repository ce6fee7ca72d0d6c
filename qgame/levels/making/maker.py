"""Making a fair level out of a player's world, or saying why there is none."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from qgame.base.cancellable import Work
from qgame.base.limits import InputError, check_choice
from qgame.learning.challenge import EPSILON_KNOBS, Challenge
from qgame.learning.scenario import Scenario
from qgame.learning.settings import KNOBS, PIECES, Schedule
from qgame.learning.squad import bytes_per_agent
from qgame.levels import fairness
from qgame.levels.careless import held
from qgame.levels.judge import SQUAD_SIZE, THREE_STARS
from qgame.levels.making import placing_search, slider_search, steering_search
from qgame.levels.making.budget import Budget, judging_cost
from qgame.levels.making.pass_marks import HOPELESS, Sighting, Survey, Tuned, most_episodes
from qgame.levels.making.placing_search import NoPlacing, Placed
from qgame.levels.success_curves import Curve, shares
from qgame.solving.obstacles import Obstacle, obstacle
from qgame.solving.routes import optimal_route, steps_to_goal
from qgame.solving.solver import solve
from qgame.world.tiles import Event
from qgame.world.world import FINAL

# Of two knobs, the earlier one here is searched along its whole travel.
MAKEABLE = (*PIECES, "schedule", "decay", "epsilon", "gamma", "initial_q", "alpha")
MOST_KNOBS = 2
EFFORT = 350e6  # In steps, for a world of up to 100 cells,
MOST_EFFORT = 4 * EFFORT  # and in proportion above that.
PLACING_EFFORT = 6 * EFFORT  # A check of a placing level tries far more.
MOST_BYTES = 1 << 28
LOOSE_TOLERANCE = 0.05


@dataclass(frozen=True)
class TooBig:
    scenario: Scenario


@dataclass(frozen=True)
class BaitIsBest:
    gamma: float


@dataclass(frozen=True)
class LateDoor:
    moves_at: int
    most_episodes: int


@dataclass(frozen=True)
class NearMiss:
    """The best that the search saw, as shares of a full squad that learned the best route."""

    sighting: Sighting
    curve: Curve
    ends: tuple[float, ...]  # With ε held at 0 and at 1 on an ε level, and between for a decay.


Found = Tuned | Placed | NoPlacing | Obstacle | TooBig | BaitIsBest | LateDoor | NearMiss


def search(scenario: Scenario, knobs: tuple[str, ...], work: Work) -> Found:
    """A level on the map of `scenario` that passes `fairness.check`, or why there is none."""
    knobs = _in_order(knobs)
    rules = Challenge(1, knobs)
    effort = min(MOST_EFFORT, EFFORT * max(1, scenario.world.size / 100))
    budget = Budget(work, PLACING_EFFORT if rules.pieces else effort)
    judging = judging_cost(scenario.world) * SQUAD_SIZE * slider_search.CHECK_TRIES
    squads = 1 if rules.pieces else slider_search.POINTS
    memory = bytes_per_agent(scenario.world, scenario.settings) * SQUAD_SIZE * squads
    if judging > budget.left / 4 or memory > MOST_BYTES:
        return TooBig(scenario)
    if scenario.challenge:
        scenario = replace(scenario, settings=scenario.solved)
    base = _base(scenario, rules)
    if why_not := obstacle(base.world, base.judge_gamma) or _pointless(base):
        return why_not
    if rules.pieces:
        return placing_search.search(base, scenario.settings, budget) or TooBig(base)
    found = _search(base, budget)
    if isinstance(found, NearMiss) and rules.about_epsilon:
        budget.left, budget.least_mark = effort, -math.inf
        return second if isinstance(second := _search(base, budget), Tuned) else found
    return found


def _search(base: Scenario, budget: Budget) -> Found:
    sightings: list[Sighting] = []
    for draft in dict.fromkeys(_drafts(base)):
        sighting = (steering_search if base.rules.steered else slider_search).scout(draft, budget)
        if not sighting.tries:
            break
        sightings.append(sighting)
        if sighting.promising and (tuned := _tune(sighting, budget)):
            return replace(tuned, level=_unsettled(tuned.level, budget.work))
    if not sightings:
        return TooBig(base)

    # The scout's squads are too small to quote. It has shown that this look is affordable.
    budget.left = MOST_EFFORT
    best = max(sightings, key=lambda seen: min(seen.peak, THREE_STARS))
    learned = Survey(best.draft, best.tries, budget).play_to(best.episodes).learned.tolist()
    curve = Curve(base.rules.knobs[0], best.values, tuple(learned[: len(best.values)]))
    return NearMiss(best, curve, tuple(learned[len(best.values) :]))


def go_together(one: str, other: str) -> bool:
    pair = {one, other}
    if pair & set(PIECES):
        return pair == {"calm", "epsilon"}
    return not ("schedule" in pair and pair < set(EPSILON_KNOBS))


def _in_order(knobs: tuple[str, ...]) -> tuple[str, ...]:
    for knob in knobs:
        check_choice("knob", knob, MAKEABLE, "knobs")
    if not 1 <= len(knobs) <= MOST_KNOBS or len(set(knobs)) < len(knobs):
        raise InputError("choose one knob, or two different ones", "knobs")
    if len(knobs) > 1 and set(knobs) & set(PIECES) and not go_together(*knobs):
        raise InputError("choose sparks alone, the lantern alone, or calm with epsilon", "knobs")
    if "calm" in knobs:
        return ("calm", "epsilon")
    return tuple(sorted(knobs, key=MAKEABLE.index))


def _base(scenario: Scenario, rules: Challenge) -> Scenario:
    """The player's world as a level with no marks, and with no setting that would mask a knob."""
    world, settings, knobs = scenario.world, scenario.settings, rules.knobs
    gamma = scenario.judge_gamma
    if "gamma" in knobs:
        gamma = max(gamma, rules.judge_gamma)
    settings = replace(settings, gamma=gamma, schedule=None)
    if rules.pieces or rules.about_epsilon:
        settings = replace(settings, exploration="epsilon")
    if rules.pieces:
        settings = replace(held(settings, 0.0), sparks=(), calm=(), lantern=())
    elif knobs[0] == "decay":
        settings = replace(settings, epsilon=1.0)
    elif rules.about_epsilon:
        settings = replace(settings, decay=1.0)
    # Long episodes cost effort, and are dull to watch.
    phases = (FINAL, 0) if rules.pieces else (FINAL,)
    steps = max(steps_to_goal(world, episode) or 0 for episode in phases)
    enough = max(60, round(6 * steps * (1 + 2 * world.slip), -1))
    world = replace(world, max_steps=min(world.max_steps, int(enough)))
    rules = replace(rules, judge_gamma=gamma, tolerance=scenario.tolerance)
    return replace(scenario, world=world, settings=settings, challenge=rules)


def _pointless(base: Scenario) -> LateDoor | BaitIsBest | None:
    """Why no search could help, in a world that can be won."""
    world, most = base.world, most_episodes(base)
    last = world.last_door_change
    if last and last + slider_search.FEWEST_EPISODES > most:
        return LateDoor(last, most)
    best = solve(world, base.judge_gamma)
    if optimal_route(best).ending == Event.BAIT:
        return BaitIsBest(base.judge_gamma)
    return None


def _drafts(base: Scenario) -> Iterator[Scenario]:
    """The settings to search under: the player's own, and then others that often help."""
    rules = base.rules
    tolerances = [rules.tolerance]
    if base.world.slip and rules.tolerance is None:
        tolerances.append(LOOSE_TOLERANCE)
    for change in _changes(base):
        settings = replace(base.settings, **change)
        # A second knob is not searched: its value here goes into the solution.
        second = {knob: _on_slider(knob, getattr(settings, knob)) for knob in rules.knobs[1:]}
        for tolerance in tolerances:
            challenge = replace(rules, tolerance=tolerance, solution=tuple(second.items()))
            yield replace(base, settings=replace(settings, **second), challenge=challenge)


def _on_slider(knob: str, value: float) -> Any:
    return KNOBS[knob].value(KNOBS[knob].travel(value))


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
    door = base.world.last_door_change
    for throttle in (1.0, 0.5):
        yield ((door, throttle),)
        if door >= 60:
            yield ((0, throttle), (door // 4, 0.0), (door, throttle))


def _tune(sighting: Sighting, budget: Budget) -> Tuned | None:
    draft = sighting.draft
    if draft.rules.steered:
        return steering_search.tune(draft, draft.settings.schedule or (), budget)
    return slider_search.tune(sighting, budget)


def _unsettled(level: Scenario, work: Work) -> Scenario:
    """Start a second knob at an end where the solution fails, so that it must be moved too."""
    for knob in level.rules.knobs[1:]:
        for end in (KNOBS[knob].value(0), KNOBS[knob].value(1)):
            tries = [one.with_value(knob, end) for one in (level.solved, fairness.starting(level))]
            if max(shares(level, tries, work)) < HOPELESS:
                return replace(level, settings=level.settings.with_value(knob, end))
    return level
