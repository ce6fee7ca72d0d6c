"""Playing a level with many agents on another seed, to check what it tells the player."""

from dataclasses import replace

import numpy as np

from qgame.learning.squad import Squad
from qgame.levels.judge import STAR_SHARES, best_at_the_end, judge
from qgame.solving.routes import follow
from qgame.storage.catalog import built_in
from qgame.world.tiles import ACTIONS, Event

AGENTS, SEED = 500, 2024
ONE_STAR, _, THREE_STARS = STAR_SHARES


class Try:
    """A big squad's go at a level, with these changes to its solution."""

    def __init__(self, level, **changes):
        self.level = level
        self.squad = Squad(level.world, replace(level.solved, **changes), AGENTS, SEED)
        self.verdict = judge(level, self.squad.run(level.rules.episodes))
        self.share = self.verdict.share
        self.wins, self.loses = self.share >= THREE_STARS, self.share < ONE_STAR
        self.learned, self.alive = self.verdict.optimal.mean(), self.verdict.alive.mean()
        self.falls, self.score = self.verdict.falls.mean(), self.verdict.earned.mean()

    @property
    def routes(self):
        moves = best_at_the_end(self.level).problem.space
        return [follow(moves, policy) for policy in self.squad.policies]

    def ending_on(self, letter):
        return np.mean([self.level.world.letters[r.cells[-1]] == letter for r in self.routes])

    def arriving_in(self, steps):
        return np.mean([r.ending == Event.GOAL and r.steps == steps for r in self.routes])


def play(name, **changes):
    return Try(built_in(name), **changes)


def down(column, first, last):
    return tuple((row, column) for row in range(first, last + 1))


def along(row, first, last):
    return tuple((row, column) for column in range(first, last + 1))


def stops(start, *places, each=50):
    """The lantern at one place after another, and then out."""
    moves = ((start + n * each, *place) for n, place in enumerate(places))
    return (*moves, (start + len(places) * each,))


def value_at(squad, place):
    return squad.q[:, squad.world.cell(place)].max(axis=1)


def pointing(squad, place, way):
    return np.mean(squad.policies[:, squad.world.cell(place)] == ACTIONS.index(way))


def solved_until(name, episode, **changes):
    level = built_in(name)
    return Squad(level.world, replace(level.solved, **changes), AGENTS, SEED).run(episode)
