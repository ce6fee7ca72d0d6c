"""Why a try won, in words: the names of a fork's moves, and of the tries that are compared."""

from collections.abc import Sequence
from string import ascii_uppercase

from qgame.levels.contrast import Contrast
from qgame.levels.debrief import Cause, Debrief
from qgame.levels.forks import Fork, Move
from qgame.levels.judge import THREE_STARS
from qgame.levels.parts import Part
from qgame.levels.placing import PLACEABLE
from qgame.text.basics import counted
from qgame.text.debrief import other_gem_pay
from qgame.text.settings import PIECE_NAMES, describe
from qgame.text.tiles import keys_words
from qgame.world.tiles import ACTIONS, Kind

MOST_LISTED = 3
_OUTCOMES = {
    Cause.LIVES: "falls",
    Cause.SHORT_SIGHTED: "impatient",
    Cause.EPISODES: "no route",
    Cause.TIMID: "no route",
    Cause.BAIT: "a sweet",
    Cause.LESSER_GOAL: "other gem",
    Cause.SCORE: "low score",
}
_ONTO = {
    Kind.GOAL: "the gem",
    Kind.BAIT: "the sweet",
    Kind.DOOR: "the door",
    Kind.KEY: "the key",
    Kind.LOCK: "the lock",
    Kind.PORTAL: "the portal",
    Kind.WALL: "a bump",
    Kind.TRAP: "the trap",
    Kind.CLIFF: "the cliff, to the start",
}


def move_name(move: Move) -> str:
    if move.drifts:
        return "a bump, and drift"
    if move.onto == Kind.GOAL and move.lesser:
        return "the poorer gem"
    return "back" if move.back else _ONTO.get(move.onto, ACTIONS[move.way])


def fork_title(result: Debrief, fork: Fork) -> str:
    world, astray = result.level.world, _only_some(result)
    whose = f"The {astray} that failed" if astray else "Their values"
    held = f", with {keys_words(world, world.decode(fork.state).keys)}" * bool(world.pairs)
    return whose + held


def _only_some(result: Debrief) -> int:
    """How many lack the best route, in a failed try in which many have it. Otherwise 0."""
    astray = int((~result.verdict.optimal).sum())
    return astray * (not result.passed and astray < THREE_STARS * len(result.verdict.optimal))


def move_label(move: Move) -> str:
    return move_name(move) + ", never tried" * move.untried + ", taken for a wall" * move.barred


def _pieces(part: Part) -> str:
    return PIECE_NAMES[part.knob].split()[-1] + "s" * (len(part.places) > 1)


def light_numbers(part: Part) -> str:
    numbers = ", ".join(str(stay.number) for stay in part.stays[:MOST_LISTED])
    return numbers + "…" * (len(part.stays) > MOST_LISTED)


def lettered(found: Sequence[Contrast]) -> list[Part]:
    """The sparks and pads that have tabs."""
    parts = (one.part for one in found if one.part and one.part.places and not one.part.stays)
    return list(dict.fromkeys(part.whole for part in parts))


def letter_of(part: Part, found: Sequence[Contrast]) -> str:
    return ascii_uppercase[lettered(found).index(part.whole) % len(ascii_uppercase)]


def _part_name(contrast: Contrast, found: Sequence[Contrast]) -> str:
    part, tried = contrast.part, contrast.won.result.settings
    if not part:
        return "Tempting plan" if contrast.tempting else "Failed try"
    if part.stays:
        change = "left on" if is_left_on(contrast) else "sooner" if part.is_sooner else "longer"
        return f"Light {light_numbers(part)}" + f" {change}" * bool(part.retimed)
    if part.places:
        letter = letter_of(part, found)
        if part.added:
            return f"Sparks {letter} longer"
        if part.kept:
            return f"{'Most' if len(part.places) > 1 else 'One spark'} of {letter}"
        return f"{_pieces(part).capitalize()} {letter}"
    named = {"lantern": "The light", "schedule": "Exploring"}
    return named.get(part.knob) or describe(part.knob, getattr(tried, part.knob))


def is_left_on(contrast: Contrast) -> bool:
    part, end = contrast.part, contrast.won.result.level.rules.episodes
    return bool(part and part.retimed and not part.is_sooner and part.retimed.stop == end)


def other_title(contrast: Contrast) -> str:
    part, left = contrast.part, contrast.other.result.settings
    if part is None:
        return (
            "A plan that the board tempts you to" if contrast.tempting else "Your last failed try"
        )
    if span := part.retimed:
        stay = part.stays[0]
        if is_left_on(contrast):
            return "With that light left on, like sparks"
        if not part.is_sooner:
            return f"With that light until {span.stop}, not {stay.until}"
        return f"With that light from {span.start} to {span.stop}, not from {stay.first}"
    if part.added:
        return f"With {counted(len(part.added), 'more spark')}, outlined in pink"
    if part.kept:
        return f"With 1 spark there, not {len(part.whole.places)}"
    if part.places:
        return f"Without the marked {_pieces(part) if part.knob in PLACEABLE else 'light'}"
    named = {"lantern": "Without the lantern", "schedule": "Without exploring"}
    named |= {"decay": "With an ε that never fades"} if left.decay == 1 else {}
    return (
        named.get(part.knob) or f"With {describe(part.knob, getattr(left, part.knob))}, as at first"
    )


def method_words(contrast: Contrast) -> str:
    part = contrast.part
    outlined = part and part.places and not (part.retimed or part.added)
    without = ", without what is outlined in pink" if outlined else ""
    return f"The same robots and the same luck{without}."


def tab_words(contrast: Contrast, found: Sequence[Contrast], brief: bool) -> tuple[str, str]:
    """Its name among those `found`, and what comes of the other try."""
    part, other = contrast.part, contrast.other.result
    name = _part_name(contrast, found)
    if other.passed:
        return name, "not needed"
    worst = other.findings[0]
    outcome = _OUTCOMES.get(worst.cause) or (
        counted(worst.steps, "step") if worst.alike else "long way"
    )
    if pay := other_gem_pay(worst, other):
        outcome = f"{pay} gem"
    if (
        worst.cause == Cause.WORSE_ROUTE
        and contrast.other.key_given_up
        and worst.steps < contrast.route.steps
    ):
        outcome = "no key"
    left_out = bool(part and not (part.retimed or part.added))
    return name, ("else " if brief else "without → ") * left_out + outcome
