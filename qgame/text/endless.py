"""What Endless says: its hints and its stakes."""

import math
from enum import Enum, auto

from qgame.endless.changes import TICKS_A_SECOND
from qgame.endless.dig_audit import Takings
from qgame.endless.economy import BATTERY, DIG, DIG_LIFE, LEARNED, SPILL, TOP_UP_BELOW
from qgame.endless.inputs import Act
from qgame.endless.ledger import Flaw
from qgame.endless.maze import FLOOR, GEMS, SLOTS, WALL, Route, open_part
from qgame.endless.news import Snap
from qgame.endless.run import Run
from qgame.endless.situation import Remark
from qgame.endless.streak import GAINS, Cause, Swing
from qgame.text.basics import percent

DARK_RULE = "The squad tries nothing new, except in the lantern's light."
DIG_PRICE = f"costs {percent(DIG / BATTERY)} of the battery"
DIG_TERMS = f"opens for up to {DIG_LIFE // TICKS_A_SECOND} s, and {DIG_PRICE}"
NO_CRACKS = "No digging until the river has turned round"
ONLY_WALLS = "Too solid. Only a wall with dots can be dug"
NO_SAFE_LIGHT = "Dug, but not lit: any light on it covers a red cell"
SPARE_LABEL = "A spare. Teach it before the red count ends"
# For the line under the board, and for a label that points at a cell.
REMARKS = {
    Remark.WELCOME: (
        "Every trip to the gem charges the battery.",
        "This gold line is their route: the river",
    ),
    Remark.FIRST_DOOR: (DARK_RULE, "A shortcut. Click to light it"),
    Remark.FIRST_GEM: (DARK_RULE, "A richer gem. Click beside it to light the way in"),
    Remark.FIRST_CRACK: (
        f"A dug wall is a shortcut of your own, and {DIG_PRICE}.",
        "To dig: press D, and click a cracked wall",
    ),
    Remark.FIRST_TRAP: (
        "On their route they never fall. In your light they may.",
        "Keep your light off red cells",
    ),
    Remark.EXPLORING: ("In the light they move at random, and learn what they find.", ""),
    Remark.EMPTY_LIGHT: (
        "Nobody walks through this light. It must touch the river.",
        "Nobody walks here",
    ),
    Remark.TRAP_IN_LIGHT: (
        "Random moves beside a trap are falls. Shift the light off the red cells.",
        "They are falling!",
    ),
    Remark.GUARDED: (
        "A guard stands where the new way leaves theirs, and nobody explores from a guard.",
        "A guard blocks the way in",
    ),
    Remark.LEARNED: (
        "They have learned it. Right-click to put out the light, which slows them.",
        "Right-click to put it out",
    ),
    Remark.STALLED: (
        "Either this way is no better, or some step of it is still dark.",
        "The river is not moving",
    ),
    Remark.HALF_DUG: (
        "A tunnel pays once it leaves the river and rejoins it, or ends at their gem.",
        "",
    ),
    Remark.TUNNEL: ("Good news travels back. Light a tunnel's far end, and then its mouth.", ""),
    Remark.TEACHING_SPARE: (
        "The river need not move. If the pips do not fill, some step to the spare is dark.",
        "",
    ),
    Remark.TOO_SOON: (
        "Corners: it is still a wall. Light it once it has a ring.",
        "Not there yet",
    ),
    Remark.SPARE_COMING: (
        "A red count has begun. Its spare is coming, at the pink corners.",
        "A spare is coming. Teach it once it has a ring",
    ),
    Remark.GATE_COMING: (
        "A gate will shut. Light the way from the river to the pink spare.",
        SPARE_LABEL,
    ),
    Remark.GEM_FADING: (
        "Their gem will fade. Light the way from the river to the pink spare.",
        SPARE_LABEL,
    ),
    Remark.SPARE_WALLED_IN: ("The short way from the river to the pink spare is now barred.", ""),
    Remark.NO_SPARE: ("Their gem will fade, and has no spare. They will search for another.", ""),
    Remark.STRAY_SPARKS: (
        "These sparks do not touch the river, so the squad may never find them.",
        "Off the river",
    ),
    Remark.CUT: ("Too few knew the spare. Fill its pips before the red count runs out.", ""),
    Remark.TURN_COMING: (
        "The river turns round after this wave. Doors will shut, so nothing can be dug.",
        "",
    ),
    Remark.TURNING: (
        "All that they know points the wrong way. They search until they have unlearned it.",
        "The river has turned round",
    ),
    Remark.TURNED: ("The drain rests for a few seconds. Find a richer gem at the new end.", ""),
    Remark.SWITCHING: ("The streak is safe. They are letting go of the old way.", ""),
    Remark.GEM_GONE: ("Their gem has faded. They search until they have unlearned it.", ""),
    Remark.DOOR_SHUT: ("A door on the river has shut. They search for a way round.", ""),
    Remark.BAITED: ("They prefer a near gem to a rich one, even when it pays less.", ""),
    Remark.LOST: ("Their arrows no longer lead to a gem. They search until they do.", ""),
    Remark.QUIET: ("What pays is a gem's worth, divided by the steps to it.", ""),
}
# For a quiet moment, one for each wave in turn.
MUSINGS = (
    REMARKS[Remark.QUIET][0],
    "A shortcut and a rich gem multiply each other. Teach the gem, and then dig.",
    "Nobody tells the squad that the maze has changed. It learns only by walking.",
    "Q-learning learns the worth of a way that it does not take, such as a spare.",
    "The lantern need not be centred. Shift it so that no red cell is lit.",
)
TOOLS = {
    Act.LIGHT: ("Lantern", "Random moves on 3 × 3 cells"),
    Act.WIDE_LIGHT: ("Wide lantern", "Random moves on 5 × 5 cells"),
    Act.SPARK: ("Sparks", "Click a door, a gem or a spare, to lay sparks along the way in to it"),
    Act.DIG: ("Dig", f"Click a wall, to open it for a while. It {DIG_PRICE}"),
}
SWINGS = {
    Cause.SPARE: "They knew the spare!",
    Cause.FIND: "They took it!",
    Cause.CUT: "Cut!",
    Cause.BAIT: "Bait!",
    Cause.TRAP: f"{SPILL} falls in your light!",
}
FLAWS = {
    Flaw.UNUSED: "Hardly used",
    Flaw.OUTDONE: "Other ways were nearly as short",
    Flaw.SLIGHT: "It saved little",
}
UNREADABLE_RUN = (
    "The saved run of Endless has an input that is not understood, so it cannot go on. "
    "A new run puts its points in the table."
)
JACKPOT_TIP = "When the battery is full, its gold end is paid out as points."
BACKUP_TIP = (
    "Each jackpot also stores the battery's gold end as a backup. "
    f"One goes back in whenever the battery falls below {percent(TOP_UP_BELOW / BATTERY)}."
)
FIRST_BACKUP = "Jackpot! You have won a backup, for when the battery is low"
TOPPED_UP = "BACKUP USED"
LAST_BACKUP = "That was your last backup"
RATE_TIP = (
    "The charge that the battery gains each second: their earnings, less the drain and your light."
)
HOLD_TO_RUN = "Hold Space to let time run."
NEW_BEST = "You have passed your best!"


