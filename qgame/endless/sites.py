"""Where a door, a gem, a gate or a trap could go, given the maze and the squad's river."""

from collections.abc import Iterator
from typing import NamedTuple

from qgame.endless import maze as mazes
from qgame.endless.maze import FLOOR, ROOMS, SLOTS, WALL, WIDTH, Route

RING = (-WIDTH - 1, -WIDTH, -WIDTH + 1, 1, WIDTH + 1, WIDTH, WIDTH - 1, -1)  # Round a pillar.
_ROOMS = frozenset(ROOMS)


class Site(NamedTuple):
    cell: int
    trail: Route
    steps: int  # Of a whole trip that takes the trail.


def doors(maze: str, river: Route) -> list[Site]:
    """Walls that have the river on both sides."""
    sites = []
    for slot, saved in mazes.savings(maze, river).items():
        near, far = sorted(SLOTS[slot], key=river.index)
        sites.append(Site(slot, (near, slot, far), len(river) - 1 - saved))
    return sites


def tunnels(maze: str, river: Route, deepest: int) -> list[Site]:
    """Ways that leave the river, cross at most `deepest` rooms off it, and rejoin it further on.

    Each goes through walls, and its cell is the first of them.
    """
    order = {cell: n for n, cell in enumerate(river)}
    trails: list[Route] = [(cell,) for cell in river[:-1] if cell in _ROOMS]
    found = []
    for trail in trails:
        for slot in mazes.beside(trail[-1]):
            ahead = 2 * slot - trail[-1]
            if slot not in SLOTS or maze[slot] not in (WALL, FLOOR) or ahead in trail:
                continue
            longer = (*trail, slot, ahead)
            if ahead not in order and len(trail) < 2 * deepest:
                trails.append(longer)
            elif (saved := order.get(ahead, 0) - order[trail[0]] - len(longer) + 1) > 0:
                walls = [cell for cell in longer if maze[cell] == WALL]
                found += [Site(cell, longer, len(river) - 1 - saved) for cell in walls[:1]]
    return found


def dead_ends(maze: str, river: Route) -> list[Site]:
    """Walls between the river and a byway that leaves it close by, so that a door saves nothing."""
    steps = mazes.distances(maze, river[:1])
    return [
        Site(slot, (near, slot, far), len(river) - 1)
        for slot, rooms in SLOTS.items()
        for near, far in (rooms, rooms[::-1])
        if maze[slot] == WALL and near in river and far not in river
        if abs(steps[near] - steps[far]) <= 6
    ]


def gems(maze: str, river: Route, deepest: int) -> list[Site]:
    """Walls at most `deepest` steps off the river, each by the shortest trip to it."""
    ways = [Site(cell, (cell,), steps) for steps, cell in enumerate(river[:-1])]
    seen, sites = set(river), dict[int, Site]()
    for here, trail, steps in ways:
        for cell in mazes.beside(here):
            site = Site(cell, (*trail, cell), steps + 1)
            if maze[cell] == WALL and site.steps < sites.setdefault(cell, site).steps:
                sites[cell] = site
            elif mazes.is_ground(maze, cell) and cell not in seen and len(trail) < deepest:
                seen.add(cell)
                ways.append(site)
    return list(sites.values())


def bypasses(river: Route) -> Iterator[Site]:
    """A passage of the river, and a trail that goes round the other side of a pillar from it."""
    for at in range(0, len(river) - 5, 2):
        fork, gate = river[at : at + 2]
        across = WIDTH if abs(gate - fork) == 1 else 1
        for pillar in (gate - across, gate + across):
            ring = [pillar + offset for offset in RING]
            if not all(cell in SLOTS for cell in ring[1::2]):
                continue
            ring = ring[ring.index(fork) :] + ring[: ring.index(fork)]
            ring = [fork, *ring[:0:-1]] if ring[1] == gate else ring
            back = next(n for n in range(1, len(ring)) if ring[n] in river)
            skipped = river.index(ring[back]) - at
            if back in (4, 6) and back + skipped == len(RING):
                yield Site(gate, tuple(ring[: back + 1]), len(river) - 1 + back - skipped)


def traps(maze: str, river: Route, cell: int) -> list[int]:
    """Walls from which a trap would catch agents on the river, in a light centred on `cell`."""
    lit = set(mazes.square(cell, 1)) & set(river[1:-1])
    return sorted({wall for near in lit for wall in mazes.beside(near) if maze[wall] == WALL})


def can_be_lit_safely(trail: Route, trap: int, river: Route) -> bool:
    needed, risky = set(trail[:-1]), set(mazes.beside(trap)) & set(river)
    lights = (set(mazes.square(centre, 1)) for centre in mazes.square(trail[0], 1))
    return any(needed <= lit and not risky & lit for lit in lights)
