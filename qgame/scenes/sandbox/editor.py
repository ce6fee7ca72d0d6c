"""The Edit tab: using a tool on the board, sizing the world, undo and redo."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from random import Random

import pygame

from qgame.base.limits import MAX_SIDE, InputError
from qgame.learning import pieces, unused
from qgame.learning.scenario import Scenario
from qgame.learning.settings import PIECES
from qgame.scenes.sandbox import brushes
from qgame.scenes.sandbox.tools import PIECE_TOOLS, Aid, Tool, draw_tray
from qgame.scenes.shared.controls import Steps, draw_unused
from qgame.scenes.shared.cursor import Stroke, aimed
from qgame.ui import theme
from qgame.ui.inputs import CTRL, SHIFT
from qgame.ui.widgets import Ui
from qgame.world import beats, editing, random_worlds
from qgame.world.tiles import Kind, Tile
from qgame.world.world import Place, World

_SIDES = tuple(range(1, MAX_SIDE + 1))
ADVICE: dict[Tool, str] = {
    Aid.INSPECT: "Click a cell.",
    Aid.START: "Click or drag on the board.",
    Aid.PATROL: "Drag along its beat. It goes there and back, or round if you close a loop.",
    Aid.SPARKS: "Click to put one down, and again to pick it up. The table is kept.",
    Aid.LANTERN: "Click or drag to aim it. Click its lamp to put it out. The table is kept.",
    Kind.PORTAL: "Click for the portal, and then for its exit.",
}
ADVICE[Aid.CALM] = ADVICE[Aid.SPARKS]
EXIT_KEPT = "A portal leads here, so this cell stays floor. Move or rub out the portal first."
CUT_OFF = "A patrol or a piece no longer fits, and is gone. Undo brings it back."


class Sides(Steps):
    """More travel for small sizes, which are the common ones."""

    def value(self, travel: float) -> float:
        return super().value(travel**2)

    def travel(self, value: float) -> float:
        return float(super().travel(value) ** 0.5)


WIDTH, HEIGHT = (Sides(label, f"Up to {MAX_SIDE} cells.", _SIDES) for label in ("Width", "Height"))
STEP_CAP = Steps(
    "Step cap", "An episode is cut after this many steps.",
    (10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000), "{:,.0f}",
)  # fmt: skip


class Editor:
    """It edits a scenario's world and its pieces. The knobs are no part of its history."""

    def __init__(
        self, scenario: Scenario, on_edit: Callable[[Scenario], None], say: Callable[[str], None]
    ) -> None:
        self.tool: Tool = Kind.WALL
        self.history = editing.History(scenario)
        self.portal: int | None = None  # The cell of one that waits for its exit.
        self._on_edit, self._say = on_edit, say
        self._brushes = {kind: brushes.first_brush(kind, scenario.world) for kind in Kind}
        self._before_drag = scenario.world
        self._before_sizing: Scenario | None = None
        self._beat: list[Place] = []  # Of the patrol that is being drawn, which is the last.
        self._removes_patrols = self._lifting = False
        self._luck = Random()

    def use(self, ui: Ui, scenario: Scenario, stroke: Stroke | None, lantern: Place | None) -> None:
        """Apply the tool to what the player did on the board in this frame."""
        tool, world = self.tool, scenario.world
        with self._refusals():
            if tool == Aid.LANTERN and (place := aimed(ui, stroke, world, lantern)) != lantern:
                edited = pieces.with_lantern(scenario, place)
            elif stroke is None or tool == Aid.LANTERN:
                return
            elif tool in PIECE_TOOLS:
                edited = self._placed(scenario, tool.name.lower(), stroke)
            else:
                edited = replace(scenario, world=self._painted(world, stroke))
            self._change(scenario, edited, bool(stroke and stroke.continued))

    def draw(self, ui: Ui, scenario: Scenario) -> None:
        before, self.tool = self.tool, draw_tray(ui, self.tool)
        if self.tool != before:
            self.portal, self._beat = None, []
        world = self._draw_options(ui, scenario.world)
        draw_unused(ui, unused.in_tiles(world) + unused.in_training(scenario, PIECES))
        self._draw_size(ui, scenario, world)
        undo, redo, dice = ui.row().columns(1, 1, 1.6)
        history = self.history
        if ui.button("Undo", undo, icon="undo", key=CTRL + pygame.K_z, enabled=history.can_undo):
            self._restore(scenario, history.undo())
        again = ui.button(
            "Redo", redo, icon="redo", key=CTRL + pygame.K_y, enabled=history.can_redo
        )
        if again or ui.key(CTRL + SHIFT + pygame.K_z):
            self._restore(scenario, history.redo())
        tip = "The same size, and always winnable"
        if ui.button("Random world", dice, icon="dice", tip=tip, enabled=world.size > 1):
            world = random_worlds.random_world(world, self._luck.getrandbits(32))
            self._reshape(scenario, replace(scenario, world=world))

    @contextmanager
    def _refusals(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._say(str(error))

    def _placed(self, scenario: Scenario, piece: str, stroke: Stroke) -> Scenario:
        places = [scenario.world.place(cell) for cell in stroke.cells]
        if not stroke.continued:
            self._lifting = places[0] in scenario.settings.places[piece]
        if self._lifting:
            return pieces.without_pieces(scenario, piece, places)
        placed = pieces.with_pieces(scenario, piece, places)
        if placed == scenario and not stroke.continued:
            self._say("No agent ever stands there, so a piece would have no effect.")
        return placed

    def _painted(self, world: World, stroke: Stroke) -> World:
        if self.tool == Aid.PATROL:
            return self._patrolled(world, stroke)
        if not isinstance(self.tool, Kind):
            # From the world before the drag, so that the start leaves no trail of floor.
            self._before_drag = self._before_drag if stroke.continued else world
            return editing.move_start(self._before_drag, stroke.cells[-1])
        brush = self._brushes[self.tool]
        if editing.spared(world, brush) & set(stroke.cells) and self.portal is None:
            self._say(EXIT_KEPT)
        if "to" in brush.traits.keys:
            return world if stroke.continued else self._linked(world, brush, stroke.cells[-1])
        return editing.paint(world, stroke.cells, brush)

    def _linked(self, world: World, brush: Tile, cell: int) -> World:
        if self.portal is None:
            free = cell != world.start and cell not in editing.spared(world, brush)
            self.portal = cell if free else None
            return world
        if cell != self.portal:
            world = editing.paint(world, [self.portal], replace(brush, to=world.place(cell)))
        self.portal = None
        return world

    def _patrolled(self, world: World, stroke: Stroke) -> World:
        places = [world.place(cell) for cell in stroke.cells]
        if self._removes_patrols:
            return beats.without_patrols(world, places)
        drawing = bool(self._beat) and not beats.is_loop(self._beat)
        goes_on = (
            bool(self._beat)
            if stroke.continued
            else drawing and beats.touch(self._beat[-1], places[0])
        )
        beat = beats.extended(world, self._beat * goes_on, places)
        if beat == self._beat or not beat:
            return world
        others = replace(world, patrols=world.patrols[:-1]) if goes_on else world
        world, self._beat = beats.with_patrol(others, beat), beat
        return world

    def _draw_options(self, ui: Ui, world: World) -> World:
        """Returns the world, with any change to what a bump pays."""
        tool = self.tool
        if tool == Aid.PATROL:
            draw, remove = ui.row(30, 6).columns(1, 1, gap=6)
            for place, label, removes in ((draw, "New patrol", False), (remove, "Remove", True)):
                if ui.button(label, place, chosen=removes == self._removes_patrols):
                    self._removes_patrols, self._beat = removes, []
        advice = ADVICE.get(tool, "") if self.portal is None else "Now click its exit."
        if tool == Aid.PATROL and self._removes_patrols:
            advice = "Click any cell of a patrol's beat."
        if advice:
            ui.label(advice, theme.SMALL, theme.MUTED if self.portal is None else theme.AMBER)
        if not isinstance(tool, Kind):
            return world
        self._brushes[tool] = brushes.draw_brush(ui, world, self._brushes[tool])
        return brushes.draw_bump(ui, world) if tool.value.solid else world

    def _draw_size(self, ui: Ui, scenario: Scenario, world: World) -> None:
        width, height = int(ui.slider(WIDTH, world.width)), int(ui.slider(HEIGHT, world.height))
        cap = int(ui.slider(STEP_CAP, world.max_steps))
        sized = (width, height, cap) != (world.width, world.height, world.max_steps)
        if sized or world is not scenario.world:
            # From the world before the drag, so that shrinking and growing again loses nothing.
            continued, original = bool(self._before_sizing), self._before_sizing or scenario
            drawn = replace(original.world, bump_reward=world.bump_reward)
            drawn = replace(drawn, max_steps=cap) if cap != world.max_steps else drawn
            with self._refusals():
                edited = pieces.moved_to(original, editing.resize(drawn, width, height))
                self._reshape(scenario, edited, continued)
                self._before_sizing = original
                if _movables(edited) < _movables(scenario):
                    self._say(CUT_OFF)
        if not ui.input.mouse_held:
            self._before_sizing = None

    def _reshape(self, scenario: Scenario, edited: Scenario, continued: bool = False) -> None:
        self.portal, self._beat = None, []
        self._change(scenario, edited, continued)

    def _change(self, scenario: Scenario, edited: Scenario, continued: bool = False) -> None:
        self.history.push(self.history.current if edited == scenario else edited, continued)
        if edited != scenario:
            self._on_edit(edited)

    def _restore(self, scenario: Scenario, earlier: Scenario) -> None:
        """Slip and the step reward are knobs, not edits, so they stay as they are."""
        self.portal, self._beat, now = None, [], scenario.world
        world = replace(earlier.world, slip=now.slip, step_reward=now.step_reward)
        settings = replace(scenario.settings, **pieces.pieces_of(earlier))
        if (world, settings) != (now, scenario.settings):
            self._on_edit(replace(scenario, world=world, settings=settings))


def _movables(scenario: Scenario) -> int:
    return len(scenario.world.patrols) + sum(map(len, scenario.settings.places.values()))
