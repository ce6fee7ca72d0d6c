"""Turning a world into a steered level: the episodes, the marks, the pace and when to let go."""

from dataclasses import replace

import numpy as np

from qgame.learning.scenario import Scenario
from qgame.learning.settings import Schedule, Settings
from qgame.levels import fairness
from qgame.levels.careless import FIXED_EPSILONS, held
from qgame.levels.judge import ONE_STAR, THREE_STARS
from qgame.levels.making.budget import Budget
from qgame.levels.making.pass_marks import (
    HOPELESS,
    SURE,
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
from qgame.levels.success_curves import Curve
from qgame.levels.timing import LONGEST_SHIFT, SHIFT_SECONDS

# Both in lengths of the last burst, counted from its start.
RELEASES = (0.5, 0.65, 0.8, 0.9, 1.0, 1.1, 1.2, 1.35, 1.5, 1.65, 1.8, 2.0, 2.25, 2.5, 2.8)
RUN_LENGTHS = (2.2, 2.7, 3.3, 4.0, 5.0, 6.5, 8.5, 11.0, 15.0)
SLOWEST_PACE = 2.0
FASTEST_PACE = 100.0
# What the level should feel like, in seconds: its last burst, the time in which to let go, its run.
BURST, WINDOW, LEAST_WINDOW, SHORTEST, LONGEST = 6, 2.5, 1.75, 10, 60
FIRM = 0.96  # The mean share across a window. One that barely wins is narrow on other seeds.
MOST_CHECKS = 2
BURSTS = (8, 12, 18, 27, 40, 60, 90, 135, 200, 300, 450, 675, 1000)
SETTLING = 2.5
SCOUT_AGENTS = 48
TUNING_TRIES = 80


def last_burst(schedule: Schedule) -> int:
    """The episodes between a schedule's last two changes."""
    return schedule[-1][0] - schedule[-2][0]


def scout(draft: Scenario, budget: Budget) -> Sighting:
    """A cheap look for the length of the burst that `draft`'s schedule ends by starting.

    The schedule of the sighting's draft has that burst's release too.
    """
    opening = draft.settings.schedule or ()
    press, best = opening[-1][0], Sighting(draft)
    ends = [held(draft.settings, end) for end in (0.0, 1.0)]
    steered: list[Settings] = []
    for n, burst in enumerate(BURSTS):
        if (episodes := press + round(SETTLING * burst)) > most_episodes(draft):
            break
        steered.append(replace(draft.settings, schedule=(*opening, (press + burst, 0.0))))
        standings = Survey(draft, [steered[-1], *ends], budget, SCOUT_AGENTS).play_to(episodes)
        if standings.costs.mean() * TUNING_TRIES > budget.left:
            break
        share, at_zero, _ = standings.learned.tolist()
        releases = tuple(press + length for length in BURSTS[: n + 1])
        rough = replace(draft, settings=steered[-1])
        best = Sighting(rough, episodes, releases, (*steered, *ends), share)
        if share >= THREE_STARS or at_zero >= THREE_STARS:
            return replace(best, promising=at_zero < ONE_STAR + 0.1)
    return best


def tune(draft: Scenario, rough: Schedule, budget: Budget) -> Tuned | None:
    """A fair level whose solution is `rough` with its last release moved, if one is found."""
    *lead, (release, _) = rough
    press, burst = lead[-1][0], last_burst(rough)
    releases = sorted({press + max(1, round(burst * part)) for part in RELEASES})
    schedules = [(*lead, (episode, 0.0)) for episode in releases]
    tries = [replace(draft.settings, schedule=schedule) for schedule in schedules]
    tries += [held(draft.settings, epsilon) for epsilon in FIXED_EPSILONS]
    draft = replace(draft, settings=held(draft.settings, 0.0))
    survey, checks = Survey(draft, tries, budget), 0

    for length in RUN_LENGTHS:
        episodes = 5 * round((press + burst * length) / 5)
        if episodes > min(most_episodes(draft), LONGEST * FASTEST_PACE):
            break
        standings = survey.play_to(episodes)
        steered, fixed = np.split(standings.costs, [len(releases)])
        shifts = 2 * LONGEST_SHIFT / SHIFT_SECONDS * (len(rough) - 1)
        check_cost = 1.3 * fixed.sum() + steered.mean() * (fairness.OTHER_SEEDS + 0.7 * shifts)
        if check_cost > budget.left or standings.learned[: len(releases)].max() < THREE_STARS:
            break
        if not (found := _best_fit(draft, standings, schedules, release)):
            continue
        if not holds_up(found.level, steered.mean(), budget, SURE):
            continue
        budget.spend(check_cost)
        report = fairness.check(found.level, budget.work)
        if not report.faults and (report.seconds or 0) >= LEAST_WINDOW:
            return found
        if (checks := checks + 1) == MOST_CHECKS:
            break
    return None


def _best_fit(
    draft: Scenario, standings: Standings, schedules: list[Schedule], cue: int
) -> Tuned | None:
    """The pass marks and the pace that feel best."""
    episodes = standings.episodes
    releases = np.array([at for *_, (at, _) in schedules if at < episodes])
    # Lives and score give out at about the same release, so that either can be watched.
    marks = standings.under(*standings.limits(len(releases)))
    shares, fixed = marks.shares[:, : len(releases)], marks.shares[:, len(schedules) :].max(axis=1)
    wins, peak = shares >= THREE_STARS, peaks(shares)
    first, last = releases[wins.argmax(axis=1)], releases[::-1][wins[:, ::-1].argmax(axis=1)]

    slowest = max(SLOWEST_PACE, np.ceil(2 * episodes / LONGEST) / 2)
    fastest = min(FASTEST_PACE, np.floor(2 * episodes / SHORTEST) / 2)
    pace = np.clip(np.floor(2 * (last - first) / WINDOW) / 2, slowest, fastest)
    window = (last - first) / pace
    fits = (peak >= SURE) & (fixed < HOPELESS) & (window >= WINDOW) & (slowest <= fastest)
    fits &= ~wins[:, -1]  # Letting go too late must cost something.
    fits &= (shares * wins).sum(axis=1) >= FIRM * wins.sum(axis=1)
    if not fits.any():
        return None
    merit = peak - 0.02 * (window - WINDOW) - 0.03 * fixed
    merit -= 0.015 * abs((cue - schedules[0][-2][0]) / pace - BURST)
    choice = int(np.argmax(np.where(fits, merit, -np.inf)))
    level = with_rules(
        draft,
        episodes=episodes,
        episodes_per_second=float(pace[choice]),
        solution=(("schedule", schedules[surest(shares[choice])]), *draft.rules.solution),
        **marks.rules(choice),
    )
    return Tuned(level, Curve("schedule", tuple(releases.tolist()), tuple(shares[choice].tolist())))
