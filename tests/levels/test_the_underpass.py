"""What The underpass tells the player is true."""

import pytest
from levels.tries import play, pointing, solved_until, stops, value_at

NAME = "the-underpass"
WAY_IN, BY_A_TRAP, WAY_OUT, CORNER, LOWER_DOOR = (2, 2), (4, 5), (7, 10), (8, 10), (9, 10)


def test_light_that_reaches_the_exit_first_takes_the_squad_through_the_underpass():
    assert play(NAME, lantern=()).arriving_in(77) > 0.99
    won = play(NAME)
    assert won.wins and won.arriving_in(27) > 0.95
    assert pointing(won.squad, WAY_OUT, "down") > 0.95
    assert value_at(won.squad, BY_A_TRAP).mean() > -0.5


def test_they_jump_by_choice_and_never_reach_a_light_further_on():
    late = play(NAME, lantern=((120, *WAY_IN), (130,), (170, *CORNER), (260,)))
    assert late.alive == 0 and late.ending_on("T") > 0.99
    assert value_at(late.squad, BY_A_TRAP) == pytest.approx(-1)
    assert value_at(late.squad, WAY_OUT).max() < -1.1


def test_light_centred_on_the_lower_door_leaves_the_exit_pointing_the_long_way():
    lantern = stops(170, LOWER_DOOR, WAY_IN, each=30)
    before = solved_until(NAME, 200, lantern=lantern)
    assert pointing(before, CORNER, "down") > 0.99 and pointing(before, WAY_OUT, "left") > 0.99
    assert value_at(before, WAY_OUT).max() < -1.1
    assert play(NAME, lantern=lantern).ending_on("T") > 0.99


def test_the_exit_may_also_be_taught_after_the_lower_door():
    assert play(NAME, lantern=stops(170, LOWER_DOOR, WAY_OUT, WAY_IN, each=20)).wins
