"""The one table of tile kinds, and a tile: a kind with its own reward, times or partner."""

from dataclasses import dataclass
from enum import Enum, IntEnum

from qgame.base.declaring import changed_fields, check_fields, setting, settings_of
from qgame.base.limits import Choice, InputError, Limit, Shaped, brief, place_of

ACTIONS = ("up", "right", "down", "left")
ARROWS = "↑→↓←"
OFFSETS = ((-1, 0), (0, 1), (1, 0), (0, -1))
MAX_PAIR_NAME = 40
MAX_REWARD = 1e6


class Event(IntEnum):
    """What a move amounts to, for whoever keeps the score."""

    NONE = 0
    FALL = 1
    GOAL = 2
    BAIT = 3


PRIZES = (Event.GOAL, Event.BAIT)


@dataclass(frozen=True)
class Traits:
    letter: str
    reward: float | None = None  # None pays the world's step reward.
    event: Event = Event.NONE
    ends: bool = False  # The episode.
    solid: bool = False
    sends_home: bool = False
    keys: tuple[str, ...] = ()  # The fields of Tile that it takes, besides `reward`.
    since_format: int = 1

    @property
    def is_ground(self) -> bool:
        """Whether an agent that gets onto it stays there."""
        return not (self.solid or self.ends or self.sends_home)


class Kind(Enum):
    FLOOR = Traits(".")
    WALL = Traits("#", solid=True)
    GOAL = Traits("G", 1.0, Event.GOAL, ends=True)
    BAIT = Traits("B", 0.2, Event.BAIT, ends=True)
    TRAP = Traits("T", -1.0, Event.FALL, ends=True)
    CLIFF = Traits("C", -1.0, Event.FALL, sends_home=True)
    DOOR = Traits("D", keys=("opens_at", "closes_at"))
    KEY = Traits("K", keys=("pair",), since_format=2)
    LOCK = Traits("L", keys=("pair",), since_format=2)
    PORTAL = Traits("P", keys=("to",), since_format=2)
    WIND = Traits("^", keys=("towards", "strength"), since_format=2)


KINDS = {kind.name.lower(): kind for kind in Kind}


def _pair_name(value: object) -> str:
    if not isinstance(value, str) or len(value) > MAX_PAIR_NAME:
        raise InputError(f'expected a short name in quotes, such as "red", not {brief(value)}')
    return value


@dataclass(frozen=True)
class Tile:
    kind: Kind
    reward: float | None = setting(None, Limit(-MAX_REWARD, MAX_REWARD, "what the tile pays"))
    opens_at: int = setting(0, Limit(0, 10**12, "first episode in which it is open", whole=True))
    closes_at: int | None = setting(
        None, Limit(0, 10**12, "first episode in which it is shut again", whole=True)
    )
    pair: str = setting("", Shaped(_pair_name, "the name that a key shares with its locks"))
    to: tuple[int, int] | None = setting(None, Shaped(place_of, "where the portal leads"))
    towards: str = setting("up", Choice(ACTIONS, "where the wind blows"))
    strength: int = setting(1, Limit(0, 128, "cells that the wind pushes", whole=True))

    def __post_init__(self) -> None:
        check_fields(self)
        for key in changed_fields(self).keys() - {"kind", "reward", *self.traits.keys}:
            owners = " or ".join(name for name, kind in KINDS.items() if key in kind.value.keys)
            raise InputError(f"only a {owners} can have {key}", key)
        if self.closes_at is not None and self.closes_at <= self.opens_at:
            raise InputError("closes_at must be later than opens_at", "closes_at")

    @property
    def traits(self) -> Traits:
        return self.kind.value

    def blocks(self, episode: int, held: tuple[str, ...] = ()) -> bool:
        """Whether it is a wall in `episode`, to an agent that holds these keys."""
        shut = episode < self.opens_at or (self.closes_at is not None and episode >= self.closes_at)
        return self.traits.solid or shut or (self.kind == Kind.LOCK and self.pair not in held)


TILE_KEYS = ("kind", *settings_of(Tile))


def standard_tile(kind: Kind) -> Tile:
    return Tile(kind, kind.value.reward)


STANDARD_TILES = {kind.value.letter: standard_tile(kind) for kind in Kind}
STANDARD_TILES |= {alias: STANDARD_TILES[letter] for alias, letter in ("F.", "S.", "HT")}
STANDARD_TILES |= {
    letter: Tile(Kind.WIND, towards=way) for letter, way in zip("^>v<", ACTIONS, strict=True)
}
