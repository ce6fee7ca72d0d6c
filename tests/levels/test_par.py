import json
import runpy
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest

from qgame.base.cancellable import Work
from qgame.levels import bests
from qgame.levels.breaches import breaches
from qgame.levels.making.pass_marks import with_rules
from qgame.levels.par import find_par
from qgame.storage import catalog, reader

TESTS = Path(__file__).parents[1]
EFFORT = 200


def study(name):
    return catalog.load(TESTS / "worlds" / f"{name}.toml")


@pytest.mark.parametrize(("name", "spent"), [("trail", "learned"), ("lantern", "light")])
def test_par_betters_the_solution_and_its_witnesses_reach_it(name, spent):
    level = study(name)
    pars, solution = find_par(level, Work(1), EFFORT), bests.measures(level, level.solved)
    assert set(pars) == set(solution) and pars[spent].least < solution[spent]
    for measure, par in pars.items():
        assert bests.measures(level, par.witness)[measure] == par.least <= solution[measure]
        assert not breaches(level, replace(level, settings=par.witness))
        times = [move[0] for move in par.witness.lantern]
        assert all(b - a >= level.rules.episodes_per_second / 2 for a, b in pairwise(times))


def test_needless_pieces_are_dropped_and_the_search_repeats():
    level = study("spare-key")
    sparks = (*level.solved.sparks, (2, 1))
    wasteful = with_rules(level, solution=(("sparks", sparks),))
    pars = find_par(wasteful, Work(1), EFFORT)
    assert pars["pieces"].least < len(sparks)
    assert pars == find_par(wasteful, Work(1), EFFORT)


def test_a_level_whose_solution_loses_has_no_par():
    assert find_par(with_rules(study("trail"), lives=1), Work(1)) == {}


def test_the_tool_adds_par_and_keeps_the_rest_of_the_file(tmp_path):
    tool = runpy.run_path(str(TESTS.parent / "tools" / "find_par.py"))
    path, fixture = tmp_path / "levels/campaign/11-hairpin.toml", tmp_path / tool["WITNESSES"]
    for folder in (path.parent, fixture.parent):
        folder.mkdir(parents=True)
    text = "# A comment.\n" + (TESTS.parent / "levels/drills" / path.name).read_text("utf-8")
    path.write_text(text, "utf-8")
    assert tool["main"](["hairpin"], tmp_path) == 0
    lines = [line for line in path.read_text("utf-8").splitlines() if not line.startswith("par =")]
    assert lines == text.replace("format = 1", "format = 2").splitlines()
    level, witness = reader.read(path), json.loads(fixture.read_text())["hairpin"]["falls"]
    assert (
        bests.measures(level, level.changed(witness).settings)["falls"]
        == dict(level.rules.par)["falls"]
    )
    with pytest.raises(SystemExit):
        tool["main"](["no-such-level"], tmp_path)
