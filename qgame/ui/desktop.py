"""Where a window fits. Lengths are in the window's points, which on a scaled display are not
the pixels that `pygame.display.get_desktop_sizes` counts."""

import ctypes
import sys

import pygame

TITLE_BAR, BORDER = 32, 2  # Room for the frame, whose size is known only once the window shows.


def sdl() -> ctypes.CDLL:
    """The SDL that pygame has loaded, for calls that pygame lacks."""
    if sys.platform != "win32":  # Elsewhere, a library's functions include those that it loaded.
        return ctypes.CDLL(pygame.display.__file__)
    # By name, the executable would load a second copy, in which nothing has been started.
    loaded = ctypes.WinDLL("kernel32").GetModuleHandleW
    loaded.restype = ctypes.c_void_p
    return ctypes.CDLL("SDL2", handle=loaded("SDL2.dll"))


def work_area() -> pygame.Rect:
    """The main display without its taskbar, dock or menu bar."""
    bounds = (ctypes.c_int * 4)()
    if sdl().SDL_GetDisplayUsableBounds(0, bounds):
        raise pygame.error(pygame.get_error())
    return pygame.Rect(*bounds)


def fitted(size: tuple[int, int], area: pygame.Rect) -> pygame.Rect:
    """A window's inside: as near to `size` as leaves its frame within `area`, and in the middle."""
    room = pygame.Rect(
        area.x + BORDER, area.y + TITLE_BAR, area.w - 2 * BORDER, area.h - TITLE_BAR - BORDER
    )
    return pygame.Rect((0, 0), size).move_to(center=room.center).clip(room)
