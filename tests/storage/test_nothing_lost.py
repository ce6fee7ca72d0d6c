"""Drafts, crash logs, killed saves, and the files of earlier versions."""

import errno
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from qgame.learning.challenge import Challenge
from qgame.learning.scenario import Scenario
from qgame.learning.settings import Settings
from qgame.storage.crash import write_log
from qgame.storage.drafts import Draft
from qgame.storage.level_key import level_key
from qgame.storage.level_records import LevelRecord, Try
from qgame.storage.library import Library
from qgame.storage.preferences import Preferences
from qgame.storage.profile import Profile, Score
from qgame.world.tiles import Kind, Tile
from qgame.world.world import World

TESTS = Path(__file__).parents[1]
ONE, TWO = Scenario(World(("SG",))), Scenario(World(("S.G",)), name="Two")


def leave(folder, scenario):
    draft = Draft(folder)
    draft.keep(scenario)
    draft.close()


def test_a_draft_survives_a_crash(tmp_path):
    crash = (
        "import os, pathlib, sys; from qgame.storage import drafts, reader;"
        "draft = drafts.Draft(pathlib.Path(sys.argv[1]));"
        "draft.keep(reader.parse('SG', '')); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", crash, tmp_path], check=True)
    assert Draft(tmp_path).recover() == ONE


def test_open_copies_neither_steal_nor_overwrite_drafts(tmp_path):
    first, second = Draft(tmp_path), Draft(tmp_path)
    first.keep(ONE)
    assert second.recover() is None
    second.keep(TWO)
    second.clear()
    first.close()
    assert second.recover() == ONE
    assert first.recover() is None
    second.clear()
    assert list((tmp_path / "drafts").iterdir()) == []


def test_the_newest_orphan_comes_first_and_the_older_waits(tmp_path):
    leave(tmp_path, ONE)
    os.utime(next(tmp_path.glob("drafts/*.toml")), (1e9, 1e9))
    leave(tmp_path, TWO)
    draft = Draft(tmp_path)
    assert draft.recover() == TWO
    draft.keep(replace(TWO, name="Edited"))
    draft.clear()
    assert Draft(tmp_path).recover() == ONE


def test_a_damaged_draft_is_set_aside(tmp_path):
    leave(tmp_path, ONE)
    os.utime(next(tmp_path.glob("drafts/*.toml")), (1e9, 1e9))
    (tmp_path / "drafts/cut.toml").write_text('map = """\nS.')
    draft = Draft(tmp_path)
    assert draft.recover() == ONE
    assert "cut.toml.damaged" in draft.notices[0]
    assert (tmp_path / "drafts/cut.toml.damaged").read_text() == 'map = """\nS.'


def test_a_full_disk_is_reported_once_and_the_draft_is_retried(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    draft = Draft(tmp_path)
    draft.keep(ONE)
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        assert draft.keep(ONE)  # Unchanged, so not written again.
        assert not draft.keep(TWO) and not draft.keep(TWO)
        assert write_log(tmp_path, ValueError()) is None
    [notice] = draft.notices
    assert "No space" in notice
    assert draft.keep(TWO)
    draft.close()
    assert Draft(tmp_path).recover() == TWO


def test_each_crash_gets_its_own_log_with_the_traceback(tmp_path):
    with pytest.raises(KeyError) as caught:
        raise KeyError("ε") from OSError("the cause \udc80")
    first, second = (write_log(tmp_path, caught.value) for _ in range(2))
    text = first.read_text(encoding="utf-8")
    assert first != second
    assert all(part in text for part in ("KeyError: 'ε'", "the cause", Path(__file__).name))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_saves_killed_200_times_leave_every_file_whole(tmp_path):
    # In a process of its own: forking one that has threads is not safe.
    script = [sys.executable, TESTS / "kill_during_saves.py", tmp_path, "200"]
    done = subprocess.run(script, capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stderr) == (0, "")
    assert list(tmp_path.rglob("*.part")), "no kill came in the middle of a write"


def test_the_files_of_format_1_open_whole(tmp_path):
    """Never regenerate these fixtures: players have files just like them."""
    folder = shutil.copytree(TESTS / "fixtures/format-1", tmp_path / "home")
    tiles = (("D", Tile(Kind.DOOR, None, 4, 9)), ("a", Tile(Kind.GOAL, 0.5)))
    world = Scenario(
        World(("S.D.G", "T#aCB"), tiles, -0.1, 0.2, 50),
        Settings("q-lambda", 0.25, 0.9, 0.75, 0.99, 0.1, -1.0, 0.5, 3),
        name="Café / gate",
        about="Every kind of tile.",
    )
    schedule = {"schedule": ((0, 1.0), (40, 0.0))}
    rules = Challenge(
        episodes=300, knobs=("schedule",), lives=45, min_return=-20, judge_gamma=0.9,
        tolerance=0.01, episodes_per_second=12, seed=7, brief="Steer.", hints=("Hold.", "Let go."),
        lesson="Explore first.", waive="zero", solution=tuple(schedule.items()),
    )  # fmt: skip
    level = replace(world, name="My level", challenge=rules)
    assert [entry.scenario for entry in Library(folder).entries()] == [world, level]
    assert Draft(folder).recover() == replace(world, name="")

    profile = Profile(folder)
    assert profile.notices == []
    assert profile.preferences == Preferences(
        sound_volume=0.25, music_volume=0, muted=True, reduced_motion=True, text_size=1.1,
        fullscreen=True, unlock_all=True, seen_intro=True, hold_to_run=True, initials="QQQ",
    )  # fmt: skip
    tries = (
        Try({"epsilon": 0.25}, 0.8, 2),
        Try({"algorithm": "dyna-q", "planning_steps": 5}, 0.1, 0),
    )
    assert profile.record("first-steps") == LevelRecord(2, tries[0], tries, 2)
    assert profile.record(level_key(level)).best == Try(schedule, 0.95, 3)
    assert profile.scores == (Score("QQQ", 900, 6, 2**64 - 1), Score("ABC", 120, 2, 7))
