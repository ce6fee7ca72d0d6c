"""The clock of a watched try: which episodes are due, and what the player's controls do to them.

It never trains, so it never keeps a frame waiting. `next_stretch` hands out the work that is due.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

from qgame.base.cancellable import Work
from qgame.learning.scenario import Scenario
from qgame.learning.settings import Settings
from qgame.levels.debrief import Debrief, debrief
from qgame.levels.snapshot import Snapshot
from qgame.levels.trial import Controls, Trial
from qgame.world.world import Place

WATCH_SECONDS = 7.0
HURRIED_SECONDS = 1.2  # For all that comes before the first door, which no piece can change much.
SLOW_SECONDS, SLOW_PACE = 1.3, 0.08  # When the first agent finds the best route.
COUNTDOWN = 2.4
NOTICE_SECONDS = 1.0  # Forwarding stops this long before a door moves.
MOST_LAG = 0.25  # If the squad falls further behind than this many seconds, the clock waits.


@dataclass(frozen=True)
class Stretch:
    snapshot: Snapshot
    result: Debrief | None  # After the last episode.


class Run:
    """A `live` run takes its throttle and lantern from `controls`, others from `settings`."""

    def __init__(self, level: Scenario, settings: Settings, live: bool) -> None:
        self.level, self.settings, self.live = level, settings, live
        self.controls = Controls()
        self.snapshot: Snapshot | None = None
        self.result: Debrief | None = None
        self.countdown = COUNTDOWN if live and level.rules.steered else 0.0
        self.slow_left = 0.0
        self._trial = Trial(level, settings)
        self._due = 0.0  # Episodes.
        self._waiting = False

    @property
    def episode(self) -> int:
        return self.snapshot.episode if self.snapshot else 0

    @property
    def light_left(self) -> int:
        stock = dict(self.level.rules.stock).get("lantern", self.level.rules.episodes)
        return stock - (sum(self.snapshot.lit) if self.snapshot else 0)

    @property
    def lantern(self) -> Place | None:
        """Where it shines now."""
        if self.live and "lantern" in self.level.rules.knobs:
            return self.controls.lantern if self.light_left > 0 else None
        moves = [move for move in self.settings.lantern if move[0] <= self.episode]
        return (moves[-1][1], moves[-1][2]) if moves and moves[-1][1:] else None

    @property
    def pace(self) -> float:
        """Episodes a second."""
        rules = self.level.rules
        if self.live:
            return rules.episodes_per_second
        door = min(self.level.world.door_changes, default=0)
        if self._due < door < rules.episodes:
            return max(door / HURRIED_SECONDS, rules.episodes / WATCH_SECONDS)
        return rules.episodes / WATCH_SECONDS * (SLOW_PACE if self.slow_left > 0 else 1)

    @property
    def next_stop(self) -> int | None:
        """The episode that `forward` would go to: just before the next door moves."""
        rules = self.level.rules
        stops = (at - round(NOTICE_SECONDS * self.pace) for at in self.level.world.door_changes)
        return next((at for at in stops if self._due + 1 < at < rules.episodes), None)

    def forward(self) -> None:
        self._due, self.countdown = self.next_stop or self._due, 0.0

    def skip(self) -> None:
        self._due, self.countdown = self.level.rules.episodes, 0.0

    def tick(self, seconds: float) -> None:
        self.slow_left -= seconds
        if self.countdown > 0:
            self.countdown -= seconds
        elif self._due - self.episode <= 1 + MOST_LAG * self.pace:
            self._due += seconds * self.pace

    def next_stretch(self) -> Callable[[Work], Stretch] | None:
        """Work to be done on any thread. No more is handed out until its result is `received`."""
        until = min(self.level.rules.episodes, math.ceil(self._due))
        if self._waiting or until <= self.episode:
            return None
        trial, controls, self._waiting = self._trial, self.controls if self.live else None, True

        def play(work: Work) -> Stretch:
            snapshot = trial.advance(until, controls, work)
            return Stretch(snapshot, debrief(trial, snapshot, work) if trial.finished else None)

        return play

    def received(self, stretch: Stretch) -> None:
        before, self.snapshot = self.snapshot, stretch.snapshot
        self.result, self._waiting = stretch.result, False
        if stretch.snapshot.pioneer and not (before and before.pioneer):
            self.slow_left = SLOW_SECONDS
        if not stretch.snapshot.marks[-1].alive:
            self.skip()


def at_once(level: Scenario, settings: Settings, work: Work) -> Debrief:
    trial = Trial(level, settings)
    return debrief(trial, trial.advance(level.rules.episodes, None, work), work)
