"""What is said of a level's rules, of its cells and pieces, and of a run."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from qgame.learning.challenge import Challenge
from qgame.learning.learners import ALGORITHMS
from qgame.learning.scenario import Scenario
from qgame.learning.settings import KNOBS, Settings
from qgame.learning.unused import in_training
from qgame.levels.arrivals import guarded
from qgame.levels.debrief import Debrief
from qgame.levels.judge import SQUAD_SIZE, STAR_SHARES
from qgame.levels.marks import MOSTLY
from qgame.levels.placing import PLACEABLE, Placed
from qgame.levels.run import Run
from qgame.levels.snapshot import Snapshot
from qgame.levels.stages import Stage
from qgame.levels.stays import Stay
from qgame.solving.routes import Route
from qgame.text.basics import counted, listed
from qgame.text.settings import PIECE_NAMES, describe, unused_words
from qgame.text.tiles import TILE_WORDS, keys_words
from qgame.world.tiles import Event, Kind, Tile
from qgame.world.world import World

BEST_NAMES = {
    "pieces": "Pieces",
    "light": "Light",
    "falls": "Falls",
    "learned": "Learned by episode",
}
BEST_TIPS = {
    "pieces": "The sparks and pads that you placed.",
    "light": "The episodes for which the lantern burned.",
    "falls": "A robot's falls, on average. Those after its last life count too.",
    "learned": "The episode from which nine in ten held the best route.",
}
PAR_NOTE = "Match par to light a flag:"
# For the legend: a name, a tooltip and a note.
_HEART = ("A heart counts a robot's falls on that cell, on average.", "At that trap, on average.")
LIVES_ENTRY, FALLS_ENTRY = ("Lives lost", *_HEART), ("Falls", *_HEART)
PIPS_ENTRY = (
    "Timing",
    "A dot for each tick of the patrol's beat. The ringed one is now. On a red one, it is here. "
    "Point at any cell to see where the patrols stand when the squad gets there.",
    "Point at a patrol's beat. Red: it is there on that tick.",
)
ROUTE_ENTRY = (
    "Route",
    "The way that robots would go with no random moves. It is thick where many agree.",
    "As learned. Point at a cell for its values.",
)
MILLING_ENTRY = (
    "Wandering",
    "Robots leave their routes here: they move at random, or have yet to find a way on.",
)
FALSE_WALL_ENTRY = (
    "False wall",
    "It is open, but most robots last tried it while it was shut, and so do not try it again.",
    "Open, but they last tried it shut.",
)
FEAR_WITH_KEYS = " A sign has the colour of the keys with which they fear it."
FEAR_ENTRY = (
    "Feared",
    "Feared: random moves from here ended in falls, so most robots think little of stepping here.",
    "Random moves here were fatal.",
)
RIDE_NOTES = {Kind.WIND: "Pushes {} after any move.", Kind.PORTAL: "Any move leaps to its exit."}
STAYS_ENTRY = (
    "Lantern",
    "Where the lantern stood. Point at one to see what it lit, and when.",
    "Where it stood, in order.",
)
OLD_ROAD_ENTRY = ("Old route", "A route that the squad once took, and has given up.")
PATROL_TIP = "It steps whenever a robot does. Meeting it is a fall."
REFUSALS = {
    Placed.NO_GROUND: "A piece works only where a robot can stand.",
    Placed.FIXED: "That pad is part of the level, and a spark would do nothing on it.",
    Placed.NONE_LEFT: "None left. Click a piece to take it back.",
}
ROUTES_SHOWN = 4
_HOW = {
    "lantern": "Click the board during the run to light the lantern.",
    "schedule": "Hold Space during the run to explore.",
}


def amount(piece: str, count: int) -> str:
    if piece == "lantern":
        return f"{counted(count, 'episode')} of light"
    return counted(count, PIECE_NAMES[piece])


def _how_to_use(knobs: Sequence[str]) -> list[str]:
    placed = [f"{PIECE_NAMES[knob]}s" for knob in knobs if knob in PLACEABLE]
    how = [f"Click cells to place {listed(placed)}."] if placed else []
    return how + [_HOW[knob] for knob in knobs if knob in _HOW]


def how_to_play(rules: Challenge) -> str:
    return " ".join(_how_to_use(rules.knobs)) or (
        "Move the slider, and press Run. " * (len(rules.knobs) == 1 and rules.knobs[0] in KNOBS)
        + "The gold river is the route that your 100 robots learn with no help."
    )


def fine_print(level: Scenario) -> str:
    """For a player who would rather work it out than try it."""
    world, gamma = level.world, level.settings.gamma
    facts = [f"a step pays {world.step_reward:g}".replace("-", "−")]
    if gamma < 1 and "gamma" not in level.rules.knobs and not level.learner:
        facts.append(f"to a robot, a reward loses {100 * (1 - gamma):.3g} % for each step to it")
    facts.append(f"an episode ends after {counted(world.max_steps, 'step')} at most")
    return f"The fine print: {'; '.join(facts)}."


def own_learner_words(level: Scenario) -> str:
    how = _how_to_use(level.rules.pieces)
    how += ["Pieces overrule its moves."] * bool(how)
    return " ".join([f"The squad is {level.learner_title}, which has stars of its own.", *how])


def running_words(run: Run, held: bool) -> str:
    """`held` is whether time runs only while a key is held."""
    rules, now = run.level.rules, run.snapshot
    if run.standing and not held:
        act = "Aim the lantern" if "lantern" in rules.knobs else "Explore"
        other = "or Pause to think" if run.countdown > 0 else "or press Go on"
        how_long = " for a count of three" * (run.countdown > 0)
        return f"Time stands at episode {run.episode}{how_long}. {act} to go on, {other}."
    if run.hurrying:
        door = min(run.level.world.door_changes)
        return (
            f"Time hurries to the first door, at episode {door}. Door (F) jumps there. "
            "Click the board to light the lantern."
        ) + " Time waits for Space." * held
    if run.live and "lantern" in rules.knobs:
        if run.light_left <= 0:
            return "The light is used up. Skip plays the rest."
        if run.shines_on_nobody:
            return "Nobody is walking through the light. Move it, or right-click to put it out."
        if run.lantern:
            return (
                "The lantern is burning. Click elsewhere to move it. A right click, or a click "
                "on it, puts it out."
            )
        return "Click the board to light the lantern there." + " Time waits for Space." * held
    if run.live:
        return rules.brief
    if now and now.pioneer:
        first = f"By episode {now.pioneer[0]}, the first robot had learned the best route."
        return first + " Will the rest?" * (now.marks[-1].on_best < STAR_SHARES[-1])
    return (
        "The river is the route that they have learned so far, and violet is where they wander. "
        "A heart counts a robot's falls there."
    )


def routes_words(now: Snapshot, best: Route | None) -> str:
    """Such as "44 → 30 → 20 steps". Only routes to the same prize are compared."""
    routes = now.routes
    if routes and not (now.learned or now.stages[-1].route):  # They were lost, and now are out.
        return "no route"
    if not routes or now.searching:
        return "searching" if routes else "none yet"
    if now.usual_route and now.usual_route.cells[-1] != routes[-1].cells[-1]:
        routes = (*routes, now.usual_route)
    last = routes[-1]
    if last.ending == Event.BAIT:
        return "to a sweet"
    if best and last.cells[-1] != best.cells[-1]:
        return "to another gem"
    alike = (route.steps for route in routes[:-1] if route.cells[-1] == last.cells[-1])
    names = [*(str(steps) for steps, _ in groupby(alike)), counted(last.steps, "step")]
    if len(names) > ROUTES_SHOWN:
        names = [names[0], "…", *names[2 - ROUTES_SHOWN :]]
    return " → ".join(names)


def outcome_words(result: Debrief) -> str:
    """Where a try ended up. Steps are given only if they can be held against the best route's."""
    stage, best = result.last.stages[-1], result.best_route
    if stage.route and stage.route.ending == Event.GOAL and result.verdict.optimal.mean() < MOSTLY:
        if stage.route.cells[-1] != best.cells[-1]:
            return "other gem"
        if stage.route.steps < best.steps:
            return "earns less"
        if stage.route.steps == best.steps and result.verdict.optimal.mean() < 0.5:
            return "many ways"
    return stage_words(result.level.world, stage)


