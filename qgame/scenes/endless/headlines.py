"""What a tick's news is announced as. Of several, the last is the one that stays up."""

from typing import NamedTuple

from qgame.endless.changes import Role
from qgame.endless.news import News
from qgame.endless.streak import GAINS, Cause, Swing
from qgame.text import endless as words
from qgame.ui import theme
from qgame.ui.theme import Colour

CUES = {
    Cause.SPARE: ("star2", theme.PINK),
    Cause.FIND: ("shortcut", theme.AMBER),
    Cause.CUT: ("bump", theme.RED),
    Cause.BAIT: ("bait", theme.RED),
    Cause.TRAP: ("bump", theme.RED),
}


class Headline(NamedTuple):
    sound: str
    cell: int | None
    words: str
    colour: Colour
    urgent: bool = False  # It is shown in place of an alarm.


def headlines_of(news: News) -> list[Headline]:
    headlines = [
        Headline("door", dig.cell, words.takings(dig), theme.MINT if dig.profit > 0 else theme.RED)
        for dig in news.takings
    ]
    payoffs: dict[int, str] = {}
    swung = {swing.cell for swing in news.swings}
    for snap in news.snaps:
        cell, role, gains = snap.chance.cell, snap.chance.role, snap.pay > snap.pay_before
        if role == Role.SPARE or snap.pay_before in (0, snap.pay):
            continue
        if gains or role == Role.BAIT:
            payoffs[cell] = words.payoff(snap)
            sound, colour = CUES[Cause.FIND if gains else Cause.BAIT]
            headlines += [Headline(sound, cell, payoffs[cell], colour)] * (cell not in swung)
    swings = sorted(news.swings, key=lambda swing: swing.cause not in GAINS)
    return headlines + [_of_swing(swing, payoffs.get(swing.cell, "")) for swing in swings]


def _of_swing(swing: Swing, payoff: str) -> Headline:
    sound, colour = CUES[swing.cause]
    return Headline(sound, swing.cell, words.swing(swing, payoff), colour, swing.cause not in GAINS)
