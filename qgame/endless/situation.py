"""What most needs saying about a run as it stands. Only its first chance is pointed out."""

from enum import Enum, auto
from typing import NamedTuple

from qgame.endless import outlook
from qgame.endless.changes import TICKS_A_SECOND, WAVE, WORTHWHILE, Role
from qgame.endless.dig_audit import promising
from qgame.endless.economy import LEARNED, SHORTEST_DIG
from qgame.endless.maze import GEMS, is_open
from qgame.endless.run import Run

PATIENCE = 2 * TICKS_A_SECOND


class Remark(Enum):
    WELCOME = auto()
    FIRST_DOOR = auto()
    FIRST_GEM = auto()
    FIRST_CRACK = auto()
    FIRST_TRAP = auto()
    EXPLORING = auto()
    EMPTY_LIGHT = auto()
    TRAP_IN_LIGHT = auto()
    GUARDED = auto()
    LEARNED = auto()
    STALLED = auto()
    HALF_DUG = auto()
    TUNNEL = auto()
    TEACHING_SPARE = auto()
    TOO_SOON = auto()
    SPARE_COMING = auto()
    SPARE_WALLED_IN = auto()
    GATE_COMING = auto()
    GEM_FADING = auto()
    CUT = auto()
    TURN_COMING = auto()
    TURNING = auto()
    TURNED = auto()
    BAITED = auto()
    NO_SPARE = auto()
    STRAY_SPARKS = auto()
    SWITCHING = auto()
    GEM_GONE = auto()
    DOOR_SHUT = auto()
    LOST = auto()
    QUIET = auto()


class Situation(NamedTuple):
    remark: Remark
    cell: int | None = None  # What it is about.


def situation_of(run: Run) -> Situation:
    if run.search.turning:
        return Situation(Remark.TURNING)
    if run.lantern is not None:
        return Situation(_of_the_light(run), run.lantern)
    if run.last_cut and run.tick < run.last_cut.due + 2 * PATIENCE:
        return Situation(Remark.CUT)
    if run.lost:
        return _of_the_search(run)
    if run.sparks and set(run.sparks).isdisjoint(run.route):
        return Situation(Remark.STRAY_SPARKS, run.sparks[0])
    if run.tick < WAVE and not run.ledger.taken:
        first = next((chance for chance in run.chances if chance.role in WORTHWHILE), None)
        if not first:
            return Situation(Remark.WELCOME)
        remark = Remark.FIRST_GEM if first.letter in GEMS else Remark.FIRST_DOOR
        return Situation(remark, first.cell)
    for threat in outlook.threats_to_river(run):
        if threat not in run.spares.secured:
            if threat.spare.due > run.tick:
                return Situation(Remark.SPARE_COMING, threat.spare.cell)
            if not is_open(run.maze, run.trails.to(threat.spare)):
                return Situation(Remark.SPARE_WALLED_IN, threat.spare.cell)
            fades = run.maze[threat.cell] in GEMS
            return Situation(Remark.GEM_FADING if fades else Remark.GATE_COMING, threat.spare.cell)
    if run.rules.next_turn(run.tick) - run.tick <= SHORTEST_DIG:
        return Situation(Remark.TURN_COMING)
    if run.search.respite:
        return Situation(Remark.TURNED)
    if run.tick < WAVE and (risky := run.dangers(run.route[:-1])):
        return Situation(Remark.FIRST_TRAP, risky[0])
    if outlook.fading_alone(run):
        return Situation(Remark.NO_SPARE)
    baited = any(c.role == Role.BAIT and c.cell == run.route[-1] for c in run.chances)
    if baited:
        return Situation(Remark.BAITED)
    return Situation(
        Remark.FIRST_CRACK
        if not run.digs.made and promising(run, run.digs.cracks)
        else Remark.QUIET
    )


def _of_the_search(run: Run) -> Situation:
    gone = outlook.break_in_river(run)
    if run.last_save and run.tick < run.last_save.due + PATIENCE:
        return Situation(Remark.SWITCHING)
    if gone is None:
        return Situation(Remark.LOST)
    return Situation(Remark.GEM_GONE if gone == run.route[-1] else Remark.DOOR_SHUT, gone)


def _of_the_light(run: Run) -> Remark:
    walked, lit = run.squad.traffic[0].any(axis=1), run.lit
    if any(walked[cell] and cell not in run.pads for cell in run.dangers(lit)):
        return Remark.TRAP_IN_LIGHT
    if not walked[lit].any() and set(lit).isdisjoint(run.route):
        return Remark.EMPTY_LIGHT
    known = [*run.taken, *(t.spare for t in run.threats if run.spares.ready_for(t) >= LEARNED)]
    owed = any(threat not in run.spares.secured for threat in outlook.spares_that_count(run))
    if any(c.cell in lit or c.trail[0] in lit for c in known) and not (owed or run.lessons_in(lit)):
        return Remark.LEARNED
    lessons = run.lessons_in(lit)
    if not lessons and any(change.role and change.cell in lit for change in run.coming):
        return Remark.TOO_SOON
    if any(run.trails.to(lesson)[0] in run.pads for lesson in lessons):
        return Remark.GUARDED
    if any(lesson.role == Role.SPARE for lesson in lessons):
        return Remark.TEACHING_SPARE
    if dug := [lesson for lesson in lessons if lesson.role == Role.DUG and not run.lost]:
        if not any(
            lesson.trail[0] in run.route and lesson.trail[-1] in run.route for lesson in dug
        ):
            return Remark.HALF_DUG
        if any(not set(lesson.trail) <= set(lit) for lesson in dug):
            return Remark.TUNNEL
    stalled = run.tick - run.lit_since >= 2 * PATIENCE and not run.lost
    return Remark.STALLED if stalled else Remark.EXPLORING
