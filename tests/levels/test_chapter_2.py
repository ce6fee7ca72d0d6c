"""What each level of "Sparks" tells the player is true of it."""

import numpy as np
from levels.tries import AGENTS, SEED, play

from qgame.learning.squad import Squad
from qgame.storage.catalog import built_in
from qgame.world.tiles import ACTIONS


def down(column, first, last):
    return tuple((row, column) for row in range(first, last + 1))


def pointing(squad, place, way):
    return np.mean(squad.policies[:, squad.world.cell(place)] == ACTIONS.index(way))


def solved_until(name, episode):
    level = built_in(name)
    return Squad(level.world, level.solved, AGENTS, SEED).run(episode)


def test_foot_in_the_door_needs_a_trail_to_known_ground():
    assert play("foot-in-the-door", sparks=()).arriving_in(29) > 0.95
    assert play("foot-in-the-door").arriving_in(15) > 0.95
    one = play("foot-in-the-door", sparks=((1, 6),))
    assert one.loses and pointing(one.squad, (2, 6), "up") > 0.6
    assert play("foot-in-the-door", sparks=down(4, 1, 4)).arriving_in(29) > 0.8
    assert play("foot-in-the-door", sparks=down(4, 1, 7)).arriving_in(15) > 0.5


def test_twin_gems_are_equal_to_walk_but_not_to_explore():
    north, south = play("twin-gems"), play("twin-gems", sparks=down(9, 4, 6))
    assert north.arriving_in(12) > 0.95 and south.arriving_in(12) > 0.95
    assert north.wins and south.learned > 0.95 and south.alive < 0.01


def test_upstream_needs_the_old_arrows_overruled():
    assert play("upstream", sparks=()).arriving_in(50) > 0.95
    assert play("upstream").arriving_in(22) > 0.95
    assert play("upstream", sparks=down(8, 4, 6)).arriving_in(36) > 0.95
    doors_only = play("upstream", sparks=down(6, 1, 3) + down(8, 4, 6))
    assert doors_only.arriving_in(32) > 0.95 and pointing(doors_only.squad, (4, 6), "left") > 0.95


def test_the_narrows_are_learned_from_behind_before_the_door_opens():
    assert play("the-narrows").wins
    assert pointing(solved_until("the-narrows", 150), (3, 5), "down") > 0.9
    assert play("the-narrows", sparks=down(5, 1, 6)).alive < 0.01
    from_the_door = play("the-narrows", sparks=down(5, 1, 2) + down(5, 4, 5))
    assert from_the_door.loses and pointing(from_the_door.squad, (3, 5), "up") > 0.6


def test_closing_time_leaves_the_old_road_its_values():
    unaided = play("closing-time", sparks=())
    assert unaided.ending_on("B") > 0.95
    assert all(pointing(unaided.squad, (1, column), "right") > 0.95 for column in range(6, 15))
    assert play("closing-time").wins
    assert play("closing-time", sparks=down(6, 4, 7)).ending_on("B") > 0.95


def test_the_foundry_needs_all_three_ideas():
    trail = built_in("the-foundry").solved.sparks

    def without(*places):
        return tuple(place for place in trail if place not in places)

    assert play("the-foundry", sparks=()).arriving_in(64) > 0.95
    solved = play("the-foundry")
    assert solved.wins and solved.arriving_in(28) > 0.95
    twin = play("the-foundry", sparks=without(*down(5, 1, 4), (4, 6)) + down(7, 1, 3))
    assert twin.learned > 0.95 and twin.alive < 0.01
    assert play("the-foundry", sparks=without((4, 5), (4, 6), (4, 7))).learned < 0.05
    assert play("the-foundry", sparks=without((9, 8))).loses
