"""Why a try won, in words: what is said of a fork, and of two tries side by side."""

from enum import Enum, auto
from string import ascii_uppercase

from qgame.learning.exploration import is_greedy
from qgame.learning.settings import Settings
from qgame.levels.beliefs import false_walls
from qgame.levels.contrast import MOST, Contrast, Danger, Side
from qgame.levels.debrief import Cause, Debrief
from qgame.levels.forks import Fork, Move
from qgame.levels.judge import THREE_STARS
from qgame.levels.lessons import TOGETHER, Search
from qgame.levels.marks import by_a_trap
from qgame.levels.parts import Part
from qgame.levels.placing import PLACEABLE
from qgame.levels.tips import Tip
from qgame.text.basics import counted, listed, whole
from qgame.text.debrief import findings_words
from qgame.text.settings import PIECE_NAMES, describe
from qgame.text.tiles import keys_words
from qgame.world.states import space_of
from qgame.world.tiles import ACTIONS, Event, Kind

MUCH_MORE = 1.3  # Times.
MOST_LISTED = 3
SELDOM = 0.1  # Visits a trip.
_NEW_KEY = "with a new key, every move was untried"
_COLD = "an untried move looked better than their cold road"
_OUTCOMES = {
    Cause.LIVES: "falls",
    Cause.SHORT_SIGHTED: "impatient",
    Cause.EPISODES: "no route",
    Cause.TIMID: "no route",
    Cause.BAIT: "a sweet",
    Cause.LESSER_GOAL: "other gem",
    Cause.SCORE: "low score",
}
TIED = 0.0005  # Values that are nearer show as the same figure.
_ONTO = {
    Kind.GOAL: "the gem",
    Kind.BAIT: "the sweet",
    Kind.DOOR: "the door",
    Kind.KEY: "the key",
    Kind.LOCK: "the lock",
    Kind.PORTAL: "the portal",
    Kind.WALL: "a bump",
}


class Key(Enum):
    """The mark on the board that a line is about."""

    PART = auto()
    LESSON = auto()
    SEARCH = auto()
    DETOUR = auto()
    FEAR = auto()
    WALL = auto()
    RING = auto()
    TRAPS = auto()


Line = tuple[Key | None, str]


def move_name(move: Move) -> str:
    if move.onto == Kind.GOAL and move.lesser:
        return "another gem"
    return "back" if move.back else _ONTO.get(move.onto, ACTIONS[move.way])


def fork_title(result: Debrief, fork: Fork, visits: float | None = None) -> str:
    world, astray = result.level.world, _only_some(result)
    whose = f"The {astray} that failed" if astray else "Their values"
    held = f", with {keys_words(world, world.decode(fork.state).keys)}" * bool(world.pairs)
    return whose + held + ("" if visits is None else f" · {visits:.1f} visits a trip")


def _only_some(result: Debrief) -> int:
    """How many lack the best route, in a failed try in which many have it. Otherwise 0."""
    astray = int((~result.verdict.optimal).sum())
    return astray * (not result.passed and astray < THREE_STARS * len(result.verdict.optimal))


def move_label(move: Move) -> str:
    return move_name(move) + ", never tried" * move.untried + ", taken for a wall" * move.barred


def _pieces(part: Part) -> str:
    return PIECE_NAMES[part.knob].split()[-1] + "s" * (len(part.places) > 1)


def part_letter(part: Part, number: int) -> str:
    """For its tab, which is the `number`th, and for the board."""
    if part.stays:
        return ", ".join(str(stay.number) for stay in part.stays[:MOST_LISTED]) + "…" * (
            len(part.stays) > MOST_LISTED
        )
    return ascii_uppercase[number % len(ascii_uppercase)]


