"""Deals the changes. Each is placed by the squad's river, and sized to be worth about the same."""

from collections.abc import Callable, Iterable
from random import Random
from typing import TypeVar

from qgame.endless import maze as mazes
from qgame.endless import sites
from qgame.endless.changes import NOTICE, TICKS_A_SECOND, WARNING, WAVE, Change, Role, Threat
from qgame.endless.maze import FLOOR, GEM_GROUND, GEMS, HOME_GEM, START, TRAP, WALL, Route
from qgame.endless.rota import Rota
from qgame.endless.rules import Rules
from qgame.endless.sites import Site
from qgame.endless.upgrades import GAMMA
from qgame.endless.waves import BAIT, DOOR, DUD, FAR_GEM, GATE, GEM, OPENINGS, Deal, Wave

T = TypeVar("T")

FIRST_BEAT, BEAT = 5, 4 * TICKS_A_SECOND
FEWEST_STEPS, NEAREST_BAIT = 26, 18  # To a gem.
REST = 6 * TICKS_A_SECOND  # Before a cell that has changed may change again.
DOOR_GAIN = 0.25  # The share by which a shortcut should raise the pay.
DOOR_WORTH = 4 * TICKS_A_SECOND  # Its gain times its life, so a better door shuts sooner.
DOOR_LIFE = (9 * TICKS_A_SECOND, 20 * TICKS_A_SECOND)
GEM_LIFE, DECOY_LIFE = 14 * TICKS_A_SECOND, 9 * TICKS_A_SECOND
TRAP_LIFE = 11 * TICKS_A_SECOND
SHORTEST_LIFE = 4 * TICKS_A_SECOND  # Of what a turn cuts short.
FAR_BONUS = 1.2  # For a gem that is too deep for the small light.
LEAST_GAIN = 1.12
BAIT_PAY = 0.75  # Of the river's.
LEAST_CLEARANCE = 0.7  # Of the rules' own. A nearer gem could be a few steps away, by one dig.
WORST_FIT = 0.4
WANDERING = 8  # Steps back from a cut, over which a lost squad mills about.


