"""The last word on a run of Endless: what it lost, and what to do better in the next."""

from statistics import fmean
from typing import NamedTuple

from qgame.endless.changes import TICKS_A_SECOND
from qgame.endless.economy import BATTERY, DIG, LEARNED
from qgame.endless.inputs import Act
from qgame.endless.ledger import LAST_STRETCH, Fault, Flaw, Loss
from qgame.endless.maze import GEMS
from qgame.endless.run import Run
from qgame.endless.verdicts import Verdict
from qgame.text.basics import counted, percent, whole
from qgame.text.endless import clock, trip


class Lesson(NamedTuple):
    title: str
    pictured: str
    tips: tuple[str, ...]  # One for each ending that names the fault, in turn.


NOTHING_LOST = "Nothing was lost that you could have helped."
LESSONS = {
    Fault.CUT: Lesson(
        "Teach every spare",
        "the river was about to lose the ringed cell, and too few knew the pink spare",
        (
            f"Light the way from the river to the pink spare until its {LEARNED} pips are full. "
            "The river will not move, but your streak grows.",
            "When a red count starts, its spare comes first. A cut lowers the streak, and so "
            "all the points that come after it.",
            "If the pips will not fill, look for a dark step between the river and the spare. "
            "Move the light, and do not wait.",
            "A spare gem takes longer to teach than a shortcut. Quick study or Daydreams "
            "cuts that time.",
        ),
    ),
    Fault.MISSED: Lesson(
        "Take more of what opens",
        "the dotted way was open",
        (
            "Light every step from the river into a shortcut or a richer gem, as soon as it opens.",
            "White corners show a door or a gem three seconds early. Have your pointer there.",
            "Of two doors, light the one that skips more of the river. It may shut sooner.",
        ),
    ),
    Fault.BAIT: Lesson(
        "Keep bait dark",
        "they left the dotted way for a nearer gem",
        (
            "The squad prefers near to rich. Keep a gem dark if it pays less for each step.",
            "Compare with the river's gem: halfway along, a gem must be worth over half as much.",
        ),
    ),
    Fault.FALLS: Lesson(
        "Keep the light off red",
        "the ringed cell was lit, beside a trap",
        (
            "The lantern need not be centred. Before you click, shift it until no red cell is "
            "inside its outline.",
            "Later, some ways have no safe light. Leave them, or use Sparks or Trap guards.",
            "A trap can grow beside a light that is left on. Put it out once they have learned.",
        ),
    ),
    Fault.UNDUG: Lesson(
        "Dig more",
        "digging the marked walls would have given the dotted way",
        (
            "A short river pays most. Dig through its longest loop, cracked or not: on a rich gem "
            "that repays its price several times over.",
            "Two doors in different loops pay more together than apart.",
            "A dig that you never use is worth nothing. Spend them while you can still pay.",
        ),
    ),
    Fault.IDLE_LIGHT: Lesson(
        "Put the light out sooner",
        "they had learned all that was in this light, and it stayed on",
        (
            "Right-click as soon as they have learned. Light costs charge, and slows every trip.",
            "A shortcut takes about a second. If the river has not moved in three, aim elsewhere.",
        ),
    ),
}

POOR_DIGS = {
    Flaw.SLIGHT: Lesson(
        "Dig better walls",
        "the ringed wall saved too little to repay its price",
        (
            "A dig pays by the steps that it skips, and by the gem. Follow the river from one side "
            "of a crack to the other, and count.",
            "Every dig costs the same, and pays by the gem. Teach a rich gem first, and then dig.",
        ),
    ),
    Flaw.UNUSED: Lesson(
        "See each dig through",
        "you dug the ringed wall, and for most of its time the river ran elsewhere",
        (
            "A dig pays only while the river runs through it. Light it until the river moves, and "
            "finish a tunnel that you begin.",
        ),
    ),
    Flaw.OUTDONE: Lesson(
        "Dig where no door will do",
        "you dug the ringed wall, but other ways skipped most of the same loop",
        (
            "Before you dig, look for an open way round the same loop. Light is cheaper.",
            "Do not dig two walls that skip the same loop: the river can use only one.",
        ),
    ),
}
SPARKS_ON_RED = Lesson(
    "Keep sparks off red",
    "the ringed cell had a spark, beside a trap",
    ("With sparks in hand, their trail shows before you click. Leave one that crosses red.",),
)


def downfall(run: Run, blamed: bool) -> str:
    """`blamed` is whether a loss is named as the cause."""
    last = run.ledger.closing_ticks
    seconds = len(last) / TICKS_A_SECOND
    income, drain, light = map(fmean, zip(*last, strict=True))
    digs = sum(act == Act.DIG for tick, act, _ in run.inputs if tick >= run.tick - len(last))
    own = light + digs * DIG / seconds
    yours = f", and your {'digs and ' * bool(digs)}light {own:.0f}" * (own >= 1)
    spent = len(run.digs.walls) - len(run.digs.cracks)
    walls = f" You had used up {counted(spent, 'wall')} by the river." * bool(spent)
    lately = f"{seconds:.0f} seconds" if round(seconds) > 1 else "second"
    return "The drain outgrew the river. " * (not blamed and drain > income) + (
        f"In the last {lately} they earned {max(0, income):.0f} a second. "
        f"The drain took {drain:.0f}{yours}.{walls}"
    )


def heading(verdict: Verdict, run: Run) -> str:
    if not verdict.fatal:
        return "FOR YOUR NEXT RUN"
    return "WHAT SHORTENED THE RUN" if run.rules.backs_up else "WHAT ENDED THE RUN"


def lesson_of(loss: Loss) -> Lesson:
    if loss.moment.flaw:
        return POOR_DIGS[loss.moment.flaw]
    by_sparks = loss.fault == Fault.FALLS and loss.moment.cell not in loss.moment.lit
    return SPARKS_ON_RED if by_sparks else LESSONS[loss.fault]


def tip(loss: Loss, told: int) -> str:
    tips = lesson_of(loss).tips
    return tips[told % len(tips)]


def costs(verdict: Verdict, run: Run) -> tuple[str, str]:
    """The chief one, and the rest."""
    loss = verdict.loss
    share = loss.charge / BATTERY
    charge = f"{share:.1f} full batteries" if share > 1.05 else f"{percent(share)} of a battery"
    if verdict.fatal and run.rules.backs_up:
        return charge, f"and {whole(loss.points)} points, over the whole run"
    if verdict.fatal:
        return charge, f"lost in the last {LAST_STRETCH // TICKS_A_SECOND} seconds"
    streak = run.ledger.forgone[loss.fault]
    others = [f"a streak lower by {streak}"] * bool(streak) + [charge] * (share >= 0.01)
    return f"{whole(loss.points)} points lost", "; ".join(others)


def cost_before(points: int) -> str:
    return f"last run lost {points:,}"


def worst_of(loss: Loss) -> str:
    moment = loss.moment
    said = f"At {clock(moment.tick)}, {lesson_of(loss).pictured}"
    ways = (moment.better, moment.river)
    if loss.fault != Fault.CUT and all(way and moment.maze[way[-1]] in GEMS for way in ways):
        said += " ({}, against {})".format(*(trip(moment.maze, way) for way in ways))
    return said + "."
