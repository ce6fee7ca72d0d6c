"""The built-in worlds, and what each one's `about` tells the player."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from mixed_worlds import dense_model
from test_editing import sealed_floor

import qgame
from qgame.learning.settings import Settings
from qgame.learning.squad import Squad
from qgame.learning.training import train
from qgame.solving.obstacles import obstacle
from qgame.solving.routes import assess, follow, steps_to_goal
from qgame.solving.solver import solve
from qgame.storage.catalog import DEFAULT_WORLD, WORLDS, built_in, levels
from qgame.storage.paths import bundled
from qgame.storage.reader import read
from qgame.world.tiles import Event, Kind, Tile
from qgame.world.world import World

NAMES = [name for group in WORLDS.values() for name in group]


def trained(name, episodes=500, agents=500, **settings):
    scenario = built_in(name).changed(settings)
    return Squad(scenario.world, scenario.settings, agents, 0).run(episodes)


def best(squad):
    return solve(squad.world, squad.settings.gamma)


def optimal(squad):
    return best(squad).are_optimal(squad.policies)


def routes(squad):
    moves = best(squad).problem.space
    return [follow(moves, policy) for policy in squad.policies]


def ends_on(squad, kind, steps=None):
    """By agent: whether its greedy route ends on `kind`, and takes `steps` if they are given."""
    return np.array([r.ending == kind and steps in (None, r.steps) for r in routes(squad)])


def best_route(name, **settings):
    scenario = built_in(name).changed(settings)
    solution = solve(scenario.world, scenario.settings.gamma)
    return assess(solution, solution.policy).route


def test_the_catalog_lists_every_world_file():
    assert sorted(NAMES) == sorted(path.stem for path in (bundled("assets") / "worlds").iterdir())


@pytest.mark.parametrize("name", NAMES)
def test_a_world_is_described_and_can_be_won(name):
    scenario = built_in(name)
    assert 0 < len(scenario.name) <= 20
    assert 0 < len(scenario.about) <= 150
    assert obstacle(scenario.world, scenario.settings.gamma) is None
    assert not sealed_floor(scenario.world)


def test_the_default_world_has_the_default_settings():
    scenario = built_in(DEFAULT_WORLD)
    assert (scenario.world, scenario.settings) == (World(scenario.world.rows), Settings())


def test_value_soon_spreads_for_a_player_who_only_presses_play():
    squad = trained(DEFAULT_WORLD, episodes=0, agents=1)
    squad.advance(steps=100)
    assert squad.count(Event.GOAL)[0] > 0
    squad.advance(steps=70)
    assert (squad.q[0].max(axis=1) > 0).sum() >= 2


def test_two_ways_is_learned_with_exploration():
    learned = ends_on(trained("two-ways"), Event.GOAL, 10)
    assert best_route("two-ways").steps == 10
    assert learned[0]
    assert learned.mean() >= 0.97


def test_two_ways_leads_most_greedy_agents_through_the_hall():
    squad = trained("two-ways", agents=2000, epsilon=0)
    hall = squad.world.letters.index(".TTT")
    settled = [r.ending == Event.GOAL and r.steps == 12 and hall in r.cells for r in routes(squad)]
    assert settled[0]
    assert np.mean(settled) > 0.5


def test_each_trip_down_the_corridor_values_one_more_cell():
    squad = trained("corridor", episodes=0)
    for trips in range(1, 8):
        assert set((squad.run(trips).q.max(axis=2) != 0).sum(axis=1)) == {trips}


def test_sweet_tooth_holds_greedy_agents():
    squad = trained("sweet-tooth", epsilon=0)
    assert best_route("sweet-tooth").ending == Event.GOAL
    assert ends_on(squad, Event.BAIT).mean() > 0.99
    assert (squad.count(Event.GOAL) > 0).mean() < 0.2


def test_gamma_chooses_between_near_and_far():
    near, far = (best_route("near-and-far", gamma=gamma) for gamma in (0.6, 0.95))
    assert (near.ending, near.steps, far.ending, far.steps) == (Event.BAIT, 2, Event.GOAL, 5)


def test_random_moves_learn_the_trap_garden():
    squad = trained("trap-garden", 1000, decay=1)
    assert squad.falls.mean() / 1000 == pytest.approx(0.99, abs=0.005)
    assert optimal(squad).mean() > 0.98


def test_only_explorers_find_the_late_gate():
    world = built_in("late-gate").world
    assert (steps_to_goal(world, 99), steps_to_goal(world, 100)) == (12, 4)
    greedy = trained("late-gate", epsilon=0)
    assert not any(world.letters.index("D") in route.cells for route in routes(greedy))
    assert optimal(trained("late-gate")).mean() > 0.98


def test_the_best_way_over_the_ice_is_the_wide_one():
    world = built_in("ice-rink").world
    assert (world.slip, steps_to_goal(world), best_route("ice-rink").steps) == (0.2, 8, 12)
    assert ends_on(trained("ice-rink"), Event.GOAL, 12).mean() > 0.95


def test_the_labyrinth_is_learned_in_500_episodes():
    assert steps_to_goal(built_in("labyrinth").world) == 39
    assert optimal(trained("labyrinth", agents=200)).mean() > 0.97


@pytest.mark.parametrize(
    "name", ["four-by-three", "cliff-walk", "dyna-maze", "frozen-lake-8x8", "jumps", "windy"]
)
def test_textbook_worlds_have_the_rules_of_the_known_answers(name):
    known, shipped = read(Path(__file__).parents[1] / "worlds" / f"{name}.toml"), built_in(name)
    assert (shipped.world, shipped.settings) == (known.world, known.settings)


def test_the_small_lake_has_the_rules_of_the_large_one():
    small, large = built_in("frozen-lake-4x4"), built_in("frozen-lake-8x8")
    assert (replace(small.world, rows=large.world.rows, max_steps=200), small.settings) == (
        large.world,
        large.settings,
    )


def test_the_start_of_four_by_three_is_worth_what_it_says():
    scenario = built_in("four-by-three")
    assert f"{solve(scenario.world, scenario.settings.gamma).start_value:.3f}" in scenario.about


def test_on_the_cliff_q_learning_takes_the_edge_and_sarsa_earns_more():
    bold, wary = (trained("cliff-walk", agents=200, algorithm=a) for a in ("q-learning", "sarsa"))
    assert ends_on(bold, Event.GOAL, 13).mean() > 0.95
    assert ends_on(wary, Event.GOAL, 13).mean() < 0.05
    assert bold.falls.mean() > 2 * wary.falls.mean()
    assert wary.earned.mean() > bold.earned.mean()


def test_planning_shortens_the_dyna_maze_sooner():
    def first_short_episode(algorithm):
        run = train(built_in("dyna-maze").changed({"algorithm": algorithm}), 50, 100, curves=True)
        return np.flatnonzero(run.curves["mean_steps"] <= 25)[0]

    assert 3 * first_short_episode("dyna-q") < first_short_episode("q-learning")


def test_dyna_q_misses_the_shortcut_unless_it_explores_hard():
    world = built_in("shortcut-maze").world
    assert (steps_to_goal(world, 119), steps_to_goal(world, 120)) == (16, 10)
    assert ends_on(trained("shortcut-maze", agents=100), Event.GOAL, 16).mean() >= 0.95
    assert optimal(trained("shortcut-maze", 200, 20, epsilon=0.8)).mean() >= 0.95


def test_no_world_has_the_name_of_a_level():
    assert not set(NAMES) & set(levels())


def test_example_4_1_has_the_values_of_the_book():
    at_random = np.nan_to_num(qgame.solve("four-by-four", policy="random").values)
    half = [[0, -14, -20, -22], [-14, -18, -20, -20]]
    assert at_random == pytest.approx(np.vstack([half, np.flip(half)]))
    assert qgame.solve("four-by-four").start_value == pytest.approx(-3)


def paid_on_leaving(world, gamma):
    """Value iteration under CS188's rule, by which an exit pays as it is left."""
    flow, _ = dense_model(replace(world, tiles=tuple((c, Tile(Kind.FLOOR)) for c in "BGT")))
    exits = np.array([world.tile(cell).reward or 0 for cell in range(world.size)])
    values = np.zeros(world.size)
    for _ in range(300):
        values = np.where(exits, exits, gamma * (flow @ values).max(axis=1))
    return values.reshape(world.height, world.width)


