"""The map: how a squad fares over a grid of two knobs."""

from collections.abc import Iterator

import numpy as np

from qgame.base.arrays import Floats
from qgame.base.cancellable import Work
from qgame.base.limits import InputError, check_choice, checked
from qgame.learning.learners import readers_of
from qgame.learning.scenario import Scenario
from qgame.learning.settings import KNOBS
from qgame.learning.training import train

MEASURES = ("success", "return", "falls")


class Sweep:
    """`figures[measure, y, x]` is NaN until `run` has reached that point.

    Success is the share of agents whose greedy policy ends optimal, return is the mean for an
    episode, and falls are the mean for an agent. Every point uses the same seed.
    """

    def __init__(
        self, scenario: Scenario, x: str, y: str, points: int, agents: int, episodes: int, seed: int
    ) -> None:
        for knob in (x, y):
            check_choice("knob", knob, KNOBS)
            if (readers := readers_of(knob)) and not scenario.settings.reads(knob):
                chooser, names = readers
                raise InputError(f"{knob} matters only when the {chooser} is {' or '.join(names)}")
        if x == y:
            raise InputError(f"both axes are {x}; choose two different knobs")
        self.scenario, self.x, self.y, self.seed = scenario, x, y, int(checked("seed", seed))
        self.points = int(checked("points", points))
        self.agents = int(checked("agents", agents))
        self.episodes = int(checked("episodes", episodes))
        travels = np.linspace(0, 1, self.points).tolist()
        self.xs, self.ys = ([KNOBS[knob].value(travel) for travel in travels] for knob in (x, y))
        self.figures = np.full((len(MEASURES), self.points, self.points), np.nan)
        self.done = 0

    def run(self, work: Work) -> "Sweep":
        def measure(point: tuple[int, int]) -> None:
            row, column = point
            tuned = self.scenario.changed({self.x: self.xs[column], self.y: self.ys[row]})
            result = train(tuned, self.episodes, self.agents, self.seed, work=work.part())
            mean_return = result.total_return.mean() / max(1, self.episodes)
            self.figures[:, row, column] = result.optimal_share, mean_return, result.mean_falls

        for _ in work.map(measure, coarse_to_fine(self.points)):
            self.done += 1
            work.report(self.done / self.points**2)
        return self

    def picture(self, measure: str) -> Floats:
        """One measure so far, with each gap filled from the coarser grid around it."""
        known = self.figures[MEASURES.index(measure)]
        picture: Floats = known.copy()
        for stride in reversed(_strides(self.points)[:-1]):
            grid = np.array(_grid(self.points, stride))
            nearest = grid[np.abs(np.arange(self.points)[:, None] - grid).argmin(axis=1)]
            picture = np.where(np.isnan(picture), known[np.ix_(nearest, nearest)], picture)
        return picture


def coarse_to_fine(points: int) -> Iterator[tuple[int, int]]:
    seen: set[tuple[int, int]] = set()
    for stride in _strides(points):
        grid = _grid(points, stride)
        fresh = [(row, column) for row in grid for column in grid if (row, column) not in seen]
        seen.update(fresh)
        yield from fresh


def _strides(points: int) -> list[int]:
    return [1 << power for power in reversed(range(max(1, (points - 1).bit_length() - 1)))]


def _grid(points: int, stride: int) -> list[int]:
    return sorted({*range(0, points, stride), points - 1})
