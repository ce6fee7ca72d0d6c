"""The sandbox's board: which view it shows, what the hero acts out, and its legend."""

from dataclasses import replace
from enum import Enum, auto
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np
import pygame

from qgame.base.arrays import Floats
from qgame.board import legend, pieces, shading
from qgame.board.live_board import LiveBoard
from qgame.board.shading import Look
from qgame.learning.views import Step, walk
from qgame.scenes.sandbox.session import Session
from qgame.scenes.sandbox.truth import Truth
from qgame.scenes.shared.cursor import draw_zoom_buttons
from qgame.scenes.shared.state_picker import StatePicker
from qgame.ui import theme
from qgame.ui.audio import Audio
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui
from qgame.world.tiles import OFFSETS


class Shows(Enum):
    VALUES = auto()
    Q = auto()
    VISITS = auto()
    EXACT = auto()


class ViewWords(NamedTuple):
    label: str
    shades: str
    tip: str


VIEWS = {
    Shows.VALUES: ViewWords(
        "Values", "V = max Q", "Each cell's value: V(s) = max Q(s, a). V cycles the views."
    ),
    Shows.Q: ViewWords("Q", "Q(s, a)", "All four Q-values of each cell, a wedge for each move."),
    Shows.VISITS: ViewWords("Visits", "Visits", "How often the agent has entered each cell."),
    Shows.EXACT: ViewWords(
        "Exact",
        "Optimal V",
        "The optimal values and moves. A red cross marks where the agent's move is another.",
    ),
}
REPLAY_PACE, REPLAY_STEPS = 16, 24
WALK_PACE, LONGEST_WALK, WALK_SECONDS = 5, 2000, 8
MOST_PLANNED = 12


