"""Where an on-policy squad has been scared off by its own random moves."""

from collections.abc import Sequence

import numpy as np

from qgame.base.arrays import Bools
from qgame.learning.exploration import REACH
from qgame.learning.settings import Settings
from qgame.learning.squad import Squad
from qgame.world.flow import Flow
from qgame.world.states import space_of
from qgame.world.tiles import Event

MOST = 0.5  # Of the robots, or of their trips.


def feared(squad: Squad, settings: Settings, alive: Bools, lanes: Sequence[Flow]) -> Bools:
    """By set of keys and cell: where most of the living shun a cell that a piece made deadly.

    A robot does if it has fallen from there, passes over a move that leads there, and values
    that move nearer to what a random move from the cell is worth than to what the best is.
    A cell that most trips still pass through, in those `lanes`, is not shunned.
    """
    world = squad.world
    states = np.zeros(world.states, bool)
    if settings.learner.on_policy and alive.any():
        outcomes, q = space_of(world, squad.episode - 1).outcomes, squad.q
        falls = outcomes["event"] == Event.FALL
        risky = np.resize(_ever_random(squad, settings), world.states) & falls.any(axis=1)
        for state in np.flatnonzero(risky).tolist():
            sources, moves = np.nonzero((outcomes["ahead"] == state) & ~falls)
            sources, moves = (each[sources != state] for each in (sources, moves))
            there, entering = q[:, state], q[:, sources, moves]
            fallen = (there[:, falls[state]] != settings.initial_q).any(axis=1)
            halfway = (there.mean(axis=1) + there.max(axis=1))[:, None] / 2
            low = entering < outcomes["reward"][sources, moves] + settings.gamma * halfway
            passed_over = (entering != settings.initial_q) & (entering < q[:, sources].max(axis=2))
            states[state] = (fallen & (low & passed_over).any(axis=1))[alive].mean() > MOST
    marked = states.reshape(world.key_sets, world.period, world.size).any(axis=1)
    cells: Bools = marked & (np.array([lane.departures for lane in lanes]) < MOST)
    return cells


def _ever_random(squad: Squad, settings: Settings) -> Bools:
    """By cell: it has a spark, or has been lit."""
    cells = np.zeros((squad.world.height, squad.world.width), bool)
    for place in settings.sparks:
        cells[place] = True
    for episode, *lit in settings.lantern:
        if lit and episode < squad.episode:
            cells[tuple(slice(max(0, at - REACH), at + REACH + 1) for at in lit)] = True
    for place in settings.calm:
        cells[place] = False
    return cells.ravel()