class Mark(Enum):
    RIVER = auto()
    MILLING = auto()
    COMING = auto()
    RING = auto()
    COUNT = auto()
    SPARE = auto()
    RED_CELL = auto()
    DIM_GEM = auto()
    CRACK = auto()


def key(run: Run) -> dict[Mark, str]:
    slip = f" {SPILL} at one trap lower the streak." * bool(run.rules.slip_loss)
    crack = {
        Mark.CRACK: "A wall cracks while the river runs on both sides. Each dot is a dig."
        + " Other walls can be dug too." * run.rules.digs_anywhere
    }
    return {
        Mark.RIVER: "The river: the route that they have learned. Thin, if few agree.",
        Mark.MILLING: "Where they mill about, in your light or in a search.",
        Mark.COMING: "A door or a gem is about to come.",
        Mark.RING: "The time that a door or a gem has left.",
        Mark.COUNT: "Seconds until the river loses that gem or passage.",
        Mark.SPARE: f"The spare for it. Light the way in until all {LEARNED} pips are full.",
        Mark.RED_CELL: f"Light here causes falls.{slip}",
        Mark.DIM_GEM: "A gem that they have left, or that is far from the river.",
    } | (crack if run.has(Act.DIG) else {})


def line_for(remark: Remark, run: Run) -> str:
    if remark == Remark.QUIET and run.has(Act.DIG):
        return MUSINGS[(run.wave - 1) % len(MUSINGS)]
    return REMARKS[remark][0]


