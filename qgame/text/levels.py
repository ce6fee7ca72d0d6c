"""What is said of a level's rules, and of a try that broke them."""

from qgame.learning.scenario import Challenge
from qgame.levels.breaches import Breach
from qgame.text.basics import counted, listed
from qgame.text.settings import PIECE_NAMES


def amount(piece: str, count: int) -> str:
    if piece == "lantern":
        return f"{counted(count, 'episode')} of light"
    return counted(count, PIECE_NAMES[piece])


def breach_words(breach: Breach, rules: Challenge) -> str:
    if breach.stock is None:
        knobs = listed(rules.knobs)
        return f"No star: {breach.key} is not among this level's knobs. It offers {knobs}."
    return f"No star: this uses {amount(breach.key, breach.used)}, and the stock is {breach.stock}."
