"""What happens to the maze, and when. It follows from the seed alone, whatever the player does."""

from dataclasses import dataclass
from enum import Enum, auto
from random import Random

from qgame.endless import maze as mazes
from qgame.endless.maze import FLOOR, GEMS, SLOTS, START, TRAP, WALL

TICKS_A_SECOND = 10
WAVE = 40 * TICKS_A_SECOND
WARNING = 3 * TICKS_A_SECOND
FIRST_CHANCE = 1 * TICKS_A_SECOND
BETWEEN_CHANCES = (60, 50, 45, 40)  # Ticks, by wave. The last holds from then on, as below.
TRAP_ODDS = (0.0, 0.5, 0.7, 0.9)  # Of a trap near each new door or gem.
LIFE = range(24 * TICKS_A_SECOND, 38 * TICKS_A_SECOND)  # Of a door or a gem.
DETOUR_EVERY, DETOUR_AT = 2 * WAVE, WAVE + 125
RESPITE = 5 * TICKS_A_SECOND  # Between two losses, as far as lives allow: each has to be unlearned.
FEWEST_STEPS = 24  # To any gem.
LEAST_SAVING = 8


class Offer(Enum):
    SHORTCUT = auto()
    DUD = auto()
    GEM = auto()


OPENING = (Offer.SHORTCUT, Offer.GEM, Offer.SHORTCUT, Offer.DUD, Offer.SHORTCUT, Offer.GEM)
DECK = (*[Offer.SHORTCUT] * 3, *[Offer.DUD] * 3, *[Offer.GEM] * 2)


@dataclass(frozen=True)
class Change:
    """On tick `due`, `cell` becomes `letter`. A door, a gem or a trap lasts `until` a later one."""

    cell: int
    letter: str
    due: int
    until: int = 0

    @property
    def is_chance(self) -> bool:
        """Whether it is a door or a gem. A detour is neither: it stays, and they must find it."""
        return bool(self.until) and self.letter != TRAP


