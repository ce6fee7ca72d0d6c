"""A squad of independent agents, of one or thousands: the memory that the kernel works on."""

from collections.abc import Callable, Iterator

import numpy as np

from qgame.base.arrays import Floats, Ints, Records
from qgame.base.cancellable import Work
from qgame.base.limits import InputError, check_memory, checked
from qgame.learning import bits, kernel, memory
from qgame.learning.exploration import REACH, epsilons, lantern_places
from qgame.learning.learners import EXPLORATIONS, LEARNERS
from qgame.learning.settings import Settings
from qgame.learning.views import Standing, Step, Table, Trace, as_steps
from qgame.world.states import every_phase, space_of
from qgame.world.tiles import Event
from qgame.world.world import World

UNLIMITED = 2**62
RESULTS_HELD = 1 << 15  # Episodes times agents that one kernel call can finish.
UPDATES_PER_SLICE = 1 << 21  # About 10 ms, after which a long run can be cancelled.
# With more states, the tables of bits.LANES agents overflow a core's cache of about 1 MB. So a
# small party runs at a time, and for long enough to repay fetching its tables.
CACHED_STATES, PARTY, RESULTS_HELD_IN_PARTIES = 1000, 8, 1 << 18

# Told the number of the first episode, and the results by [agent, episode], which it must copy.
Listener = Callable[[int, Records], None]


