"""The clock of a watched try: which episodes are due, and what the player's controls do to them.

It never trains, so it never keeps a frame waiting. `next_stretch` hands out the work that is due.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from qgame.base.cancellable import Work
from qgame.learning.exploration import lantern_at, shines_on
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
DARK_PACE, WARNING_SECONDS = 5, 2.0  # Before the first door, and how soon before it time slows.
ONE_ACT = 6  # Episodes.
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
        self._stop: tuple[int, Controls] | None = None  # Where time stands, until a control moves.
        self._repeating = self._skipping = False
        self._trial = Trial(level, settings)
        self._due = 0.0  # Episodes.
        self._waiting = False

    @staticmethod
    def rewound(level: Scenario, played: Settings, episode: int) -> "Run":
        """A live run that repeats what was `played` up to `episode`, and stands still there."""
        run = Run(level, played, True)
        run.controls = Controls(lantern=lantern_at(played.lantern, episode - 1))
        run._repeating = episode > 0
        run.go_to(episode)
        return run

    @property
    def standing(self) -> bool:
        """Whether time waits for the player."""
        return self._stop is not None and self.episode >= self._stop[0]

    @property
    def episode(self) -> int:
        return self.snapshot.episode if self.snapshot else 0

    @property
    def due(self) -> int:
        """The episode that has been asked for. The squad may still be on its way there."""
        return math.ceil(self._due)

    @property
    def light_left(self) -> int:
        return self.level.rules.light - (sum(self.snapshot.lit) if self.snapshot else 0)

    @property
    def lantern(self) -> Place | None:
        """Where it shines now."""
        if self.live and "lantern" in self.level.rules.knobs:
            return self.controls.lantern if self.light_left > 0 else None
        return lantern_at(self.settings.lantern, self.episode)

    @property
    def shines_on_nobody(self) -> bool:
        """Judged by the latest trips, once the lantern has stood still for a moment."""
        world, now, centre = self.level.world, self.snapshot, self.lantern
        if not (
            now and centre and lantern_at(now.settings.lantern, now.episode - ONE_ACT) == centre
        ):
            return False
        walked = now.flow.departures.nonzero()[0].tolist()
        return not any(shines_on(centre, world.place(cell)) for cell in walked)

    @property
    def hurrying(self) -> bool:
        """Whether the lantern is yet to be lit, with the first door still far off."""
        rules, door = self.level.rules, min(self.level.world.door_changes, default=0)
        unlit = not self.controls.lantern and self.light_left == rules.light
        far = self._due + WARNING_SECONDS * rules.episodes_per_second < door < rules.episodes
        return self.live and not rules.steered and unlit and far

    @property
    def pace(self) -> float:
        """Episodes a second."""
        rules = self.level.rules
        if self.live:
            return rules.episodes_per_second * (DARK_PACE if self.hurrying else 1)
        door = min(self.level.world.door_changes, default=0)
        if self._due < door < rules.episodes:
            return max(door / HURRIED_SECONDS, rules.episodes / WATCH_SECONDS)
        return rules.episodes / WATCH_SECONDS * (SLOW_PACE if self.slow_left > 0 else 1)

    @property
    def next_stop(self) -> int | None:
        """The episode at which the next door moves."""
        doors, episodes = self.level.world.door_changes, self.level.rules.episodes
        return next((at for at in doors if self.due < at < episodes), None)

    def forward(self) -> None:
        """To the next door, where time stands still for a countdown."""
        if self.next_stop is not None:
            self.go_to(self.next_stop)
            self.countdown = COUNTDOWN

    def go_to(self, episode: int) -> None:
        """Play on at once with the controls as they are, and stand still before `episode`."""
        self._due, self.countdown = max(episode, self.due), 0.0
        self._stop = int(self._due), self.controls

    def resume(self) -> None:
        if self.standing:
            self._stop, self.countdown = None, 0.0

    def skip(self) -> None:
        self._skipping, self.countdown = True, 0.0

    def tick(self, seconds: float) -> None:
        self.slow_left -= seconds
        counted_down = 0 < self.countdown <= seconds
        if self._stop and (self._skipping or counted_down or self.controls != self._stop[1]):
            self.resume()
        if self._stop:
            self.countdown -= seconds * self.standing
            return
        if self._skipping:
            self._due = self.level.rules.episodes
        elif self.countdown > 0:
            self.countdown -= seconds
        elif self._due - self.episode <= 1 + MOST_LAG * self.pace:
            self._due += seconds * self.pace

    def next_stretch(self) -> Callable[[Work], Stretch] | None:
        """Work to be done on any thread. No more is handed out until its result is `received`."""
        until = min(self.level.rules.episodes, self.due)
        if self._waiting or until <= self.episode:
            return None
        controls = self.controls if self.live else None
        if self._stop and self.live:  # A control moved on the way counts from there.
            controls = None if self._repeating else self._stop[1]
        trial, self._waiting, self._repeating = self._trial, True, False

        def play(work: Work) -> Stretch:
            snapshot = trial.advance(until, controls, work)
            return Stretch(snapshot, debrief(trial, snapshot, work) if trial.finished else None)

        return play

    def received(self, stretch: Stretch) -> None:
        before, self.snapshot = self.snapshot, stretch.snapshot
        self.result, self._waiting = stretch.result, False
        if stretch.snapshot.pioneer and not (before and before.pioneer):
            self.slow_left = SLOW_SECONDS
        if not (stretch.snapshot.marks[-1].alive or self._stop):
            self.skip()


def turning_points(level: Scenario, played: Settings) -> list[int]:
    """The episodes worth going back to: those at which a door moved, or the player acted."""
    acts = [move[0] for move in played.lantern if move[1:]]
    acts += [episode for episode, epsilon in played.schedule or () if epsilon]
    # A drag moves the lantern many times in one act.
    firsts = [b for a, b in pairwise([-ONE_ACT, *sorted(acts)]) if b - a >= ONE_ACT]
    doors = level.world.door_changes
    return sorted({0, *(at for at in (*firsts, *doors) if at < level.rules.episodes)})


def at_once(level: Scenario, settings: Settings, work: Work) -> Debrief:
    trial = Trial(level, settings)
    return debrief(trial, trial.advance(level.rules.episodes, None, work), work)
