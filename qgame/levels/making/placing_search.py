"""Turning a world into a level that places ε: a placing that wins, its stock and the lives."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from qgame.learning.scenario import Scenario
from qgame.learning.settings import Settings
from qgame.learning.squad import Squad
from qgame.levels import fairness
from qgame.levels.breaches import used
from qgame.levels.careless import Recipe
from qgame.levels.faults import Fault, Rule
from qgame.levels.judge import SQUAD_SIZE, best_at_the_end, judge
from qgame.levels.making.budget import Budget, judging_cost, training_cost
from qgame.levels.making.ideas import IDEAS, Glimpse
from qgame.levels.making.pass_marks import HOPELESS, SURE, most_episodes, round_lives, with_rules

SCOUT_AGENTS = 24
RUNS = (300, 800)  # Episodes after the last door moves.
CONTENDERS = 3
LIVES_MARGIN = 1.1
LOOSENINGS = (1, 3, 8)  # More lives let a placing do with fewer pieces, which beats the recipes.
CHECK_TRIES, CHECK_STEPS = 100, 80e6  # A check costs so many tries, and its many small squads.
RUN_SECONDS = 35
SPARE_LIGHT = 1.3
UNRELIABLE = {Rule.SOLUTION_LOSES, Rule.FEW_SEEDS}


@dataclass(frozen=True)
class Placed:
    level: Scenario


@dataclass(frozen=True)
class NoPlacing:
    """The best that the search saw, as shares of a full squad that learned the best route."""

    draft: Scenario
    unaided: float
    peak: float
    fault: Fault | None = None  # Of a level that was won, but was not fair.


class SpentError(Exception):
    pass


def search(base: Scenario, own: Settings, budget: Budget) -> Placed | NoPlacing | None:
    """None if the budget gave out before anything was seen. `own` has the player's pieces."""
    misses: list[NoPlacing] = []
    with suppress(SpentError):
        for draft in dict.fromkeys(_drafts(base)):
            for found in Search(draft, budget).findings(own):
                if isinstance(found, Placed):
                    return found
                misses.append(found)
            last = misses[-1]
            if last.unaided >= HOPELESS or (last.fault and _is_the_maps(last.fault)):
                break
    return max(misses, key=lambda miss: (bool(miss.fault), miss.peak), default=None)


def _is_the_maps(fault: Fault) -> bool:
    """Whether the map is too easy, so that a longer run would not mend it."""
    return fault.rule == Rule.FIXED_WINS or fault.recipe == Recipe.PARKED


