"""A progress bar on standard error, for the command line and for Python."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from qgame.base.cancellable import Work


@contextmanager
def shown_work(label: str, threads: int | None, shown: bool) -> Iterator[Work]:
    """Work that shows a bar, once it has taken half a second."""
    if not (sys.stderr and shown):
        yield Work(threads)
        return
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        def display(self, msg: str | None = None, pos: int | None = None) -> None:
            with suppress(OSError):  # On a closed pipe, tqdm would keep its lock and hang the run.
                super().display(msg, pos)

    look = "{desc} {percentage:3.0f}% |{bar}| {elapsed}<{remaining}"
    with Bar(desc=label, total=1.0, bar_format=look, delay=0.5, leave=False) as bar:

        def show(done: float) -> None:
            bar.update(max(0.0, min(1.0, done) - bar.n))

        yield Work(threads, show)
