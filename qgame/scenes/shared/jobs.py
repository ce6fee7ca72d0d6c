"""Work that runs on other threads while frames keep coming."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from qgame.base.cancellable import CancelledError, Work, usable_cores

Result = TypeVar("Result")
MOST_AT_ONCE = 6


@dataclass(frozen=True)
class Job(Generic[Result]):
    future: Future[Result]
    work: Work

    @property
    def done(self) -> bool:
        return self.future.done()

    @property
    def result(self) -> Result:
        """Raises whatever the job raised."""
        return self.future.result()

    def cancel(self) -> None:
        self.work.cancelled = True


def background_work() -> Work:
    """It leaves one core for the frames."""
    return Work(max(1, usable_cores() - 1))


class Jobs:
    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(MOST_AT_ONCE)
        self._started: list[Job[Any]] = []

    def start(self, task: Callable[[Work], Result]) -> Job[Result]:
        work = background_work()
        job = Job(self._pool.submit(task, work), work)
        self._started = [*(earlier for earlier in self._started if not earlier.done), job]
        return job

    @property
    def busy(self) -> bool:
        return not all(job.done for job in self._started)

    def wait(self, seconds: float | None = None) -> None:
        # A job that `close` took off the queue is done, but would be waited on for ever.
        wait([job.future for job in self._started if not job.done], seconds)

    def close(self) -> None:
        for job in self._started:
            job.cancel()
        self._pool.shutdown(wait=False, cancel_futures=True)


class Latest(Generic[Result]):
    """The answer to a question that keeps changing. One is worked out at a time."""

    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._asked: tuple[Hashable, Job[Result]] | None = None
        self._answered: Hashable = None
        self.last: Result | None = None  # It may answer an earlier question.

    @property
    def progress(self) -> float:
        return self._asked[1].work.progress if self._asked else 0.0

    def ask(self, question: Hashable, task: Callable[[Work], Result]) -> Result | None:
        """The answer to exactly this question, or None while `task` works it out."""
        if self._asked and self._asked[1].done:
            (asked, job), self._asked = self._asked, None
            if not isinstance(job.future.exception(), CancelledError):
                self.last, self._answered = job.result, asked
        if self._asked and self._asked[0] != question:
            self.cancel()
        if self._answered == question:
            return self.last
        self._asked = self._asked or (question, self._jobs.start(task))
        return None

    def cancel(self) -> None:
        if self._asked:
            self._asked[1].cancel()
