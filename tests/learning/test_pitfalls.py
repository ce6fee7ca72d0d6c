"""Faults that tools of this kind have shipped, and requests that could hang or exhaust the game."""

import json

import numpy as np
import pytest

from qgame.base.cancellable import CancelledError, Work
from qgame.base.limits import InputError
from qgame.cli import main
from qgame.learning.challenge import Challenge
from qgame.learning.scenario import Scenario
from qgame.learning.settings import Settings
from qgame.learning.squad import Squad
from qgame.learning.training import train
from qgame.levels.judge import attempt
from qgame.solving.solver import solve
from qgame.world.tiles import Event
from qgame.world.world import World

UP, RIGHT, DOWN, LEFT = range(4)
FIELD = ("S" + "." * 127, *["." * 128] * 127)


@pytest.fixture
def command(tmp_path, capsys):
    def run(name, drawing, flags=""):
        (tmp_path / "map.txt").write_text(drawing)
        status = main([name, str(tmp_path / "map.txt"), *flags.split()])
        return status, *capsys.readouterr()

    return run


def test_a_greedy_agent_with_a_flat_table_still_finds_the_goal():
    squad = Squad(World(("S..G",), step_reward=0), Settings(epsilon=0), 100).run(5)
    assert (squad.count(Event.GOAL) >= 4).all()


@pytest.mark.parametrize("tried", [(), (UP,), (UP, DOWN), (LEFT, RIGHT), (UP, RIGHT, DOWN)])
def test_ties_split_evenly(tried):
    squad = Squad(World(("S#G",)), Settings(epsilon=0), 6000, log=8)
    for action in tried:
        squad.force(action)
    squad.advance(steps=1)
    found = np.bincount(squad.log[:, len(tried)]["action"], minlength=4) / 6000
    even = [0 if action in tried else 1 / (4 - len(tried)) for action in range(4)]
    assert found == pytest.approx(even, abs=0.02)


def test_no_value_flows_out_of_a_finished_episode(command):
    _, out, _ = command("train", "SG", "--alpha 1 --initial-q 5 --json")
    assert json.loads(out)["q"][0][0][RIGHT] == 1


@pytest.mark.parametrize("pace", [1, 1000])
def test_epsilon_decays_by_episode_at_any_speed(pace):
    squad = Squad(World(("S.G",)), Settings())
    while squad.episode < 50:
        squad.advance(50, pace)
    assert squad.epsilon == pytest.approx(0.8605, abs=5e-5)


def test_a_slip_is_logged_with_the_intended_and_the_real_move():
    squad = Squad(World(("S#G",), slip=0.5), Settings(), log=2000).run(10)
    steps = squad.latest_steps(2000)
    turns = np.bincount((steps["direction"] - steps["action"]) % 4) / 2000
    assert turns == pytest.approx([0.5, 0.25, 0, 0.25], abs=0.03)


def test_a_flat_table_is_explained(command):
    flags = "--step-reward 0 --decay 0.5 --episodes 50"
    assert "goal was never reached" in command("train", "S" + "." * 100 + "G", flags)[1]
    assert "never reached" not in command("train", "S.G", flags)[1]


@pytest.mark.parametrize(
    ("drawing", "flags", "cause"),
    [
        ("S..", "", "no goal"),
        ("S#G", "", "no route"),
        ("TTTTTT\nS....G\nTTTTTT", "--slip 0.4", "40 % slip"),
        ("S....G", "--max-steps 4", "takes 5 steps"),
        ("S.G", "--step-reward 0.1", "wandering pays for ever"),
    ],
)
def test_a_world_that_cannot_be_won_says_why(command, drawing, flags, cause):
    for name in ("train", "solve"):
        status, out, _ = command(name, drawing, flags)
        assert status == 0 and "cannot be won" in out and cause in out
    _, out, error = command("train", drawing, flags + " --json")
    assert cause in json.loads(out)["warnings"][0] and cause in error


@pytest.mark.parametrize(("drawing", "flags"), [("S#G", ""), ("S.G", "--step-reward 0.1")])
def test_solve_at_gamma_1_ends_with_a_message(command, drawing, flags):
    status, out, error = command("solve", drawing, flags + " --gamma 1")
    assert (status, out) == (2, "") and "map.txt: this world cannot be won" in error
    assert "cannot be won" in command("train", drawing, flags + " --gamma 1")[1]


@pytest.mark.parametrize(("height", "width"), [(3, 7), (7, 3)])
def test_width_and_height_are_not_swapped(height, width):
    rows = ("S" + "." * (width - 2) + "G", *["." * width] * (height - 1))
    q = train(Scenario(World(rows), Settings(alpha=1))).q
    assert q.shape == (height, width, 4)
    assert q[0, width - 2, RIGHT] == q[1, width - 1, UP] == 1
    assert solve(World(rows), 1).values[-1] == pytest.approx(1 - 0.04 * (height - 2))


@pytest.mark.parametrize("threads", [1, 2])
def test_training_in_a_world_with_no_way_out_can_be_stopped(threads):
    def stop(_):
        work.cancelled = True

    work = Work(threads, stop)
    with pytest.raises(CancelledError):
        train(Scenario(World(("S#G",), max_steps=10**7)), 10**9, 64, work=work)


@pytest.mark.parametrize(
    "learner",
    [
        Settings("dyna-q", planning_steps=1000),
        Settings("q-lambda", gamma=1, trace_decay=1, epsilon=0),
    ],
)
def test_a_dear_learner_takes_few_steps_between_pauses(learner):
    squad = Squad(World(FIELD, step_reward=0, max_steps=10**7), learner)
    next(squad.slices(1))
    assert 0 < squad.steps < 3000


def test_a_squad_too_large_for_memory_is_refused():
    with pytest.raises(InputError, match="the limit is 1 GB"):
        Squad(World(FIELD), Settings(), 10**6)


@pytest.mark.parametrize(
    ("episodes", "knobs", "start"),
    [
        (5000, ("epsilon",), {}),
        (1000, ("algorithm",), {"planning_steps": 1000}),
        (1000, ("planning_steps",), {"algorithm": "dyna-q", "planning_steps": 0}),
        (1000, ("trace_decay",), {"algorithm": "q-lambda", "trace_decay": 0}),
        (1000, ("gamma",), {"algorithm": "q-lambda", "trace_decay": 1, "gamma": 0.5}),
        (100, ("epsilon",), {"algorithm": "q-lambda", "trace_decay": 1, "gamma": 1}),
    ],
)
def test_a_level_is_refused_if_any_setting_of_its_knobs_asks_too_much(episodes, knobs, start):
    world = World(FIELD, max_steps=2000)
    Scenario(world, challenge=Challenge(1000, ("epsilon",)))
    with pytest.raises(InputError, match="the limit for a level"):
        Scenario(world, Settings(**start), Challenge(episodes, knobs))


def test_a_level_that_opens_takes_every_setting_of_its_knobs():
    rules = Challenge(300, ("algorithm", "planning_steps"))
    level = Scenario(World(("S.G",)), Settings(planning_steps=0), rules)
    dearest = level.changed({"algorithm": "dyna-q", "planning_steps": 50})
    assert attempt(level, dearest.settings, 8).stars == 3
