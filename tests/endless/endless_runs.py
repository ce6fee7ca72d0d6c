"""Ways to set up and drive a run."""

import copy
from functools import cache

import numpy as np

from qgame.endless.changes import TICKS_A_SECOND, WAVE
from qgame.endless.economy import (
    BATTERY,
)
from qgame.endless.inputs import Act
from qgame.endless.maze import WIDTH
from qgame.endless.run import Run
from qgame.endless.upgrades import Upgrade

SEEDS = range(8)
SECOND = TICKS_A_SECOND
_fresh = cache(Run)


def twin_of(run):
    twin = copy.deepcopy(run)
    twin.squad.retune(twin.squad.settings)  # A copy's views of its arrays must be made again.
    return twin


def fresh(seed, *kit):
    run = twin_of(_fresh(seed))
    for upgrade in kit:
        run.offer = (upgrade,)
        run.do(Act.PICK)
    return run


def pick_no_charge(run):
    if run.offer:
        run.do(Act.PICK, int(run.offer[0] == Upgrade.RECHARGE))


def wait(run, ticks):
    """Picks no card, and holds the battery at half. Returns the mean income."""
    incomes = []
    for _ in range(ticks):
        run.offer, run.charge = (), BATTERY / 2
        run.advance()
        incomes.append(run.income)
    return np.mean(incomes)


def until(run, found):
    while not (thing := found()):
        assert run.tick < 10 * WAVE
        wait(run, 1)
    return thing


def next_chance(run, role):
    return until(run, lambda: next((c for c in run.chances if c.role == role), None))


def next_gate(run):
    return until(run, lambda: next((t for t in run.threats if t.spare.due == run.tick), None))


def light(run, chance):
    """Covers its trail."""
    rows, columns = zip(*(divmod(cell, WIDTH) for cell in chance.trail[:-1]), strict=True)
    run.do(Act.LIGHT, (min(rows) + max(rows)) // 2 * WIDTH + (min(columns) + max(columns)) // 2)
