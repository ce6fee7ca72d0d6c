"""Which keys and which tick a board shows the values of, in a world that has any."""

import pygame

from qgame.board.tile_art import key_art
from qgame.text.tiles import keys_words
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui
from qgame.world.world import State, World

STRIP = 32
KEYS = (("K, comma, full stop", "Show other keys, or another tick"),)


class StatePicker:
    def __init__(self) -> None:
        self.picked: State | None = None  # None follows the robot.

    def state(self, world: World, robot: int = 0) -> int:
        if self.picked is None:
            return robot % world.states
        _, keys, tick = self.picked
        return world.encode(State(0, keys % world.key_sets, tick % world.period))

    def draw(
        self, ui: Ui, box: Box, world: World, robot: int | None = None, keeps_room: bool = False
    ) -> None:
        """Cuts a strip off the top of `box`, if there is anything to pick or it `keeps_room`."""
        if world.states == world.size:
            self.picked = None
            box.cut_top(STRIP * keeps_room, 0)
            return
        row, shown = box.cut_top(STRIP - 4, 4), world.decode(self.state(world, robot or 0))
        _, keys, tick = shown
        if robot is not None:
            follows, tip = self.picked is None, "Show the values of the state that it is in."
            if ui.toggle("Follow the robot", follows, row.cut_right(156), tip=tip) != follows:
                self.picked = shown if follows else None
        if world.pairs:
            keys = (self._draw_keys(ui, row, world, keys) + ui.key(pygame.K_k)) % world.key_sets
        if world.period > 1:
            tick = self._draw_tick(ui, row, tick) % world.period
        if (keys, tick) != shown[1:]:
            self.picked = State(0, keys, tick)

    def _draw_keys(self, ui: Ui, row: Box, world: World, keys: int) -> int:
        _title(ui, row, "Holding" if keys else "No key")
        for bit, pair in enumerate(world.pairs):
            tip = f"Show the values with, or without, {keys_words(world, 1 << bit)}."
            widget = ui.interact(f"Key {bit + 1}", row.cut_left(34, 4), tip=tip)
            keys ^= widget.clicked << bit
            ui.plate(widget, chosen=bool(keys >> bit & 1))
            art = key_art(world, pair, ui.px(26)).copy()
            art.set_alpha(255 if keys >> bit & 1 else 90)
            ui.picture(art, widget.box.centre)
        row.cut_left(6)
        return keys

    def _draw_tick(self, ui: Ui, row: Box, tick: int) -> int:
        _title(ui, row, "Patrol tick")
        less, reading, more = row.cut_left(28, 0), row.cut_left(30, 0), row.cut_left(28)
        ui.text(str(tick), reading, theme.FIGURE, align="centre")
        tick -= ui.button("Earlier tick", less, icon="minus", bare=True, key=pygame.K_COMMA)
        return tick + ui.button("Later tick", more, icon="plus", bare=True, key=pygame.K_PERIOD)


def _title(ui: Ui, row: Box, words: str) -> None:
    width = max(ui.measure(one, theme.SMALL) for one in (words, "Holding"))
    ui.text(words, row.cut_left(width, 6), theme.SMALL, theme.MUTED)
