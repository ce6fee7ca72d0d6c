"""Three compiled ways to solve V = r + γPV for a policy. `evaluation` chooses among them.

`chances[n]` is how often a move is turned by n quarters. Each fills in `values[policy, state]` for
the states that the policy reaches from `sources`.
"""

from typing import Any

import numpy as np

from qgame.base.arrays import Bools, Floats, Ints
from qgame.base.jit import compiled, inlined
from qgame.solving.bellman import NOWHERE

# At γ = 1 each step leaks this much, so that a loop with no exit is worth a huge number, or zero
# if it pays nothing, where it would have divided by zero.
LEAK = 1e-100
ENDLESS = 1e50
SETTLED = 1e-14
ON_PATH, DONE = 1, 2


@compiled
def follow(
    to: Ints, pays: Floats, gamma: float, sources: Ints, policies: Ints, scratch: Ints,
    values: Floats,
) -> None:  # fmt: skip
    """With no slip, a policy is a path that ends or goes round one loop."""
    leak, mark, path = max(1 - gamma, LEAK), scratch[0], scratch[1]
    for which in range(len(policies)):
        policy, value = policies[which], values[which]
        for state in range(len(to)):
            mark[state] = 0
        for state in sources:
            count = 0
            while state != NOWHERE and not mark[state]:
                mark[state], path[count], count = ON_PATH, state, count + 1
                state = to[state, policy[state]]
            ahead = 0.0 if state == NOWHERE else value[state]
            if state != NOWHERE and mark[state] == ON_PATH:
                pay = out = 0.0
                for n in range(count - 1, -1, -1):
                    pay, out = pays[path[n], policy[path[n]]] + gamma * pay, leak + gamma * out
                    if path[n] == state:
                        break
                ahead = pay / out
            for n in range(count - 1, -1, -1):
                ahead = value[path[n]] = pays[path[n], policy[path[n]]] + gamma * ahead
                mark[path[n]] = DONE


@inlined
def reach(to: Ints, chances: Floats, sources: Ints, policy: Ints, number: Ints, found: Ints) -> int:
    """List in `found` the states that the policy reaches. The rest get the `number` NOWHERE."""
    for state in range(len(to)):
        number[state] = NOWHERE
    done = count = 0
    for state in sources:
        number[state], found[count], count = 0, state, count + 1
    while done < count:
        for turn in range(4):
            after = to[found[done], (policy[found[done]] + turn) % 4]
            if chances[turn] > 0 and after != NOWHERE and number[after] == NOWHERE:
                number[after], found[count], count = 0, after, count + 1
        done += 1
    return count


@inlined
def add_times(row: Floats, factor: float, other: Floats, first: Any, end: Any) -> None:
    for n in range(np.uint64(first), np.uint64(end)):
        row[n] += factor * other[n]


@inlined
def normalise(row: Floats, first: Any, pay: Any) -> None:
    pivot = 0.0
    for n in range(np.uint64(first), np.uint64(pay)):
        pivot += row[n]
    for n in range(np.uint64(first), np.uint64(pay + 1)):
        row[n] /= pivot


