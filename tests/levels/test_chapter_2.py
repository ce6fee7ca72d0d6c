"""What each level of "Sparks" tells the player is true of it."""

from levels.tries import along, down, play, pointing, solved_until, value_at

from qgame.world.tiles import ACTIONS


def test_foot_in_the_door_needs_a_trail_to_known_ground():
    assert play("foot-in-the-door", sparks=()).arriving_in(29) > 0.95
    assert play("foot-in-the-door").arriving_in(15) > 0.95
    one = play("foot-in-the-door", sparks=((1, 6),))
    assert one.loses and pointing(one.squad, (2, 6), "up") > 0.6
    assert play("foot-in-the-door", sparks=down(4, 1, 4)).arriving_in(29) > 0.8
    assert play("foot-in-the-door", sparks=down(4, 1, 7)).arriving_in(15) > 0.5


def test_on_the_balconies_a_jump_pays_because_it_lands_on_the_start():
    north, south = down(9, 2, 4) + along(2, 10, 12), down(9, 4, 6) + along(6, 10, 13)
    assert play("the-balconies", sparks=()).ending_on("B") > 0.95
    by_the_cliffs = play("the-balconies", sparks=(*south, (5, 13)))
    assert by_the_cliffs.learned > 0.95 and by_the_cliffs.loses
    q, cell, jump = by_the_cliffs.squad.q, by_the_cliffs.level.world.cell, ACTIONS.index("down")
    for balcony in ((7, 13), (6, 14)):
        assert sum(pointing(by_the_cliffs.squad, balcony, way) for way in ("down", "right")) > 0.7
        assert q[:, cell(balcony), jump].mean() > 0
    assert (q[:, cell((4, 4)), jump] <= 0).all()  # Met while the start was worth nothing.
    assert play("the-balconies", sparks=south[:-1]).loses
    won = play("the-balconies")
    assert won.wins and won.falls < 12
    assert (won.squad.q[:, cell((1, 11)), ACTIONS.index("up")] <= 0).all()
    for beside_a_trap in ((3, 13), (4, 12)):
        assert play("the-balconies", sparks=(*north, (3, 12), beside_a_trap)).loses


def test_the_narrows_are_learned_by_the_side_door_before_the_top_one_opens():
    assert play("the-narrows").wins
    assert pointing(solved_until("the-narrows", 220), (3, 5), "down") > 0.9
    assert play("the-narrows", sparks=down(5, 1, 6)).alive < 0.01
    assert play("the-narrows", sparks=down(5, 1, 2) + down(5, 4, 7)).alive < 0.01
    from_the_top = play("the-narrows", sparks=down(5, 1, 2) + down(5, 4, 6))
    assert from_the_top.loses and pointing(from_the_top.squad, (3, 5), "up") > 0.6
    side_only = play("the-narrows", sparks=along(5, 5, 7) + down(5, 6, 6))
    assert side_only.arriving_in(32) == play("the-narrows", sparks=()).arriving_in(32) == 1


def test_in_the_foundry_the_first_shortcut_warms_the_ground_of_the_second():
    shaft, gallery = (1, 10), (2, 1)
    assert play("the-foundry", sparks=()).arriving_in(57) > 0.95
    assert play("the-foundry").arriving_in(19) > 0.95
    early, late = (solved_until("the-foundry", episode) for episode in (200, 320))
    assert (value_at(early, shaft) < 0).all() and (value_at(early, gallery) < 0).all()
    assert (value_at(early, shaft) > -0.1).all() and play("the-foundry", sparks=(shaft,)).loses
    assert play("the-foundry", sparks=down(10, 1, 2)).arriving_in(27) > 0.95
    assert (value_at(late, gallery) > 0).mean() > 0.95
    assert play("the-foundry", sparks=(gallery,)).arriving_in(49) > 0.9
    assert play("the-foundry", sparks=(gallery, *down(10, 1, 4))).arriving_in(27) > 0.95


def test_the_ice_house_s_cold_tunnel_is_slower_with_a_trail_and_its_warm_one_needs_one():
    before, warm = solved_until("the-ice-house", 200), down(6, 5, 8)
    assert (value_at(before, (1, 1)) < 0).all() and (value_at(before, (5, 6)) > 0).all()
    assert play("the-ice-house").wins
    painted = play("the-ice-house", sparks=down(1, 1, 3) + along(3, 2, 8) + warm)
    assert painted.loses and painted.alive == 1
    untrailed = play("the-ice-house", sparks=((1, 1), (5, 6)))
    assert untrailed.arriving_in(44) > 0.95


def test_the_courtyards_are_searched_while_the_sweets_are_shut_in():
    front, top, to_the_gem = (6, 1), (1, 3), down(11, 6, 7)
    assert play("the-courtyards", sparks=()).arriving_in(42) > 0.95
    assert play("the-courtyards", sparks=(front, *to_the_gem)).ending_on("B") > 0.95
    assert play("the-courtyards", sparks=(front, *along(6, 5, 9))).ending_on("B") > 0.9
    assert play("the-courtyards", sparks=(top,)).arriving_in(42) > 0.95
    shut_in = solved_until("the-courtyards", 250)
    assert (shut_in.q[:, shut_in.world.cell((5, 5))] < 0).all(axis=1).mean() > 0.95
    assert play("the-courtyards", sparks=(front, top)).arriving_in(32) > 0.95
    assert play("the-courtyards", sparks=(top, *to_the_gem)).arriving_in(24) > 0.95
    assert play("the-courtyards").arriving_in(14) > 0.95
