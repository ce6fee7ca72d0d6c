"""What The ironworks tells the player is true."""

from levels.tries import along, down, play, pointing, solved_until, value_at


def test_in_the_ironworks_a_gem_found_early_melts_the_frost_at_the_tunnel():
    door, past_the_sweet = (6, 5), along(8, 20, 23) + down(23, 9, 10)
    assert (value_at(solved_until("the-ironworks", 200, sparks=()), door) < 0).all()
    early = solved_until("the-ironworks", 200, sparks=(door, *past_the_sweet))
    assert (value_at(early, door) > 1).mean() > 0.95
    too_soon = play("the-ironworks", sparks=(door, *past_the_sweet))
    assert too_soon.arriving_in(76) > 0.95 and pointing(too_soon.squad, (6, 6), "left") > 0.9


def test_the_ironworks_trail_lies_unused_until_the_tunnel_is_learned():
    waiting = solved_until("the-ironworks", 200)
    assert (value_at(waiting, (6, 5)) < 0).all()
    won = play("the-ironworks")
    assert won.wins and won.arriving_in(58) > 0.95
    no_tunnel = play("the-ironworks", sparks=down(18, 8, 11) + along(11, 19, 20))
    assert no_tunnel.ending_on("B") > 0.95
