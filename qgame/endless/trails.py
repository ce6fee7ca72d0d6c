"""The ways from the river, as it runs now, to a door or a gem."""

from functools import lru_cache

from qgame.endless import maze as mazes
from qgame.endless.changes import Change
from qgame.endless.maze import GEMS, Route
from qgame.endless.rules import Rules


class Trails:
    def __init__(self, maze: str, river: Route, rules: Rules) -> None:
        self._maze, self._river, self._rules = maze, river, rules

    def to(self, chance: Change) -> Route:
        """From where it now leaves the river, which may have moved onto it since it was dealt."""
        trail, river = chance.trail, self._river
        if self._rules.sure_sparks and chance.letter not in GEMS and trail[-1] in river:
            is_upstream = trail[0] in river[river.index(trail[-1]) :]
            return trail[::-1] if is_upstream else trail
        if chance.letter not in GEMS or chance.cell in river:
            return trail
        return trail[max((n for n, cell in enumerate(trail) if cell in river), default=0) :]

    def all_to(self, chance: Change) -> set[Route]:
        """Each that counts as knowing it."""
        if self._rules.any_way_in and chance.letter in GEMS:
            return {self.to(chance), *_ways_to(self._maze, self._river, chance.cell)}
        return {self.to(chance)}

    def way_in(self, chance: Change) -> Route:
        """Its trail, led back to the river if that has moved since it was dealt."""
        maze, trail = self._maze, self.to(chance)
        if not mazes.is_ground(maze, trail[0]):
            return ()
        steps = mazes.distances(maze, trail[:1])
        ground = (cell for cell in self._river if cell in steps and mazes.is_ground(maze, cell))
        nearest = min(ground, key=steps.__getitem__, default=trail[0])
        return mazes.way(maze, nearest, trail[0])[:-1] + trail

    def river_by(self, chance: Change) -> Route:
        """The river, as it would run by a chance's trail. Empty if the trail is not on it."""
        river, trail = self._river, self.to(chance)
        if chance.letter not in GEMS:
            return mazes.by_door(river, trail)
        return river[: river.index(trail[0])] + trail if trail[0] in river else ()

    def sparks_to(self, chance: Change) -> Route:
        way = self.way_in(chance)[:-1]
        way = way if 0 < len(way) <= self._rules.spark_reach else chance.trail[:-1]
        # A long way round is learned far sooner if robots are thrown into it from both ends.
        is_long = self._rules.sure_sparks and chance.letter not in GEMS and len(chance.trail) > 3
        return way + self.to(chance)[-1:] * is_long


@lru_cache(maxsize=16)
def _ways_to(maze: str, river: Route, gem: int) -> tuple[Route, ...]:
    """For each of its open sides, the shortest from the river."""
    banks = [cell for cell in mazes.open_part(maze, river) if mazes.is_ground(maze, cell)]
    ways = []
    for side in (cell for cell in mazes.beside(gem) if mazes.is_ground(maze, cell)):
        steps = mazes.distances(maze, [side])
        nearest = min(filter(steps.__contains__, banks), key=steps.__getitem__, default=None)
        ways += [] if nearest is None else [(*mazes.way(maze, nearest, side), gem)]
    return tuple(ways)
