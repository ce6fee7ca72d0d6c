"""A run of Endless, as it is played."""

import pygame

from qgame.board.pieces import piece_art
from qgame.board.tile_art import tile_art
from qgame.endless import outlook
from qgame.endless.changes import TICKS_A_SECOND, WARNING, WAVE
from qgame.endless.economy import DIG
from qgame.endless.inputs import Act
from qgame.endless.maze import GEMS, TRAP, WALL
from qgame.endless.news import News
from qgame.endless.run import Run
from qgame.endless.situation import Remark, Situation, situation_of
from qgame.scenes.endless import art
from qgame.scenes.endless.game_over import Again, GameOver
from qgame.scenes.endless.headlines import Headline, headlines_of
from qgame.scenes.endless.maze_view import MazeView
from qgame.scenes.endless.meters import LOW, VERY_LOW, Meters, draw_stakes
from qgame.scenes.endless.pause import Pause
from qgame.scenes.endless.picking import Picking
from qgame.scenes.shared import chrome
from qgame.scenes.shared.cursor import Pointer, aimed
from qgame.scenes.shared.scene import Keys, Scene
from qgame.scenes.shared.services import Services
from qgame.storage.endless_file import EndlessFile, SavedRun
from qgame.text import endless as words
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

SAVE_EVERY = 5 * TICKS_A_SECOND
HEADLINE, REFUSAL = 14, 16  # Ticks.
LAST_LOOK = 1.5  # Seconds between a flat battery and the score.
BREATH = 1.0  # Seconds to look at the maze before time runs again.
SETTLED = 4  # Ticks for which a remark must hold, so that the words do not flicker.
TOOLS = {
    Act.LIGHT: pygame.K_1,
    Act.SPARK: pygame.K_2,
    Act.WIDE_LIGHT: pygame.K_3,
    Act.DIG: pygame.K_d,
}
ONE_CLICK = (Act.SPARK, Act.DIG)  # After which the lantern is back in hand.
TUTORIAL = 2 * WAVE  # Labels point things out, until a run has lasted so long.
ROOM_FOR_STAKES = 560  # Beside a hint of two lines.
ALARMS = (Remark.TRAP_IN_LIGHT, Remark.GUARDED, Remark.EMPTY_LIGHT, Remark.STRAY_SPARKS)
# Untrue the moment that the thing has come, or is known.
PASSING = (
    Remark.SPARE_COMING,
    Remark.TOO_SOON,
    Remark.GATE_COMING,
    Remark.GEM_FADING,
    Remark.TURN_COMING,
)
ALWAYS_LABELLED = (*ALARMS, Remark.TURNING)
IDLE = (Remark.WELCOME, Remark.QUIET)


