"""Maps over given values and over learners, from Python and from the command line."""

import csv
import json

import numpy as np
import pytest

import qgame
from qgame import cli
from qgame.learning.learners import LEARNERS
from qgame.learning.settings import Settings
from qgame.learning.sweep import Sweep, usual_axes

SMALL = ["--agents", "8", "--episodes", "20"]


def test_each_given_point_is_what_training_there_gives():
    learners, plans = ["q-learning", "dyna-q"], np.array([0, 5, 50])
    result = qgame.sweep(
        "dyna-maze", "algorithm", "planning_steps", xs=learners, ys=plans, agents=8, episodes=20
    )
    assert (result.xs, result.ys) == (learners, [0, 5, 50])
    for row, steps in enumerate(plans):
        run = qgame.train("dyna-maze", 20, agents=8, algorithm="dyna-q", planning_steps=steps)
        assert result["steps"][row, 1] == pytest.approx(run.curves["mean_steps"].mean())
        assert result["success"][row, 1] == run.optimal_share
    assert np.ptp(result["steps"][:, 0]) == 0


def test_the_command_gives_the_same_map_as_json_csv_and_text(capsys, tmp_path):
    command = ["sweep", "two-ways", "--x", "alpha", "--xs", "0.125, 1", "--y", "algorithm", *SMALL]
    command += ["--ys", "sarsa,q-learning,dyna-q"]
    expected = qgame.sweep(
        "two-ways", "alpha", "algorithm", xs=[0.125, 1], ys=["sarsa", "q-learning", "dyna-q"],
        agents=8, episodes=20,
    )  # fmt: skip
    assert cli.main([*command, "--json", "--csv", str(tmp_path / "map.csv")]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["xs"], printed["ys"]) == (expected.xs, expected.ys)
    assert printed["return"] == expected["return"].tolist()
    last = list(csv.DictReader((tmp_path / "map.csv").read_text().splitlines()))[-1]
    assert (last["algorithm"], float(last["steps"])) == ("dyna-q", expected["steps"][2, 1])
    assert cli.main(command) == 0
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert lines[-1] == ["dyna-q", *(f"{value:.4g}" for value in expected["return"][2])]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--x alpha --xs 0.1,2", "--xs: alpha must be from 0 to 1, not 2"),
        ("--x alpha --xs 0.1,,0.2", "is not a number"),
        ("--y algorithm --ys sarsa,dyna", "did you mean 'dyna-q'"),
        ("--x alhpa --xs 1", "did you mean 'alpha'"),
        ("--x n_steps --y algorithm --ys sarsa", "only when the algorithm is n-step-sarsa"),
        ("--x epsilon --exploration ucb", "only when the exploration is epsilon"),
    ],
)
def test_a_bad_axis_is_refused_with_its_cause(flags, cause, capsys):
    assert cli.main(["sweep", "two-ways", *flags.split(), *SMALL]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("values", [[], "0.1,0.2", 0.5, [[0.1]], [0.1] * 502])
def test_python_refuses_what_is_not_a_list_of_values(values):
    with pytest.raises(qgame.InputError):
        qgame.sweep("two-ways", xs=values)


def test_python_warns_of_a_keyword_that_an_axis_replaces():
    with pytest.warns(UserWarning, match="axes replace it"):
        qgame.sweep("two-ways", points=2, agents=1, episodes=1, epsilon=0.3)


@pytest.mark.parametrize(
    ("way", "given", "axes"),
    [
        ("epsilon", (None, None), ("epsilon", "decay")),
        ("epsilon", ("alpha", None), ("alpha", "decay")),
        ("epsilon", (None, "alpha"), ("epsilon", "alpha")),
        ("epsilon", ("algorithm", None), ("algorithm", "epsilon")),
        ("epsilon", (None, "exploration"), ("alpha", "exploration")),
        ("softmax", (None, None), ("temperature", "alpha")),
        ("ucb", ("alpha", None), ("alpha", "ucb_c")),
    ],
)
def test_the_axes_left_out_follow_the_way_of_exploring(way, given, axes):
    assert usual_axes(Settings(exploration=way), *given) == axes


def test_an_unfinished_map_never_shows_one_learner_in_the_row_of_another():
    sweep = Sweep(qgame.load("two-ways"), "alpha", "algorithm", 21, 1, 1, 0)
    assert sweep.ys == list(LEARNERS)
    sweep["return"][0, [0, 8, 16, 20]] = 1
    picture = sweep.picture("return")
    assert (picture[0] == 1).all() and np.isnan(picture[1:]).all()
