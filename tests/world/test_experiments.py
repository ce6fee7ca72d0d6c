"""Each claim of "What to watch for", over many agents. Agent 0 is the one that a player sees."""

from functools import cache

import numpy as np
import pytest
from test_worlds import best, ends_on, optimal, routes

from qgame.learning.key_blind import KeyBlindSquad
from qgame.learning.squad import Squad
from qgame.solving.routes import follow
from qgame.storage.experiments import experiments
from qgame.world.tiles import ACTIONS, Event

TRIALS = {trial.label: trial for experiment in experiments() for trial in experiment.trials}


def fresh(label):
    trial = TRIALS[label]
    if trial.key_blind:
        return KeyBlindSquad(trial.scenario.world, trial.scenario.settings, 300, trial.seed, log=1)
    return Squad(trial.scenario.world, trial.scenario.settings, 2000, trial.seed)


@cache
def played(label):
    return fresh(label).run(TRIALS[label].episodes)


def assert_typical(holds, share):
    assert holds[0]
    assert holds.mean() >= share


def test_there_are_six_and_their_words_fit_the_panel():
    assert len(experiments()) == 6
    assert len(TRIALS) == sum(len(experiment.trials) for experiment in experiments())
    for experiment in experiments():
        assert len(experiment.title) <= 34
        assert len(experiment.text) <= 260
        assert 1 <= len(experiment.trials) <= 4
    assert all(len(label) <= 14 and len(trial.outcome) <= 140 for label, trial in TRIALS.items())


@pytest.mark.parametrize("label", TRIALS)
def test_a_trial_plays_for_10_to_25_seconds(label):
    assert 10 <= played(label).steps_by_agent[0] / TRIALS[label].steps_per_second <= 25


@pytest.mark.parametrize(("label", "start_value"), [("α = 1", "0.74"), ("α = 0.5", "0.006")])
def test_value_flows_back_one_cell_a_trip(label, start_value):
    squad = fresh(label)
    start, goal = squad.world.start, squad.world.letters.index("G")
    for trips in range(1, TRIALS[label].episodes + 1):
        values = squad.run(trips).q.max(axis=2)
        assert (values[:, goal - trips : goal] > 0).all()
        assert not values[:, : goal - trips].any()
    assert optimal(squad).all()
    assert set(values[:, start].round(len(start_value) - 2)) == {float(start_value)}
    assert f"worth {start_value}" in TRIALS[label].outcome


def test_at_full_rate_each_cell_is_worth_gamma_of_the_next():
    squad = played("α = 1")
    values = squad.q.max(axis=2)[:, squad.world.start :][:, :7]
    assert np.allclose(values[:, :-1], 0.95 * values[:, 1:])


def test_greed_settles_in_the_dead_end_without_seeing_the_goal():
    squad = played("Dead end")
    assert ends_on(squad, Event.BAIT).all()
    assert_typical(squad.count(Event.GOAL) == 0, 0.85)
    assert ends_on(fresh("Dead end").run(2000), Event.BAIT).all()


def test_exploring_gets_past_the_bait():
    learned = ends_on(played("Dead end + ε"), Event.GOAL)
    assert learned[0]
    assert learned.mean() == pytest.approx(0.98, abs=0.01)


def test_greed_settles_on_the_worse_route_for_good():
    settled = ends_on(played("Worse route"), Event.GOAL, 12)
    assert_typical(settled, 0.51)
    assert ends_on(fresh("Worse route").run(1000), Event.GOAL, 12)[settled].all()


def test_exploring_finds_the_better_route():
    squad = played("Route + ε")
    assert_typical(optimal(squad) & ends_on(squad, Event.GOAL, 10), 0.99)


@pytest.mark.parametrize(
    ("label", "prize", "steps"), [("γ = 0.6", Event.BAIT, 2), ("γ = 0.95", Event.GOAL, 5)]
)
def test_gamma_decides_between_two_prizes_that_were_both_found(label, prize, steps):
    squad = played(label)
    found_both = (squad.count(Event.GOAL) > 0) & (squad.count(Event.BAIT) > 0)
    assert_typical(found_both & optimal(squad) & ends_on(squad, prize, steps), 0.98)
    gamma, tiles = squad.settings.gamma, squad.world.legend
    for worth in (tiles["B"].reward * gamma, tiles["G"].reward * gamma**4):
        assert f"{worth:.2f}" in TRIALS[label].outcome


@pytest.mark.parametrize(("label", "falls"), [("ε = 1", 99), ("ε = 0.1", 16)])
def test_any_exploration_learns_the_best_route_and_pays_in_falls(label, falls):
    squad = played(label)
    assert label == f"ε = {squad.epsilon:g}"
    assert_typical(optimal(squad) & ends_on(squad, Event.GOAL, 6), 0.99)
    per_hundred = 100 * squad.falls / squad.episode
    assert round(per_hundred.mean()) == falls
    assert per_hundred[0] == pytest.approx(falls, abs=1.5)
    assert f"about {falls} episodes out of 100" in TRIALS[label].outcome


def test_with_the_key_in_the_state_the_halls_arrows_turn_round():
    squad = played("Knows its key")
    assert_typical(ends_on(squad, Event.GOAL), 0.99)
    hall = squad.policies.reshape(squad.size, 2, -1)[:, :, squad.world.start - 1]
    assert_typical((hall == (ACTIONS.index("left"), ACTIONS.index("right"))).all(axis=1), 0.99)


def test_without_it_no_arrows_lead_to_the_goal_though_every_agent_has_been_there():
    squad = played("Cell alone")
    without, holding = squad.q.reshape(squad.size, 2, -1).swapaxes(0, 1)
    assert np.array_equal(without, holding)
    assert squad.count(Event.GOAL).all() and not ends_on(squad, Event.GOAL).any()


def test_a_reward_paid_every_time_is_farmed_by_agents_that_have_seen_the_goal():
    squad = played("Every time")
    prize, solution = squad.world.letters.index("K"), best(squad)

    def farms(route):
        return route.ending == Event.NONE and prize in route.cells[-3:]

    assert_typical(np.array([*map(farms, routes(squad))]) & (squad.count(Event.GOAL) > 0), 0.98)
    assert farms(follow(solution.problem.space, solution.policy))
    late = squad.timeouts - fresh("Every time").run(squad.episode - 20).timeouts
    assert_typical(late >= 19, 0.98)


@pytest.mark.parametrize("label", ["Only once", "Too small"])
def test_a_reward_that_no_loop_gains_from_is_taken_on_the_way_to_the_goal(label):
    squad = played(label)
    prize = squad.world.letters.index("K")
    passes = np.array([prize in route.cells for route in routes(squad)])
    assert_typical(passes & ends_on(squad, Event.GOAL, 6), 0.95)
