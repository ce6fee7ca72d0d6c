"""What the lantern's levels tell the player is true."""

import numpy as np
from levels.tries import play, solved_until, stops, value_at

from qgame.world.tiles import ACTIONS


def test_lamplighter_wastes_light_on_a_shut_door():
    assert play("lamplighter").wins
    early = play("lamplighter", lantern=((0, 3, 6), (80,)))
    assert early.learned == 0 and early.alive == 1
    assert play("lamplighter", lantern=((100, 4, 6), (180,))).learned == 0  # Off the road.
    assert play("lamplighter", lantern=((100, 3, 5), (180,))).alive < 0.1  # Beside a trap.


def test_low_on_oil_needs_frost_at_the_tunnel_and_none_at_the_room_of_traps():
    room, tunnel, by_the_gem = (5, 3), (5, 8), (5, 17)

    def lit(*places, start=140):
        return stops(start, *places, each=26)

    def frozen(doorstep, lantern):
        return (value_at(solved_until("low-on-oil", 220, lantern=lantern), doorstep) < 0).mean()

    assert play("low-on-oil").wins
    assert play("low-on-oil", lantern=lit(tunnel, by_the_gem, room)).wins
    assert play("low-on-oil", lantern=stops(140, tunnel, each=12)).arriving_in(48) > 0.9
    assert frozen((5, 7), ()) > 0.95 and frozen((5, 7), lit(by_the_gem)) < 0.05
    assert frozen((5, 2), lit(tunnel)) > 0.95 and frozen((5, 2), lit(tunnel, by_the_gem)) < 0.05
    as_they_open = play("low-on-oil", lantern=lit(by_the_gem, room, tunnel, start=90))
    assert as_they_open.arriving_in(32) > 0.9
    for order in ((room, tunnel, by_the_gem), (tunnel, room, by_the_gem)):
        searched = play("low-on-oil", lantern=lit(*order))
        assert searched.learned > 0.9 and searched.alive < 0.05


def test_stepping_stones_lead_on_unless_the_richest_sweet_is_found():
    won = play("stepping-stones")
    assert won.wins
    moves = won.level.solved.lantern
    assert play("stepping-stones", lantern=moves[:2]).ending_on("a") > 0.9
    assert play("stepping-stones", lantern=((170, 5, 8), (440,))).ending_on("B") > 0.9
    assert play("stepping-stones", lantern=((80, 2, 10), (160,))).alive < 0.1  # The straight way.
    spoilt = (*moves[:2], (175, 3, 4), (210, 3, 6), *moves[3:])
    assert play("stepping-stones", lantern=spoilt).ending_on("R") > 0.9


def test_the_pantry_is_crossed_only_with_one_of_the_other_doors_learned():
    lower, upper, pantry = (6, 13), (2, 13), ((2, 7), (4, 7), (5, 7))
    assert play("the-pantry").wins
    assert play("the-pantry", lantern=stops(190, upper, *pantry, lower)).wins
    assert play("the-pantry", lantern=stops(190, lower, upper, *pantry)).arriving_in(37) > 0.9
    assert play("the-pantry", lantern=stops(190, *pantry, lower, upper)).ending_on("b") > 0.9
    for alone, steps in (((), 61), ((lower,), 49), ((upper,), 49)):
        assert play("the-pantry", lantern=stops(190, *alone)).arriving_in(steps) > 0.9


def test_curfew_loses_the_squad_to_a_sweet_unless_it_knows_the_way_round():
    won = play("curfew")
    assert won.wins and won.arriving_in(11) > 0.9
    moves = won.level.solved.lantern
    passage, way_round, last_door = moves[:2], moves[2:5], moves[5:]
    assert play("curfew", lantern=(*passage, *way_round)).arriving_in(35) > 0.9
    for instead in ((), stops(290, (2, 16), (2, 13), each=25)):
        unready = play("curfew", lantern=(*passage, (180,), *instead, *last_door))
        assert unready.ending_on("B") > 0.9
    assert not play("curfew", lantern=(*passage, *stops(180, (2, 16)), *last_door)).wins


def test_in_curfew_a_squad_that_is_held_back_hears_the_bad_news_too_late_to_give_up():
    passage, last_door = stops(90, (4, 7), (2, 7)), stops(340, (4, 10), each=58)
    held = (*passage, (280, 4, 7))  # Among the sweets, from when the gate shuts.
    sweet = 1.0
    for moves, hopeful in ((passage, False), (held, True)):
        road = value_at(solved_until("curfew", 339, lantern=moves), (5, 7))
        assert (np.median(road) > sweet) == hopeful
    assert play("curfew", lantern=(*held, *last_door)).wins


def test_the_high_road_s_sweet_puts_off_the_bad_news_until_the_last_door_is_open():
    sweet, shortcut, low_road, last_door = (2, 3), (6, 3), (7, 6), (6, 17)
    fork, ending = (6, 6), stops(255, last_door, shortcut, each=55)

    def lit(*moves):
        return play("the-high-road", lantern=(*moves, *ending))

    def hopeful(**changes):
        squad = solved_until("the-high-road", 250, **changes)
        return (squad.q[:, squad.world.cell(fork), ACTIONS.index("right")] > 0).mean()

    won = play("the-high-road")
    assert won.wins and won.arriving_in(20) > 0.9
    assert lit(*stops(135, sweet, each=40)).wins
    assert hopeful() > 0.95 and hopeful(lantern=()) < 0.05
    assert play("the-high-road", lantern=()).arriving_in(46) > 0.7
    as_they_open = stops(90, sweet, shortcut, low_road, each=30)
    lured_out = stops(90, sweet, shortcut, each=35)
    thrown_past = stops(95, sweet, each=100)
    for moves in ((), stops(120, shortcut), as_they_open, lured_out, thrown_past):
        assert lit(*moves).arriving_in(28) > 0.9


def test_the_catacombs_tunnel_is_taught_from_its_far_end_before_the_road_leaves_it():
    far_end, entrance, lower, between = (5, 9), (2, 9), (7, 13), (6, 11)
    sweets = (3, 4), (3, 2)

    def lit(*places):
        return play("the-catacombs", lantern=stops(220, *places))

    won = play("the-catacombs")
    assert won.wins and won.arriving_in(31) > 0.9
    assert lit((5, 10), lower, entrance, *sweets, between).wins
    assert lit(far_end).arriving_in(69) > 0.9  # Nothing comes of it yet.
    assert lit(lower, far_end, entrance, between).arriving_in(57) > 0.8
    assert lit(far_end, entrance, between, lower, *sweets).arriving_in(37) > 0.9
    assert lit(far_end, lower, *sweets, entrance, between).ending_on("B") > 0.9
