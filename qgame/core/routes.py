"""Where a greedy policy leads, how good it is, and whether a world can be won at all."""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np

from qgame.core.moves import Ints, Records, moves_at
from qgame.core.solver import Solution, solve
from qgame.core.world import FINAL, Kind, World

POOR_ODDS = 0.5


@dataclass(frozen=True)
class Route:
    """The cells that a policy enters when nothing slips, from the start."""

    cells: tuple[int, ...]
    ending: Kind | None  # None when it goes round in circles.

    @property
    def steps(self) -> int:
        return len(self.cells) - 1


@dataclass(frozen=True)
class Assessment:
    route: Route
    best_route: Route
    optimal: bool
    shortfall: float  # Discounted return below the best.
    arrives: float  # The chance of ending on a goal.


def follow(moves: Records, start: int, policy: Ints) -> Route:
    chosen = moves[np.arange(len(policy)), policy]
    cells, seen = [start], {start}
    while True:
        _, entered, to, kind, ends = chosen[cells[-1]].item()
        if entered not in seen:
            cells.append(entered)
        if ends or to in seen:
            return Route(tuple(cells), Kind(kind) if kind != Kind.FLOOR else None)
        seen.add(to)


def assess(solution: Solution, policy: Ints, tolerance: float | None = None) -> Assessment:
    problem = solution.problem
    start = problem.world.start
    gain = problem.gains(policy[None])
    route = follow(problem.moves, start, policy)
    slips = problem.world.slip > 0
    return Assessment(
        route,
        follow(problem.moves, start, solution.policy),
        bool(solution.passes(gain, tolerance)[0]),
        max(0.0, float(solution.gains[start] - gain[0])),
        problem.chance_of(policy, Kind.GOAL) if slips else float(route.ending == Kind.GOAL),
    )


def policy_words(world: World, verdict: Assessment) -> str:
    """What the greedy policy does, in a phrase."""
    route, best = verdict.route, verdict.best_route
    if world.slip:
        arrives = f"arrives {verdict.arrives * 100:.0f} %"
        if verdict.optimal:
            return f"optimal, {arrives}"
        below = "far" if verdict.shortfall > 1e6 else f"{verdict.shortfall:.2g}"
        return f"{arrives}, {below} below the best"
    if route.ending == Kind.BAIT:
        return "optimal, takes the bait" if verdict.optimal else "takes the bait, not the goal"
    if route.ending != Kind.GOAL:
        hopeless = verdict.optimal and best.ending != Kind.GOAL
        return "does not reach the goal" + (", nor does the best" if hopeless else "")
    if verdict.optimal:
        return f"optimal, {counted(route.steps, 'step')}"
    if best.ending == Kind.GOAL and best.cells[-1] == route.cells[-1] and best.steps != route.steps:
        return f"goal in {counted(route.steps, 'step')}, best is {best.steps}"
    better = "prize" if best.cells[-1] != route.cells[-1] else "route"
    return f"goal in {counted(route.steps, 'step')}, a better {better} exists"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)


def steps_to_goal(world: World, episode: int = FINAL) -> int | None:
    """The fewest steps from the start to a goal."""
    moves = moves_at(world, episode)
    to, kinds, ends = (moves[field].tolist() for field in ("to", "kind", "ends"))
    distance, queue = {world.start: 0}, deque([world.start])
    while queue:
        cell = queue.popleft()
        for after, kind, over in zip(to[cell], kinds[cell], ends[cell], strict=True):
            if kind == Kind.GOAL:
                return distance[cell] + 1
            if not over and after not in distance:
                distance[after] = distance[cell] + 1
                queue.append(after)
    return None


def obstacle(world: World, gamma: float) -> str | None:
    """Why the best possible agent would not reach a goal, if it would not."""
    if not world.has(Kind.GOAL):
        return "This world cannot be won: it has no goal."
    steps = steps_to_goal(world)
    if steps is None:
        when = " once the doors have moved" * bool(world.door_changes)
        return f"This world cannot be won: no route leads from the start to a goal{when}."
    if steps > world.max_steps:
        return (
            f"This world cannot be won: the shortest route takes {steps:,} steps, "
            f"and max_steps cuts an episode at {world.max_steps:,}."
        )
    solution = solve(world, gamma)
    problem, policy = solution.problem, solution.policy
    arrives, baited = (problem.chance_of(policy, kind) for kind in (Kind.GOAL, Kind.BAIT))
    if arrives + baited >= POOR_ODDS:
        return None
    if solution.start_value == math.inf or problem.total(policy, problem.moves["reward"]) > 1e6:
        return "This world cannot be won: the floor pays more for wandering for ever than the goal."
    if world.slip and _winnable_dry(world, gamma):
        return (
            f"This world cannot be won reliably: with {world.slip * 100:.0f} % slip, "
            f"even the best policy reaches the goal {arrives * 100:.0f} % of the time."
        )
    instead = "a trap" if problem.chance_of(policy, Kind.TRAP) > 0.5 else "staying put"
    return f"This world cannot be won: at γ = {gamma:g} the goal is worth no more than {instead}."


def _winnable_dry(world: World, gamma: float) -> bool:
    dry = solve(world.without_slip(), gamma)
    return follow(dry.problem.moves, world.start, dry.policy).ending in (Kind.GOAL, Kind.BAIT)
