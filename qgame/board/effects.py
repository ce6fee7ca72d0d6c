"""Short-lived decoration: pulses, sparks, floating rewards, slip arrows. It has its own dice."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import pygame

from qgame.board import glyphs
from qgame.board.camera import Camera
from qgame.ui import text, theme
from qgame.ui.canvas import ERASE, Canvas, faded
from qgame.ui.icons import icon
from qgame.ui.picture_cache import kept
from qgame.ui.theme import Colour
from qgame.world.tiles import OFFSETS

MOST_EFFECTS = 80
SHAKE_SECONDS = 0.22

# Given the surface, the camera and how far along it is, from 0 to 1.
Drawing = Callable[[pygame.Surface, Camera, float], None]


@dataclass
class Effect:
    draw: Drawing
    seconds: float
    age: float  # Negative while it waits.


class Effects:
    def __init__(self) -> None:
        self.calm = False  # Reduced motion: nothing flies or shakes.
        self._luck = Random(0)
        self._effects: list[Effect] = []
        self._shake_age = SHAKE_SECONDS

    @property
    def busy(self) -> bool:
        return bool(self._effects)

    def clear(self) -> None:
        self._effects = []

    def update(self, seconds: float) -> None:
        self._shake_age += seconds
        for effect in self._effects:
            effect.age += seconds
        self._effects = [e for e in self._effects[-MOST_EFFECTS:] if e.age < e.seconds]

    def draw(self, surface: pygame.Surface, camera: Camera, ahead: float) -> None:
        for effect in self._effects:
            if effect.age + ahead >= 0:
                effect.draw(surface, camera, min(1.0, (effect.age + ahead) / effect.seconds))

    def shake(self, delay: float = 0) -> None:
        if not self.calm and self._shake_age > 3 * SHAKE_SECONDS:
            self._shake_age = -delay

    @property
    def jolt(self) -> float:
        """How far the board is shaken sideways, in units."""
        share = self._shake_age / SHAKE_SECONDS
        return 3.5 * math.sin(share * 16) * (1 - share) if 0 < share < 1 else 0.0

    def pulse(self, cell: int, colour: Colour, strength: float = 1, delay: float = 0) -> None:
        def draw(surface: pygame.Surface, camera: Camera, share: float) -> None:
            _blit(
                surface,
                halo(camera.size, colour),
                camera.rect_of(cell).center,
                strength * (1 - share),
            )

        self._effects.append(Effect(draw, 0.55, -delay))

    def float_up(self, cell: int, words: str, colour: Colour, delay: float = 0) -> None:
        rise = 0.05 if self.calm else 0.35

        def draw(surface: pygame.Surface, camera: Camera, share: float) -> None:
            x, y = camera.centre_of(cell)
            x, y = camera.to_pixels((x, y - 0.1 - rise * (1 - (1 - share) ** 2)))
            pixels = max(14, camera.size // 4)
            for ink, drop in ((glyphs.GROUT, 2), (colour, 0)):
                image = text.render(words, theme.STRONG.file, pixels, ink)
                _blit(surface, image, (x, max(y, camera.board.top + pixels) + drop), 3 - 3 * share)

        self._effects.append(Effect(draw, 0.9, -delay))

    def burst(self, cell: int, colour: Colour, sparks: int = 14, delay: float = 0) -> None:
        luck = self._luck
        flights = [(luck.uniform(0, math.tau), luck.uniform(0.4, 1.2)) for _ in range(sparks)]

        def draw(surface: pygame.Surface, camera: Camera, share: float) -> None:
            (x, y), out = camera.centre_of(cell), 1 - (1 - share) ** 3
            for angle, reach in flights:
                across, down = math.cos(angle) * reach * out, math.sin(angle) * reach * out
                place = camera.to_pixels((x + across, y + down + 0.3 * share**2))
                pygame.draw.aacircle(surface, colour, place, max(1, camera.size / 18 * (1 - share)))

        if not self.calm:
            self._effects.append(Effect(draw, 0.65, -delay))

    def slip(self, cell: int, meant: int, went: int, seconds: float) -> None:
        """A pale arrow for the move that was meant, and an icy one for the move that happened."""

        def draw(surface: pygame.Surface, camera: Camera, share: float) -> None:
            x, y = camera.centre_of(cell)
            for way, colour, strength in ((meant, theme.TEXT, 0.6), (went, theme.CYAN, 1.0)):
                arrow = icon("arrow", max(10, round(camera.size * 0.42)), colour)
                place = camera.to_pixels((x + 0.5 * OFFSETS[way][1], y + 0.5 * OFFSETS[way][0]))
                turned = pygame.transform.rotate(arrow, -90 * way)
                _blit(surface, turned, place, strength * min(1, 3 - 3 * share))

        self._effects.append(Effect(draw, seconds, 0))


@kept(32)
def halo(size: int, colour: Colour) -> pygame.Surface:
    canvas = Canvas(max(2, size), 2)
    canvas.rounded_rect(0.02, 0.02, 0.98, 0.98, 0.12, colour)
    canvas.rounded_rect(0.07, 0.07, 0.93, 0.93, 0.08, ERASE)
    canvas.rounded_rect(0.06, 0.06, 0.94, 0.94, 0.08, faded(colour, 0.3))
    return canvas.finish()


def _blit(
    surface: pygame.Surface, image: pygame.Surface, centre: tuple[float, float], opacity: float
) -> None:
    image.set_alpha(round(255 * min(1, opacity)))
    surface.blit(image, image.get_rect(center=centre))
    image.set_alpha(255)  # It is shared.
