"""Why a try won: the other tries that are worth holding against it."""

from dataclasses import replace
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from qgame.base.cancellable import Work
from qgame.learning.settings import Settings
from qgame.levels import judge
from qgame.levels.contrast import Contrast
from qgame.levels.debrief import Cause, Debrief
from qgame.levels.parts import Part, joined, lengthened, parts_of, retimings, without
from qgame.levels.winner import Winner

MOST_RETIMED = 2


def contrasts(
    won: Debrief, lost: Settings | None, work: Work, tempting: Settings | None = None
) -> list[Contrast]:
    """The most telling, then the other parts by their effects, mistimed light and a `lost` try.

    A `tempting` try comes before them all, unless the `lost` one failed in the same way.
    """
    if not won.course:
        raise ValueError("Only a try that passed can be taken apart.")
    level, parts = won.level, parts_of(won.level, won.settings)
    winner, done = Winner(won, won.course, work.part()), count(1)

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
            fewer = leaving_out(part.thinned())
            ordered += [fewer] * (not fewer.other.result.passed)
    needed = [part for part, one in found.items() if not one.other.result.passed]

    for part in needed if level.world.pairs else ():  # Would more sparks throw some on with none?
        if longer := lengthened(level, won.settings, part, won.course.route):
            more = leaving_out(longer)
            ordered += [more] * bool(more.spared and more.strange_keys == 0)

    def verdict_on(part: Part) -> judge.Verdict:
        return judge.attempt(level, without(level, won.settings, part), work=work.part())

    def spoils(part: Part) -> bool:
        """Light that nobody comes to is only left out once more."""
        verdict, dark = verdict_on(part), found[part.whole].other.result.verdict
        if verdict.share >= judge.ONE_STAR or np.array_equal(verdict.earned, dark.earned):
            return False
        return not part.only_cut or verdict_on(part.only_cut).stars == judge.PASS

    retimed = (other for part in needed for other in retimings(level, won.settings, part))
    spoilers = filter(spoils, retimed)
    ordered += map(leaving_out, islice(spoilers, MOST_RETIMED))
    is_new = all(lost != one.other.result.settings for one in ordered)
    ordered += [winner.against(lost, None)] if lost and is_new else []
    first = max(ordered, key=lambda one: _interest(one, lost), default=None)
    ordered.sort(key=lambda one: one is not first)
    if not tempting or tempting == lost:
        return ordered
    twist = replace(winner.against(tempting, None), tempting=True)
    seen = (one for one in ordered if one.other.result.settings == lost)
    return ordered if any(_fails_alike(one, twist) for one in seen) else [twist, *ordered]


def _fails_alike(one: Contrast, other: Contrast) -> bool:
    ours, theirs = ([found.cause for found in c.other.result.findings[:1]] for c in (one, other))
    return ours == theirs and one.crux == other.crux


class _Interest(NamedTuple):
    """What makes a contrast telling. Each field outranks all those below it together."""

    surprising: bool = False
    missing_from_lost: bool = False
    door_met_searching: bool = False
    sparks_give_chances: bool = False
    at_the_detour: bool = False
    mistimed: bool = False
    indirect: bool = False
    only_scares: bool = False
    scares_off_a_route: bool = False
    clear: bool = False
    acts_from_afar: bool = False
    light_or_danger: bool = False
    open_fork: bool = False
    loses: bool = False


# These are fixed places in that order. A striking contrast goes before any that lacks one of the
# first three fields, and a little higher if it is with a whole try.
_STRIKING = _Interest(surprising=True, missing_from_lost=True, door_met_searching=True)
_STRIKING_TRY = _STRIKING._replace(sparks_give_chances=True)
# The player has seen their own lost try, so it goes before only the dullest.
_SEEN = _Interest(light_or_danger=True, open_fork=True, loses=True)


def _interest(one: Contrast, lost: Settings | None) -> _Interest:
    """Highest for a plain difference that a player is least likely to have foreseen."""
    part, other = one.part, one.other.result
    if other.passed:
        return _Interest()
    plain = other.verdict.share < judge.ONE_STAR
    if plain and _is_striking(one):
        return _STRIKING if part else _STRIKING_TRY
    if not part:
        return _SEEN._replace(clear=plain)
    fork = one.other.fork_after(other.last.episode)
    afar = fork and part.places and other.level.world.place(fork.cell) not in part.covered
    slider = not (part.places or part.knob == "epsilon")
    varied = part.kept or part.added or (part.retimed and one.strange_keys and one.spared)
    return _Interest(
        surprising=bool(varied or (plain and (one.other.brink or one.leads_to_the_light))),
        missing_from_lost=bool(lost and part.is_missing_from(lost)),
        door_met_searching=bool(lost and one.door_met_searching),
        sparks_give_chances=one.has_more_chances and part.knob == "sparks",
        at_the_detour=bool(one.fallback_from and one.is_at_the_detour),
        mistimed=bool(part.retimed and not other.settings.learner.on_policy),
        indirect=bool(one.scared or one.spared or slider),
        only_scares=bool(one.scared and not one.missed),
        scares_off_a_route=bool(one.scared and other.findings[0].cause == Cause.WORSE_ROUTE),
        clear=plain or one.has_more_chances,
        acts_from_afar=bool(one.search or afar),
        light_or_danger=bool(part.stays or one.other.danger),
        open_fork=bool(fork and not fork.other.barred),
        loses=True,
    )


def _is_striking(one: Contrast) -> bool:
    danger, brink = one.other.danger, one.other.brink
    habit = one.pad_pointing_back is not None or (danger and danger.leap)
    blown = brink and brink.blown
    return bool(blown or one.bypass or one.stale_road or one.was_too_warm or habit)
