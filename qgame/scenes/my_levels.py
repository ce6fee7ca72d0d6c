"""The levels that the player made or was given, or those of one folder, played as a pack."""

from pathlib import Path

from qgame.scenes.level.course import Course
from qgame.scenes.level.scene import LevelScene
from qgame.scenes.shared import chrome
from qgame.scenes.shared.pasting import paste_clipboard
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.scenes.shared.shelf import Shelf, card_places
from qgame.storage.library import Entry
from qgame.ui import theme
from qgame.ui.widgets import Ui

HOW_TO_GET = (
    "To make a level, draw a world in the sandbox's Edit tab and press Make a challenge. To play "
    "someone else's, paste its text or drop its file on the window. A folder plays as a pack."
)


class MyLevels(Scene):
    def __init__(self, services: Services, pack: Path | None = None) -> None:
        super().__init__(services)
        self._pack = pack
        self._shelf = Shelf(self, pack or services.library.folder)
        self._packs = [] if pack else services.library.packs()
        self._course: tuple[list[Entry], Course] = ([], Course.of([]))

    @property
    def busy(self) -> bool:
        return self._shelf.thumbnails.busy

    def resume(self) -> None:
        self._shelf.refresh()

    def draw(self, ui: Ui) -> None:
        shelf = self._shelf
        shown = [entry for entry in shelf.entries if not entry.scenario or entry.scenario.challenge]
        sound = [entry for entry in shown if entry.scenario]
        if sound != self._course[0]:
            self._course = (sound, Course.of([entry.scenario for entry in sound if entry.scenario]))
        course = self._course[1]
        stars = dict(zip((e.path for e in sound), course.stars(self.services.profile), strict=True))

        bar, body = chrome.page(ui, self, self._pack.resolve().name if self._pack else "My levels")
        if not self._pack and ui.button("Paste a level", bar.cut_right(150), icon="paste"):
            paste_clipboard(self, ui)
        shelf.draw_undo(ui, bar)
        if stars:
            tally = f"{sum(stars.values())} of {3 * len(stars)} stars"
            ui.text(tally, bar.inset(10, 0), theme.FIGURE, theme.MUTED, "right")
        with ui.column(body.inset(6, 2), "levels"):
            entry = shelf.draw(ui, shown, lambda entry: stars.get(entry.path), not self._pack)
            if entry:
                self.push(LevelScene(self.services, course, sound.index(entry)))
            if self._packs:
                ui.caption("Packs")
            for pack, place in zip(self._packs, card_places(ui, len(self._packs), 44), strict=True):
                if ui.button(pack.name, place, icon="folder"):
                    self.push(MyLevels(self.services, pack))
            if not shown:
                ui.row(body.h * 0.25)
                ui.label("No levels here yet", theme.HEADING, align="centre")
            if not self._pack:
                words = ui.row(70).middle(620)
                ui.paragraph(HOW_TO_GET, words, theme.BODY, theme.MUTED, "centre")
