"""The one place that sets Numba's options."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

# Compiled code allocates nothing, so it needs no reference counts (_nrt). They would triple the
# cost of a step. There is no fastmath, so that results match across machines.
_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """For a function that Python calls. It runs without the GIL and is cached on disk."""
    return cast(Function, numba.njit(function, cache=True, nogil=True, **_OPTIONS))


def inlined(function: Function) -> Function:
    """For a helper. Keep it in its caller's file, or the cache misses a change to it."""
    options = {"forceinline": True, "no_cpython_wrapper": True, **_OPTIONS}
    return cast(Function, numba.njit(function, **options))
