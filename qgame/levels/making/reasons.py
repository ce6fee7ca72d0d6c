"""Whether α, γ or the initial Q fails at an end of its travel for the reason that is taught."""

from dataclasses import replace

import numpy as np

from qgame.learning.scenario import Scenario
from qgame.learning.settings import KNOBS
from qgame.learning.squad import Squad
from qgame.levels.judge import THREE_STARS, best_at_the_end, judge
from qgame.levels.making.budget import Budget, training_cost
from qgame.solving.routes import follow
from qgame.solving.solver import solve
from qgame.world.tiles import PRIZES
from qgame.world.world import World

AGENTS = 32
PATIENCE = (4, 16, 64)  # Longer runs, in lengths of the level's.


def discounting_spoils(level: Scenario, gamma: float) -> bool:
    """Whether even a perfect learner with this γ would not hold the level's best route."""
    policy = solve(level.world, gamma, level.rules.episodes - 1).policy
    return not best_at_the_end(level).are_optimal(policy[None], level.tolerance)[0]


def fails_as_taught(level: Scenario, high: bool, budget: Budget) -> bool:
    """Of the level's first knob. The reasons are its `too_low` and `too_high`."""
    knob, episodes = level.rules.knobs[0], level.rules.episodes
    settings = level.solved.with_value(knob, KNOBS[knob].value(float(high)))

    def trained(world: World, squad: Squad | None = None, runs: int = 1) -> Squad:
        squad = squad or Squad(world, settings, AGENTS, level.rules.seed)
        before = training_cost(squad)
        budget.spend(training_cost(squad.run(runs * episodes, budget.work)) - before)
        return squad

    def wins(squad: Squad) -> bool:
        return judge(replace(level, world=squad.world), squad).share >= THREE_STARS

    match knob, high:
        case "gamma", False:
            return discounting_spoils(level, settings.gamma)
        case "alpha", True:
            return bool(level.world.slip) and wins(trained(level.world.without_slip()))
        case "initial_q", False:
            squad, space = trained(level.world), best_at_the_end(level).problem.space
            settled = np.array(
                [follow(space, policy).ending in PRIZES for policy in squad.policies]
            )
            return bool((settled & ~judge(level, squad).optimal).mean() > 0.5)
        case ("alpha", False) | ("initial_q", True):
            squad = trained(level.world)
            return any(budget.left > 0 and wins(trained(level.world, squad, n)) for n in PATIENCE)
    return False
