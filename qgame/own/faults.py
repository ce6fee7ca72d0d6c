"""What can be wrong with a learner, and the line of its file that is to blame."""

import inspect
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import PurePath
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

from qgame.base.arrays import Floats
from qgame.base.limits import InputError, brief
from qgame.text.basics import plain

ACTIONS = 4
LARGEST_Q = 1e300
LONGEST_WORDS, LONGEST_DRAWN = 2000, 180
METHODS = {
    "__init__": ("states", "actions", "random"),
    "act": ("state",),
    "learn": ("state", "action", "reward", "next_state", "terminated", "truncated"),
}


class Line(NamedTuple):
    file: str
    number: int | None = None

    def __str__(self) -> str:
        return self.file + f", line {self.number}" * bool(self.number)


class LearnerError(InputError):
    def __init__(self, place: Line, what: str) -> None:
        super().__init__(f"{place}: {what}")
        self.place, self.what = place, what

    def __reduce__(self) -> tuple[Any, ...]:
        return LearnerError, (self.place, self.what)

    @property
    def short(self) -> str:
        """Without the file's folder, and fit to draw."""
        words = plain(f"{self.place._replace(file=PurePath(self.place.file).name)}: {self.what}")
        return words[:LONGEST_DRAWN] + "…" * (len(words) > LONGEST_DRAWN)


def definition(kind: type, method: str) -> Line:
    code = getattr(inspect.unwrap(getattr(kind, method)), "__code__", None)
    return Line(code.co_filename, code.co_firstlineno) if code else Line(kind.__name__)


def check_class(kind: type, place: Line) -> None:
    for method, names in METHODS.items():
        wanted = f"{method}(self, {', '.join(names)})"
        found = inspect.getattr_static(kind, method, None)
        if found in (None, object.__init__):
            raise LearnerError(place, f"the class {kind.__name__} needs a method {wanted}")
        try:
            if inspect.isfunction(found):
                inspect.signature(found).bind("self", *names)
        except TypeError:
            raise LearnerError(definition(kind, method), f"this must be {wanted}") from None


def innermost(frames: Iterable[tuple[FrameType, int]], files: set[str]) -> Line | None:
    """`frames` go from the outermost in."""
    own = [Line(f.f_code.co_filename, n) for f, n in frames if f.f_code.co_filename in files]
    return own[-1] if own else None


def raised_words(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return "it called exit(), but a learner must leave the stopping to the game"
    detail = error.msg if isinstance(error, SyntaxError) else str(error)
    return (type(error).__name__ + f": {detail}" * bool(detail))[:LONGEST_WORDS]


def move_words(move: object, state: int) -> str:
    shown = brief(move.item() if isinstance(move, np.generic) else move)
    return f"act({state}) returned {shown}, but a move is one of the integers 0, 1, 2 and 3"


def q_of(learner: Any, states: int) -> Floats | str:
    """A copy of its table, or else what is wrong with it."""
    wanted = f"q must be an array of numbers of shape ({states}, {ACTIONS}), by state and action"
    if inspect.getattr_static(learner, "q", None) is None:
        return f"self.q is not set; {wanted}"
    given = learner.q
    try:
        q = np.asarray(given).astype(np.float64, casting="same_kind")
    except (TypeError, ValueError):
        return f"{wanted}, not this {type(given).__name__}"
    if q.shape != (states, ACTIONS):
        return f"{wanted}, not of shape {q.shape}"
    if not np.abs(q).max() <= LARGEST_Q:
        state, action = np.argwhere(~(np.abs(q) <= LARGEST_Q))[0]
        value = "NaN" if np.isnan(q[state, action]) else f"{q[state, action]:g}"
        return f"q[{state}, {action}] became {value}, but a Q-value must be a finite number"
    return q


class Tracer:
    """Follows calls into a learner, for the line that last ran and the one that spoiled `q`."""

    def __init__(self, files: set[str], is_spoiled: Callable[[], bool]) -> None:
        self._files, self._is_spoiled = files, is_spoiled
        self.last: Line | None = None
        self.spoiler: Line | None = None

    def call(self, method: Callable[..., Any], *arguments: Any) -> Any:
        outer = sys.gettrace()
        sys.settrace(self._trace)
        try:
            return method(*arguments)
        finally:
            sys.settrace(outer)

    def _trace(self, frame: FrameType, event: str, _: object) -> Any:
        if frame.f_code.co_filename not in self._files:
            return None
        with suppress(Exception):  # A property `q` may not work in the middle of a call.
            self.spoiler = (self.spoiler or self.last) if self._is_spoiled() else None
        if event != "call":
            blamed = frame.f_back if event == "return" else None
            returns_inside = blamed and blamed.f_code.co_filename in self._files
            at = blamed if blamed and returns_inside else frame
            self.last = Line(at.f_code.co_filename, at.f_lineno)
        return self._trace
