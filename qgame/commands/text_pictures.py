"""A policy and a map of success, drawn in characters."""

import math

from qgame.base.arrays import Ints
from qgame.learning.curves import Chart, chart_for
from qgame.learning.settings import KNOBS
from qgame.learning.sweep import Sweep
from qgame.solving.routes import follow
from qgame.solving.solver import Problem
from qgame.text.basics import plain
from qgame.text.sweeps import TITLES
from qgame.text.tiles import keys_words
from qgame.world.tiles import ARROWS
from qgame.world.world import State

SHADES = " ░▒▓█"
LEAST_MAP_WIDTH = 24  # Room for the figures at both ends of the axis.


def arrow_maps(problem: Problem, policy: Ints) -> str:
    """One for each set of keys that the greedy route holds on its way, at tick 0."""
    world, maps = problem.world, []
    route = follow(problem.space, policy)
    for keys in dict.fromkeys(world.decode(state).keys for state in route.states):
        layer = world.layer(world.encode(State(0, keys)))
        cells = zip(policy[layer], problem.stands[layer], world.letters, strict=True)
        marks = [
            ("S" if letter == "S" else " ") + (ARROWS[action] if stands else letter)
            for action, stands, letter in cells
        ]
        rows = [
            " ".join(marks[first : first + world.width])
            for first in range(0, world.size, world.width)
        ]
        maps.append("\n".join([plain(f"Holding {keys_words(world, keys)}:")] * bool(keys) + rows))
    return "\n\n".join(maps)


def shaded_map(result: Sweep) -> str:
    x, y = KNOBS[result.x], KNOBS[result.y]
    wide = max(2, math.ceil(LEAST_MAP_WIDTH / len(result.xs)))
    lines = [f"Share of {result.agents} agents optimal after {result.episodes} episodes", y.label]
    for value, row in reversed(list(zip(result.ys, result.figures[0], strict=True))):
        shades = (SHADES[min(len(SHADES) - 1, math.floor(share * len(SHADES)))] for share in row)
        lines.append(f"{y.text(value):>10} │" + "".join(shade * wide for shade in shades) + "│")
    low, high = x.text(result.xs[0]), x.text(result.xs[-1])
    ends = low + high.rjust(wide * len(result.xs) - len(low))
    key = "  ".join(f"{shade * 2} {20 * n}–{20 * n + 20} %" for n, shade in enumerate(SHADES))
    return "\n".join([*lines, f"{'':12}{ends}  {x.label}", "", key])


def map_tables(result: Sweep) -> str:
    """Success in figures, and return or steps, whichever tells more in this world."""
    second = "return" if chart_for(result.scenario.world) == Chart.RETURN else "steps"
    blocks = [f"{result.agents} agents a point, {result.episodes} episodes"]
    for measure, pattern in (("success", "{:.0%}"), (second, "{:.4g}")):
        rows = [[f"{result.y} \\ {result.x}", *map(str, result.xs)]]
        for value, figures in zip(result.ys, result[measure], strict=True):
            rows.append([str(value), *map(pattern.format, figures)])
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ("  ".join(map(str.rjust, row, widths)) for row in rows)
        blocks.append("\n".join([TITLES[measure], *lines]))
    return "\n\n".join(blocks)
