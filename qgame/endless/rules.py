"""The figures by which a run is played. A saved run keeps those that it began with."""

import math
import sys
from dataclasses import dataclass
from itertools import pairwise

from qgame.endless import waves
from qgame.endless.changes import TICKS_A_SECOND, WAVE
from qgame.endless.economy import BATTERY
from qgame.endless.maze import Winding
from qgame.endless.upgrades import Deck, Upgrade
from qgame.endless.waves import Perk, Wave


@dataclass(frozen=True)
class Rules:
    name: str  # Under which its scores and its run are stored.
    revision: int  # For a correction that is too small for a table of its own.
    winding: Winding
    first_waves: tuple[Wave, ...]
    later_waves: tuple[Wave, ...]  # Round after round.
    chooses_waves: bool  # The player says in what order each round comes.
    deck: Deck
    recharge: float  # What that card gives, as are the next two.
    pads: int
    propped: int  # Ticks more, for a dug door.
    drains: tuple[tuple[int, int], ...]  # At these seconds, so much a second.
    cashed: float  # The charge that a full battery turns into points.
    backs_up: bool  # That charge is also kept, for when the battery is low.
    top_streak: int
    find_gain: int  # To the streak, as are the losses.
    lucky_finds: bool  # A decoy is a find too, if the river has moved so that it pays more.
    cut_loss: int
    counts_pips: bool  # A cut then costs only the share of its spare's pips that are empty.
    slip_loss: int  # For lit bait, or a trap in the light.
    fair_time: int  # Ticks for which a spare must have been beside the river, for a cut to count.
    forgives_walled_in: bool  # Time in which a wall bars the way to a spare is not part of that.
    any_way_in: bool  # A spare gem is known by any of its sides, and not only the one dealt.
    sparks_return: int  # Ticks after they are laid.
    spark_reach: int  # Cells, by which they follow the river if it has moved.
    sure_sparks: bool  # They wait for what they lead to, and enter a door from upstream.
    spare_life: int  # Ticks for which a spare gem outlasts the one that it replaces.
    gate_rest: int  # Ticks for which a spare way round is the last choice for a gate.
    nearest_gem: int  # Steps with every door shut. Else each would come nearer than the last.
    poor_share: float  # Of a rich gem. A river that has less is soon offered one.
    digs: bool
    digs_anywhere: bool  # Else only walls that have the river on both sides.
    shallow_search: int  # Ticks, before it turns deep.
    turn_every: int  # Waves, after which the start and the home gem change sides. 0 is never.

    def next_turn(self, tick: int) -> int:
        """On or after this tick. It is the first tick of a wave."""
        period = self.turn_every * WAVE
        return max(1, math.ceil((tick - 1) / period)) * period + 1 if period else sys.maxsize

    def drain_at(self, tick: int) -> float:
        """Straight from one figure to the next, and on for ever at the last slope."""
        spans, seconds = list(pairwise(self.drains)), tick / TICKS_A_SECOND
        (since, low), (until, high) = next((s for s in spans if seconds < s[1][0]), spans[-1])
        return low + (high - low) * (seconds - since) / (until - since)


RULES = Rules(
    name="backups",
    revision=1,
    winding=Winding(
        doors=8, saving=range(8, 25), most_saved=24, columns=13, clearance=14, both_ways=True
    ),
    first_waves=(waves.FIRST_WAVE, waves.CRACKS),
    later_waves=(
        waves.FOOLS_GOLD._replace(perk=Perk(drain=0.75)),
        waves.GATES._replace(perk=Perk(spares=2)),
        waves.GEM_RUSH,
        waves.TRAPS._replace(perk=Perk(points=2)),
        waves.OPEN_DOORS._replace(perk=Perk(finds=2)),
    ),
    chooses_waves=True,
    deck={
        Upgrade.SPARK: 2,
        Upgrade.PAD: 1,
        Upgrade.WIDE: 1,
        Upgrade.TRACES: 1,
        Upgrade.REPLAY: math.inf,
        Upgrade.ALPHA: 2,
        Upgrade.RECHARGE: math.inf,
        Upgrade.PROPS: math.inf,
        Upgrade.CRACKS: math.inf,
    },
    recharge=0.5 * BATTERY,
    pads=3,
    propped=4 * TICKS_A_SECOND,
    drains=((0, 80), (40, 135), (100, 220), (160, 330), (240, 470), (400, 690)),
    cashed=0.3 * BATTERY,
    backs_up=True,
    top_streak=sys.maxsize,
    find_gain=1,
    lucky_finds=True,
    cut_loss=5,
    counts_pips=True,
    slip_loss=3,
    fair_time=3 * TICKS_A_SECOND,
    forgives_walled_in=True,
    any_way_in=True,
    sparks_return=15 * TICKS_A_SECOND,
    spark_reach=7,
    sure_sparks=True,
    spare_life=17 * TICKS_A_SECOND,
    gate_rest=30 * TICKS_A_SECOND,
    nearest_gem=44,
    poor_share=0.9,
    digs=True,
    digs_anywhere=True,
    shallow_search=3 * TICKS_A_SECOND // 2,
    turn_every=3,
)
