"""The sandbox's world as a document: saved or not, and never lost or overwritten unasked."""

from dataclasses import replace

import pygame

from qgame.learning.scenario import Scenario
from qgame.scenes.sandbox.session import Session
from qgame.scenes.shared.dialogs import Action, Dialog, Prompt, ask_before_replacing, explained
from qgame.scenes.shared.scene import Scene
from qgame.storage.drafts import Draft
from qgame.storage.library import ChangedOnDisk, Entry
from qgame.storage.writer import as_toml
from qgame.ui import clipboard
from qgame.ui.inputs import CTRL, SHIFT
from qgame.ui.widgets import Ui

DRAFT_SECONDS = 0.5
NOT_SAVED = "The world was not saved"


class Filing:
    def __init__(self, scene: Scene, session: Session, draft: Draft) -> None:
        self._scene, self._session, self._draft = scene, session, draft
        self.entry: Entry | None = None  # The file that Save writes to.
        self.edited = False  # Whether the map is one that no file holds.
        self._since_draft = 0.0

    @property
    def unsaved(self) -> bool:
        """A saved world's knobs are part of its file too."""
        return self.edited or bool(self.entry and self.entry.scenario != self._session.scenario)

    def opened(self, entry: Entry | None) -> None:
        # A level opens here without its challenge, so saving over its file would lose that.
        is_world = entry and entry.scenario and entry.scenario.challenge is None
        self.entry, self.edited = entry if is_world else None, False
        self._draft.clear()

    def moved(self, old: Entry, new: Entry | None) -> None:
        """The player renamed or deleted a file, which may be the open one."""
        if self.entry and self.entry.path == old.path:
            self.entry, self.edited = new or old, self.edited or not new
            self._session.scenario = replace(self._session.scenario, name=self.entry.name)

    def update(self, seconds: float) -> None:
        self._since_draft += seconds
        if self._since_draft >= DRAFT_SECONDS:
            self.keep_draft()
        while self._draft.notices:
            self._scene.services.profile.notices.append(self._draft.notices.pop(0))

    def keep_draft(self) -> None:
        self._since_draft = 0.0
        if self.unsaved:
            self._draft.keep(self._session.scenario)
        else:
            self._draft.clear()

    def close(self) -> None:
        self._draft.close()

    def before_leaving(self, proceed: Action) -> None:
        """Call `proceed` once unsaved work has been saved or given up."""
        if not self.unsaved:
            proceed()
            return
        question = f"“{self._session.scenario.name}” has changes that are not saved."
        choices = {"Save": lambda: self.save(proceed), "Discard": proceed, "Cancel": None}
        self._scene.push(Dialog(self._scene.services, "Save your world first?", question, choices))

    def save(self, then: Action | None = None) -> None:
        if self.entry:
            self._write(self._session.scenario, self.entry, then)
        else:
            self.save_as(then)

    def save_as(self, then: Action | None = None) -> None:
        def named(name: str) -> None:
            scenario = replace(self._session.scenario, name=name)
            ask_before_replacing(self._scene, name, lambda over: self._write(scenario, over, then))

        name = self._session.scenario.name
        self._scene.push(Prompt(self._scene.services, "Save this world as", "Save", name, named))

    def copy(self) -> None:
        clipboard.write(as_toml(self._session.scenario))
        self._scene.services.say("Copied as text. Ctrl+V opens it in any copy of qgame.")

    def draw(self, ui: Ui) -> None:
        save, save_as, copy, paste = ui.row().columns(1, 1.2, 1, 1, gap=6)
        if ui.button("Save", save, icon="save", tip="Keep it among your worlds (Ctrl+S)"):
            self.save()
        if ui.button("Save as", save_as, tip="Keep it under another name"):
            self.save_as()
        if ui.button("Copy", copy, icon="copy", tip="Copy the world as text (Ctrl+C)"):
            self.copy()
        if ui.button("Paste", paste, icon="paste", tip="Open a world copied as text (Ctrl+V)"):
            ui.input.key = CTRL + pygame.K_v

    def read_keys(self, ui: Ui) -> None:
        if ui.key(CTRL + pygame.K_s):
            self.save()
        if ui.key(CTRL + SHIFT + pygame.K_s):
            self.save_as()
        if ui.key(CTRL + pygame.K_c):
            self.copy()

    def _write(self, scenario: Scenario, over: Entry | None, then: Action | None) -> None:
        scene = self._scene
        with explained(scene, NOT_SAVED):
            try:
                entry = scene.services.library.save(scenario, over)
            except ChangedOnDisk as changed:
                current = changed.current
                choices = {
                    "Save as": lambda: self.save_as(then),
                    "Replace": lambda: self._write(scenario, current, then),
                    "Cancel": None,
                }
                scene.push(Dialog(scene.services, "The file has changed", str(changed), choices))
                return
            self._session.scenario = scenario
            self.opened(entry)
            scene.services.say(f"Saved “{scenario.name}”.")
            if then:
                then()
