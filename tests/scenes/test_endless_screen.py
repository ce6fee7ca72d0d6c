"""Endless, driven as a player drives it."""

import json
from datetime import date

import pygame
import pytest
from pygame.event import Event

from qgame.endless.changes import WAVE
from qgame.endless.maze import WIDTH
from qgame.endless.run import Act
from qgame.endless.situation import Remark, Situation
from qgame.endless.upgrades import CHARGE_ODDS, Card, Upgrade
from qgame.scenes.endless.game_over import GameOver
from qgame.storage.endless_file import EndlessFile, HighScore, SavedRun
from qgame.text.endless import REMARKS

SMALL = (1024, 560)


def start(game, seed="2027"):
    for label in ("Endless", "Seed"):
        game.click(label)
    game.type(seed)
    game.click("Use")
    game.click("Start")
    return game.app.scene.run


def pixel(game, cell):
    return game.app.scene.view.camera.rect_of(cell).center


def skip(game, done):
    """Lets time pass without drawing it."""
    for _ in range(WAVE + 20):
        if not done():
            game.app.scene.update(0.1)
    assert done()
    game.wait(0.8, pace=0.1)


def on_disk(game):
    return EndlessFile(game.services.folder, [])


@pytest.fixture
def game(launch):
    return launch(SMALL)


def test_a_newcomer_who_follows_the_board_gets_a_shortcut(game):
    run = start(game)
    skip(game, lambda: run.chances)
    assert game.shows("Click to light it") and game.shows("10 in 65 steps")
    door = pixel(game, run.chances[0].cell)
    game.drag(door)
    game.wait_until(lambda: game.shows("65 → 33 steps!"))
    game.wait_until(lambda: game.shows("Right-click to put it out"))
    game.right_click(door)
    assert run.lantern is None and game.shows("10 in 33 steps") and not game.app.ui.shortened


def test_the_lantern_by_mouse_keys_and_gamepad(game):
    run = start(game)
    game.drag(pixel(game, 50), pixel(game, 52))
    assert run.lantern == 52
    game.drag(pixel(game, 52))
    assert run.lantern is None
    game.press(pygame.K_DOWN)
    game.press(pygame.K_RETURN)
    assert run.lantern == 52 + WIDTH
    game.send(Event(pygame.CONTROLLERBUTTONDOWN, button=pygame.CONTROLLER_BUTTON_A))
    assert run.lantern is None
    game.drag(pixel(game, 0))
    assert run.lantern == 0


def test_time_can_wait_for_the_space_bar(game):
    game.click("Endless")
    game.click("Time runs only while Space is held")
    game.click("Start")
    run = game.app.scene.run
    game.wait(1.5, pace=0.1)
    assert run.tick == 0 and game.shows("Hold Space")
    game.press(pygame.K_DOWN)
    game.hold(pygame.K_SPACE, True)
    game.wait(1, pace=0.1)
    game.hold(pygame.K_SPACE, False)
    game.wait(0.8, pace=0.1)
    assert run.tick == 10 and run.lantern is None


def test_a_spark_is_picked_and_placed_and_then_the_lantern_is_in_hand_again(game):
    run = start(game, "1")
    skip(game, lambda: run.offer)
    assert run.tick == WAVE and game.shows("Wave 1 survived") and len(game.app.stack) == 4
    game.click("Spark")
    game.press(pygame.K_2)
    game.drag(pixel(game, 24))
    game.drag(pixel(game, 70))
    assert (run.pieces[Act.SPARK], run.lantern, run.wave) == ([24], 70, 2)


def test_a_run_survives_quitting(game, launch):
    run = start(game)
    skip(game, lambda: run.chances)
    game.drag(pixel(game, run.chances[0].cell))
    skip(game, lambda: run.seconds > 11)
    assert on_disk(game).run.ticks == 100
    game.close()
    later = launch(SMALL)
    later.click("Endless")
    later.click("Go on")
    again = later.app.scene.run
    assert (again.tick, again.charge, again.lantern) == (run.tick, run.charge, run.lantern)


