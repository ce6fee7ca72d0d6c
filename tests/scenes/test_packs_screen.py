import json
from dataclasses import replace

import pygame
import pytest
from classroom import PACK, SPARKS, WALK
from playing import drop, play, rename_field

from qgame import cli
from qgame.commands import window
from qgame.scenes.shared import thumbnails
from qgame.storage import catalog, packs
from qgame.storage.level_key import level_key
from qgame.storage.level_records import Try


@pytest.fixture
def pack_file(tmp_path):
    (path := tmp_path / "week.qpack").write_bytes(packs.encoded(PACK.without_answers()))
    return path


def exported(game):
    assert game.shows("Exported")
    game.click("Close")
    return max((game.services.folder / "exports").iterdir(), key=lambda p: p.stat().st_mtime_ns)


def test_a_pack_is_picked_ordered_and_saved_with_or_without_its_answers(game):
    first, second = map(catalog.built_in, catalog.campaign()[:2])
    game.services.library.save(WALK)
    for label in ("My levels", "Make a pack", first.name, second.name, "Walk"):
        game.click(label)
    assert not game.widget("Save the pack").enabled
    game.click(f"Earlier {level_key(WALK)}")
    game.click(f"Remove {level_key(first)}")
    game.click("Name of the pack")
    game.type("Week é")
    game.click("Back")
    game.click("Stay")
    game.click("Back")
    game.press(pygame.K_RETURN)
    game.click("Save the pack")
    whole = packs.Pack("Week é", (WALK, second))
    assert packs.read(exported(game)) == whole.without_answers()
    game.click("Include the answers")
    game.click("Save the pack")
    path = exported(game)
    assert (path.name, packs.read(path)) == ("week-e-with-answers.qpack", whole)
    game.click("Back")
    game.click("Open a pack")
    game.click(str(path))
    assert game.shows("0 of 6 stars")


def test_a_dropped_pack_is_played_in_order_handed_in_and_marked(launch, pack_file, capsys):
    game = launch()
    own = game.services.library.save(SPARKS)
    drop(game, pack_file)
    game.click("Play level 1")
    assert play(game, [("alpha", 0.01)]).stars == 0
    assert play(game, WALK.rules.solution).stars == 3
    game.click("Next level")
    assert game.shows(f"2 {SPARKS.name}")
    game.close()

    game = launch()
    game.click("My levels")
    game.click("Week 1")
    assert game.shows("3 of 6 stars") and game.widget("Play level 2")
    game.click("Hand in")
    assert not game.widget("Save the file").enabled
    game.type("Zoë, B")
    game.press(pygame.K_RETURN)
    folder = exported(game).parent
    assert game.services.library.entries() == [own]
    assert game.services.profile.preferences.name == "Zoë, B"
    out = str(folder.parent / "marks.csv")
    assert cli.main(["mark", str(folder), "--pack", str(pack_file), "--csv", out, "--json"]) == 0
    (row,) = json.loads(capsys.readouterr().out)["rows"]
    assert (row["name"], row["stars"], row["levels"][0]["tries"]) == ("Zoë, B", 3, 2)


def test_the_campaign_can_be_handed_in_once_it_has_been_tried(game, capsys):
    for label in ("My levels", "Hand in"):
        game.click(label)
    assert game.shows("nothing to hand in")
    for label in ("Cancel", "Back", "Campaign", "Play level 1"):
        game.click(label)
    play(game, catalog.built_in(catalog.campaign()[0]).rules.solution)
    for label in ("Back", "Back", "My levels", "Hand in"):
        game.click(label)
    game.type("A")
    game.click("Save the file")
    path = exported(game)
    out = str(game.services.folder / "marks.csv")
    assert cli.main(["mark", str(path.parent), "--pack", "campaign", "--csv", out, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["rows"][0]["stars"] == 3
    drop(game, path)
    assert game.shows("This is a hand-in")


def test_a_pack_opens_by_its_path_and_a_deleted_one_comes_back(game, pack_file):
    game.click("My levels")
    game.click("Open a pack")
    for wrong in ("gone.qpack", "x" * 900, "~nobody-of-that-name/x", "a\0b"):
        game.click("Path of the file")
        rename_field(game, wrong)
        game.click("Open")
        assert game.shows("This pack cannot be opened")
        game.click("OK")
    game.click("Path of the file")
    rename_field(game, f'"{pack_file}"')
    for label in ("Open", "Back", "Delete Week 1"):
        game.click(label)
    assert game.shows("No levels here yet") and pack_file.exists()
    game.click("Undo delete")
    assert game.shows("0 of 6 stars") and "Week 1" in game.services.toast[0]


def test_a_damaged_pack_says_so_and_is_not_kept(game, pack_file):
    pack_file.write_bytes(pack_file.read_bytes()[:-20])
    drop(game, pack_file)
    assert game.shows("the pack is damaged") and game.services.library.packs() == []


def test_play_opens_a_pack(pack_file, monkeypatch, capsys):
    def one_frame(self):
        self.step()
        shown = self.app.ui.written
        self.app.close()
        return 0 if "Week 1" in shown else 1

    monkeypatch.setattr(window.Window, "run", one_frame)
    assert cli.main(["play", str(pack_file)]) == 0
    assert cli.main(["play", str(pack_file), "--alpha", "1"]) == 2
    assert cli.main(["play", "gone.qpack"]) == 2
    assert "gone.qpack: cannot be read" in capsys.readouterr().err


def test_names_of_any_characters_are_drawn(game, pack_file):
    odd = "a\0\n\x1b李🎲" * 20
    pack_file.write_bytes(packs.encoded(packs.Pack(odd, (replace(WALK, name=odd),))))
    drop(game, pack_file)
    for label in ("Edit a copy", "Back", "Back", "My levels"):
        game.click(label)
    assert game.shows("0 of 3 stars")


@pytest.mark.parametrize("knob", ["schedule", "lantern"])
def test_a_live_try_is_marked_as_it_was_played(game, tmp_path, capsys, knob):
    levels = map(catalog.built_in, catalog.levels())
    level = next(one for one in levels if knob in one.rules.knobs and not one.rules.warm_up)
    path = tmp_path / "live.qpack"
    path.write_bytes(packs.encoded(packs.Pack("Live", (level,)).without_answers()))
    drop(game, path)
    game.click("Play level 1")
    verdict = play(game, level.rules.solution)
    for label in ("Back", "Hand in"):
        game.click(label)
    game.type("A")
    game.click("Save the file")
    folder, out = str(exported(game).parent), str(tmp_path / "marks.csv")
    assert cli.main(["mark", folder, "--pack", str(path), "--csv", out, "--json"]) == 0
    (row,) = json.loads(capsys.readouterr().out)["rows"]
    assert row["levels"] == [{"stars": 3, "share": verdict.share, "tries": 1}]


def test_a_level_that_begins_in_fog_has_no_picture_until_it_is_tried(game, monkeypatch):
    level, drawn = catalog.built_in("the-long-walk"), []
    monkeypatch.setattr(thumbnails.Thumbnails, "draw", lambda *args: drawn.append(args))
    game.services.library.keep_pack(packs.Pack("Fog", (level,)))
    game.click("My levels")
    game.click("Fog")
    assert game.shows(level.name) and not drawn
    game.services.profile.add_try(level_key(level), Try({"epsilon": 0.0}, 0.0, 0), {})
    game.frame()
    assert drawn
