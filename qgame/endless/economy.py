"""What things pay and cost. Charge is in reward: the mean of what the agents are paid."""

from itertools import pairwise

from qgame.endless.changes import TICKS_A_SECOND

AGENTS = 16
LEARNED = 12  # Agents that must use a door or a gem, or know a spare, for it to count.
STEPS_A_TICK = 40  # For each agent, so that a shorter route earns more in a second.
PACE = STEPS_A_TICK * TICKS_A_SECOND
HASTE = 10  # A lost squad takes so many times the steps, and each counts that much less.
BATTERY = 4500.0
FIRST_CHARGE = 0.75 * BATTERY
CASHED = 0.4 * BATTERY  # What a full battery turns into points.
LIGHT = 60.0  # A second.
FALL = 60  # If the whole squad fell once.
TOP_STREAK, STREAK_LOSS = 5, 2
DRAINS = ((0, 80), (40, 135), (120, 210), (240, 275), (300, 375))  # A second, at these seconds.


def drain_at(seconds: float) -> float:
    """Straight from one figure to the next, and on for ever at the last slope."""
    spans = list(pairwise(DRAINS))
    (since, low), (until, high) = next((span for span in spans if seconds < span[1][0]), spans[-1])
    return low + (high - low) * (seconds - since) / (until - since)
