"""The travel of each slider. The window, the level checker and the map all measure along it."""

import math
from dataclasses import dataclass

LONGEST_HALF_LIFE = 2000
DECAY_TRAVEL = 0.96  # Past this the decay slider reads "none".


@dataclass(frozen=True)
class Knob:
    """Maps travel, from 0 to 1, to a value and back."""

    label: str
    symbol: str
    low: float
    high: float
    tip: str
    digits: int = 2

    def value(self, travel: float) -> float:
        return round(self.low + travel * (self.high - self.low), self.digits) + 0.0

    def travel(self, value: float) -> float:
        return min(1.0, max(0.0, (value - self.low) / (self.high - self.low)))

    def text(self, value: float) -> str:
        return f"{value:.{self.digits}f}".replace("-", "−")


class LogKnob(Knob):
    def value(self, travel: float) -> float:
        return float(f"{self.low * (self.high / self.low) ** travel:.2g}")

    def travel(self, value: float) -> float:
        return min(1.0, math.log(max(value, self.low) / self.low, self.high / self.low))

    def text(self, value: float) -> str:
        if 0 < value < 0.01:
            return f"{value:.6f}".rstrip("0")
        return f"{value:.3f}" if value < 0.1 else f"{value:.2f}"


class PercentKnob(Knob):
    def text(self, value: float) -> str:
        return f"{value * 100:.0f} %"


class CountKnob(Knob):
    """Whole numbers, with more room for the small ones."""

    def value(self, travel: float) -> float:
        return round(self.low + travel**2 * (self.high - self.low))

    def travel(self, value: float) -> float:
        return math.sqrt(super().travel(value))


class DecayKnob(Knob):
    """Shown as the episodes that it takes ε to halve."""

    def value(self, travel: float) -> float:
        if travel > (1 + DECAY_TRAVEL) / 2:
            return 1.0
        episodes = float(f"{LONGEST_HALF_LIFE ** min(1, travel / DECAY_TRAVEL):.2g}")
        return round(math.pow(0.5, 1 / episodes), 7)

    def travel(self, value: float) -> float:
        if value == 1:
            return 1.0
        return DECAY_TRAVEL * min(1.0, math.log(max(1, half_life(value)), LONGEST_HALF_LIFE))

    def text(self, value: float) -> str:
        if value == 1:
            return "none"
        episodes = half_life(value)
        return f"{episodes:.1f} ep" if episodes < 9.95 else f"{episodes:,.0f} ep"


def half_life(decay: float) -> float:
    return math.log(0.5) / math.log(decay) if decay else 0.0