def _part_name(part: Part, number: int, tried: Settings) -> str:
    if part.retimed:
        return f"Light {part_letter(part, number)} {'longer' if _is_longer(part) else 'sooner'}"
    if part.places:
        name = "Light" if part.stays else _pieces(part).capitalize()
        return f"{name} {part_letter(part, number)}"
    named = {"lantern": "The light", "schedule": "Exploring"}
    return named.get(part.knob) or describe(part.knob, getattr(tried, part.knob))


def _is_longer(part: Part) -> bool:
    return bool(part.retimed and part.retimed.start == part.stays[0].first)


def other_title(contrast: Contrast) -> str:
    part, left = contrast.part, contrast.other.result.settings
    if part is None:
        return "Your last failed try"
    if span := part.retimed:
        stay = part.stays[0]
        if _is_longer(part):
            return f"With that light until {span.stop}, not {stay.until}"
        return f"With that light from {span.start} to {span.stop}, not from {stay.first}"
    if part.places:
        return f"Without the marked {_pieces(part) if part.knob in PLACEABLE else 'light'}"
    named = {"lantern": "Without the lantern", "schedule": "Without exploring"}
    return (
        named.get(part.knob) or f"With {describe(part.knob, getattr(left, part.knob))}, as at first"
    )


def method_words(contrast: Contrast) -> str:
    outlined = contrast.part and contrast.part.places and not contrast.part.retimed
    without = ", without what is outlined in pink" if outlined else ""
    return f"The same robots and the same luck{without}."


def tab_words(contrast: Contrast, number: int, brief: bool) -> tuple[str, str]:
    """Its name, and what comes of the other try."""
    part, other = contrast.part, contrast.other.result
    name = _part_name(part, number, contrast.won.result.settings) if part else "Failed try"
    if other.passed:
        return name, "not needed"
    worst = other.findings[0]
    outcome = _OUTCOMES.get(worst.cause) or (
        counted(worst.steps, "step") if worst.alike else "long way"
    )
    return name, "without → " * bool(part and not part.retimed and not brief) + outcome


def won_words(contrast: Contrast) -> list[Line]:
    won, rules, last = contrast.won, contrast.won.result.level.rules, contrast.won.result.last
    if contrast.other.result.passed:
        return [(None, "The try passes either way.")]
    if contrast.spared and contrast.strange_keys is not None:
        return [(Key.TRAPS, f"They hardly ever walked {_holding(contrast)}, so fell here less.")]
    if contrast.spared:
        return [(Key.TRAPS, f"They kept clear of these {len(contrast.spared)} traps.")]
    if won.danger:
        calm = won.result.level.world.place(won.danger.cell) in won.result.settings.calm
        guard = "A pad stops random moves, though not first tries. " * calm
        return [*_epsilon_words(won, contrast.other), (Key.RING, guard + _danger_words(won.danger))]
    told: list[Line] = []
    if contrast.scared:
        told.append((Key.FEAR, "Falls from random moves made this way look deadly."))
    if contrast.part and contrast.part.knob == "calm" and has_more_chances(contrast):
        told.append(
            (Key.PART, "From a pad they take only the best-looking move, so more get further.")
        )
    if pads_take_risk_away(contrast):
        told.append((Key.PART, "No random move can fall from a pad, so this way looks safer."))
    if door := _door_met_searching(contrast):
        slowed = won.timeouts > MUCH_MORE * contrast.other.timeouts + 1
        told += [(None, _timeout_words(won))] * slowed
        told.append((None, f"They were still searching when a door opened, at episode {door}."))
    events = filter(
        None, (_search_event(contrast), _lesson_event(contrast), _detour_event(contrast))
    )
    told += [line for _, line in sorted(events, key=lambda event: event[0])]
    if fork := won.fork_after(last.episode):
        often = f"They came here {won.visits:.1f} times a trip. " * has_more_chances(contrast)
        told.append((Key.RING, f"{often}Now {_beats(fork)}."))
    scored = f", and scored about {whole(last.earned)}" * (rules.min_return is not None)
    return told or [(None, f"{won.result.verdict.optimal.sum()} learned the best route{scored}.")]


