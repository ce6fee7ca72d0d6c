"""The maker's levels of sparks, calm pads and the lantern."""

import json
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from levels.tries import Try

from qgame.base.cancellable import CancelledError, Work
from qgame.cli import main
from qgame.learning.scenario import Scenario
from qgame.levels import careless, fairness
from qgame.levels.judge import attempt
from qgame.storage import catalog, reader, writer
from qgame.text import making
from qgame.world.world import World

WORLDS = Path(__file__).parents[1] / "worlds"
CASES = [
    ("trail", "sparks"),
    ("spare-key", "sparks"),
    ("calm", "calm"),
    ("lantern", "lantern"),
    ("two-shortcuts", "lantern"),
    ("four-portals", "sparks"),  # A portal,
    ("crosswind", "sparks"),  # wind
    ("the-sentries", "sparks"),  # and patrols.
]
every_case = pytest.mark.parametrize(("name", "piece"), CASES)


def world_of(name):
    """Without the level's solution."""
    path = WORLDS / f"{name}.toml"
    return catalog.load(path if path.exists() else name).as_world()


@cache
def made(name, piece):
    return making.make(world_of(name), (piece,), "", Work(1))


@every_case
@pytest.mark.slow
def test_a_made_level_wins_on_another_seed_and_survives_a_file(name, piece):
    level, world = made(name, piece).level, world_of(name).world
    assert Try(level).wins and Try(level, **vars(level.settings)).loses
    assert replace(level.world, max_steps=world.max_steps) == world
    assert level.rules.pieces == (piece,) and ("epsilon" in level.rules.knobs) == (piece == "calm")
    assert level.rules.lives % 5 == 0 and level.rules.waive is None
    assert reader.parse(writer.as_toml(level), "made") == level


@every_case
@pytest.mark.slow
def test_its_words_give_the_rules_and_what_the_judge_says(name, piece):
    level = made(name, piece).level
    rules = level.rules
    figures = [int(n) for n in re.findall(r"\d+", rules.brief)]
    assert figures == [dict(rules.stock)[piece], rules.episodes, rules.lives]
    won, epsilon, lost, cause = re.search(
        r"(\d+) of 100 succeed. With ε = ([\d.]+) everywhere instead, (\d+) of 100 (\w+)",
        rules.lesson,
    ).groups()
    held = attempt(level, fairness.held(careless.bare(level), float(epsilon)))
    assert int(won) == attempt(level, level.solved).passed.sum()
    assert int(lost) == (~{"end": held.optimal, "run": held.alive}[cause]).sum() > 50
    assert not re.search(r"\d", rules.hints[-1])


def test_the_players_own_pieces_are_tried_first():
    top = ((1, 4), (1, 5), (1, 6), (1, 7), (1, 8))
    own = world_of("trail").changed({"sparks": top, "calm": [[4, 8]]})
    result = making.make(own, ("sparks",), "", Work(1))
    assert result.level.solved.sparks == top != made("trail", "sparks").level.solved.sparks
    assert not any(result.level.settings.places.values()) and "taken off" in result.advice


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("S...G", "ε = 0 already wins"),
        ("B.S..G", "A placing wins, but a fixed ε earns a star"),
        ("#T#T#T#T#T#T# BS..........G #T#T#T#T#T#T#", "No placing was found"),
        ("S.#G", "cannot be won"),
    ],
)
def test_it_says_why_there_is_no_level(rows, words):
    result = making.make(Scenario(World(tuple(rows.split()))), ("sparks",), "", Work(1))
    assert result.level is None and words in result.advice


@pytest.mark.slow
def test_it_says_that_one_shortcut_is_too_few_for_the_lantern():
    result = made("spare-key", "lantern")
    assert result.level is None and "parked lantern" in result.advice
    assert "a second shortcut" in result.advice


def test_the_search_can_be_stopped():
    work = Work(1, lambda _: setattr(work, "cancelled", True))
    with pytest.raises(CancelledError):
        making.make(world_of("trail"), ("sparks",), "", work)


def test_the_command_says_what_it_changed(tmp_path, capsys):
    world, out = str(WORLDS / "trail.toml"), str(tmp_path / "made.toml")
    assert main(["make", world, out, "--knobs", "sparks", "--calm", "4:8", "--epsilon", "0.3"]) == 0
    said = capsys.readouterr().out
    assert "ε held at 0" in said and "pieces taken off" in said and "Put sparks on" in said


def test_the_command_saves_a_level_that_passes_the_check(tmp_path, capsys):
    out = str(tmp_path / "made.toml")
    assert main(["make", str(WORLDS / "trail.toml"), out, "--knobs", "sparks", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["fair"]
    assert main(["check", out]) == 0
