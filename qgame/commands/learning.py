"""`train`, `solve`, `sweep` and `export`."""

from argparse import Namespace
from pathlib import Path
from typing import Any

import numpy as np

from qgame.base.limits import InputError, check_choice
from qgame.commands import flags
from qgame.commands.common import (
    about,
    check_outputs,
    flags_of,
    ignored,
    progress,
    scenario_of,
    with_learner,
)
from qgame.commands.terminal import print_json, warn
from qgame.commands.text_pictures import arrow_maps, map_tables, shaded_map
from qgame.learning import training, unused
from qgame.learning.scenario import Scenario
from qgame.learning.settings import SETTINGS
from qgame.learning.sweep import AXES, MEASURES, NAMED, Sweep, usual_axes
from qgame.solving import routes, solver
from qgame.solving.obstacles import obstacle
from qgame.text.basics import counted, plain
from qgame.text.routes import obstacle_words, policy_words
from qgame.text.settings import unused_words
from qgame.world.tiles import ACTIONS
from qgame.world.world import FINAL, World


def _trained(scenario: Scenario, options: Namespace, curves: bool) -> training.Training:
    with progress(options, "Training") as work:
        return training.train(
            scenario, options.episodes, options.agents, options.seed, curves=curves, work=work
        )


def train(options: Namespace) -> None:
    scenario = with_learner(options, scenario_of(options))
    world, result = scenario.world, _trained(scenario, options, options.curves)
    episode = training.last_of(result.episodes)
    warnings = ignored(options, scenario) + _obstacles(world, scenario.judge_gamma, episode)
    if result.episodes and world.has_prize and not result.goals.any():
        warnings.append("The goal was never reached, so no value could spread from it.")
    if options.json:
        keys = ("steps", "optimal_share", "mean_falls", "epsilon", "episodes")
        figures = {key: getattr(result, key) for key in keys} | {"q": result.q.tolist()}
        if world.states > world.size:
            figures["states"] = _other_states(world, q=result.state_q.tolist())
        if options.curves:
            figures |= {key: line.tolist() for key, line in result.curves.items()}
        print_json(figures | {"warnings": warnings})
        warn(warnings)
        return

    policy = result.state_q.argmax(axis=1)
    solution = solver.solve(world, scenario.judge_gamma, episode)
    verdict = routes.assess(solution, policy, scenario.tolerance)
    agents = counted(options.agents, "agent")
    episodes = counted(result.episodes, "episode")
    print(plain(f"{scenario.name}: {scenario.learner_title}, {agents}, {episodes}"), end="\n\n")
    print(arrow_maps(solution.problem, policy), end="\n\n")
    print(f"Greedy policy  {policy_words(world, verdict)}")
    print(f"Optimal        {result.optimal_share * 100:.1f} % of agents")
    print(f"Falls          {result.mean_falls:,.1f} an agent")
    print(f"Steps          {result.steps:,}")
    if result.epsilon is not None:
        print(f"Next ε         {result.epsilon:.4f}")
    if options.curves and result.episodes:
        print("\nEpisodes            Mean return  Mean steps")
        for part in np.array_split(np.arange(result.episodes), min(10, result.episodes)):
            mean, steps = (result.curves[key][part].mean() for key in ("mean_return", "mean_steps"))
            print(f"{f'{part[0]}–{part[-1]}':<19} {mean:>11.3f} {steps:>11.1f}")
    for warning in warnings:
        print(f"\n{plain(warning)}")


def starter(options: Namespace) -> None:
    from qgame.own.learners import write_starter

    write_starter(Path(options.out))
    print(plain(f"Wrote {options.out}. Give it to sandbox, play or train with --learner."))


