"""The Python interface: `qgame.load`, `train`, `solve`, `sweep` and `attempt`.

    import qgame

    run = qgame.train("cliff-walk", episodes=500, agents=100, algorithm="sarsa")
    print(run.q.shape, run.curves["mean_return"][100:].mean())
    print(qgame.solve("cliff-walk").values)

Each takes the name of a built-in world or level, a path, the rows of a map, or what `load`
returned. Any key of a file's [world] or [agent] table is a keyword argument. Actions are up, right,
down, left, from 0. Bad input raises `qgame.InputError`, which is a `ValueError`.
"""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields, replace
from os import PathLike, fspath
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from qgame.base.cancellable import Work
from qgame.base.limits import InputError, brief, check_choice, checked
from qgame.learning import training, unused
from qgame.learning.scenario import OwnLearner, Scenario
from qgame.learning.sweep import usual_axes
from qgame.levels.attempts import Attempt, attempt_with
from qgame.levels.judge import SQUAD_SIZE
from qgame.own.learners import Given, LearnerClass, learner_of
from qgame.progress import shown_work
from qgame.results import Loaded, Run, Solved, Swept, Tried
from qgame.solving import solver
from qgame.storage import catalog, reader
from qgame.text.breaches import breach_words
from qgame.text.settings import unused_words
from qgame.world.world import FINAL

__all__ = [
    "Attempt",
    "InputError",
    "Solved",
    "Source",
    "attempt",
    "load",
    "solve",
    "sweep",
    "train",
]

Source: TypeAlias = str | PathLike[str] | Scenario | Sequence[Any] | NDArray[Any]


def load(source: Source, **settings: Any) -> Loaded:
    """A world with its agent's settings, as `.world` and `.settings`."""
    if isinstance(source, PathLike) or (isinstance(source, str) and "\n" not in source):
        source = catalog.load(fspath(source))
    elif isinstance(source, str | list | tuple | np.ndarray):
        source = reader.from_rows(source)
    if not isinstance(source, Scenario):
        raise InputError(
            f"expected a name, a path, a map or what qgame.load gives, not {brief(source)}"
        )
    changed = source.changed(settings)
    return Loaded(**{one.name: getattr(changed, one.name) for one in fields(changed)})


def warn_of(found: list[unused.Unused]) -> None:
    for one in found:
        warnings.warn(unused_words(one), stacklevel=3)


def _with_learner(scenario: Scenario, learner: Given | None) -> Scenario:
    return scenario if learner is None else replace(scenario, learner=learner_of(learner))


@contextmanager
def _work(label: str, threads: int | None, learner: OwnLearner | None) -> Iterator[Work]:
    """Python is slow enough to need a bar. A class runs here, where threads would only queue."""
    threads = None if threads is None else int(checked("threads", threads))
    threads = 1 if isinstance(learner, LearnerClass) else threads
    try:
        with shown_work(label, threads, learner is not None) as work:
            yield work
    finally:
        if learner:
            learner.rest()


def train(
    source: Source,
    episodes: int | None = None,
    *,
    agents: int = 1,
    seed: int | None = None,
    curves: bool = True,
    threads: int | None = None,
    learner: Given | None = None,
    **settings: Any,
) -> Run:
    """Train independent agents: for 500 episodes from seed 0, unless a level has its own.

    The result has `q` (of agent 0, by [row, column, action]), `optimal_share`, `mean_falls`,
    `curves` (by episode: `mean_return`, `mean_steps`, `return_error`, `steps_error`,
    `cumulative_reward` and `cumulative_steps`), and `optimal`, `falls`,
    `goals` and `total_return` by agent. It does not depend on `threads`.

    `learner` is a class of your own, or the path of its file, in place of the game's learner.
    """
    scenario = _with_learner(load(source, **settings), learner)
    warn_of(unused.in_tiles(scenario.world) + unused.in_training(scenario, settings))
    with _work("Training", threads, scenario.learner) as work:
        result = training.train(scenario, episodes, agents, seed, curves=curves, work=work)
    return Run(**vars(result), scenario=scenario)


def sweep(
    source: Source,
    x: str | None = None,
    y: str | None = None,
    *,
    xs: Sequence[Any] | None = None,
    ys: Sequence[Any] | None = None,
    points: int = 21,
    agents: int = 50,
    episodes: int = 200,
    seed: int = 0,
    threads: int | None = None,
    **settings: Any,
) -> Swept:
    """Train a squad at each pair of values of two knobs, or of "algorithm" or "exploration".

    An axis with no values given gets every name, or `points` along its slider. The result has `xs`
    and `ys`, and `result["success"]`, "return", "falls" and "steps" are arrays by [y, x].
    """
    work = Work(None if threads is None else checked("threads", threads))
    scenario = load(source, **settings)
    axes = usual_axes(scenario.settings, x, y)
    result = Swept(scenario, *axes, points, agents, episodes, seed, xs, ys)
    warn_of(result.unused(settings) + unused.in_training(result.middle, settings, axes))
    result.run(work)
    return result


def solve(
    source: Source, *, episode: int | None = None, policy: str = "best", **settings: Any
) -> Solved:
    """The exact values at the scenario's γ, with the doors of `episode`, or in their final state.

    With `policy="random"` they are the values of moving at random, with the moves greedy in them.
    """
    scenario, solvers = (
        load(source, **settings),
        {"best": solver.solve, "random": solver.solve_at_random},
    )
    world, episode = scenario.world, FINAL if episode is None else checked("episode", episode)
    warn_of(unused.in_tiles(world) + unused.in_solving(settings))
    method = solvers[check_choice("policy", policy, solvers)]
    solution = method(world, scenario.settings.gamma, episode).finite()
    stands = solution.problem.stands

    def grid(by_state: NDArray[Any]) -> NDArray[Any]:
        return by_state[: world.size].reshape(world.height, world.width, *by_state.shape[1:])

    q = np.where(stands[:, None], solution.q, np.nan)
    values = np.where(stands, solution.values, np.nan)
    moves = np.where(stands, solution.policy.astype(np.int64), -1)
    grids = grid(values), grid(moves), grid(q)
    return Solved(
        solution.start_value, *grids, q, values, moves, scenario, episode, policy == "random"
    )


def attempt(
    level: Source,
    *,
    agents: int = SQUAD_SIZE,
    seed: int | None = None,
    threads: int | None = None,
    learner: Given | None = None,
    **settings: Any,
) -> Tried:
    """Judge one try at a level, from the level's seed unless given another.

    The result has `stars`, `share`, `failures` (agents by cause) and `verdict` (arrays by agent).
    A setting that is not a knob, or is past its slider or stock, warns and earns no star: see
    `breaches`.
    `learner` is as for `train`.
    """
    scenario = _with_learner(load(level), learner)
    with _work("Judging", threads, scenario.learner) as work:
        result = attempt_with(scenario, settings, agents, seed, work)
    for breach in result.breaches:
        warnings.warn(breach_words(breach, scenario.rules), stacklevel=2)
    warn_of(unused.in_training(scenario.changed(settings), settings))
    return Tried(**vars(result), scenario=scenario.changed(settings))
