"""Why the agents of a try failed, from the run's own figures."""

from collections import defaultdict
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from qgame.base.arrays import Ints
from qgame.base.cancellable import Work
from qgame.learning.exploration import epsilons
from qgame.learning.settings import KNOBS
from qgame.levels import judge
from qgame.levels.judge import Verdict
from qgame.levels.trial import Trial, best_route
from qgame.solving import routes
from qgame.solving.routes import Route
from qgame.solving.solver import solve
from qgame.world.states import space_of
from qgame.world.tiles import PRIZES, Event, Kind

STILL_WANDERING = (
    0.5  # An ε at the end of the run above which an agent has not settled on anything.
)

NOTICEABLE = 1e-6
MOST_SAMPLED = 15
# For a knob that is too low, and too high.
REMARKS = {
    "alpha": (
        "α = {} is low for this level: each step teaches so little that the episodes run out.",
        "α = {} is high for this level: one unlucky step can undo what many lucky ones taught.",
    ),
    "gamma": (
        "γ = {} is low for this level: a prize ten steps off keeps {left:.0f} % of its worth.",
        "γ = {} is high for this level: waiting costs so little that detours look just as good.",
    ),
    "initial_q": (
        "Initial Q {} is low for this level: untried moves soon look worse than the first prize.",
        "Initial Q {} is high for this level: every move must disappoint many times to be dropped.",
    ),
    "trace_decay": (
        "λ = {} is low for this level: news of the goal fades within a few steps of it.",
        "λ = {} is high for this level: moves far back share in what they did not cause.",
    ),
    "planning_steps": (
        "{} planning steps are few for this level: value spreads too slowly.",
        "{} planning steps are many for this level: memories outweigh what really happens.",
    ),
}


class Cause(Enum):
    NONE = auto()
    LIVES = auto()
    SHORT_SIGHTED = auto()
    EPISODES = auto()
    TIMID = auto()
    BAIT = auto()
    LESSER_GOAL = auto()
    WORSE_ROUTE = auto()
    SCORE = auto()


@dataclass(frozen=True)
class Finding:
    cause: Cause
    agents: tuple[int, ...]
    words: str


@dataclass(frozen=True)
class Debrief:
    verdict: Verdict
    findings: tuple[Finding, ...]  # Each failed agent is in one. The largest comes first.
    remark: str  # What a knob other than ε did to them, if it is far from a winning value.
    typical: int  # An agent from the largest group, which may be the winners.


def debrief(trial: Trial, work: Work) -> Debrief:
    level, squad = trial.level, trial.squad
    verdict, policies = judge.judge(level, squad, work), squad.policies
    moves, best = (
        judge.best_at_the_end(level).problem.space,
        best_route(level, level.rules.episodes - 1),
    )
    right_for_its_gamma = np.zeros(squad.size, bool)
    if trial.settings.gamma != level.judge_gamma:
        own = solve(level.world, trial.settings.gamma, level.rules.episodes - 1)
        right_for_its_gamma = own.are_optimal(policies, level.tolerance, work)
    wandering = _explored_too_much(trial)
    timid = level.rules.about_epsilon and _extra_exploring(trial) < -NOTICEABLE

    def cause_of(agent: int) -> Cause:
        if not verdict.alive[agent]:
            return Cause.LIVES
        if verdict.optimal[agent]:
            return Cause.NONE if verdict.scored[agent] else Cause.SCORE
        if right_for_its_gamma[agent]:
            return Cause.SHORT_SIGHTED
        route = routes.follow(moves, policies[agent])
        if wandering:
            return Cause.EPISODES
        if route.ending not in PRIZES:
            lost = Cause.WORSE_ROUTE if level.world.slip else Cause.EPISODES
            return Cause.TIMID if timid else lost
        if route.cells[-1] == best.cells[-1]:
            return Cause.WORSE_ROUTE
        return Cause.BAIT if route.ending == Event.BAIT else Cause.LESSER_GOAL

    groups: dict[Cause, list[int]] = defaultdict(list)
    for agent in range(squad.size):
        groups[cause_of(agent)].append(agent)
    ranked = sorted(groups.items(), key=lambda group: -len(group[1]))
    findings = [
        Finding(cause, tuple(agents), _words(cause, np.array(agents), trial, best))
        for cause, agents in ranked
        if cause != Cause.NONE
    ]
    remark = _remark(trial) if verdict.stars < len(judge.STAR_SHARES) else ""
    return Debrief(verdict, tuple(findings), remark, ranked[0][1][0])


def _remark(trial: Trial) -> str:
    """The level's solution says which way is wrong, and the words say why."""
    level, tried = trial.level, trial.settings

    def gap(knob: str) -> float:
        travel = KNOBS[knob].travel
        return travel(getattr(tried, knob)) - travel(getattr(level.solved, knob))

    knobs = [knob for knob, _ in level.rules.solution if knob in REMARKS and gap(knob)]
    if not knobs:
        return ""
    knob = max(knobs, key=lambda knob: abs(gap(knob)))
    words, world = REMARKS[knob][gap(knob) > 0], level.world
    # The reason against a high value needs free steps for γ, and luck for the learning knobs.
    holds = {"gamma": world.step_reward == 0, "initial_q": True}.get(knob, world.slip > 0)
    if gap(knob) > 0 and not holds:
        words = words.partition(":")[0] + "."
    return words.format(KNOBS[knob].text(getattr(tried, knob)), left=tried.gamma**10 * 100)


