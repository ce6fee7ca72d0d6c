"""A pack's levels in order, with the stars earned so far."""

from pathlib import Path

import pygame

from qgame.base.limits import InputError
from qgame.levels.judge import PASS
from qgame.scenes.level.course import Course
from qgame.scenes.level.scene import LevelScene
from qgame.scenes.packs.handing_in import HandingIn
from qgame.scenes.packs.maker import PackMaker
from qgame.scenes.packs.sources import Source, source_at
from qgame.scenes.shared import chrome, own_learner
from qgame.scenes.shared.dialogs import Dialog
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.scenes.shared.shelf import card_places
from qgame.scenes.shared.thumbnails import is_secret
from qgame.storage.packs import Pack
from qgame.storage.profile import Profile
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui


def tally(course: Course, profile: Profile) -> str:
    return f"{sum(course.stars(profile))} of {PASS * len(course.levels)} stars"


def open_pack(services: Services, path: Path) -> Scene:
    """A folder plays where it is. A pack file is also kept, as a new file among the player's."""
    source = source_at(path)
    if source.error:
        raise InputError(source.error)
    try:
        if path.is_file() and services.library.keep_pack(Pack(source.name, source.course.levels)):
            services.say("Added to My levels.")
    except InputError as error:
        services.say(f"You can play it, but it could not be kept. {error}")
    return PackScene(services, source)


class PackScene(Scene):
    SMALLEST = theme.NARROW_SCREEN

    def __init__(self, services: Services, source: Source) -> None:
        super().__init__(services)
        self.source = source

    def resume(self) -> None:
        if self.source.path and self.source.path.is_dir():
            self.source = source_at(self.source.path)

    def draw(self, ui: Ui) -> None:
        source, course, profile = self.source, self.source.course, self.services.profile
        scored = course.scored_for(self.services.own.learner)
        stars = scored.stars(profile)
        upcoming = next((n for n, count in enumerate(stars) if count < PASS), None)
        bar, body = chrome.page(ui, self, source.name)
        if upcoming is not None:
            label, place = f"Play level {upcoming + 1}", bar.cut_right(150, 10)
            if ui.button(label, place, icon="play", primary=True, key=pygame.K_RETURN):
                self.push(LevelScene(self.services, course, upcoming))
        if self.services.own.learner:  # These are its stars.
            own_learner.draw_button(ui, self, bar.cut_right(160))
        if stars:
            ui.text(tally(scored, profile), bar.inset(10, 0), theme.FIGURE, theme.MUTED, "right")
            self._draw_tools(ui, body.cut_bottom(32), finished=upcoming is None)
        with ui.column(body.inset(6, 2), "levels"):
            places = card_places(ui, len(stars) + len(source.broken))
            for n, (level, place) in enumerate(zip(course.levels, places, strict=False)):
                widget = ui.interact(level.name, place, name=f"Level {n + 1}")
                secret = is_secret(level, profile.record(scored.keys[n]))
                self.thumbnails.card(
                    ui, widget, level.world, stars[n], chosen=n == upcoming, secret=secret
                )
                corner = Box(place.x + 8, place.bottom - 22, 30, 16)
                ui.text(str(n + 1), corner, theme.CAPTION, theme.MUTED)
                if widget.clicked:
                    self.push(LevelScene(self.services, course, n))
            for entry, place in zip(source.broken, places, strict=True):
                widget = ui.interact(entry.name, place, name=str(entry.path))
                self.thumbnails.card(ui, widget, None, None)
                if widget.clicked:
                    self.push(
                        Dialog(self.services, "This file cannot be opened", entry.error or "")
                    )
            if not stars and not source.broken:
                ui.row(body.h * 0.25)
                ui.label("No levels here yet", theme.HEADING, align="centre")

    def _draw_tools(self, ui: Ui, row: Box, finished: bool) -> None:
        source, style = self.source, theme.LABEL.sized(13)
        if ui.button("Hand in", row.cut_right(130), icon="export", primary=finished, style=style):
            self.push(HandingIn(self.services, [source]))
        tip = "Reorder it, add levels or leave out the answers, as a new pack file"
        if ui.button("Edit a copy", row.cut_right(140), icon="pencil", style=style, tip=tip):
            self.push(PackMaker(self.services, source.name, source.course.levels))
