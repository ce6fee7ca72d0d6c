"""What to change after a failed try."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from qgame.base.cancellable import Work
from qgame.learning.exploration import epsilons
from qgame.learning.scenario import Scenario
from qgame.learning.settings import FADING_KEYS, KNOBS, Settings
from qgame.levels.danger_advice import on_danger
from qgame.levels.forks import Astray
from qgame.levels.judge import SQUAD_SIZE, Verdict, attempt
from qgame.levels.marks import Marked
from qgame.levels.parts import Part, without
from qgame.levels.placing_advice import NOTICEABLE, on_placing
from qgame.levels.stays import Stay, stays_of
from qgame.levels.tips import Advice, Tip
from qgame.levels.trial import Trial
from qgame.solving.routes import Route
from qgame.world.flow import Flow

SAMPLE = 32  # Agents.
MUCH_BETTER = 0.1


def extra_exploring(level: Scenario, settings: Settings) -> int:
    """The sign of the run's mean ε, less that of the level's solution. With no solution, 0."""
    if not level.rules.solution:
        return 0
    episodes = level.rules.episodes
    needed = epsilons(level.solved, 0, episodes).mean()
    extra = epsilons(settings, 0, episodes).mean() - needed
    return int(np.sign(extra)) if level.rules.about_epsilon and abs(extra) > NOTICEABLE else 0


def advise(
    trial: Trial,
    verdict: Verdict,
    astray: Astray,
    marks: Marked,
    late: Flow,
    routes: Sequence[Route],
    by_lives: bool,
    work: Work,
) -> Advice | None:
    level, settings = trial.level, trial.settings
    has_answer = bool(level.rules.solution)  # A pack may leave it out.
    if not level.rules.pieces:
        return _on_knobs(level, settings) if has_answer else None
    by_epsilon = by_lives and "epsilon" in level.rules.knobs  # `on_danger` says that, and where.
    if not by_epsilon and _slider_is_at_fault(trial, verdict, work):
        return _on_knobs(level, settings)
    if by_lives:
        return on_danger(trial, routes, extra_exploring(level, settings) > 0)
    if (
        has_answer
        and "epsilon" in level.rules.knobs
        and settings.epsilon < 0.6 * level.solved.epsilon
    ):
        return Advice(Tip.EXPLORE_MORE, "epsilon")
    if has_answer and settings.algorithm != level.solved.algorithm:
        return Advice(Tip.OTHER_LEARNER, "algorithm")
    if settings.learner.on_policy and (stay := _lit_too_long(trial, verdict, work)):
        return Advice(Tip.LIT_TOO_LONG, "lantern", level.world.cell(stay.place))
    return on_placing(trial, verdict, astray, marks, late, routes)


def _slider_is_at_fault(trial: Trial, verdict: Verdict, work: Work) -> bool:
    """Whether the same pieces do much better with the solution's sliders."""
    level, tried = trial.level, trial.settings
    retuned = replace(tried, **{key: value for key, value in level.rules.solution if key in KNOBS})
    return retuned != tried and _does_much_better(level, retuned, verdict, work)


def _does_much_better(level: Scenario, other: Settings, verdict: Verdict, work: Work) -> bool:
    """A sample is quick, but can be that much better by luck, so the whole squad confirms it."""
    return all(
        attempt(level, other, agents, work=work).share > verdict.share + MUCH_BETTER
        for agents in (SAMPLE, SQUAD_SIZE)
    )


def _lit_too_long(trial: Trial, verdict: Verdict, work: Work) -> Stay | None:
    """The latest of a near miss's last two stays that would do much better at half its length."""
    level, tried = trial.level, trial.settings
    for stay in stays_of(tried.lantern, level.rules.episodes)[:-3:-1] if verdict.share else ():
        half = Part(
            "lantern", (stay.place,), (stay,), range(stay.first, (stay.first + stay.until) // 2)
        )
        if _does_much_better(level, without(level, tried, half), verdict, work):
            return stay
    return None


def _on_knobs(level: Scenario, tried: Settings) -> Advice | None:
    """The level's solution says which way is wrong."""
    solved = level.solved
    if level.rules.steered:
        levels = [epsilons(one, 0, level.rules.episodes) for one in (tried, solved)]
        extra, missing = (np.maximum(0, a - b).sum() for a, b in (levels, levels[::-1]))
        if min(extra, missing) > 0.4 * max(extra, missing):
            return Advice(Tip.MISTIMED, "schedule")
        return Advice(Tip.EXPLORE_LESS if extra > missing else Tip.EXPLORE_MORE, "schedule")
    if (tried.algorithm, tried.exploration) != (solved.algorithm, solved.exploration):
        return Advice(Tip.OTHER_LEARNER, "algorithm")
    gaps = {
        key: KNOBS[key].travel(getattr(tried, key)) - KNOBS[key].travel(value)
        for key, value in level.rules.solution
        if key in KNOBS
    }
    key = max(gaps, key=lambda knob: abs(gaps[knob]), default="")
    if not gaps.get(key):
        return None
    tips = (
        (Tip.EXPLORE_MORE, Tip.EXPLORE_LESS) if key in FADING_KEYS else (Tip.TOO_LOW, Tip.TOO_HIGH)
    )
    return Advice(tips[gaps[key] > 0], key)
