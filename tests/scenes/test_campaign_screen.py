"""The campaign, driven as a player drives it."""

import json
from dataclasses import replace

import pygame
import pytest
from playing import drop, pad, paste, play, steer
from pygame.event import Event

from qgame import cli
from qgame.levels.judge import attempt
from qgame.scenes.level.scene import Phase
from qgame.storage import catalog
from qgame.storage.writer import as_toml
from qgame.text.settings import describe


def open_level(game, name):
    game.click("Settings")
    game.click("Unlock every level")
    game.click("Back")
    game.click("Campaign")
    game.click(catalog.built_in(name).name)
    return game.app.scene


def test_every_level_is_won_from_an_empty_profile_to_the_ending(launch):
    game = launch((1024, 640))
    game.click("Campaign")
    game.click("Play level 1")
    for name in catalog.levels():
        level = catalog.built_in(name)
        assert game.shows(level.rules.brief) and not game.app.ui.shortened
        assert play(game, level.rules.solution).stars == 3, name
        assert game.shows(level.rules.lesson) and game.shows("Success by")
        assert not game.app.ui.shortened
        game.click("Finish" if name == catalog.levels()[-1] else "Next level")
    assert game.shows("The squad graduates") and game.shows("72 of 72 stars")
    later = launch()
    later.click("Campaign")
    assert later.shows("72 of 72")


def test_a_star_opens_the_next_level(game):
    second = catalog.built_in(catalog.levels()[1]).name
    game.click("Campaign")
    assert not game.widget(second).enabled
    game.click("Play level 1")
    play(game, [("epsilon", 0.55)])
    game.click("Back")
    assert game.widget(second).enabled


def test_hints_come_after_failed_tries(game):
    first, second = open_level(game, "first-steps").rules.hints
    assert not game.shows("Hint")
    play(game, [])
    game.click("Hint")
    assert game.shows(first) and not game.shows("Another hint")
    play(game, [("epsilon", 1.0)])
    game.click("Another hint")
    assert game.shows(second)


def test_a_watched_run_takes_15_to_40_seconds_and_can_be_paused(game):
    scene = open_level(game, "hairpin")
    game.slide("Exploration ε", 0.3)
    game.click("Start")
    game.wait(5, pace=0.1)
    assert all(map(game.shows, ("Time left", "Lives", "Score")))
    game.click("Pause")
    episode = scene.run.episode
    game.wait(3, pace=0.1)
    assert scene.run.episode == episode
    game.click("Resume")
    game.wait(9.5, pace=0.1)
    assert scene.phase == Phase.RUN
    game.wait(15, pace=0.1)
    assert scene.phase == Phase.DEBRIEF
    expected = attempt(scene.level, replace(scene.level.settings, epsilon=0.3))
    assert scene.run.result.verdict.passed.tolist() == expected.passed.tolist()