class View:
    def __init__(self, session: Session, truth: Truth, audio: Audio) -> None:
        self._session, self._truth = session, truth
        self.live_board = LiveBoard(session.state, audio)
        self.shows, self.picker = Shows.VALUES, StatePicker()
        self._last_look: Look | None = None
        self._world = session.world
        self._seen = (session.resets, False)
        self._phase = 0
        self._luck = Random(0)
        self._q_before: Floats | None = None

    @property
    def state(self) -> int:
        """Its keys and tick are the ones that the board shows."""
        return self.picker.state(self._session.world, self.live_board.hero.state)

    def update(self, seconds: float) -> None:
        session, hero = self._session, self.live_board.hero
        redrawn, self._world = session.world.rows != self._world.rows, session.world
        if redrawn or (session.resets, session.hurried) != self._seen:
            self._seen, self._q_before = (session.resets, session.hurried), None
            hero.place(session.state)
            self.live_board.effects.clear()
        if session.hurried and not hero.busy:
            hero.act_out(session.squad.latest_episode(0, REPLAY_STEPS), REPLAY_PACE, session.state)
        phase, self._phase = self._phase, session.world.phase(session.squad.episode)
        if self._phase > phase:
            self.live_board.sound("door")
        self.live_board.update(seconds)

    def act_out(self, step: Step, per_second: float) -> None:
        self.live_board.hero.act_out([step], per_second, self._session.state)
        if self._session.learner or "model" in self._session.settings.learner.memory:
            self._show_planning(step)

    def walk_the_route(self) -> None:
        session = self._session
        policy, episode = session.squad.policies[0], session.squad.episode
        path = list(islice(walk(session.world, policy, self._luck, episode), LONGEST_WALK))
        self._seen = (session.resets, False)
        pace = min(60, max(WALK_PACE, len(path) / WALK_SECONDS))
        self.live_board.hero.act_out(path, pace, session.state)

    def look(self, arrows: bool) -> Look:
        session, facts, verdict = self._session, self._truth.facts, self._truth.verdict
        world, squad, state = session.world, session.squad, self.state
        scene = (world, squad.episode, session.table, state)
        if self.shows == Shows.EXACT and facts:
            look = shading.exact(facts.solution, squad.episode, squad.policies[0], state)
            marked = None
            if look.marked is not None and not session.learns_other_values:
                marked = look.marked & facts.reachable[world.layer(state)]
            return replace(look, arrows=look.arrows if arrows else None, marked=marked)
        if self.shows == Shows.VISITS:
            return shading.visits(*scene)
        wedged = self.shows == Shows.Q
        look = shading.wedges(*scene) if wedged else shading.learned(*scene, arrows=arrows)
        return shading.routed(look, session.table.q, verdict.route) if verdict else look

    def draw(self, ui: Ui, box: Box, arrows: bool, editing: bool, may_lag: bool) -> Box:
        """The board, with its strips if there is room. Returns the room that the cells take."""
        session, live_board, last = self._session, self.live_board, self._last_look
        look = self._last_look = (
            last if may_lag and last and last.world is session.world else self.look(arrows)
        )
        world, robot = session.world, live_board.hero.state % session.world.states
        if ui.key(pygame.K_v):
            self.shows = Shows(self.shows.value % len(Shows) + 1)
        if not ui.cramped:
            self._draw_keys(ui, box, look)
            self.draw_picker(ui, box, editing)
        live_board.shows_hero = world.layer(robot) == world.layer(look.state)
        board = live_board.draw(
            ui, box, look, on_floor=lambda: self._draw_pieces(ui), may_lag=may_lag
        )
        self._draw_traces(ui, board, look)
        return board

    def draw_picker(self, ui: Ui, box: Box, editing: bool) -> None:
        world = self._session.world
        # The board must not move under the brush as the first key or patrol is painted.
        self.picker.draw(ui, box, world, self.live_board.hero.state % world.states, editing)

    def _draw_pieces(self, ui: Ui) -> None:
        session, camera, clock = self._session, self.live_board.camera, 0 if ui.calm else ui.clock
        pieces.draw_pieces(
            ui.surface, camera, session.settings.sparks, session.settings.calm, clock
        )
        if place := session.lantern:
            pieces.draw_lantern(ui.surface, camera, place, session.squad.lantern_reach, True, clock)

    def _draw_keys(self, ui: Ui, box: Box, look: Look) -> None:
        """Cuts a strip above the board for the views, and one below it for the legend."""
        top, bottom = box.cut_top(30, 4), box.cut_bottom(22, 2)
        labels = {shows: words.label for shows, words in VIEWS.items()}
        tips = [words.tip for words in VIEWS.values()]
        self.shows = ui.tabs(labels, self.shows, top.cut_left(236, 12), tips)
        if self.live_board.camera.can_zoom:
            draw_zoom_buttons(ui, top, self.live_board.camera)
        legend.draw_shading(ui, top.cut_right(min(top.w, 370)), look, VIEWS[self.shows].shades)

        own = self._session.learner
        words = f"Learner: {own.name}" if own else self._session.settings.learner.formula
        if look.marked is not None:
            words = f"The agent disagrees on {look.marked.sum():,} of the cells"
        elif self.shows == Shows.EXACT and self._session.learns_other_values:
            words = "This learner values its own exploring instead"
        elif self._session.key_blind:
            words = "This robot cannot tell if it holds the key"
        width = min(ui.measure(words, theme.SMALL), bottom.w * 0.55)
        ui.text(words, bottom.cut_right(width), theme.SMALL, theme.MUTED, "right")
        legend.draw_rewards(ui, bottom, look.world)

    def _draw_traces(self, ui: Ui, board: Box, look: Look) -> None:
        """Q(λ)'s traces, as dots on the side of each cell by which the agent left."""
        squad, camera = self._session.squad, self.live_board.camera
        if self._session.hurried:
            return
        with ui.clipped(board):
            for cell, action, trace in squad.traces()[-80:]:
                if look.world.decode(cell).keys != look.world.decode(look.state).keys:
                    continue
                (x, y), (down, across) = camera.centre_of(cell), OFFSETS[action]
                centre = camera.to_pixels((x + 0.36 * across, y + 0.36 * down))
                radius = max(1.0, camera.size * 0.11 * trace**0.5)
                pygame.draw.aacircle(ui.surface, theme.CYAN, centre, radius)

    def _show_planning(self, step: Step) -> None:
        """Pulse the cells that Dyna-Q changed without going there."""
        before, self._q_before = self._q_before, self._session.table.q.copy()
        if before is not None:
            for cell in np.unique(np.flatnonzero(before != self._q_before) // 4)[:MOST_PLANNED]:
                if cell != step.state:
                    self.live_board.effects.pulse(int(cell), theme.CYAN, 0.6)
