"""A result depends on the world, the settings and the seed alone."""

import numpy as np
import pytest

from qgame.base.cancellable import Work
from qgame.learning.learners import ALGORITHMS
from qgame.learning.scenario import Scenario
from qgame.learning.settings import Settings
from qgame.learning.squad import PARTY, Squad
from qgame.learning.sweep import Sweep
from qgame.learning.training import train
from qgame.world.tiles import Kind, Tile
from qgame.world.world import World

DOOR = (("D", Tile(Kind.DOOR, None, 20, 70)),)
WORLD = World(("S.D.", ".C#.", "B.TG"), DOOR, slip=0.2, max_steps=25)
EPISODES = 100
every_learner = pytest.mark.parametrize("algorithm", ALGORITHMS)


def squad_of(algorithm, size=11, seed=3, **options):
    return Squad(WORLD, Settings(algorithm, decay=0.98), size, seed, **options)


def outcome(squad, agents=slice(None)):
    return [figures[agents].tolist() for figures in (squad.q, squad.earned, squad.falls)]


@every_learner
def test_cutting_a_run_into_pieces_or_logging_it_changes_nothing(algorithm):
    whole = outcome(squad_of(algorithm).run(EPISODES))
    cut, pieces = squad_of(algorithm), np.random.default_rng(0)
    while cut.episode < EPISODES:
        until = min(EPISODES, cut.episode + int(pieces.integers(1, 9)))
        cut.advance(until, int(pieces.integers(1, 30)))
    assert outcome(cut) == whole
    assert outcome(squad_of(algorithm, log=7).run(EPISODES)) == whole
    assert outcome(squad_of(algorithm, seed=4).run(EPISODES)) != whole


@every_learner
def test_an_agent_is_the_same_in_a_squad_of_any_size(algorithm):
    crowd = squad_of(algorithm, 600).run(EPISODES)  # So many that their buffer of results wraps.
    assert outcome(squad_of(algorithm).run(EPISODES)) == outcome(crowd, slice(11))
    assert outcome(squad_of(algorithm, 1, first=599).run(EPISODES)) == outcome(
        crowd, slice(599, 600)
    )
    assert len({table.tobytes() for table in crowd.q}) == 600


@every_learner
def test_threads_change_nothing(algorithm):
    def trained(threads):
        scenario = Scenario(WORLD, Settings(algorithm, decay=0.98))
        result = train(scenario, EPISODES, 150, 3, curves=True, work=Work(threads))
        arrays = (result.q, result.optimal, result.total_return, *result.curves.values())
        return result.steps, [array.tolist() for array in arrays]

    assert trained(1) == trained(3)


def test_each_point_of_a_map_is_what_training_there_gives():
    scenario = Scenario(WORLD)
    sweep = Sweep(scenario, "epsilon", "alpha", 4, 20, 30, seed=5).run(Work(2))
    for row, column in np.ndindex(4, 4):
        tuned = scenario.changed({"epsilon": sweep.xs[column], "alpha": sweep.ys[row]})
        result = train(tuned, 30, 20, 5)
        expected = [result.optimal_share, result.total_return.mean() / 30, result.mean_falls]
        assert sweep.figures[:, row, column].tolist() == [*expected, result.steps / 20 / 30]


@every_learner
def test_a_squad_that_runs_in_parties_is_made_of_the_same_agents(algorithm):
    """On a world with this many states, a few agents run at a time."""
    world = World(("S.C" + "." * 29, ".G." + "." * 29, *["." * 32] * 30), slip=0.2, max_steps=25)
    settings, size = Settings(algorithm, decay=0.98), 2 * PARTY + 3
    alone = [Squad(world, settings, 1, 3, first=n).run(EPISODES) for n in range(size)]
    whole, cut = Squad(world, settings, size, 3), Squad(world, settings, size, 3)
    assert len(list(whole.slices(EPISODES))) >= 3
    while cut.episode < EPISODES:
        cut.advance(EPISODES, 37)
    for n, one in enumerate(alone):
        assert outcome(whole, slice(n, n + 1)) == outcome(cut, slice(n, n + 1)) == outcome(one)
