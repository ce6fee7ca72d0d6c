"""A run that an earlier version saved goes on under its own rules, and scores among their runs."""

import json
import shutil
from pathlib import Path

import pytest

from qgame.endless.earlier_rules import RULES_OF_2_1, RULES_OF_2_6_0
from qgame.endless.inputs import Act, Input
from qgame.endless.ledger import Fault
from qgame.endless.rules import RULES
from qgame.endless.run import Run
from qgame.storage.endless_file import EndlessFile, SavedRun

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    shutil.copy(FIXTURES / "endless-2.1" / "endless.json", tmp_path / "home")
    return tmp_path / "home"


@pytest.mark.parametrize(("version", "wave"), [("2.1", 5), ("2.2", 9)])
def test_it_replays_to_the_same_points(version, wave, tmp_path):
    shutil.copy(FIXTURES / f"endless-{version}" / "endless.json", tmp_path)
    saved, rules = EndlessFile(tmp_path, []).waiting
    assert {act for _, act, _ in saved.inputs} == set(Act) - {Act.DIG, Act.WAVE}
    run = Run.replayed(saved.seed, [Input(*one) for one in saved.inputs], saved.ticks, rules)
    assert (run.wave, run.points) == (wave, saved.points) and not run.digs.cracks


def test_a_run_of_2_4_replays_with_its_turns_and_slips(tmp_path):
    shutil.copy(FIXTURES / "endless-2.4" / "endless.json", tmp_path)
    saved, rules = EndlessFile(tmp_path, []).waiting
    run = Run.replayed(saved.seed, [Input(*one) for one in saved.inputs], saved.ticks, rules)
    assert run.points == saved.points and set(run.ledger.forgone) >= {Fault.BAIT, Fault.FALLS}


@pytest.mark.slow
def test_a_run_of_2_6_replays_with_its_backups_digs_and_waves(tmp_path):
    shutil.copy(FIXTURES / "endless-2.6" / "endless.json", tmp_path)
    saved, rules = EndlessFile(tmp_path, []).waiting
    assert {Act.WAVE, Act.DIG} <= {act for _, act, _ in saved.inputs}
    run = Run.replayed(saved.seed, [Input(*one) for one in saved.inputs], saved.ticks, rules)
    assert (run.points, run.backups) == (6_150_045, 24)


def test_a_run_keeps_the_revision_that_it_began_with_and_shares_the_table(tmp_path):
    shutil.copy(FIXTURES / "endless-2.6" / "endless.json", tmp_path)
    file = EndlessFile(tmp_path, [])
    old, rules = file.waiting
    assert rules == RULES_OF_2_6_0
    for rules in (RULES_OF_2_6_0, RULES):
        file.keep(SavedRun.of("new", Run(1, rules)), "NEW", rules)
        file.save()
        assert EndlessFile(tmp_path, []).waiting[1] == rules
    assert old.points in [score.points for score in file.scores()]


def test_a_run_of_2_4_goes_on_with_no_backups_and_no_choice_of_wave(tmp_path, launch):
    shutil.copytree(FIXTURES / "endless-2.4", tmp_path / "home")
    game = launch((1024, 560))
    game.click("Endless")
    game.click("Go on")
    run = game.app.scene.run
    assert game.shows("streak") and not game.shows("backup") and not run.targets(Act.WAVE)
    for label in ("Pause", "End the run", "Done"):
        game.click(label)
    assert game.shows("From 2.4, 2.5") and game.shows(f"{run.points:,}")


def test_a_run_of_2_3_replays_with_its_digs_and_its_scores_keep_a_tab(tmp_path, launch):
    shutil.copytree(FIXTURES / "endless-2.3", tmp_path / "home")
    game = launch((1024, 560))
    game.click("Endless")
    game.click("From 2.3")
    assert game.shows("35,591")
    game.click("Go on")
    run = game.app.scene.run
    assert run.points == 485_522 and run.digs.made and game.shows("Next spare")


def test_it_goes_on_in_the_window_and_ends_in_the_old_table(home, launch):
    game = launch((1024, 560))
    game.click("Endless")
    game.click("Go on")
    run = game.app.scene.run
    game.wait(2, pace=0.1)
    assert run.points > 181_995 and game.shows("Top streak") and not game.shows("cracked")
    for label in ("Pause", "End the run", "Done"):
        game.click(label)
    assert game.shows(f"{run.points:,}") and game.shows("3,270") and not game.app.ui.shortened
    file = EndlessFile(home, [])
    assert (file.waiting, file.scores()) == (None, ())


def test_a_new_run_enters_it_among_the_old_scores(home, launch):
    before = json.loads((home / "endless.json").read_text())["streaks"]["scores"]
    game = launch()
    game.click("Endless")
    game.click("Start")
    game.close()
    points = [score.points for score in EndlessFile(home, []).scores(RULES_OF_2_1)]
    assert points == [181_995, *(score["points"] for score in before)]
