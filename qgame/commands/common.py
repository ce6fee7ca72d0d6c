"""What the commands share: reading FILE with its flags, progress bars and JSON."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from qgame.base.cancellable import Work
from qgame.base.limits import InputError
from qgame.learning.scenario import Scenario
from qgame.learning.settings import AGENT_KEYS
from qgame.storage import catalog
from qgame.world.world import WORLD_KEYS


def flags_of(options: Namespace) -> dict[str, Any]:
    given = {key: getattr(options, key, None) for key in WORLD_KEYS + AGENT_KEYS}
    return {key: value for key, value in given.items() if value is not None}


@contextmanager
def about(file: str) -> Iterator[None]:
    """Name the file in a complaint about what it holds."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{file}: {error}") from None


def scenario_of(options: Namespace) -> Scenario:
    file = options.file or catalog.DEFAULT_WORLD
    scenario = catalog.load(file)
    with about(file):
        return scenario.changed(flags_of(options))


@contextmanager
def progress(options: Namespace, label: str, *, always: bool = False) -> Iterator[Work]:
    """Work that shows a bar on a terminal, once it has taken half a second."""
    threads = getattr(options, "threads", None)
    if not (always or sys.stderr.isatty()):
        yield Work(threads)
        return
    from tqdm import tqdm

    look = "{desc} {percentage:3.0f}% |{bar}| {elapsed}<{remaining}"
    with tqdm(desc=label, total=1.0, bar_format=look, delay=0.5, leave=False) as bar:

        def show(done: float) -> None:
            bar.update(max(0.0, min(1.0, done) - bar.n))

        yield Work(threads, show)


def print_json(value: object) -> None:
    print(json.dumps(value, allow_nan=False))
