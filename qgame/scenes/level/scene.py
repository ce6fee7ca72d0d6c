"""A level's screen: place pieces, run the squad, read the board, and try again."""

import math
from dataclasses import replace

import pygame

from qgame.board.skins import SKINS
from qgame.levels.debrief import Debrief
from qgame.levels.placing import LIVE, Placed
from qgame.levels.run import COUNTDOWN, Run, turning_points
from qgame.scenes.ending import Ending
from qgame.scenes.level import buttons, rail, readouts, timeline
from qgame.scenes.level.course import Course
from qgame.scenes.level.sitting import Sitting
from qgame.scenes.level.success_curve import SuccessCurve
from qgame.scenes.level.throttle import draw_throttle
from qgame.scenes.level.tray import Tray
from qgame.scenes.level.warm_ups import WARM_UPS
from qgame.scenes.level.why import Why
from qgame.scenes.sandbox.scene import Sandbox
from qgame.scenes.shared import chrome
from qgame.scenes.shared.cursor import Pointer, Stroke, aimed, outline_cell
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.storage import catalog
from qgame.storage.level_records import LevelRecord
from qgame.text.levels import REFUSALS, values_words
from qgame.text.settings import HOLD_OPTION
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

DOCK_HEIGHT = 104
TALLEST_DOCK = 0.26  # Of the screen. Words that need more scroll.
ROOMY = 1100  # Units across, from which the legend has room for its notes.
SMALL = theme.LABEL.sized(12.5)


