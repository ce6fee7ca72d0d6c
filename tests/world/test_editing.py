import re
from dataclasses import replace

import pytest

from qgame.base.limits import InputError
from qgame.learning.scenario import Scenario
from qgame.solving.obstacles import obstacle
from qgame.solving.routes import follow
from qgame.solving.solver import solve
from qgame.storage.reader import parse
from qgame.storage.writer import as_toml
from qgame.world.editing import SPARE_LETTERS, History, move_start, paint, resize
from qgame.world.random_worlds import random_world
from qgame.world.states import space_of
from qgame.world.tiles import STANDARD_TILES, Event, Kind, Tile
from qgame.world.world import MAX_DOOR_CHANGES, World

ROOM = World(("S..", "..G"))
FLOOR, WALL, GOAL = (STANDARD_TILES[letter] for letter in ".#G")
PRIZE = Tile(Kind.GOAL, 0.5)


def blank(width, height, **physics):
    return World(("S".ljust(width, "."), *["." * width] * (height - 1)), **physics)


def sealed_floor(world):
    """The floor cells that no walk from the start enters."""
    moves, seen, queue = space_of(world).outcomes, {world.start}, [world.start]
    for cell in queue:
        fresh = set(moves[cell]["to"][~moves[cell]["ends"]].tolist()) - seen
        seen |= fresh
        queue += fresh
    seen = {state % world.size for state in seen}
    return {cell for cell in range(world.size) if world.tile(cell).kind == Kind.FLOOR} - seen


def test_standard_tiles_get_their_letters_and_the_start_stays():
    assert paint(ROOM, range(3), WALL) == World(("S##", "..G"))


def test_painting_nothing_new_returns_the_same_world():
    lake = World(("SFH",))
    assert paint(lake, [0, 1], FLOOR) is lake
    assert paint(lake, [0], WALL) is lake
    assert paint(lake, [], WALL) is lake


def test_a_custom_tile_keeps_one_letter_until_it_is_painted_out():
    world = paint(paint(ROOM, [1], PRIZE), [3], PRIZE)
    assert (world.rows, world.tiles) == (("Sa.", "a.G"), (("a", PRIZE),))
    assert paint(world, [1, 3], FLOOR) == ROOM


def test_a_standard_letter_that_the_world_changed_keeps_its_meaning():
    world = World(("S.G",), (("G", PRIZE),))
    both = paint(world, [1], GOAL)
    assert (both.tile(1), both.tile(2)) == (GOAL, PRIZE)
    assert paint(world, [1], PRIZE).rows == ("SGG",)
    assert paint(world, [2], GOAL) == World(("S.G",))


def test_letters_run_out_with_a_message_and_every_one_survives_a_file():
    world = blank(10, 10)
    for n in range(len(SPARE_LETTERS)):
        world = paint(world, [n + 1], Tile(Kind.BAIT, n + 1.0))
    assert parse(as_toml(Scenario(world)), "test").world == world
    with pytest.raises(InputError, match="too many different tiles"):
        paint(world, [99], PRIZE)
    assert paint(world, [1], PRIZE).tile(1) == PRIZE  # Painting out a tile frees its letter.


def test_door_times_run_out_with_a_message():
    world = blank(10, 10)
    for n in range(1, MAX_DOOR_CHANGES + 1):
        world = paint(world, [n], Tile(Kind.DOOR, opens_at=n))
    with pytest.raises(InputError, match="32 different times"):
        paint(world, [99], Tile(Kind.DOOR, opens_at=99))


@pytest.mark.parametrize("cell", [-1, 6])
def test_cells_off_the_board_are_refused(cell):
    with pytest.raises(InputError, match="off the board"):
        paint(ROOM, [cell], WALL)
    with pytest.raises(InputError, match="off the board"):
        move_start(ROOM, cell)


def test_the_start_moves_and_leaves_floor():
    assert move_start(paint(ROOM, [4], PRIZE), 4) == World(("...", ".SG"))
    assert move_start(ROOM, 0) is ROOM


