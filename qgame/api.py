"""The Python interface: `qgame.load`, `qgame.train` and `qgame.solve`.

    import qgame

    run = qgame.train("cliff-walk", episodes=500, agents=100, algorithm="sarsa")
    print(run.q.shape, run.curves["mean_return"][100:].mean())
    print(qgame.solve("cliff-walk").values)

Each takes the name of a built-in world or level, a path, or what `load` returned. Any key of a
file's [world] or [agent] table is a keyword argument. Actions are up, right, down, left, from 0.
Bad input raises `qgame.InputError`, which is a `ValueError`.
"""

from dataclasses import dataclass
from os import PathLike, fspath
from typing import Any, TypeAlias

import numpy as np

from qgame.base.cancellable import Work
from qgame.base.limits import InputError, brief, checked
from qgame.learning import training
from qgame.learning.scenario import Scenario
from qgame.solving import solver
from qgame.storage import catalog
from qgame.world.moves import Floats, Ints

__all__ = ["InputError", "Solved", "Source", "load", "solve", "train"]

Source: TypeAlias = str | PathLike[str] | Scenario


@dataclass(frozen=True)
class Solved:
    """The exact solution. Where no agent can stand, values are NaN and the policy is −1."""

    start_value: float
    values: Floats  # By [row, column].
    policy: Ints  # By [row, column]: the first of the best actions.
    q: Floats  # By [row, column, action].


def load(source: Source, **settings: Any) -> Scenario:
    """A world with its agent's settings, as `.world` and `.settings`."""
    if isinstance(source, str | PathLike):
        source = catalog.load(fspath(source))
    if not isinstance(source, Scenario):
        raise InputError(f"expected a name, a path or what qgame.load gives, not {brief(source)}")
    return source.changed(settings)


def train(
    source: Source,
    episodes: int | None = None,
    *,
    agents: int = 1,
    seed: int | None = None,
    curves: bool = True,
    threads: int | None = None,
    **settings: Any,
) -> training.Training:
    """Train independent agents: for 500 episodes from seed 0, unless a level has its own.

    The result has `q` (of agent 0, by [row, column, action]), `optimal_share`, `mean_falls`,
    `curves` (`mean_return`, `return_error` and `mean_steps`, by episode), and `optimal`, `falls`,
    `goals` and `total_return` by agent. It does not depend on `threads`.
    """
    work = Work(None if threads is None else int(checked("threads", threads)))
    return training.train(
        load(source, **settings), episodes, agents, seed, curves=curves, work=work
    )


def solve(source: Source, **settings: Any) -> Solved:
    """The exact values and best policy at the scenario's γ, with doors in their final state."""
    scenario = load(source, **settings)
    world = scenario.world
    solution = solver.solve(world, scenario.settings.gamma).finite()
    grid = (world.height, world.width)
    stands = solution.problem.floor.reshape(grid)
    return Solved(
        solution.start_value,
        np.where(stands, solution.values.reshape(grid), np.nan),
        np.where(stands, solution.policy.astype(np.int64).reshape(grid), -1),
        np.where(stands[..., None], solution.q.reshape(*grid, -1), np.nan),
    )
