import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from levels.tries import Try

from qgame.base.cancellable import CancelledError, Work
from qgame.base.limits import InputError
from qgame.learning.scenario import Scenario
from qgame.learning.settings import KNOBS, SETTINGS, Settings
from qgame.levels import fairness
from qgame.levels.careless import FIXED_EPSILONS
from qgame.levels.judge import attempt
from qgame.levels.making.pass_marks import with_rules
from qgame.solving.routes import optimal_route
from qgame.solving.solver import solve
from qgame.storage import catalog, reader, writer
from qgame.text import making
from qgame.world.tiles import Event, Kind, Tile
from qgame.world.world import World

CASES = [
    ("pilot", ("epsilon",)),
    ("late-door", ("epsilon",)),
    ("pessimist", ("epsilon",)),
    ("bait-decay", ("decay",)),
    ("pilot", ("schedule",)),
    ("second-burst", ("schedule",)),
    ("alpha-ice", ("alpha",)),
    ("gamma-far-prize", ("gamma",)),
    ("bait", ("initial_q",)),
    ("pilot", ("alpha", "epsilon")),
    ("pilot", ("epsilon", "decay")),
    ("pilot", ("alpha", "schedule")),
]
every_case = pytest.mark.parametrize(("name", "knobs"), CASES)


def study(name):
    return catalog.load(str(Path(__file__).parents[1] / "worlds" / f"{name}.toml"))


def drawn(rows, **physics):
    return Scenario(World(tuple(rows.split()), **physics))


@cache
def made(name, knobs):
    return making.make(study(name), knobs, "", Work(1))


@every_case
@pytest.mark.slow
def test_a_made_level_is_fair_keeps_the_map_and_survives_a_file(name, knobs):
    level, world = made(name, knobs).level, study(name).world
    assert fairness.check(level, Work(1)).faults == ()
    assert replace(level.world, max_steps=world.max_steps) == world
    assert set(level.rules.knobs) == set(dict(level.rules.solution)) == set(knobs)
    assert reader.parse(writer.as_toml(level), "made") == level


@every_case
def test_the_sliders_can_give_the_start_and_the_solution(name, knobs):
    level = made(name, knobs).level
    for knob in set(knobs) - {"schedule"}:
        offered = {KNOBS[knob].value(n / 2000) for n in range(2001)}
        assert {getattr(level.settings, knob), getattr(level.solved, knob)} <= offered


@every_case
def test_the_first_hint_quotes_the_judge(name, knobs):
    level = made(name, knobs).level
    verdict = attempt(level, fairness.starting(level))
    count, cause = re.search(r"(\d+) of 100 (\w+)", level.rules.hints[0]).groups()
    fine = {"end": verdict.optimal, "run": verdict.alive, "score": verdict.scored}[cause]
    assert int(count) == (~fine).sum() > 0


@every_case
def test_the_marks_are_plain_and_no_hint_gives_the_answer(name, knobs):
    rules = made(name, knobs).level.rules
    assert rules.lives is None or rules.lives % 5 == 0
    assert rules.min_return is None or rules.min_return > 0
    assert not re.search(r"\d", rules.hints[-1])


def test_no_fixed_epsilon_wins_a_made_decay_level():
    level = made("bait-decay", ("decay",)).level
    for epsilon in FIXED_EPSILONS:
        assert attempt(level, fairness.held(level.solved, epsilon), 300, seed=7).stars < 3


@pytest.mark.parametrize("knob", ["gamma", "alpha", "initial_q"])
@pytest.mark.parametrize("name", ["bait", "pilot", "gamma-far-prize", "alpha-ice"])
@pytest.mark.slow
def test_no_pass_mark_decides_a_level_about_learning(name, knob):
    result = made(name, (knob,))
    if level := result.level:
        reasons = (SETTINGS[knob].too_low.partition("{")[0], SETTINGS[knob].too_high)
        assert (level.rules.lives, level.rules.min_return) == (None, None)
        assert any(reason in level.rules.lesson for reason in reasons)
    else:
        assert "Try " in result.advice


def test_a_low_gamma_loses_because_the_bait_is_then_worth_more():
    level = made("gamma-far-prize", ("gamma",)).level
    start, solved = level.settings.gamma, level.solved.gamma
    endings = [optimal_route(solve(level.world, gamma)).ending for gamma in (start, solved)]
    assert start < solved and endings == [Event.BAIT, Event.GOAL]
    assert Try(level, gamma=start).ending_on("B") > 0.9 and Try(level, gamma=0.95).wins


def test_a_high_alpha_loses_only_on_ice_and_a_low_one_only_for_want_of_time():
    level = made("alpha-ice", ("alpha",)).level
    dry = replace(level, world=level.world.without_slip())
    assert Try(level, alpha=1.0).loses and Try(dry, alpha=1.0).wins
    assert Try(level, alpha=0.01).loses and Try(with_rules(level, episodes=5000), alpha=0.01).wins


