"""The one place that imports Numba and sets its options.

The import takes half a second, so it waits for the first call: behind the window's first frame,
and after the command line has checked its input.
"""

import threading
from collections.abc import Callable
from functools import cache, wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

# Compiled code allocates nothing, so it needs no reference counts (_nrt). There is no fastmath, so
# that results match across machines.
_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_unregistered: list[Callable[..., Any]] = []
_importing = threading.Lock()


def compiled(function: Function) -> Function:
    """For a function that Python calls. It runs without the GIL and is cached on disk."""

    @wraps(function)
    def call(*arguments: Any) -> Any:
        with _importing:
            machine_code = _dispatcher(function)
        return machine_code(*arguments)

    return cast(Function, call)


def inlined(function: Function) -> Function:
    """For a helper. Keep it in its caller's file, or the cache misses a change to it."""
    _unregistered.append(function)
    return function


@cache
def _dispatcher(function: Callable[..., Any]) -> Any:
    import numba.extending

    while _unregistered:
        numba.extending.register_jitable(forceinline=True, **_OPTIONS)(_unregistered.pop())
    return numba.njit(function, cache=True, nogil=True, **_OPTIONS)
