"""Surfaces as PNG and GIF files. Pillow lets frames through while it encodes; pygame does not."""

import io
from collections.abc import Iterable, Sequence

import pygame
from PIL import Image

STRIP = 256  # Rows of pixels.


def png_of(surface: pygame.Surface) -> bytes:
    file = io.BytesIO()
    _image(surface).save(file, "png")
    return file.getvalue()


def gif_of(
    frames: Iterable[pygame.Surface], seconds: Sequence[float], samples: Sequence[pygame.Surface]
) -> bytes:
    """A loop. Its frames share the colours of `samples`, so that what is still does not flicker."""
    palette = _image(stacked(samples)).quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (
        _image(frame).quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames
    )
    file, lengths = io.BytesIO(), [1000 * length for length in seconds]
    first.save(file, "gif", save_all=True, append_images=rest, duration=lengths, loop=0)
    return file.getvalue()


def stacked(
    surfaces: Sequence[pygame.Surface], gap: int = 0, ground: pygame.typing.ColorLike = "black"
) -> pygame.Surface:
    """One under another, centred."""
    if len(surfaces) == 1:  # Copying a large one would hold up a frame.
        return surfaces[0]
    width, top = max(surface.width for surface in surfaces), 0
    sheet = pygame.Surface((width, sum(one.height + gap for one in surfaces) - gap), depth=32)
    sheet.fill(ground)
    for surface in surfaces:
        sheet.blit(surface, ((width - surface.width) // 2, top))
        top += surface.height + gap
    return sheet


def _image(surface: pygame.Surface) -> Image.Image:
    """A strip at a time, since nothing else runs while pygame copies."""
    image = Image.new("RGB", surface.size, None)
    for top in range(0, surface.height, STRIP):
        strip = surface.subsurface(surface.get_rect().clip(0, top, surface.width, STRIP))
        image.paste(
            Image.frombytes("RGB", strip.size, pygame.image.tobytes(strip, "RGB")), (0, top)
        )
    return image
