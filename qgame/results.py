"""What the Python interface returns. Each prints in a few lines, and a notebook shows its picture.

Only a picture loads pygame.
"""

from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np

from qgame.base.arrays import Floats, Ints
from qgame.learning.learners import ALGORITHMS
from qgame.learning.scenario import Scenario
from qgame.learning.sweep import Sweep
from qgame.learning.training import Training
from qgame.levels.attempts import Attempt
from qgame.text.basics import counted, listed, percent, plain
from qgame.text.breaches import breach_words
from qgame.text.settings import axis_text, describe

LONGEST_NAME = 60
PRINTED_ROWS, PRINTED_COLUMNS = 8, 60


class Shown:
    def _lines(self) -> list[str]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n".join(map(plain, self._lines()))


def _name(scenario: Scenario) -> str:
    name = scenario.name or "A world"
    return name if len(name) <= LONGEST_NAME else name[:LONGEST_NAME] + "…"


def _fields(scenario: Scenario) -> tuple[Any, ...]:
    return tuple(getattr(scenario, one.name) for one in fields(Scenario))


class Loaded(Shown, Scenario):
    """A world with its agent's settings. It equals any scenario that holds the same."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scenario) and _fields(self) == _fields(other)

    __hash__ = Scenario.__hash__

    def _lines(self) -> list[str]:
        world, settings, level = self.world, self.settings, self.challenge
        size = f"{world.width} × {world.height}, {counted(world.states, 'state')}"
        knobs = (describe(key, getattr(settings, key)) for key in ("alpha", "gamma", "epsilon"))
        lines = [
            f"{_name(self)}: {size}",
            f"A step pays {world.step_reward:g}"
            + f", slip {percent(world.slip)}" * bool(world.slip),
            ", ".join((ALGORITHMS[settings.algorithm], *knobs)),
        ]
        if level:
            lines.append(f"A level of {counted(level.episodes, 'episode')}: {listed(level.knobs)}")
        return lines

    def __repr__(self) -> str:
        world = self.world
        small = world.height <= PRINTED_ROWS and world.width <= PRINTED_COLUMNS
        return "\n".join([super().__repr__(), *map(plain, world.rows * small)])

    def _repr_png_(self) -> bytes:
        from qgame.figures import boards, page

        return page.page(self._lines(), boards.of_world(self.world), self.settings)


@dataclass(frozen=True, repr=False)
class Run(Shown, Training):
    scenario: Scenario

    def _lines(self) -> list[str]:
        sizes = f"{counted(len(self.optimal), 'agent')}, {counted(self.episodes, 'episode')}"
        return [
            f"{_name(self.scenario)}: {self.scenario.learner_title}, {sizes}",
            f"{percent(self.optimal_share)} optimal, {self.mean_falls:,.1f} falls an agent, "
            + counted(self.steps, "step"),
        ]

    def _repr_png_(self) -> bytes:
        from qgame.figures import boards, page, plots

        lines = self._lines() + ["The board is agent 0's."] * (len(self.optimal) > 1)
        looks = boards.of_training(self.scenario, self)
        chart = (lambda ui, box: plots.curves(ui, box, self)) if self.curves else None
        return page.page(lines, looks, self.scenario.settings, chart)


@dataclass(frozen=True, repr=False)
class Solved(Shown):
    """The exact solution. Where no agent can stand, values are NaN and the policy is −1."""

    start_value: float
    values: Floats  # By [row, column].
    policy: Ints  # By [row, column]: the first of the best actions.
    q: Floats  # By [row, column, action].
    state_q: Floats  # By [state, action]. The three above are for no key and tick 0.
    state_values: Floats  # By state, as is the next.
    state_policy: Ints
    scenario: Scenario
    episode: int  # Whose doors it has.
    at_random: bool = False

    def _lines(self) -> list[str]:
        what = "the values of moving at random" if self.at_random else "the exact solution"
        return [
            f"{_name(self.scenario)}: {what} at γ = {self.scenario.settings.gamma:g}",
            f"Start value {self.start_value:.6g}",
        ]

    def _repr_png_(self) -> bytes:
        from qgame.figures import boards, page

        world = self.scenario.world
        looks = boards.of_policy(world, self.episode, self.state_values, self.state_policy)
        return page.page(self._lines(), looks)


class Swept(Shown, Sweep):
    def _lines(self) -> list[str]:
        shares = self["success"]
        row, column = np.unravel_index(shares.argmax(), shares.shape)
        at = self.settings_at(int(row), int(column))
        best = " and ".join(f"{key} = {axis_text(value)}" for key, value in at.items())
        return [
            f"{_name(self.scenario)}: {self.x} against {self.y}, {len(self.xs)} × {len(self.ys)}",
            f"{counted(self.agents, 'agent')} at each point, {counted(self.episodes, 'episode')}",
            f"At best {percent(shares.max())} optimal, as with {best}",
        ]

    def _repr_png_(self) -> bytes:
        from qgame.figures import page, plots

        return page.page(
            self._lines(), chart=lambda ui, box: plots.success_map(ui, box, self), chart_height=420
        )


@dataclass(frozen=True, repr=False)
class Tried(Attempt):
    scenario: Scenario = field(kw_only=True)  # The level, with the settings of the try.

    def _repr_png_(self) -> bytes:
        from qgame.figures import boards, page, plots

        level, agents = self.scenario, counted(len(self.verdict.passed), "agent")
        lines = [
            f"{_name(level)}: {counted(self.stars, 'star')}",
            f"{percent(self.share)} of {agents} passed",
            *(breach_words(breach, level.rules) for breach in self.breaches),
        ]
        looks = boards.of_world(level.world)
        return page.page(
            lines, looks, level.settings, lambda ui, box: plots.verdict(ui, box, self), 110
        )