def test_an_epsilon_level_explores_by_epsilon_and_says_so():
    softmax = study("pilot").changed({"exploration": "softmax"})
    result = making.make(softmax, ("epsilon",), "", Work(1))
    assert result.level == made("pilot", ("epsilon",)).level and "exploring by ε" in result.advice


def test_the_curve_is_what_the_judge_would_say():
    result = made("late-door", ("epsilon",))
    tries = [replace(result.level.solved, epsilon=value) for value in result.curve.values]
    assert fairness.shares(result.level, tries, Work(1)) == list(result.curve.shares)


def test_the_range_in_the_lesson_wins_on_other_seeds():
    level = made("late-door", ("epsilon",)).level
    low, high = map(float, re.search(r"from ([\d.]+) to (\d\.\d+)", level.rules.lesson).groups())
    for epsilon in (low, (low + high) / 2, high):
        assert attempt(level, replace(level.solved, epsilon=epsilon), 1000, seed=7).share > 0.85


def test_the_brief_is_the_players_or_else_states_the_rules():
    rules = made("second-burst", ("schedule",)).level.rules
    for figure in (rules.episodes, rules.lives, int(rules.min_return)):
        assert str(figure) in rules.brief
    own = making.make(study("pilot"), ("epsilon",), "Mind the bait.", Work(1))
    assert own.level.rules.brief == "Mind the bait."


def test_a_second_knob_starts_where_it_must_be_moved():
    level = made("pilot", ("alpha", "epsilon")).level
    assert attempt(level, replace(level.solved, alpha=level.settings.alpha)).stars == 0


@pytest.mark.parametrize("knobs", [("epsilon",), ("schedule",)])
def test_the_result_does_not_depend_on_the_threads(knobs):
    assert making.make(study("pilot"), knobs, "", Work(3)) == made("pilot", knobs)


@pytest.mark.parametrize("knob", ["epsilon", "decay", "schedule"])
def test_a_plain_maze_is_told_that_greed_wins(knob):
    result = made("plain-maze", (knob,))
    assert result.level is None
    assert result.advice.startswith("ε = 0 already wins: try bait near the start")
    assert max(result.curve.shares) >= 0.75


def test_taking_the_advice_makes_a_level():
    plain = making.make(drawn("..S...G"), ("epsilon",), "", Work(1))
    assert "try bait" in plain.advice
    assert making.make(drawn("B.S...G"), ("epsilon",), "", Work(1)).level


@pytest.mark.parametrize(
    ("scenario", "words"),
    [
        (drawn("S.#G"), "cannot be won"),
        (drawn("S..."), "no goal"),
        (drawn("BS" + "." * 20 + "G"), "the bait is worth more"),
        (drawn("S.DG", tiles=(("D", Tile(Kind.DOOR, opens_at=10**9)),)), "Make it move sooner"),
        (drawn("S.B..G" + "." * 122 + (" " + "." * 128) * 127, slip=0.2), "too big"),
        (drawn("S.B..G" + "." * 122 + (" " + "." * 128) * 127), "too big"),
        (
            replace(drawn("B.S...G"), settings=Settings("dyna-q", planning_steps=1000)),
            "plain Q-learning",
        ),
        (study("frozen-lake-8x8"), "never learns"),
    ],
)
def test_advice_names_the_cause(scenario, words):
    result = making.make(scenario, ("epsilon",), "", Work(1))
    assert result.level is None
    assert words in result.advice


def test_a_knob_that_changes_nothing_is_refused():
    result = making.make(drawn("SG"), ("gamma",), "", Work(1))
    assert result.level is None
    assert result.advice.startswith("Too many settings win")


@pytest.mark.parametrize(
    "knobs",
    [(), ("slip",), ("algorithm",), ("alpha", "alpha"), ("alpha", "gamma", "epsilon"),
     ("schedule", "epsilon"), ("sparks", "calm"), ("lantern", "epsilon"), ("calm", "alpha")],
)  # fmt: skip
def test_other_knobs_are_bad_input(knobs):
    with pytest.raises(InputError):
        making.make(study("pilot"), knobs, "", Work(1))


def test_progress_rises_to_one_and_the_search_can_be_stopped():
    seen = []
    making.make(study("plain-maze"), ("epsilon",), "", Work(1, seen.append))
    assert len(seen) > 3
    assert seen == sorted(seen)
    assert seen[-1] == 1

    work = Work(2, lambda _: setattr(work, "cancelled", True))
    with pytest.raises(CancelledError):
        making.make(study("pilot"), ("epsilon",), "", work)
