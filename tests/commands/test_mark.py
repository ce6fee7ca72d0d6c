import csv
import json
import os
from dataclasses import replace
from pathlib import Path

import pytest
from classroom import PACK, SPARKS, WALK, WINS, hand_in, with_rules

import qgame
from qgame import cli
from qgame.base.cancellable import Work
from qgame.levels import marking
from qgame.storage import catalog, packs
from qgame.storage.writer import as_toml

LOSES = [{"alpha": 0.01}], [{"sparks": []}]
NAMED = ("--pack", "week.qpack")


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    Path("week.qpack").write_bytes(packs.encoded(PACK))


def put(file, text):
    path = Path("in", file)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode() if isinstance(text, str) else text)


def marks(*flags):
    assert cli.main(["mark", "in", "--csv", "out.csv", "--threads", "1", *flags]) == 0
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["file"]: row for row in csv.DictReader(file)}


def test_the_best_try_counts_as_attempt_judges_it(capsys):
    partial = {"sparks": [p for p in SPARKS.solved.sparks if p not in ((3, 6), (6, 6))]}
    put("a", hand_in("A", [LOSES[0] + WINS[0] + LOSES[0], [*LOSES[1], partial]]))
    put("sub/b", hand_in("B", [[], LOSES[1]]))
    rows, expected = marks(*NAMED, "--json"), qgame.attempt(SPARKS, **partial)
    a, b, second = rows["a"], rows["sub/b"], f"2 {SPARKS.name}"
    assert 0 < expected.stars < 3
    assert (a["status"], a["notes"], a["stars"]) == ("marked", "", str(3 + expected.stars))
    assert (a["1 Walk: tries"], float(a[f"{second}: share"])) == ("3", expected.share)
    assert (b["stars"], b["1 Walk: share"], b[f"{second}: share"]) == ("0", "", "0.0")
    printed = json.loads(capsys.readouterr().out)
    assert printed["rows"][0]["levels"][0]["stars"] == 3 and printed["warnings"] == []


def test_a_score_written_into_the_file_is_not_believed():
    forged = json.loads(hand_in("A", LOSES)) | {"stars": 6}
    forged["levels"][0] |= {"stars": 3, "share": 1.0}
    put("a", json.dumps(forged))
    assert marks(*NAMED)["a"]["stars"] == "0"


@pytest.mark.parametrize("flags", [NAMED, ()])
@pytest.mark.parametrize(
    "easier",
    [
        with_rules(WALK, episodes=3000),
        replace(WALK, world=qgame.load(["SG"]).world),
        WALK.changed({"alpha": 0.9375}),  # Only where the knob starts: it is the same level.
    ],
)
def test_editing_the_level_gains_nothing(easier, flags):
    assert qgame.attempt(easier).stars == 3
    put("a", hand_in("Edits", [[{}], []], [easier, SPARKS]))
    put("b", hand_in("B"))
    put("c", hand_in("C"))
    rows = marks(*flags)
    assert [row["stars"] for row in rows.values()] == ["0", "6", "6"]
    assert ("not of this pack" in rows["a"]["notes"]) == (easier.settings.alpha == 0.01)


def test_a_level_is_known_whatever_its_name_or_place():
    put("a", hand_in("A", WINS[::-1], [SPARKS, replace(packs.without_answers(WALK), name="X")]))
    assert marks(*NAMED)["a"]["stars"] == "6"


