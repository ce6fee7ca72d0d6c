"""What to change after a failed try, and the cells that show why."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from qgame.learning.exploration import epsilons, lantern_places, light_used
from qgame.learning.scenario import Scenario
from qgame.learning.settings import FADING_KEYS, KNOBS, Settings
from qgame.levels import judge
from qgame.levels.judge import Verdict
from qgame.levels.trial import Trial
from qgame.solving.routes import Route, optimal_route
from qgame.world.flow import Flow, flow_of
from qgame.world.states import space_of
from qgame.world.tiles import Event
from qgame.world.world import Place, World

NOTICEABLE = 1e-6
TRODDEN = 1.5  # Visits an agent, once the squad has found its feet.
MOSTLY = 0.7
MOST_MARKS = 3
NEARLY = 0.25
WASTED_LIGHT = 0.25


class Tip(Enum):
    TOO_LOW = auto()
    TOO_HIGH = auto()
    EXPLORE_MORE = auto()
    EXPLORE_LESS = auto()
    MISTIMED = auto()
    OTHER_LEARNER = auto()
    PLACE_SOME = auto()
    SPARK_BY_DANGER = auto()
    LIGHT_BY_DANGER = auto()
    UNGUARDED = auto()
    TOO_MUCH_RISK = auto()
    STRAYED_INTO_DANGER = auto()
    OLD_ROAD_COSTS = auto()
    IDLE_SPARKS = auto()
    EARLY_LIGHT = auto()
    LIT_TOO_SOON = auto()
    IDLE_LIGHT = auto()
    PAD_IN_THE_WAY = auto()
    TURNED_BACK = auto()
    OUT_OF_TIME = auto()
    LOOK_ELSEWHERE = auto()
    MORE_TO_FIND = auto()
    NEARLY_THERE = auto()
    NOT_LEARNED = auto()


@dataclass(frozen=True)
class Advice:
    tip: Tip
    key: str = ""  # The knob that it is about.
    cell: int | None = None  # The board points at it.


@dataclass(frozen=True)
class Marked:
    turned_back: tuple[int, ...]  # Cells that explorers reached, only to go back the way they came.
    idle: tuple[Place, ...]  # Sparks that hardly anyone stepped on.


def extra_exploring(level: Scenario, settings: Settings) -> int:
    """The sign of the run's mean ε, less that of the level's solution. With no solution, 0."""
    if not level.rules.solution:
        return 0
    episodes = level.rules.episodes
    needed = epsilons(level.solved, 0, episodes).mean()
    extra = epsilons(settings, 0, episodes).mean() - needed
    return int(np.sign(extra)) if level.rules.about_epsilon and abs(extra) > NOTICEABLE else 0


def marked(level: Scenario, settings: Settings, late: Flow, routes: Sequence[Route]) -> Marked:
    """`late` is for each agent, since the squad found its feet."""
    world = level.world
    idle = tuple(p for p in settings.sparks if late.departures[world.cell(p)] < TRODDEN)
    if not any(settings.places.values()):
        return Marked((), idle)
    both_ways: dict[int, list[float]] = {}
    for link, count in late.to_and_fro.items():
        for cell in link:
            both_ways.setdefault(cell, []).append(count)
    leaving = np.zeros(world.size)
    for (cell, _), count in late.onward.items():
        leaving[cell] += count
    spared = _usual_cells(routes) | set(map(world.cell, settings.sparks))
    tips = {
        cell: max(counts)
        for cell, counts in both_ways.items()
        if cell not in spared
        and max(counts) >= max(TRODDEN, MOSTLY * (sum(counts) + leaving[cell]))
        and _leads_on(world, cell, level.rules.episodes - 1)
    }
    return Marked(tuple(sorted(tips, key=tips.__getitem__, reverse=True)[:MOST_MARKS]), idle)


def advise(
    trial: Trial,
    verdict: Verdict,
    marks: Marked,
    late: Flow,
    routes: Sequence[Route],
    by_lives: bool,
) -> Advice | None:
    level, settings = trial.level, trial.settings
    has_answer = bool(level.rules.solution)  # A pack may leave it out.
    if not level.rules.pieces:
        return _on_knobs(level, settings) if has_answer else None
    if by_lives:
        return _on_danger(trial, routes)
    if (
        has_answer
        and "epsilon" in level.rules.knobs
        and settings.epsilon < 0.6 * level.solved.epsilon
    ):
        return Advice(Tip.EXPLORE_MORE, "epsilon")
    if has_answer and settings.algorithm != level.solved.algorithm:
        return Advice(Tip.OTHER_LEARNER, "algorithm")
    return _on_placing(trial, verdict, marks, late, routes)


def _on_knobs(level: Scenario, tried: Settings) -> Advice | None:
    """The level's solution says which way is wrong."""
    solved = level.solved
    if level.rules.steered:
        levels = [epsilons(one, 0, level.rules.episodes) for one in (tried, solved)]
        extra, missing = (np.maximum(0, a - b).sum() for a, b in (levels, levels[::-1]))
        if min(extra, missing) > 0.4 * max(extra, missing):
            return Advice(Tip.MISTIMED, "schedule")
        return Advice(Tip.EXPLORE_LESS if extra > missing else Tip.EXPLORE_MORE, "schedule")
    if (tried.algorithm, tried.exploration) != (solved.algorithm, solved.exploration):
        return Advice(Tip.OTHER_LEARNER, "algorithm")
    gaps = {
        key: KNOBS[key].travel(getattr(tried, key)) - KNOBS[key].travel(value)
        for key, value in level.rules.solution
        if key in KNOBS
    }
    key = max(gaps, key=lambda knob: abs(gaps[knob]), default="")
    if not gaps.get(key):
        return None
    tips = (
        (Tip.EXPLORE_MORE, Tip.EXPLORE_LESS) if key in FADING_KEYS else (Tip.TOO_LOW, Tip.TOO_HIGH)
    )
    return Advice(tips[gaps[key] > 0], key)


