"""All that a file describes: a world, its agent's settings and, in a level, the challenge."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from qgame.base.limits import InputError, check_choice, check_fields
from qgame.learning.knobs import KNOBS
from qgame.learning.settings import AGENT_KEYS, Settings
from qgame.world.world import WORLD_KEYS, World

EPSILON_KNOBS = ("epsilon", "decay", "schedule")
WAIVABLE = ("zero", "one")
MAX_KNOBS = 3
# A level may come from a stranger, so the work that it can ask for is bounded.
MAX_LEVEL_EPISODES = 5_000
MAX_LEVEL_STEPS = 2_000_000
MAX_LEVEL_UPDATES = 50_000_000


@dataclass(frozen=True)
class Challenge:
    episodes: int
    knobs: tuple[str, ...]
    lives: int | None = None
    min_return: float | None = None
    judge_gamma: float = 0.95
    tolerance: float | None = None
    episodes_per_second: float = 10.0
    seed: int = 0
    brief: str = ""
    hints: tuple[str, ...] = ()
    lesson: str = ""
    waive: str | None = None  # The end of ε, "zero" or "one", that may win as the level's lesson.
    solution: tuple[tuple[str, Any], ...] = ()

    def __post_init__(self) -> None:
        check_fields(self)
        if not 1 <= self.episodes <= MAX_LEVEL_EPISODES:
            raise InputError(
                f"a level has from 1 to {MAX_LEVEL_EPISODES:,} episodes, not {self.episodes:,}",
                "episodes",
            )
        for knob in self.knobs:
            check_choice("knob", knob, AGENT_KEYS, "knobs")
        if not 1 <= len(self.knobs) <= MAX_KNOBS or len(set(self.knobs)) < len(self.knobs):
            raise InputError(f"knobs must name from 1 to {MAX_KNOBS} different settings", "knobs")
        if self.steered and {"epsilon", "decay", "epsilon_min"} & set(self.knobs):
            raise InputError("a schedule replaces ε and its decay; choose one kind", "knobs")
        if self.waive is not None:
            check_choice("waive", self.waive, WAIVABLE)
        for key, _ in self.solution:
            if key not in self.knobs:
                raise InputError(f"the solution sets {key}, which is not among the knobs", key)

    @property
    def steered(self) -> bool:
        return "schedule" in self.knobs

    @property
    def about_epsilon(self) -> bool:
        return any(knob in EPSILON_KNOBS for knob in self.knobs)


@dataclass(frozen=True)
class Scenario:
    world: World
    settings: Settings = field(default_factory=Settings)
    challenge: Challenge | None = None
    name: str = ""
    about: str = ""  # A sentence or two, with the credit for a published layout.

    def __post_init__(self) -> None:
        if self.challenge is not None:
            self._check_budget(self.challenge)

    def _check_budget(self, challenge: Challenge) -> None:
        steps = challenge.episodes * self.world.max_steps
        if steps > MAX_LEVEL_STEPS:
            raise InputError(
                f"episodes × max_steps is {steps:,}; the limit for a level is {MAX_LEVEL_STEPS:,}",
                "episodes",
            )
        cost = max(self._dearest_step(start, challenge) for start in (self.settings, self.solved))
        if steps * cost > MAX_LEVEL_UPDATES:
            raise InputError(
                f"episodes × max_steps × {cost:,} updates a step, the most that the settings and "
                f"knobs allow, is {steps * cost:,}; the limit for a level is {MAX_LEVEL_UPDATES:,}",
                "episodes",
            )

    def _dearest_step(self, start: Settings, challenge: Challenge) -> int:
        """The most Q-values that one step can update, however the player sets the knobs."""
        tops: dict[str, Any] = {
            key: max(getattr(start, key), KNOBS[key].high)
            for key in ("gamma", "trace_decay", "planning_steps")
            if key in challenge.knobs
        }
        top = replace(start, **tops)
        traces = min(top.trace_life, self.world.max_steps, 4 * self.world.size)
        extra = {"q-lambda": int(traces), "dyna-q": top.planning_steps}
        if "algorithm" in challenge.knobs:
            return 1 + max(extra.values())
        return 1 + extra.get(top.algorithm, 0)

    @property
    def rules(self) -> Challenge:
        """The challenge, for code that needs a level."""
        if self.challenge is None:
            raise InputError("this is a world, not a level: it has no [challenge] table")
        return self.challenge

    @property
    def judge_gamma(self) -> float:
        """The γ at which a policy counts as optimal: in a level, not the player's."""
        return self.challenge.judge_gamma if self.challenge else self.settings.gamma

    @property
    def tolerance(self) -> float | None:
        return self.challenge.tolerance if self.challenge else None

    @property
    def solved(self) -> Settings:
        """A level's settings with its stored solution applied."""
        return replace(self.settings, **dict(self.rules.solution))

    def changed(self, values: Mapping[str, Any]) -> "Scenario":
        """A copy with these keys of [world] and [agent] set."""
        for key in values:
            check_choice("setting", key, WORLD_KEYS + AGENT_KEYS, key)
        physics = {key: value for key, value in values.items() if key in WORLD_KEYS}
        learning = {key: value for key, value in values.items() if key in AGENT_KEYS}
        if {"epsilon", "decay"} & set(learning):
            learning.setdefault("schedule", None)  # Or it would silently win.
        world = replace(self.world, **physics) if physics else self.world
        return replace(self, world=world, settings=replace(self.settings, **learning))

    def as_world(self) -> "Scenario":
        return replace(self, challenge=None)
