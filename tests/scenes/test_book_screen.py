"""The races, charts, planners and worked updates of a course, driven as a lecturer drives them."""

import csv
import re

import numpy as np
import pygame
import pytest
from playing import paste, reading

import qgame
from qgame.learning.learners import EXPLORATIONS, LEARNERS
from qgame.storage.races import book_races
from qgame.text.planning import METHODS
from qgame.ui import text, theme
from qgame.ui.theme import SMALLEST_WINDOW

RACES = book_races()
NUMBER = r"\(?(-?[\d.]+(?:e-?\d+)?)\)?"
UPDATE = re.compile(
    rf"{NUMBER} ← {NUMBER} \+ {NUMBER} \[{NUMBER}(?: \+ {NUMBER}×{NUMBER})? - {NUMBER}\]"
)


@pytest.fixture
def lab(launch):
    game = launch(SMALLEST_WINDOW)
    for label in ("Sandbox", "Look around first", "Lab"):
        game.click(label)
    return game


def open_world(game, name):
    game.click("World")
    game.click(name)


def exported(game, name):
    game.click("Close")
    lines = (game.services.folder / "exports" / name).read_text().splitlines()
    return list(csv.DictReader(lines))


def worked(game):
    return next((line for line in game.app.ui.written if " ← " in line and "α" not in line), None)


@pytest.mark.parametrize("algorithm", LEARNERS)
def test_the_worked_update_adds_up_under_every_way_of_exploring(lab, algorithm):
    world = "[world]\nmax_steps = 7\nstep_reward = -0.125\nslip = 0.2\n[agent]\nalpha = 0.375"
    paste(lab, f'map = """\nS..\n.TG\n"""\n{world}\ngamma = 0.875\ninitial_q = 0.9')
    learner = LEARNERS[algorithm]
    lab.click(learner.title)
    for way in EXPLORATIONS.values():
        lab.click(way.title)
        checked = 0
        while checked < 4:
            lab.press(pygame.K_n)
            assert lab.shows(way.formula) and lab.shows(learner.formula)
            assert not lab.app.ui.shortened
            if line := worked(lab):
                figures = UPDATE.fullmatch(line.replace("−", "-")).groups("0")
                after, before, alpha, rewards, discount, future, again = map(float, figures)
                total = before + alpha * (rewards + discount * future - again)
                assert before == again and after == pytest.approx(total, abs=0.0013), line
                checked += 1


@pytest.mark.parametrize(
    ("piece", "words"),
    [
        ("calm = [[0, 0]]", "On a calm pad"),
        ("sparks = [[0, 0]]", "On a spark"),
        ("lantern = [[0, 0, 1]]", "In the lantern's light"),
        ("lantern = [[0, 0, 2]]", "exp(Q(s,a) / temperature)"),
    ],
)
def test_a_piece_that_overrules_the_way_of_exploring_is_named(lab, piece, words):
    paste(lab, f'format = 2\nmap = "S..G"\n[agent]\nexploration = "softmax"\n{piece}')
    lab.click("Step")
    assert lab.shows(words)


@pytest.mark.parametrize("learner", ["Q-learning", "Double Q", "Dyna-Q+"])
def test_a_hidden_answer_is_nowhere_until_asked_and_the_run_is_the_same(lab, learner):
    lab.click(learner)
    lab.click("Step hides its answer")
    paste(lab, f'map = "SG"\n[agent]\nalgorithm = "{lab.app.scene.session.settings.algorithm}"')
    session = lab.app.scene.session
    while session.squad.episode < 3:
        table, episodes = session.table.q.copy(), session.curve.episodes
        lab.press(pygame.K_n)
        question = worked(lab)
        assert question.startswith("? ← ") and not lab.app.ui.shortened
        assert np.array_equal(session.table.q, table) and session.curve.episodes == episodes
        lab.press(pygame.K_n)
        assert worked(lab).endswith(question[1:]) and "?" not in worked(lab)
    assert np.array_equal(session.table.q, qgame.train(session.scenario, 3).state_q)


@pytest.mark.parametrize("style", [theme.SMALL, theme.STRONG])
def test_the_fonts_have_every_sign_of_every_formula(game, style):
    def pixels(sign):
        return pygame.image.tobytes(text.render(sign, style.file, 20, theme.TEXT), "RGBA")

    formulas = [record.formula for record in (*LEARNERS.values(), *EXPLORATIONS.values())]
    formulas += [learner.afterword for learner in LEARNERS.values()]
    formulas += [formula for words in METHODS.values() for formula in words.formulas]
    missing = [sign for sign in {*"".join(formulas), "∝"} if pixels(sign) == pixels("語")]
    assert missing == ["∝"]


