"""Dynamic programming a sweep at a time, against the book and against the exact solver."""

import numpy as np
import pytest

import qgame
from qgame.solving.planning import Method, Planner
from qgame.solving.solver import Problem, solve, solve_at_random

# Sutton and Barto's Figure 4.1, to its one decimal. The lower half mirrors the upper.
FIGURE_4_1 = {
    1: [0, -1, -1, -1, -1, -1, -1, -1],
    2: [0, -1.7, -2, -2, -1.7, -2, -2, -2],
    3: [0, -2.4, -2.9, -3, -2.4, -2.9, -3, -2.9],
    10: [0, -6.1, -8.4, -9, -6.1, -7.7, -8.4, -8.4],
    400: [0, -14, -20, -22, -14, -18, -20, -20],
}
ITS_LAST_ARROWS = ["←", "←", "↓←", "↑", "↑←", "↓←", "↓", "↑", "↑→", "→↓", "↓", "↑→", "→", "→"]


def planner_of(name, method, **settings):
    scenario = qgame.load(name, **settings)
    return Planner(Problem(scenario.world, scenario.settings.gamma), method)


def finished(planner):
    while not planner.done:
        planner.advance()
        assert len(planner.changes) < 5000
    return planner


def test_evaluation_reproduces_figure_4_1():
    planner = planner_of("four-by-four", Method.EVALUATION)
    for sweeps, upper in FIGURE_4_1.items():
        while len(planner.changes) < sweeps:
            planner.advance()
        assert planner.values == pytest.approx([*upper, *upper[::-1]], abs=0.0501)
        arrows = ["".join(np.array([*"↑→↓←"])[moves]) for moves in planner.greedy()[1:-1]]
        assert (arrows == ITS_LAST_ARROWS) == (sweeps >= 3)
    assert planner.done


def test_one_improvement_of_the_random_policy_is_optimal_there():
    planner = finished(planner_of("four-by-four", Method.POLICY_ITERATION))
    assert len(planner.improved_at) == 1 and planner.switched == 14
    assert planner.values[:4].tolist() == pytest.approx([0, -1, -2, -3])


@pytest.mark.parametrize("method", [Method.VALUE_ITERATION, Method.POLICY_ITERATION])
@pytest.mark.parametrize(
    "name", ["two-ways", "cliff-walk", "windy", "jumps", "four-by-three", "dyna-maze", "crab-keep"]
)
def test_both_iterations_end_on_the_exact_solution(name, method):
    planner = finished(planner_of(name, method))
    exact = solve(planner.problem.world, planner.problem.gamma)
    assert planner.values == pytest.approx(exact.values, abs=1e-4)


@pytest.mark.parametrize("slip", [0, 0.3])
@pytest.mark.parametrize("name", ["jumps", "key-errand", "trap-garden"])
def test_evaluation_ends_on_the_exact_values_of_moving_at_random(name, slip):
    planner = finished(planner_of(name, Method.EVALUATION, slip=slip))
    exact = solve_at_random(planner.problem.world, planner.problem.gamma)
    assert planner.values == pytest.approx(exact.values, abs=1e-4)


@pytest.mark.parametrize("seed", range(5))
def test_improving_at_any_moment_still_ends_on_the_solution(seed):
    planner, luck = planner_of("ice-rink", Method.POLICY_ITERATION), np.random.default_rng(seed)
    for _ in range(30):
        planner.improve() if luck.random() < 0.4 else planner.sweep()
    exact = solve(planner.problem.world, planner.problem.gamma)
    assert finished(planner).values == pytest.approx(exact.values, abs=1e-4)