class EndlessPlay(Scene):
    def __init__(
        self, services: Services, file: EndlessFile, name: str, run: Run, again: Again
    ) -> None:
        super().__init__(services)
        self.run, self._file, self._name, self._again = run, file, name, again
        self.view, self._pointer = MazeView(run), Pointer()
        scores = file.scores(run.rules)
        self._meters = Meters(run, max((score.points for score in scores), default=0))
        self._tutored = not any(score.ticks >= TUTORIAL for score in scores)
        self._beaten, self._breath = self._meters.beaten, BREATH
        self._lamp = self._tool = Act.LIGHT
        self._space_held = False
        self._unspent = self._flat_for = 0.0  # Ticks, and seconds.
        self._news: News | None = None
        self._headline: Headline | None = None
        self._headline_until = 0
        self._said = self._seen = situation_of(run)
        self._seen_since = run.tick
        self._finished = self._picking = self._laid = False
        self.memory.focus = "Board"

    @property
    def help_keys(self) -> Keys:
        """Only the tools that the player has."""
        tools = self._tools if len(self._tools) > 1 else []
        return (
            ("Click, drag", "Light the lantern, or move it"),
            ("Right click", "Put it out (or click its centre)"),
            ("Arrows, Enter", "The same, by keys"),
            *((chr(TOOLS[tool]).upper(), words.TOOLS[tool][0]) for tool in tools),
            *[("R", "The next tool")] * bool(tools),
            ("P", "Pause, and see what marks mean"),
            *[("Space", "Let time run")] * self.services.profile.preferences.hold_to_run,
        )

    @property
    def _tools(self) -> list[Act]:
        return [tool for tool in TOOLS if self.run.has(tool)]

    @property
    def busy(self) -> bool:
        return True

    @property
    def _alarmed(self) -> bool:
        return self._said.remark in ALARMS and self._tool not in ONE_CLICK

    @property
    def _moving(self) -> bool:
        waits = self.services.profile.preferences.hold_to_run and not self._space_held
        return self.run.running and not waits and self._breath <= 0

    def suspend(self) -> None:
        self._space_held = False
        self._meters.update(1.0, moving=False)  # So that its figures come to rest.
        self._save()

    def resume(self) -> None:
        self.memory.focus, self._breath = "Board", BREATH

    def close(self) -> None:
        self._save()
        self._file.save()

    def update(self, seconds: float) -> None:
        run = self.run
        self._breath -= seconds
        self._unspent += seconds * TICKS_A_SECOND * self._moving
        if self._news:  # A frame after its tick, so that no frame has the work of both.
            self._take_in(self._news)
        if self._unspent >= 1 - 1e-9:
            self._unspent, self._news = max(0.0, self._unspent - 1), run.advance()
            if not run.running:
                self._take_in(self._news)
        self.view.update(seconds, self._moving)
        if self._meters.update(seconds, self._moving):
            self.services.audio.play("pulse" if self._meters.safety > VERY_LOW else "alarm")
        self._flat_for += seconds * run.over
        if self._flat_for >= LAST_LOOK and not self._finished:
            self._end()
        elif run.offer and not self._picking:
            self._picking = True
            self.push(Picking(self.services, run, self._pick))

    def draw(self, ui: Ui) -> None:
        run = self.run
        ui.key(pygame.K_SPACE)
        self._space_held = pygame.K_SPACE in ui.input.keys_held or ui.input.trigger > 0.3
        bar, body, pausing = chrome.header(ui, self, back="Pause")
        self._meters.draw(ui, bar, DIG * (self._tool == Act.DIG))
        body = body.inset(-4, -8)
        self._draw_footer(ui, body.cut_bottom(34, 2))
        board = self.view.frame(ui, body)
        if run.running:
            self._aim(ui, board)
        self.view.marks.pick_in_hand = self._tool == Act.DIG
        self.view.draw(ui, self._moving, self._unspent)
        self._draw_over_the_maze(ui, board)

        if (pausing or ui.key(pygame.K_p) or ui.input.lost_focus) and run.running:
            choices = {"Go on": None, "Save and leave": self.pop, "End the run": self._end}
            self.push(Pause(self.services, run, choices))

    def _take_in(self, news: News) -> None:
        run, play, self._news = self.run, self.services.audio.play, None
        if self.view.see(news):
            play("fall")
        if any(run.maze[change.cell] != TRAP for change in news.warned):
            play("warning")
        for change in news.happened:
            if change.role or (change.letter == WALL and change.cell in run.route):
                play("key" if change.letter in GEMS else "door")
        self._announce(news)
        if (seen := situation_of(run)) != self._seen:
            self._seen, self._seen_since = seen, run.tick
        if run.tick - self._seen_since >= SETTLED or self._said.remark in PASSING:
            self._said = seen
        if run.over or run.offer:
            play("lose" if run.over else "win")
        if run.over or run.tick % SAVE_EVERY == 0:
            self._save()

    def _announce(self, news: News) -> None:
        headlines = headlines_of(news)
        if news.cashed:
            self._meters.pay_out(news.cashed)
            self.services.audio.play("star3")
            if self._tutored and self.run.backups == self.run.ledger.jackpots == 1:
                headlines.insert(0, Headline("star3", None, words.FIRST_BACKUP, theme.AMBER))
        if news.topped_up:
            self._meters.top_up()
            self.services.audio.play("throttle")
            if not self.run.backups:
                headlines.insert(0, Headline("alarm", None, words.LAST_BACKUP, theme.AMBER))
        if self._meters.beaten and not self._beaten:
            self._beaten = True
            headlines.insert(0, Headline("win", None, words.NEW_BEST, theme.MINT))
        for swing in news.swings:
            self._meters.swing(swing.after - swing.before)
            self._said = situation_of(self.run)  # At once, or it could contradict the headline.
        for headline in headlines:
            self._show(headline, 2 * HEADLINE if headline.urgent else HEADLINE)

    def _show(self, headline: Headline, ticks: int) -> None:
        self._headline, self._headline_until = headline, self.run.tick + ticks
        self.services.audio.play(headline.sound)

    def _aim(self, ui: Ui, board: Box) -> None:
        run, world = self.run, self.run.squad.world
        ui.input.wheel = 0  # The whole maze stays in view.
        stroke = self._pointer.read(ui, board, self.view.camera, world, painting=True)
        if self._tool in ONE_CLICK and stroke:
            if not stroke.continued:
                self._use(self._tool, stroke.cells[-1])
        elif self._tool not in ONE_CLICK or ui.input.right_clicked:
            self._tool = self._lamp
            before = None if run.lantern is None else world.place(run.lantern)
            if (place := aimed(ui, stroke, world, before)) != before:
                run.do(*((self._lamp, world.cell(place)) if place else (Act.DARK, 0)))
                self._said = Situation(Remark.EXPLORING if place else Remark.QUIET)
                if not (before and place):
                    self.services.audio.play("lantern" if place else "remove")
        if self._laid and not ui.input.mouse_held:
            self._tool, self._laid = self._lamp, False

    def _use(self, tool: Act, cell: int) -> None:
        run = self.run
        if refusal := words.refusal(run, tool, cell):
            self._show(Headline("bump", None, refusal, theme.VIOLET), REFUSAL)
            # Cracks come and go, and a pick that stayed in hand would swallow the next click.
            self._laid = tool == Act.DIG or not run.can(tool)
            return
        run.do(tool, cell)
        self._laid, self._headline = True, None
        self.services.audio.play("door" if tool == Act.DIG else "place")
        if tool == Act.DIG:
            self.view.show_dig(cell)
            self._light_the_dig(cell)

    def _light_the_dig(self, door: int) -> None:
        """The player did not aim this light, so it must cause no fall."""
        centre = outlook.safe_light_on(self.run, door)
        self._said = Situation(Remark.QUIET if centre is None else Remark.EXPLORING)
        if centre is None:
            self.run.do(Act.DARK)
            self._show(Headline("warning", door, words.NO_SAFE_LIGHT, theme.RED), REFUSAL)
        elif centre != door or self.run.squad.lantern_reach > 1:
            self.run.do(Act.LIGHT, centre)

    def _choose(self, tool: Act) -> None:
        self._tool, self.memory.focus = tool, "Board"
        if tool not in (*ONE_CLICK, self._lamp):
            self._lamp = tool
            if self.run.lantern is not None and self.run.running:
                self.run.do(tool, self.run.lantern)

    def _pick(self, number: int) -> None:
        self.run.do(Act.PICK, number)
        self._picking = False
        self._save()

    def _draw_footer(self, ui: Ui, box: Box) -> None:
        run = self.run
        tools = self._tools
        for tool in reversed(tools if len(tools) > 1 else ()):
            key, (name, tip) = TOOLS[tool], words.TOOLS[tool]
            widget = ui.interact(name, box.cut_right(52, 4), key=key, tip=tip)
            ink = ui.plate(widget, chosen=tool == self._tool)
            inside = widget.box.inset(4, 0)
            size, place = 32 if tool == Act.WIDE_LIGHT else 24, inside.cut_right(28, 0)
            if tool == Act.DIG:
                if run.digs.can_crack:
                    ui.picture(art.pick(ui.px(size)), place.centre)
                else:
                    ui.icon("lock", place.centre, 18, theme.MUTED)
            elif run.can(tool):
                picture = piece_art("sparks" if tool == Act.SPARK else "lantern", ui.px(size))
                ui.picture(picture, place.centre)
            else:
                left = f"{words.seconds_left(run.stock.wait)} s"
                ui.text(left, place.inset(-2, 0), theme.CAPTION, theme.VIOLET, "centre")
            for n in range(run.stock.in_hand * (tool == Act.SPARK)):
                ui.dot((widget.box.x + 8 + 7 * n, widget.box.bottom - 5), 2.5, theme.VIOLET)
            ui.text(chr(key).upper(), inside, theme.LABEL, ink, "centre")
            if widget.clicked:
                self._choose(tool)
        if ui.key(pygame.K_r):
            self._choose(next((t for t in tools if TOOLS[t] > TOOLS[self._tool]), Act.LIGHT))
        ui.picture(tile_art("goal", ui.px(30)), box.cut_left(30, 2).centre)
        trip = words.trip(run.maze, run.route) if outlook.flows(run) else "Rerouting"
        ui.text(trip, box.cut_left(128), theme.BIG_FIGURE, theme.AMBER)
        if box.w > ROOM_FOR_STAKES:
            draw_stakes(ui, box.cut_right(204).inset(4, 0), run)
        line = words.line_for(self._said.remark, run)
        if self._tool in ONE_CLICK:
            line = words.in_hand(run, self._tool)
        elif self.services.profile.preferences.hold_to_run and self._said.remark in IDLE:
            line = line if self._space_held else words.HOLD_TO_RUN
        ink = theme.RED if self._alarmed else theme.TEXT
        if ui.measure(line) <= box.w:
            ui.text(line, box, colour=ink)
        else:
            ui.paragraph(line, box.inset(0, -1), theme.SMALL, ink)

    def _draw_over_the_maze(self, ui: Ui, board: Box) -> None:
        run, view, cursor = self.run, self.view, self._pointer.cursor
        if self._meters.safety < LOW:
            glow = 0.6 if ui.calm else 0.3 + 0.7 * self._meters.throb
            ink = theme.RED if self._meters.safety < VERY_LOW else theme.AMBER
            pen = 3 + round(3 * (1 - self._meters.safety / LOW))
            ui.outline(board.inset(1 - pen), theme.mix(theme.GROUND, ink, glow), 6, pen)
        if run.over:
            sign = board.middle(470, 84)
            ui.fill(sign, theme.GROUND, 12)
            ui.text("BATTERY FLAT", sign, theme.TITLE.sized(32), theme.RED, "centre")
            return
        if cursor is not None and run.running and self._tool == Act.SPARK:
            for spark in run.stock.trail_to(cursor) if run.can(Act.SPARK) else ():
                view.draw_light(ui, spark, 0, lit=False)
        elif cursor is not None and cursor != run.lantern and self._can_aim_at(cursor):
            view.draw_light(ui, cursor, 1 + (self._lamp == Act.WIDE_LIGHT), lit=False)
        (remark, cell), tutored = self._said, self._tutored and run.tick < TUTORIAL
        hint = words.REMARKS[remark][1] * (remark in ALWAYS_LABELLED or tutored)
        if remark == Remark.WELCOME:
            hint, cell = hint * (run.tick < 2 * WARNING), run.route[len(run.route) // 3]
        headline = self._headline if run.tick < self._headline_until else None
        if headline and (headline.urgent or not (self._alarmed or run.search.turning)):
            view.label(ui, headline.cell, headline.words, headline.colour)
        elif hint:
            view.label(ui, cell, hint, theme.TEXT)

    def _can_aim_at(self, cell: int) -> bool:
        return self.run.running and cell in self.run.targets(self._tool)

    def _save(self) -> None:
        if self._finished:
            return
        saved, initials = (
            SavedRun.of(self._name, self.run),
            self.services.profile.preferences.initials,
        )
        self._file.keep(saved, initials, self.run.rules)
        if self.run.over:
            self._file.finish(saved.score(initials), self.run.rules)
        self.services.jobs.start(lambda _: self._file.save())

    def _end(self) -> None:
        self._save()
        self.run.close_books()
        self._finished = True
        self.replace(GameOver(self.services, self._file, self._name, self.view, self._again))
