"""Ways to play Endless. Each bot sees only what the screen shows, and has one slow hand."""

import math
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from qgame.endless import maze as mazes
from qgame.endless import outlook
from qgame.endless.changes import TICKS_A_SECOND, WARNING, Change, Role, Threat
from qgame.endless.economy import AGENTS, BATTERY, DIG, LEARNED, PACE
from qgame.endless.inputs import Act
from qgame.endless.maze import GEMS, MOVES, WIDTH, Route
from qgame.endless.run import Run
from qgame.endless.sites import Site
from qgame.endless.situation import Remark, situation_of
from qgame.endless.upgrades import GAMMA, Upgrade
from qgame.endless.waves import Theme

REACTION = 5  # Ticks from seeing to doing. Nothing else is decided meanwhile.
FAVOURITES = ("wide", "replay", "spark", "cracks", "props", "pad", "alpha", "traces", "recharge")
# The streak first, and then what it multiplies. A second round may never be finished.
FIRST_ROUND = (Theme.GATES, Theme.OPEN_DOORS, Theme.GEM_RUSH, Theme.FOOLS_GOLD, Theme.TRAPS)
LATER_ROUNDS = (*FIRST_ROUND[2:], *FIRST_ROUND[:2])

Move = tuple[Act, int]
DARK: Move = (Act.DARK, 0)


@dataclass(frozen=True)
class Layout:
    """Where a bot wants its light."""

    light: Move = DARK
    sparks: int | None = None  # The door or the gem to lay them to.
    dig: int | None = None

    @property
    def lit(self) -> list[int]:
        act, centre = self.light
        return [] if act == Act.DARK else mazes.square(centre, 1 + (act == Act.WIDE_LIGHT))


class Bot:
    """It does nothing but choose waves and upgrades."""

    orders_waves = True

    def __init__(self, run: Run) -> None:
        self.run = run
        self._hand: tuple[int, Move] | None = None

    def wants(self) -> Layout:
        return Layout()

    def pick(self) -> int:
        """Charge if the battery is low, and else by taste, with what is new to it first."""
        run, needy = self.run, self.run.stored < 0.3 * BATTERY
        useless = {Upgrade.CRACKS} if len(run.digs.used_up) < 4 else set()
        ranks = [
            (
                not (needy and card == Upgrade.RECHARGE),
                card in useless,
                run.kit[card] > 0,
                FAVOURITES.index(card),
            )
            for card in run.offer
        ]
        return ranks.index(min(ranks))

    def choose_wave(self) -> None:
        run, waves = self.run, self.run.rules.later_waves
        first_round = run.wave < len(run.rules.first_waves) + len(waves)
        taste = FIRST_ROUND if first_round else LATER_ROUNDS
        if self.orders_waves and (choices := run.targets(Act.WAVE)):
            run.do(Act.WAVE, min(choices, key=lambda n: taste.index(waves[n].theme)))

    def play(self, until: float = float("inf")) -> Run:
        """To the end, or to a tick."""
        while not self.run.over and self.run.tick < until:
            self.step()
            self.run.advance()
        return self.run

    def step(self) -> None:
        """What the hand does before the next tick."""
        run = self.run
        if run.offer:
            self.choose_wave()
            run.do(Act.PICK, self.pick())
        if self._hand and self._hand[0] == run.tick:
            move, self._hand = self._hand[1], None
            if run.can(move[0]) and move[1] in run.targets(move[0]):  # A crack may have gone.
                run.do(*move)
        if not self._hand and run.tick % 2 == 0 and (step := self._towards(self.wants())):
            self._hand = (run.tick + REACTION, step)

    @property
    def _light(self) -> Move:
        run = self.run
        lamp = Act.WIDE_LIGHT if run.squad.lantern_reach > 1 else Act.LIGHT
        return DARK if run.lantern is None else (lamp, run.lantern)

    def _towards(self, wanted: Layout) -> Move | None:
        run, sparks = self.run, wanted.sparks
        if wanted.dig:
            return (Act.DIG, wanted.dig)
        if wanted.light != self._light:
            return wanted.light
        if sparks and run.can(Act.SPARK) and run.stock.trail_to(sparks)[0] not in run.sparks:
            return (Act.SPARK, sparks)
        return None


