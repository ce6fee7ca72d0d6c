"""Endless, driven as a player drives it."""

import json
import shutil
from datetime import date
from pathlib import Path

import pygame
import pytest
from pygame.event import Event

from qgame.endless.changes import WAVE
from qgame.endless.economy import BATTERY, DIG
from qgame.endless.inputs import Act
from qgame.endless.ledger import Fault
from qgame.endless.maze import FLOOR, SLOTS, TRAP, WIDTH, changed
from qgame.endless.rules import RULES
from qgame.endless.situation import Remark, Situation
from qgame.endless.upgrades import Kit, Upgrade, offer
from qgame.scenes.endless.game_over import GameOver
from qgame.scenes.endless.play import EndlessPlay
from qgame.storage.endless_file import EndlessFile, HighScore, SavedRun
from qgame.text.endless import REMARKS
from qgame.text.endless_ending import LESSONS
from qgame.ui import text
from qgame.ui.inputs import ARROW_KEYS

SMALL = (1024, 560)
FILE_OF_2_0 = Path(__file__).parents[1] / "fixtures" / "endless-2.0" / "endless.json"


def start(game, seed="2027"):
    for label in ("Endless", "Seed"):
        game.click(label)
    game.type(seed)
    game.click("Use")
    game.click("Start")
    return game.app.scene.run


def pixel(game, cell):
    return game.app.scene.view.camera.rect_of(cell).center


def skip(game, done, then=0.8):
    """Lets time pass without drawing it."""
    for _ in range(WAVE + 20):
        if not done():
            game.app.scene.update(0.1)
    assert done()
    game.wait(then, pace=0.1)
    game.frame(seconds=0)


def on_disk(game):
    return EndlessFile(game.services.folder, [])


@pytest.fixture
def game(launch):
    return launch(SMALL)


def test_a_newcomer_who_follows_the_board_gets_a_richer_gem(game):
    run = start(game, "2031")
    before = len(run.route) - 1
    skip(game, lambda: run.chances)
    assert game.shows("light the way in") and game.shows(f"10 in {before} steps")
    way_in = pixel(game, run.chances[0].trail[-2])
    game.drag(way_in)
    game.wait_until(lambda: game.shows("more!"))
    game.wait_until(lambda: game.shows("Right-click to put it out"))
    game.right_click(way_in)
    assert run.lantern is None and not game.shows("10 in") and not game.app.ui.shortened


def test_the_first_spare_is_pointed_out_and_a_cut_is_announced(game):
    run = start(game)
    run.ledger.taken = 1  # Or the first chance would still be pointed out.
    skip(game, lambda: run.threats)
    assert game.shows("A spare is coming")
    skip(game, lambda: run.threats[0].spare.due <= run.tick)
    assert game.shows("A spare. Teach it before")
    assert run.threats[0].cell in run.route and not run.cut
    skip(game, lambda: run.cut, then=0)
    assert "Cut!" in game.app.ui.written


def test_pause_explains_the_marks_and_cracks_only_once_there_is_a_pick(game):
    run = start(game)
    for tick, cracks in ((run.tick, False), (WAVE, True)):
        run.tick = tick
        game.click("Pause")
        assert game.shows("pips are full") and game.shows("Each dot is a dig") == cracks
        assert not game.app.ui.shortened
        game.click("Go on")


def test_the_score_does_not_fill_the_cache_of_rendered_text(game):
    run = start(game)
    skip(game, lambda: run.points > 100)
    before = text.render.cache_info().misses
    for _ in range(60):
        run.ledger.points += 1000
        game.frame()
    assert text.render.cache_info().misses - before < 30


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
    game.click("Time runs only while I hold Space")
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


def test_sparks_are_laid_once_and_a_click_while_they_are_away_only_says_so(game):
    run = start(
        game, str(next(s for s in range(99) if Upgrade.SPARK in offer(s, 1, Kit(), RULES.deck)))
    )
    skip(game, lambda: run.offer)
    assert run.tick == WAVE and game.shows("Wave 1 survived") and len(game.app.stack) == 4
    game.click("Sparks")
    chance = run.chances[0]
    for cell in (chance.cell, 70):
        assert not game.shows("Sparks are back")
        game.press(pygame.K_2)
        game.drag(pixel(game, cell))
    assert (run.sparks, run.lantern, run.wave) == ([*chance.trail[:-1]], None, 2)
    assert game.shows("No sparks yet") and "15 s" in game.app.ui.written
    game.drag(pixel(game, 70))
    assert run.lantern == 70
    game.press(pygame.K_F1)
    assert game.shows("Sparks") and not game.shows("Wide lantern")


