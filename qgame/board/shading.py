"""What the cells of a board should show: values, Q-values, visits or the exact solution."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from qgame.base.arrays import Bools, Floats, Ints
from qgame.board.skins import NEUTRAL, PLAIN, UNVISITED
from qgame.learning.views import Table
from qgame.solving.routes import Route, follow
from qgame.solving.solver import Solution
from qgame.ui import theme
from qgame.ui.charts import ramp, round_step
from qgame.world.states import space_of
from qgame.world.tiles import PRIZES
from qgame.world.world import World

SHADES = 256
_SIGNED = np.linspace(-1, 1, 2 * SHADES + 1)
# Bent, so that the first faint trace of value can be seen.
VALUE_SHARES = (np.sign(_SIGNED) * np.abs(_SIGNED) ** 0.7 + 1) / 2
VALUE_RAMP = ramp(
    ((0x2F, 0x6C, 0xD4), (0x27, 0x45, 0x80), NEUTRAL, (0x8C, 0x66, 0x30), theme.AMBER),
    VALUE_SHARES,
)
VISIT_RAMP = ramp((NEUTRAL, (0x1F, 0x6F, 0x78), (0x9F, 0xE8, 0xE0)), np.linspace(0, 1, SHADES + 1))
NO_ARROW, FIRM, TIED = 0, 1, 5  # Add the action to FIRM or TIED.


@dataclass(frozen=True)
class Look:
    """Arrays are by cell. With wedges, `colours` and `figures` are by cell and action."""

    world: World
    episode: int
    colours: NDArray[np.uint8]
    arrows: Ints | None = None
    figures: Floats | None = None  # NaN where there is none.
    counts: bool = False
    marked: Bools | None = None
    hidden: Bools | None = None
    route: Route | None = None
    scale: float = 1.0  # The figure at the bright end of the ramp.
    state: int = 0  # Its keys and tick say which states the cells stand for.
    skin: str = PLAIN  # It tints the colours as they are drawn, so any look can wear any skin.
    labels: bool = True  # Off, a fall that pays the usual −1 does not say so, nor a door its time.

    @property
    def wedged(self) -> bool:
        return self.colours.ndim == 3


def floor_of(world: World, episode: int, state: int = 0) -> Bools:
    """The cells on which an agent can stand, with the keys of `state`."""
    return space_of(world.without_slip(), episode).stands[world.layer(state)]


def bare(world: World, episode: int = 0, state: int = 0, skin: str = PLAIN) -> Look:
    colours = np.where(floor_of(world, episode, state)[:, None], NEUTRAL, UNVISITED)
    return Look(world, episode, colours.astype(np.uint8), state=state, skin=skin)


def shaded(world: World, episode: int, values: Floats, known: Bools, state: int = 0) -> Look:
    """Values by state, or by state and action, in the states that are `known`."""
    values = values[world.layer(state)]
    known = known[world.layer(state)] & floor_of(world, episode, state)
    largest = np.abs(values[known & np.isfinite(values).reshape(world.size, -1).all(axis=1)])
    prize = max(world.pays(tile) for tile in world.tiles_in_use.values())
    size = max(prize, float(largest.max(initial=0))) or 1.0
    scale = prize if size <= prize * 1.25 else round_step(size)
    known = known if values.ndim == 1 else known[:, None]
    shades = (np.clip(values / scale, -1, 1) * SHADES + SHADES + 0.5).astype(np.intp)
    palette = np.vstack([VALUE_RAMP, np.array([UNVISITED], np.uint8)])
    colours = palette.take(np.where(known, shades, len(VALUE_RAMP)), axis=0)
    return Look(
        world, episode, colours, figures=np.where(known, values, np.nan), scale=scale, state=state
    )


def learned(
    world: World, episode: int, table: Table, state: int = 0, *, arrows: bool = True
) -> Look:
    """An agent's table: V(s) = max Q, and its greedy arrows."""
    look = shaded(world, episode, table.values, visited(world, table), state)
    best = table.best[world.layer(state)].astype(np.intp)
    # Faint where several actions tie, and absent where all four do.
    return (
        replace(look, arrows=_ARROW_OF_MASK[best] * floor_of(world, episode, state))
        if arrows
        else look
    )


def wedges(world: World, episode: int, table: Table, state: int = 0) -> Look:
    return shaded(world, episode, table.q, visited(world, table), state)


def visits(world: World, episode: int, table: Table, state: int = 0) -> Look:
    entered = table.visits[world.layer(state)]
    counts = np.where(floor_of(world, episode, state), entered, 0).astype(float)
    most = max(1.0, float(counts.max()))
    shades = VISIT_RAMP.take((np.log1p(counts) / np.log1p(most) * SHADES).astype(np.intp), axis=0)
    colours = np.where(counts[:, None] > 0, shades, np.array(UNVISITED, np.uint8))
    figures = np.where(counts > 0, counts, np.nan)
    return Look(world, episode, colours, figures=figures, counts=True, scale=most, state=state)


def exact(solution: Solution, episode: int, policy: Ints, state: int = 0) -> Look:
    """The true values and arrows, marked where the move of `policy` is not among the best."""
    world, stands = solution.problem.world, solution.problem.stands
    layer = world.layer(state)
    right = solution.best_actions[layer][np.arange(world.size), policy[layer]]
    arrows = np.where(stands[layer], FIRM + solution.policy[layer], NO_ARROW)
    look = shaded(world, episode, solution.values, stands, state)
    return replace(look, arrows=arrows, marked=stands[layer] & ~right)


def planned(world: World, episode: int, q: Floats, known: Bools, state: int = 0) -> Look:
    """Bare Q-values, with their greedy arrows and route."""
    shown, values = q[world.layer(state)], np.zeros(len(q))
    values[world.layer(state)] = shown.max(axis=1)
    arrows = (FIRM + shown.argmax(axis=1)) * (np.ptp(shown, axis=1) > 0)
    look = shaded(world, episode, values, known, state)
    return routed(replace(look, arrows=arrows * floor_of(world, episode, state)), q)


def routed(look: Look, q: Floats, route: Route | None = None) -> Look:
    """With the greedy route of `q`, as far as the first state where all four moves tie.

    Where there is a patrol to wait for, they can tie on a route that has been learned.
    """
    route = route or follow(space_of(look.world, look.episode), q.argmax(axis=1))
    if look.world.patrols and route.ending in PRIZES:
        return replace(look, route=route)
    ties = np.flatnonzero(np.ptp(q[list(route.states[:-1])], axis=1) == 0)
    return replace(look, route=route.up_to(int(ties[0])) if len(ties) else route)


def visited(world: World, table: Table) -> Bools:
    """Entering a state counts as a visit, so the start has one only once the agent has moved."""
    seen: Bools = table.visits > 0
    seen[world.start] = seen.any()
    return seen


_ARROW_OF_MASK = np.array(
    [NO_ARROW]
    + [(FIRM if m.bit_count() == 1 else TIED) + (m & -m).bit_length() - 1 for m in range(1, 15)]
    + [NO_ARROW]
)