class LevelScene(Scene):
    SMALLEST = theme.SNUG_SCREEN
    KEYS = (
        ("Click, Enter", "Put a piece or the lantern down"),
        ("Right click", "Take it back"),
        ("1, 2", "Choose a piece"),
        ("Ctrl+Z, Delete", "Undo, take all back"),
        ("Space, R", "Run, or run again"),
        ("S, F", "Skip to the result, to a door"),
        ("B, T", "Rewind, bring back a try"),
        ("P", "Pause"),
        ("V", "Show the values"),
        ("H, W", "Hint; after a win, why it won"),
    )

    def __init__(self, services: Services, course: Course, number: int) -> None:
        super().__init__(services)
        self.course, self.number, self._skin = course, number, course.skins[number]
        self.level = replace(course.levels[number], learner=services.own.learner)
        self._scored = course.scored_for(self.level.learner)
        self.sitting = Sitting(self, self.level, self._scored.keys[number], self._skin)
        self.rules, self.plan, self.board = self.level.rules, self.sitting.plan, self.sitting.board
        self._own, self._messages = self.sitting.own, self.sitting.messages
        self._tray, self._pointer = Tray(self.rules, self.plan, self._own.knobs), Pointer()
        self._timeline = timeline.Timeline(self.level)
        self._dock = (0.0, 0.0)  # A width of the screen, and the height that words needed at it.
        self._warmed_up = bool(self.record.tries or self.level.learner) or not self.rules.warm_up
        self.memory.focus = self._tray.first_focus

    @property
    def run(self) -> Run | None:
        return self.sitting.run

    @property
    def result(self) -> Debrief | None:
        return self.sitting.result

    @property
    def paused(self) -> bool:
        return self.sitting.paused

    @property
    def record(self) -> LevelRecord:
        return self.sitting.record

    @property
    def busy(self) -> bool:
        still = self.services.profile.preferences.reduced_motion and not self.run
        moving = self.board.live_board.busy or (self.board.frost.busy and not self.paused)
        return self._messages.counting or moving or not (still or self.paused)

    def suspend(self) -> None:
        self.sitting.paused = self.run is not None

    def close(self) -> None:
        self.sitting.close()

    def update(self, seconds: float) -> None:
        if self._own.is_outdated():
            self._change_learner()
        self.sitting.update(seconds)

    def _change_learner(self) -> None:
        """The pieces stay, and a new version of the learner gets the try that the old one had."""
        fresh = LevelScene(self.services, self.course, self.number)
        fresh.plan.settings, tried = self.plan.settings, self.run or self.result or self._own.fault
        if tried and self.level.learner and fresh.level.learner and not fresh._own.live:
            fresh.sitting.start()
        self.replace(fresh)

    def draw(self, ui: Ui) -> None:
        if not self._warmed_up:
            self._warm_up()
        sitting = self.sitting
        ui.fill(ui.screen, SKINS[self._skin].backdrop, 0)
        if self.run and ui.key(pygame.K_ESCAPE):
            sitting.stop()
        sitting.paused |= bool(self.run and self.run.live and ui.input.lost_focus)
        bar, body = chrome.page(ui, self, f"{self.number + 1} {self.level.name}")
        ui.stars(bar.cut_right(70, 10), self.record.stars * (not self._messages.counting), 20)
        readouts.draw_figures(ui, bar, sitting)

        body = body.inset(0, -4)
        dock = body.cut_bottom(self._dock_height(ui), 4)
        strip, world = body.cut_bottom(timeline.HEIGHT, 2), self.level.world
        spare = body.w - body.h * world.width / world.height - 4
        side = body.cut_left(
            min(max(rail.WIDTH if ui.screen.w >= ROOMY else rail.NARROW, spare), rail.WIDEST), 4
        )
        spare -= side.w
        body.cut_right(min(max(0, spare), side.w + 4), 0)  # Centred, as far as there is room.
        self._draw_board(ui, body)
        rail.draw_rail(ui, side, sitting)
        self._draw_strip(ui, strip)
        ui.fill(dock, theme.PANEL, 12)
        dock = dock.inset(12, 10)
        self._draw_tray(ui, dock.cut_left(self._tray.width, 18))
        corner = dock.cut_right(buttons.WIDTH, 18).cut_bottom(buttons.HEIGHT)
        last = self.number + 1 == len(self.course.levels)
        if self.run:
            buttons.draw_running(ui, corner, sitting, self.run)
        elif (wish := buttons.draw_resting(ui, corner, sitting, last)) == buttons.Wish.NEXT:
            self._go_on(last)
        elif wish == buttons.Wish.WHY and self.result:
            lost, tempting = sitting.last_failure, catalog.tempting(self.course.keys[self.number])
            self.push(Why(self.services, self.result, lost, self._skin, tempting))
        with ui.column(dock, "messages"):
            if not self._own.draw_news(ui, sitting.job):
                note, held = self._tray.note, sitting.waits_for_a_key
                self._messages.draw(ui, self.run, self.result, held, note)
        if self.run and self.run.live and not self.paused:
            ui.drop_tip()  # It would cover what the player is aiming at.

    def _dock_height(self, ui: Ui) -> float:
        """It grows to hold its words and never shrinks, so that the board keeps still."""
        (width, height), words = self._dock, self.memory.scrolls.get("messages")
        needed = words.height + 24 if words else 0
        height = max(DOCK_HEIGHT, height, needed) if width == ui.screen.w else DOCK_HEIGHT
        self._dock = ui.screen.w, height
        return min(height, max(DOCK_HEIGHT, TALLEST_DOCK * ui.screen.h))

    def _warm_up(self) -> None:
        self._warmed_up = True
        self.push(WARM_UPS[self.rules.warm_up or ""](self.services, self.level, self._skin))

    def _draw_strip(self, ui: Ui, strip: Box) -> None:
        sitting, result = self.sitting, None if self.run else self.result

        def place(width: float) -> Box:
            return strip.cut_right(width, 4).cut_bottom(26)

        self._draw_values_button(ui, place(66 + 44 * bool(self.level.world.pairs)))
        if self.rules.warm_up and ui.button("Warm-up", place(78), style=SMALL):
            self._warm_up()
        tip = "Open this try in the sandbox"
        if result and ui.button("Sandbox", place(76), style=SMALL, tip=tip):
            scenario = replace(self.level.as_world(), settings=result.settings, learner=None)
            self.push(Sandbox(self.services, scenario, self.rules.seed))
        if result and self._own.live and ui.button("Replay", place(66), style=SMALL):
            sitting.start(replay=True)
        if self._own.live and (self.run or result):
            back, tip = sitting.turning_point, "Go back one stage. All before it stays as played."
            if ui.button(
                "Rewind", place(70), key=pygame.K_b, enabled=back is not None, tip=tip, style=SMALL
            ):
                sitting.go_to(back or 0)
        knob = SuccessCurve.knob_of(self.rules) if result and result.passed else None
        curved = knob in self._own.knobs and ui.button("Success curve", place(110), style=SMALL)
        if result and knob and curved:
            tries = self.record.tries
            self.push(SuccessCurve(self.services, self.level, knob, result.settings, tries))
        strip.cut_right(8, 0)
        if result and result.passed and not self._messages.counting:
            row = strip.cut_bottom(26)
            readouts.draw_bests(ui, row, result.measures, self.record.bests, dict(self.rules.par))
        else:
            self._draw_timeline(ui, strip)

    def _draw_values_button(self, ui: Ui, box: Box) -> None:
        """It goes through the sets of keys that the squad has held, and then off."""
        board, world = self.board, self.level.world
        keys, tip = board.values_with, "Show what the squad expects from each cell"
        label = values_words(world, keys)
        tip += ": with no key, and then with one" * bool(world.pairs)
        chosen = keys is not None
        if ui.button(
            label, box, name="Values", key=pygame.K_v, tip=tip, chosen=chosen, style=SMALL
        ):
            opinions = board.snapshot.opinions if board.snapshot else ()
            held = [0, *(n for n, opinion in enumerate(opinions) if opinion.visits.any())]
            board.values_with = next((n for n in held if keys is None or n > keys), None)
        if box.holds(ui.input.mouse):
            ui.tip_at(f"{tip}  (V)", box, above=True)  # Clear of Run.

    def _draw_timeline(self, ui: Ui, strip: Box) -> None:
        episodes = f"{self.rules.episodes:,}"
        if self.run:
            caption = f"Episode {self.run.episode} of {episodes}"
        else:
            whose = "Your try" if self.result else "Unaided"
            caption = f"{whose}, after {episodes} episodes"
            caption = f"{episodes} episodes" if self.level.learner and not self.result else caption
        words = strip.cut_left(196).cut_bottom(18).inset(2, 0)
        ui.text(caption, words, theme.LABEL.sized(13), theme.MUTED)
        self._timeline.draw(ui, strip, self.board.snapshot)
        if played := self.sitting.played:
            episode = self._timeline.pick(ui, strip, turning_points(self.level, played))
            if episode is not None:
                self.sitting.go_to(episode)

    def _draw_board(self, ui: Ui, box: Box) -> None:
        run, world, live_board = self.run, self.level.world, self.board.live_board
        settings, lantern = (run.settings, run.lantern) if run else (self.plan.settings, None)
        rim = theme.mix(SKINS[self._skin].accent, theme.GROUND, 0.55)
        rim = theme.mix(rim, theme.VIOLET, run.controls.throttle if run else 0)
        board = self.board.draw(ui, box, settings, lantern, rim)
        stroke = self._pointer.read(ui, board, live_board.camera, world, painting=True)
        cursor = self.board.pointed = self._pointer.cursor
        if run and run.live and "lantern" in self.rules.knobs:
            place = aimed(ui, stroke, world, run.controls.lantern)
            if place != run.controls.lantern:
                self.services.audio.play("lantern" if place else "remove")
            run.controls = run.controls._replace(lantern=place)
            if cursor is not None and run.light_left > 0:
                self.board.draw_lantern(ui, world.place(cursor), lit=False)
        elif cursor is not None and not (run and run.live):
            outline_cell(ui, live_board, cursor, theme.TEXT if self._tray.tool else theme.MUTED)
            near = live_board.units(ui, live_board.camera.rect_of(cursor))
            # Under the board, words cover no patrol.
            ui.tip_at(self.board.words_for(cursor), board if world.patrols else near.inset(0, -14))
            self._place(ui, stroke, cursor)
        if not (run and run.live) or self.paused:  # They would cover what is being aimed at.
            self.board.draw_values_at_pointer(ui, board)
        if run and run.countdown > 0 and not self.sitting.waits_for_a_key:
            count = str(math.ceil(3 * run.countdown / COUNTDOWN))
            card = box.cut_top(56).middle(56)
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
            now = self.board.snapshot if run or self.result else None
            self._tray.draw(ui, self.record.tries, sum(now.lit) if now else 0, not run)
            self._own.draw_button(ui)
            if self._own.live:
                tip = "For playing with no hurry: the squad trains only while you hold Space."
                held = ui.toggle(HOLD_OPTION, profile.preferences.hold_to_run, tip=tip)
                profile.set_preferences(hold_to_run=held)
        planned = self.plan.settings
        live = {knob: getattr(planned, knob) for knob in LIVE}
        if run and not self.sitting.replaying and planned != replace(run.settings, **live):
            self.sitting.stop()  # The run on the board is no longer the one that is planned.

    def _go_on(self, last: bool) -> None:
        if last and self._scored.is_campaign:
            self.replace(Ending(self.services))
        elif last or not self._scored.are_open(self.services.profile)[self.number + 1]:
            self.pop()
        else:
            self.replace(LevelScene(self.services, self.course, self.number + 1))
