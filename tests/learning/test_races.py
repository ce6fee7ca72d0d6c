"""Each claim of each race's story, for the squad that the race shows, from several seeds."""

import numpy as np
import pytest

import qgame
from qgame.learning.curves import Chart, chart_for
from qgame.learning.squad import Squad
from qgame.learning.training import train
from qgame.learning.views import as_steps
from qgame.scenes.lab.lane import AGENTS
from qgame.solving.routes import follow
from qgame.storage.races import book_races
from qgame.world.states import space_of

every_seed = pytest.mark.parametrize("seed", range(4))


def results(name, seed):
    race = book_races()[name]
    return [train(side, race.episodes, AGENTS, seed, curves=True) for side in race.sides]


def steps(name, seed):
    return [result.curves["mean_steps"] for result in results(name, seed)]


def squads(name, seed, episodes=None, **more):
    race = book_races()[name]
    return [
        Squad(side.world, side.settings, AGENTS, seed, **more).run(episodes or race.episodes)
        for side in race.sides
    ]


def routes(squad):
    return [follow(space_of(squad.world), policy) for policy in squad.policies]


@every_seed
def test_q_learning_walks_the_edge_and_sarsa_earns_more(seed):
    bold, wary = squads("cliff", seed)
    edge = set(range(2 * 12 + 1, 2 * 12 + 11))
    assert all(route.steps == 13 and edge <= set(route.cells) for route in routes(bold))
    assert np.mean([len(edge & set(route.cells)) for route in routes(wary)]) < 1
    assert bold.falls.mean() > 3 * wary.falls.mean()
    late = [result.curves["mean_return"][-100:].mean() for result in results("cliff", seed)]
    assert late == pytest.approx([-50, -27], abs=3)


@every_seed
def test_in_the_wind_monte_carlo_runs_out_of_time_and_sarsa_does_not(seed):
    sarsa, monte_carlo = squads("windy", seed)
    assert sarsa.steps / AGENTS == pytest.approx(8200, rel=0.03)
    assert monte_carlo.steps > 10 * sarsa.steps
    assert sarsa.world.max_steps == 2000
    assert monte_carlo.timeouts.mean() > 30 and sarsa.timeouts.mean() < 0.05


@every_seed
def test_the_same_first_trip_teaches_one_move_or_ten(seed):
    one, ten = squads("n-step", seed, 1, log=10)
    assert np.array_equal(one.steps_by_agent, ten.steps_by_agent)
    for squad, count in ((one, 1), (ten, 10)):
        for agent in range(AGENTS):
            last = as_steps(squad.latest_steps(count, agent))
            taught = set(map(tuple, np.argwhere(squad.q[agent]).tolist()))
            assert taught == {(step.state, step.action) for step in last}


@every_seed
def test_ten_step_backups_start_faster_and_end_on_longer_trips(seed):
    one, ten = steps("n-step", seed)
    assert ten[1:10].mean() < 0.6 * one[1:10].mean()
    assert one[-10:].mean() < 0.85 * ten[-10:].mean()


@every_seed
def test_planning_shortens_the_trips_within_three_episodes(seed):
    unplanned, planned = steps("dyna", seed)
    assert min(unplanned[0], planned[0]) > 500
    assert planned[2:].max() <= 25
    assert np.argmax(unplanned <= 25) + 1 == pytest.approx(25, abs=3)


@every_seed
def test_only_dyna_q_plus_finds_the_shortcut_and_then_earns_faster(seed):
    plain, plus = squads("shortcut", seed, log=1)
    door = plain.world.letters.index("D")
    assert plain.world.door_changes == (120,)
    assert np.mean([door in route.cells for route in routes(plain)]) <= 0.05
    assert (plus.visits[:, door] > 100).mean() >= 0.95

    def slope(result, first, last):
        earned, taken = (result.curves[f"cumulative_{what}"] for what in ("reward", "steps"))
        return (earned[last] - earned[first]) / (taken[last] - taken[first])

    plain, plus = results("shortcut", seed)
    assert slope(plus, 200, 399) > 1.3 * max(slope(plus, 20, 119), slope(plain, 200, 399))


@pytest.mark.parametrize(
    ("world", "chart"),
    [
        ("two-ways", Chart.RETURN),
        ("frozen-lake-4x4", Chart.RETURN),
        ("jumps", Chart.RETURN),
        ("dyna-maze", Chart.STEPS),
        ("open-field", Chart.STEPS),
        ("shortcut-maze", Chart.CUMULATIVE),
    ],
)
def test_a_world_is_charted_by_return_unless_that_would_be_flat(world, chart):
    assert chart_for(qgame.load(world).world) == chart
    flat = np.ptp(qgame.train(world, 50, agents=20).curves["mean_return"]) == 0
    assert flat == (chart != Chart.RETURN)


def test_the_curves_of_steps_and_totals_are_those_of_the_agents():
    scenario = qgame.load("two-ways")
    result, squad = (
        qgame.train(scenario, 5, agents=30),
        Squad(scenario.world, scenario.settings, 30),
    )
    taken = np.diff([squad.run(episode).steps_by_agent for episode in range(6)], axis=0)
    assert result.curves["steps_error"] == pytest.approx(taken.std(axis=1, ddof=1) / 30**0.5)
    assert result.curves["cumulative_steps"] == pytest.approx(taken.mean(axis=1).cumsum())
    assert result.curves["cumulative_reward"][-1] == pytest.approx(squad.earned.mean())
