"""What most needs saying about a run as it stands. Only the first wave points out what to light."""

from enum import Enum, auto
from typing import NamedTuple

from qgame.endless import maze as mazes
from qgame.endless.changes import FIRST_CHANCE, TICKS_A_SECOND, WARNING, WAVE, Change
from qgame.endless.maze import FLOOR, GEMS, TRAP
from qgame.endless.run import Act, Run

PATIENCE = 2 * TICKS_A_SECOND


class Remark(Enum):
    WELCOME = auto()
    DOOR_COMING = auto()
    FIRST_DOOR = auto()
    FIRST_GEM = auto()
    EXPLORING = auto()
    EMPTY_LIGHT = auto()
    TRAP_IN_LIGHT = auto()
    LEARNED = auto()
    TURNING_BACK = auto()
    STALLED = auto()
    LOST = auto()
    QUIET = auto()


class Situation(NamedTuple):
    remark: Remark
    cell: int | None = None  # What it is about.


def dangers(run: Run, lit: list[int]) -> list[int]:
    """The cells among these from which a random move can be a fall."""
    return [
        cell
        for cell in lit
        if mazes.is_ground(run.maze, cell) and cell not in run.pieces[Act.PAD]
        if any(run.maze[other] == TRAP for other in mazes.beside(cell))
    ]


def situation_of(run: Run) -> Situation:
    waiting = [chance for chance in run.chances if chance not in run.taken]
    if run.lantern is not None and (about_light := _of_the_light(run, run.lantern, waiting)):
        return about_light
    if run.lost:
        return Situation(Remark.LOST)
    if run.lantern is not None:
        return Situation(Remark.EXPLORING)
    if run.tick >= WAVE or run.ledger.taken > 1:
        return Situation(Remark.QUIET)
    if not run.ledger.taken and waiting and waiting[0].due == FIRST_CHANCE + WARNING:
        return Situation(Remark.FIRST_DOOR, waiting[0].cell)
    way = run.better_way() or ()
    if gem := next((c for c in waiting if c.letter in GEMS and c.cell in way), None):
        return Situation(Remark.FIRST_GEM, gem.cell)
    if run.tick >= FIRST_CHANCE + WARNING:
        return Situation(Remark.QUIET)
    if run.coming:
        return Situation(Remark.DOOR_COMING, run.coming[0].cell)
    return Situation(Remark.WELCOME)


def _of_the_light(run: Run, lantern: int, waiting: list[Change]) -> Situation | None:
    walked = run.squad.traffic[0].any(axis=1)
    if any(walked[cell] for cell in dangers(run, run.lit)):
        return Situation(Remark.TRAP_IN_LIGHT, lantern)
    if not walked[run.lit].any() and not set(run.lit) & set(run.route):
        return Situation(Remark.EMPTY_LIGHT, lantern)
    near = mazes.square(lantern, run.squad.lantern_reach + 1)
    if any(c.cell in near for c in run.taken) and not any(c.cell in near for c in waiting):
        return Situation(Remark.LEARNED, lantern)
    if run.tick - run.lit_since >= PATIENCE and not run.lost:
        doors = [c.cell for c in waiting if c.letter == FLOOR and c.cell in near]
        if any(door not in run.lit and run.routes.through(door) for door in doors):
            return Situation(Remark.TURNING_BACK, lantern)
        if run.tick - run.lit_since >= 2 * PATIENCE:
            return Situation(Remark.STALLED, lantern)
    return None
