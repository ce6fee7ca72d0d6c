"""One of two tries that are compared, and what can be read from it alone."""

from dataclasses import dataclass, field
from typing import NamedTuple

from qgame.base.arrays import Floats
from qgame.levels.debrief import Debrief
from qgame.levels.forks import Fork
from qgame.levels.risk import Brink, Crossing
from qgame.levels.stays import stays_of
from qgame.solving.routes import Route

MOST = 0.5  # Of the trips, or of the robots.


class Danger(NamedTuple):
    cell: int
    falls: float  # From it, for each robot.
    visits: float  # In each trip, of late.
    choice: Fork | None = None  # Between the fall and walking on, if either squad chooses to fall.

    @property
    def leap(self) -> Fork | None:
        return self.choice if self.choice and not self.choice.taken.on_course else None


@dataclass(frozen=True)
class Side:
    """One of the two tries."""

    result: Debrief
    timeouts: float  # The trips of each robot that ran out of steps.
    falls_from: Floats  # By cell, for each robot.
    danger: Danger | None = None
    forks: dict[int, Fork | None] = field(default_factory=dict)  # The deciding one, by episode.
    visits: float = 0.0  # To its cell, in each trip before the winners learned its move.
    brink: Brink | None = None  # Under the part's pads.
    crossing: Crossing | None = None  # Of the part's sparks, where there are patrols.

    @property
    def first_route(self) -> int:
        """The episode from which most had one, or 0."""
        return next((stage.first for stage in self.result.last.stages if stage.route), 0)

    def route_at(self, episode: int) -> Route | None:
        return next(
            (s.route for s in reversed(self.result.last.stages) if s.first <= episode), None
        )

    @property
    def route_in_danger(self) -> Route | None:
        """The one that most had as the cell of its `danger` was first lit."""
        last, world = self.result.last, self.result.level.world
        stays = stays_of(last.settings.lantern, last.episode)
        lit = (s for s in stays if self.danger and world.place(self.danger.cell) in s.lit)
        return next((self.route_at(stay.first) for stay in lit), None)

    @property
    def busiest_way(self) -> tuple[int, ...]:
        """What most trips walk of late, which random moves can make other than their route."""
        cells, onward = [self.result.level.world.start], self.result.last.flow.onward
        while ahead := [b for (a, b), share in onward.items() if a == cells[-1] and share > MOST]:
            if ahead[0] in cells:
                break
            cells.append(ahead[0])
        return tuple(cells)

    @property
    def key_given_up(self) -> int:
        """The episode from which most no longer fetched a key, or 0."""
        world, stages = self.result.level.world, [s for s in self.result.last.stages if s.route]
        fetching = [n for n, s in enumerate(stages) if s.route and s.route.takes_a_key(world)]
        return next((stage.first for stage in stages[fetching[-1] + 1 :]), 0) if fetching else 0

    def fork_after(self, episode: int) -> Fork | None:
        return self.forks.get(max((at for at in self.forks if at <= episode), default=0))
