"""A try taken apart: each thing that the player did, and the try that is left without it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice, takewhile
from typing import Any

from qgame.learning.exploration import lantern_at, lantern_places
from qgame.learning.scenario import Scenario
from qgame.learning.settings import Lantern, Settings
from qgame.levels.fairness import starting
from qgame.levels.stays import Stay, stays_of
from qgame.solving.routes import Route
from qgame.world.tiles import OFFSETS, Kind
from qgame.world.world import Place

LONGER = 3  # Sparks.
MOST_OF_A_KIND = 7  # Any more are taken as one.


@dataclass(frozen=True)
class Part:
    """With no places, it is all that the player did with the knob."""

    knob: str
    places: tuple[Place, ...] = ()
    stays: tuple[Stay, ...] = ()  # Of the lantern.
    retimed: range | None = None  # The episodes in which that light burns instead.
    kept: tuple[Place, ...] = ()  # Of the same group of pieces, and not left out.
    added: tuple[Place, ...] = ()  # To its places, which then all stay.

    def is_missing_from(self, other: Settings) -> bool:
        return (
            bool(self.places)
            and not set(self.places) & set(other.places[self.knob])
            and not self.stays
        )

    @property
    def covered(self) -> set[Place]:
        return set(self.added or self.places).union(*(stay.lit for stay in self.stays))

    @property
    def whole(self) -> "Part":
        """The part that this is a variation of, or else itself."""
        return Part(self.knob, self.kept + self.places, self.stays)

    @property
    def is_sooner(self) -> bool:
        return bool(self.retimed and self.retimed.start < self.stays[0].first)

    @property
    def only_cut(self) -> "Part | None":
        """At its own time, if retiming has taken over half of it: that alone may be the harm."""
        first, until = self.stays[0].first, self.stays[0].until
        if not self.retimed or 2 * len(self.retimed) >= until - first:
            return None
        return replace(self, retimed=range(first, first + len(self.retimed)))

    def thinned(self) -> "Part":
        """All of its places but the first."""
        return replace(self, places=self.places[1:], kept=self.places[:1])


def parts_of(level: Scenario, tried: Settings) -> list[Part]:
    """Sparks that touch are one part, and so are the lantern's stays in a row at one place."""
    untouched, parts = starting(level), []
    for knob in level.rules.knobs:
        now, given = getattr(tried, knob), getattr(untouched, knob)
        found = []
        if knob == "lantern":
            stays = groupby(stays_of(now, level.rules.episodes), lambda stay: stay.place)
            found = [Part(knob, (place,), tuple(same)) for place, same in stays]
        elif knob in level.rules.pieces:
            placed = [place for place in now if place not in given]
            groups = zip(placed) if knob == "calm" else _touching(placed)
            found = [Part(knob, group) for group in groups]
        elif knob == "schedule" and not given:  # A throttle that is left alone records ε = 0.
            now = tuple(change for change in now if change[1])
        if now != given:
            parts += [joined(found)] if len(found) > MOST_OF_A_KIND else found or [Part(knob)]
    return parts


def retimings(level: Scenario, tried: Settings, part: Part) -> Iterator[Part]:
    """One stay of the lantern at an earlier stage, and for longer.

    The first comes after its own doors open, and before the last that had moved, and may be cut
    to fit. The second is twice as long or, where the player could have chosen
    sparks, never goes out. Neither takes the lantern from another stay.
    """
    if len(part.stays) != 1:
        return
    world, episodes, (_, _, first, until) = level.world, level.rules.episodes, part.stays[0]
    length = until - first
    dark = lantern_places(without(level, tried, part).lantern, 0, episodes)[:, 0] < 0
    doors = [world.tile(world.cell(place)).opens_at for place in filter(world.holds, part.covered)]
    opens = max([min(world.door_changes, default=first), *(at for at in doors if at <= first)])
    latest = max((at for at in world.door_changes if at <= first), default=0)
    fitted = min(length, max(0, latest - opens)) or length
    middle = (opens + latest - fitted) / 2
    starts = sorted(range(opens, latest - fitted + 1), key=lambda at: abs(at - middle))
    sooner = (range(at, at + fitted) for at in starts)
    longer = range(first, episodes if "sparks" in level.rules.knobs else until + length)
    for spans in (sooner, [longer]):
        free = (span for span in spans if span.stop <= episodes and dark[span].all())
        yield from (replace(part, retimed=span) for span in islice(free, 1))


def lengthened(level: Scenario, tried: Settings, part: Part, route: Route) -> Part | None:
    """A trail of sparks, carried on along the route for a few cells, whatever the stock."""
    places, world = [*map(level.world.place, route.cells)], level.world
    if part.knob != "sparks" or set(part.places).isdisjoint(places):
        return None

    def is_bare(place: Place) -> bool:
        return world.tile(world.cell(place)).kind == Kind.FLOOR and place not in tried.calm

    beyond = places[1 + max(n for n, place in enumerate(places) if place in part.places) :]
    floor = dict.fromkeys(takewhile(is_bare, beyond))  # A route may wait, or come back.
    added = tuple(islice(floor, LONGER))
    return replace(part, added=added) if added and set(added).isdisjoint(tried.sparks) else None


def joined(parts: Sequence[Part]) -> Part:
    """They are of one knob."""
    places = tuple(place for part in parts for place in part.places)
    return Part(parts[0].knob, places, tuple(stay for part in parts for stay in part.stays))


def without(level: Scenario, tried: Settings, part: Part) -> Settings:
    left: Any = getattr(starting(level), part.knob)
    if part.stays:
        left = tried.lantern
        for stay in part.stays:
            left = _held(left, range(stay.first, stay.until), ())
        if part.retimed:
            left = _held(left, part.retimed, part.places[0])
    elif part.added:
        left = (*getattr(tried, part.knob), *part.added)
    elif part.places:
        left = tuple(place for place in getattr(tried, part.knob) if place not in part.places)
    return replace(tried, **{part.knob: left})


def _touching(places: Sequence[Place]) -> Iterator[tuple[Place, ...]]:
    left = set(places)
    while left:
        group = [min(left)]
        left -= set(group)
        for row, column in group:
            near = sorted(left & {(row + down, column + across) for down, across in OFFSETS})
            left -= set(near)
            group.extend(near)
        yield tuple(group)


def _held(lantern: Lantern, span: range, place: tuple[int, ...]) -> Lantern:
    """With no place, it is out for those episodes."""
    moves = [move for move in lantern if not span.start <= move[0] <= span.stop]
    after = span.stop, *(lantern_at(lantern, span.stop) or ())
    return tuple(sorted([*moves, (span.start, *place), after]))