def _on_danger(trial: Trial, routes: Sequence[Route]) -> Advice:
    """About the cell from which most fell."""
    level, settings, world = trial.level, trial.settings, trial.level.world
    cell = int(flow_of(world, trial.squad.traffic).falls_from.argmax())
    place, knobs = world.place(cell), level.rules.knobs
    solved = level.solved  # It may take that very risk, and then the fault is another.
    if place not in settings.calm:
        if place in settings.sparks and "sparks" in knobs and place not in solved.sparks:
            return Advice(Tip.SPARK_BY_DANGER, "sparks", cell)
        lit = any(_shines_on(centre, place) for centre in settings.places["lantern"])
        if lit and place not in solved.calm:
            return Advice(Tip.LIGHT_BY_DANGER, "lantern", cell)
        explores = (
            lit or place in settings.sparks or epsilons(settings, 0, level.rules.episodes).any()
        )
        if "epsilon" in knobs and place not in solved.calm and extra_exploring(level, settings) > 0:
            return Advice(Tip.TOO_MUCH_RISK, "epsilon", cell)
        if "calm" in knobs and explores and (place in solved.calm or not solved.calm):
            return Advice(Tip.UNGUARDED, "calm", cell)
    on_the_road = cell in _usual_cells(routes)
    return Advice(Tip.OLD_ROAD_COSTS if on_the_road else Tip.STRAYED_INTO_DANGER, "", cell)