def test_a_wall_is_dug_by_mouse_or_keys_and_a_miss_costs_nothing(game):
    run = start(game)
    game.press(pygame.K_d)
    assert not game.shows("Click a dotted wall")
    skip(game, lambda: run.offer)
    assert game.shows("The walls crack") and not game.app.ui.shortened
    game.press(pygame.K_1)
    run.charge = BATTERY / 2
    game.press(pygame.K_d)
    game.drag(pixel(game, 0))
    assert game.shows("Only a wall with dots") and (run.charge, run.lantern) == (
        BATTERY / 2,
        None,
    )
    first, *_, last = (site.cell for site in run.digs.cracks)
    assert not game.shows("Click a dotted wall")
    game.press(pygame.K_d)
    game.drag(pixel(game, first))
    assert (run.charge, run.lantern) == (BATTERY / 2 - DIG, first)
    for _ in range(3):
        if not game.shows("Click a dotted wall"):
            game.press(pygame.K_r)
    (row, column), (to_row, to_column) = divmod(first, WIDTH), divmod(last, WIDTH)
    for key, times in zip(
        ARROW_KEYS,
        (row - to_row, to_column - column, to_row - row, column - to_column),
        strict=True,
    ):
        for _ in range(times):
            game.press(key)
    game.press(pygame.K_RETURN)
    assert run.lantern == last and run.maze[first] == run.maze[last] == FLOOR
    game.right_click(pixel(game, last))
    run.charge = BATTERY - 1
    skip(game, lambda: run.ledger.good_digs + run.ledger.poor_digs, then=0)
    assert game.shows("that dig repaid only")


def test_the_light_on_a_dug_wall_keeps_off_red_cells(game):
    run = start(game)
    skip(game, lambda: run.offer)
    game.press(pygame.K_1)
    run.charge, run.kit, door = BATTERY / 2, Kit(), run.digs.cracks[0].cell
    along = 1 if abs(SLOTS[door][0] - door) == WIDTH else WIDTH
    run.maze = changed(run.maze, {door + along: TRAP})
    game.press(pygame.K_d)
    game.drag(pixel(game, door))
    assert run.maze[door] == FLOOR and run.lantern is None and game.shows("Dug, but not lit")


def test_labels_stop_teaching_once_a_run_has_lasted_two_waves(game):
    file = on_disk(game)
    file.finish(HighScore("a", "AAA", 1000, 2 * WAVE, 1))
    file.save()
    run = start(game, "2031")
    skip(game, lambda: run.chances)
    assert game.shows("tries nothing new") and not game.shows("light the way in")


def test_sparks_that_would_not_touch_the_river_are_kept(game):
    run = start(game)
    run.kit[Upgrade.SPARK] = 1
    game.frame()
    game.press(pygame.K_2)
    game.drag(pixel(game, 0))
    assert game.shows("Too far from the river") and not run.inputs


def test_a_run_survives_quitting(game, launch):
    run = start(game)
    skip(game, lambda: run.chances)
    game.drag(pixel(game, run.chances[0].cell))
    skip(game, lambda: run.seconds > 11)
    assert on_disk(game).waiting[0].ticks == 100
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
    assert on_disk(game).waiting is None and on_disk(game).scores()[0].points == run.points
    game.wait_until(lambda: isinstance(game.app.scene, GameOver))
    game.send()
    assert game.shows("Take more of what opens") and game.shows("the dotted way was open")
    assert game.shows("WHAT SHORTENED THE RUN") and game.shows("over the whole run")
    assert not game.shows("The drain outgrew") and not game.app.ui.shortened
    game.click("Letter 1")
    for letter in "zed":
        game.type(letter)
    game.click("Done")
    assert game.shows("ZED") and game.shows(f"{run.points:,}")
    assert [(s.initials, s.ticks, s.seed) for s in on_disk(game).scores()] == [
        ("ZED", run.tick, 2027)
    ]


@pytest.mark.parametrize(("key", "same"), [(pygame.K_RETURN, True), (pygame.K_F2, False)])
def test_one_key_starts_the_next_run(game, key, same):
    run = start(game, "7")
    skip(game, lambda: run.points > 100)
    game.click("Pause")
    game.click("End the run")
    game.press(key)
    game.wait_until(lambda: isinstance(game.app.scene, EndlessPlay))
    assert (game.app.scene.run.seed == 7) == same and game.app.scene.run.points < run.points
    assert [score.points for score in on_disk(game).scores()] == [run.points]


