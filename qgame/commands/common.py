"""What the commands share: reading FILE with its flags, guarding outputs, and progress bars."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from qgame.base.cancellable import Work
from qgame.base.limits import InputError
from qgame.learning import unused
from qgame.learning.scenario import Scenario
from qgame.learning.settings import AGENT_KEYS
from qgame.storage import catalog
from qgame.text.settings import unused_words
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


def ignored(options: Namespace, scenario: Scenario, free: Iterable[str] = ()) -> list[str]:
    """Words for each setting of FILE, or flag, that will have no effect on training."""
    found = unused.in_training(scenario, flags_of(options), free)
    if not catalog.is_built_in(options.file or catalog.DEFAULT_WORLD):
        own = unused.in_file(catalog.load(options.file))
        found += [one for one in own if one in unused.in_file(scenario)]
    return list(dict.fromkeys(map(unused_words, found)))


def check_outputs(options: Namespace, *flags: str) -> None:
    """Refuse, before any work, to write over the input or twice to one file."""
    taken = {} if catalog.is_built_in(options.file) else {"the input": options.file}
    for flag in flags:
        if (out := getattr(options, flag)) is None:
            continue
        for other, path in taken.items():
            if same_file(out, path):
                raise InputError(f"--{flag} {out} would overwrite {other}; choose another name")
        taken[f"--{flag}"] = out


def same_file(one: str, other: str) -> bool:
    try:
        return Path(one).samefile(other) and Path(one).is_file() and not one.startswith("/dev/")
    except OSError:  # One of them is new. Many disks ignore case.
        return os.path.realpath(one).casefold() == os.path.realpath(other).casefold()


@contextmanager
def progress(options: Namespace, label: str, *, always: bool = False) -> Iterator[Work]:
    """Work that shows a bar on a terminal, once it has taken half a second."""
    threads = getattr(options, "threads", None)
    if not (sys.stderr and (always or sys.stderr.isatty())):
        yield Work(threads)
        return
    from tqdm import tqdm

    look = "{desc} {percentage:3.0f}% |{bar}| {elapsed}<{remaining}"
    with tqdm(desc=label, total=1.0, bar_format=look, delay=0.5, leave=False) as bar:

        def show(done: float) -> None:
            bar.update(max(0.0, min(1.0, done) - bar.n))

        yield Work(threads, show)
