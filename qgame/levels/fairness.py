"""Whether a level is fair: winnable by skill, and not by doing nothing or by luck."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

from qgame.base.cancellable import Work
from qgame.learning.scenario import Scenario
from qgame.learning.settings import KNOBS, Settings
from qgame.learning.unused import in_training
from qgame.levels import careless
from qgame.levels.breaches import breaches
from qgame.levels.careless import held
from qgame.levels.faults import Fault, Rule
from qgame.levels.judge import ONE_STAR, THREE_STARS, attempt
from qgame.levels.screening import best_of, reaches, share
from qgame.levels.success_curves import knob_tries, shares, slider_values, success_curve
from qgame.levels.timing import acting_window
from qgame.world.tiles import Event, Kind, Tile

OTHER_SEEDS, SEEDS_NEEDED = 20, 19
NARROWEST, WIDEST, WIDEST_GENTLE = 0.08, 0.35, 0.5
LEAST_SECONDS = 1.5
CLEAR_LOSS = 0.35  # Far enough below a star that luck is not the cause.
PLACINGS, MOST_LUCK = 300, 0.02


@dataclass(frozen=True)
class Report:
    """Shares of the squad, except where named. A figure is None where its rule does not apply."""

    solution: float
    seeds_won: int
    start: float
    at_zero: float | None = None
    at_one: float | None = None
    window: float | None = None  # Of the slider's travel.
    best_fixed: float | None = None
    seconds: float | None = None  # The tightest window for acting.
    best_burst: float | None = None
    lucky: float | None = None  # Of random placings, those that earn a star.
    best_recipe: float | None = None
    faults: tuple[Fault, ...] = ()


def starting(level: Scenario) -> Settings:
    """The settings of a player who touches nothing. An untouched throttle is ε = 0."""
    if level.rules.steered and level.settings.schedule is None:
        return replace(level.settings, schedule=())
    return level.settings


def seeds_won(level: Scenario, work: Work) -> int:
    def wins(offset: int) -> bool:
        seed = (level.rules.seed + offset) % 2**64
        return attempt(level, level.solved, seed=seed, work=work.part()).share >= THREE_STARS

    return sum(work.map(wins, range(1, OTHER_SEEDS + 1)))


def check(level: Scenario, work: Work) -> Report:
    rules = level.rules
    solution, start = shares(level, [level.solved, starting(level)], work)
    report = Report(solution, seeds_won(level, work), start)
    report = replace(report, faults=tuple(_basic_faults(level, report)))
    parts = (
        (rules.about_epsilon and not rules.pieces, _check_ends),
        (rules.steered or rules.pieces, _check_fixed),
        ("decay" in rules.knobs and not rules.pieces, _check_decay),
        (rules.pieces, _check_placing),
        (rules.live, _check_pace),
        (len(rules.knobs) == 1 and rules.knobs[0] in KNOBS, _check_window),
    )
    for applies, part in parts:
        if applies:
            report = part(level, report, work)
    return report


def _with(report: Report, broken: bool, fault: Fault) -> Report:
    return replace(report, faults=(*report.faults, fault)) if broken else report


def _basic_faults(level: Scenario, report: Report) -> Iterator[Fault]:
    knobs, solved = level.rules.knobs, replace(level, settings=level.solved)
    if not level.rules.solution:
        yield Fault(Rule.NO_SOLUTION)
    if report.solution < THREE_STARS:
        yield Fault(Rule.SOLUTION_LOSES)
    if report.seeds_won < SEEDS_NEEDED:
        yield Fault(Rule.FEW_SEEDS, report.seeds_won, OTHER_SEEDS)
    if report.start >= ONE_STAR:
        yield Fault(Rule.START_WINS)
    for breach in breaches(level, solved):
        if breach.past is None:
            yield Fault(Rule.OVER_STOCK, breach.used, breach.stock or 0, (breach.key,))
        else:
            yield Fault(Rule.PAST_SLIDER, breach.past, names=(breach.key,))
    for unused in in_training(solved, knobs, knobs):
        yield Fault(Rule.IDLE_KNOB, unused=unused)


def _check_ends(level: Scenario, report: Report, work: Work) -> Report:
    at_zero, at_one = shares(level, [held(level.solved, end) for end in (0.0, 1.0)], work)
    for end, epsilon, found in (("zero", 0, at_zero), ("one", 1, at_one)):
        broken = found >= ONE_STAR and level.rules.waive != end
        report = _with(report, broken, Fault(Rule.END_WINS, epsilon))
    return replace(report, at_zero=at_zero, at_one=at_one)


def _check_fixed(level: Scenario, report: Report, work: Work) -> Report:
    tries = careless.held_everywhere(level)
    at_zero, at_one = (share(level, tries[end], work) for end in (0, -1))
    best, tried = best_of(level, tries, ONE_STAR, work)
    report = replace(report, at_zero=at_zero, at_one=at_one, best_fixed=best)
    return _with(report, best >= ONE_STAR, Fault(Rule.FIXED_WINS, tried=tried))


def _check_decay(level: Scenario, report: Report, work: Work) -> Report:
    tries = (held(level.solved, value) for value in slider_values("epsilon"))
    best, tried = best_of(level, tries, THREE_STARS, work)
    fault = Fault(Rule.DECAY_NEEDLESS, tried=tried)
    return _with(replace(report, best_fixed=best), best >= THREE_STARS, fault)


def _check_placing(level: Scenario, report: Report, work: Work) -> Report:
    def earns_a_star(settings: Settings) -> bool:
        return reaches(level, settings, ONE_STAR, work)

    burst, tried = best_of(level, careless.bursts(level), ONE_STAR, work)
    report = _with(report, burst >= ONE_STAR, Fault(Rule.BURST_WINS, tried=tried))
    lucky = sum(map(earns_a_star, careless.random_placings(level, PLACINGS))) / PLACINGS
    report = _with(report, lucky >= MOST_LUCK, Fault(Rule.LUCK_WINS, lucky, MOST_LUCK))
    recipes = {settings: recipe for recipe, settings in careless.recipes(level)}
    lazy, tried = best_of(level, recipes, THREE_STARS, work)
    if tried and level.rules.waive != "recipes":
        fault = Fault(Rule.RECIPE_WINS, tried=tried, recipe=recipes[tried])
        report = _with(report, lazy >= THREE_STARS, fault)
    return replace(report, best_burst=burst, lucky=lucky, best_recipe=lazy)


def _check_pace(level: Scenario, report: Report, work: Work) -> Report:
    seconds = acting_window(level, work)
    fault = Fault(Rule.HURRIED, seconds, LEAST_SECONDS)
    return _with(replace(report, seconds=seconds), seconds < LEAST_SECONDS, fault)


def _check_window(level: Scenario, report: Report, work: Work) -> Report:
    (knob,) = level.rules.knobs
    window, widest = success_curve(level, knob, level.solved, work).window, widest_window(knob)
    fault = Fault(Rule.WINDOW, window, widest)
    return _with(replace(report, window=window), not NARROWEST <= window <= widest, fault)


def widest_window(knob: str) -> float:
    return WIDEST_GENTLE if knob in ("alpha", "gamma", "initial_q") else WIDEST


def traps_matter(level: Scenario, work: Work) -> bool:
    """Whether a careless try that earns no star would, with traps walled up and patrols gone."""
    world = level.world
    traps = [letter for letter, t in world.tiles_in_use.items() if t.traits.event == Event.FALL]
    if not traps and not world.patrols:
        return False
    tiles = dict(world.tiles) | dict.fromkeys(traps, Tile(Kind.WALL))
    safe = replace(level, world=replace(world, tiles=tuple(tiles.items()), patrols=()))
    tries = chain(
        careless.held_everywhere(level),
        knob_tries(level, starting(level)),
        careless.bursts(level),
        (settings for _, settings in careless.recipes(level)),
    )
    return any(
        reaches(safe, settings, ONE_STAR, work) and not reaches(level, settings, CLEAR_LOSS, work)
        for settings in tries
    )
