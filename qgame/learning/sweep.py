"""The map: how a squad fares over a grid of two settings."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from qgame.base.arrays import Floats
from qgame.base.cancellable import Work
from qgame.base.limits import COUNTS, InputError, check_choice, checked, items_of
from qgame.learning.learners import EXPLORATIONS, LEARNERS, readers_of
from qgame.learning.scenario import Scenario
from qgame.learning.settings import KNOBS, SETTINGS, Settings
from qgame.learning.training import train
from qgame.learning.unused import Unused, Why, in_training

MEASURES = ("success", "return", "falls", "steps")
NAMED = {"algorithm": tuple(LEARNERS), "exploration": tuple(EXPLORATIONS)}  # Axes of names.
AXES = (*KNOBS, *NAMED)


def usual_axes(settings: Settings, x: str | None = None, y: str | None = None) -> tuple[str, str]:
    """Fills in those that are not given: the knobs of its way of exploring, and then α."""
    exploring = () if "exploration" in (x, y) else settings.way.knobs[:2]
    spare = [key for key in (*exploring, "alpha", "gamma") if key not in (x, y)]
    if x is not None and y is None and "decay" in spare and x not in NAMED:
        return x, "decay"
    return spare.pop(0) if x is None else x, spare[0] if y is None else y


def axis_values(key: str, points: int, given: Sequence[Any] | None = None) -> list[Any]:
    """Those given; or else every name, or `points` along the knob's slider."""
    check_choice("knob", key, AXES)
    if given is not None:
        given = list(given) if isinstance(given, range) else given
        values = items_of(given, f"a list of values of {key}", int(COUNTS["points"].high), 1)
        return [SETTINGS[key].allowed.checked(key, value) for value in values]
    if key in NAMED:
        return list(NAMED[key])
    return [KNOBS[key].value(travel) for travel in np.linspace(0, 1, points).tolist()]


class Sweep:
    """`figures[measure, y, x]` is NaN until `run` has reached that point.

    Success is the share of agents whose greedy policy ends optimal, return and steps are means for
    an episode, and falls are the mean for an agent. Every point uses the same seed.
    """

    def __init__(
        self,
        scenario: Scenario,
        x: str,
        y: str,
        points: int,
        agents: int,
        episodes: int,
        seed: int,
        xs: Sequence[Any] | None = None,
        ys: Sequence[Any] | None = None,
    ) -> None:
        points = checked("points", points)
        self.xs, self.ys = axis_values(x, points, xs), axis_values(y, points, ys)
        if x == y:
            raise InputError(f"both axes are {x}; choose two different knobs")
        axes = {x: self.xs, y: self.ys}
        for knob in axes:
            if readers := readers_of(knob):
                chooser, names = readers
                if set(names).isdisjoint(axes.get(chooser, [getattr(scenario.settings, chooser)])):
                    either = " or ".join(names)
                    raise InputError(f"{knob} matters only when the {chooser} is {either}")
        self.scenario, self.x, self.y, self.seed = scenario, x, y, checked("seed", seed)
        self.agents, self.episodes = checked("agents", agents), checked("episodes", episodes)
        self.shape = (len(self.ys), len(self.xs))
        self.figures = np.full((len(MEASURES), *self.shape), np.nan)
        self.done = 0

    def __getitem__(self, measure: str) -> Floats:
        """By [y, x]."""
        figures: Floats = self.figures[MEASURES.index(check_choice("measure", measure, MEASURES))]
        return figures

    @property
    def progress(self) -> float:
        return self.done / (len(self.xs) * len(self.ys))

    @property
    def middle(self) -> Scenario:
        return self.scenario.changed(self.settings_at(len(self.ys) // 2, len(self.xs) // 2))

    def settings_at(self, row: int, column: int) -> dict[str, Any]:
        return {self.x: self.xs[column], self.y: self.ys[row]}

    def unused(self, given: Iterable[str]) -> list[Unused]:
        """The `given` settings that the axes replace, and any axis that can have no effect."""
        axes, middle = (self.x, self.y), self.middle
        replaced = {*axes, *["schedule"] * (middle.settings.schedule is None)}
        swept = [Unused(key, Why.SWEPT) for key in given if key in replaced]
        return swept + in_training(middle, sorted(axes), axes)

    def run(self, work: Work) -> "Sweep":
        def measure(point: tuple[int, int]) -> None:
            tuned, episodes = self.scenario.changed(self.settings_at(*point)), max(1, self.episodes)
            result = train(tuned, self.episodes, self.agents, self.seed, work=work.part())
            self.figures[:, *point] = (
                result.optimal_share,
                result.total_return.mean() / episodes,
                result.mean_falls,
                result.steps / self.agents / episodes,
            )

        for _ in work.map(measure, self._coarse_to_fine()):
            self.done += 1
            work.report(self.progress)
        return self

    def picture(self, measure: str) -> Floats:
        """One measure so far, with each gap filled from the coarser grid around it."""
        picture = known = self[measure].copy()
        for grids in reversed(self._grids()[:-1]):
            nearest = (
                np.array(grid)[np.abs(np.arange(grid[-1] + 1)[:, None] - grid).argmin(axis=1)]
                for grid in grids
            )
            picture = np.where(np.isnan(picture), known[np.ix_(*nearest)], picture)
        return picture

    def _coarse_to_fine(self) -> Iterator[tuple[int, int]]:
        points = (
            (row, column) for rows, columns in self._grids() for row in rows for column in columns
        )
        return iter(dict.fromkeys(points))

    def _grids(self) -> list[list[list[int]]]:
        """The rows and the columns of each pass. No name stands in for its neighbour."""
        passes = max(1, (max(self.shape) - 1).bit_length() - 1)
        return [
            [
                sorted({*range(0, size, 1 if key in NAMED else 1 << power), size - 1})
                for key, size in zip((self.y, self.x), self.shape, strict=True)
            ]
            for power in reversed(range(passes))
        ]
