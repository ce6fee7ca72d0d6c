"""What The meander tells the player is true."""

from levels.tries import play, pointing, solved_until

from qgame.storage.catalog import built_in


def test_the_meander_s_middle_must_turn_round_and_a_pad_there_never_does():
    middle, pads = (5, 9), built_in("the-meander").solved.calm
    assert pointing(solved_until("the-meander", 120), middle, "left") > 0.9
    won = play("the-meander")
    assert won.wins and pointing(won.squad, middle, "right") > 0.95
    guarded = play("the-meander", calm=(*pads, middle))
    assert guarded.learned < 0.05 and pointing(guarded.squad, middle, "left") > 0.95
    assert guarded.alive == 1 and guarded.falls < 20


def test_the_meander_s_old_road_needs_its_pads_too():
    pads = built_in("the-meander").solved.calm
    for bend in ((3, 13), (7, 2)):
        bare = play("the-meander", calm=tuple(pad for pad in pads if pad != bend))
        assert bare.learned > 0.9 and bare.alive < 0.7
