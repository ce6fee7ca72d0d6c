"""Saving, opening, sharing and never losing the player's worlds."""

import errno
import os
from threading import current_thread

import pygame
import pytest
from filelock import FileLock
from playing import cell, drop, paste, rename_field

from qgame.scenes import opening
from qgame.storage import catalog, files, reader
from qgame.storage.maps import UnknownLetters
from qgame.storage.profile import Profile
from qgame.storage.writer import as_toml
from qgame.ui.inputs import CTRL


def world(game):
    return game.app.scene.session.world


def edit(game, column=3):
    game.click("Edit")
    game.drag(cell(game, 1, column))
    return world(game)


def save_as(game, name):
    game.click("Save as")
    rename_field(game, name)
    game.click("Save")


def saved(game):
    return {entry.name: entry.scenario.world for entry in game.services.library.entries()}


@pytest.mark.parametrize("name", ["My maze", "../../up", "CON", '=1+1 "é" 🎲 \\ : *', "x" * 120])
def test_a_world_saves_under_any_name_and_opens_another_day(sandbox, launch, name):
    drawn = edit(sandbox)
    save_as(sandbox, name)
    sandbox.close()
    game = launch()
    game.click("Sandbox")
    assert world(game) != drawn
    game.click("World")
    game.click(name)
    assert world(game) == drawn


def test_nothing_is_overwritten_without_asking(sandbox):
    first = edit(sandbox)
    save_as(sandbox, "Maze")
    second = edit(sandbox, 4)
    save_as(sandbox, "Maze")
    sandbox.click("Cancel")
    assert saved(sandbox) == {"Maze": first}
    save_as(sandbox, "Maze")
    sandbox.click("Replace")
    assert saved(sandbox) == {"Maze": second}


def test_a_file_that_changed_on_disk_is_not_overwritten_unasked(sandbox):
    edit(sandbox)
    save_as(sandbox, "Maze")
    path = sandbox.services.library.entries()[0].path
    path.write_text('name = "Maze"\nmap = "S.G"')
    edit(sandbox, 4)
    sandbox.click("Save")
    assert sandbox.shows("The file has changed") and reader.read(path).world.rows == ("S.G",)


def test_rename_delete_and_undo(sandbox):
    drawn = edit(sandbox)
    save_as(sandbox, "Old")
    sandbox.click("World")
    sandbox.click("Rename Old")
    rename_field(sandbox, "New")
    sandbox.click("Rename")
    assert saved(sandbox) == {"New": drawn}
    sandbox.click("Delete New")
    assert saved(sandbox) == {}
    sandbox.click("Undo delete")
    assert saved(sandbox) == {"New": drawn}


def test_unsaved_work_survives_a_quit(sandbox, launch):
    drawn = edit(sandbox)
    sandbox.close()
    game = launch()
    game.click("Sandbox")
    assert world(game) == drawn and game.shows("unsaved world is back")


def test_unsaved_work_reaches_the_disk_without_a_quit(sandbox):
    drawn = edit(sandbox)
    sandbox.wait(1)
    (draft,) = (sandbox.services.folder / "drafts").glob("*.toml")
    assert reader.read(draft).world == drawn


def test_a_knob_of_a_saved_world_counts_as_unsaved_work(sandbox, launch):
    edit(sandbox)
    save_as(sandbox, "Maze")
    sandbox.click("Learn")
    sandbox.slide("Slip", 0.5)
    sandbox.close()
    game = launch()
    game.click("Sandbox")
    assert world(game).slip == 0.5


def test_a_visit_to_the_menu_loses_nothing(sandbox):
    drawn = edit(sandbox)
    sandbox.click("+50")
    sandbox.settle()
    sandbox.click("Back")
    sandbox.click("Sandbox")
    assert world(sandbox) == drawn and sandbox.app.scene.session.squad.episode == 50


def test_opening_another_world_asks_about_unsaved_work(sandbox):
    drawn = edit(sandbox)
    paste(sandbox, "S.G")
    sandbox.click("Cancel")
    assert world(sandbox) == drawn
    paste(sandbox, "S.G")
    sandbox.click("Save")
    sandbox.click("Save")
    assert drawn in saved(sandbox).values() and world(sandbox).rows == ("S.G",)


def test_a_full_disk_is_reported_and_the_work_stays_open(sandbox, monkeypatch):
    drawn = edit(sandbox)

    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    save_as(sandbox, "Maze")
    assert sandbox.shows("No space left")
    sandbox.click("OK")
    assert sandbox.app.stack[1].session.world == drawn and sandbox.app.stack[1].filing.unsaved


