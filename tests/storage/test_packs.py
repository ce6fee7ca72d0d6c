import json
from dataclasses import replace
from random import Random

import pytest
from classroom import PACK, SPARKS, WALK, hand_in

from qgame.base.cancellable import Work
from qgame.base.limits import InputError
from qgame.learning.settings import AGENT_KEYS
from qgame.levels.marking import objection
from qgame.levels.run import at_once
from qgame.storage import catalog, hand_ins, packs
from qgame.storage.level_key import level_key
from qgame.storage.level_records import Try
from qgame.storage.library import Library, pack_at
from qgame.storage.profile import Profile

JUNK = [
    None, True, -1, 0.5, 1e308, 10**30, "", "\0", "\ud800", "../x", "S.G", [], {}, [[]], [None],
    [[1, 2]], [[1, 2, 3]], [[0, 1e300]], [["a", "b"]], {"a": {}}, "x" * 200,
]  # fmt: skip
PIECES = [b'"', b"\\", b"\\n", b"[", b"{", b"}", b",", b"\xff", b"9" * 5000, b"-", b"=", b"1e999"]


def saved(tmp_path, data):
    (path := tmp_path / "file.qpack").write_bytes(data)
    return path


def test_every_built_in_level_comes_back_whole_and_is_the_same_level_with_no_answers(tmp_path):
    pack = packs.Pack('Ünï "1"', tuple(map(catalog.built_in, catalog.levels())))
    assert packs.read(saved(tmp_path, packs.encoded(pack))) == pack
    bare = packs.read(saved(tmp_path, packs.encoded(pack.without_answers())))
    assert list(map(level_key, bare.levels)) == list(map(level_key, pack.levels))


def test_no_answer_is_in_a_pack_without_them_or_in_a_hand_in(tmp_path):
    secrets = [b"Secret hint", b"Secret lesson", b"0.9375", b"waive", b"par ="]
    assert all(secret in packs.encoded(PACK) for secret in secrets)
    played = [(WALK, Profile(tmp_path).record("walk"))]
    for data in (packs.encoded(PACK.without_answers()), hand_ins.encoded("A", played)):
        assert b"Reach the goal." in data
        assert [secret for secret in (*secrets, b"Try 0.9") if secret in data] == []


def test_with_no_solution_to_go_by_no_advice_is_made_up():
    level = next(lv for lv in map(catalog.built_in, catalog.levels()) if lv.rules.steered)
    idle = replace(level.settings, schedule=())
    assert at_once(level, idle, Work(1)).advice
    assert at_once(packs.without_answers(level), idle, Work(1)).advice is None


def test_a_hand_in_has_the_best_try_first_however_long_ago_it_was(tmp_path):
    profile = Profile(tmp_path, start=lambda save: None)
    profile.add_try("walk", Try({"alpha": 1.0}, 1.0, 3))
    for n in range(40):
        profile.add_try("walk", Try({"alpha": (1 + n // 2) / 100}, 0.0, 0))
    profile.add_try("walk", Try({"gamma": 0.5}, 0.0, 0))
    data = hand_ins.encoded(" Zoë ", [(WALK, profile.record("walk"))])
    read = hand_ins.read(saved(tmp_path, data))
    assert read.name == "Zoë"
    assert [one["alpha"] for one in read.levels[0][1]] == [1, *(n / 100 for n in range(20, 5, -1))]


def test_keeping_a_pack_replaces_nothing_and_keeps_it_once(tmp_path):
    library, other = Library(tmp_path), packs.Pack(PACK.name, (SPARKS,))
    own = library.save(replace(WALK, name=PACK.name))
    added = [library.keep_pack(pack) for pack in (PACK, other, PACK, replace(PACK, name="../.."))]
    assert added == [True, True, False, True]
    assert {pack_at(path) for path in library.packs()} == {PACK, other, replace(PACK, name="../..")}
    assert library.entries() == [own]


@pytest.mark.parametrize(
    ("levels", "why"),
    [([], "length >= 1"), (["S.G"], "level 1: it has no"), (["other.toml"], "level 1")],
)
def test_a_pack_holds_levels_and_never_paths(tmp_path, levels, why):
    text = json.dumps({"qgame": "pack", "format": 1, "name": "P", "levels": levels})
    with pytest.raises(InputError, match=f"file.qpack: .*{why}"):
        packs.read(saved(tmp_path, text.encode()))


def test_what_could_not_be_opened_is_not_written():
    with pytest.raises(InputError, match="<= 100"):
        packs.encoded(packs.Pack("Long", (WALK,) * 101))


def spliced(random, data):
    at = random.randrange(len(data))
    return data[:at] + random.choice([b"", *PIECES]) + data[at + random.choice((0, 1, 9, 9999)) :]


def swapped(random, value):
    """With junk in place of one part, at any depth."""
    if not (isinstance(value, dict | list) and value and random.random() < 0.85):
        return random.choice(JUNK)
    key = random.choice([*value] if isinstance(value, dict) else range(len(value)))
    value[key] = swapped(random, value[key])
    return value


@pytest.mark.parametrize("kind", [packs, hand_ins], ids=lambda kind: kind.KIND)
def test_a_mangled_file_opens_or_is_refused_in_a_few_words(tmp_path, kind):
    random, opened, messages = Random(14), 0, []
    sound = packs.encoded(PACK) if kind is packs else hand_in("A").encode()
    for _ in range(400):
        reshaped = json.dumps(swapped(random, json.loads(sound))).encode()
        try:
            read = kind.read(saved(tmp_path, random.choice((spliced(random, sound), reshaped))))
        except InputError as error:
            messages.append(str(error).removeprefix(f"{tmp_path / 'file.qpack'}"))
            continue
        opened += 1
        if kind is packs:
            assert packs.read(saved(tmp_path, packs.encoded(read))) == read
        else:
            messages += [objection(level, one) for level, tries in read.levels for one in tries]
    assert 5 < opened < 380 and max(map(len, messages)) < 400


def test_an_empty_folder_is_no_pack(tmp_path):
    with pytest.raises(InputError, match="this folder has no level files"):
        packs.load(str(tmp_path))


def test_junk_for_any_knob_is_an_objection_or_a_setting():
    refused = 0
    for key in AGENT_KEYS:
        level = replace(WALK, challenge=replace(WALK.rules, knobs=(key,), solution=()))
        refused += sum(bool(objection(level, {key: junk})) for junk in JUNK)
    assert refused > 0.9 * len(AGENT_KEYS) * len(JUNK)


def test_a_pack_or_a_hand_in_that_is_opened_as_a_world_says_what_it_is(tmp_path):
    for data, message in (
        (packs.encoded(PACK), "this is a pack, .*qgame play"),
        (hand_ins.encoded("A", []), "this is a hand-in, .*qgame mark"),
    ):
        with pytest.raises(InputError, match=message):
            catalog.load(saved(tmp_path, data))
    about = 'about = \'{"qgame": "pack"}\'\nmap = "S.G"'
    assert catalog.load(saved(tmp_path, about.encode())).world.rows == ("S.G",)