def ran_dry_words(result: Debrief) -> list[str]:
    lit, rules = np.flatnonzero(result.last.lit), result.level.rules
    is_spent = 0 < rules.light <= len(lit) and lit[-1] + 1 < rules.episodes
    return [f"Your light ran out at episode {lit[-1] + 1}."] if is_spent else []


def stage_words(world: World, stage: Stage, short: bool = False) -> str:
    if stage.route is None:
        return "no route"
    if stage.route.ending == Event.BAIT:
        return "sweet " * (not short) + f"{world.pays(world.tile(stage.route.cells[-1])):+g}"
    return str(stage.route.steps) if short else counted(stage.route.steps, "step")


def conditions(level: Scenario) -> str:
    """The fixed settings that a player would not expect."""
    settings, world, knobs = level.settings, level.world, level.rules.knobs
    if level.learner:  # None of the settings reach it.
        off = [knob for knob in knobs if knob not in level.rules.pieces]
        slip = [describe("slip", world.slip)] * bool(world.slip)
        usual = [f"The game's squad has ε = {settings.epsilon:g} here"] * (not off)
        return " · ".join(
            slip + usual + [f"No effect on your own learner: {listed(off)}."] * bool(off)
        )
    unusual = []
    if settings.algorithm != Settings().algorithm and "algorithm" not in knobs:
        unusual.append(f"Learner: {ALGORITHMS[settings.algorithm]}")
    if level.rules.pieces and settings.epsilon and not level.rules.about_epsilon:
        unusual.append(f"ε is {settings.epsilon:g} everywhere else")
    if world.slip:
        unusual.append(describe("slip", world.slip))
    if settings.initial_q and "initial_q" not in knobs:
        outlook = "good" if settings.initial_q > 0 else "bad"
        unusual.append(
            f"Untried moves look {outlook}: each counts as {settings.initial_q:g}, not 0"
        )
    idle = in_training(level, knobs, knobs)
    return " · ".join([*unusual, *map(unused_words, idle)])


