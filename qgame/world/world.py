"""A gridworld: its map, its tiles and its physics."""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

from qgame.base.limits import MAX_DOOR_CHANGES, MAX_SIDE, InputError, check_fields

ACTIONS = ("up", "right", "down", "left")
ARROWS = "↑→↓←"
OFFSETS = ((-1, 0), (0, 1), (1, 0), (0, -1))
WORLD_KEYS = ("step_reward", "slip", "max_steps")
FINAL = 2**62  # An episode after every door has moved.


class Kind(IntEnum):
    FLOOR = 0
    CLIFF = 1
    GOAL = 2
    TRAP = 3
    BAIT = 4
    WALL = 5
    DOOR = 6


ENDINGS = (Kind.GOAL, Kind.TRAP, Kind.BAIT)


@dataclass(frozen=True)
class Tile:
    kind: Kind
    reward: float | None = None  # None pays the world's step reward.
    opens_at: int = 0
    closes_at: int | None = None

    def __post_init__(self) -> None:
        check_fields(self)
        for key in ("opens_at", "closes_at"):
            if self.kind != Kind.DOOR and getattr(self, key):
                raise InputError(f"only a door can have {key}", key)
        if self.closes_at is not None and self.closes_at <= self.opens_at:
            raise InputError("closes_at must be later than opens_at", "closes_at")

    def kind_at(self, episode: int) -> Kind:
        """A door is floor while it is open, and else a wall."""
        if self.kind != Kind.DOOR:
            return self.kind
        shut = episode < self.opens_at or (self.closes_at is not None and episode >= self.closes_at)
        return Kind.WALL if shut else Kind.FLOOR


STANDARD_TILES = {
    ".": Tile(Kind.FLOOR),
    "F": Tile(Kind.FLOOR),
    "S": Tile(Kind.FLOOR),
    "#": Tile(Kind.WALL),
    "G": Tile(Kind.GOAL, 1.0),
    "T": Tile(Kind.TRAP, -1.0),
    "H": Tile(Kind.TRAP, -1.0),
    "B": Tile(Kind.BAIT, 0.2),
    "C": Tile(Kind.CLIFF, -1.0),
    "D": Tile(Kind.DOOR),
}


def standard_letter(kind: Kind) -> str:
    return next(letter for letter, tile in STANDARD_TILES.items() if tile.kind == kind)


@dataclass(frozen=True)
class World:
    """Cells are numbered row by row: `cell = row * width + column`."""

    rows: tuple[str, ...]
    tiles: tuple[tuple[str, Tile], ...] = ()  # Letters that are added or changed.
    step_reward: float = -0.04
    slip: float = 0.0
    max_steps: int = 200

    def __post_init__(self) -> None:
        check_fields(self)
        changed = {
            letter: tile for letter, tile in self.tiles if tile != STANDARD_TILES.get(letter)
        }
        object.__setattr__(self, "tiles", tuple(sorted(changed.items())))
        self._check_shape()
        self._check_letters()
        if len(self.door_changes) > MAX_DOOR_CHANGES:
            raise InputError(f"doors may move at {MAX_DOOR_CHANGES} different times at most", "map")

    def _check_shape(self) -> None:
        if not self.rows or not self.rows[0]:
            raise InputError("the map is empty", "map")
        if max(self.height, self.width) > MAX_SIDE:
            raise InputError(
                f"the map is {self.width:,} wide and {self.height:,} high; "
                f"the limit is {MAX_SIDE} × {MAX_SIDE}",
                "map",
            )
        widths = [len(row) for row in self.rows]
        usual = max(widths, key=widths.count)
        for row, width in enumerate(widths):
            if width != usual:
                raise InputError(
                    f"row {row + 1} of the map has {width} cells, "
                    f"but row {widths.index(usual) + 1} has {usual}",
                    row=row,
                )

    def _check_letters(self) -> None:
        def fault(cell: int, message: str) -> InputError:
            row, column = divmod(cell, self.width)
            return InputError(f"row {row + 1}, column {column + 1} of the map: {message}", row=row)

        if unknown := set(self.letters) - set(self.legend):
            cell = min(map(self.letters.index, unknown))
            known = " ".join(self.legend)
            raise fault(cell, f"unknown letter {self.letters[cell]!r}; the letters are {known}")
        if "S" not in self.letters:
            raise InputError("the map has no start; put an S on one cell", "map")
        if self.letters.count("S") > 1:
            raise fault(self.letters.index("S", self.start + 1), "a second start; keep one S")
        if self.legend["S"].kind != Kind.FLOOR:
            raise InputError("the start S must stay floor", "S")

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def size(self) -> int:
        return self.height * self.width

    @cached_property
    def letters(self) -> str:
        return "".join(self.rows)

    @cached_property
    def start(self) -> int:
        return self.letters.index("S")

    @cached_property
    def legend(self) -> dict[str, Tile]:
        return STANDARD_TILES | dict(self.tiles)

    @cached_property
    def tiles_in_use(self) -> dict[str, Tile]:
        used = set(self.letters)
        return {letter: tile for letter, tile in self.legend.items() if letter in used}

    @cached_property
    def door_changes(self) -> tuple[int, ...]:
        """The episodes at which a door moves. They cut time into phases."""
        tiles = self.tiles_in_use.values()
        return tuple(sorted({at for tile in tiles for at in (tile.opens_at, tile.closes_at) if at}))

    def phase(self, episode: int) -> int:
        return sum(episode >= change for change in self.door_changes)

    def phase_start(self, episode: int) -> int:
        """The first episode in which the doors stand as they do in `episode`."""
        return (0, *self.door_changes)[self.phase(episode)]

    def tile(self, cell: int) -> Tile:
        return self.legend[self.letters[cell]]

    def pays(self, tile: Tile) -> float:
        return self.step_reward if tile.reward is None else tile.reward

    def has(self, kind: Kind) -> bool:
        return any(tile.kind == kind for tile in self.tiles_in_use.values())

    def without_slip(self) -> "World":
        return replace(self, slip=0.0) if self.slip else self
