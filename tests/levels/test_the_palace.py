"""What The palace tells the player is true."""

import numpy as np
from levels.tries import play, solved_until, stops, value_at

KEY_DOOR = stops(160, (2, 17), each=12)


def test_the_palace_s_three_doors_lit_too_soon_make_the_squad_forget_the_key():
    straight_to_the_gem = 18
    at_once = play("the-palace", lantern=KEY_DOOR + stops(200, (4, 12), each=63))
    assert at_once.alive > 0.95 and at_once.arriving_in(straight_to_the_gem) > 0.85
    before_the_news = play("the-palace", lantern=(*KEY_DOOR, (200, 5, 10), (215, 4, 12), (263,)))
    assert before_the_news.arriving_in(straight_to_the_gem) > 0.75


def test_the_palace_s_side_door_teaches_only_key_holders_and_the_news_travels_in_the_dark():
    outside, exit_, portal_with_no_key = (3, 11), (9, 17), 20.4
    lantern = KEY_DOOR + stops(200, (6, 10), each=20)
    squad = solved_until("the-palace", 220, lantern=lantern)
    assert not squad.q[:, squad.world.cell(exit_)].any()
    assert (value_at(squad, outside) < portal_with_no_key - 2).all()
    assert np.mean(value_at(squad.run(260), outside) > portal_with_no_key + 2) > 0.9

    solved = play("the-palace")
    assert solved.wins and solved.arriving_in(38) > 0.9
    assert np.mean(value_at(solved.squad, exit_) > 0) > 0.95  # Empty hands do know the portal.