def test_copy_then_paste_gives_the_same_world(sandbox):
    drawn = edit(sandbox)
    sandbox.click("Copy")
    text = pygame.scrap.get_text()
    sandbox.click("Random world")
    pygame.scrap.put_text(text)
    sandbox.click("Paste")
    sandbox.click("Discard")
    assert world(sandbox) == drawn


def test_a_dropped_file_opens_and_a_bad_one_explains_itself(game, tmp_path):
    game.services.profile.set_preferences(seen_intro=True)
    (good := tmp_path / "good.txt").write_text("S..\n..G\n")
    (bad := tmp_path / "bad.txt").write_text("S..\n..G\n..\n")
    drop(game, good)
    assert world(game).rows == ("S..", "..G")
    drop(game, bad)
    assert game.shows("bad.txt, line 3") and game.shows("has 2 cells")
    game.click("OK")
    assert world(game).rows == ("S..", "..G")


def test_one_bad_file_hides_no_others(sandbox):
    folder = sandbox.services.library.folder
    folder.mkdir(parents=True)
    (folder / "broken.toml").write_text("map = 3")
    (folder / "sound.txt").write_text("S.G")
    sandbox.click("World")
    sandbox.click("broken")
    assert sandbox.shows("broken.toml, line 1")
    sandbox.click("OK")
    sandbox.click("sound")
    assert world(sandbox).rows == ("S.G",)


def test_saving_a_level_from_the_sandbox_does_not_drop_its_challenge(sandbox):
    level = catalog.built_in("first-steps")
    entry = sandbox.services.library.save(level)
    sandbox.click("World")
    sandbox.click(level.name)
    edit(sandbox)
    sandbox.click("Save")
    sandbox.click("Save")
    sandbox.click("Keep both")
    assert entry.path.read_text(encoding="utf-8") == as_toml(level)


def test_a_damaged_progress_file_is_set_aside_and_the_game_says_so(launch, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "progress.json").write_bytes(b"")
    game = launch()
    assert game.shows("progress")
    game.click("OK")
    game.click("Campaign")
    assert game.shows(f"0 of {3 * len(catalog.campaign())}")


def test_reopening_the_open_file_and_saving_keeps_the_edit(sandbox):
    edit(sandbox)
    save_as(sandbox, "Mine")
    drawn = edit(sandbox, 4)
    for label in ("World", "Mine", "Save"):
        sandbox.click(label)
    assert world(sandbox) == drawn == saved(sandbox)["Mine"]


def test_leaving_a_second_sandbox_asks_about_its_work(sandbox):
    sandbox.click("Back")
    paste(sandbox, "S..G")
    for label in ("Back", "Save", "Save"):
        sandbox.click(label)
    assert saved(sandbox)["Pasted world"].rows == ("S..G",) and sandbox.shows("Campaign")


def test_a_single_cell_cannot_be_made_random(sandbox):
    paste(sandbox, "S")
    sandbox.click("Edit")
    assert not sandbox.widget("Random world").enabled


TYPED = """# Week 3
about = "Course material."
map = '''
S....
.....
....G
'''
[tiles]
a = { kind = "goal", reward = 0.5 }  # for part b
"""


def open_typed(game, mode=0o644):
    path = game.services.library.folder / "typed.toml"
    path.parent.mkdir(parents=True)
    path.write_text(TYPED)
    path.chmod(mode)
    game.click("World")
    game.click("typed")
    return path


def holds_what_was_typed(path):
    return set(TYPED.splitlines()) - set(path.read_text().splitlines()) <= {
        ".....",
        "map = '''",
        "'''",
    }


def test_a_typed_file_survives_an_edit_a_quit_and_a_save(sandbox, launch):
    path = open_typed(sandbox)
    drawn = edit(sandbox)
    sandbox.close()
    game = launch()
    game.click("Sandbox")
    game.press(CTRL + pygame.K_s)
    assert reader.read(path).world.rows == drawn.rows and holds_what_was_typed(path)
    assert not game.app.scene.filing.unsaved


def test_the_saved_copy_of_a_dropped_file_keeps_its_comments(sandbox, tmp_path):
    (given := tmp_path / "given.toml").write_text(TYPED)
    drop(sandbox, given)
    edit(sandbox)
    save_as(sandbox, "Mine")
    assert holds_what_was_typed(sandbox.services.library.find("Mine").path)
    assert given.read_text() == TYPED


