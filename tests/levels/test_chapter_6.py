"""What the summit's levels tell the player is true."""

from dataclasses import replace
from statistics import median

from levels.tries import Try, along, play


def test_in_the_gully_one_gust_bars_the_way_back_and_harmless_gusts_need_sparks():
    won = play("the-gully")
    assert won.wins
    way_in, gusts = won.level.solved.sparks[:3], won.level.solved.sparks[3:]
    drifting = play("the-gully", sparks=way_in)
    assert sum(map(drifting.arriving_in, range(26, 30))) > 0.99 and drifting.learned < 0.65
    for left_out in gusts:
        assert not play("the-gully", sparks=way_in + tuple(set(gusts) - {left_out})).wins
    assert play("the-gully", sparks=way_in + gusts + ((5, 9),)).alive < 0.1  # Before a trap.
    world = won.level.world
    still = replace(world, rows=(*world.rows[:4], world.rows[4].replace("v", "."), *world.rows[5:]))
    assert Try(replace(won.level, world=still)).arriving_in(37) > 0.99


def test_at_harvest_sparks_spoil_every_way_but_the_door_for_expected_sarsa_alone():
    won = play("harvest")
    assert won.wins
    *lanes, shed, old_road = won.level.solved.sparks
    trail = ((4, 10), (5, 10), (6, 10), (7, 10))
    assert play("harvest", sparks=(lanes[0],)).ending_on("B") > 0.95
    assert play("harvest", sparks=(*lanes, *trail)).arriving_in(25) > 0.95
    assert play("harvest", sparks=(*lanes, *trail), algorithm="q-learning").alive == 0
    assert play("harvest", sparks=(*lanes, old_road)).ending_on("B") > 0.95
    assert play("harvest", sparks=(*lanes, shed, (4, 13), *trail[:2])).wins


def test_in_hide_and_seek_robots_time_one_spark_on_the_ring_but_not_two_or_one_in_the_lane():
    won = play("hide-and-seek")
    assert won.wins
    entrance, before_it, lane = won.level.solved.sparks
    ring_sweets, lane_sweet = {(3, 2), (7, 2)}, {(5, 18)}

    def ends(sweets, *sparks):
        """The share that goes to these sweets, and the middle length of their routes."""
        routes = play("hide-and-seek", sparks=sparks).routes
        steps = [r.steps for r in routes if won.level.world.place(r.cells[-1]) in sweets]
        return len(steps) / len(routes), median(steps)

    unaided, hurried = ends(ring_sweets)
    undeterred, waiting = ends(ring_sweets, entrance, lane)
    assert min(unaided, undeterred) > 0.9 and waiting >= hurried + 2
    assert ends(ring_sweets, (4, 3), (6, 3), lane)[0] > 0.9  # Two, but apart.
    assert ends(lane_sweet, entrance, before_it)[0] > 0.95
    assert ends(lane_sweet, entrance, before_it, (4, 13))[0] > 0.9  # Another hiding place is left.
    for cell in along(5, 12, 16)[::2]:
        assert play("hide-and-seek", sparks=(entrance, (4, 3), cell)).wins


def test_in_the_eyrie_a_fright_outlasts_the_light_and_the_key_wipes_it_out():
    won = play("the-eyrie")
    assert won.wins
    (high_sweet, fork), lantern = won.level.solved.sparks, won.level.solved.lantern
    low_sweet = (10, 14)
    assert play("the-eyrie", lantern=()).ending_on("g") > 0.95
    assert play("the-eyrie", lantern=lantern[:2]).ending_on("B") > 0.95
    assert play("the-eyrie", lantern=((305, 7, 7), (425,))).loses  # Light at the key's door.
    assert play("the-eyrie", sparks=(high_sweet, low_sweet)).arriving_in(46) > 0.9  # Lesser gem.

    # Each of these is also a fright with the key in hand, and nothing wipes that out.
    every = (high_sweet, low_sweet, fork)
    assert play("the-eyrie", sparks=every, lantern=((305, 1, 12), (335,))).loses
    assert play("the-eyrie", sparks=(*every, (1, 13)), lantern=()).loses

    once = (*lantern[:2], (230, *high_sweet), (270,))
    twice = (*once, (340, *high_sweet), (400,))
    assert play("the-eyrie", sparks=(low_sweet, fork), lantern=once).ending_on("B") > 0.9
    assert play("the-eyrie", sparks=(low_sweet, fork), lantern=twice).wins


def test_on_the_cliff_path_the_squad_keeps_to_the_edge_once_no_detour_is_worth_its_steps():
    won = play("the-cliff-path")
    assert won.wins and won.arriving_in(33) > 0.9
    sweet, corner, *cuts = won.level.solved.sparks
    spread = along(3, 4, 16)[::3]
    assert play("the-cliff-path", sparks=(corner, *cuts)).ending_on("B") > 0.95
    assert play("the-cliff-path", sparks=(sweet,)).arriving_in(35) > 0.95  # By the lane.
    assert play("the-cliff-path", sparks=(sweet,), algorithm="q-learning").ending_on("B") > 0.95
    assert play("the-cliff-path", sparks=(sweet, (2, 5), *cuts)).arriving_in(39) > 0.9  # The top.
    assert play("the-cliff-path", calm=spread).arriving_in(35) > 0.9  # By the longest stretch.
    other_cuts = (sweet, (0, 10), (2, 5), (2, 10))
    assert play("the-cliff-path", sparks=other_cuts).loses
    assert play("the-cliff-path", sparks=other_cuts, calm=along(3, 13, 17)).wins
