"""How each kind of tile looks, moves and sounds: `ARTS`, at the end, has one row for each."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

import pygame

from qgame.board import painters
from qgame.board.painters import BREEZE, MOST_CHEVRONS, PAIR_TINTS, PAIRS, PORTAL_TINTS, Face
from qgame.ui.canvas import Canvas
from qgame.ui.picture_cache import kept
from qgame.ui.theme import CYAN, MINT, ORANGE, PINK, RED, TEXT, Colour, short_count
from qgame.world.tiles import KINDS, Kind, Tile, standard_tile
from qgame.world.world import World

__all__ = ["ARTS", "PAIRS", "Face", "Ride", "face_art", "face_of", "key_art", "tile_art", "tint_of"]

GEM_WORTHS = (0.75, 2, 4, 8)  # From each of these, a goal is drawn one grade richer.


class Ride(Enum):
    """How an agent leaves a tile."""

    WALK = auto()
    BLOWN = auto()
    LEAP = auto()


def _nothing(*_: object) -> None:
    pass


@dataclass(frozen=True)
class Art:
    tints: tuple[Colour, ...]  # By variant. A cell that is too small for art is filled with it.
    paint: Callable[[Canvas, Face], None] = _nothing
    stir: Callable[[Canvas, Face, float], None] | None = (
        None  # Over the paint, by a beat of 0 to 1.
    )
    sound: str = ""  # On arriving, or on leaving by a ride. A key's plays only as it is taken.
    ride: Ride = Ride.WALK
    variant: Callable[[World, Tile], int] = lambda world, tile: 0
    caption: Callable[[Tile, int], str] = lambda tile, episode: ""  # In place of its reward.
    fills: bool = False  # The whole cell, so that its label goes in the middle.
    across: bool = False  # It turns to stand across its passage.


def tint_of(face: Face) -> Colour:
    tints = ARTS[face.tile.kind].tints
    return tints[face.variant % len(tints)]


def face_of(world: World, tile: Tile, episode: int = 0, keys: int = 0) -> Face:
    held = world.held(keys)
    has_key = "pair" in tile.traits.keys and tile.pair in held
    return Face(tile, tile.blocks(episode, held), has_key, ARTS[tile.kind].variant(world, tile))


@kept(256)
def face_art(face: Face, size: int, *, stirred: bool = True) -> pygame.Surface:
    """A size × size picture to lay over the floor. It is shared: copy it before changing it."""
    canvas, art = Canvas(max(1, size)), ARTS[face.tile.kind]
    art.paint(canvas, face)
    if stirred and art.stir:
        art.stir(canvas, face, 0)
    return canvas.finish()


@kept(32)
def key_art(world: World, pair: str, size: int) -> pygame.Surface:
    return face_art(face_of(world, Tile(Kind.KEY, pair=pair)), size)


@kept(64)
def tile_art(name: str, size: int) -> pygame.Surface:
    """The icon of a kind of tile, or of one of `MARKS`."""
    if name not in MARKS:
        tile = standard_tile(KINDS[name])
        return face_art(Face(tile, shut=True, variant=int(tile.kind == Kind.GOAL)), size)
    canvas = Canvas(max(1, size))
    MARKS[name](canvas)
    return canvas.finish()


def _gem_grade(world: World, tile: Tile) -> int:
    """Richer for more, and different for each worth in a world as far as the grades go."""
    worths = {world.pays(other) for other in world.tiles_in_use.values() if other.kind == tile.kind}
    grade = -1
    for worth in sorted({w for w in worths if w < world.pays(tile)} | {world.pays(tile)}):
        grade = max(grade + 1, sum(worth >= least for least in GEM_WORTHS))
    return min(grade, len(GEM_WORTHS))


def _door_variant(world: World, tile: Tile) -> int:
    return int(tile.closes_at is not None)


def _door_time(tile: Tile, episode: int) -> str:
    if episode < tile.opens_at:
        return f"opens {short_count(tile.opens_at)}"
    closing = tile.closes_at is not None and episode < tile.closes_at
    return f"till {short_count(tile.closes_at or 0)}" if closing else ""


def _pair_number(world: World, tile: Tile) -> int:
    names = {one.pair for one in world.tiles_in_use.values() if "pair" in one.traits.keys}
    names.add(tile.pair)
    spare = [name for name in PAIRS if name not in names]
    others = dict(zip(sorted(names - PAIRS.keys()), spare, strict=False))
    return list(PAIRS).index(others.get(tile.pair, tile.pair))


def _portal_number(world: World, tile: Tile) -> int:
    portals = [other for other in world.tiles_in_use.values() if other.kind == tile.kind]
    return [*portals, tile].index(tile)


def _wind_strength(tile: Tile, episode: int) -> str:
    return f"×{tile.strength}" if tile.strength > MOST_CHEVRONS else ""


MARKS: dict[str, Callable[[Canvas], None]] = {
    "start": painters.start,
    "floor": painters.floor,
    "ice": painters.ice,
}
ARTS = {
    Kind.FLOOR: Art((TEXT,)),
    Kind.WALL: Art(((0x4A, 0x50, 0x68),), painters.wall, fills=True),
    Kind.GOAL: Art((MINT,), painters.goal, sound="goal", variant=_gem_grade),
    Kind.BAIT: Art((PINK,), painters.bait, sound="bait"),
    Kind.TRAP: Art((RED,), painters.trap, sound="fall"),
    Kind.CLIFF: Art(((0x9A, 0x2A, 0x42),), painters.cliff, sound="fall", fills=True),
    Kind.DOOR: Art(
        (CYAN, ORANGE),
        painters.door,
        variant=_door_variant,
        caption=_door_time,
        fills=True,
        across=True,
    ),
    Kind.KEY: Art(PAIR_TINTS, painters.key_rest, painters.key, "key", variant=_pair_number),
    Kind.LOCK: Art(PAIR_TINTS, painters.lock, painters.lock_glint, "door", variant=_pair_number),
    Kind.PORTAL: Art(
        PORTAL_TINTS, painters.portal, painters.portal_swirl, "portal", Ride.LEAP, _portal_number
    ),
    Kind.WIND: Art(
        (BREEZE,), painters.wind, painters.gusts, "wind", Ride.BLOWN, caption=_wind_strength
    ),
}
