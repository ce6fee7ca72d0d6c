"""What each level of "Keys and portals" tells the player is true of it."""

from levels.tries import play


def down(column, first, last):
    return tuple((row, column) for row in range(first, last + 1))


def test_spare_key_needs_no_spark_at_the_lock():
    assert play("spare-key", sparks=down(7, 2, 4)).arriving_in(29) > 0.95
    assert play("spare-key", sparks=down(4, 1, 2)).arriving_in(21) > 0.95


def test_four_portals_are_best_taken_two_in_a_row():
    alone = {4: 43, 9: 40, 14: 32}
    for column, steps in alone.items():
        assert play("four-portals", sparks=down(column, 1, 2)).arriving_in(steps) > 0.95
    assert play("four-portals").arriving_in(19) > 0.95
    assert play("four-portals", sparks=(*down(4, 1, 2), (6, 9))).loses  # The second is warm.


def test_there_and_back_is_learned_once_in_each_direction():
    assert play("there-and-back", sparks=()).arriving_in(83) > 0.95
    assert play("there-and-back", sparks=down(9, 4, 8)).arriving_in(61) > 0.95
    straight = play("there-and-back", sparks=(*down(9, 6, 8), (1, 9)))
    assert straight.learned > 0.95 and straight.alive < 0.01
    assert play("there-and-back").arriving_in(39) > 0.95


def test_the_old_key_cross_the_bridge_without_a_spark_on_it():
    assert play("the-old-key", sparks=down(8, 4, 7)).alive < 0.01
    gapped = play("the-old-key", sparks=((7, 8), (6, 8), (4, 8), (2, 8)))
    assert gapped.alive == 1 and gapped.arriving_in(37) > 0.9
    key, unaided = play("the-old-key"), play("the-old-key", sparks=())
    bridge = key.level.world.cell((4, 8))
    assert key.wins and all(bridge in route.cells for route in key.routes)
    assert key.falls - unaided.falls <= key.level.world.letters.count("T")


def test_the_keep_s_key_makes_the_squad_curious_only_once():
    door = play("the-keep").level.solved.sparks
    assert play("the-keep", lantern=()).arriving_in(50) > 0.95
    assert play("the-keep", lantern=((95, 1, 7), (175,))).arriving_in(40) > 0.95
    assert play("the-keep", lantern=((95, 4, 2), (195,)), sparks=down(7, 1, 2)).loses
    assert play("the-keep", lantern=((275, 6, 12), (375,)), sparks=door + down(7, 1, 2)).loses
    assert play("the-keep").arriving_in(30) > 0.95
