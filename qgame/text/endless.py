"""What Endless says: its hints, its upgrade cards, and its last word on a run."""

from typing import NamedTuple

from qgame.endless import upgrades
from qgame.endless.changes import TICKS_A_SECOND
from qgame.endless.economy import AGENTS, BATTERY, CASHED, LEARNED
from qgame.endless.ledger import Fault, Loss
from qgame.endless.maze import GEMS, Route
from qgame.endless.run import SPARK_RETURNS, Act, Run, Snap
from qgame.endless.situation import Remark
from qgame.endless.upgrades import Upgrade
from qgame.text.basics import percent, whole

DARK_RULE = "The squad tries nothing new, except in the lantern's light."
# For the line under the board, and for a label that points at a cell.
REMARKS = {
    Remark.WELCOME: (
        "The gold river is your squad, running to the gem. Every trip charges the battery.",
        "",
    ),
    Remark.FIRST_DOOR: (DARK_RULE, "A shortcut. Click to light it"),
    Remark.FIRST_GEM: (DARK_RULE, "A richer gem. Light the way from the river"),
    Remark.EXPLORING: ("In the light they move at random, and learn what they find.", ""),
    Remark.EMPTY_LIGHT: (
        "Nobody walks through this light. It must touch the river.",
        "Nobody walks here",
    ),
    Remark.TRAP_IN_LIGHT: (
        "Random moves beside a trap are falls. Shift the light off the red cells.",
        "They are falling!",
    ),
    Remark.LEARNED: (
        "They have learned it. Right-click to put out the light, which slows them.",
        "Right-click to put it out",
    ),
    Remark.STALLED: (
        "Either this way is no better, or some step of it is still dark.",
        "The river is not moving",
    ),
    Remark.GATE_COMING: (
        f"A gate will cut the river. Light the pink spare until {LEARNED} know it.",
        "",
    ),
    Remark.GEM_FADING: (f"Their gem will fade. Light the pink spare until {LEARNED} know it.", ""),
    Remark.CUT: ("Too few knew the spare. Light the next one before the count runs out.", ""),
    Remark.BAITED: ("They prefer a near gem to a rich one, even when it pays less.", ""),
    Remark.LOST: ("Their route has gone. They hurry about until they have unlearned it.", ""),
    Remark.QUIET: ("What pays is a gem's worth, divided by the steps to it.", ""),
}
TOOLS = {
    Act.LIGHT: ("Lantern", "Random moves on 3 × 3 cells"),
    Act.WIDE_LIGHT: ("Wide lantern", "Random moves on 5 × 5 cells"),
    Act.SPARK: ("Sparks", "Click a door, a gem or a spare, to lay sparks along the way in to it"),
}
KEY = ("Time left, unused", "Time left, in use", "A spare, and what it replaces", "Falls, if lit")
ENDED = "Nothing was lost that you could have helped."
HOLD_TO_RUN = "Hold Space to let time run."
FULL_BATTERY = f"A full battery turns {percent(CASHED / BATTERY)} of its charge into points."
# What it was, what the picture shows, and what to do about it.
FAULTS = {
    Fault.CUT: (
        "Cuts broke your streak",
        "the ringed cell was about to go, and too few knew the pink spare",
        f"Light the pink spare before the count ends, until {LEARNED} know it. "
        "The river will not move, but your streak grows.",
    ),
    Fault.MISSED: (
        "Better ways went untaught",
        "the dotted way was open",
        "Light every step from the river into a shortcut or a richer gem, as soon as it opens.",
    ),
    Fault.BAIT: (
        "You lit gems that paid less",
        "they left the dotted way for a nearer gem",
        "The squad prefers near to rich. Keep a gem dark if it pays less for each step.",
    ),
    Fault.FALLS: (
        "They fell in your light",
        "the ringed cell was lit, beside a trap",
        "The lantern need not be centred. Shift it until no red cell is lit.",
    ),
    Fault.IDLE_LIGHT: (
        "The light burned for nothing",
        "this light had nothing worth learning in it",
        "Put it out as soon as they have learned. It costs charge, and slows every trip.",
    ),
}