def test_resizing_keeps_the_top_left():
    assert resize(ROOM, 4, 3).rows == ("S...", "..G.", "....")
    assert resize(ROOM, 2, 3).rows == ("S.", "..", "..")
    assert resize(ROOM, 3, 2) is ROOM


def test_a_start_that_is_cut_off_moves_to_the_nearest_floor():
    world = World(("#..", "#G.", "..S"))
    assert resize(world, 2, 2).rows == ("#S", "#G")
    assert resize(world, 1, 1).rows == ("S",)


def test_growing_raises_the_step_cap_and_nothing_lowers_it():
    large = resize(ROOM, 128, 128)
    assert large.max_steps >= 2 * large.size
    assert resize(large, 3, 2).max_steps == large.max_steps
    assert resize(ROOM, 4, 3).max_steps == ROOM.max_steps


@pytest.mark.parametrize("size", [(0, 3), (3, 129)])
def test_sizes_beyond_the_limits_are_refused(size):
    with pytest.raises(InputError, match="from 1 to 128"):
        resize(ROOM, *size)


def test_undo_and_redo():
    history, first, second = History(ROOM), paint(ROOM, [1], WALL), paint(ROOM, [2], WALL)
    assert (history.undo(), history.redo(), history.can_undo) == (ROOM, ROOM, False)
    history.push(first)
    history.push(second)
    assert [history.undo(), history.undo(), history.redo()] == [first, ROOM, first]
    assert history.can_redo
    history.push(ROOM, merge=True)
    assert not history.can_redo
    assert history.undo() == first


def test_a_drag_is_one_step_even_when_its_first_cell_changes_nothing():
    history = History(ROOM)
    for drag in ([1, 2], [2, 3, 4], [4]):
        for n, cell in enumerate(drag):
            history.push(paint(history.current, [cell], WALL), merge=n > 0)
    assert history.undo().rows == ("S##", "..G")
    assert history.undo() == ROOM
    assert not history.can_undo


def test_history_forgets_its_oldest_steps():
    history = History(ROOM, limit=2)
    for cell in (1, 2, 3):
        history.push(paint(history.current, [cell], WALL))
    history.undo()
    assert history.undo().rows == ("S#.", "..G")
    assert not history.can_undo


@pytest.mark.parametrize(
    "size", [(1, 2), (2, 1), (2, 2), (1, 128), (40, 2), (3, 7), (7, 3), (5, 5), (10, 7), (25, 15)]
)
@pytest.mark.parametrize("step_reward", [-0.04, -1, 0, 0.2])
def test_the_best_route_of_a_random_world_ends_on_its_goal(size, step_reward):
    like = blank(*size, step_reward=step_reward, max_steps=5)
    for seed in range(20):
        world = random_world(like, seed)
        assert (world.width, world.height, world.step_reward) == (*size, step_reward)
        assert obstacle(world, 0.95) is None
        assert follow(space_of(world), solve(world, 0.95).policy).ending == Event.GOAL
        assert not sealed_floor(world)


def test_the_largest_random_world_can_be_won():
    world = random_world(blank(128, 128), 0)
    assert obstacle(world, 0.95) is None
    assert not sealed_floor(world)


def test_random_worlds_leave_room_to_slip():
    worlds = [random_world(blank(10, 7, slip=0.3), seed) for seed in range(30)]
    assert {(world.slip, obstacle(world, 0.95)) for world in worlds} == {(0.3, None)}


def test_random_worlds_follow_the_seed_and_have_walls_traps_and_at_times_bait():
    like = replace(blank(12, 8), max_steps=999)
    worlds = [random_world(like, seed) for seed in range(30)]
    assert len(set(worlds)) == 30
    assert random_world(like, 7) == worlds[7]
    assert all(world.has(Kind.TRAP) and world.max_steps == 999 for world in worlds)
    assert all(re.search("#.{11}#|##", world.letters) for world in worlds)
    assert 5 < sum(world.has(Kind.BAIT) for world in worlds) < 25


def test_one_cell_is_too_small_for_a_random_world():
    with pytest.raises(InputError, match="two cells"):
        random_world(blank(1, 1), 0)
