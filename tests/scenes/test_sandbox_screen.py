"""The sandbox, driven as a player drives it."""

import numpy as np
import pygame
import pytest
from playing import cell, paste, reading
from pygame.event import Event

import qgame
from qgame.solving.obstacles import obstacle
from qgame.storage import catalog
from qgame.storage.experiments import experiments
from qgame.ui.inputs import CTRL, SHIFT


def session(game):
    return game.app.scene.session


def rush(game, label):
    game.click(label)
    game.settle()


def test_the_first_visit_explains_and_later_ones_do_not(launch):
    game = launch()
    game.click("Sandbox")
    assert game.shows("has no map")
    game.click("Play")
    game.wait(15, pace=0.1)
    assert (session(game).table.values > 0).sum() >= 2
    assert game.shows("Q(s, a) is the agent's estimate")
    again = launch()
    again.click("Sandbox")
    assert not again.shows("has no map")


def test_500_episodes_find_the_best_route_and_match_the_command_line(sandbox):
    rush(sandbox, "+500")
    assert reading(sandbox, "Greedy policy") == "optimal, 10 steps"
    assert reading(sandbox, "Episodes") == "500"
    assert sum(int(reading(sandbox, title)) for title in ("Goals", "Traps", "Time-outs")) == 500
    expected = qgame.train(catalog.DEFAULT_WORLD, episodes=500).q
    assert np.array_equal(session(sandbox).table.q, expected.reshape(-1, 4))


def test_no_exploration_ends_on_a_worse_route(sandbox):
    sandbox.slide("Exploration ε", 0)
    rush(sandbox, "+500")
    assert reading(sandbox, "Greedy policy") == "goal in 12 steps, best is 10"


@pytest.mark.parametrize("travel", [0.5, 0.8, 1.0])
def test_the_speed_changes_neither_the_table_nor_epsilon(sandbox, travel):
    sandbox.slide("Speed", travel)
    for _ in range(3):
        sandbox.click("Episode")
        sandbox.wait_until(lambda: not session(sandbox).running)
    sandbox.click("Step")
    rush(sandbox, "+50")
    expected = qgame.train(catalog.DEFAULT_WORLD, episodes=53)
    assert np.array_equal(session(sandbox).table.q, expected.q.reshape(-1, 4))
    assert session(sandbox).squad.epsilon == pytest.approx(0.997**53)


def test_the_epsilon_handle_follows_the_decay_and_counts_afresh_when_moved(sandbox):
    rush(sandbox, "+50")
    assert reading(sandbox, "ε now") == "0.86"
    sandbox.slide("Exploration ε", 1)
    rush(sandbox, "+50")
    assert (reading(sandbox, "ε now"), reading(sandbox, "Episodes")) == ("0.86", "100")
    sandbox.click("Decay ε")
    rush(sandbox, "+50")
    assert reading(sandbox, "ε now") == "0.86"


@pytest.mark.parametrize(
    "label", ["Learning rate α", "Discount γ", "Slip", "ε half-life", "Initial Q", "Step reward"]
)
def test_a_slider_keeps_what_was_learned(sandbox, label):
    rush(sandbox, "+50")
    before, scenario = session(sandbox).table.q.copy(), session(sandbox).scenario
    sandbox.click("More knobs")
    sandbox.slide(label, 0.3)
    assert session(sandbox).scenario != scenario
    assert np.array_equal(session(sandbox).table.q, before)
    assert reading(sandbox, "Episodes") == "50"


def test_a_slider_takes_the_wheel_and_the_arrow_keys(sandbox):
    sandbox.slide("Discount γ", 0.5)
    sandbox.send(Event(pygame.MOUSEWHEEL, y=1))
    assert session(sandbox).settings.gamma == 0.76
    sandbox.press(pygame.K_LEFT)
    sandbox.press(pygame.K_LEFT)
    assert session(sandbox).settings.gamma == 0.74


def test_a_step_shows_its_update_with_its_numbers(sandbox):
    sandbox.click("Step")
    assert sandbox.shows("Exploring move")
    assert sandbox.shows("−0.020 ← 0.000 + 0.5 [−0.04 + 0.95×0.000 − 0.000]")
    sandbox.slide("Slip", 1)
    sandbox.click("Step")
    assert sandbox.shows("but slipped")


def test_the_inspector_sets_the_true_values_beside_the_learned(sandbox):
    sandbox.drag(cell(sandbox, 0, 9))
    assert sandbox.shows("Cell (0, 9)") and sandbox.shows("1.000") and sandbox.shows("tied")


