"""Training any number of agents to the end, in batches, and summing up how they did."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from qgame.base.arrays import Bools, Floats, Ints, Records
from qgame.base.cancellable import Work
from qgame.base.limits import check_memory, checked
from qgame.learning.curves import running_totals
from qgame.learning.scenario import Scenario
from qgame.learning.squad import Squad, bytes_per_agent
from qgame.solving.solver import solve
from qgame.world.tiles import Event

Summary = TypeVar("Summary")
DEFAULT_EPISODES = 500
SMALLEST_BATCH, LARGEST_BATCH = 8, 128
BATCH_BYTES = 1 << 23
LEAST_BATCHES = 8  # Where there are agents enough, so that every core has some.


@dataclass(frozen=True)
class Training:
    """The outcome of `train`."""

    q: Floats  # Of agent 0, by [row, column, action], with no key and at tick 0.
    state_q: Floats  # The same, by [state, action].
    optimal: Bools  # By agent, as are the next three.
    falls: Ints
    goals: Ints
    total_return: Floats
    steps: int
    epsilon: float | None  # For the next episode. A player's own learner has none of ours.
    episodes: int
    # By episode, if asked for: mean_return and mean_steps, their standard errors return_error and
    # steps_error, and their running totals cumulative_reward and cumulative_steps.
    curves: dict[str, Floats]

    @property
    def optimal_share(self) -> float:
        return float(self.optimal.mean())

    @property
    def mean_falls(self) -> float:
        return float(self.falls.mean())


def last_of(episodes: int) -> int:
    """The episode by whose doors a run of so many is judged."""
    return max(0, episodes - 1)


def seed_of(scenario: Scenario, given: int | None) -> int:
    return given if given is not None else scenario.challenge.seed if scenario.challenge else 0


def in_batches(
    scenario: Scenario,
    agents: int,
    seed: int,
    finish: Callable[[Squad], Summary],
    work: Work,
) -> Iterator[Summary]:
    """Split a squad into batches and hand each to `finish`, on several threads.

    The split does not depend on the number of threads, so neither does the rounding of any sum.
    """
    world, settings = scenario.world, scenario.settings
    fits = BATCH_BYTES // bytes_per_agent(world, settings)
    shared = agents if work.is_part else agents // LEAST_BATCHES
    size = max(1, -(-min(LARGEST_BATCH, fits, shared) // SMALLEST_BATCH)) * SMALLEST_BATCH

    def run(first: int) -> Summary:
        return finish(scenario.squad(min(size, agents - first), seed, first=first))

    return work.map(run, range(0, agents, size))


def train(
    scenario: Scenario,
    episodes: int | None = None,
    agents: int = 1,
    seed: int | None = None,
    *,
    curves: bool = False,
    work: Work | None = None,
) -> Training:
    """A level brings its own episodes and seed; a world gets DEFAULT_EPISODES and seed 0."""
    world, challenge = scenario.world, scenario.challenge
    if episodes is None:
        episodes = challenge.episodes if challenge else DEFAULT_EPISODES
    seed = seed_of(scenario, seed)
    episodes, agents = int(checked("episodes", episodes)), int(checked("agents", agents))
    work = work or Work()
    length = episodes if curves else 0
    batches_held = min(agents // SMALLEST_BATCH, 2 * work.threads)
    check_memory(f"curves of {episodes:,} episodes", length * (400 + 32 * batches_held))
    solution = solve(world, scenario.judge_gamma, last_of(episodes))
    played = 0

    def finish(squad: Squad) -> tuple[Squad, Floats, Bools]:
        nonlocal played
        sums = np.zeros((4, length))

        def add(first: int, results: Records) -> None:
            earned, taken = results["earned"], results["steps"].astype(float)
            for row, figures in zip(sums, (earned, taken, earned**2, taken**2), strict=True):
                row[first : first + earned.shape[1]] = figures.cumsum(axis=0)[-1]

        squad.listener = add if curves else None
        counted = 0
        for _ in squad.slices(episodes):
            played, counted = played + (squad.episode - counted) * squad.size, squad.episode
            work.report(played / max(1, episodes * agents))
        return squad, sums, solution.are_optimal(squad.policies, scenario.tolerance, work)

    sums, steps = np.zeros((4, length)), 0
    by_agent: list[tuple[Bools, Ints, Ints, Floats]] = []
    for squad, batch_sums, optimal in in_batches(scenario, agents, seed, finish, work):
        if not by_agent:
            q, epsilon = squad.q[0].copy(), None if scenario.learner else squad.epsilon
        sums += batch_sums
        steps += squad.steps
        by_agent.append((optimal, squad.falls, squad.count(Event.GOAL), squad.earned))
    optimal, falls, goals, earned = map(np.concatenate, zip(*by_agent, strict=True))
    lines = _curves(sums, agents) if curves else {}
    grid = q[: world.size].reshape(world.height, world.width, 4)
    return Training(grid, q, optimal, falls, goals, earned, steps, epsilon, episodes, lines)


def _curves(sums: Floats, agents: int) -> dict[str, Floats]:
    """From each episode's sums of return and of steps, and then of their squares."""
    means, squares = np.split(sums / agents, 2)
    errors = np.sqrt(np.maximum(0, squares - means**2) / max(1, agents - 1))
    return {
        "mean_return": means[0],
        "return_error": errors[0],
        "mean_steps": means[1],
        "steps_error": errors[1],
    } | running_totals(*means)
