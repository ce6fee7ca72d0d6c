"""Keys, portals, wind, patrols and pieces in the sandbox and its lab, as a player uses them."""

import io

import numpy as np
import pygame
import pytest
from playing import cell, paste, reading

import qgame
from qgame.board.picture import as_png
from qgame.figures.boards import of_training
from qgame.learning.training import train
from qgame.storage import catalog
from qgame.storage.experiments import experiments
from qgame.ui.inputs import CTRL, SHIFT
from qgame.world.tiles import Kind, Tile

ROOM = "S.....\n......\n.....G"
SCHEDULED = 'map = "S..G"\n[agent]\nschedule = [[0, 0.5]]'


def session(game):
    return game.app.scene.session


def rush(game, label="+50"):
    game.click(label)
    game.settle()


def use(game, tool, *places):
    game.click(tool)
    for place in places:
        game.drag(cell(game, *place))


def open_world(game, name):
    game.click("World")
    game.click(name)


@pytest.fixture
def editor(sandbox):
    paste(sandbox, ROOM)
    sandbox.click("Edit")
    return sandbox


def test_each_new_tile_is_painted_with_its_options_and_saved(editor):
    use(editor, "Key", (0, 1))
    use(editor, "Pair 2", (0, 2))
    use(editor, "Lock", (0, 3))
    use(editor, "Portal", (1, 0), (1, 4))
    editor.click("Wind")
    editor.slide("Strength", 0.25)
    use(editor, "← left", (2, 0))
    editor.click("Wall")
    editor.slide("A bump pays", 0)
    world = session(editor).world
    assert [world.tile(n) for n in (1, 2, 3, 6, 12)] == [
        Tile(Kind.KEY, pair="gold"),
        Tile(Kind.KEY, pair="blue"),
        Tile(Kind.LOCK, pair="gold"),
        Tile(Kind.PORTAL, to=(1, 4)),
        Tile(Kind.WIND, towards="left", strength=2),
    ]
    assert world.bump_reward == -100
    use(editor, "Spark", (2, 2))
    use(editor, "Lantern", (1, 1))
    editor.press(CTRL + pygame.K_s)
    editor.press(pygame.K_RETURN)
    saved = editor.services.library.find(session(editor).scenario.name).scenario
    assert saved == session(editor).scenario
    assert (saved.settings.sparks, saved.settings.lantern) == (((2, 2),), ((0, 1, 1),))


def test_a_patrol_is_drawn_undone_and_removed(editor):
    editor.resize((2200, 640))  # The board's height is what limits it.
    editor.click("Patrol")
    board = editor.widget("Board").box
    editor.drag(cell(editor, 0, 3), cell(editor, 2, 3))
    assert editor.widget("Board").box == board
    beat = ((0, 3), (1, 3), (2, 3), (1, 3))
    assert session(editor).world.patrols == (beat,)
    use(editor, "New patrol", (1, 1), (2, 1))
    assert session(editor).world.patrols == (beat, ((1, 1), (2, 1)))
    use(editor, "Remove", (1, 3))
    assert session(editor).world.patrols == (((1, 1), (2, 1)),)
    for _ in range(3):
        editor.click("Undo")
    assert session(editor).world.patrols == (beat,)


def test_a_wall_spares_an_exit_and_undo_brings_back_what_a_resize_cut_off(editor):
    use(editor, "Portal", (1, 0), (1, 4))
    use(editor, "Patrol", (0, 4))
    use(editor, "Pad", (2, 4))
    whole = session(editor).scenario
    use(editor, "Wall", (1, 4))
    assert editor.shows("A portal leads here") and session(editor).scenario == whole
    editor.slide("Width", 0.1)
    assert editor.shows("Undo brings it back") and not session(editor).settings.calm
    editor.click("Undo")
    assert session(editor).scenario == whole


