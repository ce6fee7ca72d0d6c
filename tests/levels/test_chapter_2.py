"""What each level of "Sparks" tells the player is true of it."""

from dataclasses import replace

import numpy as np
from levels.tries import AGENTS, SEED, play

from qgame.learning.squad import Squad
from qgame.storage.catalog import built_in
from qgame.world.tiles import ACTIONS, Event


def down(column, first, last):
    return tuple((row, column) for row in range(first, last + 1))


def along(row, first, last):
    return tuple((row, column) for column in range(first, last + 1))


def value_at(squad, place):
    return squad.q[:, squad.world.cell(place)].max(axis=1)


def pointing(squad, place, way):
    return np.mean(squad.policies[:, squad.world.cell(place)] == ACTIONS.index(way))


def solved_until(name, episode, **changes):
    level = built_in(name)
    return Squad(level.world, replace(level.solved, **changes), AGENTS, SEED).run(episode)


def test_foot_in_the_door_needs_a_trail_to_known_ground():
    assert play("foot-in-the-door", sparks=()).arriving_in(29) > 0.95
    assert play("foot-in-the-door").arriving_in(15) > 0.95
    one = play("foot-in-the-door", sparks=((1, 6),))
    assert one.loses and pointing(one.squad, (2, 6), "up") > 0.6
    assert play("foot-in-the-door", sparks=down(4, 1, 4)).arriving_in(29) > 0.8
    assert play("foot-in-the-door", sparks=down(4, 1, 7)).arriving_in(15) > 0.5


def test_sugar_road_loses_the_explorers_of_the_short_way_to_its_sweets():
    assert play("sugar-road").arriving_in(14) > 0.95
    south = play("sugar-road", sparks=down(8, 4, 9))
    assert south.loses and south.alive == 1 and south.ending_on("B") > 0.7
    assert south.squad.count(Event.GOAL).mean() < 3


def test_the_narrows_are_learned_by_the_side_door_before_the_top_one_opens():
    assert play("the-narrows").wins
    assert pointing(solved_until("the-narrows", 220), (3, 5), "down") > 0.9
    assert play("the-narrows", sparks=down(5, 1, 6)).alive < 0.01
    assert play("the-narrows", sparks=down(5, 1, 2) + down(5, 4, 7)).alive < 0.01
    from_the_top = play("the-narrows", sparks=down(5, 1, 2) + down(5, 4, 6))
    assert from_the_top.loses and pointing(from_the_top.squad, (3, 5), "up") > 0.6
    side_only = play("the-narrows", sparks=along(5, 5, 7) + down(5, 6, 6))
    assert side_only.arriving_in(32) == play("the-narrows", sparks=()).arriving_in(32) == 1


def test_cold_ground_needs_one_spark_and_warm_ground_a_trail():
    before = solved_until("cold-ground", 200)
    assert (value_at(before, (2, 1)) < 0).all() and (value_at(before, (3, 12)) > 0).all()
    assert play("cold-ground", sparks=((2, 1),)).arriving_in(33) > 0.95
    assert play("cold-ground", sparks=((3, 12),)).arriving_in(43) > 0.9
    assert play("cold-ground", sparks=along(2, 1, 5) + along(3, 12, 14)).loses
    assert play("cold-ground").wins


def test_upstream_needs_the_old_arrows_overruled():
    assert play("upstream", sparks=()).arriving_in(50) > 0.95
    assert play("upstream").arriving_in(22) > 0.95
    assert (value_at(solved_until("upstream", 150), (1, 6)) < 0).all()
    doors_only = play("upstream", sparks=down(6, 1, 3) + down(8, 4, 6))
    assert doors_only.arriving_in(32) > 0.95 and pointing(doors_only.squad, (4, 6), "left") > 0.95


def test_in_the_foundry_the_first_shortcut_warms_the_ground_of_the_second():
    shaft, gallery = (1, 10), (2, 1)
    assert play("the-foundry", sparks=()).arriving_in(57) > 0.95
    assert play("the-foundry").arriving_in(19) > 0.95
    early, late = (solved_until("the-foundry", episode) for episode in (200, 320))
    assert (value_at(early, shaft) < 0).all() and (value_at(early, gallery) < 0).all()
    assert (value_at(late, gallery) > 0).mean() > 0.95
    assert play("the-foundry", sparks=(gallery,)).arriving_in(49) > 0.9
    assert play("the-foundry", sparks=(gallery, *down(10, 1, 4))).arriving_in(27) > 0.95
