"""The river turns round: the squad keeps its tables, unlearns them, and is given time to."""

import numpy as np
import pytest
from endless_runs import SECOND, SEEDS, fresh, until, wait

from qgame.endless import maze as mazes
from qgame.endless.economy import AGENTS, RESPITE, SHORTEST_DIG
from qgame.endless.inputs import Act
from qgame.endless.rules import RULES
from qgame.endless.search import HOPELESS
from qgame.endless.situation import Remark, situation_of
from qgame.endless.upgrades import GAMMA, Upgrade
from qgame.text.endless_ending import downfall

FIRST_TURN = RULES.next_turn(0)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.slow
def test_every_agent_unlearns_the_old_way_while_the_drain_rests(seed):
    kit = [(), (Upgrade.REPLAY,), (Upgrade.TRACES,), (Upgrade.ALPHA, Upgrade.ALPHA)][seed % 4]
    run = fresh(seed, *kit)
    usual = run.squad.settings.algorithm
    for turn in (FIRST_TURN, RULES.next_turn(FIRST_TURN + 1)):
        wait(run, turn - 1 - run.tick)
        start, values = run.route[0], run.squad.q.max(axis=(1, 2))
        assert situation_of(run).remark in (Remark.TURN_COMING, Remark.CUT) or run.lost
        wait(run, 1)
        assert start in mazes.beside(run.route[-1]) and not (run.chances or run.threats)
        assert situation_of(run).remark == Remark.TURNING and not run.routes.found
        assert np.all(run.squad.q.max(axis=(1, 2)) > values / 100)  # Nothing was wiped.
        until(run, lambda: run.drain or not run.search.turning)
        assert run.tick < turn + 8 * SECOND and run.routes.found > AGENTS - 3
        assert run.squad.settings.algorithm == usual
        found = run.tick
        until(run, lambda: run.drain)
        assert run.tick - found == RESPITE - 1


def test_a_dig_is_never_cut_to_less_than_half():
    run = fresh(0)
    wait(run, FIRST_TURN - SHORTEST_DIG)
    wall = run.digs.cracks[0].cell
    run.do(Act.DIG, wall)
    wait(run, 1)
    assert not run.digs.cracks
    wait(run, SHORTEST_DIG - 2)
    assert run.maze[wall] == mazes.FLOOR
    wait(run, 1)
    assert run.maze[wall] == mazes.WALL


def test_a_squad_that_daydreams_is_never_lost_for_long():
    for seed in range(4):
        run, lost = fresh(seed, Upgrade.REPLAY), 0
        for _ in range(2 * FIRST_TURN):
            wait(run, 1)
            lost = (lost + 1) * run.lost
            assert lost < 8 * SECOND


def test_a_squad_whose_values_have_sunk_as_far_as_they_can_does_not_rest_the_drain_for_ever():
    run = fresh(0, Upgrade.ALPHA, Upgrade.ALPHA)
    wait(run, FIRST_TURN)
    for agent in range(3, AGENTS):
        table = run.squad.table(agent)
        table.q[:] = table.values[:] = mazes.STEP_REWARD / (1 - GAMMA)
    wait(run, HOPELESS - SECOND)
    assert run.lost and not run.drain
    while run.tick < FIRST_TURN + HOPELESS:
        wait(run, 1)
        assert all(run.squad.q[:3].max(axis=(1, 2)) > 0)  # Those who have a route keep it.
    wait(run, 3 * SECOND)
    assert run.routes.found == AGENTS
    wait(run, RESPITE)
    assert run.drain


def test_the_ending_does_not_average_the_drain_over_its_rest():
    run = fresh(SEEDS[0])
    run.ledger.last_ticks.extend([(0, 0, 0)] * 7 * SECOND)
    run.ledger.last_ticks.extend([(158, 497, 0)] * 3 * SECOND)
    assert "last 3 seconds they earned 158 a second. The drain took 497" in downfall(run, False)
