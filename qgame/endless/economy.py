"""What things pay and cost. Charge is in reward: the mean of what the agents are paid."""

from qgame.endless.changes import TICKS_A_SECOND

AGENTS = 16
LEARNED = 12  # Agents that must use a door or a gem, or know a spare, for it to count.
STEPS_A_TICK = 40  # For each agent, so that a shorter route earns more in a second.
PACE = STEPS_A_TICK * TICKS_A_SECOND
HASTE = 10  # A lost squad takes so many times the steps, and each counts that much less.
DEEP_HASTE = 250  # When much of what they know is wrong.
RESPITE = 8 * TICKS_A_SECOND  # From the drain, once they have found the gem again.
BATTERY = 4500.0
FIRST_CHARGE = 0.75 * BATTERY
TOP_UP_BELOW = 0.2 * BATTERY  # From a backup.
LIGHT = 60.0  # A second.
FALL = 60  # If the whole squad fell once.
SPILL = AGENTS  # Falls at one trap, in the player's light, that make a slip.
DIG = 0.15 * BATTERY
DIG_LIFE = 20 * TICKS_A_SECOND
SHORTEST_DIG = DIG_LIFE // 2  # A turn shuts every door, so walls stop cracking so long before it.
DIGS_A_WALL = 2  # In a whole run.
