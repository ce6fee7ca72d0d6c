"""What a tick's news is announced as. Of several, the last is the one that stays up."""

from typing import NamedTuple

from qgame.endless.changes import Role
from qgame.endless.run import News
from qgame.endless.streak import GAINS, Cause, Turn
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
    turned = {turn.cell for turn in news.turns}
    for snap in news.snaps:
        cell, role, gains = snap.chance.cell, snap.chance.role, snap.pay > snap.pay_before
        if role == Role.SPARE or snap.pay_before in (0, snap.pay):
            continue
        if gains or role == Role.BAIT:
            payoffs[cell] = words.payoff(snap)
            sound, colour = CUES[Cause.FIND if gains else Cause.BAIT]
            headlines += [Headline(sound, cell, payoffs[cell], colour)] * (cell not in turned)
    turns = sorted(news.turns, key=lambda turn: turn.cause not in GAINS)
    return headlines + [_of_turn(turn, payoffs.get(turn.cell, "")) for turn in turns]


def _of_turn(turn: Turn, payoff: str) -> Headline:
    sound, colour = CUES[turn.cause]
    return Headline(sound, turn.cell, words.turn(turn, payoff), colour, turn.cause not in GAINS)
