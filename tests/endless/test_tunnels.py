"""Any wall between two passages can be dug, and what the game says of tunnels is true."""

from random import Random

import pytest
from endless_runs import SECOND, fresh, twin_of, wait

from qgame.endless import maze as mazes
from qgame.endless.changes import WAVE
from qgame.endless.dig_audit import _shares_of
from qgame.endless.earlier_rules import RULES_OF_2_4
from qgame.endless.inputs import Act
from qgame.endless.maze import GEMS, ROOMS, SLOTS, START, WALL
from qgame.endless.run import Run
from qgame.endless.situation import Remark, situation_of


def two_wall_tunnels(seeds):
    for seed in seeds:
        run = fresh(seed)
        wait(run, WAVE)
        run.offer = ()
        safe = [t for t in run.digs.tunnels if not run.dangers(mazes.square(t.trail[2], 2))]
        if long := [tunnel for tunnel in safe if len(run.digs.walls_of(tunnel)) == 2]:
            yield run, min(long, key=lambda tunnel: tunnel.steps)


@pytest.mark.slow
def test_a_tunnel_lit_from_its_far_end_is_learned_and_half_of_one_pays_nothing():
    learned, halves = [], []
    for run, tunnel in two_wall_tunnels(range(40)):
        mouth, far = run.digs.walls_of(tunnel)
        half = twin_of(run)
        half.do(Act.DIG, mouth)
        wait(half, 2 * SECOND)
        if len(half.chances[-1].trail) == 3 and half.chances[-1].cell == mouth:
            halves.append(mouth not in half.route)
        for wall in (far, mouth):
            run.do(Act.DIG, wall)
            wait(run, 2 * SECOND)
        run.do(Act.DARK)
        wait(run, SECOND)
        learned.append({mouth, far} <= set(run.route) and len(run.route) - 1 <= tunnel.steps)
    assert len(learned) > 15 and sum(learned) >= 0.9 * len(learned)
    assert len(halves) > 5 and all(halves)


def test_the_walls_of_a_tunnel_split_what_it_saves():
    run, tunnel = next(two_wall_tunnels(range(4)))
    walls, way = tuple(run.digs.walls_of(tunnel)), mazes.by_door(run.route, tunnel.trail)
    maze = mazes.changed(run.maze, dict.fromkeys(walls, mazes.FLOOR))
    saved = 1 - tunnel.steps / mazes.distances(run.maze, way[:1])[way[-1]]
    assert saved > 0 and sum(_shares_of(walls, maze, way).values()) == pytest.approx(saved)


def test_a_door_that_leads_off_the_river_is_said_to_be_half_a_tunnel():
    remarks = []
    for run, tunnel in two_wall_tunnels(range(4)):
        for wall in run.digs.walls_of(tunnel):
            run.do(Act.DIG, wall)
            wait(run, 1)
            remarks.append(situation_of(run).remark)
    assert Remark.HALF_DUG in remarks[::2] and set(remarks[1::2]) == {Remark.TUNNEL}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_digging_at_random_leaves_a_way_to_every_room_and_to_a_gem(seed):
    run, luck = fresh(seed), Random(seed)
    for _ in range(250):
        if walls := sorted(run.targets(Act.DIG)):
            run.do(Act.DIG, luck.choice(walls))
        wait(run, SECOND)
        reached = mazes.distances(run.maze, [run.maze.index(START)])
        assert set(ROOMS) <= set(reached) and any(run.maze[cell] in GEMS for cell in reached)
    assert run.digs.made.total() > 100


def test_only_cracks_can_be_dug_under_earlier_rules():
    for run, others in ((fresh(0), True), (Run(0, RULES_OF_2_4), False)):
        wait(run, WAVE)
        cracks, allowed = {crack.cell for crack in run.digs.cracks}, run.targets(Act.DIG)
        assert cracks and cracks <= allowed and (cracks < allowed) == others
        assert all(wall in SLOTS and run.maze[wall] == WALL for wall in allowed)
