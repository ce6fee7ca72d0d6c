"""Four ways to play Endless. Each bot sees only what the screen shows, and has one slow hand."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from random import Random

from qgame.endless import maze as mazes
from qgame.endless.changes import FIRST_CHANCE, TICKS_A_SECOND, WARNING, Change
from qgame.endless.maze import FLOOR, GEMS, MOVES, WALL, WIDTH
from qgame.endless.run import AGENTS, BATTERY, STEPS_A_TICK, Act, Run
from qgame.endless.situation import Remark, dangers, situation_of
from qgame.endless.upgrades import GAMMA, RECHARGE, Upgrade

REACTION = 5  # Ticks from seeing to doing. Nothing else is decided meanwhile.
FAVOURITES = ("replay", "alpha", "traces", "spark", "pad", "wide")

Move = tuple[Act, int]


@dataclass(frozen=True)
class Layout:
    """Where a bot wants its pieces."""

    light: Move = (Act.DARK, 0)
    sparks: frozenset[int] = frozenset()
    pads: frozenset[int] = frozenset()


class Bot:
    """It does nothing but pick upgrades, which the game insists on."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self._light: Move = Layout().light
        self._hand: tuple[int, Move] | None = None

    def wants(self) -> Layout:
        return Layout()

    def pick(self) -> int:
        """The charged card if the battery has room for most of it, and else by taste."""
        needy = self.run.charge < BATTERY * (1 - 0.8 * RECHARGE)
        ranks = [(not (needy and c.charged), FAVOURITES.index(c.upgrade)) for c in self.run.offer]
        return ranks.index(min(ranks))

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
            run.do(Act.PICK, self.pick())
        if self._hand and self._hand[0] == run.tick:
            move, self._hand = self._hand[1], None
            self._light = self._light if move[0] in run.pieces else move
            run.do(*move)
        if not self._hand and run.tick % 2 == 0 and (step := self._towards(self.wants())):
            self._hand = (run.tick + REACTION, step)

    def _towards(self, wanted: Layout) -> Move | None:
        sparks, pads = self.run.pieces[Act.SPARK], self.run.pieces[Act.PAD]
        light = [wanted.light] * (wanted.light != self._light)
        moves = [
            *(light if wanted.light[0] == Act.DARK else ()),
            *((Act.PAD, cell) for cell in sorted(wanted.pads) if cell not in pads),
            *light,
            *((Act.SPARK, cell) for cell in sorted(wanted.sparks) if cell not in sparks),
            *((Act.SPARK, cell) for cell in sparks if cell not in wanted.sparks),
        ]
        return moves[0] if moves else None


class Blind(Bot):
    """It reads the meters and the line under the board.

    While the battery falls it sweeps the places where doors and gems can be, lingers only where
    the squad walks, and goes dark as soon as a trip pays enough.
    """

    dwell, enough = 6, 1.2

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._luck = Random(run.seed)
        self._places = [cell for cell in mazes.SLOTS if 2 < cell % WIDTH < WIDTH - 1]
        self._empty: set[int] = set()
        self._at, self._since = 0, -self.dwell

    def wants(self) -> Layout:
        run = self.run
        pays = pay_of(run, run.route) >= self.enough * run.drain
        if pays or run.lost or run.tick < FIRST_CHANCE + WARNING - REACTION:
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
    """It lights each door and gem in turn, aiming as well as the planner does.

    It moves on when the squad has taken it up, or has not after a while. It asks neither what a
    change is worth, nor where the traps are.
    """

    patience = 6

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._done: set[Change] = set()
        self._job: tuple[Change, Layout, int] | None = None

    def wants(self) -> Layout:
        run = self.run
        if self._job:
            chance, layout, since = self._job
            users = run.routes.through(chance.cell)
            waited = run.tick - since >= self.patience * (1 + 2 * bool(users))
            if users < AGENTS - 2 and not waited and chance.until > run.tick + REACTION:
                return layout
            self._done.add(chance)
        self._job = None
        for chance in chances_of(run):
            if chance not in self._done and chance.cell not in run.route:
                way = way_through(run, chance)
                layout = way and layout_for(run, way, chance, wary=False)
                self._job = (chance, layout or Layout((Act.LIGHT, chance.cell)), run.tick)
                return self._job[1]
        return Layout()


