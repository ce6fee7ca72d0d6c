"""The board during a level: the swarm, the hero whose values light it, and the final walk."""

from collections import Counter
from itertools import islice
from random import Random

import numpy as np

from qgame.board import shading
from qgame.board.live_board import LiveBoard
from qgame.board.swarm import Swarm
from qgame.learning.memory import STEP
from qgame.learning.scenario import Scenario
from qgame.learning.views import as_steps
from qgame.learning.views import walk as walk_of
from qgame.levels.debrief import Debrief
from qgame.levels.judge import SQUAD_SIZE
from qgame.levels.trial import PATH_STEPS, Snapshot, Trial
from qgame.ui import theme
from qgame.ui.audio import Audio
from qgame.ui.layout import Box, around
from qgame.ui.theme import Colour
from qgame.ui.widgets import Ui

WALKING, RUNNING = 6.0, 17.0  # Cells a second.
WALK_STEPS = 60
WALK_SECONDS = 3.5
LIVE_STEPS = 18  # On a steered level ghosts are replaced sooner, so that they answer the throttle.


class Show:
    def __init__(self, level: Scenario, audio: Audio) -> None:
        self._level, world = level, level.world
        self.live_board = LiveBoard(world.start, audio)
        self.live_board.swarm = self._swarm = Swarm(SQUAD_SIZE, max(PATH_STEPS, WALK_STEPS))
        self.gather()

    @property
    def walking(self) -> bool:
        return not self._swarm.idle.all()

    def gather(self) -> None:
        world = self._level.world
        self._look = shading.bare(world)
        self._snapshot: Snapshot | None = None
        self._hero_played: Snapshot | None = None
        self._unplayed = np.zeros(SQUAD_SIZE, bool)
        self._endings: Counter[tuple[int, bool]] = Counter()  # By cell, and by success.
        self._out = 0
        self.live_board.shows_hero = True
        self._swarm.gather(world.start)
        self.live_board.hero.place(world.start)
        self.live_board.effects.clear()

    def follow(self, snapshot: Snapshot, haste: float) -> None:
        """`haste` runs from 0, at walking pace, to 1."""
        world, episode = self._level.world, snapshot.episode - 1
        if world.phase(episode) != world.phase(self._look.episode):
            self._announce_doors(episode)
        self._look = shading.learned(world, episode, snapshot.table)
        self._snapshot, self._unplayed = snapshot, snapshot.alive.copy()
        self._swarm.pace = WALKING + (RUNNING - WALKING) * min(1.0, haste)

    def walk(self, trial: Trial, result: Debrief) -> None:
        """Exploration off: each agent that has lives left follows its greedy policy."""
        world, squad, luck = self._level.world, trial.squad, Random(0)
        policies, paths = squad.policies, np.zeros((SQUAD_SIZE, WALK_STEPS), STEP)
        walks = [list(islice(walk_of(world, policy, luck), WALK_STEPS)) for policy in policies]
        lengths = np.array([len(walk) for walk in walks]) * result.verdict.alive
        for agent, walk in enumerate(walks):
            paths[agent, : len(walk)] = walk
        ends = zip(
            (walk[-1] for walk in walks), lengths, result.verdict.passed.tolist(), strict=True
        )
        self._endings = Counter(
            (end.entered, won) for end, length, won in ends if length and end.over
        )
        self._out = int((lengths == 0).sum())
        self._snapshot, self._swarm.pace = None, max(4.0, lengths.max() / WALK_SECONDS)
        self._swarm.send(np.ones(SQUAD_SIZE, bool), paths, lengths, stay=True)
        hero = result.typical
        self.live_board.shows_hero = bool(result.verdict.alive[hero])
        path = walks[hero] if self.live_board.shows_hero else []
        self.live_board.hero.act_out(path, self._swarm.pace * 1.15, world.start)
        look = shading.learned(world, squad.episode - 1, squad.table(hero))
        self._look = shading.routed(look, squad.q[hero])

    def update(self, seconds: float) -> None:
        snapshot, swarm, hero = self._snapshot, self._swarm, self.live_board.hero
        if snapshot:
            lengths = np.minimum(
                snapshot.lengths, LIVE_STEPS if self._level.rules.steered else PATH_STEPS
            )
            ready = swarm.idle & self._unplayed
            if ready.any() or swarm.stay:
                swarm.send(ready, snapshot.paths, lengths)
                self._unplayed &= ~ready
            if not hero.busy and self._hero_played is not snapshot:
                path, self._hero_played = as_steps(snapshot.paths[0, : lengths[0]]), snapshot
                hero.act_out(path, swarm.pace, self._level.world.start)
        self.live_board.update(seconds)

    def draw(self, ui: Ui, box: Box, rim: Colour) -> Box:
        board = self.live_board.draw(ui, box, self._look, rim)
        if not self.walking:
            for cell in {cell for cell, _ in self._endings}:
                won, lost = self._endings[cell, True], self._endings[cell, False]
                self._draw_badges(
                    ui, cell, [(won, "check", theme.MINT), (lost, "close", theme.PINK)]
                )
            self._draw_badges(
                ui, self._level.world.start, [(self._out, "heart", theme.RED)], " out"
            )
        return board

    def _draw_badges(
        self, ui: Ui, cell: int, counts: list[tuple[int, str, Colour]], suffix: str = ""
    ) -> None:
        place = self.live_board.units(ui, self.live_board.camera.rect_of(cell))
        for row, (count, icon, colour) in enumerate(entry for entry in counts if entry[0]):
            words = f"{count}{suffix}"
            centre = (place.centre[0], place.y + 4 + 26 * row)
            badge = around(centre, ui.measure(words, theme.STRONG) + 36, 24)
            ui.fill(badge, colour, 12)
            ui.icon(icon, badge.cut_left(28, -2).centre, 13, theme.GROUND)
            ui.text(words, badge, theme.STRONG, theme.GROUND)

    def celebrate(self) -> None:
        for (cell, _), _ in self._endings.most_common(1):
            self.live_board.effects.burst(cell, theme.AMBER, 26)

    def _announce_doors(self, episode: int) -> None:
        world = self._level.world
        moved = shading.floor_of(world, episode) != shading.floor_of(world, self._look.episode)
        for cell in np.flatnonzero(moved)[:8].tolist():
            self.live_board.effects.burst(cell, theme.CYAN)
            self.live_board.effects.pulse(cell, theme.CYAN)
        self.live_board.sound("door")
