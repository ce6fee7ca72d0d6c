"""A level of the campaign or a pack: tries are saved, hints are earned, and a win teaches."""

from collections.abc import Sequence
from dataclasses import replace

import pygame

from qgame.learning.settings import Settings
from qgame.levels import fairness
from qgame.levels.debrief import Debrief
from qgame.levels.fairness import Curve
from qgame.scenes.ending import Ending
from qgame.scenes.level import graphs
from qgame.scenes.level.course import Course
from qgame.scenes.level.scene import LevelScene, Phase
from qgame.scenes.sandbox.scene import Sandbox
from qgame.scenes.shared.jobs import Job
from qgame.scenes.shared.services import Services
from qgame.storage.profile import LevelRecord, Try
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

CHARTS = ("This run", "Success curve")


class CourseLevel(LevelScene):
    def __init__(self, services: Services, course: Course, number: int) -> None:
        self.course, self.number, self.key = course, number, course.keys[number]
        super().__init__(services, course.levels[number], services.profile.record(self.key).tries)
        self._hints_shown = 0
        self._curve: Job[Curve] | None = None
        self._chart = CHARTS[0]

    @property
    def record(self) -> LevelRecord:
        return self.services.profile.record(self.key)

    @property
    def tries(self) -> Sequence[Try]:
        return self.record.tries

    def judged(self, settings: Settings, result: Debrief) -> None:
        knobs, verdict = self.rules.knobs, result.verdict
        values = {knob: getattr(settings, knob) for knob in knobs}
        self.services.profile.add_try(self.key, Try(values, verdict.share, verdict.stars))
        self._chart = CHARTS[verdict.stars > 0]
        if verdict.stars:
            self._cancel_curve()
            level, knob = self.level, "schedule" if self.rules.steered else knobs[0]
            self._curve = self.services.jobs.start(
                lambda work: fairness.success_curve(level, knob, settings, work)
            )

    def close(self) -> None:
        super().close()
        self._cancel_curve()

    def _cancel_curve(self) -> None:
        if self._curve:
            self._curve.cancel()

    def draw_status(self, ui: Ui, bar: Box) -> None:
        record = self.record
        earned = record.stars if self.phase != Phase.WALK else 0
        ui.stars(bar.cut_right(76, 16), earned, 22)
        words = f"Level {self.number + 1} of {len(self.course.levels)}"
        if record.best and self.phase != Phase.WALK:
            words += f"  ·  Tries {record.count}  ·  Best {record.best.share * 100:.0f}"
        ui.text(words, bar, theme.BODY, theme.MUTED, "right")

    def draw_advice(self, ui: Ui) -> None:
        result = self.run and self.run.result
        if result and result.verdict.stars and self.rules.lesson:
            ui.note(self.rules.lesson, theme.MINT, "check")
        self.draw_knobs(ui)
        if result and result.verdict.stars == 3:
            return
        for hint in self.rules.hints[: self._hints_shown]:
            ui.note(hint, theme.AMBER, "help")
        earned = min(len(self.rules.hints), sum(one.stars < 3 for one in self.tries))
        label = "Another hint" if self._hints_shown else "Hint"
        if self._hints_shown < earned and ui.button(label, ui.row(30), icon="help", key=pygame.K_h):
            self._hints_shown += 1
            ui.scroll_to_end()

    def draw_paused(self, ui: Ui, side: Box) -> None:
        if ui.button("Start over", side.cut_bottom(38), icon="reset", key=pygame.K_r):
            self.stop()
            self.run, self.phase, self.paused, self.throttle = None, Phase.BRIEF, False, 0.0
            self.show.gather()

    def draw_way_on(self, ui: Ui, side: Box, result: Debrief) -> None:
        assert self.run
        played, won = self.run.trial.settings, result.verdict.stars > 0
        main, extras = side.cut_bottom(44), side.cut_bottom(30, 10)
        if self.rules.steered and ui.button("Replay", extras.cut_right(110), icon="play"):
            self.start(replay=played)
        if ui.button("Open in sandbox", extras, icon="flask"):
            self.push(
                Sandbox(
                    self.services, replace(self.level.as_world(), settings=played), self.rules.seed
                )
            )
        onward = main.cut_right(main.w * 0.56) if self.record.stars else None
        retried = ui.button("Retry", main, icon="reset", primary=not won, key=pygame.K_r)
        if retried or (not won and ui.key(pygame.K_RETURN)):
            self.start()
        last = self.number + 1 == len(self.course.levels)
        label, key = "Finish" if last else "Next level", pygame.K_RETURN if won else None
        if onward and ui.button(label, onward, icon="next", primary=won, key=key):
            if not last:
                self.replace(CourseLevel(self.services, self.course, self.number + 1))
            elif self.course.is_campaign:
                self.replace(Ending(self.services))
            else:
                self.pop()

    def draw_chart(self, ui: Ui, title: Box, box: Box) -> None:
        job = self._curve if self.phase == Phase.DEBRIEF else None
        if job:
            self._chart = ui.tabs(CHARTS, self._chart, title.cut_right(210, 14).inset(0, -2))
        if not job or self._chart == CHARTS[0]:
            super().draw_chart(ui, title, box)
        elif job.done:
            ui.text(graphs.curve_title(job.result), title, theme.LABEL.sized(13))
            graphs.draw_success(ui, box, job.result, self.tries)
        else:
            ui.text("Trying every setting…", box, theme.BODY, theme.MUTED, "centre")
