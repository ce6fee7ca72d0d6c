"""A run of Endless, as it is played."""

import pygame

from qgame.board.pieces import piece_art
from qgame.board.tile_art import tile_art
from qgame.endless.changes import TICKS_A_SECOND, WAVE
from qgame.endless.maze import GEMS, TRAP, WALL
from qgame.endless.run import PIECES, Act, News, Run
from qgame.endless.situation import Remark, Situation, situation_of
from qgame.scenes.endless.game_over import GameOver
from qgame.scenes.endless.maze_view import MazeView
from qgame.scenes.endless.meters import VERY_LOW, Meters
from qgame.scenes.endless.picking import Picking
from qgame.scenes.shared import chrome
from qgame.scenes.shared.cursor import Pointer, aimed
from qgame.scenes.shared.dialogs import Dialog
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.storage.endless_file import EndlessFile, SavedRun
from qgame.text import endless as words
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

SAVE_EVERY = 5 * TICKS_A_SECOND
PAYOFF_SECONDS = 1.6
LAST_LOOK = 1.5  # Seconds between a flat battery and the score.
BREATH = 1.0  # Seconds to look at the maze before time runs again.
SETTLED = 4  # Ticks for which a remark must hold, so that the words do not flicker.
# Each tool's key, and its picture.
TOOLS = {
    Act.LIGHT: (pygame.K_1, "lantern"),
    Act.SPARK: (pygame.K_2, "sparks"),
    Act.PAD: (pygame.K_3, "calm"),
    Act.WIDE_LIGHT: (pygame.K_4, "lantern"),
}
ALARMS = (Remark.TRAP_IN_LIGHT, Remark.EMPTY_LIGHT)
IDLE = (Remark.WELCOME, Remark.QUIET)


