"""Where a greedy policy leads, how good it is, and whether a world can be won at all."""

import math
from collections import deque
from dataclasses import dataclass, replace

import numpy as np

from qgame.learning.knobs import percent
from qgame.solving.solver import Solution, solve
from qgame.world.moves import Ints, Records, moves_at
from qgame.world.world import FINAL, Kind, World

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


def optimal_route(solution: Solution) -> Route:
    return follow(solution.problem.moves, solution.problem.world.start, solution.policy)


def assess(solution: Solution, policy: Ints, tolerance: float | None = None) -> Assessment:
    problem = solution.problem
    start = problem.world.start
    gain = problem.gains(policy[None])
    route = follow(problem.moves, start, policy)
    slips = problem.world.slip > 0
    return Assessment(
        route,
        optimal_route(solution),
        bool(solution.passes(gain, tolerance)[0]),
        max(0.0, float(solution.gains[start] - gain[0])),
        problem.chance_of(policy, Kind.GOAL) if slips else float(route.ending == Kind.GOAL),
    )


def policy_words(world: World, verdict: Assessment) -> str:
    """What the greedy policy does, in a phrase."""
    route, best = verdict.route, verdict.best_route
    if world.slip:
        arrives = f"arrives {percent(verdict.arrives)}"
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
    goal = f"goal in {counted(route.steps, 'step')}"
    if best.ending != Kind.GOAL:
        other = {Kind.BAIT: "the bait", Kind.TRAP: "a trap"}.get(best.ending or Kind.FLOOR)
        return f"{goal}, but {other or 'wandering'} is worth more"
    prize, best_prize = (world.pays(world.tile(way.cells[-1])) for way in (route, best))
    if best_prize > prize:
        return f"{goal}, a better prize exists"
    return f"{goal}, " + (
        "a better route exists" if best.steps == route.steps else f"best is {best.steps}"
    )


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
        earlier = (steps_to_goal(world, episode) for episode in (0, *world.door_changes)[:-1])
        when = " once the doors have moved" * any(earlier)
        return f"This world cannot be won: no route leads from the start to a goal{when}."
    if steps > world.max_steps:
        return (
            f"This world cannot be won: the shortest route takes {steps:,} steps, "
            f"and max_steps cuts an episode at {world.max_steps:,}."
        )
    solution = solve(world, gamma)
    problem, policy = solution.problem, solution.policy
    arrives, baited = (problem.chance_of(policy, kind) for kind in (Kind.GOAL, Kind.BAIT))
    if round(arrives + baited, 9) >= POOR_ODDS:
        return None
    if world.slip and (odds := round(_best_odds(world), 9)) < POOR_ODDS:
        return (
            f"This world cannot be won reliably: with {world.slip * 100:.3g} % slip, "
            f"no policy reaches a goal more than {math.ceil(odds * 100 - 1e-9)} % of the time."
        )
    # A goal can be reached, so the fault lies with the rewards and γ.
    lead = f"This world cannot be won{' reliably' * (arrives >= 0.005)} at γ = {gamma:g}"
    trapped = problem.chance_of(policy, Kind.TRAP)
    if trapped < 1 - arrives - baited - trapped:
        if problem.total(policy, problem.moves["reward"]) == math.inf:
            return f"{lead}: wandering pays for ever, so the goal is not worth going to."
        return f"{lead}: going to the goal is worth no more than staying away."
    if arrives >= 0.005:
        return f"{lead}: the policy that earns most reaches a goal {percent(arrives)} of the time."
    return f"{lead}: going to the goal is worth no more than stepping into a trap."


def _best_odds(world: World) -> float:
    """The best chance of reaching a goal: the start's value if a goal pays 1 and all else 0."""
    tiles = tuple(
        (letter, replace(tile, reward=float(tile.kind == Kind.GOAL)))
        for letter, tile in world.tiles_in_use.items()
    )
    return solve(replace(world, tiles=tiles, step_reward=0.0), 1.0).start_value
