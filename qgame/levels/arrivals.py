"""After how many steps the squad comes to each cell, which says where the patrols then stand."""

from dataclasses import replace
from heapq import heappop, heappush

from qgame.solving.routes import Route
from qgame.world.states import space_of
from qgame.world.world import State, World


def arrivals(world: World, route: Route) -> dict[int, int]:
    """By cell: along `route`, or else by the quickest way off it once every door has moved.

    Nobody waits for a patrol on the way.
    """
    empty = replace(world, patrols=(), slip=0.0)
    outcomes = space_of(empty).outcomes
    to, ends = outcomes["to"].tolist(), outcomes["ends"].tolist()
    walked = [empty.encode(State(*world.decode(state)[:2])) for state in route.states]
    found = {cell: step for step, cell in reversed(list(enumerate(route.cells)))}
    seen, queue = set(walked), list(enumerate(walked[:-1]))
    while queue:
        steps, state = heappop(queue)
        for after, over in zip(to[state], ends[state], strict=True):
            if not over and after not in seen:
                seen.add(after)
                found.setdefault(after % world.size, steps + 1)
                heappush(queue, (steps + 1, after))
    return found


def guarded(world: World, cell: int) -> list[bool]:
    """By tick, whether a patrol stands on the cell."""
    place = world.place(cell)
    return [
        any(path[tick % len(path)] == place for path in world.patrols)
        for tick in range(world.period)
    ]
