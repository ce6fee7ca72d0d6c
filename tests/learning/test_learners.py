"""Each learner against updates worked out on paper, and against the exact solver."""

import numpy as np
import pytest

from qgame.learning.exploration import epsilons
from qgame.learning.learners import LEARNERS, trace_life
from qgame.learning.settings import Settings
from qgame.learning.squad import Squad
from qgame.solving.solver import solve
from qgame.world.tiles import Kind, Tile
from qgame.world.world import World

UP, RIGHT, DOWN, LEFT = range(4)
CORRIDOR = World(("S.G",), step_reward=-0.1)


def squad_of(algorithm="q-learning", world=CORRIDOR, size=1, **knobs):
    knobs = {"alpha": 0.5, "gamma": 0.9, "epsilon": 0.0, "decay": 1.0} | knobs
    return Squad(world, Settings(algorithm, **knobs), size, log=64)


def walk(squad, *actions):
    for action in actions:
        squad.force(action)
    return squad


def shares(values):
    found, counts = np.unique(np.round(values, 9), return_counts=True)
    return dict(zip(found.tolist(), counts / len(values), strict=True))


def test_q_learning_on_paper():
    squad = walk(squad_of(epsilon=1), RIGHT, RIGHT)
    assert squad.q[0, :2, RIGHT] == pytest.approx([-0.05, 0.5])
    [step] = walk(squad, RIGHT).latest_steps(1)
    # −0.05 + 0.5 (−0.1 + 0.9 × 0.5 + 0.05)
    assert step[["before", "reward", "future", "after"]].item() == pytest.approx(
        (-0.05, -0.1, 0.5, 0.15)
    )
    assert squad.q[0, 0] == pytest.approx([0, 0.15, 0, 0])


def test_sarsa_learns_from_the_action_that_it_then_takes():
    squad = walk(squad_of("sarsa", size=2000, epsilon=0.4), RIGHT, RIGHT, RIGHT)
    learned = squad.q[:, 0, RIGHT].copy()
    # Right, with Q = 0.5, follows 70 % of the time. Otherwise −0.05 + 0.5 (−0.1 + 0 + 0.05).
    assert shares(learned) == pytest.approx({0.15: 0.7, -0.075: 0.3}, abs=0.03)
    squad.advance(steps=1)
    assert np.array_equal(squad.log[:, 3]["action"] == RIGHT, learned > 0)


def test_expected_sarsa_on_paper():
    squad = walk(squad_of("expected-sarsa", epsilon=0.5), RIGHT, RIGHT, RIGHT)
    # The next cell is worth (0.5 + 0.5 / 4) × 0.5 = 0.3125.
    assert squad.q[0, 0, RIGHT] == pytest.approx(-0.05 + 0.5 * (-0.1 + 0.9 * 0.3125 + 0.05))


def test_double_q_chooses_with_one_table_and_values_with_the_other():
    squad = squad_of("double-q", size=2000)
    squad.halves[:, 1] = np.transpose([[0.1, 0.8, 0.0, 0.0], [0.6, 0.2, 0.0, 0.0]])
    walk(squad, RIGHT)
    # A prefers right, which B values at 0.2: 0.5 (−0.1 + 0.9 × 0.2). B prefers up, 0.1 to A.
    for half, after in enumerate((0.04, -0.005)):
        assert shares(squad.halves[:, 0, RIGHT, half]) == pytest.approx(
            {after: 0.5, 0: 0.5}, abs=0.03
        )
    assert shares(squad.q[:, 0, RIGHT]) == pytest.approx({0.02: 0.5, -0.0025: 0.5}, abs=0.03)


def lambda_squad(row, **knobs):
    return squad_of("q-lambda", World((row,), step_reward=0), **{"trace_decay": 0.5} | knobs)


def test_q_lambda_passes_the_reward_back_along_the_path():
    squad = walk(lambda_squad("S..G"), RIGHT, RIGHT, RIGHT)
    assert squad.q[0, :3, RIGHT] == pytest.approx([0.5 * 0.45**2, 0.5 * 0.45, 0.5])


def test_q_lambda_replaces_a_trace_and_does_not_add_to_it():
    squad = walk(lambda_squad("SG"), UP, UP, RIGHT)
    assert squad.q[0, 0, UP] == pytest.approx(0.5 * 0.45)


def test_q_lambda_clears_traces_each_episode_and_after_a_move_that_is_not_greedy():
    squad = walk(lambda_squad("S.G"), RIGHT, RIGHT, RIGHT)
    first = 0.225 + 0.5 * (0.9 * 0.5 - 0.225)
    assert squad.q[0, :2, RIGHT] == pytest.approx([first, 0.5])
    walk(squad, UP, RIGHT)
    assert squad.q[0, 0, RIGHT] == pytest.approx(first)
    assert squad.q[0, 1, UP] == pytest.approx(0.5 * 0.9 * 0.5 + 0.45 * 0.25)


