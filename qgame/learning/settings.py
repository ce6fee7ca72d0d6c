"""How an agent learns: the keys of a file's [agent] table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields

from qgame.base.limits import InputError, brief, check_choice, check_fields, checked

ALGORITHMS = {
    "q-learning": "Q-learning",
    "sarsa": "SARSA",
    "expected-sarsa": "Expected SARSA",
    "double-q": "Double Q",
    "q-lambda": "Q(λ)",
    "dyna-q": "Dyna-Q",
}

MAX_SCHEDULE = 10_000
FAINTEST_TRACE = 1e-4

Schedule = tuple[tuple[int, float], ...]


@dataclass(frozen=True)
class Settings:
    algorithm: str = "q-learning"
    alpha: float = 0.5
    gamma: float = 0.95
    epsilon: float = 1.0
    decay: float = 0.997
    epsilon_min: float = 0.02
    initial_q: float = 0.0
    trace_decay: float = 0.9
    planning_steps: int = 10
    schedule: Schedule | None = None  # (episode, ε) pairs, in place of epsilon and its decay.

    def __post_init__(self) -> None:
        check_choice("algorithm", self.algorithm, ALGORITHMS)
        check_fields(self)
        if self.schedule is not None:
            object.__setattr__(self, "schedule", _checked_schedule(self.schedule))

    @property
    def updates_per_step(self) -> int:
        """Roughly, for sizing work."""
        if self.algorithm == "q-lambda":  # Exploring and endings cut most traces short.
            return int(max(10, min(1000, self.trace_life / 6)))
        return 1 + self.planning_steps * (self.algorithm == "dyna-q")

    @property
    def trace_life(self) -> float:
        """For Q(λ), the steps after which a trace is dropped."""
        fade = self.gamma * self.trace_decay
        return math.inf if fade == 1 else math.log(FAINTEST_TRACE, fade) if fade else 0.0


AGENT_KEYS = tuple(field.name for field in fields(Settings))


def _checked_schedule(pairs: object) -> Schedule:
    def is_list(value: object) -> bool:
        return isinstance(value, list | tuple)

    schedule: list[tuple[int, float]] = []
    try:
        if not isinstance(pairs, Sequence) or not is_list(pairs):
            raise InputError(f"expected a list of [episode, ε] pairs, not {brief(pairs)}")
        if len(pairs) > MAX_SCHEDULE:
            raise InputError(f"{len(pairs):,} pairs; the limit is {MAX_SCHEDULE:,}")
        for pair in pairs:
            if not is_list(pair) or len(pair) != 2:
                raise InputError(f"expected a pair [episode, ε], not {brief(pair)}")
            episode = int(checked("episodes", pair[0]))
            if schedule and episode <= schedule[-1][0]:
                raise InputError(f"episodes must rise, but {episode} follows {schedule[-1][0]}")
            schedule.append((episode, checked("epsilon", pair[1])))
    except InputError as error:
        raise InputError(f"schedule: {error}", "schedule") from None
    return tuple(schedule)
