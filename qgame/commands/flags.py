"""Reading the value of a flag, as people really type it."""

import argparse
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from qgame.base.limits import Allowed, Choice, InputError, Limit, Shaped, brief

_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(?:([,.'’ ])\d{3})(?:\1\d{3})*")
SMALLEST, LARGEST = (1024, 560), (7680, 4320)


def argument(read: Callable[[str], Any]) -> Callable[[str], Any]:
    """`read` as the `type` of an argument."""

    def convert(text: str) -> Any:
        try:
            return read(text)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return convert


def value(key: str, allowed: Allowed, text: str) -> Any:
    if isinstance(allowed, Limit):
        return allowed.checked(key, _number(text, allowed.whole))
    if isinstance(allowed, Shaped):
        return allowed.checked(key, _entries(text, allowed.example))
    return allowed.checked(key, text)


def placeholder(allowed: Allowed) -> str:
    if isinstance(allowed, Limit):
        return "N" if allowed.whole else "X"
    return allowed.example if isinstance(allowed, Shaped) else "NAME"


def meaning(allowed: Allowed) -> str:
    return ", ".join(allowed.choices) if isinstance(allowed, Choice) else allowed.meaning


def _number(text: str, whole: bool) -> float:
    text = text.strip().replace("−", "-")
    if grouped := _GROUPED.fullmatch(text):
        digits, dotted = text.replace(grouped[1], ""), text.replace(",", ".")
        if whole and text.count(".") != 1:
            return int(digits)
        if whole or (grouped[1] == "," and text.count(",") == 1):
            raise InputError(f"{brief(text)} could be {digits} or {float(dotted):g}; write which")
    try:
        return int(text) if text.isdecimal() else float(text)
    except ValueError:
        hint = ("; leave out the comma" if whole else "; use a decimal point") * ("," in text)
        raise InputError(f"{brief(text)} is not a number{hint}") from None


def _entries(text: str, example: str) -> list[list[float]]:
    """Entries with commas between, each of numbers with colons between. `off` adds none."""
    entries = [entry.split(":") for entry in text.split(",") if entry.strip()]
    if any(len(entry) < 2 for entry in entries):
        raise InputError(f"{brief(text)} is not a list such as {example}")
    return [
        [_number(part, n == 0) for n, part in enumerate(entry) if part.strip().lower() != "off"]
        for entry in entries
    ]


def size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,5})[xX×](\d{1,5})", text)
    if not found or not all(SMALLEST[n] <= int(found[n + 1]) <= LARGEST[n] for n in (0, 1)):
        ends = " to ".join(f"{width}x{height}" for width, height in (SMALLEST, LARGEST))
        raise InputError(f"{brief(text)} is not a size from {ends}")
    return int(found[1]), int(found[2])


def path(text: str) -> str:
    """A shell leaves ~ alone in quotes and after an =, and Windows always does."""
    return os.path.expanduser(text)  # noqa: PTH111 (Path raises for an unknown user)


def output(ending: str) -> Callable[[str], Any]:
    """A path for a file in the format of this ending. It may not promise another."""
    others = ".png .gif .jpg .jpeg .bmp .svg .pdf .webp .tif .tiff .csv .tsv .xls .xlsx .ods .json"

    def read(text: str) -> str:
        given = Path(text).suffix.lower()
        if not text:
            raise InputError("the file name is empty")
        if given != ending and given in others.split():
            raise InputError(f"this is written as {ending[1:].upper()}; end its name in {ending}")
        return path(text)

    return argument(read)
