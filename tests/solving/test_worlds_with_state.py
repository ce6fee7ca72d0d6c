"""The solver and the learners on worlds that mix every tile, against dense linear algebra."""

import numpy as np
import pytest
from mixed_worlds import dense_model, mixed_world

from qgame.learning.settings import Settings
from qgame.learning.squad import Squad
from qgame.solving import evaluation
from qgame.solving.solver import Problem, best_return, solve, solve_at_random
from qgame.storage.catalog import built_in
from qgame.world.tiles import PRIZES
from qgame.world.world import World

GAMMA = 0.9


@pytest.mark.parametrize("seed", range(30))
def test_the_solution_satisfies_the_bellman_equation(seed):
    world = mixed_world(seed)
    solution, (flow, pay) = solve(world, GAMMA), dense_model(world)
    stands = solution.problem.stands
    best = (pay + GAMMA * flow @ solution.values).max(axis=1)
    assert solution.values[stands] == pytest.approx(best[stands], abs=1e-10)
    drifting = np.linalg.solve(np.eye(world.states) - GAMMA * flow.mean(axis=1), pay.mean(axis=1))
    assert solve_at_random(world, GAMMA).values[stands] == pytest.approx(
        drifting[stands], abs=1e-10
    )


@pytest.mark.parametrize("gamma", [0.5, 0.99, 1.0])
@pytest.mark.parametrize("seed", range(15))
def test_the_series_for_huge_worlds_agrees_with_elimination(seed, gamma, monkeypatch):
    world = mixed_world(seed, slip=0.3)
    policies = np.random.default_rng(seed).integers(0, 4, (5, world.states))

    def figures():
        problem = Problem(world, gamma)
        values = problem.gains(policies)
        return [*np.clip(values, -1e30, 1e30), *problem.chances(policies, *PRIZES)]

    eliminated = figures()
    monkeypatch.setattr(evaluation, "DEAREST_ELIMINATION", 0)
    assert figures() == pytest.approx(eliminated, rel=1e-9, abs=1e-11)


@pytest.mark.parametrize("algorithm", ["q-learning", "double-q", "q-lambda", "dyna-q"])
@pytest.mark.parametrize("seed", range(8))
def test_an_off_policy_learner_ends_on_the_solvers_route_and_value(seed, algorithm):
    world = mixed_world(seed, slip=0)
    settings = Settings(algorithm, alpha=0.9, gamma=GAMMA, epsilon=0.7, decay=1, initial_q=1)
    squad, solution = Squad(world, settings, 2).run(6000), solve(world, GAMMA)
    assert squad.q[:, world.start].max(axis=1) == pytest.approx(solution.start_value, abs=1e-4)
    assert solution.problem.gains(squad.policies) == pytest.approx(
        solution.gains[world.start], abs=1e-4
    )


@pytest.mark.parametrize("algorithm", ["sarsa", "expected-sarsa"])
@pytest.mark.parametrize("seed", range(8))
def test_an_on_policy_learner_at_random_ends_on_the_values_of_random_moves(seed, algorithm):
    world = mixed_world(seed)
    squad = Squad(world, Settings(algorithm, alpha=0.1, gamma=0.7, decay=1), 64).run(1500)
    exact = solve_at_random(world, 0.7).q[world.start]
    assert squad.q[:, world.start].mean(axis=0) == pytest.approx(exact, abs=0.04)


def test_the_best_possible_return_keeps_within_the_step_cap():
    assert best_return(built_in("frozen-lake-8x8").world) == pytest.approx(0.913, abs=5e-4)
    assert best_return(World(("S..G",), max_steps=2)) == pytest.approx(-0.08)
    assert best_return(World(("S.G",), step_reward=0.1, max_steps=10**6 + 5)) == pytest.approx(
        100001.4
    )
