"""What a try does that its level does not allow. Such a try is judged, but earns no star."""

from dataclasses import dataclass

from qgame.learning.exploration import light_used
from qgame.learning.scenario import Scenario
from qgame.learning.settings import AGENT_KEYS, KNOBS, Settings
from qgame.world.world import WORLD_KEYS


@dataclass(frozen=True)
class Breach:
    """A setting that is not a knob; or a piece past its `stock`; or a knob `past` its slider."""

    key: str
    used: int = 0
    stock: int | None = None
    past: float | None = None  # Its value.


def used(piece: str, settings: Settings, episodes: int) -> int:
    """Sparks or pads, or episodes of light."""
    if piece == "lantern":
        return light_used(settings.lantern, episodes)
    return len(settings.places[piece])


def breaches(level: Scenario, tried: Scenario) -> list[Breach]:
    rules = level.rules
    parts = ((level.world, tried.world, WORLD_KEYS), (level.settings, tried.settings, AGENT_KEYS))
    found = [
        Breach(key)
        for own, played, keys in parts
        for key in keys
        if key not in rules.knobs and getattr(played, key) != getattr(own, key)
    ]
    for key in rules.knobs:
        value, knob = getattr(tried.settings, key), KNOBS.get(key)
        if knob and value != getattr(level.settings, key) and not knob.low <= value <= knob.high:
            found.append(Breach(key, past=value))
    for piece, stock in rules.stock:
        if (count := used(piece, tried.settings, rules.episodes)) > stock:
            found.append(Breach(piece, count, stock))
    return found
