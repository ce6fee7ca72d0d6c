"""The menu, with an agent learning behind it."""

import pygame

from qgame import __version__
from qgame.board import shading
from qgame.board.live_board import LiveBoard
from qgame.learning.settings import Settings
from qgame.scenes.campaign import Campaign
from qgame.scenes.endless.start import EndlessStart
from qgame.scenes.my_levels import MyLevels
from qgame.scenes.sandbox.scene import Sandbox
from qgame.scenes.sandbox.session import Session
from qgame.scenes.settings import SettingsScene
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.storage import catalog
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

ENTRIES = (
    ("Campaign", "flag", "Lead a squad past traps and sweets", Campaign),
    ("Sandbox", "flask", "Watch it learn, turn knobs, draw worlds", Sandbox),
    ("Endless", "infinity", "A living maze, a lantern and a battery", EndlessStart),
    ("My levels", "folder", "Challenges that you made or were given", MyLevels),
)
UNSEEN_EPISODES = 6  # Between the episodes that are acted out, so that a visitor sees progress.
LAST_EPISODE = 260


class Menu(Scene):
    SMALLEST = theme.CRAMPED_SCREEN

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.session = Session(catalog.built_in(catalog.DEFAULT_WORLD).changed({"decay": 0.985}))
        self.session.speed = 1.5
        self.session.play()
        self._live_board = LiveBoard(self.session.state)
        self._kept_sandbox: Sandbox | None = None
        self.memory.focus = ENTRIES[0][0]

    @property
    def busy(self) -> bool:
        return not self.services.profile.preferences.reduced_motion

    def suspend(self) -> None:
        self._live_board.forget_picture()

    def update(self, seconds: float) -> None:
        session = self.session
        if self.services.can_run(Settings()) and self.busy:
            for step in session.update(seconds):
                self._live_board.hero.act_out([step], session.steps_per_second, session.state)
                if step.over:
                    session.squad.run(session.squad.episode + UNSEEN_EPISODES)
            if session.squad.episode > LAST_EPISODE and not self._live_board.hero.busy:
                session.seed += 1
                session.reset()
                session.play()
        elif self.services.can_run(Settings()) and session.squad.episode < LAST_EPISODE:
            session.squad.run(LAST_EPISODE)  # A still of what it learns.
        self._live_board.update(seconds)

    def draw(self, ui: Ui) -> None:
        session, screen = self.session, ui.screen
        side = screen.cut_left(max(366 if ui.cramped else 390, screen.w * 0.34), 0)
        ui.fill(side, theme.PANEL, 0)
        world, show = session.world, screen.inset(12 if ui.cramped else 30, 60)
        board = self._live_board.draw(ui, show, shading.learned(world, 0, session.table))
        words = f"Episode {session.squad.episode}. It has no map: it is learning from reward alone."
        below = Box(show.x, board.bottom + 20, show.w, screen.bottom - board.bottom - 20)
        ui.paragraph(words, below, theme.BODY.sized(14), theme.MUTED, "centre")

        ui.text(
            f"{__version__}  ·  F1 shows the keys",
            side.cut_bottom(34, 0),
            theme.SMALL,
            theme.FAINT,
            "centre",
        )
        with ui.column(side.middle(330, 310 if ui.cramped else 510), "menu"):
            if not ui.cramped:
                self._draw_title(ui)
            for label, icon, about, scene in ENTRIES:
                if self._entry(ui, label, icon, about):
                    self.push(self._sandbox() if scene is Sandbox else scene(self.services))
            settings, leave = ui.row(38).columns(1, 1, gap=10)
            if ui.button("Settings", settings, icon="gear"):
                self.push(SettingsScene(self.services))
            if ui.button("Quit", leave, icon="close"):
                self.pop()
        if ui.key(pygame.K_RETURN):
            self.push(Campaign(self.services))

    def close(self) -> None:
        if self._kept_sandbox:
            self._kept_sandbox.filing.close()

    def _sandbox(self) -> Sandbox:
        """The same one each time, so that one Esc too many loses no run."""
        self._kept_sandbox = self._kept_sandbox or Sandbox(self.services)
        self._kept_sandbox.kept = True
        return self._kept_sandbox

    def _draw_title(self, ui: Ui) -> None:
        row, style = ui.row(84, 4), theme.TITLE.sized(64)
        for drop, q_ink, ink in (
            (5, theme.GROUND, theme.GROUND),
            (0, theme.TERRACOTTA, theme.AMBER),
        ):
            place = Box(row.x + 6, row.y + drop, row.w + 20, row.h)
            ui.text("q", place.cut_left(ui.measure("q", style), 0), style, q_ink)
            ui.text("game", place, style, ink)
        ui.label("Teach a robot that knows nothing.", theme.BODY.sized(17), align="centre", gap=30)

    def _entry(self, ui: Ui, label: str, icon: str, about: str) -> bool:
        place = ui.row(60, 6) if ui.cramped else ui.row(64, 10)
        widget, first = ui.interact(label, place), label == ENTRIES[0][0]
        ink, inside = (
            ui.plate(widget, theme.AMBER if first else theme.RAISED),
            widget.box.inset(14, 10),
        )
        ui.icon(icon, inside.cut_left(26, 12).centre, 24, ink if first else theme.AMBER)
        ui.text(label, inside.cut_top(25, 0), theme.TITLE, ink)
        ui.text(about, inside, theme.SMALL, ink if first else theme.MUTED)
        return widget.clicked
