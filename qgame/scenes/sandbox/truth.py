"""What is really so in the sandbox's world, worked out in the background."""

import math
from dataclasses import dataclass

from qgame.core import routes
from qgame.core.routes import Assessment
from qgame.core.solver import Solution, solve
from qgame.core.work import Work
from qgame.scenes.jobs import Jobs, Latest
from qgame.scenes.sandbox.session import Session


@dataclass(frozen=True)
class Facts:
    solution: Solution
    best_return: float | None
    obstacle: str | None


class Truth:
    """Answers can trail a knob or a fast learner by a moment, but never outlive their run."""

    def __init__(self, jobs: Jobs) -> None:
        self._facts: Latest[tuple[int, Facts]] = Latest(jobs)
        self._verdict: Latest[tuple[int, Assessment]] = Latest(jobs)
        self.facts: Facts | None = None
        self.verdict: Assessment | None = None
        self.current = False

    def refresh(self, session: Session) -> None:
        world, gamma, run = session.world, session.settings.gamma, session.resets
        episode, policy = session.squad.episode, session.squad.policies[0]

        def find_facts(work: Work) -> tuple[int, Facts]:
            solution = solve(world, gamma, episode)
            work.check()
            best = solve(world, 1.0, episode).start_value
            work.check()
            obstacle = routes.obstacle(world, gamma)
            return run, Facts(solution, best if math.isfinite(best) else None, obstacle)

        question = (run, world, gamma, world.phase(episode))
        answer = self._facts.ask(question, find_facts)
        self.facts = (
            self._facts.last[1] if self._facts.last and self._facts.last[0] == run else None
        )
        self.current = False
        if answer:
            solution = answer[1].solution
            self.current = bool(
                self._verdict.ask(
                    (question, policy.tobytes()), lambda _: (run, routes.assess(solution, policy))
                )
            )
        last = self._verdict.last
        self.verdict = last[1] if last and last[0] == run else None
