"""The maze can always be won, and gives warning of every change."""

from itertools import pairwise

import pytest

from qgame.endless import maze as mazes
from qgame.endless.changes import FEWEST_STEPS, WARNING, WAVE, Director
from qgame.endless.maze import FLOOR, GEMS, HOME_GEM, START, TRAP, WALL
from qgame.world.states import space_of
from qgame.world.tiles import Event


def history(seed, waves):
    """Each tick on which the maze changes: the maze before, the changes, and the maze after."""
    director, coming = Director(seed), []
    maze = director.frame
    for tick in range(1, waves * WAVE):
        news = director.announce(tick)
        assert all(change.due == tick + WARNING for change in news)
        coming += news
        if due := [change for change in coming if change.due == tick]:
            before, maze = maze, mazes.changed(maze, {c.cell: c.letter for c in due})
            coming = coming[len(due) :]
            yield before, due, maze


@pytest.mark.parametrize("seed", range(5))
def test_every_change_is_announced_and_leaves_a_way_to_every_room_and_gem(seed):
    for before, changes, maze in history(seed, 12):
        assert len({change.cell for change in changes}) == len(changes)
        assert all((before[c.cell] == WALL) != (c.letter == WALL) for c in changes)
        steps = mazes.distances(maze, [maze.index(START)])
        gems = [cell for cell, letter in enumerate(maze) if letter in GEMS]
        assert HOME_GEM in maze and set(mazes.ROOMS) <= set(steps)
        assert all(steps[gem] >= FEWEST_STEPS for gem in gems)


def test_the_ways_of_the_maze_are_ways_in_its_world():
    *_, (_, _, maze) = history(7, 4)
    outcomes, trunk = space_of(mazes.world_of(maze)).outcomes, mazes.trunk_of(maze)
    moves = [outcomes[a, mazes.MOVES.index(b - a)] for a, b in pairwise(trunk)]
    assert [move["to"] for move in moves] == trunk[1:]
    assert (moves[-1]["event"], moves[-1]["reward"]) == (Event.GOAL, GEMS[HOME_GEM])


def test_a_run_has_every_kind_of_change_and_its_trunk_drifts():
    kinds, detours = set(), 0
    for before, changes, _ in history(1, 8):
        kinds |= {
            (before[c.cell] + c.letter).translate(str.maketrans("bcd", "aaa")) for c in changes
        }
        detours += any(change.letter == FLOOR and not change.until for change in changes)
    assert kinds == {pair for x in (FLOOR, TRAP, "a") for pair in (WALL + x, x + WALL)}
    assert detours >= 2


def test_seeds_give_different_mazes():
    assert len({Director(seed).frame for seed in range(20)}) == 20
