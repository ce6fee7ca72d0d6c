"""The editor's changes to a world, and the history that undoes them."""

import string
from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from typing import Generic, TypeVar

from qgame.base.limits import MAX_SIDE, InputError
from qgame.world.tiles import STANDARD_TILES, Kind, Tile
from qgame.world.world import LANDINGS, Place, World

Version = TypeVar("Version")
FLOOR = Tile(Kind.FLOOR)
SPARE_LETTERS = [c for c in string.ascii_letters + string.digits if c not in STANDARD_TILES]
STEPS_PER_CELL = 2  # Room to wander, in an episode.
UNDO_STEPS = 200
_BLANK = " "  # A cell that waits for its letter. No file can name a tile with a space.


def paint(world: World, cells: Iterable[int], tile: Tile) -> World:
    """`world` with `tile` on `cells`, but for the start and those that are `spared`.

    It is `world` itself if none changes.
    """
    alike = {"S"} | {letter for letter, other in world.legend.items() if other == tile}
    if tile.to and world.tile(world.cell(tile.to)).kind not in LANDINGS:
        raise InputError("A portal must lead to floor, a key or wind.")
    fresh = {cell for cell in cells if world.letters[_inside(world, cell)] not in alike}
    changing = fresh - spared(world, tile)
    if not changing:
        return world
    letters = list(world.letters)
    for cell in changing:
        letters[cell] = _BLANK
    return _filled(world, "".join(letters), world.width, tile)


def spared(world: World, tile: Tile) -> set[int]:
    """The exits of portals, unless they could lead to `tile`."""
    exits = (other.to for other in (*world.tiles_in_use.values(), tile))
    return set() if tile.kind in LANDINGS else {world.cell(place) for place in exits if place}


def move_start(world: World, cell: int) -> World:
    """The start replaces whatever is on `cell`, and leaves floor behind."""
    if _inside(world, cell) == world.start:
        return world
    if any(world.place(cell) in path for path in world.patrols):
        raise InputError("The start cannot be on a patrol's beat.")
    return _filled(world, _started(world.letters.replace("S", _BLANK), cell), world.width, FLOOR)


def resize(world: World, width: int, height: int) -> World:
    """Keeps the top left and adds floor. A start or a portal's exit that is cut off moves to the
    nearest floor, and a patrol that no longer fits is gone."""
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise InputError(f"A world is from 1 to {MAX_SIDE} cells wide and high.")
    if (width, height) == (world.width, world.height):
        return world
    rows = (row[:width].ljust(width, _BLANK) for row in world.rows[:height])
    letters = "".join(rows).ljust(width * height, _BLANK)
    taken = {letter for letter, tile in world.legend.items() if tile.kind != Kind.FLOOR}

    def is_inside(place: Place) -> bool:
        return place[0] < height and place[1] < width

    def floor_nearest(row: int, column: int) -> int:
        def unfitness(cell: int) -> tuple[bool, int]:
            return letters[cell] in taken, abs(cell // width - row) + abs(cell % width - column)

        return min(range(len(letters)), key=unfitness)

    if "S" not in letters:
        letters = _started(letters, floor_nearest(*world.place(world.start)))
    start = divmod(letters.index("S"), width)
    patrols = tuple(p for p in world.patrols if all(map(is_inside, p)) and start not in p)
    legend = world.legend | {
        letter: replace(tile, to=divmod(floor_nearest(*tile.to), width))
        for letter, tile in world.tiles_in_use.items()
        if tile.to and not is_inside(tile.to)
    }
    resized = _filled(replace(world, patrols=patrols), letters, width, FLOOR, legend)
    if width <= world.width and height <= world.height:
        return resized
    return with_room_for(resized, STEPS_PER_CELL * resized.size)


def with_room_for(world: World, steps: int) -> World:
    """`world` with max_steps raised, if it is below `steps`, to the next hundred."""
    return world if steps <= world.max_steps else replace(world, max_steps=-(-steps // 100) * 100)


class History(Generic[Version]):
    """What is being edited, with its latest earlier and undone versions."""

    def __init__(self, version: Version, limit: int = UNDO_STEPS) -> None:
        self.current = version
        self._earlier: deque[Version] = deque(maxlen=limit)
        self._undone: list[Version] = []
        self._step_begun = False

    def push(self, version: Version, merge: bool = False) -> None:
        """Push the start of a drag without `merge`, even if it changed nothing, and the rest with.

        The whole drag is then one step to undo, or none if it changed nothing.
        """
        self._step_begun &= merge
        if version == self.current:
            return
        if not self._step_begun:
            self._earlier.append(self.current)
        self.current, self._step_begun = version, True
        self._undone.clear()

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> Version:
        if self.can_undo:
            self._undone.append(self.current)
            self.current, self._step_begun = self._earlier.pop(), False
        return self.current

    def redo(self) -> Version:
        if self.can_redo:
            self._earlier.append(self.current)
            self.current = self._undone.pop()
        return self.current


def _inside(world: World, cell: int) -> int:
    if not 0 <= cell < world.size:
        raise InputError(f"Cell {cell} is off the board.")
    return cell


def _started(letters: str, cell: int) -> str:
    return letters[:cell] + "S" + letters[cell + 1 :]


def _filled(
    world: World, letters: str, width: int, tile: Tile, legend: dict[str, Tile] | None = None
) -> World:
    """A world with the physics of `world`, drawn as `letters` with `tile` in the blanks."""
    used = {
        letter: known for letter, known in (legend or world.legend).items() if letter in letters
    }
    if _BLANK in letters:
        letter = _letter_for(tile, used)
        letters, used[letter] = letters.replace(_BLANK, letter), tile
    rows = tuple(letters[first : first + width] for first in range(0, len(letters), width))
    try:
        return replace(world, rows=rows, tiles=tuple(used.items()))
    except InputError as error:  # A limit on door times, pairs or states.
        raise InputError(f"That does not fit in one world: {error}.") from None


def _letter_for(tile: Tile, used: dict[str, Tile]) -> str:
    standard = [letter for letter, known in STANDARD_TILES.items() if known == tile]
    for letter in (*standard, *used, *SPARE_LETTERS):
        if letter != "S" and used.get(letter, tile) == tile:
            return letter
    raise InputError("This world has too many different tiles. Use the reward of another tile.")
