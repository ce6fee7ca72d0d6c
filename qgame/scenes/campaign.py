"""The map of the campaign, and of the drills: chapters, stars and locks."""

import pygame

from qgame.board.skins import SKINS
from qgame.levels.judge import PASS
from qgame.scenes.level.course import Course
from qgame.scenes.level.scene import LevelScene
from qgame.scenes.shared import chrome, own_learner
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.scenes.shared.thumbnails import is_secret
from qgame.storage import catalog
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

PACKS = {"campaign": "Campaign", "drills": "Drills"}
ROW_HEIGHT, CHAPTER_WIDTH = 142, 176
MOST_ACROSS, CRAMPED_ACROSS = 6, 3
LOCKED = "Pass the levels before it. You may leave one for later."


class Campaign(Scene):
    SMALLEST = theme.CRAMPED_SCREEN

    def __init__(self, services: Services, pack: str = "campaign") -> None:
        super().__init__(services)
        self.pack = pack
        self._courses = {name: Course.built_in(name) for name in PACKS}
        self._shown: tuple[str, int | None] | None = None

    def draw(self, ui: Ui) -> None:
        bar, body = chrome.page(ui, self, "")
        self.pack = ui.tabs(PACKS, self.pack, bar.cut_left(180 if ui.cramped else 220))
        course = self._courses[self.pack].scored_for(self.services.own.learner)
        stars, are_open = (
            course.stars(self.services.profile),
            course.are_open(self.services.profile),
        )
        upcoming = next((n for n, count in enumerate(stars) if count < PASS), None)
        if upcoming is not None:
            label, place = f"Play level {upcoming + 1}", bar.cut_right(150, 20)
            if ui.button(label, place, icon="play", primary=True, key=pygame.K_RETURN):
                self.push(LevelScene(self.services, self._courses[self.pack], upcoming))
        ui.text(f"{sum(stars)} of {PASS * len(stars)}", bar.cut_right(84), theme.BIG_FIGURE)
        ui.icon("star", bar.cut_right(22).centre, 22, theme.AMBER)
        if self.services.own.learner:  # These are its stars.
            own_learner.draw_button(ui, self, bar.cut_right(min(bar.w, 160)))

        chapters, first = catalog.chapters(self.pack), 0
        across = max(len(chapter.levels) for chapter in chapters)
        across = min(across, CRAMPED_ACROSS if ui.cramped else MOST_ACROSS)
        if upcoming is not None and self._shown != (self.pack, upcoming):
            self._shown, self.memory.reveal = (self.pack, upcoming), course.keys[upcoming]
        with ui.column(body.inset(4, 2), self.pack):
            for count, chapter in enumerate(chapters, 1):
                lines = -(-len(chapter.levels) // across)
                row = ui.row(ROW_HEIGHT * lines)
                ui.fill(row, theme.mix(theme.PANEL, SKINS[chapter.skin].accent, 0.1), 12)
                row = row.inset(8)
                self._draw_chapter(ui, row.cut_left(CHAPTER_WIDTH), count, chapter)
                places = [one for line in row.rows(lines) for one in line.columns(*[1] * across)]
                for n, place in enumerate(places[: len(chapter.levels)], first):
                    self._draw_card(ui, place, course, n, are_open[n], n == upcoming)
                first += len(chapter.levels)

    def _draw_card(
        self, ui: Ui, place: Box, course: Course, number: int, is_open: bool, upcoming: bool
    ) -> None:
        profile, level, key = self.services.profile, course.levels[number], course.keys[number]
        record = profile.record(key)
        widget = ui.interact(
            level.name, place, name=key, enabled=is_open, tip=LOCKED * (not is_open)
        )
        if widget.clicked:
            self.push(LevelScene(self.services, self._courses[self.pack], number))
        if widget.scrolled_away:
            return
        self.thumbnails.card(
            ui,
            widget,
            level.world,
            record.stars,
            chosen=upcoming,
            skin=course.skins[number],
            secret=is_secret(level, record),
        )
        corner = Box(place.x + 7, place.bottom - 22, place.w - 14, 16)
        ui.text(str(number + 1), corner, theme.CAPTION, theme.FAINT)
        if at_par := sum(
            record.bests.get(measure, par + 1) <= par for measure, par in level.rules.par
        ):
            ui.text(
                f"par {at_par}/{len(level.rules.par)}",
                corner,
                theme.CAPTION.sized(11),
                theme.AMBER,
                "right",
            )

    def _draw_chapter(self, ui: Ui, box: Box, count: int, chapter: catalog.Chapter) -> None:
        box, word = box.inset(6, 8), "CHAPTER" if self.pack == "campaign" else "SET"
        ui.text(f"{word} {count}", box.cut_top(16, 0), theme.CAPTION, SKINS[chapter.skin].accent)
        ui.text(chapter.title, box.cut_top(26, 2), theme.HEADING)
        ui.paragraph(chapter.idea, box, theme.SMALL, theme.MUTED)
