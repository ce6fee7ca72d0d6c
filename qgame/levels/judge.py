"""The judge of a try at a level. The window, `attempt` and `check` all ask it."""

from dataclasses import dataclass, replace

import numpy as np

from qgame.base.arrays import Bools, Floats, Ints
from qgame.base.cancellable import Work
from qgame.base.limits import checked
from qgame.learning.scenario import Scenario
from qgame.learning.settings import Settings
from qgame.learning.squad import Squad
from qgame.learning.training import in_batches, last_of
from qgame.solving.solver import Solution, solve

SQUAD_SIZE = 100
STAR_SHARES = (0.5, 0.75, 0.9)
ONE_STAR, _, THREE_STARS = STAR_SHARES
PASS = len(STAR_SHARES)  # Stars.
NEEDED = round(THREE_STARS * SQUAD_SIZE)  # Agents, to pass.


@dataclass(frozen=True)
class Verdict:
    """Arrays are by agent."""

    optimal: Bools
    alive: Bools
    scored: Bools
    falls: Ints
    earned: Floats

    @property
    def passed(self) -> Bools:
        return self.optimal & self.alive & self.scored

    @property
    def share(self) -> float:
        return float(self.passed.mean())

    @property
    def stars(self) -> int:
        return stars_for(self.share)


def stars_for(share: float) -> int:
    return sum(share >= needed for needed in STAR_SHARES)


def best_after(level: Scenario, episodes: int) -> Solution:
    """With the doors as they stand in the last of so many episodes."""
    return solve(level.world, level.judge_gamma, last_of(episodes))


def best_at_the_end(level: Scenario) -> Solution:
    return best_after(level, level.rules.episodes)


def alive(level: Scenario, squad: Squad) -> Bools:
    return squad.falls < (level.rules.lives or np.inf)


def judge(level: Scenario, squad: Squad, work: Work | None = None) -> Verdict:
    """The verdict on a squad that has played its episodes, by the doors of the last."""
    rules = level.rules
    least = -np.inf if rules.min_return is None else rules.min_return
    return Verdict(
        best_after(level, squad.episode).are_optimal(squad.policies, rules.tolerance, work),
        alive(level, squad),
        squad.earned >= least - 1e-9,  # A sum of tenths can round to just under the mark.
        squad.falls,
        squad.earned,
    )


def attempt(
    level: Scenario,
    settings: Settings,
    agents: int = SQUAD_SIZE,
    seed: int | None = None,
    work: Work | None = None,
) -> Verdict:
    """Train a squad under `settings` and judge it. The seed is the level's unless given."""
    seed = level.rules.seed if seed is None else seed
    work = work or Work()

    episodes, played = level.rules.episodes, dict[object, int]()

    def finish(squad: Squad) -> Verdict:
        batch = object()
        for _ in squad.slices(episodes):
            work.check()
            if level.learner:  # The kernel's tries are short, or are parts of a search.
                played[batch] = squad.episode * squad.size
                work.report(sum(played.values()) / (episodes * agents))
        return judge(level, squad, work)

    tuned = replace(level.as_world(), settings=settings)
    parts = in_batches(tuned, int(checked("agents", agents)), seed, finish, work)
    return Verdict(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))
