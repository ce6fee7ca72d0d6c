"""Whether a level is fair: winnable by skill, and not by doing nothing or by luck."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from qgame.base.cancellable import Work
from qgame.learning.learners import ALGORITHMS
from qgame.learning.scenario import Scenario
from qgame.learning.settings import KNOBS, Schedule, Settings
from qgame.levels.judge import STAR_SHARES, attempt

ONE_STAR, _, THREE_STARS = STAR_SHARES
OTHER_SEEDS, SEEDS_NEEDED = 20, 19
CURVE_POINTS = 51
FIXED_EPSILONS = (0.0, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
NARROWEST, WIDEST, WIDEST_GENTLE = 0.08, 0.35, 0.5
LEAST_SECONDS = 1.5
MOST_WAIVERS = 3
SHIFT_SECONDS, LONGEST_SHIFT = 0.25, 2.0


@dataclass(frozen=True)
class Curve:
    """The share that succeeds at each value of one knob, with the rest as in the solution.

    For a schedule the knob is the episode of its last change.
    """

    knob: str
    values: tuple[Any, ...]
    shares: tuple[float, ...]

    @property
    def window(self) -> float:
        """The share of the knob's travel that earns three stars."""
        return sum(share >= THREE_STARS for share in self.shares) / len(self.shares)


@dataclass(frozen=True)
class Report:
    """Shares of the squad, except where named. A figure is None where its rule does not apply."""

    solution: float
    seeds_won: int
    start: float
    at_zero: float | None
    at_one: float | None
    window: float | None  # Of the slider's travel.
    best_fixed: float | None
    seconds: float | None  # The tightest window for acting.
    faults: tuple[str, ...]


def held(settings: Settings, epsilon: float) -> Settings:
    return replace(settings, epsilon=epsilon, decay=1.0, schedule=None)


def starting(level: Scenario) -> Settings:
    """The settings of a player who touches nothing. An untouched throttle is ε = 0."""
    if level.rules.steered and level.settings.schedule is None:
        return replace(level.settings, schedule=())
    return level.settings


def shares(level: Scenario, tries: Sequence[Settings], work: Work) -> list[float]:
    def share(settings: Settings) -> float:
        return attempt(level, settings, work=work.part()).share

    return list(work.map(share, tries))


