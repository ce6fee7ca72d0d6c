"""A player at one level: the plan, the run that is playing, and what each try came to."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

from qgame.learning.scenario import Scenario
from qgame.learning.settings import Settings
from qgame.levels import fairness
from qgame.levels.debrief import Debrief
from qgame.levels.judge import PASS
from qgame.levels.placing import LIVE
from qgame.levels.recalling import RecallingPlan, as_played
from qgame.levels.run import Run, Stretch, at_once, turning_points
from qgame.scenes.level.messages import Messages
from qgame.scenes.level.own_learner import OwnLearnerPanel
from qgame.scenes.level.squad_board import SquadBoard
from qgame.scenes.shared.jobs import Job
from qgame.scenes.shared.scene import Scene
from qgame.storage.level_records import LevelRecord, Try

TRIES_SHOWN = 6


class Sitting:
    def __init__(self, scene: Scene, level: Scenario, key: str, skin: str) -> None:
        """The level's progress is stored under `key`."""
        self._scene, self._services, self.level, self._key = scene, scene.services, level, key
        tries = self.record.tries
        self.plan = RecallingPlan(level, tries[-1].settings if tries else {})
        self.board = SquadBoard(level, skin, scene.services.audio)
        self.own, self.messages = OwnLearnerPanel(scene, level), Messages(scene, level)
        self.run: Run | None = None
        self.result: Debrief | None = None
        self.unaided: Debrief | None = None
        self.job: Job[Stretch] | None = None
        self._abandoned: list[Job[Debrief]] = []
        self.paused = self.replaying = self.held = False
        self._results: dict[Hashable, Debrief] = {}  # Of the tries on show, by their settings.
        self._judging: tuple[Try | None, Job[Debrief]] | None = None

    @property
    def record(self) -> LevelRecord:
        return self._services.profile.record(self._key)

    @property
    def tries(self) -> dict[int, Try]:
        """The latest few that differ, by number, the newest first."""
        record, latest = self.record, dict[Hashable, tuple[int, Try]]()
        for age, one in enumerate(reversed(record.tries)):
            latest.setdefault(_name(one), (max(record.count, len(record.tries)) - age, one))
        return dict(list(latest.values())[:TRIES_SHOWN])

    @property
    def waits_for_a_key(self) -> bool:
        return bool(self.run and self.run.live and self._services.profile.preferences.hold_to_run)

    @property
    def played(self) -> Settings | None:
        """What the player did live in the try on the board, if it can be gone back into."""
        shown = self.board.snapshot
        return shown.settings if shown and self.own.live and (self.run or self.result) else None

    @property
    def turning_point(self) -> int | None:
        """The latest before the episode on the board."""
        if not (self.played and self.board.snapshot):
            return None
        earlier = turning_points(self.level, self.played)
        return max((at for at in earlier if at < self.board.snapshot.episode), default=None)

    @property
    def last_failure(self) -> Settings | None:
        failures = (one for one in reversed(self.record.tries) if one.stars < PASS)
        return next((as_played(self.level, one.settings) for one in failures), None)

    def result_of(self, one: Try) -> Debrief | None:
        """None until a try of another day has been judged again."""
        return self._results.get(_name(one))

    def start(self, replay: bool = False) -> None:
        self._keep_abandoned()
        settings = self.result.settings if replay and self.result else self.plan.settings
        starting = fairness.starting(replace(self.level, settings=settings))
        self._begin(Run(self.level, starting, self.own.live and not replay), replay)

    def go_to(self, episode: int) -> None:
        """Stand still at an episode of the live try on the board. All before it stays as played."""
        if self.run and self.run.live and episode > self.run.episode:
            self.run.go_to(episode)
            self.paused = False
        elif played := self.played:
            live = {knob: getattr(played, knob) for knob in LIVE}
            self._begin(Run.rewound(self.level, replace(self.plan.settings, **live), episode))

    def recall(self, one: Try) -> None:
        """Put a try's pieces and knobs back, and show what came of it."""
        self.plan.restore(one.settings)
        self.result = self.result_of(one)
        self.stop()
        self._show_last()
        if self.result:
            self.messages.begin_count(self.result, at_once=True)

    def stop(self) -> None:
        if self.job:
            self.job.cancel()
        if self.run:
            self._show_last()
        self.run, self.job, self.paused = None, None, False

    def close(self) -> None:
        self.stop()
        while self._abandoned:
            self._keep(self._abandoned.pop(0).result)
        if self._judging:
            self._judging[1].cancel()

    def update(self, seconds: float) -> None:
        while self._abandoned and self._abandoned[0].done:
            self._keep(self._abandoned.pop(0).result)
        if self.paused or not self._services.can_run(self.plan.settings):
            return
        if not self.level.learner:
            self._judge_the_past()
        self.board.update(seconds)
        if stars := self.messages.count(seconds):
            self._services.audio.play(f"star{stars}")
            self.board.celebrate()
        if self.run:
            self._play(self.run, seconds)

    def _begin(self, run: Run, replay: bool = False) -> None:
        self.stop()
        self.run, self.replaying, self.own.fault = run, replay, None
        self.board.clear()
        if "lantern" in self.level.rules.knobs:
            self._scene.memory.focus = "Board"

    def _keep_abandoned(self) -> None:
        """A lantern try that is started over counts as if the light had been put out there."""
        now = self.run.snapshot if self.run and self.run.live else None
        if now and any(now.lit) and not self.level.learner:
            moves = [move for move in now.settings.lantern if move[0] < now.episode]
            played = replace(
                now.settings, lantern=(*moves, *[(now.episode,)] * (len(moves[-1]) > 1))
            )
            self._abandoned.append(self._services.jobs.start(partial(at_once, self.level, played)))

    def _show_last(self) -> None:
        if shown := self.result or self.unaided:
            self.board.conclude(shown, unaided=not self.result)

    def _judge_the_past(self) -> None:
        """One at a time: what the squad does unaided, and then the stored tries."""
        if self._judging and self._judging[1].done:
            (one, job), self._judging = self._judging, None
            if one:
                self._results[_name(one)] = job.result
            else:
                self.unaided = job.result
        if self.unaided and not (self.run or self.board.snapshot):
            self._show_last()
        if self._judging:
            return
        level = self.level
        for one in [None] * (not self.unaided) + [*self.tries.values()] * (not self.run):
            if one and self.result_of(one):
                continue
            if settings := as_played(level, one.settings if one else {}):
                job = self._services.jobs.start(partial(at_once, level, settings))
                self._judging = one, job
                return

    def _play(self, run: Run, seconds: float) -> None:
        if self.own.has_failed(self.job, seconds):
            self.result = None
            self.stop()
            return
        if self.job and self.job.done:
            stretch, self.job = self.job.result, None
            run.received(stretch)
            self.board.follow(stretch.snapshot)
        if run.result:
            self._finish(run.result)
            return
        if self.held and self.waits_for_a_key:
            run.resume()
        run.tick(seconds * (self.held or not self.waits_for_a_key))
        if task := run.next_stretch():
            self.job = self._services.jobs.start(task)

    def _keep(self, result: Debrief) -> None:
        knobs = {knob: getattr(result.settings, knob) for knob in self.own.knobs}
        one = Try(knobs, result.verdict.share, result.verdict.stars)
        self._services.profile.add_try(self._key, one, result.measures)
        known = self._results | {_name(one): result}
        shown = set(map(_name, self.tries.values()))
        self._results = {name: known[name] for name in shown & known.keys()}

    def _finish(self, result: Debrief) -> None:
        if not self.replaying:
            self._keep(result)
        self.result = result
        self.stop()
        self.messages.begin_count(result)
        memory = self._scene.memory
        memory.scrolls.clear()
        memory.focus = "Next" if result.passed else memory.focus
        self._services.audio.play("win" if result.passed else "lose")


def _name(one: Try) -> Hashable:
    return frozenset(one.settings.items())
