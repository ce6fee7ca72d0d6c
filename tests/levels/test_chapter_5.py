"""What each level of "Keys and portals" tells the player is true of it."""

import numpy as np
from levels.tries import AGENTS, along, down, play, pointing, solved_until, value_at

from qgame.world.tiles import ACTIONS
from qgame.world.world import State


def test_spare_key_needs_no_spark_at_the_lock():
    assert play("spare-key", sparks=down(7, 2, 4)).arriving_in(29) > 0.95
    assert play("spare-key", sparks=down(4, 1, 2)).arriving_in(21) > 0.95


def test_the_keep_s_key_makes_the_squad_curious_only_once():
    door = play("the-keep").level.solved.sparks
    assert play("the-keep", lantern=()).arriving_in(50) > 0.95
    assert play("the-keep", lantern=((95, 1, 7), (175,))).arriving_in(40) > 0.95
    assert play("the-keep", lantern=((95, 4, 2), (195,)), sparks=down(7, 1, 2)).loses
    assert play("the-keep", lantern=((275, 6, 12), (375,)), sparks=door + down(7, 1, 2)).loses
    assert play("the-keep").arriving_in(30) > 0.95


def key_sets_met(one):
    world = one.level.world
    layers = (one.squad.q != 0).reshape(AGENTS, -1, world.size * len(ACTIONS)).any(axis=2)
    return {world.held(keys) for keys in np.flatnonzero(layers.mean(axis=0) > 0.05)}


def test_the_locksmith_s_traps_are_met_once_for_each_set_of_keys():
    first, second = down(3, 1, 2), down(11, 1, 2)
    one, both = play("the-locksmith"), play("the-locksmith", sparks=first + second)
    traps = one.level.world.letters.count("T")
    assert one.wins and abs(one.falls - 3 * traps) < 1
    assert key_sets_met(both) - key_sets_met(one) == {("blue",)}
    assert both.learned > 0.95 and both.alive < 0.01 and abs(both.falls - 4 * traps) < 1
    assert play("the-locksmith", sparks=second).arriving_in(44) > 0.95


def test_in_the_rabbit_holes_they_stop_at_the_first_portal_that_warms_the_ground():
    door = ((1, 2),)
    alone = play("rabbit-holes", sparks=door)
    assert alone.arriving_in(25) > 0.95 and pointing(alone.squad, (4, 6), "down") > 0.95
    assert (value_at(alone.squad, (3, 4)) < 0).all() and (value_at(alone.squad, (4, 6)) > 0).all()
    assert play("rabbit-holes", sparks=(*door, (4, 4), (4, 6), (4, 8))).loses
    assert play("rabbit-holes").arriving_in(20) > 0.95


def test_the_clock_tower_s_gate_is_crossed_by_a_squad_that_is_still_searching():
    def settled(**changes):
        return np.mean(value_at(solved_until("the-clock-tower", 120, **changes), (3, 10)) > 0)

    assert settled(sparks=()) > 0.95 and settled() < 0.05
    assert play("the-clock-tower").wins and play("the-clock-tower", sparks=along(1, 3, 6)).wins
    assert play("the-clock-tower", sparks=((3, 9), (5, 9), (7, 9), (8, 9))).loses


def test_the_great_hall_must_be_learned_with_empty_hands():
    stairs, portal = down(3, 1, 4), down(12, 1, 3)
    unaided = play("the-great-hall", sparks=()).squad
    hall = unaided.world.cell((5, 3))
    assert not unaided.q[:, hall].any()
    assert (unaided.q[:, unaided.world.encode(State(hall, keys=1))].max(axis=1) > 0).all()
    for sparks in (stairs, down(3, 1, 7), stairs + down(7, 1, 2)):
        assert play("the-great-hall", sparks=sparks).loses
    assert play("the-great-hall", sparks=portal).arriving_in(39) > 0.95
    assert play("the-great-hall").arriving_in(20) > 0.95