class Card(NamedTuple):
    name: str
    effect: str
    term: str  # What the books call it.


def clock(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICKS_A_SECOND, 60)
    return f"{minutes}:{seconds:02}"


def card(upgrade: Upgrade, run: Run) -> Card:
    """What picking it now would do."""
    kit = run.kit + upgrades.Kit([upgrade])
    now, then = upgrades.learner_of(run.kit), upgrades.learner_of(kit)
    charged = run.charge + upgrades.RECHARGE * BATTERY
    return {
        Upgrade.SPARK: Card(
            "More sparks" if run.kit[upgrade] else "Sparks",
            "Press 2 and click a door or gem: sparks teach the way in, free, and leave your "
            f"lantern for another. {kit[upgrade]} every {SPARK_RETURNS // TICKS_A_SECOND} seconds.",
            "ε = 1 along one trail",
        ),
        Upgrade.PAD: Card(
            "Trap guards",
            f"Up to {upgrades.PADS} red cells in your light are made safe for you, "
            "so you can light doors and gems beside traps.",
            "Calm pads, where ε = 0",
        ),
        Upgrade.WIDE: Card(
            "Deep gems",
            "Richer gems start to appear, deep in side passages. Press 3 for a wide lantern that "
            "reaches them.",
            "ε = 1 on 5 × 5 cells",
        ),
        Upgrade.TRACES: Card(
            "Word of mouth",
            "News of a find runs back along the whole path, so a new way needs less light.",
            f"Eligibility traces, λ = {then.trace_decay:g}",
        ),
        Upgrade.REPLAY: Card(
            "Daydreams",
            "They go over old moves in their heads, so long ways and spares need less light."
            + " It replaces Word of mouth." * (now.algorithm == "q-lambda"),
            f"Dyna-Q, {then.planning_steps} replays a step",
        ),
        Upgrade.ALPHA: Card(
            "Quick study",
            "Each step teaches them more, so everything needs less light.",
            f"Learning rate α, {now.alpha:g} → {then.alpha:g}",
        ),
        Upgrade.RECHARGE: Card(
            "Recharge",
            f"The battery goes from {percent(run.charge / BATTERY)} to "
            f"{percent(min(1, charged / BATTERY))}, once. " + FULL_BATTERY * (charged >= BATTERY),
            "",
        ),
    }[upgrade]


def payoff(snap: Snap) -> str:
    change = snap.pay / snap.pay_before - 1
    return f"Pays {percent(abs(change))} {'more!' if change > 0 else 'less'}"


def saved(streak: int) -> str:
    return f"They knew the spare! Points ×{streak}"


def cut(streak: int) -> str:
    return f"Cut! The streak is {'down to ' * (streak > 1)}×{streak}"


def cashed(points: int) -> str:
    return f"Surplus charge cashed in: +{points:,} points"


def trip(maze: str, route: Route) -> str:
    return f"{GEMS[maze[route[-1]]]} in {len(route) - 1} steps"


def with_a_route(agents: int) -> str:
    return f"{agents}/{AGENTS} know a way"


def cost(loss: Loss) -> str:
    in_points = loss.fault == Fault.CUT
    return (
        f"{whole(loss.points)} points missed" if in_points else f"{whole(loss.charge)} charge lost"
    )


def worst_of(loss: Loss) -> str:
    moment = loss.moment
    said = f"The worst was at {clock(moment.tick)}: {FAULTS[loss.fault][1]}"
    ways = (moment.better, moment.river)
    if loss.fault in (Fault.MISSED, Fault.BAIT) and all(moment.maze[w[-1]] in GEMS for w in ways):
        said += " ({}, against {})".format(*(trip(moment.maze, way) for way in ways))
    return said + "."


def run_of_2_0(points: int, ticks: int) -> str:
    return (
        f"Endless has new rules, so the run that you left at {clock(ticks)} cannot go on here. "
        f"Its {points:,} points are now among the scores of version 2.0."
    )
