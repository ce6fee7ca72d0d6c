"""What is said of why a try won, checked against plain squads on other seeds."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from mixed_worlds import mixed_world

from qgame.base.cancellable import Work
from qgame.learning.exploration import as_lantern, lantern_places, light_used
from qgame.learning.squad import Squad
from qgame.levels.beliefs import false_walls
from qgame.levels.judge import attempt
from qgame.levels.parts import parts_of, without
from qgame.levels.run import at_once
from qgame.levels.stages import Stage, stages_of
from qgame.levels.tips import Tip
from qgame.levels.why import contrasts
from qgame.solving.routes import Route, follow, follow_each, prizes_from
from qgame.storage.catalog import built_in, tempting
from qgame.text import why as tabs
from qgame.text import why_captions as text
from qgame.world.states import space_of
from qgame.world.tiles import PRIZES, Event, Kind, Tile
from qgame.world.world import World

SEEDS = (11, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (12, 13)))


def won_words(contrast):
    return " ".join(words for _, words in text.won_words(contrast))


def other_words(contrast):
    return " ".join(words for _, words in text.other_words(contrast))


def seeded(name, seed):
    level = built_in(name)
    return replace(level, challenge=replace(level.rules, seed=seed))


@cache
def why(name, seed):
    level = seeded(name, seed)
    return contrasts(at_once(level, level.solved, Work(1)), None, Work(1))


def about(name, seed, place):
    return next(
        one for one in why(name, seed) if place in one.part.places and one.part == one.part.whole
    )


def squad_of(side, episodes, log=0):
    level = side.result.level
    return Squad(level.world, side.result.settings, 100, level.rules.seed, log=log).run(episodes)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", ["the-narrows", "spare-key", "harvest", "stepping-stones"])
def test_the_shares_and_the_forks_are_those_of_a_plain_squad(name, seed):
    for one in why(name, seed):
        level = one.won.result.level
        assert one.other.result.verdict.share == attempt(level, one.other.result.settings).share
        if not one.other.forks:
            continue
        won, lost = (side.fork_after(level.rules.episodes) for side in (one.won, one.other))
        assert (won.taken.way, won.other.way) == (lost.other.way, lost.taken.way)
        for side, fork, passed in ((one.won, won, True), (one.other, lost, False)):
            q = squad_of(side, level.rules.episodes).q[side.result.verdict.optimal == passed]
            taken, other = q[:, fork.state, fork.taken.way], q[:, fork.state, fork.other.way]
            assert (taken > other).mean() > 0.5
            assert taken.min() - 1e-9 <= fork.taken.value <= taken.max() + 1e-9


@pytest.mark.parametrize("seed", SEEDS)
def test_the_narrow_cell_is_dated_before_its_door_and_they_did_know_it_then(seed):
    one = about("the-narrows", seed, (5, 5))
    world = one.won.result.level.world
    narrow = world.cell((3, 5))
    lesson = next(lesson for lesson in one.lessons if narrow in lesson.cells[:-1])
    assert 80 < lesson.episode < lesson.needed_from == 220
    assert (
        f"by episode {lesson.episode}, and kept until the best way to them opened, at 220"
        in won_words(one)
    )
    shaft = [world.cell((row, 5)) for row in range(3, 7)]
    for episode, known in ((80, False), (lesson.episode, True)):
        straight_down = (squad_of(one.won, episode).policies[:, shaft] == 2).mean(axis=0)
        assert (straight_down.min() > 0.5) == known
    fork = one.other.fork_after(400)
    assert fork.cell == narrow and fork.taken.back


@pytest.mark.parametrize("seed", SEEDS)
def test_only_the_cold_tunnel_is_said_to_be_searched_unaided(seed):
    cold, warm = (about("the-ice-house", seed, place) for place in ((1, 1), (5, 6)))
    assert len(cold.search.cells) > 10 and "sank below" in won_words(cold)
    door = cold.won.result.level.world.cell((1, 1))
    road = squad_of(cold.won, 200).q[:, door].max(axis=1).mean()
    assert cold.search.cold and road < 0
    assert warm.search is None


@pytest.mark.parametrize("seed", SEEDS)
def test_a_key_a_scare_and_a_delay_are_each_named_where_they_act(seed):
    key, scare, delay = (why(name, seed) for name in ("spare-key", "harvest", "the-clock-tower"))
    assert "with a new key" in won_words(key[0]) and not key[0].scared
    assert all(one.scared and "fear this way" in won_words(one) for one in scare)
    assert "still searching when a door opened, at episode 120" in won_words(delay[0])
    assert "Held up" in won_words(delay[0]) and delay[0].won.timeouts > 2 * delay[0].other.timeouts
    assert delay[0].won.timeouts == squad_of(delay[0].won, 400).timeouts.mean()
    space = space_of(delay[0].won.result.level.world, 119)
    for side, searching in ((delay[0].won, True), (delay[0].other, False)):
        routes = [follow(space, policy) for policy in squad_of(side, 120).policies]
        assert (np.mean([route.ending in PRIZES for route in routes]) < 0.5) == searching


@pytest.mark.parametrize("seed", SEEDS)
def test_a_pad_is_credited_with_the_falls_from_its_own_cell(seed):
    one = about("the-jetty", seed, (3, 2))
    assert one.other.danger.cell == one.won.result.level.world.cell((3, 2))
    assert one.other.danger.falls > 5 * one.won.danger.falls


def test_pieces_that_stand_in_for_each_other_are_left_out_together():
    (pads,) = (one for one in why("the-cliff-path", 11) if one.part.knob == "calm")
    assert len(pads.part.places) == 5 and not pads.other.result.passed
    assert why("the-cliff-path", 11)[0] is pads and pads.won.brink == ((), 0, False)
    assert pads.other.brink.risk == pytest.approx(1 - (1 - 0.05 / 4) ** 5)
    world = pads.won.result.level.world
    assert set(pads.other.brink.slips) == {(world.cell(place), 2) for place in pads.part.places}
    assert "counts that risk" in other_words(pads)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_door_is_bricked_only_while_they_have_bumped_it_and_never_passed(seed):
    level = seeded("foot-in-the-door", seed)
    world, doors = level.world, [level.world.cell((2, column)) for column in (4, 6)]
    for settings, bricked in ((level.settings, doors), (level.solved, doors[:1])):
        assert false_walls(world, at_once(level, settings, Work(1)).last) == bricked
        squad = Squad(world, settings, 100, seed, log=1).run(level.rules.episodes)
        assert not squad.visits[:, bricked].any()
        assert (squad.q[:, [door - world.width for door in bricked], 2] < 0).mean() > 0.9


@pytest.mark.parametrize("seed", SEEDS)
def test_a_short_trail_fails_at_the_cell_where_going_back_looks_better(seed):
    level = seeded("foot-in-the-door", seed)
    fork = at_once(level, replace(level.settings, sparks=((1, 6), (2, 6))), Work(1)).fork
    assert level.world.place(fork.cell) == (3, 6)
    assert fork.taken.back and fork.taken.value > 0 > fork.other.value - 1e-9


@given(st.lists(st.tuples(st.sampled_from([None, (1, 1), (2, 6)]), st.integers(1, 30)), max_size=9))
def test_leaving_out_a_stay_darkens_its_episodes_and_no_others(holds):
    level = built_in("lamplighter")
    lantern = as_lantern([place for place, count in holds for _ in range(count)] + [None])
    tried = replace(level.settings, lantern=lantern)
    for part in parts_of(level, tried):
        wanted = lantern_places(lantern, 0, 300)
        for first, until in [stay[2:] for stay in part.stays] or [(0, 300)]:
            wanted[first:until] = -1
        assert (lantern_places(without(level, tried, part).lantern, 0, 300) == wanted).all()


@given(st.integers(0, 999))
def test_following_many_policies_at_once_is_following_each(seed):
    space = space_of(mixed_world(seed))
    policies = np.random.default_rng(seed).integers(0, 4, (3, space.size)).repeat(2, axis=0)
    routes = [follow(space, policy) for policy in policies]
    assert follow_each(space, policies) == routes
    wanted = [route.cells[-1] if route.ending in PRIZES else -1 for route in routes]
    assert prizes_from(space, policies)[:, space.start].tolist() == wanted


def test_a_route_that_is_held_only_for_a_moment_is_no_stage():
    long, short = (Route(cells, cells, Event.GOAL) for cells in ((0, 1, 2), (0, 2)))
    held = [None] * 3 + [long] * 3 + [short, None] + [long] * 3 + [short]
    assert stages_of([Stage(*reading) for reading in enumerate(held)]) == (
        (0, None),
        (3, long),
        (11, short),
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_falls_that_are_spread_over_a_room_are_put_down_to_its_traps(seed):
    one = about("low-on-oil", seed, (5, 17))
    assert len(one.spared) > 5 and "On cold ground" in other_words(one)
    assert squad_of(one.other, 290).falls.mean() > squad_of(one.won, 290).falls.mean() + 5


@pytest.mark.parametrize("seed", SEEDS)
def test_a_pad_on_a_random_walk_is_said_to_get_more_of_them_further_and_does(seed):
    one = about("the-sluices", seed, (4, 7))
    assert "more get further" in won_words(one)
    won, other = (squad_of(side, 150) for side in (one.won, one.other))
    assert won.timeouts.mean() < other.timeouts.mean() - 5


@pytest.mark.parametrize("seed", SEEDS)
def test_the_keep_opens_on_the_same_light_sooner_which_loses_at_the_last_door(seed):
    found = why("the-keep", seed)
    one = found[0]
    level, tried = one.won.result.level, one.other.result.settings
    assert light_used(tried.lantern, 500) == light_used(level.solved.lantern, 500)
    assert one.part.retimed.stop < 270 and attempt(level, tried).share < 0.5
    assert level.world.cell((6, 12)) in false_walls(level.world, one.other.result.last)
    assert "only while it was shut" in other_words(one)


@pytest.mark.parametrize("seed", SEEDS[:2])
def test_light_is_said_to_be_passed_by_where_an_early_shortcut_has_led_them_away(seed):
    (one,) = (one for one in why("the-cloister", seed) if one.part.retimed and one.missed)
    (stay,), world = one.missed, one.won.result.level.world
    door, watched = world.cell((5, 9)), Squad(world, one.other.result.settings, 100, seed, log=1)
    assert stay.place == (5, 9) and not watched.run(stay.until).visits[:, door].any()


@pytest.mark.parametrize("seed", SEEDS[:2])
def test_curfew_opens_on_the_way_round_that_they_fall_back_on(seed):
    found = why("curfew", seed)
    one = found[0]
    assert one.part.places[0][1] >= 13 and "A door shut at 280, and they fell back" in won_words(
        one
    )
    space, squad = space_of(one.won.result.level.world, 329), squad_of(one.won, 330)
    assert np.mean([route.steps == 35 for route in follow_each(space, squad.policies)]) > 0.5


@pytest.mark.parametrize("seed", SEEDS[:2])
def test_falls_with_a_set_of_keys_that_the_winners_never_hold_are_put_down_to_it(seed):
    one = why("the-gatehouse", seed)[0]
    assert one.part.retimed == range(105, 420) and "throw some past the key" in other_words(one)
    assert len(one.spared) >= 5 and "with only the blue key" in other_words(one)
    world = one.won.result.level.world
    blue = world.layer(one.strange_keys * world.size)
    tried = [
        squad_of(side, 420).q[:, blue].any(axis=2).sum(axis=1).mean()
        for side in (one.won, one.other)
    ]
    assert tried[0] < 2 and tried[1] > 20


def walk_from(side, tick, robots=4000):
    """Robots come to the sparks at that tick: the share that is still on one, by step."""
    world, rng = side.result.level.world, np.random.default_rng(tick)
    outcomes, sparks = space_of(world).outcomes, list(map(world.cell, side.result.settings.sparks))
    states, held = np.full(robots, tick * world.size + side.crossing.cell), []
    for _ in side.crossing.held:
        held.append(len(states) / robots)
        moved = outcomes[states, rng.integers(0, 4, len(states))]
        states = moved["to"][~moved["ends"] & np.isin(moved["to"] % world.size, sparks)]
    return np.array(held)


@pytest.mark.parametrize("seed", SEEDS)
def test_hide_and_seek_opens_on_two_sparks_that_hold_a_robot_until_the_patrol_comes(seed):
    found = why("hide-and-seek", seed)
    names = [tabs.tab_words(one, found, True)[0] for one in found]
    assert names == ["One spark of A", "Sparks A", "Spark B"]
    one, ticks = found[0], range(8)
    assert "until the patrol comes" in won_words(one) and "before it is back" in other_words(one)
    for side, met in ((one.won, (0.05, 0.15)), (one.other, (0, 0.005))):
        held = np.array(side.crossing.held)
        assert min(np.abs(walk_from(side, tick) - held).max() for tick in ticks) < 0.025
        assert met[0] <= held[side.crossing.deadly.index(True)] < met[1]
    late = squad_of(one.other, 400)
    before = late.falls.mean()
    assert one.other.crossing.risk <= (late.run(500).falls.mean() - before) / 100 < 0.04


@pytest.mark.parametrize("seed", SEEDS[:2])
def test_no_learner_crosses_the_sparks_more_safely_than_the_best_timing(seed):
    one = why("hide-and-seek", seed)[0]
    level, crossing = one.won.result.level, one.won.crossing
    rows = tuple(row[:8] + "#" * (len(row) - 8) for row in level.world.rows)
    rows = (rows[0].replace("G", "."), *rows[1:])
    ring = World(rows, (("B", Tile(Kind.BAIT, 50.0)),), patrols=level.world.patrols[:1])
    eager = replace(level.solved, sparks=((5, 3), (5, 4)), alpha=0.1, initial_q=50.0)
    squad = Squad(ring, eager, 20, seed).run(4000)
    before = squad.falls.mean()
    caught = (squad.run(5000).falls.mean() - before) / 1000
    assert crossing.risk - 0.01 < caught < crossing.risk + 0.05


@pytest.mark.parametrize("name", ["harvest", "the-jetty", "the-ice-house", "the-shutters"])
def test_a_board_has_three_short_lines_at_most_and_letters_do_not_skip(name):
    found = why(name, SEEDS[0])
    for one in found:
        for lines in (text.won_words(one), text.other_words(one)):
            assert 1 <= len(lines) <= 3 and max(len(words) for _, words in lines) <= 80
    names = [tabs.tab_words(one, found, True)[0].split() for one in found]
    for piece in ("Spark", "Pad"):
        letters = "".join(name[-1] for name in names if name[0].startswith(piece))
        assert "ABCDEFG".startswith(letters)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_doors_that_only_the_winners_take_for_walls_are_those_that_they_never_pass(seed):
    one = about("crossroads", seed, (4, 3))
    doors = one.walls_of(one.won)
    assert len(doors) == 2 and "these doors only while shut" in won_words(one)
    entered = [
        squad_of(side, 300, log=1).visits[:, doors].any(axis=1) for side in (one.won, one.other)
    ]
    assert entered[0].mean() < 0.2 < 0.8 < entered[1].mean()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_squad_that_is_content_with_the_long_way_wins_once_it_is_put_off_it(seed):
    level = seeded("harvest", seed)
    towards_the_door = ((2, 4), (6, 5), (2, 9), (4, 10), (5, 10))
    result = at_once(level, replace(level.settings, sparks=towards_the_door), Work(1))
    assert result.advice.tip == Tip.CONTENT and result.fork is None
    assert attempt(level, replace(level.settings, sparks=(*towards_the_door, (6, 15)))).stars == 3


@pytest.mark.parametrize("seed", SEEDS)
def test_on_a_pad_that_points_back_they_try_no_other_move(seed):
    one = about("the-shutters", seed, (5, 8))
    assert "On this pad the way back looks best" in other_words(one)
    fork, episodes = one.other.fork_after(999), one.other.result.level.rules.episodes
    squad = squad_of(one.other, episodes - 100)
    stuck = ~one.other.result.verdict.optimal & (squad.policies[:, fork.state] == fork.taken.way)
    before = squad.q[stuck, fork.state, fork.other.way]
    assert stuck.mean() > 0.5
    assert (squad.run(episodes).q[stuck, fork.state, fork.other.way] == before).all()


def test_a_false_wall_is_shown_on_the_winners_route_where_another_is_as_good():
    one = about("stepping-stones", 11, (2, 5))
    assert one.walls_of(one.other) == [one.won.result.level.world.cell((2, 5))]


def test_a_long_stay_is_cut_to_fit_an_earlier_stage():
    level = built_in("the-pantry")
    lantern = ((90, 6, 13), (121,), (190, 2, 7), (228, 4, 7), (273, 5, 7), (348, 2, 13), (439,))
    found = contrasts(
        at_once(level, replace(level.settings, lantern=lantern), Work(1)), None, Work(1)
    )
    assert range(130, 190) in [one.part.retimed for one in found]


@pytest.mark.parametrize("seed", SEEDS)
def test_robots_said_to_jump_by_choice_do_so_with_no_random_move(seed):
    level = seeded("the-balconies", seed)
    low_road = ((4, 9), (5, 9), *((6, column) for column in range(9, 14)), (5, 13))
    lost = replace(level.solved, sparks=low_road)
    first, *_ = contrasts(at_once(level, level.solved, Work(1)), lost, Work(1))
    leap = first.other.danger.leap
    assert "jump by choice" in other_words(first) and not first.won.danger.leap
    assert level.world.place(leap.cell) not in low_road and leap.taken.value > leap.other.value
    squad = Squad(level.world, lost, 100, seed + 100).run(level.rules.episodes)
    ways = [
        way for way in range(4) if level.world.letters[leap.cell + (-16, 1, 16, -1)[way]] == "C"
    ]
    assert np.isin(squad.policies[:, leap.cell], ways).mean() > 0.5


@pytest.mark.parametrize("seed", SEEDS)
def test_a_long_last_light_is_still_shown_sooner_and_its_shortness_is_not_the_harm(seed):
    level = seeded("the-pantry", seed)
    stops = ((90, 6, 13), (121,), (190, 2, 7), (221, 4, 7), (258, 5, 7), (303, 2, 13))
    won = replace(level.solved, lantern=(*stops, (439,)))
    first, *_ = contrasts(at_once(level, won, Work(1)), None, Work(1))
    assert first.part.is_sooner and "made their old way worth more" in other_words(first)
    as_short = replace(won, lantern=(*stops, (303 + len(first.part.retimed),)))
    assert attempt(level, as_short).stars == 3


@pytest.mark.parametrize("seed", SEEDS)
def test_the_ground_walked_with_the_wrong_key_is_marked_only_for_the_others(seed):
    first = why("the-gatehouse", seed)[0]
    world, ground = first.won.result.level.world, first.strange_ground
    ours, theirs = (s.result.last.opinions[first.strange_keys] for s in (first.won, first.other))
    assert len(ground) > 20 and all(world.tile(cell).kind != Kind.TRAP for cell in ground)
    assert ours.visits[ground].sum() < theirs.visits[ground].sum() / 5
    assert "with only the blue key" in other_words(first)


def test_a_trail_too_long_is_shown_to_bring_robots_in_without_the_key():
    level = seeded("the-treasury", SEEDS[0])
    lost = replace(level.solved, sparks=(*level.solved.sparks, (4, 10), (4, 11)))
    first, *_ = contrasts(at_once(level, level.solved, Work(1)), lost, Work(1))
    assert "with no key" in other_words(first)
    assert level.world.cell((8, 7)) in first.strange_ground


@pytest.mark.parametrize("seed", SEEDS)
def test_a_squad_said_never_to_meet_a_shut_door_still_values_the_way_through_it(seed):
    level = seeded("the-high-road", seed)
    one = next(c for c in why("the-high-road", seed) if c.part.stays[0].number == 1)
    assert one.door_unmet == 180 and "never met it" in won_words(one)
    fork = one.won.fork_after(level.rules.episodes)
    kept, lost = (
        Squad(level.world, side.result.settings, 100, seed + 100)
        .run(245)
        .q[:, fork.state, fork.taken.way]
        for side in (one.won, one.other)
    )
    assert np.mean(kept > 0) > 0.9 and np.mean(lost < 0) > 0.9


def test_the_eyrie_says_which_gem_they_settle_for():
    one = about("the-eyrie", SEEDS[0], (1, 14))
    assert tabs.tab_words(one, why("the-eyrie", SEEDS[0]), False)[1] == "without → +3 gem"
    assert "settled for the +3 gem" in other_words(one)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", ["word-of-mouth", "rabbit-holes"])
def test_a_move_that_nothing_makes_them_retry_was_tried_and_is_now_never_made(name, seed):
    one = why(name, seed)[0]
    episodes = one.other.result.level.rules.episodes
    fork, squad = one.other.fork_after(episodes), squad_of(one.other, episodes - 30, log=1)
    cold = fork.taken.value < 0
    assert ("only to untried moves" if cold else "nothing makes them retry") in other_words(one)
    assert not cold or (squad.q[:, fork.state] != 0).all(axis=1).mean() > 0.9
    assert squad.traffic[:, fork.state, fork.other.way].sum() >= 50
    squad.traffic.fill(0)
    moves = squad.run(episodes).traffic[:, fork.state].sum(axis=0)
    assert moves[fork.other.way] < 0.01 * moves[fork.taken.way]


@pytest.mark.parametrize("seed", SEEDS)
def test_most_preferred_the_pantry_by_the_episode_that_is_named_and_not_before_its_door(seed):
    one = why("the-pantry", seed)[0]
    fork = one.won.forks[one.overtaking]
    assert f"By episode {one.overtaking} the green move" in won_words(one)
    for episodes, most in ((190, False), (one.overtaking, True)):
        preferred = squad_of(one.won, episodes).policies[:, fork.state] == fork.taken.way
        assert (preferred.mean() > 0.5) == most


@pytest.mark.parametrize("seed", SEEDS)
def test_the_treasury_opens_on_a_longer_trail_which_throws_robots_in_with_no_key(seed):
    one = why("the-treasury", seed)[0]
    assert one.part.added and "even with no key" in other_words(one)
    world = one.won.result.level.world
    past = world.cell((6, 11))  # Past the portal, with no key.
    ours, theirs = (
        squad_of(side, 400, log=1).visits[:, past].sum() for side in (one.won, one.other)
    )
    assert theirs > 10 * ours


@pytest.mark.parametrize("seed", SEEDS)
def test_the_ledge_opens_on_the_route_that_had_left_it_and_a_miss_is_told_of_the_traffic(seed):
    one = why("the-ledge", seed)[0]
    assert "does not cross it" in won_words(one) and "still crossed it" in other_words(one)
    assert one.other.result.advice.tip == Tip.LIGHT_ON_TRAFFIC
    space, ledge = space_of(one.won.result.level.world, 184), one.won.danger.cell
    for side, lit_from, crosses in ((one.won, 185, False), (one.other, 145, True)):
        routes = follow_each(space, squad_of(side, lit_from).policies)
        assert sum((ledge in route.cells) == crosses for route in routes) > 80


@pytest.mark.parametrize("seed", SEEDS)
def test_the_back_lane_opens_on_the_spark_that_sends_robots_to_the_light(seed):
    one = why("the-back-lane", seed)[0]
    assert "went on, into the light" in won_words(one) and "Hardly any came" in other_words(one)
    doorstep = one.won.result.level.world.cell((1, 13))
    ours, theirs = (
        (squad_of(side, 200, log=1).visits - squad_of(side, 180, log=1).visits)[:, doorstep].sum()
        for side in (one.won, one.other)
    )
    assert ours > 200 > 5 * theirs


@pytest.mark.parametrize(
    ("name", "underrated"),
    [("long-view", False), ("glacier", False), ("casino", False), ("hourglass", True)],
)
def test_only_a_move_that_is_underrated_is_said_to_be(name, underrated):
    one = why(name, built_in(name).rules.seed)[0]
    assert one.other.fork_after(one.other.result.last.episode).other.on_course
    assert ("green move" in other_words(one)) == underrated


@pytest.mark.parametrize("seed", SEEDS)
def test_the_underpass_shows_that_only_the_others_value_the_trap_above_the_walk(seed):
    first = why("the-underpass", seed)[0]
    assert "costs more than the trap" in other_words(first)
    assert "better than jumping" in won_words(first)
    for side, jumps in ((first.other, True), (first.won, False)):
        squad, choice = squad_of(side, side.result.last.episode), side.danger.choice
        fall = next(move for move in (choice.taken, choice.other) if move.onto == Kind.TRAP)
        assert ((squad.policies[:, choice.cell] == fall.way).mean() > 0.5) == jumps
    assert first.other.result.advice.tip == Tip.GIVING_UP
    turn = first.wrong_turn
    assert first.won.result.level.world.place(turn) == (7, 10)
    assert "still points the long way" in other_words(first)
    for side, way in ((first.other, 3), (first.won, 2)):
        assert (squad_of(side, side.result.last.episode).policies[:, turn] == way).mean() > 0.9


@pytest.mark.parametrize("seed", SEEDS)
def test_the_lagoon_opens_on_the_way_that_most_trips_really_walk(seed):
    first = why("the-lagoon", seed)[0]
    assert "send most trips this way" in won_words(first)
    episodes = first.won.result.last.episode
    squad = squad_of(first.won, episodes - 20, log=1)
    before = squad.visits.sum(axis=0)
    a_trip = (squad.run(episodes).visits.sum(axis=0) - before) / (20 * squad.size)
    assert a_trip[list(first.bypass[1:-1])].min() > 0.5 > a_trip[first.won.danger.cell]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_old_town_opens_on_the_street_that_nobody_walked_while_the_news_was_fresh(seed):
    first = why("the-old-town", seed)[0]
    road, last_door = first.stale_road, max(first.won.result.level.world.door_changes)
    assert f"left this road at episode {road.left}" in other_words(first)
    for side, walked in ((first.other, False), (first.won, True)):
        squad = squad_of(side, road.left + 30, log=1)
        visits, value = squad.visits[:, road.worst].sum(), squad.q[:, road.worst].max(axis=1).mean()
        squad.run(last_door)
        assert (squad.visits[:, road.worst].sum() - visits > 10 * squad.size) == walked
        assert (squad.q[:, road.worst].max(axis=1).mean() > value + 0.3) == walked


@pytest.mark.parametrize("seed", SEEDS)
def test_the_palace_says_when_the_others_gave_up_the_key(seed):
    first = why("the-palace", seed)[0]
    since, world = first.other.key_given_up, first.won.result.level.world
    assert f"From episode {since}, going on without the key" in other_words(first)
    assert "earns less, without the key" in other_words(first)
    for side, fetch in ((first.other, False), (first.won, True)):
        routes = follow_each(space_of(world), squad_of(side, since + 10).policies)
        assert (np.mean([route.takes_a_key(world) for route in routes]) > 0.5) == fetch


@pytest.mark.parametrize("seed", SEEDS)
def test_the_ironworks_blames_a_failed_try_on_the_thaw(seed):
    level = seeded("the-ironworks", seed)
    past_the_sweet = ((6, 5), (8, 20), (8, 21), (8, 22), (8, 23), (9, 23), (10, 23))
    lost = replace(level.solved, sparks=past_the_sweet)
    first = contrasts(at_once(level, level.solved, Work(1)), lost, Work(1))[0]
    assert first.part is None and "worth more than an untried move" in other_words(first)
    door, fork = min(level.world.door_changes), level.world.cell((6, 5))
    theirs, ours = (
        squad_of(side, door).q[:, fork].max(axis=1) for side in (first.other, first.won)
    )
    assert np.median(theirs) > 0 > ours.max()


@pytest.mark.parametrize("seed", SEEDS)
def test_the_locksmith_s_first_route_taught_part_of_the_best_one(seed):
    first = why("the-locksmith", seed)[0]
    assert "It taught them part of the best one" in won_words(first)
    world, fork = first.won.result.level.world, first.won.fork_after(10**6)
    before_the_last_door = max(world.door_changes)
    ours, theirs = (
        (squad_of(side, before_the_last_door).policies[:, fork.state] == fork.taken.way).mean()
        for side in (first.won, first.other)
    )
    assert ours > 0.8 and theirs < 0.3


@pytest.mark.parametrize("seed", SEEDS)
def test_the_coves_show_that_a_pad_keeps_random_moves_out_of_the_wind(seed):
    one = about("the-coves", seed, (7, 16))
    world = one.won.result.level.world
    assert "into the wind" in won_words(one) and "meets a gust" in other_words(one)
    assert one.other.brink == (((world.cell((7, 16)), 2),), pytest.approx(0.2 / 4), True)
    entering = world.cell((7, 17)), 3
    ours, theirs = (squad_of(side, 230).policies[:, entering[0]] for side in (one.won, one.other))
    assert (ours == entering[1]).mean() > 0.9 and (theirs == entering[1]).mean() < 0.5


@pytest.mark.parametrize("seed", SEEDS)
def test_light_that_keeps_trips_from_a_shut_gate_is_said_to_slow_the_bad_news(seed):
    level = seeded("curfew", seed)
    lantern = ((90, 2, 7), (175,), (280, 4, 8), (340, 4, 10), (376, 4, 8), (415,))
    won = at_once(level, replace(level.solved, lantern=lantern), Work(1))
    (one,) = [
        one for one in contrasts(won, None, Work(1)) if one.kept_away and not one.part.retimed
    ]
    assert "kept most trips from the door that shut at 280" in won_words(one)
    road = level.world.cell((5, 8))
    ours, theirs = (squad_of(s, 320).q[:, road].max(axis=1).mean() for s in (one.won, one.other))
    assert ours > 1.5 * theirs


def test_the_tempting_plan_is_shown_unless_the_player_s_own_miss_showed_the_twist():
    level, plan = built_in("the-balconies"), tempting("the-balconies")
    won = at_once(level, level.solved, Work(1))
    for sparks, shown in ((plan.sparks[:2], True), (plan.sparks[:-1], False), (plan.sparks, False)):
        found = contrasts(won, replace(plan, sparks=sparks), Work(1), plan)
        assert found[0].tempting == shown and "jump by choice" in other_words(found[0])
