"""What each level of "Keys and portals" tells the player is true of it."""

import numpy as np
from levels.tries import along, down, play, pointing, solved_until, value_at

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


def test_the_locksmith_s_far_key_teaches_the_lock_before_the_blue_key_can_distract():
    near, far = down(3, 1, 2), down(13, 1, 2)
    for sparks in (near, near + along(2, 8, 10) + down(10, 3, 4)):
        assert play("the-locksmith", sparks=sparks).ending_on("B") > 0.85
    assert play("the-locksmith", sparks=far).arriving_in(35) > 0.95
    assert play("the-locksmith", sparks=near + far).loses
    assert play("the-locksmith", sparks=near + far + along(2, 8, 9)).wins
    early = solved_until("the-locksmith", 240, sparks=far)
    above_the_lock = early.world.encode(State(early.world.cell((2, 10)), keys=2))
    assert early.world.held(2) == ("red",)
    assert (early.q[:, above_the_lock].max(axis=1) > 0).all()


def test_in_the_rabbit_holes_hope_passes_the_second_portal_and_sparks_the_third():
    door = ((1, 2),)
    assert play("rabbit-holes", initial_q=0.0).arriving_in(28) > 0.95
    assert play("rabbit-holes", sparks=door).arriving_in(24) > 0.95
    assert play("rabbit-holes", sparks=door + along(4, 6, 9), initial_q=0.0).arriving_in(24) > 0.95
    assert all(play("rabbit-holes", initial_q=hope).wins for hope in (0.15, 0.35))
    for sparks in (door, door + along(4, 10, 13)):
        eager = play("rabbit-holes", sparks=sparks, initial_q=0.6)
        assert eager.learned > 0.95 and eager.alive < 0.5


def test_the_clock_tower_s_door_is_crossed_by_a_squad_that_is_still_searching():
    def settled(**changes):
        return np.mean(value_at(solved_until("the-clock-tower", 120, **changes), (1, 7)) > 0)

    assert settled(sparks=()) > 0.95 and settled() < 0.05
    assert play("the-clock-tower").wins and play("the-clock-tower", sparks=along(1, 7, 11)).wins
    by_the_portal = (*down(13, 1, 3), *down(7, 1, 2), (4, 7))
    held_up_too_late = along(1, 14, 17) + along(4, 16, 17)
    for sparks in (by_the_portal, held_up_too_late):
        assert play("the-clock-tower", sparks=sparks).arriving_in(20) > 0.75


def test_the_gatehouse_s_red_key_must_be_taught_by_a_light_that_goes_out():
    def with_only_the_blue_key(attempt):
        world = attempt.squad.world
        assert world.held(1) == ("blue",)
        among_the_traps = world.encode(State(world.cell((8, 12)), keys=1))
        return attempt.squad.q[:, among_the_traps].any(axis=1).mean()

    solved = play("the-gatehouse")
    assert solved.wins and with_only_the_blue_key(solved) < 0.05
    assert play("the-gatehouse", lantern=((150, 4, 1), (240,))).wins
    red = along(5, 1, 2)
    assert play("the-gatehouse", sparks=red, lantern=()).alive > 0.95
    swapped = play("the-gatehouse", sparks=red, lantern=((245, 1, 6), (335,)))
    assert swapped.alive < 0.05 and with_only_the_blue_key(swapped) > 0.95
    assert swapped.falls > solved.falls + 10
    late = play("the-gatehouse", sparks=(), lantern=((240, 4, 2), (330,)))
    assert late.ending_on("B") > 0.95


def test_the_treasury_s_dark_cells_turn_back_only_the_empty_handed():
    to_the_bend = down(9, 1, 4)
    solved = play("the-treasury")
    assert solved.wins and play("the-treasury", sparks=(*to_the_bend, (4, 10))).wins
    world, early = solved.level.world, solved_until("the-treasury", 120)
    dark, door = world.cell((4, 10)), world.cell((1, 9))
    holding = world.encode(State(dark, keys=1))
    assert pointing(solved.squad, (4, 10), "left") > 0.8
    assert np.mean(solved.squad.policies[:, holding] == ACTIONS.index("right")) > 0.95
    with_the_key = early.q[:, world.encode(State(door, keys=1))].max(axis=1)
    assert 0 < np.median(with_the_key) < 0.05 and np.median(value_at(early, (1, 9))) > 0.5

    all_the_way = play("the-treasury", sparks=to_the_bend + along(4, 10, 11))
    assert all_the_way.learned > 0.95 and all_the_way.alive < 0.05
    locked_in_without_a_key = all_the_way.squad.q[:, world.cell((8, 7))].any(axis=1)
    assert locked_in_without_a_key.mean() > 0.95
    assert play("the-treasury", sparks=down(9, 1, 2)).arriving_in(36 + 19) > 0.95
    assert solved.arriving_in(36) > 0.95
