"""Whether a world can be won at all, and if not, why."""

import math
from dataclasses import dataclass
from enum import Enum, auto

from qgame.solving.routes import steps_to_goal
from qgame.solving.solver import Problem, solve
from qgame.world.states import space_of
from qgame.world.tiles import PRIZES, Event
from qgame.world.world import FINAL, World

POOR_ODDS = 0.5
HARDLY_EVER = 0.005


class Bar(Enum):
    NO_GOAL = auto()
    NO_ROUTE = auto()
    DOORS_SHUT = auto()  # There was a route before.
    DOORS_NOT_YET_OPEN = auto()
    TOO_FAR = auto()
    SLIP = auto()
    WANDERING_PAYS = auto()
    STAYING_AWAY = auto()
    RASH = auto()  # The best policy takes its chances with the traps.
    TRAP_IS_BETTER = auto()


@dataclass(frozen=True)
class Obstacle:
    bar: Bar
    world: World
    gamma: float
    steps: int = 0  # Of the shortest route.
    chance: float = 0.0  # Of reaching a goal: at most for SLIP, and else by the best policy.


def obstacle(world: World, gamma: float, episode: int = FINAL) -> Obstacle | None:
    """Why the best possible agent would not reach a goal in `episode`, if it would not."""
    if not any(tile.traits.event == Event.GOAL for tile in world.tiles_in_use.values()):
        if not world.has_prize and _pays_on_the_way(world, episode):
            return None  # A continuing task.
        return Obstacle(Bar.NO_GOAL, world, gamma)
    steps = steps_to_goal(world, episode)
    if steps is None:
        passable = [at for at in (0, *world.door_changes) if steps_to_goal(world, at)]
        if not passable:
            return Obstacle(Bar.NO_ROUTE, world, gamma)
        later = passable[-1] > episode
        return Obstacle(Bar.DOORS_NOT_YET_OPEN if later else Bar.DOORS_SHUT, world, gamma)
    if steps > world.max_steps:
        return Obstacle(Bar.TOO_FAR, world, gamma, steps)
    solution = solve(world, gamma, episode)
    problem, policy = solution.problem, solution.policy
    arrives, baited, trapped = (
        problem.chance_of(policy, event, patience=math.inf) for event in (*PRIZES, Event.FALL)
    )
    if round(arrives + baited, 9) >= POOR_ODDS:
        return None
    if world.slip and (odds := round(_best_odds(world, episode), 9)) < POOR_ODDS:
        return Obstacle(Bar.SLIP, world, gamma, steps, odds)

    # A goal can be reached, so the fault lies with the rewards and γ.
    if trapped < 1 - arrives - baited - trapped:
        pays = problem.totals(policy[None], problem.outcomes["reward"])[0] == math.inf
        bar = Bar.WANDERING_PAYS if pays else Bar.STAYING_AWAY
    else:
        bar = Bar.RASH if arrives >= HARDLY_EVER else Bar.TRAP_IS_BETTER
    return Obstacle(bar, world, gamma, steps, arrives)


def _pays_on_the_way(world: World, episode: int) -> bool:
    return bool(space_of(world, episode).outcomes["reward"].max() > max(0, world.step_reward))


def _best_odds(world: World, episode: int) -> float:
    """The best chance of reaching a goal: the start's value if a goal pays 1 and all else 0."""
    problem = Problem(world, 1.0, episode)
    problem.pays = (problem.outcomes["event"] == Event.GOAL).astype(float)
    return float(problem.iterate()[1][problem.start])
