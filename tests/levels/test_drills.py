"""The drills are fair, and what each one tells the player is true of it."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from levels.tries import AGENTS, SEED, THREE_STARS, Try, play

from qgame.base.cancellable import Work
from qgame.learning.exploration import as_schedule
from qgame.learning.learners import ALGORITHMS
from qgame.learning.settings import KNOBS
from qgame.learning.squad import Squad
from qgame.levels import careless, fairness
from qgame.levels.judge import judge
from qgame.solving.routes import follow
from qgame.solving.solver import solve
from qgame.storage import catalog
from qgame.storage.catalog import built_in
from qgame.storage.paths import bundled
from qgame.text.settings import describe
from qgame.world.tiles import Event, Kind, Tile
from qgame.world.world import FINAL

LEVELS = ["first-steps", *catalog.drills()]
FIXED, FADING, STEERED, OTHER_KNOBS, LEARNERS, *_ = (c.levels for c in catalog.chapters("drills"))
FIXED = (LEVELS[0], *FIXED)
ONE_SLIDER = [name for name in LEVELS if built_in(name).rules.knobs in {(knob,) for knob in KNOBS}]
WINNERS = {
    "daydream": {"dyna-q", "dyna-q-plus"},
    "cliff-edge": {"sarsa", "expected-sarsa"},
    "casino": {"double-q"},
}


def halving(episodes):
    return 0.5 ** (1 / episodes)


def bursts(*marks):
    """Press at the first episode, let go at the second, and so on."""
    return tuple((int(episode), float(n % 2 == 0)) for n, episode in enumerate(marks))


def numbers(text):
    return [float(n.replace(",", "")) for n in re.findall(r"\d(?:[\d,.]*\d)?", text)]


def with_rules(name, **changes):
    level = built_in(name)
    return replace(level, challenge=replace(level.rules, **changes))


def best_route(name, episode=FINAL):
    world = built_in(name).world
    solution = solve(world, built_in(name).judge_gamma, episode)
    return follow(solution.problem.space, solution.policy)


@cache
def report(name):
    return fairness.check(built_in(name), Work(1))


def test_the_chapters_hold_every_level_file():
    assert len(list(bundled("levels").rglob("*.toml"))) == len(set(catalog.levels()))


def test_each_chapter_has_its_own_knobs():
    def knobs(names):
        return [built_in(name).rules.knobs for name in names]

    assert set(knobs(FIXED)) == {("epsilon",)}
    assert set(knobs(FADING)) == {("decay",)}
    assert set(knobs(STEERED)) == {("schedule",)}
    assert knobs(OTHER_KNOBS) == [("alpha",), ("gamma",), ("initial_q",), ("alpha", "gamma")]
    assert Counter(knobs(LEARNERS)) == {("algorithm",): 3, ("trace_decay",): 1}


@pytest.mark.parametrize("name", LEVELS)
def test_the_words_fit_the_screen(name):
    level = built_in(name)
    rules = level.rules
    assert 0 < len(level.name) <= 20 and 0 < len(rules.brief) <= 200
    assert 0 < len(rules.lesson) <= 240
    assert len(rules.hints) == 2 and all(0 < len(hint) <= 140 for hint in rules.hints)


@pytest.mark.parametrize("name", LEVELS)
@pytest.mark.slow
def test_a_level_is_fair_with_room_to_spare(name):
    level = built_in(name)
    assert level.rules.pieces or report(name).faults == ()  # `.ci/run` checks the slow ones.
    assert play(name).share >= 0.95
    assert Try(level, **vars(fairness.starting(level))).share < 0.45


def test_the_tutorial_has_the_widest_window_of_the_epsilon_levels():
    assert max(FIXED + FADING, key=lambda name: report(name).window) == LEVELS[0]


@pytest.mark.parametrize("name", [*ONE_SLIDER, "glacier"])
def test_a_slider_can_give_the_solution(name):
    for knob, value in built_in(name).rules.solution:
        assert KNOBS[knob].value(KNOBS[knob].travel(value)) == value


@pytest.mark.parametrize("name", catalog.drills())
def test_no_brief_or_hint_gives_the_answer(name):
    level = built_in(name)
    words = " ".join((level.rules.brief, *level.rules.hints))
    words = words.replace("3 × 3", "")  # The lantern's size.
    rules_of_the_game = {0, 1, *level.world.door_changes}
    for knob, value in level.rules.solution:
        if knob == "algorithm":
            assert ALGORITHMS[value] not in words
        else:
            assert not set(numbers(describe(knob, value))) - rules_of_the_game & set(numbers(words))


@pytest.mark.parametrize("name", FADING)
def test_no_fixed_epsilon_wins_a_decay_drill_on_another_seed(name):
    for epsilon in careless.FIXED_EPSILONS:
        assert not play(name, epsilon=epsilon, decay=1.0).wins, epsilon


@pytest.mark.parametrize(
    "name", ["hairpin", "drawbridge", "tightrope", "night-watch", "safe-hours"]
)
def test_a_brief_gives_the_true_times_of_the_doors(name):
    level = built_in(name)
    assert numbers(level.rules.brief) == list(level.world.door_changes)


@pytest.mark.parametrize("name", [n for n in FIXED + FADING + STEERED if built_in(n).rules.lives])
def test_full_exploration_wins_once_the_traps_are_walled_up(name):
    level, reckless = built_in(name), {"epsilon": 1.0, "decay": 1.0, "schedule": None}
    rows = tuple(re.sub("[TC]", "#", row) for row in level.world.rows)
    assert Try(level, **reckless).alive < 0.3
    assert Try(replace(level, world=replace(level.world, rows=rows)), **reckless).wins


@pytest.mark.parametrize(
    ("name", "too_long"),
    [
        ("gold-rush", {"decay": halving(130)}),
        ("throttle", {"schedule": bursts(0, 110)}),
        ("opening-time", {"schedule": bursts(120, 205)}),
        ("second-wind", {"schedule": bursts(0, 88, 220, 293)}),
        ("three-doors", {"schedule": bursts(100, 170, 300, 380)}),
    ],
)
def test_exploring_too_long_fails_by_the_points_lost_in_falls(name, too_long):
    late = play(name, **too_long)
    refunded = late.verdict.earned + late.verdict.falls  # Each fall cost a point.
    assert late.learned > 0.95 and late.loses
    assert (refunded >= built_in(name).rules.min_return).mean() >= THREE_STARS


def test_hairpin():
    long_way = best_route("hairpin", 0).steps
    assert play("hairpin", epsilon=0.0).arriving_in(long_way) > 0.95
    assert play("hairpin", epsilon=0.1).arriving_in(2) > 0.9
    assert play("hairpin", epsilon=0.6).alive < 0.2


def test_gloom():
    stuck = play("gloom", epsilon=0.0)
    assert stuck.learned < 0.05 and stuck.squad.timeouts.mean() > 60
    assert play("gloom", epsilon=0.2).loses
    assert play("gloom", epsilon=0.0, initial_q=0.0).wins


def test_sweet_shop():
    world = built_in("sweet-shop").world
    away = np.abs(
        np.divmod(np.arange(world.size), world.width) - np.c_[[*world.place(world.start)]]
    )
    sweets = [cell for cell, letter in enumerate(world.letters) if letter == "B"]
    assert sorted(away.sum(axis=0)[sweets] - best_route("sweet-shop").steps) == [-1, 0, 0]
    assert play("sweet-shop", epsilon=0.02).ending_on("B") > 0.5
    wild = play("sweet-shop", epsilon=0.8)
    assert wild.learned > 0.95 and wild.alive < 0.1


def test_drawbridge():
    assert play("drawbridge", epsilon=0.0).arriving_in(best_route("drawbridge", 0).steps) > 0.95
    assert play("drawbridge", epsilon=0.25).learned < 0.3
    assert play("hairpin", epsilon=0.25).learned > 0.95


def test_tightrope():
    assert play("tightrope", epsilon=0.0).arriving_in(best_route("tightrope", 0).steps) > 0.95
    assert play("tightrope", epsilon=0.1).falls > 75
    assert play("tightrope", epsilon=0.25).alive < 0.1


def test_hourglass():
    assert play("hourglass", decay=halving(5)).ending_on("B") > 0.8
    assert play("hourglass", decay=1.0).alive < 0.3
    level = built_in("hourglass")
    squad, half = Squad(level.world, level.solved, AGENTS, SEED), level.rules.episodes // 2
    early = squad.run(half).falls.mean()
    assert squad.run(2 * half).falls.mean() - early < 0.3 * early
    low, high = (play("hourglass", epsilon=epsilon, decay=1.0) for epsilon in (0.1, 0.6))
    assert low.ending_on("B") > 0.5 and low.alive > 0.95
    assert high.learned > 0.95 and high.alive < 0.1


def test_gold_rush():
    slow = play("gold-rush", decay=halving(300))
    assert slow.learned > 0.98 and not slow.verdict.scored.any()


def test_ring_road():
    hasty = play("ring-road", decay=halving(5))
    assert hasty.arriving_in(best_route("ring-road").steps + 2) > 0.4
    wild = play("ring-road", decay=1.0)
    assert wild.learned > 0.95 and wild.alive < 0.05


def test_crash_course():
    slow = play("crash-course", decay=halving(300))
    assert slow.learned > 0.98 and slow.alive < 0.05
    assert Try(with_rules("crash-course", episodes=1), decay=1.0).verdict.falls.max() > 3
    assert play("hourglass", decay=built_in("crash-course").solved.decay).loses


def test_night_watch():
    faded = play("night-watch", decay=halving(15))
    assert faded.arriving_in(best_route("night-watch", 0).steps) > 0.9
    assert play("night-watch", decay=1.0).alive < 0.1


@pytest.mark.parametrize("name", STEERED)
def test_a_steered_level_suits_a_key_and_a_human(name):
    level = built_in(name)
    assert 15 <= level.rules.episodes / level.rules.episodes_per_second <= 40
    assert {epsilon for _, epsilon in level.solved.schedule} == {0, 1}
    assert report(name).seconds >= 2


@pytest.mark.parametrize("reaction", [0.0, 0.5, 1.0])
@pytest.mark.parametrize("name", [name for name in STEERED if name != "safe-hours"])
def test_letting_go_when_nearly_all_hold_the_best_route_wins(name, reaction):
    level = built_in(name)
    rules = level.rules
    assert "nearly all" in rules.hints[-1]
    late = round(reaction * rules.episodes_per_second)
    presses = [at and at + late for at, epsilon in level.solved.schedule if epsilon]
    assert set(presses) <= {0, *(change + late for change in level.world.door_changes)}
    squad, throttle, release = Squad(level.world, level.settings, AGENTS, SEED), [], 0
    for episode in range(rules.episodes):
        if episode in presses:
            release = FINAL
        elif release == FINAL:
            best = solve(level.world, rules.judge_gamma, episode)
            if best.are_optimal(squad.policies).mean() >= 0.97:
                release = episode + late
        throttle.append(float(episode < release))
        squad.retune(replace(level.settings, schedule=as_schedule(throttle)))
        squad.run(episode + 1)
    assert judge(level, squad).share >= THREE_STARS


def test_throttle():
    assert all(play("throttle", schedule=bursts(0, end)).wins for end in (55, 85))
    assert play("throttle", schedule=bursts(0, 8)).ending_on("B") > 0.6
    low, high = (play("throttle", schedule=((0, epsilon),)) for epsilon in (0.1, 0.7))
    assert low.loses and low.learned < 0.5
    assert high.loses and high.learned > 0.95 and high.falls > 2 * play("throttle").falls


def test_opening_time():
    start, *ends = 120, 155, 180
    assert all(play("opening-time", schedule=bursts(start, end)).wins for end in ends)
    idle, early = (play("opening-time", schedule=s) for s in ((), bursts(60, 115)))
    assert idle.ending_on("G") > 0.95
    assert early.ending_on("a") < 0.05 and early.score < idle.score


def test_safe_hours():
    shut, opened = built_in("safe-hours").world.door_changes
    safe = play("safe-hours", schedule=bursts(shut, opened))
    assert safe.wins and safe.falls < 2
    assert play("safe-hours", schedule=bursts(0, opened - shut)).alive < 0.05
    level = built_in("safe-hours")
    squad = Squad(level.world, level.solved, AGENTS, SEED)
    assert (squad.run(shut).falls == squad.run(opened).falls).all()


def test_second_wind():
    marks = (0, 70, 220, 275)
    assert play("second-wind", schedule=bursts(*marks)).wins
    assert play("second-wind", schedule=bursts(*marks[:2])).ending_on("G") > 0.95
    only_second = play("second-wind", schedule=bursts(*marks[2:]))
    assert only_second.learned > 0.9 and only_second.loses


def test_three_doors():
    world, marks = built_in("three-doors").world, (100, 150, 300, 360)
    left, top, right = (world.tile(world.start + step) for step in (-2, -world.width, 2))
    assert (left.opens_at, top.opens_at, right.opens_at) == world.door_changes
    two = play("three-doors", schedule=bursts(*marks))
    three = play("three-doors", schedule=bursts(*marks[:2], 210, 260, *marks[2:]))
    assert two.wins and three.loses and three.learned > 0.95
    assert play("three-doors", schedule=bursts(*marks[2:])).loses


def test_thin_ice():
    level = built_in("thin-ice")
    assert level.world.slip == 0.3
    assert best_route("thin-ice").steps > level.world.width - 1
    assert play("thin-ice", alpha=0.9).learned < 0.2
    assert Try(replace(level, world=level.world.without_slip()), alpha=0.9).wins
    assert play("thin-ice", alpha=0.015).learned < 0.7
    assert Try(with_rules("thin-ice", episodes=4000), alpha=0.015).wins


def test_long_view():
    world = built_in("long-view").world
    near, far = numbers(built_in("long-view").rules.brief)
    assert best_route("long-view").steps == far
    assert world.legend["G"].reward == 5 * world.legend["B"].reward and world.step_reward == 0
    assert {(r.ending, r.steps) for r in play("long-view", gamma=0.85).routes} == {
        (Event.BAIT, near)
    }
    assert play("long-view", gamma=1.0).ending_on("G") < 0.05


def test_bright_side():
    assert built_in("bright-side").solved.epsilon == 0
    assert play("bright-side", initial_q=0.1).ending_on("B") > 0.95
    assert play("bright-side", initial_q=1.0).loses
    assert Try(with_rules("bright-side", episodes=300), initial_q=1.0).wins


def test_glacier():
    start, figures = built_in("glacier").settings, (0.96, 0.98, 0.09, 0.12)
    assert all(play("glacier", gamma=g, alpha=a).wins for g in figures[:2] for a in figures[2:])
    assert play("glacier", gamma=start.gamma).ending_on("B") > 0.9
    jumpy = play("glacier", alpha=start.alpha)
    assert jumpy.loses and jumpy.ending_on("B") < 0.2


def test_breadcrumbs():
    episodes = built_in("breadcrumbs").rules.episodes
    assert numbers(built_in("breadcrumbs").rules.brief) == [episodes]
    none = play("breadcrumbs", trace_decay=0.0)
    plain = play("breadcrumbs", algorithm="q-learning")
    assert none.loses and np.array_equal(none.squad.q, plain.squad.q)
    assert Try(with_rules("breadcrumbs", episodes=2 * episodes), trace_decay=0.0).loses

    def cells_reached_by_the_first_goal(**changes):
        once = with_rules("breadcrumbs", episodes=1)
        richer = replace(once, world=replace(once.world, tiles=(("G", Tile(Kind.GOAL, 2.0)),)))
        differs = Try(once, **changes).squad.q != Try(richer, **changes).squad.q
        return np.median(differs.any(axis=2).sum(axis=1))

    assert cells_reached_by_the_first_goal(trace_decay=0.0) == 1
    assert cells_reached_by_the_first_goal() >= 4


@pytest.mark.parametrize("name", WINNERS)
def test_only_the_learners_of_the_lesson_earn_a_star(name):
    on_the_mark = {"n-step-sarsa"} if name == "cliff-edge" else set()  # Careful too, but slower.
    for algorithm in ALGORITHMS.keys() - on_the_mark:
        attempt = play(name, algorithm=algorithm)
        assert attempt.wins if algorithm in WINNERS[name] else attempt.loses, algorithm


def test_daydream():
    level = built_in("daydream")
    assert numbers(level.rules.brief) == [level.rules.episodes]
    assert numbers(level.rules.lesson) == [level.solved.planning_steps]
    assert 2 * play("daydream").squad.steps < play("daydream", planning_steps=0).squad.steps


def test_cliff_edge():
    level, edge = built_in("cliff-edge"), best_route("cliff-edge").steps
    assert numbers(level.rules.brief) == [level.solved.epsilon]
    bold = play("cliff-edge", algorithm="q-learning")
    assert bold.arriving_in(edge) > 0.9 and bold.alive < 0.05
    for algorithm in ("sarsa", "expected-sarsa"):
        careful = play("cliff-edge", algorithm=algorithm)
        assert careful.arriving_in(edge + 2) > 0.9 and 2 * careful.falls < bold.falls


def test_casino():
    level = built_in("casino")
    world, left = level.world, 3
    assert level.solved.epsilon == 1 and best_route("casino").ending == Event.GOAL
    always_left = np.full(world.size, left, np.uint8)
    solution = solve(world, level.judge_gamma)
    assert solution.problem.totals(always_left[None], solution.problem.outcomes["reward"]) < 0
    truth = solution.q[world.start, left]
    single, double = (play("casino", algorithm=a) for a in ("q-learning", "double-q"))
    assert single.squad.q[:, world.start, left].mean() > truth + 0.5
    assert abs(double.squad.q[:, world.start, left].mean() - truth) < 0.2
    assert double.ending_on("G") > 0.95


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_in_the_casino_only_a_route_to_the_goal_succeeds(algorithm):
    tried = play("casino", algorithm=algorithm)
    routes = zip(tried.routes, tried.verdict.passed, strict=True)
    endings = Counter((route.ending, bool(passed)) for route, passed in routes)
    assert endings[Event.BAIT, False]
    assert {ending for ending, passed in endings if passed} <= {Event.GOAL}
