"""Any world as a Gymnasium environment, on the move table that the game itself uses.

env = qgame.gym.GridEnv("cliff-walk", slip=0.1)
env = gymnasium.make("qgame.gym:qgame/Grid-v0", source="cliff-walk", slip=0.1)
"""

from typing import Any, TypeAlias

from qgame.api import Source, load
from qgame.base.limits import InputError, brief, check_choice, checked
from qgame.storage.catalog import DEFAULT_WORLD
from qgame.world.moves import kinds_at, moves_at, slip_chances
from qgame.world.world import ACTIONS, ENDINGS, WORLD_KEYS, World

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "qgame.gym needs Gymnasium: run `pip install gymnasium`, or install with the `gym` extra",
        name=error.name,
    ) from error

Outcome: TypeAlias = tuple[float, int, float, bool]  # Probability, next state, reward, terminated.
Transitions: TypeAlias = dict[int, dict[int, list[Outcome]]]


class GridEnv(gymnasium.Env[Any, Any]):
    """A state is `row * width + column`. Actions are up, right, down, left, from 0.

    `physics` may set `step_reward`, `slip` and `max_steps`, after which an episode is truncated.
    Doors follow `episode`, which goes up by one at a reset after any step, and back to 0 at a reset
    with a seed. `reset(options={"episode": 40})` sets it.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 6}  # noqa: RUF012

    def __init__(
        self, source: Source = DEFAULT_WORLD, render_mode: str | None = None, **physics: Any
    ) -> None:
        for key in physics:
            check_choice("setting", key, WORLD_KEYS)
        if render_mode is not None:
            check_choice("render_mode", render_mode, self.metadata["render_modes"])
        self.world = load(source).as_world().changed(physics).world
        self.render_mode = render_mode
        self.observation_space = gymnasium.spaces.Discrete(self.world.size)
        self.action_space = gymnasium.spaces.Discrete(len(ACTIONS))
        self.episode, self.cell = 0, self.world.start
        self._steps = 0
        self._table: tuple[int, Transitions] | None = None  # With the phase of the doors.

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
        following = 0 if seed is not None else self.episode + (self._steps > 0)
        self.episode = int(checked("episodes", (options or {}).get("episode", following)))
        self.cell, self._steps = self.world.start, 0
        return self.cell, {"prob": 1.0}

    def step(self, action: Any) -> tuple[int, float, bool, bool, dict[str, Any]]:
        if action not in range(len(ACTIONS)):
            raise InputError(f"an action is 0, 1, 2 or 3, not {brief(action)}")
        luck = self.np_random.random()
        for outcome in self.P[self.cell][int(action)]:
            if (luck := luck - outcome[0]) < 0:
                break
        chance, self.cell, reward, terminated = outcome
        self._steps += 1
        truncated = not terminated and self._steps >= self.world.max_steps
        return self.cell, reward, terminated, truncated, {"prob": chance}

    def render(self) -> Any:
        """Pixels by `[y, x, channel]`, if the render mode is `rgb_array`."""
        if self.render_mode is None:
            return None
        from qgame.board.picture import board_pixels

        return board_pixels(self.world, self.cell, self.episode)


def transitions(world: World, episode: int) -> Transitions:
    """As in Gymnasium's own tables, a state that ends an episode leads to itself and pays 0."""
    fields = ["to", "reward", "ends"]
    moves: list[list[tuple[int, float, bool]]] = moves_at(world, episode)[fields].tolist()
    turns = slip_chances(world.slip)

    def outcomes(cell: int, kind: int, action: int) -> list[Outcome]:
        if kind in ENDINGS:
            return [(1.0, cell, 0.0, True)]
        return [(chance, *moves[cell][(action + turn) % 4]) for turn, chance in turns]

    return {
        cell: {action: outcomes(cell, kind, action) for action in range(len(ACTIONS))}
        for cell, kind in enumerate(kinds_at(world, episode).tolist())
    }


gymnasium.register("qgame/Grid-v0", entry_point="qgame.gym:GridEnv")
