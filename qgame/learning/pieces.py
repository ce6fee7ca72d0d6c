"""Putting sparks, pads and the lantern on a scenario's map, with no stock to count."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from qgame.learning.scenario import Scenario
from qgame.learning.settings import PIECES
from qgame.world.world import Place, World


def pieces_of(scenario: Scenario) -> dict[str, Any]:
    return {piece: getattr(scenario.settings, piece) for piece in PIECES}


def with_pieces(scenario: Scenario, piece: str, places: Iterable[Place]) -> Scenario:
    """With "sparks" or "calm" wherever an agent can stand, in place of the other."""
    world = scenario.world
    ground = [place for place in places if world.tile(world.cell(place)).traits.is_ground]
    cleared = without_pieces(scenario, "calm" if piece == "sparks" else "sparks", ground)
    return cleared.changed({piece: (*scenario.settings.places[piece], *ground)})


def without_pieces(scenario: Scenario, piece: str, places: Iterable[Place]) -> Scenario:
    gone = set(places)
    return scenario.changed({piece: [p for p in scenario.settings.places[piece] if p not in gone]})


def with_lantern(scenario: Scenario, place: Place | None) -> Scenario:
    """With the lantern standing on `place` in every episode, or out."""
    return scenario.changed({"lantern": [(0, *place)] if place else []})


def moved_to(scenario: Scenario, world: World) -> Scenario:
    """In a world of another size. Pieces beyond its edge are gone, and a lantern there is out."""
    settings = scenario.settings

    def fits(place: tuple[int, ...]) -> bool:
        return place < (world.height,) and place[1:] < (world.width,)

    kept = replace(
        settings,
        sparks=tuple(filter(fits, settings.sparks)),
        calm=tuple(filter(fits, settings.calm)),
        lantern=tuple(move if fits(move[1:]) else move[:1] for move in settings.lantern),
    )
    return replace(scenario, world=world, settings=kept)
