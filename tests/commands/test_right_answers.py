"""Verdicts, flags and outputs that must not mislead, and must not lose anything."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import qgame
from qgame.cli import main

WORLDS = Path(__file__).parents[1] / "worlds"


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(shutil.copytree(WORLDS, tmp_path / "worlds"))
    return lambda command: (main(command.split()), *capsys.readouterr())


@pytest.fixture
def figures(run):
    return lambda command: json.loads(run(f"{command} --json")[1])


def test_an_agent_that_never_arrives_is_not_optimal(figures, run):
    assert figures("train long-slip.txt --slip 0.1 --agents 100")["optimal_share"] == 0
    assert "optimal," not in run("train long-slip.txt --slip 0.1")[1]


def test_a_run_is_judged_by_the_doors_of_its_last_episode(figures):
    assert figures("train door-750.toml --agents 20")["optimal_share"] == 1
    assert figures("attempt door-level.toml --epsilon 0")["stars"] == 0
    assert figures("attempt door-level.toml --epsilon 1")["stars"] == 3
    final, early = (figures(f"solve door-750.toml{when}") for when in ("", " --episode 749"))
    assert (final["policy"][0][0], early["policy"][0][0]) == ("down", "right")


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("attempt first-steps --epsilon 0 --initial-q 2", "initial_q is not among"),
        ("attempt first-steps --epsilon 0.55 --max-steps 99", "max_steps is not among"),
        ("attempt spare-key.toml --sparks 2:3,1:3,0:3,5:1", "uses 4 sparks, and the stock is 3"),
        ("attempt lantern.toml --lantern 120:2:6,170:5:6", "280 episodes of light"),
    ],
)
def test_a_try_outside_the_rules_has_a_share_but_no_star(figures, run, command, why):
    result = figures(command)
    assert result["share"] >= 0.9 and result["stars"] == 0 and why in result["warnings"][0]
    assert why in run(command)[1] and "☆☆☆" in run(command)[1]


def test_pieces_are_flags_and_a_setting_may_be_repeated(figures):
    assert figures("attempt lantern.toml --lantern 120:2:6,170:5:6,220:off --alpha 1")["stars"] == 3


@pytest.mark.parametrize(
    ("command", "told"),
    [
        ("train dyna-maze --planning-steps 50", "only when the algorithm is dyna-q"),
        ("train corridor --epsilon 0.5 --schedule 0:1", "a schedule replaces ε"),
        ("train dyna-maze --epsilon-min 0.05", "decay is 1"),
        ("train corridor --epsilon 0 --decay 0.9", "ε never falls"),
        ("train sparks.toml --sparks 0:0", "no agent ever stands at [0, 0]"),
        ("train paying-wall.toml", "nothing enters the wall #"),
        ("solve corridor --alpha 0.1", "does not depend on how an agent learns"),
        ("sweep corridor --points 2 --agents 1 --epsilon 0.3", "axes replace it"),
        ("export dyna-maze --trace-decay 0.5 --q q.csv --episodes 1", "q-lambda"),
        ("play first-steps --schedule 0:1", "would override these knobs"),
    ],
)
def test_a_setting_that_can_have_no_effect_is_told(run, command, told):
    Path("paying-wall.toml").write_text('map = "#S.G"\n[tiles]\n"#" = { reward = -1 }')
    assert told in "".join(run(command)[1:])


def test_python_is_told_too_and_a_setting_that_works_is_not(figures):
    with pytest.warns(UserWarning, match="planning_steps has no effect"):
        qgame.train("dyna-maze", 1, planning_steps=50)
    assert figures("train dyna-maze --algorithm dyna-q --planning-steps 5")["warnings"] == []


def test_solve_and_train_give_every_state(figures):
    solved, trained = figures("solve vault.toml"), figures("train vault.toml")
    assert [(one["keys"], one["tick"]) for one in solved["states"]][7:9] == [([], 7), ([""], 0)]
    assert solved["states"][0]["values"] == solved["values"] and solved["values"][3][5] is None
    assert solved["states"][8]["policy"][3][5] == "right"
    assert len(trained["states"]) == 16 and trained["states"][0]["q"] == trained["q"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("export bait.toml --q bait.toml", "would overwrite the input"),
        ("export bait.toml --q link", "would overwrite the input"),
        ("sweep bait.toml --csv ./bait.toml", "would overwrite the input"),
        ("export bait.toml --q a.csv --curves ../worlds/A.csv", "would overwrite --q"),
        ("export bait.toml --board a.gif", "end its name in .png"),
        ("export bait.toml --q a.xlsx", "end its name in .csv"),
        ("screenshot menu a.jpg", "end its name in .png"),
        ("train bait.toml --episodes 1.000", "could be 1000 or 1"),
        ("train bait.toml --initial-q 1,000", "could be 1000 or 1"),
        ("train bait.toml --sparks 1,6", "such as 1:6,2:6"),
        ("train bait.toml --sparks 99:0", "off the map"),
    ],
)
def test_what_would_lose_or_mislead_is_refused(run, command, cause):
    Path("link").symlink_to("bait.toml")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    status, _, error = run(command)
    assert status == 2 and cause in error
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_thousands_and_the_home_folder_mean_what_was_meant(run, figures, monkeypatch, tmp_path):
    assert figures("train corridor --episodes 1,000")["episodes"] == 1000
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    run("export corridor --q ~/q.csv")
    assert (tmp_path / "q.csv").exists() and not Path("~").exists()


@pytest.mark.parametrize("command", ["solve escape.toml", "train escape.toml", "train \x1b[2J"])
def test_a_name_cannot_command_the_terminal(run, command):
    printed = "".join(run(command)[1:])
    assert "\x1b" not in printed and "\nFAKE" not in printed and "\\x1b[2J" in printed


def test_the_ends_of_a_small_map_stay_apart(run):
    assert "0.010    " in run("sweep cliff-walk --x alpha --y epsilon --points 4 --agents 2")[1]


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("command", ["list >/dev/full", "list >&-", "--help >/dev/full"])
def test_output_that_cannot_be_written_gets_a_message(command):
    done = subprocess.run(f"{sys.executable} -m qgame {command}", shell=True, capture_output=True)
    assert done.returncode == 2 and done.stderr.startswith(b"qgame: the output cannot be written")
    assert done.stderr.count(b"\n") == 1
