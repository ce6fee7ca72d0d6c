"""Why the maker found no fair level, and what might make one."""

from collections.abc import Sequence

from qgame.learning.scenario import Scenario
from qgame.levels import fairness
from qgame.levels.faults import Rule
from qgame.levels.judge import ONE_STAR, THREE_STARS
from qgame.levels.making.pass_marks import HOPELESS, SURE, Sighting
from qgame.levels.making.placing_search import NoPlacing
from qgame.levels.success_curves import Curve
from qgame.text.basics import counted, percent
from qgame.text.fairness import fault_words
from qgame.text.made_levels import (
    changes_words,
    knob_name,
)
from qgame.world.tiles import Kind
from qgame.world.world import World

# What makes part of a knob's travel fail.
DEVICES = {
    "alpha": "some slip, so that a high α chases noise",
    "gamma": "richer bait beside the start, so that a low γ prefers it to the goal",
    "initial_q": "bait near the start, so that only optimists look further",
}


def advice(sighting: Sighting, curve: Curve, ends: Sequence[float], original: Scenario) -> str:
    """Why a sighting is no fair level, and what might make it one.

    `curve` and `ends` (ε held at 0 and 1) are shares of a full squad that learned the best route.
    """
    draft, knob, peak = sighting.draft, curve.knob, max(curve.shares)
    world, (at_zero, at_one, *fixed) = draft.world, ends or (0.0, 0.0)
    learn = (
        f"the best route in {counted(sighting.episodes, 'episode')}{changes_words(draft, original)}"
    )
    deadly = world.has(Kind.TRAP) or world.has(Kind.CLIFF)
    if at_zero >= HOPELESS:
        return _greed_wins(draft, at_zero, learn)
    if peak < SURE and not sighting.promising:
        return (
            f"The squad never learns this world well enough: at best {percent(peak)} "
            f"hold {learn}. Try {_easier(world)}."
        )
    if at_one >= ONE_STAR and not deadly:
        return f"Exploring costs too little: at ε = 1, {percent(at_one)} learn {learn}. Add traps."
    if draft.rules.steered:
        return (
            f"With steering, {percent(peak)} learn {learn}. But no pass mark was found that "
            f"leaves time to act and still stops every fixed ε. Try {_against_greed(world)}."
        )
    if max(fixed, default=0) >= THREE_STARS:
        return (
            f"With a fixed ε, {percent(max(fixed))} learn {learn}, and no pass mark was found "
            "that only a fading one meets. Try traps beside the best route."
        )
    if curve.window > fairness.widest_window(knob):
        return (
            f"Too many settings win: over {percent(curve.window)} of the slider, the squad learns "
            f"{learn}. Try {DEVICES.get(knob, 'more traps')}."
        )
    if knob in DEVICES:
        return (
            f"At best {percent(peak)} learn {learn}. But no stretch of the slider was found that "
            f"wins reliably for what {knob_name(knob)} does. Try {DEVICES[knob]}."
        )
    return (
        f"At best {percent(peak)} learn {learn}. But no stretch of the slider was found that wins "
        f"reliably while the rest fails. Try {_easier(world)}."
    )


def _greed_wins(draft: Scenario, share: float, learn: str) -> str:
    does = "wins" if share >= THREE_STARS else "does too well"
    cure = "a lower initial Q" if draft.settings.initial_q > 0 else _against_greed(draft.world)
    return f"ε = 0 already {does}: try {cure}. With no exploring, {percent(share)} learn {learn}."


def placing_advice(miss: NoPlacing, original: Scenario) -> str:
    draft = miss.draft
    episodes = counted(draft.rules.episodes, "episode")
    learn = f"the best route in {episodes}{changes_words(draft, original)}"
    if miss.unaided >= HOPELESS:
        return _greed_wins(draft, miss.unaided, learn)
    if miss.fault:
        lazy = miss.fault.rule in (Rule.RECIPE_WINS, Rule.LUCK_WINS)
        cure = "a second shortcut, or more traps" if lazy else "more traps along the squad's route"
        cure = "a shortcut that is slower to learn" if miss.fault.rule == Rule.HURRIED else cure
        return f"A placing wins, but {fault_words(miss.fault)}. Try {cure}."
    return (
        f"No placing was found that wins reliably: at best {percent(miss.peak)} learn {learn}. "
        "Try a shortcut that begins beside the squad's route, or place pieces that win, and the "
        "search will start from them."
    )


def too_big(scenario: Scenario) -> str:
    if scenario.settings.algorithm != "q-learning":
        cure = "plain Q-learning"
    elif scenario.world.door_changes:
        cure = "doors that move sooner"
    else:
        cure = "a goal nearer the start"
    return (
        "This world is too big to tune: a squad takes too long to train and judge in it. "
        f"Try a smaller map, or {cure}."
    )


def bait_is_best(gamma: float) -> str:
    return (
        f"At γ = {gamma:g} the bait is worth more than the walk to the goal, so there is nothing "
        "to look for. Try the goal nearer the start, cheaper bait, or a higher γ."
    )


def late_door(moves_at: int, most: int) -> str:
    return (
        f"A door moves at episode {moves_at:,}, but a level here can have at most "
        f"{most:,} episodes. Make it move sooner."
    )


def _against_greed(world: World) -> str:
    if world.door_changes:
        return "a door that opens later, or bait near the start"
    return f"bait near{'er' * world.has(Kind.BAIT)} the start, or a door that opens late"


def _easier(world: World) -> str:
    cures = {
        "less slip": bool(world.slip),
        "the bait further from the start": world.has(Kind.BAIT),
        "fewer traps beside the route": world.has(Kind.TRAP),
    }
    return ", or ".join(["a shorter route", *(cure for cure in cures if cures[cure])][:2])