@compiled
def eliminate(
    to: Ints, pays: Floats, gamma: float, sources: Ints, policies: Ints, scratch: Ints,
    values: Floats, chances: Floats, order: Ints, is_hub: Bools, room: Floats,
) -> None:  # fmt: skip
    """Gaussian elimination. In this `order` the matrix is banded, but for the columns of the hubs.

    Each pivot is found as the sum of all that flows out of a state (Grassmann, Taksar and Heyman).
    Nothing is subtracted, so it is exact at any γ.
    """
    leak = max(1 - gamma, LEAK)
    number, states, column, hub_rows = scratch[0], scratch[1], scratch[2], scratch[3]
    for which in range(len(policies)):
        policy, value = policies[which], values[which]
        reach(to, chances, sources, policy, number, states)
        count = hubs = band = 0
        for state in order:
            if number[state] != NOWHERE:
                if is_hub[state]:
                    column[state], hub_rows[hubs], hubs = hubs, count, hubs + 1
                number[state], states[count], count = count, state, count + 1
        for i in range(count):
            for turn in range(4):
                after = to[states[i], (policy[states[i]] + turn) % 4]
                if chances[turn] > 0 and after != NOWHERE and not is_hub[after]:
                    band = max(band, abs(number[after] - i))

        # A row holds the flow to states i − band … i + band, then to each hub, out, and the pay.
        home = 2 * band + 1
        out, pay, stride = home + hubs, home + hubs + 1, home + hubs + 2
        for n in range(count * stride):
            room[n] = 0.0
        for i in range(count):
            row = room[i * stride :]
            for turn in range(4):
                chance, direction = chances[turn], (policy[states[i]] + turn) % 4
                after = to[states[i], direction]
                if chance > 0:
                    row[pay] += chance * pays[states[i], direction]
                    row[out] += chance * (1.0 if after == NOWHERE else leak)
                    if after != NOWHERE:
                        place = home + column[after] if is_hub[after] else number[after] - i + band
                        row[place] += chance * gamma

        for i in range(count):
            row = room[i * stride :]
            normalise(row, band + 1, pay)
            for gap in range(1, min(band, count - 1 - i) + 1):
                later = room[(i + gap) * stride :]
                flow = later[band - gap]
                if flow != 0:
                    add_times(later[band - gap + 1 :], flow, row[band + 1 :], 0, band)
                    add_times(later, flow, row, home, stride)
        for i in range(count - 1, -1, -1):
            row = room[i * stride :]
            for gap in range(1, min(band, count - 1 - i) + 1):
                if row[band + gap] != 0:
                    add_times(row, row[band + gap], room[(i + gap) * stride :], home, stride)

        # Every state is now in terms of the hubs, and they are solved among themselves.
        for hub in range(hubs):
            row = room[hub_rows[hub] * stride :]
            row[home + hub] = 0.0
            normalise(row, home, pay)
            for other in range(hubs):
                later = room[hub_rows[other] * stride :]
                flow, later[home + hub] = later[home + hub], 0.0
                if flow != 0:
                    add_times(later, flow, row, home, stride)
        for i in range(count):
            total = room[i * stride + pay]
            for hub in range(hubs):
                total += room[i * stride + home + hub] * room[hub_rows[hub] * stride + pay]
            value[states[i]] = total


@compiled
def sum_series(
    to: Ints, pays: Floats, gamma: float, sources: Ints, policies: Ints, scratch: Ints,
    values: Floats, chances: Floats, most_updates: int, terms: Floats,
) -> None:  # fmt: skip
    """Add up r + γPr + (γP)²r + … until nothing changes in the 14th digit.

    Beside each term goes the chance of leaving in that term, and of being still there. What is
    still there will go on earning in the same proportion, which gives the rest of the series.
    """
    leak = max(1 - gamma, LEAK)
    number, found, order = scratch[0], scratch[1], scratch[2]
    for which in range(len(policies)):
        policy, value = policies[which], values[which]
        count, placed = reach(to, chances, sources, policy, number, found), 0
        # Each state goes after the one that it means to move to, so that news travels far.
        for n in range(count):
            state, first = found[n], placed
            while state != NOWHERE and number[state] == 0:
                number[state], order[placed], placed = 1, state, placed + 1
                terms[state, 0], terms[state, 1], terms[state, 2], terms[state, 3] = 0, 0, 1, 0
                state = to[state, policy[state]]
            for m in range((placed - first) // 2):
                order[first + m], order[placed - 1 - m] = order[placed - 1 - m], order[first + m]
        for sweep in range(most_updates // count):
            settled = sweep > 0
            for n in range(count):
                state, pay, out, stays = order[n], 0.0, 0.0, 0.0
                for turn in range(4):
                    chance, direction = chances[turn], (policy[state] + turn) & 3
                    if chance > 0:
                        after = to[state, direction]
                        if sweep == 0:
                            pay += chance * pays[state, direction]
                            out += chance * (1.0 if after == NOWHERE else leak)
                        if after != NOWHERE:
                            pay += chance * gamma * terms[after, 0]
                            out += chance * gamma * terms[after, 1]
                            stays += chance * gamma * terms[after, 2]
                total, wait = terms[state, 3] + pay, stays / out if out > 0 else 0.0
                waited = terms[state, 2] / terms[state, 1] if terms[state, 1] > 0 else 0.0
                terms[state, 0], terms[state, 1] = pay, out
                terms[state, 2], terms[state, 3] = stays, total
                # The proportion holds only once what stays and what leaves shrink alike.
                rest = wait * pay
                noise = SETTLED * (abs(total) + abs(rest))
                steady = abs(rest) <= noise or abs(wait - waited) <= 100 * SETTLED * wait
                still = steady and abs(total + rest - value[state]) <= noise
                settled &= still or min(abs(rest), abs(value[state])) > ENDLESS
                value[state] = total + rest
            if settled:
                break
