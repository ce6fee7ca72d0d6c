"""Settings in words: their values, and why one has no effect."""

from typing import Any

from qgame.learning.learners import CHOICES, readers_of
from qgame.learning.settings import KNOBS
from qgame.learning.unused import Unused, Why

HOLD_OPTION = "Time runs only while I hold Space"
PIECE_NAMES = {"sparks": "spark", "calm": "calm pad", "lantern": "lantern"}
_WHY = {
    Why.NOT_READ: "it is read only when the {chooser} is {readers}",
    Why.SCHEDULED: "a schedule replaces ε and its decay",
    Why.NO_DECAY: "decay is 1, so ε never falls",
    Why.AT_FLOOR: "epsilon is not above epsilon_min, so ε never falls",
    Why.NOT_LEARNING: "the exact solution does not depend on how an agent learns",
    Why.SWEPT: "the map's axes replace it",
    Why.NOBODY_STANDS: "no agent ever stands at {detail}",
    Why.WALL_REWARD: "nothing enters the wall {detail}; bump_reward pays for walking into one",
    Why.OWN_LEARNER: "your own learner decides how it explores and learns",
    Why.ONLY_JUDGES: "your own learner has its own γ, and this one only says what is optimal",
    Why.NO_KEY: "no key opens the lock {detail}",
}


def flag_value(key: str, value: Any) -> str:
    """A list as its flag spells it, such as 0:1,40:0."""
    entries = value or ((0, 0),) * (key == "schedule")
    return ",".join(
        ":".join(f"{n:g}" if isinstance(n, float) else str(n) for n in entry)
        + ":off" * (len(entry) == 1)
        for entry in entries
    )


def describe(key: str, value: Any) -> str:
    """A setting in a few characters, such as "ε 0.25"."""
    if key in CHOICES:
        return CHOICES[key][value]
    if key in KNOBS:
        return f"{KNOBS[key].symbol} {KNOBS[key].text(value)}"
    return f"{key} " * (key != "schedule") + flag_value(key, value)


def unused_words(unused: Unused) -> str:
    chooser, readers = readers_of(unused.key) or ("", [])
    why = _WHY[unused.why].format(
        chooser=chooser, readers=" or ".join(readers), detail=unused.detail
    )
    return f"{unused.key} has no effect{' there' * bool(unused.detail)}: {why}."


def axis_text(value: float | str) -> str:
    """A value along a sweep's axis, as it would be typed."""
    return value if isinstance(value, str) else f"{value:.4g}"
