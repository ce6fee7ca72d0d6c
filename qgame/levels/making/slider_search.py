"""Turning a world into a level with a slider: the episodes, the marks, a start and a solution."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from qgame.base.arrays import Floats
from qgame.learning.scenario import Scenario
from qgame.learning.settings import Settings
from qgame.levels import fairness
from qgame.levels.careless import FIXED_EPSILONS, held
from qgame.levels.fairness import NARROWEST
from qgame.levels.judge import ONE_STAR, THREE_STARS
from qgame.levels.making import reasons
from qgame.levels.making.budget import Budget
from qgame.levels.making.pass_marks import (
    HOPELESS,
    SURE,
    Marks,
    Sighting,
    Standings,
    Survey,
    Tuned,
    holds_up,
    most_episodes,
    peaks,
    surest,
    with_rules,
)
from qgame.levels.success_curves import CURVE_POINTS, Curve, slider_values

POINTS = CURVE_POINTS // 2 + 1  # Every other point of the checker's curve.
SCOUT_POINTS, SCOUT_AGENTS = 13, 24
CHECK_TRIES = CURVE_POINTS + fairness.OTHER_SEEDS + 4
FEWEST_EPISODES, GROWTH = 20, 1.3
MOST_LOOKS = 5


@dataclass(frozen=True)
class Slider:
    """Evenly spaced positions of a draft's first knob."""

    draft: Scenario
    points: int

    @property
    def knob(self) -> str:
        return self.draft.rules.knobs[0]

    @property
    def values(self) -> tuple[float, ...]:
        return tuple(slider_values(self.knob, self.points))

    @cached_property
    def tries(self) -> tuple[Settings, ...]:
        """The positions and then, on an ε level, ε held: at 0, at 1 and, for a decay, between."""
        rules = self.draft.rules
        ends = [0.0, 1.0] * rules.about_epsilon + [*FIXED_EPSILONS[1:-1]] * ("decay" in rules.knobs)
        tries = [self.draft.changed({self.knob: value}).settings for value in self.values]
        return (*tries, *(held(self.draft.settings, end) for end in ends))

    def weigh(self, standings: Standings) -> tuple[Marks, Floats]:
        """Choices of marks, and how good a level each makes: −∞ where it would not be fair."""
        # With a mark, α, γ or the initial Q could win through how often it happens to fall.
        lives, scores = standings.limits(self.points * self.draft.rules.about_epsilon)
        pairs = np.meshgrid(np.union1d(lives, [np.inf]), np.union1d(scores, [-np.inf]))
        marks = standings.under(*map(np.ravel, pairs))
        shares, ends, fixed = np.split(marks.shares, [self.points, self.points + 2], axis=1)
        window, widest = (shares >= THREE_STARS).mean(axis=1), fairness.widest_window(self.knob)
        peak = peaks(shares)
        fair = (
            (peak >= SURE)
            & (window >= NARROWEST - 0.1 / self.points)
            & (window <= widest - 0.5 / POINTS)
        )
        fair &= (shares.min(axis=1) < HOPELESS) & (ends < ONE_STAR - 0.05).all(axis=1)
        fair &= (fixed < THREE_STARS - 0.03).all(axis=1)
        # A level is plainer without a mark, and lives are easier to follow than a score.
        fuss = 0.008 * np.isfinite(marks.lives) + 0.012 * np.isfinite(marks.min_returns)
        merit = peak - fuss - 0.1 * abs(window - 0.65 * widest) - 0.02 * ends.max(axis=1, initial=0)
        merit -= 0.05 * fixed.max(axis=1, initial=0)
        return marks, np.where(fair, merit, -np.inf)


def checkpoints(draft: Scenario) -> Iterator[int]:
    """Round numbers of episodes, further and further apart, and afresh after each door moves."""
    changes = draft.world.door_changes
    for begin, end in zip((0, *changes), (*changes, np.inf), strict=True):
        played = float(FEWEST_EPISODES)
        while (episodes := int(float(f"{round(begin + played, -1):.2g}"))) < end:
            if episodes > most_episodes(draft):
                return
            if episodes > begin:
                yield episodes
            played = max(played * GROWTH, episodes - begin + 10)


def scout(draft: Scenario, budget: Budget) -> Sighting:
    """A cheap look, with small squads, for the episodes at which a fair level may first appear."""
    slider = Slider(draft, SCOUT_POINTS)
    survey = Survey(draft, slider.tries, budget, SCOUT_AGENTS)
    final, best = draft.world.last_door_change, Sighting(draft)
    for episodes in checkpoints(draft):
        standings = survey.play_to(episodes)
        if standings.costs.mean() * (POINTS + CHECK_TRIES) > budget.left:
            break
        if episodes <= final:
            continue
        learned, at_zero = np.split(standings.learned[: SCOUT_POINTS + 1], [SCOUT_POINTS])
        seen = Sighting(draft, episodes, slider.values, slider.tries, learned.max())
        if np.isfinite(slider.weigh(standings)[1]).any():
            return replace(seen, promising=True)
        best = seen if seen.peak >= best.peak - 0.05 else best
        if (at_zero >= THREE_STARS).any():
            break
    return best


def tune(sighting: Sighting, budget: Budget) -> Tuned | None:
    """A fair level with about the episodes that the scout found, if there is one."""
    draft, slider = sighting.draft, Slider(sighting.draft, POINTS)
    survey = Survey(draft, slider.tries, budget)
    for episodes in [at for at in checkpoints(draft) if at >= sighting.episodes][:MOST_LOOKS]:
        standings = survey.play_to(episodes)
        cost = standings.costs.mean()
        if cost * CHECK_TRIES > budget.left:
            break
        found = _best_fit(slider, standings, budget)
        if found and holds_up(found.level, cost, budget, SURE):
            budget.spend(cost * CHECK_TRIES)
            if not fairness.check(found.level, budget.work).faults:
                return found
    return None


def _best_fit(slider: Slider, standings: Standings, budget: Budget) -> Tuned | None:
    marks, merits = slider.weigh(standings)
    choice = int(merits.argmax())
    if np.isinf(merits[choice]):
        return None
    draft, knob, values = slider.draft, slider.knob, slider.values
    shares = marks.shares[choice, : slider.points]
    solution = surest(shares)
    level = with_rules(
        draft,
        episodes=standings.episodes,
        solution=((knob, values[solution]), *draft.rules.solution),
        **marks.rules(choice),
    )
    # The slider starts where it clearly fails, and well away from the answer.
    away = np.arange(len(shares)) - solution
    starts = shares - 0.2 * abs(away) / len(shares)
    taught: tuple[bool, ...] = ()
    if not draft.rules.about_epsilon:
        taught = tuple(
            bool(share < THREE_STARS) and reasons.fails_as_taught(level, high, budget)
            for high, share in ((False, shares[0]), (True, shares[-1]))
        )
        starts = np.where(np.where(away < 0, *taught), starts, np.inf)
        winners = np.array(values)[shares >= THREE_STARS]
        if knob == "gamma" and reasons.discounting_spoils(level, float(winners[0])):
            return None
    start = int(np.argmin(starts))
    if np.isinf(starts[start]) or shares[start] >= HOPELESS:
        return None
    level = level.changed({knob: values[start]})
    return Tuned(level, Curve(knob, values, tuple(shares.tolist())), taught)
