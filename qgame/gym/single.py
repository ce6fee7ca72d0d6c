"""One agent in one world."""

import math
from typing import Any, TypeAlias

import gymnasium

from qgame.api import Source, load, warn_of
from qgame.base.limits import InputError, brief, check_choice, checked
from qgame.gym.ansi import board_text
from qgame.learning import unused
from qgame.storage.catalog import DEFAULT_WORLD
from qgame.storage.reader import from_rows
from qgame.world.states import space_of
from qgame.world.tiles import ACTIONS
from qgame.world.world import WORLD_KEYS, World

Outcome: TypeAlias = tuple[float, int, float, bool]  # Probability, next state, reward, terminated.
Transitions: TypeAlias = dict[int, dict[int, list[Outcome]]]


class GridEnv(gymnasium.Env[Any, Any]):
    """Actions are up, right, down, left, from 0. The agent is in state `s`, which may be set.

    With no key or patrol a state is `row * width + column`; otherwise see `world.decode`. `desc`
    gives the rows of a map in place of `source`. `physics` may set any key of [world].
    Doors follow `episode`, which goes up by one at a reset after any step, and back to 0 at a reset
    with a seed. `reset(options={"episode": 40})` sets it.
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 6}  # noqa: RUF012

    def __init__(
        self,
        source: Source | None = None,
        render_mode: str | None = None,
        *,
        desc: Source | None = None,
        **physics: Any,
    ) -> None:
        for key in physics:
            check_choice("setting", key, WORLD_KEYS)
        if render_mode is not None:
            check_choice("render_mode", render_mode, self.metadata["render_modes"])
        if desc is not None and source is not None:
            raise InputError("give source or desc, but not both")
        source = (
            from_rows(desc) if desc is not None else DEFAULT_WORLD if source is None else source
        )
        self.world = load(source).as_world().changed(physics).world
        warn_of(unused.in_tiles(self.world))
        self.render_mode = render_mode
        self.observation_space = gymnasium.spaces.Discrete(self.world.states)
        self.action_space = gymnasium.spaces.Discrete(len(ACTIONS))
        self.episode, self.s = 0, self.world.start
        self._steps = 0
        self._cap: float = self.world.max_steps
        self._own_cap = "max_steps" in physics
        self._table: tuple[int, Transitions] | None = None  # With the phase of the doors.

    def yield_step_cap(self) -> None:
        """Leave truncating to a `TimeLimit`, unless `max_steps` was asked for too."""
        self._cap = self._cap if self._own_cap else math.inf

    @property
    def P(self) -> Transitions:
        """`P[state][action]` lists the outcomes, with the doors as they are in this episode."""
        phase = self.world.phase(self.episode)
        if self._table is None or self._table[0] != phase:
            self._table = phase, transitions(self.world, self.episode)
        return self._table[1]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[int, dict[str, Any]]:
        super().reset(seed=seed)
        for key in options or ():
            check_choice("reset option", key, ["episode"])
        following = 0 if seed is not None else self.episode + (self._steps > 0)
        self.episode = checked("episode", (options or {}).get("episode", following))
        self.s, self._steps = self.world.start, 0
        return self.s, {"prob": 1.0}

    def step(self, action: Any) -> tuple[int, float, bool, bool, dict[str, Any]]:
        if action not in range(len(ACTIONS)):
            raise InputError(f"an action is 0, 1, 2 or 3, not {brief(action)}")
        if self.s not in self.P:
            raise InputError(f"a state is from 0 to {self.world.states - 1}, not {brief(self.s)}")
        luck = self.np_random.random()
        for outcome in self.P[self.s][int(action)]:
            if (luck := luck - outcome[0]) < 0:
                break
        chance, self.s, reward, terminated = outcome
        self._steps += 1
        truncated = not terminated and self._steps >= self._cap
        return self.s, reward, terminated, truncated, {"prob": chance}

    def render(self) -> Any:
        return rendered(self.render_mode, self.world, int(self.s), self.episode)


def rendered(mode: str | None, world: World, state: int, episode: int) -> Any:
    """Text for `ansi`, and pixels by `[y, x, channel]` for `rgb_array`."""
    if mode != "rgb_array":
        return board_text(world, state, episode) if mode else None
    from qgame.board.picture import board_pixels

    return board_pixels(world, state, episode)


def transitions(world: World, episode: int) -> Transitions:
    """As in Gymnasium's own tables, a state that ends an episode leads to itself and pays 0."""
    space = space_of(world, episode)
    moves: list[list[tuple[int, float, bool]]] = space.outcomes[["to", "reward", "ends"]].tolist()
    turns = space.turns

    def outcomes(state: int, final: bool, action: int) -> list[Outcome]:
        if final:
            return [(1.0, state, 0.0, True)]
        return [(chance, *moves[state][(action + turn) % 4]) for turn, chance in turns]

    return {
        state: {action: outcomes(state, final, action) for action in range(len(ACTIONS))}
        for state, final in enumerate(space.final.tolist())
    }


class StepCap(gymnasium.Wrapper[Any, Any, Any, Any], gymnasium.utils.RecordConstructorArgs):
    """Lets `make(..., max_episode_steps=n)` replace the world's cap. It changes no step itself."""

    def __init__(self, env: gymnasium.Env[Any, Any]) -> None:
        gymnasium.utils.RecordConstructorArgs.__init__(self)
        gymnasium.Wrapper.__init__(self, env)
        if env.spec and env.spec.max_episode_steps and isinstance(env.unwrapped, GridEnv):
            env.unwrapped.yield_step_cap()
