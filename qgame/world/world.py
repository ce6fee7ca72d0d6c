"""A gridworld: its map, its tiles, its patrols and its physics."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from qgame.base.declaring import check_fields, setting, settings_of
from qgame.base.limits import MAX_SIDE, InputError, Limit, items_of, place_of
from qgame.base.scales import Knob, PercentKnob
from qgame.world.tiles import MAX_REWARD, PRIZES, STANDARD_TILES, Kind, Tile

FINAL = 2**62  # An episode after every door has moved.
MAX_DOOR_CHANGES = 32
MAX_PAIRS = 3
MAX_PATROLS, MAX_PERIOD = 200, 24
MAX_STATES = 65_000
LANDINGS = (Kind.FLOOR, Kind.KEY, Kind.WIND)  # Where a portal may lead.

Place = tuple[int, int]  # A row and a column.
Patrol = tuple[Place, ...]  # Where it is after 0, 1, 2, ... steps, and then round again.


class State(NamedTuple):
    """All that an agent knows of where it is."""

    cell: int
    keys: int = 0  # Bit n is set if it holds the key of `World.pairs[n]`.
    tick: int = 0  # Of the patrols.


@dataclass(frozen=True)
class World:
    """Cells are numbered row by row: `cell = row * width + column`."""

    rows: tuple[str, ...]
    tiles: tuple[tuple[str, Tile], ...] = ()  # Letters that are added or changed.
    step_reward: float = setting(
        -0.04,
        Limit(-MAX_REWARD, MAX_REWARD, "what a move onto floor pays"),
        Knob("Step reward", "step reward", -1, 0.2, "What a move onto floor pays."),
    )
    slip: float = setting(
        0.0,
        Limit(0, 1, "chance that a move goes sideways"),
        PercentKnob("Slip", "slip", 0, 1, "The chance that a move goes sideways."),
    )
    max_steps: int = setting(
        200, Limit(1, 10**7, "steps after which an episode is cut", whole=True)
    )
    bump_reward: float | None = setting(
        None, Limit(-MAX_REWARD, MAX_REWARD, "what walking into a wall pays"), since_format=2
    )
    patrols: tuple[Patrol, ...] = ()

    def __post_init__(self) -> None:
        check_fields(self)
        changed = {
            letter: tile for letter, tile in self.tiles if tile != STANDARD_TILES.get(letter)
        }
        object.__setattr__(self, "tiles", tuple(sorted(changed.items())))
        self._check_shape()
        self._check_letters()
        self._check_portals()
        self._check_patrols()
        self._check_states()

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

    def _check_portals(self) -> None:
        for letter, tile in self.tiles_in_use.items():
            if tile.kind != Kind.PORTAL:
                continue
            if tile.to is None:
                raise InputError(
                    f"the portal {letter} leads nowhere; under [tiles], write "
                    f"{letter} = {{ to = [row, column] }}",
                    letter,
                )
            self.check_on_map([tile.to], f"the portal {letter}", letter)
            if (kind := self.tile(self.cell(tile.to)).kind) not in LANDINGS:
                raise InputError(
                    f"the portal {letter} leads to a {kind.name.lower()} at {list(tile.to)}, "
                    "but must lead to floor; rows and columns count from 0",
                    letter,
                )

    def _check_patrols(self) -> None:
        paths = []
        try:
            for path in items_of(self.patrols, "a list of paths", MAX_PATROLS):
                cells = items_of(path, "a path, such as [[0, 4], [1, 4]]", MAX_PERIOD, 1)
                paths.append(tuple(map(place_of, cells)))
        except InputError as error:
            raise InputError(f"patrol {len(paths) + 1}: {error}", "patrols") from None
        object.__setattr__(self, "patrols", tuple(paths))
        for number, path in enumerate(paths, 1):
            self.check_on_map(path, f"patrol {number}", "patrols")
            if self.place(self.start) in path:
                raise InputError(f"patrol {number} crosses the start", "patrols")
        if self.period > MAX_PERIOD:
            raise InputError(
                f"together the patrols repeat after {self.period:,} steps; the limit is "
                f"{MAX_PERIOD}. Give their paths lengths that divide 24",
                "patrols",
            )

    def _check_states(self) -> None:
        if len(self.door_changes) > MAX_DOOR_CHANGES:
            raise InputError(f"doors may move at {MAX_DOOR_CHANGES} different times at most", "map")
        names = {tile.pair for tile in self.tiles_in_use.values() if "pair" in tile.traits.keys}
        if len(names) > MAX_PAIRS:
            raise InputError(f"keys and locks have {len(names)} pairs; the limit is {MAX_PAIRS}")
        if self.states > MAX_STATES:
            raise InputError(
                f"{self.size:,} cells × {self.key_sets} sets of keys × {self.period} patrol ticks "
                f"make {self.states:,} states; the limit is {MAX_STATES:,}",
                "map",
            )

    def check_on_map(self, places: Iterable[Place], what: str, key: str) -> None:
        for row, column in places:
            if row >= self.height or column >= self.width:
                raise InputError(
                    f"{what}: [{row}, {column}] is off the map, whose last cell is "
                    f"[{self.height - 1}, {self.width - 1}]",
                    key,
                )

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

    @property
    def last_door_change(self) -> int:
        """0 if no door moves."""
        return max(self.door_changes, default=0)

    @cached_property
    def pairs(self) -> tuple[str, ...]:
        """The names of the keys that lie in this world."""
        tiles = self.tiles_in_use.values()
        return tuple(sorted({tile.pair for tile in tiles if tile.kind == Kind.KEY}))

    @property
    def key_sets(self) -> int:
        return 1 << len(self.pairs)

    @cached_property
    def period(self) -> int:
        """The steps after which every patrol is back where it began."""
        return math.lcm(*map(len, self.patrols))

    @property
    def states(self) -> int:
        return self.key_sets * self.period * self.size

    def encode(self, state: State) -> int:
        return (state.keys * self.period + state.tick) * self.size + state.cell

    def decode(self, number: int) -> State:
        layer, cell = divmod(number, self.size)
        return State(cell, *divmod(layer, self.period))

    def layer(self, number: int) -> slice:
        """The states that differ from this one only in their cell."""
        first = number - number % self.size
        return slice(first, first + self.size)

    def held(self, keys: int) -> tuple[str, ...]:
        return tuple(pair for bit, pair in enumerate(self.pairs) if keys >> bit & 1)

    def holds(self, place: Place) -> bool:
        return 0 <= place[0] < self.height and 0 <= place[1] < self.width

    def cell(self, place: Place) -> int:
        return place[0] * self.width + place[1]

    def place(self, cell: int) -> Place:
        return divmod(cell, self.width)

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

    @property
    def has_prize(self) -> bool:
        return any(tile.traits.event in PRIZES for tile in self.tiles_in_use.values())

    def without_slip(self) -> "World":
        return self._firm if self.slip else self

    @cached_property
    def _firm(self) -> "World":
        """Kept, since making a world checks its whole map, and each frame asks for this one."""
        return replace(self, slip=0.0)


WORLD_KEYS = tuple(settings_of(World))
