"""The figures of earlier versions, by which a run that they saved replays and goes on."""

import sys

from qgame.endless import waves
from qgame.endless.changes import TICKS_A_SECOND
from qgame.endless.economy import BATTERY
from qgame.endless.maze import SIZE, Winding
from qgame.endless.rules import Rules
from qgame.endless.waves import BAIT, DOOR, DUD, FAR_GEM, FIRST_WAVE, GATE, GEM, Theme, Wave

_TRAPS = waves.TRAPS._replace(beats=(
    (GATE,), (DUD,), (GEM,), (FAR_GEM, DUD), (DOOR,), (GEM,), (DUD, BAIT), (DUD,), (GEM,), (DUD,),
))  # fmt: skip

RULES_OF_2_3 = Rules(
    name="digs",
    winding=Winding(doors=8, saving=range(8, 25), most_saved=24, columns=13, clearance=14),
    first_waves=(FIRST_WAVE, waves.CRACKS),
    later_waves=(waves.FOOLS_GOLD, waves.GEM_RUSH, waves.GATES, _TRAPS, waves.OPEN_DOORS),
    drains=((0, 80), (40, 135), (100, 220), (160, 320), (300, 420), (360, 580)),
    cashed=0.15 * BATTERY,
    top_streak=sys.maxsize,
    find_gain=0,
    cut_loss=5,
    counts_pips=False,
    slip_loss=0,
    fair_time=3 * TICKS_A_SECOND,
    forgives_walled_in=False,
    sparks_return=15 * TICKS_A_SECOND,
    spark_reach=7,
    sure_sparks=False,
    gate_rest=30 * TICKS_A_SECOND,
    nearest_gem=44,
    poor_share=0.9,
    digs=True,
    shallow_search=sys.maxsize,
    turn_every=0,
)

_LATER = (
    (GATE,), (DOOR, BAIT), (GEM, DOOR), (FAR_GEM, BAIT), (DOOR,),
    (GATE, GEM), (DOOR, BAIT), (), (GEM, DOOR), (DUD, BAIT),
)  # fmt: skip

RULES_OF_2_1 = Rules(
    name="streaks",
    winding=Winding(doors=6, saving=range(8, 17), most_saved=SIZE, columns=17, clearance=0),
    first_waves=(
        FIRST_WAVE,
        Wave(Theme.PLAIN, _LATER, 0.48, 0.6, 0.4, spare_doors=True),
        Wave(Theme.PLAIN, _LATER, 0.57, 0.8, 0.6, spare_doors=True),
    ),
    later_waves=(Wave(Theme.PLAIN, _LATER, 0.62, 0.8, 0.6, spare_doors=True),),
    drains=((0, 80), (40, 135), (120, 210), (240, 275), (300, 375)),
    cashed=0.4 * BATTERY,
    top_streak=5,
    find_gain=0,
    cut_loss=2,
    counts_pips=False,
    slip_loss=0,
    fair_time=0,
    forgives_walled_in=False,
    sparks_return=10 * TICKS_A_SECOND,
    spark_reach=0,
    sure_sparks=False,
    gate_rest=0,
    nearest_gem=0,
    poor_share=0.0,
    digs=False,
    shallow_search=sys.maxsize,
    turn_every=0,
)
