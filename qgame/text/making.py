"""What the level maker says: a brief, hints and a lesson, or why no level was found.

Each sentence states a rule of the level or a figure that was measured in it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from qgame.base.cancellable import Work
from qgame.learning.scenario import Scenario
from qgame.learning.settings import KNOBS, PIECES, SETTINGS, Settings
from qgame.levels import careless, fairness
from qgame.levels.breaches import used
from qgame.levels.fairness import ONE_STAR, THREE_STARS, Curve
from qgame.levels.faults import Rule
from qgame.levels.judge import SQUAD_SIZE, Verdict, attempt
from qgame.levels.making import maker
from qgame.levels.making.pass_marks import HOPELESS, SURE, Sighting, Tuned, with_rules
from qgame.levels.making.placing_search import NoPlacing, Placed
from qgame.text import placing
from qgame.text.basics import counted, listed, percent
from qgame.text.fairness import fault_words
from qgame.text.levels import amount
from qgame.text.routes import obstacle_words
from qgame.text.settings import describe
from qgame.world.tiles import Kind
from qgame.world.world import World

# What makes part of a knob's travel fail.
DEVICES = {
    "alpha": "some slip, so that a high α chases noise",
    "gamma": "richer bait beside the start, so that a low γ prefers it to the goal",
    "initial_q": "bait near the start, so that only optimists look further",
}


@dataclass(frozen=True)
class Made:
    """With no level, `curve` is the share that learned the best route, in the best search."""

    level: Scenario | None
    curve: Curve | None
    advice: str


def make(scenario: Scenario, knobs: tuple[str, ...], brief: str, work: Work) -> Made:
    """What the maker finds on this map, in words."""
    original = replace(scenario, settings=scenario.solved) if scenario.challenge else scenario
    match found := maker.search(scenario, knobs, work):
        case Tuned():
            level = explained(found, brief, work)
            made = Made(level, found.curve, summary(level, original))
        case Placed():
            level = placing_explained(found.level, brief, work)
            made = Made(level, None, summary(level, original))
        case NoPlacing():
            made = Made(None, None, placing_advice(found, original))
        case maker.NearMiss():
            made = Made(
                None, found.curve, advice(found.sighting, found.curve, found.ends, original)
            )
        case maker.TooBig():
            made = Made(None, None, too_big(found.scenario))
        case maker.BaitIsBest():
            made = Made(None, None, bait_is_best(found.gamma))
        case maker.LateDoor():
            made = Made(None, None, late_door(found.moves_at, found.most_episodes))
        case _:
            made = Made(None, None, obstacle_words(found))
    work.report(1.0)
    return made


def explained(tuned: Tuned, brief: str, work: Work) -> Scenario:
    """The level with its texts. An empty `brief` gets one that states the rules."""
    level, curve = tuned.level, tuned.curve

    def outcome(settings: Settings) -> str:
        return _cause(attempt(level, settings, work=work))

    low, high = (_value(curve.knob, value) for value in _longest_win(curve))
    choice = "letting go at an episode" if level.rules.steered else f"setting {_name(curve.knob)}"
    lesson = f"You earn three stars by {choice} from {low} to {high}"
    for knob, value in level.rules.solution[1:]:
        lesson += f", with {_name(knob)} at {_value(knob, value)}"
    lesson += "." + "".join(f" {case} {outcome(one)}." for case, one in _extremes(tuned).items())
    return _worded(level, brief, lesson, work)


def placing_explained(level: Scenario, brief: str, work: Work) -> Scenario:
    """Its lesson sets the solution against the ε that teaches most when it is held everywhere."""
    (piece,), solved = level.rules.pieces, attempt(level, level.solved, work=work)
    held = {one.epsilon: attempt(level, one, work=work) for one in careless.held_everywhere(level)}
    epsilon = max(held, key=lambda e: min(held[e].optimal.mean(), THREE_STARS))
    pieces = amount(piece, used(piece, level.solved, level.rules.episodes))
    lesson = (
        f"Where a squad explores decides what it learns and what it risks. With {pieces}, "
        f"{solved.passed.sum()} of {SQUAD_SIZE} succeed. With ε = {epsilon:g} everywhere instead, "
        f"{_cause(held[epsilon])}."
    )
    return _worded(level, brief, lesson, work)


def _worded(level: Scenario, brief: str, lesson: str, work: Work) -> Scenario:
    untouched = _cause(attempt(level, fairness.starting(level), work=work))
    hints = (f"If nothing is touched, {untouched}.", _nudge(level))
    return with_rules(level, brief=brief.strip() or _brief(level), hints=hints, lesson=lesson)


def _nudge(level: Scenario) -> str:
    if level.rules.pieces:
        return placing.NUDGES[level.rules.pieces[0]]
    steer = "Explore until the squad holds the best route, then let go so that it can use it."
    ways = [
        f"{'Raise' if value > getattr(level.settings, knob) else 'Lower'} {_name(knob)}."
        for knob, value in level.rules.solution
        if knob in KNOBS and value != getattr(level.settings, knob)
    ]
    return " ".join([steer] * level.rules.steered + ways)


def _answer(level: Scenario) -> str:
    if level.rules.pieces:
        return placing.answer(level.rules, level.solved)
    steps = [f"Set {_name(k)} to {_value(k, v)}." for k, v in level.rules.solution if k in KNOBS]
    if schedule := level.solved.schedule:
        strength = "" if schedule[0][1] == 1 else f" at about ε = {schedule[0][1]:g}"
        bursts = zip(schedule[::2], schedule[1::2], strict=True)
        spans = [f"from episode {press} to {release}" for (press, _), (release, _) in bursts]
        steps.insert(0, f"Explore{strength} {listed(spans)}.")
    return " ".join(steps)


def _longest_win(curve: Curve) -> tuple[Any, Any]:
    """The ends of the longest stretch of the curve that earns three stars throughout."""
    points = zip(curve.values, curve.shares, strict=True)
    stretches = groupby(points, lambda point: point[1] >= THREE_STARS)
    longest = max((list(stretch) for wins, stretch in stretches if wins), key=len)
    return longest[0][0], longest[-1][0]


def _extremes(tuned: Tuned) -> dict[str, Settings]:
    """The ends of the knob's travel that fail, each with words for it."""
    solved, curve = tuned.level.solved, tuned.curve
    if curve.knob == "schedule":
        return {
            "With no exploring,": fairness.held(solved, 0.0),
            "With ε held at 1,": fairness.held(solved, 1.0),
        }
    knob, cases = curve.knob, {}
    for end, reason in ((0, SETTINGS[knob].too_low), (-1, SETTINGS[knob].too_high)):
        value = curve.values[end]
        taught = tuned.taught and tuned.taught[end]
        why = f" {reason.format(left=100 * value**10)}, and" if taught else ""
        if curve.shares[end] < THREE_STARS:
            at = "With no decay" if (knob, value) == ("decay", 1) else f"At {_value(knob, value)}"
            cases[f"{at},{why}"] = replace(solved, **{knob: value})
    return cases


