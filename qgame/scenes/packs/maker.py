"""Picking levels, putting them in order, and saving them as one file."""

from collections.abc import Sequence

from qgame.learning.scenario import Scenario
from qgame.scenes.level.course import Course
from qgame.scenes.packs.sources import built_in_sources, pack_sources, source_of
from qgame.scenes.shared import chrome
from qgame.scenes.shared.dialogs import Dialog, explained
from qgame.scenes.shared.exporting import export
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.scenes.shared.shelf import card_places
from qgame.storage import packs
from qgame.storage.envelope import MAX_LEVELS
from qgame.storage.level_key import level_key
from qgame.storage.world_toml import MAX_NAME
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

NAME, PANEL_WIDTH = "Name of the pack", 350
WITH = "Any solutions, hints, lessons and par go with it."
WITHOUT = "Solutions, hints, lessons and par are left out."


class PackMaker(Scene):
    SMALLEST = theme.NARROW_SCREEN

    def __init__(self, services: Services, name: str = "", levels: Sequence[Scenario] = ()) -> None:
        super().__init__(services)
        library = services.library
        offered = [source_of("Yours", library.entries()), *pack_sources(library)]
        self._offered = [
            (source.name, Course.of(source.course.levels))
            for source in (*offered, *built_in_sources())
            if source.course.levels
        ]
        self._name, self._answers = name[:MAX_NAME], False
        self._picked = {level_key(level): level for level in levels[:MAX_LEVELS]}
        self._saved = list(self._picked)

    def draw(self, ui: Ui) -> None:
        _, body, leaving = chrome.header(ui, self, "Make a pack")
        if leaving and self._picked and list(self._picked) != self._saved:
            choices = {"Stay": None, "Leave": self.pop}
            self.push(Dialog(self.services, "Leave this pack?", "It is not saved.", choices))
        elif leaving:
            self.pop()
        panel = ui.panel(body.cut_right(PANEL_WIDTH, theme.MARGIN))
        with ui.column(body.inset(6, 2), "offered"):
            for group, (title, course) in enumerate(self._offered):
                ui.caption(title)
                self._draw_offered(ui, group, course)
        with ui.column(panel.cut_top(92, 0), "name"):
            ui.caption(NAME)
            self._name = ui.field(NAME, self._name, MAX_NAME)
            ui.caption("In this order")
        self._draw_saving(ui, panel.cut_bottom(104))
        with ui.column(panel, "order"):
            self._draw_order(ui)

    def _draw_offered(self, ui: Ui, group: int, course: Course) -> None:
        places = card_places(ui, len(course.levels), 124)
        for n, (level, key) in enumerate(zip(course.levels, course.keys, strict=True)):
            widget = ui.interact(level.name, next(places), name=f"Offer {group}.{n}")
            self.thumbnails.card(ui, widget, level.world, None, chosen=key in self._picked)
            if not widget.clicked:
                continue
            if key in self._picked:
                del self._picked[key]
            elif len(self._picked) < MAX_LEVELS:
                self._picked[key] = level
            else:
                self.services.say(f"A pack holds at most {MAX_LEVELS} levels.")

    def _draw_order(self, ui: Ui) -> None:
        if not self._picked:
            ui.label("Click a level to add it.", theme.BODY, theme.MUTED)
        keys = list(self._picked)
        for n, (key, level) in enumerate(self._picked.items()):
            row = ui.row(28, 4)
            remove, later, earlier = (row.cut_right(28, 4) for _ in range(3))
            ui.text(str(n + 1), row.cut_left(26, 0), theme.FIGURE.sized(14), theme.MUTED)
            ui.text(level.name, row, theme.BODY.sized(14))
            for label, icon, place, to in (
                ("Earlier", "up", earlier, n - 1),
                ("Later", "down", later, n + 1),
            ):
                name, room = f"{label} {key}", to in range(len(keys))
                if ui.button(label, place, icon=icon, bare=True, name=name, enabled=room):
                    keys[n], keys[to] = keys[to], keys[n]
            if ui.button("Remove", remove, icon="close", bare=True, name=f"Remove {key}"):
                keys.remove(key)
        self._picked = {key: self._picked[key] for key in keys}

    def _draw_saving(self, ui: Ui, box: Box) -> None:
        self._answers = ui.toggle("Include the answers", self._answers, box.cut_top(28, 2))
        ui.text(WITH if self._answers else WITHOUT, box.cut_top(22), theme.SMALL, theme.MUTED)
        ready = bool(self._picked and self._name.strip())
        tip = "It needs a name and at least one level" * (not ready)
        if ui.button("Save the pack", box, icon="save", primary=True, enabled=ready, tip=tip):
            pack = packs.Pack(self._name.strip(), tuple(self._picked.values()))
            with explained(self, "The pack could not be made"):
                data = packs.encoded(pack if self._answers else pack.without_answers())
                ending = "with-answers" if self._answers else "pack"
                export(self, pack.name, f"{ending}{packs.ENDING}", data)
                self._saved = list(self._picked)
