"""How much a live level's solution can be mistimed, and still win."""

from bisect import bisect_left
from dataclasses import replace
from math import ceil
from typing import Any

from qgame.base.cancellable import Work
from qgame.learning.scenario import Scenario
from qgame.levels import careless
from qgame.levels.judge import THREE_STARS
from qgame.levels.screening import reaches

SHIFT_SECONDS, LONGEST_SHIFT = 0.25, 2.0


def acting_window(level: Scenario, work: Work) -> float:
    """Seconds within which the most delicate change of the solution still earns three stars.

    Each change of the throttle or the lantern is moved alone, earlier and later, up to
    LONGEST_SHIFT either way. One at episode 0 is left: it can be made during the countdown.
    """
    solved, rules, pace = level.solved, level.rules, level.rules.episodes_per_second
    timed: dict[str, Any] = {
        key: getattr(solved, key) or () for key in ("schedule", "lantern") if key in rules.knobs
    }
    stride = max(1, round(SHIFT_SECONDS * pace))

    def slack(move: tuple[str, int, int]) -> int:
        key, index, way = move
        before, (episode, *what), after = (
            timed[key][:index],
            timed[key][index],
            timed[key][index + 1 :],
        )
        low, high = before[-1][0] if before else -1, after[0][0] if after else rules.episodes
        shifts = range(stride, ceil(LONGEST_SHIFT * pace) + stride, stride)

        def loses(at: int) -> bool:
            moved = solved.with_value(key, (*before, (at, *what), *after))
            if key == "lantern":
                moved = replace(moved, lantern=careless.drained(level, moved.lantern))
            return not reaches(level, moved, THREE_STARS, work)

        times = [at for shift in shifts if low < (at := episode + way * shift) < high]
        if times and loses(times[-1]):
            return stride * bisect_left(times[:-1], True, key=loses)
        return stride * len(times)

    moves = [
        (key, n, way)
        for key, changes in timed.items()
        for n, (episode, *_) in enumerate(changes)
        if 0 < episode < rules.episodes
        for way in (-1, 1)
    ]
    slacks = list(work.map(slack, moves))
    longest = 2 * LONGEST_SHIFT * pace
    return min(map(sum, zip(slacks[::2], slacks[1::2], strict=True)), default=longest) / pace
