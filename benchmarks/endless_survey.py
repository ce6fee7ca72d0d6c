"""Generates endless worlds on fresh seeds, and prints how fair, how varied and how quick they are.

Usage: python benchmarks/endless_survey.py [--runs 10] [--seed FIRST] [--show]

A world counts as fair on other squad seeds when, with its seed replaced by a fresh one, it passes
every rule of `qgame check`: the solution earns three stars on that seed and on 19 of 20 more, no
fixed ε (0 and 1 among them) earns a star, and the window for acting is at least 1.5 s.
"""

import argparse
import math
import secrets
import time
from statistics import mean, median

import numpy as np

from qgame.base.cancellable import Work
from qgame.endless import generator
from qgame.learning.scenario import Scenario
from qgame.levels import fairness
from qgame.levels.making.pass_marks import Budget, with_rules

WORLDS_PER_RUN = 20
SIDE = max(map(max, generator.SIZES))


def views(level: Scenario) -> np.ndarray:
    """The map's eight turns and reflections, each centred in a square of wall."""
    grid = np.array([list(row) for row in level.world.rows])
    square = np.pad(grid, [((SIDE - side) // 2,) for side in grid.shape], constant_values="#")
    return np.array([np.rot90(face, turns) for face in (square, square.T) for turns in range(4)])


def print_variety(levels: list[Scenario]) -> None:
    maps = np.array([views(level) for level in levels])
    apart = np.array([(maps != one[0]).sum(axis=(2, 3)).min(axis=1) for one in maps])
    distinct = sum(not (apart[n, :n] == 0).any() for n in range(len(maps)))
    np.fill_diagonal(apart, SIDE**2)
    cells = mean(level.world.size for level in levels)
    print(f"Distinct maps, up to symmetry   {distinct} of {len(levels)}")
    print(
        f"Cells unlike the nearest map    {apart.min(axis=1).mean():.1f} of {cells:.0f}, on average"
    )


def spread(values: list[float]) -> str:
    return f"{min(values):.1f} to {max(values):.1f} s, median {median(values):.1f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=10, help="runs of 20 worlds")
    parser.add_argument("--seed", type=int, default=secrets.randbits(32), help="of the first run")
    parser.add_argument("--show", action="store_true", help="print every map")
    options = parser.parse_args()

    reserve = generator.reserve(Work(1))  # This also loads the compiled code, before any timing.
    places = [(options.seed + run, n) for run in range(options.runs) for n in range(WORLDS_PER_RUN)]
    levels, waits, busy = [], [], []
    for seed, number in places:
        began, worked = time.perf_counter(), time.process_time()
        levels.append(level := generator.generate(seed, number, Work(1)))
        waits.append(time.perf_counter() - began)
        busy.append(time.process_time() - worked)
        if options.show:
            print(f"Run {seed}, world {number}: {level.name}", *level.world.rows, "", sep="\n")

    squad_seeds = np.random.default_rng(options.seed).integers(2**32, 2**63, len(levels)).tolist()
    others = [with_rules(level, seed=seed) for level, seed in zip(levels, squad_seeds, strict=True)]
    reports = [fairness.check(level, Work(1)) for level in others]
    fair = mean(not report.faults for report in reports)
    cued = mean(generator.cues_win(level, Budget(Work(1), math.inf)) for level in others)
    planned = [generator.recipe_for(*place).theme.brief for place in places]
    plainer = sum(level.rules.brief != brief for level, brief in zip(levels, planned, strict=True))
    paces = [level.rules.episodes_per_second for level in levels]
    lengths = [level.rules.episodes / pace for level, pace in zip(levels, paces, strict=True)]
    releases = [
        level.solved.schedule[-1][0] / pace for level, pace in zip(levels, paces, strict=True)
    ]
    windows = np.reshape([report.seconds for report in reports], (-1, WORLDS_PER_RUN))

    print(f"{len(levels)} worlds: numbers 0 to 19 of {options.runs} runs from seed {options.seed}")
    print(f"Fair on other squad seeds       {fair:.1%}")
    print(f"Won by following the cue there  {cued:.1%}")
    print_variety(levels)
    print(f"Plainer than planned            {plainer}; the reserve world {levels.count(reserve)}")
    print(f"Length                          {spread(lengths)}")
    print(f"Last release                    {spread(releases)}")
    print(f"Window, worlds 0 to 4           {spread(windows[:, :5].ravel().tolist())}")
    print(f"Window, worlds 15 to 19         {spread(windows[:, 15:].ravel().tolist())}")
    for clock, times in (("Wait on one thread", waits), ("Processor time", busy)):
        first = max(times[::WORLDS_PER_RUN])
        figures = f"median {median(times):.2f} s, slowest {max(times):.2f} s"
        print(f"{clock:<32}{figures}, slowest world 0 {first:.2f} s")


if __name__ == "__main__":
    main()