class Director:
    """Under the doors, gems and traps that come and go lies a frame that joins every room.

    A gate shuts a passage of the frame only after a way round has opened, so there is always a way.
    """

    def __init__(self, seed: int, rules: Rules, rota: Rota) -> None:
        self._luck, self._rules, self._rota = Random(f"maze {seed}"), rules, rota
        self.frame = mazes.first_maze(self._luck, rules.winding)
        self.threats: list[Threat] = []  # The latest few.
        self.deals_far_gems = False
        self._opening = self._luck.choice(OPENINGS)
        self._owed: list[Deal] = []
        self._live: list[Change] = []  # What has been announced, and is not over.
        self._free_from: dict[int, int] = {}  # By cell, as is the next.
        self._gated_on: dict[int, int] = {}
        self._tick, self._river = 0, mazes.trunk_of(self.frame)

    def announce(self, tick: int, river: Route | None) -> list[Change]:
        """The changes to warn of now. Call it once for every tick, with no river if they are lost.

        A tick deals one thing at most, which keeps its frame short.
        """
        self._tick = tick
        beat, since = divmod(tick % WAVE, BEAT)
        if since == FIRST_BEAT:
            beats = self._opening * (tick < WAVE) + self._wave.beats
            self._owed = [*self._owed[-2:], *beats[beat]]
        over = [change for change in self._live if change.until == self._due]
        news = [Change(change.cell, WALL, self._due) for change in over]
        if self._due == self._turn:
            news += [Change(*letter, self._due) for letter in mazes.turning(self.frame).items()]
        elif tick == self._turn:
            self.frame = mazes.changed(self.frame, mazes.turning(self.frame))
            self._river, self._owed, river = mazes.trunk_of(self.frame), [], None
        self._live = [c for c in self._live if max(c.until, c.due + NOTICE) > tick]
        if river and river[-1] not in self._baits:  # Bait soon goes, and they will come back.
            self._river = river
        if river and (self._owed or tick % 5 == 0) and self._is_whole(self._river):
            dealt = self._heir() or (
                self._deal(self._owed.pop(0)) if self._owed else self._relief()
            )
            self._add(dealt)
            news += dealt
        return news

    def is_idle(self, cell: int) -> bool:
        """Whether nothing is on it, or on its way to it."""
        return self._free_from.get(cell, 0) - REST <= self._tick

    def dig(self, site: Site, life: int) -> Change:
        door = Change(site.cell, FLOOR, self._tick, self._tick + life, Role.DUG, site.trail)
        self._add([door])
        return door

    def _add(self, changes: list[Change]) -> None:
        self._live += changes
        self._free_from |= {c.cell: max(c.due, c.until) + REST for c in changes}

    @property
    def _wave(self) -> Wave:
        return self._rota.at(self._tick)

    @property
    def _due(self) -> int:
        return self._tick + WARNING

    @property
    def _turn(self) -> int:
        """Nothing that is dealt outlasts it."""
        return self._rules.next_turn(self._tick)

    @property
    def _maze(self) -> str:
        """With all that is there, or has been announced."""
        passing = {c.cell: c.letter for c in self._live if c.until > self._tick}
        return mazes.changed(self.frame, passing)

    @property
    def _worth(self) -> int:
        return GEMS.get(self._maze[self._river[-1]], 0)

    @property
    def _pay(self) -> float:
        return mazes.pay_of(self._maze, self._river)

    @property
    def _baits(self) -> set[int]:
        return {change.cell for change in self._live if change.role == Role.BAIT}

    def _is_whole(self, river: Route) -> bool:
        """Or will be, by way of a gate's spare."""
        gates = {threat.cell for threat in self.threats if threat.due > self._tick}
        maze = self._maze
        return all(maze[cell] != WALL or cell in gates for cell in river)

    def _deal(self, deal: Deal) -> list[Change]:
        """What has no site gives way to the next best thing."""
        instead = (self._shortcut,) * self._wave.spare_doors
        ways: dict[Deal, tuple[Callable[[], list[Change]], ...]] = {
            DOOR: (self._shortcut, self._rich_gem),
            GEM: (self._rich_gem, *instead),
            FAR_GEM: (self._far_gem,) * self.deals_far_gems,
            GATE: (self._gate, *instead),
            BAIT: (self._bait,),
            DUD: (self._dud,),
        }
        return next((news for way in ways[deal] if (news := way())), [])

    def _shortcut(self) -> list[Change]:
        def gain(site: Site) -> float:
            return (len(self._river) - 1) / site.steps - 1

        doors = [s for s in sites.doors(self._maze, self._river) if 1 + gain(s) >= LEAST_GAIN]
        doors.sort(key=lambda site: abs(gain(site) - DOOR_GAIN) + 0.1 * self._luck.random())
        for site in doors:
            life = min(max(DOOR_LIFE[0], round(DOOR_WORTH / gain(site))), DOOR_LIFE[1])
            if news := self._first_fit([(site, FLOOR)], Role.SHORTCUT, life):
                return news
        return []

    def _dud(self) -> list[Change]:
        doors = self._shuffled(sites.dead_ends(self._maze, self._river))
        return self._first_fit([(site, FLOOR) for site in doors], Role.DUD, DECOY_LIFE)

    def _relief(self) -> list[Change]:
        """A rich gem out of turn, so that a poor river never has nothing to hope for."""
        gem = self._river[-1]
        soon = range(self._tick, self._due + WARNING)
        fades = any(c.cell == gem and c.until in soon for c in self._live)
        alone = fades and not any(t.cell == gem and t.due in soon for t in self.threats)
        worth = 0 if alone else self._worth
        poor = worth < self._rules.poor_share * self._wave.rich_pay * GEM_GROUND
        hopeful = any(
            c.role == Role.RICH and c.cell != gem and c.until not in soon and c.until > self._tick
            for c in self._live
        )
        if hopeful or not poor or self._tick < WAVE:
            return []
        return self._rich_gem(worth, slack=self._shortfalls()[gem])

    def _far_gem(self) -> list[Change]:
        return self._rich_gem(bonus=FAR_BONUS, depths=range(3, 6))

    def _rich_gem(
        self,
        to_beat: int | None = None,
        slack: int = 0,
        bonus: float = 1.0,
        depths: range = range(1, 4),
    ) -> list[Change]:
        """One that the squad would prefer to a gem of `to_beat`, or else to its own.

        It lies too near the start by `slack` steps at most.
        """
        to_beat = self._worth if to_beat is None else to_beat
        pay, short = bonus * self._wave.rich_pay, self._shortfalls()
        far, least = self._far_from_start(), LEAST_GAIN * (to_beat / (len(self._river) - 1))

        def misfit(option: tuple[Site, str]) -> float:
            steps = far[option[0].cell] + short[option[0].cell]
            return round(abs(GEMS[option[1]] / steps / pay - 1) + max(0, 1 - steps / GEM_GROUND), 1)

        options = [
            (site, letter)
            for site, letter in self._tempting_gems(depths, to_beat)
            if GEMS[letter] / site.steps >= least and misfit((site, letter)) <= WORST_FIT
            if short[site.cell] <= slack
        ]
        options.sort(key=lambda option: (short[option[0].cell], misfit(option)))
        return self._first_fit(options, Role.RICH, GEM_LIFE)

    def _bait(self) -> list[Change]:
        """Away from where the squad will be lit or lost, so that it is seldom found by accident."""
        river, most, busy = self._river, BAIT_PAY * self._pay, set[int]()
        for change in self._live:
            if change.cell in river and max(change.until, change.due) > self._due:
                at = river.index(change.cell)
                busy.update(river[max(0, at - WANDERING) : at + 2])
            elif change.trail and change.cell not in river:
                busy.update(mazes.square(change.trail[0], 2))
        poor = [
            (site, letter)
            for site, letter in self._tempting_gems(range(1, 3), self._worth)
            if GEMS[letter] / site.steps <= most and busy.isdisjoint(mazes.beside(site.cell))
        ]
        poor.sort(key=lambda option: -GEMS[option[1]])  # The richest is the best disguised.
        return self._first_fit(poor, Role.BAIT, DECOY_LIFE)

    def _heir(self) -> list[Change]:
        """A poorer gem, near the river's own as that is about to fade."""
        river, soon = self._river, range(self._tick + NOTICE - 20, self._tick + NOTICE + 1)
        gem = next((c for c in self._live if c.cell == river[-1] and c.until in soon), None)
        if not gem or gem.until + SHORTEST_LIFE > self._turn:
            return []
        poorer = [letter for letter in GEMS if GEMS[HOME_GEM] < GEMS[letter] < GEMS[gem.letter]]
        if not poorer or any((t.cell, t.due) == (gem.cell, gem.until) for t in self.threats):
            return []
        near = [s for s in sites.gems(self._maze, river, 3) if s.steps >= len(river) - 3]
        near, short = self._shuffled(near), self._shortfalls()
        near.sort(key=lambda site: (short[site.cell], abs(site.steps - len(river)) // 2))
        life = gem.until - self._due + self._rules.spare_life
        news = self._first_fit([(site, poorer[-1]) for site in near], Role.SPARE, life)
        if news:
            self._threaten(Threat(gem.cell, gem.until, news[0]))
        return news

    def _gate(self) -> list[Change]:
        """Across the river, with a way round that is no shorter."""
        maze, shuts = self._maze, self._tick + NOTICE
        if shuts >= self._turn:
            return []
        if self._tick < WAVE and any(threat.due > self._tick for threat in self.threats):
            return []  # One at a time, at first.
        taught = {cell for change in self._live for cell in change.trail}
        options = self._shuffled(sites.bypasses(self._river))
        fresh = self._tick - self._rules.gate_rest
        options.sort(key=lambda s: (self._gated_on.get(s.cell, fresh) > fresh, len(s.trail)))
        for gate, trail, _ in options:
            doors = [cell for cell in trail if self.frame[cell] == WALL]
            letters = dict.fromkeys(doors, FLOOR) | {gate: WALL}
            if not (doors and self._is_clear(maze, letters, trail)) or taught & {gate, *trail}:
                continue
            frame = mazes.changed(self.frame, letters)
            opened = mazes.changed(maze, dict.fromkeys(doors, FLOOR))
            if len(mazes.trunk_of(frame)) - 1 in mazes.DRIFTED_TRUNK and self._is_far(opened):
                self.frame = frame
                self._gated_on |= dict.fromkeys(doors, self._tick)
                spare = Change(doors[0], FLOOR, self._due, 0, Role.SPARE, trail)
                self._threaten(Threat(gate, shuts, spare))
                others = [Change(cell, FLOOR, self._due) for cell in doors[1:]]
                return [spare, *others, Change(gate, WALL, shuts)]
        return []

    def _threaten(self, threat: Threat) -> None:
        self.threats = [*self.threats[-3:], threat]

    def _tempting_gems(self, depths: range, to_beat: int) -> list[tuple[Site, str]]:
        """Those that the squad would prefer to such a gem at the river's end, if it knew them."""
        maze, river = self._maze, self._river
        worth = 1.1 * to_beat * GAMMA ** (len(river) - 1)
        return self._shuffled(
            (site, letter)
            for site in sites.gems(maze, river, depths[-1])
            for letter in GEMS
            if len(site.trail) - 1 in depths and site.steps >= NEAREST_BAIT and letter != HOME_GEM
            if GEMS[letter] * GAMMA**site.steps > worth
        )

    def _far_from_start(self) -> list[int]:
        """For each wall, the steps to a gem in it with every door shut."""
        steps = mazes.distances(self.frame, self._river[:1])
        return [
            1 + min(steps.get(other, mazes.SIZE) for other in mazes.beside(cell))
            for cell in range(mazes.SIZE)
        ]

    def _first_fit(self, options: list[tuple[Site, str]], role: Role, life: int) -> list[Change]:
        maze, least_apart = self._maze, LEAST_CLEARANCE * self._rules.winding.clearance
        until = min(self._due + life, self._turn)
        if until < self._due + SHORTEST_LIFE:
            return []
        for (cell, trail, _), letter in options:
            if letter in GEMS and mazes.apart(self._river[0], cell) < least_apart:
                continue
            if self._is_clear(maze, [cell], trail) and (
                role == Role.BAIT or self._is_far(mazes.changed(maze, {cell: letter}))
            ):
                chance = Change(cell, letter, self._due, until, role, trail)
                return [chance, *self._trap_near(chance)]
        return []

    def _shortfalls(self) -> list[int]:
        """For each wall, the steps by which a gem in it would be too near the start."""
        start, rules = self._river[0], self._rules
        return [
            max(0, rules.nearest_gem - steps, rules.winding.clearance - mazes.apart(start, cell))
            for cell, steps in enumerate(self._far_from_start())
        ]

    def _is_clear(self, maze: str, cells: Iterable[int], trail: Route) -> bool:
        """Whether the cells may change, and the trail can be walked at random without a fall."""
        rested = all(self._free_from.get(cell, 0) <= self._due for cell in cells)
        return rested and all(maze[o] != TRAP for cell in trail[:-1] for o in mazes.beside(cell))

    def _is_far(self, maze: str) -> bool:
        """Whether no trip that is worth making is too short, but by the player's own doors."""
        dug = (c for c in self._live if c.role == Role.DUG and c.until > self._tick)
        maze = mazes.changed(maze, {door.cell: WALL for door in dug})
        steps, baits = mazes.distances(maze, [maze.index(START)]), self._baits
        return all(steps[c] >= FEWEST_STEPS for c in steps if maze[c] in GEMS and c not in baits)

    def _trap_near(self, chance: Change) -> list[Change]:
        luck, maze, river = self._luck, self._maze, self._river
        if self._tick < 2 * BEAT or luck.random() >= self._wave.trap_odds:
            return []
        tight = luck.random() < self._wave.tight_odds and chance.role != Role.SPARE
        trails = {cell for change in (chance, *self._live) for cell in change.trail[:-1]}
        walls = [
            wall
            for wall in sites.traps(maze, river, chance.trail[len(chance.trail) // 2 - tight])
            if wall != chance.cell and self._is_clear(maze, [wall], ())
            if not trails.intersection(mazes.beside(wall))
            if tight or sites.can_be_lit_safely(chance.trail, wall, river)
        ]
        walls = self._shuffled(walls)
        walls.sort(key=lambda wall: sites.can_be_lit_safely(chance.trail, wall, river))
        until = min(chance.due + TRAP_LIFE, self._turn)
        return [Change(wall, TRAP, chance.due, until) for wall in walls[:1]]

    def _shuffled(self, things: Iterable[T]) -> list[T]:
        listed = list(things)
        return self._luck.sample(listed, len(listed))
