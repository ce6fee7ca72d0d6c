"""What happened in a tick of a run, for the screen to announce."""

from dataclasses import dataclass, field

from qgame.endless.changes import Change
from qgame.endless.dig_audit import Takings
from qgame.endless.maze import Route
from qgame.endless.streak import Swing


@dataclass(frozen=True)
class Snap:
    """The squad has taken up a door or a gem. Pay is for a second."""

    chance: Change
    route: Route
    pay_before: float
    pay: float


@dataclass
class News:
    """Of one tick."""

    warned: list[Change] = field(default_factory=list)
    happened: list[Change] = field(default_factory=list)
    snaps: list[Snap] = field(default_factory=list)
    swings: list[Swing] = field(default_factory=list)
    takings: list[Takings] = field(default_factory=list)
    cashed: int = 0  # Points.
    topped_up: bool = False  # By a backup.
