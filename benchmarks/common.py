"""What the benchmarks share."""

import os
import secrets
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from qgame.learning.scenario import Scenario
from qgame.world import editing, random_worlds
from qgame.world.world import World

QGAME = [str(Path(sys.executable).with_name("qgame"))]
EXECUTABLE = Path(__file__).parents[1] / "dist" / "qgame" / "qgame"
SIDES = (10, 32, 128)


def fresh_world(side: int, slip: float = 0.0) -> Scenario:
    """A random world that nothing was tuned to."""
    blank = editing.resize(World(("SG",)), side, side)
    world = random_worlds.random_world(blank, secrets.randbits(32))
    return Scenario(replace(world, slip=slip), name=f"{side} × {side}")


def best_seconds(task: Callable[[], object], repeats: int = 3) -> float:
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        task()
        times.append(time.perf_counter() - began)
    return min(times)


def resident_megabytes() -> float:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def output_of(command: Sequence[object], one_core: bool = False) -> str:
    def pin() -> None:
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

    words = [str(word) for word in command]
    done = subprocess.run(
        words, capture_output=True, text=True, preexec_fn=pin if one_core else None
    )
    if done.returncode > 1:  # `check` and `make` answer "unfair" with 1.
        raise RuntimeError(f"{words}: {done.stderr}")
    return done.stdout


def heading(title: str, *columns: str) -> None:
    print(f"\n## {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
