"""Drawing a patrol's beat cell by cell, and turning it into a path that the world allows."""

import math
from collections.abc import Iterable
from dataclasses import replace

from qgame.base.limits import InputError
from qgame.world.world import MAX_PERIOD, Place, World


def touch(here: Place, there: Place) -> bool:
    """Whether they are one cell, or side by side."""
    return abs(here[0] - there[0]) + abs(here[1] - there[1]) <= 1


def is_loop(beat: list[Place]) -> bool:
    return len(beat) > 1 and beat[0] == beat[-1]


def extended(world: World, beat: list[Place], places: Iterable[Place]) -> list[Place]:
    """`beat`, drawn on through `places`. Walls and the start stop it; a step back undoes one."""
    beat = [*beat]
    for place in places:
        # A quick drag cuts corners, and a patrol does not.
        for step in [(beat[-1][0], place[1]), place] if beat else [place]:
            cell = world.cell(step)
            if beat[-2:-1] == [step]:
                beat.pop()
            elif cell == world.start or world.tile(cell).traits.solid or step in beat[1:]:
                continue
            elif not beat or (touch(beat[-1], step) and beat != [step] and not is_loop(beat)):
                beat.append(step)
    return beat


def with_patrol(world: World, beat: list[Place]) -> World:
    """It goes round a loop, and else there and back. It waits at its ends, if that is what it takes
    for all the patrols to repeat together in time."""
    out, back = (beat[:-1], []) if is_loop(beat) else (beat, beat[-2:0:-1])
    for wait in range(MAX_PERIOD):
        if math.lcm(world.period, len(out) + len(back) + wait) <= MAX_PERIOD:
            far = wait // 2 * (not is_loop(beat))
            path = (*out, *[out[-1]] * far, *back, *[out[0]] * (wait - far))
            return replace(world, patrols=(*world.patrols, path))
    raise InputError(f"A beat can be no longer: all patrols must repeat within {MAX_PERIOD} steps.")


def without_patrols(world: World, places: Iterable[Place]) -> World:
    """Without those that cross any of `places`."""
    crossed = set(places)
    return replace(world, patrols=tuple(path for path in world.patrols if crossed.isdisjoint(path)))
