import math
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from qgame.base.cancellable import CancelledError, Work
from qgame.base.limits import InputError
from qgame.endless import generator
from qgame.endless.floor_plans import FAMILIES
from qgame.endless.furniture import Door, Furniture, NoRoomError, furnish
from qgame.endless.themes import THEMES
from qgame.levels import fairness
from qgame.levels.judge import attempt
from qgame.levels.making.pass_marks import Budget, with_rules
from qgame.solving.routes import steps_to_goal
from qgame.storage import reader, writer
from qgame.world.states import space_of
from qgame.world.tiles import Kind, Tile
from qgame.world.world import World

SEED = 1
NUMBERS = [*(theme.first for theme in THEMES), 3000]
every_world = pytest.mark.parametrize("number", NUMBERS)


@cache
def world(number):
    return generator.generate(SEED, number, Work(1))


def entered(world, episode=2**62):
    moves, cells = space_of(world, episode).outcomes, [world.start]
    found = {world.start}
    for cell in cells:
        for move in moves[cell]:
            if move["entered"] not in found:
                found.add(move["entered"])
                cells += [move["entered"]] * (not move["ends"])
    return found


def sealed_off(world):
    found = entered(world)
    return [n for n, letter in enumerate(world.letters) if letter not in "#T" and n not in found]


@every_world
def test_a_world_is_a_fair_steered_level(number):
    level = world(number)
    rules, report = level.rules, fairness.check(level, Work(1))
    assert report.faults == ()
    assert report.seconds >= (2 if number < 8 else 1.5)
    assert rules.knobs == ("schedule",)
    assert {epsilon for _, epsilon in level.solved.schedule} == {0, 1}
    assert 12 <= rules.episodes / rules.episodes_per_second <= 30
    assert 7 <= level.world.width <= 13
    assert 5 <= level.world.height <= 9
    assert not sealed_off(level.world)
    assert reader.parse(writer.as_toml(level), "endless") == level


@every_world
def test_doing_as_the_brief_says_wins_and_doing_nothing_or_everything_does_not(number):
    others = [with_rules(world(number), seed=seed) for seed in range(5)]
    assert sum(generator.cues_win(level, Budget(Work(1), math.inf)) for level in others) >= 4
    for level in others:
        for schedule in ((), ((0, 1.0),)):
            assert attempt(level, replace(level.settings, schedule=schedule)).stars == 0


@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.names[0])
def test_each_theme_comes_in_on_time_and_its_brief_is_true(theme):
    level = world(theme.first)
    brief, grid = level.rules.brief, level.world
    assert brief == theme.brief
    assert len(brief) <= 160
    assert ("bait" in brief) <= grid.has(Kind.BAIT)
    assert ("slippery" in brief) == (grid.slip > 0)
    assert ("expect the worst" in brief) == (level.settings.initial_q < 0)
    assert ("door" in brief) == bool(grid.door_changes)
    prizes_at_first = {grid.letters[cell] for cell in entered(grid, 0)} & set("GBa")
    if theme.door == Door.GATE:
        assert prizes_at_first == {"B"}
    if theme.door == Door.VAULT:
        assert prizes_at_first == {"B", "G"}
        assert grid.legend["a"].reward > grid.legend["G"].reward
    if theme.door == Door.SHORTCUT:
        assert steps_to_goal(grid) < steps_to_goal(grid, 0)
    assert attempt(level, fairness.starting(level), 500, seed=9).optimal.mean() < 0.5


def test_later_worlds_have_more_traps_and_less_time():
    first, late = world(0), world(3000)
    assert late.world.letters.count("T") > first.world.letters.count("T")
    assert fairness.acting_window(late, Work(1)) < fairness.acting_window(first, Work(1))


def test_no_one_moment_to_let_go_wins_most_worlds():
    def wins(level, seconds):
        schedule = ((0, 1.0), (round(seconds * level.rules.episodes_per_second), 0.0))
        return attempt(level, replace(level.settings, schedule=schedule)).stars == 3

    best = max(sum(wins(world(n), seconds) for n in NUMBERS) for seconds in range(2, 20))
    assert 1 <= best <= len(NUMBERS) / 2


def test_a_world_follows_from_its_seed_and_number_alone():
    assert generator.generate(SEED, 2, Work(3)) == world(2)
    assert generator.generate(2**64 - 1, 2, Work(1)).world != world(2).world


def test_a_search_that_finds_nothing_ends_in_a_fair_world(monkeypatch):
    monkeypatch.setattr(generator, "EFFORT", 0)
    monkeypatch.setattr(generator, "PLAIN_EFFORT", 0)
    level = generator.generate(SEED, 50, Work(1))
    assert level == generator.reserve(Work(1))
    assert fairness.check(level, Work(1)).faults == ()


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.names[0])
def test_every_family_furnishes_into_whole_maps(family):
    random, maps = np.random.default_rng(0), set()
    for width, height in generator.SIZES * 3:
        for door in (None, *Door):
            try:
                plan = family.plan(random, width, height)
                rows = furnish(random, plan, Furniture(6, 4, True, door))
            except NoRoomError:
                continue
            assert not sealed_off(World(rows, (("a", Tile(Kind.GOAL, 2.0)),)))
            maps.add(rows)
    assert len(maps) >= 15


@pytest.mark.parametrize(("seed", "number"), [(-1, 0), (2**64, 0), (0, -1)])
def test_a_seed_or_number_out_of_range_is_bad_input(seed, number):
    with pytest.raises(InputError):
        generator.generate(seed, number, Work(1))


def test_progress_rises_to_one_and_generating_can_be_stopped():
    seen = []
    generator.generate(SEED, 0, Work(1, seen.append))
    assert len(seen) > 3
    assert seen == sorted(seen)
    assert seen[-1] == 1

    work = Work(1, lambda _: setattr(work, "cancelled", True))
    with pytest.raises(CancelledError):
        generator.generate(SEED, 9, work)
