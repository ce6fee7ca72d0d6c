"""Why a level is unfair, in words."""

from qgame.learning.settings import PIECES, Settings
from qgame.levels.careless import Recipe
from qgame.levels.fairness import NARROWEST
from qgame.levels.faults import Fault, Rule
from qgame.text.basics import listed
from qgame.text.breaches import slider_words
from qgame.text.levels import amount
from qgame.text.settings import describe, unused_words

RECIPES = {
    Recipe.DOORS: "a spark on each door",
    Recipe.ROUTE: "a line of sparks along the best route",
    Recipe.TRAPS: "a pad beside each trap",
    Recipe.PARKED: "a parked lantern",
}
_FAULTS = {
    Rule.NO_SOLUTION: "it stores no solution",
    Rule.SOLUTION_LOSES: "its solution does not earn three stars",
    Rule.FEW_SEEDS: "its solution wins on {found} of {allowed} other seeds",
    Rule.START_WINS: "the starting settings already earn a star",
    Rule.END_WINS: "ε held at {found:g} earns a star",
    Rule.FIXED_WINS: "a fixed ε earns a star ({tried})",
    Rule.DECAY_NEEDLESS: "a fixed ε earns three stars ({tried})",
    Rule.BURST_WINS: "one burst of ε everywhere earns a star ({tried})",
    Rule.LUCK_WINS: "{found:.1%} of random placings earn a star; under {allowed:.0%} may",
    Rule.RECIPE_WINS: "{recipe} earns three stars ({tried})",
    Rule.HURRIED: "the window for acting is {found:.1f} s, under {allowed} s",
    Rule.WINDOW: "three stars cover {found:.1%} of the slider, not {least:.0%} to {allowed:.0%}",
    Rule.ONE_SETTING: "one setting earns three stars on {found} of {allowed} ε levels",
    Rule.MANY_WAIVERS: "{found} levels waive an end of ε; {allowed} may",
    Rule.LATE_WAIVER: "only the first level with a piece may waive the recipes, not {levels}",
    Rule.MANY_SLIDERS: "one slider or one learner wins {found} levels; {allowed} may: {levels}",
    Rule.HARMLESS_TRAPS: "the traps make no careless try fail on {levels}",
}


def _exploring(settings: Settings) -> str:
    keys = ["schedule" if settings.schedule else "epsilon"]
    keys += [piece for piece in PIECES if getattr(settings, piece)]
    return ", ".join(describe(key, getattr(settings, key)) for key in keys)


def fault_words(fault: Fault) -> str:
    if fault.unused:
        return unused_words(fault.unused).rstrip(".")
    if fault.rule == Rule.OVER_STOCK:
        uses = amount(fault.names[0], int(fault.found))
        return f"its solution uses {uses}, and the stock is {fault.allowed}"
    if fault.rule == Rule.PAST_SLIDER:
        return f"in its solution {slider_words(fault.names[0], fault.found)}"
    return _FAULTS[fault.rule].format(
        found=fault.found,
        allowed=fault.allowed,
        least=NARROWEST,
        levels=listed(fault.names),
        tried=fault.tried and _exploring(fault.tried),
        recipe=fault.recipe and RECIPES[fault.recipe],
    )
