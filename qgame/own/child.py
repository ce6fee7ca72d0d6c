"""The process that runs a learner's file. Requests come on standard input, as pickles."""

import os
import pickle
import signal
import sys
import threading
import time
from queue import SimpleQueue
from traceback import walk_stack
from typing import Any, BinaryIO, NamedTuple

from qgame.own import faults
from qgame.own.crew import Crew, Orders, Roster, class_in
from qgame.own.faults import LearnerError, Line

FLAG = "--run-learner"  # How the executable is told to be this process.
TICK = 0.1
LONGEST_GAP = 0.5


class Hiring(NamedTuple):
    path: str
    source: bytes
    roster: Roster
    patience: float  # Seconds for running the file, which may import something large.


class Request(NamedTuple):
    hiring: Hiring | None  # To start a new crew.
    orders: Orders
    patience: float  # Seconds.


class Timer:
    """It leaves out the time for which the process was suspended, or nobody looked."""

    def __init__(self, patience: float) -> None:
        self.patience, self._left, self._looked = patience, patience, time.perf_counter()

    def has_run_out(self) -> bool:
        before, self._looked = self._looked, time.perf_counter()
        self._left -= min(self._looked - before, LONGEST_GAP)
        return self._left <= 0


def too_slow(place: Line, patience: float) -> LearnerError:
    return LearnerError(place, f"it was stopped, since one call took more than {patience:g} s")


class Child:
    def __init__(self) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # The game decides what Ctrl+C ends.
        self._requests: SimpleQueue[Request] = SimpleQueue()
        self._timer: Timer | None = None
        self._path = ""
        self._sending = threading.Lock()
        # The pipes move aside, so that the learner can neither read a request nor print on a reply.
        incoming, self._outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        threading.Thread(target=self._listen, args=(incoming,), daemon=True).start()
        threading.Thread(target=self._watch, daemon=True).start()

    def serve(self) -> None:
        while True:
            request = self._requests.get()
            reply: Any
            try:
                if request.hiring:
                    self._path, source, roster, patience = request.hiring
                    self._timer = Timer(patience)
                    crew = Crew(class_in(self._path, source), roster)
                self._timer = Timer(request.patience)
                reply = crew.carry_out(request.orders)
            except LearnerError as error:
                reply = error
            self._timer = None
            self._send(reply)

    def _send(self, reply: object) -> None:
        with self._sending:
            try:
                pickle.dump(reply, self._outgoing)
                self._outgoing.flush()
            except OSError:
                os._exit(0)

    def _listen(self, incoming: BinaryIO) -> None:
        """The pipe closes however the game ends, and this process must not outlive it."""
        try:
            while True:
                self._requests.put(pickle.load(incoming))
        finally:
            os._exit(0)

    def _watch(self) -> None:
        while not ((timer := self._timer) and timer.has_run_out()):
            time.sleep(TICK)
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        line = faults.innermost(reversed([*walk_stack(frame)]), {self._path})
        self._send(too_slow(line or Line(self._path), timer.patience))
        os._exit(0)


def main() -> None:
    Child().serve()