def test_a_size_with_too_many_states_is_refused(sandbox):
    open_world(sandbox, "Crab keep")
    sandbox.click("Edit")
    sandbox.slide("Width", 1)
    sandbox.slide("Height", 1)
    assert sandbox.shows("the limit is 65,000") and session(sandbox).world.height == 7


def test_a_piece_under_a_wall_is_kept_and_said_to_have_no_effect(editor):
    use(editor, "Spark", (1, 1))
    use(editor, "Wall", (1, 1))
    assert session(editor).settings.sparks == ((1, 1),) and editor.shows("no effect there")


def test_pieces_act_at_once_and_keep_the_table(sandbox):
    paste(sandbox, 'map = "S...G"\n[agent]\nepsilon = 0.0')
    rush(sandbox)
    sandbox.click("Edit")

    def explores_at_the_start():
        before = session(sandbox).squad.episode
        sandbox.click("Episode")
        sandbox.wait_until(lambda: not session(sandbox).running)
        assert session(sandbox).squad.episode == before + 1 > 50
        return session(sandbox).squad.latest_episode()[0].explored

    for tool, place, explores in (
        ("Spark", (0, 0), True),
        ("Spark", (0, 0), False),
        ("Lantern", (0, 1), True),
        ("Pad", (0, 0), False),
    ):
        use(sandbox, tool, place)
        assert explores_at_the_start() == explores


def test_keys_alone_place_pieces_a_portal_and_a_patrol(editor):
    while not editor.widget("Board").focused:
        editor.press(pygame.K_TAB)
    right, enter = pygame.K_RIGHT, pygame.K_RETURN
    for key in (pygame.K_s, right, enter, pygame.K_c, right, enter, pygame.K_l, right, enter):
        editor.press(key)
    for key in (SHIFT + pygame.K_3, enter, right, enter, pygame.K_p, enter, SHIFT + right):
        editor.press(key)
    world, settings = session(editor).world, session(editor).settings
    assert settings.places == {"sparks": [(0, 1)], "calm": [(0, 2)], "lantern": [(0, 3)]}
    assert (world.tile(3).to, world.patrols) == ((0, 4), (((0, 4), (0, 5)),))


def test_with_the_table_kept_the_robot_adapts_to_an_edit(editor):
    rush(editor, "+500")
    learned = session(editor).table.q.copy()
    editor.click("Keep the table through an edit")
    use(editor, "Wall", (0, 2), (1, 2), (2, 4), (1, 4))
    assert np.array_equal(session(editor).table.q, learned)
    rush(editor, "+500")
    assert reading(editor, "Greedy policy") == "optimal, 11 steps"
    assert reading(editor, "Episodes") == "1,000"
    use(editor, "Key", (0, 1))
    assert editor.shows("could not be kept") and reading(editor, "Episodes") == "0"


def test_the_arrows_turn_as_the_key_is_taken_and_any_state_can_be_looked_at(sandbox):
    assert "Follow the robot" not in sandbox.app.ui.widgets
    open_world(sandbox, "Key errand")
    rush(sandbox, "+500")
    view, hall = sandbox.app.scene.view, slice(10, 14)

    def arrows():
        return {"↑→↓←"[(code - 1) % 4] for code in view.look(True).arrows[hall]}

    assert arrows() == {"←"}
    sandbox.click("Walk the route")
    sandbox.wait_until(lambda: sandbox.shows("Holding"))
    assert arrows() == {"→"}
    sandbox.settle()
    sandbox.press(pygame.K_k)
    sandbox.drag(cell(sandbox, 1, 7))
    assert arrows() == {"→"} and sandbox.shows("1.000")
    sandbox.click("Exact")
    assert sandbox.shows("disagrees on 0 of")
    sandbox.click("Follow the robot")
    assert arrows() == {"←"} and sandbox.shows("disagrees on 0 of")


def test_step_inspects_the_state_that_it_updated(sandbox):
    open_world(sandbox, "Crab keep")
    for tick in range(2):
        sandbox.click("Step")
        sandbox.wait(0.5, pace=0.1)
        assert sandbox.shows(f", tick {tick}")


