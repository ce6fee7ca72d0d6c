"""What is said of a try stays true in worlds that are unlike the campaign's."""

from dataclasses import replace

import numpy as np
import pytest
from mixed_worlds import mixed_world, moved

from qgame.base.cancellable import Work
from qgame.learning.challenge import Challenge
from qgame.learning.scenario import Scenario
from qgame.learning.settings import Settings
from qgame.levels.beliefs import false_walls
from qgame.levels.forks import course_of, fork_at
from qgame.levels.opinion import opinion_at
from qgame.levels.parts import Part, lengthened, parts_of, retimings
from qgame.levels.run import at_once
from qgame.levels.side import Danger
from qgame.levels.tips import Tip
from qgame.levels.trial import Trial
from qgame.levels.why import contrasts
from qgame.text import why as tabs
from qgame.text import why_captions as text
from qgame.text.debrief import findings_words
from qgame.world.tiles import Kind, Tile
from qgame.world.world import World

GREEDY = Settings(alpha=1.0, epsilon=0.0, decay=1.0)


def level_of(world, episodes, settings=GREEDY):
    return Scenario(world, settings, Challenge(episodes, ("sparks",)))


def door_at(episode):
    return (("D", Tile(Kind.DOOR, opens_at=episode)),)


def named_moves(world):
    """Each move from each state of a best route: the state, the one it enters, and its name."""
    trial, who = Trial(level_of(world, 20), replace(GREEDY, epsilon=1.0)), np.ones(100, bool)
    trial.squad.run(20)
    course = course_of(trial, who)
    opinion = opinion_at(trial.squad, who, course.states)
    for step, way in np.ndindex(len(course.states), 4):
        if fork := fork_at(world, 20, course, opinion, step, (way, way)):
            state = world.decode(fork.state)
            yield state, moved(world, state, way, 20)[0], tabs.move_name(fork.taken)


def test_a_door_that_few_have_tried_is_no_false_wall_where_steps_are_free():
    level = level_of(World(("#G#", "GSG", "#D#"), door_at(5), step_reward=0), 10)
    assert not false_walls(level.world, at_once(level, GREEDY, Work(1)).last)


def test_a_door_that_most_have_bumped_is_a_false_wall_where_steps_are_free():
    level = level_of(World(("GSD.",), door_at(30), step_reward=0), 40)
    explored = replace(GREEDY, schedule=((0, 1.0), (25, 0.0)))
    assert false_walls(level.world, at_once(level, explored, Work(1)).last) == [2]


def test_waiting_for_a_patrol_is_a_bump_and_not_going_back():
    world = World(("S.G", "#.#"), patrols=[[(1, 1), (0, 1), (0, 1)]])
    waits = [name for state, to, name in named_moves(world) if state.cell == to.cell == 0]
    assert len(waits) > 3 and set(waits) == {"a bump"}


def test_the_only_gem_is_never_called_a_lesser_one():
    names = {name for seed in range(25) for *_, name in named_moves(mixed_world(seed, slip=0.3))}
    assert "the gem" in names and "the poorer gem" not in names


def test_a_gem_that_pays_less_is_called_a_lesser_one():
    world = World(("gS.G",), (("g", Tile(Kind.GOAL, 0.1)),))
    assert [name for _, to, name in named_moves(world) if to.cell == 0] == ["the poorer gem"]


@pytest.fixture(scope="module")
def near_miss():
    """Most of a squad that stops exploring early finds the short way too."""
    level = level_of(World(("....", "S..G"), step_reward=0), 30)
    won = at_once(level, replace(GREEDY, schedule=((0, 1.0),)), Work(1))
    return contrasts(won, replace(GREEDY, schedule=((0, 1.0), (3, 0.0))), Work(1))[-1]


def test_what_most_of_the_other_squad_learned_too_is_not_learned_only_here(near_miss):
    assert 0.5 < near_miss.other.result.verdict.share < 0.9 and near_miss.lessons
    (lesson,) = (words for key, words in text.won_words(near_miss) if key == text.Key.LESSON)
    assert "only" not in lesson and "fewer did" in lesson


@pytest.mark.parametrize("exploration", ["epsilon", "softmax"])
def test_only_a_greedy_squad_is_said_to_search_with_no_random_move(exploration):
    rows = ("S" + "." * 20, "D" + "#" * 19 + ".", *["." + "#" * 19 + "."] * 3, "G" + "." * 20)
    settings = replace(GREEDY, exploration=exploration, temperature=0.001)
    level = level_of(World(rows, door_at(150), max_steps=300), 300, settings)
    (one,) = contrasts(at_once(level, replace(settings, sparks=((0, 0),)), Work(1)), None, Work(1))
    assert one.won.result.passed and one.lessons
    assert (one.search is not None) == (exploration == "epsilon")


def test_the_first_route_is_not_forgotten_on_a_board_that_is_seldom_read():
    top = ("S.D...G#", ".#####.#", ".#####.#", ".......#", "########")
    world = World(
        (*(row.ljust(78, ".") for row in top), *["." * 78] * 73),
        (*door_at(100), ("G", Tile(Kind.GOAL, 30.0))),
    )
    sparked = replace(GREEDY, sparks=tuple((0, column) for column in range(6)))
    (one,) = contrasts(at_once(level_of(world, 240), sparked, Work(1)), None, Work(1))
    assert [route.steps for route in one.won.result.last.routes] == [12, 6]
    assert not any("searching" in words for _, words in text.won_words(one))


