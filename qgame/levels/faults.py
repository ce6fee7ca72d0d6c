"""The rules of fairness, and a breach of one."""

from dataclasses import dataclass
from enum import Enum, auto

from qgame.learning.settings import Settings
from qgame.learning.unused import Unused
from qgame.levels.careless import Recipe


class Rule(Enum):
    NO_SOLUTION = auto()
    SOLUTION_LOSES = auto()
    FEW_SEEDS = auto()
    START_WINS = auto()
    OVER_STOCK = auto()
    PAST_SLIDER = auto()
    IDLE_KNOB = auto()
    END_WINS = auto()
    FIXED_WINS = auto()
    DECAY_NEEDLESS = auto()
    BURST_WINS = auto()
    LUCK_WINS = auto()
    RECIPE_WINS = auto()
    HURRIED = auto()
    WINDOW = auto()
    # Across levels:
    ONE_SETTING = auto()
    MANY_WAIVERS = auto()
    LATE_WAIVER = auto()
    MANY_SLIDERS = auto()
    HARMLESS_TRAPS = auto()


@dataclass(frozen=True)
class Fault:
    rule: Rule
    found: float = 0  # What was measured,
    allowed: float = 0  # and what it is held against.
    names: tuple[str, ...] = ()  # Of the knobs or the levels at fault.
    tried: Settings | None = None  # The try that should not have won.
    recipe: Recipe | None = None
    unused: Unused | None = None
