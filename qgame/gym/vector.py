"""Many copies of one world, stepped together by a few array operations."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils.seeding import np_random
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from qgame.api import Source
from qgame.base.arrays import Bools, Floats, Ints
from qgame.base.limits import InputError, Limit, brief, check_choice, checked
from qgame.gym.single import GridEnv, rendered
from qgame.world.states import every_phase, space_of

COPIES = Limit(1, 250_000, "copies of the world", whole=True)
STEP_LIMIT = Limit(1, 2**62, "steps after which an episode is cut", whole=True)
NEVER = 2**62
ROLLS_AHEAD = 512


class _Slips:
    """Each copy has the random stream of a single environment, drawn many steps ahead."""

    def __init__(self, copies: int, chances: Floats) -> None:
        self._chances = chances
        self._streams: list[np.random.Generator | None] = [None] * copies
        self._rolls = np.zeros((copies, ROLLS_AHEAD), np.uint8)
        self._firsts = np.arange(copies) * ROLLS_AHEAD
        self._next = self._firsts + ROLLS_AHEAD
        self._sure = 0  # Every copy has at least so many rolls left.

    def seed(self, copy: int, seed: int) -> None:
        self._streams[copy] = np_random(seed)[0]
        self._next[copy], self._sure = self._firsts[copy] + ROLLS_AHEAD, 0

    def roll(self, moving: Bools) -> Ints:
        """Which of the chances befalls each copy. Only those that are `moving` use up a roll."""
        if not self._sure:
            self._refill()
        rolls: Ints = self._rolls.take(self._next).astype(np.intp)
        self._next += moving
        self._sure -= 1
        return rolls

    def _refill(self) -> None:
        edges = self._chances.cumsum()[:-1]
        for copy, used in enumerate((self._next - self._firsts).tolist()):
            stream = self._streams[copy] = self._streams[copy] or np_random()[0]
            luck, rolls = stream.random(used), self._rolls[copy]
            rolls[: ROLLS_AHEAD - used] = rolls[used:]
            rolls[ROLLS_AHEAD - used :] = sum((luck >= edge).view(np.uint8) for edge in edges)
        self._next, self._sure = self._firsts.copy(), ROLLS_AHEAD


class GridVectorEnv(gymnasium.vector.VectorEnv[Any, Any, Any]):
    """For a seed, it gives what a `SyncVectorEnv` of `GridEnv`s gives. It takes their keywords.

    Each copy counts its own episodes, and so has its own doors.
    """

    metadata = GridEnv.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        source: Source | None = None,
        render_mode: str | None = None,
        *,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        disable_env_checker: bool | None = None,  # `make` takes it, so `make_vec` may be given it.
        **keywords: Any,
    ) -> None:
        single = GridEnv(source, render_mode, **keywords)
        self.num_envs = copies = int(COPIES.checked("num_envs", num_envs))
        self.world, self.render_mode = single.world, render_mode
        mode = getattr(autoreset_mode, "value", autoreset_mode)
        self.autoreset_mode = AutoresetMode(
            check_choice("autoreset_mode", mode, [one.value for one in AutoresetMode])
        )
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        self.single_observation_space = single.observation_space
        self.single_action_space = single.action_space
        self.observation_space = batch_space(single.observation_space, copies)
        self.action_space = batch_space(single.action_space, copies)

        self._cap, self._time_limit = self.world.max_steps, NEVER
        if max_episode_steps not in (None, -1):  # Gymnasium's two ways to say that there is none.
            self._time_limit = int(STEP_LIMIT.checked("max_episode_steps", max_episode_steps))
            self._cap = self._cap if "max_steps" in keywords else NEVER

        outcomes = every_phase(self.world)[0].ravel()
        self._to, self._ends = outcomes["to"].astype(np.int64), outcomes["ends"].copy()
        self._rewards = outcomes["reward"].copy()
        self._turns, self._chances = map(np.array, zip(*space_of(self.world).turns, strict=True))
        self._slips = _Slips(copies, self._chances) if self.world.slip else None
        self._door_changes = np.array(self.world.door_changes, np.int64)

        self._states = np.full(copies, self.world.start, np.int64)
        self._episodes, self._steps = np.zeros(copies, np.int64), np.zeros(copies, np.int64)
        self._phase_offsets = np.zeros(copies, np.int64)  # In states.
        self._over, self._everyone = np.zeros(copies, bool), np.ones(copies, bool)

    @property
    def episodes(self) -> Ints:
        """The episode that each copy is in, which its doors follow."""
        return self._episodes.copy()

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Ints, dict[str, Any]]:
        """Copy n is seeded with `seed + n`. `options` may hold `episode` and `reset_mask`."""
        options, copies = options or {}, self.num_envs
        for key in options:
            check_choice("reset option", key, ["episode", "reset_mask"])
        chosen = np.array(options.get("reset_mask", self._everyone))
        if chosen.dtype != bool or chosen.shape != (copies,):
            raise InputError(f"reset_mask must be {copies:,} booleans, not {brief(chosen)}")
        episode = checked("episode", options["episode"]) if "episode" in options else None
        seeds = self._seeds(seed)
        if seeds[0] is not None:
            super().reset(seed=seeds[0])

        self._episodes += chosen & (self._steps > 0)
        for copy in np.flatnonzero(chosen).tolist():
            if (own := seeds[copy]) is not None:
                self._episodes[copy] = 0
                if self._slips:
                    self._slips.seed(copy, own)
        if episode is not None:
            self._episodes[chosen] = episode
        self._restart(chosen)
        self._over &= ~chosen
        return self._states.copy(), {"prob": chosen.astype(float), "_prob": chosen}

    def step(self, actions: Any) -> tuple[Ints, Floats, Bools, Bools, dict[str, Any]]:
        directions, resting = self._checked(actions), self._over
        any_resting = np.count_nonzero(resting)
        if any_resting and self.autoreset_mode is AutoresetMode.DISABLED:
            raise gymnasium.error.ResetNeeded(
                f"copy {resting.argmax()} has ended its episode; reset it with a reset_mask"
            )
        moving = ~resting
        if self._slips:
            rolls = self._slips.roll(moving)
            directions, chances = (
                directions + self._turns.take(rolls) & 3,
                self._chances.take(rolls),
            )
        else:
            chances = np.ones(self.num_envs)
        moves = (self._phase_offsets + self._states) * 4 + directions
        self._states, rewards = self._to.take(moves), self._rewards.take(moves)
        terminated = self._ends.take(moves) & moving
        self._steps += 1
        if any_resting:  # Their step is their reset.
            self._episodes += resting
            self._restart(resting)
            rewards[resting], chances[resting] = 0.0, 1.0
        truncated = (self._steps >= self._cap) & ~terminated
        if self._time_limit != NEVER:  # As a `TimeLimit` does, it cuts even an ending.
            truncated |= self._steps >= self._time_limit
        self._over = terminated | truncated
        info = {"prob": chances, "_prob": self._everyone.copy()}
        if self.autoreset_mode is AutoresetMode.SAME_STEP and np.count_nonzero(self._over):
            info |= self._restart_at_once(chances)
        return self._states.copy(), rewards, terminated, truncated, info

    def render(self) -> tuple[Any, ...]:
        """A frame for each copy."""
        standing = zip(self._states.tolist(), self._episodes.tolist(), strict=True)
        return tuple(rendered(self.render_mode, self.world, *one) for one in standing)

    def _seeds(self, seed: Any) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if np.ndim(seed) == 0:
            first = checked("seed", seed)
            return list(range(first, first + self.num_envs))
        if len(seed) != self.num_envs:
            raise InputError(f"give one seed or {self.num_envs:,}, not {len(seed):,}")
        return [None if one is None else checked("seed", one) for one in seed]

    def _checked(self, actions: Any) -> Ints:
        given = np.asarray(actions)
        if given.shape != (self.num_envs,):
            raise InputError(f"expected {self.num_envs:,} actions, not the shape {given.shape}")
        is_whole = given.dtype.kind in "iu"
        if np.count_nonzero(given >> 2 if is_whole else ~np.isin(given, range(4))):
            wrong = next(action for action in given.tolist() if action not in range(4))
            raise InputError(f"an action is 0, 1, 2 or 3, not {brief(wrong)}")
        return given.astype(np.int64, copy=False)

    def _restart(self, chosen: Bools) -> None:
        self._states[chosen], self._steps[chosen] = self.world.start, 0
        if self._door_changes.size:
            phases = self._door_changes.searchsorted(self._episodes, side="right")
            self._phase_offsets = phases * self.world.states

    def _restart_at_once(self, chances: Floats) -> dict[str, Any]:
        """What the finished episodes ended on goes into the step's info."""
        ended, self._over = self._over, np.zeros(self.num_envs, bool)
        last: NDArray[np.object_] = np.full(self.num_envs, None)
        last[ended] = self._states[ended]
        final_info = {"prob": chances * ended, "_prob": ended.copy()}
        chances[ended] = 1.0
        self._episodes += ended
        self._restart(ended)
        masks = {"_final_obs": ended, "_final_info": ended.copy()}
        return {"final_obs": last, "final_info": final_info} | masks
