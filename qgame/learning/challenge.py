"""What makes a world a level: the keys of a file's [challenge] table."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from qgame.base.declaring import check_fields, setting
from qgame.base.limits import (
    COUNTS,
    Choice,
    InputError,
    Limit,
    Shaped,
    brief,
    check_choice,
    checked,
)
from qgame.learning.settings import AGENT_KEYS, FADING_KEYS, PIECES

EPSILON_KNOBS = ("epsilon", "decay", "schedule")
WAIVABLE = ("zero", "one", "recipes")
WARM_UPS = ("fog", "next-light")
BESTS = ("pieces", "light", "falls", "learned")  # What a win can be bettered in.
MAX_KNOBS = 3
# A level may come from a stranger, so the work that it can ask for is bounded.
MAX_LEVEL_EPISODES = 5_000
MAX_LEVEL_STEPS = 2_000_000
MAX_LEVEL_UPDATES = 50_000_000


def _counts(names: tuple[str, ...], value: object) -> tuple[tuple[str, int], ...]:
    if not isinstance(value, dict | tuple):
        raise InputError(f"expected a table, such as {{ {names[0]} = 6 }}, not {brief(value)}")
    count = Limit(0, 10**9, "how many", whole=True)
    return tuple(
        (check_choice("key", name, names), int(count.checked(name, most)))
        for name, most in dict(value).items()
    )


@dataclass(frozen=True)
class Challenge:
    episodes: int
    knobs: tuple[str, ...]
    lives: int | None = setting(
        None, Limit(1, 10**12, "an agent fails at this many falls", whole=True)
    )
    min_return: float | None = setting(None, Limit(-1e15, 1e15, "least total reward that passes"))
    judge_gamma: float = setting(0.95, Limit(0, 1, "discount at which policies are judged"))
    tolerance: float | None = setting(None, Limit(0, 1e6, "how far below the best is optimal"))
    episodes_per_second: float = setting(10.0, Limit(0.5, 200, "pace of a live level"))
    seed: int = setting(0, COUNTS["seed"])
    brief: str = ""
    hints: tuple[str, ...] = ()
    lesson: str = ""
    waive: str | None = None  # What may win, as the level's lesson: an end of ε, or a recipe.
    solution: tuple[tuple[str, Any], ...] = ()
    stock: tuple[tuple[str, int], ...] = setting(
        (),
        Shaped(partial(_counts, PIECES), "how many of each piece; a piece left out has no limit"),
        since_format=2,
    )
    par: tuple[tuple[str, int], ...] = setting(
        (), Shaped(partial(_counts, BESTS), "the least that a search won with"), since_format=2
    )
    warm_up: str | None = setting(
        None, Choice(WARM_UPS, "a short game on the same map, before the level"), since_format=2
    )

    def __post_init__(self) -> None:
        check_fields(self)
        object.__setattr__(self, "episodes", checked("episodes", self.episodes))
        if not 1 <= self.episodes <= MAX_LEVEL_EPISODES:
            raise InputError(
                f"a level has from 1 to {MAX_LEVEL_EPISODES:,} episodes, not {self.episodes:,}",
                "episodes",
            )
        for knob in self.knobs:
            check_choice("knob", knob, AGENT_KEYS, "knobs")
        if not 1 <= len(self.knobs) <= MAX_KNOBS or len(set(self.knobs)) < len(self.knobs):
            raise InputError(f"knobs must name from 1 to {MAX_KNOBS} different settings", "knobs")
        if self.steered and set(FADING_KEYS) & set(self.knobs):
            raise InputError("a schedule replaces ε and its decay; choose one kind", "knobs")
        if self.waive is not None:
            check_choice("waive", self.waive, WAIVABLE)
        for key, _ in self.solution:
            if key not in self.knobs:
                raise InputError(f"the solution sets {key}, which is not among the knobs", key)
        for piece, _ in self.stock:
            if piece not in self.knobs:
                raise InputError(f"the stock has {piece}, which is not among the knobs", "stock")

    @property
    def steered(self) -> bool:
        return "schedule" in self.knobs

    @property
    def pieces(self) -> tuple[str, ...]:
        """The knobs that put ε on the map."""
        return tuple(knob for knob in self.knobs if knob in PIECES)

    @property
    def light(self) -> int:
        """The episodes for which the lantern may burn."""
        return dict(self.stock).get("lantern", self.episodes)

    @property
    def live(self) -> bool:
        """Whether the player acts while the squad trains."""
        return self.steered or "lantern" in self.knobs

    @property
    def about_epsilon(self) -> bool:
        return any(knob in EPSILON_KNOBS for knob in self.knobs)
