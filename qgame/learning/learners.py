"""One record for each learner. Its rule is the function of the same name in `rules`.

This file imports no NumPy, so that `qgame --help` is quick.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

FAINTEST_TRACE = 1e-4

# What a learner may remember besides its Q-table, as NumPy fields. A table has an entry for each
# state and action, and a list has room for as many. A field named `q` starts at the agent's Q.
TABLES: dict[str, dict[str, Any]] = {
    "halves": {"q": ("f8", 2)},
    "model": {"reward": "f8", "next_state": "u4", "known": "?"},
}
LISTS: dict[str, dict[str, Any]] = {
    "traces": {"state": "u4", "action": "u4", "trace": "f8"},
    "tried": {"state": "u4", "action": "u4"},
}


def trace_life(settings: Any) -> float:
    """The steps after which a trace is dropped."""
    fade = settings.gamma * settings.trace_decay
    return math.inf if fade == 1 else math.log(FAINTEST_TRACE, fade) if fade else 0.0


@dataclass(frozen=True)
class Learner:
    name: str
    title: str
    note: str
    future: str = "max Q(s′,·)"  # What its update takes the next state to be worth.
    table: str = "Q"  # The one that its update changes.
    afterword: str = ""  # Shown under an update, with the fields of `text.updates.afterword`.
    knobs: tuple[str, ...] = ()  # The settings that only some learners read.
    memory: tuple[str, ...] = ()  # Names from TABLES and LISTS.
    rolls_twice: bool = False  # It needs `second_whim`.
    on_policy: bool = False  # It learns the values of its own exploring, and not Q*.
    # The most updates that a step makes besides its own, given the settings and the longest path,
    # and the share of those that it usually makes.
    extra_updates: Callable[[Any, float], float] = lambda settings, longest: 0
    usual_share: float = 1.0

    @property
    def formula(self) -> str:
        return (
            f"{self.table}(s,a) ← {self.table}(s,a) + α [r + γ {self.future} − {self.table}(s,a)]"
        )


_LEARNERS = (
    Learner("q-learning", "Q-learning", "Learns from the best next move, whatever it then does."),
    Learner(
        "sarsa",
        "SARSA",
        "Learns from the next move that it really makes, so it allows for its own exploring.",
        future="Q(s′,a′)",
        afterword="a′ is the move that it will really take: {next_move}.",
        rolls_twice=True,
        on_policy=True,
    ),
    Learner(
        "expected-sarsa",
        "Expected SARSA",
        "Learns from the average next move, so it allows for its own exploring.",
        future="E[Q(s′,·)]",
        afterword="E is the average over its ε-greedy choices.",
        on_policy=True,
    ),
    Learner(
        "double-q",
        "Double Q",
        "Keeps two tables: one picks the next move, the other values it.",
        future="Q₂(s′, best by Q₁)",
        table="Q₁",
        afterword="A coin made Q₁ table {coin}, and Q₂ the other. Q is their mean.",
        memory=("halves",),
        rolls_twice=True,
    ),
    Learner(
        "q-lambda",
        "Q(λ)",
        "Passes each surprise back along the path, until a move that is not greedy.",
        afterword="Earlier moves that shared this change by their traces: {earlier}.",
        knobs=("trace_decay",),
        memory=("traces",),
        extra_updates=lambda settings, longest: min(trace_life(settings), longest),
        usual_share=1 / 6,  # Exploring and endings cut most traces short.
    ),
    Learner(
        "dyna-q",
        "Dyna-Q",
        "Replays remembered moves after each step. Slip misleads its memory.",
        afterword="Then {settings.planning_steps} remembered moves were replayed.",
        knobs=("planning_steps",),
        memory=("model", "tried"),
        extra_updates=lambda settings, longest: settings.planning_steps,
    ),
)
LEARNERS = {learner.name: learner for learner in _LEARNERS}
ALGORITHMS = {learner.name: learner.title for learner in _LEARNERS}


def learners_that_read(key: str) -> list[str]:
    """Empty for a setting that every learner reads."""
    return [name for name, learner in LEARNERS.items() if key in learner.knobs]
