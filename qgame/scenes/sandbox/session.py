"""The sandbox's one agent: its run, its pace, and the knobs that change it mid-run."""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from qgame.base.arrays import Records
from qgame.board.hero import strides
from qgame.learning.curves import Chart, chart_for
from qgame.learning.exploration import epsilons, lantern_at
from qgame.learning.key_blind import KeyBlindSquad
from qgame.learning.pieces import pieces_of
from qgame.learning.scenario import OwnLearner, Scenario
from qgame.learning.settings import Settings
from qgame.learning.squad import UNLIMITED, Squad
from qgame.learning.views import Step, Table
from qgame.scenes.sandbox.quiz import Quiz
from qgame.scenes.sandbox.return_history import ReturnHistory
from qgame.world.world import Place, World

STEPS_AT_1X = 6
TURBO = math.inf
FOLLOWED = 50  # Up to this many steps a second, each is acted out.
LOGGED = 256
RUSH_FRAMES = 30  # +50 and +500 take at least this many, so that the change can be seen.
UPDATES_PER_SLICE = 40_000  # About half a millisecond.


class Session:
    """`scenario` holds the settings that a reset starts from; the squad's ε decays away from it."""

    def __init__(self, scenario: Scenario, seed: int = 0) -> None:
        self.scenario, self.seed = scenario.as_world(), seed
        self.speed = 2.0
        self.resets = 0
        self.key_blind = False  # For one experiment. A new map or learner ends it.
        self.learner: OwnLearner | None = None
        self.quiz = Quiz()
        self._charts: dict[Chart, Chart] = {}  # What the player put in place of a world's own.
        self.reset()

    def use(self, learner: OwnLearner | None) -> None:
        """Start again with it. A run that was playing, or that failed while it was, plays on."""
        plays = learner and self.learner and (self.running or self._interrupted)
        self.learner, self.key_blind = learner, False
        self.reset()
        if plays:
            self.play()

    def new_squad(self) -> Squad:
        built_in = KeyBlindSquad if self.key_blind else Squad
        make: Callable[..., Squad] = self.learner.squad if self.learner else built_in
        return make(self.world, self.settings, 1, self.seed, log=LOGGED)

    def reset(self) -> None:
        self.squad = self.new_squad()
        self.squad.listener = self._note_episodes
        self.curve = ReturnHistory()
        self.resets += 1
        self.tuned = False  # Whether a knob has moved during this run.
        self.playing = False
        self.stop_at = UNLIMITED  # The episode before which playing pauses.
        self.last_step: tuple[Step, Settings] | None = None
        self._rush: tuple[int, int] | None = None  # The episode to reach, and how many a frame.
        self._owed = 0.0
        self._interrupted = False
        self._heard = (0, 0.0)  # Its steps, and for how many seconds more have been awaited.

    @property
    def played(self) -> Scenario:
        return replace(self.scenario, learner=self.learner)

    @property
    def has_epsilon(self) -> bool:
        return self.settings.reads("epsilon") and not self.learner

    @property
    def seconds_stalled(self) -> float:
        return self._heard[1]

    @property
    def world(self) -> World:
        return self.scenario.world

    @property
    def settings(self) -> Settings:
        return self.scenario.settings

    @property
    def table(self) -> Table:
        return self.squad.table()

    @property
    def chart(self) -> Chart:
        suited = chart_for(self.world)
        return self._charts.get(suited, suited)

    @chart.setter
    def chart(self, chart: Chart) -> None:
        self._charts[chart_for(self.world)] = chart

    @property
    def state(self) -> int:
        return self.squad.standing().state

    @property
    def lantern(self) -> Place | None:
        return lantern_at(self.settings.lantern, self.squad.episode)

    @property
    def learns_other_values(self) -> bool:
        """Whether it learns the values of its own exploring, and not the optimal ones."""
        settings = self.settings
        knob = settings.way.knobs[0]
        everywhere = self.squad.epsilon if knob == "epsilon" else getattr(settings, knob)
        explores = everywhere or settings.sparks or self.lantern
        return self.settings.learner.on_policy and bool(explores) and not self.learner

    @property
    def steps_per_second(self) -> float:
        return self.speed * STEPS_AT_1X

    @property
    def running(self) -> bool:
        return self.playing or self._rush is not None

    @property
    def hurried(self) -> bool:
        """Too fast to act out every step."""
        return self._rush is not None or (self.playing and self.steps_per_second > FOLLOWED)

    def tune(self, **changes: Any) -> None:
        """Turn knobs, keeping what was learned. A new initial Q waits for a fresh table."""
        squad = self.squad
        self.scenario, self.tuned = self.scenario.changed(changes), True
        self.key_blind &= "algorithm" not in changes
        if "algorithm" in changes or ("initial_q" in changes and not squad.steps):
            self.reset()
            return
        epsilon = squad.settings.epsilon
        if changes.keys() & {"epsilon", "decay", "schedule"}:
            epsilon, squad.decay_from = changes.get("epsilon", squad.epsilon), squad.episode
        live = replace(self.settings, epsilon=epsilon, initial_q=squad.settings.initial_q)
        squad.retune(live)
        if self.world != squad.world:
            squad.move_to(self.world)

    def edit(self, scenario: Scenario, keep_table: bool) -> bool:
        """Take a changed map, or other pieces. Returns whether the run goes on."""
        redrawn, self.scenario, squad = scenario.world != self.world, scenario, self.squad
        if redrawn and not (keep_table and squad.fits(self.world) and not self.key_blind):
            self.key_blind = False
            self.reset()
            return False
        self.tuned = True
        squad.retune(replace(squad.settings, **pieces_of(scenario)))
        if redrawn:
            squad.move_to(self.world)
        return True

    def play(self, stop_at: int = UNLIMITED) -> None:
        self.playing, self.stop_at, self._owed = True, stop_at, max(self._owed, 0.9)

    def pause(self) -> None:
        self.playing, self._rush = False, None

    def rush(self, episodes: int) -> None:
        target = (self._rush[0] if self._rush else self.squad.episode) + episodes
        self._rush = (target, math.ceil((target - self.squad.episode) / RUSH_FRAMES))

    def step(self, count: int = 1) -> Step | None:
        """None while a player's own learner thinks. A `count` of 0 only fetches its answer."""
        squad, before = self.squad, self.squad.steps
        squad.advance(steps=count)
        if squad.steps == before:
            return None
        step = squad.latest_step()
        self.last_step = (step, squad.settings) if squad.steps == before + 1 else None
        return step

    def mind_the_learner(self, seconds: float) -> None:
        squad, (steps, waited) = self.squad, self._heard
        self._heard = (squad.steps, (waited + seconds) * (squad.waiting and squad.steps == steps))
        if squad.fault:
            self._interrupted |= self.running
            self.pause()

    def update(self, seconds: float) -> Iterator[Step]:
        """Takes the steps that are due, and yields those to act out."""
        if not self.playing or self._rush or self.speed == TURBO:
            return
        self._owed += seconds * self.steps_per_second
        while not self.hurried and self._owed >= 1 and self.squad.episode < self.stop_at:
            if not (step := self.step()):
                self._owed = 1.0
                break
            self._owed -= strides(step)
            yield step
        self.playing = self.squad.episode < self.stop_at

    def use_spare_time(self, deadline: float) -> None:
        """The fast paces. At least one slice is run, however late the frame is."""
        squad = self.squad
        if not self.hurried:
            return
        until, steps = self.stop_at, UNLIMITED
        if self._rush:
            until = min(self._rush[0], squad.episode + self._rush[1])
        elif self.speed != TURBO:
            steps, self._owed = max(0, int(self._owed)), self._owed % 1
        self.last_step = None
        while steps and squad.episode < until:
            budget = min(steps, max(1, UPDATES_PER_SLICE // self.settings.updates_per_step))
            squad.advance(until, budget)
            steps -= budget
            if time.perf_counter() >= deadline:
                break
        if self._rush and squad.episode >= self._rush[0]:
            self._rush = None
        self.playing &= squad.episode < self.stop_at

    def _note_episodes(self, first: int, results: Records) -> None:
        squad, count = self.squad, results.shape[1]
        levels = epsilons(squad.settings, first, count, squad.decay_from)
        self.curve.add(results["earned"][0], results["steps"][0], levels)
