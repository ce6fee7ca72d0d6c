"""The one place that imports Numba and sets its options.

The import takes half a second, so it waits for the first call: behind the window's first frame,
and after the command line has checked its input.
"""

import inspect
import threading
import zlib
from collections.abc import Callable, Iterator
from functools import cache, partial, wraps
from pickle import UnpicklingError
from types import FunctionType, ModuleType
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

# Compiled code allocates nothing, so it needs no reference counts (_nrt). There is no fastmath, so
# that results match across machines.
_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
# How Numba reports nowhere to write, a full disk and a damaged file. Compiled code raises nothing.
_CACHE_FAULTS = (RuntimeError, OSError, EOFError, UnpicklingError)
_unregistered: list[Callable[..., Any]] = []
_results: dict[Callable[..., Any], str] = {}
_importing = threading.Lock()


def compiled(function: Function) -> Function:
    """For a function that Python calls. It runs without the GIL and is cached on disk."""
    on_disk = True

    def run(*arguments: Any) -> Any:
        with _importing:
            machine_code = _dispatcher(function, on_disk)
        return machine_code(*arguments)

    @wraps(function)
    def call(*arguments: Any) -> Any:
        nonlocal on_disk
        try:
            return run(*arguments)
        except _CACHE_FAULTS:
            on_disk = False
            return run(*arguments)

    return cast(Function, call)


def inlined(function: Function) -> Function:
    """For a helper, which becomes part of each compiled function that calls it."""
    _unregistered.append(function)
    return function


def instructions(result: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """For a helper that writes its own LLVM instructions, and returns a tuple of this Numba type.

    It is given llvmlite's `ir` and a builder, and then the values that it was called with.
    """

    def declare(write: Callable[..., Any]) -> Callable[..., Any]:
        _results[write] = result
        return inlined(write)

    return declare


def _register(helper: Callable[..., Any]) -> None:
    from llvmlite import ir
    from numba import extending, types
    from numba.core.sigutils import normalize_signature

    if helper not in _results:
        extending.register_jitable(forceinline=True, **_OPTIONS)(helper)
        return
    _, result = normalize_signature(f"{_results[helper]}()")

    def typer(*_: Any) -> Any:
        return result

    def lower(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return context.make_tuple(builder, result, helper(ir, builder, *arguments))

    vars(typer)["pysig"] = inspect.signature(partial(helper, ir, None))
    extending.type_callable(helper)(lambda _: typer)
    extending.lower_builtin(helper, types.VarArg(types.Any))(lower)


@cache
def _dispatcher(function: Callable[..., Any], on_disk: bool) -> Any:
    import numba

    while _unregistered:
        _register(_unregistered.pop())
    # Numba notices a change to the function's file, but not to a helper or a constant elsewhere.
    # The cache's files are named after the function, so a checksum of those goes into that name.
    checksum = zlib.crc32(repr([*_ingredients(function, set()), _OPTIONS]).encode())
    function.__qualname__ = f"{function.__name__}_{checksum:08x}"
    return numba.njit(function, cache=on_disk, nogil=True, **_OPTIONS)


def _ingredients(function: Callable[..., Any], seen: set[object]) -> Iterator[object]:
    """The code and the constants of a function, and of all that it calls."""
    seen.add(function)
    code = function.__code__
    yield code.co_code, code.co_consts, code.co_names
    used = [function.__globals__.get(name) for name in code.co_names]
    for value in [*used, *(cell.cell_contents for cell in function.__closure__ or ())]:
        if not isinstance(value, FunctionType):
            yield None if isinstance(value, ModuleType) else value
        elif value not in seen:
            yield from _ingredients(value, seen)
