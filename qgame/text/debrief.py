"""A debrief in words: what became of the squad, and what to change."""

from qgame.learning.settings import KNOBS, SETTINGS
from qgame.levels.debrief import Cause, Debrief, Finding
from qgame.levels.tips import Advice, Tip
from qgame.text.basics import counted, whole
from qgame.world.states import per_cell
from qgame.world.tiles import Event

MOST_FINDINGS = 2
_WORST = "The ringed cell is the worst for falls"
_TIPS = {
    Tip.MISTIMED: "Much of the exploring came at the wrong time.",
    Tip.OTHER_LEARNER: "Another learner would do better here.",
    Tip.SPARK_BY_DANGER: "The ringed spark is the worst for falls: a random move there is risky.",
    Tip.LIGHT_BY_DANGER: f"{_WORST}, and the lantern lit it. Keep it dark.",
    Tip.LIGHT_ON_TRAFFIC: f"{_WORST}. It was lit while many walked there.",
    Tip.UNGUARDED: f"{_WORST}, and nothing keeps them calm there.",
    Tip.TOO_MUCH_RISK: f"{_WORST}. A lower ε would take that risk less often.",
    Tip.STRAYED_INTO_DANGER: f"{_WORST}. They were led there, or left to stray.",
    Tip.OLD_ROAD_COSTS: f"{_WORST}. It is on the route that they kept walking.",
    Tip.IDLE_SPARKS: "Hardly anyone stepped on a spark. A spark works only underfoot.",
    Tip.EARLY_LIGHT: "Much of the light was spent too soon, while the doors stood as before.",
    Tip.LIT_TOO_SOON: "The ringed cell was lit too soon: something else had to happen first.",
    Tip.LIT_TOO_LONG: "The light at the ring burned too long: with less, more would have won.",
    Tip.IDLE_LIGHT: "Nobody walked through the light at the ringed cell.",
    Tip.PAD_IN_THE_WAY: "Nobody explores from a pad, and the ringed one hides a turning.",
    Tip.TURNED_BACK: "They got as far as the ringed cell and turned back to what they know.",
    Tip.OUT_OF_TIME: "Most episodes ran out of steps while they wandered to and fro.",
    Tip.LOOK_ELSEWHERE: "The best route leaves theirs at a place that they have hardly explored.",
    Tip.MORE_TO_FIND: "Their route has changed, but at the ring they still prefer a worse move.",
    Tip.NOT_LEARNED: "They set foot on the better way, but too seldom to its end to learn it.",
    Tip.NEW_BAIT: "They came to rest on a sweet: no way on that they knew was worth more.",
    Tip.OUT_OF_STEP: "They met a patrol by the ringed cell: random moves put them out of step.",
    Tip.BAIT_ON_THE_WAY: (
        "They stopped at a sweet. A spark off the best route can teach them something first."
    ),
    Tip.SHUNS_RISK: "They go round the ringed stretch: its risk outweighs the steps of the detour.",
    Tip.MANY_KEYS: "They fell into every trap anew with each different set of keys that they held.",
    Tip.OTHER_KEYS: "They know the road at the ringed cell, but not with these keys in hand.",
    Tip.SPARE_SPARKS: "Some sparks, such as the ringed one, only get in the squad's way.",
    Tip.RARE_CHANCE: (
        "They never turned off at the ringed cell. Each visit there is only one small chance."
    ),
    Tip.STILL_AFRAID: "The best route crosses the ringed cell, and they are still afraid of it.",
    Tip.SLOW_TRAIL: "This learner counts the time that sparks waste, so the ringed way looks slow.",
    Tip.CONTENT: "They stopped searching once the long way paid. Nothing on it puts them off.",
    Tip.JUMPING: "They jump from the ringed cell on purpose: a fall to the start looks best there.",
    Tip.GIVING_UP: (
        "They jump from the ringed cell on purpose: the trap looks cheaper than the walk."
    ),
    Tip.PAD_POINTS_BACK: "On the ringed pad they learned the way back, and now try no other.",
    Tip.DODGED: "They cross the ringed spark at a safe moment, so it does not scare them.",
    Tip.TOO_EARLY: "They had settled on the long way before the ringed door opened.",
}
_PLACE_SOME = {
    "sparks": "Click cells to place sparks, where you want them to explore.",
    "calm": "Click cells to place calm pads, where you want no random moves.",
    "lantern": "While the run plays, click the board to light the lantern.",
}


def findings_words(result: Debrief) -> list[str]:
    """Between them they account for every agent that failed."""
    told, rest = result.findings[:MOST_FINDINGS], result.findings[MOST_FINDINGS:]
    others = sum(len(finding.agents) for finding in rest)
    words = [finding_words(finding, result) for finding in told]
    return words + [f"{others} failed in other ways."] * bool(others)


