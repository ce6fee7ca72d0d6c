"""How a level goes along the whole travel of a knob."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from qgame.base.cancellable import Work
from qgame.learning.learners import CHOICES
from qgame.learning.scenario import Scenario
from qgame.learning.settings import KNOBS, Settings
from qgame.levels.judge import THREE_STARS, attempt

CURVE_POINTS = 51


@dataclass(frozen=True)
class Curve:
    """The share that succeeds at each value of one knob, with the rest as in the solution.

    For a schedule the knob is the episode of its last change.
    """

    knob: str
    values: tuple[Any, ...]
    shares: tuple[float, ...]

    @property
    def window(self) -> float:
        """The share of the knob's travel that earns three stars."""
        return sum(one >= THREE_STARS for one in self.shares) / len(self.shares)


def shares(level: Scenario, tries: Sequence[Settings], work: Work) -> list[float]:
    def judged(settings: Settings) -> float:
        return attempt(level, settings, work=work.part()).share

    return list(work.map(judged, tries))


def success_curve(level: Scenario, knob: str, around: Settings, work: Work) -> Curve:
    values: list[Any]
    tries: list[Any]
    if knob in CHOICES:
        values = tries = list(CHOICES[knob])
    elif knob == "schedule":
        *before, (_, last) = around.schedule or ((0, 0.0),)
        earliest = before[-1][0] + 1 if before else 0
        span = max(0, level.rules.episodes - earliest)
        values = sorted({earliest + span * n // (CURVE_POINTS - 1) for n in range(CURVE_POINTS)})
        tries = [(*before, (episode, last)) for episode in values]
    else:
        values = tries = slider_values(knob)
    found = shares(level, [around.with_value(knob, value) for value in tries], work)
    return Curve(knob, tuple(values), tuple(found))


def slider_values(knob: str, points: int = CURVE_POINTS) -> list[float]:
    return [KNOBS[knob].value(n / (points - 1)) for n in range(points)]


def knob_tries(level: Scenario, around: Settings) -> Iterator[Settings]:
    """Each of the level's sliders along its travel, and each learner, one knob at a time."""
    for knob in level.rules.knobs:
        values: list[Any] = slider_values(knob) if knob in KNOBS else []
        for value in CHOICES.get(knob, values):
            yield around.with_value(knob, value)
