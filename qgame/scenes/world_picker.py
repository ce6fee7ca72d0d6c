"""Choosing a world for the sandbox."""

from collections.abc import Callable

from qgame.learning.scenario import Scenario
from qgame.scenes.shared import chrome
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.scenes.shared.shelf import Moved, Shelf, card_places
from qgame.storage import catalog
from qgame.storage.drafts import Unsaved
from qgame.storage.library import Entry
from qgame.ui import theme
from qgame.ui.widgets import Ui

NONE_YET = "None yet. Draw one in the Edit tab and save it, or drop a file on the window."


class WorldPicker(Scene):
    SMALLEST = theme.CRAMPED_SCREEN

    def __init__(
        self,
        services: Services,
        choose: Callable[[Scenario, Entry | None], None],
        on_move: Moved,
        drafts: list[Unsaved],
        resume: Callable[[Unsaved], None],
    ) -> None:
        super().__init__(services)
        self._choose, self._drafts, self._resume = choose, drafts, resume
        self._shelf = Shelf(self, on_move)

    def draw(self, ui: Ui) -> None:
        bar, body = chrome.page(ui, self, "Worlds")
        shelf = self._shelf
        shelf.draw_undo(ui, bar)
        with ui.column(body.inset(6, 2), "worlds"):
            self._draw_drafts(ui)
            if shelf.entries:
                ui.caption("Yours")
                entry = shelf.draw(ui, shelf.entries, lambda _: None)
                if entry and entry.scenario:
                    self._leave_with(entry.scenario, entry)
            for group, names in catalog.WORLDS.items():
                ui.caption("Built in" if group == "Worlds" else group)
                for name, place in zip(names, card_places(ui, len(names), 132), strict=True):
                    scenario = catalog.built_in(name)
                    widget = ui.interact(scenario.name, place, name=name, tip=scenario.about)
                    self.thumbnails.card(ui, widget, scenario.world, None)
                    if widget.clicked:
                        self._leave_with(scenario, None)
            if not shelf.entries:
                ui.caption("Yours")
                ui.label(NONE_YET, theme.BODY, theme.MUTED)

    def _draw_drafts(self, ui: Ui) -> None:
        if self._drafts:
            ui.caption("Not saved yet")
        for draft, place in zip(self._drafts, card_places(ui, len(self._drafts), 132), strict=True):
            widget = ui.interact(f"• {draft.scenario.name}", place, name=str(draft.path))
            self.thumbnails.card(ui, widget, draft.scenario.world, None)
            if widget.clicked:
                self.pop()
                self._resume(draft)

    def _leave_with(self, scenario: Scenario, entry: Entry | None) -> None:
        self.pop()
        self._choose(scenario, entry)
