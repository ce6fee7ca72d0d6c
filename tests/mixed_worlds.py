"""Seeded worlds that mix every tile, and the rules written out again, a step at a time."""

from random import Random

import numpy as np

from qgame.world.tiles import ACTIONS, OFFSETS, Kind, Tile
from qgame.world.world import State, World


def mixed_world(seed, slip=None):
    luck = Random(seed)
    height, width = luck.randint(2, 4), luck.randint(3, 5)
    letters = luck.choices("........##TBCDKLkl^>v<2Pm", k=height * width)
    start, goal, landing = luck.sample(range(len(letters)), 3)
    letters[start], letters[goal], letters[landing] = "S", "G", luck.choice("..K>")
    tiles = {
        "P": Tile(Kind.PORTAL, luck.choice([None, -0.3]), to=divmod(landing, width)),
        "k": Tile(Kind.KEY, 0.25, pair="red"),
        "l": Tile(Kind.LOCK, pair="red"),
        "2": Tile(Kind.WIND, towards=luck.choice(ACTIONS), strength=2),
        "D": Tile(Kind.DOOR, opens_at=luck.choice([0, 5])),
        "m": Tile(Kind.FLOOR, -0.5),
    }
    places = [divmod(cell, width) for cell in range(len(letters)) if cell != start]
    return World(
        tuple("".join(letters[first : first + width]) for first in range(0, len(letters), width)),
        tuple(tiles.items()),
        slip=luck.choice([0, 0.2]) if slip is None else slip,
        bump_reward=luck.choice([None, -0.2]),
        patrols=[luck.sample(places, luck.randint(1, 3)) for _ in range(luck.randint(0, 2))],
    )


def moved(world, state, direction, episode):
    """The next state, the reward, whether it fell, and whether the episode ended."""
    cell, keys, tick = state

    def step(origin, way):
        row, column = (a + b for a, b in zip(world.place(origin), OFFSETS[way], strict=True))
        if not (0 <= row < world.height and 0 <= column < world.width):
            return origin
        tile = world.tile(world.cell((row, column)))
        locked = tile.kind == Kind.LOCK and tile.pair not in world.held(keys)
        solid = tile.kind == Kind.WALL or locked or episode < tile.opens_at
        return origin if solid else world.cell((row, column))

    here = world.tile(cell)
    landed = own = world.cell(here.to) if here.kind == Kind.PORTAL else step(cell, direction)
    for _ in range(here.strength * (here.kind == Kind.WIND)):
        landed = step(landed, ACTIONS.index(here.towards))
    there, later = world.tile(landed), (tick + 1) % world.period
    for path in world.patrols:
        was, now = (world.cell(path[t % len(path)]) for t in (tick, tick + 1))
        if landed == now or (landed, cell) == (was, now):
            return State(landed, keys, later), -1, True, True
    reward = world.step_reward if there.kind in (Kind.KEY, Kind.PORTAL) else world.pays(there)
    if there.kind == Kind.KEY and there.pair not in world.held(keys):
        keys, reward = keys | 1 << world.pairs.index(there.pair), world.pays(there)
    if here.kind == Kind.PORTAL:
        reward = world.pays(here)
    elif own == landed == cell and world.bump_reward is not None:
        reward = world.bump_reward
    after = State(world.start if there.kind == Kind.CLIFF else landed, keys, later)
    ends = there.kind in (Kind.GOAL, Kind.BAIT, Kind.TRAP)
    return after, reward, there.kind in (Kind.TRAP, Kind.CLIFF), ends


def dense_model(world, episode=10**9):
    """By [state, action]: the chance of each next state, and the mean reward."""
    flow, pay = np.zeros((world.states, 4, world.states)), np.zeros((world.states, 4))
    for number, action in np.ndindex(world.states, 4):
        for turn, chance in ((0, 1 - world.slip), (1, world.slip / 2), (3, world.slip / 2)):
            after, reward, _, ends = moved(
                world, world.decode(number), (action + turn) % 4, episode
            )
            pay[number, action] += chance * reward
            flow[number, action, world.encode(after)] += chance * (not ends)
    return flow, pay
