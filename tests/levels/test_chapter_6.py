"""What the summit's levels tell the player is true."""

from dataclasses import replace

from levels.tries import Try, along, play


def test_in_the_gully_one_gust_bars_the_way_back_and_harmless_gusts_need_sparks():
    won = play("the-gully")
    assert won.wins
    way_in, gusts = won.level.solved.sparks[:3], won.level.solved.sparks[3:]
    drifting = play("the-gully", sparks=way_in)
    assert sum(map(drifting.arriving_in, range(26, 30))) > 0.99 and drifting.learned < 0.65
    for left_out in gusts:
        assert not play("the-gully", sparks=way_in + tuple(set(gusts) - {left_out})).wins
    assert play("the-gully", sparks=way_in + gusts + ((5, 9),)).alive < 0.1  # Before a trap.
    world = won.level.world
    still = replace(world, rows=(*world.rows[:4], world.rows[4].replace("v", "."), *world.rows[5:]))
    assert Try(replace(won.level, world=still)).arriving_in(37) > 0.99


def test_the_night_guard_s_upper_sentry_puts_robots_back_in_step_for_the_lower_one():
    won = play("the-night-guard")
    assert won.wins
    guarded, between_sweets = won.level.solved.sparks
    assert play("the-night-guard", sparks=(guarded,)).ending_on("B") > 0.55
    unguarded = play("the-night-guard", sparks=((1, 7), between_sweets))
    assert unguarded.learned > 0.95 and unguarded.alive < 0.1
    world = won.level.world
    lower_only = Try(replace(won.level, world=replace(world, patrols=world.patrols[1:])))
    assert lower_only.learned > 0.95 and lower_only.alive < 0.1


def test_at_harvest_sparks_spoil_every_way_but_the_door_for_expected_sarsa_alone():
    won = play("harvest")
    assert won.wins
    *lanes, shed, old_road = won.level.solved.sparks
    trail = ((4, 10), (5, 10), (6, 10), (7, 10))
    assert play("harvest", sparks=(lanes[0],)).ending_on("B") > 0.95
    assert play("harvest", sparks=(*lanes, *trail)).arriving_in(25) > 0.95
    assert play("harvest", sparks=(*lanes, *trail), algorithm="q-learning").alive == 0
    assert play("harvest", sparks=(*lanes, old_road)).ending_on("B") > 0.95
    assert play("harvest", sparks=(*lanes, shed, (4, 13), *trail[:2])).wins


def test_in_the_eyrie_a_fright_outlasts_the_light_and_the_key_wipes_it_out():
    won = play("the-eyrie")
    assert won.wins
    (high_sweet, fork), lantern = won.level.solved.sparks, won.level.solved.lantern
    low_sweet = (10, 14)
    assert play("the-eyrie", lantern=()).ending_on("g") > 0.95
    assert play("the-eyrie", lantern=lantern[:2]).ending_on("B") > 0.95
    assert play("the-eyrie", lantern=((305, 7, 7), (425,))).loses  # Light at the key's door.
    assert play("the-eyrie", sparks=(high_sweet, low_sweet)).arriving_in(46) > 0.9  # Lesser gem.

    # Each of these is also a fright with the key in hand, and nothing wipes that out.
    every = (high_sweet, low_sweet, fork)
    assert play("the-eyrie", sparks=every, lantern=((305, 1, 12), (335,))).loses
    assert play("the-eyrie", sparks=(*every, (1, 13)), lantern=()).loses

    once = (*lantern[:2], (230, *high_sweet), (270,))
    twice = (*once, (340, *high_sweet), (400,))
    assert play("the-eyrie", sparks=(low_sweet, fork), lantern=once).ending_on("B") > 0.9
    assert play("the-eyrie", sparks=(low_sweet, fork), lantern=twice).wins


def test_on_the_cliff_path_the_squad_keeps_to_the_edge_once_no_detour_is_worth_its_steps():
    won = play("the-cliff-path")
    assert won.wins and won.arriving_in(33) > 0.9
    sweet, corner, *cuts = won.level.solved.sparks
    spread = along(3, 4, 16)[::3]
    assert play("the-cliff-path", sparks=(corner, *cuts)).ending_on("B") > 0.95
    assert play("the-cliff-path", sparks=(sweet,)).arriving_in(35) > 0.95  # By the lane.
    assert play("the-cliff-path", sparks=(sweet,), algorithm="q-learning").ending_on("B") > 0.95
    assert play("the-cliff-path", sparks=(sweet, (2, 5), *cuts)).arriving_in(39) > 0.9  # The top.
    assert play("the-cliff-path", calm=spread).arriving_in(35) > 0.9  # By the longest stretch.
    other_cuts = (sweet, (0, 10), (2, 5), (2, 10))
    assert play("the-cliff-path", sparks=other_cuts).loses
    assert play("the-cliff-path", sparks=other_cuts, calm=along(3, 13, 17)).wins