@pytest.mark.parametrize("rows", [("S......", "." * 7, "......G"), ("S..", *["..."] * 5, "..G")])
def test_a_click_on_each_corner_hits_that_corner(sandbox, rows):
    paste(sandbox, "\n".join(rows))
    board = sandbox.app.scene.view.live_board.camera.board.inflate(-8, -8)
    last_row, last_column = len(rows) - 1, len(rows[0]) - 1
    corners = {
        board.topleft: (0, 0),
        board.topright: (0, last_column),
        board.bottomleft: (last_row, 0),
        board.bottomright: (last_row, last_column),
    }
    for pixel, corner in corners.items():
        sandbox.drag(pixel)
        assert sandbox.shows(f"Cell {corner}")


def test_clicks_land_on_a_display_with_two_pixels_a_point(launch):
    game = launch((2560, 1440))
    x, y = (length * game.app.ui.scale / 2 for length in game.widget("Settings").box.centre)
    click = [Event(k, pos=(x, y), button=1) for k in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)]
    game.app.frame(game.surface, click, 1 / 60, density=2)
    game.send()
    assert game.shows("Reduced motion")


def test_the_exact_view_counts_the_disagreements(sandbox):
    paste(sandbox, "S.G")
    sandbox.click("Exact")
    assert sandbox.shows("disagrees on 2 of")
    rush(sandbox, "+50")
    assert sandbox.shows("disagrees on 0 of")


def test_walking_the_route_reaches_the_goal_and_learns_nothing(sandbox):
    rush(sandbox, "+500")
    steps, hero = session(sandbox).squad.steps, sandbox.app.scene.view.live_board.hero
    sandbox.click("Walk the route")
    sandbox.wait_until(lambda: hero.step and hero.step.won)
    assert session(sandbox).squad.steps == steps


def test_escape_stops_a_rush_that_would_take_for_ever(sandbox):
    paste(sandbox, 'map = "S.#G"\n[world]\nmax_steps = 10000000')
    assert sandbox.shows("cannot be won")
    sandbox.click("+500")
    assert session(sandbox).running
    sandbox.press(pygame.K_ESCAPE)
    assert not session(sandbox).running


def test_a_table_that_stays_flat_says_why(sandbox):
    paste(sandbox, 'map = "S' + "." * 100 + 'G"\n[agent]\ndecay = 0.5\n[world]\nstep_reward = 0')
    rush(sandbox, "+50")
    assert sandbox.shows("The goal was never reached")


def test_an_edit_resets_the_run_and_says_so(sandbox):
    rush(sandbox, "+50")
    sandbox.click("Edit")
    sandbox.drag(cell(sandbox, 1, 3))
    assert sandbox.shows("were reset")
    assert (reading(sandbox, "Episodes"), reading(sandbox, "ε now")) == ("0", "1.00")
    assert not session(sandbox).table.q.any()


def test_a_drag_paints_a_line_that_undoes_as_one(sandbox):
    paste(sandbox, "S....\n.....\n....G")
    sandbox.click("Edit")
    sandbox.drag(cell(sandbox, 0, 2), cell(sandbox, 2, 2))
    assert session(sandbox).world.rows == ("S.#..", "..#..", "..#.G")
    assert sandbox.shows("cannot be won")
    sandbox.click("Undo")
    assert session(sandbox).world.rows == ("S....", ".....", "....G")
    assert not sandbox.shows("cannot be won")
    sandbox.click("Redo")
    assert session(sandbox).world.rows[1] == "..#.."


def test_every_tool_paints_its_tile(sandbox):
    paste(sandbox, "S#......")
    sandbox.click("Edit")
    for column, tool in enumerate(["Floor", "Wall", "Goal", "Trap", "Bait", "Cliff", "Door"], 1):
        sandbox.click(tool)
        sandbox.drag(cell(sandbox, 0, column))
        assert session(sandbox).world.tile(column).kind.name == tool.upper()
    sandbox.click("Start")
    sandbox.drag(cell(sandbox, 0, 5), cell(sandbox, 0, 3), cell(sandbox, 0, 1))
    assert session(sandbox).world.letters[:7] == ".S#GTBC"
    sandbox.click("Goal")
    sandbox.slide("Reward", 1)
    sandbox.drag(cell(sandbox, 0, 0))
    assert session(sandbox).world.tile(0).reward == 100


