"""What the drills on wind, patrols and Expected SARSA tell the player is true."""

from dataclasses import replace

from levels.tries import Try, play


def test_crosswind_makes_the_row_of_traps_safe_and_the_lone_one_deadly():
    won = play("crosswind")
    assert won.wins and won.falls < play("crosswind", sparks=()).falls + 1
    east = play("crosswind", sparks=tuple((5, column) for column in range(9, 15)))
    assert east.learned > 0.9 and east.alive < 0.1


def test_the_sentries_keep_the_squad_waiting_at_every_gate_but_one():
    for column, steps in {4: 22, 7: 23, 10: 20, 13: 21}.items():
        assert play("the-sentries", sparks=((1, column), (2, column))).arriving_in(steps) > 0.95
    for box, *post in (path[1:] + path[:1] for path in play("the-sentries").level.world.patrols):
        assert box not in post and len(post) == 3  # Aside on steps 1, 5, 9...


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


def test_in_the_orchard_sparks_put_expected_sarsa_off_the_sweets_but_not_q_learning():
    won = play("the-orchard")
    assert won.wins
    lanes = won.level.solved.sparks
    trail, clear_of_traps = ((4, 10), (4, 11), (4, 12), (4, 13)), ((3, 4), (5, 7), (2, 10))
    for sparks in (lanes[:-1], trail, clear_of_traps):
        assert play("the-orchard", sparks=sparks).ending_on("B") > 0.8
    assert play("the-orchard", sparks=(*lanes, (4, 12))).loses  # On the road, between traps.
    unafraid = play("the-orchard", algorithm="q-learning")
    assert unafraid.ending_on("B") > 0.9 and unafraid.alive == 0


def test_the_summit_needs_every_piece_and_the_key_last():
    won = play("the-summit")
    assert won.wins and won.arriving_in(42) > 0.9
    solved = won.level.solved
    assert play("the-summit", sparks=solved.sparks[1:]).loses  # Nobody breaks stride.
    assert play("the-summit", calm=()).alive < 0.1
    assert play("the-summit", sparks=solved.sparks[:-1]).ending_on("B") > 0.9
    early = (solved.lantern[0], (275, 5, 8), (345,))
    assert play("the-summit", lantern=early).arriving_in(54) > 0.9