def test_a_run_can_be_ended_before_it_has_scored(game):
    start(game)
    game.click("Pause")
    game.click("End the run")
    assert game.shows("Game over")
    game.click("Done")
    assert game.shows("High scores") and (on_disk(game).waiting, on_disk(game).scores()) == (
        None,
        (),
    )


def test_every_remark_and_card_fits_the_smallest_screen(game):
    game.services.profile.set_preferences(text_size=1.2)
    run = start(game)
    run.kit.update([Upgrade.SPARK, Upgrade.PAD, Upgrade.WIDE, Upgrade.TRACES])
    for remark in Remark:
        game.app.scene._said = Situation(remark)
        game.frame(seconds=0)
        assert game.shows(REMARKS[remark][0]) and not game.app.ui.shortened
    for wave, first in enumerate((4, 2, 0) * 2, 1):
        run.tick, run.kit = wave * WAVE, Kit([Upgrade.TRACES] * (first == 4))
        run.offer = tuple(Upgrade)[first : first + 3]
        game.wait(0.9, pace=0.1)
        assert game.shows(f"Wave {wave} survived") and not game.app.ui.shortened
        game.press(pygame.K_1)


def test_a_new_run_enters_the_one_that_was_waiting(game):
    run = start(game)
    skip(game, lambda: run.points > 100)
    game.press(pygame.K_p)
    game.click("Save and leave")
    game.click("Start")
    game.close()
    assert [score.points for score in on_disk(game).scores()] == [run.points]


def test_a_run_that_no_longer_replays_says_so_and_is_kept(game):
    file, saved = on_disk(game), SavedRun("a", 7, 50, 99_999, (), RULES.revision)
    file.keep(saved, "AAA")
    file.save()
    game.click("Endless")
    game.click("Go on")
    assert game.shows("not 99,999") and on_disk(game).waiting == (saved, RULES)


def test_two_open_copies_both_keep_their_scores(game):
    copies = [on_disk(game), on_disk(game)]
    for n, file in enumerate(copies):
        file.finish(HighScore(str(n), "AAA", 5 + n, 1, 1))
        file.save()
    assert [score.points for score in on_disk(game).scores()] == [6, 5]


def test_old_scores_have_a_table_of_their_own(launch, tmp_path):
    old = {"initials": "OLD", "points": 4321, "worlds": 2, "seed": 9}
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "progress.json").write_text(json.dumps({"format": 1, "scores": [old]}))
    game = launch(SMALL)
    game.click("Endless")
    assert not game.shows("4,321")
    game.click("From 1.0")
    assert game.shows("OLD") and game.shows("4,321") and not game.app.ui.shortened


def test_the_scores_and_the_saved_run_of_2_0_are_kept_apart(launch, tmp_path):
    (tmp_path / "home").mkdir()
    path, old = shutil.copy(FILE_OF_2_0, tmp_path / "home"), json.loads(FILE_OF_2_0.read_text())
    game = launch(SMALL)
    game.click("Endless")
    assert game.shows("you left at 2:10") and game.shows("27,985 points")
    game.press(pygame.K_ESCAPE)
    assert all(map(game.shows, ("ABC", "108,494", "27,985", "XYZ", "6,298")))
    game.click("High scores")
    assert not game.shows("108,494") and not game.shows("Go on")
    game.click("Start")
    skip(game, lambda: game.app.scene.run.points > 100)
    game.close()
    now = json.loads(Path(path).read_text())
    assert now["run"] == old["run"] and now["scores"][::2] == old["scores"]
    later = launch(SMALL)
    later.click("Endless")
    assert later.shows("Go on from") and not later.shows("new rules")


def test_the_saved_run_of_2_0_is_entered_even_in_a_full_table(tmp_path):
    old = json.loads(FILE_OF_2_0.read_text())
    old["scores"] = [old["scores"][0] | {"name": str(n)} for n in range(10)]
    (tmp_path / "endless.json").write_text(json.dumps(old))
    file = EndlessFile(tmp_path, [])
    assert file.enter_run_of_2_0("NEW") == file.scores_of_2_0[10]
    assert file.enter_run_of_2_0("NEW") is None


def test_todays_seed_and_a_bad_one(game):
    days = [date.today()]
    game.click("Endless")
    game.click("Today")
    assert any(game.shows(f"{day:%Y%m%d}") for day in (*days, date.today()))
    game.click("Seed")
    game.type("soon")
    game.click("Use")
    assert game.shows("A seed is a whole number")


