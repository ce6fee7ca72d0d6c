"""What lies over a cell's colour: the gap round it, its tile, its reward and its arrow."""

from typing import NamedTuple

import pygame

from qgame.board import skins
from qgame.board.shading import FIRM, TIED
from qgame.board.tile_art import ARTS, Face, Ride, face_art, face_of, tile_art, tint_of
from qgame.ui import text, theme
from qgame.ui.canvas import ERASE, Canvas, faded
from qgame.ui.icons import icon
from qgame.ui.picture_cache import kept
from qgame.ui.theme import Colour
from qgame.world.tiles import Event, Kind
from qgame.world.world import World

GROUT = skins.SKINS[skins.PLAIN].joint
FOG = (0x11, 0x13, 0x1B)
DETAILED = 9  # Pixels. Below this a tile is a flat colour.
LIVELY = 20  # Below this a tile does not move.
LEGIBLE = 38  # Below this a cell has no room for figures.
SMALLEST_ARROW = 5
FIGURE_ROOM, WEDGE_ROOM = 0.29, 0.2  # Of a cell: the height at which five characters fill it.
BEATS = 18  # The frames of a tile's movement.


class Stamp(NamedTuple):
    """All that tells one cell's picture from another's, but for its colour and arrow."""

    face: Face | None  # None in fog.
    label: str = ""
    start: bool = False
    icy: bool = False
    turned: bool = False
    grain: int = 0  # Which of the skin's floor patterns.

    @property
    def is_open(self) -> bool:
        """Whether an agent can be found on it. It takes a key as it arrives."""
        if self.face is None or self.face.shut:
            return False
        return self.face.tile.traits.is_ground and (
            self.face.tile.kind != Kind.KEY or self.face.held
        )

    @property
    def has_choice(self) -> bool:
        return self.is_open and not (self.face and ARTS[self.face.tile.kind].ride == Ride.LEAP)


class Style(NamedTuple):
    """What all the cells of a board share."""

    size: int
    skin: str
    wedged: bool
    still: bool  # Nothing will draw a tile's moving part over it.
    text_size: float = 1.0


def reward_text(reward: float) -> str:
    return f"{reward:+.3g}".replace("-", "−") if reward else "0"


def stamp_of(
    world: World, letter: str, episode: int, keys: int, labels: bool, quiet: bool = False
) -> Stamp:
    tile = world.legend[letter]
    face, traits = face_of(world, tile, episode, keys), tile.traits
    face = face._replace(quiet=quiet and tile.kind == Kind.WIND)
    falls = traits.event == Event.FALL
    silent = face.shut or (falls and not labels) or (tile.kind == Kind.KEY and face.held)
    pays = "" if tile.reward is None or silent else reward_text(tile.reward)
    tagged = tile.kind == Kind.DOOR and not labels
    label = ("" if tagged else ARTS[tile.kind].caption(tile, episode)) or pays
    return Stamp(face, label, letter == "S", world.slip > 0 and tile.kind == Kind.FLOOR)


@kept(384)
def glyph(stamp: Stamp, arrow: int, marked: bool, style: Style) -> pygame.Surface:
    """It replaces the pixels that it is blitted on, alpha included."""
    face, size, skin = stamp.face, style.size, skins.SKINS[style.skin]
    picture = pygame.Surface((size, size), pygame.SRCALPHA)
    if face is None:
        picture.fill(FOG)
    if size >= DETAILED:
        if face and skin.scenery:
            picture.blit(skins.paving(style.skin, stamp.grain, size))
        picture.blit(_grout(size, style.wedged and stamp.is_open, skin.joint))
        for mark in ("ice",) * stamp.icy + ("start",) * stamp.start:
            picture.blit(tile_art(mark, size))
        if face:
            art = face_art(face, size, stirred=style.still)
            picture.blit(pygame.transform.rotate(art, 90 * stamp.turned))
    elif face and face.tile.traits.solid and skin.scenery:
        picture.fill(skin.wall)
    elif face and (stamp.start or not stamp.has_choice):
        picture.fill(tint_of(face))
    if arrow and size >= SMALLEST_ARROW:
        pointer = arrow_art(size, 90 * ((arrow - FIRM) % 4), arrow >= TIED, skin.ink)
        picture.blit(pointer, pointer.get_rect(center=(size / 2, size * arrow_height(size))))
    if style.still or not (face and ARTS[face.tile.kind].stir):
        _write_label(picture, stamp, style.text_size)
    if marked:
        _mark(picture)
    picture.set_alpha(None)
    return picture