def _explored_too_much(trial: Trial) -> bool:
    """Whether the squad was still moving at random at the end, and more so than it needed to."""
    return trial.epsilons[-1] > STILL_WANDERING and _extra_exploring(trial) > NOTICEABLE


def _extra_exploring(trial: Trial) -> float:
    """The mean ε of the run, less that of the level's solution."""
    level, episodes = trial.level, trial.level.rules.episodes
    needed = epsilons(level.solved, 0, episodes).mean() if level.rules.solution else 0.8
    return float(np.mean(trial.epsilons) - needed)


def _words(cause: Cause, agents: Ints, trial: Trial, best: Route) -> str:
    level, squad, count = trial.level, trial.squad, len(agents)
    rules, visits = level.rules, squad.visits[agents]
    prize = "the goal" if _one_goal(trial) and best.ending == Event.GOAL else "the best prize"
    blind = int((visits[:, best.cells[-1]] == 0).sum())
    never_saw = (
        f"none of them saw {prize}" if blind == count else f"{blind} of them never saw {prize}"
    )
    match cause:
        case Cause.LIVES:
            falls = squad.falls[agents].mean()
            lives = f"{rules.lives:,} lives"
            return f"{count} ran out of lives: about {falls:,.0f} falls each, with only {lives}."
        case Cause.SCORE:
            mean = squad.earned[agents].mean()
            return (
                f"{count} learned the best route but scored too little: about {mean:,.0f} of "
                f"{rules.min_return:,.0f}.{_late_exploring(trial)}"
            ).replace("-", "−")
        case Cause.SHORT_SIGHTED:
            gamma = trial.settings.gamma
            return (
                f"{count} learned what is best at γ = {gamma:.2f}, which is not this level's best."
            )
        case Cause.EPISODES | Cause.TIMID:
            arrivals = visits[:, best.cells[-1]].mean()
            reached = f"They reached {prize} in only {arrivals:,.0f} of {rules.episodes:,} episodes"
            if arrivals > rules.episodes / 3:
                reached = f"They reached {prize} often, but not yet by the best route"
            elif blind > count / 2:
                reached = never_saw[0].upper() + never_saw[1:]
            if cause == Cause.TIMID:
                return f"{count} explored too little to learn the route. {reached}."
            still = f", with ε still at {trial.epsilons[-1]:.2f}" * _explored_too_much(trial)
            return f"{count} ran out of episodes before they learned the route{still}. {reached}."
        case Cause.BAIT | Cause.LESSER_GOAL:
            lure = "the bait" if cause == Cause.BAIT else "a lesser goal"
            if blind > count / 10:
                return f"{count} settled for {lure}, and {never_saw}."
            return f"{count} saw {prize}, but their tables still rank {lure} above it."
    return f"{count} ended on a worse route{_route_detail(agents, trial, best)}."


def _one_goal(trial: Trial) -> bool:
    world = trial.level.world
    goals = [letter for letter, tile in world.tiles_in_use.items() if tile.kind == Kind.GOAL]
    return sum(map(world.letters.count, goals)) == 1


def _route_detail(agents: Ints, trial: Trial, best: Route) -> str:
    world, squad = trial.level.world, trial.squad
    doors = [cell for cell in best.cells if world.tile(cell).kind == Kind.DOOR]
    if doors and (missed := int((squad.visits[agents, doors[0]] == 0).sum())):
        some = "none of them" if missed == len(agents) else f"{missed} of them never"
        return f", and {some} went through the door"
    if world.slip:
        solution = solve(world, trial.level.judge_gamma)
        gains = solution.problem.gains(squad.policies[agents[:MOST_SAMPLED]])
        below = float(np.median(solution.gains[world.start] - gains))
        return f", worth about {below:.1g} less than the best on this slippery ground" * (
            below < 1e6
        )
    moves = space_of(world)
    steps = np.median([routes.follow(moves, p).steps for p in squad.policies[agents]])
    return f": {steps:.0f} steps, where {best.steps} would do" * bool(steps > best.steps)


def _late_exploring(trial: Trial) -> str:
    """Points at exploring that came too late to teach anything, or too early to find anything."""
    changes, levels = trial.level.world.door_changes, np.array(trial.epsilons)
    last_change = changes[-1] if changes else 0
    knew = (
        at for at, share, _ in trial.marks if share >= judge.STAR_SHARES[-1] and at > last_change
    )
    since = next(knew, None)
    if since is not None and (wasted := int((levels[since:] > 0.1).sum())) > len(levels) / 20:
        return f" Nine in ten knew it by episode {since}, yet they explored for {wasted} more."
    explored = int((levels > 0.1).sum())
    known = f", and nine in ten knew the route by episode {since}" if since else ""
    return f" They explored in {explored} episodes{known}."