def test_q_lambda_drops_faint_traces():
    squad = walk(lambda_squad("S" + "." * 14 + "G"), *[RIGHT] * 15)
    assert np.count_nonzero(squad.q) == 12  # 0.45¹¹ > 1e-4 > 0.45¹²
    assert int(trace_life(squad.settings)) == 11


def test_dyna_q_replays_the_one_move_that_it_knows():
    squad = walk(squad_of("dyna-q", World(("SG",)), planning_steps=3), RIGHT)
    assert squad.q[0, 0] == pytest.approx([0, 1 - 0.5**4, 0, 0])


def test_dyna_q_plans_from_seen_pairs_evenly_however_often_each_was_seen():
    squad = squad_of("dyna-q", World(("SG",), step_reward=0), 2000, planning_steps=1)
    walk(squad, UP, UP, UP, RIGHT)
    assert shares(squad.q[:, 0, RIGHT]) == pytest.approx({0.5: 0.5, 0.75: 0.5}, abs=0.03)


def test_dyna_q_remembers_the_last_outcome():
    world = World(("SDG",), (("D", Tile(Kind.DOOR, 0.3, opens_at=1)),), -0.1, max_steps=1)
    squad = squad_of("dyna-q", world, alpha=1, gamma=0)
    assert [walk(squad, RIGHT).q[0, 0, RIGHT] for _ in range(2)] == pytest.approx([-0.1, 0.3])


def test_dyna_q_plus_pays_the_bonus_in_planning_for_moves_that_it_never_tried():
    squad = squad_of("dyna-q-plus", World(("S.G",)), 2000, alpha=1, gamma=0, planning_steps=1)
    walk(squad, RIGHT)
    assert shares(squad.q[:, 0, UP]) == pytest.approx({0.001: 0.25, 0: 0.75}, abs=0.03)
    assert squad.q[:, 0, RIGHT] == pytest.approx(-0.04)


def test_dyna_q_plus_bonus_is_the_root_of_the_wait():
    knobs = {"alpha": 1, "gamma": 0, "planning_steps": 200, "kappa": 0.5}
    squad = walk(squad_of("dyna-q-plus", **knobs), UP, *[LEFT] * 9)
    assert squad.q[0, 0] == pytest.approx([-0.1 + 0.5 * 3, 0.5 * 10**0.5, 0.5 * 10**0.5, -0.1])


def test_monte_carlo_waits_for_the_end_and_uses_first_visits():
    squad = walk(squad_of("monte-carlo"), UP, UP, RIGHT)
    assert not squad.q.any()
    walk(squad, RIGHT)
    after_right = -0.1 + 0.9 * 1
    assert squad.q[0, :2, RIGHT] == pytest.approx([0.5 * after_right, 0.5])
    assert squad.q[0, 0, UP] == pytest.approx(0.5 * (-0.1 - 0.09 + 0.81 * after_right))


def test_monte_carlo_does_not_look_past_a_time_out():
    squad = squad_of("monte-carlo", World(("S.G",), max_steps=1), alpha=1, initial_q=5)
    assert walk(squad, RIGHT).q[0, 0, RIGHT] == pytest.approx(-0.04)


def test_n_step_sarsa_on_paper():
    world = World(("S..G",), step_reward=-0.1)
    squad = walk(squad_of("n-step-sarsa", world, n_steps=2, initial_q=2), RIGHT)
    assert squad.q[0, 0, RIGHT] == 2
    walk(squad, RIGHT, RIGHT)
    targets = np.array([-0.1 - 0.09 + 0.81 * 2, -0.1 + 0.9 * 1, 1])
    assert squad.q[0, :3, RIGHT] == pytest.approx(2 + 0.5 * (targets - 2))


def test_one_step_sarsa_is_sarsa():
    tables = [
        Squad(MAZE, Settings(name, n_steps=1), 8).run(50).q for name in ("sarsa", "n-step-sarsa")
    ]
    assert np.array_equal(*tables)


def first_moves_after(actions, **knobs):
    world = World(
        ("aSb", "#c#"),
        tuple((x, Tile(Kind.GOAL, r)) for x, r in zip("abc", (1, 2, 0), strict=True)),
    )
    squad = walk(squad_of(world=world, size=4000, alpha=1, gamma=0, **knobs), *actions)
    squad.advance(steps=1)
    return shares(squad.log[:, len(actions)]["action"])


def test_softmax_chooses_by_the_exponential_of_q():
    odds = np.exp(np.array([0, 2, 0, 1]) / 2)
    chosen = first_moves_after([LEFT, RIGHT], exploration="softmax", temperature=2)
    assert chosen == pytest.approx(dict(enumerate(odds / odds.sum())), abs=0.03)
    assert first_moves_after([LEFT, RIGHT], exploration="softmax", temperature=0) == {RIGHT: 1}


