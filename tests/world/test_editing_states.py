"""Editing a world that has portals, patrols and pieces."""

from contextlib import suppress
from random import Random

import pytest
from mixed_worlds import mixed_world

from qgame.base.limits import InputError
from qgame.learning import pieces
from qgame.learning.scenario import Scenario
from qgame.learning.settings import Settings
from qgame.storage.reader import parse
from qgame.storage.writer import as_toml
from qgame.world import beats
from qgame.world.editing import move_start, paint, resize
from qgame.world.tiles import STANDARD_TILES, Kind, Tile
from qgame.world.world import World

LINKED = World(("SP..", "...."), (("P", Tile(Kind.PORTAL, 2, to=(1, 3))),))
ROOM = World(("S......", ".......", "...#..."))


def test_paint_spares_a_portals_exit_unless_the_portal_may_lead_to_it():
    assert paint(LINKED, range(4, 8), STANDARD_TILES["#"]).rows[1] == "###."
    assert paint(LINKED, range(4, 8), STANDARD_TILES[">"]).rows[1] == ">>>>"


def test_an_exit_that_is_cut_off_moves_to_the_nearest_floor():
    assert resize(LINKED, 3, 2).tile(1) == Tile(Kind.PORTAL, 2, to=(1, 2))
    assert resize(LINKED, 2, 1).tile(1).to == (0, 0)


def test_a_beat_turns_corners_backs_up_and_stops_at_walls():
    assert beats.extended(ROOM, [], [(0, 1), (1, 2)]) == [(0, 1), (0, 2), (1, 2)]
    assert beats.extended(ROOM, [], [(0, 1), (0, 2), (0, 3), (0, 2)]) == [(0, 1), (0, 2)]
    assert beats.extended(ROOM, [], [(2, 2), (2, 3), (2, 4)]) == [(2, 2)]


def test_a_patrol_goes_round_a_loop_or_there_and_back_and_waits_to_fit_the_others():
    loop = [(0, 1), (0, 2), (1, 2), (1, 1)]
    assert beats.with_patrol(ROOM, [*loop, loop[0]]).patrols == (tuple(loop),)
    first = beats.with_patrol(ROOM, [(0, column) for column in range(1, 6)])
    assert [column for _, column in first.patrols[0]] == [1, 2, 3, 4, 5, 4, 3, 2]
    second = beats.with_patrol(first, [(1, column) for column in range(6)])
    assert [column for _, column in second.patrols[1]] == [0, 1, 2, 3, 4, 5, 5, 4, 3, 2, 1, 0]
    assert beats.without_patrols(second, [(1, 2)]) == first


def test_the_start_cannot_move_onto_a_beat():
    with pytest.raises(InputError, match="patrol's beat"):
        move_start(beats.with_patrol(ROOM, [(0, 1)]), 1)


@pytest.mark.parametrize("seed", range(25))
def test_any_size_and_any_paint_give_a_world_that_survives_a_file(seed):
    luck, world = Random(seed), mixed_world(seed)
    corner = world.place(world.size - 1)
    scenario = Scenario(world, Settings(sparks=(corner,), lantern=((3, *corner),)), name="test")
    for _ in range(8):
        world = resize(scenario.world, luck.randint(1, 7), luck.randint(1, 7))
        tile = luck.choice([STANDARD_TILES[letter] for letter in ".#GKL>"])
        world = paint(world, luck.choices(range(world.size), k=3), tile)
        with suppress(InputError):  # On a beat.
            world = move_start(world, luck.randrange(world.size))
        scenario = pieces.moved_to(scenario, world)
        assert parse(as_toml(scenario), "test") == scenario
