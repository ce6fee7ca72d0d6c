"""What a policy does, and why a world cannot be won."""

import math

from qgame.solving.obstacles import HARDLY_EVER, Bar, Obstacle
from qgame.solving.routes import Assessment
from qgame.text.basics import counted, percent
from qgame.world.tiles import Event
from qgame.world.world import World

_WORTH_MORE = {Event.BAIT: "the bait", Event.FALL: "a trap", Event.NONE: "wandering"}
_NO_ROUTE = ": no route leads from the start to a goal"
_OBSTACLES = {
    Bar.NO_GOAL: ": it has no goal",
    Bar.NO_ROUTE: _NO_ROUTE,
    Bar.DOORS_SHUT: _NO_ROUTE + " once the doors have moved",
    Bar.DOORS_NOT_YET_OPEN: " in these episodes" + _NO_ROUTE + " until a later door opens",
    Bar.TOO_FAR: ": the shortest route takes {steps:,} steps, and max_steps cuts an episode at "
    "{world.max_steps:,}",
    Bar.SLIP: " reliably: with {slip:.3g} % slip, no policy reaches a goal more than {most} % of "
    "the time",
    Bar.WANDERING_PAYS: "{at}: wandering pays for ever, so the goal is not worth going to",
    Bar.STAYING_AWAY: "{at}: going to the goal is worth no more than staying away",
    Bar.RASH: "{at}: the policy that earns most reaches a goal {share} of the time",
    Bar.TRAP_IS_BETTER: "{at}: going to the goal is worth no more than stepping into a trap",
}


def obstacle_words(obstacle: Obstacle) -> str:
    chance, world = obstacle.chance, obstacle.world
    cause = _OBSTACLES[obstacle.bar].format(
        world=world,
        steps=obstacle.steps,
        slip=world.slip * 100,
        most=math.ceil(chance * 100 - 1e-9),
        share=percent(chance),
        at=f"{' reliably' * (chance >= HARDLY_EVER)} at γ = {obstacle.gamma:g}",
    )
    return f"This world cannot be won{cause}."


def policy_words(world: World, verdict: Assessment) -> str:
    """What the greedy policy does, in a phrase."""
    route, best = verdict.route, verdict.best_route
    below = "far" if verdict.shortfall > 1e6 else f"{verdict.shortfall:.2g}"
    if not world.has_prize:
        return "optimal" if verdict.optimal else f"{below} below the best"
    if world.slip:
        arrives = f"arrives {percent(verdict.arrives)}"
        return f"optimal, {arrives}" if verdict.optimal else f"{arrives}, {below} below the best"
    if route.ending == Event.BAIT:
        return "optimal, takes the bait" if verdict.optimal else "takes the bait, not the goal"
    if route.ending != Event.GOAL:
        hopeless = verdict.optimal and best.ending != Event.GOAL
        return "does not reach the goal" + (", nor does the best" if hopeless else "")
    if verdict.optimal:
        return f"optimal, {counted(route.steps, 'step')}"
    goal = f"goal in {counted(route.steps, 'step')}"
    if best.ending != Event.GOAL:
        return f"{goal}, but {_WORTH_MORE[best.ending]} is worth more"
    prize, best_prize = (world.pays(world.tile(way.cells[-1])) for way in (route, best))
    if best_prize > prize:
        return f"{goal}, a better prize exists"
    return f"{goal}, " + (
        "a better route exists" if best.steps >= route.steps else f"best is {best.steps}"
    )