def other_words(contrast: Contrast) -> list[Line]:
    won, other, last = contrast.won, contrast.other, contrast.other.result.last
    if other.result.passed:
        return [
            (None, "So it was not needed, as long as the rest is there. Can you win with less?")
        ]
    told: list[Line] = [(None, findings_words(other.result)[0])]
    if other.timeouts > MOST * last.episode >= won.timeouts:
        told.append((None, "Most episodes ran out of steps."))
    if _door_met_searching(contrast):
        told += [(None, _timeout_words(other))] * (won.timeouts > MUCH_MORE * other.timeouts + 1)
        told.append((None, f"They had stopped searching by episode {_first_route(other)}."))
    if (other.result.last.feared & ~won.result.last.feared).any():
        told.append((Key.FEAR, "Unlike the winners, they have come to fear the striped cells."))
    if pads_take_risk_away(contrast):
        told.append((Key.PART, "Random moves can fall here, and this learner counts that risk."))
    if contrast.missed:
        stops = listed([str(stay.number) for stay in contrast.missed])
        told.append((None, f"Hardly any walked through light {stops}: their route lay elsewhere."))
    fork = other.fork_after(last.episode)
    walls = false_walls(other.result.level.world, last)
    if set(walls) & set(other.result.best_route.cells) and not (fork and fork.other.barred):
        told.append((Key.WALL, "They tried this door only while it was shut."))
    if (advice := other.result.advice) and advice.tip == Tip.DODGED:
        told.append((None, "They cross the spark at a moment when it is safe, and are not scared."))
    if contrast.spared and contrast.strange_keys is not None:
        told.append((Key.TRAPS, f"Every cell is new {_holding(contrast)}, so they met these anew."))
    elif contrast.spared:
        cold = last.cold.any() and is_greedy(last.settings, last.episode)
        how = "On cold ground they tried every move, and" if cold else "They"
        told.append((Key.TRAPS, f"{how} fell into these too."))
    if other.danger:
        told += _epsilon_words(other, won)
        told.append((Key.RING, _danger_words(other.danger)))
    if fork:
        often = f"They came here only {other.visits:.1f} times a trip. "
        who = "For those that failed," if _only_some(other.result) else "Here"
        why = ", which they last met while it was shut" * fork.other.barred
        why += ", which most have never tried" * fork.other.untried
        told.append((Key.RING, often * has_more_chances(contrast) + f"{who} {_beats(fork)}{why}."))
    return told


def search_card(search: Search, untried: float) -> tuple[str, list[tuple[float, str]]]:
    """A title, and values with their names."""
    if search.cold is None:
        return "With the key, at first", [(untried, "every move: untried")]
    return "While their road was cold", [(untried, "an untried move"), (search.cold, "their road")]


def _beats(fork: Fork) -> str:
    alike = move_name(fork.taken) == move_name(fork.other)

    def name(move: Move) -> str:
        words = ACTIONS[move.way] if alike else move_name(move)
        return f"going {words}" if words in (*ACTIONS, "back") else words

    if fork.taken.value - fork.other.value < TIED:
        return f"{name(fork.taken)} is worth as much to them as {name(fork.other)}"
    return f"{name(fork.taken)} is worth more to them than {name(fork.other)}"


def pads_take_risk_away(contrast: Contrast) -> bool:
    """Only a learner that values its own random moves cares."""
    part, result = contrast.part, contrast.won.result
    if not (part and part.knob == "calm" and result.settings.learner.on_policy):
        return False
    return any(by_a_trap(result.level.world, place) for place in part.places)


def risk_words(result: Debrief, cells: list[int]) -> str:
    """The chance of a fall on a trip through those cells, for a robot that knows its way."""
    world, settings = result.level.world, result.settings
    deadly = (space_of(world).outcomes["event"][cells] == Event.FALL).mean(axis=1)
    random = [result.last.epsilons[-1] * (world.place(cell) not in settings.calm) for cell in cells]
    return f"{100 * (1 - (1 - deadly * random).prod()):.2g} % risk a trip"


