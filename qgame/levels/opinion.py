"""What a squad believes: the move that most prefer in each state, and what each is worth."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from qgame.base.arrays import Bools, Floats, Ints
from qgame.learning.squad import Squad

NO_ARROW = -1
FEW = 0.2  # Of the robots.


@dataclass(frozen=True)
class Opinion:
    """Each array is by state, of those that were asked about."""

    arrows: Ints  # NO_ARROW where few have been, or the best moves tie.
    values: Floats  # NaN where few have been.
    moves: Floats  # And by move: the mean Q-value of those that agree, so the arrow's is highest.
    untried: Bools  # And by move: most of those have yet to try it, so it shows their value.
    tried: Bools  # And by move: most of those have. Where steps are free, neither may be known.
    visits: Ints


def votes(policies: Ints, voters: Bools | bool = True) -> Ints:
    """By action and state, how many of the voters prefer that move."""
    return np.array([((policies == action) & voters).sum(axis=0) for action in range(4)])


class Rows(NamedTuple):
    """A copy of some rows of every agent's table. Each array is by agent and state."""

    q: Floats
    visits: Ints  # Starting an episode counts.
    best: Ints

    @staticmethod
    def of(squad: Squad, states: Ints) -> "Rows":
        visits = squad.visits[:, states].astype(np.int64)
        visits[:, states == squad.world.start] += squad.episode
        return Rows(squad.q[:, states], visits, squad.policies[:, states])


def opinion_at(squad: Squad, who: Bools, states: Ints) -> Opinion:
    return opinion_from(Rows.of(squad, states), who, squad)


def opinion_from(rows: Rows, who: Bools, squad: Squad) -> Opinion:
    """The rows may be from earlier in the squad's run."""
    world, q, visits, best = squad.world, rows.q[who], rows.visits[who], rows.best[who]
    seen, highest = visits > 0, np.maximum.reduce([*q.T]).T
    decided = seen & (np.sum([move == highest for move in np.moveaxis(q, 2, 0)], axis=0) == 1)
    cast = votes(best, decided)
    arrows = np.where(cast.sum(axis=0) >= FEW * len(q), cast.argmax(axis=0), NO_ARROW)
    agreeing = np.where(arrows == NO_ARROW, seen, decided & (best == arrows))
    weights = agreeing / np.maximum(1, agreeing.sum(axis=0))
    mean = (highest * seen).sum(axis=0) / np.maximum(1, seen.sum(axis=0))
    changed = np.einsum("rs,rsm->sm", weights, q != squad.settings.initial_q)
    # Where steps are free, a move that has been tried can keep its first value.
    untried = (changed < 0.5) & (seen.sum(axis=0) > 0)[:, None] & bool(world.step_reward)
    moves = np.einsum("rs,rsm->sm", weights, q)
    usual = np.where(untried, squad.settings.initial_q, moves)
    keeps_order = usual.argmax(axis=1) == moves.argmax(axis=1)
    return Opinion(
        arrows,
        np.where(seen.sum(axis=0) >= FEW * len(q), mean, np.nan),
        np.where(keeps_order[:, None], usual, moves),
        untried,
        changed >= 0.5,
        visits.sum(axis=0),
    )


def opinions_of(squad: Squad, alive: Bools) -> tuple[Opinion, ...]:
    """By set of keys, and then by cell, at their usual tick there.

    It is that of the living, unless most are out.
    """
    world, who = squad.world, alive if alive.mean() >= 0.5 else ~alive
    visits = squad.visits[who].sum(axis=0, dtype=np.int64)
    visits[world.start] += squad.episode * who.sum()
    by_tick, cells = visits.reshape(world.key_sets, world.period, world.size), np.arange(world.size)
    return tuple(
        opinion_at(squad, who, (keys * world.period + ticks.argmax(axis=0)) * world.size + cells)
        for keys, ticks in enumerate(by_tick)
    )