def by_wave(figures: tuple[float, ...], tick: int) -> float:
    return figures[min(tick // WAVE, len(figures) - 1)]


class Director:
    """Under the doors, gems and traps that come and go lies a frame that joins every room.

    A gate shuts a passage of the frame only when a door takes its place, so there is always a way.
    """

    def __init__(self, seed: int) -> None:
        self._luck = Random(f"maze {seed}")
        self.frame = mazes.first_maze(self._luck)
        self._passing: list[Change] = []
        self._losses: list[int] = []  # When each shortcut and gem will go.
        self._deck = list(OPENING[::-1])
        self._next_chance = FIRST_CHANCE

    def announce(self, tick: int) -> list[Change]:
        """The changes to warn of now. Call it once for every tick."""
        due, news = tick + WARNING, []
        if tick == self._next_chance:
            self._next_chance += int(by_wave(BETWEEN_CHANCES, tick))
            news = self._offer(due)
        if tick % DETOUR_EVERY == DETOUR_AT:
            news += self._detour(due)
        for over in [change for change in self._passing if change.until == due]:
            self._passing.remove(over)
            cell = self._gate_for(over.cell) if over.letter == FLOOR else over.cell
            news.append(Change(cell, WALL, due))
        return news

    @property
    def _maze(self) -> str:
        """As it will be, once all that has been announced has happened."""
        return mazes.changed(self.frame, {c.cell: c.letter for c in self._passing})

    def _offer(self, due: int) -> list[Change]:
        self._deck = self._deck or self._luck.sample(DECK, len(DECK))
        maze, trunk, wanted = self._maze, mazes.trunk_of(self.frame), self._deck.pop()
        for offer in (wanted, Offer.GEM, Offer.DUD):
            options = self._options(offer, maze, trunk, first=due == FIRST_CHANCE + WARNING)
            for cell, letter in options:
                if _keeps_its_distance(mazes.changed(maze, {cell: letter})):
                    chance = Change(cell, letter, due, self._end_of(offer, due))
                    news = [chance, *self._trap_near(chance, maze, trunk)]
                    self._passing += news
                    return news
        return []

    def _end_of(self, offer: Offer, due: int) -> int:
        ends = [due + life for life in self._luck.sample(LIFE, len(LIFE))]
        if offer == Offer.DUD:
            return ends[0]
        gate = due + (DETOUR_AT + WARNING - due) % DETOUR_EVERY
        losses = [tick for tick in self._losses if tick > due]
        end = max(ends, key=lambda end: min(RESPITE, *(abs(end - t) for t in (gate, *losses))))
        self._losses = [*losses, end]
        return end

    def _options(
        self, offer: Offer, maze: str, trunk: list[int], first: bool
    ) -> list[tuple[int, str]]:
        luck, saved = self._luck, mazes.savings(maze, trunk)
        if offer == Offer.SHORTCUT:
            doors = [slot for slot, steps in saved.items() if steps >= LEAST_SAVING]
            doors.sort(key=lambda slot: -saved[slot] * (1 if first else luck.random()))
            return [(slot, FLOOR) for slot in doors]
        if offer == Offer.DUD:
            near = sorted({cell for room in trunk for cell in mazes.beside(room) if cell in SLOTS})
            options = [(s, FLOOR) for s in near if maze[s] == WALL and saved.get(s, 0) <= 2]
        else:
            late = trunk[len(trunk) * 3 // 5 : -1]
            rooms = [r for r, deep in mazes.distances(self.frame, late).items() if deep <= 2]
            walls = {cell for room in rooms if room in mazes.ROOMS for cell in mazes.beside(room)}
            letter = luck.choice(list(GEMS)[1:])
            options = [(cell, letter) for cell in sorted(walls) if maze[cell] == WALL]
        return luck.sample(options, len(options))

    def _trap_near(self, chance: Change, maze: str, trunk: list[int]) -> list[Change]:
        walls = [
            cell
            for cell in mazes.square(chance.cell, 2)
            if maze[cell] == WALL and cell != chance.cell
            if any(other in trunk[1:-1] for other in mazes.beside(cell))
        ]
        if not walls or self._luck.random() >= by_wave(TRAP_ODDS, chance.due):
            return []
        return [Change(self._luck.choice(walls), TRAP, chance.due, chance.until)]

    def _gate_for(self, door: int) -> int:
        """What shuts when a door's time is up: a byway if one can, so that the maze drifts."""
        trunk = mazes.trunk_of(self.frame)
        byways = [cell for cell in self._loop(door) if cell not in trunk]
        for gate in self._luck.sample(byways, len(byways)):
            if self._swap(door, gate):
                return gate
        return door

    def _detour(self, due: int) -> list[Change]:
        """A gate across the trunk, and a door that leads round it through one room off it."""
        maze, trunk = self._maze, mazes.trunk_of(self.frame)
        doors = [
            s for s, (a, b) in SLOTS.items() if maze[s] == WALL and (a in trunk) != (b in trunk)
        ]
        for door in self._luck.sample(doors, len(doors)):
            loop = self._loop(door)
            gates = [cell for cell in loop if cell in trunk]
            if len(loop) - len(gates) == 1 and gates and self._swap(door, gates[0]):
                return [
                    Change(door, FLOOR, due),
                    Change(gates[0], WALL, due),
                ]
        return []

    def _loop(self, door: int) -> list[int]:
        """The passages of the frame that a door could replace."""
        return [cell for cell in mazes.way(self.frame, *SLOTS[door]) if cell in SLOTS]

    def _swap(self, door: int, gate: int) -> bool:
        """Changes the frame, unless that would spoil it."""
        letters = {door: FLOOR, gate: WALL}
        frame, maze = (mazes.changed(before, letters) for before in (self.frame, self._maze))
        fine = mazes.is_winding(frame) and _keeps_its_distance(maze)
        self.frame = frame if fine else self.frame
        return fine


def _keeps_its_distance(maze: str) -> bool:
    steps = mazes.distances(maze, [maze.index(START)])
    return all(far >= FEWEST_STEPS for cell, far in steps.items() if maze[cell] in GEMS)
