"""What the game adds to each step of a player's own learner. The aim is at most 2 µs.

The learner here does nothing but count, so all of the time is the game's. It is processor time, of
this process and the learner's together, so other work on the machine hardly changes it.
"""

import os
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from common import fresh_world, heading, row

from qgame.base.cancellable import Work
from qgame.learning.scenario import Scenario
from qgame.learning.training import train
from qgame.levels.judge import attempt
from qgame.own.crew import class_in
from qgame.own.learners import LearnerClass, LearnerFile
from qgame.storage import catalog
from qgame.storage.paths import bundled

IDLE = b"""
import numpy as np

class Learner:
    def __init__(self, states, actions, random):
        self.q = np.zeros((states, actions))
        self.moves, self.count = random.integers(actions, size=1009).tolist(), 0

    def act(self, state):
        self.count += 1
        return self.moves[self.count % 1009]

    def learn(self, state, action, reward, next_state, terminated, truncated):
        pass
"""
STEPS = 2_000_000
REPEATS = 3


def processor_seconds() -> float:
    time.sleep(0.1)  # A child counts once it has ended.
    return sum(os.times()[:4])


def microseconds(scenario: Scenario, run: Callable[[Scenario], int]) -> str:
    """`run` returns its steps. The time includes starting the process."""
    assert scenario.learner
    costs = []
    for _ in range(REPEATS):
        began, steps = processor_seconds(), run(scenario)
        scenario.learner.rest()
        costs.append((processor_seconds() - began) / steps * 1e6)
    return f"{min(costs):.2f}"


def trained(agents: int) -> Callable[[Scenario], int]:
    def run(scenario: Scenario) -> int:
        length = train(scenario, 20, 8, work=Work(1)).steps / (20 * 8)
        episodes = round(STEPS / agents / length)
        return train(scenario, episodes, agents, curves=True, work=Work(1)).steps

    return run


def watched(agents: int, stride: int) -> Callable[[Scenario], int]:
    def run(scenario: Scenario) -> int:
        squad = scenario.squad(agents, log=256)
        while squad.steps < STEPS:
            squad.run(squad.episode + stride)
        return squad.steps

    return run


def main() -> None:
    lake, usual = catalog.built_in("frozen-lake-8x8"), catalog.built_in(catalog.DEFAULT_WORLD)
    cases = {
        "`train`, 1 agent": (usual, trained(1)),
        "`train`, 100 agents": (usual, trained(100)),
        "`train`, 100 agents, with slip": (lake, trained(100)),
        "`train`, 1 agent, 128 × 128": (fresh_world(128), trained(1)),
        "the sandbox's turbo": (usual, watched(1, 1000)),
        "a level's squad, an episode at a time": (usual, watched(100, 1)),
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "idle.py"
        path.write_bytes(IDLE)
        learners = (LearnerFile.read(str(path)), LearnerClass(class_in(str(path), IDLE)))
        heading("µs that the game adds to a step of your own learner", "Run", "File", "Class")
        for title, (scenario, run) in cases.items():
            row(title, *(microseconds(replace(scenario, learner=one), run) for one in learners))

    heading("The starter file, on one core", "Level", "Seconds to judge 100 agents")
    starter = LearnerFile.read(str(bundled("assets") / "starter_learner.py"))
    for name in catalog.levels()[0], catalog.levels()[3]:
        level, began = replace(catalog.built_in(name), learner=starter), processor_seconds()
        attempt(level, level.settings, work=Work(1))
        starter.rest()
        row(name, f"{processor_seconds() - began:.1f}")


if __name__ == "__main__":
    main()
