"""The advice that a debrief can give."""

from dataclasses import dataclass
from enum import Enum, auto


class Tip(Enum):
    TOO_LOW = auto()
    TOO_HIGH = auto()
    EXPLORE_MORE = auto()
    EXPLORE_LESS = auto()
    MISTIMED = auto()
    OTHER_LEARNER = auto()
    PLACE_SOME = auto()
    SPARK_BY_DANGER = auto()
    LIGHT_ON_TRAFFIC = auto()  # The cell is lit by the solution too, at a safer time or for less.
    LIGHT_BY_DANGER = auto()
    UNGUARDED = auto()
    TOO_MUCH_RISK = auto()
    STRAYED_INTO_DANGER = auto()
    OLD_ROAD_COSTS = auto()
    IDLE_SPARKS = auto()
    EARLY_LIGHT = auto()
    LIT_TOO_SOON = auto()
    LIT_TOO_LONG = auto()
    IDLE_LIGHT = auto()
    PAD_IN_THE_WAY = auto()
    TURNED_BACK = auto()
    OUT_OF_TIME = auto()
    LOOK_ELSEWHERE = auto()
    MORE_TO_FIND = auto()
    NEARLY_THERE = auto()
    NOT_LEARNED = auto()
    NEW_BAIT = auto()
    OUT_OF_STEP = auto()
    BAIT_ON_THE_WAY = auto()
    SHUNS_RISK = auto()
    MANY_KEYS = auto()
    OTHER_KEYS = auto()
    SPARE_SPARKS = auto()
    RARE_CHANCE = auto()
    TOO_EARLY = auto()
    STILL_AFRAID = auto()
    JUMPING = auto()
    GIVING_UP = auto()
    PAD_POINTS_BACK = auto()
    DODGED = auto()
    SLOW_TRAIL = auto()
    CONTENT = auto()


@dataclass(frozen=True)
class Advice:
    tip: Tip
    key: str = ""  # The knob that it is about.
    cell: int | None = None  # The board points at it.
    dark: bool = False  # The level can be won with no spark on that cell.