def test_with_no_pack_named_copies_do_not_outvote_and_a_tie_is_refused(capsys):
    easier = with_rules(WALK, episodes=3000)
    for copy in "abc":
        put(copy, hand_in("Edits", [[{}]], [easier]))
    put("week.qpack", packs.encoded(packs.Pack("Week 1", (easier,))))
    put("d", hand_in("D"))
    assert cli.main(["mark", "in"]) == 2
    assert "name yours with --pack" in capsys.readouterr().err
    put("e", hand_in("E"))
    assert [(row["status"], row["stars"]) for row in marks().values()] == [
        *[("other-levels", "")] * 3,
        *[("marked", "6")] * 2,
        ("unreadable", ""),
    ]
    assert "no --pack was given" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("level", "one", "why"),
    [
        (WALK, {"alpha": 0.9375, "gamma": 0.96}, "gamma is not among"),
        (WALK, {"alpha": 0.9375, "max_steps": 300}, "max_steps is not among"),
        (WALK, {"alpha": 0.9375, "learner": "in/evil.py"}, "unknown setting 'learner'"),
        (WALK, {"alpha": "1"}, "alpha must be a number"),
        (WALK, [1], "is not a table of settings"),
        (with_rules(WALK, knobs=("alpha", "initial_q")), {"alpha": 1, "initial_q": 2}, "slider"),
        (SPARKS, {"sparks": [*SPARKS.solved.sparks, (1, 1)]}, "the stock is 6"),
        (SPARKS, {"sparks": [(100, 100)]}, "sparks"),
    ],
)
def test_a_try_that_the_level_does_not_offer_earns_nothing(level, one, why):
    Path("level.toml").write_text(as_toml(level), encoding="utf-8")
    put("a", hand_in("A", [[one]], [level]))
    row = marks("--pack", "level.toml")["a"]
    assert (row["status"], row["stars"]) == ("marked", "0") and why in row["notes"]


def test_every_built_in_solution_is_a_try_that_its_level_offers():
    levels = map(catalog.built_in, catalog.levels())
    assert all(marking.offers(level, dict(level.rules.solution)) for level in levels)


def test_mark_and_attempt_agree_on_a_value_past_the_slider():
    level = replace(with_rules(WALK, knobs=("alpha", "initial_q")), name="Hope")
    Path("level.toml").write_text(as_toml(level), encoding="utf-8")
    why = "initial_q is 1.01, and its slider goes from -1 to 1"
    with pytest.warns(UserWarning, match=why):
        tried = qgame.attempt("level.toml", alpha=1, initial_q=1.01)
    assert tried.verdict.stars == 3 and tried.stars == 0
    put("a", hand_in("A", [[{"alpha": 1, "initial_q": 1.01}]], [level]))
    row = marks("--pack", "level.toml")["a"]
    assert (row["stars"], row["1 Hope: share"]) == ("0", "")
    assert f"(share {tried.share * 100:.0f} %): {why}" in row["notes"]


def test_each_bad_file_is_a_row_that_says_why():
    good = hand_in("Good")
    bad = {
        "cut": (good[:200], "damaged"),
        "empty": ("", "empty"),
        "essay.docx": (b"PK\x03\x04\xff\xfe", "not UTF-8"),
        "huge": (good + " " * (4 << 20), "limit of 4 MB"),
        "level.toml": (as_toml(WALK), "not a qgame hand-in"),
        "many": (hand_in("M", [WINS[0] * 32, []]), "length <= 31"),
        "nameless": (hand_in(" "), "name is empty"),
        "nested": ('{"qgame": "hand-in", "x": ' + "[" * 100_000, "damaged"),
        "newer": (good.replace('"format": 1', '"format": 7'), "needs a newer qgame"),
        "pack": (packs.encoded(PACK), "not a hand-in"),
    }
    for file, (text, _) in bad.items():
        put(file, text)
    for clutter in (".DS_Store", "__MACOSX/good", "Thumbs.db"):
        put(clutter, "x")
    put("good", good)
    put("half", hand_in("Half").replace("S......G", "S..?...G"))
    rows = marks(*NAMED)
    assert rows.keys() == {*bad, "good", "half"}
    assert (rows["good"]["stars"], rows["half"]["stars"]) == ("6", "3")
    assert "cannot read level 1" in rows["half"]["notes"]
    for file, (_, why) in bad.items():
        assert (rows[file]["status"], rows[file]["stars"]) == ("unreadable", ""), file
        assert why in rows[file]["notes"], file


@pytest.mark.skipif(os.name != "posix", reason="needs links and named pipes")
def test_links_are_not_followed_and_a_pipe_is_not_waited_for():
    Path("elsewhere").write_text(hand_in("Elsewhere"))
    Path("in/link").symlink_to("../elsewhere")
    Path("in/loop").symlink_to(".")
    os.mkfifo("in/pipe")
    rows = marks(*NAMED)
    assert {file: row["status"] for file, row in rows.items()} == dict.fromkeys(
        ("link", "loop", "pipe"), "unreadable"
    )


