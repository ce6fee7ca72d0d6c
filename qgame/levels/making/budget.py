"""What a search may spend, and what training and judging cost."""

from qgame.base.cancellable import Work
from qgame.learning.squad import Squad
from qgame.world.world import World

EPISODE_COST = 4  # In steps, as are all costs.


class Budget:
    """The effort that a search may take. It counts steps, not time, so that results repeat."""

    def __init__(self, work: Work, steps: float) -> None:
        self.work, self.left, self._progress = work, steps, 0.0
        self.least_mark = 1.0  # A negative pass mark means little to a player: it is a last resort.

    def spend(self, steps: float) -> None:
        self._progress += (0.99 - self._progress) * steps / max(self.left, steps, 1)
        self.left -= steps
        self.work.report(self._progress)


def judging_cost(world: World) -> float:
    """For one agent. With slip the judge solves a banded system over the whole map."""
    return world.states * (1 + bool(world.slip) * (6 + (world.width * world.period) ** 2 / 16))


def training_cost(squad: Squad) -> float:
    settings = squad.settings
    step = 1 if settings.algorithm == "q-learning" else 1.5 + 1.5 * settings.updates_per_step
    return squad.steps * step + EPISODE_COST * squad.episode * squad.size
