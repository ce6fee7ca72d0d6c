"""What counts as valid input. The kernel checks no bounds, so everything passes through here."""

import difflib
import math
from collections.abc import Iterable
from dataclasses import dataclass, fields
from numbers import Real
from typing import Any

MAX_SIDE = 128
MAX_DOOR_CHANGES = 32
MAX_MEMORY = 1 << 30


class InputError(ValueError):
    """Input that cannot be used. `key`, or `row` of the map, lets a reader name the place."""

    def __init__(self, message: str, key: str | None = None, row: int | None = None) -> None:
        super().__init__(message)
        self.key = key
        self.row = row
        self.line: int | None = None

    def at(self, line: int | None) -> "InputError":
        self.line = line
        return self


@dataclass(frozen=True)
class Limit:
    low: float
    high: float
    meaning: str
    whole: bool = False


LIMITS = {
    "step_reward": Limit(-1e6, 1e6, "what a move onto floor pays"),
    "slip": Limit(0, 1, "chance that a move goes sideways"),
    "max_steps": Limit(1, 10**7, "steps after which an episode is cut", whole=True),
    "alpha": Limit(0, 1, "learning rate α"),
    "gamma": Limit(0, 1, "discount γ"),
    "epsilon": Limit(0, 1, "exploration ε in the first episode"),
    "decay": Limit(0, 1, "factor applied to ε after each episode; 1 for none"),
    "epsilon_min": Limit(0, 1, "where the decay stops"),
    "initial_q": Limit(-1e300, 1e300, "every Q-value before learning"),
    "trace_decay": Limit(0, 1, "λ, for q-lambda"),
    "planning_steps": Limit(0, 1000, "replays after each real step, for dyna-q", whole=True),
    "reward": Limit(-1e6, 1e6, "what entering the tile pays"),
    "opens_at": Limit(0, 10**12, "first episode in which the door is open", whole=True),
    "closes_at": Limit(0, 10**12, "first episode in which the door is shut again", whole=True),
    "episodes": Limit(0, 10**12, "episodes to train for", whole=True),
    "agents": Limit(1, 10**7, "independent agents to train", whole=True),
    "points": Limit(2, 501, "points along each axis", whole=True),
    "threads": Limit(1, 1024, "threads to train on", whole=True),
    "seed": Limit(0, 2**64 - 1, "seed of the random numbers", whole=True),
    "lives": Limit(1, 10**12, "an agent fails at this many falls", whole=True),
    "min_return": Limit(-1e15, 1e15, "least total reward that passes"),
    "judge_gamma": Limit(0, 1, "discount at which policies are judged"),
    "tolerance": Limit(0, 1e6, "how far below the best a policy may be"),
    "episodes_per_second": Limit(0.5, 200, "pace of a steered level"),
}


def checked(key: str, value: object) -> float:
    """`value` as the int or float that `key` takes, if it is in range."""
    limit = LIMITS[key]
    if isinstance(value, bool) or not isinstance(value, Real):
        hint = ""
        if isinstance(value, str):
            hint = "; use a decimal point" if "," in value else "; leave out any quotes"
        raise InputError(f"{key} must be a number, not {brief(value)}{hint}", key)
    number: float = value  # type: ignore[assignment]
    if not limit.low <= number <= limit.high:
        low, high = (f"{end:,}" if limit.whole else f"{end:g}" for end in (limit.low, limit.high))
        raise InputError(f"{key} must be from {low} to {high}, not {brief(number)}", key)
    if limit.whole and number != math.floor(number):
        raise InputError(f"{key} must be a whole number, not {number}", key)
    return int(number) if limit.whole else float(number)


def check_fields(record: Any) -> None:
    """Check and normalise each field of a frozen dataclass that has a limit."""
    for field in fields(record):
        key, value = field.name, getattr(record, field.name)
        if key in LIMITS and not (value is None and field.default is None):
            object.__setattr__(record, key, checked(key, value))


def check_choice(what: str, value: object, choices: Iterable[str], key: str | None = None) -> str:
    choices = list(choices)
    if isinstance(value, str) and value in choices:
        return value
    near = difflib.get_close_matches(brief(value).strip("'").lower(), choices, n=1)
    advice = f"did you mean '{near[0]}'?" if near else "choose from " + ", ".join(choices)
    raise InputError(f"unknown {what} {brief(value)}; {advice}", key or what)


def check_memory(what: str, size: float) -> None:
    if size > MAX_MEMORY:
        raise InputError(
            f"{what} would need {size / 2**30:,.1f} GB of memory; "
            f"the limit is {MAX_MEMORY >> 30} GB"
        )


def brief(value: object) -> str:
    """A value as a message quotes it, however long it is."""
    try:
        text = repr(value) if isinstance(value, str) else str(value)
    except (RecursionError, ValueError):  # Python will not print thousands of digits or levels.
        return "something so long"
    return text if len(text) <= 40 else text[:37] + "..."
