"""Counts, shares and lists in a sentence."""

from collections.abc import Sequence


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def percent(share: float) -> str:
    return f"{share * 100:.0f} %"


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def whole(value: float) -> str:
    return f"{round(value):,}".replace("-", "−")


def plain(text: str) -> str:
    """On one line, with each control character spelled out and not obeyed."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
