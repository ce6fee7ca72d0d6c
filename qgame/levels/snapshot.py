"""A squad at one moment of a try: all that the screen shows. It shares no memory with the squad."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np

from qgame.base.arrays import Bools, Floats, Ints
from qgame.learning.settings import Settings
from qgame.learning.views import Step
from qgame.levels.bests import Mark
from qgame.levels.opinion import Opinion
from qgame.levels.stages import Stage, commonest, outline
from qgame.solving.routes import Route
from qgame.world.flow import Flow, Link
from qgame.world.tiles import Kind
from qgame.world.world import World

WALKED = 0.15  # Of the trips: a cell that fewer pass through is not part of the squad's way.
CHILL = 0.005  # A value must be lower by this much, so that its figure shows it.


@dataclass(frozen=True)
class Snapshot:
    episode: int  # How many have been played.
    settings: Settings  # With whatever has been done live.
    marks: tuple[Mark, ...]  # The last is of now.
    epsilons: tuple[float, ...]  # By episode, as is `lit`.
    lit: tuple[bool, ...]
    opinions: tuple[Opinion, ...]  # By set of keys, as are the lanes.
    feared: Bools  # By set of keys and cell.
    stages: tuple[Stage, ...]
    flow: Flow  # For each trip, of late.
    lanes: tuple[Flow, ...]
    falls_at: Floats  # By cell: for each agent, while it had lives.
    earned: float  # For each agent that has lives left.
    paths: list[list[Step]]  # Some agents' latest episodes.
    pioneer: tuple[int, Route] | None  # When the first agent held the final best route, and that.
    echoes: dict[int, float]  # By cell, from 0 to 1: what agent 0 updated without being there.
    learned: tuple[Route, ...]  # By some of the agents with lives left. At the end, by each.

    @property
    def routes(self) -> tuple[Route, ...]:
        """Those that the squad has settled on, in turn."""
        settled = (stage.route for stage in self.stages if stage.route)
        return tuple(next(alike) for _, alike in groupby(settled, outline))

    @cached_property
    def usual_route(self) -> Route | None:
        """At this very episode, which the stages may not have reached."""
        return commonest(self.learned)

    @property
    def searching(self) -> bool:
        """Whether most have no way to a prize."""
        return bool(self.learned) and not self.usual_route

    @cached_property
    def usual_keys(self) -> Ints:
        """By cell, the set of keys with which the squad has been there most."""
        keys: Ints = np.argmax([opinion.visits for opinion in self.opinions], axis=0)
        return keys

    def keys_at(self, world: World, cell: int) -> int:
        """The last set with which their route passes the cell, or else the usual one."""
        passes = map(world.decode, self.usual_route.states if self.usual_route else ())
        held = {state.cell: state.keys for state in passes}
        return held.get(cell, int(self.usual_keys[cell]))

    @cached_property
    def opinion(self) -> Opinion:
        """In each cell, with its usual keys."""
        keys = self.usual_keys
        fields = zip(*(vars(opinion).values() for opinion in self.opinions), strict=True)
        return Opinion(*(np.array(by_keys)[keys, np.arange(len(keys))] for by_keys in fields))

    @property
    def cold(self) -> Bools:
        """By set of keys and cell: where the squad walks, and expects less than of untried moves.

        Where it no longer walks, a low value is only stale, and leads to no exploring.
        """
        values = np.array([opinion.values for opinion in self.opinions])
        walked = np.array([lane.departures for lane in self.lanes]) >= WALKED
        cold: Bools = walked & (values < self.settings.initial_q - CHILL)
        return cold

    @property
    def chill(self) -> Floats:
        """By cell: how far its value is below an untried move's, at its coldest. 0 if not cold."""
        values = np.array([opinion.values for opinion in self.opinions])
        chill: Floats = np.where(self.cold, self.settings.initial_q - values, 0).max(axis=0)
        return chill

    @cached_property
    def hearts(self) -> Ints:
        """`falls_at` in whole lives, rounded so that they add up to the whole of their sum."""
        hearts = self.falls_at.astype(np.int64)
        short = round(self.falls_at.sum()) - hearts.sum()
        hearts[np.argsort(hearts - self.falls_at, kind="stable")[:short]] += 1
        return hearts


def lanes_of(world: World, routes: Sequence[Route]) -> list[dict[Link, float]]:
    """By set of keys, the share of these routes that make each move."""
    lanes: list[dict[Link, float]] = [{} for _ in range(world.key_sets)]
    for route, count in Counter(routes).items():
        stood = (world.start if world.tile(one).kind == Kind.CLIFF else one for one in route.cells)
        steps = zip(route.states, stood, route.cells[1:], strict=False)
        for keys, link in {(world.decode(state).keys, (a, b)) for state, a, b in steps if a != b}:
            lanes[keys][link] = lanes[keys].get(link, 0.0) + count / len(routes)
    return lanes
