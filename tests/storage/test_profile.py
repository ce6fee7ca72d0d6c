import errno
import json
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np
import pytest
from filelock import FileLock

from qgame.learning.settings import Settings
from qgame.storage import files
from qgame.storage.endless_file import EndlessFile, HighScore, SavedRun
from qgame.storage.level_key import level_key
from qgame.storage.level_records import LevelRecord, Try
from qgame.storage.preferences import Preferences
from qgame.storage.profile import Profile, Score
from qgame.storage.reader import parse

WIN, LOSS = Try({"epsilon": 0.25}, 0.95, 3), Try({"epsilon": 1.0}, 0.1, 0)


def refuse(code):
    def refused(*_, **__):
        raise OSError(code, os.strerror(code))

    return refused


def test_a_new_player_has_the_defaults_and_nothing_is_written(tmp_path):
    profile = Profile(tmp_path / "new")
    assert (profile.preferences.sound_volume, profile.preferences.initials) == (0.7, "AAA")
    assert (profile.record("any"), profile.scores, profile.notices) == (LevelRecord(), (), [])
    assert not (tmp_path / "new").exists()


def test_the_best_try_outlives_the_latest_thirty(tmp_path):
    profile = Profile(tmp_path)
    profile.add_try("level", WIN)
    for n in range(35):
        profile.add_try("level", Try({"epsilon": n / 100}, 0.5, 1))
    record = Profile(tmp_path).record("level")
    assert (record.stars, record.best, record.count) == (3, WIN, 36)
    assert [one.settings["epsilon"] for one in record.tries] == [n / 100 for n in range(5, 35)]


def test_knob_values_come_back_ready_to_use(tmp_path):
    knobs = {"algorithm": "dyna-q", "planning_steps": 5, "schedule": ((0, 1.0), (40, 0.0))}
    Profile(tmp_path).add_try("level", Try(knobs, np.float64(0.5), np.int64(1)))
    best = Profile(tmp_path).record("level").best
    assert best == Try(knobs, 0.5, 1)
    assert Settings(**best.settings).schedule == best.settings["schedule"] == knobs["schedule"]


def test_the_top_ten_scores_are_kept_and_the_earlier_wins_a_tie(tmp_path):
    file = EndlessFile(tmp_path, [])
    for points in range(12):
        file.finish(HighScore(f"run {points}", "OLD", points, 1, 0))
    file.finish(HighScore("last", "NEW", 11, 1, 0))
    file.save()
    scores = EndlessFile(tmp_path, []).scores()
    assert [score.points for score in scores] == [11, 11, 10, 9, 8, 7, 6, 5, 4, 3]
    assert [score.initials for score in scores[:2]] == ["OLD", "NEW"]


def test_a_saved_run_that_is_not_understood_costs_no_score(tmp_path):
    old = {"name": "old", "initials": "OLD", "points": 5, "ticks": 1, "seed": 0}
    odd = {"name": "odd", "points": 7, "ticks": 1, "seed": 0, "inputs": [[1, "bomb", 4]]}
    (tmp_path / "endless.json").write_text(
        json.dumps({"format": 1, "backups": {"scores": [old], "run": odd}})
    )
    file = EndlessFile(tmp_path, notices := [])
    assert (file.waiting, len(file.scores()), notices) == (None, 1, [])
    file.keep(SavedRun("new", 0, 1, 0, ()), "ODD")
    assert [score.points for score in file.scores()] == [7, 5]


def test_a_value_that_would_spoil_a_file_never_reaches_it(tmp_path):
    profile = Profile(tmp_path)
    profile.set_preferences(text_size=2.1, sound_volume=-1)
    with pytest.raises(msgspec.ValidationError):
        profile.set_preferences(muted="yes")
    with pytest.raises(msgspec.ValidationError):
        profile.add_try("level", Try({}, float("nan"), 0))
    again = Profile(tmp_path)
    assert (again.preferences, again.notices) == (Preferences(sound_volume=0, text_size=2), [])


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b'{"format": 1, "levels": {"a',
        b"\0" * 64,
        b"\xff\xfe{",
        b"[]",
        b"{}",
        pytest.param(b'{"format": 1, "x": ' + b"[" * 100_000, id="deep"),
        b'{"format": 1, "levels": []}',
    ],
)
def test_a_damaged_file_is_set_aside_and_never_overwritten(tmp_path, damage):
    kept = []
    for _ in range(2):
        (tmp_path / "progress.json").write_bytes(damage)
        profile = Profile(tmp_path)
        [aside] = set(tmp_path.glob("*.damaged")) - set(kept)
        [notice] = profile.notices
        assert str(aside) in notice
        kept.append(aside)
        profile.add_try("level", WIN)
    assert [path.read_bytes() for path in kept] == [damage, damage]
    assert Profile(tmp_path).record("level").count == 1