@pytest.mark.parametrize("name", ["bridge-grid", "discount-grid"])
def test_the_values_of_cs188_are_gamma_times_these(name):
    ours = qgame.solve(name).values
    floor = ~np.isnan(ours)
    assert 0.9 * ours[floor] == pytest.approx(paid_on_leaving(built_in(name).world, 0.9)[floor])


def test_the_bridge_is_worth_crossing_only_without_slip():
    values = 0.9 * qgame.solve("bridge-grid").values[1, 1:-1]
    assert values.round(2).tolist() == [-17.28, -30.44, -36.56, -25.78, -10.8]
    endings = [best_route("bridge-grid", slip=slip).ending for slip in (0.2, 0)]
    assert endings == [Event.BAIT, Event.GOAL]


@pytest.mark.parametrize(
    ("gamma", "slip", "prize", "steps"),
    [
        (0.2, 0, Event.BAIT, 3),
        (0.3, 0.2, Event.BAIT, 7),
        (0.9, 0, Event.GOAL, 5),
        (0.9, 0.2, Event.GOAL, 9),
    ],
)
def test_the_discount_grid_has_four_best_routes(gamma, slip, prize, steps):
    route = best_route("discount-grid", gamma=gamma, slip=slip)
    assert (route.ending, route.steps) == (prize, steps)


@pytest.mark.parametrize(
    ("name", "passes"), [("crab-keep", "KLklG"), ("tide-pools", ">KPLG"), ("key-errand", "KLG")]
)
def test_a_world_with_keys_is_learned_by_the_way_that_it_describes(name, passes):
    letters = [built_in(name).world.letters[cell] for cell in best_route(name).cells]
    assert sorted(passes, key=letters.index) == list(passes)
    assert optimal(trained(name, agents=40)).mean() >= 0.95
