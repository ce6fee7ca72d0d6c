"""Why a try won: the other tries that are worth holding against it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count, islice

import numpy as np

from qgame.base.cancellable import Work
from qgame.learning.settings import Settings
from qgame.levels import judge
from qgame.levels.contrast import Contrast, Winner
from qgame.levels.debrief import Debrief
from qgame.levels.parts import Part, joined, parts_of, retimings, without

MOST_RETIMED = 2


def contrasts(won: Debrief, lost: Settings | None, work: Work) -> list[Contrast]:
    """One for each part in the order of their effects, then for mistimed light and a `lost` try."""
    level, parts = won.level, parts_of(won.level, won.settings)
    winner, done = Winner(won, work.part()), count(1)

    def leaving_out(part: Part) -> Contrast:
        work.report(min(1.0, next(done) / (len(parts) + 2)))
        return winner.against(without(level, won.settings, part), part)

    def order(one: Contrast) -> tuple[object, ...]:
        first_lesson = one.lessons[0].episode if one.lessons else one.turn
        stays = one.part.stays if one.part else ()
        return one.other.result.passed, stays, one.turn, first_lesson

    found = {part: leaving_out(part) for part in parts}
    for knob in level.rules.pieces:  # Each of several pieces may stand in for another.
        spare = [p for p, one in found.items() if p.knob == knob and one.other.result.passed]
        if len(spare) > 1:
            found = {part: one for part, one in found.items() if part not in spare}
            found[joined(spare)] = leaving_out(joined(spare))
    ordered = sorted(found.values(), key=order)
    for part, one in found.items():  # Does a scare take all of its sparks?
        if one.scared and part.knob == "sparks" and len(part.places) > 1:
            fewer = leaving_out(replace(part, places=part.places[1:]))
            ordered += [fewer] * (not fewer.other.result.passed)
    needed = [part for part, one in found.items() if not one.other.result.passed]

    def spoils(part: Part) -> bool:
        """Light that nobody comes to is only left out once more."""
        verdict = judge.attempt(level, without(level, won.settings, part), work=work.part())
        dark = found[replace(part, retimed=None)].other.result.verdict
        return verdict.share < judge.ONE_STAR and not np.array_equal(verdict.earned, dark.earned)

    retimed = (other for part in needed for other in retimings(level, won.settings, part))
    spoilers = filter(spoils, retimed)
    ordered += map(leaving_out, islice(spoilers, MOST_RETIMED))
    is_new = all(lost != one.other.result.settings for one in ordered)
    return ordered + ([winner.against(lost, None)] if lost and is_new else [])


def most_telling(found: Sequence[Contrast], lost: Settings | None) -> int:
    """The place of the one that a player is least likely to have foreseen."""

    def interest(one: Contrast) -> tuple[bool, ...]:
        part, fork = one.part, one.other.fork_after(one.other.result.last.episode)
        if one.other.result.passed:
            return ()
        if not part:  # Only a part that the failed try lacked says more than that try itself.
            return False, True, True
        route = one.detour.route if one.detour else None
        world, last = one.won.result.level.world, one.won.result.best_route.cells
        at_the_detour = route and part.covered & {
            world.place(c) for c in route.cells if c not in last
        }
        at_the_part = bool(fork and world.place(fork.cell) in part.covered)
        return (
            bool(lost and part.is_missing_from(lost)),
            bool(one.fallback_from and at_the_detour),
            bool(part.retimed),
            bool(one.scared or one.spared or not (part.places or part.knob == "epsilon")),
            bool(one.search or (fork and not at_the_part)),
            bool(fork and not fork.other.barred),
        )

    return max(range(len(found)), key=lambda n: interest(found[n]))
