"""Why a try won, in words: what is said of a fork, and of two tries side by side."""

from qgame.learning.settings import Settings
from qgame.levels.contrast import Contrast, Danger, Side
from qgame.levels.forks import Fork, Move
from qgame.levels.judge import SQUAD_SIZE
from qgame.levels.lessons import TOGETHER
from qgame.levels.parts import Part
from qgame.text.basics import counted, whole
from qgame.text.debrief import findings_words
from qgame.text.settings import PIECE_NAMES, describe
from qgame.text.tiles import keys_words
from qgame.world.tiles import ACTIONS, Event, Kind
from qgame.world.world import World

MUCH_MORE = 1.3  # Times.
MOST_LISTED = 3
SELDOM = 0.1  # Visits a trip.
_NEW_KEY = "with a new key, every move is untried again"
_COLD = "from cold ground, an untried move looks best"
_ONTO = {
    Kind.GOAL: "the gem",
    Kind.BAIT: "the sweet",
    Kind.DOOR: "the door",
    Kind.KEY: "the key",
    Kind.LOCK: "the lock",
    Kind.PORTAL: "the portal",
    Kind.WALL: "a bump",
}


def move_name(move: Move) -> str:
    if move.onto == Kind.GOAL and not move.on_course:
        return "a lesser gem"
    return "back" if move.back else _ONTO.get(move.onto, ACTIONS[move.way])


def fork_title(world: World, fork: Fork) -> str:
    keys = world.decode(fork.state).keys
    return f"Values with {keys_words(world, keys)}" if world.pairs else "Their values"


def move_label(move: Move) -> str:
    return move_name(move) + ", never tried" * move.untried + ", taken for a wall" * move.barred


def _part_name(part: Part, tried: Settings) -> str:
    if 0 < len(part.stays) <= MOST_LISTED:
        return "Light " + ", ".join(str(stay.number) for stay in part.stays)
    if part.knob == "lantern":
        return "The light"
    if part.knob in PIECE_NAMES:
        return counted(len(part.places), PIECE_NAMES[part.knob].split()[-1])
    return (
        "Exploring" if part.knob == "schedule" else describe(part.knob, getattr(tried, part.knob))
    )


def other_title(contrast: Contrast) -> str:
    part, left = contrast.part, contrast.other.result.settings
    if part is None:
        return "Your last failed try"
    if part.knob == "lantern":
        return "Without the marked light" if part.places else "Without the lantern"
    if part.knob in PIECE_NAMES:
        return f"Without the marked {PIECE_NAMES[part.knob].split()[-1]}" + "s" * (
            len(part.places) > 1
        )
    if part.knob == "schedule":
        return "Without exploring"
    return f"With {describe(part.knob, getattr(left, part.knob))}, as at first"


def method_words(contrast: Contrast) -> str:
    outlined = contrast.part and contrast.part.places
    without = ", without what is outlined in pink" if outlined else ""
    return f"The same robots and the same luck{without}."


def tab_words(contrast: Contrast, brief: bool) -> tuple[str, str]:
    count = round(contrast.other.result.verdict.share * SQUAD_SIZE)
    if contrast.part is None:
        return "Failed try", f"{count} of {SQUAD_SIZE}"
    return _part_name(
        contrast.part, contrast.won.result.settings
    ), f"without: {count}" + f" of {SQUAD_SIZE}" * (not brief)


def won_words(contrast: Contrast) -> str:
    won, other, last = contrast.won, contrast.other, contrast.won.result.last
    if other.result.passed:
        return "The try passes either way."
    if won.danger:
        calm = won.result.level.world.place(won.danger.cell) in won.result.settings.calm
        return "No move from a pad is random. " * calm + _danger_words(won.danger)
    told, rules = [], won.result.level.rules
    if contrast.scared:
        way = "outlined" if contrast.part else "striped"
        told.append(f"Falls from random moves made the {way} way look deadly, so they shunned it.")
    if door := _door_met_searching(contrast):
        told.append(f"They were still searching when a door opened, at episode {door}.")
    events = sorted(filter(None, (_detour_event(contrast), _lesson_event(contrast))))
    told += [words for _, words in events]
    if search := contrast.search:
        why = _NEW_KEY if search.with_a_new_key else _COLD
        told.append(f"They found {counted(search.steps, 'step')} with no random move: {why}.")
    if _has_more_chances(contrast):
        told.append(f"Before that they came to the ring {won.visits:.1f} times a trip.")
    if fork := won.fork_after(last.episode):
        told.append(f"At the ring, {_beats(fork)}.")
    scored = f", and scored about {whole(last.earned)}" * (rules.min_return is not None)
    return " ".join(told) or f"{won.result.verdict.optimal.sum()} learned the best route{scored}."


def other_words(contrast: Contrast) -> str:
    won, other = contrast.won, contrast.other
    if other.result.passed:
        return "So it was not needed, as long as the rest is there. Can you win with less?"
    told = findings_words(other.result)[:1]
    if other.timed_out and not won.timed_out:
        told.append("Most episodes ran out of steps.")
    if other.danger:
        told.append(_danger_words(other.danger))
    if _door_met_searching(contrast):
        told.append(f"They had stopped searching by episode {_first_route(other)}.")
    if _has_more_chances(contrast):
        told.append(f"They came to the ring only {other.visits:.1f} times a trip.")
    if fork := other.fork_after(other.result.last.episode):
        why = ", which they last met while it was shut" * fork.other.barred
        why += ", which most have never tried" * fork.other.untried
        told.append(f"At the ring, {_beats(fork)}{why}.")
    return " ".join(told)


def _beats(fork: Fork) -> str:
    def name(move: Move) -> str:
        words = move_name(move)
        return f"going {words}" if words in (*ACTIONS, "back") else words

    return f"{name(fork.taken)} is worth more to them than {name(fork.other)}"


def _danger_words(danger: Danger) -> str:
    falls = round(danger.falls)
    often = {0: "hardly ever fell", 1: "fell once"}.get(falls, f"fell {falls} times")
    return f"On average, a robot {often} from the ringed cell."


def _has_more_chances(contrast: Contrast) -> bool:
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
    return max((at for at in doors if 0 < settled < at - margin and at < found), default=0)


def _detour_event(contrast: Contrast) -> tuple[int, str] | None:
    stage = contrast.detour
    if not (stage and stage.route):
        return None
    to = "to a sweet" if stage.route.ending == Event.BAIT else f"of {stage.route.steps} steps"
    return stage.first, f"By episode {stage.first} they had moved to the dotted route, {to}."


def _lesson_event(contrast: Contrast) -> tuple[int, str] | None:
    if not contrast.lessons:
        return None
    first, last = contrast.lessons[0], contrast.lessons[-1]
    early = (one for one in reversed(contrast.lessons) if one.episode < one.needed_from)
    if ahead := next(early, None):
        some = "the green stretch" if first == last else "some of the green"
        return ahead.episode, (
            f"They had learned {some} by episode {ahead.episode}, before the shortest way to "
            f"it opened at {ahead.needed_from}."
        )
    if first.episode == last.episode:
        return first.episode, f"By episode {first.episode} they had learned the way in green."
    return last.episode, (
        f"They learned the way in green between episodes {first.episode} and {last.episode}."
    )
