"""A run: the squad in its maze, the battery, and the player's inputs, from which it replays."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from qgame.base.cancellable import Work
from qgame.base.limits import InputError
from qgame.endless import maze as mazes
from qgame.endless import upgrades
from qgame.endless.changes import TICKS_A_SECOND, WAVE, Change, Director
from qgame.endless.ledger import Ledger
from qgame.endless.maze import GEMS, SIZE, WALL, WIDTH
from qgame.endless.routes import Route, routes_of
from qgame.endless.upgrades import Card, Kit, Upgrade
from qgame.learning.squad import Squad
from qgame.world.states import space_of
from qgame.world.tiles import Event

AGENTS = 16
STEPS_A_TICK = 50  # For each agent, so that a shorter route earns more in a second.
WARM_UP = 40_000  # Steps in the first maze, before the clock starts.
LEARNED = 12  # Agents that must use a door or a gem for it to count as taken.
LOOK_EVERY = 2  # Ticks between two readings of the agents' routes.
IN_REACH = 3  # Steps from the route.
WELL_PAID = 1.2  # Times the usual route's pay for a step.
# Charge is in reward: the mean of what the agents are paid.
BATTERY = 3200.0
FIRST_DRAIN, EARLY_RISE, LATE_RISE = 110.0, 4.5, 0.05  # A second. See `Run.drain`.
LIGHT = 50.0  # A second.
FALL = 30  # If the whole squad fell once.


class Act(StrEnum):
    LIGHT = "light"
    WIDE_LIGHT = "wide"
    DARK = "dark"
    SPARK = "spark"
    PAD = "pad"
    PICK = "pick"


class Input(NamedTuple):
    tick: int
    act: Act
    at: int = 0  # A cell, or a place in the offer.


PIECES = {Act.SPARK: Upgrade.SPARK, Act.PAD: Upgrade.PAD}
NEEDS = PIECES | {Act.WIDE_LIGHT: Upgrade.WIDE}


@dataclass(frozen=True)
class Snap:
    """The squad has taken up a door or a gem."""

    chance: Change
    before: Route
    after: Route


@dataclass(frozen=True)
class News:
    """Of one tick."""

    warned: list[Change]
    happened: list[Change]
    snaps: list[Snap]


class Run:
    def __init__(self, seed: int) -> None:
        self.seed, self.tick = seed, 0
        self.inputs: list[Input] = []
        self._director = Director(seed)
        self.maze = self._director.frame
        self.coming: list[Change] = []
        self.passing: dict[int, Change] = {}  # The doors, gems and traps that are there, by cell.
        self.taken: set[Change] = set()
        self._well_paid: set[Change] = set()
        self.kit = Kit()
        self.offer: tuple[Card, ...] = ()  # Time stands still until one is picked.
        self.lantern: int | None = None
        self.lit_since = 0  # The tick on which the lantern last moved.
        self.pieces: dict[Act, list[int]] = {act: [] for act in PIECES}
        self.charge, self.income = BATTERY, 0.0
        self.ledger = Ledger()
        self._learner = upgrades.learner_of(self.kit)
        world = mazes.world_of(self.maze)
        self.squad = Squad(world, self._learner, AGENTS, seed, log=mazes.LONGEST_TRIP)
        self.squad.advance(steps=WARM_UP)
        self._step()
        self.routes = routes_of(self.maze, self.squad.policies)
        self.route: Route = tuple(mazes.trunk_of(self.maze))  # The last that most agents had.
        self._routes_before: dict[Change, Route] = {}
        self._read_rewards()

    @classmethod
    def replayed(
        cls, seed: int, inputs: Iterable[Input], ticks: int, work: Work | None = None
    ) -> "Run":
        """Raises InputError if no run could have had these inputs."""
        run = cls(seed)

        def reach(tick: int) -> None:
            while run.tick < tick and run.running:
                run.advance()
                if work:
                    work.check()
            if run.tick != tick:
                raise InputError(f"the run never comes to tick {tick}")

        for tick, act, at in inputs:
            reach(tick)
            run.do(act, at)
        reach(ticks)
        return run

    @property
    def seconds(self) -> float:
        return self.tick / TICKS_A_SECOND

    @property
    def wave(self) -> int:
        """From 1."""
        return (self.tick - bool(self.offer)) // WAVE + 1

    @property
    def points(self) -> int:
        return int(self.ledger.gems)

    @property
    def drain(self) -> float:
        """A second, without the lantern."""
        return FIRST_DRAIN + EARLY_RISE * math.sqrt(self.seconds) + LATE_RISE * self.seconds

    @property
    def light_cost(self) -> float:
        return LIGHT * (self.lantern is not None)

    @property
    def over(self) -> bool:
        return self.charge <= 0

    @property
    def running(self) -> bool:
        return not (self.over or self.offer)

    @property
    def lost(self) -> bool:
        """Whether half of the agents, or more, have arrows that lead to no gem."""
        return self.routes.found <= AGENTS // 2

    @property
    def lit(self) -> list[int]:
        return [] if self.lantern is None else mazes.square(self.lantern, self.squad.lantern_reach)

    @property
    def chances(self) -> list[Change]:
        return [change for change in self.passing.values() if change.is_chance]

    def can(self, act: Act) -> bool:
        return bool(self.offer) if act == Act.PICK else act not in NEEDS or self.kit[NEEDS[act]] > 0

    def do(self, act: Act, at: int = 0) -> None:
        """A piece that is put on its own kind is picked up. With none in hand, the oldest moves."""
        if not self.can(act) or at not in range(len(self.offer) if act == Act.PICK else SIZE):
            raise InputError(f"on tick {self.tick}, {act} {at} is not possible")
        self.inputs.append(Input(self.tick, act, at))
        if act == Act.PICK:
            self._take(self.offer[at])
        elif act in PIECES:
            placed = self.pieces[act]
            placed = [cell for cell in placed if cell != at] if at in placed else [*placed, at]
            self.pieces[act] = placed[-self.kit[PIECES[act]] :]
        else:
            self.lantern, self.lit_since = None if act == Act.DARK else at, self.tick
            self.squad.lantern_reach = 2 if act == Act.WIDE_LIGHT else 1
        sparks, pads = (tuple(divmod(c, WIDTH) for c in cells) for cells in self.pieces.values())
        lantern = () if self.lantern is None else ((0, *divmod(self.lantern, WIDTH)),)
        self.squad.retune(replace(self._learner, sparks=sparks, calm=pads, lantern=lantern))

    def advance(self) -> News:
        """One tick, while it is `running`. Afterwards the squad's `traffic` is of that tick."""
        self.tick += 1
        warned = self._director.announce(self.tick)
        happened = [change for change in self.coming if change.due == self.tick]
        self.coming = [change for change in self.coming if change.due > self.tick] + warned
        self._expire()
        if happened:
            self._change_maze(happened)
        self._step()
        self._settle()
        snaps = self._look() if self.tick % LOOK_EVERY == 0 else []
        if self.tick % WAVE == 0 and not self.over:
            self.offer = upgrades.offer(self.seed, self.wave, self.kit)
        return News(warned, happened, snaps)

    def arrows(self) -> dict[int, int]:
        """Where most agents think that a move leads to a gem, the move that most of them prefer."""
        hopeful, policies = self.squad.q.max(axis=2) > 0, self.squad.policies
        votes = np.array([((policies == action) & hopeful).sum(axis=0) for action in range(4)])
        cells = np.flatnonzero(hopeful.sum(axis=0) > AGENTS // 2)
        return dict(zip(cells.tolist(), votes.argmax(axis=0)[cells].tolist(), strict=True))

    def better_way(self) -> list[int] | None:
        """Of the ways in the lantern's reach, the best paid, if it pays well above the squad's."""
        start, walked = self.route[0], [c for c in self.route if mazes.is_ground(self.maze, c)]
        apart = mazes.distances(self.maze, walked)
        maze = mazes.changed(self.maze, {cell: WALL for cell in apart if apart[cell] > IN_REACH})
        steps = mazes.distances(maze, [start])
        pays = {cell: GEMS[maze[cell]] / steps[cell] for cell in steps if maze[cell] in GEMS}
        best = max(pays, key=pays.__getitem__, default=None)
        now = 0 if self.lost else GEMS.get(maze[self.route[-1]], 0) / (len(self.route) - 1)
        return mazes.way(maze, start, best) if best and pays[best] >= WELL_PAID * now else None

    def _step(self) -> None:
        self.squad.traffic.fill(0)
        self.squad.advance(steps=STEPS_A_TICK)

    def _take(self, card: Card) -> None:
        self.kit[card.upgrade] += 1
        self.offer, self._learner = (), upgrades.learner_of(self.kit)
        self.charge = min(BATTERY, self.charge + BATTERY * upgrades.RECHARGE * card.charged)

    def _expire(self) -> None:
        for ended in [c for c in self.passing.values() if c.until == self.tick]:
            self.ledger.missed += ended in self._well_paid and ended not in self.taken
            del self.passing[ended.cell]
            self.taken.discard(ended)
            self._well_paid.discard(ended)
            self._routes_before.pop(ended, None)

    def _change_maze(self, changes: list[Change]) -> None:
        self.passing |= {change.cell: change for change in changes if change.until}
        self.maze = mazes.changed(self.maze, {change.cell: change.letter for change in changes})
        better = self.better_way() or ()
        self._well_paid |= {c for c in changes if c.is_chance and c.cell in better}
        self.squad.move_to(mazes.world_of(self.maze))
        self._read_rewards()

    def _read_rewards(self) -> None:
        """For each move: what it pays, what it pays in gems, and whether it is a fall."""
        moves = space_of(self.squad.world).outcomes.ravel()
        reward, event = moves["reward"], moves["event"]
        # In whole thousandths, so that a sum is the same on every machine.
        exact = np.round(1000 * reward).astype(np.int64)
        self._tally = np.array([exact, exact * (event == Event.GOAL), event == Event.FALL])

    def _settle(self) -> None:
        ledger, traffic = self.ledger, self.squad.traffic
        paid, gems, fallen = (self._tally @ traffic.ravel()).tolist()
        self.income = (paid / 1000 - fallen * FALL) / AGENTS * TICKS_A_SECOND
        gain = (self.income - self.drain - self.light_cost) / TICKS_A_SECOND
        self.charge = min(BATTERY, max(0.0, self.charge + gain))
        ledger.gems += gems / 1000 / AGENTS
        ledger.fallen += fallen
        ledger.lost.append(self.lost)
        ledger.falls += fallen * FALL / AGENTS
        ledger.light += self.light_cost / TICKS_A_SECOND
        if self.lantern is not None:
            ledger.lit_ticks += 1
            near = mazes.square(self.lantern, self.squad.lantern_reach + 2)
            if not traffic[0, self.lit].any():
                ledger.empty_ticks += 1
            elif not any(c.cell in near and c not in self.taken for c in self.chances):
                ledger.stale_ticks += 1
        if self.tick % TICKS_A_SECOND == 0 or self.over:
            ledger.charges.append(self.charge / BATTERY)

    def _look(self) -> list[Snap]:
        self.routes = routes_of(self.maze, self.squad.policies)
        if not self.lost:
            self.route = self.routes.usual or self.route
        snaps = []
        for chance in self.chances:
            if chance.cell not in self.route:
                self._routes_before[chance] = self.route
            elif chance not in self.taken and self.routes.through(chance.cell) >= LEARNED:
                self.taken.add(chance)
                self.ledger.taken += 1
                snaps.append(Snap(chance, self._routes_before.get(chance, self.route), self.route))
        return snaps
