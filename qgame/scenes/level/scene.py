"""A level's screen: place pieces, run the squad, read the board, and try again."""

import math
from dataclasses import replace

import pygame

from qgame.board import pieces
from qgame.board.skins import SKINS
from qgame.levels import fairness
from qgame.levels.debrief import Debrief
from qgame.levels.judge import PASS
from qgame.levels.placing import Placed, Plan
from qgame.levels.run import COUNTDOWN, Run, Stretch, at_once
from qgame.scenes.ending import Ending
from qgame.scenes.level import own_learner, readouts
from qgame.scenes.level.course import Course
from qgame.scenes.level.messages import Messages
from qgame.scenes.level.squad_board import SquadBoard
from qgame.scenes.level.success_curve import SuccessCurve
from qgame.scenes.level.throttle import draw_throttle
from qgame.scenes.level.tray import Tray
from qgame.scenes.level.warm_ups import WARM_UPS
from qgame.scenes.sandbox.scene import Sandbox
from qgame.scenes.shared import chrome
from qgame.scenes.shared.cursor import Pointer, Stroke, aimed, outline_cell
from qgame.scenes.shared.jobs import Job
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.storage.level_records import LevelRecord, Try
from qgame.text.levels import REFUSALS, cell_words
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

DOCK_HEIGHT, BUTTONS_WIDTH = 104, 196


