"""Opening a pack with no dragging: from the folders where one usually lands, or by its path."""

import os
from contextlib import suppress
from pathlib import Path

import platformdirs
import pygame

from qgame.scenes.packs.scene import open_pack
from qgame.scenes.shared.dialogs import Card, explained
from qgame.scenes.shared.services import Services
from qgame.storage import packs
from qgame.ui import theme
from qgame.ui.widgets import Ui

WIDTH, MOST_SHOWN, LONGEST_PATH = 580, 6, 1000
PATH = "Path of the file"
HOW = "You can also drop a pack on the window, at any time."


def _newest_in(*folders: Path) -> list[Path]:
    found: dict[Path, float] = {}
    for folder in folders:
        with suppress(OSError):
            found |= {p: p.stat().st_mtime for p in folder.iterdir() if packs.is_pack(p)}
    return sorted(found, key=lambda path: -found[path])[:MOST_SHOWN]


class PackFinder(Card):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        usual = platformdirs.user_downloads_path(), platformdirs.user_desktop_path()
        self._found, self._typed = _newest_in(*usual, services.folder / "exports"), ""
        self.memory.focus = PATH

    def draw(self, ui: Ui) -> None:
        chosen, height = None, 92 + (36 * len(self._found) + 22) * bool(self._found)
        with self.card(ui, "Open a pack", WIDTH, height) as buttons:
            if self._found:
                ui.caption("On this computer")
            for path in self._found:
                label = f"{path.name}  ·  {path.parent.name}"
                if ui.button(label, ui.row(30, 6), icon="folder", name=str(path)):
                    chosen = path
            ui.caption(PATH)
            self._typed = ui.field(PATH, self._typed, LONGEST_PATH)
            ui.label(HOW, theme.BODY.sized(14), theme.MUTED)
        if ui.button("Cancel", buttons.cut_right(96), key=pygame.K_ESCAPE):
            self.pop()
        typed, place = self._typed.strip().strip("\"'"), buttons.cut_right(96)
        if ui.button("Open", place, primary=True, key=pygame.K_RETURN, enabled=bool(typed)):
            chosen = Path(os.path.expanduser(typed))  # noqa: PTH111 (Path raises for an unknown user)
        if chosen:
            with explained(self, "This pack cannot be opened"):
                self.replace(open_pack(self.services, chosen))
