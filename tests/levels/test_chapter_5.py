"""What each level of "Keys and portals" tells the player is true of it."""

from levels.tries import play

from qgame.world.tiles import Event


def down(column, first, last):
    return tuple((row, column) for row in range(first, last + 1))


def test_spare_key_needs_no_spark_at_the_lock():
    assert play("spare-key", sparks=down(7, 2, 4)).arriving_in(29) > 0.95
    assert play("spare-key", sparks=down(4, 1, 2)).arriving_in(21) > 0.95


def test_wrong_way_is_the_shortest():
    assert play("wrong-way", sparks=down(11, 1, 2)).arriving_in(40) > 0.95
    assert play("wrong-way", sparks=((3, 15), (3, 14))).arriving_in(36) > 0.95
    assert play("wrong-way").arriving_in(17) > 0.95


def test_there_and_back_is_learned_once_in_each_direction():
    assert play("there-and-back", sparks=()).arriving_in(44) > 0.95
    assert play("there-and-back", sparks=down(7, 2, 5)).arriving_in(36) > 0.95
    straight = play("there-and-back", sparks=down(7, 1, 5))
    assert straight.learned > 0.95 and straight.alive < 0.01
    assert play("there-and-back").arriving_in(28) > 0.95


def test_fresh_eyes_cross_the_bridge_without_a_spark_on_it():
    assert play("fresh-eyes", sparks=down(8, 4, 7)).alive < 0.01
    gapped = play("fresh-eyes", sparks=((7, 8), (6, 8), (4, 8), (2, 8)))
    assert gapped.alive == 1 and gapped.arriving_in(37) > 0.9
    coin, unaided = play("fresh-eyes"), play("fresh-eyes", sparks=())
    bridge = coin.level.world.cell((4, 8))
    assert coin.wins and all(bridge in route.cells for route in coin.routes)
    assert coin.falls - unaided.falls <= coin.level.world.letters.count("T")


def test_the_keep_s_key_is_worthless_until_the_gem_is_found_beyond_it():
    red, blue, past_the_sweets = down(8, 1, 2), down(4, 1, 2), down(3, 7, 8)
    assert play("the-keep", sparks=past_the_sweets).arriving_in(42) > 0.95
    key_only = play("the-keep", sparks=red)
    assert key_only.squad.count(Event.BAIT).mean() > 10 and key_only.arriving_in(42) > 0.95
    assert play("the-keep", sparks=blue + past_the_sweets).arriving_in(30) > 0.95
    assert play("the-keep", sparks=red + past_the_sweets).arriving_in(26) > 0.95
