"""Saving a student's tries as one file, under their name."""

from collections.abc import Sequence

import pygame

from qgame.levels.judge import PASS
from qgame.scenes.packs.sources import Source
from qgame.scenes.shared.dialogs import Card, explained
from qgame.scenes.shared.exporting import export
from qgame.scenes.shared.services import Services
from qgame.storage import hand_ins
from qgame.storage.level_records import LevelRecord
from qgame.storage.world_toml import MAX_NAME
from qgame.text.basics import counted
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

WIDTH, ACROSS = 580, 2
NAME = "Your name"
NOTHING = "There is nothing to hand in yet. Play a level first."


class HandingIn(Card):
    def __init__(self, services: Services, sources: Sequence[Source]) -> None:
        super().__init__(services)
        self._sources = [one for one in sources if any(r.count for r in self._records(one))]
        self._chosen, self._name = 0, services.profile.preferences.name
        self.memory.focus = NAME

    def _records(self, source: Source) -> list[LevelRecord]:
        return [self.services.profile.record(key) for key in source.course.keys]

    def draw(self, ui: Ui) -> None:
        rows = -(-len(self._sources) // ACROSS)
        with self.card(ui, "Hand in", WIDTH, 146 + 36 * rows if rows else 30) as buttons:
            if self._sources:
                self._draw_form(ui)
            else:
                ui.label(NOTHING)
        if ui.button("Cancel", buttons.cut_right(96), key=pygame.K_ESCAPE):
            self.pop()
        ready, place = bool(self._sources and self._name.strip()), buttons.cut_right(140)
        if ui.button("Save the file", place, primary=True, key=pygame.K_RETURN, enabled=ready):
            self.pop()
            self._save(self._sources[self._chosen])

    def _draw_form(self, ui: Ui) -> None:
        ui.caption(NAME)
        self._name = ui.field(NAME, self._name, MAX_NAME)
        ui.caption("Your tries at")
        places: list[Box] = []
        for number, source in enumerate(self._sources):
            places = places or ui.row(30, 6).columns(*[1] * ACROSS, gap=6)
            chosen, name = number == self._chosen, f"Tries at {number + 1}"
            if ui.button(source.name, places.pop(0), chosen=chosen, name=name):
                self._chosen = number
        records = self._records(self._sources[self._chosen])
        tried, stars = sum(r.count > 0 for r in records), sum(r.stars for r in records)
        ui.label(
            f"You have tried {tried} of {counted(len(records), 'level')}, and have {stars} of "
            f"{PASS * len(records)} stars. The file holds your best and latest tries. Send it to "
            "your teacher, whose game judges them again.",
            theme.BODY.sized(14),
            theme.MUTED,
        )

    def _save(self, source: Source) -> None:
        name = self._name.strip()
        self.services.profile.set_preferences(name=name)
        with explained(self, "The hand-in could not be made"):
            played = zip(source.course.levels, self._records(source), strict=True)
            data = hand_ins.encoded(name, played)
            export(self, f"{name} {source.name}", f"tries{hand_ins.ENDING}", data)
