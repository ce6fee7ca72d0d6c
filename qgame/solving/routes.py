"""Where a greedy policy leads, and how good it is."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from qgame.base.arrays import Ints
from qgame.solving.solver import Solution
from qgame.world.states import StateSpace, space_of
from qgame.world.tiles import PRIZES, Event
from qgame.world.world import FINAL, World


@dataclass(frozen=True)
class Route:
    """What a policy enters when nothing slips, from the start. Portals and wind leave gaps."""

    states: tuple[int, ...]
    cells: tuple[int, ...]
    ending: Event  # NONE when it goes round in circles.

    @property
    def steps(self) -> int:
        return len(self.cells) - 1

    def takes_a_key(self, world: World) -> bool:
        return any(world.decode(state).keys for state in self.states)

    def up_to(self, steps: int) -> "Route":
        return Route(self.states[: steps + 1], self.cells[: steps + 1], Event.NONE)


@dataclass(frozen=True)
class Assessment:
    route: Route
    best_route: Route
    optimal: bool
    shortfall: float  # Discounted return below the best.
    arrives: float  # The chance of ending on a goal.


def follow(space: StateSpace, policy: Ints) -> Route:
    return _followed(space, policy)[0]


def follow_each(space: StateSpace, policies: Ints) -> list[Route]:
    """Policies that agree along a route share the work of following it."""
    routes: dict[int, Route] = {}
    for n, policy in enumerate(policies):
        if n not in routes:
            route, stood = _followed(space, policy)
            alike = (policies[:, stood] == policy[stood]).all(axis=1)
            routes |= dict.fromkeys(alike.nonzero()[0].tolist(), route)
    return [routes[n] for n in range(len(policies))]


def prizes_from(space: StateSpace, policies: Ints) -> Ints:
    """By policy and state: the cell of the prize that it leads to when nothing slips, or −1."""
    outcomes, states = space.outcomes, np.arange(space.size)
    moves = 4 * states + policies
    ahead = np.where(outcomes["ends"], states[:, None], outcomes["to"]).take(moves)
    ahead += space.size * np.arange(len(policies))[:, None]
    for _ in range(space.size.bit_length()):
        ahead = ahead.take(ahead)
    cells = outcomes["entered"] % (space.shape[2] * space.shape[3])
    prizes = np.where(np.isin(outcomes["event"], PRIZES), cells.astype(np.int32), -1)
    return prizes.take(moves).take(ahead)


def _followed(space: StateSpace, policy: Ints) -> tuple[Route, list[int]]:
    """With the states from which it moved."""
    state, states, seen = space.start, [space.start], {space.start}
    while True:
        _, entered, state, _, event, ends = space.outcomes[state, policy[state]].item()
        if ends or entered not in seen:
            states.append(entered)
        if ends or state in seen:
            size = space.shape[2] * space.shape[3]
            return Route(tuple(states), tuple(one % size for one in states), Event(event)), [*seen]
        seen.add(state)


def optimal_route(solution: Solution) -> Route:
    return follow(solution.problem.space, solution.policy)


def assess(solution: Solution, policy: Ints, tolerance: float | None = None) -> Assessment:
    problem = solution.problem
    return Assessment(
        follow(problem.space, policy),
        optimal_route(solution),
        bool(solution.are_optimal(policy[None], tolerance)[0]),
        max(0.0, float(solution.gains[problem.start] - problem.gains(policy[None])[0])),
        problem.chance_of(policy, Event.GOAL),
    )


def steps_to_goal(world: World, episode: int = FINAL) -> int | None:
    """The fewest steps from the start to a goal."""
    outcomes = space_of(world, episode).outcomes
    to, events, ends = (outcomes[field].tolist() for field in ("to", "event", "ends"))
    distance, queue = {world.start: 0}, deque([world.start])
    while queue:
        state = queue.popleft()
        for after, event, over in zip(to[state], events[state], ends[state], strict=True):
            if event == Event.GOAL:
                return distance[state] + 1
            if not over and after not in distance:
                distance[after] = distance[state] + 1
                queue.append(after)
    return None
