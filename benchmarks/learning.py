"""Steps a second on frozen-lake-8x8, beside tuned JAX. Needs `jax`: uv run --with jax …

qgame's figure is for the whole `qgame train` process, start-up included. JAX's leaves out its
start-up and compiling. The two take turns, and each keeps its best.
"""

import json
import sys
import time
from pathlib import Path

from common import QGAME, best_seconds, heading, output_of, row

import qgame
from qgame.learning.learners import ALGORITHMS

PEER = Path(__file__).parent / "peers" / "jax_peer.py"
LAKE = "frozen-lake-8x8"
ROUNDS = 5  # On several cores, JAX is three times as fast in some runs as in others.
STEPS = 1.5e9
STEPS_AN_EPISODE = 50


def ours(agents: int, one_core: bool) -> float:
    episodes = round(STEPS / STEPS_AN_EPISODE / agents)
    command = [*QGAME, "train", LAKE, "--agents", agents, "--episodes", episodes, "--json"]
    began = time.perf_counter()
    steps = json.loads(output_of(command, one_core))["steps"]
    return float(steps) / (time.perf_counter() - began)


def main() -> None:
    heading("Learning, in million steps a second", "", "qgame", "JAX", "Ratio")
    cases = (
        ("One agent", 1, False),
        ("1,024, every core", 1024, False),
        ("1,024, one core", 1024, True),
    )
    for name, agents, one_core in cases:
        turns = [
            (ours(agents, one_core), float(output_of([sys.executable, PEER, agents], one_core)))
            for _ in range(ROUNDS)
        ]
        mine, peer = map(max, zip(*turns, strict=True))
        row(name, f"{mine / 1e6:.0f}", f"{peer / 1e6:.0f}", f"{mine / peer:.2f}×")

    heading("Each learner on one thread, in million steps a second", "", "One agent", "64 agents")
    for algorithm, name in ALGORITHMS.items():
        rates = []
        for agents in (1, 64):

            def train(algorithm: str = algorithm, agents: int = agents) -> int:
                episodes = 640_000 // agents
                return qgame.train(
                    LAKE, episodes=episodes, agents=agents, threads=1, algorithm=algorithm
                ).steps

            rates.append(f"{train() / best_seconds(train) / 1e6:.0f}")
        row(name, *rates)


if __name__ == "__main__":
    main()
