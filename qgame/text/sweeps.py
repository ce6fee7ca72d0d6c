"""The words on a map of two settings."""

from typing import Any

from qgame.learning.settings import KNOBS
from qgame.text.settings import describe

TITLES = {
    "success": "Share of agents that end on the best route",
    "return": "Mean return of an episode, while learning",
    "falls": "Falls of an agent, while learning",
    "steps": "Mean steps of an episode, while learning",
}
_NAMED = {"algorithm": "Learner", "exploration": "Way of exploring"}


def axis_label(key: str) -> str:
    return _NAMED.get(key) or KNOBS[key].label


def axis_symbol(key: str) -> str:
    return _NAMED[key].lower() if key in _NAMED else KNOBS[key].symbol


def tick_words(key: str, value: Any) -> str:
    return describe(key, value) if key in _NAMED else KNOBS[key].text(value)
