"""The words of a level that the maker found: its brief, hints, lesson and answer.

Each sentence states a rule of the level or a figure that was measured in it.
"""

from itertools import groupby
from typing import Any

from qgame.base.cancellable import Work
from qgame.learning.challenge import Challenge
from qgame.learning.scenario import Scenario
from qgame.learning.settings import KNOBS, PIECES, SETTINGS, Settings
from qgame.levels import careless, fairness
from qgame.levels.breaches import used
from qgame.levels.careless import held
from qgame.levels.judge import SQUAD_SIZE, THREE_STARS, Verdict, attempt
from qgame.levels.making.pass_marks import Tuned, with_rules
from qgame.levels.success_curves import Curve
from qgame.text.basics import counted, listed
from qgame.text.levels import amount
from qgame.text.settings import describe

NUDGES = {
    "sparks": "Find where the best route leaves the squad's. A spark works only where agents walk.",
    "calm": "A pad stops every random move on its cell: those that fall, and those that explore.",
    "lantern": "Light works only where agents walk, and parking it in one place is not enough.",
}


def explained(tuned: Tuned, brief: str, work: Work) -> Scenario:
    """The level with its texts. An empty `brief` gets one that states the rules."""
    level, curve = tuned.level, tuned.curve

    def outcome(settings: Settings) -> str:
        return _cause(attempt(level, settings, work=work))

    low, high = (_value(curve.knob, value) for value in _longest_win(curve))
    choice = (
        "letting go at an episode" if level.rules.steered else f"setting {knob_name(curve.knob)}"
    )
    lesson = f"You earn three stars by {choice} from {low} to {high}"
    for knob, value in level.rules.solution[1:]:
        lesson += f", with {knob_name(knob)} at {_value(knob, value)}"
    lesson += "." + "".join(f" {case} {outcome(one)}." for case, one in _extremes(tuned).items())
    return _worded(level, brief, lesson, work)


def placing_explained(level: Scenario, brief: str, work: Work) -> Scenario:
    """Its lesson sets the solution against the ε that teaches most when it is held everywhere."""
    (piece,), solved = level.rules.pieces, attempt(level, level.solved, work=work)
    fixed = {one.epsilon: attempt(level, one, work=work) for one in careless.held_everywhere(level)}
    epsilon = max(fixed, key=lambda e: min(fixed[e].optimal.mean(), THREE_STARS))
    pieces = amount(piece, used(piece, level.solved, level.rules.episodes))
    lesson = (
        f"Where a squad explores decides what it learns and what it risks. With {pieces}, "
        f"{solved.passed.sum()} of {SQUAD_SIZE} succeed. With ε = {epsilon:g} everywhere instead, "
        f"{_cause(fixed[epsilon])}."
    )
    return _worded(level, brief, lesson, work)


def _worded(level: Scenario, brief: str, lesson: str, work: Work) -> Scenario:
    untouched = _cause(attempt(level, fairness.starting(level), work=work))
    hints = (f"If nothing is touched, {untouched}.", _nudge(level))
    return with_rules(level, brief=brief.strip() or _brief(level), hints=hints, lesson=lesson)


def _nudge(level: Scenario) -> str:
    if level.rules.pieces:
        return NUDGES[level.rules.pieces[0]]
    steer = "Explore until the squad holds the best route, then let go so that it can use it."
    ways = [
        f"{'Raise' if value > getattr(level.settings, knob) else 'Lower'} {knob_name(knob)}."
        for knob, value in level.rules.solution
        if knob in KNOBS and value != getattr(level.settings, knob)
    ]
    return " ".join([steer] * level.rules.steered + ways)


def _answer(level: Scenario) -> str:
    if level.rules.pieces:
        return _placing_answer(level.rules, level.solved)
    steps = [
        f"Set {knob_name(k)} to {_value(k, v)}." for k, v in level.rules.solution if k in KNOBS
    ]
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
            "With no exploring,": held(solved, 0.0),
            "With ε held at 1,": held(solved, 1.0),
        }
    knob, cases = curve.knob, {}
    for end, reason in ((0, SETTINGS[knob].too_low), (-1, SETTINGS[knob].too_high)):
        value = curve.values[end]
        taught = tuned.taught and tuned.taught[end]
        why = f" {reason.format(left=100 * value**10)}, and" if taught else ""
        if curve.shares[end] < THREE_STARS:
            at = "With no decay" if (knob, value) == ("decay", 1) else f"At {_value(knob, value)}"
            cases[f"{at},{why}"] = solved.with_value(knob, value)
    return cases


def summary(level: Scenario, original: Scenario) -> str:
    cap = level.world.max_steps
    cut = f" Episodes are cut at {cap:,} steps." * (cap != original.world.max_steps)
    answer = _answer(level)
    return (
        f"This level is fair{changes_words(level, original)}. {_brief(level)}{cut} To win: {answer}"
    )


def changes_words(level: Scenario, original: Scenario) -> str:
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
    names = [knob_name(knob) for knob in rules.knobs if knob in KNOBS]
    task = " and set ".join(["Steer ε", *names]) if rules.steered else f"Set {listed(names)}"
    task = _placing_task(rules) if rules.pieces else task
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


def knob_name(knob: str) -> str:
    return "the half-life of ε" if knob == "decay" else KNOBS[knob].symbol


def _value(knob: str, value: Any) -> str:
    return KNOBS[knob].text(value) if knob in KNOBS else f"{value:,}"


def _placing_task(rules: Challenge) -> str:
    ((piece, count),) = rules.stock
    if piece == "lantern":
        return f"Aim the lantern, which has {amount(piece, count)},"
    return f"{'Set ε and place' if piece == 'calm' else 'Place'} up to {amount(piece, count)}"


def _placing_answer(rules: Challenge, solved: Settings) -> str:
    (piece,) = rules.pieces
    if piece == "lantern":
        moves = [
            f"{f'aim it at {place}' if place else 'put it out'} in episode {episode}"
            for episode, *place in solved.lantern
        ]
        return f"With the lantern, {listed(moves)}."
    cells = listed([str(list(place)) for place in solved.places[piece]])
    return (
        f"Set ε to {solved.epsilon:g}, with pads on {cells}."
        if piece == "calm"
        else f"Put sparks on {cells}."
    )
