"""What counts as valid input. The kernel checks no bounds, so everything passes through here."""

import difflib
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from numbers import Real
from typing import Any, Protocol

MAX_SIDE = 128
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


class Allowed(Protocol):
    """The values that a setting takes."""

    @property
    def meaning(self) -> str: ...

    def checked(self, key: str, value: object) -> Any:
        """`value` in its normal form, or else an InputError about `key`."""


@dataclass(frozen=True)
class Limit:
    low: float
    high: float
    meaning: str
    whole: bool = False

    def checked(self, key: str, value: object) -> float:
        if isinstance(value, bool) or not isinstance(value, int | float | Real):
            hint = ""
            if isinstance(value, str):
                comma = "a number holds no comma" if self.whole else "use a decimal point"
                hint = f"; {comma}" if "," in value else "; leave out any quotes"
            raise InputError(f"{key} must be a number, not {brief(value)}{hint}", key)
        number: float = value  # type: ignore[assignment]
        if not self.low <= number <= self.high:
            low, high = (f"{end:,}" if self.whole else f"{end:g}" for end in (self.low, self.high))
            raise InputError(f"{key} must be from {low} to {high}, not {brief(number)}", key)
        if self.whole and number != math.floor(number):
            raise InputError(f"{key} must be a whole number, not {number}", key)
        return int(number) if self.whole else float(number)


@dataclass(frozen=True)
class Choice:
    choices: tuple[str, ...]
    meaning: str

    def checked(self, key: str, value: object) -> str:
        return check_choice(key, value, self.choices)


@dataclass(frozen=True)
class Shaped:
    """Anything else, such as a list. `example` is how a flag spells it."""

    read: Callable[[object], Any]
    meaning: str
    example: str = ""

    def checked(self, key: str, value: object) -> Any:
        try:
            return self.read(value)
        except InputError as error:
            raise InputError(f"{key}: {error}", key) from None


# The numbers that size a run, and belong to no file.
COUNTS = {
    "episodes": Limit(0, 10**12, "episodes to train for", whole=True),
    "episode": Limit(0, 10**12, "take the doors as they stand in this episode", whole=True),
    "agents": Limit(1, 10**7, "independent agents to train", whole=True),
    "points": Limit(2, 501, "points along each axis", whole=True),
    "threads": Limit(1, 1024, "threads to train on", whole=True),
    "seed": Limit(0, 2**64 - 1, "seed of the random numbers", whole=True),
}
_COORDINATE = Limit(0, MAX_SIDE - 1, "a row or a column, from 0", whole=True)


def checked(key: str, value: object) -> int:
    return int(COUNTS[key].checked(key, value))


def items_of(value: object, what: str, most: int, least: int = 0) -> list[Any]:
    """The items of a list, a tuple or an array."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if not isinstance(value, list | tuple) or len(value) < least or least == most < len(value):
        raise InputError(f"expected {what}, not {brief(value)}")
    if len(value) > most:
        raise InputError(f"{len(value):,} entries; the limit is {most:,}")
    return list(value)


def place_of(value: object) -> tuple[int, int]:
    row, column = items_of(value, "a cell, as [row, column]", 2, 2)
    return int(_COORDINATE.checked("row", row)), int(_COORDINATE.checked("column", column))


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
