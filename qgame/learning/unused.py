"""Settings that are given but can have no effect, so that the user can be told."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from qgame.base.declaring import changed_fields
from qgame.learning.learners import readers_of
from qgame.learning.scenario import Scenario
from qgame.learning.settings import AGENT_KEYS, FADING_KEYS, PIECES
from qgame.world.tiles import Kind
from qgame.world.world import World


class Why(Enum):
    NOT_READ = auto()
    SCHEDULED = auto()
    NO_DECAY = auto()
    AT_FLOOR = auto()
    NOT_LEARNING = auto()
    SWEPT = auto()
    NOBODY_STANDS = auto()
    WALL_REWARD = auto()
    NO_KEY = auto()
    OWN_LEARNER = auto()
    ONLY_JUDGES = auto()


@dataclass(frozen=True)
class Unused:
    key: str
    why: Why
    detail: str = ""  # A tile's letter, or a cell.


def in_file(scenario: Scenario) -> list[Unused]:
    """Among a file's tiles, settings and knobs."""
    knobs = scenario.challenge.knobs if scenario.challenge else ()
    given = dict.fromkeys([*changed_fields(scenario.settings), *knobs])
    return in_tiles(scenario.world) + in_training(scenario, given, knobs)


def in_tiles(world: World) -> list[Unused]:
    found = []
    for letter, tile in world.tiles_in_use.items():
        if tile.traits.solid and tile.reward is not None:
            found.append(Unused("reward", Why.WALL_REWARD, letter))
        if tile.kind == Kind.LOCK and tile.pair not in world.pairs:
            found.append(Unused("pair", Why.NO_KEY, letter))
    return found


def in_training(scenario: Scenario, given: Iterable[str], free: Iterable[str] = ()) -> list[Unused]:
    """Among the `given` keys, however those that are `free` are set."""
    settings, world, free = scenario.settings, scenario.world, set(free)
    found = []
    for key in given:
        readers, decays = readers_of(key), settings.decay < 1 or "decay" in free
        floored = settings.epsilon <= settings.epsilon_min and not free & {"epsilon", "epsilon_min"}
        if scenario.learner and key in AGENT_KEYS and key not in PIECES:
            judges = key == "gamma" and not scenario.challenge
            found.append(Unused(key, Why.ONLY_JUDGES if judges else Why.OWN_LEARNER))
        elif readers and readers[0] not in free and not settings.reads(key):
            found.append(Unused(key, Why.NOT_READ))
        elif key in FADING_KEYS and settings.schedule is not None:
            found.append(Unused(key, Why.SCHEDULED))
        elif key == "epsilon_min" and not decays:
            found.append(Unused(key, Why.NO_DECAY))
        elif key == "decay" and decays and floored:
            found.append(Unused(key, Why.AT_FLOOR))
        elif key in ("sparks", "calm"):
            found += [
                Unused(key, Why.NOBODY_STANDS, str(list(place)))
                for place in settings.places[key]
                if not world.tile(world.cell(place)).traits.is_ground
            ][:1]
    return found


def in_solving(given: Iterable[str]) -> list[Unused]:
    return [Unused(key, Why.NOT_LEARNING) for key in given if key in AGENT_KEYS and key != "gamma"]