def test_two_files_with_one_name_are_both_marked_and_both_say_so():
    put("a", hand_in("Zoë  B"))
    put("b", hand_in("zoe\u0308 b", LOSES))
    assert [(row["stars"], row["notes"]) for row in marks(*NAMED).values()] == [
        ("6", "the same name is on b"),
        ("0", "the same name is on a"),
    ]


def test_names_stay_text(capsys):
    kept = ['Núñez, "Pepe"', "O'Neil-Ó", "李 雷", "می\u200cرود"]
    guarded = {"=1+1": "'=1+1", " +1": "'+1", "-1": "'-1", "@A1": "'@A1", "a;=1": "a;'=1"}
    shown = dict(zip(kept, kept, strict=True)) | guarded | {"a\n=b\x1b[2J": "a\\n=b\\x1b[2J"}
    for number, name in enumerate(shown):
        put(f"={number:02}", hand_in(name, [[], []]))
    put("z", hand_in("Z", [[{}]], [replace(with_rules(WALK, seed=5), name="\x1b[2J")]))
    rows = marks(*NAMED)
    assert [row["name"] for row in rows.values()] == [*shown.values(), "Z"]
    assert "'=00" in rows and "\x1b" not in capsys.readouterr().out
    assert Path("out.csv").read_bytes().startswith(b"\xef\xbb\xbf")


def test_a_slow_hand_in_is_stopped_and_says_so():
    slow = with_rules(WALK.changed({"algorithm": "dyna-q", "planning_steps": 20}), episodes=5000)
    slow = replace(slow, world=qgame.load(["S" + "." * 127] + ["." * 128] * 20).world)
    put("a", hand_in("A", [[{"alpha": n / 40} for n in range(1, 32)]], [slow]))
    row = marks("--seconds", "0.05")["a"]
    assert row["status"] == "out-of-time" and "raise --seconds" in row["notes"]


def test_when_time_runs_out_every_levels_first_try_has_counted(monkeypatch):
    work, judged, attempt = Work(1), [], marking.attempt_with

    def two_then_stop(*given, **more):
        judged.append(attempt(*given, **more))
        work.cancelled = len(judged) == 2
        return judged[-1]

    monkeypatch.setattr(marking, "attempt_with", two_then_stop)
    found = marking.Marker(PACK.levels).mark([WINS[0] + LOSES[0], WINS[1] + LOSES[1]], work)
    assert [(one.stars, one.judged, one.unjudged) for one in found] == [(3, 1, 1)] * 2


def test_the_sheet_overwrites_no_input(capsys):
    put("a.csv", text := hand_in("A", [[], []]))
    for out in ("in/a.csv", "in/../in/a.csv", "week.qpack"):
        assert cli.main(["mark", "in", *NAMED, "--csv", out]) == 2
        assert "would overwrite" in capsys.readouterr().err
    Path("marks.csv").write_text("My own notes")
    assert cli.main(["mark", "in", *NAMED]) == 0
    assert "Marked 1 of 1 file on 2 levels. Saved marks-2.csv." in capsys.readouterr().out
    assert (Path("marks.csv").read_text(), Path("in/a.csv").read_text()) == ("My own notes", text)


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["week.qpack"], "not a folder"),
        (["in"], "no hand-ins"),
        ([".", "--pack", "gone.qpack"], "cannot be read"),
        ([".", "--pack", "cliff-walk"], "no level here"),
    ],
)
def test_a_mistake_of_the_teachers_is_named(arguments, why, capsys):
    assert cli.main(["mark", *arguments]) == 2
    assert why in capsys.readouterr().err


def test_check_takes_a_pack(capsys):
    Path("fair.qpack").write_bytes(packs.encoded(packs.Pack("P", (catalog.built_in("hairpin"),))))
    assert cli.main(["check", "fair.qpack", "--json"]) == 0
    assert list(json.loads(capsys.readouterr().out)["levels"]) == ["fair.qpack: 1 Hairpin"]
