"""A world as states and outcomes: the one statement of what a move does.

The learners, the solver, the judge and Gymnasium know nothing else of tiles.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from qgame.base.arrays import Bools, Floats, Ints, Records, record
from qgame.world.tiles import ACTIONS, OFFSETS, Event, Kind, Tile
from qgame.world.world import FINAL, World

PATROL_REWARD = -1.0
# All three places are states. The agent lands on `entered`, and then stands on `to`: the start,
# after a cliff. It learns from `ahead`, which after an ending is one past the last state.
OUTCOME = record(reward="f8", entered="u2", to="u2", ahead="u2", event="u1", ends="?")


@dataclass(frozen=True, eq=False)
class StateSpace:
    """A world with its doors standing still."""

    shape: tuple[int, int, int, int]  # Sets of keys, ticks, rows, columns.
    start: int
    outcomes: Records  # By [state, direction], after any slip.
    stands: Bools  # The states in which an agent has a move to make.
    final: Bools  # The states that end an episode.
    slip: float = 0.0

    @property
    def size(self) -> int:
        return len(self.outcomes)

    @property
    def turns(self) -> tuple[tuple[int, float], ...]:
        """Each quarter turn that a move can take, with its probability."""
        turns = ((0, 1 - self.slip), (1, self.slip / 2), (3, self.slip / 2))
        return tuple((turn, chance) for turn, chance in turns if chance > 0)


def space_of(world: World, episode: int = FINAL) -> StateSpace:
    """With the doors as they stand in `episode`."""
    space = _space_of(world.without_slip(), world.phase_start(episode))
    return replace(space, slip=world.slip) if world.slip else space


def every_phase(world: World) -> tuple[Records, Bools]:
    """Outcomes by `[phase, state, direction]`, and the states that are stood in at some time."""
    return _every_phase(world.without_slip())


@lru_cache(maxsize=4)
def _every_phase(world: World) -> tuple[Records, Bools]:
    spaces = [space_of(world, episode) for episode in (0, *world.door_changes)]
    outcomes = np.array([space.outcomes for space in spaces], OUTCOME)
    return outcomes, np.logical_or.reduce([space.stands for space in spaces])


def per_cell(world: World, figure_of: Callable[[Tile], Any]) -> NDArray[Any]:
    tiles = sorted(world.tiles_in_use.items())
    return np.array([figure_of(tile) for _, tile in tiles])[letter_numbers(world)]


@lru_cache(maxsize=8)
def letter_numbers(world: World) -> Ints:
    """For each cell, the place of its letter among the sorted letters in use."""
    codes = np.frombuffer(world.letters.encode("utf-32-le"), np.uint32)
    return np.searchsorted(sorted(map(ord, world.tiles_in_use)), codes)


@lru_cache(maxsize=16)
def _space_of(world: World, episode: int) -> StateSpace:
    layers, cell = np.divmod(np.arange(world.states)[:, None], world.size)
    keys, tick = np.divmod(layers, world.period)
    walls = np.array([_walls(world, episode, held) for held in range(world.key_sets)])
    landed, bumped = _moved(world, cell, lambda cells: walls[keys, cells])
    caught = _caught(world, cell, landed, tick)
    taken = np.where(caught, 0, per_cell(world, lambda tile: _key_bit(world, tile))[landed] & ~keys)
    layer = ((keys | taken) * world.period + (tick + 1) % world.period) * world.size
    events = per_cell(world, lambda tile: tile.traits.event)
    ends = per_cell(world, lambda tile: tile.traits.ends)
    sent_home = per_cell(world, lambda tile: tile.traits.sends_home)[landed] & ~caught

    outcomes = np.zeros((world.states, len(ACTIONS)), OUTCOME)
    outcomes["reward"] = np.where(caught, PATROL_REWARD, _pay(world, cell, landed, bumped, taken))
    outcomes["event"] = np.where(caught, Event.FALL, events[landed])
    outcomes["ends"] = caught | ends[landed]
    outcomes["entered"] = layer + landed
    outcomes["to"] = layer + np.where(sent_home, world.start, landed)
    outcomes["ahead"] = np.where(outcomes["ends"], world.states, outcomes["to"])
    stands = per_cell(world, lambda tile: tile.traits.is_ground)[cell] & ~walls[keys, cell]
    shape = (world.key_sets, world.period, world.height, world.width)
    return StateSpace(shape, world.start, outcomes, stands.ravel(), ends[cell].ravel())


def _walls(world: World, episode: int, keys: int) -> Bools:
    return per_cell(world, lambda tile: tile.blocks(episode, world.held(keys)))


def _key_bit(world: World, tile: Tile) -> int:
    return 1 << world.pairs.index(tile.pair) if tile.kind == Kind.KEY else 0


def _moved(world: World, cell: Ints, is_wall: Callable[[Ints], Bools]) -> tuple[Ints, Bools]:
    """Where each move lands, and whether it only bumped: its own step, then wind or a portal."""
    rows, columns = np.divmod(np.arange(world.size)[:, None], world.width)
    down, across = np.array(OFFSETS).T
    neighbours = np.clip(rows + down, 0, world.height - 1) * world.width
    neighbours += np.clip(columns + across, 0, world.width - 1)

    def stepped(cells: Ints, directions: Ints) -> Ints:
        ahead = neighbours[cells, directions]
        return np.where(is_wall(ahead), cells, ahead)

    landed = stepped(cell, np.arange(len(ACTIONS)))
    stopped = landed == cell
    gusts = per_cell(world, lambda tile: tile.strength * (tile.kind == Kind.WIND))[cell]
    towards = per_cell(world, lambda tile: ACTIONS.index(tile.towards))[cell]
    for pushed in range(gusts.max()):
        landed = np.where(gusts > pushed, stepped(landed, towards), landed)
    exits = per_cell(world, lambda tile: world.cell(tile.to) if tile.to else -1)[cell]
    landed = np.where(exits >= 0, exits, landed)
    return landed, stopped & (landed == cell)


def _pay(world: World, cell: Ints, landed: Ints, bumped: Bools, taken: Ints) -> Floats:
    own = per_cell(world, world.pays)
    is_key = per_cell(world, lambda tile: tile.kind == Kind.KEY)
    is_portal = per_cell(world, lambda tile: tile.kind == Kind.PORTAL)
    # A key pays only as it is taken, and a portal only as it is left.
    waits = is_portal[landed] | is_key[landed] & (taken == 0)
    pay = np.where(waits, world.step_reward, own[landed])
    if world.bump_reward is not None:
        pay = np.where(bumped, world.bump_reward, pay)
    coins = per_cell(world, lambda tile: tile.reward or 0.0)[landed] * (taken > 0)
    return np.where(is_portal[cell], own[cell] + coins, pay)


def _caught(world: World, cell: Ints, landed: Ints, tick: Ints) -> Bools:
    """The moves that land on a patrol's new cell, or swap cells with it."""
    caught = np.zeros(landed.shape, bool)
    for path in world.patrols:
        beat = np.resize([world.cell(place) for place in path], world.period + 1)
        was, now = beat[tick], beat[tick + 1]
        caught |= (landed == now) | (landed == was) & (cell == now)
    return caught