def _on_placing(
    trial: Trial, verdict: Verdict, marks: Marked, late: Flow, routes: Sequence[Route]
) -> Advice:
    level, settings, world = trial.level, trial.settings, trial.level.world
    unplaced = [piece for piece in level.rules.pieces if not settings.places[piece]]
    if len(unplaced) == len(level.rules.pieces):
        return Advice(Tip.PLACE_SOME, unplaced[0])
    if trial.squad.timeouts.mean() > MOSTLY * level.rules.episodes:
        return Advice(Tip.OUT_OF_TIME)
    if verdict.optimal.mean() >= NEARLY:
        if "lantern" in level.rules.knobs:
            return Advice(Tip.NEARLY_THERE, "lantern")
        return Advice(Tip.NEARLY_THERE, "", _weak_link(trial, verdict))
    if "lantern" in level.rules.knobs and (
        light := light_used(settings.lantern, level.rules.episodes)
    ):
        wanted = min((move[0] for move in level.solved.lantern), default=0)
        shut_until = max((at for at in world.door_changes if at <= wanted), default=0)
        if light_used(settings.lantern, shut_until) > WASTED_LIGHT * light:
            return Advice(Tip.EARLY_LIGHT, "lantern")
        if (early := _lit_too_soon(level, settings)) is not None:
            return Advice(Tip.LIT_TOO_SOON, "lantern", early)
        places = lantern_places(settings.lantern, 0, level.rules.episodes).tolist()
        row, column = Counter(tuple(p) for p in places if p[0] >= 0).most_common(1)[0][0]
        walked = map(world.place, np.flatnonzero(late.departures >= TRODDEN).tolist())
        if not any(_shines_on((row, column), place) for place in walked):
            return Advice(Tip.IDLE_LIGHT, "lantern", world.cell((row, column)))
    if settings.sparks and len(marks.idle) == len(settings.sparks):
        return Advice(Tip.IDLE_SPARKS, "sparks")

    # The cells of the best route that the squad's own route misses, in order.
    best, usual = optimal_route(judge.best_at_the_end(level)).cells, _usual_cells(routes)
    fork = next((n for n, cell in enumerate(best) if cell not in usual), len(best))
    if (
        fork < len(best)
        and world.place(best[fork - 1]) in settings.calm
        and "calm" in level.rules.knobs
    ):
        return Advice(Tip.PAD_IN_THE_WAY, "calm", best[fork - 1])
    if on_the_way := [cell for cell in marks.turned_back if cell in best]:
        return Advice(Tip.TURNED_BACK, level.rules.pieces[0], on_the_way[0])
    if trial.improved:
        return Advice(Tip.MORE_TO_FIND)
    # A random step off a spark on their own route is not yet a step along the better one.
    beyond = best[fork : fork + 2]
    tried = all(late.departures[cell] >= TRODDEN for cell in beyond)
    return Advice(Tip.NOT_LEARNED if tried else Tip.LOOK_ELSEWHERE)


def _lit_too_soon(level: Scenario, settings: Settings) -> int | None:
    """Where the lantern first stood near a place that the solution lights only after a door."""
    places = lantern_places(settings.lantern, 0, level.rules.episodes)
    for at, *wanted in (move for move in level.solved.lantern if len(move) > 1):
        door = max((change for change in level.world.door_changes if change <= at), default=0)
        near = np.flatnonzero((places[:, 0] >= 0) & (np.abs(places - wanted).max(axis=1) <= 1))
        if len(near) and (near < door).mean() > MOSTLY:
            return level.world.cell(tuple(places[near[0]].tolist()))
    return None


def _weak_link(trial: Trial, verdict: Verdict) -> int | None:
    """The cell without a spark at which most of those that failed first leave the best route."""
    world, squad, solution = trial.level.world, trial.squad, judge.best_at_the_end(trial.level)
    sparked = set(map(world.cell, trial.settings.sparks))
    states = [s for s in optimal_route(solution).states[:-1] if s % world.size not in sparked]
    if not states:
        return None
    chosen = solution.q[states, squad.policies[:, states]]
    wrong = chosen < solution.q[states].max(axis=1) - NOTICEABLE
    wrong = (wrong & (squad.visits[:, states] > 0))[~verdict.optimal]
    firsts = wrong.argmax(axis=1)[wrong.any(axis=1)]
    return states[np.bincount(firsts).argmax()] % world.size if len(firsts) else None


def _usual_cells(routes: Sequence[Route]) -> set[int]:
    counts = Counter(cell for route in routes for cell in set(route.cells))
    return {cell for cell, count in counts.items() if count >= len(routes) / 2}


def _shines_on(centre: Place, place: Place) -> bool:
    return max(abs(centre[0] - place[0]), abs(centre[1] - place[1])) <= 1


def _leads_on(world: World, cell: int, episode: int) -> bool:
    """Whether it is more than a dead end."""
    outcomes = space_of(world, episode).outcomes[cell]
    safe = outcomes["entered"][outcomes["event"] != Event.FALL] % world.size
    return len(set(safe.tolist()) - {cell}) > 1