def test_the_lab_works_with_keys_and_a_patrol(sandbox):
    source = 'format = 2\nmap = """\nKS.LG\n.....\n"""\n[[patrols]]\npath = [[1, 3], [1, 4]]'
    paste(sandbox, source)
    scenario = session(sandbox).scenario
    sandbox.click("Lab")
    assert sandbox.shows(f"{train(scenario, 500, 200).optimal_share * 100:.0f} %")
    sandbox.click("Be the agent")
    sandbox.press(pygame.K_LEFT)
    assert sandbox.shows("you hold the key and are at tick 1")
    for label in ("Back", "Plan", "Play", "Key 1", "Later tick"):
        sandbox.click(label)
    sandbox.wait_until(lambda: sandbox.shows("Settled"))
    assert reading(sandbox, "Value of the start") == f"{qgame.solve(scenario).start_value:.4f}"
    for label in ("Back", "Race", "Key 1", "Q-learning against SARSA on the cliff"):
        sandbox.click(label)
    assert "Key 1" not in sandbox.app.ui.widgets


def test_the_exported_board_has_a_panel_for_each_set_of_keys():
    scenario = catalog.built_in("key-errand")
    image = pygame.image.load(io.BytesIO(as_png(*of_training(scenario, train(scenario, 50)))))
    assert image.size == (9 * 160, 2 * 3 * 160 + 40)


def test_an_unseen_world_is_new_and_leaves_the_sandbox_alone(sandbox):
    for label in ("Lab", "Be the agent", "An unseen world"):
        sandbox.click(label)
    assert session(sandbox).world.size == 35
    sandbox.click("Back")
    assert session(sandbox).scenario == catalog.built_in(catalog.DEFAULT_WORLD)


def test_exact_does_not_mark_sarsa_wrong_while_it_explores(sandbox):
    for label in ("Lab", "SARSA", "Exact"):
        sandbox.click(label)
    assert sandbox.shows("its own exploring instead") and not sandbox.shows("disagrees")
    sandbox.slide("Exploration ε", 0)
    assert sandbox.shows("disagrees")


def test_a_slider_with_no_effect_says_so(sandbox):
    sandbox.slide("Exploration ε", 0)
    assert sandbox.shows("decay has no effect")
    paste(sandbox, SCHEDULED)
    assert sandbox.shows("a schedule replaces") and not sandbox.shows("Decay ε")
    assert not sandbox.widget("Exploration ε").enabled
    sandbox.click("ε by schedule")
    sandbox.slide("Exploration ε", 0.25)
    assert reading(sandbox, "ε now") == "0.25" and not sandbox.shows("no effect")


def test_an_experiment_keeps_its_conclusion_and_shows_what_optimal_earns(sandbox):
    experiment = experiments()[2]
    for label in ("Watch for", experiment.title, "+50"):
        sandbox.click(label)
    rush(sandbox, "+500")
    assert sandbox.shows(f"after 500 episodes: {experiment.trials[0].outcome}")
    assert sandbox.shows("optimal at γ = 0.6")
    sandbox.click("γ = 0.95")
    sandbox.click("Learn")
    assert sandbox.shows("58×") and not sandbox.shows("optimal at")


def test_the_line_of_what_optimal_earns_names_the_gamma_on_the_slider(sandbox):
    for label in ("Watch for", experiments()[2].title, "Play", "Learn"):
        sandbox.click(label)
    sandbox.app.scene.session.tune(gamma=0.5)
    sandbox.settle()
    assert sandbox.shows("optimal at γ = 0.5")


def test_the_lessons_first_predictions_come_out_as_its_table_says(sandbox):
    for label in ("Watch for", experiments()[0].title, "α = 0.5"):
        sandbox.click(label)
    sandbox.wait_until(lambda: not session(sandbox).running)
    sandbox.click("Step")
    assert sandbox.shows("0.026 ← 0.006 + 0.5 [0.00 + 0.95×0.048 − 0.006]")