class Blind(Bot):
    """It reads the meters and the line under the board.

    While the battery falls it sweeps the places where doors and gems can be, lingers only where
    the squad walks, and goes dark as soon as a trip pays enough.
    """

    dwell, enough = 6, 0.8

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._luck = Random(run.seed)
        self._places = [cell for cell in mazes.SLOTS if 1 < cell % WIDTH < WIDTH - 2]
        self._empty: set[int] = set()
        self._at, self._since = 0, -self.dwell

    def pick(self) -> int:
        """Charge is the one card that pays without aim."""
        offer = self.run.offer
        return offer.index(Upgrade.RECHARGE) if Upgrade.RECHARGE in offer else super().pick()

    def wants(self) -> Layout:
        run = self.run
        pays = run.pay_of(run.route) >= self.enough * run.drain
        if (pays and not run.cut) or run.tick < WARNING:
            return Layout()
        remark = situation_of(run).remark if run.lantern == self._at else None
        if remark == Remark.EMPTY_LIGHT:
            self._empty |= set(mazes.square(self._at, 1))
        bad = remark in (Remark.EMPTY_LIGHT, Remark.TRAP_IN_LIGHT, Remark.LEARNED)
        if bad or run.tick - self._since >= self.dwell:
            places = [cell for cell in self._places if cell not in self._empty]
            self._at, self._since = self._luck.choice(places or self._places), run.tick
        return Layout((Act.LIGHT, self._at))


class Chaser(Bot):
    """It lights each door, gem and spare in turn, aiming as well as the planner does.

    It moves on when the squad has learned it, or has not after a while. It asks neither what a
    change is worth, nor where the traps are.
    """

    patience = 8

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._done: set[Change] = set()
        self._job: tuple[Change, Layout, int] | None = None

    def wants(self) -> Layout:
        run = self.run
        if self._job:
            chance, layout, since = self._job
            count = learners_of(run, chance)
            waited = run.tick - since >= self.patience * (1 + 2 * bool(count))
            if count < LEARNED and not waited and chance in chances_of(run):
                return layout
            self._done.add(chance)
        self._job = None
        for chance in chances_of(run):
            again = run.cut and run.cut.spare == chance
            if again or (chance not in self._done and learners_of(run, chance) < LEARNED):
                layout = layout_for(run, chance, wary=False)
                self._job = (chance, layout or Layout((Act.LIGHT, chance.cell)), run.tick)
                return self._job[1]
        return Layout()