def cell_words(world: World, cell: int) -> str:
    """What a cell is, where that is not plain."""
    tile = world.tile(cell)
    if tile.kind in (Kind.FLOOR, Kind.WALL) and tile.reward is None:
        return ""
    facts = [TILE_WORDS[tile.kind].tip]
    facts += [f"Opens at episode {tile.opens_at:,}"] * bool(tile.opens_at)
    facts += [f"Shuts at episode {tile.closes_at or 0:,}"] * bool(tile.closes_at)
    facts += [f"Pays {tile.reward or 0:+g}".replace("-", "−")] * (tile.reward is not None)
    return f"{TILE_WORDS[tile.kind].name}. " + ". ".join(facts) + "."


def heart_words(falls: float) -> str:
    return f"A robot fell here {falls:.1f} times, on average."


def ride_words(kind: Kind, tiles: list[Tile]) -> str:
    strength, *others = {tile.strength for tile in tiles}
    return RIDE_NOTES[kind].format("on" if others else counted(strength, "cell"))


def stay_words(stay: Stay) -> str:
    return (
        f"Stop {stay.number} of the lantern: lit at episode {stay.first:,}, until {stay.until:,}."
    )


def _untried(settings: Settings) -> str:
    return f"{settings.initial_q:g}".replace("-", "−")


def frost_note(rules: Challenge, settings: Settings) -> str:
    whose = ", this run's initial Q" * ("initial_q" in rules.knobs)
    return f"Value below {_untried(settings)}{whose}: untried moves look better. Bluer is colder."


def frost_words(settings: Settings) -> str:
    untried = _untried(settings)
    return (
        f"Cold: the value is below {untried}, which is what an untried move counts as. Led onto "
        "new ground from here, a robot goes on by itself rather than turn back."
    )


def cold_words(world: World, now: Snapshot, cell: int) -> str:
    cold = [keys for keys, cells in enumerate(now.cold) if cells[cell]]
    only = f" It is so with {listed([keys_words(world, keys) for keys in cold])}."
    depth = f" Here it is {now.chill[cell]:.2f} below."
    return frost_words(now.settings) + depth + only * bool(world.pairs)


def fear_words(world: World, now: Snapshot, cell: int) -> str:
    held = [keys_words(world, keys) for keys, cells in enumerate(now.feared) if cells[cell]]
    return FEAR_ENTRY[1] + f" It is so with {listed(held)}." * bool(world.pairs)


def out_entry(share: float) -> tuple[str, str, str]:
    tip = "The river is red by the share of the squad that ran out of lives."
    return f"{round(share * SQUAD_SIZE)} out", tip, "They ran out of lives."


def lane_name(world: World, keys: int) -> str:
    held = world.held(keys)
    if len(held) > 1:
        return f"{len(held)} keys"
    return f"{held[0] or 'with'} key".capitalize() if held else "No key"


def lane_words(world: World, keys: int) -> str:
    return f"The river of robots that hold {keys_words(world, keys)}."


def values_words(world: World, keys: int | None) -> str:
    if keys is None or not world.pairs:
        return "Values"
    if len(world.pairs) == 1 or not keys:
        return "Values: with key" if keys else "Values: no key"
    return "Values: " + "+".join(pair or "key" for pair in world.held(keys))


def beat_words(world: World, cell: int) -> str:
    """When a cell of a patrol's beat is guarded."""
    taken = guarded(world, cell)
    if not any(taken):
        return ""
    if all(taken):
        return "A patrol always stands here."
    rare = sum(taken) <= len(taken) / 2
    steps = [step for step in range(1, 3 * len(taken) + 1) if taken[step % len(taken)] == rare]
    first = ", ".join(map(str, steps[:6]))
    return f"A patrol {'stands here' if rare else 'is away'} only on steps {first}…"


def arrival_words(step: int) -> str:
    return f"With no waiting, the squad is here on step {step}, and the patrols stand as shown."
