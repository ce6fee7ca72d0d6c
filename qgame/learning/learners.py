"""One record for each learner, and for each way of exploring.

Each has the function of the same name in `rules` or in `choosing`.
This file imports no NumPy, so that `qgame --help` is quick.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

FAINTEST_TRACE = 1e-4
LEAST_LIST = 256

# What a learner may remember besides its Q-table, as NumPy fields. A table has an entry for each
# state and action, and a list has room for as many, or for LEAST_LIST. A field named `q` starts at
# the agent's Q. A learner may keep one list, whose length is `progress.listed`.
TABLES: dict[str, dict[str, Any]] = {
    "halves": {"q": ("f8", 2)},
    "model": {"reward": "f8", "next_state": "u4", "known": "?"},
    "last_tried": {"step": "u8"},
    "met": {"already": "?"},
    "counts": {"taken": "u8"},
}
LISTS: dict[str, dict[str, Any]] = {
    "traces": {"state": "u4", "action": "u4", "trace": "f8"},
    "tried": {"state": "u4", "action": "u4"},
    "recent": {"state": "u4", "action": "u4", "reward": "f8"},
    # The discounted rewards from one first visit to the next, and the discount across them.
    "first_visits": {"state": "u4", "action": "u4", "rewards": "f8", "discount": "f8"},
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
    target: str = "r + γ max Q(s′,·)"  # What its update moves a Q-value toward.
    table: str = "Q"  # The one that its update changes.
    afterword: str = ""  # Shown under an update, with the fields of `text.updates.afterword`.
    knobs: tuple[str, ...] = ()  # The settings that only some learners read.
    memory: tuple[str, ...] = ()  # Names from TABLES and LISTS.
    bootstraps: bool = True  # Its target holds another Q-value.
    rolls_twice: bool = False  # It needs `second_whim`.
    on_policy: bool = False  # It learns the values of its own exploring, and not Q*.
    # The most updates that a step makes besides its own, given the settings and the longest path,
    # and the share of those that it usually makes.
    extra_updates: Callable[[Any, float], float] = lambda settings, longest: 0
    usual_share: float = 1.0
    since_format: int = 1

    @property
    def formula(self) -> str:
        return f"{self.table}(s,a) ← {self.table}(s,a) + α [{self.target} − {self.table}(s,a)]"


_LEARNERS = (
    Learner("q-learning", "Q-learning", "Learns from the best next move, whatever it then does."),
    Learner(
        "sarsa",
        "SARSA",
        "Learns from the next move that it really makes, so it allows for its own exploring.",
        target="r + γ Q(s′,a′)",
        afterword="a′ is the move that it will really take: {next_move}.",
        rolls_twice=True,
        on_policy=True,
    ),
    Learner(
        "expected-sarsa",
        "Expected SARSA",
        "Learns from the average next move, so it allows for its own exploring.",
        target="r + γ E[Q(s′,·)]",
        afterword="E is the average over the moves that it might choose.",
        on_policy=True,
    ),
    Learner(
        "double-q",
        "Double Q",
        "Keeps two tables: one picks the next move, the other values it.",
        target="r + γ Q₂(s′, best by Q₁)",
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
    Learner(
        "monte-carlo",
        "Monte Carlo",
        "Waits for the episode to end, then learns from what each move really led to.",
        target="G",
        afterword="G is the discounted sum of all the rewards that followed.",
        memory=("first_visits", "met"),
        bootstraps=False,
        on_policy=True,
        extra_updates=lambda settings, longest: 1,
        since_format=2,
    ),
    Learner(
        "n-step-sarsa",
        "n-step SARSA",
        "Waits n steps, then learns from their rewards and the move that follows.",
        target="r₁ + … + γⁿ⁻¹rₙ + γⁿ Q(sₙ,aₙ)",
        afterword="A move waits for n = {settings.n_steps} rewards, or for the episode to end.",
        knobs=("n_steps",),
        memory=("recent",),
        rolls_twice=True,
        on_policy=True,
        extra_updates=lambda settings, longest: settings.n_steps,
        since_format=2,
    ),
    Learner(
        "dyna-q-plus",
        "Dyna-Q+",
        "Replays with a bonus for moves that it has long left alone, so it goes back to check.",
        afterword="Then {settings.planning_steps} moves were replayed, each with a bonus of κ√τ.",
        knobs=("planning_steps", "kappa"),
        memory=("model", "tried", "last_tried"),
        extra_updates=lambda settings, longest: settings.planning_steps,
        since_format=2,
    ),
)
LEARNERS = {learner.name: learner for learner in _LEARNERS}
ALGORITHMS = {learner.name: learner.title for learner in _LEARNERS}


@dataclass(frozen=True)
class Exploration:
    name: str
    title: str
    note: str
    formula: str
    knobs: tuple[str, ...]
    memory: tuple[str, ...] = ()


_EXPLORATIONS = (
    Exploration(
        "epsilon",
        "ε-greedy",
        "Any move with probability ε, and otherwise the best.",
        "a = any move with chance ε, else argmax Q(s,·)",
        ("epsilon", "decay", "epsilon_min", "schedule"),
    ),
    Exploration(
        "softmax",
        "Softmax",
        "Better moves are likelier. A high temperature evens the odds.",
        "P(a) = exp(Q(s,a) / temperature) / their sum",
        ("temperature",),
    ),
    Exploration(
        "ucb",
        "UCB",
        "Takes the best move after a bonus for those that it has seldom tried.",
        "a = argmax Q(s,a) + c √(ln N(s) / N(s,a))",
        ("ucb_c",),
        memory=("counts",),
    ),
)
EXPLORATIONS = {way.name: way for way in _EXPLORATIONS}
# The settings that are picked by name, with the title of each name.
CHOICES = {"algorithm": ALGORITHMS, "exploration": {way.name: way.title for way in _EXPLORATIONS}}


def readers_of(key: str) -> tuple[str, list[str]] | None:
    """For a setting that is not always read: the setting that decides, and its values that do."""
    for chooser, records in (("algorithm", _LEARNERS), ("exploration", _EXPLORATIONS)):
        if readers := [record.name for record in records if key in record.knobs]:
            return chooser, readers
    return None
