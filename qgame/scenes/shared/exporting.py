"""Saving a file among the player's exports, while frames keep coming."""

from collections.abc import Callable
from concurrent.futures import wait
from pathlib import Path

import pygame

from qgame.base.cancellable import CancelledError, Work
from qgame.base.limits import InputError
from qgame.board.picture import as_png
from qgame.board.shading import Look
from qgame.learning.settings import Settings
from qgame.scenes.shared.dialogs import Card, Dialog
from qgame.scenes.shared.jobs import Job
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.storage import files
from qgame.storage.library import slug
from qgame.ui import clipboard, sheet
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

Maker = Callable[[Work], bytes]


def export(scene: Scene, subject: str, ending: str, data: bytes | Maker, note: str = "") -> None:
    """Save a new file, and say where it is.

    A `Maker` runs on another thread. The scene stands still meanwhile, so it may read the scene.
    """
    path = scene.services.folder / "exports" / f"{slug(subject)}-{ending}"
    scene.push(Exporting(scene.services, path, data, note))


def export_chart(
    scene: Scene,
    subject: str,
    ending: str,
    draw: sheet.Drawing,
    size: tuple[float, float] = sheet.CHART,
) -> None:
    """Whatever `draw` puts in a box, as a PNG."""
    white = scene.services.profile.preferences.white_exports

    def make(work: Work) -> bytes:
        from qgame.ui.images import png_of  # Pillow would delay the first frame.

        return png_of(sheet.drawn(draw, size, white=white))

    export(scene, subject, ending, make)


def export_board(
    scene: Scene, subject: str, ending: str, look: Look, settings: Settings | None = None
) -> None:
    white = scene.services.profile.preferences.white_exports
    export(scene, subject, ending, lambda work: as_png(look, white=white, settings=settings))


def png_button(ui: Ui, bar: Box, what: str, enabled: bool = True) -> bool:
    """Cuts its place off the right of a header."""
    tip = f"Save the {what.lower()} as a PNG. Settings can put it on white."
    return ui.button(f"{what} PNG", bar.cut_right(88, 6), tip=tip, enabled=enabled)


def white_toggle(ui: Ui, services: Services) -> None:
    was, tip = services.profile.preferences.white_exports, "For print. It holds for every export."
    if ui.toggle("Pictures on white", was, tip=tip) != was:
        services.profile.set_preferences(white_exports=not was)


class Exporting(Card):
    def __init__(self, services: Services, path: Path, data: bytes | Maker, note: str) -> None:
        super().__init__(services)
        self._path, self._data, self._note = path, data, note
        self._job: Job[Path] | None = None
        self._drawn = False

    @property
    def busy(self) -> bool:
        return True

    def close(self) -> None:
        """The job draws, so it must end before pygame does."""
        if self._job:
            self._job.cancel()
            wait([self._job.future])

    def use_spare_time(self, deadline: float) -> None:
        """Not sooner: the first frame is long, and draws from pictures that the job may share."""
        if self._drawn and not self._job:
            self._job = self.services.jobs.start(self._save)

    def draw(self, ui: Ui) -> None:
        job, self._drawn = self._job, True
        with self.card(ui, "Exporting", Dialog.WIDTH, 12) as buttons:
            ui.bar(ui.row(8), job.work.progress if job else 0)
        if ui.button("Cancel", buttons.cut_right(96), key=pygame.K_ESCAPE):
            if job:
                job.cancel()
            else:
                self.pop()
        if job and job.done:
            self._finish(job)

    def _save(self, work: Work) -> Path:
        data = self._data if isinstance(self._data, bytes) else self._data(work)
        work.check()
        with files.reported(self._path):
            path = files.unused(self._path)
        files.write(path, data)
        return path

    def _finish(self, job: Job[Path]) -> None:
        try:
            path = str(job.result)
        except CancelledError:
            self.pop()
        except InputError as error:
            self.replace(Dialog(self.services, "The export failed", str(error)))
        else:
            choices = {"Copy the path": lambda: clipboard.write(path), "Close": None}
            text = f"{path}\n\n{self._note}".strip()
            self.replace(Dialog(self.services, "Exported", text, choices))
