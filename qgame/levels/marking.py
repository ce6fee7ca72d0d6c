"""Judging again the tries that a student hands in. They come from a file that anyone can edit."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from qgame.base.cancellable import CancelledError, Work
from qgame.base.limits import InputError, brief
from qgame.learning.scenario import Scenario
from qgame.learning.settings import KNOBS
from qgame.levels.attempts import attempt_with
from qgame.levels.breaches import breaches


@dataclass
class Marked:
    """One student at one level. `stars` and `share` are of the best try that was judged."""

    stars: int = 0
    share: float | None = None
    judged: int = 0
    unjudged: int = 0  # The work was stopped first.
    objections: list[str] = field(default_factory=list)  # One for each try that earns nothing.


def objection(level: Scenario, one: object) -> str:
    """Why this is not a try that the level offers, or "" if it is."""
    if not isinstance(one, dict):
        return f"{brief(one)} is not a table of settings"
    for key in one:
        if key not in level.rules.knobs:
            return f"{brief(key)} is not among the knobs"
    try:
        tried = level.changed(one)
    except InputError as error:
        return str(error)
    for breach in breaches(level, tried):
        return f"it uses {breach.used:,} of {breach.key}, and the stock is {breach.stock}"
    for key in one:
        value, knob = getattr(tried.settings, key), KNOBS.get(key)
        if knob and value != getattr(level.settings, key) and not knob.low <= value <= knob.high:
            return f"{key} is {value:g}, and its slider goes from {knob.low:g} to {knob.high:g}"
    return ""


class Marker:
    """Remembers each verdict, since students often make the same try."""

    def __init__(self, levels: Sequence[Scenario]) -> None:
        self.levels = levels
        self._verdicts: dict[tuple[int, str], tuple[int, float] | str] = {}

    def mark(self, tries: Sequence[Sequence[Any]], work: Work) -> list[Marked]:
        """`tries` is by level. If the work is cancelled, what has been judged so far stands.

        Every level's first try is judged before any second, and a hand-in has its best first.
        """
        marks = [Marked(unjudged=len(own)) for own in tries]
        by_level = ([(number, one) for one in own] for number, own in enumerate(tries))
        queue = [task for rank in zip_longest(*by_level) for task in rank if task]
        with suppress(CancelledError):
            verdicts = work.map(lambda task: self._verdict(task[0], task[1], work.part()), queue)
            for (number, _), verdict in zip(queue, verdicts, strict=True):
                marked = marks[number]
                marked.unjudged -= 1
                if isinstance(verdict, str):
                    marked.objections.append(verdict)
                else:
                    marked.judged += 1
                    marked.stars, marked.share = max((marked.stars, marked.share or 0.0), verdict)
        return marks

    def _verdict(self, number: int, one: Any, work: Work) -> tuple[int, float] | str:
        """Stars and share, or an objection."""
        level = self.levels[number]
        if why := objection(level, one):
            return why
        key = number, repr(one)
        if key not in self._verdicts:
            try:
                result = attempt_with(level, one, work=work)
                self._verdicts[key] = result.stars, result.share
            except InputError as error:
                self._verdicts[key] = str(error)
        return self._verdicts[key]