def success_curve(
    level: Scenario, knob: str, around: Settings, work: Work, points: int = CURVE_POINTS
) -> Curve:
    values: list[Any]
    tries: list[Any]
    if knob == "algorithm":
        values = tries = list(ALGORITHMS)
    elif knob == "schedule":
        *before, (_, last) = around.schedule or ((0, 0.0),)
        earliest = before[-1][0] + 1 if before else 0
        span = max(0, level.rules.episodes - earliest)
        values = sorted({earliest + span * n // (points - 1) for n in range(points)})
        tries = [(*before, (episode, last)) for episode in values]
    else:
        values = tries = [KNOBS[knob].value(n / (points - 1)) for n in range(points)]
    changes: list[dict[str, Any]] = [{knob: value} for value in tries]
    found = shares(level, [replace(around, **change) for change in changes], work)
    return Curve(knob, tuple(values), tuple(found))


def acting_window(level: Scenario, work: Work) -> float:
    """Seconds within which the most delicate change of the solution still earns three stars.

    Each change is moved alone, earlier and later, up to LONGEST_SHIFT either way. The one at
    episode 0 is left: the throttle can be held during the countdown.
    """
    solved, pace = level.solved, level.rules.episodes_per_second
    schedule: Schedule = solved.schedule or ()
    stride = max(1, round(SHIFT_SECONDS * pace))

    def slack(move: tuple[int, int]) -> int:
        index, way = move
        episode, epsilon = schedule[index]
        low = schedule[index - 1][0] if index else -1
        high = schedule[index + 1][0] if index + 1 < len(schedule) else level.rules.episodes
        shift = 0
        while (
            shift < LONGEST_SHIFT * pace and low < (at := episode + way * (shift + stride)) < high
        ):
            moved = (*schedule[:index], (at, epsilon), *schedule[index + 1 :])
            if (
                attempt(level, replace(solved, schedule=moved), work=work.part()).share
                < THREE_STARS
            ):
                break
            shift += stride
        return shift

    moves = [(n, way) for n, (episode, _) in enumerate(schedule) if episode for way in (-1, 1)]
    slacks = list(work.map(slack, moves))
    return min(map(sum, zip(slacks[::2], slacks[1::2], strict=True)), default=0) / pace


def seeds_won(level: Scenario, work: Work) -> int:
    def wins(offset: int) -> bool:
        seed = (level.rules.seed + offset) % 2**64
        return attempt(level, level.solved, seed=seed, work=work.part()).share >= THREE_STARS

    return sum(work.map(wins, range(1, OTHER_SEEDS + 1)))


def check(level: Scenario, work: Work) -> Report:
    rules, solved = level.rules, level.solved
    faults = [] if rules.solution else ["it stores no solution"]
    solution, start = shares(level, [solved, starting(level)], work)
    won = seeds_won(level, work)
    if solution < THREE_STARS:
        faults.append("its solution does not earn three stars")
    if won < SEEDS_NEEDED:
        faults.append(f"its solution wins on {won} of {OTHER_SEEDS} other seeds")
    if start >= ONE_STAR:
        faults.append("the starting settings already earn a star")

    at_zero = at_one = window = best_fixed = seconds = None
    if rules.about_epsilon:
        at_zero, at_one = shares(level, [held(solved, 0.0), held(solved, 1.0)], work)
        for end, epsilon, share in (("zero", 0, at_zero), ("one", 1, at_one)):
            if share >= ONE_STAR and rules.waive != end:
                faults.append(f"ε held at {epsilon} earns a star")
    if rules.steered:
        best_fixed = max(shares(level, [held(solved, e) for e in FIXED_EPSILONS], work))
        seconds = acting_window(level, work)
        if best_fixed >= ONE_STAR:
            faults.append("a fixed ε earns a star")
        if seconds < LEAST_SECONDS:
            faults.append(f"the window for acting is {seconds:.1f} s, under {LEAST_SECONDS} s")
    elif len(rules.knobs) == 1 and rules.knobs[0] in KNOBS:
        window = success_curve(level, rules.knobs[0], solved, work).window
        widest = widest_window(rules.knobs[0])
        if not NARROWEST <= window <= widest:
            faults.append(
                f"three stars cover {window:.0%} of the slider, not {NARROWEST:.0%} to {widest:.0%}"
            )
    figures = (solution, won, start, at_zero, at_one, window, best_fixed, seconds)
    return Report(*figures, tuple(faults))


def widest_window(knob: str) -> float:
    return WIDEST_GENTLE if knob in ("alpha", "gamma", "initial_q") else WIDEST


@dataclass(frozen=True)
class CampaignReport:
    epsilon_levels: int
    best_setting: tuple[str, Any]  # The one setting that earns three stars on the most ε levels,
    best_wins: int  # and on how many.
    faults: tuple[str, ...]


def check_campaign(levels: Sequence[Scenario], work: Work) -> CampaignReport:
    """The rules that span levels: few waivers, and no one setting that wins everywhere."""
    about_epsilon = [level for level in levels if level.rules.about_epsilon]
    tried: dict[tuple[str, Any], dict[str, Any]] = {}
    for travel in (n / (CURVE_POINTS - 1) for n in range(CURVE_POINTS)):
        epsilon, decay = KNOBS["epsilon"].value(travel), KNOBS["decay"].value(travel)
        tried["epsilon", epsilon] = {"epsilon": epsilon, "decay": 1.0, "schedule": None}
        tried["decay", decay] = {"epsilon": 1.0, "decay": decay, "schedule": None}
    for level in about_epsilon:
        if level.rules.steered:
            schedule = level.solved.schedule
            tried["schedule", schedule] = {"schedule": schedule}

    def wins(change: dict[str, Any]) -> int:
        tries = ((level, replace(level.solved, **change)) for level in about_epsilon)
        return sum(attempt(*one, work=work.part()).share >= THREE_STARS for one in tries)

    best_wins, best = max(
        zip(work.map(wins, tried.values()), tried, strict=True), key=lambda pair: pair[0]
    )
    faults = []
    if best_wins > len(about_epsilon) / 3:
        faults.append(
            f"one setting earns three stars on {best_wins} of {len(about_epsilon)} ε levels"
        )
    if (waivers := sum(level.rules.waive is not None for level in levels)) > MOST_WAIVERS:
        faults.append(f"{waivers} levels waive an end of ε; {MOST_WAIVERS} may")
    return CampaignReport(len(about_epsilon), best, best_wins, tuple(faults))