class Planner(Bot):
    """It teaches each spare in time, and else the chance that adds most, if any repays the light.

    It keeps the light off traps and off bait. With nothing to teach, it digs the crack or the
    two-wall tunnel that gains most, if that will repay its price.
    """

    patience, rest, least_gain = 20, 20, 0.6
    enough, fear = LEARNED - 3, 1.0  # The rest learn while its hand moves.
    foresees = wary = choosy = digs = picks_walls = tunnels = True
    needy = math.inf  # It digs only with less charge than this in store.
    least_profit, reserve = 1.3, 0.1 * BATTERY  # Times the price; and charge that it keeps.
    lingers = 0  # Ticks for which it leaves the light on afterwards.

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._not_before: dict[Change, int] = {}
        self._job: tuple[Change, Layout, int] | None = None
        self._last = (Layout(), 0)
        self._mouth: int | None = None  # Of a tunnel whose far wall it has gone to dig.

    def wants(self) -> Layout:
        run, mouth, self._mouth = self.run, self._mouth, None
        if mouth and not self._job:
            return Layout(dig=mouth)
        if self._job:
            chance, layout, since = self._job
            count, spare = learners_of(run, chance), threat_of(run, chance)
            waited = run.tick - since >= self.patience * (1 + bool(count))
            left_to_sparks = layout.sparks and chance.trail[0] in run.sparks
            if count < self.enough and not (waited or left_to_sparks) and chance in chances_of(run):
                self._last = (Layout(layout.light), run.tick + self.lingers)
                return layout
            self._not_before[chance] = run.tick + (self.rest if waited and not spare else 0)
        self._job = None
        if jobs := [job for chance in chances_of(run) if (job := self._weigh(chance))]:
            _, chance, layout = max(jobs, key=lambda job: job[0])
            self._job = (chance, layout, run.tick)
            return layout
        if wall := self._wall_to_dig():
            return Layout(dig=wall)
        return self._last[0] if run.tick < self._last[1] else Layout()

    def _wall_to_dig(self) -> int | None:
        run = self.run
        unlearned = any(c.role == Role.DUG and run.tick < c.due + 30 for c in run.chances)
        if not self.digs or run.lost or unlearned:
            return None
        if not (ways := run.digs.tunnels if self.tunnels else run.digs.cracks):
            return None
        if not DIG + self.reserve <= run.stored < self.needy:
            return None
        if not self.picks_walls:
            return Random(run.tick).choice(run.digs.cracks).cell
        now, seconds = run.pay_of(run.route), run.digs.life / TICKS_A_SECOND - 2

        def profit(way: Site) -> float:
            walls = run.digs.walls_of(way)
            risk = sum(len(risks(run, Layout((Act.LIGHT, wall)))) for wall in walls) * self.wary
            gain = now * (((len(run.route) - 1) / way.steps - 1) * seconds - risk)
            return gain - self.least_profit * DIG * len(walls)

        if profit(best := max(ways, key=profit)) <= 0:
            return None
        *mouth, far = run.digs.walls_of(best)
        self._mouth = next(iter(mouth), None)
        return far

    def _weigh(self, chance: Change) -> tuple[float, Change, Layout] | None:
        run, count = self.run, learners_of(self.run, chance)
        if count >= LEARNED or run.tick < self._not_before.get(chance, 0):
            return None
        if chance.trail[0] in run.sparks and chance.trail[-2] in run.sparks:
            return None
        now = run.pay_of(run.route)
        if threat := threat_of(run, chance):
            left = threat.due - run.tick
            if left > 0 and not (self.foresees and run.trails.river_by(chance)):
                return None
            gain = run.drain * (20 if left < 45 else 3)
        else:
            gain = self._gain(chance) * (1 - count / AGENTS)
            if count >= self.enough and run.lantern is not None:
                return None
        layout = layout_for(run, chance, self.wary) if gain > self.least_gain * now else None
        if not layout and chance.role == Role.DUG and len(chance.trail) > 3:
            layout = Layout((Act.LIGHT, chance.trail[1]))
        if not layout:
            return None
        gain -= now * self.fear * self.wary * len(risks(run, layout))
        return (gain, chance, layout) if gain > self.least_gain * now else None

    def _gain(self, chance: Change) -> float:
        run, way = self.run, self.run.trails.river_by(chance)
        if not way or run.lost:
            return 0.0
        maze, river = maze_soon(run), run.route
        now, then = (run.pay_of(river), scaled_pay(run, way))
        worths = [GEMS.get(maze[route[-1]], 0) * GAMMA ** len(route) for route in (way, river)]
        if worths[0] <= worths[1]:
            return 0.0  # The squad would learn of it, and still prefer its own way.
        if not self.choosy:
            then = max(then, 1.2 * now)
        # A gem's worth outlasts it, in its spare.
        seconds = (chance.until - run.tick) / TICKS_A_SECOND - 1.5
        return (then - now) * seconds if seconds > 4 else 0.0


