"""An arcade game that teaches Q-learning. The names in `__all__` work with no window."""

TYPE_CHECKING = False  # Importing `typing` would take longer than all the rest.
if TYPE_CHECKING:
    from qgame.api import InputError, attempt, load, solve, sweep, train

__version__ = "2.6.1"
__all__ = ["InputError", "attempt", "load", "solve", "sweep", "train"]


def __getattr__(name: str) -> object:
    """NumPy and Numba load on first use, so that the game's first frame need not wait for them."""
    if name not in __all__:
        raise AttributeError(f"module 'qgame' has no attribute {name!r}")
    from qgame import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
