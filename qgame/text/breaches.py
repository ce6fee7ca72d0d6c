"""Why a try earns no star, however well it did."""

from qgame.learning.challenge import Challenge
from qgame.learning.settings import KNOBS
from qgame.levels.breaches import Breach
from qgame.text.basics import listed
from qgame.text.levels import amount


def breach_words(breach: Breach, rules: Challenge) -> str:
    return f"No star: {breach_cause(breach, rules)}."


def breach_cause(breach: Breach, rules: Challenge) -> str:
    key = breach.key
    if breach.past is not None:
        return slider_words(key, breach.past)
    if breach.stock is None:
        return f"{key} is not among this level's knobs. It offers {listed(rules.knobs)}"
    return f"this uses {amount(key, breach.used)}, and the stock is {breach.stock}"


def slider_words(key: str, value: float) -> str:
    return f"{key} is {value:g}, and its slider goes from {KNOBS[key].low:g} to {KNOBS[key].high:g}"
