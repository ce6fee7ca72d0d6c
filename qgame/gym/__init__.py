"""Any world as a Gymnasium environment, on the states and outcomes that the game itself uses.

env = qgame.gym.GridEnv("cliff-walk", slip=0.1)
env = gymnasium.make("qgame.gym:qgame/Grid-v0", source="cliff-walk", slip=0.1)
envs = gymnasium.make_vec("qgame.gym:qgame/Grid-v0", 256, source="cliff-walk")
"""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "qgame.gym needs Gymnasium: run `pip install gymnasium`, or install with the `gym` extra",
        name=error.name,
    ) from error

from gymnasium.envs.registration import WrapperSpec

from qgame.gym.single import GridEnv, StepCap, transitions
from qgame.gym.vector import GridVectorEnv

__all__ = ["GridEnv", "GridVectorEnv", "StepCap", "transitions"]


class _ForSingleOnly(tuple[WrapperSpec, ...]):
    """Wrappers that `make` applies and `make_vec` does not count.

    Only a wrapper can see `make`'s `max_episode_steps`, but `make_vec` refuses a vector entry point
    if there are any. The vector environment is given that argument directly, and needs none.
    Gymnasium has no public way to say so: 1.1 to 1.4 count with `len`, and apply a slice.
    """

    def __len__(self) -> int:
        return 0


gymnasium.register(
    "qgame/Grid-v0",
    entry_point="qgame.gym:GridEnv",
    vector_entry_point="qgame.gym:GridVectorEnv",
    additional_wrappers=_ForSingleOnly([StepCap.wrapper_spec()]),
)
