"""Which of the things in the maze still matter to the river. Nothing here bears on the run."""

import math

import numpy as np

from qgame.endless import maze as mazes
from qgame.endless.changes import TICKS_A_SECOND, Change, Threat
from qgame.endless.economy import AGENTS
from qgame.endless.maze import GEMS, TRAP
from qgame.endless.run import Run
from qgame.learning import exploration
from qgame.levels.opinion import votes

REACH = 5  # Steps from the river. No light covers a longer way.
LAST_SECONDS = 6 * TICKS_A_SECOND  # Of a gem. A spare for it has been dealt by then, or never is.


def threats_to_river(run: Run) -> list[Threat]:
    """Those on it, and those that it may come back to, as a door or a gem of its own goes first."""
    soonest = min((c.until for c in run.chances if c.cell in run.route), default=math.inf)
    return [t for t in run.threats if t.due > run.tick and (t.cell in run.route or soonest < t.due)]


def spares_that_count(run: Run) -> list[Threat]:
    """The threats to the river, the one that has cut it, and those that will raise the streak."""
    live = threats_to_river(run)
    known = [t for t in run.spares.secured if t.due > run.tick]
    return [
        t
        for t in run.threats
        if t in live + known or (t == run.cut and t not in run.spares.secured)
    ]


def fading_alone(run: Run) -> Change | None:
    """The river's gem, if it is about to fade with no spare."""
    gem = next((chance for chance in run.chances if chance.cell == run.route[-1]), None)
    spared = any(threat.cell == run.route[-1] for threat in run.threats)
    return gem if gem and not spared and gem.until - run.tick <= LAST_SECONDS else None


def within_reach(run: Run) -> set[int]:
    ground = [cell for cell in run.route if mazes.is_ground(run.maze, cell)]
    return {cell for cell, steps in mazes.distances(run.maze, ground).items() if steps <= REACH}


def chances_that_count(run: Run) -> list[Change]:
    """Those in use, and those near the river that the squad has not yet tried and left."""
    near = within_reach(run)
    return [
        chance
        for chance in run.chances
        if chance.cell in run.route or (chance.cell in near and chance not in run.taken)
    ]


def risky_cells(run: Run) -> frozenset[int]:
    """Those beside a trap, or beside one that is about to grow."""
    growing = {change.cell: TRAP for change in run.coming if change.letter == TRAP}
    return mazes.red_cells(mazes.changed(run.maze, growing))


def safe_light_on(run: Run, door: int) -> int | None:
    """A centre from which the small lantern covers a door and its two sides, and no red cell."""
    needed = {door, *mazes.SLOTS[door]}
    for centre in (door, *mazes.square(door, exploration.REACH)):
        lit = mazes.square(centre, exploration.REACH)
        if needed <= set(lit) and risky_cells(run).intersection(lit) <= set(run.pads_for(lit)):
            return centre
    return None


def break_in_river(run: Run) -> int | None:
    whole = len(mazes.open_part(run.maze, run.route))
    return run.route[whole] if whole < len(run.route) else None


def flows(run: Run) -> bool:
    return run.maze[run.route[-1]] in GEMS and not run.lost


def arrows(run: Run) -> dict[int, int]:
    """Where most agents think that a move leads to a gem, the move that most of them prefer."""
    hopeful = run.squad.q.max(axis=2) > 0
    preferred = votes(run.squad.policies, hopeful).argmax(axis=0).tolist()
    return {c: preferred[c] for c in np.flatnonzero(hopeful.sum(axis=0) > AGENTS // 2).tolist()}