class EndlessPlay(Scene):
    KEYS = (
        ("Click, drag", "Light the lantern, or move it"),
        ("Right click", "Put it out (or click its centre)"),
        ("Arrows, Enter", "The same, by keys"),
        ("1 to 4, R", "Take up another tool"),
        ("P", "Pause"),
        ("Space", "Run time, if you chose that"),
    )

    def __init__(self, services: Services, file: EndlessFile, name: str, run: Run) -> None:
        super().__init__(services)
        self.run, self._file, self._name = run, file, name
        self.view, self._pointer = MazeView(run), Pointer()
        self._meters = Meters(run, max((score.points for score in file.scores), default=0))
        self._breath = BREATH
        self._lamp = self._tool = Act.LIGHT
        self._space_held = False
        self._unspent = self._flat_for = 0.0  # Ticks, and seconds.
        self._payoff = (0, "", PAYOFF_SECONDS)  # A cell, the words, and their age.
        self._said = self._seen = situation_of(run)
        self._seen_since = run.tick
        self._finished = self._picking = False
        self.memory.focus = "Board"

    @property
    def busy(self) -> bool:
        return True

    @property
    def _moving(self) -> bool:
        waits = self.services.profile.preferences.hold_to_run and not self._space_held
        return self.run.running and not waits and self._breath <= 0

    def suspend(self) -> None:
        self._space_held = False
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
        if self._unspent >= 1 - 1e-9:
            self._unspent = max(0.0, self._unspent - 1)
            self._take_in(run.advance())
        self.view.update(seconds, self._moving)
        self._payoff = (*self._payoff[:2], self._payoff[2] + seconds)
        if self._meters.update(seconds, self._moving):
            self.services.audio.play("pulse" if self._meters.share > VERY_LOW else "alarm")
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
        self._meters.draw(ui, bar)
        body = body.inset(-4, -6)
        self._draw_footer(ui, body.cut_bottom(34, 4))
        board = self.view.frame(ui, body)
        if run.running:
            self._aim(ui, board)
        self.view.draw(ui, self._moving, self._unspent)
        self._draw_over_the_maze(ui, board)

        if (pausing or ui.key(pygame.K_p) or ui.input.lost_focus) and run.running:
            choices = {"Go on": None, "Save and leave": self.pop, "End the run": self._end}
            self.push(
                Dialog(self.services, "Paused", "A saved run waits until you come back.", choices)
            )

    def _take_in(self, news: News) -> None:
        run, play = self.run, self.services.audio.play
        if self.view.see(news):
            play("fall")
        if any(run.maze[change.cell] != TRAP for change in news.warned):
            play("warning")
        for change in news.happened:
            if change.is_chance or (change.letter == WALL and change.cell in run.route):
                play("key" if change.letter in GEMS else "door")
        for snap in news.snaps:
            self._payoff = (snap.chance.cell, words.payoff(snap), 0.0)
            play("shortcut")
        if (seen := situation_of(run)) != self._seen:
            self._seen, self._seen_since = seen, run.tick
        if run.tick - self._seen_since >= SETTLED:
            self._said = seen
        if run.over or run.offer:
            play("lose" if run.over else "win")
        if run.over or run.tick % SAVE_EVERY == 0:
            self._save()

    def _aim(self, ui: Ui, board: Box) -> None:
        run, world = self.run, self.run.squad.world
        ui.input.wheel = 0  # The whole maze stays in view.
        stroke = self._pointer.read(ui, board, self.view.camera, world, painting=True)
        if self._tool in PIECES and stroke:
            if not stroke.continued:
                run.do(self._tool, stroke.cells[-1])
                self.services.audio.play("place")
        elif self._tool in PIECES and not ui.input.right_clicked:
            return
        else:
            before = None if run.lantern is None else world.place(run.lantern)
            if (place := aimed(ui, stroke, world, before)) != before:
                run.do(*((self._lamp, world.cell(place)) if place else (Act.DARK, 0)))
                self._said = Situation(Remark.EXPLORING if place else Remark.QUIET)
                if not (before and place):
                    self.services.audio.play("lantern" if place else "remove")
        if not ui.input.mouse_held:
            self._tool = self._lamp

    def _choose(self, tool: Act) -> None:
        self._tool, self.memory.focus = tool, "Board"
        if tool not in PIECES and tool != self._lamp:
            self._lamp = tool
            if self.run.lantern is not None and self.run.running:
                self.run.do(tool, self.run.lantern)

    def _pick(self, number: int) -> None:
        self.run.do(Act.PICK, number)
        self._picking = False
        self._save()

    def _draw_footer(self, ui: Ui, box: Box) -> None:
        run = self.run
        tools = [tool for tool in TOOLS if run.can(tool)]
        for tool in reversed(tools if len(tools) > 1 else ()):
            (key, art), (name, tip) = TOOLS[tool], words.TOOLS[tool]
            widget = ui.interact(name, box.cut_right(52, 4), key=key, tip=tip)
            ink = ui.plate(widget, chosen=tool == self._tool)
            inside = widget.box.inset(4, 0)
            size = 32 if tool == Act.WIDE_LIGHT else 24
            ui.picture(piece_art(art, ui.px(size)), inside.cut_right(28, 0).centre)
            ui.text(chr(key), inside, theme.LABEL, ink, "centre")
            if widget.clicked:
                self._choose(tool)
        if ui.key(pygame.K_r):
            self._choose(tools[(tools.index(self._tool) + 1) % len(tools)])
        gem = run.maze[run.route[-1]]
        ui.picture(tile_art("goal", ui.px(30)), box.cut_left(30, 2).centre)
        trip = (
            words.trip(len(run.route) - 1, GEMS[gem])
            if gem in GEMS and not run.lost
            else words.arriving(run.routes.found)
        )
        ui.text(trip, box.cut_left(128), theme.BIG_FIGURE, theme.AMBER)
        line = words.REMARKS[self._said.remark][0]
        if self._tool in PIECES:
            line = words.TOOLS[self._tool][1]
        elif self.services.profile.preferences.hold_to_run and self._said.remark in IDLE:
            line = line if self._space_held else words.HOLD_TO_RUN
        ink = theme.RED if self._said.remark in ALARMS else theme.TEXT
        if ui.measure(line) <= box.w:
            ui.text(line, box, colour=ink)
        else:
            ui.paragraph(line, box.inset(0, -1), theme.SMALL, ink)

    def _draw_over_the_maze(self, ui: Ui, board: Box) -> None:
        run, view, cursor = self.run, self.view, self._pointer.cursor
        if self._meters.share < VERY_LOW:
            glow = 0.6 if ui.calm else 0.3 + 0.7 * self._meters.throb
            ui.outline(board.inset(-3), theme.mix(theme.GROUND, theme.RED, glow), 6, 5)
        if run.over:
            sign = board.middle(470, 84)
            ui.fill(sign, theme.GROUND, 12)
            ui.text("Battery flat", sign, theme.TITLE.sized(32), theme.RED, "centre")
            return
        if cursor is not None and run.running and (cursor != run.lantern or self._tool in PIECES):
            view.draw_light(ui, cursor, {Act.LIGHT: 1, Act.WIDE_LIGHT: 2}.get(self._tool, 0), False)
        (remark, cell), (paid_at, payoff, age) = self._said, self._payoff
        if age < PAYOFF_SECONDS:
            view.label(ui, paid_at, payoff, theme.AMBER, 0.7 + (0 if ui.calm else age / 3))
        elif cell is not None and (remark in ALARMS or run.tick < 2 * WAVE):
            away = run.squad.lantern_reach + 0.6 if cell == run.lantern else 0.8
            view.label(ui, cell, words.REMARKS[remark][1], theme.TEXT, away)

    def _save(self) -> None:
        if self._finished:
            return
        saved, initials = (
            SavedRun.of(self._name, self.run),
            self.services.profile.preferences.initials,
        )
        self._file.keep(saved, initials)
        if self.run.over:
            self._file.finish(saved.score(initials))
        self.services.jobs.start(lambda _: self._file.save())

    def _end(self) -> None:
        self._save()
        self._finished = True
        self.replace(GameOver(self.services, self._file, self._name, self.view))
