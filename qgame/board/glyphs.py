"""What lies over a cell's colour: the gap round it, its tile, its reward and its arrow."""

from functools import lru_cache
from typing import NamedTuple

import pygame

from qgame.board.shading import FIRM, TIED
from qgame.board.tile_art import tile_art
from qgame.ui import text, theme
from qgame.ui.canvas import ERASE, Canvas, faded
from qgame.ui.icons import icon
from qgame.world.tiles import Kind, Tile
from qgame.world.world import World

GROUT = (0x0D, 0x0F, 0x16)
FOG = (0x11, 0x13, 0x1B)
TINTS = {
    "wall": (0x4A, 0x50, 0x68),
    "goal": theme.MINT,
    "trap": theme.RED,
    "bait": theme.PINK,
    "cliff": (0x9A, 0x2A, 0x42),
    "door-shut": theme.CYAN,
    "start": theme.TEXT,
}
DETAILED = 9  # Pixels. Below this a tile is a flat colour.
LEGIBLE = 38  # Below this a cell has no room for figures.
SMALLEST_ARROW = 5


class Face(NamedTuple):
    art: str | None
    label: str = ""
    icy: bool = False
    turned: bool = False


def reward_text(reward: float) -> str:
    return f"{reward:+.3g}".replace("-", "−") if reward else "0"


def art_of(tile: Tile, episode: int = 0) -> str | None:
    if tile.kind == Kind.DOOR:
        return "door-shut" if tile.blocks(episode) else "door-open"
    return None if tile.kind == Kind.FLOOR else tile.kind.name.lower()


def face_of(world: World, letter: str, episode: int) -> Face:
    tile = world.legend[letter]
    art = "start" if letter == "S" else art_of(tile, episode)
    label = "" if tile.reward is None or tile.kind == Kind.WALL else reward_text(tile.reward)
    if art == "door-shut" and episode < tile.opens_at:
        label = f"ep {theme.short_count(tile.opens_at)}"
    return Face(art, label, world.slip > 0 and tile.kind == Kind.FLOOR)


@lru_cache(maxsize=512)
def glyph(face: Face, arrow: int, wedged: bool, marked: bool, size: int) -> pygame.Surface:
    """It replaces the pixels that it is blitted on, alpha included."""
    picture = pygame.Surface((size, size), pygame.SRCALPHA)
    if face.art == "fog":
        picture.fill(FOG)
    if size >= DETAILED:
        picture.blit(_grout(size, wedged and face.art in (None, "start", "door-open")))
        if face.icy:
            picture.blit(tile_art("ice", size))
        if face.art and face.art != "fog":
            picture.blit(pygame.transform.rotate(tile_art(face.art, size), 90 * face.turned))
    elif face.art in TINTS:
        picture.fill(TINTS[face.art])
    if arrow and size >= SMALLEST_ARROW:
        pointer = arrow_art(size, 90 * ((arrow - FIRM) % 4), arrow >= TIED)
        picture.blit(pointer, pointer.get_rect(center=(size / 2, size * arrow_height(size))))
    if face.label and size >= LEGIBLE:
        _write_label(picture, face)
    if marked:
        _mark(picture)
    picture.set_alpha(None)
    return picture


def arrow_height(size: int) -> float:
    return 0.41 if size >= LEGIBLE else 0.5


def figure_size(size: int) -> int:
    return round(6 + size * 0.115)


@lru_cache(maxsize=256)
def arrow_art(size: int, degrees: int, faint: bool = False) -> pygame.Surface:
    side = max(4, round(size * (0.38 if size >= LEGIBLE else 0.62)))
    edge = max(1, side // 18) if size >= 16 else 0
    picture = pygame.Surface((side + 2 * edge, side + 2 * edge), pygame.SRCALPHA)
    for corner in ((0, edge), (2 * edge, edge), (edge, 0), (edge, 2 * edge)) * bool(edge):
        picture.blit(icon("arrow", side, (0x24, 0x1E, 0x1C)), corner)
    picture.blit(icon("arrow", side, theme.TEXT), (edge, edge))
    if faint:
        picture.fill((255, 255, 255, 80), special_flags=pygame.BLEND_RGBA_MULT)
    if degrees % 90:
        return pygame.transform.rotozoom(picture, -degrees, 1)
    return pygame.transform.rotate(picture, -degrees)


@lru_cache(maxsize=128)
def route_piece(size: int, openings: int, reaches: bool) -> pygame.Surface:
    """One cell of the outline round a route. Bit n of `openings` leaves side n open."""
    if size < DETAILED:
        piece = pygame.Surface((size, size))
        piece.fill(theme.TERRACOTTA)
        return piece
    canvas, pen = Canvas(size, 3), max(0.048, 1.8 / size)
    edge = max(0.022, 1.2 / size)
    rings = ((-0.01, GROUT), (0.005, theme.TERRACOTTA), (0.005 + pen, GROUT))
    for inset, paint in (*rings, (0.005 + pen + edge, ERASE)):
        near, far = inset, 1 - inset
        canvas.rounded_rect(near, near, far, far, max(0.02, 0.15 - inset), paint)
        arms = (
            (near, -1, far, 0.5),
            (0.5, near, 2, far),
            (near, 0.5, far, 2),
            (-1, near, 0.5, far),
        )
        for side, (left, top, right, bottom) in enumerate(arms):
            if openings >> side & 1:
                canvas.polygon([(left, top), (right, top), (right, bottom), (left, bottom)], paint)
    piece = canvas.finish()
    if not reaches:
        piece.fill((255, 255, 255, 110), special_flags=pygame.BLEND_RGBA_MULT)
    return piece


@lru_cache(maxsize=32)
def _grout(size: int, crossed: bool) -> pygame.Surface:
    canvas, gap = Canvas(size, 3), max(0.022, 0.5 / size)
    canvas.polygon([(0, 0), (1, 0), (1, 1), (0, 1)], GROUT)
    canvas.rounded_rect(gap, gap, 1 - gap, 1 - gap, 0.11, ERASE)
    for top, bottom in ((0, 1), (1, 0)) * crossed:
        canvas.line([(0, top), (1, bottom)], min(0.06, 2 / size), faded(GROUT, 0.85))
    return canvas.finish()


def _write_label(picture: pygame.Surface, face: Face) -> None:
    size, tint = picture.width, TINTS.get(face.art or "", theme.TEXT)
    label, pixels = text.fit(face.label, theme.FIGURE.file, figure_size(size), size - 6)
    words = text.render(label, theme.FIGURE.file, pixels, theme.mix(tint, theme.TEXT, 0.45))
    on_floor = face.art in (None, "start", "door-open")
    height = 0.15 if on_floor else 0.5 if face.art in ("cliff", "door-shut") else 0.82
    place = words.get_rect(center=(size / 2, size * height))
    pygame.draw.rect(picture, GROUT, place.inflate(6, -pixels // 3), border_radius=pixels // 3)
    picture.blit(words, place)


def _mark(picture: pygame.Surface) -> None:
    size = picture.width
    if size < DETAILED:
        picture.fill(theme.RED, (0, 0, size // 2 + 1, size // 2 + 1))
        return
    centre, radius = (size * 0.79, size * 0.21), size * 0.14
    pygame.draw.aacircle(picture, GROUT, centre, radius + 1)
    pygame.draw.aacircle(picture, theme.RED, centre, radius)
    cross = icon("close", round(radius * 1.5), theme.TEXT)
    picture.blit(cross, cross.get_rect(center=(int(centre[0]) + 1, int(centre[1]) + 1)))
