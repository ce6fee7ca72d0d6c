"""Par: the least of each measure that a seeded search finds among the tries that win."""

from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple

from qgame.base.cancellable import Work
from qgame.learning.learners import ALGORITHMS
from qgame.learning.scenario import Scenario
from qgame.learning.settings import KNOBS, Settings
from qgame.levels import bests, careless
from qgame.levels.breaches import breaches, used
from qgame.levels.judge import THREE_STARS
from qgame.levels.screening import reaches
from qgame.levels.success_curves import slider_values
from qgame.world.world import Place

EFFORT = 1100  # In tries that fail. It counts no time, so that a search repeats.
WIN_COST = 12  # A win is judged in full, and then measured.
LARGE_WORLD_COST = 3
STEP_SECONDS = 0.5  # No player times a move more finely.
SHIFTS = (-4, -2, -1, -1, 1, 1, 2, 4)

Moves = tuple[tuple[Any, ...], ...]  # Of a lantern or a throttle: an episode, and what is done.


class Par(NamedTuple):
    least: int
    witness: Settings  # A try that reaches it.


def find_par(level: Scenario, work: Work, effort: int = EFFORT) -> dict[str, Par]:
    """Empty if the level's solution does not win.

    Each measure has a walk of its own, which takes any small change that is no worse for it.
    """
    found = bests.measures(level, level.solved)
    pars = {measure: Par(least, level.solved) for measure, least in found.items()}
    walks = dict.fromkeys(found, level.solved)
    changer, seen = Changer(level), {level.solved: found}
    left = effort / (1 if bests.is_small(level) else LARGE_WORLD_COST)
    while pars and left > 0:
        for aim in pars:
            tried = changer.changed(walks[aim], thrifty=aim in ("pieces", "light"))
            left -= 0.1
            if _spends(level, tried, aim) > pars[aim].least:
                continue
            if tried not in seen:
                wins = _wins(level, tried, work)
                seen[tried] = bests.measures(level, tried) if wins else {}
                left -= WIN_COST if wins else 1
            for measure, figure in seen[tried].items():
                if figure < pars[measure].least:
                    pars[measure], walks[measure] = Par(figure, tried), tried
                elif measure == aim and figure == pars[aim].least:
                    walks[aim] = tried
    return pars


def _spends(level: Scenario, settings: Settings, measure: str) -> int:
    """The part of a measure that is known without playing."""
    kinds = {"pieces": {"sparks", "calm"}, "light": {"lantern"}}.get(measure, set())
    return sum(used(kind, settings, level.rules.episodes) for kind in kinds & {*level.rules.knobs})


def _wins(level: Scenario, settings: Settings, work: Work) -> bool:
    """A live try must also win if every move comes a moment late."""
    rules, tries = level.rules, [settings]
    delay = max(1, round(STEP_SECONDS * rules.episodes_per_second / 2))
    for knob in {"schedule", "lantern"} & set(rules.knobs):
        late = tuple((at + delay, *what) for at, *what in getattr(settings, knob) or ())
        tries.append(settings.with_value(knob, late))
    allowed = not breaches(level, replace(level, settings=settings))
    return allowed and all(reaches(level, one, THREE_STARS, work) for one in tries)


class Changer:
    """Small random changes to a try, of the kinds that a player can make."""

    def __init__(self, level: Scenario) -> None:
        self._level, self._random = level, Random(level.rules.seed)
        self._ground, self._route = careless.ground(level.world), careless.best_places(level)
        self._stride = max(1, round(STEP_SECONDS * level.rules.episodes_per_second))

    def changed(self, settings: Settings, thrifty: bool) -> Settings:
        """One or two changes. Thrifty ones tend to take away."""
        for _ in range(self._random.choice((1, 1, 2))):
            knob = self._random.choice(self._level.rules.knobs)
            value = self._value(knob, getattr(settings, knob), thrifty)
            settings = settings.with_value(knob, value)
        return settings

    def _value(self, knob: str, now: Any, thrifty: bool) -> Any:
        if knob in ("sparks", "calm"):
            return self._cells(now, thrifty)
        if knob == "lantern":
            return careless.drained(self._level, self._timed(self._aimed(now)))
        if knob == "schedule":
            return self._timed(now or ())
        if knob == "algorithm":
            return self._random.choice(list(ALGORITHMS))
        values = slider_values(knob)
        nearest = round(KNOBS[knob].travel(now) * (len(values) - 1))
        return self._random.choice(values[max(0, nearest - 6) : nearest + 7])

    def _near(self, place: Place) -> Place:
        return self._random.choice(careless.lit_by(place, self._ground) or self._ground)

    def _cells(self, cells: tuple[Place, ...], thrifty: bool) -> tuple[Place, ...]:
        random, kept = self._random, list(cells)
        action = random.choice(("move", "move", "drop", "drop" if thrifty else "add"))
        anchor = random.choice(kept or self._route)
        if kept and action != "add":
            kept.remove(anchor)
        if action != "drop":
            beside = self._near(random.choice(cells or self._route))
            kept.append(random.choice((self._near(anchor), beside, random.choice(self._route))))
        return tuple(sorted(set(kept)))

    def _aimed(self, moves: Moves) -> Moves:
        """Now and then one stop is moved, left out or made dark."""
        if not moves or self._random.random() < 0.7:
            return moves
        n = self._random.randrange(len(moves))
        episode, *place = moves[n]
        aimed = ((episode, *self._near((place[0], place[1]))),) if place else ()
        later = ((episode + self._stride * self._random.randint(1, 6),),)
        instead = self._random.choice((aimed, aimed, (), (moves[n], *later)))
        return self._if_playable((*moves[:n], *instead, *moves[n + 1 :]), moves)

    def _timed(self, moves: Moves) -> Moves:
        """One move is made sooner or later, alone or with all that follow it."""
        if not moves:
            return moves
        first, shift = self._random.randrange(len(moves)), self._random.choice(SHIFTS)
        last = self._random.choice((first, len(moves)))
        shifted = tuple(
            (episode + shift * self._stride * (first <= n <= last), *what)
            for n, (episode, *what) in enumerate(moves)
        )
        return self._if_playable(shifted, moves)

    def _if_playable(self, moves: Moves, otherwise: Moves) -> Moves:
        times = [-self._stride, *(move[0] for move in moves)]
        spaced = all(later - earlier >= self._stride for earlier, later in pairwise(times))
        return moves if spaced else otherwise
