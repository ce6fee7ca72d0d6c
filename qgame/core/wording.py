"""What the level maker says: a brief, hints and a lesson, or why no level was found.

Each sentence states a rule of the level or a figure that was measured in it.
"""

from collections.abc import Sequence
from dataclasses import replace

from qgame.core import fairness
from qgame.core.fairness import ONE_STAR, THREE_STARS
from qgame.core.judge import SQUAD_SIZE, Verdict, attempt
from qgame.core.knobs import KNOBS, describe
from qgame.core.routes import counted
from qgame.core.scenario import Scenario
from qgame.core.survey import SURE, Sighting, Tuned, with_rules
from qgame.core.work import Work
from qgame.core.world import Kind

NAMES = {"decay": "the half-life of ε", "schedule": "ε", "planning_steps": "the planning steps"}
TOO_BIG = (
    "This world is too big to tune: a squad takes too long to train and judge in it. "
    "Try a smaller map, or a goal nearer the start."
)
# What makes the low end of a knob fail.
DEVICES = {
    "alpha": "Try some slip, so that a high α chases noise.",
    "gamma": "Try rich bait beside the start and the goal far off, so that a low γ settles.",
    "initial_q": "Try bait near the start, so that only optimists look further.",
}
EXPLORE_DEVICE = "try bait near the start, or a door that opens late"


def explained(tuned: Tuned, brief: str, work: Work) -> Scenario:
    """The level with its texts. An empty `brief` gets one that states the rules."""
    level, curve = tuned.level, tuned.curve
    wins = [n for n, share in enumerate(curve.shares) if share >= THREE_STARS]
    low, high = curve.values[wins[0]], curve.values[wins[-1]]
    start = attempt(level, fairness.starting(level), work=work)
    hints = [f"With nothing touched, {_cause(start)}."]
    if level.rules.steered:
        *lead, (release, _) = level.solved.schedule or ()
        press, throttle = lead[-1]
        strength = "" if throttle == 1 else f" at about ε = {throttle:g}"
        when = f"episode {press}" if press else "the start"
        again = f" Explore until episode {lead[1][0]} first, too." if len(lead) > 1 else ""
        hints.append(
            f"Explore{strength} from {when}, then stop and let the squad use what it knows."
        )
        hints.append(f"Let go at about episode {release}.{again}")
        lesson = f"Letting go between episodes {low} and {high} earns three stars."
        ends = {"Never exploring": 0.0, "Never letting go": 1.0}
        tries = {words: fairness.held(level.solved, end) for words, end in ends.items()}
    else:
        knob, slider = curve.knob, KNOBS[curve.knob]
        rises = getattr(level.solved, knob) > getattr(level.settings, knob)
        hints.append(f"{'Raise' if rises else 'Lower'} {_name(knob)}.")
        hints.append(f"Try {describe(knob, getattr(level.solved, knob))}.")
        between = "lie between" if wins[-1] - wins[0] < len(wins) else "come and go between"
        lesson = f"Three stars {between} {describe(knob, low)} and {slider.text(high)}."
        tries = {
            f"At {describe(knob, curve.values[end])}": level.changed(
                dict(level.rules.solution) | {knob: curve.values[end]}
            ).settings
            for end in (0, -1)
            if curve.shares[end] < THREE_STARS
        }
    for knob, value in level.rules.solution[1:]:
        hints[-1] += f" Set {describe(knob, value)}."
        lesson = f"With {describe(knob, value)}, {lesson[0].lower()}{lesson[1:]}"
    for words, settings in tries.items():
        lesson += f" {words}, {_cause(attempt(level, settings, work=work))}."
    return with_rules(
        level, brief=brief.strip() or _brief(level), hints=tuple(hints), lesson=lesson
    )


