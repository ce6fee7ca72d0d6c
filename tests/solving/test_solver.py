"""The solver and its warnings, against dense linear algebra on a model built from the rules."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qgame.base.limits import InputError
from qgame.solving import routes
from qgame.solving.obstacles import obstacle
from qgame.solving.solver import Problem, solve
from qgame.text.routes import obstacle_words, policy_words
from qgame.world.tiles import Event, Kind, Tile
from qgame.world.world import World

UP, RIGHT, DOWN, LEFT = range(4)
quick = settings(derandomize=True, deadline=None, database=None, max_examples=250)
gammas = st.sampled_from([1.0, 0.95, 0.5, 0.0, 0.99999])


@st.composite
def worlds(draw):
    height, width = draw(st.integers(1, 5)), draw(st.integers(2, 5))
    size = height * width
    cells = draw(st.lists(st.sampled_from("......##GTBC"), min_size=size, max_size=size))
    start, goal = draw(st.permutations(range(size)))[:2]
    cells[start], cells[goal] = "S", "G"
    rows = tuple("".join(cells[first : first + width]) for first in range(0, size, width))
    step_reward = draw(st.sampled_from([-0.04, 0.0, -1.0, 0.1]))
    return World(rows, (), step_reward, draw(st.sampled_from([0.0, 0.2, 2 / 3, 1.0])))


def warning_of(world, gamma):
    found = obstacle(world, gamma)
    return found and obstacle_words(found)


def model(world):
    """By [cell, action]: the chance of each next cell, the mean reward, the chance of a goal."""
    flow = np.zeros((world.size, 4, world.size))
    pay, goal = np.zeros((2, world.size, 4))
    for cell, action in np.ndindex(world.size, 4):
        if world.letters[cell] not in ".S":
            continue
        for turn, chance in ((0, 1 - world.slip), (1, world.slip / 2), (-1, world.slip / 2)):
            down, across = ((-1, 0), (0, 1), (1, 0), (0, -1))[(action + turn) % 4]
            row, column = cell // world.width + down, cell % world.width + across
            inside = 0 <= row < world.height and 0 <= column < world.width
            to = row * world.width + column if inside and world.rows[row][column] != "#" else cell
            letter = world.letters[to]
            reward = {"G": 1, "T": -1, "B": 0.2, "C": -1}.get(letter, world.step_reward)
            pay[cell, action] += chance * reward
            goal[cell, action] += chance * (letter == "G")
            if letter not in "GTB":
                flow[cell, action, world.start if letter == "C" else to] += chance
    return flow, pay, goal


def dense_values(flow, pay, policy, gamma):
    """At γ = 1, cells that are never left add nothing if they pay nothing, and else give NaN."""
    cells = np.arange(len(policy))
    step, reward = gamma * flow[cells, policy], pay[cells, policy]
    reaches = np.linalg.matrix_power(step + np.eye(len(cells)) > 0, len(cells))
    ends = step.sum(axis=1) < 1 - 1e-9
    stuck = ~(reaches @ ends) & (reaches <= reaches.T).all(axis=1)
    step[stuck] = 0
    values = np.linalg.solve(np.eye(len(cells)) - step, reward)
    return np.where(reaches @ (stuck & (reward != 0)), np.nan, values)


@quick
@given(worlds(), gammas, st.integers(0, 1000))
def test_any_policy_is_worth_what_a_dense_solve_says(world, gamma, seed):
    policy = np.random.default_rng(seed).integers(0, 4, world.size)
    flow, pay, _ = model(world)
    expected = dense_values(flow, pay, policy, gamma)[world.start]
    problem = Problem(world, gamma)
    found = problem.gains(policy[None])[0] + problem.baseline
    assert (
        abs(found) > 1e50
        if np.isnan(expected)
        else found == pytest.approx(expected, rel=1e-9, abs=1e-7)
    )


@quick
@given(worlds(), gammas)
def test_the_solution_is_attained_and_no_move_improves_on_it(world, gamma):
    solution, (flow, pay, _) = solve(world, gamma), model(world)
    attained = dense_values(flow, pay, solution.policy, gamma)
    if np.isinf(solution.start_value):
        assert gamma == 1 and np.isnan(attained[world.start])
        with pytest.raises(InputError, match="infinite"):
            solution.finite()
        return
    finite = np.isfinite(solution.values)
    assert solution.values[finite] == pytest.approx(attained[finite], rel=1e-9, abs=1e-7)
    values = np.where(finite, solution.values, np.copysign(1e30, solution.values))
    best = (pay + gamma * flow @ values).max(axis=1)
    assert values[finite] == pytest.approx(best[finite], rel=1e-9, abs=1e-7)
    assert solution.are_optimal(solution.policy[None]).all()


@quick
@given(worlds(), gammas)
def test_a_warning_is_true_and_comes_only_when_the_best_policy_mostly_fails(world, gamma):
    warning, solution = warning_of(world, gamma), solve(world, gamma)
    flow, _, goal = model(world)
    arrives = dense_values(flow, goal, solution.policy, 1)[world.start]
    if warning is None:
        assert arrives + solution.problem.chance_of(solution.policy, Event.BAIT) > 0.5 - 1e-9
        return
    assert arrives < 0.5
    odds = np.zeros(world.size)
    for _ in range(300):
        odds = (goal + flow @ odds).max(axis=1)
    assert ("no route" in warning) == (odds[world.start] == 0)
    if claim := re.search(r"no policy reaches a goal more than (\d+) %", warning):
        assert 100 * odds[world.start] <= int(claim[1]) + 1e-6
    elif "no route" not in warning:
        assert f"at γ = {gamma:g}" in warning
    if "pays for ever" in warning:
        assert world.step_reward > 0


def test_a_rash_best_policy_is_not_blamed_on_the_slip():
    """Bumping along the top wall is perfectly safe here, only slow."""
    world = World(("S.....G", "TTTTTTT"), step_reward=-0.2, slip=0.5)
    assert "at γ = 0.95" in warning_of(world, 0.95)
    assert warning_of(World(world.rows, slip=0.5, step_reward=0), 0.95) is None


def test_doors_are_blamed_only_when_they_are_the_cause():
    door = (("D", Tile(Kind.DOOR, closes_at=9)),)
    assert "doors" in warning_of(World(("SDG",), door), 0.95)
    assert "doors" not in warning_of(World(("DS#G",), door), 0.95)


def test_a_far_goal_at_a_low_gamma_still_shows_the_way():
    world = World(("S" + "." * 126 + "G",))
    solution = solve(world, 0.5)
    assert set(solution.policy[:-1]) == {RIGHT}
    assert not solution.are_optimal(np.zeros((1, world.size), int))[0]
    assert warning_of(world, 0.5) is None


def test_where_waiting_is_free_the_policy_still_goes_to_the_goal():
    assert set(solve(World(("S...G",), step_reward=0), 1).policy[:4]) == {RIGHT}


def test_where_waiting_is_free_it_beats_a_trap():
    assert solve(World(("T", "S"), step_reward=0), 1).start_value == 0


@pytest.mark.parametrize(
    ("row", "action", "words"),
    [
        ("GS..G", LEFT, "optimal, 1 step"),
        ("GS..G", RIGHT, "goal in 3 steps, best is 1"),
        ("GS..G", UP, "does not reach the goal"),
        ("GS..a", LEFT, "goal in 1 step, a better prize exists"),
        ("BS..G", LEFT, "takes the bait, not the goal"),
        ("BS" + "." * 20 + "G", RIGHT, "goal in 21 steps, but the bait is worth more"),
    ],
)
def test_what_is_said_of_a_policy(row, action, words):
    world = World((row,), (("a", Tile(Kind.GOAL, 5)),))
    verdict = routes.assess(solve(world, 0.95), np.full(world.size, action))
    assert policy_words(world, verdict) == words
