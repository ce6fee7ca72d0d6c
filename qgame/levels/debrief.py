"""Why the agents of a try failed, from the run's own figures."""

from collections import defaultdict
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from qgame.base.cancellable import Work
from qgame.learning.scenario import Scenario
from qgame.learning.settings import Settings
from qgame.levels import bests, judge
from qgame.levels.advice import advise, extra_exploring
from qgame.levels.forks import Astray, Course, Fork, course_of
from qgame.levels.judge import Verdict
from qgame.levels.marks import Marked, marked
from qgame.levels.snapshot import Snapshot
from qgame.levels.tips import Advice, Tip
from qgame.levels.trial import Trial
from qgame.solving.routes import Route, follow_each, optimal_route
from qgame.solving.solver import solve
from qgame.world.flow import Flow, flow_of
from qgame.world.tiles import PRIZES, Event

STILL_WANDERING = 0.5  # An ε at the end of the run above which nobody has settled on anything.


class Cause(Enum):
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
    """Agents that failed for one cause, and their figures."""

    cause: Cause
    agents: tuple[int, ...]
    never_saw: int  # The best prize.
    out_of_lives: int
    steps: int  # Of the shortest of their routes.
    alike: bool  # Whether all of those are that long.
    earned: float
    ends: frozenset[int]  # The last cells of their routes.


@dataclass(frozen=True)
class Debrief:
    level: Scenario
    settings: Settings  # As played, with whatever was done live.
    verdict: Verdict
    last: Snapshot
    best_route: Route
    findings: tuple[Finding, ...]  # Each failed agent is in one. The largest comes first.
    marked: Marked
    advice: Advice | None
    fork: Fork | None  # Where those that failed leave the best route.
    flow: Flow  # Where they milled about and fell, once they had found their feet.
    measures: dict[str, int]  # Empty without three stars.
    course: Course | None  # The best route that most took, with three stars.

    @property
    def passed(self) -> bool:
        return self.verdict.stars == judge.PASS


def debrief(trial: Trial, last: Snapshot, work: Work) -> Debrief:
    level, squad, settings = trial.level, trial.squad, trial.settings
    verdict, solution = judge.judge(level, squad, work), judge.best_at_the_end(level)
    best = optimal_route(solution)
    routes = follow_each(solution.problem.space, squad.policies)
    saw = squad.visits[:, best.cells[-1] :: level.world.size].sum(axis=1) > 0

    groups: dict[Cause, list[int]] = defaultdict(list)
    for agent, cause in _causes(trial, verdict, routes, best, work).items():
        groups[cause].append(agent)
    findings = tuple(
        Finding(
            cause,
            tuple(agents),
            int((~saw[agents]).sum()),
            int((~verdict.alive[agents]).sum()),
            min(routes[agent].steps for agent in agents),
            len({routes[agent].steps for agent in agents}) == 1,
            float(verdict.earned[agents].mean()),
            frozenset(routes[agent].cells[-1] for agent in agents),
        )
        for cause, agents in sorted(groups.items(), key=lambda group: -len(group[1]))
    )

    living = [route for route, alive in zip(routes, verdict.alive, strict=True) if alive]
    late = flow_of(level.world, trial.late_traffic, squad.size)
    marks = marked(level, settings, late, living or routes)
    won = verdict.stars == judge.PASS
    by_lives = bool(findings) and findings[0].cause == Cause.LIVES
    unadvised = won or level.learner  # Advice knows only how the game's learners behave.
    astray, advice = Astray(trial, ~verdict.optimal), None
    if not unadvised:
        advice = advise(trial, verdict, astray, marks, late, living or routes, by_lives, work)
    blamed = advice.cell if advice and advice.tip == Tip.TURNED_BACK else None
    idle = tuple(p for p in marks.idle if not last.feared[:, level.world.cell(p)].any())
    return Debrief(
        level,
        settings,
        verdict,
        last,
        best,
        findings,
        Marked(() if blamed is None else (blamed,), () if won else idle),
        advice,
        _fork(astray, advice) if advice and not by_lives else None,
        _final_flow(level, settings, last, late, living),
        bests.measures_of(level, squad, trial.marks[1:]) if won else {},
        course_of(trial, verdict.passed) if won else None,
    )


def _fork(astray: Astray, advice: Advice) -> Fork | None:
    if advice.tip in (Tip.PLACE_SOME, Tip.CONTENT):  # A ring would ask for a spark.
        return None
    return astray.fork if advice.cell is None else astray.fork_on(advice.cell)


def _causes(
    trial: Trial, verdict: Verdict, routes: list[Route], best: Route, work: Work
) -> dict[int, Cause]:
    level, settings, squad = trial.level, trial.settings, trial.squad
    short_sighted = np.zeros(squad.size, bool)
    if settings.gamma != level.judge_gamma and not level.learner:
        own = solve(level.world, settings.gamma, level.rules.episodes - 1)
        short_sighted = own.are_optimal(squad.policies, level.tolerance, work)
    extra = 0 if level.learner else extra_exploring(level, settings)
    wandering, timid = extra > 0 and squad.epsilon > STILL_WANDERING, extra < 0

    def cause_of(agent: int) -> Cause:
        # A squad that explores too little can lose its lives on the long way round.
        if not verdict.alive[agent] and (verdict.optimal[agent] or not timid or level.rules.pieces):
            return Cause.LIVES
        if verdict.optimal[agent]:
            return Cause.SCORE
        if short_sighted[agent]:
            return Cause.SHORT_SIGHTED
        route = routes[agent]
        if wandering:
            return Cause.EPISODES
        if route.ending not in PRIZES:
            return (
                Cause.TIMID if timid else Cause.WORSE_ROUTE if level.world.slip else Cause.EPISODES
            )
        if route.cells[-1] == best.cells[-1]:
            return Cause.WORSE_ROUTE
        return Cause.BAIT if route.ending == Event.BAIT else Cause.LESSER_GOAL

    return {agent: cause_of(agent) for agent in np.flatnonzero(~verdict.passed).tolist()}


def _final_flow(
    level: Scenario, settings: Settings, last: Snapshot, late: Flow, living: list[Route]
) -> Flow:
    if not living:
        return last.flow
    if not any(settings.places.values()):  # ε is everywhere, so its milling says nothing.
        return replace(late, to_and_fro={})
    trips = (sum(last.lit) if any(last.lit) else 0) or level.rules.episodes / 2
    milling = {link: count / trips for link, count in late.to_and_fro.items()}
    return replace(late, to_and_fro=milling)