def test_a_read_only_file_is_not_replaced_unasked(sandbox):
    path = open_typed(sandbox, 0o444)
    drawn = edit(sandbox)
    sandbox.click("Save")
    assert sandbox.shows("read-only") and path.read_text() == TYPED
    sandbox.click("Replace")
    assert reader.read(path).world.rows == drawn.rows


def test_every_draft_is_offered(launch):
    games = [launch(), launch(), launch()]
    for game, row in zip(games, ("SG", "S.G", "S..G"), strict=True):
        game.services.profile.set_preferences(seen_intro=True)
        paste(game, f'name = "{row}"\nmap = "{row}"')
    for game in games:
        game.close()
    game = launch()
    game.click("Sandbox")
    assert game.shows("has 2 more")
    for row in ("SG", "S.G", "S..G"):
        if world(game).rows != (row,):
            game.click("World")
            game.click(next(w.name for w in game.app.ui.widgets.values() if w.label == f"• {row}"))
        assert world(game).rows == (row,) and game.app.scene.filing.unsaved
    assert len(list(game.services.folder.glob("drafts/*.toml"))) == 3


def test_the_player_picks_a_tile_for_each_foreign_letter(sandbox):
    paste(sandbox, "0,0,0,3\n0,1,5,0\n2,0,0,0")
    sandbox.click("5 start")
    assert sandbox.shows("2 cells are the start") and not sandbox.widget("Open").enabled
    sandbox.click("5 bait")
    sandbox.click("Open")
    assert world(sandbox).rows == ("...G", ".#B.", "S...") and sandbox.app.scene.filing.unsaved


def test_a_foreign_file_from_the_command_line_opens_with_its_flags(game, tmp_path):
    game.services.profile.set_preferences(seen_intro=True)
    (path := tmp_path / "pacman.lay").write_text("%%%%%\n%P .%\n%%%%%")
    with pytest.raises(UnknownLetters) as refusal:
        reader.read(path)
    game.app.stack.append(
        opening.sandbox_on_file(
            game.services, path, refusal.value, lambda s: s.changed({"slip": 1})
        )
    )
    game.send()
    game.click(". goal")
    game.click("Open")
    assert (world(game).rows[1], world(game).slip) == ("#S.G#", 1)


@pytest.mark.parametrize(("leave", "kept"), [([], 1), (["Back", "Leave"], 0)])
def test_closing_on_make_a_challenge_keeps_the_level(sandbox, leave, kept):
    paste(sandbox, "T...T\n.BS.G\nT...T")
    for label in ("Edit", "Make a challenge", "Make it fair"):
        sandbox.click(label)
    assert sandbox.widget("Save to My levels").enabled
    for label in leave:
        sandbox.click(label)
    sandbox.close()
    assert len([e for e in sandbox.services.library.entries() if e.scenario.challenge]) == kept


def test_a_volume_drag_saves_once_and_off_the_frame(game, monkeypatch):
    savers, write = [], files.write
    monkeypatch.setattr(files, "write", lambda *a: (savers.append(current_thread()), write(*a)))
    game.click("Settings")
    track = game.widget("Music").box
    game.drag(*((track.x + 12 + 5 * n, track.centre[1]) for n in range(30)))
    assert len(savers) == 1 and savers[0] is not current_thread()
    assert Profile(game.services.folder).preferences == game.services.profile.preferences


def test_frames_go_on_while_the_lock_is_held_and_quitting_saves(game):
    game.patience = 0
    game.services.folder.mkdir(exist_ok=True)
    with FileLock(game.services.folder / ".lock"):
        game.press(pygame.K_m)
        assert game.services.profile.preferences.muted and not game.shows("another copy")
    game.close()
    assert Profile(game.services.folder).preferences.muted


def test_a_world_that_is_listed_at_two_sizes_keeps_both_of_its_pictures(sandbox):
    sandbox.services.library.save(catalog.built_in(catalog.DEFAULT_WORLD))
    sandbox.click("World")
    for _ in range(50):  # Each draws at least one more.
        sandbox.frame()
    before = pygame.image.tobytes(sandbox.surface, "RGB")
    sandbox.frame()
    still = pygame.image.tobytes(sandbox.surface, "RGB") == before
    assert still and not sandbox.app.scene.busy
