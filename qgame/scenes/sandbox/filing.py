"""The sandbox's world as a document: saved or not, and never lost or overwritten unasked."""

from dataclasses import replace

import pygame

from qgame.learning.scenario import Scenario
from qgame.scenes.sandbox.session import Session
from qgame.scenes.shared.dialogs import Action, Dialog, Prompt, ask_before_replacing, explained
from qgame.scenes.shared.pasting import paste_clipboard
from qgame.scenes.shared.scene import Scene
from qgame.storage.drafts import Draft, Unsaved
from qgame.storage.files import ReadOnly
from qgame.storage.library import ChangedOnDisk, Entry, Origin
from qgame.storage.writer import as_toml
from qgame.ui import clipboard
from qgame.ui.inputs import CTRL, SHIFT
from qgame.ui.widgets import Ui

DRAFT_SECONDS = 0.5
NOT_SAVED = "The world was not saved"


class Filing:
    def __init__(self, scene: Scene, session: Session, draft: Draft) -> None:
        self._scene, self._session, self._draft = scene, session, draft
        self.edited = False  # Whether the map is one that no file holds.
        self._on_file = session.scenario  # As it was opened or last saved.
        self._since_draft = 0.0

    @property
    def origin(self) -> Origin:
        return self._draft.origin

    @property
    def entry(self) -> Entry | None:
        return self.origin.entry

    @property
    def unsaved(self) -> bool:
        """A saved world's knobs are part of its file too."""
        return self.edited or bool(self.entry and self._on_file != self._session.scenario)

    def opened(self, origin: Origin, edited: bool = False) -> None:
        self._draft.clear()
        self._draft.origin, self.edited, self._on_file = origin, edited, self._session.scenario

    def other_drafts(self) -> list[Unsaved]:
        return self._draft.waiting()

    def switch_to(self, other: Unsaved) -> Scenario | None:
        """Adopt another draft. This one's work waits its turn as a draft, if it can be kept."""
        if not self.keep_draft():
            return None
        scenario = self._draft.recover(other.path)
        self.edited |= scenario is not None
        return scenario

    def moved(self, old: Entry, new: Entry | None) -> None:
        """The player renamed or deleted a file, which may be the open one."""
        if self.entry and self.entry.path == old.path:
            self._draft.origin = replace(self.origin, entry=new or old)
            self.edited |= not new
            self._session.scenario = replace(self._session.scenario, name=(new or old).name)
            self._on_file = replace(self._on_file, name=(new or old).name)

    def update(self, seconds: float) -> None:
        self._since_draft += seconds
        if self._since_draft >= DRAFT_SECONDS:
            self.keep_draft()
        while self._draft.notices:
            self._scene.services.profile.notices.append(self._draft.notices.pop(0))

    def keep_draft(self) -> bool:
        """Whether nothing would be lost by a quit."""
        self._since_draft = 0.0
        if self.unsaved:
            return self._draft.keep(self._session.scenario)
        self._draft.clear()
        return True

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
            paste_clipboard(self._scene, ui)

    def read_keys(self, ui: Ui) -> None:
        if ui.key(CTRL + pygame.K_s):
            self.save()
        if ui.key(CTRL + SHIFT + pygame.K_s):
            self.save_as()
        if ui.key(CTRL + pygame.K_c):
            self.copy()

    def _write(
        self, scenario: Scenario, over: Entry | None, then: Action | None, insist: bool = False
    ) -> None:
        scene, library = self._scene, self._scene.services.library

        def ask(title: str, cause: Exception, replace_it: Action) -> None:
            choices = {"Save as": lambda: self.save_as(then), "Replace": replace_it, "Cancel": None}
            text = f"{cause}\n\nIf you replace it, the old text goes to {library.bin}"
            scene.push(Dialog(scene.services, title, text, choices))

        with explained(scene, NOT_SAVED):
            try:
                entry = library.save(scenario, over, self.origin.typed, even_read_only=insist)
            except ChangedOnDisk as changed:
                current = changed.current
                ask("The file has changed", changed, lambda: self._write(scenario, current, then))
                return
            except ReadOnly as error:
                ask("The file is read-only", error, lambda: self._write(scenario, over, then, True))
                return
            self._session.scenario = scenario
            self.opened(library.origin_of(entry.path))
            kept = " It keeps its challenge." * bool(entry.scenario and entry.scenario.challenge)
            scene.services.say(f"Saved “{scenario.name}”.{kept}")
            if then:
                then()
