"""Judging again the tries that a student hands in. They come from a file that anyone can edit."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any, NamedTuple

from qgame.base.cancellable import CancelledError, Work
from qgame.base.limits import InputError, brief
from qgame.learning.scenario import Scenario
from qgame.levels.attempts import attempt_with
from qgame.levels.breaches import Breach, breaches


@dataclass
class Marked:
    """One student at one level. `stars` and `share` are of the best try within the rules."""

    stars: int = 0
    share: float | None = None
    judged: int = 0
    unjudged: int = 0  # The work was stopped first.
    objections: list[str] = field(default_factory=list)  # One for each try that cannot be played.
    breaches: list[tuple[Breach, float]] = field(default_factory=list)  # With that try's share.


class Judged(NamedTuple):
    stars: int
    share: float
    breaches: tuple[Breach, ...]


def objection(level: Scenario, one: object) -> str:
    """Why this cannot be played at the level, or "" if it can."""
    if not isinstance(one, dict):
        return f"{brief(one)} is not a table of settings"
    try:
        level.changed(one)
    except InputError as error:
        return str(error)
    return ""


def offers(level: Scenario, one: dict[str, Any]) -> bool:
    """Whether a player of the level could make this try."""
    return not (objection(level, one) or breaches(level, level.changed(one)))


class Marker:
    """Remembers each verdict, since students often make the same try."""

    def __init__(self, levels: Sequence[Scenario]) -> None:
        self.levels = levels
        self._verdicts: dict[tuple[int, str], Judged | str] = {}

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
                elif verdict.breaches:
                    marked.breaches.append((verdict.breaches[0], verdict.share))
                else:
                    marked.judged += 1
                    marked.stars = max(marked.stars, verdict.stars)
                    marked.share = max(marked.share or 0.0, verdict.share)
        return marks

    def _verdict(self, number: int, one: Any, work: Work) -> Judged | str:
        """A text is an objection."""
        level = self.levels[number]
        if why := objection(level, one):
            return why
        key = number, repr(one)
        if key not in self._verdicts:
            try:
                result = attempt_with(level, one, work=work)
                self._verdicts[key] = Judged(result.stars, result.share, result.breaches)
            except InputError as error:
                self._verdicts[key] = str(error)
        return self._verdicts[key]
