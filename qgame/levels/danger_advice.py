"""What to change after a try with pieces that cost too many lives."""

from collections.abc import Iterable, Sequence

import numpy as np

from qgame.learning.exploration import epsilons, is_ever_lit
from qgame.levels import judge
from qgame.levels.marks import MOSTLY, by_a_trap, usual_cells
from qgame.levels.tips import Advice, Tip
from qgame.levels.trial import Trial
from qgame.solving.routes import Route, optimal_route
from qgame.world.flow import flow_of
from qgame.world.states import per_cell, space_of
from qgame.world.tiles import Event, Kind
from qgame.world.world import World


def on_danger(trial: Trial, routes: Sequence[Route], too_bold: bool) -> Advice:
    """About the cell from which most fell."""
    level, settings, world = trial.level, trial.settings, trial.level.world
    cell = int(flow_of(world, trial.squad.traffic).falls_from.argmax())
    if _met_traps_with_needless_keys(trial, cell):
        return Advice(Tip.MANY_KEYS)
    for kind, tip in ((Kind.CLIFF, Tip.JUMPING), (Kind.TRAP, Tip.GIVING_UP)):
        if _jump_on_purpose(trial, cell, kind):
            return Advice(tip, "", cell)
    place, knobs = world.place(cell), level.rules.knobs
    if world.patrols and settings.sparks and not by_a_trap(world, place):
        return Advice(Tip.OUT_OF_STEP, "", cell)
    solved = level.solved  # It may take that very risk, and then the fault is another.
    if place not in settings.calm:
        if place in settings.sparks and "sparks" in knobs and place not in solved.sparks:
            return Advice(Tip.SPARK_BY_DANGER, "sparks", cell)
        lit = is_ever_lit(settings, place)
        if lit and place not in solved.calm:
            tip = Tip.LIGHT_ON_TRAFFIC if is_ever_lit(solved, place) else Tip.LIGHT_BY_DANGER
            return Advice(tip, "lantern", cell)
        explores = (
            lit or place in settings.sparks or epsilons(settings, 0, level.rules.episodes).any()
        )
        if "epsilon" in knobs and place not in solved.calm and too_bold:
            return Advice(Tip.TOO_MUCH_RISK, "epsilon", cell)
        if "calm" in knobs and explores and (place in solved.calm or not solved.calm):
            return Advice(Tip.UNGUARDED, "calm", cell)
    on_the_road = cell in usual_cells(routes)
    return Advice(Tip.OLD_ROAD_COSTS if on_the_road else Tip.STRAYED_INTO_DANGER, "", cell)


def _jump_on_purpose(trial: Trial, cell: int, onto: Kind) -> bool:
    """Whether, in some state of that cell, most robots' best move is a fall that they have made."""
    world, squad = trial.level.world, trial.squad
    states = np.arange(cell, world.states, world.size)
    outcomes = space_of(world, squad.episode - 1).outcomes
    moves = outcomes[states, squad.policies[:, states]]
    has_a_choice = (outcomes["event"][states] != Event.FALL).any(axis=1)
    known = squad.q[:, states].max(axis=2) != trial.settings.initial_q
    deadly = per_cell(world, lambda tile: tile.kind == onto).ravel()[moves["entered"] % world.size]
    return bool((deadly & known & has_a_choice).mean(axis=0).max() > 0.5)


def _key_sets(world: World, states: Iterable[int]) -> set[int]:
    return {world.decode(state).keys for state in states}


def _met_traps_with_needless_keys(trial: Trial, worst: int) -> bool:
    """Whether curiosity alone cost the lives, partly with keys that no best route holds."""
    level, settings, world = trial.level, trial.settings, trial.level.world
    if len(world.pairs) < 2 or settings.epsilon or is_ever_lit(settings, world.place(worst)):
        return False
    met = np.flatnonzero((trial.squad.visits > 0).mean(axis=0) > MOSTLY).tolist()
    needed = _key_sets(world, optimal_route(judge.best_at_the_end(level)).states)
    return world.place(worst) not in settings.sparks and _key_sets(world, met) > needed
