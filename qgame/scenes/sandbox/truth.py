"""What is really so in the sandbox's world, worked out in the background."""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from qgame.base.arrays import Bools
from qgame.base.cancellable import Work
from qgame.scenes.sandbox.session import Session
from qgame.scenes.shared.jobs import Jobs, Latest
from qgame.solving import routes
from qgame.solving.obstacles import obstacle
from qgame.solving.routes import Assessment
from qgame.solving.solver import Solution, best_return, solve
from qgame.text.routes import obstacle_words
from qgame.world.states import StateSpace

STATES_A_FRAME = 4096  # While it learns, a larger world is judged only every few frames.
MUCH_LESS = 0.1  # Of the larger return.
Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Facts:
    solution: Solution
    reachable: Bools  # By state.
    best_return: float | None
    lesser_return: float | None  # The optimal policy's, where γ makes it settle for much less.
    obstacle: str | None


class Truth:
    """Answers can trail a knob or a fast learner by a moment, but never outlive their run."""

    def __init__(self, jobs: Jobs, session: Session) -> None:
        self._session = session
        self._facts: Latest[tuple[int, Facts]] = Latest(jobs)
        self._verdict: Latest[tuple[int, Assessment]] = Latest(jobs)
        self.current = False
        self._frames = 0

    @property
    def facts(self) -> Facts | None:
        return self._of_this_run(self._facts.last)

    @property
    def verdict(self) -> Assessment | None:
        return self._of_this_run(self._verdict.last)

    def refresh(self) -> None:
        session, self._frames = self._session, self._frames + 1
        if session.running and self._frames % (1 + session.world.states // STATES_A_FRAME):
            self.current = False
            return
        world, gamma, run = session.world, session.settings.gamma, session.resets
        episode, policy = session.squad.episode, session.squad.policies[0]

        def find_facts(work: Work) -> tuple[int, Facts]:
            solution = solve(world, gamma, episode)
            work.check()
            best = best_return(world, episode, work)
            found = obstacle(world, gamma)
            return run, Facts(
                solution,
                _reachable(solution.problem.space),
                best,
                _lesser_return(solution, best),
                obstacle_words(found) if found else None,
            )

        def assess(work: Work) -> tuple[int, Assessment]:
            return run, routes.assess(solve(world, gamma, episode), policy)

        question = (run, world, gamma, world.phase(episode))
        solved = self._facts.ask(question, find_facts)
        self.current = bool(solved and self._verdict.ask((question, policy.tobytes()), assess))

    def _of_this_run(self, answer: tuple[int, Answer] | None) -> Answer | None:
        return answer[1] if answer and answer[0] == self._session.resets else None


def _reachable(space: StateSpace) -> Bools:
    to = np.where(space.outcomes["ends"], space.start, space.outcomes["to"])
    reached, fresh = np.zeros(space.size, bool), np.array([space.start])
    while len(fresh):
        reached[fresh] = True
        ahead = to[fresh]
        fresh = np.unique(ahead[~reached[ahead]])
    return reached


def _lesser_return(solution: Solution, best: float | None) -> float | None:
    problem = solution.problem
    own = float(problem.totals(solution.policy[None], problem.outcomes["reward"])[0])
    return own if best is not None and best - own > MUCH_LESS * max(abs(best), abs(own)) else None
