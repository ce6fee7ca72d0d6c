"""A squad whose steps are taken by a player's class, in place of the kernel."""

import weakref
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from qgame.base.arrays import Floats, Ints, Records
from qgame.base.limits import InputError
from qgame.learning import memory
from qgame.learning.choosing import pieces_at
from qgame.learning.settings import Settings
from qgame.learning.squad import UNLIMITED, Squad, spots_of
from qgame.own.agent import ACTION_SHIFT, CALM, OUTCOME_SHIFT, OVER, SPARK, SPARKED
from qgame.own.crew import Orders, Report, Roster
from qgame.own.faults import ACTIONS, LearnerError, Line
from qgame.own.hosts import Host
from qgame.world.tiles import Event
from qgame.world.world import World

FRAME_WAIT, SLICE_WAIT = 0.002, 0.05  # Seconds.
EPISODES_AHEAD = 1024
PLACE = ["state", "steps", "earned", "episode"]


class OwnSquad(Squad):
    """`advance` never keeps a frame waiting: it may return with its steps still to come.

    Nor does it raise. A failure stops the squad and is kept as `fault`, which `run` raises.
    """

    def __init__(
        self,
        hire: Callable[[], Host],
        world: World,
        settings: Settings,
        size: int = 1,
        seed: int = 0,
        *,
        first: int = 0,
        **watching: Any,
    ) -> None:
        super().__init__(world, settings.for_own_learner(), size, seed, first=first, **watching)
        self._hire = hire
        self._host: Host | None = None
        self._roster = Roster(world.states, size, seed, first)
        self._sent: tuple[World, Records] | None = None  # What unanswered orders were about.
        self._told: Records | None = None  # The outcomes that the host has.
        self._complete = False
        self._release: Callable[[], object] = lambda: None

    @property
    def waiting(self) -> bool:
        return not self.fault and (self._sent is not None or not self._complete)

    def retune(self, settings: Settings) -> None:
        super().retune(settings.for_own_learner())

    def advance(self, until: int = UNLIMITED, steps: int = UNLIMITED) -> None:
        self._exchange(until, steps, FRAME_WAIT)

    def slices(self, until: int) -> Iterator[None]:
        try:
            while self.episode < until or self.waiting or self.fault:
                self._exchange(until, UNLIMITED, SLICE_WAIT)
                if self.fault:
                    raise self.fault
                yield
        except BaseException:  # Cancelled, perhaps with the learner in a loop.
            self._stop(self.fault or LearnerError(Line("the learner"), "its run was cancelled"))
            raise

    def _stop(self, fault: InputError) -> None:
        self.fault = fault
        self._release()

    def _exchange(self, until: int, steps: int, seconds: float) -> None:
        if self.fault:
            return
        try:
            if self._sent is None:
                self._send(until, steps)
            assert self._host and self._sent
            report = self._host.receive(seconds)
        except LearnerError as fault:
            self._stop(fault)
            return
        if report:
            (world, outcomes), self._sent, self._complete = self._sent, None, report.complete
            self._take(report, outcomes)
            if world != self.world:
                self.move_to(self.world)
            self._collect()

    def _send(self, until: int, steps: int) -> None:
        world, is_new = self.world, self._host is None
        if self._host is None:
            self._host = self._hire()
            self._release = weakref.finalize(self, self._host.release)
        ahead = int(self._progress["episode"].max())
        room = min(self._results.shape[1], EPISODES_AHEAD, ahead + steps)
        orders = Orders(
            None if self._told is self._outcomes else self._outcomes,
            world.start,
            world.slip,
            world.max_steps,
            self._episodes(max(0, min(until - self.episode, room))),
            self._progress[PLACE].tolist(),
            steps,
        )
        self._host.send(self._roster if is_new else None, orders)
        self._sent, self._told = (world, self._outcomes), self._outcomes

    def _episodes(self, count: int) -> list[tuple[int, bytes]]:
        plan = self._plan(count)
        spots = spots_of(self.world, self.settings).view(np.recarray)
        changes = [0, *(np.flatnonzero(plan[1:] != plan[:-1]) + 1).tolist()][:count]
        episodes: list[tuple[int, bytes]] = []
        for first, end in zip(changes, [*changes[1:], count], strict=False):
            now = plan.view(np.recarray)[first]
            spark, calm = pieces_at(spots, now, slice(None))
            pieces = np.where(calm, CALM, SPARK * spark).astype(np.uint8).tobytes()
            episodes += [(int(now.doors), pieces)] * (end - first)
        return episodes

    def _take(self, report: Report, outcomes: Records) -> None:
        """Keep the books that the kernel keeps, for all the steps at once."""
        if not report.agents:
            return
        progress, agents = self._progress, np.array(report.agents)
        steps, who = report.steps.astype(np.int64), np.repeat(agents, report.counts)
        moves, over = steps >> OUTCOME_SHIFT, steps & OVER > 0
        if self.log.size and len(steps):
            self._watch(report, who, steps, outcomes)
        events = outcomes["event"][moves]
        counted = np.bincount(who * len(Event) + events, minlength=progress["events"].size)
        progress["events"][:, 1:] += counted.reshape(self.size, -1)[:, 1:].astype(np.uint64)
        np.add.at(progress["timeouts"], who[over][~outcomes["ends"][moves[over]]], np.uint64(1))

        enders, results = who[over], np.array(report.results, memory.RESULT)
        self._results[enders, progress["episode"][enders].astype(int) + _ranks(enders)] = results
        np.add.at(progress["past_steps"], enders, results["steps"])
        for field, figures in zip(PLACE, zip(*report.places, strict=True), strict=True):
            progress[field][agents] = figures
        rows = self._tables[:, :-1]
        rows["q"][agents], rows["max_q"][agents] = report.q, report.values
        rows["best"][agents] = report.best

    def _watch(self, report: Report, who: Ints, steps: Ints, outcomes: Records) -> None:
        moves, ranks = steps >> OUTCOME_SHIFT, _ranks(who)
        np.add.at(self._tables["visits"], (who, outcomes["entered"][moves]), np.uint64(1))
        fell = outcomes["event"][moves] == Event.FALL
        earlier = np.cumsum(fell) - fell
        falls = self.falls[who] + earlier - earlier[np.arange(len(who)) - ranks]
        if len(outcomes) == self.traffic.size:  # An edit may have changed the doors since.
            np.add.at(self.traffic.reshape(-1), moves[falls < self._lives], 1)

        counts, held = np.repeat(report.counts, report.counts), self.log.shape[1]
        turns = np.repeat(np.arange(len(report.agents)), report.counts)
        kept = ranks >= counts - held
        who, steps, moves, ranks = who[kept], steps[kept], moves[kept], ranks[kept]
        log, landed = np.zeros(len(who), memory.STEP), outcomes[moves]
        for field in ("entered", "to", "event", "ends", "reward"):
            log[field] = landed[field]
        state, action = moves // ACTIONS % self.world.states, (steps >> ACTION_SHIFT) % ACTIONS
        log["state"], log["action"], log["direction"] = state, action, moves % ACTIONS
        log["updated"], log["updated_action"], log["over"] = state, action, steps & OVER
        # The table is seen only between turns, so it speaks of a step only if that was the turn.
        before: Floats = self.q[who, state, action]
        log["before"], log["after"] = before, report.q[turns[kept], state, action]
        strayed = (counts[kept] == 1) & (before < self._tables["max_q"][who, state])
        log["explored"] = strayed | (steps & SPARKED > 0)
        self.log[who, (self.steps_by_agent[who] + ranks) % held] = log


def _ranks(who: Ints) -> Ints:
    """How many entries of the same agent come before each. An agent's entries are together."""
    places = np.arange(len(who))
    firsts = np.where(np.diff(who, prepend=-1) != 0, places, 0)
    ranks: Ints = places - np.maximum.accumulate(firsts)
    return ranks