def test_a_question_lapses_when_a_knob_moves(lab):
    lab.click("Step hides its answer")
    lab.click("Step")
    lab.slide("Learning rate α", 1)
    assert worked(lab) is None
    lab.click("Step")
    assert worked(lab).startswith("? ← 0.000 + 1 [")


def test_the_sandbox_charts_what_suits_the_world_and_exports_it_all(lab):
    assert lab.shows("Return per episode")
    open_world(lab, "dyna-maze")
    lab.click("+50")
    lab.settle()
    assert lab.shows("Steps per episode") and lab.shows("best route")
    lab.click("Next chart")
    assert lab.shows("Reward so far")
    lab.click("Curve CSV")
    last = exported(lab, "dyna-maze-q-learning-curve.csv")[-1]
    assert float(last["cumulative_steps"]) == qgame.train("dyna-maze", 50).steps
    assert float(last["cumulative_reward"]) == 50
    open_world(lab, "two-ways")
    assert lab.shows("Return per episode")


def test_under_softmax_no_epsilon_is_shown_or_mapped(lab):
    paste(lab, "S.G")
    lab.click("Softmax")
    assert not lab.shows("ε now") and not lab.shows("ε 1")
    lab.click("Map")
    assert lab.shows("Temperature →") and not lab.shows("ε")


def test_a_click_on_a_learners_row_of_the_map_takes_that_learner(lab):
    paste(lab, "SG")
    lab.click("Map")
    lab.slide("Episodes", 0)
    lab.click("Up learner")
    assert lab.shows("Dyna-Q+") and not lab.app.ui.shortened
    box, scale = lab.widget("Heat map").box, lab.app.ui.scale
    lab.drag(((box.right - 2) * scale, (box.bottom - box.h * 1.5 / len(LEARNERS)) * scale))
    settings = lab.app.scene.session.settings
    assert (settings.algorithm, settings.epsilon) == ("sarsa", 1)


def test_each_race_sets_itself_up_and_its_story_goes_with_a_change(lab):
    lab.click("Race")
    for race in RACES.values():
        lab.click(race.title)
        assert lab.shows(race.story) and lab.app.scene.chart == race.chart
        for chart in ("Return", "Steps", "Cumulative"):
            lab.click(chart)
            lab.wait(0.3, pace=0.1)
            assert not lab.app.ui.shortened
    for label in ("Side B", "Softmax", "From the book"):
        lab.click(label)
    assert not lab.shows(race.story) and lab.shows("Softmax, ")


def test_a_race_can_go_an_episode_at_a_time(lab):
    lab.click("Race")
    lab.click(RACES["n-step"].title)
    lab.wait(1, pace=0.1)
    for played in (1, 2, 3):
        lab.click("One episode")
        lab.wait(0.5, pace=0.1)
        assert reading(lab, "Episodes played") == f"{played} of 50"
    lab.click("Go on")
    lab.settle()
    assert reading(lab, "Episodes played") == "50 of 50"
    late = lab.app.scene.lanes[1].result().curves["mean_steps"][40:].mean()
    assert reading(lab, "Late steps") == f"{late:.1f}"


def test_a_races_chart_exports_as_the_one_that_is_chosen(lab):
    lab.click("Race")
    lab.click(RACES["dyna"].title)
    for chart in ("Steps", "Cumulative"):
        for label in (chart, "Chart PNG", "Close"):
            lab.click(label)
    steps, totals = (file.read_bytes() for file in (lab.services.folder / "exports").iterdir())
    assert steps.startswith(b"\x89PNG") and steps != totals


def test_plan_evaluates_and_improves_a_policy(lab):
    open_world(lab, "four-by-four")
    lab.click("Plan")
    lab.click("Evaluation")
    for _ in range(10):
        lab.click("One sweep")
    assert lab.shows("Σ π(a|s)") and reading(lab, "Value of the start") == "−8.9673"
    lab.click("Policy iteration")
    for label in ("One sweep", "One sweep", "One sweep", "Improve now"):
        lab.click(label)
    assert lab.shows("Improvement 1 changed the policy in 14 states")
    lab.click("Play")
    lab.wait_until(lambda: lab.shows("Settled"))
    assert lab.shows("1 improvement:") and reading(lab, "Value of the start") == "−3.0000"
