"""The compiled parts of the exact solver: Bellman sweeps, and one linear solve."""

from typing import Any

import numpy as np

from qgame.base.jit import compiled, inlined
from qgame.world.moves import Bools, Floats, Ints

# At γ = 1 each step leaks this much, so that a loop with no exit is worth a huge number, or zero
# if it pays nothing, where it would have divided by zero.
LEAK = 1e-100
ENDLESS = 1e50
NOISE = 1e-12  # Relative differences this small are rounding.
NOWHERE = -1  # The successor of a move that ends the episode.
QUARTER_TURNS = (0, 1, 3)


@inlined
def odds(turn: int, slip: float) -> float:
    return 1 - slip if turn == 0 else slip / 2


@inlined
def worth(to: Ints, pays: Floats, cell: Any, direction: int, values: Floats, gamma: float) -> Any:
    after = to[cell, direction]
    return pays[cell, direction] + (gamma * values[after] if after != NOWHERE else 0.0)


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
    """Value iteration in place, through each order of cells in turn. True if the policy changed."""
    changed = False
    for sweep in range(sweeps):
        moved = False
        for cell in orders[sweep % len(orders)]:
            up = worth(to, pays, cell, 0, values, gamma)
            right = worth(to, pays, cell, 1, values, gamma)
            down = worth(to, pays, cell, 2, values, gamma)
            left = worth(to, pays, cell, 3, values, gamma)
            sideways, upright = slip / 2 * (left + right), slip / 2 * (up + down)
            go = 1 - slip
            q = (
                go * up + sideways,
                go * right + upright,
                go * down + sideways,
                go * left + upright,
            )
            best = max(max(q[0], q[1]), max(q[2], q[3]))
            noise = NOISE * (abs(best) + abs(pays[cell, policy[cell]]))
            if best - q[policy[cell]] > noise:
                policy[cell] = (
                    0 if q[0] == best else 1 if q[1] == best else 2 if q[2] == best else 3
                )
                changed = True
            moved |= abs(best - values[cell]) > noise
            values[cell] = best
        if not moved:
            break
    return changed


@compiled
def evaluate(
    to: Ints,
    pays: Floats,
    slip: float,
    gamma: float,
    start: int,
    everywhere: Bools,
    policies: Ints,
    number: Ints,
    cells: Ints,
    room: Floats,
    values: Floats,
) -> None:
    """Solve V = r + γPV for each policy, on the cells it reaches from `start` or `everywhere`.

    A grid makes the matrix banded, except for cliffs that lead back to the start, so the start is
    kept as a column apart. Gaussian elimination then finds each pivot as the sum of all that flows
    out of a cell (Grassmann, Taksar and Heyman). Nothing is subtracted, so it is exact at any γ.
    """
    leak = max(1 - gamma, LEAK)
    for which in range(len(policies)):
        policy, value = policies[which], values[which]

        # Number the cells that the policy reaches, in the order of the grid.
        count = 0
        for cell in range(len(to)):
            number[cell] = NOWHERE
            if cell == start or everywhere[cell]:
                number[cell], cells[count], count = 0, cell, count + 1
        done = 0
        while done < count:
            for turn in QUARTER_TURNS:
                after = to[cells[done], (policy[cells[done]] + turn) % 4]
                if odds(turn, slip) > 0 and after != NOWHERE and number[after] == NOWHERE:
                    number[after], cells[count], count = 0, after, count + 1
            done += 1
        count = 0
        for cell in range(len(to)):
            if number[cell] != NOWHERE:
                number[cell], cells[count], count = count, cell, count + 1
        band = 0
        for i in range(count):
            for turn in QUARTER_TURNS:
                after = to[cells[i], (policy[cells[i]] + turn) % 4]
                if odds(turn, slip) > 0 and after != NOWHERE and after != start:
                    band = max(band, abs(number[after] - i))

        # A row holds the flow to cells i − band … i + band, then to the start, out, and the pay.
        stride, home, out, pay = 2 * band + 4, 2 * band + 1, 2 * band + 2, 2 * band + 3
        for n in range(count * stride):
            room[n] = 0.0
        for i in range(count):
            row = room[i * stride :]
            for turn in QUARTER_TURNS:
                chance, direction = odds(turn, slip), (policy[cells[i]] + turn) % 4
                after = to[cells[i], direction]
                if chance > 0:
                    row[pay] += chance * pays[cells[i], direction]
                    row[out] += chance * (1.0 if after == NOWHERE else leak)
                    if after != NOWHERE:
                        row[home if after == start else number[after] - i + band] += chance * gamma

        for i in range(count):
            row = room[i * stride :]
            pivot = 0.0
            for n in range(np.uint64(band + 1), np.uint64(pay)):
                pivot += row[n]
            for n in range(np.uint64(band + 1), np.uint64(stride)):
                row[n] /= pivot
            ahead = row[band + 1 : home]
            for gap in range(1, min(band, count - 1 - i) + 1):
                later = room[(i + gap) * stride :]
                flow = later[band - gap]
                if flow != 0:
                    overlap = later[band - gap + 1 :]
                    for n in range(np.uint64(band)):
                        overlap[n] += flow * ahead[n]
                    for n in range(np.uint64(home), np.uint64(stride)):
                        later[n] += flow * row[n]

        for i in range(count - 1, -1, -1):
            row = room[i * stride :]
            for gap in range(1, min(band, count - 1 - i) + 1):
                flow, later = row[band + gap], room[(i + gap) * stride :]
                row[home] += flow * later[home]
                row[out] += flow * later[out]
                row[pay] += flow * later[pay]
        first = room[number[start] * stride :]
        at_start = first[pay] / first[out]
        for i in range(count):
            value[cells[i]] = room[i * stride + pay] + room[i * stride + home] * at_start
