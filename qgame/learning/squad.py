"""A squad of independent agents, of one or thousands: the memory that the kernel works on."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from qgame.base.cancellable import Work
from qgame.base.limits import check_memory, checked
from qgame.learning import kernel
from qgame.learning.exploration import epsilons
from qgame.learning.settings import ALGORITHMS, Settings
from qgame.world.moves import Bools, Floats, Ints, Records, kinds_at, move_table
from qgame.world.world import Kind, World

UNLIMITED = 2**62
RESULTS_HELD = 1 << 15  # Episodes times agents that one kernel call can finish.
UPDATES_PER_SLICE = 1 << 21  # About 10 ms, after which a long run can be cancelled.

# Told the number of the first episode, and the results by [agent, episode], which it must copy.
Listener = Callable[[int, Records], None]


class Squad:
    """Agents `first` to `first + size - 1` of `seed`. Each is the same agent in any squad.

    With `log`, each agent keeps that many of its latest steps.
    """

    def __init__(
        self,
        world: World,
        settings: Settings,
        size: int = 1,
        seed: int = 0,
        *,
        first: int = 0,
        log: int = 0,
    ) -> None:
        check_memory(
            f"a squad of {size:,}",
            size * (bytes_per_agent(world, settings) + log * kernel.STEP.itemsize),
        )
        self.world, self.settings, self.size = world, settings, size
        self.episode = 0  # How many episodes every agent has finished.
        self.decay_from = 0
        self.listener: Listener | None = None
        self.agents = np.zeros(size, kernel.AGENT)
        self._dice = np.zeros(-(-size // kernel.LANES), kernel.DICE)
        self._dice["stream"].flat[:size] = _streams(int(checked("seed", seed)), first, size)
        self.agents["cell"] = world.start
        self.agents["next_action"] = kernel.UNDECIDED
        self.tables = np.zeros((size, world.size), kernel.CELL)
        self.tables["best"] = 0b1111
        if settings.initial_q:
            self.tables["value"] = np.where(ever_floor(world), settings.initial_q, 0.0)
            self.tables["q"] = self.tables["value"][..., None]
        self.earned = np.zeros(size)  # Over all finished episodes.
        self._results = np.empty((size, max(64, RESULTS_HELD // size)), kernel.RESULT)

        def cells_if(*algorithms: str) -> int:
            return world.size if settings.algorithm in algorithms else 0

        halves = np.empty((size, cells_if("double-q")), kernel.HALVES)
        self.halves = halves["q"]
        self.halves[:] = self.tables["q"][:, : cells_if("double-q"), None]
        self.pairs = np.zeros((size, 4 * cells_if("q-lambda", "dyna-q")), kernel.PAIR)
        self.model = np.zeros((size, cells_if("dyna-q"), 4), kernel.MEMORY)
        self.log = np.zeros((size, log), kernel.STEP)
        # With a log, one compiled kernel serves every learner, so a change never stalls a frame.
        algorithm = list(ALGORITHMS).index(settings.algorithm)
        self._extras = (
            algorithm if log or algorithm != kernel.Q_LEARNING else None,
            halves if log or halves.size else None,
            (self.pairs, self.model) if log or self.pairs.size else None,
            self.log if log else None,
        )
        self._load()

    def retune(
        self, settings: Settings, slip: float | None = None, step_reward: float | None = None
    ) -> None:
        """Change the knobs from the next step on. A new ε or decay starts its count afresh."""
        if settings.algorithm != self.settings.algorithm:
            raise ValueError("a squad cannot change its algorithm")
        if (settings.epsilon, settings.decay) != (self.settings.epsilon, self.settings.decay):
            self.decay_from = self.episode
        self.settings = settings
        if slip is not None and slip != self.world.slip:
            self.world = replace(self.world, slip=slip)
        if step_reward is not None and step_reward != self.world.step_reward:
            self.world = replace(self.world, step_reward=step_reward)
        self._load()

    def advance(self, until: int = UNLIMITED, steps: int = UNLIMITED) -> None:
        """One kernel call: each agent takes at most `steps`, and stops before episode `until`.

        It may stop sooner, when its buffer of results is full. `run` and `slices` go all the way.
        """
        ahead = int(self.agents["episode"].max())
        count = max(0, min(until - self.episode, self._results.shape[1], ahead + steps))
        plan = np.zeros(count, kernel.EPISODE)
        levels = epsilons(self.settings, self.episode, count, self.decay_from)
        plan["explore"] = levels * kernel.CERTAIN + 0.5
        for change in self.world.door_changes:
            plan["doors"][max(0, change - self.episode) :] += self.world.size
        kernel.advance(
            self._rules, self._moves, plan, self.agents, self._dice, self.tables, self._results,
            steps, *self._extras,
        )  # fmt: skip
        self._collect()

    def slices(self, until: int) -> Iterator[None]:
        """Train up to episode `until`, pausing every few milliseconds."""
        steps = max(1, UPDATES_PER_SLICE // (self.size * self.settings.updates_per_step))
        while self.episode < until:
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
        self.agents["next_action"], self.agents["next_explores"] = action, False
        self.advance(steps=1)

    def latest_steps(self, count: int, agent: int = 0) -> Records:
        """Up to `count` of an agent's latest steps, oldest first."""
        taken = int(self.agents["past_steps"][agent] + self.agents["steps"][agent])
        held = self.log.shape[1]
        steps: Records = self.log[agent, np.arange(taken - min(count, taken, held), taken) % held]
        return steps

    @property
    def q(self) -> Floats:
        """Q-values by `[agent, cell, action]`."""
        return self.tables["q"]

    @property
    def policies(self) -> Ints:
        """The greedy action by `[agent, cell]`: the first of those tied."""
        first_tied: Ints = kernel.PICK[::16][self.tables["best"]]
        return first_tied

    @property
    def epsilon(self) -> float:
        """ε in the episode that is being played, or is next."""
        return float(epsilons(self.settings, self.episode, 1, self.decay_from)[0])

    @property
    def steps(self) -> int:
        return int((self.agents["past_steps"] + self.agents["steps"]).sum())

    @property
    def falls(self) -> Ints:
        return self.count(Kind.TRAP) + self.count(Kind.CLIFF)

    def count(self, kind: Kind) -> Ints:
        """How often each agent has entered a goal, a trap, bait or a cliff."""
        return self.agents["entered"][:, kind].astype(np.int64)

    def _load(self) -> None:
        world, settings = self.world, self.settings
        self._moves = move_table(world).ravel()
        self._rules = np.zeros(1, kernel.RULES)
        self._rules[0] = (
            settings.alpha, settings.gamma, settings.trace_decay, settings.planning_steps,
            4 * round(world.slip * kernel.CERTAIN / 4), world.max_steps, world.start,
        )  # fmt: skip

    def _collect(self) -> None:
        """Hand on the episodes that all agents have finished, and free their room."""
        played = self.agents["episode"]
        done, ahead = int(played.min()), int(played.max())
        if not done:
            return
        results = self._results[:, :done]
        if self.listener:
            self.listener(self.episode, results)
        # Summed strictly in order, so that the total is the same however the run was cut.
        results["earned"][:, 0] += self.earned
        self.earned = results["earned"].cumsum(axis=1)[:, -1]
        raw = self._results.view(np.uint64)  # Copies far faster than records do.
        raw[:, : 2 * (ahead - done)] = raw[:, 2 * done : 2 * ahead]
        played -= np.uint64(done)
        self.episode += done


def ever_floor(world: World) -> Bools:
    """The cells on which an agent can stand at some time."""
    phases = [kinds_at(world, episode) == Kind.FLOOR for episode in (0, *world.door_changes)]
    return np.logical_or.reduce(phases, dtype=np.bool_)  # type: ignore[no-any-return]


def bytes_per_agent(world: World, settings: Settings) -> int:
    extra = {"double-q": 64, "q-lambda": 64, "dyna-q": 128}.get(settings.algorithm, 0)
    return world.size * (kernel.CELL.itemsize + extra) + 64 * kernel.RESULT.itemsize


def _streams(seed: int, first: int, size: int) -> Ints:
    """Where in the generator's cycle each agent starts: a hash of the seed and its number."""
    mixed = np.random.SeedSequence(seed).generate_state(1, np.uint64)
    streams: Ints = np.random.PCG64(mixed).advance(first).random_raw(size)
    return streams
