"""What the player wrote survives a save, and a save survives the system."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from qgame.storage import files
from qgame.storage.amending import amended
from qgame.storage.drafts import Draft
from qgame.storage.library import ChangedOnDisk, Library
from qgame.storage.reader import parse
from qgame.world import editing
from qgame.world.tiles import Kind, Tile

TYPED = '''\
# Week 3. Do not move the door.
name = "Typed"   # as in the handout
about = "Course material."
map = """
S....
..D..
....G
"""  # three rows

[tiles]
D = { opens_at = 40 }                  # opens late on purpose
a = { kind = "goal", reward = 0.5 }    # for part b

[agent]
alpha = 0.5    # the default, spelled out
gamma = 0.9    # from the lecture
'''
RULES = '\n[challenge]  # graded\nepisodes = 9\nknobs = ["epsilon"]\n'
OLD = parse(TYPED, "")


def comments(text):
    return [line.partition("# ")[2] for line in text.splitlines() if "# " in line]


def painted(tile, cell=1, scenario=OLD):
    return replace(scenario, world=editing.paint(scenario.world, [cell], tile), about="")


@pytest.fixture
def library(tmp_path):
    library = Library(tmp_path)
    library.folder.mkdir()
    (library.folder / "typed.toml").write_text(TYPED)
    return library


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_only_what_changed_is_rewritten(newline):
    typed = TYPED.replace("\n", newline)
    assert amended(typed, OLD) == typed
    assert amended(typed, painted(Tile(Kind.WALL))) == typed.replace("S....", "S#...")
    assert amended(typed, OLD.changed({"gamma": 0.95})) == typed.replace("0.9 ", "0.95 ")


LAYOUTS = [
    TYPED,
    TYPED.replace("D = { opens_at = 40 }", "D.opens_at = 40"),
    TYPED.replace("D = { opens_at = 40 }  ", "") + "[tiles.D]\nopens_at = 40\n",
    "world = { max_steps = 50 }  # inline\n" + TYPED,
    "world.max_steps = 50  # dotted\n" + TYPED,
    TYPED.rstrip() + "\nschedule = [[0, 1]]",
    TYPED + RULES + "[challenge.solution]\nepsilon = 0.2  # found by trial\n",
]


@pytest.mark.parametrize("typed", LAYOUTS, ids=range(len(LAYOUTS)))
def test_any_change_keeps_the_comments_of_any_layout(typed):
    old = parse(typed, "")
    door = (("D", Tile(Kind.DOOR, 0.1, 0, 7)), *old.world.tiles[1:])
    rules = parse(TYPED + RULES + "solution = { epsilon = 0.3 }", "").challenge
    for new in (
        old.changed({"slip": 0.2, "max_steps": 200, "algorithm": "sarsa", "epsilon": 0.5}),
        replace(old, name='A "new" name', world=replace(old.world, tiles=door)),
        replace(old, world=replace(old.world, tiles=old.world.tiles[1:])),
        replace(old.changed({"epsilon": 0}), challenge=rules),
    ):
        text = amended(typed, new)
        assert parse(text, "") == new
        assert set(comments(text)) == set(comments(typed))


def test_a_new_tile_does_not_take_the_letter_of_a_spare_one():
    gem = Tile(Kind.GOAL, 3)
    new = painted(gem)
    text = amended(TYPED, new)
    world = parse(text, "").world
    assert (world.tile(1), world.legend["a"]) == (gem, Tile(Kind.GOAL, 0.5))
    assert comments(text) == comments(TYPED) and amended(text, new) == text


def test_a_replaced_level_keeps_its_challenge_and_its_old_text_is_in_the_bin(library):
    (library.folder / "typed.toml").write_text(TYPED + RULES)
    entry = library.save(painted(Tile(Kind.WALL)), library.find("Typed"))
    assert entry.path.read_text() == TYPED.replace("S....", "S#...") + RULES
    assert [path.read_text() for path in library.bin.iterdir()] == [TYPED + RULES]


def test_a_read_only_file_is_replaced_only_on_request(library):
    path, new = library.folder / "typed.toml", OLD.changed({"slip": 0.5})
    path.chmod(0o444)
    for attempt in (
        lambda: library.save(new, library.find("Typed")),
        lambda: library.rename(library.find("Typed"), "Other"),
        lambda: files.write(path, b""),
    ):
        with pytest.raises(files.ReadOnly):
            attempt()
    assert path.read_text() == TYPED
    assert library.save(new, library.find("Typed"), even_read_only=True).scenario == new


def test_a_draft_remembers_its_file_and_notices_a_change_to_it(library, tmp_path):
    path, draft = library.folder / "typed.toml", Draft(tmp_path)
    origin = draft.origin = library.origin_of(path)
    draft.keep(OLD.changed({"slip": 0.5}))
    draft.close()
    assert [unsaved.origin for unsaved in Draft(tmp_path).waiting()] == [origin]
    path.write_text(TYPED + "# More")
    later = Draft(tmp_path)
    with pytest.raises(ChangedOnDisk):
        library.save(later.recover(), later.origin.entry)


def test_a_file_that_a_scanner_holds_is_tried_again(tmp_path, monkeypatch):
    refusals, real = [], Path.replace

    def held(source, target):
        if refusals:
            raise refusals.pop()
        return real(source, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(files, "RETRY_PAUSES", (0, 0, 0))
    refusals += [PermissionError(13, "Access is denied")] * 3
    files.write(tmp_path / "file", b"first")
    refusals += [PermissionError(13, "Access is denied")] * 4
    with pytest.raises(files.SaveError, match="Access is denied"):
        files.write(tmp_path / "file", b"second")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"first"]


@pytest.mark.skipif(os.name == "nt", reason="needs /dev/stdout")
@pytest.mark.parametrize(("stream", "mode"), [("stdout", "a"), ("stdout", "w"), ("stderr", "a")])
def test_a_redirected_stream_is_added_to(tmp_path, stream, mode):
    code = (
        "import sys, pathlib; from qgame.storage import files;"
        f"print('before', file=sys.{stream});"
        f"files.write(pathlib.Path('/dev/{stream}'), b'table\\n');"
        f"print('after', file=sys.{stream})"
    )
    (log := tmp_path / "log").write_text("old\n")
    with log.open(mode) as file:
        subprocess.run([sys.executable, "-c", code], check=True, **{stream: file})
    assert log.read_text() == "old\n" * (mode == "a") + "before\ntable\nafter\n"