def test_a_throttle_that_was_left_alone_is_no_part_of_a_try():
    level = Scenario(World(("SG",)), GREEDY, Challenge(9, ("schedule",)))
    idle, used = (replace(GREEDY, schedule=((0, 0.0), *more)) for more in ((), ((3, 1.0),)))
    assert not parts_of(level, idle) and len(parts_of(level, used)) == 1


def test_a_level_whose_best_is_to_stand_still_has_a_debrief():
    level = level_of(World(("S.G",), step_reward=0.1, max_steps=5), 1)
    result = at_once(level, replace(GREEDY, sparks=((0, 0),)), Work(1))
    assert not result.passed and result.best_route.steps == 0 and result.fork is None


def test_a_slider_that_makes_no_difference_is_not_blamed_by_luck():
    tried = replace(GREEDY, sparks=((0, 0),))
    for seed in range(30):
        rules = Challenge(1, ("sparks", "alpha"), seed=seed, solution=(("alpha", 0.5),))
        level = Scenario(World(("SG",), max_steps=3, step_reward=0), GREEDY, rules)
        assert at_once(level, tried, Work(1)).advice.tip != Tip.TOO_HIGH


def said_of(contrast):
    return " ".join(words for _, words in text.won_words(contrast) + text.other_words(contrast))


def beside_a_random_walk(lives):
    """In a room that is ringed by traps, a greedy squad wins where one that roams does not."""
    room = ["T.......T"] * 3
    world = World(("T" * 9, *room, "T..GS...T", *room, "T" * 9))
    level = Scenario(world, replace(GREEDY, epsilon=1.0), Challenge(100, ("epsilon",), lives=lives))
    (one,) = contrasts(at_once(level, GREEDY, Work(1)), None, Work(1))
    return one


def test_a_world_with_no_keys_has_no_word_of_them():
    said = said_of(beside_a_random_walk(lives=20))
    assert "seldom fell into" in said and "key" not in said


def test_no_cell_is_blamed_for_falls_that_hardly_ever_came_from_it():
    one = beside_a_random_walk(lives=5)
    assert one.other.falls_from.max() < 0.5 and one.other.danger is None
    assert "ran out of lives" in said_of(one) and "from here" not in said_of(one)


def test_visits_are_told_only_where_they_explain_the_falls_and_never_as_none():
    one = beside_a_random_walk(lives=5)

    def said(ours, theirs):
        won = replace(one.won, danger=Danger(0, 7, ours, None))
        other = replace(one.other, danger=Danger(0, 25, theirs, None))
        return said_of(replace(one, won=won, other=other))

    assert "stood here 0.02 times" in said(0.02, 0.6) and "stood here 0.6 times" in said(0.02, 0.6)
    assert "stood here" not in said(0.6, 0.02)


def test_what_a_third_of_the_other_squad_learned_too_is_not_learned_only_here():
    level = level_of(World((".......", ".......", "S.....G"), step_reward=0), 60)
    won = at_once(level, replace(GREEDY, schedule=((0, 1.0),)), Work(1))
    one = contrasts(won, replace(GREEDY, schedule=((0, 1.0), (1, 0.0))), Work(1))[-1]
    assert 0.2 < one.other.result.verdict.optimal.mean() < 0.5
    assert "fewer did" in said_of(one) and "only in" not in said_of(one)


@pytest.mark.parametrize(("pay", "name"), [(3, "the +3 gem"), (10, "another gem")])
def test_the_gem_that_they_settle_for_is_named_by_its_pay_if_that_tells_it_apart(pay, name):
    tiles = (("g", Tile(Kind.GOAL, pay)), ("G", Tile(Kind.GOAL, 10)), *door_at(30))
    result = at_once(level_of(World(("g...SDG",), tiles), 40), GREEDY, Work(1))
    assert f"settled for {name};" in findings_words(result)[0]


def test_light_from_before_any_door_has_no_earlier_stage():
    level = Scenario(World(("S.D.G",), door_at(50)), GREEDY, Challenge(100, ("lantern",)))
    tried = replace(GREEDY, lantern=((10, 0, 0), (30,)))
    (part,) = parts_of(level, tried)
    assert [one.retimed for one in retimings(level, tried, part)] == [range(10, 50)]


@pytest.mark.parametrize(("calm", "columns"), [((), [2, 3, 4]), (((0, 3),), [2])])
def test_a_longer_trail_has_one_spark_on_a_cell_and_none_on_a_pad(calm, columns):
    rules = Challenge(100, ("sparks", "calm"), stock=(("sparks", 4),))
    level = Scenario(World(("S....K.LG",)), GREEDY, rules)
    tried = replace(GREEDY, sparks=((0, 1),), calm=calm)
    route = at_once(level, tried, Work(1)).best_route
    waiting = replace(route, cells=(*route.cells[:3], *route.cells[2:]))
    longer = lengthened(level, tried, Part("sparks", tried.sparks), waiting)
    assert [column for _, column in longer.added] == columns