@pytest.mark.parametrize(
    "settings",
    [{"epsilon": 7}, {"colour": 1}, {"algorithm": "magic"}, {"schedule": [[5, 1], [2, 0]]}, None],
)
def test_what_is_not_understood_is_kept_across_saves(tmp_path, settings):
    odd = {"settings": settings, "share": 1, "stars": 3}
    known = {"settings": {"epsilon": 0.5}, "share": 0.5, "stars": 1, "when": "Monday"}
    levels = {
        "level": {"stars": 3, "best": odd, "tries": [odd, known], "count": 2, "medal": "gold"},
        "other": {"stars": 9},
        "text": "not a record",
    }
    scores = [{"initials": "OLD", "points": 5, "worlds": 1, "seed": 0, "mode": 2}, {"time": 3}]
    path = tmp_path / "progress.json"
    path.write_text(json.dumps({"format": 1, "levels": levels, "scores": scores, "hats": [1]}))
    profile = Profile(tmp_path)
    assert profile.record("level") == LevelRecord(3, None, (Try({"epsilon": 0.5}, 0.5, 1),), 2)
    assert (profile.scores, profile.notices) == ((Score("OLD", 5, 1, 0),), [])
    for key in levels:
        profile.add_try(key, LOSS)

    saved = json.loads(path.read_text())
    level = saved["levels"]["level"]
    assert (level["stars"], level["medal"], level["best.unknown"]) == (3, "gold", odd)
    assert (level["tries"][:2], saved["scores"], saved["hats"]) == ([odd, known], scores, [1])
    assert saved["levels"]["other"]["stars.unknown"] == 9
    assert saved["levels"]["text.unknown"] == "not a record"
    for _ in range(31):
        profile.add_try("level", WIN)
    assert json.loads(path.read_text())["levels"]["level"]["tries"][0] == odd


def test_an_unknown_preference_is_kept_and_costs_no_other(tmp_path):
    stored = {"format": 1, "muted": True, "text_size": "huge", "language": "el"}
    (tmp_path / "settings.json").write_text(json.dumps(stored))
    profile = Profile(tmp_path)
    assert (profile.preferences, profile.notices) == (Preferences(muted=True), [])
    profile.set_preferences(fullscreen=True)
    assert json.loads((tmp_path / "settings.json").read_text()) == stored | {"fullscreen": True}


def test_damage_during_play_costs_no_stars(tmp_path):
    profile = Profile(tmp_path)
    profile.add_try("one", WIN)
    (tmp_path / "progress.json").write_bytes(b"")
    profile.add_try("two", WIN)
    assert len(profile.notices) == 1
    assert [Profile(tmp_path).record(key).stars for key in ("one", "two")] == [3, 3]


def test_a_newer_file_is_left_untouched(tmp_path):
    newer = b'{"format": 2, "levels": "in some other shape"}'
    (tmp_path / "progress.json").write_bytes(newer)
    profile = Profile(tmp_path)
    profile.add_try("level", WIN)
    [notice] = profile.notices
    assert "newer qgame" in notice
    assert profile.record("level").stars == 3
    assert (tmp_path / "progress.json").read_bytes() == newer


@pytest.mark.parametrize(("call", "code"), [("fsync", errno.ENOSPC), ("open", errno.EROFS)])
def test_a_refused_save_is_reported_once_and_retried(tmp_path, monkeypatch, call, code):
    if call == "open" and os.name == "nt":
        pytest.skip("on Windows a save does not go through os.open")
    Profile(tmp_path).add_try("old", WIN)
    with monkeypatch.context() as disk:
        disk.setattr(os, call, refuse(code))
        profile = Profile(tmp_path)
        profile.add_try("new", WIN)
        profile.add_try("new", LOSS)
    [notice] = profile.notices
    assert os.strerror(code) in notice and "progress.json" in notice
    assert (profile.record("old").count, profile.record("new").count) == (1, 2)
    assert Profile(tmp_path).record("new").count == 0
    assert not list(tmp_path.glob("*.part"))

    profile.add_try("old", LOSS)
    assert Profile(tmp_path).record("new").tries == (WIN, LOSS)


def test_a_damaged_file_that_cannot_be_moved_is_not_overwritten(tmp_path, monkeypatch):
    (tmp_path / "settings.json").write_text("{oops")
    monkeypatch.setattr(Path, "rename", refuse(errno.EACCES))
    profile = Profile(tmp_path)
    profile.set_preferences(muted=True)
    assert profile.preferences.muted and len(profile.notices) == 1
    assert (tmp_path / "settings.json").read_text() == "{oops"


def test_a_data_folder_that_is_a_file_does_not_stop_the_game(tmp_path):
    (tmp_path / "home").write_text("")
    profile = Profile(tmp_path / "home")
    profile.add_try("level", WIN)
    assert profile.notices and profile.record("level").stars == 3


def test_a_stuck_copy_is_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "LOCK_SECONDS", 0)
    profile = Profile(tmp_path)
    with FileLock(tmp_path / ".lock"):
        profile.add_try("level", WIN)
    assert "another copy" in profile.notices[0]


def test_two_open_copies_keep_each_others_changes(tmp_path):
    def play(copy):
        name, profile, preference = copy
        profile.set_preferences(**preference)
        for _ in range(5):
            profile.add_try("shared", LOSS)
            profile.add_try(name, WIN)

    copies = [
        ("ONE", Profile(tmp_path), {"muted": True}),
        ("TWO", Profile(tmp_path), {"text_size": 1.2}),
    ]
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(play, copies))
    merged = Profile(tmp_path)
    assert merged.preferences == Preferences(muted=True, text_size=1.2)
    assert [merged.record(key).count for key in ("shared", "ONE", "TWO")] == [10, 5, 5]


def test_a_level_key_follows_what_decides_the_result():
    level = parse('map = "S.G"\n[challenge]\nepisodes = 9\nknobs = ["epsilon"]', "level")

    def ruled(**rules):
        return replace(level, challenge=replace(level.rules, **rules))

    def drawn(row):
        return replace(level, world=replace(level.world, rows=(row,)))

    same = [
        replace(level, name="New"),
        ruled(brief="Go."),
        drawn("SFG"),
        level.changed({"epsilon": 0}),
    ]
    assert {level_key(one) for one in same} == {level_key(level)}
    other = [ruled(lives=3), ruled(seed=1), ruled(episodes=8), drawn(".SG"), drawn("SBG")]
    other += [level.changed({key: 0.25}) for key in ("alpha", "slip", "step_reward")]
    assert len({level_key(one) for one in [level, *other]}) == 1 + len(other)
