"""The words and figures on a level's board: falls, door times, values, steps and causes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from qgame.base.arrays import Floats, Ints
from qgame.board import glyphs, legend
from qgame.board.live_board import LiveBoard
from qgame.board.pieces import piece_art
from qgame.levels.arrivals import guarded
from qgame.levels.stays import Stay
from qgame.scenes.shared.chrome import start_flag
from qgame.solving.routes import Route
from qgame.ui import theme
from qgame.ui.canvas import Point
from qgame.ui.layout import Box, around
from qgame.ui.theme import Colour
from qgame.ui.widgets import Ui
from qgame.world.states import per_cell
from qgame.world.tiles import OFFSETS, PRIZES, Event, Kind
from qgame.world.world import World

MOST_TAGS = 300
DEADLY = 0.25  # Of the lives.
ROOMY = 52  # Units a cell. In a smaller one, tags shrink.
SMALLEST_FIGURED = 22  # Units a cell.
MOST_PIPS, PIP_PITCH = 8, 12
TOP, BOTTOM = -1, 1
OPENS, SHUTS = ("up", theme.CYAN), ("lock", theme.ORANGE)  # An icon, and its colour.


class Tags:
    """For one frame."""

    def __init__(self, ui: Ui, live_board: LiveBoard, world: World) -> None:
        self._ui, self._camera, self._world = ui, live_board.camera, world
        self._side = self._camera.size / ui.scale
        self._style = theme.LABEL.sized(12.5 if self._side >= ROOMY else 11)

    def falls(self, hearts: Ints, lives: int | None) -> None:
        """On each trap, the lives that it cost an agent."""
        for cell in np.flatnonzero(hearts)[:MOST_TAGS].tolist():
            deadly = lives is not None and hearts[cell] >= DEADLY * lives
            face, ink = (theme.RED, theme.GROUND) if deadly else (theme.GROUND, theme.TEXT)
            heart = theme.GROUND if deadly else theme.RED
            side = TOP if self._world.tile(cell).traits.event in PRIZES else BOTTOM
            self._tag(self._spot(cell, side), str(hearts[cell]), face, ink, "heart", heart)

    def stays(self, stays: Sequence[Stay]) -> None:
        """A lamp at each place where the lantern stood, with its turns there."""
        ui, world = self._ui, self._world
        for place in {stay.place for stay in stays[:MOST_TAGS]}:
            turns = ", ".join(str(stay.number) for stay in stays if stay.place == place)
            x, y = self._spot(cell := world.cell(place), TOP)
            under_a_time = cell - world.width in cells_of(world, Kind.DOOR)
            style = theme.LABEL.sized(14)
            tag = around((x, y + (6 if under_a_time else -4)), ui.measure(turns, style) + 29, 22)
            ui.fill(tag.inset(-1.5), theme.VIOLET, 12)
            ui.fill(tag, theme.GROUND, 11)
            ui.picture(piece_art("lantern", ui.px(20)), tag.cut_left(22, 0).centre)
            ui.text(turns, tag, style)

    def door_times(self, doors: Iterable[int], episode: int, running: bool, raised: bool) -> None:
        """During a run, only what is still to come. Raised, they leave room for a value."""
        for cell in doors:
            tile = self._world.tile(cell)
            moves = [
                (at, look)
                for at, look in ((tile.opens_at, OPENS), (tile.closes_at, SHUTS))
                if at and (at > episode or not running)
            ]
            x, y = self._spot(cell, TOP if raised or len(moves) > 1 else BOTTOM)
            step = self._side - self._height if not raised else -self._height
            for n, (at, (icon, ink)) in enumerate(moves):
                self._tag((x, y + n * step), theme.short_count(at), theme.GROUND, ink, icon)

    def prizes(self) -> None:
        """What cells are too small to say themselves, and what a fall pays where falls differ."""
        world = self._world
        if self._side < SMALLEST_FIGURED:
            return
        for kind in Kind:
            prize = kind.value.event in PRIZES and self._camera.size < glyphs.LEGIBLE
            fall = kind.value.event == Event.FALL and len(legend.pays_of(world, kind)) > 1
            for cell in cells_of(world, kind) if prize or fall else ():
                x, y = self._spot(cell, TOP if fall else BOTTOM)
                words = glyphs.reward_text(world.pays(world.tile(cell)))
                ink = theme.MINT if kind == Kind.GOAL else theme.PINK
                self._tag((x, y + 4 * prize), words, theme.GROUND, ink)

    def values(self, values: Floats) -> None:
        if self._side >= SMALLEST_FIGURED:
            digits = 2 if self._side >= 38 else 1
            for cell in np.flatnonzero(~np.isnan(values))[:MOST_TAGS].tolist():
                ink = theme.FROST if values[cell] < 0 else theme.TEXT
                self._tag(self._spot(cell), theme.figure(values[cell], digits), theme.GROUND, ink)

    def beat(self, cell: int, tick: int) -> None:
        """When a patrol stands there, if one ever does."""
        period, taken = self._world.period, guarded(self._world, cell)
        if any(taken) and period <= MOST_PIPS:
            x, y = self._spot(cell, TOP)
            draw_pips(self._ui, (x, y - 1), PIP_PITCH, taken, tick % period)

    def waits(self, route: Route) -> None:
        """On each cell where it marks time for a patrol. Neighbours take opposite sides."""
        stood = Counter(a for a, b in pairwise(route.cells) if a == b)
        for cell, steps in stood.items():
            side = BOTTOM if cell % 2 and (cell - 1 in stood or cell + 1 in stood) else TOP
            self._tag(self._spot(cell, side), f"wait {steps}", theme.AMBER, theme.GROUND)

    def start(self) -> None:
        start_flag(self._ui, self._box(self._world.start))

    def note(self, cell: int, words: str) -> None:
        self._tag(self._spot(cell), words, theme.LINE, theme.TEXT)

    def beside(self, cell: int, words: str, icon: str) -> None:
        """Clear of the cell, on whichever side it covers the least ground."""
        world, box = self._world, self._box(cell)
        row, column = world.place(cell)
        width = self._width(words, icon)

        def covered(way: tuple[int, int]) -> float:
            down, across = way
            offsets = [(down, n) for n in (-1, 0, 1)] if down else [(0, across), (0, 2 * across)]
            places = [(row + y, column + x) for y, x in offsets]
            inside = list(filter(world.holds, places))
            ground = sum(not world.tile(world.cell(place)).traits.solid for place in inside)
            return ground + 9 * (len(places) - len(inside))

        down, across = min(OFFSETS, key=covered)
        x = box.centre[0] + across * (0.68 * box.w + width / 2)
        y = box.centre[1] + down * (0.68 * box.h + self._height / 2)
        self._tag((x, y), words, theme.TEXT, theme.GROUND, icon)

    @property
    def _height(self) -> float:
        return self._style.size + 4

    def _width(self, words: str, icon: str) -> float:
        return self._ui.measure(words, self._style) + self._style.size * (0.55 + 0.95 * bool(icon))

    def _box(self, cell: int) -> Box:
        return LiveBoard.units(self._ui, self._camera.rect_of(cell))

    def _spot(self, cell: int, level: int = BOTTOM) -> Point:
        x, y = self._box(cell).centre
        return x, y + level * (self._side - self._height) / 2

    def _tag(
        self, centre: Point, words: str, face: Colour, ink: Colour, icon: str = "",
        icon_ink: Colour | None = None,
    ) -> None:  # fmt: skip
        ui, size = self._ui, self._style.size
        tag = around(centre, self._width(words, icon), self._height)
        ui.fill(tag, face, 6)
        tag = tag.inset(0.25 * size, 0)
        if icon:
            ui.icon(icon, tag.cut_left(0.85 * size, 0.1 * size).centre, size - 1, icon_ink or ink)
        ui.text(words, tag, self._style, ink, "centre")


def draw_pips(ui: Ui, centre: Point, pitch: float, taken: Sequence[bool], now: int | None) -> None:
    """A pip for each tick: red if the cell is guarded then."""
    row = around(centre, pitch * len(taken) + 3, pitch + 3)
    ui.fill(row, theme.GROUND, 6)
    for n, on_guard in enumerate(taken):
        pip = (row.x + 1.5 + pitch * (n + 0.5), centre[1])
        if n == now:
            ui.dot(pip, pitch * 0.55, theme.TEXT)
        ui.dot(pip, pitch * 0.34, theme.RED if on_guard else theme.MINT)


@lru_cache(maxsize=32)
def cells_of(world: World, kind: Kind) -> list[int]:
    cells: list[int] = np.flatnonzero(per_cell(world, lambda tile: tile.kind == kind)).tolist()
    return cells[:MOST_TAGS]