def summary(level: Scenario, original: Scenario) -> str:
    """What a level asks, and which of the player's other settings had to change for it."""
    rules = level.rules
    kept = replace(
        level.settings, **{knob: getattr(original.settings, knob) for knob in rules.knobs}
    )
    changes = [
        describe(key, value)
        for key, value in vars(kept).items()
        if key in KNOBS and key not in ("epsilon", "decay")
        and value != getattr(original.settings, key)
    ]  # fmt: skip
    if not rules.about_epsilon and "epsilon" not in rules.knobs and kept.decay == 1:
        changes.append(f"ε held at {kept.epsilon:g}")
    if rules.tolerance not in (None, original.tolerance):
        changes.append("a wider margin for what counts as the best route")
    return f"This level is fair{', with ' * bool(changes)}{' and '.join(changes)}."


def advice(sighting: Sighting) -> str:
    """Why the best thing seen is not a fair level, and what might make it one."""
    if sighting.curve is None:
        return TOO_BIG
    world, rules = sighting.draft.world, sighting.draft.rules
    knob, within = sighting.curve.knob, f"in {counted(sighting.episodes, 'episode')}"
    deadly = world.has(Kind.TRAP) or world.has(Kind.CLIFF)
    if sighting.at_zero >= ONE_STAR:
        wins = "wins" if sighting.at_zero >= THREE_STARS else "earns a star"
        return (
            f"ε = 0 already {wins}: {EXPLORE_DEVICE}. With no exploring, "
            f"{_percent(sighting.at_zero)} learn the best route {within}."
        )
    if sighting.peak < SURE - 0.02:
        if world.slip:
            cure = "less slip, or a shorter route"
        elif world.has(Kind.BAIT):
            cure = "the goal nearer the start, or the bait further from it"
        else:
            cure = "a shorter route" + ", or fewer traps beside it" * deadly
        return (
            f"The squad never learns this world well enough: at best {_percent(sighting.peak)} "
            f"hold the best route {within}. Try {cure}."
        )
    if sighting.at_one >= ONE_STAR and not deadly:
        return (
            f"Exploring costs too little here, and ε = 1 learns the best route {within}. Add traps."
        )
    if sighting.curve.window > fairness.widest_window(knob) and not rules.steered:
        cure = DEVICES.get(knob, "Try more traps, or bait nearer the start.")
        return (
            f"Too many settings win: {_percent(sighting.curve.window)} of the slider "
            f"for {_name(knob)} learns the best route {within}. {cure}"
        )
    if rules.steered:
        return (
            "Steering learns the best route here, but no better than some fixed ε does. "
            "Try bait nearer the start, or a door that opens late."
        )
    return (
        f"Some settings of {_name(knob)} learn the best route {within}, but too few win "
        "reliably. Try a shorter route"
        + ", or less slip." * bool(world.slip)
        + "." * (not world.slip)
    )


def _brief(level: Scenario) -> str:
    rules = level.rules
    knobs = _listed([_name(knob) for knob in rules.knobs])
    verb = "Steer" if rules.steered else "Set"
    demands = []
    if rules.lives:
        demands.append(
            "never fall" if rules.lives == 1 else f"fall fewer than {rules.lives:,} times"
        )
    if rules.min_return is not None:
        demands.append(f"score at least {rules.min_return:,.0f} in all".replace("-", "−"))
    also = f" Each agent must also {_listed(demands)}." if demands else ""
    return f"{verb} {knobs} so that the squad learns the best route in {rules.episodes:,} episodes.{also}"


def _cause(verdict: Verdict) -> str:
    """The commonest way in which a squad failed."""
    causes = {
        "end without the best route": ~verdict.optimal,
        "run out of lives": ~verdict.alive,
        "score too little": ~verdict.scored,
    }
    cause = max(causes, key=lambda words: causes[words].sum())
    return f"{causes[cause].sum()} of {SQUAD_SIZE} {cause}"


def _name(knob: str) -> str:
    return NAMES.get(knob) or KNOBS[knob].symbol


def _listed(words: Sequence[str]) -> str:
    return " and ".join(words)


def _percent(share: float) -> str:
    return f"{share * 100:.0f} %"
