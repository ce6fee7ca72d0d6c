"""The layout of all that the kernel reads and writes."""

from collections import namedtuple
from typing import Any, NamedTuple

import numpy as np

from qgame.base.arrays import Floats, record
from qgame.base.declaring import settings_of
from qgame.base.limits import Limit
from qgame.learning.learners import LEAST_LIST, LISTS, TABLES
from qgame.learning.settings import Settings
from qgame.world.tiles import Event

UNDECIDED = 4  # In place of an action.

# Each number among the settings, under its own name.
KNOB_VALUES = record(
    **{
        key: "u8" if declared.allowed.whole else "f8"
        for key, declared in settings_of(Settings).items()
        if isinstance(declared.allowed, Limit)
    }
)
RUN = record(slip="u8", max_steps="u8", start="u8", learner="u8", lives="u8")
# What is fixed for an episode: its ε, out of CERTAIN; where the outcomes for its doors begin; and
# the top left corner and the side of the lantern's square.
EPISODE = record(epsilon="u4", doors="u4", lit_top="i2", lit_left="i2", lit_side="u2")
# `episode` indexes the plan. `listed` is the length of the learner's list.
PROGRESS = record(
    state="u8", steps="u8", earned="f8", now=EPISODE, episode="u8", past_steps="u8",
    next_action="u8", next_explores="?", listed="u8", events=("u8", len(Event)), timeouts="u8",
    number="u8",
)  # fmt: skip
# A state's row of the Q-table. `best` is the set of the actions worth `max_q`. A last row, which
# stays 0, stands for whatever follows an ending. `visits` is kept only with a log.
ROW = record(q=("f8", 4), max_q="f8", best="u8", visits="u8", padding="u8")
SPOT = record(row="u1", column="u1", calm="?", spark="?")  # By state.
RESULT = record(earned="f8", steps="u8")
# From `updated` on come the fields of `Update`. For Double Q that is of the table `coin`.
STEP = record(
    state="u2", entered="u2", to="u2", action="u1", direction="u1", event="u1", coin="u1",
    explored="?", ends="?", over="?", reward="f8",
    updated="u2", updated_action="u1", before="f8", rewards="f8", discount="f8", future="f8",
    after="f8",
)  # fmt: skip

_LAYOUTS = {name: record(**fields) for name, fields in (TABLES | LISTS).items()}
Memory: Any = namedtuple("Memory", _LAYOUTS)  # type: ignore[misc]


class Agent(NamedTuple):
    """One agent in one step, as a rule sees it. Compiling leaves nothing of this tuple."""

    table: Any  # A ROW for each state.
    alpha: Any
    gamma: Any
    knobs: Any  # KNOB_VALUES, for the other settings.
    progress: Any
    memory: Any  # The squad's. This agent's part of each array is at `number`.
    number: Any
    dice: Any  # Its group's. This agent's are at `lane`.
    lane: Any
    spots: Any  # None if ε is the same everywhere.
    exploration: Any  # The number of its way of exploring. None is ε-greedy.
    max_steps: Any


class Update(NamedTuple):
    """after = before + α [rewards + discount × future − before]"""

    state: Any
    action: Any  # UNDECIDED if nothing was updated.
    before: Any
    rewards: Any
    discount: Any
    future: Any
    change: Any


def new_memory(names: tuple[str, ...], q: Floats) -> Any:
    """For agents with these Q-values, by `[agent, state, action]`. What is not named is empty."""
    arrays = {}
    for name, layout in _LAYOUTS.items():
        used = q if name in names else q[:, :0]
        room = used[0].size and max(LEAST_LIST, used[0].size)
        arrays[name] = array = np.zeros(used.shape if name in TABLES else (len(q), room), layout)
        if "q" in (layout.names or ()):
            array["q"].T[:] = used.T
    return Memory(**arrays)


def bytes_per_state(names: tuple[str, ...]) -> int:
    return ROW.itemsize + 4 * sum(_LAYOUTS[name].itemsize for name in names)
