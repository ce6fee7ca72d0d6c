"""What the player picks between waves, and the learner that the picks add up to."""

from collections import Counter
from collections.abc import Mapping
from enum import StrEnum
from random import Random

from qgame.learning.settings import Settings

GAMMA = 0.92
ALPHAS = (0.5, 0.8, 1.0)  # By how often it has been picked, as is the next.
TRACE_DECAYS = (0.0, 0.7)
REPLAYS = 2  # For each pick.
OFFERED = 3


class Upgrade(StrEnum):
    SPARK = "spark"
    PAD = "pad"
    WIDE = "wide"
    TRACES = "traces"
    REPLAY = "replay"
    ALPHA = "alpha"
    RECHARGE = "recharge"
    PROPS = "props"
    CRACKS = "cracks"


Kit = Counter[Upgrade]
Deck = Mapping[Upgrade, float]  # How often each card can be picked.


def offer(seed: int, wave: int, kit: Kit, deck: Deck) -> tuple[Upgrade, ...]:
    barred = {upgrade for upgrade, most in deck.items() if kit[upgrade] >= most}
    barred |= {Upgrade.TRACES} if kit[Upgrade.REPLAY] else set()  # A squad has one rule.
    cards = Random(f"offer {seed} {wave}").sample(list(deck), len(deck))
    return tuple(upgrade for upgrade in cards if upgrade not in barred)[:OFFERED]


def learner_of(kit: Kit) -> Settings:
    """It never explores, but for where the player says."""
    traces, replay = kit[Upgrade.TRACES], kit[Upgrade.REPLAY]
    return Settings(
        "dyna-q" if replay else "q-lambda" if traces else "q-learning",
        alpha=ALPHAS[kit[Upgrade.ALPHA]],
        gamma=GAMMA,
        epsilon=0.0,
        decay=1.0,
        trace_decay=TRACE_DECAYS[traces],
        planning_steps=REPLAYS * replay,
    )
