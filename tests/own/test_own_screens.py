"""A player's own learner in the window, used as a player would."""

import time
from dataclasses import replace

import pygame
import pytest
from pygame.event import Event

from qgame.scenes.level.course import Course
from qgame.scenes.level.scene import LevelScene
from qgame.storage import catalog
from qgame.storage.level_records import Try

ACT = "        values = self.q[state].tolist()\n"


def until(game, done):
    """The learner's process keeps real time."""
    deadline = time.monotonic() + 60
    while not done():
        assert time.monotonic() < deadline, game.app.ui.written
        game.frame(seconds=0.1)


def drop(game, path):
    game.send(Event(pygame.DROPFILE, file=str(path)))


def use(game, path):
    drop(game, path)
    game.click("Run it")


def test_the_starter_button_makes_it_the_robot_and_stopping_brings_back_the_games(sandbox):
    assert not sandbox.shows("own learner")
    sandbox.click("Lab")
    sandbox.click("Your own learner")
    sandbox.click("New starter file")
    assert sandbox.shows(str(sandbox.services.folder / "learners" / "my_learner.py"))
    sandbox.click("Close")
    session = sandbox.app.scene.session
    sandbox.click("Learn")
    sandbox.click("Step")
    until(sandbox, lambda: sandbox.shows(f"learn({session.world.start}, "))
    assert session.squad.steps == 1
    assert not sandbox.shows("ε now")
    sandbox.click("+500")
    until(sandbox, lambda: sandbox.shows("optimal") and not session.running)
    assert (session.squad.episode, session.curve.episodes) == (500, 500)

    sandbox.click("Lab")
    sandbox.click("Your own learner")
    sandbox.click("Stop using it")
    sandbox.click("Close")
    assert sandbox.shows("ε now")
    assert session.squad.steps == 0


def test_a_dropped_file_is_run_only_when_the_player_says_so(sandbox, learner_file, processes):
    path, _ = learner_file()
    for key in (pygame.K_RETURN, pygame.K_ESCAPE):
        drop(sandbox, path)
        assert sandbox.shows("Use this as your learner?")
        sandbox.press(key)
        sandbox.wait(0.2)
    assert not processes
    use(sandbox, path)
    assert sandbox.shows("Learner: mine.py")
    assert len(processes) == 1


def test_saving_the_file_mends_a_run_that_failed(sandbox, learner_file):
    path, line = learner_file("self.epsilon *= DECAY", "self.epsilon *= DEKAY  #!")
    use(sandbox, path)
    sandbox.click("+50")
    until(sandbox, lambda: sandbox.shows(f"mine.py, line {line}: NameError"))
    session = sandbox.app.scene.session
    assert not session.running
    learner_file("np.zeros(", "7 + np.zeros(")
    until(sandbox, lambda: session.squad.steps and session.table.q.max() == 7)
    assert session.running
    assert not sandbox.shows("NameError")


def test_a_learner_in_a_loop_holds_up_no_frame_and_is_ended_by_a_save(
    sandbox, learner_file, processes
):
    path, _ = learner_file(ACT, "        while True: pass\n")
    use(sandbox, path)
    sandbox.click("Play")
    until(sandbox, lambda: sandbox.shows("mine.py has not answered"))
    sandbox.click("Edit")
    assert sandbox.shows("Make a challenge")
    learner_file()
    until(sandbox, lambda: sandbox.app.scene.session.squad.steps)
    assert processes[0].wait(10) is not None


@pytest.fixture
def level_scene(game):
    def enter(path, number=0, episodes=30):
        level = catalog.built_in(catalog.levels()[number])
        level = replace(level, challenge=replace(level.rules, episodes=episodes))
        use(game, path)
        game.app.scene.push(LevelScene(game.services, Course((level,), ("it",), ("plain",)), 0))
        game.wait(0.1)
        return game

    return enter


def test_its_stars_are_kept_apart(level_scene, learner_file, launch):
    game = level_scene(learner_file()[0], episodes=120)
    assert game.shows("No effect on your own learner: epsilon")
    assert not game.shows("Exploration ε")
    game.click("Run")
    game.press(pygame.K_s)
    until(game, lambda: game.shows("succeeded"))
    game.close()
    profile = launch().services.profile
    assert profile.record("own-learner:it").stars > 0
    assert (profile.record("it").stars, profile.record("it").tries) == (0, ())


def test_a_level_shows_a_fault_and_runs_again_once_it_is_mended(level_scene, learner_file):
    path, line = learner_file(ACT, "        return 9  #!\n")
    game = level_scene(path, episodes=3)
    game.click("Run")
    until(game, lambda: game.shows(f"mine.py, line {line}: act("))
    learner_file()
    until(game, lambda: game.app.scene.run)
    game.press(pygame.K_s)
    until(game, lambda: game.shows("of 100 succeeded"))


def test_leaving_a_level_ends_a_learner_that_is_in_a_loop(level_scene, learner_file, processes):
    game = level_scene(learner_file(ACT, "        while True: pass\n")[0])
    game.patience = 0.01
    game.click("Run")
    until(game, lambda: game.shows("Waiting for mine.py"))
    game.close()
    assert processes[0].wait(10) is not None


def test_it_races_the_games_learner(sandbox, learner_file):
    path, line = learner_file(ACT, "        return 9  #!\n")
    use(sandbox, path)
    sandbox.click("Lab")
    sandbox.click("Race")
    until(sandbox, lambda: sandbox.shows(f"mine.py, line {line}"))
    assert sandbox.shows("A: mine.py")
    assert sandbox.shows("B: Q-learning")
    sandbox.click("Side A")
    sandbox.slide("Episodes", 0)
    learner_file()
    until(sandbox, lambda: sandbox.shows("20 of 20"))
    mine = sandbox.app.scene.lanes[0]
    assert mine.squad.q.any()
    assert len(mine.result().curves["mean_return"]) == 20


def test_the_campaign_shows_its_stars_while_it_is_in_use(game, learner_file):
    first, last = catalog.levels()[0], Course.built_in("campaign").levels[-1]
    game.services.profile.add_try(f"own-learner:{first}", Try({}, 0.8, 2))
    game.click("Campaign")
    assert game.shows("0 of ")
    use(game, learner_file()[0])
    assert game.shows("2 of ")
    game.click(last.name)
    assert game.shows("The squad is mine.py")
    game.click("Your own learner")
    game.click("Stop using it")
    game.click("Close")
    assert not game.shows("mine.py")
