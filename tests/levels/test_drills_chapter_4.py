"""What the lantern's drills tell the player is true."""

from levels.tries import play, pointing, stops


def test_sidelight_is_safe_only_off_centre():
    won = play("sidelight")
    assert won.wins and won.falls < play("sidelight", lantern=()).falls + 1
    centred = play("sidelight", lantern=((105, 4, 5), (135,), (205, 4, 12), (235,)))
    assert centred.learned > 0.9 and centred.alive < 0.1


def test_feeding_time_punishes_light_on_open_cages():
    assert play("feeding-time").wins
    as_they_open = ((90, 2, 10), (160, 5, 8), (250,))
    both_late = ((260, 2, 10), (320, 5, 8), (380,))
    for lantern in (as_they_open, both_late):
        careless = play("feeding-time", lantern=lantern)
        assert careless.learned > 0.9 and careless.alive < 0.1


def test_the_long_tunnel_is_won_only_if_the_tunnel_is_lit_while_its_ground_is_cold():
    assert play("the-long-tunnel").wins
    assert play("the-long-tunnel", lantern=((265, 2, 2), (335,))).arriving_in(40) > 0.9
    as_they_open = play("the-long-tunnel", lantern=((145, 2, 12), (195,), (265, 2, 2), (355,)))
    assert as_they_open.loses and as_they_open.arriving_in(24) > 0.85


def test_night_shift_shortens_the_route_a_door_at_a_time():
    won = play("night-shift")
    assert won.wins and won.arriving_in(31) > 0.9
    moves = won.level.solved.lantern
    for made, steps in ((0, 64), (2, 48), (5, 38)):
        assert play("night-shift", lantern=moves[:made]).arriving_in(steps) > 0.9
    assert play("night-shift", lantern=((205, 2, 11), (275,))).alive < 0.1
    entrance_first = (*moves[:2], (205, 5, 5), (280, 8, 7), *moves[4:])
    assert not play("night-shift", lantern=entrance_first).wins


def test_the_shutters_pads_keep_the_first_move_that_pays():
    near_end, far_end, sweets = (5, 5), (5, 8), ((5, 10), (5, 12))
    on_the_road, between_traps, between_sweets = ((4, 4), (6, 4)), (5, 7), (5, 11)

    def lit(*places, each=60):
        return play("the-shutters", lantern=stops(105, *places, each=each))

    won = play("the-shutters")
    assert won.wins and pointing(won.squad, between_traps, "right") > 0.95
    assert lit((5, 13), (5, 10), far_end, near_end).wins
    assert lit((5, 9), near_end, *sweets, each=40).wins
    in_order = lit(near_end, far_end, *sweets)
    assert in_order.loses and pointing(in_order.squad, between_traps, "left") > 0.7
    padded = play("the-shutters", calm=(*on_the_road, between_traps, between_sweets))
    assert padded.loses and padded.ending_on("B") > 0.7
    for too_few in (on_the_road, (between_traps,)):
        assert play("the-shutters", calm=too_few).alive < 0.05


def test_the_cloisters_lower_door_is_out_of_reach_once_the_upper_one_is_learned():
    upper, lower, between = (2, 6), (5, 9), (4, 7)
    assert play("the-cloister").wins
    assert play("the-cloister", lantern=stops(150, lower, upper, (5, 7))).wins
    assert play("the-cloister", lantern=stops(150, lower)).arriving_in(40) > 0.9
    for order in ((upper, lower, between), (upper, between, lower), (lower, upper)):
        assert play("the-cloister", lantern=stops(150, *order)).arriving_in(34) > 0.9
