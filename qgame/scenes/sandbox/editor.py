"""The Edit tab's tools: painting tiles, sizing the world, undo and redo."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

import pygame

from qgame.base.limits import MAX_SIDE
from qgame.board import glyphs
from qgame.board.tile_art import tile_art
from qgame.scenes.shared.controls import Steps
from qgame.scenes.shared.cursor import Stroke
from qgame.ui import theme
from qgame.ui.inputs import CTRL, SHIFT
from qgame.ui.widgets import Ui
from qgame.world import editing, random_worlds
from qgame.world.tiles import Kind, Tile, standard_tile
from qgame.world.world import World

TOOL_TIPS = {
    "Inspect": "Click a cell to see its Q-values",
    "Floor": "Plain ground; also rubs out",
    "Wall": "Blocks the way",
    "Start": "Where each episode begins",
    "Goal": "Pays, and ends the episode",
    "Trap": "A fall, which ends the episode",
    "Bait": "A small prize that ends the episode",
    "Cliff": "A fall, which sends the agent back to the start",
    "Door": "A wall until the episode in which it opens",
}
NEVER = 0
_SIZES = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.5, 2, 3, 5, 10, 20, 50, 100)
_EPISODES = (0, 5, 10, 20, 30, 40, 50, 60, 80, 100, 120, 150, 200, 250, 300, 400, 500, 750, 1000)
_SIDES = tuple(range(1, MAX_SIDE + 1))


class Rewards(Steps):
    def text(self, value: float) -> str:
        return glyphs.reward_text(value)


class Closing(Steps):
    def text(self, value: float) -> str:
        return "never" if value == NEVER else f"{value:g}"


class Sides(Steps):
    """More travel for small sizes, which are the common ones."""

    def value(self, travel: float) -> float:
        return super().value(travel**2)

    def travel(self, value: float) -> float:
        return float(super().travel(value) ** 0.5)


REWARD = Rewards(
    "Reward", "What entering the tile pays.", (*(-s for s in _SIZES[::-1]), 0, *_SIZES)
)
OPENS = Steps("Opens at", "The first episode in which the door is open.", _EPISODES)
CLOSES = Closing("Shuts at", "The episode in which the door shuts again.", _EPISODES)
WIDTH, HEIGHT = (Sides(label, f"Up to {MAX_SIDE} cells.", _SIDES) for label in ("Width", "Height"))
STEP_CAP = Steps(
    "Step cap", "An episode is cut after this many steps.",
    (10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000), "{:,.0f}",
)  # fmt: skip


class Editor:
    def __init__(self, world: World, on_edit: Callable[[World], None]) -> None:
        self.tool = "Wall"
        self.history = editing.History(world)
        self._on_edit = on_edit
        self._brushes = {kind.name.title(): standard_tile(kind) for kind in Kind}
        self._brushes["Door"] = Tile(Kind.DOOR, opens_at=40)
        self._before_drag = world
        self._before_sizing: World | None = None
        self._luck = Random()

    def paint(self, world: World, stroke: Stroke) -> None:
        if self.tool == "Start":
            # From the world before the drag, so that the start leaves no trail of floor.
            self._before_drag = self._before_drag if stroke.continued else world
            painted = editing.move_start(self._before_drag, stroke.cells[-1])
        else:
            painted = editing.paint(world, stroke.cells, self._brushes[self.tool])
        self._change(world, painted, stroke.continued)

    def draw(self, ui: Ui, world: World) -> None:
        self._draw_tools(ui)
        self._draw_brush(ui, world)
        self._draw_size(ui, world)
        undo, redo, dice = ui.row().columns(1, 1, 1.6)
        history = self.history
        if ui.button("Undo", undo, icon="undo", key=CTRL + pygame.K_z, enabled=history.can_undo):
            self._restore(world, history.undo())
        again = ui.button(
            "Redo", redo, icon="redo", key=CTRL + pygame.K_y, enabled=history.can_redo
        )
        if again or ui.key(CTRL + SHIFT + pygame.K_z):
            self._restore(world, history.redo())
        if ui.button(
            "Random world",
            dice,
            icon="dice",
            tip="The same size, and always winnable",
            enabled=world.size > 1,
        ):
            self._change(world, random_worlds.random_world(world, self._luck.getrandbits(32)))

    def _draw_tools(self, ui: Ui) -> None:
        places = [*ui.row(52, 6).columns(*[1] * 5, gap=6), *ui.row(52).columns(*[1] * 5, gap=6)]
        for number, (tool, tip) in enumerate(TOOL_TIPS.items()):
            widget = ui.interact(tool, places[number], key=pygame.K_1 + number, tip=tip)
            self.tool = tool if widget.clicked else self.tool
            ink, inside = ui.plate(widget, chosen=tool == self.tool), widget.box.inset(3)
            ui.text(tool, inside.cut_bottom(16, 0), theme.CAPTION, ink, "centre")
            if tool == "Inspect":
                ui.icon("inspect", inside.centre, 22)
            else:
                art = "door" if tool == "Door" else tool.lower()
                ui.picture(tile_art(art, ui.px(28)), inside.centre)

    def _draw_brush(self, ui: Ui, world: World) -> None:
        brush = self._brushes.get(self.tool)
        if brush is None or brush.kind == Kind.WALL:
            advice = "Click or drag on the board." if self.tool != "Inspect" else "Click a cell."
            ui.text(advice, ui.row(28, 4), theme.BODY.sized(14), theme.MUTED)
        elif brush.kind == Kind.DOOR:
            opens = int(ui.slider(OPENS, brush.opens_at, colour=theme.CYAN))
            closes = int(ui.slider(CLOSES, brush.closes_at or NEVER, colour=theme.CYAN))
            if closes == brush.closes_at and closes <= opens:
                closes = NEVER
            elif NEVER < closes <= opens:  # Skip the times at which it has not yet opened.
                later = [at for at in _EPISODES if at > opens]
                closes = later[0] if later and brush.closes_at is None else NEVER
            self._brushes[self.tool] = Tile(Kind.DOOR, None, opens, closes or None)
        else:
            pays = world.pays(brush)
            if (reward := ui.slider(REWARD, pays)) != pays:
                self._brushes[self.tool] = brush = replace(brush, reward=reward)
            if brush.kind == Kind.FLOOR and brush.reward is not None and ui.button("Plain floor"):
                self._brushes[self.tool] = editing.FLOOR

    def _draw_size(self, ui: Ui, world: World) -> None:
        width, height = int(ui.slider(WIDTH, world.width)), int(ui.slider(HEIGHT, world.height))
        cap = int(ui.slider(STEP_CAP, world.max_steps))
        if (width, height, cap) != (world.width, world.height, world.max_steps):
            # From the world before the drag, so that shrinking and growing again loses nothing.
            continued, original = bool(self._before_sizing), self._before_sizing or world
            capped = replace(original, max_steps=cap) if cap != world.max_steps else original
            self._change(world, editing.resize(capped, width, height), continued)
            self._before_sizing = original
        if not ui.input.mouse_held:
            self._before_sizing = None

    def _change(self, world: World, edited: World, continued: bool = False) -> None:
        self.history.push(self.history.current if edited == world else edited, continued)
        if edited != world:
            self._on_edit(edited)

    def _restore(self, world: World, earlier: World) -> None:
        """Slip and the step reward are knobs, not edits, so they stay as they are."""
        earlier = replace(earlier, slip=world.slip, step_reward=world.step_reward)
        if earlier != world:
            self._on_edit(earlier)
