"""The figures of earlier versions, by which a run that they saved replays and goes on."""

import math
import sys
from dataclasses import replace

from qgame.endless import waves
from qgame.endless.changes import TICKS_A_SECOND
from qgame.endless.economy import BATTERY
from qgame.endless.maze import SIZE, Winding
from qgame.endless.rules import RULES, Rules
from qgame.endless.upgrades import Upgrade
from qgame.endless.waves import BAIT, DOOR, DUD, FAR_GEM, FIRST_WAVE, GATE, GEM, Theme, Wave

_TRAPS = waves.TRAPS._replace(beats=(
    (GATE,), (DUD,), (GEM,), (FAR_GEM, DUD), (DOOR,), (GEM,), (DUD, BAIT), (DUD,), (GEM,), (DUD,),
))  # fmt: skip

RULES_OF_2_6_0 = replace(
    RULES, revision=0, any_way_in=False, recharge=0.6 * BATTERY, pads=4, propped=5 * TICKS_A_SECOND
)

RULES_OF_2_4 = Rules(
    name="slips",
    revision=0,
    winding=Winding(
        doors=8, saving=range(8, 25), most_saved=24, columns=13, clearance=14, both_ways=True
    ),
    first_waves=(FIRST_WAVE, waves.CRACKS),
    later_waves=(waves.FOOLS_GOLD, waves.GATES, waves.GEM_RUSH, waves.TRAPS, waves.OPEN_DOORS),
    chooses_waves=False,
    deck={
        Upgrade.SPARK: math.inf,
        Upgrade.PAD: 1,
        Upgrade.WIDE: 1,
        Upgrade.TRACES: 1,
        Upgrade.REPLAY: math.inf,
        Upgrade.ALPHA: 2,
        Upgrade.RECHARGE: math.inf,
    },
    recharge=0.3 * BATTERY,
    pads=4,
    propped=0,
    drains=((0, 80), (40, 135), (100, 215), (160, 290), (240, 345), (300, 390), (360, 600)),
    cashed=0.15 * BATTERY,
    backs_up=False,
    top_streak=sys.maxsize,
    find_gain=1,
    lucky_finds=False,
    cut_loss=5,
    counts_pips=True,
    slip_loss=3,
    fair_time=3 * TICKS_A_SECOND,
    forgives_walled_in=True,
    any_way_in=False,
    sparks_return=15 * TICKS_A_SECOND,
    spark_reach=7,
    sure_sparks=True,
    spare_life=11 * TICKS_A_SECOND,
    gate_rest=30 * TICKS_A_SECOND,
    nearest_gem=44,
    poor_share=0.9,
    digs=True,
    digs_anywhere=False,
    shallow_search=3 * TICKS_A_SECOND // 2,
    turn_every=2,
)

RULES_OF_2_3 = replace(
    RULES_OF_2_4,
    name="digs",
    winding=RULES_OF_2_4.winding._replace(both_ways=False),
    later_waves=(waves.FOOLS_GOLD, waves.GEM_RUSH, waves.GATES, _TRAPS, waves.OPEN_DOORS),
    drains=((0, 80), (40, 135), (100, 220), (160, 320), (300, 420), (360, 580)),
    find_gain=0,
    counts_pips=False,
    slip_loss=0,
    forgives_walled_in=False,
    sure_sparks=False,
    shallow_search=sys.maxsize,
    turn_every=0,
)

_LATER = (
    (GATE,), (DOOR, BAIT), (GEM, DOOR), (FAR_GEM, BAIT), (DOOR,),
    (GATE, GEM), (DOOR, BAIT), (), (GEM, DOOR), (DUD, BAIT),
)  # fmt: skip

RULES_OF_2_1 = replace(
    RULES_OF_2_3,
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
    cut_loss=2,
    fair_time=0,
    sparks_return=10 * TICKS_A_SECOND,
    spark_reach=0,
    gate_rest=0,
    nearest_gem=0,
    poor_share=0.0,
    digs=False,
)