def other_gem_pay(finding: Finding, result: Debrief) -> str:
    """What the gem that they settled for pays. Empty unless that tells it from the best."""
    world = result.level.world
    pay, *others = {world.pays(world.tile(cell)) for cell in finding.ends}
    telling = not others and pay != world.pays(world.tile(result.best_route.cells[-1]))
    return f"{pay:+g}".replace("-", "−") * (telling and finding.cause == Cause.LESSER_GOAL)


def finding_words(finding: Finding, result: Debrief) -> str:
    count, level, best = len(finding.agents), result.level, result.best_route
    goals = per_cell(level.world, lambda tile: tile.traits.event == Event.GOAL).sum()
    prize = "the gem" if goals == 1 and best.ending == Event.GOAL else "the best prize"
    who = "none of them" if finding.never_saw == count else f"{finding.never_saw} of them never"
    who = who if count > 1 else "it never"
    blind = f"{who} saw {prize}"
    match finding.cause:
        case Cause.LIVES:
            return f"{count} ran out of lives."
        case Cause.SCORE:
            mark = whole(level.rules.min_return or 0)
            return (
                f"{count} learned the best route, but scored about "
                f"{whole(finding.earned)} of {mark}."
            )
        case Cause.SHORT_SIGHTED:
            gamma = result.settings.gamma
            return (
                f"{count} learned what is best at γ = {gamma:.2f}, which is not this level's best."
            )
        case Cause.EPISODES | Cause.TIMID:
            why = (
                "explored too little to learn"
                if finding.cause == Cause.TIMID
                else "had not yet learned"
            )
            return (
                f"{count} {why} the route"
                + f", and {blind}" * (finding.never_saw > count / 2)
                + "."
            )
        case Cause.BAIT | Cause.LESSER_GOAL:
            gem = f"the {pay} gem" if (pay := other_gem_pay(finding, result)) else "another gem"
            lure = "the sweet" if finding.cause == Cause.BAIT else gem
            if finding.never_saw > count / 10:
                return f"{count} settled for {lure}; {blind}."
            return f"{count} saw {prize}, but the way to {lure} still looks better."
    died = f", and {finding.out_of_lives} lost their lives on it" * bool(finding.out_of_lives)
    if level.world.slip or finding.steps <= best.steps:
        where = " on this slippery ground" * bool(level.world.slip)
        where += ", without the key" * _leave_the_key(result)
        return f"{count} kept a route that earns less{where}{died}."
    length = counted(finding.steps, "step") + " or more" * (not finding.alike)
    return f"{count} kept a route of {length} where {best.steps} would do{died}."


def _leave_the_key(result: Debrief) -> bool:
    world, stages = result.level.world, result.last.stages
    usual = stages[-1].route if stages else None
    return bool(usual and result.best_route.takes_a_key(world) and not usual.takes_a_key(world))


def advice_words(advice: Advice, result: Debrief) -> str:
    return _tip_words(advice, result) + " It can be done without a spark there." * advice.dark


def _tip_words(advice: Advice, result: Debrief) -> str:
    more = advice.tip == Tip.EXPLORE_MORE
    match advice.tip:
        case Tip.TOO_LOW | Tip.TOO_HIGH:
            return _knob_words(advice, result)
        case Tip.EXPLORE_MORE | Tip.EXPLORE_LESS if advice.key == "schedule":
            return "Explore for longer." if more else "Explore for less long."
        case Tip.EXPLORE_MORE | Tip.EXPLORE_LESS if advice.key == "decay":
            return f"ε fades too {'soon' if more else 'slowly'}."
        case Tip.EXPLORE_MORE | Tip.EXPLORE_LESS:
            return f"They need {'more' if more else 'fewer'} random moves."
        case Tip.PLACE_SOME:
            return _PLACE_SOME[advice.key]
        case Tip.NEARLY_THERE if advice.key:
            if advice.cell is None:
                return "Some found the way; the rest need more light on it."
            return "Some found the way. The rest need light near the ring, or need it there sooner."
        case Tip.NEARLY_THERE:
            where = " Most of the rest go wrong at the ringed cell." * (advice.cell is not None)
            return f"Some found the way.{where}"
    return _TIPS[advice.tip]


def _knob_words(advice: Advice, result: Debrief) -> str:
    key, world, high = advice.key, result.level.world, advice.tip == Tip.TOO_HIGH
    knob, declared = KNOBS[key], SETTINGS[key]
    # The reason against a high value needs free steps for γ, and luck for the learning knobs.
    holds = {"gamma": world.step_reward == 0, "initial_q": True}.get(key, world.slip > 0)
    reason = declared.too_high * holds if high else declared.too_low
    reason *= not result.level.rules.pieces  # Those levels have reasons of their own.
    reason = reason.format(left=result.settings.gamma**10 * 100)
    value = knob.text(getattr(result.settings, key))
    name = knob.label if knob.symbol.isascii() else knob.symbol
    return (
        f"{name} = {value} is {'high' if high else 'low'} here" + f": {reason}" * bool(reason) + "."
    )
