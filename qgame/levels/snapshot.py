"""A squad at one moment of a try: all that the screen shows. It shares no memory with the squad."""

from dataclasses import dataclass

import numpy as np

from qgame.base.arrays import Bools, Floats, Ints
from qgame.learning.squad import Squad
from qgame.learning.views import Step
from qgame.levels.bests import Mark
from qgame.solving.routes import Route
from qgame.world.flow import Flow

NO_ARROW = -1


@dataclass(frozen=True)
class Opinion:
    """What most of the squad thinks, by cell: in whichever of its states they were most."""

    arrows: Ints  # NO_ARROW where few have been, or the best moves tie.
    values: Floats  # NaN where few have been.


@dataclass(frozen=True)
class Snapshot:
    episode: int  # How many have been played.
    marks: tuple[Mark, ...]  # The last is of now.
    epsilons: tuple[float, ...]  # By episode, as is `lit`.
    lit: tuple[bool, ...]
    opinion: Opinion
    routes: tuple[Route, ...]  # Those that the squad has settled on, in turn.
    flow: Flow  # For each trip, of late.
    falls_at: Floats  # By cell: for each agent, while it had lives.
    falls: float  # For each agent that has lives left, as is `earned`.
    earned: float
    paths: list[list[Step]]  # Some agents' latest episodes.
    pioneer: tuple[int, Route] | None  # When the first agent held the final best route, and that.
    echoes: dict[int, float]  # By cell, from 0 to 1: what agent 0 updated without being there.


def opinion_of(squad: Squad, alive: Bools) -> Opinion:
    world, who = squad.world, alive if alive.any() else ~alive
    q, visits = squad.q[who], squad.visits[who]
    seen = visits > 0
    seen[:, world.start] = True
    voters = seen & ((q == q.max(axis=2, keepdims=True)).sum(axis=2) == 1)
    policies = squad.policies[who]
    votes = np.array([((policies == action) & voters).sum(axis=0) for action in range(4)])
    policy, few = votes.argmax(axis=0), len(q) / 5
    cells = np.arange(world.size)
    usual = visits.sum(axis=0).reshape(-1, world.size).argmax(axis=0) * world.size + cells
    usual[world.start] = world.start
    there = seen[:, usual]
    values = (q[:, usual].max(axis=2) * there).sum(axis=0) / np.maximum(1, there.sum(axis=0))
    return Opinion(
        np.where(votes.sum(axis=0)[usual] >= few, policy[usual], NO_ARROW),
        np.where(there.sum(axis=0) >= few, values, np.nan),
    )
