"""Caches of pictures. Most suit one size of cell or one screen, so they are dropped together."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import ParamSpec, cast

import pygame

MOST_BYTES = 8_000_000  # That are carried from one scene to the next.
Arguments = ParamSpec("Arguments")

_clearers: list[Callable[[], None]] = []
_bytes_drawn = 0


def kept(
    most: int,
) -> Callable[[Callable[Arguments, pygame.Surface]], Callable[Arguments, pygame.Surface]]:
    """Like `lru_cache`, but `forget_if_many` can empty it."""

    def keep(draw: Callable[Arguments, pygame.Surface]) -> Callable[Arguments, pygame.Surface]:
        @lru_cache(most)
        @wraps(draw)
        def counted(*arguments: Arguments.args, **named: Arguments.kwargs) -> pygame.Surface:
            global _bytes_drawn
            picture = draw(*arguments, **named)
            _bytes_drawn += picture.get_pitch() * picture.height
            return picture

        _clearers.append(counted.cache_clear)
        return cast(Callable[Arguments, pygame.Surface], counted)

    return keep


def forget_if_many() -> None:
    """For a change of scene, when few of them would be used again."""
    global _bytes_drawn
    if _bytes_drawn > MOST_BYTES:
        _bytes_drawn = 0
        for clear in _clearers:
            clear()
