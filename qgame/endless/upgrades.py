"""What the player picks between waves, and the learner and the lantern that the picks add up to."""

from collections import Counter
from enum import StrEnum
from random import Random

from qgame.learning.settings import Settings

GAMMA = 0.92
ALPHAS = (0.7, 0.85, 1.0)  # By how often it has been picked, as are the next two.
TRACE_DECAYS = (0.0, 0.4, 0.6)
REPLAYS = (0, 2, 6, 16)
CELL = 0.2  # What a spare cell adds, in first batteries.
OFFERED = 3


class Upgrade(StrEnum):
    SPARK = "spark"
    PAD = "pad"
    WIDE = "wide"
    TRACES = "traces"
    REPLAY = "replay"
    ALPHA = "alpha"
    CELL = "cell"


Kit = Counter[Upgrade]
MOST = {
    Upgrade.WIDE: 1,
    Upgrade.TRACES: len(TRACE_DECAYS) - 1,
    Upgrade.REPLAY: len(REPLAYS) - 1,
    Upgrade.ALPHA: len(ALPHAS) - 1,
}
RIVALS = {Upgrade.TRACES: Upgrade.REPLAY, Upgrade.REPLAY: Upgrade.TRACES}  # A squad has one rule.


def offer(seed: int, wave: int, kit: Kit) -> tuple[Upgrade, ...]:
    shuffled = Random(f"offer {seed} {wave}").sample(list(Upgrade), len(Upgrade))
    barred = {RIVALS[owned] for owned in RIVALS if kit[owned]}
    barred |= {upgrade for upgrade, most in MOST.items() if kit[upgrade] >= most}
    return tuple(upgrade for upgrade in shuffled if upgrade not in barred)[:OFFERED]


def learner_of(kit: Kit) -> Settings:
    """It never explores, but for where the player says."""
    traces, replay = kit[Upgrade.TRACES], kit[Upgrade.REPLAY]
    return Settings(
        "q-lambda" if traces else "dyna-q" if replay else "q-learning",
        alpha=ALPHAS[kit[Upgrade.ALPHA]],
        gamma=GAMMA,
        epsilon=0.0,
        decay=1.0,
        trace_decay=TRACE_DECAYS[traces],
        planning_steps=REPLAYS[replay],
    )
