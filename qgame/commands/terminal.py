"""Writing to a terminal: a user's text stays text, and a warning goes to standard error."""

import json
import sys
from collections.abc import Iterable

from qgame.text.basics import plain


def print_json(value: object) -> None:
    print(json.dumps(value, allow_nan=False))


def warn(messages: Iterable[str]) -> None:
    for message in messages:
        if sys.stderr:  # It may be closed, and `print` would then write to standard output.
            print("qgame:", "\n".join(map(plain, message.split("\n"))), file=sys.stderr)
