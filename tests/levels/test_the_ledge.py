"""What The ledge tells the player is true."""

import pytest
from levels.tries import play, stops

FAR_DOOR, TUNNEL, GEM_DOOR = (4, 11), (6, 5), (11, 4)


def lit(*stays, start=175):
    """A try with the lantern at each place for so many episodes."""
    moves = []
    for place, episodes in stays:
        moves.append((start, *place))
        start += episodes
    assert start - moves[0][0] <= 56
    return play("the-ledge", lantern=(*moves, (start,)))


def test_the_tunnel_s_light_costs_nothing_once_the_far_door_has_emptied_the_ledge():
    unaided, won = play("the-ledge", lantern=()), play("the-ledge")
    assert unaided.arriving_in(78) > 0.99
    assert won.wins and won.arriving_in(18) > 0.9
    assert won.falls == pytest.approx(unaided.falls, abs=0.1)
    assert not any(
        FAR_DOOR in map(won.level.world.place, r.cells) for r in won.routes if r.steps == 18
    )
    direct = lit((TUNNEL, 24), (GEM_DOOR, 12))
    assert direct.learned > 0.9 and direct.alive == 0


def test_the_doors_cannot_be_taught_as_they_open():
    lantern = stops(130, GEM_DOOR, TUNNEL, FAR_DOOR, each=18)
    assert play("the-ledge", lantern=lantern).alive < 0.05


def test_the_far_door_tempts_nobody_who_knows_the_gem_s_door():
    assert lit((GEM_DOOR, 12), (FAR_DOOR, 40)).arriving_in(50) > 0.95
    assert lit((GEM_DOOR, 12), (FAR_DOOR, 20), (TUNNEL, 24)).alive < 0.05
    assert lit((FAR_DOOR, 12), (GEM_DOOR, 12), (TUNNEL, 24)).wins


@pytest.mark.parametrize("centre", [TUNNEL, (5, 5), (6, 4)])
def test_no_light_on_the_tunnel_is_short_enough_while_the_ledge_is_walked(centre):
    for episodes in (4, 8):
        assert lit((GEM_DOOR, 12), (centre, episodes)).loses


def test_the_tunnel_cannot_be_taught_from_its_far_end():
    assert lit(((7, 4), 4), (TUNNEL, 4), (GEM_DOOR, 12)).loses


def test_neither_the_timing_nor_the_light_on_the_single_doors_need_be_exact():
    for start in (160, 190):
        assert lit((FAR_DOOR, 13), (TUNNEL, 30), (GEM_DOOR, 13), start=start).wins
    for far, gem in (((3, 10), (10, 3)), ((4, 12), (11, 5))):
        assert lit((far, 12), (TUNNEL, 24), (gem, 12)).wins