def solve(options: Namespace) -> None:
    scenario = scenario_of(options)
    world, gamma = scenario.world, scenario.settings.gamma
    episode, at_random = (
        FINAL if options.episode is None else options.episode,
        options.policy == "random",
    )
    with about(options.file):
        solution = (solver.solve_at_random if at_random else solver.solve)(
            world, gamma, episode
        ).finite()
    no_effect = unused.in_tiles(world) + unused.in_solving(flags_of(options))
    warnings = [*map(unused_words, no_effect), *_obstacles(world, gamma, episode)]
    shown = solution.problem.stands & np.isfinite(solution.values)

    def where_shown(figures: list[Any]) -> list[Any]:
        return [figure if stands else None for figure, stands in zip(figures, shown, strict=True)]

    values = where_shown(solution.values.tolist())
    if options.json:
        policy = where_shown([ACTIONS[action] for action in solution.policy])
        figures = {"values": _rows(world, values), "policy": _rows(world, policy)}
        if world.states > world.size:
            figures["states"] = _other_states(world, values=values, policy=policy)
        print_json({"start_value": solution.start_value} | figures | {"warnings": warnings})
        return
    what = (
        "the values of moving at random, and greedy arrows," if at_random else "the exact solution"
    )
    print(f"{plain(scenario.name)}: {what} at γ = {gamma:g}\n")
    print(arrow_maps(solution.problem, solution.policy), end="\n\n")
    for letters, row in zip(world.rows, _rows(world, values), strict=True):
        cells = zip(letters, row, strict=True)
        print(" ".join(f"{letter:^8}" if v is None else f"{v:8.4f}" for letter, v in cells))
    print(f"\nStart value    {solution.start_value:.6g}")
    verdict = routes.assess(solver.solve(world, gamma, episode), solution.policy)
    print(f"Greedy policy  {policy_words(world, verdict)}")
    for warning in warnings:
        print(f"\n{plain(warning)}")


def _obstacles(world: World, gamma: float, episode: int) -> list[str]:
    found = obstacle(world, gamma, episode)
    return [obstacle_words(found)] if found else []


def _rows(world: World, by_state: list[Any], first: int = 0) -> list[Any]:
    starts = range(first, first + world.size, world.width)
    return [by_state[start : start + world.width] for start in starts]


def _other_states(world: World, **by_state: list[Any]) -> list[dict[str, Any]]:
    """A grid of each figure for every set of keys and every tick."""
    layers = []
    for first in range(0, world.states, world.size):
        _, keys, tick = world.decode(first)
        grids = {name: _rows(world, figures, first) for name, figures in by_state.items()}
        layers.append({"keys": world.held(keys), "tick": tick} | grids)
    return layers


def sweep(options: Namespace) -> None:
    from qgame.storage import files, tables

    sizes = (options.points, options.agents, options.episodes, options.seed)
    scenario = scenario_of(options)
    x, y = usual_axes(scenario.settings, options.x, options.y)
    xs, ys = _given_values("--xs", x, options.xs), _given_values("--ys", y, options.ys)
    result, axes = Sweep(scenario, x, y, *sizes, xs, ys), {x, y}
    check_outputs(options, "csv")
    idle = result.unused(flags_of(options))
    warn([*map(unused_words, idle), *ignored(options, result.middle, axes)])
    with progress(options, "Mapping", always=not options.json) as work:
        result.run(work)
    if options.json:
        grid = {"x": result.x, "y": result.y, "xs": result.xs, "ys": result.ys}
        print_json(grid | dict(zip(MEASURES, result.figures.tolist(), strict=True)))
    else:
        in_figures = xs or ys or axes & NAMED.keys()
        print((map_tables if in_figures else shaded_map)(result), flush=True)
    if options.csv:
        files.write(Path(options.csv), tables.sweep_map(result))


def _given_values(flag: str, key: str, text: str | None) -> list[Any] | None:
    if text is None:
        return None
    allowed = SETTINGS[check_choice("knob", key, AXES)].allowed
    with about(flag):
        return [flags.value(key, allowed, part.strip()) for part in text.split(",")]


def export(options: Namespace) -> None:
    from qgame.storage import files, tables

    pictured = options.board or options.chart or options.gif
    if not (pictured or options.q or options.curves):
        raise InputError("nothing to export; give --board, --chart, --gif, --q or --curves")
    if options.white and not pictured:
        warn(["--white has no effect without --board, --chart or --gif"])
    scenario = with_learner(options, scenario_of(options))
    check_outputs(options, "board", "chart", "gif", "q", "curves")
    warn(ignored(options, scenario))
    result = _trained(scenario, options, bool(options.curves or options.chart))
    if options.q:
        files.write(Path(options.q), tables.q_table(scenario.world, result.state_q))
    if options.curves:
        files.write(Path(options.curves), tables.curves(range(result.episodes), result.curves))
    if pictured:
        try:
            from qgame.commands import pictures
        except ImportError as error:  # pygame-ce is missing, or plain pygame has replaced it.
            raise InputError(str(error)) from None
        pictures.save(options, scenario, result)
