"""The board during a level: the swarm, the hero whose values light it, and the final walk."""

from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random

import numpy as np

from qgame.board import looks
from qgame.board.stage import Stage
from qgame.board.swarm import Swarm
from qgame.core import kernel, routes, steps
from qgame.core.debrief import Debrief
from qgame.core.judge import SQUAD_SIZE
from qgame.core.moves import moves_at
from qgame.core.scenario import Scenario
from qgame.core.trial import PATH_STEPS, Snapshot, Trial
from qgame.core.world import Kind
from qgame.ui import theme
from qgame.ui.audio import Audio
from qgame.ui.layout import Box, around
from qgame.ui.theme import Colour
from qgame.ui.widgets import Ui

WALKING, RUNNING = 6.0, 17.0  # Cells a second.
WALK_STEPS = 60
WALK_SECONDS = 3.5
LIVE_STEPS = 18  # On a steered level ghosts are replaced sooner, so that they answer the throttle.
ENDING_COLOURS = {Kind.GOAL: theme.MINT, Kind.BAIT: theme.PINK, Kind.TRAP: theme.RED}


class Show:
    def __init__(self, level: Scenario, audio: Audio) -> None:
        self._level, world = level, level.world
        self.stage = Stage(world.start, audio)
        self.stage.swarm = self._swarm = Swarm(SQUAD_SIZE, max(PATH_STEPS, WALK_STEPS))
        self.gather()

    @property
    def walking(self) -> bool:
        return not self._swarm.idle.all()

    def gather(self) -> None:
        world = self._level.world
        self._look = looks.bare(world)
        self._snapshot: Snapshot | None = None
        self._hero_played: Snapshot | None = None
        self._unplayed = np.zeros(SQUAD_SIZE, bool)
        self._endings: Counter[int] = Counter()
        self._swarm.gather(world.start)
        self.stage.hero.place(world.start)
        self.stage.effects.clear()

    def follow(self, snapshot: Snapshot, haste: float) -> None:
        """`haste` runs from 0, at walking pace, to 1."""
        world, episode = self._level.world, snapshot.episode - 1
        if world.phase(episode) != world.phase(self._look.episode):
            self._announce_doors(episode)
        self._look = looks.learned(world, episode, snapshot.table)
        self._snapshot, self._unplayed = snapshot, snapshot.alive.copy()
        self._swarm.pace = WALKING + (RUNNING - WALKING) * min(1.0, haste)

    def walk(self, trial: Trial, result: Debrief) -> None:
        """Exploration off: each agent that has lives left follows its greedy policy."""
        world, squad, luck = self._level.world, trial.squad, Random(0)
        policies, paths = squad.policies, np.zeros((SQUAD_SIZE, WALK_STEPS), kernel.STEP)
        walks = [list(islice(steps.walk(world, policy, luck), WALK_STEPS)) for policy in policies]
        lengths = np.array([len(walk) for walk in walks]) * result.verdict.alive
        for agent, walk in enumerate(walks):
            paths[agent, : len(walk)] = walk
        arrived = (walk[-1] for walk, length in zip(walks, lengths, strict=True) if length)
        self._endings = Counter(step.entered for step in arrived if step.over)
        self._snapshot, self._swarm.pace = None, max(4.0, lengths.max() / WALK_SECONDS)
        self._swarm.send(np.ones(SQUAD_SIZE, bool), paths, lengths, stay=True)
        hero = result.typical
        self.stage.hero.act_out(walks[hero], self._swarm.pace * 1.15, world.start)
        look = looks.learned(world, squad.episode - 1, squad.tables[hero])
        self._look = replace(
            look, route=routes.follow(moves_at(world), world.start, policies[hero])
        )

    def update(self, seconds: float) -> None:
        snapshot, swarm, hero = self._snapshot, self._swarm, self.stage.hero
        if snapshot:
            lengths = np.minimum(
                snapshot.lengths, LIVE_STEPS if self._level.rules.steered else PATH_STEPS
            )
            ready = swarm.idle & self._unplayed
            if ready.any() or swarm.stay:
                swarm.send(ready, snapshot.paths, lengths)
                self._unplayed &= ~ready
            if not hero.busy and self._hero_played is not snapshot:
                path, self._hero_played = steps.as_steps(snapshot.paths[0, : lengths[0]]), snapshot
                hero.act_out(path, swarm.pace, self._level.world.start)
        self.stage.update(seconds)

    def draw(self, ui: Ui, box: Box, rim: Colour) -> Box:
        board = self.stage.draw(ui, box, self._look, rim)
        for cell, count in ({} if self.walking else self._endings).items():
            place = self.stage.units(ui, self.stage.camera.rect_of(cell))
            badge = around((place.centre[0], max(board.y + 6, place.y + 4)), 42, 24)
            ui.fill(badge, ENDING_COLOURS[self._level.world.tile(cell).kind], 12)
            ui.text(str(count), badge, theme.STRONG, theme.GROUND, "centre")
        return board

    def celebrate(self) -> None:
        for cell, _ in self._endings.most_common(1):
            self.stage.effects.burst(cell, theme.AMBER, 26)

    def _announce_doors(self, episode: int) -> None:
        world = self._level.world
        moved = looks.floor_of(world, episode) != looks.floor_of(world, self._look.episode)
        for cell in np.flatnonzero(moved)[:8].tolist():
            self.stage.effects.burst(cell, theme.CYAN)
            self.stage.effects.pulse(cell, theme.CYAN)
        self.stage.sound("door")