class Squad:
    """Agents `first` to `first + size - 1` of `seed`. Each is the same agent in any squad.

    A squad with a `log` is watched: each agent keeps that many of its latest steps, and `traffic`
    counts the moves of those that have fallen fewer than `lives` times.
    """

    fault: InputError | None = None  # What stopped it. Only a player's own learner can fail.

    def __init__(
        self,
        world: World,
        settings: Settings,
        size: int = 1,
        seed: int = 0,
        *,
        first: int = 0,
        log: int = 0,
        lives: int | None = None,
    ) -> None:
        check_memory(
            f"a squad of {size:,}",
            size * (bytes_per_agent(world, settings) + log * memory.STEP.itemsize),
        )
        self.world, self.settings, self.size = world, settings, size
        self.episode = 0  # How many episodes every agent has finished.
        self.decay_from = 0
        self.lantern_reach = REACH
        self.listener: Listener | None = None
        self.earned = np.zeros(size)  # Over all finished episodes.
        self.log = np.zeros((size, log), memory.STEP)
        self.traffic: Ints = np.zeros((0, 0, 4), np.int64)  # By [phase, state, direction].
        self._lives = lives or UNLIMITED
        self._progress = np.zeros(size, memory.PROGRESS)
        self._progress["state"], self._progress["number"] = world.start, np.arange(size)
        in_parties = size > PARTY and world.states > CACHED_STATES and not log
        self._party, lanes = (PARTY, PARTY) if in_parties else (size, bits.LANES)
        self._dice = np.zeros(-(-size // lanes), bits.DICE)
        self._dice["stream"][:, :lanes].flat[:size] = _streams(checked("seed", seed), first, size)
        self._tables = np.zeros((size, world.states + 1), memory.ROW)
        self._tables["best"] = bits.EVERY_ACTION
        held = RESULTS_HELD_IN_PARTIES if in_parties else RESULTS_HELD
        self._results = np.empty((size, max(64, held // size)), memory.RESULT)
        self._unfilled = np.ones(world.states, bool)
        self._load_world()
        self._load_learner()
        self._load_settings()

    def retune(self, settings: Settings) -> None:
        """Change the knobs from the next step on. A new ε or decay starts its count afresh.

        A new learner or way of exploring takes over the Q-table, and remembers nothing else.
        """
        before, self.settings = self.settings, settings
        if (settings.epsilon, settings.decay) != (before.epsilon, before.decay):
            self.decay_from = self.episode
        if (settings.algorithm, settings.exploration) != (before.algorithm, before.exploration):
            self._load_learner()
        self._load_settings()

    def fits(self, world: World) -> bool:
        """Whether its states mean what they do in this squad's world."""
        return all(
            getattr(world, key) == getattr(self.world, key)
            for key in ("width", "height", "pairs", "period")
        )

    def move_to(self, world: World) -> None:
        """Carry on in a changed world, with all that was learned. It must fit."""
        if not self.fits(world):
            raise ValueError("a squad cannot keep its tables in a world with other states")
        self.world, progress = world, self._progress
        self._load_world()
        self._load_settings()
        stranded = ~space_of(world, self.episode).stands[progress["state"]]
        progress["state"][stranded | (progress["steps"] == 0)] = world.start
        progress["next_action"][stranded] = memory.UNDECIDED

    def forget(self, agents: list[int]) -> None:
        """Their Q-values start afresh. As with a new learner, none remembers anything else."""
        for field in ("q", "max_q"):
            self._tables[field][agents, :-1] = self.settings.initial_q
        self._tables["best"][agents] = bits.EVERY_ACTION
        self._load_learner()

    def advance(self, until: int = UNLIMITED, steps: int = UNLIMITED) -> None:
        """One round: each agent takes at most `steps`, and stops before episode `until`.

        It may stop sooner, when its buffer of results is full. `run` and `slices` go all the way.
        """
        for _ in self._round(until, steps):
            pass

    def slices(self, until: int) -> Iterator[None]:
        """Train up to episode `until`, pausing every few milliseconds."""
        steps = max(1, UPDATES_PER_SLICE // (self._party * self.settings.updates_per_step))
        while self.episode < until:
            if self._party < self.size:
                yield from self._round(until, steps)
            else:
                self.advance(until, steps)
            yield

    def run(self, until: int, work: Work | None = None) -> "Squad":
        for _ in self.slices(until):
            if work:
                work.check()
        return self

    def force(self, action: int) -> None:
        """Make every agent take one step with `action`, and learn from it. Needs a log."""
        if not self.log.size or action not in range(4):
            raise ValueError("forcing needs a squad with a log, and an action from 0 to 3")
        self._progress["next_action"], self._progress["next_explores"] = action, False
        self.advance(steps=1)

    def latest_steps(self, count: int, agent: int = 0) -> Records:
        """Up to `count` of an agent's latest steps, oldest first."""
        taken, held = int(self.steps_by_agent[agent]), self.log.shape[1]
        steps: Records = self.log[agent, np.arange(taken - min(count, taken, held), taken) % held]
        return steps

    def latest_step(self) -> Step:
        """Of agent 0, which must have taken one."""
        return as_steps(self.latest_steps(1))[0]

    def latest_episode(self, agent: int = 0, longest: int = UNLIMITED) -> list[Step]:
        """The end of the last finished episode that the log holds, or else the latest steps."""
        log = self.latest_steps(self.log.shape[1], agent)
        ends = np.flatnonzero(log["over"]) + 1
        path = log[ends[-2] if len(ends) > 1 else 0 : ends[-1]] if len(ends) else log
        return as_steps(path[-longest:])

    def table(self, agent: int = 0) -> Table:
        rows = self._tables[agent, :-1]
        return Table(rows["q"], rows["max_q"], rows["best"], rows["visits"])

    def standing(self, agent: int = 0) -> Standing:
        *figures, chosen = self._progress[list(Standing._fields)][agent].item()
        return Standing._make((*figures, None if chosen == memory.UNDECIDED else chosen))

    def traces(self, agent: int = 0) -> list[Trace]:
        """Oldest first, for a learner that keeps any."""
        live = self._memory.traces[agent, : self._progress["listed"][agent]]
        return [Trace(*fields) for fields in live.tolist()]

    @property
    def waiting(self) -> bool:
        """Whether steps that were asked for are still to come. The kernel's never are."""
        return False

    @property
    def halves(self) -> Floats:
        """By `[agent, state, action, table]`. It has no states unless the learner keeps two."""
        halves: Floats = self._memory.halves["q"][:, :-1]
        return halves

    @property
    def q(self) -> Floats:
        """Q-values by `[agent, state, action]`."""
        return self._tables["q"][:, :-1]

    @property
    def visits(self) -> Ints:
        """By `[agent, state]`, in a watched squad."""
        return self._tables["visits"][:, :-1]

    @property
    def policies(self) -> Ints:
        """The greedy action by `[agent, state]`: the first of those tied."""
        first_tied: Ints = bits.FIRST_OF.take(self._tables["best"][:, :-1].view(np.int64))
        return first_tied

    @property
    def epsilon(self) -> float:
        """ε in the episode that is being played, or is next."""
        return float(epsilons(self.settings, self.episode, 1, self.decay_from)[0])

    @property
    def steps_by_agent(self) -> Ints:
        steps: Ints = (self._progress["past_steps"] + self._progress["steps"]).astype(np.int64)
        return steps

    @property
    def steps(self) -> int:
        return int(self.steps_by_agent.sum())

    @property
    def timeouts(self) -> Ints:
        return self._progress["timeouts"].astype(np.int64)

    @property
    def falls(self) -> Ints:
        return self.count(Event.FALL)

    def count(self, event: Event) -> Ints:
        """How often each agent has fallen, or reached a goal or bait."""
        return self._progress["events"][:, event].astype(np.int64)

    def _round(self, until: int, steps: int) -> Iterator[None]:
        """A kernel call for each party, with pauses between them."""
        ahead = int(self._progress["episode"].max())
        count = max(0, min(until - self.episode, self._results.shape[1], ahead + steps))
        plan, (tally, remembered, spots, way, watch) = self._plan(count), self._extras
        for party, first in enumerate(range(0, self.size, self._party)):
            if party:
                yield
            agents = slice(first, first + self._party)
            dice = self._dice[party : party + -(-self._party // bits.LANES)]
            part = remembered and memory.Memory(*(array[agents] for array in remembered))
            kernel.advance(
                self._run, self._knobs, self._outcomes, plan, self._progress[agents], dice,
                self._tables[agents], self._results, steps, tally, part, spots, way, watch,
            )  # fmt: skip
        self._collect()

    def _plan(self, count: int) -> Records:
        plan, reach = np.zeros(count, memory.EPISODE), self.lantern_reach
        levels = epsilons(self.settings, self.episode, count, self.decay_from)
        plan["epsilon"] = levels * bits.CERTAIN + 0.5
        for change in self.world.door_changes:
            plan["doors"][max(0, change - self.episode) :] += self.world.states
        if self.settings.lantern:
            rows, columns = lantern_places(self.settings.lantern, self.episode, count).T
            plan["lit_top"], plan["lit_left"] = rows - reach, columns - reach
            plan["lit_side"] = (2 * reach + 1) * (rows >= 0)
        return plan

    def _load_world(self) -> None:
        outcomes, stands = every_phase(self.world)
        self._outcomes = outcomes.ravel()
        if self.log.size and self.traffic.shape != outcomes.shape:
            self.traffic = np.zeros(outcomes.shape, np.int64)
        if self.settings.initial_q:  # Q stays 0 where no agent has been able to stand.
            fresh = np.flatnonzero(stands & self._unfilled)
            for field in ("q", "max_q"):
                self._tables[field][:, fresh] = self.settings.initial_q
        self._unfilled &= ~stands

    def _load_learner(self) -> None:
        self._memory = memory.new_memory(self.settings.memories, self._tables["q"])
        self._progress["listed"], self._progress["next_action"] = 0, memory.UNDECIDED

    def _load_settings(self) -> None:
        world, settings, watched = self.world, self.settings, bool(self.log.size)
        learner = list(LEARNERS).index(settings.algorithm)
        way = list(EXPLORATIONS).index(settings.exploration)
        slip = 4 * round(world.slip * bits.CERTAIN / 4)
        run = (slip, world.max_steps, world.start, learner, self._lives)
        values = tuple(getattr(settings, key) for key in memory.KNOB_VALUES.names or ())
        self._run, self._knobs = np.array([run], memory.RUN), np.array([values], memory.KNOB_VALUES)
        placed = watched or any(settings.places.values())
        self._extras = (
            () if watched else (0,) * learner,
            None if settings.is_plain else self._memory,
            spots_of(world, settings) if placed else None,
            way if way or (watched and learner) else None,
            (self.log, self.traffic.reshape(-1)) if watched else None,
        )

    def _collect(self) -> None:
        """Hand on the episodes that all agents have finished, and free their room."""
        played = self._progress["episode"]
        done, ahead = int(played.min()), int(played.max())
        if not done:
            return
        results = self._results[:, :done]
        if self.listener:
            self.listener(self.episode, results)
        # Summed strictly in order, so that the total is the same however the run was cut.
        earned = results["earned"]
        earned[:, 0] += self.earned
        self.earned = earned.cumsum(axis=1, out=earned)[:, -1].copy()
        raw = self._results.view(np.uint64)  # Copies far faster than records do.
        raw[:, : 2 * (ahead - done)] = raw[:, 2 * done : 2 * ahead]
        played -= np.uint64(done)
        self.episode += done


def bytes_per_agent(world: World, settings: Settings) -> int:
    return world.states * memory.bytes_per_state(settings.memories) + 64 * memory.RESULT.itemsize


def spots_of(world: World, settings: Settings) -> Records:
    spots = np.zeros((world.height, world.width), memory.SPOT)
    spots["row"], spots["column"] = np.indices(spots.shape)
    for field, places in (("calm", settings.calm), ("spark", settings.sparks)):
        spots[field][[row for row, _ in places], [column for _, column in places]] = True
    return np.resize(spots, world.states + 1)


def _streams(seed: int, first: int, size: int) -> Ints:
    """Where in the generator's cycle each agent starts: a hash of the seed and its number."""
    mixed = np.random.SeedSequence(seed).generate_state(1, np.uint64)
    streams: Ints = np.random.PCG64(mixed).advance(first).random_raw(size)
    return streams
