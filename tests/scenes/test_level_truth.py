"""A level's screen says only what is so, and explains its marks."""

from dataclasses import replace

import pygame
import pytest
from playing import finish, play, reading
from test_level_board import HAIRPIN, LIT, level_text, opened, point_at

from qgame.base.cancellable import Work
from qgame.board.flow import lane_colours
from qgame.levels.opinion import NO_ARROW
from qgame.levels.run import at_once
from qgame.levels.snapshot import lanes_of
from qgame.levels.trial import Trial
from qgame.scripted.scene_paths import cell_pixel
from qgame.storage.reader import parse

TRAPPED = "\nTTTTTT\nS....G\nTTTTTT\n"


def with_knobs(source, *knobs):
    return source.replace('knobs = ["sparks"]', f"knobs = {list(knobs)}")


@pytest.mark.parametrize("seed", range(6))
def test_hearts_add_up_to_the_mean_of_the_lives_lost(seed):
    level = parse(level_text(TRAPPED, tiles="", rules=f"seed = {seed}\nlives = 30"), "test")
    trial = Trial(level, replace(level.settings, epsilon=0.02 + 0.01 * seed))
    last = trial.advance(300, None, Work(1))
    assert last.hearts.sum() == pytest.approx(trial.squad.falls.clip(max=30).mean(), abs=0.501)
    assert (abs(last.hearts - last.falls_at) < 1).all() and last.hearts.any()


def test_the_header_counts_those_that_are_out_and_the_legend_names_the_falls(game):
    rows = TRAPPED.replace("TTTTTT", "CCCCCC", 1)
    scene = opened(game, level_text(rows, tiles="T = { reward = -3 }", rules="lives = 12"))
    assert game.shows("Trap −3") and game.shows("Cliff")
    play(game, [("sparks", [(1, 1)])])
    assert reading(game, "Out of lives") == "100 of 100"
    assert reading(game, "Mean lives lost") == "12 of 12"
    assert scene.board.snapshot.hearts.sum() == 12


@pytest.mark.parametrize("seed", range(3))
def test_streams_are_unbroken_and_only_a_key_passes_its_lock(seed):
    level = parse(level_text("\nG..LS...K\n", tiles="", rules=f"seed = {seed}"), "test")
    bare, keyed = lanes_of(level.world, at_once(level, level.settings, Work(1)).last.learned)
    assert bare == pytest.approx({(cell, cell + 1): 1 for cell in range(4, 8)})
    assert keyed == pytest.approx({(cell + 1, cell): 1 for cell in range(8)})


def test_a_win_shows_every_tying_route_that_robots_took(game):
    scene = opened(game, level_text("\nS....\n.###.\n....G\n", tiles=""))
    assert play(game, []).stars == 3
    for place in ((0, 2), (2, 2)):
        seen = []
        for _ in range(8):  # A robot or an arrowhead may be in the way.
            game.wait(0.1)
            seen.append(game.surface.get_at(cell_pixel(game, place)))
        assert any(colour.r > 180 and colour.b < 130 for colour in seen)
    assert len(set(scene.board.snapshot.learned)) == 2


@pytest.mark.parametrize("pairs", [["gold"], ["silver"], ["gold", "silver", "red"]])
def test_every_set_of_keys_has_its_own_colour(pairs):
    tiles = "\n".join(
        f'{x} = {{ kind = "key", pair = "{p}" }}' for x, p in zip("abc", pairs, strict=False)
    )
    world = parse(level_text(f"\nS{'abc'[: len(pairs)]}G\n", tiles=tiles), "test").world
    assert len(set(lane_colours(world))) == world.key_sets


def test_an_arrow_shows_only_where_the_squad_still_goes(game):
    scene = opened(game, level_text("\nG.......S.B\n", tiles="B = { reward = 5 }"))
    centre = cell_pixel(game, (0, 1))
    assert scene.board.snapshot.opinion.arrows[1] != NO_ARROW
    assert game.surface.get_at(centre).r < 120
    play(game, [("sparks", [(0, column) for column in range(2, 9)])])
    assert game.surface.get_at(centre).r > 180


def test_frost_and_its_legend_follow_the_initial_q_of_the_try_on_the_board(launch):
    game = launch((1024, 560))
    source = level_text("\nS.....G\n", tiles="")
    scene = opened(game, with_knobs(source, "initial_q", "sparks"))
    assert not scene.board.frost.cells
    play(game, [("initial_q", 1.0)])
    assert scene.board.frost.cells.keys() == set(range(5))  # The last step pays all of 1.
    game.slide("Initial Q", 0)
    point_at(game, (0, 2))
    assert game.shows("the value is below 1")


@pytest.mark.parametrize("knobs", [("gamma", "sparks"), ("decay", "calm", "sparks")])
def test_a_slider_fits_beside_the_pieces_and_the_first_piece_is_in_hand(launch, knobs):
    game = launch((1024, 560))
    scene = opened(game, with_knobs(level_text(HAIRPIN), *knobs))
    assert all(widget.visible == widget.box for widget in game.app.ui.widgets.values())
    game.drag(cell_pixel(game, (0, 3)))
    assert getattr(scene.plan.settings, knobs[1]) == ((0, 3),)


def test_time_hurries_to_the_first_door_with_no_tooltip_and_the_lanterns_stops_are_numbered(game):
    scene = opened(game, LIT)
    game.click("Run")
    game.hover(game.app.ui.pixels(game.widget("Skip").box).center)
    game.wait(0.5, pace=0.05)
    assert game.shows("Time hurries")
    game.wait(1.5, pace=0.05)
    assert 110 <= scene.run.episode < 150 and scene.run.pace == 20
    assert not game.shows("Play the rest at once")
    game.press(pygame.K_p)
    game.wait(1.5, pace=0.1)
    assert game.shows("Play the rest at once")
    game.press(pygame.K_p)
    for column in (9, 4):
        game.drag(cell_pixel(game, (0, column)))
        game.wait(0.6, pace=0.05)
    finish(game)
    point_at(game, (0, 4))
    assert game.shows("Stop 2 of the lantern")


def test_a_squad_spread_over_many_tying_routes_still_has_a_route(game):
    room = "\n".join(["", "S" + "." * 14, *["." * 15] * 10, "." * 14 + "G", ""])
    source = level_text(room, world="step_reward = -0.05", tiles="")
    opened(game, source.replace("episodes = 300", "episodes = 900"))
    assert reading(game, "With no help") == "25 steps"


def test_a_patrol_level_explains_its_pips(game):
    patrol = "[[patrols]]\npath = [[2, 2], [2, 1], [2, 2], [2, 2]]"
    opened(game, level_text("\nS....G\n##.###\n#..###\n", world=patrol, tiles=""))
    assert game.shows("it is there on that tick")
    assert game.shows("Timing") and game.shows("Patrol −1")
