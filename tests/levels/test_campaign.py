"""What holds for every level of the campaign, and for the whole of it."""

import json
import re
from dataclasses import replace
from pathlib import Path
from statistics import median

import pytest

from qgame.base.cancellable import Work
from qgame.learning.challenge import WARM_UPS
from qgame.learning.settings import KNOBS
from qgame.levels import bests, fairness
from qgame.levels.breaches import breaches
from qgame.levels.campaign_rules import check_campaign
from qgame.levels.judge import attempt
from qgame.storage import catalog
from qgame.text.fairness import fault_words
from qgame.world.tiles import Kind

LEVELS = {name: catalog.built_in(name) for name in catalog.campaign()}
WITNESSES = Path(__file__).parents[1] / "fixtures" / "par-witnesses.json"
every_level = pytest.mark.parametrize("name", LEVELS)


def test_the_campaign_is_large_and_mostly_about_placing():
    rules = [level.rules for level in LEVELS.values()]
    assert len(LEVELS) >= 30 and median(level.world.size for level in LEVELS.values()) >= 80
    assert sum(bool(one.pieces) for one in rules) >= 18
    assert sum("lantern" in one.knobs for one in rules) >= 6
    assert rules[0].knobs == ("epsilon",)
    assert {one.warm_up for one in rules} >= set(WARM_UPS)


def test_no_level_takes_the_name_of_another_or_of_a_world():
    names = [*catalog.levels(), *(name for group in catalog.WORLDS.values() for name in group)]
    assert len(set(names)) == len(names)


def test_it_uses_every_device():
    worlds = [level.world for level in LEVELS.values()]
    for kind in (Kind.DOOR, Kind.BAIT, Kind.KEY, Kind.LOCK, Kind.PORTAL, Kind.WIND):
        assert any(world.has(kind) for world in worlds), kind
    assert any(world.patrols for world in worlds)


def test_each_chapter_has_its_own_look_and_ends_with_its_largest_level():
    chapters = catalog.chapters()
    assert len({chapter.skin for chapter in chapters}) == len(chapters)
    for chapter in chapters:
        sizes = [LEVELS[name].world.size for name in chapter.levels]
        assert sizes[-1] == max(sizes), chapter.title


def test_no_name_is_used_twice():
    ids = [*catalog.levels(), *(name for names in catalog.WORLDS.values() for name in names)]
    assert len(set(ids)) == len(ids)
    assert len({catalog.built_in(name).name for name in catalog.levels()}) == len(catalog.levels())


@every_level
def test_the_words_fit_the_screen(name):
    rules = LEVELS[name].rules
    assert 0 < len(LEVELS[name].name) <= 20
    assert 0 < len(rules.brief) <= 170 and 0 < len(rules.lesson) <= 230
    assert len(rules.hints) in (2, 3) and all(0 < len(hint) <= 130 for hint in rules.hints)


@pytest.mark.parametrize("name", list(LEVELS)[1:])  # The first keeps the numbers of 1.0.0.
def test_the_numbers_are_plain(name):
    rules = LEVELS[name].rules
    assert rules.lives % 5 == 0 and (rules.min_return is None or rules.min_return > 0)
    assert set(dict(rules.stock)) == set(rules.pieces)


@every_level
def test_no_brief_or_hint_quotes_the_solution(name):
    level = LEVELS[name]
    words = " ".join((level.rules.brief, *level.rules.hints))
    assert not re.search(r"\d+:\d+|[\[(]\d+, ?\d+|\b(row|column) \d", words, re.IGNORECASE)
    answers = {value for knob, value in level.rules.solution if knob in KNOBS}
    answers |= {move[0] for move in level.solved.lantern}
    shown = {
        0,
        1,
        *level.world.door_changes,
        level.rules.episodes,
        *dict(level.rules.stock).values(),
    }
    assert not {float(n) for n in re.findall(r"\d+(?:\.\d+)?", words)} & answers - shown


@pytest.mark.parametrize("name", list(LEVELS)[::6])
@pytest.mark.slow
def test_a_level_is_fair(name):
    """`.ci/run` checks them all, which takes a minute."""
    assert [fault_words(fault) for fault in fairness.check(LEVELS[name], Work(1)).faults] == []


@pytest.mark.slow
def test_the_campaign_is_fair_as_a_whole():
    drills = {name: catalog.built_in(name) for name in catalog.drills()}
    whole = check_campaign(LEVELS, drills, Work())
    assert [fault_words(fault) for fault in whole.faults] == []
    assert (whole.epsilon_levels, whole.slider_levels[0]) == (16, catalog.campaign()[0])


@pytest.mark.slow
def test_every_par_is_reached_by_a_try_within_the_rules():
    witnesses = json.loads(WITNESSES.read_text(encoding="utf-8"))
    with_par = {*LEVELS, *(name for name in catalog.drills() if catalog.built_in(name).rules.par)}
    assert set(witnesses) == with_par, "run tools/find_par.py"
    for name in witnesses:
        level = catalog.built_in(name)
        tries = {measure: level.changed(knobs) for measure, knobs in witnesses[name].items()}
        measured = {one: bests.measures(level, one.settings) for one in set(tries.values())}
        assert not any(breaches(level, one) for one in measured), name
        assert dict(level.rules.par) == {
            measure: measured[tries[measure]].get(measure)
            for measure in next(iter(measured.values())) or ["falls"]
        }, name


@pytest.mark.parametrize("name", [name for name in LEVELS if catalog.tempting(name)])
def test_a_tempting_plan_keeps_to_the_rules_and_earns_no_star_on_any_seed(name):
    level, plan = LEVELS[name], catalog.tempting(name)
    assert not breaches(level, replace(level, settings=plan))
    for seed in range(5):
        assert attempt(replace(level, challenge=replace(level.rules, seed=seed)), plan).stars == 0
