"""What The roundabout tells the player is true."""

from levels.tries import along, down, play, pointing

ROUND_THE_SWEET = (*down(5, 3, 5)[::-1], *along(3, 6, 10), *down(10, 4, 5))


def test_the_roundabout_sweet_pulls_them_round_the_far_half_and_back_from_the_exit():
    unbroken = play("the-roundabout", sparks=ROUND_THE_SWEET)
    assert unbroken.ending_on("B") > 0.95 and unbroken.alive > 0.95
    assert pointing(unbroken.squad, (5, 11), "left") > 0.9
    assert all(pointing(unbroken.squad, cell, "down") > 0.9 for cell in down(5, 3, 4))
    halfway = play("the-roundabout", sparks=ROUND_THE_SWEET[:5])
    assert halfway.ending_on("B") > 0.95
    for squad in (unbroken.squad, halfway.squad):  # The far half points on, lit or dark.
        assert all(pointing(squad, cell, "right") > 0.9 for cell in along(3, 7, 9))
        assert all(pointing(squad, cell, "down") > 0.9 for cell in down(10, 3, 4))
        assert pointing(squad, (5, 10), "left") > 0.9


def test_the_roundabout_may_be_dark_on_the_far_half_but_not_on_the_near_one():
    away = along(5, 10, 13)
    assert play("the-roundabout", sparks=ROUND_THE_SWEET[:4] + away).wins
    near_half_dark = ROUND_THE_SWEET[:2] + ROUND_THE_SWEET[5:9]
    assert play("the-roundabout", sparks=near_half_dark + away).ending_on("B") > 0.95
