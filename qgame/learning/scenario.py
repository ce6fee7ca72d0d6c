"""All that a file describes: a world, its agent's settings and, in a level, the challenge."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from qgame.base.declaring import format_of
from qgame.base.limits import (
    InputError,
    check_choice,
)
from qgame.learning.challenge import (
    MAX_LEVEL_STEPS,
    MAX_LEVEL_UPDATES,
    Challenge,
)
from qgame.learning.learners import LEARNERS
from qgame.learning.settings import AGENT_KEYS, KNOBS, SETTINGS, Settings
from qgame.learning.squad import Squad
from qgame.world.world import WORLD_KEYS, World


class OwnLearner(Protocol):
    """A player's class, which takes the place of the learner in the settings."""

    @property
    def name(self) -> str: ...

    def squad(self, *arguments: Any, **options: Any) -> Squad:
        """With the arguments of `Squad`."""

    def rest(self) -> None:
        """Until its next squad, keep no process waiting for one."""


@dataclass(frozen=True)
class Scenario:
    world: World
    settings: Settings = field(default_factory=Settings)
    challenge: Challenge | None = None
    name: str = ""
    about: str = ""  # A sentence or two, with the credit for a published layout.
    learner: OwnLearner | None = None  # Never read from a file, or written to one.

    def __post_init__(self) -> None:
        for settings in (self.settings, self.solved) if self.challenge else (self.settings,):
            for piece, places in settings.places.items():
                self.world.check_on_map(places, piece, piece)
        if self.challenge is not None:
            self._check_budget(self.challenge)

    @property
    def learner_title(self) -> str:
        return self.learner.name if self.learner else self.settings.learner.title

    def squad(self, size: int = 1, seed: int = 0, **options: Any) -> Squad:
        make = self.learner.squad if self.learner else Squad
        return make(self.world, self.settings, size, seed, **options)

    def check_knobs(self) -> None:
        """Refuse a level whose ε slider would do nothing."""
        knobs = self.challenge.knobs if self.challenge else ()
        if self.settings.schedule is not None and {"epsilon", "decay"} & set(knobs):
            raise InputError("the schedule in [agent] would override these knobs", "knobs")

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
            for key in challenge.knobs
            if key in KNOBS
        }
        top, longest = replace(start, **tops), min(self.world.max_steps, 4 * self.world.states)
        learners = LEARNERS.values() if "algorithm" in challenge.knobs else [top.learner]
        return 1 + max(int(learner.extra_updates(top, longest)) for learner in learners)

    @property
    def rules(self) -> Challenge:
        """The challenge, for code that needs a level."""
        if self.challenge is None:
            raise InputError("this is a world, not a level: it has no [challenge] table")
        return self.challenge

    @property
    def file_format(self) -> int:
        """The first format that can hold it."""
        tiles = [*self.world.tiles_in_use.values(), *dict(self.world.tiles).values()]
        knobs = self.challenge.knobs if self.challenge else ()
        return max(
            *(format_of(part) for part in (self.world, self.settings, self.challenge) if part),
            *(tile.traits.since_format for tile in tiles),
            *(SETTINGS[knob].since_format for knob in knobs),
            *(
                one.learner.since_format
                for one in (self.settings, self.solved if self.challenge else self.settings)
            ),
            2 if self.world.patrols else 1,
        )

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
