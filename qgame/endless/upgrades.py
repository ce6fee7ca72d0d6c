"""What the player picks between waves, and the learner and the lantern that the picks add up to."""

from collections import Counter
from enum import StrEnum
from random import Random
from typing import NamedTuple

from qgame.learning.settings import Settings

GAMMA = 0.92
ALPHAS = (0.7, 0.8, 0.9, 1.0)  # By how often it has been picked, as is the next.
TRACE_DECAYS = (0.0, 0.45, 0.6)
REPLAYS, MOST_REPLAYS = 2, 100  # For each pick, and in all.
RECHARGE = 0.3  # Of the battery. One card of each offer comes with it.
OFFERED = 3


class Upgrade(StrEnum):
    SPARK = "spark"
    PAD = "pad"
    WIDE = "wide"
    TRACES = "traces"
    REPLAY = "replay"
    ALPHA = "alpha"


Kit = Counter[Upgrade]
MOST = {Upgrade.WIDE: 1, Upgrade.TRACES: len(TRACE_DECAYS) - 1, Upgrade.ALPHA: len(ALPHAS) - 1}
# How likely a card is to be the charged one: the less it does by itself, the likelier.
CHARGE_ODDS = {Upgrade.WIDE: 24, Upgrade.PAD: 10, Upgrade.SPARK: 10, Upgrade.TRACES: 1}


class Card(NamedTuple):
    upgrade: Upgrade
    charged: bool = False


def offer(seed: int, wave: int, kit: Kit) -> tuple[Card, ...]:
    luck = Random(f"offer {seed} {wave}")
    barred = {upgrade for upgrade, most in MOST.items() if kit[upgrade] >= most}
    barred |= {Upgrade.TRACES} if kit[Upgrade.REPLAY] else set()  # A squad has one rule.
    dealt = [one for one in luck.sample(list(Upgrade), len(Upgrade)) if one not in barred][:OFFERED]
    (charged,) = luck.choices(dealt, [CHARGE_ODDS.get(upgrade, 0) for upgrade in dealt])
    return tuple(Card(upgrade, upgrade == charged) for upgrade in dealt)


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
        planning_steps=min(MOST_REPLAYS, REPLAYS * replay),
    )
