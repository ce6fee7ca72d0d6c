"""Each feature through the command line, the executable and Python, on fresh worlds."""

import tempfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

from common import EXECUTABLE, QGAME, SIDES, best_seconds, fresh_world, heading, output_of, row

import qgame
from qgame.learning.challenge import Challenge
from qgame.learning.scenario import Scenario
from qgame.learning.sweep import Sweep
from qgame.levels import fairness
from qgame.levels.run import at_once
from qgame.levels.why import contrasts
from qgame.scenes.level.success_curve import SuccessCurve
from qgame.scenes.shared.jobs import background_work
from qgame.solving import routes, solver
from qgame.storage import catalog
from qgame.storage.writer import as_toml
from qgame.text import making

COMMANDS = {
    "train, 500 episodes": "train {world}",
    "train, 1,000 agents × 2,000 episodes": "train {world} --agents 1000 --episodes 2000",
    "solve, with slip": "solve {world} --slip 0.2",
    "attempt, 50 episodes": "attempt {level}",
    "sweep, 5 × 5 × 10 agents": "sweep {world} --points 5 --agents 10",
    "export": "export {world} --board {folder}/b.png --q {folder}/q.csv --curves {folder}/c.csv",
    "make": "make {world} {folder}/made.toml",
}


def seconds(task: Callable[[], object], repeats: int = 3) -> str:
    return f"{best_seconds(task, repeats):.3f}"


def time_commands(program: list[str], folder: Path) -> None:
    def run(line: str, side: int) -> None:
        (folder / "made.toml").unlink(missing_ok=True)
        places = {"world": folder / f"{side}.toml", "level": folder / f"{side}-level.toml"}
        output_of([*program, *(word.format(folder=folder, **places) for word in line.split())])

    for name, line in COMMANDS.items():
        row(name, *(seconds(partial(run, line, side), 2) for side in SIDES))
    for line in ("--help", f"train {catalog.DEFAULT_WORLD}", "check"):
        row(
            f"`qgame {line}`",
            seconds(partial(run, line, SIDES[0]), 1 if line == "check" else 5),
            "",
            "",
        )


def time_python(worlds: list[Scenario]) -> None:
    def solve(scenario: Scenario, gamma: float) -> None:
        solver._solve.cache_clear()
        qgame.solve(scenario, slip=0.2, gamma=gamma)

    def judging(scenario: Scenario) -> Callable[[], object]:
        solution = solver.solve(replace(scenario.world, slip=0.2), 0.95)
        return partial(routes.assess, solution, solution.policy)

    def nanoseconds_a_step(scenario: Scenario) -> str:
        task = partial(qgame.train, scenario, episodes=2000, agents=256, threads=1)
        return f"{best_seconds(task) / task().steps * 1e9:.1f} ns"

    row("train, 500 episodes", *(seconds(partial(qgame.train, world)) for world in worlds))
    row("train 256 agents on one thread, a step", *map(nanoseconds_a_step, worlds))
    for gamma in (0.95, 1):
        row(f"solve, with slip, γ = {gamma}", *(seconds(partial(solve, w, gamma)) for w in worlds))
    row("judge a policy, with slip", *(seconds(judging(world)) for world in worlds))
    row(
        "make a challenge",
        *(seconds(partial(making.make, w, ("epsilon",), "", background_work()), 1) for w in worlds),
    )


def time_waits() -> None:
    heading("What a player waits for, in seconds", "", "Time")
    levels, default = (
        list(map(catalog.built_in, catalog.levels())),
        catalog.built_in(catalog.DEFAULT_WORLD),
    )
    tries = [
        partial(at_once, level, settings, background_work())
        for level in levels
        for settings in (level.solved, level.settings)
    ]
    row("A try and its debrief, slowest level", f"{max(map(best_seconds, tries)):.3f}")
    wins = (at_once(level, level.solved, background_work()) for level in levels)
    whys = [best_seconds(partial(contrasts, won, None, background_work()), 1) for won in wins]
    row("Why?, median and slowest level", f"{median(whys):.2f}, {max(whys):.2f}")
    curves = [
        partial(fairness.success_curve, level, knob, level.solved, background_work())
        for level in levels
        if (knob := SuccessCurve.knob_of(level.rules))
    ]
    row("Success curve, slowest level", f"{max(best_seconds(curve, 1) for curve in curves):.3f}")
    row(
        "Odds",
        seconds(partial(qgame.train, default, agents=200, threads=background_work().threads)),
    )
    row(
        "Map, first picture",
        seconds(lambda: Sweep(default, "epsilon", "decay", 4, 50, 200, 0).run(background_work())),
    )
    row(
        "Map, whole",
        seconds(lambda: Sweep(default, "epsilon", "decay", 21, 50, 200, 0).run(background_work())),
    )


def time_growth() -> None:
    heading("The cost of ten times as much", "", "Seconds before", "Seconds after", "A step costs")
    small, large = fresh_world(40), fresh_world(127)
    base = (small, 64, 300)
    larger = {"Agents": (small, 640, 300), "Episodes": (small, 64, 3000), "Cells": (large, 64, 300)}

    def cost(scenario: Scenario, agents: int, episodes: int) -> tuple[float, int]:
        task = partial(qgame.train, scenario, agents=agents, episodes=episodes)
        return best_seconds(task), task().steps

    before, steps_before = cost(*base)
    for name, case in larger.items():
        after, steps = cost(*case)
        row(
            name, f"{before:.3f}", f"{after:.3f}", f"{after / steps / (before / steps_before):.2f}×"
        )


def main() -> None:
    worlds = [fresh_world(side) for side in SIDES]
    names = [world.name for world in worlds]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for side, world in zip(SIDES, worlds, strict=True):
            level = replace(world, challenge=Challenge(50, ("epsilon",)))
            (folder / f"{side}.toml").write_text(as_toml(world), encoding="utf-8")
            (folder / f"{side}-level.toml").write_text(as_toml(level), encoding="utf-8")
        heading("Command line, in seconds", "", *names)
        time_commands(QGAME, folder)
        if EXECUTABLE.exists():
            heading("Executable, in seconds", "", *names)
            time_commands([str(EXECUTABLE)], folder)
        else:
            print("\nThe executable is not built, so it was not timed.")
    heading("Python, in seconds", "", *names)
    time_python(worlds)
    time_waits()
    time_growth()


if __name__ == "__main__":
    main()
