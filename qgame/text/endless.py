"""What Endless says: its hints, its upgrade cards, and its last word on a run."""

from qgame.endless import upgrades
from qgame.endless.changes import TICKS_A_SECOND
from qgame.endless.ledger import LATELY, Ledger, Lesson
from qgame.endless.maze import GEMS
from qgame.endless.run import AGENTS, Act, Snap
from qgame.endless.situation import Remark
from qgame.endless.upgrades import Kit, Upgrade
from qgame.text.basics import counted, percent

WELCOME = "The gold river is your squad, running to the gem. Every trip charges the battery."
# For the line under the board, and for a label on the board.
REMARKS = {
    Remark.WELCOME: (WELCOME, ""),
    Remark.DOOR_COMING: (
        WELCOME,
        "A door is opening",
    ),
    Remark.FIRST_DOOR: (
        "The squad tries nothing new, except in the lantern's light.",
        "Click to light it",
    ),
    Remark.FIRST_GEM: (
        "A richer gem. Light the way to it, starting from the river.",
        "Light the way here",
    ),
    Remark.EXPLORING: ("In the light they move at random, and learn what they find.", ""),
    Remark.EMPTY_LIGHT: (
        "Nobody walks through this light. It must touch the river.",
        "Nobody walks here",
    ),
    Remark.TRAP_IN_LIGHT: (
        "Random moves beside a trap are falls. Keep the red cells dark.",
        "They are falling!",
    ),
    Remark.LEARNED: (
        "They have learned it. Now the light only slows them and costs charge.",
        "Right-click to put it out",
    ),
    Remark.TURNING_BACK: (
        "Some step through and turn back. Light the doorway as well.",
        "Light the doorway too",
    ),
    Remark.STALLED: (
        "Either this way is no better, or some step of it is still dark.",
        "The river is not moving",
    ),
    Remark.LOST: (
        "Their route is cut. They wander, even in the dark, until they have unlearned it.",
        "",
    ),
    Remark.QUIET: (
        "Fewer steps and richer gems charge faster. Not every door is worth the light.",
        "",
    ),
}
TOOLS = {
    Act.LIGHT: ("Lantern", "Random moves on 3 × 3 cells"),
    Act.WIDE_LIGHT: ("Wide lantern", "Random moves on 5 × 5 cells"),
    Act.SPARK: ("Spark", "Click a cell to put the spark there, or a placed spark to pick it up"),
    Act.PAD: ("Pad", "Click a cell to put the pad there, or a placed pad to pick it up"),
}
CHARGED = f"Also charges {percent(upgrades.RECHARGE)}"
ENDED = "You ended the run with charge left."
HOLD_TO_RUN = "Hold Space to let time run."


def clock(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICKS_A_SECOND, 60)
    return f"{minutes}:{seconds:02}"


def card(upgrade: Upgrade, kit: Kit) -> tuple[str, str]:
    """Its name, and what picking it now would do."""
    now, then = upgrades.learner_of(kit), upgrades.learner_of(kit + Kit([upgrade]))
    one = "One more" if kit[upgrade] else "One"
    return {
        Upgrade.SPARK: (
            "Spark",
            f"{one} cell where they always explore. It costs no charge. Key 2 moves it.",
        ),
        Upgrade.PAD: (
            "Calm pad",
            f"{one} cell where they never explore. Put it beside a trap, with key 3.",
        ),
        Upgrade.WIDE: (
            "Wide lantern",
            "A 5 × 5 light, for gems far from the river. Keys 4 and 1 swap them.",
        ),
        Upgrade.TRACES: (
            "Traces",
            f"News travels back along the path (λ = {then.trace_decay:g}). "
            "They get over a loss sooner.",
        ),
        Upgrade.REPLAY: (
            "Dyna's replay",
            f"After each step they relearn {then.planning_steps} remembered moves, "
            "so they get over a loss sooner."
            + " It replaces your traces."
            * (now.algorithm == "q-lambda"),
        ),
        Upgrade.ALPHA: (
            "Higher α",
            f"Each step teaches more: α goes from {now.alpha:g} to {then.alpha:g}.",
        ),
    }[upgrade]


def payoff(snap: Snap) -> str:
    before, after = len(snap.before) - 1, len(snap.after) - 1
    if snap.chance.letter in GEMS:
        return f"{GEMS[snap.chance.letter]} a trip!"
    return f"{before} → {after} steps!" if after < before else "A way through!"


def trip(steps: int, worth: int) -> str:
    return f"{worth} in {steps} steps"


def arriving(agents: int) -> str:
    return f"{agents}/{AGENTS} arrive"


def lesson(ledger: Ledger) -> str:
    lit = max(1, ledger.lit_ticks)
    return {
        Lesson.NEVER_LIT: (
            "The lantern was never lit, and in the dark the squad keeps to what it knows. "
            "Click a door to light it."
        ),
        Lesson.EMPTY_LIGHT: (
            f"For {percent(ledger.empty_ticks / lit)} of its time, the "
            "light was where nobody walked. It must touch the river."
        ),
        Lesson.LONG_LIGHT: (
            f"For {percent(ledger.stale_ticks / lit)} of its time, the "
            "light had nothing new near it. Put it out once the river has moved."
        ),
        Lesson.FALLS: (
            f"{counted(ledger.fallen, 'trip')} ended in a trap. "
            "Shift the light off the cells beside one, or leave that door alone."
        ),
        Lesson.MISSED: (
            f"{counted(ledger.missed, 'good chance')} went unused. "
            "Look for doors that cut off a long loop, and for rich gems beside the river."
        ),
        Lesson.LOST: (
            f"Their route was cut, and they were lost for {sum(ledger.lost) // TICKS_A_SECOND} of "
            f"the last {LATELY // TICKS_A_SECOND} seconds. A full battery lasts longer."
        ),
        Lesson.OUTRUN: (
            "No one mistake stands out. "
            "Take the best chances sooner, and spend no light on the rest."
        ),
    }[ledger.lesson]
