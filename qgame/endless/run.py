"""A run: the squad in its maze, and the battery. It replays from the player's inputs."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from qgame.base.cancellable import Work
from qgame.base.limits import InputError
from qgame.endless import maze as mazes
from qgame.endless import upgrades
from qgame.endless.audit import Audit
from qgame.endless.changes import TICKS_A_SECOND, WAVE, WORTHWHILE, Change, Threat
from qgame.endless.dig_audit import DigAudit
from qgame.endless.digs import Digs
from qgame.endless.director import Director
from qgame.endless.earnings import Earnings
from qgame.endless.economy import (
    AGENTS,
    BATTERY,
    DIG,
    FALL,
    FIRST_CHARGE,
    HASTE,
    LEARNED,
    LIGHT,
    PACE,
    STEPS_A_TICK,
    TOP_UP_BELOW,
)
from qgame.endless.inputs import Act, Input
from qgame.endless.ledger import Ledger
from qgame.endless.maze import SIZE, WIDTH, Route
from qgame.endless.news import News, Snap
from qgame.endless.rota import Rota
from qgame.endless.routes import routes_of
from qgame.endless.rules import RULES, Rules
from qgame.endless.search import Search
from qgame.endless.sites import Site
from qgame.endless.spares import Spares
from qgame.endless.sparks import SparkStock
from qgame.endless.streak import Streak
from qgame.endless.trails import Trails
from qgame.endless.upgrades import Kit, Upgrade
from qgame.endless.waves import Perk
from qgame.learning.squad import Squad

WARM_UP = 60_000  # Steps in the first maze, before the clock starts.
LOOK_EVERY = 2  # Ticks between two readings of the agents' routes.


class Run:
    def __init__(self, seed: int, rules: Rules = RULES) -> None:
        self.seed, self.rules, self.tick = seed, rules, 0
        self.inputs: list[Input] = []
        self.rota = Rota(rules)
        self._director = Director(seed, rules, self.rota)
        self.maze = self._director.frame
        self.coming: list[Change] = []
        self.chances: list[Change] = []  # The doors and gems that are there, and will pass.
        self.taken: set[Change] = set()
        self.search = Search(self)
        self.cut: Threat | None = None  # The one from which the squad has not recovered.
        self.last_cut: Threat | None = None
        self.last_save: Threat | None = None
        self.spares = Spares(self)
        self.kit = Kit()
        self.offer: tuple[Upgrade, ...] = ()  # Time stands still until one is picked.
        self.lantern: int | None = None
        self.lit_since = 0  # The tick on which the lantern last moved.
        self.sparks: list[int] = []
        self.pads: list[int] = []
        self.stock = SparkStock(self)
        self.digs = Digs(self, self._director.is_idle)
        self.charge, self.backups, self.streak = FIRST_CHARGE, 0, Streak(self)
        self.ledger, self._audit, self._dig_audit = Ledger(), Audit(self), DigAudit(self)
        self._learner = upgrades.learner_of(self.kit)
        world = mazes.world_of(self.maze)
        self.squad = Squad(world, self._learner, AGENTS, seed, log=mazes.LONGEST_TRIP)
        self.squad.advance(steps=WARM_UP)
        self.routes = routes_of(self.maze, self.squad.policies)
        self._step()
        self.route = mazes.trunk_of(self.maze)  # The last that most agents had: the river.
        self._pay_before: dict[Change, float] = {}  # Of the river, when it last ran without it.
        self.income = self.pay_of(self.route)  # A second.
        self._earnings = Earnings(self.squad.world)

    @classmethod
    def replayed(
        cls,
        seed: int,
        inputs: Iterable[Input],
        ticks: int,
        rules: Rules = RULES,
        work: Work | None = None,
    ) -> "Run":
        """Raises InputError if no run could have had these inputs."""
        run = cls(seed, rules)

        def reach(tick: int) -> None:
            while run.tick < tick and run.running:
                run.advance()
                if work:
                    work.check()
            if run.tick != tick:
                raise InputError(f"the run never comes to tick {tick}")

        for tick, act, at in inputs:
            reach(tick)
            run.do(act, at)
        reach(ticks)
        return run

    @property
    def seconds(self) -> float:
        return self.tick / TICKS_A_SECOND

    @property
    def wave(self) -> int:
        """From 1."""
        return (self.tick - bool(self.offer)) // WAVE + 1

    @property
    def perk(self) -> Perk:
        return self.rota.at(max(0, self.tick - 1)).perk

    @property
    def multiplier(self) -> int:
        """Points for each unit of charge."""
        return self.streak.times * self.perk.points

    @property
    def points(self) -> int:
        return int(self.ledger.points)

    @property
    def drain(self) -> float:
        """A second, without the lantern."""
        return 0.0 if self.search.respite else self.rules.drain_at(self.tick) * self.perk.drain

    @property
    def light_cost(self) -> float:
        return LIGHT * (self.lantern is not None)

    @property
    def stored(self) -> float:
        """The charge in the battery and its backups."""
        return self.charge + self.backups * self.rules.cashed

    @property
    def over(self) -> bool:
        return self.charge <= 0

    @property
    def running(self) -> bool:
        return not (self.over or self.offer)

    @property
    def lost(self) -> bool:
        """Whether half of the agents, or more, have arrows that lead to no gem."""
        return self.routes.found <= AGENTS // 2

    @property
    def lit(self) -> list[int]:
        return [] if self.lantern is None else mazes.square(self.lantern, self.squad.lantern_reach)

    @property
    def exploring(self) -> set[int]:
        """The cells on which the player has made every move random."""
        return {*self.lit, *self.sparks}.difference(self.pads)

    @property
    def threats(self) -> list[Threat]:
        """Those still to come, and one that has cut the river."""
        return [t for t in self._director.threats if t.due > self.tick or t == self.cut]

    @property
    def trails(self) -> Trails:
        return Trails(self.maze, self.route, self.rules)

    def pay_of(self, route: Route) -> float:
        """A second, if the whole squad kept to it."""
        return mazes.pay_of(self.maze, route) * PACE

    def dangers(self, cells: Iterable[int]) -> list[int]:
        """Those from which a random move can be a fall, and first those on the river."""
        risky = [cell for cell in cells if cell in mazes.red_cells(self.maze)]
        return sorted(risky, key=lambda cell: cell not in self.route)

    def pads_for(self, lit: Iterable[int]) -> list[int]:
        return self.dangers(lit)[: self.rules.pads * self.kit[Upgrade.PAD]]

    def has(self, tool: Act) -> bool:
        return {
            Act.SPARK: self.kit[Upgrade.SPARK] > 0,
            Act.WIDE_LIGHT: self.kit[Upgrade.WIDE] > 0,
            Act.DIG: self.digs.begun,
        }.get(tool, True)

    def can(self, act: Act) -> bool:
        return self.has(act) and {
            Act.PICK: bool(self.offer),
            Act.WAVE: bool(self.offer),
            Act.SPARK: self.stock.in_hand > 0,
            Act.DIG: self.charge > DIG,
        }.get(act, True)

    def targets(self, act: Act) -> Collection[int]:
        if act == Act.DIG:
            return self.digs.allowed
        if act == Act.WAVE:
            return [*map(self.rules.later_waves.index, self.rota.choices(self.tick))]
        return range(len(self.offer) if act == Act.PICK else SIZE)

    def do(self, act: Act, at: int = 0) -> None:
        if not self.can(act) or at not in self.targets(act):
            raise InputError(f"on tick {self.tick}, {act} {at} is not possible")
        self.inputs.append(Input(self.tick, act, at))
        if act == Act.PICK:
            self._take(self.offer[at])
        elif act == Act.WAVE:
            self.rota.choose(self.tick, self.rules.later_waves[at])
        elif act == Act.SPARK:
            self.stock.lay(at)
        elif act == Act.DIG:
            self._dig(self.digs.site_at(at))
        else:
            self.lantern, self.lit_since = None if act == Act.DARK else at, self.tick
            self.squad.lantern_reach = 2 if act == Act.WIDE_LIGHT else 1
        self._place_pieces()

    def advance(self) -> News:
        """One tick, while it is `running`. Afterwards the squad's `traffic` is of that tick."""
        self.tick += 1
        news = News(
            self._director.announce(
                self.tick, None if self.lost or self.search.turning else self.route
            )
        )
        news.happened = [change for change in self.coming if change.due == self.tick]
        self.coming = [change for change in self.coming if change.due > self.tick] + news.warned
        self.streak.swings = news.swings
        self._judge_threats()
        if news.happened:
            self._change_maze(news.happened)
        if self.tick == self.rules.next_turn(self.tick):
            self._turn_round()
        self.stock.take_back()
        if self.sparks or news.happened:
            self._place_pieces()
        self._step()
        if self.tick % LOOK_EVERY == 0 or news.happened or self.lost:
            self._look(news)
        if self.search.note_tick():
            self._place_pieces()
        self.spares.note_tick()
        self.streak.note_tick(news.snaps)
        self._settle(news)
        if self.tick % WAVE == 0 and not self.over:
            self.offer = upgrades.offer(self.seed, self.wave, self.kit, self.rules.deck)
        if self.over:
            self.close_books()
        return news

    def close_books(self) -> None:
        """Enters the losses that only the end of a run can tell."""
        self._dig_audit.close_books()

    def lessons_in(self, lit: list[int]) -> list[Change]:
        """The doors and gems whose trails touch these cells, and are still to be learned."""
        new = [c for c in self.chances if c not in self.taken and c.role in WORTHWHILE]
        new += [threat.spare for threat in self.threats if self.spares.ready_for(threat) < LEARNED]
        return [c for c in new if c.due <= self.tick and not set(lit).isdisjoint(c.trail)]

    def _step(self) -> None:
        self.squad.traffic.fill(0)
        self.haste = self.search.haste
        rounds = min(self.haste, HASTE)
        for _ in range(rounds):
            self.squad.advance(steps=STEPS_A_TICK * self.haste // rounds)

    def _take(self, upgrade: Upgrade) -> None:
        self.kit[upgrade] += 1
        self.offer, self._learner = (), upgrades.learner_of(self.kit)
        self._director.deals_far_gems |= upgrade == Upgrade.WIDE
        self.charge += self.rules.recharge * (upgrade == Upgrade.RECHARGE)
        if upgrade == Upgrade.CRACKS:
            self.digs.mend()

    def _dig(self, site: Site) -> None:
        door = self._director.dig(site, self.digs.life)
        self.charge -= DIG
        self.digs.made[door.cell] += 1
        self.lantern, self.lit_since = door.cell, self.tick
        self._dig_audit.note_dig(door)
        self._pay_before[door] = self.pay_of(self.route)
        self._change_maze([door])

    def _place_pieces(self) -> None:
        self.sparks = self.stock.burning()
        self.pads = self.pads_for(self.lit)
        sparks, calm = (tuple(divmod(c, WIDTH) for c in kind) for kind in (self.sparks, self.pads))
        lantern = () if self.lantern is None else ((0, *divmod(self.lantern, WIDTH)),)
        learner = self.search.learner(self._learner)
        self.squad.retune(replace(learner, sparks=sparks, calm=calm, lantern=lantern))

    def _judge_threats(self) -> None:
        for threat in (threat for threat in self._director.threats if threat.due == self.tick):
            if threat in self.spares.secured:
                self.ledger.saves += 1
                self.last_save = threat
                self.streak.note_threat(threat, kept=True)
            elif self.spares.cuts_the_streak(threat):
                self.ledger.cuts += 1
                self.cut = self.last_cut = threat
                self.streak.note_threat(threat, kept=False)
                self._audit.note_cut(threat)

    def _change_maze(self, changes: list[Change]) -> None:
        for ended in [chance for chance in self.chances if chance.until == self.tick]:
            if ended.role in WORTHWHILE and ended not in self.taken:
                self.ledger.passed += 1
                self._audit.note_passed(ended)
            self.chances.remove(ended)
            self.taken.discard(ended)
            self._pay_before.pop(ended, None)
        self.spares.note_new_maze()
        self.chances += [change for change in changes if change.role and change.until]
        self.maze = mazes.changed(self.maze, {change.cell: change.letter for change in changes})
        self.squad.move_to(mazes.world_of(self.maze))
        self._earnings = Earnings(self.squad.world)

    def _turn_round(self) -> None:
        self.cut = self.lantern = None
        self.search.note_turn()
        self.route = mazes.trunk_of(self._director.frame)
        self.routes = routes_of(self.maze, self.squad.policies)
        self._place_pieces()

    def _look(self, news: News) -> None:
        self.routes = routes_of(self.maze, self.squad.policies)
        if not self.lost:
            self.route = self.routes.usual or self.route
            self.cut = None if self.routes.found >= LEARNED else self.cut
        for chance in self.chances:
            if chance.cell not in self.route:
                self._pay_before[chance] = self.pay_of(self.route)
            elif chance not in self.taken and self.routes.through(chance.cell) >= LEARNED:
                self.taken.add(chance)
                self.ledger.taken += chance.role in WORTHWHILE
                before = self._pay_before.get(chance, 0.0)
                news.snaps.append(Snap(chance, self.route, before, self.pay_of(self.route)))

    def _settle(self, news: News) -> None:
        ledger = self.ledger
        paid, gems, fallen = self._earnings.of(self.squad.traffic, self.haste)
        self.income = (paid - fallen * FALL) / AGENTS * TICKS_A_SECOND
        gain = (self.income - self.drain - self.light_cost) / TICKS_A_SECOND
        self.charge = max(0.0, self.charge + gain)
        if self.backups and self.charge < TOP_UP_BELOW:
            self.charge, self.backups = self.charge + self.rules.cashed, self.backups - 1
            news.topped_up = True
        earned = gems / AGENTS
        ledger.points += earned * self.multiplier
        if self.charge >= BATTERY:
            self.charge -= self.rules.cashed
            news.cashed = round(self.rules.cashed * self.multiplier)
            ledger.points += news.cashed
            self.backups += self.rules.backs_up
            ledger.jackpots += 1
        self._audit.note_tick(earned, fallen * FALL / AGENTS)
        ledger.last_ticks.append((self.income, self.drain, self.light_cost))
        news.takings = self._dig_audit.note_tick(earned)
        if self.tick % TICKS_A_SECOND == 0 or self.over:
            ledger.charges.append(self.stored / BATTERY)