def test_a_steered_run_replays_exactly_in_the_window_and_on_the_command_line(game, capsys):
    scene = open_level(game, "throttle")
    verdict = play(game, [("schedule", ((0, 1.0), (7, 0.0), (12, 1.0), (20, 0.0)))])
    assert 0 < verdict.share < 1
    schedule = describe("schedule", scene.tries[-1].settings["schedule"])
    assert cli.main(["attempt", "throttle", "--schedule", schedule, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["share"] == verdict.share
    game.click("Replay")
    game.click("Skip")
    assert scene.run.result.verdict.earned.tolist() == verdict.earned.tolist()
    assert len(scene.tries) == 1


def test_a_steered_level_can_be_planned_paused(game):
    scene = open_level(game, "second-wind")
    game.click("Plan ahead, with no reacting")
    game.click("Add a burst")
    labels = ("Burst 1 from", "Burst 1 until", "Burst 2 from", "Burst 2 until")
    for label, (episode, _) in zip(labels, scene.level.solved.schedule, strict=True):
        game.slide(label, episode / scene.rules.episodes)
    assert play(game, []).stars == 3
    assert scene.tries[-1].settings["schedule"] == scene.level.solved.schedule


def test_the_mouse_alone_steers(game):
    scene = open_level(game, "throttle")
    game.click("Start")
    place = game.widget("Hold to explore").box.centre
    kinds = {True: pygame.MOUSEBUTTONDOWN, False: pygame.MOUSEBUTTONUP}
    steer(
        game,
        scene.level.solved.schedule,
        lambda on: game.frame(Event(kinds[on], pos=place, button=1)),
    )
    game.click("Skip")
    assert scene.run.result.verdict.stars == 3


def test_losing_the_window_pauses_a_steered_run(game):
    scene = open_level(game, "throttle")
    game.click("Start")
    game.send(Event(pygame.WINDOWFOCUSLOST))
    assert scene.paused


@pytest.mark.parametrize("device", ["keyboard", "gamepad"])
def test_keys_or_a_gamepad_alone_play_each_kind_of_level(game, device):
    buttons = {
        pygame.K_RETURN: pygame.CONTROLLER_BUTTON_A,
        pygame.K_ESCAPE: pygame.CONTROLLER_BUTTON_B,
        pygame.K_RIGHT: pygame.CONTROLLER_BUTTON_DPAD_RIGHT,
        pygame.K_TAB: pygame.CONTROLLER_BUTTON_RIGHTSHOULDER,
    }

    def press(key):
        game.press(key) if device == "keyboard" else pad(game, buttons[key])

    def choose(label):
        for _ in range(40):
            if game.widget(label).focused and game.app.ui.by_keys:
                return press(pygame.K_RETURN)
            press(pygame.K_TAB)
        return pytest.fail(f"{label} cannot be reached")

    def trigger(down):
        axis = pygame.CONTROLLER_AXIS_TRIGGERRIGHT
        game.frame(Event(pygame.CONTROLLERAXISMOTION, axis=axis, value=32767 * down))

    def stars():
        choose("Skip")
        return game.app.scene.run.result.verdict.stars

    game.services.profile.set_preferences(unlock_all=True)
    press(pygame.K_RETURN)
    press(pygame.K_RETURN)
    for _ in range(55):
        press(pygame.K_RIGHT)
    press(pygame.K_RETURN)
    assert stars() == 3
    press(pygame.K_RETURN)
    assert game.shows("Level 2 of")

    press(pygame.K_ESCAPE)
    choose("Throttle")
    press(pygame.K_RETURN)
    steer(game, game.app.scene.level.solved.schedule, trigger if device == "gamepad" else None)
    assert stars() == 3

    press(pygame.K_ESCAPE)
    choose("Daydream")
    choose("Dyna-Q")
    choose("Start")
    assert stars() == 3


def test_a_level_opens_in_the_sandbox_with_the_tried_settings(game):
    game.services.profile.set_preferences(seen_intro=True)
    scene = open_level(game, "first-steps")
    play(game, [("epsilon", 0.2)])
    game.click("Open in sandbox")
    session = game.app.scene.session
    assert (session.world, session.settings.epsilon) == (scene.level.world, 0.2)


def test_a_pasted_level_plays_and_joins_my_levels_once(game):
    level = replace(catalog.built_in("first-steps"), name="From a friend")
    for _ in range(2):
        paste(game, as_toml(level))
        assert play(game, level.rules.solution).stars == 3
        game.click("Finish")
    game.click("My levels")
    assert game.shows("From a friend") and game.shows("3 of 3 stars")


def test_a_dropped_folder_plays_as_a_pack(game, tmp_path):
    (pack := tmp_path / "Homework").mkdir()
    for file, name in (("2.toml", "hairpin"), ("10.toml", "gloom")):
        (pack / file).write_text(as_toml(catalog.built_in(name)), encoding="utf-8")
    (pack / "broken.toml").write_text("map =")
    drop(game, pack)
    game.click("Hairpin")
    play(game, catalog.built_in("hairpin").rules.solution)
    game.click("Next level")
    assert game.shows("Gloom") and game.shows("Level 2 of 2")


def test_settings_are_kept(launch):
    game = launch()
    game.click("Settings")
    game.slide("Music", 0)
    game.click("Reduced motion")
    game.click("Largest")
    preferences = launch().services.profile.preferences
    assert (preferences.music_volume, preferences.reduced_motion) == (0, True)
    assert preferences.text_size == 1.2
