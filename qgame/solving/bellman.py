"""Bellman sweeps, compiled: value iteration, for ever or over a number of steps."""

from typing import Any

from qgame.base.arrays import Floats, Ints
from qgame.base.jit import compiled, inlined

NOISE = 1e-12  # Relative differences this small are rounding.
NOWHERE = -1  # The successor of a move that ends the episode.


@inlined
def worth(to: Ints, pays: Floats, state: Any, direction: int, values: Floats, gamma: float) -> Any:
    after = to[state, direction]
    return pays[state, direction] + (gamma * values[after] if after != NOWHERE else 0.0)


@inlined
def q_values(to: Ints, pays: Floats, state: Any, slip: float, values: Floats, gamma: float) -> Any:
    up = worth(to, pays, state, 0, values, gamma)
    right = worth(to, pays, state, 1, values, gamma)
    down = worth(to, pays, state, 2, values, gamma)
    left = worth(to, pays, state, 3, values, gamma)
    go, sideways, upright = 1 - slip, slip / 2 * (left + right), slip / 2 * (up + down)
    return go * up + sideways, go * right + upright, go * down + sideways, go * left + upright


@compiled
def improve(
    to: Ints,
    pays: Floats,
    slip: float,
    gamma: float,
    orders: Ints,
    sweeps: int,
    values: Floats,
    policy: Ints,
) -> bool:
    """Value iteration in place, in each order of states in turn. True if the policy changed."""
    changed = False
    for sweep in range(sweeps):
        moved = False
        for state in orders[sweep % len(orders)]:
            q = q_values(to, pays, state, slip, values, gamma)
            best = max(max(q[0], q[1]), max(q[2], q[3]))
            noise = NOISE * (abs(best) + abs(pays[state, policy[state]]))
            if best - q[policy[state]] > noise:
                policy[state] = (
                    0 if q[0] == best else 1 if q[1] == best else 2 if q[2] == best else 3
                )
                changed = True
            moved |= abs(best - values[state]) > noise
            values[state] = best
        if not moved:
            break
    return changed


@compiled
def look_further(
    to: Ints, pays: Floats, slip: float, states: Ints, steps: int, values: Floats, spare: Floats
) -> None:
    """From the best plain sums within some number of steps, to those within `steps` more."""
    for _ in range(steps):
        for state in states:
            q = q_values(to, pays, state, slip, values, 1.0)
            spare[state] = max(max(q[0], q[1]), max(q[2], q[3]))
        for state in states:
            values[state] = spare[state]
