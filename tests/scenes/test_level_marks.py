"""Fear, the depth of frost and the share that is out, on a level's board and in its legend."""

from dataclasses import replace

import numpy as np
import pytest
from playing import play
from test_level_board import HAIRPIN, level_text, opened, point_at

from qgame.base.cancellable import Work
from qgame.board.flow import apart
from qgame.levels.snapshot import lanes_of
from qgame.levels.trial import Trial
from qgame.storage.reader import parse

RING = "\n##T##\nS...G\n.###.\n.....\n"
LEDGE = (1, 2)


def ring(algorithm, rules=""):
    agent = f'algorithm = "{algorithm}"'
    return level_text(RING, tiles="T = { reward = -9 }", agent=agent, rules=rules)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "piece", [{"sparks": (LEDGE,)}, {"lantern": ((0, 0, 2), (150,))}, {"sparks": ((3, 2),)}]
)
@pytest.mark.parametrize("algorithm", ["expected-sarsa", "q-learning"])
def test_a_cell_is_marked_as_feared_only_if_the_squad_has_left_it(seed, piece, algorithm):
    level = parse(ring(algorithm, f"seed = {seed}"), "test")
    last = Trial(level, replace(level.settings, **piece)).advance(300, None, Work(1))
    ledge = level.world.cell(LEDGE)
    marked = np.flatnonzero(last.feared[0]).tolist()
    scared = algorithm == "expected-sarsa" and piece != {"sparks": ((3, 2),)}
    if "sparks" in piece or not scared:
        assert marked == [ledge] * scared
    assert all(sum(cell in route.cells for route in last.learned) < 50 for cell in marked)


def test_fear_is_in_the_legend_and_the_cell_says_why(game):
    opened(game, ring("expected-sarsa"))
    assert not game.shows("Feared")
    play(game, [("sparks", [LEDGE])])
    assert game.shows("Feared")
    point_at(game, LEDGE)
    assert game.shows("random moves from here ended in falls")


def test_frost_is_deeper_where_the_value_is_lower(game):
    scene = opened(game, level_text(HAIRPIN, world="step_reward = -0.05"))
    depths, values = scene.board.frost.cells, scene.board.snapshot.opinion.values
    by_value = [depths[cell] for cell in sorted(depths, key=lambda cell: values[cell])]
    assert by_value == sorted(by_value, reverse=True)
    assert by_value[0] == 1 and by_value[-1] < 0.3


def test_a_squad_that_is_out_leaves_a_red_stream(game):
    scene = opened(game, level_text("\n##T##\nS...G\n", tiles="", rules="lives = 30"))
    assert not scene.board.out
    play(game, [("sparks", [LEDGE])])
    game.wait(1, pace=0.1)
    assert scene.board.out == 1 and game.shows("100 out") and game.shows("Wandering")


def test_the_legend_names_wind(game):
    opened(game, level_text("\nS.>..G\n", tiles=""))
    assert game.shows("Wind") and not game.shows("Portal")


def test_the_values_tooltip_leaves_run_uncovered(game):
    opened(game, ring("q-learning"))
    boxes = {widget.name: widget.box for widget in game.app.ui.widgets.values()}
    x, y = boxes["Values"].centre[0], boxes["Run"].y + 3
    pixel = [round(at * game.app.ui.scale) for at in (x, y)]
    before = game.app.ui.surface.get_at(pixel)
    game.hover([at * game.app.ui.scale for at in boxes["Values"].centre])
    game.wait(2, pace=0.1)
    assert game.shows("what the squad expects") and game.app.ui.surface.get_at(pixel) == before


def test_a_running_stream_is_the_learned_route_however_much_they_wander():
    level = parse(level_text("\nS....G\n.####.\n......\n", tiles=""), "test")
    now = Trial(level, replace(level.settings, epsilon=1.0)).advance(200, None, Work(1))
    wandering, (stream,) = apart(now.flow, lanes_of(level.world, now.learned))
    assert stream == pytest.approx({(cell, cell + 1): 1 for cell in range(5)})
    assert wandering.to_and_fro[13, 14] > 0.5


def test_the_values_at_the_pointer_say_which_keys_they_are_for(game):
    opened(game, level_text("\n#K###\nS..LG\n", tiles=""))
    for place, label in (((1, 0), "No key"), ((1, 1), "With key"), ((1, 2), "With key")):
        game.hover((0, 0))
        in_the_legend = game.app.ui.written.count(label)
        point_at(game, place)
        assert game.app.ui.written.count(label) == in_the_legend + 1


def test_the_brief_gives_the_figures_that_the_robots_reckon_with(game):
    opened(game, level_text(RING, world="step_reward = -0.25", tiles="", agent="gamma = 0.9"))
    game.click("Brief")
    assert game.shows("a step pays −0.25; to a robot, a reward loses 10 % for each step")
    assert game.shows("ends after 300 steps")
