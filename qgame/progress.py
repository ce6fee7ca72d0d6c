"""A progress bar on standard error, for the command line and for Python."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from qgame.base.cancellable import Work


@contextmanager
def shown_work(label: str, threads: int | None, shown: bool) -> Iterator[Work]:
    """Work that shows a bar, once it has taken half a second."""
    if not (sys.stderr and shown):
        yield Work(threads)
        return
    from tqdm import tqdm

    look = "{desc} {percentage:3.0f}% |{bar}| {elapsed}<{remaining}"
    with tqdm(desc=label, total=1.0, bar_format=look, delay=0.5, leave=False) as bar:

        def show(done: float) -> None:
            bar.update(max(0.0, min(1.0, done) - bar.n))

        yield Work(threads, show)
