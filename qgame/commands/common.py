"""What the commands share: reading FILE with its flags, guarding outputs, and progress bars."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from qgame.base.cancellable import Work
from qgame.base.limits import InputError
from qgame.learning import unused
from qgame.learning.scenario import Scenario
from qgame.learning.settings import AGENT_KEYS
from qgame.own.faults import LearnerError
from qgame.progress import shown_work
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
    except LearnerError:
        raise
    except InputError as error:
        raise InputError(f"{file}: {error}") from None


def scenario_of(options: Namespace) -> Scenario:
    file = options.file or catalog.DEFAULT_WORLD
    scenario = catalog.load(file)
    with about(file):
        return scenario.changed(flags_of(options))


def with_learner(options: Namespace, scenario: Scenario) -> Scenario:
    if options.learner is None:
        return scenario
    from qgame.own.learners import LearnerFile

    return replace(scenario, learner=LearnerFile.read(options.learner))


def ignored(options: Namespace, scenario: Scenario, free: Iterable[str] = ()) -> list[str]:
    """Words for each setting of FILE, or flag, that will have no effect on training."""
    found = unused.in_training(scenario, flags_of(options), free)
    if not catalog.is_built_in(options.file or catalog.DEFAULT_WORLD):
        own = unused.in_file(replace(catalog.load(options.file), learner=scenario.learner))
        found += [one for one in own if one in unused.in_file(scenario)]
    return list(dict.fromkeys(map(unused_words, found)))


def check_outputs(options: Namespace, *flags: str) -> None:
    """Refuse, before any work, to write over the input or twice to one file."""
    taken = {} if catalog.is_built_in(options.file) else {"the input": options.file}
    taken |= {"the learner": options.learner} if getattr(options, "learner", None) else {}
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


def progress(
    options: Namespace, label: str, *, always: bool = False
) -> AbstractContextManager[Work]:
    """A bar is shown on a terminal, and anywhere for a learner in Python, which is slow."""
    always |= bool(getattr(options, "learner", None)) and not getattr(options, "json", False)
    shown = always or bool(sys.stderr and sys.stderr.isatty())
    return shown_work(label, getattr(options, "threads", None), shown)
