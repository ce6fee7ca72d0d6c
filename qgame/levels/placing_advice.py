"""What to change after a try with pieces that did not teach the best route."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from qgame.learning.exploration import REACH, is_ever_random, lantern_places, light_used, shines_on
from qgame.learning.scenario import Scenario
from qgame.learning.settings import Settings
from qgame.levels import judge
from qgame.levels.careless import stock_of
from qgame.levels.forks import Astray
from qgame.levels.judge import Verdict
from qgame.levels.marks import MOSTLY, TRODDEN, Marked, by_a_trap, usual_cells
from qgame.levels.tips import Advice, Tip
from qgame.levels.trial import Trial
from qgame.solving.routes import Route, optimal_route
from qgame.world.flow import Flow, flow_of
from qgame.world.tiles import Event
from qgame.world.world import Place

NOTICEABLE = 1e-6
FAR_FROM_A_DOOR = 3  # Steps.
NEARLY = 0.25
WASTED_LIGHT = 0.25


def on_placing(
    trial: Trial,
    verdict: Verdict,
    astray: Astray,
    marks: Marked,
    late: Flow,
    routes: Sequence[Route],
) -> Advice:
    level, settings, world = trial.level, trial.settings, trial.level.world
    unplaced = [piece for piece in level.rules.pieces if not settings.places[piece]]
    if len(unplaced) == len(level.rules.pieces):
        return Advice(Tip.PLACE_SOME, unplaced[0])
    if trial.squad.timeouts.mean() > MOSTLY * level.rules.episodes:
        return Advice(Tip.OUT_OF_TIME)
    if (spare := _harmful_spark(trial)) is not None:
        return Advice(Tip.SPARE_SPARKS, "sparks", spare)
    wrong = astray.fork
    weak = wrong.cell if wrong else None
    if wrong and wrong.taken.back and world.place(wrong.cell) in settings.calm:
        return Advice(Tip.PAD_POINTS_BACK, "", wrong.cell)
    if verdict.optimal.mean() >= NEARLY:
        if "lantern" in level.rules.knobs:
            return Advice(Tip.NEARLY_THERE, "lantern", _lit_late_or_never(level, settings))
        if weak is None:
            return Advice(Tip.NEARLY_THERE)
        if world.place(weak) in set(level.solved.calm) - set(settings.calm):
            return Advice(Tip.NEARLY_THERE, "", weak)
        by_luck = (
            settings.epsilon and not settings.learner.on_policy and weak in usual_cells(routes)
        )
        by_luck = by_luck and world.place(weak) not in (*settings.calm, *level.solved.sparks)
        tip = Tip.RARE_CHANCE if by_luck else Tip.NEARLY_THERE
        return Advice(tip, "", weak, _can_stay_dark(trial, weak))
    if settings.learner.on_policy and (put_off := _put_off(trial, routes)):
        return put_off
    if "lantern" in level.rules.knobs and (
        light := light_used(settings.lantern, level.rules.episodes)
    ):
        wanted = min((move[0] for move in level.solved.lantern), default=0)
        shut_until = min((at for at in world.door_changes if at <= wanted), default=0)
        if light_used(settings.lantern, shut_until) > WASTED_LIGHT * light:
            return Advice(Tip.EARLY_LIGHT, "lantern")
        if (early := _lit_too_soon(level, settings)) is not None:
            return Advice(Tip.LIT_TOO_SOON, "lantern", early)
        places = lantern_places(settings.lantern, 0, level.rules.episodes).tolist()
        row, column = Counter(tuple(p) for p in places if p[0] >= 0).most_common(1)[0][0]
        walked = map(world.place, np.flatnonzero(late.departures >= TRODDEN).tolist())
        if not any(shines_on((row, column), place) for place in walked):
            return Advice(Tip.IDLE_LIGHT, "lantern", world.cell((row, column)))
    arrive = sum(route.ending == Event.GOAL for route in routes) > MOSTLY * len(routes)
    if arrive and (door := _door_to_wait_for(trial)) is not None:
        return Advice(Tip.TOO_EARLY, "", door)
    if settings.sparks and len(marks.idle) == len(settings.sparks):
        return Advice(Tip.IDLE_SPARKS, "sparks")

    # The cells of the best route that the squad's own route misses, in order.
    best, usual = optimal_route(judge.best_at_the_end(level)).cells, usual_cells(routes)
    fork = next((n for n, cell in enumerate(best) if cell not in usual), len(best))
    if (
        fork < len(best)
        and world.place(best[fork - 1]) in settings.calm
        and "calm" in level.rules.knobs
    ):
        return Advice(Tip.PAD_IN_THE_WAY, "calm", best[fork - 1])
    if (strange := _known_with_other_keys(trial, routes, late)) is not None:
        return Advice(Tip.OTHER_KEYS, "", strange)
    on_sweets = sum(route.ending == Event.BAIT for route in routes) > len(routes) / 2
    if on_sweets and settings.learner.on_policy:
        return Advice(Tip.NEW_BAIT)
    if on_the_way := [cell for cell in marks.turned_back if cell in best]:
        cell = on_the_way[0]
        return Advice(Tip.TURNED_BACK, level.rules.pieces[0], cell, _can_stay_dark(trial, cell))
    if trial.improved:
        if on_sweets:
            aside = {p for p in level.solved.sparks if world.cell(p) not in best}
            untried = aside and not aside & set(settings.sparks) and not level.solved.lantern
            return Advice(Tip.BAIT_ON_THE_WAY if untried else Tip.NEW_BAIT)
        if weak is not None:
            return Advice(Tip.MORE_TO_FIND, "", weak)
    # A random step off a spark on their own route is not yet a step along the better one.
    beyond = best[fork : fork + 2]
    tried = all(late.departures[cell] >= TRODDEN for cell in beyond)
    return Advice(Tip.NOT_LEARNED if tried else Tip.LOOK_ELSEWHERE)


def _put_off(trial: Trial, routes: Sequence[Route]) -> Advice | None:
    """For a learner that counts its own random moves: what puts it off, or should."""
    world, settings, usual = trial.level.world, trial.settings, usual_cells(routes)
    best = optimal_route(judge.best_at_the_end(trial.level)).cells[:-1]
    missed = [world.place(cell) for cell in best if cell not in usual]
    endings = Counter(route.ending for route in routes)
    if endings[Event.GOAL] + endings[Event.BAIT] < len(routes) / 2:
        for place in reversed(missed):
            if is_ever_random(settings, place) and by_a_trap(world, place):
                return Advice(Tip.STILL_AFRAID, "", world.cell(place))
    if endings[Event.BAIT] > len(routes) / 2:
        crossed = [cell for cell in map(world.cell, settings.sparks) if cell in usual - set(best)]
        if crossed and world.patrols:
            return Advice(Tip.DODGED, "", crossed[0])
    trail = [place for place in missed if place in settings.sparks]
    if len(trail) > 1 and endings[Event.GOAL] > MOSTLY * len(routes):
        return Advice(Tip.SLOW_TRAIL, "sparks", world.cell(trail[-1]))
    risky = [place for place in missed if place not in settings.calm and by_a_trap(world, place)]
    if settings.epsilon and risky and endings[Event.GOAL] > MOSTLY * len(routes):
        return Advice(Tip.SHUNS_RISK, "", world.cell(risky[0]))
    long_way = {world.place(cell) for cell in usual - set(best)} - set(settings.sparks)
    scares = [place for place in trial.level.solved.sparks if by_a_trap(world, place)]
    if long_way.intersection(scares) and endings[Event.GOAL] > MOSTLY * len(routes):
        return Advice(Tip.CONTENT)
    return None


def _can_stay_dark(trial: Trial, cell: int) -> bool:
    """Whether the solution has no spark on a cell, and the player could not safely add one."""
    level, world = trial.level, trial.level.world
    if not level.solved.sparks or world.place(cell) in level.solved.sparks:
        return False
    spent = len(trial.settings.sparks) >= stock_of(level, "sparks")
    return spent or by_a_trap(world, world.place(cell))


def _harmful_spark(trial: Trial) -> int | None:
    """The busiest extra spark, of a try that is the solution and more."""
    settings, solved = trial.settings, trial.level.solved
    extra = sorted(map(trial.level.world.cell, set(settings.sparks) - set(solved.sparks)))
    complete = solved.sparks and set(solved.sparks) <= set(settings.sparks)
    if not (extra and complete and replace(settings, sparks=solved.sparks) == solved):
        return None
    departures = flow_of(trial.level.world, trial.squad.traffic).departures
    return max(extra, key=departures.__getitem__)


def _door_to_wait_for(trial: Trial) -> int | None:
    """The best route's door, if the solution sparks the squad's road on both sides of it."""
    level, world = trial.level, trial.level.world
    best = optimal_route(judge.best_at_the_end(level)).cells
    doors = [n for n, cell in enumerate(best) if world.tile(cell).opens_at]
    if level.rules.knobs != ("sparks",) or len(doors) != 1 or not level.solved.sparks:
        return None
    approach = best[: max(0, doors[0] - FAR_FROM_A_DOOR)]
    sparks = {world.cell(place) for place in level.solved.sparks}
    around = bool(sparks & set(approach)) and bool(sparks - set(best))
    only_delays = around and sparks.isdisjoint(best[doors[0] :])
    return best[doors[0]] if only_delays else None


def _known_with_other_keys(trial: Trial, routes: Sequence[Route], late: Flow) -> int | None:
    """Where a shortcut that they have walked meets their road, with keys that they never hold."""
    world, usual = trial.level.world, usual_cells(routes)
    walked = {world.decode(state)[:2] for route in routes for state in route.states}
    best = [world.decode(s) for s in optimal_route(judge.best_at_the_end(trial.level)).states]
    for before, state in pairwise(best):
        if state.cell in usual and state[:2] not in walked:
            reached = before.cell not in usual and late.departures[before.cell] >= TRODDEN
            return state.cell if reached else None
    return None


def _lit_late_or_never(level: Scenario, settings: Settings) -> int | None:
    """The first stop of the solution's lantern that the player's missed, or made after the next."""
    wanted = list(dict.fromkeys(level.solved.places["lantern"]))
    first_lit: dict[Place, int] = {}
    for at, *centre in (move for move in settings.lantern if len(move) > 1):
        gaps = {place: np.abs(np.subtract(place, centre)).max() for place in reversed(wanted)}
        if gaps and gaps[nearest := min(gaps, key=gaps.__getitem__)] <= REACH:
            first_lit.setdefault(nearest, at)
    times = [first_lit.get(place, np.inf) for place in wanted]
    for place, time, following in zip(wanted, times, [*times[1:], np.inf], strict=False):
        if time == np.inf or time > following:
            return level.world.cell(place)
    return None


def _lit_too_soon(level: Scenario, settings: Settings) -> int | None:
    """Where the lantern first stood near a place that the solution lights only after a door."""
    places = lantern_places(settings.lantern, 0, level.rules.episodes)
    for at, *wanted in (move for move in level.solved.lantern if len(move) > 1):
        door = max((change for change in level.world.door_changes if change <= at), default=0)
        near = np.flatnonzero((places[:, 0] >= 0) & (np.abs(places - wanted).max(axis=1) <= 1))
        if len(near) and (near < door).mean() > MOSTLY:
            return level.world.cell(tuple(places[near[0]].tolist()))
    return None
