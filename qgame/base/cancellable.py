"""Long computations: sharing them between threads, following them and stopping them."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class CancelledError(Exception):
    pass


class Work:
    """Handed to a long computation, which reports to it and is stopped through it."""

    def __init__(
        self, threads: int | None = None, on_progress: Callable[[float], None] | None = None
    ) -> None:
        self.threads = threads or usable_cores()
        self.progress = 0.0
        self.cancelled = False
        self._on_progress = on_progress
        self._whole: Work | None = None

    def part(self) -> "Work":
        """For one item of a `map`: it keeps to its thread, and stops when the whole does."""
        part = Work(1)
        part._whole = self
        return part

    @property
    def is_part(self) -> bool:
        return self._whole is not None

    def check(self) -> None:
        if self.cancelled:
            raise CancelledError
        if self._whole:
            self._whole.check()

    def report(self, progress: float) -> None:
        self.check()
        self.progress = progress
        if self._on_progress:
            self._on_progress(progress)

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Results in order. Only a few run ahead, so memory does not grow with their number."""
        if self.threads == 1:
            for item in items:
                self.check()
                yield function(item)
            return
        pending: deque[Future[Result]] = deque()
        workers = min(self.threads, 2 * usable_cores())  # More would only hold more memory.
        with ThreadPoolExecutor(workers) as pool:
            try:
                for item in items:
                    self.check()
                    pending.append(pool.submit(function, item))
                    if len(pending) > 2 * workers:
                        yield pending.popleft().result()
                while pending:
                    yield pending.popleft().result()
            except (Exception, KeyboardInterrupt):
                self.cancelled = True  # So that the other threads stop too.
                raise


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
