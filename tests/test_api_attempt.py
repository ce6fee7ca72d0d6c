import json

import pytest

import qgame
from qgame.cli import main

SPARKS = "tests/worlds/sparks.toml"


def test_the_solution_wins_and_doing_nothing_does_not():
    won = qgame.attempt(SPARKS, **dict(qgame.load(SPARKS).rules.solution))
    assert (won.stars, won.share, won.breaches) == (3, 1.0, ())
    assert repr(won).startswith("Attempt(stars=3, share=1.0, not_optimal=0")
    assert qgame.attempt(SPARKS).stars == 0


def test_it_agrees_with_the_command(capsys):
    result = qgame.attempt(SPARKS, sparks=[(1, 6), (2, 6)], agents=40, seed=7)
    main(["attempt", SPARKS, "--sparks", "1:6,2:6", "--agents", "40", "--seed", "7", "--json"])
    expected = {"share": result.share, "stars": result.stars, "warnings": []} | result.failures
    assert json.loads(capsys.readouterr().out) == expected


def test_a_setting_that_is_no_knob_is_judged_but_earns_no_star():
    solution = dict(qgame.load(SPARKS).rules.solution)
    with pytest.warns(UserWarning, match="alpha is not among this level's knobs"):
        result = qgame.attempt(SPARKS, alpha=0.51, **solution)
    assert result.share > 0.9
    assert (result.stars, [breach.key for breach in result.breaches]) == (0, ["alpha"])


def test_a_world_is_refused():
    with pytest.raises(qgame.InputError, match="not a level"):
        qgame.attempt("cliff-walk")
