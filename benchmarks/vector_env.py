"""The vector environment against Gymnasium's own FrozenLake, taking turns in one run."""

import time
from typing import Any

import gymnasium
import numpy as np
from common import heading, row

ROUNDS, SECONDS = 5, 0.3
GRID = "qgame.gym:qgame/Grid-v0"
CASES: dict[str, tuple[str, dict[str, Any]]] = {
    "Gymnasium's FrozenLake8x8-v1": ("FrozenLake8x8-v1", {}),
    "`frozen-lake-8x8`": (GRID, {"source": "frozen-lake-8x8"}),
    "`late-gate` (doors), with slip": (GRID, {"source": "late-gate", "slip": 0.2}),
    "`crab-keep` (keys and patrols)": (GRID, {"source": "crab-keep"}),
}


def steps_a_second(envs: Any) -> float:
    """Of processor time, with random actions and with resets included."""
    actions = np.random.default_rng().integers(4, size=(1024, envs.num_envs))
    began, steps = time.process_time(), 0
    while (spent := time.process_time() - began) < SECONDS:
        for _ in range(16):
            envs.step(actions[steps % len(actions)])
            steps += 1
    return float(steps * envs.num_envs / spent)


def main() -> None:
    heading("`gymnasium.make_vec`", "", "Copies", "Steps a second", "Against FrozenLake")
    for copies in (16, 256, 1024):
        made = {name: gymnasium.make_vec(id_, copies, **how) for name, (id_, how) in CASES.items()}
        for envs in made.values():
            envs.reset(seed=0)
        rates = np.median([list(map(steps_a_second, made.values())) for _ in range(ROUNDS)], axis=0)
        for name, rate in zip(made, rates, strict=True):
            row(name, f"{copies:,}", f"{rate:,.0f}", f"{rate / rates[0]:.0f}×")


if __name__ == "__main__":
    main()
