"""Going back to a try that was stored."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from qgame.base.limits import InputError
from qgame.learning.scenario import Scenario
from qgame.learning.settings import Settings
from qgame.levels import fairness
from qgame.levels.breaches import breaches
from qgame.levels.placing import Plan


class RecallingPlan(Plan):
    def restore(self, knobs: Mapping[str, Any]) -> None:
        """Undo brings back the pieces that were there."""
        self.settings = Plan(self._level, knobs).settings
        self._change({piece: getattr(self.settings, piece) for piece in self.tools}, merge=False)


def as_played(level: Scenario, knobs: Mapping[str, Any]) -> Settings | None:
    """None if the level has changed since, and no longer allows the try."""
    with suppress(InputError):
        tried = replace(level, settings=replace(level.settings, **knobs))
        if not (knobs and breaches(level, tried)):
            return fairness.starting(tried)
    return None