def maze_soon(run: Run) -> str:
    """With the changes that are due before a hand could answer them, and the traps to come."""
    soon = (c for c in run.coming if c.due <= run.tick + REACTION or c.letter == mazes.TRAP)
    return mazes.changed(run.maze, {change.cell: change.letter for change in soon})


def scaled_pay(run: Run, way: Route) -> float:
    """A second, by a way whose gem may be about to appear."""
    return mazes.pay_of(maze_soon(run), way) * PACE


def chances_of(run: Run) -> list[Change]:
    """Oldest first."""
    known = [*run.chances, *run.coming, *(threat.spare for threat in run.threats)]
    soon = (c for c in known if c.role and c.due <= run.tick + REACTION)
    live = (c for c in soon if c.role != Role.SPARE or threat_of(run, c))
    return sorted(dict.fromkeys(live), key=lambda chance: chance.due)


def threat_of(run: Run, chance: Change) -> Threat | None:
    return next((threat for threat in run.threats if threat.spare == chance), None)


def learners_of(run: Run, chance: Change) -> int:
    """The count that the board shows on it."""
    threat = threat_of(run, chance)
    return run.spares.ready_for(threat) if threat else run.routes.through(chance.cell)


def risks(run: Run, layout: Layout) -> set[int]:
    maze, cells = maze_soon(run), layout.lit
    walked = {cell for cell in cells if cell in run.route and cell in mazes.red_cells(maze)}
    return set(sorted(walked)[run.rules.pads * run.kit[Upgrade.PAD] :])


def layout_for(run: Run, chance: Change, wary: bool) -> Layout | None:
    """The least disturbing one that makes the squad explore where its arrows leave the trail."""
    if run.can(Act.SPARK):
        return Layout(sparks=chance.cell)
    arrows, trail = outlook.arrows(run), run.trails.to(chance)
    astray = {a for a, b in pairwise(trail) if a not in arrows or a + MOVES[arrows[a]] != b}
    astray |= set(trail[:2]) - set(trail[-1:] * (chance.letter in GEMS))
    lights: list[Move] = []
    for act, reach in ((Act.LIGHT, 1), (Act.WIDE_LIGHT, 2)):
        centres = {centre for cell in astray for centre in mazes.square(cell, reach)}
        lights += [(act, centre) for centre in sorted(centres) if run.can(act)]
    others = [c for c in chances_of(run) if c != chance and c.letter in GEMS and wary]
    now = run.pay_of(run.route)
    baits = {c.trail[-2] for c in others if 0 < scaled_pay(run, run.trails.river_by(c)) < 0.8 * now}
    options = []
    for light in lights:
        layout = Layout(light)
        if not astray <= (lit := set(layout.lit)):
            continue
        walked = sum(mazes.is_ground(run.maze, cell) for cell in lit - astray)
        cost = walked + len(lit.intersection(run.route)) + 20 * len(baits & lit)
        options.append((cost + 12 * wary * len(risks(run, layout)), layout))
    return min(options, key=lambda option: option[0])[1] if options else None


BOTS: dict[str, type[Bot]] = {"idle": Bot, "blind": Blind, "chaser": Chaser, "planner": Planner}
_LACKS: dict[str, dict[str, float]] = {
    "the planner": {},
    "lights a spare only after the cut": {"foresees": False},
    "lights bait": {"choosy": False},
    "lets its light spill on traps and bait": {"wary": False},
    "leaves the light on a second longer": {"lingers": TICKS_A_SECOND},
}
_LACKS["all four"] = {key: value for lack in _LACKS.values() for key, value in lack.items()}
_LACKS["takes the waves as they come"] = {"orders_waves": False}
_LACKS["digs only when its store is low"] = {"needy": 0.7 * BATTERY}
_LACKS["digs only cracks"] = {"tunnels": False}
_LACKS["never digs"] = {"digs": False}
_LACKS["digs any cracked wall that it can afford"] = {"picks_walls": False, "tunnels": False}
LAPSES = {name: type("Lapse", (Planner,), lack) for name, lack in _LACKS.items()}
