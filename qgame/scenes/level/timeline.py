"""A try from its first episode to its last: exploring, success and doors. A live one rewinds."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pygame

from qgame.learning.scenario import Scenario
from qgame.levels.snapshot import Snapshot
from qgame.scenes.level.tags import OPENS, SHUTS
from qgame.text.levels import stage_words
from qgame.ui import theme
from qgame.ui.inputs import SHIFT
from qgame.ui.layout import Box, around
from qgame.ui.theme import Colour
from qgame.ui.widgets import Ui

HEIGHT, TRACK = 36, 20
SLICES = 160
THIN = 0.25  # Of the track: what the most exploring of the try fills.
SUCCEEDING = theme.mix(theme.RAISED, theme.MINT, 0.42)
SNAP = 6  # Units within which a click means the turning point beside it.
NUDGE = 5  # Episodes.
WORDS = theme.FIGURE.sized(12)


class Timeline:
    def __init__(self, level: Scenario) -> None:
        self._level, self._episodes = level, level.rules.episodes
        self._track = Box(0, 0, 1, 1)
        self._keyed = 0  # The episode that the keys have chosen.
        self._sliced: tuple[Snapshot, pygame.Rect] | None = None  # What the next is of.
        self._slices: list[tuple[Colour, pygame.Rect]] = []

    def draw(self, ui: Ui, box: Box, now: Snapshot | None) -> None:
        """Violet where they explored, green for those on the best route, a post at each door."""
        above = box.inset(0)
        track = self._track = above.cut_bottom(TRACK, 1)
        ui.fill(track, theme.PANEL, 4)
        if now:
            self._draw_shares(ui, now)
            self._draw_stages(ui, now, above)
        world, taken = self._level.world, -1e9
        for change in (at for at in world.door_changes if at < self._episodes):
            x, tiles = self._x_of(change), world.tiles_in_use.values()
            opens = any(tile.opens_at == change for tile in tiles)
            shuts = any(tile.closes_at == change for tile in tiles)
            icon, ink = OPENS if opens else SHUTS
            ui.fill(Box(x - 1, box.y + 2, 2, track.y - box.y + 2), ink, 0)
            words = f"{', '.join(['opens'] * opens + ['shuts'] * shuts)} {change}"
            later = (self._x_of(at) for at in world.door_changes if at > change)
            room = min([above.right, *later]) - x - 18
            words = words if ui.measure(words, WORDS) <= room else str(change)
            if x > taken and ui.measure(words, WORDS) <= room:
                ui.icon(icon, (x + 9, above.centre[1]), 11, ink)
                taken = x + 16 + ui.text(words, Box(x + 16, above.y, room, above.h), WORDS, ink)

    def mark(self, ui: Ui, episode: int) -> None:
        x, track = self._x_of(episode), self._track
        ui.fill(Box(x - 1.5, track.y - 3, 3, track.h + 5), theme.TEXT, 1)

    def pick(
        self, ui: Ui, box: Box, points: list[int], name: str = "Timeline", verb: str = "Play from"
    ) -> int | None:
        """The episode that the player asks to go to. The turning `points` are easy to hit."""
        widget, track = ui.interact(name, box), self._track
        episode = None
        if widget.focused and ui.by_keys:
            nudge = NUDGE * (ui.key(pygame.K_RIGHT) - ui.key(pygame.K_LEFT))
            episode = self._keyed + nudge
            if ui.key(SHIFT + pygame.K_RIGHT):
                episode = min((at for at in points if at > self._keyed), default=episode)
            if ui.key(SHIFT + pygame.K_LEFT):
                episode = max((at for at in points if at < self._keyed), default=episode)
        elif widget.hovered:
            x = ui.input.mouse[0]
            near = min(points, key=lambda at: abs(self._x_of(at) - x))
            exact = round((x - track.x) / track.w * self._episodes)
            episode = near if abs(self._x_of(near) - x) <= SNAP else exact
        ui.ring(widget, 4)
        if episode is None:
            return None
        episode = self._keyed = min(max(0, episode), self._episodes - 1)
        x, words = self._x_of(episode), f"{verb} episode {episode}"
        ui.fill(Box(x - 1, box.y, 2, box.h), theme.TEXT, 0)
        tag = around((x, box.y - 11), ui.measure(words, theme.SMALL) + 16, 22)
        ui.fill(tag, theme.TEXT, 6)
        ui.text(words, tag, theme.SMALL, theme.GROUND, "centre")
        return episode if widget.clicked else None

    def _x_of(self, episode: float) -> float:
        return self._track.x + self._track.w * episode / self._episodes

    def _draw_stages(self, ui: Ui, now: Snapshot, above: Box) -> None:
        """Each route that they held, where there is room to name it. The last is always named."""
        track, edges = self._track, [0, *(stage.first for stage in now.stages[1:]), now.episode]
        named = ""
        for stage, (left, right) in zip(now.stages, pairwise(map(self._x_of, edges)), strict=False):
            if left > track.x:
                ui.fill(Box(left - 1, track.y, 2, track.h), theme.GROUND, 0)
            names = [stage_words(self._level.world, stage, short) for short in (False, True)]
            ink = theme.TEXT if stage.route else theme.MUTED
            if fitting := [name for name in names if ui.measure(name, WORDS) <= right - left - 4]:
                room = Box(left, track.y + 4, right - left, track.h - 4)
                ui.text(fitting[0], room, WORDS, ink, "centre")
                named = names[0]
            elif stage is now.stages[-1] and now.episode == self._episodes and names[0] != named:
                words = f"at the end, {names[0]}"
                ui.text(words, above.cut_right(ui.measure(words, WORDS) + 1, 4), WORDS, ink)

    def _draw_shares(self, ui: Ui, now: Snapshot) -> None:
        track = self._track
        ui.fill(Box(track.x, track.y, self._x_of(now.episode) - track.x, track.h), theme.RAISED, 4)
        if not (self._sliced and self._sliced[0] is now and self._sliced[1] == ui.pixels(track)):
            self._sliced, self._slices = (now, ui.pixels(track)), list(self._slices_of(ui, now))
        for ink, rect in self._slices:
            ui.surface.fill(ink, rect)

    def _slices_of(self, ui: Ui, now: Snapshot) -> Iterator[tuple[Colour, pygame.Rect]]:
        track = self._track
        edges = np.unique(np.linspace(0, self._episodes, SLICES + 1).round().astype(int))
        times, shares, _ = zip(*now.marks, strict=True)
        most = 1.0 if self._level.rules.steered else max(now.epsilons) or 1.0
        on_best = np.interp(edges[1:], times, shares).tolist()
        for (first, end), succeeding in zip(pairwise(edges.tolist()), on_best, strict=True):
            if first >= now.episode:
                break
            x = self._x_of(first)
            width = self._x_of(min(end, now.episode)) - x
            exploring = 1.0 if any(now.lit[first:end]) else now.epsilons[first] / most
            for share, ink, top in (
                (succeeding, SUCCEEDING, False),
                (exploring * THIN, theme.VIOLET, True),
            ):
                if (height := share * track.h) >= 0.5:
                    y = track.y if top else track.bottom - height
                    yield ink, ui.pixels(Box(x, y, width, height))