def test_the_next_wave_is_chosen_by_mouse_or_key_and_the_choice_is_saved(game):
    run = start(game)
    for _ in range(2):
        run.tick, run.charge, run.offer = (run.tick // WAVE + 1) * WAVE - 1, BATTERY / 2, ()
        skip(game, lambda: run.offer)
        if run.wave == 1:
            assert not game.shows("Choose the next wave")
            game.press(pygame.K_1)
    assert game.shows("Wave 3: Fool's gold")
    game.press(pygame.K_w)
    assert game.shows("Wave 3: Gates")
    game.click("Traps")
    assert game.shows("Wave 3: Traps") and not game.app.ui.shortened
    game.press(pygame.K_1)
    game.wait(1.5, pace=0.1)
    assert game.shows("Points ×2") and (2 * WAVE, Act.WAVE, 3) in on_disk(game).waiting[0].inputs
    run.tick, run.charge = 3 * WAVE - 1, BATTERY / 2
    skip(game, lambda: run.offer)
    assert game.shows("Played") and not game.widget("Traps").enabled


def test_passing_the_best_is_announced(game):
    file = on_disk(game)
    file.finish(HighScore("a", "AAA", 1000, 1, 1))
    file.save()
    run = start(game)
    assert game.shows("Best 1,000")
    run.ledger.points = 999
    skip(game, lambda: run.points > 1000, then=0.1)
    assert game.shows("passed your best")


def test_a_full_battery_is_a_jackpot_and_a_backup_that_a_low_one_takes_back(game):
    run = start(game)
    run.charge = BATTERY + 50
    skip(game, lambda: run.points > 1000, then=0.1)
    assert game.shows("JACKPOT +1,350") and game.shows("won a backup") and run.backups == 1
    run.charge = 500
    game.wait_until(lambda: game.shows("BACKUP USED"))
    assert game.shows("your last backup") and not game.shows("Flat in")
    run.charge = 500
    game.drag(pixel(game, 0))
    game.wait_until(lambda: game.shows("Flat in"))


def test_the_ending_compares_with_the_last_run_and_has_new_tips(game):
    tips, points = LESSONS[Fault.MISSED].tips, []
    run = start(game)
    for number, seconds in enumerate((12, 15)):
        skip(game, lambda run=run, seconds=seconds: run.seconds > seconds)
        game.click("Pause")
        game.click("End the run")
        points.append(f"{run.points:,}")
        assert game.shows(tips[number]) and game.shows("LAST RUN") == bool(number)
        assert all(map(game.shows, points)) and not game.app.ui.shortened
        game.press(pygame.K_RETURN)
        game.wait_until(lambda: isinstance(game.app.scene, EndlessPlay))
        run = game.app.scene.run


def test_a_recap_that_is_not_understood_costs_no_scores(tmp_path):
    score = {"name": "a", "initials": "AAA", "points": 5, "ticks": 1, "seed": 1}
    content = {"format": 1, RULES.name: {"scores": [score], "recap": {"points": "many"}}}
    (tmp_path / "endless.json").write_text(json.dumps(content))
    file = EndlessFile(tmp_path, [])
    assert file.recap() is None and file.scores()[0].points == 5


def test_a_saved_run_that_is_not_understood_says_so(launch, tmp_path):
    run = {"name": "odd", "points": 7, "ticks": 1, "seed": 0, "inputs": [[1, "Light", 4]]}
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "endless.json").write_text(json.dumps({"format": 1, "digs": {"run": run}}))
    game = launch(SMALL)
    game.click("Endless")
    assert game.shows("not understood") and not game.shows("Go on from")


def test_the_pick_says_how_long_a_door_would_stay_open_before_a_turn(game):
    run = start(game)
    for seconds_left, said in ((30, "opens for 20 s"), (15, "opens for 14 s"), (5, "No digging")):
        while run.tick <= RULES.next_turn(0) - 10 * seconds_left:
            run.advance()
            run.offer, run.charge = (), BATTERY / 2
        game.press(pygame.K_d)
        assert game.shows(said) and not game.app.ui.shortened


def test_a_dug_wall_gets_the_small_lantern_even_with_the_wide_one_in_hand(game):
    run = start(game)
    skip(game, lambda: run.offer)
    game.press(pygame.K_1)
    run.charge, run.kit[Upgrade.WIDE] = BATTERY / 2, 1
    run.do(Act.WIDE_LIGHT, 0)
    for key in (pygame.K_3, pygame.K_d):
        game.press(key)
    game.drag(pixel(game, run.digs.cracks[0].cell))
    assert run.digs.made and len(run.lit) <= 9 and not run.dangers(run.lit)
