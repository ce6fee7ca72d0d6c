"""`train`, `solve`, `sweep` and `export`."""

import math
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

import numpy as np

from qgame.base.limits import InputError
from qgame.commands.common import about, print_json, progress, scenario_of
from qgame.learning import training
from qgame.learning.knobs import KNOBS
from qgame.learning.scenario import Scenario
from qgame.learning.settings import ALGORITHMS
from qgame.learning.sweep import MEASURES, Sweep
from qgame.solving import routes, solver
from qgame.world.moves import Floats, Ints, kinds_at
from qgame.world.world import ACTIONS, ARROWS, Kind, World

SHADES = " ░▒▓█"


def _trained(scenario: Scenario, options: Namespace, curves: bool) -> training.Training:
    with progress(options, "Training") as work:
        return training.train(
            scenario, options.episodes, options.agents, options.seed, curves=curves, work=work
        )


def train(options: Namespace) -> None:
    scenario = scenario_of(options)
    world, result = scenario.world, _trained(scenario, options, options.curves)
    warnings = [routes.obstacle(world, scenario.judge_gamma)]
    if result.episodes and not result.goals.any():
        warnings.append("The goal was never reached, so no value could spread from it.")
    warnings = [warning for warning in warnings if warning]
    if options.json:
        keys = ("steps", "optimal_share", "mean_falls", "epsilon", "episodes")
        figures = {key: getattr(result, key) for key in keys} | {"q": result.q.tolist()}
        if options.curves:
            figures |= {key: line.tolist() for key, line in result.curves.items()}
        print_json(figures | {"warnings": warnings})
        print(*warnings, sep="\n", end="\n" * bool(warnings), file=sys.stderr)
        return

    policy = result.q.reshape(-1, 4).argmax(axis=1)
    solution = solver.solve(world, scenario.judge_gamma)
    verdict = routes.assess(solution, policy, scenario.tolerance)
    agents = routes.counted(options.agents, "agent")
    episodes = routes.counted(result.episodes, "episode")
    print(f"{scenario.name}: {ALGORITHMS[scenario.settings.algorithm]}, {agents}, {episodes}\n")
    print(_arrow_map(world, policy), end="\n\n")
    print(f"Greedy policy  {routes.policy_words(world, verdict)}")
    print(f"Optimal        {result.optimal_share * 100:.1f} % of agents")
    print(f"Falls          {result.mean_falls:,.1f} an agent")
    print(f"Steps          {result.steps:,}")
    print(f"Next ε         {result.epsilon:.4f}")
    if options.curves and result.episodes:
        print("\nEpisodes            Mean return  Mean steps")
        for part in np.array_split(np.arange(result.episodes), min(10, result.episodes)):
            mean, steps = (result.curves[key][part].mean() for key in ("mean_return", "mean_steps"))
            print(f"{f'{part[0]}–{part[-1]}':<19} {mean:>11.3f} {steps:>11.1f}")
    for warning in warnings:
        print(f"\n{warning}")


def solve(options: Namespace) -> None:
    scenario = scenario_of(options)
    world, gamma = scenario.world, scenario.settings.gamma
    with about(options.file):
        solution = solver.solve(world, gamma).finite()
    obstacle = routes.obstacle(world, gamma)
    shown = solution.problem.floor & np.isfinite(solution.values)

    def grid(cells: list[Any]) -> list[list[Any]]:
        kept = [value if stands else None for value, stands in zip(cells, shown, strict=True)]
        return [kept[first : first + world.width] for first in range(0, world.size, world.width)]

    values = grid(solution.values.tolist())
    if options.json:
        policy = grid([ACTIONS[action] for action in solution.policy])
        figures = {"start_value": solution.start_value, "values": values, "policy": policy}
        print_json(figures | {"warnings": [obstacle] if obstacle else []})
        return
    print(f"{scenario.name}: the exact solution at γ = {gamma:g}\n")
    print(_arrow_map(world, solution.policy), end="\n\n")
    for letters, row in zip(world.rows, values, strict=True):
        cells = zip(letters, row, strict=True)
        print(" ".join(f"{letter:^8}" if v is None else f"{v:8.4f}" for letter, v in cells))
    print(f"\nStart value    {solution.start_value:.6g}")
    print(f"Greedy policy  {routes.policy_words(world, routes.assess(solution, solution.policy))}")
    if obstacle:
        print(f"\n{obstacle}")


def sweep(options: Namespace) -> None:
    from qgame.storage import files, tables

    sizes = (options.points, options.agents, options.episodes, options.seed)
    result = Sweep(scenario_of(options), options.x, options.y, *sizes)
    with progress(options, "Mapping", always=not options.json) as work:
        result.run(work)
    if options.json:
        axes = {"x": result.x, "y": result.y, "xs": result.xs, "ys": result.ys}
        print_json(axes | dict(zip(MEASURES, result.figures.tolist(), strict=True)))
    else:
        print(_shaded_map(result))
    if options.csv:
        files.write(Path(options.csv), tables.sweep_map(result))


def export(options: Namespace) -> None:
    from qgame.storage import files, tables

    if not (options.board or options.q or options.curves):
        raise InputError("nothing to export; give --board, --q or --curves")
    scenario = scenario_of(options)
    result = _trained(scenario, options, bool(options.curves))
    if options.q:
        files.write(Path(options.q), tables.q_table(scenario.world, result.q))
    if options.curves:
        files.write(Path(options.curves), tables.curves(range(result.episodes), result.curves))
    if options.board:
        from qgame.commands.window import board_png

        files.write(Path(options.board), board_png(scenario, result))


def _arrow_map(world: World, policy: Ints) -> str:
    stands = kinds_at(world) == Kind.FLOOR
    marks = [ARROWS[a] if on else c for a, on, c in zip(policy, stands, world.letters, strict=True)]
    cells = [("S" if cell == world.start else " ") + mark for cell, mark in enumerate(marks)]
    firsts = range(0, world.size, world.width)
    return "\n".join(" ".join(cells[first : first + world.width]) for first in firsts)


def _shaded_map(result: Sweep) -> str:
    x, y = KNOBS[result.x], KNOBS[result.y]
    success: Floats = result.figures[0]
    lines = [f"Share of {result.agents} agents optimal after {result.episodes} episodes", y.label]
    for value, row in reversed(list(zip(result.ys, success, strict=True))):
        shades = (SHADES[min(len(SHADES) - 1, math.floor(share * len(SHADES)))] for share in row)
        lines.append(f"{y.text(value):>10} │" + "".join(shade * 2 for shade in shades) + "│")
    ends = x.text(result.xs[0]).ljust(result.points) + x.text(result.xs[-1]).rjust(result.points)
    key = "  ".join(f"{shade * 2} {20 * n}–{20 * n + 20} %" for n, shade in enumerate(SHADES))
    return "\n".join([*lines, f"{'':12}{ends}  {x.label}", "", key])