def summary(level: Scenario, original: Scenario) -> str:
    cap = level.world.max_steps
    cut = f" Episodes are cut at {cap:,} steps." * (cap != original.world.max_steps)
    answer = _answer(level)
    return f"This level is fair{_changes(level, original)}. {_brief(level)}{cut} To win: {answer}"


def advice(sighting: Sighting, curve: Curve, ends: Sequence[float], original: Scenario) -> str:
    """Why a sighting is no fair level, and what might make it one.

    `curve` and `ends` (ε held at 0 and 1) are shares of a full squad that learned the best route.
    """
    draft, knob, peak = sighting.draft, curve.knob, max(curve.shares)
    world, (at_zero, at_one, *fixed) = draft.world, ends or (0.0, 0.0)
    learn = f"the best route in {counted(sighting.episodes, 'episode')}{_changes(draft, original)}"
    deadly = world.has(Kind.TRAP) or world.has(Kind.CLIFF)
    if at_zero >= HOPELESS:
        return _greed_wins(draft, at_zero, learn)
    if peak < SURE and not sighting.promising:
        return (
            f"The squad never learns this world well enough: at best {percent(peak)} "
            f"hold {learn}. Try {_easier(world)}."
        )
    if at_one >= ONE_STAR and not deadly:
        return f"Exploring costs too little: at ε = 1, {percent(at_one)} learn {learn}. Add traps."
    if draft.rules.steered:
        return (
            f"With steering, {percent(peak)} learn {learn}. But no pass mark was found that "
            f"leaves time to act and still stops every fixed ε. Try {_against_greed(world)}."
        )
    if max(fixed, default=0) >= THREE_STARS:
        return (
            f"With a fixed ε, {percent(max(fixed))} learn {learn}, and no pass mark was found "
            "that only a fading one meets. Try traps beside the best route."
        )
    if curve.window > fairness.widest_window(knob):
        return (
            f"Too many settings win: over {percent(curve.window)} of the slider, the squad learns "
            f"{learn}. Try {DEVICES.get(knob, 'more traps')}."
        )
    if knob in DEVICES:
        return (
            f"At best {percent(peak)} learn {learn}. But no stretch of the slider was found that "
            f"wins reliably for what {_name(knob)} does. Try {DEVICES[knob]}."
        )
    return (
        f"At best {percent(peak)} learn {learn}. But no stretch of the slider was found that wins "
        f"reliably while the rest fails. Try {_easier(world)}."
    )