def _drafts(base: Scenario) -> Iterator[Scenario]:
    last = base.world.last_door_change
    for run in RUNS:
        episodes = min(most_episodes(base), -(-(last + run) // 50) * 50)
        draft = with_rules(base, episodes=episodes)
        if "lantern" in base.rules.knobs:
            draft = with_rules(draft, episodes_per_second=min(200, -(-episodes // RUN_SECONDS)))
        for alpha in (base.settings.alpha, 0.2 if base.world.slip else 1.0):
            yield draft.changed({"alpha": alpha})


class Search:
    """On one draft: a level that has its episodes, but no lives, stock or solution yet."""

    def __init__(self, draft: Scenario, budget: Budget) -> None:
        self._draft, self._budget, (self._piece,) = draft, budget, draft.rules.pieces
        self._seen: dict[tuple[Settings, int], Glimpse] = {}
        self._cost = 0.0  # Of the latest try, for a full squad.

    def findings(self, own: Settings) -> Iterator[Placed | NoPlacing]:
        draft, unaided = self._draft, self._look(self._draft.settings).learned
        yield NoPlacing(draft, unaided, unaided)
        if unaided >= HOPELESS:
            return
        checked: set[Scenario] = set()
        for settings in self._contenders(own):
            miss = NoPlacing(draft, unaided, self._look(settings).learned)
            yield miss
            for level in self._levels(settings) if miss.peak >= SURE else ():
                if level in checked:
                    continue
                checked.add(level)
                if not (faults := self._faults(level)):
                    yield Placed(level)
                elif not UNRELIABLE & {fault.rule for fault in faults}:
                    yield replace(miss, fault=next(filter(_is_the_maps, faults), faults[0]))
                    if faults[0].rule == Rule.FIXED_WINS:  # More lives would only help it.
                        return
                self._keep_within_budget()

    def _contenders(self, own: Settings) -> Iterator[Settings]:
        """The player's pieces, and then the ideas that teach most for the fewest falls."""
        draft = self._draft
        if getattr(own, self._piece):
            yield replace(draft.settings, **{k: getattr(own, k) for k in draft.rules.knobs})

        def glimpse(settings: Settings) -> Glimpse:
            return self._look(settings, SCOUT_AGENTS)

        ideas = {}
        for idea in IDEAS[self._piece](draft, glimpse):
            ideas[idea] = (-glimpse(idea).learned, glimpse(idea).falls)
        yield from sorted(ideas, key=ideas.__getitem__)[:CONTENDERS]

    def _levels(self, settings: Settings) -> Iterator[Scenario]:
        """With something to spare, and then with exactly what the solution uses."""
        for loosening in LOOSENINGS:
            pruned = self._pruned(settings, loosening * self._lives(settings))
            rules = self._draft.rules
            count = used(self._piece, pruned, rules.episodes)
            roomy = max(count, round(int(SPARE_LIGHT * count), -1)) if rules.live else count + 1
            for stock in (roomy, count):
                yield with_rules(
                    self._draft,
                    lives=self._lives(pruned),
                    stock=((self._piece, stock),),
                    solution=tuple((knob, getattr(pruned, knob)) for knob in rules.knobs),
                )

    def _lives(self, settings: Settings) -> int:
        return int(round_lives(np.array(LIVES_MARGIN * self._look(settings).falls + 2)))

    def _pruned(self, settings: Settings, lives: int) -> Settings:
        """Without each spark or pad that a win within so many lives can spare."""
        if self._piece == "lantern":
            return settings

        def without(cell: tuple[int, int]) -> Settings:
            kept = tuple(other for other in getattr(settings, self._piece) if other != cell)
            return settings.with_value(self._piece, kept)

        cells = getattr(settings, self._piece)
        for cell in sorted(cells, key=lambda c: self._look(without(c), SCOUT_AGENTS).falls):
            fewer = without(cell)
            least = max(SURE, self._look(settings).learned - 0.005)
            if self._look(fewer).learned >= least and self._lives(fewer) <= lives:
                settings = fewer
        return settings

    def _faults(self, level: Scenario) -> tuple[Fault, ...]:
        self._budget.spend(CHECK_TRIES * self._cost + CHECK_STEPS)
        return fairness.check(level, self._budget.work).faults

    def _keep_within_budget(self) -> None:
        if self._budget.left < 0:
            raise SpentError

    def _look(self, settings: Settings, agents: int = SQUAD_SIZE) -> Glimpse:
        if (settings, agents) not in self._seen:
            self._seen[settings, agents] = self._play(settings, agents)
        return self._seen[settings, agents]

    def _play(self, settings: Settings, agents: int) -> Glimpse:
        draft, work = self._draft, self._budget.work
        self._keep_within_budget()
        squad = Squad(draft.world, settings, agents, draft.rules.seed)
        for _ in squad.slices(draft.rules.episodes):
            work.check()
            if training_cost(squad) > self._budget.left:
                raise SpentError
        cost = training_cost(squad) + agents * judging_cost(draft.world)
        self._budget.spend(cost)
        self._cost = cost * SQUAD_SIZE / agents
        return Glimpse(
            float(judge(draft, squad, work).optimal.mean()),
            int(np.quantile(squad.falls, 0.98)),
            float(best_at_the_end(draft).problem.gains(squad.policies).mean()),
            squad.policies,
        )
