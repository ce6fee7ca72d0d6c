import errno
import os
import re
from dataclasses import replace

import pytest

from qgame.base.limits import InputError
from qgame.learning.scenario import Scenario
from qgame.storage.files import SaveError
from qgame.storage.library import ChangedOnDisk, Library, entries_in
from qgame.world.world import World

NAMES = [
    "../../up", "a/b\\c", ".", "..", ".hidden", "CON", "nul.txt", "com1", "🙂", "迷路", "nul\0byte",
    "two\r\nlines", 'say "hi" = \'', "Maze", "maze", "caf\u00e9", "cafe\u0301", "x" * 120, " end. ",
]  # fmt: skip


def world(name, row="S.G"):
    return Scenario(World((row,)), name=name)


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path)


def test_a_name_is_only_a_name(library):
    for name in NAMES:
        library.save(world(name))
    assert [library.find(name).scenario for name in NAMES] == [world(name) for name in NAMES]
    stems = {path.stem for path in library.folder.iterdir()}
    assert len(stems) == len(NAMES)
    assert all(re.fullmatch(r"[a-z0-9-]{1,50}", stem) for stem in stems)
    assert not stems & {"con", "nul", "com1"}


def test_any_name_survives_a_rename(library):
    entry = library.save(world("First"))
    for name in NAMES:
        entry = library.rename(entry, name)
        assert library.entries() == [entry] and entry.scenario == world(name)


def test_a_rename_keeps_comments_and_overwrites_nothing(library):
    taken = library.save(world("Taken", "SG"))
    (library.folder / "typed.toml").write_text('# For Monday\nname = "Old"\nmap = "S.G"\n')
    renamed = library.rename(library.find("Old"), "Taken")
    assert "# For Monday" in renamed.path.read_text()
    assert set(library.entries()) == {taken, renamed}


def test_a_rename_keeps_its_number_among_files_of_the_same_name(library):
    library.save(world("Пруд"))
    entry = library.save(world("Лабиринт"))
    for name in ("Озеро", "迷路"):
        entry = library.rename(entry, name)
        assert (entry.name, entry.path.name) == (name, "world-2.toml")


def test_a_bare_map_can_be_renamed(library):
    library.folder.mkdir()
    (library.folder / "lake.txt").write_text("S.G")
    renamed = library.rename(library.find("lake"), "Pond")
    assert library.entries() == [renamed]
    assert (renamed.path.name, renamed.scenario) == ("pond.toml", world("Pond"))


def test_a_name_that_could_not_be_read_back_is_refused(library):
    entry = library.save(world("Fine"))
    with pytest.raises(InputError, match="the limit is 120"):
        library.save(world("x" * 121), over=entry)
    with pytest.raises(InputError, match="empty"):
        library.rename(entry, " ")
    assert library.entries() == [entry]


def test_only_saving_over_an_entry_replaces_it(library):
    first, second = library.save(world("Maze")), library.save(world("Maze", "SG"))
    third = library.save(world("Maze", "S..G"), over=first)
    assert third.path == first.path
    assert set(library.entries()) == {second, third}


def test_a_file_that_another_copy_changed_is_not_replaced_unasked(library, tmp_path):
    mine = library.save(world("Maze"))
    theirs = Library(tmp_path).save(world("Maze", "G.S"), over=mine)
    with pytest.raises(ChangedOnDisk):
        library.rename(mine, "Other")
    with pytest.raises(ChangedOnDisk) as refusal:
        library.save(world("Maze", "SG"), over=mine)
    assert library.entries() == [theirs]
    assert library.save(world("Maze", "SG"), refusal.value.current).scenario.world.rows == ("SG",)


def test_a_delete_can_be_undone_even_when_the_name_is_taken_again(library):
    deleted = [library.delete(library.save(world("Maze", row))) for row in ("SG", "S.G")]
    assert library.entries() == library.packs() == []
    library.save(world("Maze", "S..G"))
    assert [library.restore(one).scenario.world.width for one in deleted] == [2, 3]
    assert len(library.entries()) == 3
    with pytest.raises(SaveError, match="cannot be restored"):
        library.restore(deleted[0])


def test_one_bad_file_hides_no_others(library):
    good = library.save(world("Good"))
    (library.folder / "bad.toml").write_text('map = "S?G"')
    bad, found = library.entries()
    assert (found, bad.name, bad.scenario) == (good, "bad", None)
    assert "bad.toml, line 1" in bad.error
    with pytest.raises(InputError, match="cannot be renamed"):
        library.rename(bad, "Better")


def test_files_are_read_again_only_when_they_change(library):
    path = library.save(world("Maze")).path
    assert library.entries()[0] is library.entries()[0]
    path.write_text("S..G")
    assert library.entries()[0].scenario == world("maze", "S..G")


def test_a_pack_lists_its_files_in_counting_order(library):
    pack = library.folder / "Class"
    pack.mkdir(parents=True)
    for name in ("10.txt", "2.txt", "notes.doc"):
        (pack / name).write_text("SG")
    assert library.packs() == [pack]
    assert [entry.name for entry in entries_in(pack)] == ["2", "10"]


def test_a_full_disk_is_reported_and_the_old_file_stays(library, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    entry = library.save(world("Maze"))
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SaveError, match=r"maze.*\.toml: cannot be saved: No space"):
        library.save(replace(entry.scenario, about="More"), over=entry)
    assert library.entries() == [entry]
    assert list(library.folder.iterdir()) == [entry.path]