class Planner(Bot):
    """It lights the chance that will add the most, if any repays the light, and keeps off traps."""

    patience, rest, least_gain = 15, 30, 1.5
    enough, fear = AGENTS - 4, 2

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._seen: object = None
        self._not_before: dict[Change, int] = {}
        self._job: tuple[Change, Layout, int] | None = None

    def wants(self) -> Layout:
        run = self.run
        if self._job:
            chance, layout, since = self._job
            users = run.routes.through(chance.cell)
            learned = users >= self.enough
            if (
                not learned
                and run.tick - since < self.patience * (1 + bool(users))
                and chance.until > run.tick + 20
            ):
                return layout
            self._not_before[chance] = run.tick + self.rest
        elif self._seen == (seen := (maze_soon(run), run.route, run.tick // TICKS_A_SECOND)):
            return Layout()
        else:
            self._seen = seen
        self._job = None
        jobs = [job for chance in chances_of(run) if (job := self._weigh(chance))]
        if not jobs:
            return Layout()
        _, chance, layout = max(jobs, key=lambda job: job[0])
        self._job = (chance, layout, run.tick)
        return layout

    def _weigh(self, chance: Change) -> tuple[float, Change, Layout] | None:
        run = self.run
        users = run.routes.through(chance.cell)
        if users > AGENTS * 0.7 or run.tick < self._not_before.get(chance, 0):
            return None
        maze, way = maze_soon(run), way_through(run, chance)
        if not way:
            return None
        usual = known_way(run)
        now, then = pay_of(run, usual) if usual else 0.0, pay_of(run, way)
        if usual and GEMS[maze[way[-1]]] * GAMMA ** len(way) <= GEMS[
            maze[usual[-1]]
        ] * GAMMA ** len(usual):
            return None  # The squad would learn of it, and still prefer its own way.
        ends = min(c.until for c in (chance, *run.chances) if c.cell in way)
        gain = (then - now) * ((ends - run.tick) / TICKS_A_SECOND - 2) * (1 - users / AGENTS)
        layout = layout_for(run, way, chance, wary=True) if gain > self.least_gain * now else None
        if not layout:
            return None
        gain -= now * (
            self.fear * len(risks(run, layout)) + 6 * (layout.light[0] == Act.WIDE_LIGHT)
        )
        return (gain, chance, layout) if gain > self.least_gain * now else None


def maze_soon(run: Run) -> str:
    """With the changes that are due before a hand could answer them."""
    soon = {c.cell: c.letter for c in run.coming if c.due <= run.tick + REACTION}
    return mazes.changed(run.maze, soon)


def chances_of(run: Run) -> list[Change]:
    maze, known = maze_soon(run), [*run.chances, *run.coming]
    return [change for change in known if change.is_chance and maze[change.cell] == change.letter]


def pay_of(run: Run, way: list[int] | tuple[int, ...]) -> float:
    """A second."""
    return GEMS.get(maze_soon(run)[way[-1]], 0) * STEPS_A_TICK * TICKS_A_SECOND / (len(way) - 1)


def known_maze(run: Run, but: Change | None = None) -> str:
    """Without the doors and gems that the squad does not use."""
    unused = [c for c in chances_of(run) if c != but and c.cell not in run.route]
    return mazes.changed(maze_soon(run), {c.cell: WALL for c in unused})


def known_way(run: Run) -> list[int] | None:
    return _way_in(known_maze(run), run)


def way_through(run: Run, chance: Change) -> list[int] | None:
    way = _way_in(known_maze(run, but=chance), run, None if chance.letter == FLOOR else chance.cell)
    return way if way and chance.cell in way else None


def _way_in(maze: str, run: Run, gem: int | None = None) -> list[int] | None:
    gem = gem or (run.route[-1] if maze[run.route[-1]] in GEMS else maze.index(mazes.HOME_GEM))
    return _way(maze, run.route[0], gem)


@lru_cache(maxsize=20_000)
def _way(maze: str, start: int, gem: int) -> list[int] | None:
    return mazes.way(maze, start, gem) if gem in mazes.distances(maze, [start]) else None


def risks(run: Run, layout: Layout) -> set[int]:
    act, centre = layout.light
    lit = [] if act == Act.DARK else mazes.square(centre, 1 + (act == Act.WIDE_LIGHT))
    return set(dangers(run, [*lit, *layout.sparks])) - layout.pads


def layout_for(run: Run, way: list[int], chance: Change, wary: bool) -> Layout | None:
    """The least disturbing one that makes the squad explore where its arrows leave this way."""
    arrows = run.arrows()
    astray = {
        here
        for here, there in pairwise(way)
        if here not in arrows or here + MOVES[arrows[here]] != there
    }
    at = way.index(chance.cell)
    astray &= set(way[max(0, at - 3) : at + 3] if run.lost else way[max(0, at - 6) : at + 6])
    lights: list[tuple[Move, set[int]]] = [((Act.DARK, 0), set())]
    for act, reach in ((Act.LIGHT, 1), (Act.WIDE_LIGHT, 2)):
        centres = {centre for cell in astray for centre in mazes.square(cell, reach)}
        if run.can(act):
            lights += [((act, c), set(mazes.square(c, reach))) for c in sorted(centres)]
    options = []
    for light, lit in lights:
        sparks = frozenset(astray - lit)
        if not astray or len(sparks) > run.kit[Upgrade.SPARK] or astray & set(run.pieces[Act.PAD]):
            continue
        risky = sorted(risks(run, Layout(light, sparks)) - astray) if wary else []
        layout = Layout(light, sparks, frozenset(risky[: run.kit[Upgrade.PAD]]))
        walked = sum(mazes.is_ground(run.maze, cell) for cell in lit - astray - layout.pads)
        cost = walked + len(lit & set(run.route)) + 1.5 * len(sparks) + len(layout.pads)
        cost += 6 * (light[0] == Act.WIDE_LIGHT)
        options.append((cost + 12 * wary * len(risks(run, layout)), layout))
    return min(options, key=lambda option: option[0])[1] if options else None


BOTS: dict[str, type[Bot]] = {"idle": Bot, "blind": Blind, "chaser": Chaser, "planner": Planner}
