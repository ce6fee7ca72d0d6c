"""A winning try beside another with the same luck: what differs between them."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from qgame.base.arrays import Ints
from qgame.levels.beliefs import false_walls
from qgame.levels.forks import Fork, Move
from qgame.levels.judge import SQUAD_SIZE
from qgame.levels.lessons import TOGETHER, Lesson, Search
from qgame.levels.opinion import NO_ARROW
from qgame.levels.parts import Part
from qgame.levels.side import Side
from qgame.levels.stages import Stage, outline
from qgame.levels.stays import Stay
from qgame.solving.routes import Route
from qgame.world.tiles import OFFSETS, Event, Kind

HARDLY = 0.2  # Visits a trip.
SELDOM = 0.1  # The same.
STRAYING = 20  # Steps, for each robot.
MUCH_MORE = 1.3  # Times.
CLEAR_LEAD = 0.1  # Of one value over another. A smaller one reads as noise.
A_ROAD = 4  # Cells, at least.


class StaleRoad(NamedTuple):
    cells: tuple[int, ...]
    left: int  # The episode.
    worst: int  # The cell that they underrate most.


@dataclass(frozen=True)
class Contrast:
    part: Part | None  # None if the other try is a whole plan of its own.
    won: Side
    other: Side
    lessons: tuple[Lesson, ...] = ()  # What only the winners learned, in order of time.
    search: Search | None = None
    missed: tuple[Stay, ...] = ()  # Of the lantern: light that only the winners walked through.
    spared: tuple[int, ...] = ()  # Traps that only the others met, if no one place cost them most.
    scared: tuple[int, ...] = ()  # Cells of the part that only the winners came to fear.
    kept_away: int = 0  # When a door shut that the part's light then kept most trips from.
    tempting: bool = False  # That plan is not the player's, but the one that the board suggests.

    @property
    def route(self) -> Route:
        """The winners'. Another may be just as good."""
        won = self.won.result
        return won.course.route if won.course else won.best_route

    def walls_of(self, side: Side) -> list[int]:
        """Open doors that only it takes for walls. Of the others', those on the `route`."""
        world, best = side.result.level.world, self.route.cells
        ours, theirs = (false_walls(world, one.result.last) for one in (self.won, self.other))
        if side is self.won:
            return [door for door in ours if door not in theirs]
        return [door for door in theirs if door in best and door not in ours]

    @property
    def crux(self) -> int | None:
        """The cell at which the two differ most plainly."""
        other, world = self.other, self.other.result.level.world
        marked = other.crossing or other.danger or other.fork_after(other.result.last.episode)
        if marked:
            return marked.cell
        return world.cell(self.part.places[0]) if self.part and self.part.places else None

    @property
    def overtaking(self) -> int | None:
        """The episode from which the winners preferred the right move at the fork, for good.

        None if the others then preferred it too.
        """
        forks = [(at, fork) for at, fork in self.won.forks.items() if fork]
        wrong = [n for n, (_, fork) in enumerate(forks) if not fork.taken.on_course]
        if not wrong or wrong[-1] + 1 == len(forks):
            return None
        theirs = self.other.fork_after(at := forks[wrong[-1] + 1][0])
        return None if theirs and theirs.taken.on_course else at

    def winners_value_more(self, move: Move) -> bool:
        """At the end. It is one of the others' two moves at the fork."""
        fork = self.won.fork_after(self.won.result.last.episode)
        ours = (fork.taken, fork.other) if fork else ()
        return any(one.way == move.way and one.value > move.value for one in ours)

    def is_taught_beyond(self, fork: Fork) -> bool:
        """Whether steps that only the winners learned lie past the fork, on their route."""
        cells = self.route.cells
        beyond = cells[cells.index(fork.cell) + 1 :] if fork.cell in cells else ()
        return any(set(lesson.cells) <= set(beyond) for lesson in self.lessons)

    @property
    def early_lesson(self) -> Lesson | None:
        """The last that lay unused while a door on the best way to it was still shut."""

        def is_kept(one: Lesson) -> bool:
            route = self.won.route_at(one.needed_from - 1)
            return one.episode < one.needed_from and not (route and {*one.cells} <= {*route.cells})

        return next(filter(is_kept, reversed(self.lessons)), None)

    @property
    def leads_to_the_light(self) -> bool:
        """Whether sparks sent robots to the lantern, though most had no route that way."""
        if not (self.part and self.part.knob == "sparks" and self.missed) or self.scared:
            return False
        result, stay = self.won.result, self.missed[0]
        route = self.won.route_at(stay.first)
        return bool(route and set(stay.lit).isdisjoint(map(result.level.world.place, route.cells)))

    @property
    def had_left_the_danger(self) -> bool:
        """Whether both lit the cell where the others fell, and only their route crossed it."""
        ours, theirs, danger = self.won.route_in_danger, self.other.route_in_danger, self.won.danger
        return bool(ours and theirs and danger and danger.cell in {*theirs.cells} - {*ours.cells})

    @property
    def pad_pointing_back(self) -> int | None:
        """Of the others, at their fork or one step on: it sends them back along the `route`."""
        last, world, cells = self.other.result.last, self.won.result.level.world, self.route.cells
        if not (fork := self.other.fork_after(last.episode)):
            return None
        if fork.taken.back and world.place(fork.cell) in last.settings.calm:
            return fork.cell
        ahead = next((b for a, b in pairwise(cells) if a == fork.cell), fork.cell)
        returns = last.opinion.arrows[ahead] == (fork.other.way + 2) % 4 and fork.other.on_course
        return ahead if returns and world.place(ahead) in last.settings.calm else None

    @cached_property
    def bypass(self) -> tuple[int, ...]:
        """The way by which most of the winners' trips go round a danger on their own route."""
        ours, theirs, way = self.won.danger, self.other.danger, self.won.busiest_way
        if not (ours and theirs) or ours.cell not in self.route.cells:
            return ()
        goes_round = way[-1] == self.route.cells[-1] and ours.cell not in way
        return way if goes_round and theirs.visits > MUCH_MORE * ours.visits else ()

    @cached_property
    def stale_road(self) -> StaleRoad | None:
        """Of the winners' route: what the others left before a shortcut beyond it opened."""
        world, cells = self.won.result.level.world, self.route.cells
        stages = self.other.result.last.stages
        kept = stages[-1].route.cells if stages and stages[-1].route else ()
        if world.pairs or cells[-1] not in kept:
            return None
        ours, theirs = (side.result.last.opinion.values for side in (self.won, self.other))
        underrated = [c for c in cells if c not in kept and ours[c] - theirs[c] > CLEAR_LEAD]
        for stage, following in reversed(list(pairwise(stages))):
            road = tuple(cell for cell in underrated if stage.route and cell in stage.route.cells)
            if len(road) >= A_ROAD:
                beyond = set(cells[cells.index(road[-1]) :]) & set(kept)
                news = any(world.tile(cell).opens_at >= following.first for cell in beyond)
                worst = max(road, key=lambda cell: ours[cell] - theirs[cell])
                return StaleRoad(road, following.first, worst) if news else None
        return None

    @cached_property
    def wrong_turn(self) -> int | None:
        """Past a trap that the others jump into: where their arrow first leaves the `route`."""
        danger, world, cells = self.other.danger, self.won.result.level.world, self.route.cells
        if not (danger and danger.leap and danger.cell in cells) or world.pairs:
            return None
        if danger.leap.taken.onto != Kind.TRAP:
            return None
        ours, theirs = (side.result.last.opinion for side in (self.won, self.other))
        beyond = cells[cells.index(danger.cell) + 1 : -1]
        for cell in beyond:
            row, column = np.add(world.place(cell), OFFSETS[theirs.arrows[cell] % 4]).tolist()
            if theirs.arrows[cell] == NO_ARROW or not world.holds((row, column)):
                continue
            ahead = world.cell((row, column))
            leaves = ahead not in cells and world.tile(ahead).kind == Kind.FLOOR
            if leaves and ours.values[cell] - theirs.values[cell] > CLEAR_LEAD:
                return cell
        return None

    @property
    def was_too_warm(self) -> bool:
        """Whether the others' road beat an untried move when the cold made the winners search."""
        search, floor = self.search, self.won.result.settings.initial_q
        fork = self.other.fork_after(search.episode) if search and search.cold else None
        same_hope = floor == self.other.result.settings.initial_q
        return bool(fork and same_hope and not fork.taken.on_course and fork.taken.value > floor)

    @property
    def has_more_chances(self) -> bool:
        """Where there is an ε everywhere, each visit to a fork is a chance to explore from it."""
        won, other = self.won.result, self.other.result
        same = won.last.epsilons == other.last.epsilons and won.level.rules.pieces
        oftener = self.won.visits >= MUCH_MORE * self.other.visits >= SELDOM
        return bool(same and won.settings.epsilon) and oftener and not self.scared

    @property
    def raised_the_wrong_move(self) -> bool:
        """Whether light that came sooner left the move that they keep to worth much more."""
        ours, theirs = (s.fork_after(s.result.last.episode) for s in (self.won, self.other))
        if not (self.part and self.part.is_sooner and ours and theirs) or theirs.taken.on_course:
            return False
        return ours.taken.on_course and theirs.taken.value > MUCH_MORE * ours.other.value > 0

    @cached_property
    def door_unmet(self) -> int:
        """When a door shut while the winners were at a sweet, if only the others met it."""
        result = self.won.result
        floor = result.settings.initial_q

        def least_after(side: Side, episode: int) -> float:
            forks = (fork for at, fork in side.forks.items() if fork and at >= episode)
            moves = (move for fork in forks for move in (fork.taken, fork.other))
            return min((move.value for move in moves if move.on_course), default=floor)

        def is_unmet(episode: int) -> bool:
            route = self.won.route_at(episode)
            away = route is not None and route.ending == Event.BAIT
            return away and least_after(self.other, episode) < floor < least_after(
                self.won, episode
            )

        world = result.level.world
        shut = sorted({world.tile(cell).closes_at or 0 for cell in range(world.size)} - {0})
        return next(filter(is_unmet, shut), 0)

    @property
    def door_met_searching(self) -> int:
        """When a door of the best route opened, if only the winners had no route by then, or 0."""
        result, settled, found = self.won.result, self.other.first_route, self.won.first_route
        doors = (result.level.world.tile(cell).opens_at for cell in self.route.cells)
        margin = TOGETHER * result.level.rules.episodes
        searching = max((at for at, *_ in result.last.marks if at < found), default=0)
        return max((at for at in doors if 0 < settled < at - margin and at <= searching), default=0)

    @property
    def is_at_the_detour(self) -> bool:
        """Whether the part lies on the detour, away from the winners' last route."""
        if not (self.part and self.detour and self.detour.route):
            return False
        world, last = self.won.result.level.world, self.route.cells
        aside = set(self.detour.route.cells) - set(last)
        return len(aside) > 2 and not self.part.covered.isdisjoint(map(world.place, aside))

    @property
    def detour_taught(self) -> bool:
        """Whether steps that only the winners learned lie on the detour, and date from it."""
        if not (self.detour and self.detour.route):
            return False
        stages, cells = self.won.result.last.stages, set(self.detour.route.cells)
        until = stages[stages.index(self.detour) + 1].first
        learned = (*self.lessons, *[self.search] * bool(self.search))
        return any(one and one.episode < until and set(one.cells) <= cells for one in learned)

    @property
    def is_key_passed_by(self) -> bool:
        """Whether the part lies on a key that is not among the others' strange ones."""
        world, keys = self.won.result.level.world, self.strange_keys
        if not self.part or keys is None:
            return False
        tiles = (world.tile(world.cell(place)) for place in filter(world.holds, self.part.covered))
        return any(tile.kind == Kind.KEY and tile.pair not in world.held(keys) for tile in tiles)

    @cached_property
    def detour(self) -> Stage | None:
        """The first route that only the winners took, on the way to their last."""
        stages, others = self.won.result.last.stages, self.other.result.last.stages
        shared = {outline(stage.route) for stage in (*others, stages[-1])} | {None}
        return next((stage for stage in stages if outline(stage.route) not in shared), None)

    @cached_property
    def strange_keys(self) -> int | None:
        """The set of keys with which the others walked most where only they had just those."""
        if not self.won.result.level.world.pairs:
            return None
        ours, theirs = self._visits
        only_theirs = ours < HARDLY * theirs
        as_a_whole = ours.sum(axis=1) < HARDLY * theirs.sum(axis=1)
        known_otherwise = ours.sum(axis=0) - ours >= SQUAD_SIZE
        strange = (theirs * only_theirs * (known_otherwise | as_a_whole[:, None])).sum(axis=1)
        return int(strange.argmax()) if strange.max() >= STRAYING * SQUAD_SIZE else None

    @property
    def strange_ground(self) -> list[int]:
        """The cells that only the others walked often with those keys."""
        if (keys := self.strange_keys) is None:
            return []
        ours, theirs = (visits[keys] for visits in self._visits)
        walked = (theirs >= SQUAD_SIZE) & (ours < HARDLY * theirs)
        return np.flatnonzero(walked & (self.other.result.last.falls_at == 0)).tolist()

    @property
    def _visits(self) -> list[Ints]:
        """Of the winners and the others, by set of keys and cell."""
        sides = (self.won, self.other)
        return [np.array([one.visits for one in side.result.last.opinions]) for side in sides]

    @property
    def feared_by_the_others(self) -> list[int]:
        ours, theirs = (side.result.last.feared.any(axis=0) for side in (self.won, self.other))
        return np.flatnonzero(theirs & ~ours).tolist()

    @property
    def fallback_from(self) -> int | None:
        """The episode at which a door shut on the route before the detour, if one did."""
        result, detour = self.won.result, self.detour
        stages = [s for s in result.last.stages if s.route and detour and s.first < detour.first]
        if not (detour and stages and stages[-1].route):
            return None
        shut = (result.level.world.tile(cell).closes_at for cell in stages[-1].route.cells)
        return next((at for at in shut if at and at <= detour.first), None)

    @property
    def turn(self) -> int:
        """The episode at which the two first hold different routes, or else the last."""
        both = self.won.result.last.stages, self.other.result.last.stages
        episodes = self.won.result.level.rules.episodes

        def differ(at: int) -> bool:
            return outline(self.won.route_at(at)) != outline(self.other.route_at(at))

        slack = round(TOGETHER * episodes)  # The same change may come a little sooner in one.
        times = sorted(stage.first for stages in both for stage in stages)
        return next((at for at in times if differ(at) and differ(at + slack)), episodes)