def test_a_big_random_world_can_be_won_and_zooms_and_pans(sandbox):
    sandbox.click("Edit")
    sandbox.slide("Width", 1)
    sandbox.slide("Height", 1)
    sandbox.click("Random world")
    world, camera = session(sandbox).world, sandbox.app.scene.view.live_board.camera
    assert (world.width, world.height) == (128, 128) and world.max_steps > 10_000
    assert obstacle(world, 0.95) is None
    sandbox.click("Inspect")
    size, (x, y) = camera.size, camera.board.center
    sandbox.hover((x, y))
    sandbox.send(Event(pygame.MOUSEWHEEL, y=10))
    before = camera.cell_at((x, y))
    sandbox.drag((x, y), (x + 3 * camera.size, y))
    assert camera.size > 5 * size and camera.cell_at((x, y)) == before - 3


def test_the_keyboard_alone_tunes_inspects_and_paints(game):
    for key in (pygame.K_DOWN, pygame.K_DOWN, pygame.K_RETURN, pygame.K_ESCAPE, pygame.K_h):
        game.press(key)
    game.settle()
    assert reading(game, "Episodes") == "500"

    def tab_to(label):
        for _ in range(60):
            game.press(pygame.K_TAB)
            if game.widget(label).focused:
                return
        pytest.fail(f"Tab never reaches {label}")

    tab_to("Slip")
    game.press(SHIFT + pygame.K_RIGHT)
    assert session(game).world.slip == 0.1
    tab_to("Board")
    game.press(pygame.K_UP)
    assert game.shows("Cell (5, 6)")
    for key in (pygame.K_t, pygame.K_6, pygame.K_RETURN):
        game.press(key)
    assert session(game).world.rows[5][6] == "T"
    game.press(CTRL + pygame.K_z)
    assert session(game).world.rows[5][6] == "."


@pytest.mark.parametrize("experiment", experiments(), ids=lambda experiment: experiment.title)
def test_an_experiment_plays_to_its_outcome(sandbox, experiment):
    sandbox.click("Watch for")
    sandbox.click(experiment.title)
    for trial in experiment.trials:
        sandbox.click(trial.label)
        assert session(sandbox).playing and not sandbox.shows(trial.outcome)
        sandbox.click("Learn")
        sandbox.slide("Speed", 1)
        sandbox.click("Watch for")
        sandbox.wait_until(lambda trial=trial: sandbox.shows(trial.outcome))
        assert session(sandbox).squad.episode == trial.episodes


def test_an_outcome_is_withheld_once_a_knob_has_moved(sandbox):
    experiment = experiments()[1]
    sandbox.click("Watch for")
    sandbox.click(experiment.title)
    sandbox.click("Learn")
    for label, travel in (("Exploration ε", 1), ("Exploration ε", 0), ("Speed", 1)):
        sandbox.slide(label, travel)
    sandbox.click("Watch for")
    sandbox.wait_until(lambda: not session(sandbox).running)
    assert not sandbox.shows(experiment.trials[0].outcome)


def test_every_built_in_world_opens_from_the_picker(sandbox):
    for name in (name for names in catalog.WORLDS.values() for name in names):
        sandbox.click("World")
        sandbox.click(catalog.built_in(name).name)
        assert session(sandbox).scenario == catalog.built_in(name)


def test_a_tooltip_appears_after_a_moment(sandbox):
    sandbox.hover(sandbox.widget("Step").box.centre)
    assert not sandbox.shows("One move")
    sandbox.wait(0.7)
    assert sandbox.shows("One move, with its update  (N)")


def test_scrolling_a_panel_moves_no_slider(launch):
    game = launch((1024, 640))
    game.services.profile.set_preferences(seen_intro=True, text_size=1.2)
    game.click("Sandbox")
    before, (x, y) = session(game).scenario, game.widget("Discount γ").box.centre
    game.hover((x * game.app.ui.scale, y * game.app.ui.scale))
    game.send(Event(pygame.MOUSEWHEEL, y=-1))
    assert session(game).scenario == before and game.widget("Discount γ").box.centre[1] < y


def test_the_chart_that_is_kept_between_frames_is_the_one_that_would_be_drawn(sandbox):
    for step in ("+50", "Next chart", "+50", "Reset"):
        sandbox.frame()
        sandbox.click(step)
        sandbox.wait_until(lambda: not sandbox.app.scene.session.hurried)
        sandbox.wait(1, pace=0.1)
        sandbox.hover((0, 0))
        chart = (0, 570, 900, 150)
        kept = pygame.surfarray.array3d(sandbox.surface.subsurface(chart)).astype(int)
        sandbox.resize((1024, 560))
        sandbox.resize((1280, 720))
        assert abs(pygame.surfarray.array3d(sandbox.surface.subsurface(chart)) - kept).max() <= 2
