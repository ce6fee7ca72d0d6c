"""What the end of a run names: its dearest loss, and what flattened its battery."""

from typing import NamedTuple

from qgame.endless.economy import BATTERY
from qgame.endless.ledger import Loss
from qgame.endless.run import Run

WORTH_BLAMING = 0.1 * BATTERY


class Verdict(NamedTuple):
    loss: Loss
    fatal: bool = False


def verdicts_on(run: Run) -> list[Verdict]:
    ledger = run.ledger
    # With backups no charge overflows, so an early loss shortens a run as a late one does.
    straw = ledger.most_charge if run.rules.backs_up else ledger.last_straw(run.tick)
    if run.over and straw and straw.charge >= WORTH_BLAMING:
        others = [Verdict(loss) for loss in ledger.by_points if loss.fault != straw.fault]
        return [*others[:1], Verdict(straw, fatal=True)]
    return [Verdict(loss) for loss in ledger.biggest()]
