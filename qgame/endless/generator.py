"""The worlds of an endless run. Each is drawn, tuned and checked, and follows from the seed."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import TypeVar

import numpy as np
from numpy.random import Generator

from qgame.base.cancellable import Work
from qgame.base.limits import InputError, checked
from qgame.endless.floor_plans import FAMILIES, Family, pick
from qgame.endless.furniture import TREASURE, Furniture, NoRoomError, furnish
from qgame.endless.themes import BAIT, GLOOM, THEMES, Theme
from qgame.learning.scenario import Challenge, Scenario
from qgame.learning.settings import Schedule, Settings
from qgame.learning.squad import Squad
from qgame.levels import fairness
from qgame.levels.judge import SQUAD_SIZE, attempt
from qgame.levels.making import steering_search
from qgame.levels.making.pass_marks import Budget, Survey, judging_cost, training_cost
from qgame.solving.routes import optimal_route
from qgame.solving.solver import solve
from qgame.world.tiles import Event, Kind, Tile
from qgame.world.world import World

Item = TypeVar("Item")

SHORTEST_SECONDS, LONGEST_SECONDS = 12.0, 30.0
FASTEST_PACE = 50.0
CUE = 0.95  # Letting go once this share holds the best route earns three stars,
REACTION_SECONDS = 0.4  # even for a player who is this slow to move.
HARDEST = 16  # Worlds get no harder after this one.
SIZES = ((7, 5), (9, 5), (9, 7), (11, 5), (11, 7), (13, 7), (11, 9), (13, 9))
SHORTEST_BURST, EARLIEST_DOOR = 15, 30  # In episodes.
NEVER = 10**6

# Effort is counted in steps.
FIRST_EFFORT, EFFORT = 60e6, 320e6
TUNING_EFFORT = 80e6  # With less than this left, a plainer world is the better bet,
PLAIN_EFFORT = 80e6  # and it gets at least this.
PLAN_COST = 1800  # For each cell.
DEAREST_SQUAD = 0.9e6
PLANS_PER_SIZE, SIZES_PER_FAMILY = 20, 4
WALKERS = 8
WALKS = 100
FINDS_NEEDED = 7  # About how often an agent must reach a prize, at α = 1, to learn the way.


@dataclass(frozen=True)
class Recipe:
    theme: Theme
    family: Family
    hardness: float  # From 0 to 1.
    largest: int  # An index into SIZES.
    longest_burst: int  # In episodes. Short bursts are quick to tune.


PLAINEST = Recipe(GLOOM, FAMILIES[0], 0.0, 1, 55)


def generate(seed: int, number: int, work: Work) -> Scenario:
    """World `number`, from 0, of the run `seed`: a steered level that has passed the checker."""
    if number < 0:
        raise InputError(f"worlds count from 0, not from {number}")
    seed = int(checked("seed", seed))
    random, recipe = np.random.default_rng([seed, number]), recipe_for(seed, number)
    budget = Budget(work, EFFORT if number else FIRST_EFFORT)
    level = _search(random, recipe, budget, keep=TUNING_EFFORT if number else 0)
    if number and not level:
        budget.left = max(budget.left, PLAIN_EFFORT)
        theme = BAIT if number >= BAIT.first else GLOOM
        level = _search(random, replace(recipe, theme=theme, largest=2, longest_burst=100), budget)
    level = level or reserve(work)
    work.report(1.0)
    return level


def reserve(work: Work) -> Scenario:
    """The world of last resort. It depends on no seed, so a test can show that it is found."""
    level = _search(np.random.default_rng(0), PLAINEST, Budget(work.part(), FIRST_EFFORT))
    assert level
    return level


def recipe_for(seed: int, number: int) -> Recipe:
    """Themes come in one at a time, and after that take turns."""
    later = number - THEMES[-1].first - 1
    newest = [theme for theme in THEMES if theme.first <= number][-1]
    return Recipe(
        newest if later < 0 else _in_turn(THEMES[1:], seed, later),
        _in_turn(FAMILIES, seed, number),
        min(1.0, number / HARDEST),
        min(len(SIZES) - 1, PLAINEST.largest + (number + 1) // 2),
        min(260, PLAINEST.longest_burst + 45 * number),
    )


def _in_turn(items: Sequence[Item], seed: int, turn: int) -> Item:
    """Each item once a lap, in a fresh order."""
    lap, place = divmod(turn, len(items))
    return items[int(np.random.default_rng([seed, lap, len(items)]).permutation(len(items))[place])]


def _search(random: Generator, recipe: Recipe, budget: Budget, keep: float = 0) -> Scenario | None:
    """Tries drafts until one makes a level, or only `keep` is left of the budget."""
    for draft in _drafts(random, recipe, budget, keep):
        if not (found := _rough_out(random, draft, recipe, budget)):
            continue
        draft, rough = found
        tuned = steering_search.tune(draft, rough, _wish(random, recipe, rough), budget)
        if tuned and cues_win(tuned.level, budget):
            return tuned.level
    return None


def _drafts(random: Generator, recipe: Recipe, budget: Budget, keep: float) -> Iterator[Scenario]:
    family = recipe.family
    for n in count():
        if budget.left <= keep:
            return
        budget.spend(PLAN_COST * math.prod(SIZES[recipe.largest]))
        # A family gets a run of tries, on ever smaller maps, before another has its turn.
        # Otherwise those that are easy to tune would crowd out the rest.
        runs, shrunk = divmod(n // PLANS_PER_SIZE, SIZES_PER_FAMILY)
        if n and n % (PLANS_PER_SIZE * SIZES_PER_FAMILY) == 0:
            family = pick(random, FAMILIES)
        largest = max(1, recipe.largest - shrunk - runs)
        try:
            draft = _draft(random, replace(recipe, family=family, largest=largest))
        except NoRoomError:
            continue
        if _finds(draft) * draft.settings.alpha * recipe.longest_burst >= FINDS_NEEDED:
            yield draft


def _draft(random: Generator, recipe: Recipe) -> Scenario:
    """A level with no marks yet. Its door stays shut until a time is chosen."""
    theme, hardness = recipe.theme, recipe.hardness
    width, height = pick(random, SIZES[max(0, recipe.largest - 2) : recipe.largest + 1])
    furniture = Furniture(
        route=min(10, (width + height) // 2) - bool(theme.door),
        traps=2 + round(6 * hardness),
        bait=theme.bait,
        door=theme.door,
    )
    rows = furnish(random, recipe.family.plan(random, width, height), furniture)
    tiles = {"D": Tile(Kind.DOOR, opens_at=NEVER), TREASURE: Tile(Kind.GOAL, 2.0)}
    world = World(
        rows,
        tuple((letter, tile) for letter, tile in tiles.items() if letter in "".join(rows)),
        slip=pick(random, (0.05, 0.1, 0.15)) if theme.slippery else 0.0,
        max_steps=40 if theme.gloomy else 100,
    )
    settings = Settings(
        alpha=0.4 if theme.slippery else 0.9,
        epsilon=0.0,
        decay=1.0,
        initial_q=-1.0 if theme.gloomy else 0.0,
    )
    rules = Challenge(
        1,
        ("schedule",),
        tolerance=0.05 if theme.slippery else None,
        seed=int(random.integers(2**31)),
        brief=theme.brief,
    )
    name = f"{pick(random, theme.names)} {pick(random, recipe.family.names).lower()}"
    return Scenario(world, settings, rules, name)


def _with_tile(world: World, letter: str, tile: Tile) -> World:
    return replace(world, tiles=tuple((dict(world.tiles) | {letter: tile}).items()))


def _finds(draft: Scenario) -> float:
    """How often random moves reach the best prize; never, if it is not worth the walk."""
    world = _with_tile(draft.world, "D", Tile(Kind.DOOR))
    prize = TREASURE if TREASURE in world.letters else "G"
    if prize == TREASURE:
        world = _with_tile(world, "G", Tile(Kind.BAIT, 1.0))  # So that it is counted apart.
    best = solve(world, draft.judge_gamma)
    if optimal_route(best).ending != Event.GOAL:
        return 0.0
    walkers = Squad(world, fairness.held(draft.settings, 1.0), WALKERS).run(WALKS)
    return float(walkers.count(Event.GOAL).mean() / WALKS)


def _rough_out(
    random: Generator, draft: Scenario, recipe: Recipe, budget: Budget
) -> tuple[Scenario, Schedule] | None:
    """The draft with its door timed, and the steering that its cues call for, if it needs that."""

    def opening_at(episode: float) -> Scenario:
        door = Tile(Kind.DOOR, opens_at=max(EARLIEST_DOOR, int(episode)))
        return replace(draft, world=_with_tile(draft.world, "D", door))

    def steer(level: Scenario) -> Schedule | None:
        presses = [0] * recipe.theme.opens_with_burst + [*level.world.door_changes]
        due = [press for press in presses if press != NEVER]
        return follow_cues(level, due, recipe.longest_burst, budget)

    # A first try shows how long a burst lasts here, and the door is timed in proportion.
    rough = steer(draft if recipe.theme.opens_with_burst else opening_at(2 * EARLIEST_DOOR))
    if rough and recipe.theme.door:
        wait = random.uniform(0.7, 2) + 1.3 * recipe.theme.opens_with_burst
        rough = steer(draft := opening_at(wait * steering_search.last_burst(rough)))
    if not rough or steering_search.last_burst(rough) < SHORTEST_BURST:
        return None
    if len(rough) > 2:
        first, (press, release) = rough[1][0], rough[2:]
        if first < steering_search.last_burst(rough) / 3:
            return None
        # Past its cue, so that the first release has room on both sides.
        rough = (rough[0], (round(1.3 * first), 0.0), press, release)
    return (draft, rough) if _worth_tuning(draft, rough, budget) else None


def _worth_tuning(draft: Scenario, rough: Schedule, budget: Budget) -> bool:
    """Whether the last burst is needed, a mild ε is no substitute, and squads are cheap."""
    tries = [replace(draft.settings, schedule=rough[:-2])]
    tries += [fairness.held(draft.settings, epsilon) for epsilon in (0.3, 1.0)]
    probe = Survey(draft, tries, budget).play_to(rough[-1][0] + steering_search.last_burst(rough))
    without_burst, mild, _ = probe.learned
    return bool(without_burst < 0.2 and mild < 0.35 and probe.costs.mean() < DEAREST_SQUAD)


def _wish(random: Generator, recipe: Recipe, rough: Schedule) -> steering_search.Wish:
    seconds = random.uniform(2.5, 8 if recipe.theme.door else 12)
    affordable = 3 * recipe.longest_burst / steering_search.last_burst(rough)
    least = min(SHORTEST_SECONDS / seconds, affordable)
    return steering_search.Wish(
        burst=seconds,
        window=3.1 - 1.05 * recipe.hardness,
        least_window=2.5 - 0.8 * recipe.hardness,
        shortest=SHORTEST_SECONDS,
        longest=LONGEST_SECONDS,
        fastest_pace=FASTEST_PACE,
        run_lengths=tuple(length for length in steering_search.RUN_LENGTHS if length >= least)[:4],
        cued=True,
    )


def cues_win(level: Scenario, budget: Budget) -> bool:
    """Whether a player who does as the brief says, a little late each time, earns three stars."""
    rules = level.rules
    presses = [episode for episode, epsilon in level.solved.schedule or () if epsilon]
    delay = round(REACTION_SECONDS * rules.episodes_per_second)
    schedule = follow_cues(level, presses, rules.episodes, budget, delay)
    steered = replace(level.settings, schedule=schedule or ())
    return attempt(level, steered, work=budget.work.part()).share >= fairness.THREE_STARS


def follow_cues(
    level: Scenario, presses: Sequence[int], patience: int, budget: Budget, delay: int = 0
) -> Schedule | None:
    """The steering of a player who explores from each of `presses` until the cue shows.

    Each move after the start comes `delay` episodes late. None if a cue does not show within
    `patience` episodes, or before the next press.
    """
    rules = level.rules
    schedule: Schedule = ()
    squad = Squad(level.world, level.settings, SQUAD_SIZE, rules.seed)
    for due in presses:
        best, press = solve(level.world, rules.judge_gamma, due), due + delay * bool(due)
        if schedule and press <= schedule[-1][0]:
            return None
        schedule += ((press, 1.0),)
        squad.retune(replace(squad.settings, schedule=schedule))
        holding = 0.0
        while holding < CUE:
            if squad.episode > press + patience:
                return None
            # While the cue is far off, there is no need to look after every episode.
            stride = 1 + int(max(0, squad.episode - press) * max(0, 0.85 - holding) / 6)
            before = training_cost(squad)
            squad.run(max(press, squad.episode) + stride)
            holding = best.are_optimal(squad.policies, rules.tolerance).mean()
            budget.spend(training_cost(squad) - before + SQUAD_SIZE * judging_cost(level.world))
        schedule += ((squad.episode + delay, 0.0),)
    return schedule
