"""What is written on and under the two boards of Why?, each line with the mark that it explains."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import islice

from qgame.learning.exploration import is_ever_random, is_greedy
from qgame.levels.contrast import CLEAR_LEAD, MUCH_MORE, Contrast
from qgame.levels.debrief import Cause
from qgame.levels.forks import Fork, Move
from qgame.levels.risk import Brink, Crossing
from qgame.levels.side import MOST, Danger, Side
from qgame.levels.tips import Tip
from qgame.text.basics import counted, whole
from qgame.text.debrief import findings_words
from qgame.text.tiles import keys_words
from qgame.text.why import is_left_on
from qgame.world.tiles import Event, Kind

MOST_LINES = 3  # Under a board.
SAFE = 0.005  # A smaller risk shows as 0 in 100.
FEW_FALLS = 5
NEXT_TO_NONE = 0.1  # Of the robots.
HELD_TITLE = "Of 100, still on the sparks after each step"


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
    MISSED = auto()
    SLIP = auto()
    PATROL = auto()
    LEAP = auto()
    MORE_FEAR = auto()
    STALE = auto()


Line = tuple[Key | None, str]


def won_words(contrast: Contrast) -> list[Line]:
    result = contrast.won.result
    if contrast.other.result.passed:
        return [(None, "The try passes either way.")]
    told = list(islice(_won_lines(contrast), MOST_LINES))
    scored = f", and scored about {whole(result.last.earned)}"
    scored *= result.level.rules.min_return is not None
    return told or [(None, f"{result.verdict.optimal.sum()} learned the best route{scored}.")]


def other_words(contrast: Contrast) -> list[Line]:
    if contrast.other.result.passed:
        return [(None, "So it was not needed, while the rest is there. Can you win with less?")]
    return list(islice(_other_lines(contrast), MOST_LINES))


def _won_lines(contrast: Contrast) -> Iterator[Line]:
    """The nearest to the cause comes first, here and in `_other_lines`."""
    won, part = contrast.won, contrast.part
    if shut := contrast.door_unmet:
        yield None, f"They were at the sweet when a door shut, at {shut}, and never met it."
        yield Key.RING, "So their old road kept its value, and they came back to it."
        return
    if shut := contrast.kept_away:
        yield Key.PART, f"This light kept most trips from the door that shut at {shut}."
        yield None, "Bad news travels only on foot, so it came back more slowly."
    if contrast.stale_road:
        yield (
            Key.STALE,
            "They walked this road once they knew the shortcut beyond: its values rose.",
        )
    if contrast.other.key_given_up and contrast.route.takes_a_key(won.result.level.world):
        yield None, "They knew a short way on with the key, so fetching it stayed worth the walk."
    if contrast.bypass:
        yield Key.DETOUR, "They know the best route, but random moves send most trips this way."
    if is_left_on(contrast):
        yield Key.PART, "The light went out, and the random moves here stopped."
    if part and part.added:
        yield Key.PART, f"With no spark here, a robot {holding(contrast)} can turn back."
    if contrast.spared and contrast.strange_keys is not None:
        yield Key.TRAPS, f"They hardly ever came here {holding(contrast)}, so fell less."
    elif contrast.spared:
        yield Key.TRAPS, f"They seldom fell into these {len(contrast.spared)} traps."
    if contrast.had_left_the_danger:
        yield Key.DETOUR, "When the ring was lit, they were on this route, which does not cross it."
    if won.danger and won.danger.choice and not won.danger.leap:
        yield Key.RING, "To them, walking on from here looks better than jumping."
    if contrast.wrong_turn is not None:
        yield Key.STALE, "This cell has learned the short way on, and passed its value back."
    if won.danger:
        yield from _epsilon_words(won, contrast.other)
        if won.result.level.world.place(won.danger.cell) in won.result.settings.calm:
            yield None, "A pad stops random moves, though not first tries."
        yield Key.RING, _danger_words(won.danger, contrast.other.danger)
        yield from _margin_words(contrast)
    if won.crossing and part and len(part.whole.places) > 1:
        yield Key.PATROL, "The sparks toss a robot to and fro until the patrol comes."
    elif won.crossing:
        yield Key.PATROL, "No moment is safe to cross this spark."
    if contrast.scared:
        yield Key.FEAR, "A random move here can be fatal, so they have come to fear this way."
    if won.brink and won.brink.blown:
        yield Key.PART, "No random move steps from a pad into the wind, so this way looks safer."
    elif won.brink:
        yield Key.PART, "No random move can fall from a pad, so this way looks safer."
    if contrast.leads_to_the_light:
        yield Key.PART, "Robots that were thrown off their route here went on, into the light."
    if contrast.has_more_chances:
        if part and part.knob == "calm":
            yield Key.PART, "From a pad they take only the best-looking move, so more get further."
        yield (
            Key.RING,
            "They come here more often, and each visit is a chance to explore.",
        )
    if door := contrast.door_met_searching:
        slowed = won.timeouts > MUCH_MORE * contrast.other.timeouts + 1 and not contrast.scared
        who = "Held up, they" if slowed else "They"
        yield None, f"{who} were still searching when a door opened, at episode {door}."
    yield from _detour_words(contrast)
    yield from _search_words(contrast)
    if not (contrast.scared or won.brink):
        yield from _lesson_words(contrast)
    yield from _overtaking_words(contrast)
    yield from _wall_words(contrast.walls_of(won))


def _other_lines(contrast: Contrast) -> Iterator[Line]:
    won, other, last = contrast.won, contrast.other, contrast.other.result.last
    yield None, findings_words(other.result)[0]
    fork = other.fork_after(last.episode)
    if fork and (pad := contrast.pad_pointing_back) is not None:
        which = "this pad" if pad == fork.cell else "the pad past the ring"
        yield Key.RING, f"On {which} the way back looks best, so they try no other."
    if shut := contrast.door_unmet:
        yield Key.RING, f"They met the door that shut at {shut}, and their old road lost its value."
    if shut := contrast.kept_away:
        yield (
            Key.RING,
            f"They kept meeting the door that shut at {shut}, and their road lost value.",
        )
    if stale := contrast.stale_road:
        yield Key.STALE, f"They left this road at episode {stale.left}, so its values went stale."
    if other.key_given_up and contrast.route.takes_a_key(won.result.level.world):
        yield None, f"From episode {other.key_given_up}, going on without the key looked better."
    if contrast.was_too_warm:
        yield Key.RING, "Their road was by then worth more than an untried move, so none searched."
    if contrast.raised_the_wrong_move:
        yield (
            Key.RING,
            "The early light made their old way worth more, so the new one never beat it.",
        )
    if is_left_on(contrast) and contrast.is_key_passed_by:
        yield Key.PART, "The random moves here never stop, and throw some past the key."
    elif is_left_on(contrast):
        yield Key.PART, "The random moves here never stop, whatever they have learned."
    if contrast.part and contrast.part.added:
        yield Key.PART, f"These sparks throw robots on, even {holding(contrast)}."
    if other.crossing and other.crossing.held and other.crossing.risk < SAFE:
        yield (
            Key.PATROL,
            "They wait for the patrol to pass, and are off the spark before it is back.",
        )
    elif other.crossing and other.crossing.risk < SAFE:
        yield Key.PATROL, "With no random move here, they can time their way past the patrol."
    elif (advice := other.result.advice) and advice.tip == Tip.DODGED:
        yield None, "They cross a spark at a moment when it is safe, and are not scared."
    if other.brink and other.brink.blown:
        yield Key.SLIP, "A random move here meets a gust that blows onto a deadly spark."
        yield None, "This learner counts that risk, and goes round."
    elif other.brink:
        yield Key.SLIP, "A random move can fall here, and this learner counts that risk."
    if contrast.spared and contrast.strange_keys is not None:
        yield Key.TRAPS, f"They walked here {holding(contrast)}, so every trap was new again."
    elif contrast.spared:
        cold = last.cold.any() and is_greedy(last.settings, last.episode)
        how = "On cold ground they tried every move, and" if cold else "They"
        yield Key.TRAPS, f"{how} fell into these too."
    if contrast.had_left_the_danger:
        yield None, "When the ring was lit, their route still crossed it."
    if (leap := other.danger and other.danger.leap) and leap.taken.onto == Kind.CLIFF:
        yield (
            Key.LEAP,
            "They jump by choice: a cliff puts them back on the start, which they value.",
        )
    elif leap:
        yield Key.RING, "They jump by choice: the way on that they know costs more than the trap."
    if contrast.wrong_turn is not None:
        yield Key.STALE, "This cell still points the long way, so the whole walk looks too dear."
    if other.danger:
        yield from _epsilon_words(other, won)
        yield Key.RING, _danger_words(other.danger, won.danger)
    if contrast.has_more_chances:
        yield Key.RING, "They come here less often."
    if contrast.door_met_searching:
        yield None, f"They had stopped searching by episode {other.first_route}."
    if contrast.missed and not contrast.scared:
        number = contrast.missed[0].number
        yield Key.MISSED, f"Hardly any came to light {number}: their route lay elsewhere."
    if not won.brink and contrast.feared_by_the_others:
        yield Key.MORE_FEAR, "They have come to fear the outlined cells, and the winners have not."
    yield from _wall_words(contrast.walls_of(other))
    if other.timeouts > MOST * last.episode >= won.timeouts:
        yield None, "Most episodes ran out of steps."
    if fork and not (contrast.door_unmet or other.brink or other.crossing):
        yield from _underrating_words(contrast, fork)


def _value(move: Move) -> str:
    return f"{move.value:.2f}".replace("-", "−")


def _overtaking_words(contrast: Contrast) -> Iterator[Line]:
    """Only where the values that they end with hide how close it was."""
    won, at = contrast.won, contrast.overtaking
    then, end = won.forks.get(at or -1), won.fork_after(won.result.last.episode)
    if (
        then
        and end
        and then.taken.value < MOST * end.taken.value
        and not (won.brink or won.crossing)
    ):
        right, wrong = _value(then.taken), _value(then.other)
        if then.taken.value - then.other.value >= CLEAR_LEAD:
            said = f"By episode {at} the green move here had overtaken the orange"
            yield Key.RING, f"{said}, {right} to {wrong}."


def _underrating_words(contrast: Contrast, fork: Fork) -> Iterator[Line]:
    """Why the right move at a fork still looks the worse."""
    result = contrast.other.result
    right, settings = fork.other, result.settings
    if not right.on_course or right.barred:
        return
    if result.findings[0].cause == Cause.SHORT_SIGHTED:  # At their γ, it is the worse.
        return
    place = result.level.world.place(fork.cell)
    random = is_ever_random(settings, place) or (
        any(result.last.epsilons) and place not in settings.calm
    )
    if right.untried:
        yield Key.RING, "Most never tried the green move, since the orange one looked good enough."
    elif not random and fork.taken.value < settings.initial_q:
        yield (
            Key.RING,
            "Cold draws them only to untried moves, and they have tried the green one.",
        )
    elif not random:
        yield Key.RING, "The green move looked worse when last tried, and nothing makes them retry."
    elif contrast.missed and contrast.is_taught_beyond(fork):
        yield Key.RING, "They never learned the steps further on, so the green move looks too poor."
    elif not settings.learner.on_policy and contrast.winners_value_more(right):
        yield Key.RING, "They have tried the green move, but have not learned where it can lead."


def brink_words(brink: Brink) -> str:
    fate = "meet the wind" if brink.blown else "fall"
    return f"{100 * brink.risk:.2g} % of trips would {fate} here"


def visits_words(a_trip: float) -> str:
    return f"{100 * a_trip:.0f} visits in 100 trips"


def crossing_words(crossing: Crossing) -> str:
    caught = "at least " * (crossing.risk >= SAFE) + f"{100 * crossing.risk:.0f} in 100"
    return f"Timed well, {caught} get caught"


def _wall_words(doors: list[int]) -> Iterator[Line]:
    if len(doors) == 1:
        yield Key.WALL, "They tried this door only while it was shut, and take it for a wall."
    elif doors:
        yield Key.WALL, "They tried these doors only while shut, and take them for walls."


def holding(contrast: Contrast) -> str:
    keys, world = contrast.strange_keys or 0, contrast.won.result.level.world
    return f"with {'only ' * bool(keys and len(world.pairs) > 1)}{keys_words(world, keys)}"


def _epsilon_words(side: Side, other: Side) -> list[Line]:
    """Only where the two differ in it."""
    levels = side.result.last.epsilons
    if levels == other.result.last.epsilons or side.result.level.rules.steered:
        return []
    if levels[0] == levels[-1]:
        return [(None, f"ε stayed at {levels[0]:.2f}.")]
    return [(None, f"ε faded from {levels[0]:.2f} to {levels[-1]:.2f}.")]


def _danger_words(danger: Danger, other: Danger | None) -> str:
    falls, visits = round(danger.falls), (danger.visits, other.visits if other else 0)
    if not falls and danger.visits < SAFE:
        return "They keep away from here, and hardly ever fell from it."
    telling = falls > 2 and min(visits) > SAFE and max(visits) > MUCH_MORE * min(visits)
    if other and (danger.falls > other.falls) != (danger.visits > other.visits):
        telling = False  # The visits do not explain the falls.
    stood = round(danger.visits, 1) or round(danger.visits, 2)
    busy = f", and stood here {stood} times a trip" * telling
    often = {0: "hardly ever fell", 1: "fell once"}.get(falls, f"fell {falls} times")
    return f"On average, a robot {often} from here{busy}."


def _margin_words(contrast: Contrast) -> Iterator[Line]:
    """Why a few more falls were enough to lose."""
    theirs, lives = contrast.other.danger, contrast.won.result.level.rules.lives
    ours = contrast.won.danger.falls if contrast.won.danger else 0
    if theirs and lives and theirs.falls < max(FEW_FALLS, MUCH_MORE * ours):
        lost = round(contrast.won.falls_from.sum())
        yield (
            None,
            f"In all it lost {lost} of its {lives} lives."
            + " Few were to spare." * (lives - lost < FEW_FALLS),
        )


def _search_words(contrast: Contrast) -> Iterator[Line]:
    if not (search := contrast.search):
        return
    if not search.cold:
        yield Key.SEARCH, "They searched on by themselves: with a new key, every move was untried."
    else:
        untried = f"{contrast.won.result.settings.initial_q:g}".replace("-", "−")
        yield (
            Key.SEARCH,
            f"Their road's value sank below an untried move's {untried}, so they searched on.",
        )


def _detour_words(contrast: Contrast) -> Iterator[Line]:
    """Only of a route that the part led them to."""
    stage, shut = contrast.detour, contrast.fallback_from
    if not (stage and stage.route and contrast.is_at_the_detour) or contrast.scared:
        return
    sweet = stage.route.ending == Event.BAIT
    to = "to a sweet" if sweet else f"of {counted(stage.route.steps, 'step')}"
    if shut:
        yield Key.DETOUR, f"A door shut at {shut}, and they fell back on this route, {to}."
    elif contrast.detour_taught:
        yield Key.DETOUR, f"First they took this route, {to}. It taught them part of the best one."
    elif contrast.lessons:
        yield Key.DETOUR, f"Their route from episode {stage.first}, {to}."


def _lesson_words(contrast: Contrast) -> Iterator[Line]:
    early, searched = contrast.early_lesson, contrast.search.cells if contrast.search else ()
    if early and 2 * len(set(early.cells) - set(searched)) > len(early.cells):
        until = f"until the best way to them opened, at {early.needed_from}"
        yield Key.LESSON, f"These steps were learned by episode {early.episode}, and kept {until}."
    elif contrast.lessons and not contrast.search:
        when = f"by episode {contrast.lessons[-1].episode}"
        if contrast.other.result.verdict.optimal.mean() > NEXT_TO_NONE:
            yield Key.LESSON, f"Most had learned these steps {when}. In the other try, fewer did."
        else:
            yield Key.LESSON, f"Most had learned these steps {when}, and only in this try."
