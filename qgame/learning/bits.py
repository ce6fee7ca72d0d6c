"""The bit tricks: dice for 32 agents at once, and sets of actions as four bits.

They exist because a mispredicted branch costs more than a whole step. Indices are unsigned because
Numba tests each signed index for wrap-around.
"""

from typing import Any

import numpy as np
from numpy import uint64 as u64

from qgame.base.arrays import record
from qgame.base.jit import inlined

LANES = 32  # Agents that take turns, so that the processor overlaps their steps.
CERTAIN = 1 << 20  # Probabilities are counted in 20 bits.
STRIDE = 0x9E3779B97F4A7C15  # Of a random stream.
EVERY_ACTION = 0b1111
EXPLORES = EVERY_ACTION << 4

# The random streams of LANES agents, side by side, and what they rolled for this step. A finished
# agent's stream has a stride of 0. `epsilon` is out of CERTAIN.
_ROLLS = ("stream", "stride", "epsilon", "whim", "turn", "second_whim", "coin")
DICE = record(**dict.fromkeys(_ROLLS, ("u8", LANES)))

# _PICK[16 * set + tie-breaker] is uniform over the set's actions, since 1, 2, 3 and 4 divide 12.
_MEMBERS = [[action for action in range(4) if mask >> action & 1] or [0] for mask in range(16)]
_PICK = np.array([members[n % len(members)] for members in _MEMBERS for n in range(16)], np.uint8)
FIRST_OF = _PICK[::16]


@inlined
def draw(dice: Any, lane: Any) -> Any:
    """64 random bits (SplitMix64): 20 for exploring, 20 for slipping, 24 for picking."""
    bits = dice.stream[lane] = dice.stream[lane] + dice.stride[lane]
    bits = (bits ^ bits >> u64(30)) * u64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> u64(27)) * u64(0x94D049BB133111EB)
    return bits ^ bits >> u64(31)


@inlined
def below(count: Any, bits: Any) -> Any:
    return (bits >> u64(40)) * u64(count) >> u64(24)


@inlined
def uniform(dice: Any, lane: Any) -> Any:
    """From 0 up to 1."""
    return (draw(dice, lane) >> u64(24)) / 2.0**40


@inlined
def has(actions: Any, action: Any) -> Any:
    return actions >> u64(action) & u64(1) > 0


@inlined
def whim(epsilon: Any, bits: Any) -> Any:
    """The luck of one choice: a tie-breaker below 12, plus EXPLORES with probability ε."""
    # The top bits are set when the subtraction wraps.
    return (bits & u64(CERTAIN - 1)) - epsilon >> u64(56) & u64(EXPLORES) | below(12, bits)


@inlined
def roll(dice: Any, lanes: Any, slip: Any, twice: Any) -> None:
    """The next step's luck for a group of agents. These loops compile to vector instructions."""
    for lane in range(lanes):
        bits = draw(dice, lane)
        slips = (bits >> u64(20) & u64(CERTAIN - 1)) - slip >> u64(62)
        dice.whim[lane] = whim(dice.epsilon[lane], bits)
        dice.turn[lane] = slips & (bits >> u64(20) | u64(1))  # None, or a quarter either way.
    for lane in range(lanes if twice else u64(0)):
        bits = draw(dice, lane)
        dice.second_whim[lane], dice.coin[lane] = whim(dice.epsilon[lane], bits), bits & u64(1)


@inlined
def explores(whim: Any) -> Any:
    return whim >= EXPLORES


@inlined
def exploring_if(wanted: Any, whim: Any) -> Any:
    return whim | u64(EXPLORES) * u64(wanted)


@inlined
def greedy_if(wanted: Any, whim: Any) -> Any:
    return whim & ~(u64(EXPLORES) * u64(wanted))


@inlined
def any_move_or_one_of(actions: Any, whim: Any) -> Any:
    """A whim that explores adds every action to the set. Each member is as likely as the rest."""
    return u64(_PICK[actions << u64(4) | whim])


@inlined
def greatest(a: Any, b: Any, c: Any, d: Any) -> tuple[Any, Any]:
    """The largest of four values, and the set of those that equal it."""
    top = max(a, max(b, max(c, d)))
    return top, u64((a >= top) + 2 * (b >= top) + 4 * (c >= top) + 8 * (d >= top))