def test_ucb_tries_every_move_and_then_adds_its_bonus():
    untried = first_moves_after([LEFT, RIGHT], exploration="ucb")
    assert untried == pytest.approx({UP: 0.5, DOWN: 0.5}, abs=0.03)
    # Left is worth 1 + c √(ln 7), and right 2 + c √(ln 7 / 4). They cross at c = 1.434.
    tried = [UP, DOWN, LEFT, *[RIGHT] * 4]
    assert first_moves_after(tried, exploration="ucb", ucb_c=1.4) == {RIGHT: 1}
    assert first_moves_after(tried, exploration="ucb", ucb_c=1.5) == {LEFT: 1}


@pytest.mark.parametrize("exploration", ["softmax", "ucb"])
def test_pieces_overrule_softmax_and_ucb(exploration):
    calm = first_moves_after([RIGHT], exploration=exploration, temperature=9, calm=((0, 1),))
    sparked = first_moves_after([RIGHT], exploration=exploration, sparks=((0, 1),))
    assert calm == {RIGHT: 1}
    assert sparked == pytest.approx(dict.fromkeys(range(4), 0.25), abs=0.03)


@pytest.mark.parametrize("algorithm", [name for name in LEARNERS if LEARNERS[name].bootstraps])
def test_an_ending_is_worth_nothing_but_a_time_out_bootstraps(algorithm):
    def after(world):
        squad = squad_of(algorithm, world, alpha=1, initial_q=5, planning_steps=0)
        return walk(squad, RIGHT).latest_steps(1)["after"][0], squad.timeouts[0]

    assert after(World(("SG",), max_steps=1)) == (1, 0)
    assert after(World(("S.G",), max_steps=1)) == pytest.approx((-0.04 + 0.9 * 5, 1))


MAZE = World(("S..#", ".C..", "..TG"))


@pytest.mark.parametrize("algorithm", ["q-learning", "double-q", "q-lambda", "dyna-q"])
def test_off_policy_learners_reach_the_exact_values_while_acting_at_random(algorithm):
    squad = Squad(MAZE, Settings(algorithm, gamma=0.9, decay=1), 4).run(10_000)
    assert np.abs(squad.q - solve(MAZE, 0.9).q).max() < 1e-6


@pytest.mark.parametrize("algorithm", ["sarsa", "expected-sarsa"])
def test_on_policy_learners_reach_the_values_of_the_policy_that_they_follow(algorithm):
    world = World(("S.", "TG"))
    solution, q = solve(world, 0.9), np.zeros((world.size, 4))
    for _ in range(300):
        q = solution.problem.backup(0.5 * q.max(axis=1) + 0.5 * q.mean(axis=1))
    settings = Settings(algorithm, alpha=0.02, gamma=0.9, epsilon=0.5, decay=1)
    learned = Squad(world, settings, 64).run(10_000).q.mean(axis=0)
    assert np.abs(learned - q).max() < 0.02
    assert np.abs(learned - solution.q).max() > 0.2


def test_with_slip_the_intended_move_gets_the_credit():
    squad = walk(squad_of(world=World(("#T#", "#SG", "#B#"), slip=0.3), size=4000, alpha=1), RIGHT)
    assert shares(squad.q[:, 4, RIGHT]) == pytest.approx({1: 0.7, -1: 0.15, 0.2: 0.15}, abs=0.02)
    assert not squad.q[:, 4, [UP, DOWN, LEFT]].any()


def test_a_move_pays_for_the_cell_that_it_ends_on():
    world = World(("CSm#", "#G##"), (("m", Tile(Kind.FLOOR, -0.5)),))
    squad = walk(squad_of(world=world), UP, LEFT, RIGHT, RIGHT, LEFT, DOWN)
    steps = squad.latest_steps(6)
    assert steps["reward"].tolist() == [-0.04, -1, -0.5, -0.5, -0.04, 1]
    assert steps["to"].tolist() == [1, 1, 2, 2, 1, 5]
    assert (squad.episode, squad.falls[0], squad.earned[0]) == pytest.approx((1, 1, -1.08))


def test_a_door_is_open_from_opens_at_until_before_closes_at():
    world = World(("SDG",), (("D", Tile(Kind.DOOR, None, 2, 4)),), max_steps=1)
    squad = walk(squad_of(world=world), *[RIGHT] * 6)
    assert squad.latest_steps(6)["to"].tolist() == [0, 0, 1, 1, 0, 0]


@pytest.mark.parametrize(
    ("knobs", "expected"),
    [
        ({"decay": 0.5, "epsilon_min": 0.2}, [1, 0.5, 0.25, 0.2, 0.2]),
        ({"epsilon": 0}, [0] * 5),
        ({"epsilon": 0.01, "decay": 0.5}, [0.01] * 5),
        ({"decay": 0}, [1, 0.02, 0.02, 0.02, 0.02]),
        ({"schedule": ((1, 0.5), (3, 1))}, [0, 0.5, 0.5, 1, 1]),
    ],
)
def test_epsilon_by_episode(knobs, expected):
    assert epsilons(Settings(**knobs), 0, 5).tolist() == expected
    assert [epsilons(Settings(**knobs), k, 1)[0] for k in range(5)] == expected
