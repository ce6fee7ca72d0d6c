"""The map of the campaign: chapters, stars and locks."""

import pygame

from qgame.scenes.level.course import Course
from qgame.scenes.level.course_level import CourseLevel
from qgame.scenes.shared import chrome
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.storage import catalog
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui


class Campaign(Scene):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.course = Course.campaign()
        self._thumbnails = chrome.Thumbnails()

    @property
    def busy(self) -> bool:
        return self._thumbnails.busy

    def draw(self, ui: Ui) -> None:
        course, profile = self.course, self.services.profile
        stars = course.stars(profile)
        upcoming = next((n for n, count in enumerate(stars) if not count), None)
        bar, body = chrome.page(ui, self, "Campaign")
        if upcoming is not None:
            label = f"Play level {upcoming + 1}"
            if ui.button(
                label, bar.cut_right(150, 20), icon="play", primary=True, key=pygame.K_RETURN
            ):
                self.push(CourseLevel(self.services, course, upcoming))
        ui.text(f"{sum(stars)} of {3 * len(stars)}", bar.cut_right(70), theme.BIG_FIGURE)
        ui.icon("star", bar.cut_right(22).centre, 22, theme.AMBER)

        chapters, number = (*catalog.chapters(), *catalog.chapters("drills")), 0
        across = max(len(chapter.levels) for chapter in chapters)
        for count, (chapter, row) in enumerate(
            zip(chapters, body.rows(len(chapters)), strict=True), 1
        ):
            self._draw_chapter(ui, row.cut_left(max(230, row.w * 0.2)), count, chapter)
            for _, place in zip(chapter.levels, row.columns(*[1] * across), strict=False):
                level, is_open = course.levels[number], course.is_open(number, profile)
                tip = "" if is_open else "Earn a star on the level before it."
                widget = ui.interact(level.name, place, enabled=is_open, tip=tip)
                self._thumbnails.card(
                    ui, widget, level.world, stars[number], chosen=number == upcoming
                )
                ui.text(
                    str(number + 1),
                    Box(place.x + 7, place.bottom - 22, 24, 16),
                    theme.CAPTION,
                    theme.FAINT,
                )
                if widget.clicked:
                    self.push(CourseLevel(self.services, course, number))
                number += 1

    def _draw_chapter(self, ui: Ui, box: Box, count: int, chapter: catalog.Chapter) -> None:
        box = box.inset(4, 0).middle(height=min(box.h, 100))
        ui.text(f"CHAPTER {count}", box.cut_top(16, 0), theme.CAPTION, theme.TERRACOTTA)
        ui.text(chapter.title, box.cut_top(26, 0), theme.HEADING)
        ui.paragraph(chapter.idea, box, theme.SMALL, theme.MUTED)
