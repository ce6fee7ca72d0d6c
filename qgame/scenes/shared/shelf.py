"""A grid of the player's files, each of which can be opened, renamed and deleted."""

import math
from collections.abc import Callable, Iterator

from qgame.base.limits import InputError
from qgame.scenes.shared.dialogs import Dialog, Prompt, explained
from qgame.scenes.shared.scene import Scene
from qgame.storage.library import Deleted, Entry
from qgame.ui import theme
from qgame.ui.inputs import CTRL
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

CARD_WIDTH, CARD_HEIGHT = 200, 160

# Told the old entry, and the new one or None.
Moved = Callable[[Entry, Entry | None], None]


def card_places(ui: Ui, count: int, height: float = CARD_HEIGHT) -> Iterator[Box]:
    across = max(1, int(ui.flow.w // CARD_WIDTH))
    for row in range(math.ceil(count / across)):
        yield from ui.row(height, 12).columns(*[1] * across, gap=12)[: count - row * across]


class Shelf:
    def __init__(self, scene: Scene, on_move: Moved | None = None) -> None:
        self._scene, self._on_move = scene, on_move
        self._library = scene.services.library
        self._deleted: list[Deleted] = []
        self.entries = self._library.entries()

    def refresh(self) -> None:
        self.entries = self._library.entries()

    def draw_undo(self, ui: Ui, bar: Box) -> None:
        place = bar.cut_right(150) if self._deleted else None
        if place and ui.button("Undo delete", place, icon="undo", key=CTRL + ord("z")):
            with explained(self._scene, "It could not be restored"):
                restored = self._library.restore(self._deleted[-1])
                self._deleted.pop()
                self._scene.services.say(f"“{restored.name}” is back.")
            self.refresh()

    def draw(
        self,
        ui: Ui,
        entries: list[Entry],
        stars: Callable[[Entry], int | None],
    ) -> Entry | None:
        """Returns a sound file that the player chose. A bad one explains itself."""
        chosen, places = None, card_places(ui, len(entries), CARD_HEIGHT + 32)
        for entry, place in zip(entries, places, strict=True):
            tools = place.cut_bottom(28, 4)
            widget = ui.interact(entry.name, place, name=str(entry.path))
            self._scene.thumbnails.card(
                ui, widget, entry.scenario.world if entry.scenario else None, stars(entry)
            )
            if widget.clicked and entry.error:
                self._scene.push(
                    Dialog(self._scene.services, "This file cannot be opened", entry.error)
                )
            elif widget.clicked:
                chosen = entry
            self._draw_tools(ui, tools, entry)
        return chosen

    def _draw_tools(self, ui: Ui, box: Box, entry: Entry) -> None:
        scene, (left, right), style = self._scene, box.columns(1, 1, gap=4), theme.CAPTION
        if ui.button("Rename", left, icon="pencil", name=f"Rename {entry.name}", style=style):
            scene.push(
                Prompt(
                    scene.services,
                    "Rename",
                    "Rename",
                    entry.name,
                    lambda name: self._rename(entry, name),
                )
            )
        self.draw_delete(ui, right, entry)

    def draw_delete(self, ui: Ui, box: Box, entry: Entry) -> None:
        scene, name = self._scene, f"Delete {entry.name}"
        if ui.button("Delete", box, icon="bin", name=name, style=theme.CAPTION):
            with explained(scene, "It could not be deleted"):
                self._deleted.append(self._library.delete(entry))
                self._changed(entry, None)
                scene.services.say(f"Deleted “{entry.name}”. Undo delete brings it back.")

    def _rename(self, entry: Entry, name: str) -> None:
        if name != entry.name and self._library.find(name):
            raise InputError(f"You already have one called “{name}”.")
        self._changed(entry, self._library.rename(entry, name))

    def _changed(self, old: Entry, new: Entry | None) -> None:
        self.refresh()
        if self._on_move:
            self._on_move(old, new)
