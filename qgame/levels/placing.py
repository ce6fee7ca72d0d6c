"""The player's side of a level: its knobs as they are set, and its pieces on the board."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from typing import Any

from qgame.base.limits import InputError
from qgame.learning.scenario import Scenario
from qgame.world.editing import History
from qgame.world.world import Place

PLACEABLE = ("sparks", "calm")
LIVE = ("schedule", "lantern")


class Placed(Enum):
    PUT = auto()
    TAKEN = auto()
    UNCHANGED = auto()
    NO_GROUND = auto()
    FIXED = auto()  # The level's own piece is there.
    NONE_LEFT = auto()


class Plan:
    def __init__(self, level: Scenario, last_try: Mapping[str, Any]) -> None:
        self._level, knobs = level, level.rules.knobs
        self.tools = tuple(piece for piece in PLACEABLE if piece in knobs)
        self.settings = level.settings
        self._taking = False
        kept = {key: last_try[key] for key in knobs if key in last_try and key not in LIVE}
        with suppress(InputError):  # The level may have been redrawn since.
            self.settings = replace(level, settings=replace(level.settings, **kept)).settings
        if any((self.left(piece) or 0) < 0 for piece in self.tools):
            self.settings = level.settings
        self._history = History({piece: getattr(self.settings, piece) for piece in self.tools})

    @property
    def can_undo(self) -> bool:
        return self._history.can_undo

    @property
    def has_pieces(self) -> bool:
        return any(self.settings.places[piece] for piece in self.tools)

    def left(self, piece: str) -> int | None:
        """None if there is no limit."""
        stock = dict(self._level.rules.stock).get(piece)
        return None if stock is None else stock - len(self.settings.places[piece])

    def turn(self, key: str, value: Any) -> None:
        self.settings = replace(self.settings, **{key: value})

    def touch(self, piece: str, place: Place, dragged: bool = False) -> Placed:
        """A click puts a piece, or takes it back. A drag goes on doing what its click did."""
        world, places = self._level.world, self.settings.places
        if not dragged:
            self._taking = place in places[piece]
            self._history.push(self._history.current)
        if self._taking:
            return self.take(place, dragged)
        if place in places[piece]:
            return Placed.UNCHANGED
        if not world.tile(world.cell(place)).traits.is_ground:
            return Placed.NO_GROUND
        if piece == "sparks" and "calm" not in self.tools and place in places["calm"]:
            return Placed.FIXED
        if self.left(piece) == 0:
            return Placed.NONE_LEFT
        others = self._without(place)
        self._change(others | {piece: (*others[piece], place)}, merge=True)
        return Placed.PUT

    def take(self, place: Place, dragged: bool = False) -> Placed:
        if not any(place in self.settings.places[piece] for piece in self.tools):
            return Placed.UNCHANGED
        self._change(self._without(place), dragged)
        return Placed.TAKEN

    def clear(self) -> None:
        if self.has_pieces:
            self._change(dict.fromkeys(self.tools, ()), False)

    def undo(self) -> None:
        self._lay(self._history.undo())

    def redo(self) -> None:
        self._lay(self._history.redo())

    def _without(self, place: Place) -> dict[str, Any]:
        places = self.settings.places
        return {piece: tuple(p for p in places[piece] if p != place) for piece in self.tools}

    def _change(self, pieces: dict[str, Any], merge: bool) -> None:
        self._history.push(pieces, merge)
        self._lay(pieces)

    def _lay(self, pieces: dict[str, Any]) -> None:
        self.settings = replace(self.settings, **pieces)
