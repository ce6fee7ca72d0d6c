"""Where a squad's learners live: in a child process for a file, or in this one for a class."""

import pickle
import subprocess
import sys
import threading
import weakref
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Protocol

from qgame.own import child
from qgame.own.child import Hiring, Request, Timer
from qgame.own.crew import Crew, Orders, Report, Roster
from qgame.own.faults import LearnerError, Line

CALL_SECONDS, LOADING_SECONDS = 10.0, 30.0
GRACE_SECONDS = 5.0  # For the child to name the line itself. It cannot while C code holds the GIL.


class Host(Protocol):
    def send(self, roster: Roster | None, orders: Orders) -> None:
        """A `roster` starts a new crew."""

    def receive(self, seconds: float) -> Report | None:
        """None if it takes longer. Raises LearnerError."""

    def release(self) -> None:
        """Its squad has no more use for it."""


class InProcess:
    def __init__(self, kind: type) -> None:
        self._kind = kind

    def send(self, roster: Roster | None, orders: Orders) -> None:
        if roster:
            self._crew = Crew(self._kind, roster)
        self._orders = orders

    def receive(self, seconds: float) -> Report | None:
        return self._crew.carry_out(self._orders)

    def release(self) -> None:
        pass


class ChildProcess:
    """A busy thread would starve the frames, and could not be stopped. A process can."""

    def __init__(self, path: str, source: bytes, idle: "weakref.ref[Idle]") -> None:
        self._path, self._source, self._idle = path, source, idle
        self._requests: SimpleQueue[Request | None] = SimpleQueue()
        self._replies: SimpleQueue[Report | LearnerError] = SimpleQueue()
        self._is_free = True
        try:
            process = subprocess.Popen(
                _command(),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=None if sys.__stderr__ else subprocess.DEVNULL,
            )
        except OSError as error:
            raise LearnerError(Line(path), f"no process could be started: {error}") from None
        self._end = weakref.finalize(self, _end, process, self._requests)
        carried = (process, path, self._requests, self._replies)
        threading.Thread(target=_carry, args=carried, daemon=True).start()

    def send(self, roster: Roster | None, orders: Orders) -> None:
        hiring = Hiring(self._path, self._source, roster, LOADING_SECONDS) if roster else None
        self._timer = Timer(LOADING_SECONDS * bool(hiring) + CALL_SECONDS + GRACE_SECONDS)
        self._is_free = False
        self._requests.put(Request(hiring, orders, CALL_SECONDS))

    def receive(self, seconds: float) -> Report | None:
        try:
            reply = self._replies.get(timeout=seconds)
        except Empty:
            if not self._timer.has_run_out():
                return None
            reply = child.too_slow(Line(self._path), CALL_SECONDS)
        if isinstance(reply, LearnerError):
            raise reply
        self._is_free = True
        return reply

    def release(self) -> None:
        idle = self._idle()
        if self._is_free and idle is not None and idle.wanted:
            idle.append(self)
        else:
            self._end()


class Idle(list[ChildProcess]):
    """Processes that wait for another squad, since starting one takes a fifth of a second."""

    wanted = True


def _command() -> list[str]:
    if getattr(sys, "frozen", False):
        return [sys.executable, child.FLAG]
    # Without -P, a numpy.py in the working folder would be run.
    return [sys.executable, "-P", "-c", f"import {child.__name__} as child; child.main()"]


def _end(process: "subprocess.Popen[bytes]", requests: "SimpleQueue[Request | None]") -> None:
    process.kill()
    requests.put(None)


def _carry(
    process: "subprocess.Popen[bytes]",
    path: str,
    requests: "SimpleQueue[Request | None]",
    replies: "SimpleQueue[Report | LearnerError]",
) -> None:
    """On a thread of its own, since either pipe can block."""
    with suppress(OSError, EOFError, pickle.UnpicklingError), process:
        assert process.stdin and process.stdout
        while request := requests.get():
            pickle.dump(request, process.stdin)
            process.stdin.flush()
            replies.put(pickle.load(process.stdout))
    replies.put(LearnerError(Line(path), f"its process ended, with status {process.wait()}"))
