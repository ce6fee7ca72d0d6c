"""A try as it is typed or handed in: settings laid over a level, which may break its rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from qgame.base.cancellable import Work
from qgame.learning.scenario import Scenario
from qgame.levels import fairness, judge
from qgame.levels.breaches import Breach, breaches


@dataclass(frozen=True, repr=False)
class Attempt:
    verdict: judge.Verdict
    breaches: tuple[Breach, ...] = ()

    @property
    def share(self) -> float:
        return self.verdict.share

    @property
    def stars(self) -> int:
        return 0 if self.breaches else self.verdict.stars

    @property
    def failures(self) -> dict[str, int]:
        """How many agents failed, by cause. One agent may fail for several."""
        return {
            "not_optimal": int((~self.verdict.optimal).sum()),
            "out_of_lives": int((~self.verdict.alive).sum()),
            "scored_too_little": int((~self.verdict.scored).sum()),
        }

    def __repr__(self) -> str:
        figures = {"stars": self.stars, "share": self.share} | self.failures
        return f"Attempt({', '.join(f'{key}={value}' for key, value in figures.items())})"


def attempt_with(
    level: Scenario,
    changes: Mapping[str, Any],
    agents: int = judge.SQUAD_SIZE,
    seed: int | None = None,
    work: Work | None = None,
) -> Attempt:
    """`changes` are keys of [world] and [agent]."""
    tried = level.changed(changes)
    broken = tuple(breaches(level, tried))
    settings = tried.settings if {"epsilon", "decay"} & set(changes) else fairness.starting(tried)
    return Attempt(judge.attempt(tried, settings, agents, seed, work), broken)
