"""The pace of a run: it asks for episodes as they fall due, and never waits for them."""

import math

from qgame.base.cancellable import Work
from qgame.learning.scenario import Scenario
from qgame.learning.settings import Settings
from qgame.levels.debrief import Debrief, debrief
from qgame.levels.trial import Snapshot, Trial
from qgame.scenes.shared.jobs import Job, Jobs

WATCH_SECONDS = 16.0
OPENING_PACE = 0.5  # Episodes a second.
COUNTDOWN = 2.4
MOST_LAG = 0.25  # If the squad falls further behind than this many seconds, the clock waits.


class Run:
    def __init__(self, jobs: Jobs, level: Scenario, settings: Settings, live: bool) -> None:
        self.level, self.live = level, live
        self.trial = Trial(level, settings)
        self.snapshot: Snapshot | None = None
        self.result: Debrief | None = None
        self.clock = -COUNTDOWN if live else 0.0
        self.skipping = False
        self._jobs = jobs
        self._job: Job[tuple[Snapshot, Debrief | None]] | None = None

    @property
    def episode(self) -> int:
        return self.snapshot.episode if self.snapshot else 0

    @property
    def seconds(self) -> float:
        rules = self.level.rules
        return rules.episodes / rules.episodes_per_second if rules.steered else WATCH_SECONDS

    def due(self, clock: float) -> int:
        """How many episodes should have started. A watched run opens slowly and speeds up."""
        episodes, share = self.level.rules.episodes, max(0, clock) / self.seconds
        if self.level.rules.steered:
            return min(episodes, math.ceil(episodes * share))
        slow = min(episodes, OPENING_PACE * self.seconds)
        return min(episodes, math.ceil(slow * share + (episodes - slow) * share**3.5))

    def update(self, seconds: float, throttle: float) -> bool:
        """Returns whether there is a new snapshot."""
        fresh = bool(self._job and self._job.done)
        if self._job and fresh:
            (self.snapshot, self.result), self._job = self._job.result, None
        if self.due(self.clock - MOST_LAG) <= self.episode:
            self.clock += seconds
        until = self.level.rules.episodes if self.skipping else self.due(self.clock)
        if self._job is None and until > self.episode:
            trial, epsilon = self.trial, throttle if self.live else None

            def play(work: Work) -> tuple[Snapshot, Debrief | None]:
                snapshot = trial.advance(until, epsilon, work)
                return snapshot, debrief(trial, work) if trial.finished else None

            self._job = self._jobs.start(play)
        return fresh

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