def _greed_wins(draft: Scenario, share: float, learn: str) -> str:
    does = "wins" if share >= THREE_STARS else "does too well"
    cure = "a lower initial Q" if draft.settings.initial_q > 0 else _against_greed(draft.world)
    return f"ε = 0 already {does}: try {cure}. With no exploring, {percent(share)} learn {learn}."


def placing_advice(miss: NoPlacing, original: Scenario) -> str:
    draft = miss.draft
    episodes = counted(draft.rules.episodes, "episode")
    learn = f"the best route in {episodes}{_changes(draft, original)}"
    if miss.unaided >= HOPELESS:
        return _greed_wins(draft, miss.unaided, learn)
    if miss.fault:
        lazy = miss.fault.rule in (Rule.RECIPE_WINS, Rule.LUCK_WINS)
        cure = "a second shortcut, or more traps" if lazy else "more traps along the squad's route"
        cure = "a shortcut that is slower to learn" if miss.fault.rule == Rule.HURRIED else cure
        return f"A placing wins, but {fault_words(miss.fault)}. Try {cure}."
    return (
        f"No placing was found that wins reliably: at best {percent(miss.peak)} learn {learn}. "
        "Try a shortcut that begins beside the squad's route, or place pieces that win, and the "
        "search will start from them."
    )


def too_big(scenario: Scenario) -> str:
    if scenario.settings.algorithm != "q-learning":
        cure = "plain Q-learning"
    elif scenario.world.door_changes:
        cure = "doors that move sooner"
    else:
        cure = "a goal nearer the start"
    return (
        "This world is too big to tune: a squad takes too long to train and judge in it. "
        f"Try a smaller map, or {cure}."
    )


def bait_is_best(gamma: float) -> str:
    return (
        f"At γ = {gamma:g} the bait is worth more than the walk to the goal, so there is nothing "
        "to look for. Try the goal nearer the start, cheaper bait, or a higher γ."
    )


def late_door(moves_at: int, most: int) -> str:
    return (
        f"A door moves at episode {moves_at:,}, but a level here can have at most "
        f"{most:,} episodes. Make it move sooner."
    )


def _against_greed(world: World) -> str:
    if world.door_changes:
        return "a door that opens later, or bait near the start"
    return f"bait near{'er' * world.has(Kind.BAIT)} the start, or a door that opens late"


def _easier(world: World) -> str:
    cures = {
        "less slip": bool(world.slip),
        "the bait further from the start": world.has(Kind.BAIT),
        "fewer traps beside the route": world.has(Kind.TRAP),
    }
    return ", or ".join(["a shorter route", *(cure for cure in cures if cures[cure])][:2])


def _changes(level: Scenario, original: Scenario) -> str:
    """The settings that are not knobs and are no longer the player's, as ", with …"."""
    rules, now = level.rules, level.settings
    keys = [key for key in ("alpha", "gamma", "initial_q", "epsilon") if key not in rules.knobs]
    changed = {key for key, value in vars(now).items() if value != getattr(original.settings, key)}
    changes = [describe(key, getattr(now, key)) for key in keys if key in changed - {"epsilon"}]
    if not rules.about_epsilon and changed & {"epsilon", "decay"}:
        changes.append(f"ε held at {now.epsilon:g}")
    elif "decay" in rules.knobs and "epsilon" in keys and "epsilon" in changed and now.epsilon < 1:
        changes.append(f"ε starting at {now.epsilon:g}")
    if "exploration" in changed:
        changes.append("exploring by ε")
    if rules.pieces and any(getattr(original.settings, p) for p in {*PIECES} - {*rules.knobs}):
        changes.append("your other pieces taken off")
    if rules.tolerance != original.tolerance:
        changes.append("a wider margin for near-best routes")
    return ", with " * bool(changes) + listed(changes)


def _brief(level: Scenario) -> str:
    rules = level.rules
    names = [_name(knob) for knob in rules.knobs if knob in KNOBS]
    task = " and set ".join(["Steer ε", *names]) if rules.steered else f"Set {listed(names)}"
    task = placing.task(rules) if rules.pieces else task
    demands = []
    if rules.lives:
        demands.append(
            "never fall" if rules.lives == 1 else f"fall fewer than {rules.lives:,} times"
        )
    if rules.min_return is not None:
        demands.append(f"score at least {rules.min_return:,.0f} in all".replace("-", "−"))
    also = f" Each agent must also {listed(demands)}." if demands else ""
    within = counted(rules.episodes, "episode")
    return f"{task} so that the squad learns the best route in {within}.{also}"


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
    return "the half-life of ε" if knob == "decay" else KNOBS[knob].symbol


def _value(knob: str, value: Any) -> str:
    return KNOBS[knob].text(value) if knob in KNOBS else f"{value:,}"
