import subprocess
import sys
import textwrap

import numpy as np
import pytest

import qgame
from qgame import api


def python(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_importing_loads_nothing_heavy():
    modules = python("import qgame, sys; print(*sys.modules)").split()
    assert not {"numpy", "numba", "pygame", "qgame.api"} & set(modules)


def test_the_documented_example_runs_without_pygame():
    example = textwrap.dedent("\n".join(api.__doc__.split("\n\n")[1:3]))
    output = python(f"{example}\nimport sys; assert 'pygame' not in sys.modules")
    assert output.startswith("(4, 12, 4) -2")


def test_only_the_documented_names_are_exported():
    assert {"load", "train", "solve", "InputError"} <= set(dir(qgame))
    assert not hasattr(qgame, "Work")


def test_a_name_a_path_and_a_loaded_scenario_are_all_sources(tmp_path):
    scenario = qgame.load("four-by-three")
    path = tmp_path / "bare.txt"
    path.write_text("\n".join(scenario.world.rows))
    for source in (path, str(path), scenario):
        assert qgame.load(source, slip=0.2).world == scenario.world
    assert qgame.load(scenario, alpha=0.25).settings.alpha == 0.25


def test_solve_gives_the_textbook_grids():
    solved = qgame.solve("four-by-three")
    nan = np.nan
    values = [[0.8516, 0.9078, 0.9578, nan], [0.8016, nan, 0.7003, nan]]
    np.testing.assert_allclose(solved.values[:2], values, atol=5e-5)
    np.testing.assert_allclose(solved.q.max(axis=2), solved.values)
    assert solved.policy.tolist() == [[1, 1, 1, -1], [0, -1, 0, -1], [0, 3, 3, 3]]
    assert solved.start_value == solved.values[2, 0]
    assert qgame.solve("frozen-lake-8x8", gamma=0.99).start_value == pytest.approx(0.41464, 1e-4)


def test_changing_a_result_does_not_change_the_next():
    qgame.solve("cliff-walk").values[:] = 0
    assert qgame.solve("cliff-walk").values[3, 0] == -13


def test_training_converges_on_the_solution():
    run = qgame.train("corridor", 50, agents=3, epsilon=1, step_reward=-0.1)
    exact = qgame.solve("corridor", step_reward=-0.1).q
    np.testing.assert_allclose(run.q, np.nan_to_num(exact))
    assert run.optimal.tolist() == [True] * 3
    assert run.curves["mean_return"].shape == (50,)


def test_a_run_follows_its_seed_and_not_its_threads():
    one, two, other = (
        qgame.train("two-ways", 20, agents=64, seed=seed, threads=threads).total_return.tolist()
        for seed, threads in ((1, 1), (1, 2), (2, 1))
    )
    assert one == two != other


@pytest.mark.parametrize(
    ("source", "keywords", "message"),
    [
        ("clif-walk", {}, "did you mean 'cliff-walk'"),
        (None, {}, "expected a name"),
        ("corridor", {"alfa": 0.1}, "did you mean 'alpha'"),
        ("corridor", {"gamma": 2}, "gamma must be from 0 to 1"),
        ("corridor", {"gamma": None}, "gamma must be a number"),
        ("corridor", {"episodes": -1}, "episodes must be from"),
        ("corridor", {"agents": 0}, "agents must be from"),
        ("corridor", {"seed": 0.5}, "seed must be a whole number"),
        ("corridor", {"threads": 0}, "threads must be from"),
        ("corridor", {"episodes": 10**10}, "the limit is 1 GB"),
    ],
)
def test_bad_input_names_its_cause(source, keywords, message):
    with pytest.raises(qgame.InputError, match=message):
        qgame.train(source, **keywords)


def test_infinite_values_are_refused():
    with pytest.raises(qgame.InputError, match="wandering pays for ever"):
        qgame.solve("corridor", gamma=1, step_reward=0.1)
