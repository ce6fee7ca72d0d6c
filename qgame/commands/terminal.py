"""Writing to a terminal: a user's text stays text, and a warning goes to standard error."""

import json
import sys
from collections.abc import Iterable


def plain(text: str) -> str:
    """On one line, with each control character spelled out and not obeyed."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def print_json(value: object) -> None:
    print(json.dumps(value, allow_nan=False))


def warn(messages: Iterable[str]) -> None:
    for message in messages:
        if sys.stderr:  # It may be closed, and `print` would then write to standard output.
            print("qgame:", "\n".join(map(plain, message.split("\n"))), file=sys.stderr)
