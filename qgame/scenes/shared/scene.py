"""What a scene is, and how it asks for another."""

from dataclasses import dataclass
from typing import ClassVar

from qgame.scenes.shared.services import Services
from qgame.scenes.shared.thumbnails import Thumbnails
from qgame.ui import theme
from qgame.ui.context import Memory
from qgame.ui.widgets import Ui

Keys = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Transition:
    """Take `leave` scenes off the stack, then put `enter` on it. An empty stack quits."""

    leave: int = 0
    enter: "Scene | None" = None


class Scene:
    OVERLAY: ClassVar[bool] = False  # Drawn over a still of the scene below.
    KEYS: ClassVar[Keys] = ()  # For the help overlay.
    SMALLEST: ClassVar[tuple[int, int]] = theme.SMALLEST_SCREEN  # The units that it can do with.

    def __init__(self, services: Services) -> None:
        self.services = services
        self.memory, self.thumbnails = Memory(), Thumbnails()
        self._transitions: list[Transition] = []

    @property
    def help_keys(self) -> Keys:
        """For a scene whose keys change as it is played."""
        return self.KEYS

    def update(self, seconds: float) -> None:
        """Called at a fixed rate, while this scene is on top."""

    def draw(self, ui: Ui) -> None:
        """Draws the scene, and acts on what the player does to its widgets."""
        raise NotImplementedError

    def use_spare_time(self, deadline: float) -> None:
        """Called after drawing. It may compute until `time.perf_counter()` is `deadline`."""
        self.thumbnails.make(deadline)

    @property
    def busy(self) -> bool:
        """Whether anything moves. If not, the window draws fewer frames."""
        return self.thumbnails.busy

    def suspend(self) -> None:
        """Called when another scene comes above it."""

    def resume(self) -> None:
        """Called when the scene above it has left."""

    def close(self) -> None:
        """Save what is unsaved and stop any jobs. Also called on quitting and after an error."""

    def push(self, scene: "Scene") -> None:
        self._transitions.append(Transition(enter=scene))

    def pop(self, count: int = 1) -> None:
        self._transitions.append(Transition(leave=count))

    def replace(self, scene: "Scene") -> None:
        self._transitions.append(Transition(1, scene))

    def transitions(self) -> list[Transition]:
        asked, self._transitions = self._transitions, []
        return asked
