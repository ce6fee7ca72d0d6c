"""What the drills with sparks, pads, portals and keys tell the player is true of them."""

import numpy as np
from levels.tries import AGENTS, SEED, along, down, play, pointing, solved_until, value_at

from qgame.learning.squad import Squad
from qgame.storage.catalog import built_in
from qgame.world.tiles import Event
from qgame.world.world import State


def test_sugar_road_loses_the_explorers_of_the_short_way_to_its_sweets():
    assert play("sugar-road").arriving_in(14) > 0.95
    south = play("sugar-road", sparks=down(8, 4, 9))
    assert south.loses and south.alive == 1 and south.ending_on("B") > 0.7
    assert south.squad.count(Event.GOAL).mean() < 3


def test_cold_ground_needs_one_spark_and_warm_ground_a_trail():
    before = solved_until("cold-ground", 200)
    assert (value_at(before, (2, 1)) < 0).all() and (value_at(before, (3, 12)) > 0).all()
    assert play("cold-ground", sparks=((2, 1),)).arriving_in(33) > 0.95
    assert play("cold-ground", sparks=((3, 12),)).arriving_in(43) > 0.9
    assert play("cold-ground", sparks=along(2, 1, 5) + along(3, 12, 14)).loses
    assert play("cold-ground").wins


def test_old_road_stops_costing_lives_once_the_shortcut_is_learned():
    level = built_in("old-road")
    squad = Squad(level.world, level.solved, AGENTS, SEED)
    early = squad.run(200).falls.mean()
    assert squad.run(500).falls.mean() - early < early / 10
    loop_guarded = play("old-road", calm=((2, 10), (2, 12), (1, 3), (4, 1)))
    assert loop_guarded.learned > 0.95 and loop_guarded.alive < 0.1
    assert play("old-road", sparks=()).learned < 0.5


def test_water_garden_needs_sparks_pads_and_a_little_epsilon():
    solved = built_in("water-garden").solved
    assert play("water-garden", epsilon=0.0).arriving_in(34) > 0.95
    assert play("water-garden", sparks=solved.sparks[-1:]).learned < 0.75
    assert play("water-garden", sparks=(*solved.sparks, (6, 6))).alive < 0.01
    assert play("water-garden", epsilon=0.2).alive < 0.01
    assert play("water-garden", calm=((3, 2), (3, 4), (3, 14), (7, 3), (2, 9))).loses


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


def test_each_gate_of_the_ditch_is_a_coin_toss_and_many_gates_are_enough():
    banks = built_in("the-ditch").solved.sparks
    for gates in (1, 2, 3, 5):
        assert abs(play("the-ditch", sparks=banks[:gates]).learned - (1 - 0.5**gates)) < 0.06
    one = play("the-ditch", sparks=banks[:1])
    assert abs(pointing(one.squad, (1, 3), "up") - 0.5) < 0.06
    for deadly in ((1, 3), (2, 3)):
        assert play("the-ditch", sparks=(banks[0], deadly)).alive < 0.01
    assert play("the-ditch").wins


def test_guard_rails_make_any_epsilon_safe():
    bare = play("guard-rails", calm=())
    assert bare.learned > 0.5 and bare.alive < 0.01
    timid, wild = play("guard-rails", epsilon=0.1), play("guard-rails", epsilon=1.0)
    assert timid.loses and wild.wins
    traps = wild.level.world.letters.count("T")
    assert wild.verdict.falls.max() <= traps


def test_toll_gate_is_found_only_by_risking_its_trap():
    toll, door = (1, 10), (2, 10)
    pads = (*built_in("toll-gate").solved.calm, toll)
    for epsilon in (0.1, 0.6):
        padded = play("toll-gate", calm=pads, epsilon=epsilon)
        assert padded.alive == 1 and padded.arriving_in(30) > 0.95
    sparked = play("toll-gate", sparks=(toll, door), epsilon=0.0)
    assert sparked.learned > 0.95 and sparked.alive < 0.01
    assert play("toll-gate", sparks=()).learned < 0.8
    assert play("toll-gate", epsilon=0.08).wins and play("toll-gate", epsilon=0.15).wins


def test_upstream_needs_the_old_arrows_overruled():
    assert play("upstream", sparks=()).arriving_in(50) > 0.95
    assert play("upstream").arriving_in(22) > 0.95
    assert (value_at(solved_until("upstream", 150), (1, 6)) < 0).all()
    doors_only = play("upstream", sparks=down(6, 1, 3) + down(8, 4, 6))
    assert doors_only.arriving_in(32) > 0.95 and pointing(doors_only.squad, (4, 6), "left") > 0.95


def test_tailwind_carries_the_squad_over_a_spark_by_the_door():
    assert play("tailwind").wins
    assert play("tailwind", sparks=((8, 9), (7, 9), (6, 9))).arriving_in(37) > 0.9
    assert play("tailwind", sparks=((8, 8), (8, 9), (7, 9), (5, 9))).alive < 0.5


def test_on_the_snow_line_hope_must_lie_between_the_long_tunnel_s_value_and_the_crossroads():
    won = play("the-snow-line")
    assert won.wins
    crossroads, mouth, hope = (7, 4), (7, 14), won.level.solved.initial_q
    for initial_q in (-1.0, 0.0, hope, 1.0):
        assert play("the-snow-line", sparks=(), initial_q=initial_q).loses
    assert value_at(play("the-snow-line", sparks=()).squad, mouth).max() < hope

    thawed = play("the-snow-line", sparks=(crossroads, *along(7, 14, 17)))
    assert thawed.arriving_in(24) > 0.95
    assert value_at(thawed.squad, crossroads).min() > hope

    assert play("the-snow-line", initial_q=0.65).wins and play("the-snow-line", initial_q=0.85).wins
    assert play("the-snow-line", initial_q=0.5).learned < 0.1
    too_hopeful = play("the-snow-line", initial_q=1.0)
    assert too_hopeful.learned > 0.95 and too_hopeful.alive < 0.8


def test_the_great_hall_must_be_learned_with_empty_hands_and_from_its_end():
    unaided = play("the-great-hall", sparks=()).squad
    hall = unaided.world.cell((5, 3))
    assert not unaided.q[:, hall].any()
    assert (unaided.q[:, unaided.world.encode(State(hall, keys=1))].max(axis=1) > 0).all()
    for sparks in (down(3, 1, 5) + down(7, 1, 2), down(3, 1, 3) + down(11, 1, 2)):
        one_portal = play("the-great-hall", sparks=sparks)
        assert one_portal.arriving_in(62) > 0.95 and pointing(one_portal.squad, (4, 3), "up") > 0.9
    assert play("the-great-hall", sparks=down(3, 1, 5) + down(15, 1, 2)).arriving_in(37) > 0.95
    assert np.mean(value_at(solved_until("the-great-hall", 280), (7, 3)) > 0) > 0.8
    assert play("the-great-hall").arriving_in(34) > 0.95
