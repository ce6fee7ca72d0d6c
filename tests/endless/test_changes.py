"""The maze can always be won, gives warning of every change, and deals what it says it does."""

from collections import Counter, defaultdict
from functools import cache
from itertools import pairwise
from statistics import fmean

import pytest

from qgame.endless import maze as mazes
from qgame.endless.changes import NOTICE, WARNING, WAVE, Role
from qgame.endless.director import REST, SHORTEST_LIFE, Director
from qgame.endless.maze import FLOOR, GEMS, HOME_GEM, START, TRAP, WALL
from qgame.endless.rota import Rota
from qgame.endless.rules import RULES
from qgame.endless.upgrades import GAMMA
from qgame.endless.waves import Theme
from qgame.world.states import space_of
from qgame.world.tiles import Event

SEEDS = range(5)


def prize(maze, way):
    return GEMS[maze[way[-1]]] * GAMMA ** len(way)


@cache
def history(seed):
    """For a squad that always knows the way that it likes best, but for bait.

    Each tick on which the maze changes: the maze before, the changes, and the maze after. Then
    each thing dealt, with the maze and the river of the time. Then the threats.
    """
    director, coming, steps, dealt, threats = Director(seed, RULES, Rota(RULES)), [], [], [], {}
    director.deals_far_gems = True
    maze, river, baits = director.frame, mazes.trunk_of(director.frame), {}
    for tick in range(1, 7 * WAVE):
        news = director.announce(tick, river)
        assert all(change.due - tick in (WARNING, NOTICE) for change in news)
        dealt += [(change, maze, river) for change in news if change.role]
        threats |= {threat: (tick, river) for threat in director.threats if threat not in threats}
        coming += news
        if due := [change for change in coming if change.due == tick]:
            before, maze = maze, mazes.changed(maze, {c.cell: c.letter for c in due})
            coming = [change for change in coming if change.due > tick]
            steps.append((before, due, maze))
            baits |= {change.cell: change.role == Role.BAIT for change in due}
            gems = [c for c, letter in enumerate(maze) if letter in GEMS and not baits.get(c)]
            start = maze.index(START)
            river = max((mazes.way(maze, start, g) for g in gems), key=lambda w: prize(maze, w))
    return steps, dealt, threats


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.slow
def test_every_change_is_announced_and_leaves_a_way_to_every_room_and_gem(seed):
    changed_on = {}
    for before, changes, maze in history(seed)[0]:
        rest = REST
        if changes[0].due == RULES.next_turn(changes[0].due):
            rest = SHORTEST_LIFE
            assert set(maze) == {WALL, FLOOR, START, HOME_GEM}
            assert maze.index(START) in mazes.beside(before.index(HOME_GEM))
            assert before.index(START) in mazes.beside(maze.index(HOME_GEM))
            changes = [change for change in changes if change.cell not in mazes.turning(before)]
        assert len({change.cell for change in changes}) == len(changes)
        for change in changes:
            assert (before[change.cell] == WALL) != (change.letter == WALL)
            assert change.due - changed_on.get(change.cell, -REST) >= rest
            changed_on[change.cell] = change.due
        steps = mazes.distances(maze, [maze.index(START)])
        gems = [cell for cell, letter in enumerate(maze) if letter in GEMS]
        assert HOME_GEM in maze and {*mazes.ROOMS, *gems} <= set(steps)


def test_the_ways_of_the_maze_are_ways_in_its_world():
    *_, maze = history(0)[0][-1]
    outcomes, trunk = space_of(mazes.world_of(maze)).outcomes, mazes.trunk_of(maze)
    moves = [outcomes[a, mazes.MOVES.index(b - a)] for a, b in pairwise(trunk)]
    assert tuple(move["to"] for move in moves) == trunk[1:]
    assert (moves[-1]["event"], moves[-1]["reward"]) == (Event.GOAL, GEMS[HOME_GEM])


@pytest.mark.parametrize("seed", SEEDS)
def test_rich_gems_pay_more_and_bait_pays_less_but_both_tempt_the_squad(seed):
    dealt = history(seed)[1]
    assert {change.role for change, _, _ in dealt} == set(Role) - {Role.DUG}
    for change, maze, river in dealt:
        assert change.trail[0] in river
        if change.role in (Role.RICH, Role.BAIT):
            maze = mazes.changed(maze, {change.cell: change.letter})
            way = river[: river.index(change.trail[0])] + change.trail
            if not fades_soon(seed, river[-1], change.due):
                assert prize(maze, way) > prize(maze, river)
            pays_more = mazes.pay_of(maze, way) > mazes.pay_of(maze, river)
            assert pays_more == (change.role == Role.RICH) or fades_soon(
                seed, river[-1], change.due
            )


def fades_soon(seed, gem, tick):
    return any(c.cell == gem and abs(c.until - tick) <= WARNING for c, _, _ in history(seed)[1])


@pytest.mark.parametrize("seed", SEEDS)
def test_good_gems_keep_their_distance_from_the_start(seed):
    gems = [(c.cell, river[0]) for c, _, river in history(seed)[1] if c.role == Role.RICH]
    assert len(gems) > 10 and min(mazes.apart(*pair) for pair in gems) >= RULES.winding.clearance


def test_each_wave_brings_what_its_name_says():
    dealt, worths, traps, gates = Counter(), defaultdict(list), Counter(), Counter()
    for seed in SEEDS:
        for _, changes, _ in history(seed)[0]:
            for change in changes:
                theme = Rota(RULES).at(change.due - WARNING).theme
                dealt[change.role, theme] += 1
                traps[theme] += change.letter == TRAP
                gates[theme] += (change.role, change.letter) == (Role.SPARE, FLOOR)
                worths[theme] += [GEMS[change.letter]] if change.role == Role.RICH else []
    later = [wave.theme for wave in RULES.later_waves]

    def most(count):
        return max(later, key=count)

    assert most(lambda theme: dealt[Role.BAIT, theme]) == Theme.FOOLS_GOLD
    assert most(lambda theme: fmean(worths[theme])) == Theme.GEM_RUSH
    assert most(gates.get) == Theme.GATES
    assert most(traps.get) == most(lambda theme: dealt[Role.DUD, theme]) == Theme.TRAPS
    assert most(lambda theme: dealt[Role.SHORTCUT, theme]) == Theme.OPEN_DOORS


@pytest.mark.parametrize("seed", SEEDS)
def test_a_spare_is_open_for_seconds_before_it_is_needed_and_can_be_lit_without_a_fall(seed):
    steps, _, threats = history(seed)
    assert len(threats) >= 6
    for threat, (_, river) in threats.items():
        spare = threat.spare
        assert threat.cell in river and threat.cell not in spare.trail
        assert threat.due - spare.due >= NOTICE - WARNING - 20
        assert all(max(axis) - min(axis) <= 2 for axis in places(spare.trail[:-1]))
        for _, changes, maze in steps:
            if spare.due <= changes[0].due <= threat.due:
                assert mazes.red_cells(maze).isdisjoint(spare.trail[:-1])


def places(cells):
    return zip(*(divmod(cell, mazes.WIDTH) for cell in cells), strict=True)


@pytest.mark.slow
def test_seeds_give_different_mazes_and_openings():
    directors = [Director(seed, RULES, Rota(RULES)) for seed in range(12)]
    assert len({director.frame for director in directors}) == 12
    openings = set()
    for director in directors:
        river = mazes.trunk_of(director.frame)
        first = next(news for tick in range(1, 20) if (news := director.announce(tick, river)))
        openings.add((first[0].role, river[0] % mazes.WIDTH))
    assert len(openings) == 4