@kept(24 * BEATS)
def stirring(stamp: Stamp, beat: int, size: int) -> pygame.Surface:
    """The moving part of a tile, under its label."""
    canvas = Canvas(size, 2)
    if stamp.face and (stir := ARTS[stamp.face.tile.kind].stir):
        stir(canvas, stamp.face, beat / BEATS)
    picture = canvas.finish()
    _write_label(picture, stamp)
    return picture


def arrow_height(size: int) -> float:
    return 0.41 if size >= LEGIBLE else 0.5


def figure_size(size: int, text_size: float = 1.0, room: float = FIGURE_ROOM) -> int:
    """Larger text stops at `room`, a share of the cell."""
    usual = 6 + size * 0.115
    return round(max(usual, min(usual * text_size, size * room)))


@kept(256)
def arrow_art(
    size: int, degrees: int, faint: bool = False, ink: Colour = theme.TEXT
) -> pygame.Surface:
    side = max(4, round(size * (0.38 if size >= LEGIBLE else 0.62)))
    edge = max(1, side // 18) if size >= 16 else 0
    picture = pygame.Surface((side + 2 * edge, side + 2 * edge), pygame.SRCALPHA)
    for corner in ((0, edge), (2 * edge, edge), (edge, 0), (edge, 2 * edge)) * bool(edge):
        picture.blit(icon("arrow", side, (0x24, 0x1E, 0x1C)), corner)
    picture.blit(icon("arrow", side, ink), (edge, edge))
    if faint:
        picture.fill((255, 255, 255, 80), special_flags=pygame.BLEND_RGBA_MULT)
    if degrees % 90:
        return pygame.transform.rotozoom(picture, -degrees, 1)
    return pygame.transform.rotate(picture, -degrees)


@kept(128)
def route_piece(size: int, openings: int, reaches: bool) -> pygame.Surface:
    """One cell of the outline round a route. Bit n of `openings` leaves side n open."""
    if size < DETAILED:
        piece = pygame.Surface((size, size))
        piece.fill(theme.TERRACOTTA)
        return piece
    canvas, pen = Canvas(size, 2), max(0.048, 1.8 / size)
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


@kept(32)
def _grout(size: int, crossed: bool, joint: Colour) -> pygame.Surface:
    canvas, gap = Canvas(size, 3), max(0.022, 0.5 / size)
    canvas.polygon([(0, 0), (1, 0), (1, 1), (0, 1)], joint)
    canvas.rounded_rect(gap, gap, 1 - gap, 1 - gap, 0.11, ERASE)
    for top, bottom in ((0, 1), (1, 0)) * crossed:
        canvas.line(
            [(0, top), (1, bottom)],
            min(0.06, 2 / size),
            faded(joint if sum(joint) > 400 else GROUT, 0.85),
        )
    return canvas.finish()


def _write_label(picture: pygame.Surface, stamp: Stamp, text_size: float = 1.0) -> None:
    face, size = stamp.face, picture.width
    if not (face and stamp.label and size >= LEGIBLE):
        return
    file, pixels = theme.FIGURE.file, figure_size(size, text_size, WEDGE_ROOM)
    fits = text.width(stamp.label, file, pixels - 1) <= size - 6
    lines = [stamp.label] if fits else stamp.label.split(" ", 1)[-2 if face.shut else -1 :]
    height = 0.15 if stamp.is_open else 0.5 if ARTS[face.tile.kind].fills else 0.82
    written = []
    for number, line in enumerate(lines):
        label, fitted = text.fit(line, file, pixels, size - 4)
        words = text.render(label, file, fitted, theme.mix(tint_of(face), theme.TEXT, 0.45))
        y = size * height + pixels * (number - (len(lines) - 1) / 2)
        place = words.get_rect(center=(size / 2, y))
        pygame.draw.rect(picture, GROUT, place.inflate(6, -fitted // 4), border_radius=fitted // 3)
        written.append((words, place))
    picture.fblits(written)  # After every plate, or the second would clip the first line.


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
