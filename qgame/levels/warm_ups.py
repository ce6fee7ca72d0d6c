"""Two short games on a level's map: being the agent in fog, and guessing which cell lights next."""

from dataclasses import replace

import numpy as np

from qgame.learning.scenario import Scenario
from qgame.learning.settings import Settings
from qgame.learning.squad import Squad
from qgame.learning.views import Step
from qgame.levels import judge
from qgame.solving.routes import optimal_route
from qgame.world.tiles import OFFSETS, Event

LONG_EPISODE = 10**6
LEAST_GUESSES, RIGHT_IN_A_ROW = 3, 2


class Walker:
    """One agent that is told its moves, and learns from them by Q-learning at α = 1."""

    def __init__(self, level: Scenario) -> None:
        self.world = replace(level.world, max_steps=LONG_EPISODE)
        self.squad = Squad(self.world, Settings(alpha=1, gamma=level.settings.gamma), log=1)

    def move(self, action: int) -> Step:
        self.squad.force(action)
        return self.squad.latest_step()


class FogWalk(Walker):
    def __init__(self, level: Scenario) -> None:
        super().__init__(level)
        self.hidden = np.ones(self.world.size, bool)
        self.hidden[self.world.start] = False
        self.last: Step | None = None
        self.earned = 0.0  # In the episode of the last step, even if that ended it.

    @property
    def done(self) -> bool:
        return bool(self.squad.count(Event.GOAL)[0])

    def move(self, action: int) -> Step:
        """It uncovers the cell that it enters, or the wall that it walks into."""
        before = self.squad.standing().earned
        world, self.last = self.world, super().move(action)
        self.earned = before + self.last.reward
        (row, column), (down, across) = (
            world.place(self.last.state % world.size),
            OFFSETS[self.last.direction],
        )
        self.hidden[self.last.entered % world.size] = False
        if world.holds((row + down, column + across)):
            self.hidden[world.cell((row + down, column + across))] = False
        return self.last


class NextLight(Walker):
    """The agent walks the best route again and again. A cell is lit once its value is above 0."""

    def __init__(self, level: Scenario) -> None:
        still = replace(level, world=level.world.without_slip())
        super().__init__(still)
        best = judge.best_after(still, 1)
        self.route = optimal_route(best)
        self._actions = best.policy[list(self.route.states[:-1])].tolist()
        self.guesses: list[bool] = []
        self.lit: set[int] = set()

    @property
    def all_lit(self) -> bool:
        return self.world.start in self.lit or self.squad.episode >= self.route.steps

    @property
    def understood(self) -> bool:
        return len(self.guesses) >= LEAST_GUESSES and all(self.guesses[-RIGHT_IN_A_ROW:])

    def trip(self, guess: int | None = None) -> list[Step]:
        before = self.lit
        steps = [self.move(action) for action in self._actions]
        self.lit = set((np.flatnonzero(self.squad.table().values > 0) % self.world.size).tolist())
        if guess is not None:
            self.guesses.append(guess in self.lit - before)
        return steps
