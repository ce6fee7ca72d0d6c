"""Figures from the textbooks, and from a separate implementation of the same rules."""

from pathlib import Path

import numpy as np
import pytest

from qgame.learning.training import train
from qgame.levels.careless import held
from qgame.levels.judge import attempt
from qgame.solving.routes import steps_to_goal
from qgame.solving.solver import solve
from qgame.storage.reader import read

THREE_POINTS = 3


def study(name, **changes):
    return read(Path(__file__).parents[1] / "worlds" / f"{name}.toml").changed(changes)


def enough_agents(known):
    """A share near a half is the noisiest. This keeps the standard error under half a point."""
    return 500 + 4 * known * (100 - known)


def percent(level, known, settings=None):
    return 100 * attempt(level, settings or level.settings, enough_agents(known)).share


def test_four_by_three():
    solution = solve(study("four-by-three").world, 1)
    known = [0.8516, 0.9078, 0.9578, 0.8016, 0.7003, 0.7453, 0.6953, 0.6514, 0.4279]
    assert solution.values[solution.problem.stands] == pytest.approx(known, abs=5e-5)
    assert "".join("↑→↓←"[a] for a in solution.policy[solution.problem.stands]) == "→→→↑↑↑←←←"


def test_frozen_lake():
    assert solve(study("frozen-lake-8x8").world, 0.99).start_value == pytest.approx(
        0.41464, abs=5e-6
    )


def test_cliff_walk_is_worth_minus_13():
    assert solve(study("cliff-walk").world, 1).start_value == pytest.approx(-13)


@pytest.mark.parametrize(("algorithm", "known"), [("q-learning", -50), ("sarsa", -28)])
def test_cliff_walk_returns(algorithm, known):
    curves = train(study("cliff-walk", algorithm=algorithm), 500, 200, curves=True).curves
    assert curves["mean_return"][100:].mean() == pytest.approx(known, abs=1.5)


@pytest.mark.parametrize(("planning", "episode", "slack"), [(0, 26, 2), (5, 5, 1), (50, 3, 0)])
def test_dyna_maze(planning, episode, slack):
    maze = study("dyna-maze", algorithm="dyna-q", planning_steps=planning)
    lengths = train(maze, 50, 400, curves=True).curves["mean_steps"]
    assert 1 + np.argmax(lengths <= 25) == pytest.approx(episode, abs=slack)  # Counted from 1.
    assert lengths[-5:].mean() == pytest.approx(17, abs=1)
    assert steps_to_goal(maze.world) == 14


@pytest.mark.parametrize(
    ("name", "episodes", "changes", "optimal", "falls"),
    [
        ("plain-maze", 200, {"epsilon": 0}, 99, 8),
        ("plain-maze", 200, {}, 100, 164),
        ("plain-maze", 200, {"decay": 1}, 63, 183),
        ("worse-route", 500, {"epsilon": 0}, 54, None),
        ("worse-route", 500, {"decay": 0.9}, 50, None),
        ("worse-route", 500, {}, 98, None),
    ],
)
def test_mazes(name, episodes, changes, optimal, falls):
    result = train(study(name, **changes), episodes, enough_agents(optimal))
    assert 100 * result.optimal_share == pytest.approx(optimal, abs=THREE_POINTS)
    if falls:
        assert result.mean_falls == pytest.approx(falls, abs=1)


@pytest.mark.parametrize(
    ("name", "knob", "known"),
    [
        ("bait", "epsilon", {0: 0, 0.2: 81, 0.6: 96, 0.9: 33, 1: 3}),
        ("bait-decay", "decay", {0.9: 0, 0.98: 41, 0.996: 100, 0.999: 48, 1: 0}),
        ("late-door", "epsilon", {0: 0, 0.1: 55, 0.25: 99, 0.4: 44, 0.6: 0}),
        ("pessimist", "epsilon", {0: 0, 0.3: 64, 0.75: 97, 0.9: 65, 1: 0}),
        ("alpha-ice", "alpha", {0.01: 48, 0.07: 98, 0.16: 88, 0.5: 38, 0.9: 8}),
        ("gamma-far-prize", "gamma", {0.5: 0, 0.75: 0, 0.8: 100, 0.95: 100}),
    ],
)
def test_one_knob(name, knob, known):
    found = {value: percent(study(name, **{knob: value}), known[value]) for value in known}
    assert found == pytest.approx(known, abs=THREE_POINTS)


def test_pilot_depends_on_when_exploring_stops():
    known = {10: 17, 20: 74, 40: 100, 70: 7}
    found = {cut: percent(study("pilot", schedule=((0, 1), (cut, 0))), known[cut]) for cut in known}
    assert found == pytest.approx(known, abs=THREE_POINTS)


@pytest.mark.parametrize(("name", "solved", "fixed"), [("pilot", 100, 2), ("second-burst", 98, 5)])
def test_no_fixed_epsilon_can_replace_steering(name, solved, fixed):
    level = study(name)
    assert percent(level, solved, level.solved) == pytest.approx(solved, abs=THREE_POINTS)
    epsilons = (0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.6, 1)
    best = max(percent(level, fixed, held(level.settings, epsilon)) for epsilon in epsilons)
    assert best == pytest.approx(fixed, abs=THREE_POINTS)


def test_pure_exploration_gets_there_in_the_end():
    shares = [
        100 * train(study("bait", epsilon=1), n, 500).optimal_share for n in (200, 1000, 4000)
    ]
    assert shares == pytest.approx([3, 70, 100], abs=5)
