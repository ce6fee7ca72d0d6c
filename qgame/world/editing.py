"""The editor's changes to a world, and the history that undoes them."""

import string
from collections import deque
from collections.abc import Iterable
from dataclasses import replace

from qgame.base.limits import MAX_SIDE, InputError
from qgame.world.tiles import STANDARD_TILES, Kind, Tile
from qgame.world.world import World

FLOOR = Tile(Kind.FLOOR)
SPARE_LETTERS = [c for c in string.ascii_letters + string.digits if c not in STANDARD_TILES]
STEPS_PER_CELL = 2  # Room to wander, in an episode.
UNDO_STEPS = 200
_BLANK = " "  # A cell that waits for its letter. No file can name a tile with a space.


def paint(world: World, cells: Iterable[int], tile: Tile) -> World:
    """`world` with `tile` on `cells`, the start excepted. It is `world` itself if none changes."""
    alike = {"S"} | {letter for letter, other in world.legend.items() if other == tile}
    changing = [cell for cell in cells if world.letters[_inside(world, cell)] not in alike]
    if not changing:
        return world
    letters = list(world.letters)
    for cell in changing:
        letters[cell] = _BLANK
    return _filled(world, "".join(letters), world.width, tile)


def move_start(world: World, cell: int) -> World:
    """The start replaces whatever is on `cell`, and leaves floor behind."""
    if _inside(world, cell) == world.start:
        return world
    return _filled(world, _started(world.letters.replace("S", _BLANK), cell), world.width, FLOOR)


def resize(world: World, width: int, height: int) -> World:
    """Keeps the top left and adds floor. A start that is cut off moves to the nearest floor."""
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise InputError(f"A world is from 1 to {MAX_SIDE} cells wide and high.")
    if (width, height) == (world.width, world.height):
        return world
    rows = (row[:width].ljust(width, _BLANK) for row in world.rows[:height])
    letters = "".join(rows).ljust(width * height, _BLANK)
    if "S" not in letters:
        row, column = divmod(world.start, world.width)
        taken = {letter for letter, tile in world.legend.items() if tile.kind != Kind.FLOOR}

        def unfitness(cell: int) -> tuple[bool, int]:
            return letters[cell] in taken, abs(cell // width - row) + abs(cell % width - column)

        letters = _started(letters, min(range(len(letters)), key=unfitness))
    resized = _filled(world, letters, width, FLOOR)
    if width <= world.width and height <= world.height:
        return resized
    return with_room_for(resized, STEPS_PER_CELL * resized.size)


def with_room_for(world: World, steps: int) -> World:
    """`world` with max_steps raised, if it is below `steps`, to the next hundred."""
    return world if steps <= world.max_steps else replace(world, max_steps=-(-steps // 100) * 100)


class History:
    """The world being edited, with its latest earlier and undone versions."""

    def __init__(self, world: World, limit: int = UNDO_STEPS) -> None:
        self.current = world
        self._earlier: deque[World] = deque(maxlen=limit)
        self._undone: list[World] = []
        self._step_begun = False

    def push(self, world: World, merge: bool = False) -> None:
        """Push the start of a drag without `merge`, even if it changed nothing, and the rest with.

        The whole drag is then one step to undo, or none if it changed nothing.
        """
        self._step_begun &= merge
        if world == self.current:
            return
        if not self._step_begun:
            self._earlier.append(self.current)
        self.current, self._step_begun = world, True
        self._undone.clear()

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> World:
        if self.can_undo:
            self._undone.append(self.current)
            self.current, self._step_begun = self._earlier.pop(), False
        return self.current

    def redo(self) -> World:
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


def _filled(world: World, letters: str, width: int, tile: Tile) -> World:
    """A world with the physics of `world`, drawn as `letters` with `tile` in the blanks."""
    used = {letter: known for letter, known in world.legend.items() if letter in letters}
    if _BLANK in letters:
        letter = _letter_for(tile, used)
        letters, used[letter] = letters.replace(_BLANK, letter), tile
    rows = tuple(letters[first : first + width] for first in range(0, len(letters), width))
    try:
        return replace(world, rows=rows, tiles=tuple(used.items()))
    except InputError as error:  # Only the limit on door times can be broken here.
        raise InputError(f"In one world, {error}. Use the times of another door.") from None


def _letter_for(tile: Tile, used: dict[str, Tile]) -> str:
    standard = [letter for letter, known in STANDARD_TILES.items() if known == tile]
    for letter in (*standard, *used, *SPARE_LETTERS):
        if letter != "S" and used.get(letter, tile) == tile:
            return letter
    raise InputError("This world has too many different tiles. Use the reward of another tile.")
