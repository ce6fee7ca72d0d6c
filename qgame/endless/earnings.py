"""What the squad's moves in a maze add up to."""

import numpy as np

from qgame.base.arrays import Ints
from qgame.world.states import space_of
from qgame.world.tiles import Event
from qgame.world.world import World

EXACT = 1000  # Rewards are added in whole thousandths, so that a sum is the same on every machine.


class Earnings:
    def __init__(self, world: World) -> None:
        moves = space_of(world).outcomes.ravel()
        rewards, events = np.round(EXACT * moves["reward"]).astype(np.int64), moves["event"]
        self._tally = np.array([rewards, rewards * (events == Event.GOAL), events == Event.FALL])

    def of(self, traffic: Ints, haste: int) -> tuple[float, float, float]:
        """All rewards, those of gems alone, and the falls, as if at the usual pace."""
        paid, gems, falls = (self._tally @ traffic.ravel() / haste).tolist()
        return paid / EXACT, gems / EXACT, falls
