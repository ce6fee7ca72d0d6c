import csv
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from qgame.cli import main
from qgame.learning.learners import readers_of
from qgame.learning.settings import AGENT_KEYS
from qgame.world.world import WORLD_KEYS


@pytest.fixture(autouse=True)
def among_the_worlds(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[1] / "worlds")


@pytest.fixture
def printed(capsys):
    def run(command, *more):
        assert main([*command.split(), *map(str, more)]) == 0
        return capsys.readouterr().out

    return run


@pytest.fixture
def figures(printed):
    return lambda command: json.loads(printed(command, "--json"))


def test_train_gives_its_figures_as_json(figures):
    result = figures("train plain-maze.toml --episodes 50 --agents 20 --curves")
    assert np.shape(result["q"]) == (6, 9, 4)
    assert len(result["mean_return"]) == len(result["mean_steps"]) == 50
    assert result["steps"] == pytest.approx(20 * sum(result["mean_steps"]))
    assert 0 <= result["optimal_share"] <= 1 and 0 < result["mean_falls"] <= 50
    assert result["q"] == figures("train plain-maze.toml --episodes 50 --threads 1")["q"]


def test_no_episodes_leave_the_table_as_it_was(figures):
    result = figures("train plain-maze.toml --episodes 0 --curves")
    assert (result["steps"], result["mean_return"], result["epsilon"]) == (0, [], 1)


def test_train_judges_a_level_at_its_own_gamma(figures):
    assert figures("train gamma-far-prize.toml --gamma 0.5 --agents 20")["optimal_share"] == 0
    assert figures("train gamma-far-prize.toml --gamma 0.9 --agents 20")["optimal_share"] == 1


FLAGS = {
    "algorithm": "sarsa", "alpha": 0.1, "gamma": 0.5, "epsilon": 0.5, "decay": 0.9,
    "epsilon_min": 1, "initial_q": "-1e-3", "trace_decay": 0.2, "planning_steps": 1,
    "schedule": "0:1,5:0", "step_reward": -1, "slip": 0.5, "max_steps": 3, "seed": 2**64 - 1,
    "calm": "0:0,1:0", "sparks": "0:0,1:0", "lantern": "0:1:1",
    "bump_reward": -1, "n_steps": 2, "kappa": 0.1, "exploration": "ucb", "temperature": 3,
    "ucb_c": 3,
}  # fmt: skip


@pytest.mark.parametrize("key", [*AGENT_KEYS, *WORLD_KEYS, "seed"])
def test_every_key_is_a_flag_that_matters(figures, key):
    chooser, (reader, *_) = readers_of(key) or ("algorithm", ["q-learning"])
    command = f"train plain-maze.toml --episodes 30 --epsilon 0.6 --{chooser} {reader}"
    assert (
        figures(f"{command} --{key.replace('_', '-')} {FLAGS[key]}")["q"] != figures(command)["q"]
    )


def test_solve_has_null_where_no_agent_can_stand(figures):
    result = figures("solve four-by-three.toml")
    assert result["start_value"] == result["values"][2][0] == pytest.approx(0.7453, abs=5e-5)
    assert result["policy"][:2] == [["right", "right", "right", None], ["up", None, "up", None]]
    assert result["values"][1][1] is None


def test_people_get_arrows_and_words(printed):
    assert " →  →  →  G\n ↑  #  ↑  T\nS↑  ←  ←  ←" in printed("solve four-by-three.toml")
    assert "optimal, 13 steps" in printed("train cliff-walk.toml --curves")
    assert "★★★" in printed("attempt pilot.toml --schedule 0:1,40:0")


def test_attempt_gives_the_share_and_the_stars(figures):
    won, lost = (
        figures("attempt bait.toml --epsilon 0.6 --agents 500"),
        figures("attempt bait.toml"),
    )
    assert (won["share"], won["stars"]) == (pytest.approx(0.96, abs=0.03), 3)
    assert (lost["share"], lost["stars"]) == (0, 0)


def test_exported_tables_hold_the_same_figures(printed, figures, tmp_path):
    def table(name):
        return list(csv.DictReader((tmp_path / name).read_text().splitlines()))

    run = "four-by-three.toml --episodes 20"
    printed(f"export {run}", "--q", tmp_path / "q.csv", "--curves", tmp_path / "curves.csv")
    result = figures(f"train {run} --curves")
    assert len(table("q.csv")) == 9
    for line in table("q.csv"):
        assert float(line["left"]) == result["q"][int(line["row"])][int(line["column"])][3]
    assert [float(line["mean_return"]) for line in table("curves.csv")] == result["mean_return"]

    printed(f"sweep {run} --points 3 --agents 8 --csv", tmp_path / "map.csv")
    falls = figures(f"sweep {run} --points 3 --agents 8")["falls"]
    assert [float(line["falls"]) for line in table("map.csv")] == np.ravel(falls).tolist()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("trian bait.toml", "invalid choice"),
        ("train", "FILE"),
        ("train missing.toml", "missing.toml: no such file"),
        ("train two-way", "did you mean 'two-ways'?"),
        ("train ../worlds", "not a file"),
        pytest.param("train " + "x" * 5000, "x", id="long name"),
        ("train bait.toml --alpha 2", "--alpha: alpha must be from 0 to 1, not 2"),
        ("train bait.toml --alpha 0,5", "use a decimal point"),
        ("train bait.toml --gamma nan", "--gamma"),
        ("train bait.toml --initial-q inf", "--initial-q"),
        ("train bait.toml --slip", "--slip"),
        ("train bait.toml --episodes -1", "--episodes"),
        ("train bait.toml --episodes 1.5", "whole number"),
        ("train bait.toml --agents 0", "--agents"),
        ("train bait.toml --threads 0", "--threads"),
        ("train bait.toml --seed 18446744073709551616", "--seed"),
        ("train bait.toml --algorithm sarsaa", "did you mean 'sarsa'?"),
        ("train bait.toml --epsilom 1", "--epsilom"),
        ("attempt pilot.toml --schedule 0=1", "such as 0:1,40:0"),
        ("attempt pilot.toml --schedule 9:1,3:0", "3 follows 9"),
        ("attempt plain-maze.toml", "plain-maze.toml: this is a world, not a level"),
        ("check plain-maze.toml", "not a level"),
        ("sweep bait.toml --x epsilon --y epsilon", "two different knobs"),
        ("sweep bait.toml --x trace_decay", "q-lambda"),
        ("export bait.toml", "nothing to export"),
        ("export bait.toml --q bait.toml/q.csv", "cannot be saved"),
        ("screenshot menu out.png --size 5x5", "--size"),
        ("train bait.toml --agents 1e9", "10,000,000"),
        ("train bait.toml --episodes 1e11 --curves", "the limit is 1 GB"),
        ("sweep bait.toml --points 100000", "501"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(capsys, command, cause):
    assert main(command.split()) == 2
    out, error = capsys.readouterr()
    assert out == "" and error.count("\n") == 1
    assert error.startswith("qgame: ") and cause in error


def test_train_and_solve_never_import_pygame():
    script = (
        "import sys; from qgame.cli import main;"
        "status = main(['train', 'bait.toml']) + main(['solve', 'bait.toml']);"
        "sys.exit(status or 'pygame' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    assert "Start value" in done.stdout
