"""What The coves tells the player is true."""

from dataclasses import replace

from levels.tries import Try, along, play

BRIDGE, COVE_ROADS = along(1, 12, 15), ((7, 16), (7, 12), (7, 6))


def test_the_sparks_in_the_coves_make_the_squad_shun_the_road_above_them():
    assert play("the-coves", sparks=(), calm=BRIDGE).ending_on("B") > 0.95
    swerving = play("the-coves", calm=BRIDGE)
    assert swerving.alive > 0.95 and swerving.arriving_in(53) > 0.95

    # With sweets too poor to tempt it, the squad keeps to that road until the sparks are added.
    level = swerving.level
    tiles = dict(level.world.tiles)
    tiles["B"] = replace(tiles["B"], reward=2.0)
    poor = replace(level, world=replace(level.world, tiles=tuple(tiles.items())))
    assert Try(poor, sparks=(), calm=BRIDGE).arriving_in(51) > 0.95
    assert Try(poor, calm=BRIDGE).arriving_in(53) > 0.95


def test_three_pads_on_the_bridge_make_it_beat_the_detour():
    assert play("the-coves", calm=COVE_ROADS).arriving_in(57) > 0.9
    assert play("the-coves", calm=BRIDGE[:2] + COVE_ROADS).arriving_in(57) > 0.9
    assert play("the-coves", calm=BRIDGE[:3] + COVE_ROADS).arriving_in(51) > 0.9


def test_the_coves_need_pads_only_where_there_is_a_way_round():
    won = play("the-coves")
    assert won.wins and won.arriving_in(51) > 0.95
    assert COVE_ROADS[-1] not in won.level.solved.calm
    assert play("the-coves", calm=BRIDGE + COVE_ROADS[:1]).loses