def test_leaving_between_waves_keeps_the_offer(game):
    run = start(game)
    skip(game, lambda: run.offer)
    game.press(pygame.K_ESCAPE)
    game.click("Go on")
    assert game.shows("Wave 1 survived")


def test_the_end_says_what_went_wrong_and_enters_the_score_once(game):
    run = start(game)
    skip(game, lambda: run.offer)
    game.press(pygame.K_1)
    skip(game, lambda: run.over)
    assert on_disk(game).run is None and on_disk(game).scores[0].points == run.points
    game.wait_until(lambda: isinstance(game.app.scene, GameOver))
    game.send()
    assert game.shows("never lit") and game.shows("The dotted way was open")
    for letter in "zed":
        game.type(letter)
    game.click("Done")
    assert game.shows("ZED") and game.shows(str(run.points))
    assert [(s.initials, s.ticks, s.seed) for s in on_disk(game).scores] == [
        ("ZED", run.tick, 2027)
    ]


def test_a_run_can_be_ended_before_it_has_scored(game):
    start(game)
    game.click("Pause")
    game.click("End the run")
    assert game.shows("Game over")
    game.click("Done")
    assert game.shows("High scores") and (on_disk(game).run, on_disk(game).scores) == (None, ())


def test_every_remark_and_card_fits_the_smallest_screen(game):
    game.services.profile.set_preferences(text_size=1.2)
    run = start(game)
    run.kit.update([Upgrade.SPARK, Upgrade.PAD, Upgrade.WIDE, Upgrade.TRACES])
    for remark in Remark:
        game.app.scene._said = Situation(remark)
        game.frame(seconds=0)
        assert game.shows(REMARKS[remark][0]) and not game.app.ui.shortened
    for offer in (list(Upgrade)[:3], list(Upgrade)[3:]):
        run.offer = tuple(Card(upgrade, upgrade in CHARGE_ODDS) for upgrade in offer)
        game.wait(0.6, pace=0.1)
        assert game.shows("Pick one") and not game.app.ui.shortened
        game.press(pygame.K_1)


def test_a_new_run_enters_the_one_that_was_waiting(game):
    run = start(game)
    skip(game, lambda: run.points > 100)
    game.press(pygame.K_p)
    game.click("Save and leave")
    game.click("Start")
    game.close()
    assert [score.points for score in on_disk(game).scores] == [run.points]


def test_a_run_that_no_longer_replays_says_so_and_is_kept(game):
    file, saved = on_disk(game), SavedRun("a", 7, 50, 99_999, ())
    file.keep(saved, "AAA")
    file.save()
    game.click("Endless")
    game.click("Go on")
    assert game.shows("not 99,999") and on_disk(game).run == saved


def test_two_open_copies_both_keep_their_scores(game):
    copies = [on_disk(game), on_disk(game)]
    for n, file in enumerate(copies):
        file.finish(HighScore(str(n), "AAA", 5 + n, 1, 1))
        file.save()
    assert [score.points for score in on_disk(game).scores] == [6, 5]


def test_old_scores_have_a_table_of_their_own(launch, tmp_path):
    old = {"initials": "OLD", "points": 4321, "worlds": 2, "seed": 9}
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "progress.json").write_text(json.dumps({"format": 1, "scores": [old]}))
    game = launch(SMALL)
    game.click("Endless")
    assert not game.shows("4321")
    game.click("From version 1.0")
    assert game.shows("OLD") and game.shows("4321") and not game.app.ui.shortened


def test_todays_seed_and_a_bad_one(game):
    days = [date.today()]
    game.click("Endless")
    game.click("Today")
    assert any(game.shows(f"{day:%Y%m%d}") for day in (*days, date.today()))
    game.click("Seed")
    game.type("soon")
    game.click("Use")
    assert game.shows("A seed is a whole number")
