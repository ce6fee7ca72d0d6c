"""How an agent chooses a move. Numba inlines these into the loop of `kernel`."""

import math
from typing import Any

from numpy import uint64 as u64

from qgame.base.jit import inlined
from qgame.learning.bits import (
    CERTAIN,
    EVERY_ACTION,
    any_move_or_one_of,
    explores,
    exploring_if,
    greatest,
    greedy_if,
    has,
    uniform,
)
from qgame.learning.learners import EXPLORATIONS
from qgame.learning.memory import Agent

EPSILON, SOFTMAX, UCB = map(list(EXPLORATIONS).index, ("epsilon", "softmax", "ucb"))
UNTRIED = 1e308


@inlined
def epsilon_greedy(agent: Agent, s: Any, whim: Any) -> tuple[Any, Any]:
    """A move, and whether it explored. The dice make a `whim` explore with the episode's ε."""
    spark, calm = pieces_at(agent.spots, agent.progress.now, s)
    whim = greedy_if(calm, exploring_if(spark, whim))
    return any_move_or_one_of(agent.table[s].best, whim), explores(whim)


@inlined
def softmax(agent: Agent, s: Any, a: Any) -> Any:
    """Section 2.8: the weight of a move grows exponentially with its Q-value."""
    below_best = agent.table[s].q[a] - agent.table[s].max_q
    return math.exp(below_best / agent.knobs.temperature) if below_best else 1.0


@inlined
def upper_bound(agent: Agent, s: Any, a: Any) -> Any:
    """Section 2.7, in each state apart. A move that was never tried comes first."""
    counts = agent.memory.counts[agent.number, s]
    visits = counts[0].taken + counts[1].taken + counts[2].taken + counts[3].taken
    if not counts[a].taken:
        return UNTRIED
    return agent.table[s].q[a] + agent.knobs.ucb_c * math.sqrt(math.log(visits) / counts[a].taken)


@inlined
def count_move(exploration: int | None, agent: Agent, s: Any, a: Any) -> None:
    if exploration is not None and exploration == UCB:
        agent.memory.counts[agent.number, s, a].taken += u64(1)


@inlined
def weights(agent: Agent, s: Any) -> tuple[Any, Any, Any, Any]:
    """The odds of the four moves under softmax or UCB. A pad or a spark overrules them."""
    spark, calm = pieces_at(agent.spots, agent.progress.now, s)
    if calm or spark:
        among = agent.table[s].best if calm else u64(EVERY_ACTION)
    elif agent.exploration == SOFTMAX:
        return (
            softmax(agent, s, 0),
            softmax(agent, s, 1),
            softmax(agent, s, 2),
            softmax(agent, s, 3),
        )
    else:
        up, right = upper_bound(agent, s, 0), upper_bound(agent, s, 1)
        among = greatest(up, right, upper_bound(agent, s, 2), upper_bound(agent, s, 3))[1]
    return 1.0 * has(among, 0), 1.0 * has(among, 1), 1.0 * has(among, 2), 1.0 * has(among, 3)


@inlined
def choose(exploration: int | None, agent: Agent, s: Any, whim: Any) -> tuple[Any, Any]:
    """A move, and whether it explored."""
    if exploration is None:
        return epsilon_greedy(agent, s, whim)
    if exploration == EPSILON:
        return epsilon_greedy(agent, s, whim)
    up, right, down, left = weights(agent, s)
    luck = uniform(agent.dice, agent.lane) * (up + right + down + left)
    a = u64((luck >= up) + (luck >= up + right) + (luck >= up + right + down))
    return a, not has(agent.table[s].best, a)


@inlined
def expected_q(exploration: int | None, agent: Agent, s: Any) -> Any:
    """The mean Q-value of the move that `choose` would make."""
    q, best = agent.table[s].q, agent.table[s].max_q
    if exploration is not None and exploration != EPSILON:
        up, right, down, left = weights(agent, s)
        return (up * q[0] + right * q[1] + down * q[2] + left * q[3]) / (up + right + down + left)
    return best + epsilon_at(agent, s) * ((q[0] + q[1] + q[2] + q[3]) / 4 - best)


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
