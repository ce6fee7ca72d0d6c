"""How an agent chooses a move. Numba inlines these into the loop of `kernel`."""

from typing import Any

from numpy import uint64 as u64

from qgame.base.jit import inlined
from qgame.learning.bits import CERTAIN, any_move_or_one_of, explores, exploring_if, greedy_if
from qgame.learning.memory import Agent


@inlined
def epsilon_greedy(agent: Agent, s: Any, whim: Any) -> tuple[Any, Any]:
    """A move, and whether it explored. The dice make a `whim` explore with the episode's ε."""
    spark, calm = pieces_at(agent.spots, agent.progress.now, s)
    whim = greedy_if(calm, exploring_if(spark, whim))
    return any_move_or_one_of(agent.table[s].best, whim), explores(whim)


@inlined
def epsilon_at(agent: Agent, s: Any) -> Any:
    spark, calm = pieces_at(agent.spots, agent.progress.now, s)
    return 0.0 if calm else 1.0 if spark else agent.progress.now.epsilon / CERTAIN


@inlined
def pieces_at(spots: Any, episode: Any, s: Any) -> tuple[Any, Any]:
    """Whether the state has a spark or is in the lantern's light, and whether it has a calm pad."""
    if spots is None:
        return False, False
    spot = spots[s]
    down, across = u64(spot.row - episode.lit_top), u64(spot.column - episode.lit_left)
    return spot.spark | (down < episode.lit_side) & (across < episode.lit_side), spot.calm