class LevelScene(Scene):
    SMALLEST = theme.SNUG_SCREEN
    KEYS = (
        ("Click, Enter", "Put a piece or the lantern down"),
        ("Right click", "Take it back"),
        ("1, 2", "Choose a piece"),
        ("Ctrl+Z, Delete", "Undo, take all back"),
        ("Space, R", "Run, or run again"),
        ("S, F", "Skip to the result, to a door"),
        ("P", "Pause"),
        ("V", "Show the values"),
        ("H", "Hint"),
    )

    def __init__(self, services: Services, course: Course, number: int) -> None:
        super().__init__(services)
        self.course, self.number = course, number
        self.level = replace(course.levels[number], learner=services.own.learner)
        self._scored = course.scored_for(self.level.learner)
        self.rules, tries = self.level.rules, self.record.tries
        self.plan = Plan(self.level, tries[-1].settings if tries else {})
        self.board = SquadBoard(self.level, course.skins[number], services.audio)
        self.run: Run | None = None
        self.result: Debrief | None = None
        self.paused = False
        self._own = own_learner.OwnLearnerPanel(self, self.level)
        self._tray, self._pointer = Tray(self.rules, self.plan, self._own.knobs), Pointer()
        self._messages = Messages(self, self.level)
        self._job: Job[Stretch] | None = None
        self._unaided: Job[Debrief] | None = None
        self._replaying = self._held = False
        self._warmed_up = bool(tries or self.level.learner) or not self.rules.warm_up
        self.memory.focus = self._tray.first_focus

    @property
    def record(self) -> LevelRecord:
        return self.services.profile.record(self._scored.keys[self.number])

    @property
    def busy(self) -> bool:
        still = self.services.profile.preferences.reduced_motion and not self.run
        return self._messages.counting or self.board.live_board.busy or not (still or self.paused)

    @property
    def _waits_for_a_key(self) -> bool:
        return bool(self.run and self.run.live and self.services.profile.preferences.hold_to_run)

    def start(self, replay: bool = False) -> None:
        self.stop()
        live, self._replaying, self._own.fault = self._own.live and not replay, replay, None
        settings = self.result.settings if replay and self.result else self.plan.settings
        self.run = Run(self.level, fairness.starting(replace(self.level, settings=settings)), live)
        self.board.clear()
        self.memory.focus = "Board" if "lantern" in self.rules.knobs else self.memory.focus

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        if self.run and (shown := self.result or self._unaided_result):
            self.board.conclude(shown, unaided=not self.result)
        self.run, self._job, self.paused = None, None, False

    def suspend(self) -> None:
        self.paused = self.run is not None

    def close(self) -> None:
        self.stop()
        if self._unaided:
            self._unaided.cancel()

    @property
    def _unaided_result(self) -> Debrief | None:
        return self._unaided.result if self._unaided and self._unaided.done else None

    def _change_learner(self) -> None:
        """The pieces stay, and a new version of the learner gets the try that the old one had."""
        fresh = LevelScene(self.services, self.course, self.number)
        fresh.plan.settings, tried = self.plan.settings, self.run or self.result or self._own.fault
        if tried and self.level.learner and fresh.level.learner and not fresh._own.live:
            fresh.start()
        self.replace(fresh)

    def update(self, seconds: float) -> None:
        if self._own.is_outdated():
            self._change_learner()
        if self.paused or not self.services.can_run(self.plan.settings):
            return
        if self._unaided is None and not self.level.learner:
            level = self.level
            self._unaided = self.services.jobs.start(
                lambda work: at_once(level, fairness.starting(level), work)
            )
        if not (self.run or self.board.snapshot) and self._unaided_result:
            self.board.conclude(self._unaided_result, unaided=True)
        self.board.update(seconds)
        if stars := self._messages.count(seconds):
            self.services.audio.play(f"star{stars}")
            self.board.celebrate()
        if self.run:
            self._play(self.run, seconds * (self._held or not self._waits_for_a_key))

    def _play(self, run: Run, seconds: float) -> None:
        if self._own.has_failed(self._job, seconds):
            self.result = None
            self.stop()
            return
        if self._job and self._job.done:
            stretch, self._job = self._job.result, None
            run.received(stretch)
            self.board.follow(stretch.snapshot)
        if run.result:
            self._finish(run.result)
            return
        run.tick(seconds)
        if task := run.next_stretch():
            self._job = self.services.jobs.start(task)

    def _finish(self, result: Debrief) -> None:
        if not self._replaying:
            knobs = {knob: getattr(result.settings, knob) for knob in self._own.knobs}
            one = Try(knobs, result.verdict.share, result.verdict.stars)
            self.services.profile.add_try(self._scored.keys[self.number], one, result.measures)
        self.result = result
        self.stop()
        self._messages.begin_count(result)
        self.memory.scrolls.clear()
        self.memory.focus = "Next" if result.passed else self.memory.focus
        self.services.audio.play("win" if result.passed else "lose")

    def draw(self, ui: Ui) -> None:
        if not self._warmed_up:
            self._warm_up()
        skin, run = SKINS[self.course.skins[self.number]], self.run
        ui.fill(ui.screen, skin.backdrop, 0)
        if run and ui.key(pygame.K_ESCAPE):
            self.stop()
        self.paused |= bool(run and run.live and ui.input.lost_focus)
        bar, body = chrome.page(ui, self, f"{self.number + 1} {self.level.name}")
        earned = self.record.stars * (not self._messages.counting)
        ui.stars(bar.cut_right(70, 10), earned, 20)
        shown = self.result or self._unaided_result
        best, unaided = (
            shown.best_route if shown else None,
            not (run or self.result or self.level.learner),
        )
        readouts.draw_figures(ui, bar, self.level, self.board.snapshot, best, unaided)

        body = body.inset(0, -4)
        dock = body.cut_bottom(DOCK_HEIGHT, 4)
        self._draw_strip(ui, body.cut_bottom(readouts.TIMELINE_HEIGHT + 4, 2))
        self._draw_board(ui, body)
        ui.fill(dock, theme.PANEL, 12)
        dock = dock.inset(12, 10)
        tray, buttons = dock.cut_left(self._tray.width, 18), dock.cut_right(BUTTONS_WIDTH, 18)
        self._draw_tray(ui, tray)
        (self._draw_run_buttons if self.run else self._draw_buttons)(ui, buttons)
        with ui.column(dock, "messages"):
            if not self._own.draw_news(ui, self._job):
                note, held = self._tray.note, self._waits_for_a_key
                self._messages.draw(ui, self.run, self.result, held, note)

    def _warm_up(self) -> None:
        self._warmed_up = True
        self.push(
            WARM_UPS[self.rules.warm_up or ""](
                self.services, self.level, self.course.skins[self.number]
            )
        )

    def _draw_strip(self, ui: Ui, strip: Box) -> None:
        board, result, small = (
            self.board,
            None if self.run else self.result,
            theme.LABEL.sized(12.5),
        )
        tip = "Show what the squad expects from each cell"
        board.shows_values ^= ui.button(
            "Values",
            strip.cut_right(66, 4),
            key=pygame.K_v,
            tip=tip,
            chosen=board.shows_values,
            style=small,
        )
        if self.rules.warm_up and ui.button("Warm-up", strip.cut_right(78, 4), style=small):
            self._warm_up()
        if result and ui.button(
            "Sandbox", strip.cut_right(76, 4), style=small, tip="Open this try in the sandbox"
        ):
            scenario = replace(self.level.as_world(), settings=result.settings, learner=None)
            self.push(Sandbox(self.services, scenario, self.rules.seed))
        if result and self._own.live and ui.button("Replay", strip.cut_right(66, 4), style=small):
            self.start(replay=True)
        knob = SuccessCurve.knob_of(self.rules) if result and result.passed else None
        if (
            result
            and knob in self._own.knobs
            and knob
            and ui.button("Success curve", strip.cut_right(110, 4), style=small)
        ):
            self.push(
                SuccessCurve(self.services, self.level, knob, result.settings, self.record.tries)
            )
        strip.cut_right(4, 0)
        if result and result.passed and not self._messages.counting:
            readouts.draw_bests(ui, strip, result.measures, self.record.bests, dict(self.rules.par))
            return
        episodes = self.rules.episodes
        caption = (
            f"Your try: {episodes:,} episodes" if result else f"Unaided: {episodes:,} episodes"
        )
        caption = f"{episodes:,} episodes" if self.level.learner and not result else caption
        caption = f"Episode {self.run.episode} of {episodes:,}" if self.run else caption
        readouts.draw_timeline(ui, strip.inset(4, 2), self.level, board.snapshot, caption)

    def _draw_board(self, ui: Ui, box: Box) -> None:
        run, world, live_board = self.run, self.level.world, self.board.live_board
        settings, lantern = (run.settings, run.lantern) if run else (self.plan.settings, None)
        rim = theme.mix(SKINS[self.course.skins[self.number]].accent, theme.GROUND, 0.55)
        board = self.board.draw(
            ui,
            box,
            settings,
            lantern,
            theme.mix(rim, theme.VIOLET, run.controls.throttle if run else 0),
        )
        stroke = self._pointer.read(ui, board, live_board.camera, world, painting=True)
        cursor, aiming = (
            self._pointer.cursor,
            bool(run and run.live and "lantern" in self.rules.knobs),
        )
        if run and aiming:
            place = aimed(ui, stroke, world, run.controls.lantern)
            if place != run.controls.lantern:
                self.services.audio.play("lantern" if place else "remove")
            run.controls = run.controls._replace(lantern=place)
            if cursor is not None and run.light_left > 0:
                with ui.clipped(board):
                    pieces.draw_lantern(
                        ui.surface, live_board.camera, world.place(cursor), 1, False, 0
                    )
        elif cursor is not None and not (run and run.live):
            outline_cell(ui, live_board, cursor, theme.TEXT if self._tray.tool else theme.MUTED)
            ui.tip_at(
                cell_words(world, cursor), live_board.units(ui, live_board.camera.rect_of(cursor))
            )
            self._place(ui, stroke, cursor)
        if run and run.countdown > 0 and not self._waits_for_a_key:
            count = str(math.ceil(3 * run.countdown / COUNTDOWN))
            card = board.middle(76, 76)
            ui.fill(card, theme.GROUND, 14)
            ui.text(count, card, theme.TITLE.sized(32), theme.AMBER, "centre")

    def _place(self, ui: Ui, stroke: Stroke | None, cursor: int) -> None:
        world, tool, done = self.level.world, self._tray.tool, []
        if ui.input.right_clicked or ui.key(pygame.K_BACKSPACE):
            done = [self.plan.take(world.place(cursor))]
        elif stroke and tool:
            done = [
                self.plan.touch(tool, world.place(cell), stroke.continued) for cell in stroke.cells
            ]
        elif stroke and not stroke.continued and "lantern" in self.rules.knobs:
            self.services.say("The lantern is aimed live. Press Run, then click the board.")
        if Placed.PUT in done or Placed.TAKEN in done:
            self.services.audio.play("place" if Placed.PUT in done else "remove")
        elif done and done[0] in REFUSALS and not (stroke and stroke.continued):
            self.services.say(REFUSALS[done[0]])

    def _draw_tray(self, ui: Ui, box: Box) -> None:
        run, profile = self.run, self.services.profile
        with ui.column(box, "tray"):
            if "schedule" in self._own.knobs:
                draw_throttle(ui, ui.row(42, 6), self.services, run)
            light = dict(self.rules.stock).get("lantern")
            self._tray.draw(ui, self.record.tries, run.light_left if run and light else light)
            self._own.draw_button(ui)
            if self._own.live:
                tip = "For playing with no hurry: the squad trains only while you hold Space."
                held = ui.toggle(
                    "Time runs only while I hold Space", profile.preferences.hold_to_run, tip=tip
                )
                profile.set_preferences(hold_to_run=held)
        if (
            run
            and not self._replaying
            and self.plan.settings != replace(run.settings, schedule=self.plan.settings.schedule)
        ):
            self.stop()  # The run on the board is no longer the one that is planned.

    def _draw_run_buttons(self, ui: Ui, box: Box) -> None:
        run = self.run
        assert run
        main, small = box.cut_top(46, 6), theme.LABEL.sized(13)
        spaced = ui.key(pygame.K_SPACE)  # Claimed, so that it presses no button.
        if self._waits_for_a_key:
            widget = ui.interact("Hold to run", main)
            self._held = widget.held or pygame.K_SPACE in ui.input.keys_held
            self.paused &= not self._held
            ui.text("Hold Space to run", main, theme.LABEL, ui.plate(widget, theme.AMBER), "centre")
        else:
            label, icon = ("Resume", "play") if self.paused else ("Pause", "pause")
            self.paused ^= ui.button(
                label, main, icon=icon, name="Pause", key=pygame.K_p, primary=self.paused
            )
        again, door, skip = (
            box.columns(1, 1.6, 1.6, gap=4) if run.live else (box.cut_left(44, 4), None, box)
        )
        if door and ui.button(
            "Door",
            door,
            icon="next",
            key=pygame.K_f,
            enabled=run.next_stop is not None,
            style=small,
            tip="Jump to just before the next door moves",
        ):
            run.forward()
            self.paused = False
        skipped = ui.button(
            "Skip", skip, icon="skip", key=pygame.K_s, style=small, tip="Play the rest at once"
        )
        if skipped or (not run.live and (spaced or ui.key(pygame.K_RETURN))):
            run.skip()
            self.paused = False
        if ui.button("Start over", again, icon="reset", bare=True, key=pygame.K_r):
            self.start()

    def _draw_buttons(self, ui: Ui, box: Box) -> None:
        main, small = box.cut_top(46, 6), theme.LABEL.sized(13)
        just_won = bool(self.result and self.result.passed)
        last = self.number + 1 == len(self.course.levels)
        may_go_on = self.record.stars == PASS
        onward = main if just_won else box.cut_right(96, 4) if may_go_on else None
        run_box = box.cut_right(96, 4) if just_won else main
        label = "Run again" if self.result else "Run"
        pressed = ui.button(
            label,
            run_box,
            icon=None if just_won else "play",
            primary=not just_won,
            name="Run",
            key=pygame.K_r,
            style=small if just_won else theme.STRONG,
        )
        if pressed or ui.key(pygame.K_SPACE) or (not just_won and ui.key(pygame.K_RETURN)):
            self.start()
        key = pygame.K_RETURN if just_won else None
        if onward and ui.button(
            "Finish" if last else "Next level",
            onward,
            icon="next" if just_won else None,
            primary=just_won,
            name="Next",
            key=key,
            style=theme.STRONG if just_won else small,
        ):
            self._go_on(last)
        self._messages.draw_hint_button(ui, box, sum(one.stars < PASS for one in self.record.tries))

    def _go_on(self, last: bool) -> None:
        if last and self._scored.is_campaign:
            self.replace(Ending(self.services))
        elif last or not self._scored.is_open(self.number + 1, self.services.profile):
            self.pop()
        else:
            self.replace(LevelScene(self.services, self.course, self.number + 1))
