"""What the cells of a board should show: values, Q-values, visits or the exact solution."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from qgame.solving.routes import Route, follow
from qgame.solving.solver import Solution
from qgame.ui import theme
from qgame.ui.charts import ramp, round_step
from qgame.world.moves import Bools, Floats, Ints, Records, kinds_at, moves_at
from qgame.world.world import Kind, World

UNVISITED = (0x1B, 0x1E, 0x2B)
NEUTRAL = (0x2F, 0x33, 0x44)
SHADES = 256
_SIGNED = np.linspace(-1, 1, 2 * SHADES + 1)
# Bent, so that the first faint trace of value can be seen.
VALUE_RAMP = ramp(
    ((0x2F, 0x6C, 0xD4), (0x27, 0x45, 0x80), NEUTRAL, (0x8C, 0x66, 0x30), theme.AMBER),
    (np.sign(_SIGNED) * np.abs(_SIGNED) ** 0.7 + 1) / 2,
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

    @property
    def wedged(self) -> bool:
        return self.colours.ndim == 3


@lru_cache(maxsize=8)
def _floor(world: World, episode: int) -> Bools:
    floor: Bools = kinds_at(world, episode) == Kind.FLOOR
    return floor


def floor_of(world: World, episode: int) -> Bools:
    return _floor(world, world.phase_start(episode))


def bare(world: World, episode: int = 0) -> Look:
    colours = np.where(floor_of(world, episode)[:, None], NEUTRAL, UNVISITED)
    return Look(world, episode, colours.astype(np.uint8))


def shaded(world: World, episode: int, values: Floats, known: Bools) -> Look:
    """Values by cell, or by cell and action, on the cells that are `known`."""
    known = known & floor_of(world, episode)
    largest = np.abs(values[known & np.isfinite(values).reshape(world.size, -1).all(axis=1)])
    prize = max(world.pays(tile) for tile in world.tiles_in_use.values())
    size = max(prize, float(largest.max(initial=0))) or 1.0
    scale = prize if size <= prize * 1.25 else round_step(size)
    known = known if values.ndim == 1 else known[:, None]
    shades = (np.clip(values / scale, -1, 1) * SHADES + SHADES + 0.5).astype(np.intp)
    palette = np.vstack([VALUE_RAMP, np.array([UNVISITED], np.uint8)])
    colours = palette.take(np.where(known, shades, len(VALUE_RAMP)), axis=0)
    return Look(world, episode, colours, figures=np.where(known, values, np.nan), scale=scale)


def learned(world: World, episode: int, table: Records, *, arrows: bool = True) -> Look:
    """An agent's table: V(s) = max Q, and its greedy arrows."""
    look = shaded(world, episode, table["value"], visited(world, table))
    return replace(look, arrows=greedy_arrows(world, episode, table)) if arrows else look


def wedges(world: World, episode: int, table: Records) -> Look:
    return shaded(world, episode, table["q"], visited(world, table))


def visits(world: World, episode: int, table: Records) -> Look:
    counts = np.where(floor_of(world, episode), table["visits"], 0).astype(float)
    most = max(1.0, float(counts.max()))
    shades = VISIT_RAMP.take((np.log1p(counts) / np.log1p(most) * SHADES).astype(np.intp), axis=0)
    colours = np.where(counts[:, None] > 0, shades, np.array(UNVISITED, np.uint8))
    figures = np.where(counts > 0, counts, np.nan)
    return Look(world, episode, colours, figures=figures, counts=True, scale=most)


def exact(solution: Solution, episode: int, policy: Ints) -> Look:
    """The true values and arrows, marked where the move of `policy` is not among the best."""
    world, floor = solution.problem.world, solution.problem.floor
    wrong = floor & ~solution.best_actions[np.arange(world.size), policy]
    arrows = np.where(floor, FIRM + solution.policy, NO_ARROW)
    return replace(shaded(world, episode, solution.values, floor), arrows=arrows, marked=wrong)


def planned(world: World, episode: int, q: Floats, known: Bools) -> Look:
    """Bare Q-values, with their greedy arrows and route."""
    arrows = (FIRM + q.argmax(axis=1)) * (np.ptp(q, axis=1) > 0) * floor_of(world, episode)
    return routed(replace(shaded(world, episode, q.max(axis=1), known), arrows=arrows), q)


def routed(look: Look, q: Floats, route: Route | None = None) -> Look:
    """With the greedy route of `q`, as far as the first cell where all four moves tie."""
    world = look.world
    route = route or follow(moves_at(world, look.episode), world.start, q.argmax(axis=1))
    ties = np.flatnonzero(np.ptp(q[list(route.cells[:-1])], axis=1) == 0)
    return replace(look, route=Route(route.cells[: ties[0] + 1], None) if len(ties) else route)


def visited(world: World, table: Records) -> Bools:
    """Entering a cell counts as a visit, so the start has one only once the agent has moved."""
    seen: Bools = table["visits"] > 0
    seen[world.start] = seen.any()
    return seen


_ARROW_OF_MASK = np.array(
    [NO_ARROW]
    + [(FIRM if m.bit_count() == 1 else TIED) + (m & -m).bit_length() - 1 for m in range(1, 15)]
    + [NO_ARROW]
)


def greedy_arrows(world: World, episode: int, table: Records) -> Ints:
    """Faint where several actions tie, and absent where all four do."""
    arrows: Ints = _ARROW_OF_MASK[table["best"].astype(np.intp)] * floor_of(world, episode)
    return arrows
