"""The lab and the level maker, driven as a player drives them."""

import csv

import numpy as np
import pygame
import pytest
from playing import paste, play, reading, rename_field

import qgame
from qgame.base.cancellable import Work
from qgame.learning.learners import ALGORITHMS
from qgame.levels import fairness
from qgame.scenes.shared.jobs import Latest
from qgame.storage import catalog


@pytest.fixture
def lab(sandbox):
    sandbox.click("Lab")
    return sandbox


def exported(game, name):
    game.click("Close")
    with (game.services.folder / "exports" / name).open(newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(
    ("algorithm", "words"),
    [
        ("sarsa", "γ Q(s′,a′)"),
        ("expected-sarsa", "γ E[Q(s′,·)]"),
        ("double-q", "made Q₁ table"),
        ("q-lambda", "by their traces: 2"),
        ("dyna-q", "10 remembered moves"),
        ("monte-carlo", "No update yet"),
        ("n-step-sarsa", "waits for n = 4 rewards"),
        ("dyna-q-plus", "a bonus of κ√τ"),
    ],
)
def test_the_inspector_shows_each_learners_own_update(lab, algorithm, words):
    lab.click(ALGORITHMS[algorithm])
    lab.slide("Exploration ε", 0)
    for _ in range(3):
        lab.click("Step")
    assert lab.shows(words)


def test_an_update_of_an_earlier_move_names_that_move(lab):
    lab.click("n-step SARSA")
    for _ in range(4):
        lab.click("Step")
    assert lab.shows("This updates an earlier move")


def test_softmax_puts_its_own_knob_in_place_of_epsilon(lab):
    lab.click("Softmax")
    assert lab.shows("Temperature") and not lab.shows("Exploration ε")
    lab.click("Learn")
    assert lab.shows("Temperature") and not lab.shows("Decay ε")


def test_the_odds_follow_the_sliders(lab):
    assert lab.shows("100 %")
    lab.slide("Exploration ε", 0)
    share = qgame.train(catalog.DEFAULT_WORLD, episodes=500, agents=200, epsilon=0).optimal_share
    assert lab.shows(f"{share * 100:.0f} %") and not lab.shows("100 %")


def test_a_stale_answer_is_never_given_as_current(game):
    latest = Latest(game.services.jobs)
    assert latest.ask("first", lambda work: 1) is None
    game.services.jobs.wait()
    assert latest.ask("second", lambda work: 2) is None
    game.services.jobs.wait()
    assert latest.ask("second", lambda work: 2) == 2


def test_the_map_exports_and_a_click_takes_its_settings(lab):
    lab.click("Map")
    lab.click("Export CSV")
    lines = exported(lab, "two-ways-map.csv")
    assert len(lines) == 21 * 21 and float(lines[0]["success"]) < float(lines[-1]["success"])
    box = lab.widget("Heat map").box
    lab.drag((box.x + box.w * 0.26, box.y + 2))
    settings = lab.app.scene.session.settings
    assert (settings.epsilon, settings.decay) == (0.25, 1.0)


def test_a_long_map_can_be_cancelled(lab):
    lab.patience = 0
    paste(lab, 'map = "S.#G"\n[world]\nmax_steps = 10000000')
    lab.click("Map")
    lab.click("Cancel")
    lab.services.jobs.wait(30)
    assert lab.shows("Start over") and not lab.services.jobs.busy
    lab.click("Help")
    lab.click("Close")
    assert lab.shows("Start over") and not lab.services.jobs.busy
    for label in ("Start over", "Help", "Close"):
        lab.click(label)
    assert lab.shows("Cancel") and lab.services.jobs.busy


def test_the_cliff_race_tells_the_truth(lab):
    lab.click("Race")
    lab.click("Q-learning against SARSA on the cliff")
    assert lab.shows("SARSA allows for its own exploring")
    q_learning, sarsa = (lane.result() for lane in lab.app.scene.lanes)
    assert q_learning.optimal_share > 0.95 and sarsa.optimal_share < 0.05
    assert q_learning.mean_falls > 2 * sarsa.mean_falls
    lab.wait(0.5, pace=0.1)
    assert lab.shows("↓ −1,719  −401") and lab.shows("↓ −1,711  −464")
    lab.click("Export CSV")
    late = exported(lab, "cliff-walk-race.csv")[100:]
    means = [np.mean([float(line[f"{side}_mean_return"]) for line in late]) for side in "AB"]
    assert means == pytest.approx([-50, -28], abs=3)


def test_the_table_learns_from_the_players_moves(lab):
    paste(lab, "S.G")
    lab.click("Be the agent")
    for _ in range(4):
        lab.press(pygame.K_RIGHT)
    assert lab.app.scene.session.table.q[:2, 1] == pytest.approx([0.2075, 0.75])
    lab.click("Compare")
    assert lab.shows("AFTER 2 EPISODES") and lab.shows("+1.92")


def test_planning_spreads_value_a_cell_a_sweep_and_settles_on_the_solution(lab):
    lab.click("Plan")
    for _ in range(9):
        lab.click("One sweep")
    assert reading(lab, "Value of the start").startswith("−")
    lab.click("Play")
    lab.wait_until(lambda: lab.shows("Settled"))
    expected = qgame.solve(catalog.DEFAULT_WORLD).start_value
    assert reading(lab, "Value of the start") == f"{expected:.4f}"


def test_the_board_table_and_curve_export(lab):
    lab.click("+50")
    lab.settle()
    result = qgame.train(catalog.DEFAULT_WORLD, episodes=50, curves=True)
    lab.click("Q-table CSV")
    for line in exported(lab, "two-ways-q-learning-q-table.csv"):
        assert float(line["right"]) == result.q[int(line["row"]), int(line["column"]), 1]
    lab.click("Curve CSV")
    returns = [float(line["return"]) for line in exported(lab, "two-ways-q-learning-curve.csv")]
    assert returns == result.curves["mean_return"].tolist()
    for name in ("two-ways-q-learning-board.png", "two-ways-q-learning-board-2.png"):
        lab.click("Board PNG")
        lab.click("Close")
        assert pygame.image.load(lab.services.folder / "exports" / name).size == (1600, 1120)


def test_a_world_becomes_a_fair_level_under_my_levels(sandbox):
    paste(sandbox, "..T..\n.BS.G\n..T..")
    sandbox.click("Edit")
    sandbox.click("Make a challenge")
    sandbox.click("Name")
    rename_field(sandbox, "Homework")
    sandbox.click("Leave empty, and the game writes one")
    sandbox.type("Mind the spikes.")
    sandbox.click("Make it fair")
    assert sandbox.shows("Success by ε")
    sandbox.click("Save to My levels")
    level = sandbox.services.library.find("Homework").scenario
    assert not fairness.check(level, Work()).faults
    for label in ("Back", "My levels", "Homework"):
        sandbox.click(label)
    assert sandbox.shows("Mind the spikes.")
    assert play(sandbox, level.rules.solution).stars == 3


def test_a_world_that_cannot_be_fair_says_why(sandbox):
    paste(sandbox, "S..G")
    sandbox.click("Edit")
    sandbox.click("Make a challenge")
    sandbox.click("Make it fair")
    assert sandbox.shows("try bait near the start")


def test_slip_misleads_dyna_q_as_its_note_says():
    def share(algorithm):
        settings = {"algorithm": algorithm, "alpha": 0.05, "epsilon": 0.5, "decay": 1}
        return qgame.train("ice-rink", episodes=3000, agents=200, **settings).optimal_share

    assert share("dyna-q") < share("q-learning") - 0.3


def test_an_unseen_world_may_start_beyond_the_last_cell_of_the_one_before(sandbox):
    paste(sandbox, "SG")
    for _ in range(5):
        for label in ("Lab", "Be the agent", "An unseen world"):
            sandbox.click(label)
        assert sandbox.app.scene.session.world.size > 2
        sandbox.click("Back")