def _holding(contrast: Contrast) -> str:
    keys = contrast.strange_keys or 0
    return f"with {'only ' * bool(keys)}{keys_words(contrast.won.result.level.world, keys)}"


def _timeout_words(side: Side) -> str:
    return (
        f"For each robot, {counted(round(side.timeouts), 'episode')} ended at the limit of steps."
    )


def _epsilon_words(side: Side, other: Side) -> list[Line]:
    """Only where the two differ in it."""
    levels = side.result.last.epsilons
    if levels == other.result.last.epsilons or side.result.level.rules.steered:
        return []
    if levels[0] == levels[-1]:
        return [(None, f"ε stayed at {levels[0]:.2f}.")]
    return [(None, f"ε faded from {levels[0]:.2f} to {levels[-1]:.2f}.")]


def _danger_words(danger: Danger) -> str:
    falls = round(danger.falls)
    busy = f", and stood here {danger.visits:.1f} times a trip" * (falls > 2)
    often = {0: "hardly ever fell", 1: "fell once"}.get(falls, f"fell {falls} times")
    return f"On average, a robot {often} from here{busy}."


def has_more_chances(contrast: Contrast) -> bool:
    """Where there is an ε everywhere, each visit to a fork is a chance to explore from it."""
    won, other = contrast.won, contrast.other
    same = won.result.last.epsilons == other.result.last.epsilons and won.result.level.rules.pieces
    return (
        bool(same and won.result.settings.epsilon)
        and won.visits >= MUCH_MORE * other.visits >= SELDOM
    )


def _first_route(side: Side) -> int:
    return next((stage.first for stage in side.result.last.stages if stage.route), 0)


def _door_met_searching(contrast: Contrast) -> int:
    """The episode of a door of the best route that only the winners had no route before, or 0."""
    result = contrast.won.result
    doors = (result.level.world.tile(cell).opens_at for cell in result.best_route.cells)
    settled, found = _first_route(contrast.other), _first_route(contrast.won)
    margin = TOGETHER * result.level.rules.episodes
    searching = max((mark.episode for mark in result.last.marks if mark.episode < found), default=0)
    return max((at for at in doors if 0 < settled < at - margin and at <= searching), default=0)


def _search_event(contrast: Contrast) -> tuple[int, Line] | None:
    if not (search := contrast.search):
        return None
    why = _NEW_KEY if search.cold is None else _COLD
    return search.episode, (Key.SEARCH, f"They went on here with no random move: {why}.")


def _detour_event(contrast: Contrast) -> tuple[int, Line] | None:
    stage = contrast.detour
    if not (stage and stage.route):
        return None
    to = (
        "to a sweet"
        if stage.route.ending == Event.BAIT
        else f"of {counted(stage.route.steps, 'step')}"
    )
    if shut := contrast.fallback_from:
        return stage.first, (
            Key.DETOUR,
            f"A door shut at {shut}, and they fell back on this route, {to}.",
        )
    return stage.first, (Key.DETOUR, f"Their route from episode {stage.first}, {to}.")


def _lesson_event(contrast: Contrast) -> tuple[int, Line] | None:
    if not contrast.lessons:
        return None
    first, last = contrast.lessons[0], contrast.lessons[-1]
    early = (one for one in reversed(contrast.lessons) if one.episode < one.needed_from)
    when = f"by episode {last.episode}"
    if ahead := next(early, None):
        some = "" if first == last else "in part "
        when = f"{some}by episode {ahead.episode}, before the best way to it opened"
    words = f"Learned only in this try, {when}."
    if contrast.other.result.verdict.optimal.mean() > MOST:
        words = f"Learned {when}. In the other try, some robots never learned it."
    return (ahead or last).episode, (Key.LESSON, words)
