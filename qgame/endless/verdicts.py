"""What the end of a run names: its dearest loss, and what flattened its battery."""

from typing import NamedTuple

from qgame.endless.economy import BATTERY
from qgame.endless.ledger import Loss
from qgame.endless.run import Run

WORTH_BLAMING = 0.1 * BATTERY


class Verdict(NamedTuple):
    loss: Loss
    fatal: bool = False  # It is then of the last stretch alone.


def verdicts_on(run: Run) -> list[Verdict]:
    dearest = [Verdict(loss) for loss in run.ledger.biggest()]
    straw = run.ledger.last_straw(run.tick)
    if run.over and straw and straw.charge >= WORTH_BLAMING:
        other = [verdict for verdict in dearest if verdict.loss.fault != straw.fault]
        return [*other[:1], Verdict(straw, fatal=True)]
    return dearest
