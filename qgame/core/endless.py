"""The worlds of an endless run. Each is drawn, tuned and checked, and follows from the seed."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count

import numpy as np
from numpy.random import Generator

from qgame.core import steering
from qgame.core.furnishing import TREASURE, Door, Furniture, NoRoomError, furnish
from qgame.core.judge import SQUAD_SIZE, attempt
from qgame.core.layouts import FAMILIES, Family, pick
from qgame.core.limits import InputError, checked
from qgame.core.scenario import Challenge, Scenario
from qgame.core.settings import Schedule, Settings
from qgame.core.solver import solve
from qgame.core.squad import Squad
from qgame.core.survey import HOPELESS, Budget, judging_cost, training_cost, with_rules
from qgame.core.work import Work
from qgame.core.world import Kind, Tile, World

SHORTEST_SECONDS, LONGEST_SECONDS = 12.0, 30.0
FASTEST_PACE = 40.0
CUE = 0.95  # Letting go once this share holds the best route is always right,
REACTION_SECONDS = 0.3  # even for a player who is this slow to move.
SHORTEST_BURST, LONGEST_BURST = 12, 200
HARDEST = 16  # Worlds get no harder after this one.
SIZES = ((7, 5), (9, 5), (9, 7), (11, 5), (11, 7), (13, 7), (11, 9), (13, 9))
NEVER = 10**6

# Effort, in steps.
FIRST_EFFORT, EFFORT, PLAIN_EFFORT = 60e6, 200e6, 60e6
PLAN_COST = 150e3
PLANS_PER_FAMILY = 25


@dataclass(frozen=True)
class Theme:
    """Why greed alone fails in a world."""

    first: int  # The number of the world that brings it in.
    names: tuple[str, ...]
    brief: str
    gloomy: bool = False
    bait: bool = False
    door: Door | None = None
    slippery: bool = False

    @property
    def opens_with_burst(self) -> bool:
        return self.door in (None, Door.VAULT)


LET_GO = "until nearly all hold the best route"
THEMES = (
    Theme(
        0, ("Gloomy", "Dim", "Grey", "Foggy"),
        f"These agents expect the worst of any new move. Explore {LET_GO}, then let go.",
        gloomy=True,
    ),
    Theme(
        2, ("Tempting", "Honeyed", "Gilded", "Sweet"),
        f"Bait lies near the start, and greedy agents settle for it. Explore {LET_GO}, then let go.",
        bait=True,
    ),
    Theme(
        4, ("Barred", "Locked", "Sleeping", "Guarded"),
        f"Only the bait is in reach until the door opens. Wait for that, then explore {LET_GO}.",
        bait=True, door=Door.GATE,
    ),
    Theme(
        5, ("Shifting", "Secret", "Hidden", "Winding"),
        f"A door will open a shortcut that greedy agents miss. Wait for it, then explore {LET_GO}.",
        door=Door.SHORTCUT,
    ),
    Theme(
        7, ("Icy", "Frozen", "Glassy", "Frosted"),
        f"The floor is slippery and bait lies near the start. Explore {LET_GO}, then let go.",
        bait=True, slippery=True,
    ),
    Theme(
        9, ("Royal", "Golden", "Buried", "Jewelled"),
        f"Explore past the bait {LET_GO}, then let go. Do it again when the door opens on a richer prize.",
        bait=True, door=Door.VAULT,
    ),
    Theme(
        11, ("Snowbound", "Polar", "Wintry", "Icebound"),
        f"The floor is slippery and a door bars the goal. Wait for it to open, then explore {LET_GO}.",
        bait=True, door=Door.GATE, slippery=True,
    ),
)  # fmt: skip


def generate(seed: int, number: int, work: Work) -> Scenario:
    """World `number`, from 0, of the run `seed`: a steered level that has passed the checker."""
    if number < 0:
        raise InputError(f"worlds count from 0, not from {number}")
    random = np.random.default_rng([int(checked("seed", seed)), number])
    effort = EFFORT if number else FIRST_EFFORT
    budget = Budget(work, effort)
    level = _search(random, theme_of(seed, number), number, budget)
    if not level:
        budget.steps = budget.spent + PLAIN_EFFORT
        level = _search(random, THEMES[number >= THEMES[1].first], min(number, 2), budget)
    level = level or reserve(work)
    work.report(1.0)
    return level


def reserve(work: Work) -> Scenario:
    """The world of last resort. It depends on no seed, so a test can show that it is found."""
    level = _search(np.random.default_rng(0), THEMES[0], 0, Budget(work.part(), EFFORT))
    assert level
    return level


def theme_of(seed: int, number: int) -> Theme:
    """Themes come in one at a time, and then in rounds that each hold every later one once."""
    if number <= THEMES[-1].first:
        return [theme for theme in THEMES if theme.first <= number][-1]
    lap, place = divmod(number - THEMES[-1].first - 1, len(THEMES) - 1)
    return THEMES[1 + np.random.default_rng([seed, lap, 1]).permutation(len(THEMES) - 1)[place]]


def _search(random: Generator, theme: Theme, number: int, budget: Budget) -> Scenario | None:
    hardness = min(1.0, number / HARDEST)
    for draft in _drafts(random, theme, hardness, budget):
        wish = steering.Wish(
            window=3.2 - 1.3 * hardness,
            least_window=2.5 - 0.75 * hardness,
            shortest=SHORTEST_SECONDS,
            longest=LONGEST_SECONDS,
            fastest_pace=FASTEST_PACE,
            run_length=pick(random, steering.RUN_LENGTHS[:4]),
            cued=True,
        )
        if level := _tune(random, draft, theme, wish, budget):
            return level
    return None


def _drafts(random: Generator, theme: Theme, hardness: float, budget: Budget) -> Iterator[Scenario]:
    """Furnished maps, until the budget is spent. A door stays shut until its time is chosen."""
    # A family gets a run of tries, or those that are easy to tune would crowd out the rest.
    for n in count():
        if budget.left <= 0:
            return
        budget.spend(PLAN_COST)
        if n % PLANS_PER_FAMILY == 0:
            family = pick(random, FAMILIES)
        with suppress(NoRoomError):
            yield _draft(random, family, theme, hardness)


def _draft(random: Generator, family: Family, theme: Theme, hardness: float) -> Scenario:
    smallest = round(3 * hardness)
    width, height = pick(random, SIZES[smallest : 3 + round(7 * hardness)])
    furniture = Furniture(
        route=(width + height) // 2 - bool(theme.door),
        traps=2 + round(6 * hardness),
        bait=theme.bait,
        door=theme.door,
    )
    rows = furnish(random, family.plan(random, width, height), furniture)
    tiles = {"D": Tile(Kind.DOOR, opens_at=NEVER), TREASURE: Tile(Kind.GOAL, 2.0)}
    world = World(
        rows,
        tuple((letter, tile) for letter, tile in tiles.items() if letter in "".join(rows)),
        slip=pick(random, (0.05, 0.1, 0.15)) if theme.slippery else 0.0,
        max_steps=60 if theme.gloomy else 100,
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
    name = f"{pick(random, theme.names)} {pick(random, family.names)}"
    return Scenario(world, settings, rules, name)


def _tune(
    random: Generator, draft: Scenario, theme: Theme, wish: steering.Wish, budget: Budget
) -> Scenario | None:
    rough: Schedule | None = ()
    if theme.opens_with_burst and not (rough := follow_cues(draft, (0,), 0, budget)):
        return None
    presses = (0,) if rough else ()
    if theme.door:
        opens_at = int(rough[-1][0] * random.uniform(2, 3) if rough else random.uniform(40, 160))
        tiles = dict(draft.world.tiles) | {"D": Tile(Kind.DOOR, opens_at=opens_at)}
        draft = replace(draft, world=replace(draft.world, tiles=tuple(tiles.items())))
        presses += (opens_at,)
        rough = follow_cues(draft, presses, 0, budget)
    if not rough or rough[-1][0] - presses[-1] < SHORTEST_BURST:
        return None
    idle = replace(draft.settings, schedule=rough[:-2])
    probe = with_rules(draft, episodes=2 * rough[-1][0])
    if attempt(probe, idle, work=budget.work.part()).share >= HOPELESS / 2:
        return None
    tuned = steering.tune(draft, rough, wish, budget)
    return tuned and tuned.level


def follow_cues(
    level: Scenario, presses: tuple[int, ...], delay: int, budget: Budget
) -> Schedule | None:
    """The steering of a player who explores from each of `presses` until the cue shows.

    Each move comes `delay` episodes late. None if a cue never shows.
    """
    rules, schedule = level.rules, ()
    squad = Squad(level.world, replace(level.settings, schedule=()), SQUAD_SIZE, rules.seed)
    looks = 0
    try:
        for press in presses:
            best = solve(level.world, rules.judge_gamma, press)
            press += delay * bool(press)
            if squad.episode > press:
                return None
            schedule += ((press, 1.0),)
            squad.retune(replace(squad.settings, schedule=schedule))
            squad.run(press + 1)
            while best.are_optimal(squad.policies, rules.tolerance).mean() < CUE:
                looks += 1
                if squad.episode > press + LONGEST_BURST:
                    return None
                squad.run(squad.episode + 1 + (squad.episode - press) // 16)
            schedule += ((squad.episode + delay, 0.0),)
        return schedule
    finally:
        budget.spend(training_cost(squad) + looks * SQUAD_SIZE * judging_cost(level.world))
