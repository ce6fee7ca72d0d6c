"""What Endless says between waves: of the waves to come, and of the upgrades."""

from typing import NamedTuple

from qgame.endless import upgrades
from qgame.endless.changes import TICKS_A_SECOND, WAVE
from qgame.endless.economy import BATTERY, DIGS_A_WALL
from qgame.endless.run import Run
from qgame.endless.upgrades import Upgrade
from qgame.endless.waves import Theme, Wave
from qgame.text.basics import counted, percent
from qgame.text.endless import DIG_TERMS, seconds_left

ANY_WALL = "Cracks are only the easy ones: the pick also shows dots on other walls, for tunnels."
CHOOSE_A_WAVE = "Choose the next wave (W). Each must be played once before any comes again."
THEMES = {
    Theme.PLAIN: ("", ""),
    Theme.CRACKS: (
        "The walls crack",
        f"Press D and click a cracked wall, to dig a shortcut and light it. It {DIG_TERMS}. "
        f"Each wall can be dug {DIGS_A_WALL} times in a run, and adds no streak.",
    ),
    Theme.FOOLS_GOLD: ("Fool's gold", "Many gems are bait, which pays less than the river's own."),
    Theme.GEM_RUSH: ("Gem rush", "Gems are at their richest."),
    Theme.GATES: ("Gates", "Gates shut across the river, if it has room for a spare way round."),
    Theme.TRAPS: ("Traps", "Traps grow beside most new things, and many doors lead nowhere."),
    Theme.OPEN_DOORS: ("Open doors", "Shortcuts open by themselves."),
}


class Card(NamedTuple):
    name: str
    effect: str
    when: str  # To want it.
    term: str  # What the books call it.


def card(upgrade: Upgrade, run: Run) -> Card:
    """What picking it now would do."""
    kit = run.kit + upgrades.Kit([upgrade])
    now, then = upgrades.learner_of(run.kit), upgrades.learner_of(kit)
    falls, again, life = run.ledger.falls, run.kit[upgrade] > 0, run.digs.longest_life
    return {
        Upgrade.SPARK: Card(
            "More sparks" if again else "Sparks",
            "Press 2 and click a door or gem: sparks teach it, at no charge. You get "
            f"{kit[upgrade]} every {run.rules.sparks_return // TICKS_A_SECOND} seconds. "
            "On red they cause falls.",
            "For two deadlines at once",
            "ε = 1 along one trail",
        ),
        Upgrade.PAD: Card(
            "Trap guards",
            f"Up to {run.rules.pads} red cells in your light are safe, because nobody "
            "explores from them.",
            f"Your falls so far: {falls:,}",
            "Calm pads, where ε = 0",
        ),
        Upgrade.WIDE: Card(
            "Deep gems",
            "One more rich gem can come each wave, deep in a side passage. Press 3 for a wide "
            "lantern.",
            "For points, if you keep up",
            "ε = 1 on 5 × 5 cells",
        ),
        Upgrade.TRACES: Card(
            "Long memory",
            "A find is passed back along the whole path at once. A small help with shortcuts.",
            "For shortcuts, not gems",
            f"Eligibility traces, λ = {then.trace_decay:g}",
        ),
        Upgrade.REPLAY: Card(
            "Daydreams",
            "They replay old moves, even in the dark. "
            + ("More replays than now." if again else "Shortcuts and spare gems catch on sooner.")
            + " It replaces Long memory." * (now.algorithm == "q-lambda"),
            "For doors and spares alike",
            f"Dyna-Q, {then.planning_steps} replays a step",
        ),
        Upgrade.ALPHA: Card(
            "Quick study",
            f"One visit teaches {percent(then.alpha)} of a move's worth, not {percent(now.alpha)}."
            + " Spare gems catch on sooner." * (not again),
            "For pips that fill slowly",
            f"Learning rate α, {now.alpha:g} → {then.alpha:g}",
        ),
        Upgrade.RECHARGE: _recharge(run),
        Upgrade.PROPS: Card(
            "Pit props",
            f"A wall that you dig stays open for {seconds_left(life + run.rules.propped)} s, "
            f"not {seconds_left(life)}, at the same price.",
            "For more from each dig",
            "",
        ),
        Upgrade.CRACKS: Card(
            "Fresh cracks",
            "Each wall that you have used up so far can be dug once more.",
            f"Walls used up: {len(run.digs.used_up)}",
            "",
        ),
    }[upgrade]


def _recharge(run: Run) -> Card:
    charged = run.charge + run.rules.recharge
    if charged - run.drain / TICKS_A_SECOND < BATTERY:
        ends = (percent(min(1, charge / BATTERY)) for charge in (run.charge, charged))
        effect = "The battery goes from {} to {}, once.".format(*ends)
        return Card("Recharge", effect, "For a battery that is low", "")
    if run.rules.backs_up:
        effect = (
            f"{percent(run.rules.recharge / BATTERY)} of a battery. What overflows is a jackpot."
        )
        return Card("Recharge", effect, "For a longer run", "")
    cashed = run.rules.cashed * (1 + (charged - BATTERY) // run.rules.cashed)
    left = charged - cashed
    effect = (
        f"The battery overflows, once, into a jackpot. It is then at {percent(left / BATTERY)}."
    )
    return Card("Recharge", effect, "For points now", "")


def perk_of(wave: Wave) -> str:
    """What it offers, in a few words."""
    perk = wave.perk
    offers = {
        f"Spares: streak +{perk.spares}": perk.spares > 1,
        f"Finds: streak +{perk.finds}": perk.finds > 1,
        f"Points ×{perk.points}": perk.points > 1,
        f"Drain −{percent(1 - perk.drain)}": perk.drain < 1,
        "The richest gems": wave.theme == Theme.GEM_RUSH,
    }
    return next((offer for offer, holds in offers.items() if holds), "")


def in_store(run: Run) -> str:
    backups = f", with {counted(run.backups, 'backup')}" * bool(run.backups)
    return f"The battery is at {percent(run.charge / BATTERY)}{backups}."


def next_wave(run: Run) -> tuple[str, str]:
    """The name of the wave that starts now, and what it brings."""
    wave = run.rota.at(run.tick)
    name, brings = THEMES[wave.theme]
    brings += f" Each shortcut or richer gem adds {wave.perk.finds} to the streak." * (
        wave.perk.finds > 1
    )
    brings += f" {ANY_WALL}" * (wave.theme == Theme.CRACKS and run.rules.digs_anywhere)
    low, high = (run.rules.drain_at(t) * wave.perk.drain for t in (run.tick, run.tick + WAVE))
    if run.rules.next_turn(run.tick) == run.tick + 1:
        name += ", and the river turns round"
        brings = f"The start and the home gem change sides. {brings}"
    return (
        f"Wave {run.tick // WAVE + 1}" + f": {name}" * bool(name),
        f"{brings} The drain climbs from {low:.0f} to {high:.0f} a second.".lstrip(),
    )
