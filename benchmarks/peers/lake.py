"""The workload that every peer runs: `assets/worlds/frozen-lake-8x8.toml` as flat tables."""

import time
import tomllib
from collections.abc import Callable
from pathlib import Path

ALPHA, GAMMA, EPSILON, MAX_STEPS = 0.5, 0.95, 0.1, 200
_FILE = Path(__file__).parents[2] / "assets" / "worlds" / "frozen-lake-8x8.toml"
ROWS = tomllib.loads(_FILE.read_text(encoding="utf-8"))["map"].split()
_CELLS = "".join(ROWS)


def _move(cell: int, direction: int) -> int:
    dr, dc = [(-1, 0), (0, 1), (1, 0), (0, -1)][direction % 4]
    return min(max(cell // 8 + dr, 0), 7) * 8 + min(max(cell % 8 + dc, 0), 7)


# Indexed by cell * 12 + action * 3 + outcome; the three outcomes are equally likely.
NEXT = [_move(s, a + turn) for s in range(64) for a in range(4) for turn in (-1, 0, 1)]
REWARD = [float(_CELLS[n] == "G") for n in NEXT]
ENDS = [_CELLS[n] in "GH" for n in NEXT]


def steps_per_second(run: Callable[[int], int]) -> float:
    """Best of three calls of `run(seed)`, which returns the steps it took."""
    rates = []
    for seed in range(3):
        began = time.perf_counter()
        steps = run(seed)
        rates.append(steps / (time.perf_counter() - began))
    return max(rates)
