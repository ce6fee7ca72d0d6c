"""What The two keys tells the player is true."""

import numpy as np
from levels.tries import down, play

from qgame.world.world import State


def test_the_two_keys_s_left_key_sends_its_holders_back_into_the_old_traps():
    unaided = play("the-two-keys", sparks=())
    left, right = play("the-two-keys", sparks=down(7, 2, 3)), play("the-two-keys")
    world = right.level.world
    behind = [(row, column) for row in range(3, 8) for column in range(7)]
    floor = [cell for cell in map(world.cell, behind) if world.letters[cell] in ".S"]

    def old_traps_met(one, keys):
        states = [world.encode(State(cell, keys=keys)) for cell in floor]
        return np.mean((one.squad.q[:, states] == -1).sum(axis=(1, 2)))

    assert unaided.arriving_in(57) > 0.95 and unaided.alive == 1
    assert left.arriving_in(37) > 0.95 and right.arriving_in(37) > 0.95
    assert old_traps_met(left, keys=0) > 14 and old_traps_met(left, keys=1) > 14
    assert old_traps_met(right, keys=0) > 14 and old_traps_met(right, keys=1) < 4
    assert left.alive < 0.05 and right.wins
    assert play("the-two-keys", sparks=down(7, 2, 3) + down(16, 3, 5)).loses
