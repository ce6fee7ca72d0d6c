"""The levels and packs that the player made or was given."""

from qgame.scenes.level.scene import LevelScene
from qgame.scenes.packs.finder import PackFinder
from qgame.scenes.packs.handing_in import HandingIn
from qgame.scenes.packs.maker import PackMaker
from qgame.scenes.packs.scene import PackScene, tally
from qgame.scenes.packs.sources import built_in_sources, pack_sources, source_of
from qgame.scenes.shared import chrome
from qgame.scenes.shared.dialogs import Dialog
from qgame.scenes.shared.pasting import paste_clipboard
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.scenes.shared.shelf import Shelf, card_places
from qgame.storage.library import Entry
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

TITLE = "My levels"
HOW_TO_GET = (
    "To make a level, draw a world in the sandbox's Edit tab and press Make a challenge. To play "
    "someone else's level or pack, drop its file or folder on the window."
)


class MyLevels(Scene):
    SMALLEST = theme.CRAMPED_SCREEN

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._shelf = Shelf(self)
        self._take_stock()

    def resume(self) -> None:
        self._shelf.refresh()

    def _take_stock(self) -> None:
        self._listed = self._shelf.entries
        self._own, self._packs = source_of(TITLE, self._listed), pack_sources(self.services.library)

    def draw(self, ui: Ui) -> None:
        shelf, profile = self._shelf, self.services.profile
        if shelf.entries is not self._listed:
            self._take_stock()
        shown = [entry for entry in shelf.entries if not entry.scenario or entry.scenario.challenge]
        sound, course = [entry for entry in shown if entry.scenario], self._own.course
        stars = dict(zip((entry.path for entry in sound), course.stars(profile), strict=True))

        bar, body = chrome.page(ui, self, TITLE)
        if ui.button("Paste a level", bar.cut_right(150), icon="paste"):
            paste_clipboard(self, ui)
        shelf.draw_undo(ui, bar)
        if stars:
            ui.text(tally(course, profile), bar.inset(10, 0), theme.FIGURE, theme.MUTED, "right")
        self._draw_class_tools(ui, body.cut_bottom(32))
        with ui.column(body.inset(6, 2), "levels"):
            if self._packs:
                self._draw_packs(ui)
            if self._packs and shown:
                ui.caption("Levels")
            if entry := shelf.draw(ui, shown, lambda entry: stars.get(entry.path)):
                self.push(LevelScene(self.services, course, sound.index(entry)))
            if not shown and not self._packs:
                ui.row(body.h * 0.25)
                ui.label("No levels here yet", theme.HEADING, align="centre")
            ui.paragraph(HOW_TO_GET, ui.row(70).middle(620), theme.BODY, theme.MUTED, "centre")

    def _draw_packs(self, ui: Ui) -> None:
        ui.caption("Packs")
        for pack, place in zip(self._packs, card_places(ui, len(self._packs), 104), strict=True):
            tools = place.cut_bottom(28, 4)
            widget = ui.interact(pack.name, place, name=str(pack.path))
            ink, inside = ui.plate(widget), place.inset(12, 10)
            title = inside.cut_top(24, 4)
            ui.icon("warning" if pack.error else "folder", title.cut_left(18).centre, 18, ink)
            ui.text(pack.name, title, theme.LABEL, ink)
            words = "Cannot be opened" if pack.error else tally(pack.course, self.services.profile)
            ui.text(words, inside, theme.SMALL, theme.MUTED)
            if widget.clicked and pack.error:
                self.push(Dialog(self.services, "This pack cannot be opened", pack.error))
            elif widget.clicked:
                self.push(PackScene(self.services, pack))
            if pack.path:
                self._shelf.draw_delete(ui, tools, Entry(pack.path, pack.name, None, None))

    def _draw_class_tools(self, ui: Ui, row: Box) -> None:
        services, style = self.services, theme.LABEL.sized(13)
        if ui.button("Hand in", row.cut_right(130), icon="export", style=style):
            self.push(HandingIn(services, [*self._packs, self._own, *built_in_sources()]))
        if ui.button("Make a pack", row.cut_right(140), icon="plus", style=style):
            self.push(PackMaker(services))
        if ui.button("Open a pack", row.cut_right(140), icon="folder", style=style):
            self.push(PackFinder(services))
