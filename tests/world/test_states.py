"""Keys, portals, wind and patrols: what a move does, and how a file says it."""

import numpy as np
import pytest
from mixed_worlds import mixed_world, moved

from qgame.base.limits import InputError
from qgame.learning.scenario import Scenario
from qgame.storage.reader import parse
from qgame.storage.writer import as_toml
from qgame.world.states import space_of
from qgame.world.tiles import Event, Kind
from qgame.world.world import State, World

UP, RIGHT, DOWN, LEFT = range(4)
LARGEST = "SK" + "." * 126 + (" " + "." * 128) * 127


def world_of(rows, more=""):
    return parse(f'format = 2\nmap = """\n{rows.replace(" ", chr(10))}\n"""\n{more}', "file").world


def walked(world, *directions):
    state, rewards = world.start, []
    for direction in directions:
        outcome = space_of(world).outcomes[state, direction]
        state, rewards = int(outcome["to"]), [*rewards, outcome["reward"]]
    return world.decode(state), rewards, bool(outcome["ends"])


@pytest.mark.parametrize("seed", range(40))
def test_every_outcome_follows_the_rules(seed):
    world = mixed_world(seed)
    for episode in (0, 5):
        space = space_of(world, episode)
        for number in np.flatnonzero(space.stands).tolist():
            for direction, outcome in enumerate(space.outcomes[number].tolist()):
                reward, _, to, ahead, event, ends = outcome
                found = (world.decode(to), reward, event == Event.FALL, ends)
                assert found == moved(world, world.decode(number), direction, episode)
                assert ahead == (world.states if ends else to)


def test_a_key_pays_once_opens_its_lock_and_outlasts_a_cliff():
    world = world_of("CKSLG", "[tiles]\nK = { reward = 0.5 }")
    assert walked(world, RIGHT)[0] == State(2)
    assert walked(world, LEFT, UP, LEFT, RIGHT) == (State(3, 1), [0.5, -0.04, -1, -0.04], False)


def test_wind_carries_an_agent_over_a_trap():
    assert walked(world_of("S>.T.G", '[tiles]\n">" = { strength = 2 }'), RIGHT, RIGHT)[0].cell == 4


def test_swapping_cells_with_a_patrol_is_a_fall():
    world = world_of("S..G", "[[patrols]]\npath = [[0, 1], [0, 2]]")
    assert walked(world, RIGHT, RIGHT)[1:] == ([-0.04, -1], True)


@pytest.mark.parametrize("seed", range(25))
def test_a_mixed_world_survives_a_file(seed):
    scenario = Scenario(mixed_world(seed))
    assert as_toml(scenario).startswith("format = 2\n")
    assert parse(as_toml(scenario), "saved") == scenario


def test_a_file_with_nothing_new_is_format_1_and_keeps_its_own_letters():
    text = 'format = 1\nmap = "SKvP"\n[tiles]\nK = { kind = "goal" }\nV = { kind = "trap" }\n'
    scenario = parse(text + 'P = { kind = "wall" }', "old")
    kinds = [scenario.world.tile(cell).kind for cell in (1, 2, 3)]
    assert kinds == [Kind.GOAL, Kind.TRAP, Kind.WALL]
    assert as_toml(scenario).startswith("format = 1\n")


def test_another_letter_can_be_the_start_and_s_something_else():
    assert world_of("@.G", '[tiles]\n"@" = { kind = "start" }') == World(("S.G",))
    sandy = world_of("SP.G", '[tiles]\nP = { kind = "start" }\nS = { kind = "wall" }')
    assert (sandy.start, sandy.tile(0).kind) == (1, Kind.WALL)


@pytest.mark.parametrize(
    ("rows", "more", "cause"),
    [
        ("SPG", "", "the portal P leads nowhere"),
        ("SPG", "[tiles]\nP = { to = [0, 2] }", "must lead to floor"),
        ("SPG", "[tiles]\nP = { to = [4, 0] }", "off the map"),
        ("SPG", "[tiles]\nP = { to = 4 }", "line 6: tile 'P': to: expected a cell"),
        ("SwG", '[tiles]\nw = { kind = "wind" }', "towards"),
        ("S.G", '[tiles]\nG = { pair = "red" }', "only a key or lock can have pair"),
        ("SabcK", "".join(f'[tiles.{c}]\nkind = "key"\npair = "{c}"\n' for c in "abc"), "4 pairs"),
        ("S.G", "[[patrols]]\npath = [[0, 1], [0, 0]]", "line 5: patrol 1 crosses the start"),
        ("S.G", "[[patrols]]\npath = []", "expected a path"),
        ("S.G", "[patrols]\npath = [[0, 1]]", "two pairs of brackets"),
        ("S.G", "".join(f"[[patrols]]\npath = {[[0, 1]] * n}\n" for n in (5, 7)), "after 35 steps"),
        (LARGEST, "[[patrols]]\npath = [[1, 1], [1, 2]]", "65,536 states"),
        ("S.G", "[agent]\nsparks = [[0, 3]]", "line 6: sparks: [0, 3] is off the map"),
        ("S.G", "[agent]\nlantern = [[9, 1]]", "[episode, row, column]"),
    ],
    ids=lambda value: value[:20],
)  # fmt: skip
def test_a_fault_names_its_cause(rows, more, cause):
    with pytest.raises(InputError) as refusal:
        world_of(rows, more)
    assert cause in str(refusal.value)


def test_format_1_cannot_hold_what_came_later():
    with pytest.raises(InputError, match=r"line 1: .* write format = 2"):
        parse('format = 1\nmap = "SKLG"', "file")