def clock(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICKS_A_SECOND, 60)
    return f"{minutes}:{seconds:02}"


def refusal(run: Run, tool: Act, cell: int) -> str:
    """Why a click with the sparks or the pick does nothing, if it does not."""
    if not run.can(tool):
        return "No sparks yet" if tool == Act.SPARK else "Too little charge to dig"
    if tool == Act.DIG and not run.digs.can_crack:
        return NO_CRACKS
    if tool == Act.DIG and not run.digs.left(cell):
        return "That wall is used up"
    if tool == Act.DIG and any(c.cell == cell and c.letter == FLOOR for c in run.chances):
        return "Still open. It can be dug once it has shut"
    if tool == Act.DIG and run.rules.digs_anywhere:
        why = (
            "Something is coming there" if cell in SLOTS and run.maze[cell] == WALL else ONLY_WALLS
        )
        return why * (cell not in run.targets(tool))
    if tool == Act.DIG:
        return "Only a cracked wall, with the river on both sides" * (cell not in run.targets(tool))
    way_in = open_part(run.maze, run.stock.trail_to(cell))
    return "Too far from the river for sparks" * set(way_in).isdisjoint(run.route)


def in_hand(run: Run, tool: Act) -> str:
    """What a click with the sparks or the pick would do now."""
    if tool == Act.SPARK:
        return sparks_away(run.stock.wait) if run.stock.wait else TOOLS[tool][1]
    if not run.digs.can_crack:
        return f"{NO_CRACKS}. Press 1 for the lantern."
    return f"Click a dotted wall. It opens for {run.digs.life // TICKS_A_SECOND} s, and {DIG_PRICE}"


def takings(dig: Takings) -> str:
    repaid = 1 + dig.profit / DIG
    if dig.profit > 0:
        return f"That dig brought in {repaid:.1f} times its price"
    return f"{FLAWS[dig.flaw]}: that dig repaid only {percent(repaid)}"


def seconds_left(ticks: float) -> str:
    return str(max(1, math.ceil(ticks / TICKS_A_SECOND)))


def sparks_away(ticks: int) -> str:
    return f"Sparks are back in {seconds_left(ticks)} s. Press 1 for the lantern."


def payoff(snap: Snap) -> str:
    change = percent(abs(snap.pay / snap.pay_before - 1))
    if snap.pay > snap.pay_before:
        return f"Pays {change} more!"
    return f"Bait! Nearer, but {change} less for each step."


def swing(swing: Swing, payoff: str) -> str:
    what = payoff or SWINGS[swing.cause]
    if swing.cause in GAINS:
        return f"{what} Streak ×{swing.after}"
    return what + f" Streak down to ×{swing.after}" * (swing.after < swing.before)


def falls_at(falls: int) -> str:
    return f"{min(falls, SPILL)}/{SPILL}"


def jackpot(points: int) -> str:
    return f"JACKPOT +{points:,}"


def stakes(run: Run) -> tuple[str, str]:
    """What raises the streak, and what lowers it."""
    rules, after = run.rules, run.streak.after(Cause.CUT)
    if rules.slip_loss:
        return (
            f"New door, richer gem +{run.perk.finds}; spare +{run.perk.spares}",
            f"Trap, bait −{rules.slip_loss}; no spare, up to −{rules.cut_loss}",
        )
    return (
        f"Next spare: ×{run.streak.times + 1}"
        if run.streak.times < run.rules.top_streak
        else "Top streak",
        f"Miss one: down to ×{after}" * (after < run.streak.times),
    )


def drain(run: Run) -> str:
    if run.search.respite:
        return f"no drain for {seconds_left(run.search.respite)} s"
    return f"after −{run.drain:.0f} drain"


def flat_in(seconds: float) -> str:
    return f"Flat in {math.ceil(seconds)} s"


def trip(maze: str, route: Route) -> str:
    return f"{GEMS[maze[route[-1]]]} in {len(route) - 1} steps"


def run_of_2_0(points: int, ticks: int) -> str:
    return (
        f"Endless has new rules, so the run that you left at {clock(ticks)} cannot go on here. "
        f"Its {points:,} points are now among the scores of version 2.0."
    )
