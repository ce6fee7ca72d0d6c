"""What scenes share: the player's files, sound, background work and passing messages."""

import gc
from pathlib import Path

from qgame.base.cancellable import Work
from qgame.learning.settings import Settings
from qgame.learning.squad import Squad
from qgame.own.slot import Slot
from qgame.scenes.shared.jobs import Job, Jobs
from qgame.solving.solver import solve
from qgame.storage import catalog
from qgame.storage.library import Library
from qgame.storage.profile import Profile
from qgame.ui.audio import Audio
from qgame.world.world import World


class _JobsThatSave(Jobs):
    """Closing drops the jobs that are waiting, and one of those may be a save."""

    def __init__(self, profile: Profile) -> None:
        super().__init__()
        self._profile = profile

    def close(self) -> None:
        super().close()
        self._profile.save()


class Services:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.profile = Profile(folder, lambda save: self.jobs.start(lambda _: save()))
        self.library = Library(folder)
        self.own = Slot(folder)
        self.audio = Audio()
        self.jobs: Jobs = _JobsThatSave(self.profile)
        self.toast = ("", 0.0)  # A passing message, and the seconds that it has left.
        self._loading: list[Job[None]] = []  # The loop of plain Q-learning, and all the rest.

    def say(self, message: str) -> None:
        self.toast = (message, 2 + len(message) / 25)

    def warm_up(self) -> None:
        """Load the compiled code behind the first frames. The very first run compiles it."""
        if not self._loading:
            first = self.jobs.start(_load_q_learning)
            self._loading = [first, self.jobs.start(lambda work: _load_the_rest(first, work))]

    def can_run(self, settings: Settings) -> bool:
        """Until then, a step on the window's thread would freeze it."""
        needed = self._loading[: 1 if settings.is_plain else 2]
        return bool(needed) and all(job.done and job.result is None for job in needed)


def _load_q_learning(work: Work) -> None:
    gc.disable()  # Numba makes so many objects that one collection would cost several frames.
    Squad(World(("SG",)), Settings(), log=1).run(1)


def _load_the_rest(first: Job[None], work: Work) -> None:
    try:
        first.future.result()
        world = World(("SG",))
        solve(world, 0.5)
        for settings, log in ((Settings(), 0), (Settings("sarsa"), 1)):
            work.check()
            Squad(world, settings, log=log).run(1)
        for name in catalog.levels():
            catalog.built_in(name)
    finally:
        gc.freeze()
        gc.enable()
